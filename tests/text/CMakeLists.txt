manx_add_tests(sprite_font)
