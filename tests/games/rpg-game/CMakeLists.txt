manx_add_tests(game LINK rpg-game PROGRAMS manx-rpg sample-rpg)

manx_add_program(rpg-bot CONSOLE SOURCES bot.c CONTENT "${PROJECT_SOURCE_DIR}/games/rpg/content")
target_link_libraries(rpg-bot PRIVATE rpg-game)
