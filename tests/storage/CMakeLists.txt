manx_add_tests(storage)
