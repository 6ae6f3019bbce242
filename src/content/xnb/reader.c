#include "content/xnb/xnb.h"

#include <limits.h>
#include <string.h>

#include <manx/core/error.h>

MxByteReader *mx_xnb_bytes(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return NULL;
    return &reader->bytes;
}

bool mx_xnb_failed(const MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return true;
    return reader->bytes.failed;
}

MxXnbHeader mx_xnb_reader_header(const MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return (MxXnbHeader){0};
    return reader->header;
}

int mx_xnb_type_version(const MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return 0;
    return reader->current ? reader->current->version : 0;
}

void *mx_xnb_alloc(MxXnbReader *reader, size_t count, size_t size) {
    if (!MX_NOT_NULL(reader)) return NULL;
    enum {
        OVERHEAD = 16
    };
    if (reader->bytes.failed) return NULL;
    size_t left = reader->allocated < MX_XNB_MAX_SIZE ? MX_XNB_MAX_SIZE - reader->allocated : 0;
    if (left == 0 || (size > 0 && count > left / size)) {
        mx_byte_reader_fail(&reader->bytes, "its values need more than the limit of %zu bytes", MX_XNB_MAX_SIZE);
        return NULL;
    }
    reader->allocated += count * size + OVERHEAD;
    void *memory = mx_arena_alloc(&reader->arena, count, size);
    if (!memory) mx_byte_reader_fail(&reader->bytes, "out of memory");
    return memory;
}

int mx_xnb_read_count(MxXnbReader *reader, size_t record_size) {
    if (!MX_NOT_NULL(reader)) return 0;
    uint32_t count = mx_byte_reader_u32(&reader->bytes);
    if (count > INT_MAX) mx_byte_reader_fail(&reader->bytes, "a count is negative");
    return mx_byte_reader_require(&reader->bytes, count, record_size > 0 ? record_size : 1) ? (int)count : 0;
}

bool mx_xnb_read_bool(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return false;
    return mx_byte_reader_u8(&reader->bytes) != 0;
}

int mx_xnb_read_7bit_int(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return 0;
    uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint8_t byte = mx_byte_reader_u8(&reader->bytes);
        value |= (uint32_t)(byte & 0x7F) << shift;
        if (byte < 0x80) return reader->bytes.failed ? 0 : (int)value;
    }
    mx_byte_reader_fail(&reader->bytes, "a 7-bit encoded integer is longer than five bytes");
    return 0;
}

uint32_t mx_xnb_read_char(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return 0;
    MxByteReader *bytes = &reader->bytes;
    if (!mx_byte_reader_require(bytes, 1, 1)) return 0;
    uint8_t first = bytes->bytes.data[bytes->position];
    MxBytes encoded = mx_byte_reader_bytes(bytes, first < 0xC0 ? 1 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4);
    MxText text = {(const char *)encoded.data, encoded.size};
    uint32_t codepoint = 0;
    if (!mx_text_is_utf8(text)) mx_byte_reader_fail(bytes, "a character is not valid UTF-8");
    if (!bytes->failed) mx_text_next_codepoint(&text, &codepoint);
    return codepoint;
}

const char *mx_xnb_read_string(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return "";
    MxBytes text = mx_byte_reader_bytes(&reader->bytes, (uint32_t)mx_xnb_read_7bit_int(reader));
    char *copy = text.size > 0 ? mx_xnb_alloc(reader, text.size + 1, 1) : NULL;
    return copy ? memcpy(copy, text.data, text.size) : "";
}

void mxi_xnb_read_value(MxXnbReader *reader, const MxiXnbType *type, void *value) {
    if (reader->depth >= MX_XNB_MAX_DEPTH) {
        mx_byte_reader_fail(&reader->bytes, "objects are nested more than %d deep", MX_XNB_MAX_DEPTH);
    }
    if (reader->bytes.failed) return;
    const MxiXnbType *outer = reader->current;
    reader->current = type;
    reader->depth++;
    type->reader->read(reader, value);
    reader->depth--;
    reader->current = outer;
}

