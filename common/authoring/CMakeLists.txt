handfast_library(authoring handfast::level)
