manx_add_tests(bodies LINK manx::physics)
