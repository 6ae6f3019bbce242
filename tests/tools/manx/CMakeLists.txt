manx_add_tests(commands conformance PROGRAMS manx-tool)
