// The classes in a Tiled project's file, which hold the defaults that maps leave out.
#include "decoder.h"

#include <manx/core/sort.h>

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CLASS_DEPTH = 32
};

typedef struct TileClass {
    const char *name;
    unsigned uses;    // a bit for each ClassUse
    const Node *node; // until its members have been read
    MxTileProperties members;
} TileClass;

static int compare_classes(const void *a, const void *b) {
    return strcmp(((const TileClass *)a)->name, ((const TileClass *)b)->name);
}

static unsigned read_uses(const Node *node) {
    static const char *const NAMES[] = {"property", "map", "layer", "object", "tile", "tileset"};
    const Node *list = mxi_node_child(node, "useAs");
    unsigned uses = 1u << CLASS_USE_PROPERTY; // a value that names a class has it, whatever the list says
    for (int use = 0; use < MX_COUNT_OF(NAMES); use++) uses |= mxi_node_attribute(list, NAMES[use]) ? 1u << use : 0;
    return uses;
}

// A member may be of a class that comes later, so each is read when it is first needed.
static void read_members(Decoder *decoder, TileClass *type) {
    const Node *node = type->node;
    if (!node) return;
    type->node = NULL;
    if (decoder->class_depth == MAX_CLASS_DEPTH ||
        mxi_node_count(mxi_node_child(node, "properties"), "property") > MX_TILEMAP_MAX_CLASS_MEMBERS) {
        mxi_decoder_fail(decoder, node, "more members than the limit of %d, or classes nested more than %d deep",
                         MX_TILEMAP_MAX_CLASS_MEMBERS, MAX_CLASS_DEPTH);
        return;
    }
    decoder->class_depth++;
    type->members = mxi_read_properties(decoder, node);
    decoder->class_depth--;
}

static void read_project(Decoder *decoder, const Node *root, void *result) {
    (void)result;
    TileClass *classes = mxi_decoder_alloc(decoder, mxi_node_count(root, "propertytype"), sizeof *classes);
    if (!classes) return;
    int count = 0;
    for (const Node *node = mxi_node_child(root, "propertytype"); node; node = mxi_node_next(node)) {
        if (!mx_text_equals(mx_text(mxi_node_attribute(node, "type")), "class")) continue;
        classes[count++] = (TileClass){mxi_read_string(decoder, node, "name", ""), read_uses(node), .node = node};
    }
    mx_sort(classes, count, sizeof *classes, compare_classes);
    decoder->classes = classes;
    decoder->class_count = count;
    for (int i = 0; i < count; i++) read_members(decoder, &classes[i]);
}

const MxTileProperties *mxi_class_defaults(Decoder *decoder, const Node *from, const char *name, ClassUse use) {
    if (!*name) return NULL;
    const char *project = decoder->files.project;
    decoder->files.project = NULL;
    if (project) mxi_decoder_include(decoder, from, project, "project", read_project, NULL);
    if (decoder->failed || decoder->class_count == 0) return NULL;
    TileClass *type = bsearch(&(TileClass){.name = name}, decoder->classes, (size_t)decoder->class_count,
                              sizeof(TileClass), compare_classes);
    if (!type || !(type->uses & 1u << use)) return NULL;
    read_members(decoder, type);
    return &type->members;
}

MxTileProperties mxi_read_class_properties(Decoder *decoder, const Node *owner, const char *name, ClassUse use) {
    MxTileProperties properties = mxi_read_properties(decoder, owner);
    properties.inherited = mxi_class_defaults(decoder, owner, name, use);
    return properties;
}
