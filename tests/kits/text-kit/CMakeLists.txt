manx_add_tests(scalable_font LINK manx::text PROGRAMS example-languages manx-tool)
