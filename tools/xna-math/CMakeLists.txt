manx_add_program(xna-math CONSOLE SOURCES algebra.c case.c colors.c curves.c geometry.c main.c)
