find_package(nlohmann_json REQUIRED)

# testkit.hpp and testkit_gtest.hpp are installed, by cmake/InstallTestkit.cmake. The rest is private.
handfast_library(testkit handfast::lab handfast::test_support)
target_link_libraries(handfast_testkit PRIVATE handfast::authoring nlohmann_json::nlohmann_json)
