// A whole XML file as a tree of elements: what a game used XDocument for. xml.h reads one without keeping it.
#ifndef MANX_CONTENT_XML_TREE_H
#define MANX_CONTENT_XML_TREE_H

#include <manx/core/arena.h>

MX_BEGIN_DECLS

// Limits. A file beyond one is refused.
#define MX_XML_TREE_MAX_SIZE ((size_t)1 << 25) // bytes
#define MX_XML_TREE_MAX_ELEMENTS 1000000
#define MX_XML_TREE_MAX_DEPTH 128

// Its strings are UTF-8, and none is NULL.
typedef struct MxXmlElement {
    const char *name;
    const char *text;              // not trimmed; "" in an element that has children
    const char *const *attributes; // names and values in turn, ending with NULL
    const struct MxXmlElement *first_child, *next_sibling;
    int child_count;
    int line;
} MxXmlElement;

// Reads a file as mx_xml_read does, and gives its root element, which lasts as long as `arena`. NULL on failure.
MX_API const MxXmlElement *mx_xml_read_tree(MxBytes file, const char *name, MxArena *arena);

// An attribute's value, and the first child with a name. NULL if there is none.
MX_API const char *mx_xml_attribute(const MxXmlElement *element, const char *name);
MX_API const MxXmlElement *mx_xml_child(const MxXmlElement *element, const char *name);

MX_END_DECLS

#endif
