manx_add_tests(damaged_files image manager model typeface xnb)
manx_add_tests(assets PROGRAMS example-loading-screen example-sprites-and-text sample-content-types)
manx_link_packages(test-content-typeface freetype2)
manx_link_packages(test-content-xnb liblz4)
