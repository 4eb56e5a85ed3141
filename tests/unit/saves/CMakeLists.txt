handfast_tests(saves handfast::predict handfast::kit handfast::test_support)
