handfast_tests(authoring handfast::authoring handfast::os handfast::test_support)
add_dependencies(test-authoring handfast-server handfast-world)
