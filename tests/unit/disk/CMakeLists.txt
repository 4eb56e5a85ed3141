# The tests link it, and preload it into the server.
add_library(failing-disk SHARED shim/failing_disk.cpp)
target_link_libraries(failing-disk PRIVATE handfast_options ${CMAKE_DL_LIBS})
set_target_properties(failing-disk PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

handfast_tests(disk
  failing-disk handfast::server handfast::predict handfast::kit handfast::test_support)
add_dependencies(test-disk handfast-server)
if(NOT HANDFAST_SERVER_ONLY)
  target_sources(test-disk PRIVATE window/settings_test.cpp)
  target_link_libraries(test-disk PRIVATE handfast::app)
endif()
