handfast_tests(net-parts handfast::predict handfast::server handfast::kit handfast::test_support)
