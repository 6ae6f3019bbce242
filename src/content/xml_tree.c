#include <manx/content/xml.h>
#include <manx/content/xml_tree.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

typedef struct Builder {
    const char *name;
    MxArena *arena;
    // For each depth, the element that is open and its last child so far. The first stands for the document.
    struct {
        MxXmlElement *element, *last_child;
    } open[MX_XML_TREE_MAX_DEPTH + 1];
    int depth, element_count;
    char *text; // since the last start tag
    int text_size, text_capacity;
} Builder;

static const char *const *copy_attributes(MxArena *arena, const char *const *attributes) {
    static const char *const NONE[] = {NULL};
    size_t count = 0;
    while (attributes[count]) count++;
    if (count == 0) return NONE;
    const char **copy = mx_arena_alloc(arena, count + 1, sizeof *copy);
    for (size_t i = 0; copy && i < count; i++) {
        copy[i] = mx_arena_copy_text(arena, mx_text(attributes[i]));
        if (!copy[i]) return NULL;
    }
    return copy;
}

static bool on_start(const char *name, const char *const *attributes, int line, void *user) {
    Builder *builder = user;
    if (builder->depth == MX_XML_TREE_MAX_DEPTH)
        return mx_error_set_at(builder->name, line, "elements are nested more than %d deep", MX_XML_TREE_MAX_DEPTH);
    if (++builder->element_count > MX_XML_TREE_MAX_ELEMENTS)
        return mx_error_set_at(builder->name, line, "there are more than %d elements", MX_XML_TREE_MAX_ELEMENTS);
    MxXmlElement *element = mx_arena_alloc(builder->arena, 1, sizeof *element);
    if (!element) return false;
    *element = (MxXmlElement){.name = mx_arena_copy_text(builder->arena, mx_text(name)), .text = "", .line = line};
    element->attributes = copy_attributes(builder->arena, attributes);

    MxXmlElement *parent = builder->open[builder->depth].element, **last = &builder->open[builder->depth].last_child;
    *(*last ? &(*last)->next_sibling : &parent->first_child) = element;
    *last = element;
    parent->child_count++;
    builder->depth++;
    builder->open[builder->depth].element = element;
    builder->open[builder->depth].last_child = NULL;
    builder->text_size = 0;
    return element->name && element->attributes;
}

static bool on_text(MxText text, void *user) {
    Builder *builder = user;
    if (builder->open[builder->depth].last_child) return true;
    if (!MX_ARRAY_RESERVE(builder->text, builder->text_capacity, builder->text_size + (int)text.size)) return false;
    memcpy(builder->text + builder->text_size, text.data, text.size);
    builder->text_size += (int)text.size;
    return true;
}

static bool on_end(const char *name, int line, void *user) {
    (void)name, (void)line;
    Builder *builder = user;
    MxXmlElement *element = builder->open[builder->depth--].element;
    if (element->first_child || builder->text_size == 0) return true;
    element->text = mx_arena_copy_text(builder->arena, (MxText){builder->text, (size_t)builder->text_size});
    return element->text != NULL;
}

const MxXmlElement *mx_xml_read_tree(MxBytes file, const char *name, MxArena *arena) {
    if (!MX_NOT_NULL(name) || !MX_NOT_NULL(arena)) return NULL;
    if (file.size > MX_XML_TREE_MAX_SIZE) {
        mx_error_set_at(name, 0, "larger than the limit of %zu bytes", MX_XML_TREE_MAX_SIZE);
        return NULL;
    }
    MxXmlElement document = {0};
    Builder builder = {.name = name, .arena = arena, .open = {{.element = &document}}};
    bool ok = mx_xml_read(file, name, &(MxXmlHandlers){on_start, on_end, on_text, &builder});
    mx_free(builder.text);
    return ok ? document.first_child : NULL;
}

const char *mx_xml_attribute(const MxXmlElement *element, const char *name) {
    if (!MX_NOT_NULL(element) || !MX_NOT_NULL(name)) return NULL;
    for (const char *const *at = element->attributes; at && *at; at += 2) {
        if (strcmp(*at, name) == 0) return at[1];
    }
    return NULL;
}

const MxXmlElement *mx_xml_child(const MxXmlElement *element, const char *name) {
    if (!MX_NOT_NULL(element) || !MX_NOT_NULL(name)) return NULL;
    const MxXmlElement *child = element->first_child;
    while (child && strcmp(child->name, name) != 0) child = child->next_sibling;
    return child;
}
