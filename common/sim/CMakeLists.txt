handfast_library(sim handfast::level)
