if(HANDFAST_SERVER_ONLY)
  return()
endif()

pkg_check_modules(vorbisenc REQUIRED IMPORTED_TARGET vorbisenc vorbis ogg)
handfast_tests(audio handfast::audio handfast::kit handfast::test_support PkgConfig::vorbisenc)
