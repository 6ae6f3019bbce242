# Only the decoder, in its smallest form.
library(zstd PACKAGE libzstd VERSION 1.5.4 SOURCES lib/common/*.c lib/decompress/*.c EXCLUDE "/(pool|threading|debug)\\.c$"
    DEFINES ZSTD_DISABLE_ASM ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT DYNAMIC_BMI2=0
        ZSTD_TRACE=0
    HEADERS lib/zstd.h lib/zstd_errors.h)
if("cmocka" IN_LIST LIBRARIES) # the tests compress too
    file(GLOB encoder "${source}/lib/compress/*.c")
    target_sources(zstd PRIVATE ${encoder})
    set_source_files_properties(${encoder} PROPERTIES COMPILE_OPTIONS -O0)
endif()
licenses(LICENSE)
