handfast_tests(replay
  handfast::kit handfast::lab handfast::test_support handfast::watch)
