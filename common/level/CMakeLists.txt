handfast_library(level handfast::math)
