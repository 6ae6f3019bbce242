# A shared library, because the LGPL asks that a player can replace it.
set(PACKAGE_VERSION 1.31.2)
set(API_VERSION 47)
set(INCLUDE_STDLIB_H "#include <stdlib.h>")
set(INCLUDE_SYS_TYPE_H "#include <sys/types.h>")
set(BUILD_NO_LARGENAME 1)
configure_file("${source}/src/libmpg123/mpg123.h.in" "${generated}/mpg123.h" @ONLY)
set(features ACCURATE_ROUNDING FRAME_INDEX GAPLESS IEEE_FLOAT USE_NEW_HUFFTABLE HAVE_STRERROR NO_CATCHSIGNAL)
set(long_size 8)
if(WIN32)
    list(APPEND features WANT_WIN32_UNICODE HAVE_WINDOWS_H)
    set(long_size 4)
endif()
foreach(header DIRENT INTTYPES LIMITS STDINT STDIO STDLIB STRING STRINGS SYS_STAT SYS_TYPES UNISTD)
    list(APPEND features HAVE_${header}_H)
endforeach()
list(TRANSFORM features REPLACE "(.+)" "#define \\1 1")
list(JOIN features "\n" features)
write_header(config.h "${features}\n#define INDEX_SIZE 1000\n#define SIZEOF_LONG ${long_size}\n#define SIZEOF_OFF_T 8")

set(parts dct64 equalizer feature format frame icy icy2utf8 id3 index layer1 layer2 layer3 libmpg123 ntom optimize parse readers
    stringbuf synth synth_8bit synth_real synth_s32 tabinit)
list(TRANSFORM parts REPLACE "(.+)" "src/libmpg123/\\1.c")
library(mpg123 SHARED PACKAGE libmpg123 VERSION ${PACKAGE_VERSION} SOURCES ${parts} src/compat/compat.c src/compat/compat_str.c
    INCLUDES src src/compat src/libmpg123 DEFINES OPT_GENERIC REAL_IS_FLOAT $<$<BOOL:${WIN32}>:BUILD_MPG123_DLL> _FILE_OFFSET_BITS=64
    CFLAGS -D_FILE_OFFSET_BITS=64 HEADERS "${generated}/mpg123.h" src/libmpg123/fmt123.h)
if(WIN32)
    target_link_libraries(mpg123 PRIVATE shlwapi)
else()
    target_link_libraries(mpg123 PRIVATE m)
    set_target_properties(mpg123 PROPERTIES SOVERSION 0 C_VISIBILITY_PRESET default)
endif()
target_link_options(mpg123 PRIVATE -s)
licenses(COPYING)
# The LGPL also asks for the source to come with it.
install(FILES "${DOWNLOADS}/mpg123_1.31.2.orig.tar.bz2" "${DOWNLOADS}/mpg123_1.31.2-1+deb12u1.debian.tar.xz"
    "${CMAKE_CURRENT_LIST_FILE}" DESTINATION share/licenses/mpg123)
