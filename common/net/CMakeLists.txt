pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

handfast_library(net handfast::sim)
target_link_libraries(handfast_net PRIVATE
  handfast::os handfast::protocol_schema PkgConfig::enet PkgConfig::sodium)
