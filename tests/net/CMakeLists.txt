handfast_tests(net handfast::lab handfast::kit handfast::test_support)

# These need real sockets, so they cannot share a program with the lab.
add_subdirectory(processes)
