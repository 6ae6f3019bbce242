manx_add_tests(queries character endurance model LINK manx::collision)