void mx_xnb_read_raw(MxXnbReader *reader, const MxXnbTypeReader *type, void *value) {
    if (!MX_NOT_NULL(reader) || !MX_NOT_NULL(type) || !MX_NOT_NULL(value)) return;
    memset(value, 0, type->size);
    if (type == &MX_XNB_LIST || type == &MX_XNB_DICTIONARY || type == &MX_XNB_NULLABLE) {
        mx_byte_reader_fail(&reader->bytes, "a list, dictionary or nullable cannot be read without its type number");
    }
    const MxiXnbType unlisted = {.reader = type};
    const MxiXnbType *row = &unlisted;
    for (int i = 0; i < reader->type_count && row == &unlisted; i++) {
        if (reader->types[i].reader == type) row = &reader->types[i];
    }
    mxi_xnb_read_value(reader, row, value);
}

const MxiXnbType *mxi_xnb_read_type(MxXnbReader *reader) {
    int number = mx_xnb_read_7bit_int(reader);
    if (number < 0 || number > reader->type_count) {
        mx_byte_reader_fail(&reader->bytes, "an object uses type reader %d of %d", number, reader->type_count);
        return NULL;
    }
    return number > 0 ? &reader->types[number - 1] : NULL;
}

MxXnbObject mxi_xnb_read_boxed(MxXnbReader *reader, const MxiXnbType *type) {
    if (type && !type->reader) mxi_xnb_refuse_type(reader, type);
    if (!type || !type->reader) return (MxXnbObject){0};
    void *value = mx_xnb_alloc(reader, 1, type->reader->size);
    mxi_xnb_read_value(reader, type, value);
    return reader->bytes.failed ? (MxXnbObject){0} : (MxXnbObject){type->reader, value};
}

MxXnbObject mx_xnb_read_object(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return (MxXnbObject){0};
    return mxi_xnb_read_boxed(reader, mxi_xnb_read_type(reader));
}

MxText mxi_xnb_reader_name(const MxXnbTypeReader *type) {
    return type ? mxi_xnb_short_name(type->target_type ? type->target_type : type->name) : mx_text("null");
}

static bool check_type(MxXnbReader *reader, const MxXnbTypeReader *found, const MxXnbTypeReader *wanted) {
    if (found == wanted) return true;
    MxText found_name = mxi_xnb_reader_name(found), wanted_name = mxi_xnb_reader_name(wanted);
    return mx_byte_reader_fail(&reader->bytes, "expected %.*s, found %.*s", MX_TEXT_ARGS(wanted_name),
                               MX_TEXT_ARGS(found_name));
}

void *mx_xnb_read_object_of(MxXnbReader *reader, const MxXnbTypeReader *type) {
    if (!MX_NOT_NULL(reader) || !MX_NOT_NULL(type)) return NULL;
    MxXnbObject object = mx_xnb_read_object(reader);
    return check_type(reader, object.type, type) ? object.value : NULL;
}

void *mx_xnb_read_list_of(MxXnbReader *reader, const MxXnbTypeReader *item_type, int *count) {
    if (!MX_NOT_NULL(reader) || !MX_NOT_NULL(item_type) || !MX_NOT_NULL(count)) return NULL;
    *count = 0;
    MxXnbObject object = mx_xnb_read_object(reader);
    if (!object.type || !check_type(reader, object.type, &MX_XNB_LIST)) return NULL;
    const MxXnbList *list = object.value;
    uint8_t *items = list->items;
    if (list->item_type != item_type) {
        items = mx_xnb_alloc(reader, (size_t)list->count, item_type->size);
        for (int i = 0; items && i < list->count; i++) {
            MxXnbObject item = mx_xnb_list_at(list, i);
            if (!check_type(reader, item.type, item_type)) return NULL;
            memcpy(items + (size_t)i * item_type->size, item.value, item_type->size);
        }
    }
    if (items) *count = list->count;
    return items;
}

const char *mx_xnb_read_string_object(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return NULL;
    MxXnbObject object = mx_xnb_read_object(reader);
    return object.type && check_type(reader, object.type, &MX_XNB_STRING) ? *(const char **)object.value : NULL;
}

const MxXnbObject *mx_xnb_read_shared_resource(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return NULL;
    int number = mx_xnb_read_7bit_int(reader);
    if (number < 0 || number > reader->shared_count) {
        mx_byte_reader_fail(&reader->bytes, "refers to shared resource %d of %d", number, reader->shared_count);
        return NULL;
    }
    return number > 0 ? &reader->shared[number - 1] : NULL;
}

const char *mx_xnb_read_external_reference(MxXnbReader *reader) {
    if (!MX_NOT_NULL(reader)) return NULL;
    const char *name = mx_xnb_read_string(reader);
    return name[0] ? name : NULL;
}
