manx_add_tests(examples real_window PROGRAMS
    example-first-person example-camera example-top-down example-falling-body example-map-view example-platformer
    sample-game sample-input)
target_compile_definitions(test-examples-real_window PRIVATE "EXAMPLES_DIR=\"${MANX_BIN_DIR}\"")
