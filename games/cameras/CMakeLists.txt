manx_add_program(manx-cameras SOURCES hud.c main.c painter.c scene.c tour.c KITS camera collision scene ui
    CONTENT content TITLE "Manx cameras" ICON icon.png)
