# Only the decoder.
set(parts bitmath bitreader cpu crc fixed format lpc md5 memory ogg_decoder_aspect ogg_mapping stream_decoder)
list(TRANSFORM parts REPLACE "(.+)" "src/libFLAC/\\1.c")
if(WIN32)
    list(APPEND parts src/share/win_utf8_io/win_utf8_io.c)
endif()
library(FLAC PACKAGE flac VERSION 1.4.2 SOURCES ${parts} INCLUDES include src/libFLAC/include NEEDS ogg
    DEFINES FLAC__NO_DLL FLAC__NO_ASM FLAC__HAS_OGG=1 HAVE_LROUND=1 HAVE_STDINT_H HAVE_INTTYPES_H HAVE_FSEEKO HAVE_BSWAP16
        HAVE_BSWAP32 PACKAGE_VERSION="1.4.2"
    CFLAGS -DFLAC__NO_DLL HEADERS include/FLAC/*.h HEADER_FOLDER FLAC)
licenses(COPYING.Xiph)
