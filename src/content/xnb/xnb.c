// A whole XNB file: the table of readers, the main object, and then the shared resources.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "content/xnb/xnb.h"

#include <string.h>

// Far more than any real table of readers takes.
enum {
    PEEK_SIZE = 128 * 1024
};

struct MxXnb {
    MxXnbReader reader;
    MxXnbObject root;
    uint8_t *own_file;
};

// Reads as far as the main object's type.
static const MxiXnbType *read_root_type(MxXnbReader *reader, const MxXnbDesc *desc) {
    if (!mxi_xnb_read_types(reader, desc)) return NULL;
    reader->shared_count = mx_xnb_read_7bit_int(reader);
    const MxiXnbType *type = mxi_xnb_read_type(reader);
    if (!type) mx_byte_reader_fail(&reader->bytes, "the main object is null");
    return type;
}

bool mxi_xnb_refuse_root(const char *file, MxText found, const MxXnbTypeReader *expected) {
    MxText wanted = mxi_xnb_reader_name(expected);
    return mx_error_set_at(file, 0, "holds %.*s, not %.*s", MX_TEXT_ARGS(found), MX_TEXT_ARGS(wanted));
}

static bool is_expected(const MxXnbTypeReader *type, const MxXnbTypeReader *const *expected) {
    bool found = !expected[0];
    for (; *expected; expected++) found |= *expected == type;
    return found;
}

static bool decode(MxXnb *xnb, MxBytes file, const MxXnbDesc *desc, const MxXnbTypeReader *const *expected) {
    MxXnbReader *reader = &xnb->reader;
    if (!mxi_xnb_open(reader, file, desc->name ? desc->name : "XNB", SIZE_MAX)) return false;
    const MxiXnbType *type = read_root_type(reader, desc);
    if (!type) return false;
    if (!is_expected(type->reader, expected)) {
        return mxi_xnb_refuse_root(reader->bytes.name, mxi_xnb_short_name(type->target[0] ? type->target : type->name),
                                   expected[0]);
    }
    if (!mxi_xnb_link_types(reader, desc)) return false;
    if (!mx_byte_reader_require(&reader->bytes, (uint32_t)reader->shared_count, 1)) return false;
    reader->shared = mx_xnb_alloc(reader, (size_t)reader->shared_count, sizeof *reader->shared);
    xnb->root = mxi_xnb_read_boxed(reader, type);
    for (int i = 0; i < reader->shared_count && !reader->bytes.failed; i++) {
        reader->shared[i] = mx_xnb_read_object(reader);
    }
    return !reader->bytes.failed;
}

MxXnb *mxi_xnb_decode_one_of(MxBytes file, const MxXnbDesc *desc, const MxXnbTypeReader *const *expected) {
    MxXnb *xnb = mx_alloc(1, sizeof *xnb);
    if (xnb && decode(xnb, file, desc, expected)) return xnb;
    mx_xnb_destroy(xnb);
    return NULL;
}

MxXnb *mx_xnb_decode(MxBytes file, const MxXnbDesc *desc) {
    MxXnbDesc given = desc ? *desc : (MxXnbDesc){0};
    return mxi_xnb_decode_one_of(file, &given, (const MxXnbTypeReader *const[]){given.expected, NULL});
}

MxXnb *mxi_xnb_decode_copy(MxBytes file, const MxXnbDesc *desc) {
    uint8_t *copy = mx_alloc(file.size, 1);
    if (copy && file.size > 0) memcpy(copy, file.data, file.size);
    MxXnb *xnb = copy ? mx_xnb_decode(mx_bytes(copy, file.size), desc) : NULL;
    if (xnb) {
        xnb->own_file = copy;
    } else {
        mx_free(copy);
    }
    return xnb;
}

bool mx_xnb_holds(MxBytes file, const MxXnbTypeReader *type) {
    if (!type || !mx_xnb_is_recognized(file)) return false;
    MxXnbReader reader = {0};
    bool is_open = mxi_xnb_open(&reader, file, "XNB", PEEK_SIZE);
    const MxiXnbType *root = is_open ? read_root_type(&reader, &(MxXnbDesc){.expected = type}) : NULL;
    bool holds = root && root->reader == type;
    mx_arena_free(&reader.arena);
    return holds;
}

char *mx_xnb_find_game_type(MxBytes file) {
    MxXnbReader reader = {0};
    const MxiXnbType *found = NULL;
    if (mxi_xnb_open(&reader, file, "XNB", PEEK_SIZE) && mxi_xnb_read_types(&reader, &(MxXnbDesc){0})) {
        for (const MxiXnbType *type = reader.types; !found && type < reader.types + reader.type_count; type++) {
            bool is_stock = strncmp(type->name, MXI_XNA_CONTENT, strlen(MXI_XNA_CONTENT)) == 0;
            if (!type->reader && (type->target[0] || !is_stock)) found = type;
        }
    }
    char *name = found ? mx_string_copy(found->target[0] ? found->target : found->name) : NULL;
    mx_arena_free(&reader.arena);
    return name;
}

void mx_xnb_destroy(MxXnb *xnb) {
    if (!xnb) return;
    mx_arena_free(&xnb->reader.arena);
    mx_free(xnb->own_file);
    mx_free(xnb);
}

MxXnbHeader mx_xnb_header(const MxXnb *xnb) {
    return xnb ? xnb->reader.header : (MxXnbHeader){0};
}

MxXnbObject mx_xnb_root(const MxXnb *xnb) {
    return xnb ? xnb->root : (MxXnbObject){0};
}
