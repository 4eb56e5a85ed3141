cmake_minimum_required(VERSION 3.25)
project(handfast VERSION 1.0.0 LANGUAGES CXX)

option(HANDFAST_SERVER_ONLY "Build only the programs that need no SDL or OpenGL" OFF)
option(HANDFAST_TESTS "Build the tests" ON)
option(HANDFAST_FUZZ "Build libFuzzer programs; the fuzz preset has the flags that they need" OFF)
option(HANDFAST_WERROR "Treat warnings as errors" OFF)

include(cmake/Targets.cmake)

if(HANDFAST_TESTS)
  enable_testing()
endif()

set(folders
  schemas common/base common/math common/level common/sim common/os common/cli common/net
  common/replay common/saves common/toml common/authoring server client/predict client/watch
  client/bot tests/support tests/kit tests/lab tests/testkit)
if(NOT HANDFAST_SERVER_ONLY)
  list(APPEND folders client/input client/audio client/render client/ui client/app client/editor)
endif()
if(HANDFAST_TESTS)
  file(GLOB units RELATIVE ${CMAKE_SOURCE_DIR} CONFIGURE_DEPENDS tests/unit/*)
  list(APPEND folders
    ${units} tests/scenes tests/net tests/e2e tests/determinism tests/python tests/moves
    tests/editor tests/releases tests/bench tests/bench/frames tests/bench/editor)
endif()
if(HANDFAST_TESTS AND NOT HANDFAST_SERVER_ONLY)
  list(APPEND folders tests/fuzz)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

include(cmake/Install.cmake)
