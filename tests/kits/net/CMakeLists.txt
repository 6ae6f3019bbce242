manx_add_tests(session rollback LINK manx::net PROGRAMS example-duel)
