find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

handfast_library(authoring handfast::level)
target_link_libraries(handfast_authoring PRIVATE
  handfast::sim handfast::cli handfast::os handfast::drafts_schema
  nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB PkgConfig::zstd)

handfast_program(handfast-world handfast::authoring handfast::cli handfast::os)

# The shipped worlds as packs, which a server opens sooner than it can compile their maps.
file(GLOB worlds CONFIGURE_DEPENDS ${CMAKE_SOURCE_DIR}/assets/worlds/*)
set(manifests "")
foreach(world IN LISTS worlds)
  cmake_path(GET world FILENAME name)
  set(pack ${CMAKE_BINARY_DIR}/share/handfast-packs/${name})
  file(GLOB maps CONFIGURE_DEPENDS ${world}/*.* ${CMAKE_SOURCE_DIR}/assets/tiles/*.tsx)
  add_custom_command(OUTPUT ${pack}/world.manifest DEPENDS handfast-world ${maps}
    COMMAND ${CMAKE_COMMAND} -E env XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}
            $<TARGET_FILE:handfast-world> pack ${world} --afresh --out ${pack}
    COMMAND ${CMAKE_COMMAND} -E touch ${pack}/world.manifest
    VERBATIM)
  list(APPEND manifests ${pack}/world.manifest)
endforeach()
add_custom_target(packs ALL DEPENDS ${manifests})
