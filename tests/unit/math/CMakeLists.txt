handfast_tests(math handfast::math)
