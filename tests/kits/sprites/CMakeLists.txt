manx_add_tests(sheets LINK manx::sprites PROGRAMS manx-tool)
manx_link_packages(test-sprites-sheets zlib)
manx_add_tests(drawing LINK manx::sprites PROGRAMS example-lanterns)
