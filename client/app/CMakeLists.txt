pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)
find_package(nlohmann_json REQUIRED)

handfast_library(app
  handfast::audio handfast::authoring handfast::bot handfast::cli handfast::predict
  handfast::server handfast::ui)
target_link_libraries(handfast_app PRIVATE
  PkgConfig::stb PkgConfig::tomlplusplus nlohmann_json::nlohmann_json)
handfast_program(handfast handfast::app)
