# A game that saves, crashes or fails on request.
add_executable(test-game-victim victim.c)
manx_set_language(test-game-victim)
target_link_libraries(test-game-victim PRIVATE manx::manx)
set_target_properties(test-game-victim PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")

manx_add_tests(game rewind script)
manx_add_tests(recording PROGRAMS test-game-victim)
