if(HANDFAST_SERVER_ONLY)
  return()
endif()
find_program(HANDFAST_PYTHON python3 HINTS /usr/bin)

add_custom_target(test-editor)
add_dependencies(test-editor handfast-editor handfast handfast-bot handfast-lab handfast-server)

foreach(part Making Painting Inspecting Keeping Playing)
  add_test(NAME Editor.${part}
    COMMAND ${HANDFAST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/editor_test.py ${part})
  set_tests_properties(Editor.${part} PROPERTIES LABELS editor TIMEOUT 900
    ENVIRONMENT "HANDFAST_EDITOR=$<TARGET_FILE:handfast-editor>")
endforeach()
