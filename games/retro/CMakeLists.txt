manx_add_program(manx-retro
    SOURCES controls.c enemies.c hud.c main.c map_view.c play.c sounds.c things.c title.c
    KITS ai retro sound ui
    CONTENT content TITLE "Temple at Dusk" ICON icon.png)
