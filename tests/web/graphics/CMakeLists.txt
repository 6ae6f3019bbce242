# The graphics tests as pages, since only a browser has WebGL's own checks. ../graphics.test.js runs them.
pkg_check_modules(test_libraries QUIET IMPORTED_TARGET cmocka jansson libpng libjpeg)
if(NOT test_libraries_FOUND)
    return() # scripts/test-web.sh asks for cmocka
endif()

set(tests "${PROJECT_SOURCE_DIR}/tests")
add_library(manx_test_canvas STATIC
    "${tests}/graphics/canvas.c" "${tests}/support/checks.c" "${tests}/support/files.c" "${tests}/support/picture.c")
manx_set_language(manx_test_canvas)
target_include_directories(manx_test_canvas PUBLIC "${tests}" "${PROJECT_SOURCE_DIR}/src")
target_compile_definitions(manx_test_canvas PRIVATE MANX_SOURCE_DIR="" MANX_BUILD_DIR="")
target_link_libraries(manx_test_canvas PUBLIC manx::manx PkgConfig::test_libraries)

add_custom_target(tests-web-graphics)
foreach(name IN ITEMS device resources stock_effects custom_effects glsl effect_parts targets drivers sprite_batch)
    set(target test-graphics-${name})
    add_executable(${target} "${tests}/graphics/test_${name}.c")
    manx_set_language(${target})
    target_link_libraries(${target} PRIVATE manx_test_canvas)
    # Optimising the link would take far longer than the tests run for.
    target_link_options(${target} PRIVATE -O0)
    manx_web_program(${target} ${target} "")
    add_dependencies(tests-web-graphics ${target})
endforeach()
