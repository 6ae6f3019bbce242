library(z PACKAGE zlib VERSION 1.2.13 SOURCES *.c EXCLUDE "/(gz[a-z]+|infback)\\.c$" INCLUDES . HEADERS zlib.h zconf.h)
licenses(LICENSE)
