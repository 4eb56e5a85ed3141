handfast_tests(testkit handfast::testkit)
add_dependencies(test-testkit handfast-server handfast-bot)

# The example is built here too, where the linters see it.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/tests/testkit ${headers}/handfast SYMBOLIC)
target_sources(test-testkit PRIVATE ${CMAKE_SOURCE_DIR}/tests/example/example_test.cpp)
target_include_directories(test-testkit PRIVATE ${headers})

string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
add_test(NAME Testkit.TheExampleBuildsAgainstAnInstalledCopy
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed ${CMAKE_BINARY_DIR} ${CMAKE_CXX_COMPILER}
          "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}")
set_tests_properties(Testkit.TheExampleBuildsAgainstAnInstalledCopy
  PROPERTIES LABELS testkit TIMEOUT 600)
