handfast_program(wander-hashes handfast::sim)
target_sources(wander-hashes PRIVATE ${CMAKE_SOURCE_DIR}/client/bot/wanderer.cpp)

set(check ${CMAKE_COMMAND} -E env HANDFAST_BUILD=${CMAKE_BINARY_DIR}
  ${CMAKE_CURRENT_SOURCE_DIR}/check)

add_test(NAME Determinism.WanderingGivesThePinnedHashes COMMAND ${check} $<TARGET_FILE:wander-hashes>)
set_tests_properties(Determinism.WanderingGivesThePinnedHashes
  PROPERTIES LABELS determinism TIMEOUT 600)

add_custom_target(pin COMMAND ${check} --pin $<TARGET_FILE:wander-hashes>
  DEPENDS handfast-world wander-hashes COMMENT "Pinning tests/determinism/pinned.txt")
