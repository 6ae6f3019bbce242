// The generic readers. Each stores a value type bare, and a reference type as an object with its type number.
#include "content/xnb/xnb.h"

#include <string.h>

#include <manx/core/error.h>

static size_t item_size(const MxXnbList *list) {
    return list->item_type ? list->item_type->size : sizeof(MxXnbObject);
}

static void begin_list(MxXnbReader *reader, MxXnbList *list, const MxiXnbType *item_type, int count) {
    *list = (MxXnbList){.item_type = item_type ? item_type->reader : NULL, .count = count};
    list->items = mx_xnb_alloc(reader, (size_t)count, item_size(list));
}

static void read_item(MxXnbReader *reader, MxXnbList *list, const MxiXnbType *item_type, int index) {
    void *item = (uint8_t *)list->items + (size_t)index * item_size(list);
    if (item_type) {
        mxi_xnb_read_value(reader, item_type, item);
    } else {
        *(MxXnbObject *)item = mx_xnb_read_object(reader);
    }
}

static void read_list(MxXnbReader *reader, void *value) {
    MxXnbList *list = value;
    const MxiXnbType *item_type = reader->current->arguments[0];
    begin_list(reader, list, item_type, mx_xnb_read_count(reader, 1));
    for (int i = 0; i < list->count && !mx_xnb_failed(reader); i++) read_item(reader, list, item_type, i);
}

static void read_dictionary(MxXnbReader *reader, void *value) {
    MxXnbDictionary *dictionary = value;
    const MxiXnbType *const *types = reader->current->arguments;
    int count = mx_xnb_read_count(reader, 2);
    begin_list(reader, &dictionary->keys, types[0], count);
    begin_list(reader, &dictionary->values, types[1], count);
    for (int i = 0; i < count && !mx_xnb_failed(reader); i++) {
        read_item(reader, &dictionary->keys, types[0], i);
        read_item(reader, &dictionary->values, types[1], i);
    }
}

static void read_nullable(MxXnbReader *reader, void *value) {
    const MxiXnbType *type = reader->current->arguments[0];
    if (!type) mx_byte_reader_fail(&reader->bytes, "%s does not name a known value type", reader->current->name);
    if (mx_xnb_read_bool(reader)) *(MxXnbObject *)value = mxi_xnb_read_boxed(reader, type);
}

// These names lack the arguments that a file's always have, so they are only for errors.
const MxXnbTypeReader MX_XNB_LIST = {MXI_XNA_CONTENT "ListReader`1", NULL, false, sizeof(MxXnbList), read_list};
const MxXnbTypeReader MX_XNB_DICTIONARY = {MXI_XNA_CONTENT "DictionaryReader`2", NULL, false, sizeof(MxXnbDictionary),
                                           read_dictionary};
const MxXnbTypeReader MX_XNB_NULLABLE = {MXI_XNA_CONTENT "NullableReader`1", NULL, true, sizeof(MxXnbObject),
                                         read_nullable};

MxXnbObject mx_xnb_list_at(const MxXnbList *list, int index) {
    if (!MX_NOT_NULL(list)) return (MxXnbObject){0};
    if (index < 0 || index >= list->count) return (MxXnbObject){0};
    void *item = (uint8_t *)list->items + (size_t)index * item_size(list);
    return list->item_type ? (MxXnbObject){list->item_type, item} : *(MxXnbObject *)item;
}

MxXnbObject mx_xnb_dictionary_find(const MxXnbDictionary *dictionary, const char *key) {
    if (!MX_NOT_NULL(dictionary) || !MX_NOT_NULL(key)) return (MxXnbObject){0};
    for (int i = 0; i < dictionary->keys.count; i++) {
        MxXnbObject own = mx_xnb_list_at(&dictionary->keys, i);
        if (own.type == &MX_XNB_STRING && strcmp(*(const char **)own.value, key) == 0) {
            return mx_xnb_list_at(&dictionary->values, i);
        }
    }
    return (MxXnbObject){0};
}
