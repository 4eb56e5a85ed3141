# `cpack` makes .debs of the game and of the server, and with -D CPACK_COMPONENTS_ALL=testkit one
# of the test kit. deploy/tarball makes the tarball.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Handfast project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "co-op platformer for two")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# Whatever the umask of whoever builds it.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_COMPONENTS_ALL server)
if(NOT HANDFAST_SERVER_ONLY)
  list(APPEND CPACK_COMPONENTS_ALL game)
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(same_server "handfast-server (= ${PROJECT_VERSION})")

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME handfast-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
  "The dedicated server, its bot and the worlds. The service is not enabled.")
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS passwd)
foreach(script IN ITEMS postinst prerm postrm)
  list(APPEND CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${CMAKE_SOURCE_DIR}/deploy/debian/${script})
endforeach()

set(CPACK_DEBIAN_GAME_PACKAGE_NAME handfast)
set(CPACK_DEBIAN_GAME_DESCRIPTION
  "The game, for play online or on one couch, its level editor and the tools that check worlds.")
# OpenGL is loaded at run time, where dpkg-shlibdeps cannot see it.
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS "${same_server}, fonts-dejavu-core, libegl1, libgl1")
set(CPACK_DEBIAN_GAME_PACKAGE_SUGGESTS tiled)

set(CPACK_DEBIAN_TESTKIT_PACKAGE_NAME handfast-dev)
set(CPACK_DEBIAN_TESTKIT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_TESTKIT_DESCRIPTION "A C++ library that runs a server and its players in tests.")
set(CPACK_DEBIAN_TESTKIT_PACKAGE_SHLIBDEPS OFF)
string(JOIN ", " CPACK_DEBIAN_TESTKIT_PACKAGE_DEPENDS "${same_server}" pkgconf libenet-dev
  libminiupnpc-dev libpugixml-dev libsodium-dev libspdlog-dev libsqlite3-dev libzstd-dev zlib1g-dev)
set(CPACK_DEBIAN_TESTKIT_PACKAGE_SUGGESTS libgtest-dev)

include(CPack)
