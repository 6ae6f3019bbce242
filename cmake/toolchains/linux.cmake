# x86-64 Linux with glibc 2.31 or later, whatever this system has. Run scripts/cross/prepare.sh linux first.
set(MANX_TARGET linux)
include("${CMAKE_CURRENT_LIST_DIR}/cache.cmake")

set(MANX_LINUX_ROOT "${MANX_CROSS_PREFIX}/root")
set(CMAKE_C_COMPILER "${MANX_LINUX_ROOT}/cc")
set(CMAKE_CXX_COMPILER "${MANX_LINUX_ROOT}/c++")
list(APPEND CMAKE_FIND_ROOT_PATH "${MANX_LINUX_ROOT}")

# A shared library is needed only by the programs that call it.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--gc-sections -Wl,--as-needed")
