manx_add_tests(files resources renderer world line_types boom freedoom LINK manx::retro)
manx_link_packages(test-retro-resources zlib)
