#include <manx/core/error.h>

#include "content/model/readers.h"

#include <string.h>

static void reverse_words(uint8_t *bytes, size_t size, size_t word_size) {
    for (uint8_t *word = bytes; word < bytes + size; word += word_size) {
        for (uint8_t *low = word, *high = word + word_size - 1; low < high; low++, high--) {
            uint8_t held = *low;
            *low = *high;
            *high = held;
        }
    }
}

// A copy, so that it is aligned and can be reordered.
static uint8_t *read_records(MxXnbReader *reader, int count, size_t size) {
    MxBytes bytes = mx_byte_reader_bytes(&reader->bytes, (size_t)count * size);
    uint8_t *copy = mx_xnb_alloc(reader, bytes.size, 1);
    if (copy && bytes.size > 0) memcpy(copy, bytes.data, bytes.size);
    return copy;
}

static void read_declaration(MxByteReader *bytes, MxVertexDeclaration *declaration) {
    declaration->vertex_stride = mx_byte_reader_i32(bytes);
    uint32_t count = mx_byte_reader_u32(bytes);
    if (count > MX_MAX_VERTEX_ELEMENTS) {
        mx_byte_reader_fail(bytes, "a vertex has %u elements; the limit is %d", count, MX_MAX_VERTEX_ELEMENTS);
        return;
    }
    declaration->element_count = (int)count;
    for (MxVertexElement *element = declaration->elements; element < declaration->elements + count; element++) {
        element->offset = mx_byte_reader_i32(bytes);
        element->format = (MxVertexElementFormat)mx_byte_reader_i32(bytes);
        element->usage = (MxVertexElementUsage)mx_byte_reader_i32(bytes);
        element->usage_index = mx_byte_reader_i32(bytes);
    }
    if (!bytes->failed && !mx_vertex_declaration_validate(declaration)) mx_byte_reader_fail(bytes, "%s", mx_error());
}

// The Xbox 360 stores each float, and each packed vector as a whole, big-endian.
static void reorder_vertices(uint8_t *vertices, int count, const MxVertexDeclaration *declaration) {
    for (int e = 0; e < declaration->element_count; e++) {
        MxVertexElement element = declaration->elements[e];
        size_t size = (size_t)mx_vertex_element_format_size(element.format);
        size_t word_size = element.format <= MX_VERTEX_ELEMENT_FORMAT_VECTOR4 ? sizeof(float) : size;
        for (ptrdiff_t i = 0; i < count; i++) {
            reverse_words(vertices + i * declaration->vertex_stride + element.offset, size, word_size);
        }
    }
}

static void read_vertex_buffer(MxXnbReader *reader, void *value) {
    MxiXnbVertexBuffer *buffer = value;
    read_declaration(&reader->bytes, &buffer->declaration);
    size_t stride = (size_t)buffer->declaration.vertex_stride;
    int count = mx_xnb_read_count(reader, stride);
    uint8_t *vertices = read_records(reader, count, stride);
    if (vertices && reader->header.platform == 'x') reorder_vertices(vertices, count, &buffer->declaration);
    buffer->desc =
        (MxVertexBufferDesc){.declaration = &buffer->declaration, .vertex_count = count, .vertices = vertices};
}

static void read_index_buffer(MxXnbReader *reader, void *value) {
    bool is_short = mx_xnb_read_bool(reader);
    int size = mx_xnb_read_count(reader, 1), index_size = is_short ? 2 : 4;
    uint8_t *indices = read_records(reader, size, 1);
    if (indices && reader->header.platform == 'x')
        reverse_words(indices, (size_t)(size - size % index_size), (size_t)index_size);
    ((MxiXnbIndexBuffer *)value)->desc = (MxIndexBufferDesc){
        .element_size = is_short ? MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS : MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS,
        .index_count = size / index_size,
        .indices = indices,
    };
}

const MxXnbTypeReader MXI_XNB_VERTEX_BUFFER = {MXI_XNA_CONTENT "VertexBufferReader", NULL, false,
                                               sizeof(MxiXnbVertexBuffer), read_vertex_buffer};
const MxXnbTypeReader MXI_XNB_INDEX_BUFFER = {MXI_XNA_CONTENT "IndexBufferReader", NULL, false,
                                              sizeof(MxiXnbIndexBuffer), read_index_buffer};
