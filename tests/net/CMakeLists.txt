handfast_tests(net handfast::testkit handfast::kit)

# These use real sockets and real time.
add_subdirectory(processes)
