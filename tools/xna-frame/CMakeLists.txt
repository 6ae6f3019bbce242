manx_add_program(xna-frame CONSOLE SOURCES effect.c fields.c main.c resources.c steps.c PACKAGES jansson)
