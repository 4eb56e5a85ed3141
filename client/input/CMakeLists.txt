pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)

handfast_library(input handfast::sim PkgConfig::sdl2)
