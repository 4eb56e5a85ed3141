find_package(nlohmann_json REQUIRED)

handfast_tests(net-processes
  handfast::server handfast::predict handfast::authoring handfast::test_support
  nlohmann_json::nlohmann_json)
add_dependencies(test-net-processes handfast-server handfast-bot handfast-lab)
