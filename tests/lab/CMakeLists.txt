pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

handfast_library(lab handfast::bot handfast::server)
target_link_libraries(handfast_lab PRIVATE handfast::test_support PkgConfig::enet ${CMAKE_DL_LIBS})

handfast_program(handfast-lab handfast::lab handfast::authoring handfast::cli)

add_subdirectory(soak)
add_subdirectory(verify)
