manx_add_tests(tour PROGRAMS manx-cameras)
target_compile_definitions(test-cameras-tour PRIVATE "CAMERAS_PATH=\"$<TARGET_FILE:manx-cameras>\"")
