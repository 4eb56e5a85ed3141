handfast_library(predict handfast::replay handfast::saves handfast::os Threads::Threads)
