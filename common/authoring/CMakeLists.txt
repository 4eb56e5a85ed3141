find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

handfast_library(authoring handfast::level)
target_link_libraries(handfast_authoring PRIVATE
  handfast::cli handfast::os handfast::drafts_schema
  nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd)

handfast_program(handfast-world handfast::authoring handfast::cli handfast::os)
