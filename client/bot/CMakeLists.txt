find_package(nlohmann_json REQUIRED)

handfast_library(bot handfast::predict)
target_link_libraries(handfast_bot PRIVATE nlohmann_json::nlohmann_json)

handfast_program(handfast-bot handfast::bot handfast::cli)
