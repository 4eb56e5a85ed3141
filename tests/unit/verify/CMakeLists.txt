handfast_tests(verify handfast::verify handfast::test_support)
