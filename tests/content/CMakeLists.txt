manx_add_tests(damaged_files image manager typeface xnb)
manx_add_tests(assets PROGRAMS sample-content-types)
manx_link_packages(test-content-typeface freetype2)
manx_link_packages(test-content-xnb liblz4)
