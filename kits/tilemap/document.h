// A Tiled file as a tree in TMX's shape. XML and JSON are both read into it, so the rules are written once.
#ifndef MANX_KITS_TILEMAP_DOCUMENT_H
#define MANX_KITS_TILEMAP_DOCUMENT_H

#include <manx/core/arena.h>

typedef struct Attribute {
    const char *name, *value;
    struct Attribute *next;
    bool used;
} Attribute;

typedef struct Node {
    const char *name;
    MxText text;
    Attribute *attributes;
    struct Node *parent, *first_child, *last_child, *next;
    int line; // 0 in JSON
    bool used;
} Node;

// What is left of the limits that all of a map's files share.
typedef struct DocumentBudget {
    size_t bytes;
    int values;
} DocumentBudget;

typedef struct Document {
    const char *path; // for errors
    const char *name; // relative to the map's file
    DocumentBudget *budget;
    char *text;
    Node *root;
    MxArena arena;
} Document;

// Fills `root` from XML or JSON. Release the document whether or not it succeeds.
bool mxi_document_parse(Document *document, MxBytes bytes);
void mxi_document_free(Document *document);

// For the two syntaxes. JSON is read from `text`.
bool mxi_document_parse_xml(Document *document, MxBytes bytes);
bool mxi_document_parse_json(Document *document);
bool mxi_document_spend(Document *document, int values, int depth, int line);
Node *mxi_document_add_node(Document *document, Node *parent, const char *name);
bool mxi_document_add_attribute(Document *document, Node *node, const char *name, const char *value);

// These mark what they find as used; whatever is never marked is reported as unsupported.
const char *mxi_node_attribute(const Node *node, const char *name);
Node *mxi_node_child(const Node *node, const char *name);
Node *mxi_node_next(const Node *node);

// The number of children with this name.
int mxi_node_count(const Node *node, const char *name);

#endif
