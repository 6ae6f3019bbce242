# WebAssembly, with the Emscripten whose emcc is on the path. Run scripts/cross/prepare.sh web first.
find_program(MANX_EM_CONFIG em-config REQUIRED NO_CMAKE_FIND_ROOT_PATH)
if(NOT MANX_EMSCRIPTEN_ROOT)
    execute_process(COMMAND "${MANX_EM_CONFIG}" EMSCRIPTEN_ROOT OUTPUT_VARIABLE manx_root OUTPUT_STRIP_TRAILING_WHITESPACE
        COMMAND_ERROR_IS_FATAL ANY)
    set(MANX_EMSCRIPTEN_ROOT "${manx_root}" CACHE PATH "The folder of emcc.py")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MANX_EMSCRIPTEN_ROOT)
include("${MANX_EMSCRIPTEN_ROOT}/cmake/Modules/Platform/Emscripten.cmake")

set(MANX_TARGET web)
include("${CMAKE_CURRENT_LIST_DIR}/cache.cmake")
set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_CXX_FLAGS_INIT -msimd128)

# Debian's Emscripten links with Debian's Node.js modules, which a Node.js from elsewhere does not look for.
if(MANX_EMSCRIPTEN_ROOT MATCHES "^/usr/share/" AND IS_DIRECTORY /usr/share/nodejs)
    set(CMAKE_C_LINKER_LAUNCHER env NODE_PATH=/usr/share/nodejs)
    set(CMAKE_CXX_LINKER_LAUNCHER ${CMAKE_C_LINKER_LAUNCHER})
endif()
