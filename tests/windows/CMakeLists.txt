if(NOT WIN32)
    return()
endif()

manx_add_tests(window PROGRAMS example-first-person sample-game sample-input)
set_tests_properties(windows.window PROPERTIES RUN_SERIAL ON) # any other window could take the focus

# This has no manifest, like a program built without Manx's CMake functions.
add_executable(test-windows-saver saver.c)
manx_set_strict(test-windows-saver)
set_target_properties(test-windows-saver PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")
target_link_libraries(test-windows-saver PRIVATE manx::manx)
manx_add_tests(saves PROGRAMS test-windows-saver)

# An example again, on the DLLs of the framework and of the kits that it uses.
if(MINGW AND MANX_INSTALL AND (MANX_SHARED OR NOT DEFINED MANX_SHARED))
    set(source "${PROJECT_SOURCE_DIR}/examples/first-person.c")
    manx_find_included_kits(kits "${source}")
    list(TRANSFORM kits REPLACE "(.+)" "manx_\\1_shared")
    add_executable(test-windows-first-person "${source}")
    manx_set_language(test-windows-first-person)
    manx_windows_program(test-windows-first-person)
    set_target_properties(test-windows-first-person PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")
    target_link_libraries(test-windows-first-person PRIVATE ${kits} manx_shared)
    manx_add_tests(dlls PROGRAMS example-first-person test-windows-first-person manx_tilemap_shared)
endif()
