find_package(FlatBuffers REQUIRED)
# Debian installs python3-flatbuffers for its own interpreter, which may not be the first in PATH.
find_program(HANDFAST_PYTHON python3 HINTS /usr/bin)

set(schema ${CMAKE_SOURCE_DIR}/schemas/protocol.fbs)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/handfast/wire/Control.py)
add_custom_command(OUTPUT ${generated} DEPENDS ${schema}
  COMMAND flatbuffers::flatc --python -o ${CMAKE_CURRENT_BINARY_DIR} ${schema})
add_custom_target(test-python ALL DEPENDS ${generated} handfast-server)

add_test(NAME Python.ASecondClientPlaysOnTheRealServer
  COMMAND ${HANDFAST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/client_test.py)
set_tests_properties(Python.ASecondClientPlaysOnTheRealServer PROPERTIES LABELS python TIMEOUT 600
  ENVIRONMENT
    "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};HANDFAST_SERVER=$<TARGET_FILE:handfast-server>")

add_dependencies(test-python handfast-bot)
foreach(part admin agones config instances limits service)
  add_test(NAME Daemon.${part}
    COMMAND ${HANDFAST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${part}_test.py)
  set_tests_properties(Daemon.${part} PROPERTIES LABELS python TIMEOUT 600
    ENVIRONMENT
      "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};HANDFAST_SERVER=$<TARGET_FILE:handfast-server>")
endforeach()
