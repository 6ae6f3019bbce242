# Fills PACKS/NAME with a game, and zips that folder as ZIP if it is given. ManxPack.cmake has the other variables.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/PackNotices.cmake")

# An earlier zip stays whole until the new one is. The locale is what marks the names as UTF-8.
function(write_zip folder zip)
    cmake_path(GET zip PARENT_PATH parent)
    file(MAKE_DIRECTORY "${parent}")
    set(ENV{LC_ALL} C.UTF-8)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cf "${zip}.part" --format=zip . WORKING_DIRECTORY "${folder}"
        RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        file(REMOVE "${zip}.part")
        message(FATAL_ERROR "Cannot write ${zip}")
    endif()
    file(RENAME "${zip}.part" "${zip}")
endfunction()

# Links are followed, since what they point to will not be on the player's machine.
function(copy_folder from to)
    execute_process(COMMAND "${CMAKE_COMMAND}" -E copy_directory "${from}" "${to}" RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "Cannot copy ${from}: it may hold a broken link, or a file that cannot be read")
    endif()
endfunction()

function(copy_translated to)
    copy_folder("${CONTENT}" "${to}")
    if(TRANSLATOR)
        execute_process(COMMAND "${TRANSLATOR}" translate "${CONTENT}" "${to}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()

function(copy_content)
    if(ARCHIVE)
        copy_translated("${pack}/loose content")
        write_zip("${pack}/loose content" "${pack}/content/${NAME}.zip")
        file(REMOVE_RECURSE "${pack}/loose content")
    else()
        copy_translated("${pack}/content")
    endif()
endfunction()

function(find_linux_libraries result)
    # What must match the player's kernel, graphics driver, desktop or sound server comes from the player's system.
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${GAME}" RESOLVED_DEPENDENCIES_VAR libraries
        CONFLICTING_DEPENDENCIES_PREFIX conflicts PRE_EXCLUDE_REGEXES
        "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so"
        "^lib(GL|GLX|EGL|OpenGL|GLdispatch|drm|gbm|vulkan)\\.so"
        "^lib(X[-a-z1]+|xcb.*|wayland-.*|xkbcommon.*|dbus-1|udev|systemd|fontconfig)\\.so"
        "^lib(asound|pulse.*|pipewire.*|jack)\\.so")
    # One library may be reached by two paths, such as /lib and /usr/lib.
    foreach(conflict IN LISTS conflicts_FILENAMES)
        list(GET conflicts_${conflict} 0 first)
        list(APPEND libraries "${first}")
    endforeach()
    set(${result} "${libraries}" PARENT_SCOPE)
endfunction()

function(find_windows_libraries result)
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
    cmake_path(GET COMPILER PARENT_PATH compiler_folder)
    file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${GAME}" RESOLVED_DEPENDENCIES_VAR libraries UNRESOLVED_DEPENDENCIES_VAR missing
        DIRECTORIES "${MANX_FOLDER}" "${PREFIX}/bin" "${compiler_folder}"
        PRE_EXCLUDE_REGEXES "^(api|ext)-ms-" POST_EXCLUDE_REGEXES "[/\\\\][Ss]ystem32[/\\\\]")
    # Windows' own are not found when packing on another system, and none of their names begins like this.
    list(FILTER missing INCLUDE REGEX "^lib")
    if(missing)
        message(FATAL_ERROR "${NAME} needs ${missing}, which must be beside it: ${GAME}")
    endif()
    set(${result} "${libraries}" PARENT_SCOPE)
endfunction()

# Copies the executable, and sets `libraries` to the shared libraries that go with it.
function(copy_program)
    cmake_path(GET GAME FILENAME program)
    file(COPY_FILE "${GAME}" "${pack}/${program}")
    if(ZIP)
        execute_process(COMMAND "${STRIP}" "${pack}/${program}" COMMAND_ERROR_IS_FATAL ANY)
    endif()
    if(SYSTEM STREQUAL "Linux")
        file(RPATH_SET FILE "${pack}/${program}" NEW_RPATH "$ORIGIN/lib") # drops the folders of this machine
        find_linux_libraries(libraries)
        set(folder "${pack}/lib")
    else()
        find_windows_libraries(libraries)
        set(folder "${pack}")
    endif()
    foreach(library IN LISTS libraries)
        cmake_path(GET library FILENAME library_name)
        file(MAKE_DIRECTORY "${folder}")
        file(COPY_FILE "${library}" "${folder}/${library_name}")
    endforeach()
    set(libraries "${libraries}" PARENT_SCOPE)
endfunction()

if(NOT SYSTEM MATCHES "^(Linux|Windows|Emscripten)$")
    message(FATAL_ERROR "manx_pack_game packs for Linux, Windows and the web, but not for ${SYSTEM}")
endif()
set(pack "${PACKS}/${NAME}")
file(REMOVE_RECURSE "${pack}")
file(MAKE_DIRECTORY "${pack}")
if(SYSTEM STREQUAL "Emscripten")
    copy_folder("${WEB_FOLDER}" "${pack}")
else()
    copy_program()
    if(CONTENT)
        copy_content()
    endif()
endif()
write_notices("${pack}/licenses" "${libraries}")

if(ZIP)
    write_zip("${pack}" "${ZIP}")
    file(SIZE "${ZIP}" size)
    math(EXPR tenths "(${size} + 50000) / 100000")
    math(EXPR megabytes "${tenths} / 10")
    math(EXPR tenths "${tenths} % 10")
    message(STATUS "Wrote ${ZIP} (${megabytes}.${tenths} MB)")
else()
    message(STATUS "Packed ${pack}")
endif()
