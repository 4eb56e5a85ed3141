handfast_tests(level handfast::level handfast::pack_schema)
