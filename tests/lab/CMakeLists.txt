pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

# A program that links this has no real sockets: its fake ones take the place of ENet's.
handfast_library(lab handfast::bot handfast::server)
target_link_libraries(handfast_lab PRIVATE PkgConfig::enet)

handfast_program(handfast-lab handfast::lab handfast::authoring handfast::cli)
