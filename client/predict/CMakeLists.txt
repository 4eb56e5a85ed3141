handfast_library(predict handfast::net handfast::os Threads::Threads)
