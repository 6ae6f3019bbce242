manx_add_tests(system drawing LINK manx::particles)
