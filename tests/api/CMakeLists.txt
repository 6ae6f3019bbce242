find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CMAKE_CROSSCOMPILING) # these read only the source
    manx_register_test(declarations Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/declarations.py")
    manx_register_test(xna_names Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/xna_names.py")
    manx_register_test(xna_conformance Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/xna_names.py" --outside)
    manx_register_test(reference Python3::Interpreter "${PROJECT_SOURCE_DIR}/scripts/build_reference.py"
        "${PROJECT_BINARY_DIR}/reference")
endif()

if(Python3_FOUND)
    get_property(kits GLOBAL PROPERTY MANX_ALL_KITS)
    add_custom_command(OUTPUT null_calls.c
        COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/null_calls.py" null_calls.c ${kits}
        DEPENDS null_calls.py declarations.txt VERBATIM)
    list(TRANSFORM kits PREPEND manx::)
    manx_add_tests(null LINK ${kits})
    target_sources(test-api-null PRIVATE null_calls.c)
    target_include_directories(test-api-null PRIVATE .)
    # Calls in which NULL is allowed make objects that nothing releases.
    set_property(TEST api.null APPEND PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/null_calls.c" PROPERTIES COMPILE_OPTIONS "-O0;-w")
endif()
