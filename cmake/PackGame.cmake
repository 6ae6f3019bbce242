# cmake -DGAME=program -DPACKS=folder [-DCONTENT=folder] [-DLICENSES=list] -P PackGame.cmake: see manx_pack_game.
cmake_minimum_required(VERSION 3.21)

if(NOT CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")
    message(FATAL_ERROR "manx_pack_game works only on Linux")
endif()

# What must match the player's kernel, graphics driver, desktop or sound server comes from the player's system.
set(system_libraries
    "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+)\\.so"
    "^lib(GL|GLX|EGL|OpenGL|GLdispatch|drm|gbm|vulkan)\\.so"
    "^lib(X11|X11-xcb|xcb.*|wayland-.*|xkbcommon.*|dbus-1|udev|systemd|fontconfig)\\.so"
    "^lib(asound|pulse.*|pipewire.*|jack)\\.so")

cmake_path(GET GAME FILENAME name)
set(pack "${PACKS}/${name}")
file(REMOVE_RECURSE "${pack}")
file(MAKE_DIRECTORY "${pack}/lib" "${pack}/licenses")
file(COPY "${GAME}" DESTINATION "${pack}")
file(RPATH_SET FILE "${pack}/${name}" NEW_RPATH "$ORIGIN/lib") # drops the folders of this machine
if(CONTENT)
    # Links are followed, since what they point to will not be on the player's machine.
    execute_process(COMMAND cp -RL "${CONTENT}/." "${pack}/content" COMMAND_ERROR_IS_FATAL ANY)
endif()

# Copies a notice, and the licence texts of Debian's that it only refers to.
function(copy_notice from to)
    file(COPY_FILE "${from}" "${pack}/licenses/${to}")
    file(READ "${from}" text)
    string(REGEX MATCHALL "/usr/share/common-licenses/[-A-Za-z0-9.]*[A-Za-z0-9]" references "${text}")
    foreach(reference IN LISTS references)
        cmake_path(GET reference FILENAME reference_name)
        if(EXISTS "${reference}")
            file(MAKE_DIRECTORY "${pack}/licenses/common-licenses")
            file(COPY_FILE "${reference}" "${pack}/licenses/common-licenses/${reference_name}")
        endif()
    endforeach()
endfunction()

# Copies the notices of the system package that a library came from. Sets `found`.
function(copy_library_notices library owners)
    cmake_path(GET library FILENAME file_name)
    string(REGEX REPLACE "[.+]" "\\\\\\0" pattern "${file_name}")
    set(found FALSE PARENT_SCOPE)
    if("\n${owners}" MATCHES "\n([^:\n]+)[^\n]*/${pattern}\n")
        set(package ${CMAKE_MATCH_1})
        set(notices "/usr/share/doc/${package}/copyright")
    else()
        set(package ${file_name})
        execute_process(COMMAND rpm -qf --licensefiles "${library}" OUTPUT_VARIABLE notices ERROR_QUIET)
        string(REPLACE "\n" ";" notices "${notices}")
    endif()
    foreach(notice IN LISTS notices)
        cmake_path(GET notice FILENAME notice_name)
        if(EXISTS "${notice}" AND NOT IS_DIRECTORY "${notice}")
            copy_notice("${notice}" "${package}-${notice_name}")
            set(found TRUE PARENT_SCOPE)
        endif()
    endforeach()
endfunction()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${GAME}" RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES ${system_libraries} CONFLICTING_DEPENDENCIES_PREFIX conflicts)
# One library may be reached by two paths, such as /lib and /usr/lib.
foreach(conflict IN LISTS conflicts_FILENAMES)
    list(GET conflicts_${conflict} 0 first)
    list(APPEND libraries "${first}")
endforeach()

set(others "")
set(patterns "")
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME library_name)
    file(REAL_PATH "${library}" real)
    file(COPY_FILE "${real}" "${pack}/lib/${library_name}")
    if(NOT library_name MATCHES "^libmanx")
        cmake_path(GET real FILENAME real_name)
        list(APPEND others "${real}")
        list(APPEND patterns "*/${real_name}")
    endif()
endforeach()

execute_process(COMMAND dpkg-query --search ${patterns} OUTPUT_VARIABLE owners ERROR_QUIET)
foreach(library IN LISTS others)
    copy_library_notices("${library}" "${owners}")
    if(NOT found)
        message(WARNING "No licence notice was found for ${library}: name one in LICENSES before you ship")
    endif()
endforeach()

copy_notice("${CMAKE_CURRENT_LIST_DIR}/../LICENSE" manx-LICENSE)
foreach(license IN LISTS LICENSES)
    file(COPY "${license}" DESTINATION "${pack}/licenses")
endforeach()
message(STATUS "Packed ${pack}")
