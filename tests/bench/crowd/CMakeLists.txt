handfast_library(crowd handfast::kit)
target_link_libraries(handfast_crowd PRIVATE handfast::test_support)

handfast_program(handfast-crowd handfast::crowd handfast::cli handfast::os)
