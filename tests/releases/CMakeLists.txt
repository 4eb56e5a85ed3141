if(HANDFAST_SERVER_ONLY)
  return()
endif()

find_package(FlatBuffers REQUIRED)

handfast_library(releases handfast::app handfast::kit handfast::test_support)
target_compile_options(handfast_releases PRIVATE -O0)
handfast_program(handfast-release handfast::releases)

add_test(NAME Releases.AllThatEachOfferedAndStoredStillWorks
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/releases_test.py)
set_tests_properties(Releases.AllThatEachOfferedAndStoredStillWorks PROPERTIES
  LABELS releases TIMEOUT 600
  ENVIRONMENT "HANDFAST_BUILD=${CMAKE_BINARY_DIR};FLATC=$<TARGET_FILE:flatbuffers::flatc>")
