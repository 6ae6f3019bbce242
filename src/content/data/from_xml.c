// Reads XML content as XNA's IntermediateSerializer does, guided by a table of fields.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "content/data/data.h"

#include <string.h>

typedef struct Reader {
    MxiDataBuilder *builder;
    MxArena scratch; // the tree, and all else that ends with the reading
    MxXmlContent content;
    MxiDataResource *resources; // in the order of the content's
    int *waiting;               // the resources that have been referred to, in that order
    int waiting_count;
    bool has_place; // the error has been given its line
} Reader;

// The children of an element that no member has taken yet. As in XNA, they come in the order of the members.
typedef struct Children {
    const MxXmlElement *parent, *next;
} Children;

static bool read_value(Reader *reader, const MxXmlElement *element, const MxDataType *type, const char *item_name,
                       void *value);

// Puts the element's place before the cause in mx_error(), unless a more exact one is there.
static bool fail_at(Reader *reader, const MxXmlElement *element) {
    if (!reader->has_place) mx_error_set_at(reader->builder->path, element->line, "<%s> %s", element->name, mx_error());
    reader->has_place = true;
    return false;
}

static bool has_text(const MxXmlElement *element) {
    return mx_text_trim(mx_text(element->text)).size > 0;
}

static bool is_next(const Children *children, const char *name) {
    return children->next && strcmp(children->next->name, name) == 0;
}

static bool read_next(Reader *reader, Children *children, const char *name, const MxDataType *type,
                      const char *item_name, void *value) {
    const MxXmlElement *element = children->next;
    if (!element) return mx_error_set("has no <%s>", name);
    if (!is_next(children, name)) return mx_error_set("is where <%s> should be", name) || fail_at(reader, element);
    children->next = element->next_sibling;
    return read_value(reader, element, type, item_name, value);
}

static bool check_end(Reader *reader, const Children *children, const char *owner) {
    if (children->next) return mx_error_set("is not expected here in %s", owner) || fail_at(reader, children->next);
    return !has_text(children->parent) || mx_error_set("has text, but %s is made of elements", owner);
}

static int count_run(const Children *children, const char *name) {
    int count = 0;
    for (Children rest = *children; is_next(&rest, name); rest.next = rest.next->next_sibling) count++;
    return count;
}

static bool read_items(Reader *reader, Children *children, const MxDataType *type, const char *name, void *value) {
    size_t size = mxi_data_size(type->item);
    MxiDataList list = {.count = count_run(children, name)};
    list.items = mxi_data_alloc(reader->builder, (size_t)list.count, size);
    for (int i = 0; list.items && i < list.count; i++) {
        if (!read_next(reader, children, name, type->item, NULL, list.items + (size_t)i * size)) return false;
    }
    memcpy(value, &list, sizeof list);
    return list.items != NULL;
}

static bool read_pairs(Reader *reader, Children *children, const MxDataType *type, const char *name, void *value) {
    size_t key_size = mxi_data_size(type->key), item_size = mxi_data_size(type->item);
    MxiDataDictionary pairs = {.count = count_run(children, name)};
    pairs.keys = mxi_data_alloc(reader->builder, (size_t)pairs.count, key_size);
    pairs.items = pairs.keys ? mxi_data_alloc(reader->builder, (size_t)pairs.count, item_size) : NULL;
    for (size_t i = 0; pairs.items && i < (size_t)pairs.count; i++, children->next = children->next->next_sibling) {
        Children pair = {children->next, children->next->first_child};
        if (!read_next(reader, &pair, "Key", type->key, NULL, pairs.keys + i * key_size) ||
            !read_next(reader, &pair, "Value", type->item, NULL, pairs.items + i * item_size) ||
            !check_end(reader, &pair, "a dictionary's item")) {
            return fail_at(reader, pair.parent);
        }
    }
    memcpy(value, &pairs, sizeof pairs);
    return pairs.items != NULL;
}

// Numbers and math types are packed into one text, with no element for each.
static bool read_packed_items(Reader *reader, MxText text, const MxDataType *item, void *value) {
    int words = 0, words_each = mxi_data_word_count(item);
    if (words_each == 0) return mx_error_set("has text, but each %s needs an element", mxi_data_type_name(item));
    for (MxText rest = text, word; mx_text_next_word(&rest, &word);) words++;
    if (words % words_each != 0)
        return mx_error_set("has %d values, but each %s needs %d", words, item->name, words_each);
    MxiDataList list = {.count = words / words_each};
    list.items = mxi_data_alloc(reader->builder, (size_t)list.count, item->size);
    for (int i = 0; list.items && i < list.count; i++) {
        if (!mxi_data_parse_words(item, &text, list.items + (size_t)i * item->size)) return false;
    }
    memcpy(value, &list, sizeof list);
    return list.items != NULL;
}

