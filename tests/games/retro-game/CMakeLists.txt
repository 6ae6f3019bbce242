manx_add_tests(game LINK manx::ai manx::retro PROGRAMS manx-retro)

# The simulation is played directly too, with no graphics device.
set(game "${PROJECT_SOURCE_DIR}/games/retro")
target_sources(test-retro-game-game PRIVATE "${game}/enemies.c" "${game}/play.c" "${game}/things.c")
target_include_directories(test-retro-game-game PRIVATE "${game}")

manx_add_tests(tutorial PROGRAMS example-retro-plane example-retro-turning example-retro-walls example-retro-sectors
    example-retro-textures example-retro-level)
