# The functions that every CMakeLists.txt in the project declares its targets with.

include(CheckCCompilerFlag)

set(MANX_BIN_DIR "${PROJECT_BINARY_DIR}/bin")
_manx_copy_cross_dlls("${MANX_BIN_DIR}")

# Microsoft's C library has the math functions in it.
if(NOT MSVC)
    set(MANX_MATH_LIBRARY m)
endif()

# Adds each folder directly inside the given ones that has a CMakeLists.txt.
function(manx_add_subdirectories)
    foreach(parent IN LISTS ARGN)
        file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
        foreach(list IN LISTS lists)
            cmake_path(GET list PARENT_PATH folder)
            add_subdirectory("${folder}")
        endforeach()
    endforeach()
endfunction()

# The language level, code generation and sanitizers of everything built here.
function(manx_set_language target)
    set_target_properties(${target} PROPERTIES
        C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
        C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
    _manx_set_portable_code(${target})
    if(MSVC)
        target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:MSVC>:/experimental:c11atomics>)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
    else()
        target_compile_options(${target} PRIVATE -fno-math-errno)
        # Asking for POSIX alone would hide what macOS adds, which its own headers rely on.
        target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
    endif()
    if(MANX_SANITIZE)
        set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC ${sanitizers})
    endif()
endfunction()

