manx_add_kit(sound SOURCES soundboard.c)
