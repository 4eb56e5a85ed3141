find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(handfast-bench ${sources})
target_link_libraries(handfast-bench PRIVATE
  handfast_options handfast::kit handfast::test_support benchmark::benchmark_main)

add_subdirectory(crowd)
add_subdirectory(traffic)
