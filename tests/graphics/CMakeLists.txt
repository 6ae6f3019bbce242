# What the tests that draw have in common.
add_library(manx_test_canvas STATIC canvas.c)
manx_set_language(manx_test_canvas)
target_link_libraries(manx_test_canvas PUBLIC manx_test_support)

find_package(JPEG REQUIRED)
manx_add_tests(device resources stock_effects custom_effects glsl effect_parts targets drivers properties sprite_batch
    LINK manx_test_canvas JPEG::JPEG)
manx_add_tests(programs frames PROGRAMS
    xna-frame example-lighting example-post-processing example-shadow-map example-instancing)

# The same tests on OpenGL ES 3.0, which is held to what WebGL allows; and some with none of its optional extensions.
function(manx_add_es_tests suffix extensions)
    foreach(name IN LISTS ARGN)
        manx_register_test(${name}_${suffix} test-graphics-${name})
        set_property(TEST graphics.${name}_${suffix} APPEND PROPERTY
            ENVIRONMENT MANX_GL=es MESA_GLES_VERSION_OVERRIDE=3.0 "MESA_EXTENSION_OVERRIDE=${extensions}")
    endforeach()
endfunction()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    manx_add_es_tests(es ""
        device resources stock_effects custom_effects glsl effect_parts targets drivers sprite_batch programs frames)
    set(optional EXT_color_buffer_float EXT_color_buffer_half_float EXT_float_blend OES_texture_float_linear
        EXT_texture_compression_s3tc EXT_texture_filter_anisotropic OES_draw_buffers_indexed)
    list(JOIN optional " -GL_" optional)
    manx_add_es_tests(bare_es "-GL_${optional}" resources drivers)

    # A Raspberry Pi's driver has OpenGL 3.1 and OpenGL ES.
    manx_register_test(drivers_without_core_profile test-graphics-drivers)
    set_property(TEST graphics.drivers_without_core_profile APPEND PROPERTY ENVIRONMENT MESA_GL_VERSION_OVERRIDE=3.1)
endif()
