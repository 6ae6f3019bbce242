manx_add_tests(wad conformance LINK manx::retro PROGRAMS manx-tool)
