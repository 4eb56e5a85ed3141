find_package(tl-expected REQUIRED)

add_library(handfast_base INTERFACE)
add_library(handfast::base ALIAS handfast_base)
target_link_libraries(handfast_base INTERFACE handfast_options tl::expected)
