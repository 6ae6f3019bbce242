# Only the decoder, in plain C: an empty config.h turns the SIMD code off.
write_header(src/webp/config.h "")
set(dsp alpha_processing cpu dec dec_clip_tables filters lossless rescaler upsampling yuv)
list(TRANSFORM dsp REPLACE "(.+)" "src/dsp/\\1.c")
library(webp PACKAGE libwebp VERSION 1.2.4 SOURCES src/dec/*.c src/utils/*.c ${dsp} EXCLUDE "_(writer|encode)_utils\\.c$"
    INCLUDES . DEFINES HAVE_CONFIG_H WEBP_EXTERN=extern HEADERS src/webp/decode.h src/webp/types.h HEADER_FOLDER webp)
licenses(COPYING PATENTS)