static bool read_children(Reader *reader, Children *children, const MxDataType *type, const char *item_name,
                          void *value);

static bool read_flattened(Reader *reader, Children *children, const MxDataField *field, void *value) {
    if (!mxi_data_enter(reader->builder, field->type)) return false;
    bool ok = read_children(reader, children, field->type, field->item_name, value);
    reader->builder->depth--;
    return ok;
}

static bool read_members(Reader *reader, Children *children, const MxDataType *type, char *value) {
    if (type->base && !(mxi_data_check_type(type->base) && read_members(reader, children, type->base, value)))
        return false;
    for (const MxDataField *field = type->fields; field && field->name; field++) {
        if (field->flags & MX_DATA_FLATTEN) {
            if (!read_flattened(reader, children, field, value + field->offset)) return false;
        } else if (is_next(children, field->name) || !(field->flags & MX_DATA_OPTIONAL)) {
            if (!read_next(reader, children, field->name, field->type, field->item_name, value + field->offset))
                return false;
        }
    }
    return true;
}

static bool read_children(Reader *reader, Children *children, const MxDataType *type, const char *item_name,
                          void *value) {
    if (!item_name) item_name = "Item";
    switch (type->kind) {
    case MX_DATA_KIND_LIST: return read_items(reader, children, type, item_name, value);
    case MX_DATA_KIND_DICTIONARY: return read_pairs(reader, children, type, item_name, value);
    case MX_DATA_KIND_CLASS:
    case MX_DATA_KIND_STRUCT: mxi_data_set_defaults(type, value); return read_members(reader, children, type, value);
    default: return mx_error_misuse("only a class, a struct or a collection can be flattened");
    }
}

static bool read_shared(Reader *reader, const MxXmlElement *element, const MxDataType *type, void *value) {
    MxText id = mx_text_trim(mx_text(element->text));
    if (element->first_child) return mx_error_set("has elements, not the ID of a shared resource");
    if (id.size == 0) return true;
    int index = mxi_xml_content_find(reader->content.resources, id);
    if (index < 0) return mx_error_set("refers to \"%.*s\", which is not in <Resources>", MX_TEXT_ARGS(id));
    if (!reader->resources[index].type) reader->waiting[reader->waiting_count++] = index;
    return mxi_data_store_shared(reader->builder, &reader->resources[index], type->item, value);
}

static bool read_reference(Reader *reader, const MxXmlElement *element, void *value) {
    const MxXmlElement *reference = mx_xml_child(element, "Reference");
    if (element->child_count != (reference != NULL) || has_text(element))
        return mx_error_set("must hold one <Reference>");
    MxText id = mx_text_trim(mx_text(reference ? reference->text : ""));
    if (id.size == 0) return true;
    int index = mxi_xml_content_find(reader->content.external_references, id);
    if (index < 0) return mx_error_set("refers to \"%.*s\", which is not in <ExternalReferences>", MX_TEXT_ARGS(id));
    MxText file = mx_text_trim(mx_text(reader->content.external_references.elements[index]->text));
    const char *name = mxi_data_copy_text(reader->builder, file);
    return name && mxi_data_store_reference(reader->builder, name, value);
}

static bool read_text(Reader *reader, const MxXmlElement *element, const MxDataType *type, void *value) {
    MxText text = mx_text(element->text), extra;
    if (element->first_child) return mx_error_set("has elements, but %s is text", type->name);
    if (type == &MX_DATA_STRING) return (*(const char **)value = mxi_data_copy_text(reader->builder, text)) != NULL;
    if (type->kind == MX_DATA_KIND_ENUM) return mxi_data_parse_enum(type, text, value);
    // A space is a character too.
    if (type == &MX_DATA_CHAR && !has_text(element) && mx_text_next_codepoint(&text, value)) return true;
    if (!mxi_data_parse_words(type, &text, value)) return false;
    return !mx_text_next_word(&text, &extra) || mx_error_set("has \"%.*s\" after its value", MX_TEXT_ARGS(extra));
}

