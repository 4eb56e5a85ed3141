if(HANDFAST_SERVER_ONLY)
  return()
endif()

pkg_check_modules(vorbisenc REQUIRED IMPORTED_TARGET vorbisenc vorbis ogg)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
handfast_tests(audio handfast::audio PkgConfig::sdl2 handfast::kit handfast::test_support PkgConfig::vorbisenc)
