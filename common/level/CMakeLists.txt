handfast_library(level handfast::math)
target_link_libraries(handfast_level PRIVATE handfast::pack_schema)
