if(HANDFAST_SERVER_ONLY)
  return()
endif()

handfast_tests(input handfast::input handfast::ui)
