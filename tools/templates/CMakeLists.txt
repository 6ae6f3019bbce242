# The projects that `manx new` writes. Each is also built here, as template-NAME, so that it is checked like any program.
manx_add_program(template-blank SOURCES blank/src/main.c CONTENT blank/content)
manx_add_program(template-fps SOURCES fps/src/main.c KITS camera collision CONTENT fps/content)
manx_add_program(template-third-person SOURCES third-person/src/main.c KITS camera collision particles scene
    CONTENT third-person/content)
manx_add_program(template-rpg SOURCES rpg/src/main.c KITS rpg CONTENT rpg/content)
manx_add_program(template-retro SOURCES retro/src/main.c KITS retro CONTENT retro/content)