// Which of `choices` the element's Type attribute names; the first if it has none. NULL on failure.
static const MxDataType *choose_type(Reader *reader, const MxXmlElement *element, const MxDataType *const *choices) {
    const char *given = mx_xml_attribute(element, "Type");
    if (!given) return choices[0];
    MxArena arena = {0};
    const char *name = mxi_xml_content_expand(reader->content.root, given, &arena);
    const MxDataType *const *choice = choices;
    while (name && *choice && !mxi_data_type_matches(*choice, mx_text(name))) choice++;
    if (name && !*choice) mxi_data_refuse_type(mx_text(name), choices);
    mx_arena_free(&arena);
    return name ? *choice : NULL;
}

// Gives the address of a value of its own. NULL on failure.
static void *read_apart(Reader *reader, const MxXmlElement *element, const MxDataType *type, const char *item_name) {
    void *value = type ? mxi_data_alloc(reader->builder, 1, mxi_data_size(type)) : NULL;
    return value && read_value(reader, element, type, item_name, value) ? value : NULL;
}

static bool read_typed(Reader *reader, const MxXmlElement *element, const MxDataType *type, const char *item_name,
                       void *value) {
    if (type->kind == MX_DATA_KIND_SHARED) return read_shared(reader, element, type, value);
    if (type->kind == MX_DATA_KIND_POINTER) {
        void *item = read_apart(reader, element, type->item, item_name);
        memcpy(value, &item, sizeof item);
        return item != NULL;
    }
    if (type->kind == MX_DATA_KIND_OBJECT) {
        MxDataObject *object = value;
        object->type = choose_type(reader, element, type->choices);
        object->value = read_apart(reader, element, object->type, item_name);
        return object->value != NULL;
    }
    if (!choose_type(reader, element, (const MxDataType *const[]){type, NULL})) return false;
    if (type == &MX_DATA_EXTERNAL_REFERENCE) return read_reference(reader, element, value);
    if (type->kind == MX_DATA_KIND_VALUE || type->kind == MX_DATA_KIND_ENUM)
        return read_text(reader, element, type, value);
    if (type->kind == MX_DATA_KIND_LIST && has_text(element))
        return read_packed_items(reader, mx_text(element->text), type->item, value);
    Children children = {element, element->first_child};
    return read_children(reader, &children, type, item_name, value) &&
           check_end(reader, &children, type->name ? type->name : "a collection");
}

static bool read_value(Reader *reader, const MxXmlElement *element, const MxDataType *type, const char *item_name,
                       void *value) {
    if (!mxi_data_enter(reader->builder, type)) return fail_at(reader, element);
    MxText null = mx_text(mx_xml_attribute(element, "Null"));
    memset(value, 0, mxi_data_size(type));
    bool ok = mx_text_equals_ignore_case(null, "true") || mx_text_equals(null, "1")
                  ? !mxi_data_is_value_type(type) || type->kind == MX_DATA_KIND_POINTER ||
                        mx_error_set("is null, which %s cannot be", type->name)
                  : read_typed(reader, element, type, item_name, value);
    reader->builder->depth--;
    return ok || fail_at(reader, element);
}

static bool read_content(Reader *reader, const MxDataType *type, void *value) {
    const MxXmlContentEntries *entries = &reader->content.resources;
    reader->resources = mx_arena_alloc(&reader->scratch, (size_t)entries->count, sizeof *reader->resources);
    reader->waiting = mx_arena_alloc(&reader->scratch, (size_t)entries->count, sizeof *reader->waiting);
    if (!reader->resources || !reader->waiting || !read_value(reader, reader->content.asset, type, NULL, value))
        return false;
    for (int i = 0; i < reader->waiting_count; i++) {
        MxiDataResource resource = reader->resources[reader->waiting[i]];
        if (!read_value(reader, entries->elements[reader->waiting[i]], resource.type, NULL, resource.value))
            return false;
    }
    return true;
}

bool mxi_data_from_xml(MxiDataBuilder *builder, MxBytes file, const MxDataType *type, void *value) {
    Reader reader = {.builder = builder};
    bool ok = mx_xml_content_read(file, builder->path, &reader.scratch, &reader.content) &&
              read_content(&reader, type, value);
    mx_arena_free(&reader.scratch);
    return ok;
}
