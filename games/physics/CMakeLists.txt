set(kits camera physics scene ui)
set(crates scenes/crates_without_ode.c)
if(TARGET manx::rigid)
    list(APPEND kits rigid)
    set(crates scenes/crates.c)
endif()

manx_add_program(manx-physics
    SOURCES controls.c hud.c main.c painter.c stage.c
        scenes/balls.c scenes/course.c scenes/planet.c scenes/ship.c ${crates}
    KITS ${kits} CONTENT content TITLE "Manx physics" ICON icon.png)
