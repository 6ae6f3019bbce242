manx_add_tests(game script)
