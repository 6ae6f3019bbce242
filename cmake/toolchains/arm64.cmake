# ARM64 Linux, against this distribution's own packages for it. Run scripts/cross/prepare.sh arm64 first.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)

set(MANX_TARGET arm64)
include("${CMAKE_CURRENT_LIST_DIR}/cache.cmake")
set(CMAKE_SYSROOT "${MANX_CROSS_PREFIX}")
set(ENV{PKG_CONFIG_SYSROOT_DIR} "${CMAKE_SYSROOT}")
set(ENV{PKG_CONFIG_LIBDIR} "${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig")

find_program(MANX_QEMU NAMES qemu-aarch64 qemu-aarch64-static)
if(MANX_QEMU)
    set(CMAKE_CROSSCOMPILING_EMULATOR "${MANX_QEMU}" -L "${CMAKE_SYSROOT}")
endif()
