pkg_check_modules(sdl2_ttf REQUIRED IMPORTED_TARGET SDL2_ttf)

handfast_library(ui handfast::input handfast::render handfast::watch handfast::os PkgConfig::sdl2_ttf)
