# The hashes need neither cmocka nor files, so that they also run as WebAssembly under Node.js.
add_executable(test-golden-hashes main.c flat.c math.c retro.c space.c)
manx_set_strict(test-golden-hashes)
manx_windows_program(test-golden-hashes CONSOLE)
target_link_libraries(test-golden-hashes PRIVATE manx::ai manx::camera manx::physics manx::retro manx::rpg)
if(EMSCRIPTEN)
    target_link_options(test-golden-hashes PRIVATE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
    set_target_properties(test-golden-hashes PROPERTIES SUFFIX .cjs) # the project's .js files are ES modules
    return()
endif()

manx_add_tests(recordings PROGRAMS manx-cameras manx-fps manx-physics manx-retro manx-rpg)
add_dependencies(tests-golden test-golden-hashes)
manx_register_test(hashes test-golden-hashes)
manx_register_test(hashes_without_threads test-golden-hashes)
set_property(TEST golden.hashes_without_threads APPEND PROPERTY ENVIRONMENT MANX_NO_THREADS=1)

find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CMAKE_CROSSCOMPILING)
    manx_register_test(calls Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/check_calls.py")
endif()
