manx_add_program(xna-frame SOURCES effect.c fields.c main.c resources.c steps.c PACKAGES jansson)
