manx_add_tests(shapes round_shapes)

# Again on OpenGL ES 3.0, as in a browser.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    manx_register_test(round_shapes_es test-shapes-round_shapes)
    set_property(TEST shapes.round_shapes_es APPEND PROPERTY ENVIRONMENT MANX_GL=es MESA_GLES_VERSION_OVERRIDE=3.0)
endif()
