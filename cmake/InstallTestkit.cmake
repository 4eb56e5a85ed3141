# The test kit is installed as two headers and one archive, so that none of the libraries behind it
# becomes a promise.

set(objects "")
foreach(library IN ITEMS
    testkit lab test_support bot predict server authoring saves replay net cli os sim level math)
  list(APPEND objects $<TARGET_OBJECTS:handfast_${library}>)
endforeach()
# That one knows where this checkout is.
add_library(handfast-testkit STATIC "$<FILTER:${objects},EXCLUDE,/paths\\.cpp\\.o$>")
set_target_properties(handfast-testkit PROPERTIES LINKER_LANGUAGE CXX)
add_dependencies(handfast-testkit handfast_testkit)
add_dependencies(installable handfast-testkit)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(handfastConfigVersion.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS handfast-testkit DESTINATION lib COMPONENT testkit)
install(FILES tests/testkit/testkit.hpp tests/testkit/testkit_gtest.hpp
  DESTINATION include/handfast COMPONENT testkit)
install(FILES cmake/handfastConfig.cmake ${CMAKE_BINARY_DIR}/handfastConfigVersion.cmake
  DESTINATION lib/cmake/handfast COMPONENT testkit)
install(FILES LICENSE RENAME copyright DESTINATION share/doc/handfast-dev COMPONENT testkit)
install(DIRECTORY tests/example DESTINATION share/doc/handfast-dev COMPONENT testkit)
