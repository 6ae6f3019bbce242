# All but main is a library, which the tests and the bot in tests/games/retro-game play too.
add_library(retro-game STATIC
    app.c campaign.c chapters.c controls.c enemies.c explorer.c exploring.c hud.c levels.c map_view.c menus.c play.c
    snapshot.c sounds.c things.c)
manx_set_strict(retro-game)
manx_allow_unused_parameters(retro-game)
target_include_directories(retro-game PUBLIC .)
target_link_libraries(retro-game PUBLIC manx::ai manx::retro manx::sound manx::ui)

manx_add_program(manx-retro SOURCES main.c CONTENT content TITLE "Temple at Dusk" ICON icon.png)
target_link_libraries(manx-retro PRIVATE retro-game)
