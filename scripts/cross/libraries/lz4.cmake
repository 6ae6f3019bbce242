library(lz4 PACKAGE liblz4 VERSION 1.9.4 SOURCES lib/lz4.c HEADERS lib/lz4.h)
licenses(lib/LICENSE)
