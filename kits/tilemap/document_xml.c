// TMX, TSX and TX.
#include "document.h"

#include <manx/content/xml.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

typedef struct XmlReader {
    Document *document;
    Node *node;
    int depth;
    bool in_cell;
    char *text; // since the last tag
    int text_size, text_capacity;
} XmlReader;

static bool on_text(MxText text, void *user) {
    XmlReader *reader = user;
    if (!MX_ARRAY_RESERVE(reader->text, reader->text_capacity, reader->text_size + (int)text.size + 1)) return false;
    memcpy(reader->text + reader->text_size, text.data, text.size);
    reader->text_size += (int)text.size;
    return true;
}

// <tile gid="1"/> cells become CSV text, so that they cost no node each and need no reader of their own.
static bool add_cell(XmlReader *reader, const char *const *attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "gid") == 0) gid = attributes[1];
    }
    reader->in_cell = true;
    return on_text(mx_text(gid), reader) && on_text(mx_text(","), reader);
}

static bool on_start(const char *name, const char *const *attributes, int line, void *user) {
    XmlReader *reader = user;
    Document *document = reader->document;
    if (reader->in_cell) return mx_error_set_at(document->path, line, "<%s> inside a cell", name);
    if (reader->node && strcmp(name, "tile") == 0 &&
        (strcmp(reader->node->name, "data") == 0 || strcmp(reader->node->name, "chunk") == 0)) {
        return add_cell(reader, attributes);
    }
    if (!mxi_document_spend(document, 1, ++reader->depth, line)) return false;
    reader->node = mxi_document_add_node(document, reader->node, name);
    if (!reader->node) return false;
    reader->node->line = line;
    reader->text_size = 0;
    for (; *attributes; attributes += 2) {
        if (!mxi_document_spend(document, 1, reader->depth, line) ||
            !mxi_document_add_attribute(document, reader->node, attributes[0], attributes[1])) {
            return false;
        }
    }
    return true;
}

static bool on_end(const char *name, int line, void *user) {
    (void)name, (void)line;
    XmlReader *reader = user;
    if (reader->in_cell) {
        reader->in_cell = false;
        return true;
    }
    Node *node = reader->node;
    if (!node->first_child && reader->text_size > 0) {
        MxText text = {reader->text, (size_t)reader->text_size};
        node->text = (MxText){mx_arena_copy_text(&reader->document->arena, text), text.size};
    }
    reader->node = node->parent;
    reader->depth--;
    return node->text.data != NULL;
}

bool mxi_document_parse_xml(Document *document, MxBytes bytes) {
    XmlReader reader = {.document = document};
    bool ok = mx_xml_read(bytes, document->path, &(MxXmlHandlers){on_start, on_end, on_text, &reader});
    mx_free(reader.text);
    return ok;
}
