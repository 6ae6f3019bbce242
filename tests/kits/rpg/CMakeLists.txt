manx_add_tests(rules world LINK manx::rpg)
