handfast_tests(edit handfast::authoring handfast::sim handfast::os handfast::test_support)
add_dependencies(test-edit handfast-world)
