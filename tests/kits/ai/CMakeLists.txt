manx_add_tests(nav_grid enemy LINK manx::ai)
