manx_add_tests(mix card)
