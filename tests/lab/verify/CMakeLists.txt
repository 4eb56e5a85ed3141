handfast_library(verify handfast::kit handfast::lab)

handfast_program(handfast-verify handfast::verify handfast::cli)
