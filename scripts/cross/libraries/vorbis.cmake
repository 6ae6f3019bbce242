library(vorbis PACKAGE vorbis VERSION 1.3.7 SOURCES lib/*.c EXCLUDE "/(barkmel|psytune|tone|vorbisenc|vorbisfile)\\.c$"
    INCLUDES include lib DEFINES $<$<NOT:$<BOOL:${WIN32}>>:HAVE_ALLOCA_H> NEEDS ogg HEADERS include/vorbis/codec.h
    HEADER_FOLDER vorbis)
library(vorbisfile PACKAGE vorbisfile VERSION 1.3.7 SOURCES lib/vorbisfile.c NEEDS vorbis
    HEADERS include/vorbis/vorbisfile.h HEADER_FOLDER vorbis)
licenses(COPYING)
