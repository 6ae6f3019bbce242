// Reads XML as people save it, for asset types whose files are XML.
#ifndef MANX_CONTENT_XML_H
#define MANX_CONTENT_XML_H

#include <manx/core/text.h>

MX_BEGIN_DECLS

// What is called for each part of a file, in UTF-8. Any may be NULL. One that fails sets mx_error() and returns false.
typedef struct MxXmlHandlers {
    // `attributes` holds names and values in turn, and ends with NULL.
    bool (*start)(const char *element, const char *const *attributes, int line, void *user);
    bool (*end)(const char *element, int line, void *user);
    bool (*text)(MxText text, void *user); // one run of text may come in several pieces
    void *user;
} MxXmlHandlers;

// Reads a whole file; `name` is for errors. It is in the code page that it declares, or else is decoded as by
// mx_text_decode. A DOCTYPE with declarations is refused, since entities can multiply a small file many times over.
MX_API bool mx_xml_read(MxBytes file, const char *name, const MxXmlHandlers *handlers);

MX_END_DECLS

#endif
