handfast_library(bot handfast::sim handfast::os)
