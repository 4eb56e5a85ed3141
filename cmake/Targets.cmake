# How every library, program and test suite is built. A folder's sources are all its .cpp files;
# main.cpp belongs to its program, and a subfolder with a CMakeLists.txt to itself.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

find_program(CCACHE ccache)
if(CCACHE)
  # Relative paths let every checkout on a machine share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${CMAKE_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

add_library(handfast_options INTERFACE)
target_include_directories(handfast_options INTERFACE ${CMAKE_SOURCE_DIR})
target_compile_options(handfast_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  # Fused multiply-adds would make a world compile differently on some processors.
  -ffp-contract=off
  $<$<BOOL:${HANDFAST_WERROR}>:-Werror>)

# handfast_library(NAME dependency...) makes handfast::NAME.
function(handfast_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  file(GLOB inner_lists */CMakeLists.txt)
  foreach(inner_list IN LISTS inner_lists)
    cmake_path(GET inner_list PARENT_PATH inner)
    file(GLOB_RECURSE inner_sources ${inner}/*.cpp)
    list(REMOVE_ITEM sources ${inner_sources})
  endforeach()
  add_library(handfast_${name} STATIC ${sources})
  add_library(handfast::${name} ALIAS handfast_${name})
  target_link_libraries(handfast_${name} PUBLIC handfast_options ${ARGN})
endfunction()

# handfast_program(NAME dependency...) makes bin/NAME from main.cpp.
function(handfast_program name)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE handfast_options ${ARGN})
endfunction()

# handfast_tests(NAME dependency...) makes bin/test-NAME, which CTest runs under the label NAME.
function(handfast_tests name)
  find_package(GTest REQUIRED)
  include(GoogleTest)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(test-${name} ${sources})
  target_link_libraries(test-${name} PRIVATE handfast_options GTest::gmock GTest::gtest_main ${ARGN})
  # Optimising GoogleTest's macros takes far longer than running them.
  target_compile_options(test-${name} PRIVATE -O0)
  gtest_discover_tests(test-${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${name} TIMEOUT 600)
endfunction()

# handfast_schema(NAME) makes handfast::NAME_schema, which offers "schemas/NAME_generated.h".
function(handfast_schema name)
  set(root ${CMAKE_BINARY_DIR}/generated)
  set(header ${root}/schemas/${name}_generated.h)
  file(GLOB schemas ${CMAKE_SOURCE_DIR}/schemas/*.fbs)
  add_custom_command(OUTPUT ${header} DEPENDS ${schemas}
    COMMAND flatbuffers::flatc --cpp --scoped-enums -o ${root}/schemas
            ${CMAKE_SOURCE_DIR}/schemas/${name}.fbs)
  add_library(handfast_${name}_schema INTERFACE ${header})
  add_library(handfast::${name}_schema ALIAS handfast_${name}_schema)
  target_include_directories(handfast_${name}_schema SYSTEM INTERFACE ${root})
endfunction()
