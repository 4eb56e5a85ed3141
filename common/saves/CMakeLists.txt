find_package(SQLite3 REQUIRED)

handfast_library(saves handfast::net handfast::os Threads::Threads)
target_link_libraries(handfast_saves PRIVATE SQLite::SQLite3)
