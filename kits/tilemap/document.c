#include "document.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/tilemap/map.h>

#include <string.h>

// The first ASCII character that is not white space is the same in every encoding.
static bool is_xml(MxBytes bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] > ' ' && bytes.data[i] < 0x80) return bytes.data[i] == '<';
    }
    return false;
}

bool mxi_document_parse(Document *document, MxBytes bytes) {
    if (bytes.size > document->budget->bytes) {
        return mx_error_set_at(document->path, 0, "the map and its files are larger than the limit of %d MB",
                               (int)(MX_TILEMAP_MAX_BYTES >> 20));
    }
    document->budget->bytes -= bytes.size;
    if (is_xml(bytes)) return mxi_document_parse_xml(document, bytes);
    document->text = mx_text_decode(bytes, document->path);
    if (!document->text) return false;
    switch (document->text[strspn(document->text, " \t\r\n")]) {
    case '{': return mxi_document_parse_json(document);
    case '\0': return mx_error_set_at(document->path, 0, "the file is empty");
    default: return mx_error_set_at(document->path, 0, "not a Tiled file: it is neither XML nor a JSON object");
    }
}

void mxi_document_free(Document *document) {
    mx_free(document->text);
    mx_arena_free(&document->arena);
}

bool mxi_document_spend(Document *document, int values, int depth, int line) {
    if (depth > MX_TILEMAP_MAX_DEPTH) {
        return mx_error_set_at(document->path, line, "nested deeper than the limit of %d", MX_TILEMAP_MAX_DEPTH);
    }
    document->budget->values -= values;
    return document->budget->values >= 0 ||
           mx_error_set_at(document->path, line, "more values than the limit of %d", MX_TILEMAP_MAX_VALUES);
}

Node *mxi_document_add_node(Document *document, Node *parent, const char *name) {
    Node *node = mx_arena_alloc(&document->arena, 1, sizeof *node);
    if (!node) return NULL;
    *node = (Node){.name = mx_arena_copy_text(&document->arena, mx_text(name)), .text = mx_text(""), .parent = parent};
    if (!node->name) return NULL;
    if (!parent) return document->root = node;
    *(parent->last_child ? &parent->last_child->next : &parent->first_child) = node;
    return parent->last_child = node;
}

bool mxi_document_add_attribute(Document *document, Node *node, const char *name, const char *value) {
    size_t name_size = strlen(name) + 1, value_size = strlen(value) + 1;
    Attribute *attribute = mx_arena_alloc(&document->arena, 1, sizeof *attribute + name_size + value_size);
    if (!attribute) return false;
    char *strings = (char *)(attribute + 1);
    attribute->name = memcpy(strings, name, name_size);
    attribute->value = memcpy(strings + name_size, value, value_size);
    attribute->next = node->attributes;
    node->attributes = attribute;
    return true;
}

const char *mxi_node_attribute(const Node *node, const char *name) {
    for (Attribute *attribute = node ? node->attributes : NULL; attribute; attribute = attribute->next) {
        if (strcmp(attribute->name, name) != 0) continue;
        attribute->used = true;
        return attribute->value;
    }
    return NULL;
}

static Node *first_named(Node *node, const char *name) {
    while (node && strcmp(node->name, name) != 0) node = node->next;
    if (node) node->used = true;
    return node;
}

Node *mxi_node_child(const Node *node, const char *name) {
    return node ? first_named(node->first_child, name) : NULL;
}

Node *mxi_node_next(const Node *node) {
    return first_named(node->next, node->name);
}

int mxi_node_count(const Node *node, const char *name) {
    int count = 0;
    for (const Node *child = mxi_node_child(node, name); child; child = mxi_node_next(child)) count++;
    return count;
}
