handfast_library(replay handfast::net handfast::os Threads::Threads)
target_link_libraries(handfast_replay PRIVATE handfast::replay_schema)