# As manx_set_language, with the warnings that all but the tests are held to.
function(manx_set_strict target)
    manx_set_language(${target})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
            $<$<BOOL:${MANX_WERROR}>:-Werror>)
    endif()
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wno-float-conversion) # its isnan and isfinite set that off for a double
    endif()
    # Newer clang counts `x * SOME_CONSTANT` as a conversion, for C++20's sake. In C an enumerator is a plain int.
    if(CMAKE_C_COMPILER_ID MATCHES "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
        target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
    endif()
endfunction()

# For a game's code, whose callbacks have fixed signatures and seldom need every argument.
function(manx_allow_unused_parameters target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wno-unused-parameter)
    endif()
endfunction()

# As manx_set_strict, for the framework or a kit. Call it in the folder that declares the target.
function(manx_set_library target)
    manx_set_strict(${target})
    if(MINGW)
        # GCC keeps AVX values on a stack that Windows aligns only to 16 bytes.
        check_c_compiler_flag(-Wa,-muse-unaligned-vector-move MANX_HAS_UNALIGNED_MOVES)
        target_compile_options(${target} PRIVATE $<$<BOOL:${MANX_HAS_UNALIGNED_MOVES}>:-Wa,-muse-unaligned-vector-move>)
        # The objects also make the DLL. The archive's copies lose their list of exports, which would otherwise make every
        # program that links them export all of Manx, and so keep all of it.
        target_compile_definitions(${target} PRIVATE MXI_BUILDING_DLL)
        add_custom_command(TARGET ${target} POST_BUILD VERBATIM
            COMMAND "${CMAKE_OBJCOPY}" --remove-section=.drectve "$<TARGET_FILE:${target}>")
    endif()
endfunction()

# SDL's pkg-config file for Windows would rename main and take the console from every program, tools included.
function(_manx_keep_own_main imported)
    foreach(property IN ITEMS INTERFACE_COMPILE_OPTIONS INTERFACE_LINK_OPTIONS INTERFACE_LINK_LIBRARIES)
        get_property(flags TARGET ${imported} PROPERTY ${property})
        list(FILTER flags EXCLUDE REGEX "^-mwindows$|^-Dmain=|SDL2main")
        set_property(TARGET ${imported} PROPERTY ${property} "${flags}")
    endforeach()
endfunction()

# manx_link_packages(target pkg-config-name...): links system libraries privately.
function(manx_link_packages target)
    foreach(package IN LISTS ARGN)
        if(NOT TARGET PkgConfig::manx_${package})
            pkg_check_modules(manx_${package} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
            if(WIN32)
                _manx_keep_own_main(PkgConfig::manx_${package})
            endif()
        endif()
        target_link_libraries(${target} PRIVATE PkgConfig::manx_${package})
    endforeach()
    set_property(TARGET ${target} APPEND PROPERTY MANX_PACKAGES ${ARGN})
endfunction()

# manx_add_kit(name SOURCES file... [KITS name...] [PACKAGES pkg-config-name...]): the library manx::name.
function(manx_add_kit name)
    cmake_parse_arguments(PARSE_ARGV 1 kit "" "" "SOURCES;KITS;PACKAGES")
    add_library(manx_${name} STATIC ${kit_SOURCES})
    add_library(manx::${name} ALIAS manx_${name})
    manx_set_library(manx_${name})
    set_property(GLOBAL APPEND PROPERTY MANX_ALL_KITS ${name})
    set_target_properties(manx_${name} PROPERTIES MANX_KITS "${kit_KITS}")
    if(NOT MANX_INSTALL AND NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(manx_${name} PROPERTIES EXCLUDE_FROM_ALL ON) # a game builds only the kits that it links
    endif()
    list(TRANSFORM kit_KITS PREPEND manx::)
    target_link_libraries(manx_${name} PUBLIC manx::manx ${kit_KITS})
    manx_link_packages(manx_${name} ${kit_PACKAGES})
endfunction()

# manx_add_program(name SOURCES file... [KITS name...] [PACKAGES pkg-config-name...] [CONTENT folder]
#                  [TITLE text] [ICON file] [CONTROLS line...] [CONSOLE]), the last four as in manx_add_game.
# The program is build/bin/name. CONTENT appears beside it as content/<name>, linked so that edits need no build.
function(manx_add_program name)
    cmake_parse_arguments(PARSE_ARGV 1 program "CONSOLE" "CONTENT;TITLE;ICON" "SOURCES;KITS;PACKAGES;CONTROLS")
    set(target ${name})
    if(name STREQUAL "manx")
        set(target manx-tool) # the library has the name "manx"
    endif()
    add_executable(${target} ${program_SOURCES})
    manx_set_strict(${target})
    set_property(GLOBAL APPEND PROPERTY MANX_ALL_PROGRAMS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${MANX_BIN_DIR}")
    manx_allow_unused_parameters(${target})
    list(TRANSFORM program_KITS PREPEND manx::)
    target_link_libraries(${target} PRIVATE manx::manx ${program_KITS})
    manx_link_packages(${target} ${program_PACKAGES})
    _manx_describe_program(${target} program)
    if(program_CONTENT)
        cmake_path(ABSOLUTE_PATH program_CONTENT NORMALIZE)
        set_target_properties(${target} PROPERTIES MANX_CONTENT "${program_CONTENT}")
        _manx_link_content("${program_CONTENT}" "${MANX_BIN_DIR}/content/${name}")
    endif()
    if(EMSCRIPTEN)
        manx_web_program(${target} ${name} "${program_CONTENT}")
        if(MANX_WEB_QUICK_LINK OR NOT name MATCHES "^manx-")
            # The dozens of examples link four times as fast with only the passes that tidy up after Asyncify, and
            # are a fifth larger.
            set(passes simplify-locals-nonesting reorder-locals coalesce-locals simplify-locals vacuum reorder-locals
                remove-unused-brs merge-blocks)
            list(JOIN passes "," passes)
            target_link_options(${target} PRIVATE -O1 -sBINARYEN_EXTRA_PASSES=${passes})
        endif()
    endif()
endfunction()

# manx_embed(target file...): for each file, say shaders/sprite.glsl, the target's sources may
# #include "sprite.glsl.inc" to get its bytes and a closing 0 as a list for an array's initialiser.
function(manx_embed target)
    set(folder "${PROJECT_BINARY_DIR}/embedded/${target}")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedFile.cmake")
    set(outputs "")
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file)
        cmake_path(GET file FILENAME name)
        add_custom_command(OUTPUT "${folder}/${name}.inc"
            COMMAND ${CMAKE_COMMAND} "-DINPUT=${file}" "-DOUTPUT=${folder}/${name}.inc" -P "${script}"
            DEPENDS "${file}" "${script}" COMMENT "Embedding ${name}" VERBATIM)
        list(APPEND outputs "${folder}/${name}.inc")
    endforeach()
    # A custom command runs only for a target declared in its own folder.
    list(GET ARGN 0 first)
    string(MAKE_C_IDENTIFIER "embed_${target}_${first}" embedder)
    add_custom_target(${embedder} DEPENDS ${outputs})
    add_dependencies(${target} ${embedder})
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()

# Sets `result` to the kits whose headers a one-file program includes, or to NOTFOUND if one of them is
# optional and is not being built.
function(manx_find_included_kits result source)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
    file(STRINGS "${source}" includes REGEX "^#include <manx/")
    set(kits "")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE "^#include <manx/([a-z_]+).*" "\\1" name "${line}")
        if(EXISTS "${PROJECT_SOURCE_DIR}/kits/${name}")
            if(NOT TARGET manx::${name})
                set(${result} NOTFOUND PARENT_SCOPE)
                return()
            endif()
            list(APPEND kits ${name})
        endif()
    endforeach()
    set(${result} "${kits}" PARENT_SCOPE)
endfunction()
