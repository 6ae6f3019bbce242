set(defines HAVE_IO_H __USE_MINGW_ANSI_STDIO=1)
set(flags "")
if(EMSCRIPTEN)
    set(defines _UINTPTR_T_DEFINED) # or its header defines uintptr_t again, as another type
    set(flags CFLAGS -D_UINTPTR_T_DEFINED)
endif()
library(cmocka PACKAGE cmocka VERSION 1.1.5 SOURCES src/cmocka.c INCLUDES include HEADERS include/cmocka.h
    DEFINES HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_SNPRINTF HAVE_VSNPRINTF
        HAVE_GCC_THREAD_LOCAL_STORAGE HAVE_STRUCT_TIMESPEC ${defines} ${flags})
licenses(COPYING)
