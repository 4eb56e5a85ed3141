handfast_library(os handfast::base)

# Gives the build tree the shape of an installed one, where assets_folder() looks.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share)
file(CREATE_LINK ${CMAKE_SOURCE_DIR}/assets ${CMAKE_BINARY_DIR}/share/handfast SYMBOLIC)
