# A project of its own, which needs an installed Handfast.
cmake_minimum_required(VERSION 3.25)
project(example LANGUAGES CXX)

find_package(GTest REQUIRED)
find_package(handfast 1.0 REQUIRED)

add_executable(example example_test.cpp)
target_link_libraries(example PRIVATE handfast::testkit GTest::gtest_main)
