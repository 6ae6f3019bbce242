// A source's limits and its growing lists.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "content/model/source/source.h"
#include "core/encoding.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// What a file may take to decode: a part for any file, and a part for each of its bytes.
static const uint64_t BASE_BYTES = 64 << 20, BYTES_A_BYTE = 256, MOST_BYTES = (uint64_t)4 << 30;
static const uint64_t BASE_STEPS = 1 << 26, STEPS_A_BYTE = 64;

MxiSource mxi_source_begin(const MxAssetSource *file, const MxModelOptions *options, MxModelData *data) {
    uint64_t bytes = BASE_BYTES + BYTES_A_BYTE * file->bytes.size;
    return (MxiSource){
        .path = file->path ? file->path : "model",
        .data = data,
        .options = options ? *options : (MxModelOptions){0},
        .bytes_left = bytes < MOST_BYTES ? bytes : MOST_BYTES,
        .steps_left = BASE_STEPS + STEPS_A_BYTE * file->bytes.size,
        .plain_material = mxi_source_default_material(),
    };
}

bool mxi_source_fail(MxiSource *source, size_t place, const char *format, ...) {
    if (source->failed) return false;
    source->failed = true;
    char cause[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (source->is_text || place == 0) return mx_error_set_at(source->path, (int)place, "%s", cause);
    return mx_error_set_at(source->path, 0, "byte %zu: %s", place, cause);
}

bool mxi_source_spend(MxiSource *source, size_t steps) {
    if (steps > source->steps_left) mxi_source_fail(source, 0, "it is beyond the limit of work for a file of its size");
    if (!source->failed) source->steps_left -= steps;
    return !source->failed;
}

static bool charge(MxiSource *source, size_t count, size_t size) {
    enum {
        OVERHEAD = 16
    };
    if (source->bytes_left < OVERHEAD || (size > 0 && count > (source->bytes_left - OVERHEAD) / size)) {
        mxi_source_fail(source, 0, "it is beyond the limit of memory for a file of its size");
    }
    if (!source->failed) source->bytes_left -= (uint64_t)count * size + OVERHEAD;
    return !source->failed;
}

static void *allocate(MxiSource *source, MxArena *arena, size_t count, size_t size) {
    void *memory = charge(source, count, size) ? mx_arena_alloc(arena, count, size) : NULL;
    if (!memory) mxi_source_fail(source, 0, "out of memory");
    return memory;
}

void *mxi_source_scratch(MxiSource *source, size_t count, size_t size) {
    return allocate(source, &source->scratch, count, size);
}

void *mxi_source_alloc(MxiSource *source, size_t count, size_t size) {
    return allocate(source, &source->data->arena, count, size);
}

void *mxi_source_copy(MxiSource *source, const void *items, int count, size_t size) {
    void *copy = mxi_source_alloc(source, (size_t)count, size);
    return copy && count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
}

// Windows-1252 if it can be. Otherwise each byte is the character of its number, so that different names stay so.
static void convert_name(MxText name, char *to) {
    if (mxi_convert_to_utf8(mx_bytes(name.data, name.size), "WINDOWS-1252", to) >= 0) return;
    for (size_t i = 0; i < name.size; i++) to += mx_utf8_encode((uint8_t)name.data[i], to);
    *to = 0;
}

const char *mxi_source_copy_name(MxiSource *source, MxText name) {
    if (name.size == 0) return "";
    const char *zero = memchr(name.data, 0, name.size); // with which a binary file's may end
    if (zero) name.size = (size_t)(zero - name.data);
    bool is_utf8 = mx_text_is_utf8(name);
    char *copy = mxi_source_alloc(source, name.size + 1, is_utf8 ? 1 : MXI_MAX_UTF8_BYTES_PER_BYTE);
    if (!copy) return "";
    if (is_utf8) return memcpy(copy, name.data, name.size);
    convert_name(name, copy);
    return copy;
}

bool mxi_source_reserve(MxiSource *source, void *array, int *capacity, int needed, size_t size) {
    if (needed <= *capacity) return !source->failed;
    // An array at most doubles.
    size_t added = (size_t)(needed - *capacity > *capacity ? needed - *capacity : *capacity);
    return (charge(source, added, size) && mx_array_reserve(array, capacity, needed, size)) ||
           mxi_source_fail(source, 0, "out of memory");
}

int mxi_source_add_node(MxiSource *source, MxText name, int parent, MxMatrix transform) {
    assert(source->failed || (parent < source->node_count && (parent < 0) == (source->node_count == 0)));
    if (source->node_count == MX_MODEL_MAX_BONES) {
        mxi_source_fail(source, 0, "the model has more nodes than the limit of %d", MX_MODEL_MAX_BONES);
    }
    if (!MXI_SOURCE_RESERVE(source, source->nodes, source->node_capacity, source->node_count + 1)) return -1;
    source->nodes[source->node_count] =
        (MxiSourceNode){.name = mxi_source_copy_name(source, name), .parent = parent, .transform = transform};
    return source->node_count++;
}

int mxi_source_add_material(MxiSource *source, const MxiSourceMaterial *material) {
    if (!MXI_SOURCE_RESERVE(source, source->materials, source->material_capacity, source->material_count + 1)) {
        return -1;
    }
    source->materials[source->material_count] = *material;
    return source->material_count++;
}

void mxi_source_place_mesh(MxiSource *source, int node, MxiSourceMesh *mesh) {
    MxiSourcePlacement *placement = mesh ? mxi_source_scratch(source, 1, sizeof *placement) : NULL;
    if (!placement) return;
    assert(node >= 0 && node < source->node_count);
    MxiSourceNode *owner = &source->nodes[node];
    placement->mesh = mesh;
    *(owner->last_mesh ? &owner->last_mesh->next : &owner->meshes) = placement;
    owner->last_mesh = placement;
}

void mxi_source_add_clip(MxiSource *source, MxAnimationClip clip) {
    if (MXI_SOURCE_RESERVE(source, source->clips, source->clip_capacity, source->clip_count + 1)) {
        source->clips[source->clip_count++] = clip;
    }
}
