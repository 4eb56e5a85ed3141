pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(nlohmann_json REQUIRED)

handfast_library(app
  handfast::audio handfast::authoring handfast::bot handfast::cli handfast::predict
  handfast::server handfast::toml handfast::ui)
target_link_libraries(handfast_app PRIVATE
  PkgConfig::stb nlohmann_json::nlohmann_json)
handfast_program(handfast handfast::app)
