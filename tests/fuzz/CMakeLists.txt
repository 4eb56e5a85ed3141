# Only a fuzzer runs these often enough to repay optimising them.
if(NOT HANDFAST_FUZZ)
  add_compile_options(-O0)
endif()

handfast_library(fuzz handfast::authoring handfast::lab handfast::test_support)

add_subdirectory(targets)
add_subdirectory(suite)
