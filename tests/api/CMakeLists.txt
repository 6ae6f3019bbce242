find_package(Python3 3.10 QUIET COMPONENTS Interpreter)
if(Python3_FOUND)
    manx_register_test(declarations Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/declarations.py")
    manx_register_test(xna_names Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/xna_names.py")
    manx_register_test(xna_conformance Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/xna_names.py" --outside)
    manx_register_test(reference Python3::Interpreter "${PROJECT_SOURCE_DIR}/scripts/build_reference.py"
        "${PROJECT_BINARY_DIR}/reference")
endif()
