handfast_program(handfast-moves handfast::kit)

# Fails, printing them, if the page lacks any of the measured rows.
add_test(NAME Moves.ThePageHasTodaysFigures
  COMMAND sh -c "rows=$($0) && ! echo \"$rows\" | grep -vxFf $1"
          $<TARGET_FILE:handfast-moves> ${CMAKE_SOURCE_DIR}/docs/moves.md)
