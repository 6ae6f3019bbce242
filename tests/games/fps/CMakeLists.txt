manx_add_tests(simulation LINK fps_simulation)
manx_add_tests(game random_input LINK fps_game PROGRAMS manx-fps fps-bot)
