handfast_tests(os handfast::os handfast::cli handfast::test_support)
