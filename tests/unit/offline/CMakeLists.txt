handfast_tests(offline handfast::kit handfast::predict)
