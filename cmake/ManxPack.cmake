# manx_pack_game, and the target that `manx pack` builds. PackGame.cmake does the work.

# Has the linker list the archives that it takes code from, and sets `result` to that file, or to "" if it cannot.
function(_manx_request_link_map result target)
    set(${result} "" PARENT_SCOPE)
    if(MSVC OR APPLE OR EMSCRIPTEN)
        return()
    endif()
    # The name is relative, because the compiler would split a folder's name at its commas.
    target_link_options(${target} PRIVATE -Wl,-Map=${target}.map)
    get_property(link_folder TARGET ${target} PROPERTY BINARY_DIR)
    if(CMAKE_GENERATOR MATCHES "Ninja")
        set(link_folder "${CMAKE_BINARY_DIR}")
    endif()
    set(${result} "${link_folder}/${target}.map" PARENT_SCOPE)
endfunction()

# Sets `result` to the program's name, which on the web is its folder's. A plain executable gets its page here.
function(_manx_prepare_web_pack result target content)
    get_property(folder TARGET ${target} PROPERTY MANX_WEB_FOLDER)
    if(folder)
        cmake_path(GET folder FILENAME name)
    else()
        get_target_property(name ${target} OUTPUT_NAME)
        if(NOT name)
            set(name ${target})
        endif()
        manx_web_program(${target} ${name} "${content}")
    endif()
    set_target_properties(${target} PROPERTIES MANX_WEB_CONTENT "${content}")
    set(${result} ${name} PARENT_SCOPE)
endfunction()

# manx_pack_game(target [CONTENT folder] [LICENSES file...] [ARCHIVE] [KEEP_HLSL])
# Adds the target pack-<target>, which fills pack/<program-name> in the build tree with the game, its content, the
# libraries that it needs and their licence notices. CONTENT defaults to that of manx_add_game, and ARCHIVE zips it.
# Under `manx pack`, which sets MANX_TRANSLATOR, effects are translated and the hlsl kit is left out, unless KEEP_HLSL.
function(manx_pack_game target)
    cmake_parse_arguments(PARSE_ARGV 1 pack "ARCHIVE;KEEP_HLSL" "CONTENT" "LICENSES")
    if(pack_CONTENT)
        cmake_path(ABSOLUTE_PATH pack_CONTENT)
    else()
        get_property(pack_CONTENT TARGET ${target} PROPERTY MANX_CONTENT)
    endif()
    set(licenses "")
    foreach(license IN LISTS pack_LICENSES)
        cmake_path(ABSOLUTE_PATH license)
        list(APPEND licenses "${license}")
    endforeach()
    list(JOIN licenses "$<SEMICOLON>" licenses)
    if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
        # The old kind of search path also serves the libraries' own libraries.
        set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH "$ORIGIN/lib")
        target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
    endif()
    _manx_request_link_map(map ${target})
    set(translator "")
    if(MANX_TRANSLATOR AND NOT pack_KEEP_HLSL)
        set(translator "${MANX_TRANSLATOR}")
        target_compile_definitions(${target} PRIVATE MX_HLSL_IS_TRANSLATED)
    endif()
    set_target_properties(${target} PROPERTIES MANX_CONTENT_TRANSLATOR "${translator}")

    set(name "$<TARGET_FILE_BASE_NAME:${target}>")
    if(EMSCRIPTEN)
        _manx_prepare_web_pack(name ${target} "${pack_CONTENT}")
    endif()
    set(zip "")
    if(MANX_PACK_FOR)
        set(zip "${CMAKE_SOURCE_DIR}/dist/${name}-${MANX_PACK_FOR}.zip")
    endif()
    set(manx_folder "")
    if(TARGET manx::manx)
        set(manx_folder "$<TARGET_FILE_DIR:manx::manx>")
    endif()
    get_property(libraries TARGET ${target} PROPERTY LINK_LIBRARIES)
    set(video_notice "")
    if("manx::video" IN_LIST libraries)
        set(video_notice COMMAND "${CMAKE_COMMAND}" -E echo
            "${target} uses the video kit, and FFmpeg is not packed: players need their own, or one that you add to lib/."
            "A distribution's FFmpeg is usually under the GPL. See video.md in Manx's manual.")
    endif()
    add_custom_target(pack-${target} ${video_notice}
        COMMAND "${CMAKE_COMMAND}" "-DGAME=$<TARGET_FILE:${target}>" "-DNAME=${name}" "-DZIP=${zip}"
            "-DCONTENT=${pack_CONTENT}" "-DARCHIVE=${pack_ARCHIVE}" "-DLICENSES=${licenses}" "-DPACKS=${PROJECT_BINARY_DIR}/pack"
            "-DSYSTEM=${CMAKE_SYSTEM_NAME}" "-DCOMPILER=${CMAKE_C_COMPILER}" "-DCMAKE_OBJDUMP=${CMAKE_OBJDUMP}" "-DMAP=${map}"
            "-DPREFIX=${MANX_CROSS_PREFIX}" "-DMANX_FOLDER=${manx_folder}" "-DEMSCRIPTEN=${EMSCRIPTEN_ROOT_PATH}"
            "-DWEB_FOLDER=$<TARGET_PROPERTY:${target},MANX_WEB_FOLDER>" "-DSTRIP=${CMAKE_STRIP}"
            "-DTRANSLATOR=${translator}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PackGame.cmake"
        DEPENDS ${target} COMMENT "Packing ${target}" VERBATIM)
    set_property(GLOBAL APPEND PROPERTY MANX_PACKED_GAMES ${target})
endfunction()

# The games of manx_pack_game are packed, or those of manx_add_game if there are none. The tool looks for the file.
function(_manx_add_release_target)
    get_property(games GLOBAL PROPERTY MANX_PACKED_GAMES)
    if(NOT games)
        get_property(games GLOBAL PROPERTY MANX_ADDED_GAMES)
        foreach(game IN LISTS games)
            manx_pack_game(${game})
        endforeach()
    endif()
    if(games)
        list(TRANSFORM games PREPEND pack-)
        add_custom_target(manx-release)
        add_dependencies(manx-release ${games})
        file(TOUCH "${CMAKE_BINARY_DIR}/has-games")
    endif()
endfunction()

get_property(manx_is_deferred GLOBAL PROPERTY MANX_RELEASE_IS_DEFERRED)
if(MANX_PACK_FOR AND NOT manx_is_deferred)
    set_property(GLOBAL PROPERTY MANX_RELEASE_IS_DEFERRED ON)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _manx_add_release_target)
endif()
