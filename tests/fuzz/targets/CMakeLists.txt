find_package(ZLIB REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

add_library(handfast_fuzz_targets INTERFACE)
if(HANDFAST_FUZZ)
  add_custom_target(fuzzers ALL)
endif()

# fuzz_target(NAME dependency...) adds NAME.cpp to the suite. With HANDFAST_FUZZ it also makes
# bin/fuzz-NAME, which builds no more of the game than it needs.
function(fuzz_target name)
  add_library(handfast_fuzz_${name} STATIC ${name}.cpp)
  target_link_libraries(handfast_fuzz_${name} PUBLIC handfast::fuzz PRIVATE ${ARGN})
  target_link_libraries(handfast_fuzz_targets INTERFACE handfast_fuzz_${name})
  # Declared in every build, so that clang-tidy knows how main.cpp is compiled.
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ../main.cpp)
  target_compile_definitions(fuzz-${name} PRIVATE HANDFAST_FUZZ_TARGET=${name}_target)
  target_link_libraries(fuzz-${name} PRIVATE handfast_fuzz_${name})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer
    LINKER:--wrap=__sanitizer_cov_trace_cmp8,--wrap=__sanitizer_cov_trace_const_cmp8)
  if(HANDFAST_FUZZ)
    add_dependencies(fuzzers fuzz-${name})
  endif()
endfunction()

fuzz_target(admin handfast::daemon)
fuzz_target(client)
fuzz_target(invite)
fuzz_target(pack handfast::pack_schema)
fuzz_target(replay handfast::replay_schema handfast::watch)
fuzz_target(route)
fuzz_target(save handfast::save_schema)
fuzz_target(server)
fuzz_target(text handfast::app handfast::daemon)
fuzz_target(tiled PkgConfig::sodium PkgConfig::zstd ZLIB::ZLIB)
