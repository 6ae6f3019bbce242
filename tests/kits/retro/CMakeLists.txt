manx_add_tests(files renderer world freedoom LINK manx::retro)
