manx_add_tests(inputs limits LINK manx_parsers)
manx_link_packages(test-bad_files-limits zlib)
