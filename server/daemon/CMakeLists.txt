find_package(nlohmann_json REQUIRED)
find_package(prometheus-cpp REQUIRED)
find_package(civetweb REQUIRED)

handfast_library(daemon handfast::server)
target_link_libraries(handfast_daemon PRIVATE
  handfast::authoring handfast::cli handfast::os handfast::toml
  nlohmann_json::nlohmann_json civetweb::civetweb prometheus-cpp::core)

handfast_program(handfast-server handfast::daemon)
