pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(images REQUIRED IMPORTED_TARGET libpng libjpeg)
find_package(glm REQUIRED)

# Each assets/shaders/NAME.STAGE becomes the string handfast::render::shaders::NAME_STAGE.
file(GLOB shaders CONFIGURE_DEPENDS ${CMAKE_SOURCE_DIR}/assets/shaders/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
set(definitions "")
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME file_name)
  string(MAKE_C_IDENTIFIER ${file_name} identifier)
  file(READ ${shader} text)
  string(APPEND definitions "constexpr const char* ${identifier} = R\"glsl(${text})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_BINARY_DIR}/generated/client/render/shaders_generated.h @ONLY
  CONTENT "#pragma once\nnamespace handfast::render::shaders {\n@definitions@}\n")

handfast_library(render handfast::sim PkgConfig::epoxy glm::glm Threads::Threads)
target_link_libraries(handfast_render PRIVATE PkgConfig::images)
target_include_directories(handfast_render SYSTEM PRIVATE ${CMAKE_BINARY_DIR}/generated)
