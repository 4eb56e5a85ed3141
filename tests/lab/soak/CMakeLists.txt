handfast_library(soak handfast::kit handfast::lab)
target_link_libraries(handfast_soak PRIVATE handfast::test_support)

handfast_program(handfast-soak handfast::soak handfast::cli)
