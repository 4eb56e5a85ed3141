handfast_library(math handfast::base)
