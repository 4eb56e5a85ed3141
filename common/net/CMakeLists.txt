pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

handfast_library(net handfast::sim)
target_link_libraries(handfast_net PRIVATE
  handfast::os handfast::protocol_schema PkgConfig::enet PkgConfig::miniupnpc PkgConfig::sodium
  Threads::Threads)
