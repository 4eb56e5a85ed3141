find_package(tl-expected REQUIRED)

add_library(handfast_base INTERFACE)
add_library(handfast::base ALIAS handfast_base)
target_link_libraries(handfast_base INTERFACE handfast_options tl::expected)
target_compile_definitions(handfast_base INTERFACE HANDFAST_VERSION="${PROJECT_VERSION}")
