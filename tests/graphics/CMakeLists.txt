# What the tests that draw have in common.
add_library(manx_test_canvas STATIC canvas.c)
manx_set_language(manx_test_canvas)
target_link_libraries(manx_test_canvas PUBLIC manx_test_support)

find_package(JPEG REQUIRED)
manx_add_tests(device resources stock_effects custom_effects properties sprite_batch LINK manx_test_canvas JPEG::JPEG)
manx_add_tests(programs frames PROGRAMS
    xna-frame example-lighting example-post-processing example-shadow-map example-instancing)
