# Installed as it is. find_package(handfast) reads it, and gets the target handfast::testkit.

include(CMakeFindDependencyMacro)
find_dependency(PkgConfig)
find_dependency(Threads)

set(handfast_modules libenet libsodium libzstd miniupnpc pugixml spdlog sqlite3 zlib)
pkg_check_modules(handfast_needs QUIET IMPORTED_TARGET ${handfast_modules})
if(NOT handfast_needs_FOUND)
  list(JOIN handfast_modules ", " handfast_modules)
  set(handfast_NOT_FOUND_MESSAGE "It needs the development files of ${handfast_modules}.")
  set(handfast_FOUND FALSE)
  return()
endif()

# Where /lib is a link into /usr, this file may have been found through it.
get_filename_component(handfast_PREFIX "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(handfast_PREFIX "${handfast_PREFIX}/../../.." ABSOLUTE)

if(NOT TARGET handfast::testkit)
  add_library(handfast::testkit STATIC IMPORTED)
  set_target_properties(handfast::testkit PROPERTIES
    IMPORTED_LOCATION "${handfast_PREFIX}/lib/libhandfast-testkit.a"
    INTERFACE_INCLUDE_DIRECTORIES "${handfast_PREFIX}/include"
    INTERFACE_COMPILE_DEFINITIONS "HANDFAST_PREFIX=\"${handfast_PREFIX}\""
    INTERFACE_COMPILE_FEATURES cxx_std_20
    INTERFACE_LINK_LIBRARIES
      "$<LINK_ONLY:PkgConfig::handfast_needs>;Threads::Threads;${CMAKE_DL_LIBS}")
endif()
