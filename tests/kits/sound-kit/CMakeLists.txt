manx_add_tests(soundboard LINK manx::sound)
