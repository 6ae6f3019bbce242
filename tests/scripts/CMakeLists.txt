manx_add_tests(scripts)
