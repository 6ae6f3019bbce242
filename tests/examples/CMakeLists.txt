manx_add_tests(examples real_window PROGRAMS
    example-first-person example-camera example-top-down example-falling-body example-map-view)
