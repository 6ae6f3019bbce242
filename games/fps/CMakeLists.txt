# The game is two libraries, so that the bot and the tests can use it too. The simulation draws and plays nothing.
add_library(fps_simulation STATIC
    bot/bot.c match/match.c match/news.c
    sim/deathmatch.c sim/enemies.c sim/escape.c sim/fixtures.c sim/kinds.c sim/level.c sim/level_file.c sim/player.c
    sim/shots.c sim/state.c sim/world.c)
manx_set_strict(fps_simulation)
target_include_directories(fps_simulation INTERFACE .)
target_link_libraries(fps_simulation PUBLIC manx::manx manx::ai manx::camera manx::collision manx::net)

add_library(fps_game STATIC
    app.c controls.c ending.c menus.c options.c play.c saves.c snapshot.c worlds.c
    match/flags.c match/lobby.c match/screen.c match/seats.c match/split.c
    view/feedback.c view/figures.c view/hud.c view/lessons.c view/minimap.c view/pose.c view/renderer.c
    view/scenery.c view/scenery_bake.c view/scores.c view/sounds.c view/sparks.c)
manx_set_strict(fps_game)
manx_allow_unused_parameters(fps_game)
target_link_libraries(fps_game PUBLIC fps_simulation manx::particles manx::scene manx::sound manx::ui)

manx_add_program(manx-fps SOURCES main.c CONTENT content TITLE "Ringfall" ICON icon.png
    CONTROLS "Mouse: look and fire. WASD: move. Space: jump. Shift: sprint. 1, 2, 3 or the wheel: weapons. Escape: pause.")
target_link_libraries(manx-fps PRIVATE fps_game)

# `cmake --build build --target fps-playthrough` has the bot record playthrough.input and its final state again.
add_executable(fps-bot bot/main.c)
manx_set_strict(fps-bot)
set_target_properties(fps-bot PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")
target_link_libraries(fps-bot PRIVATE fps_game)
add_custom_target(fps-playthrough VERBATIM
    COMMAND fps-bot --headless --no-draw --record "${CMAKE_CURRENT_SOURCE_DIR}/playthrough.input"
        --state "${CMAKE_CURRENT_SOURCE_DIR}/playthrough.json")

add_executable(fps-bench EXCLUDE_FROM_ALL bot/bench.c)
manx_set_strict(fps-bench)
set_target_properties(fps-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")
target_link_libraries(fps-bench PRIVATE fps_game)
add_dependencies(fps-bench manx-fps) # for its content
