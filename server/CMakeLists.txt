find_package(spdlog REQUIRED)

handfast_library(server handfast::replay handfast::saves Threads::Threads)
target_link_libraries(handfast_server PRIVATE handfast::authoring handfast::os spdlog::spdlog)

add_subdirectory(daemon)

# Inside std::future<Result<Bytes>>, g++ 12 takes a short error's own buffer for the bytes' one.
set_source_files_properties(lobby_saves.cpp PROPERTIES COMPILE_OPTIONS -Wno-free-nonheap-object)
