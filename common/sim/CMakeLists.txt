handfast_library(sim handfast::level)
target_link_libraries(handfast_sim PRIVATE handfast::save_schema)
