# With these options it needs nothing of C++'s library.
library(harfbuzz PACKAGE harfbuzz VERSION 6.0.0 SOURCES src/harfbuzz.cc NEEDS freetype
    DEFINES HAVE_FREETYPE HB_NO_MT HB_NO_CFF HB_NO_DRAW HB_NO_MATH HB_NO_OPEN HB_NO_MMAP HB_NO_SETLOCALE
    HEADERS src/hb*.h HEADER_FOLDER harfbuzz CFLAGS "-I\${prefix}/include/harfbuzz")
target_compile_options(harfbuzz PRIVATE -Os -fno-exceptions -fno-rtti -fno-threadsafe-statics)
licenses(COPYING)
