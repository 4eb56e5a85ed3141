handfast_library(predict handfast::replay handfast::os Threads::Threads)
