manx_add_tests(shapes)
