// The outline of XML content: <XnaContent>, with an <Asset> and perhaps <Resources> and <ExternalReferences>.
#include <manx/core/error.h>
#include <manx/core/sort.h>

#include "content/data/data.h"

#include <string.h>

enum {
    MAX_TYPE_NAME = 2048,
    MAX_ALIASES = 256
};

static const char *find_alias(const MxXmlElement *root, MxText alias) {
    static const char PREFIX[] = "xmlns:";
    const char *const *at = root->attributes;
    for (int i = 0; i < MAX_ALIASES && *at; i++, at += 2) {
        if (strncmp(*at, PREFIX, sizeof PREFIX - 1) == 0 && mx_text_equals(alias, *at + sizeof PREFIX - 1))
            return at[1];
    }
    return NULL;
}

// "Generic:List[Game:Wave]" becomes "System.Collections.Generic.List[MyGame.Wave]".
const char *mxi_xml_content_expand(const MxXmlElement *root, const char *type, MxArena *arena) {
    char expanded[MAX_TYPE_NAME];
    size_t size = 0;
    while (*type) {
        MxText piece = {type, strcspn(type, ":[], ")};
        char after = type[piece.size];
        type += piece.size + (after != '\0');
        const char *name_space = after == ':' ? find_alias(root, piece) : NULL;
        if (after == ':' && !name_space) {
            mx_error_set("the namespace alias \"%.*s\" is not declared", MX_TEXT_ARGS(piece));
            return NULL;
        }
        if (name_space) piece = mx_text(name_space);
        if (piece.size >= sizeof expanded - size) {
            mx_error_set("a type's name is longer than %d bytes", MAX_TYPE_NAME);
            return NULL;
        }
        memcpy(expanded + size, piece.data, piece.size);
        size += piece.size;
        if (after) expanded[size++] = name_space ? '.' : after;
    }
    return mx_arena_copy_text(arena, (MxText){expanded, size});
}

static int compare_id(MxText id, const MxXmlElement *entry) {
    const char *own = mx_xml_attribute(entry, "ID");
    int order = strncmp(id.data, own, id.size);
    return order != 0 ? order : -(own[id.size] != '\0');
}

static int compare_entries(const void *a, const void *b) {
    return compare_id(mx_text(mx_xml_attribute(*(const MxXmlElement *const *)a, "ID")),
                      *(const MxXmlElement *const *)b);
}

int mxi_xml_content_find(MxXmlContentEntries entries, MxText id) {
    for (int low = 0, high = entries.count; low < high;) {
        int middle = low + (high - low) / 2, order = compare_id(id, entries.elements[middle]);
        if (order == 0) return middle;
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return -1;
}

static bool list_entries(const MxXmlElement *parent, const char *name, MxArena *arena, MxXmlContentEntries *entries) {
    if (!parent) return true;
    const MxXmlElement **elements = mx_arena_alloc(arena, (size_t)parent->child_count, sizeof(MxXmlElement *));
    if (!elements) return false;
    for (const MxXmlElement *child = parent->first_child; child; child = child->next_sibling) {
        if (!mx_xml_attribute(child, "ID")) return mx_error_set_at(name, child->line, "<%s> has no ID", child->name);
        elements[entries->count++] = child;
    }
    mx_sort(elements, entries->count, sizeof(MxXmlElement *), compare_entries);
    entries->elements = elements;
    for (int i = 1; i < entries->count; i++) {
        if (compare_entries(&elements[i - 1], &elements[i]) != 0) continue;
        return mx_error_set_at(name, elements[i]->line, "the ID \"%s\" is used twice",
                               mx_xml_attribute(elements[i], "ID"));
    }
    return true;
}

bool mx_xml_content_read(MxBytes file, const char *name, MxArena *arena, MxXmlContent *content) {
    if (!MX_NOT_NULL(name) || !MX_NOT_NULL(arena) || !MX_NOT_NULL(content)) return false;
    const MxXmlElement *root = mx_xml_read_tree(file, name, arena);
    *content = (MxXmlContent){.root = root};
    if (!root) return false;
    if (strcmp(root->name, "XnaContent") != 0)
        return mx_error_set_at(name, root->line, "<%s> is not how XML content begins: expected <XnaContent>",
                               root->name);
    content->asset = mx_xml_child(root, "Asset");
    if (!content->asset) return mx_error_set_at(name, root->line, "there is no <Asset>");
    const MxXmlElement *resources = mx_xml_child(root, "Resources"),
                       *references = mx_xml_child(root, "ExternalReferences");
    for (const MxXmlElement *child = root->first_child; child; child = child->next_sibling) {
        if (child != content->asset && child != resources && child != references)
            return mx_error_set_at(name, child->line, "unexpected <%s>", child->name);
    }
    const char *type = mx_xml_attribute(content->asset, "Type");
    content->type = mxi_xml_content_expand(root, type ? type : "", arena);
    if (!content->type) return mx_error_set_at(name, content->asset->line, "%s", mx_error());
    return list_entries(resources, name, arena, &content->resources) &&
           list_entries(references, name, arena, &content->external_references);
}
