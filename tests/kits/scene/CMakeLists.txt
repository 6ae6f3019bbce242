manx_add_tests(scene LINK manx::scene)
