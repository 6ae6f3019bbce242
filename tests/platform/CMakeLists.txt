manx_add_tests(platform profile)
