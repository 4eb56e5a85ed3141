pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_package(nlohmann_json REQUIRED)

handfast_library(editor handfast::app PkgConfig::imgui)
target_link_libraries(handfast_editor PRIVATE nlohmann_json::nlohmann_json)
handfast_program(handfast-editor handfast::editor)

# Panels are slow to optimise, and the work is done in the libraries below them.
target_compile_options(handfast_editor PRIVATE $<$<CONFIG:Release>:-O1>)
