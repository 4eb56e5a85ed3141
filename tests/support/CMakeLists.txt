handfast_library(test_support handfast::os)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "HANDFAST_SOURCE_DIR=\"${CMAKE_SOURCE_DIR}\";HANDFAST_BIN_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")
