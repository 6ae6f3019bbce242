manx_add_tests(maps LINK manx::tilemap)
manx_link_packages(test-tilemap-maps zlib libzstd)
manx_add_tests(collision projects LINK manx::tilemap)
manx_add_tests(drawing conformance LINK manx::tilemap PROGRAMS manx-tool)
