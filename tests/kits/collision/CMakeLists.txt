manx_add_tests(queries character endurance LINK manx::collision)
