# Without the SIMD code, which needs an assembler. The pixels are the same.
set(VERSION 2.1.5)
set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
set(JPEG_LIB_VERSION 62)
set(COPYRIGHT_YEAR 1991-2023)
set(BITS_IN_JSAMPLE 8)
set(D_ARITH_CODING_SUPPORTED ON)
set(MEM_SRCDST_SUPPORTED ON)
set(INLINE "inline __attribute__((always_inline))")
set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
foreach(header jconfig.h jconfigint.h jversion.h)
    configure_file("${source}/${header}.in" "${generated}/${header}")
endforeach()
# The files left out are programs, parts that other files include, and the arithmetic encoder.
library(jpeg PACKAGE libjpeg VERSION ${VERSION} SOURCES j*.c INCLUDES .
    EXCLUDE "/(jpegtran|jcstest|jstdhuff|jcarith|j[a-z]+(ext|565))\\.c$"
    HEADERS jpeglib.h jerror.h jmorecfg.h "${generated}/jconfig.h")
licenses(LICENSE.md README.ijg)
