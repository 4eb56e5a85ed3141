if(HANDFAST_SERVER_ONLY)
  return()
endif()

handfast_tests(app handfast::app handfast::test_support)
