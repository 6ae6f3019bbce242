manx_add_tests(tour PROGRAMS manx-cameras)
