# What `cmake --install` puts where. Each component is also a package: see Packages.cmake.
#
# The folders are fixed, rather than GNUInstallDirs', since a program finds share/handfast by its
# own place in bin.

# Builds what is installed, and no more.
add_custom_target(installable ALL)

function(handfast_install_program name section component)
  set(page ${CMAKE_BINARY_DIR}/man/${name}.${section}.gz)
  set(prose ${CMAKE_SOURCE_DIR}/deploy/man/${name}.${section}.in)
  set(script ${CMAKE_SOURCE_DIR}/cmake/ManPage.cmake)
  add_custom_command(OUTPUT ${page} DEPENDS ${name} ${prose} ${script}
    COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:${name}> -Dprose=${prose} -Dpage=${page}
            -Dversion=${PROJECT_VERSION} -P ${script}
    VERBATIM)
  add_custom_target(${name}-manual DEPENDS ${page})
  add_dependencies(installable ${name}-manual)
  install(TARGETS ${name} DESTINATION bin COMPONENT ${component})
  install(FILES ${page} DESTINATION share/man/man${section} COMPONENT ${component})
endfunction()

handfast_install_program(handfast-server 6 server)
handfast_install_program(handfast-bot 6 server)
install(DIRECTORY assets/worlds assets/tiles assets/templates
  DESTINATION share/handfast COMPONENT server)
add_dependencies(installable packs)
install(DIRECTORY ${CMAKE_BINARY_DIR}/share/handfast-packs DESTINATION share COMPONENT server)
install(FILES deploy/server.toml DESTINATION share/handfast COMPONENT server)
install(FILES deploy/linux/handfast-server.service DESTINATION lib/systemd/system COMPONENT server)
install(FILES deploy/linux/handfast-server.service RENAME handfast-server@.service
  DESTINATION lib/systemd/system COMPONENT server)
install(FILES deploy/linux/instance.conf
  DESTINATION lib/systemd/system/handfast-server@.service.d COMPONENT server)
install(FILES deploy/linux/sysusers.conf RENAME handfast-server.conf
  DESTINATION lib/sysusers.d COMPONENT server)
install(DIRECTORY docs/ DESTINATION share/doc/handfast COMPONENT server PATTERN images EXCLUDE)
install(FILES LICENSE RENAME copyright DESTINATION share/doc/handfast-server COMPONENT server)

if(NOT HANDFAST_SERVER_ONLY)
  handfast_install_program(handfast 6 game)
  handfast_install_program(handfast-world 6 game)
  handfast_install_program(handfast-editor 6 game)
  handfast_install_program(handfast-verify 6 game)
  install(FILES LICENSE RENAME copyright DESTINATION share/doc/handfast COMPONENT game)
  install(DIRECTORY assets/audio DESTINATION share/handfast COMPONENT game PATTERN scripts EXCLUDE)
  install(DIRECTORY assets/palettes DESTINATION share/handfast COMPONENT game)
  install(FILES assets/handfast.tiled-project DESTINATION share/handfast COMPONENT game)
  install(FILES deploy/linux/handfast.desktop DESTINATION share/applications COMPONENT game)
  install(FILES deploy/linux/handfast.svg
    DESTINATION share/icons/hicolor/scalable/apps COMPONENT game)
  install(DIRECTORY docs/images DESTINATION share/doc/handfast COMPONENT game)
endif()

include(cmake/InstallTestkit.cmake)
include(cmake/Packages.cmake)
