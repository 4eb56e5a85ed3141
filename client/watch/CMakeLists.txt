handfast_library(watch handfast::predict handfast::replay)
