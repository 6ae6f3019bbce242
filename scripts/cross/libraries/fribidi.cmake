# A shared library, because the LGPL asks that a player can replace it.
set(FRIBIDI_VERSION 1.0.8)
set(FRIBIDI_MAJOR_VERSION 1)
set(FRIBIDI_MINOR_VERSION 0)
set(FRIBIDI_MICRO_VERSION 8)
set(FRIBIDI_INTERFACE_VERSION 4)
set(PACKAGE fribidi)
set(PACKAGE_NAME "GNU FriBidi")
set(SIZEOF_INT 4)
configure_file("${source}/lib/fribidi-config.h.in" "${generated}/fribidi-config.h" @ONLY)
library(fribidi SHARED PACKAGE fribidi VERSION ${FRIBIDI_VERSION} SOURCES lib/*.c INCLUDES lib
    DEFINES HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGIZE STDC_HEADERS
    HEADERS lib/fribidi*.h "${generated}/fribidi-config.h" HEADER_FOLDER fribidi CFLAGS "-I\${prefix}/include/fribidi")
if(NOT WIN32)
    set_target_properties(fribidi PROPERTIES SOVERSION 0 C_VISIBILITY_PRESET default)
endif()
target_link_options(fribidi PRIVATE -s)
licenses(COPYING)
# The LGPL also asks for the source to come with it.
install(FILES "${DOWNLOADS}/fribidi_1.0.8.orig.tar.bz2" "${DOWNLOADS}/fribidi_1.0.8-2.1.debian.tar.xz"
    "${CMAKE_CURRENT_LIST_FILE}" DESTINATION share/licenses/fribidi)
