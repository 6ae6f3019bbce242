set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
    set(json_have_${feature} 1)
endforeach()
configure_file("${source}/src/jansson_config.h.in" "${generated}/jansson_config.h" @ONLY)
write_header(jansson_private_config.h "#define INITIAL_HASHTABLE_ORDER 3")
set(defines HAVE_STDINT_H HAVE_UNISTD_H HAVE_FCNTL_H HAVE_SYS_TYPES_H HAVE_SYS_STAT_H HAVE_SYS_TIME_H HAVE_GETTIMEOFDAY
    HAVE_ATOMIC_BUILTINS)
if(NOT WIN32)
    list(APPEND defines USE_URANDOM HAVE_OPEN HAVE_CLOSE HAVE_READ)
endif()
library(jansson PACKAGE jansson VERSION 2.14 SOURCES src/*.c INCLUDES src DEFINES ${defines}
    HEADERS src/jansson.h "${generated}/jansson_config.h")
licenses(LICENSE)
