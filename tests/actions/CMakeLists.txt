manx_add_tests(action_map)
