library(opusfile PACKAGE opusfile VERSION 0.12 SOURCES src/info.c src/internal.c src/opusfile.c src/stream.c INCLUDES include
    DEFINES OP_HAVE_LRINTF NEEDS opus ogg HEADERS include/opusfile.h HEADER_FOLDER opus)
licenses(COPYING)
