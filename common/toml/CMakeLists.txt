pkg_check_modules(tomlplusplus REQUIRED IMPORTED_TARGET tomlplusplus)

handfast_library(toml handfast::base)
target_link_libraries(handfast_toml PRIVATE handfast::net handfast::os PkgConfig::tomlplusplus)
