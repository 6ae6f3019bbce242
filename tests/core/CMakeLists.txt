manx_add_tests(files memory text)
