# XML_DTD brings the protection against entities that expand without end.
write_header(expat_config.h [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
#ifndef _WIN32
#define XML_DEV_URANDOM 1
#endif]])
library(expat PACKAGE expat VERSION 2.5.0 SOURCES expat/lib/xmlparse.c expat/lib/xmlrole.c expat/lib/xmltok.c
    DEFINES XML_STATIC CFLAGS -DXML_STATIC HEADERS expat/lib/expat.h expat/lib/expat_external.h)
licenses(COPYING)
