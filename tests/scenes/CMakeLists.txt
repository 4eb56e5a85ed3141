handfast_tests(scenes handfast::kit handfast::test_support)
