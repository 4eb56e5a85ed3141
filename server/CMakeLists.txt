find_package(spdlog REQUIRED)

handfast_library(server handfast::replay handfast::saves Threads::Threads)
target_link_libraries(handfast_server PRIVATE handfast::authoring handfast::os spdlog::spdlog)

add_subdirectory(daemon)
