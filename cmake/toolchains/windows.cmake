# 64-bit Windows, with MinGW-w64. Run scripts/cross/prepare.sh windows first.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(MANX_TARGET windows)
include("${CMAKE_CURRENT_LIST_DIR}/cache.cmake")

cmake_path(SET CMAKE_CROSSCOMPILING_EMULATOR NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../../scripts/cross/wine.sh")

# The compiler's own libraries are linked in, so that a program needs no DLL of MinGW's.
foreach(kind EXE SHARED)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static -Wl,--gc-sections")
endforeach()
