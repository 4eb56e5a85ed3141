handfast_program(handfast-traffic handfast::crowd handfast::lab handfast::cli)
