add_test(NAME IncludeCheck COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/include_check_test.py)
set_tests_properties(IncludeCheck PROPERTIES LABELS ci)
