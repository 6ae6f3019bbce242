// X, FBX and OBJ files give each corner of a polygon its own values. Merging the finished vertices, rather than the
// corners, keeps apart those that differ only in their weights.
#include <manx/content/model_asset.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <string.h>

static size_t hash_vertex(const uint8_t *vertex, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, vertex + i, sizeof word);
        hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
        hash ^= hash >> 32;
    }
    return (size_t)hash;
}

bool mx_model_weld_vertices(MxVertexBufferDesc *buffer, uint32_t *places) {
    if (!MX_NOT_NULL(buffer) || !MX_NOT_NULL(buffer->declaration)) return false;
    size_t count = (size_t)buffer->vertex_count, stride = (size_t)buffer->declaration->vertex_stride;
    size_t slot_count = 2 * count + 1;
    uint32_t *slots = mx_alloc(slot_count, sizeof *slots); // a kept vertex's place + 1, or 0
    if (!slots) return false;
    uint8_t *vertices = (uint8_t *)buffer->vertices;
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *vertex = vertices + i * stride;
        size_t slot = hash_vertex(vertex, stride) % slot_count;
        while (slots[slot] && memcmp(vertices + (slots[slot] - 1) * stride, vertex, stride) != 0)
            slot = (slot + 1) % slot_count;
        if (!slots[slot]) {
            memmove(vertices + kept * stride, vertex, stride);
            slots[slot] = ++kept;
        }
        places[i] = slots[slot] - 1;
    }
    buffer->vertex_count = (int)kept;
    mx_free(slots);
    return true;
}
