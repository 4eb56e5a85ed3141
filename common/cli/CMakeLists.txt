find_package(CLI11 REQUIRED)

handfast_library(cli handfast::base)
target_link_libraries(handfast_cli PRIVATE CLI11::CLI11)
# It runs once, and optimising CLI11 triples the time that it takes to compile.
target_compile_options(handfast_cli PRIVATE -O0)
target_compile_definitions(handfast_cli PRIVATE HANDFAST_VERSION="${PROJECT_VERSION}")
