manx_add_program(test-web-probe SOURCES probe.c)
