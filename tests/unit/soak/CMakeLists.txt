handfast_tests(soak handfast::soak handfast::test_support)
