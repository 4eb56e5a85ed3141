# A program of its own, since counting replaces operator new.
handfast_tests(allocation handfast::kit handfast::test_support)
target_sources(test-allocation PRIVATE ${CMAKE_SOURCE_DIR}/tests/bench/allocations.cpp)
