handfast_program(handfast-moves handfast::kit)
