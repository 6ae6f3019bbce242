# All but main is a library, which the bot in tests/games/rpg plays too.
add_library(rpg-game STATIC adventure.c app.c combat.c foes.c hud.c journal.c menus.c play.c saves.c
    shop.c snapshot.c sounds.c view.c)
manx_set_strict(rpg-game)
manx_allow_unused_parameters(rpg-game)
target_include_directories(rpg-game PUBLIC .)
target_link_libraries(rpg-game PUBLIC manx::rpg manx::sound manx::ui)

manx_add_program(manx-rpg SOURCES main.c CONTENT content TITLE "The Last Ember" ICON icon.png)
target_link_libraries(manx-rpg PRIVATE rpg-game)
