pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(vorbisfile REQUIRED IMPORTED_TARGET vorbisfile vorbis ogg)
pkg_check_modules(samplerate REQUIRED IMPORTED_TARGET samplerate)

handfast_library(audio handfast::predict)
target_link_libraries(handfast_audio PRIVATE PkgConfig::samplerate PkgConfig::sdl2 PkgConfig::vorbisfile)
