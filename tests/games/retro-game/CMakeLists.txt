manx_add_tests(game explorer LINK retro-game PROGRAMS manx-retro)

# `cmake --build build --target retro-playthrough` has the bot record playthrough.input and its final state again.
add_executable(retro-bot bot.c)
manx_set_strict(retro-bot)
set_target_properties(retro-bot PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")
target_link_libraries(retro-bot PRIVATE retro-game)
set(stem "${PROJECT_SOURCE_DIR}/games/retro/playthrough")
add_custom_target(retro-playthrough VERBATIM
    COMMAND retro-bot --headless --no-draw --size 640x360 --record "${stem}.input" --state "${stem}.json")
add_dependencies(retro-playthrough manx-retro)

manx_add_tests(tutorial PROGRAMS example-retro-plane example-retro-turning example-retro-walls example-retro-sectors
    example-retro-textures example-retro-level)
