if(HANDFAST_SERVER_ONLY)
  return()
endif()
handfast_tests(render handfast::render handfast::kit handfast::test_support)
