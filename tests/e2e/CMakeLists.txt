if(HANDFAST_SERVER_ONLY)
  return()
endif()

find_package(nlohmann_json REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

handfast_tests(e2e
  handfast::app handfast::test_support nlohmann_json::nlohmann_json PkgConfig::stb)
add_dependencies(test-e2e handfast handfast-bot handfast-lab handfast-server)

add_library(stuck-names MODULE stuck_names/stuck_names.cpp)
target_link_libraries(stuck-names PRIVATE handfast_options)
set_target_properties(stuck-names PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
add_dependencies(test-e2e stuck-names)
