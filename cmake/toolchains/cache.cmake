# Makes CMake and pkg-config find the libraries that scripts/cross/prepare.sh made for MANX_TARGET, and none of this system's.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(MANX_CROSS_PREFIX "$ENV{XDG_CACHE_HOME}/manx/${MANX_TARGET}" CACHE PATH "The libraries for the target platform")
else()
    set(MANX_CROSS_PREFIX "$ENV{HOME}/.cache/manx/${MANX_TARGET}" CACHE PATH "The libraries for the target platform")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES MANX_CROSS_PREFIX)
if(NOT IS_DIRECTORY "${MANX_CROSS_PREFIX}")
    message(FATAL_ERROR "${MANX_CROSS_PREFIX} is missing: run scripts/cross/prepare.sh ${MANX_TARGET} first")
endif()

list(APPEND CMAKE_FIND_ROOT_PATH "${MANX_CROSS_PREFIX}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH) # so that a game finds a Manx that was built for the target anywhere
set(ENV{PKG_CONFIG_LIBDIR} "${MANX_CROSS_PREFIX}/lib/pkgconfig")
unset(ENV{PKG_CONFIG_PATH})
