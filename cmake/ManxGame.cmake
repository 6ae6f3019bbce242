# Functions for a game's own CMakeLists.txt. They come with find_package(manx) and with FetchContent.

include("${CMAKE_CURRENT_LIST_DIR}/ManxPack.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ManxWindows.cmake")
if(EMSCRIPTEN)
    include("${CMAKE_CURRENT_LIST_DIR}/ManxWeb.cmake")
endif()

# Fused multiply-adds would make a recording replay differently on another CPU, and Microsoft's compiler reads source
# in the system's code page unless it is told otherwise.
function(_manx_set_portable_code target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /fp:precise $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -ffp-contract=off)
    endif()
endfunction()

function(_manx_link_content folder link)
    cmake_path(GET link PARENT_PATH parent)
    file(MAKE_DIRECTORY "${parent}")
    if(NOT CMAKE_HOST_WIN32)
        file(CREATE_LINK "${folder}" "${link}" SYMBOLIC)
    elseif(NOT EXISTS "${link}")
        # A symbolic link needs a privilege there, and a junction does not.
        cmake_path(NATIVE_PATH folder folder)
        cmake_path(NATIVE_PATH link link)
        execute_process(COMMAND cmd /c mklink /J "${link}" "${folder}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()

# Windows looks for a program's DLLs beside it.
function(_manx_copy_cross_dlls folder)
    if(WIN32 AND MANX_CROSS_PREFIX)
        file(GLOB dlls "${MANX_CROSS_PREFIX}/bin/*.dll")
        file(COPY ${dlls} DESTINATION "${folder}")
    endif()
endfunction()

# Keeps PREFIX_TITLE, PREFIX_ICON, PREFIX_VERSION and PREFIX_CONTROLS as the target's MANX_ properties, for the
# web page and the Windows resources. PREFIX_CONSOLE keeps the console.
function(_manx_describe_program target prefix)
    if(DEFINED ${prefix}_ICON)
        cmake_path(ABSOLUTE_PATH ${prefix}_ICON NORMALIZE)
        if(NOT EXISTS "${${prefix}_ICON}")
            message(FATAL_ERROR "The icon ${${prefix}_ICON} does not exist")
        endif()
    endif()
    foreach(key TITLE ICON VERSION CONTROLS)
        if(DEFINED ${prefix}_${key})
            set_property(TARGET ${target} PROPERTY MANX_${key} "${${prefix}_${key}}")
        endif()
    endforeach()
    if(${prefix}_CONSOLE)
        manx_windows_program(${target} CONSOLE)
    else()
        manx_windows_program(${target})
    endif()
endfunction()

# manx_add_game(target SOURCES file... [KITS name...] [CONTENT folder] [NAME program-name]
#               [TITLE text] [ICON file] [VERSION text] [CONTROLS line...] [CONSOLE])
# An executable in bin/ of the build tree. CONTENT appears beside it, linked so that edits need no build.
function(manx_add_game target)
    cmake_parse_arguments(PARSE_ARGV 1 game "CONSOLE" "CONTENT;NAME;TITLE;ICON;VERSION" "SOURCES;KITS;CONTROLS")
    if(game_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "manx_add_game: unexpected arguments: ${game_UNPARSED_ARGUMENTS}")
    endif()
    if(NOT DEFINED game_NAME)
        set(game_NAME ${target})
    endif()
    set(bin "${PROJECT_BINARY_DIR}/bin")
    add_executable(${target} ${game_SOURCES})
    # The empty expression stops a multi-configuration generator from adding a folder, away from the content.
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${game_NAME} RUNTIME_OUTPUT_DIRECTORY "${bin}$<0:>")
    if(MANX_PACK_FOR AND "import" IN_LIST game_KITS AND NOT TARGET manx::import)
        message(FATAL_ERROR "manx pack does not build the import kit, which needs Assimp. Use glTF, FBX, X or XNB models, "
            "which need no kit, or pack your own build with the target pack-${target}")
    endif()
    if("video" IN_LIST game_KITS AND NOT TARGET manx::video)
        message(FATAL_ERROR "This build of Manx has no video kit, which needs FFmpeg. manx pack never builds it: convert WMA "
            "to Ogg, or pack your own Linux build with the target pack-${target}")
    endif()
    list(TRANSFORM game_KITS PREPEND manx::)
    target_link_libraries(${target} PRIVATE ${game_KITS} manx::manx)
    _manx_set_portable_code(${target})
    _manx_copy_cross_dlls("${bin}")
    if(game_CONTENT)
        cmake_path(ABSOLUTE_PATH game_CONTENT NORMALIZE)
        if(NOT IS_DIRECTORY "${game_CONTENT}")
            message(FATAL_ERROR "manx_add_game: the content folder ${game_CONTENT} does not exist")
        endif()
        set_target_properties(${target} PROPERTIES MANX_CONTENT "${game_CONTENT}")
        _manx_link_content("${game_CONTENT}" "${bin}/content/${game_NAME}")
    endif()
    _manx_describe_program(${target} game)
    set_property(GLOBAL APPEND PROPERTY MANX_ADDED_GAMES ${target})
    if(EMSCRIPTEN)
        manx_web_program(${target} ${game_NAME} "${game_CONTENT}")
    endif()
endfunction()

# manx_add_replay_test(name GAME target INPUT script EXPECT state.json [ALLOW_ERRORS] [ARGUMENTS argument...])
# A test that plays a script headless. Each key in EXPECT must have that value in the game's final state, and the game
# must log no error.
function(manx_add_replay_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "ALLOW_ERRORS" "GAME;INPUT;EXPECT" "ARGUMENTS")
    if(NOT test_GAME OR NOT test_INPUT OR NOT test_EXPECT OR test_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "Usage: manx_add_replay_test(name GAME target INPUT script EXPECT state.json)")
    endif()
    cmake_path(ABSOLUTE_PATH test_INPUT)
    cmake_path(ABSOLUTE_PATH test_EXPECT)
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}"
        "-DGAME=$<TARGET_FILE:${test_GAME}>" "-DINPUT=${test_INPUT}" "-DEXPECT=${test_EXPECT}"
        "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}" "-DARGUMENTS=${test_ARGUMENTS}" "-DALLOW_ERRORS=${test_ALLOW_ERRORS}"
        "-DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/replays/${name}"
        -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ReplayTest.cmake")
endfunction()
