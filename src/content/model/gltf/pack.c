// A character is often many small skinned parts, and binding a buffer costs more than drawing one. So those that have
// the same layout are moved into one vertex buffer and one index buffer, as XNA's content pipeline does.
#include "content/model/gltf/reader.h"
#include "graphics/resources/buffer.h"

#include <string.h>

enum {
    MAX_PACKED_BYTES = 64 << 20 // beyond this, binding is no longer what drawing costs
};

// Where one of the description's buffers goes.
typedef struct Move {
    bool is_packed, stays_apart;
    int place, offset;
} Move;

// The elements of a vertex or index buffer.
typedef struct Run {
    const void **data;
    int *count;
    size_t stride;
    bool is_in_scratch; // so it must be moved, even if it is alone
} Run;

typedef struct Packer {
    MxiGltf *gltf;
    Move *moves;
    int count;
    Run (*run_at)(const MxModelDesc *desc, int index);
    bool (*is_alike)(const MxModelDesc *desc, int a, int b);
} Packer;

static Run vertex_run(const MxModelDesc *desc, int index) {
    MxVertexBufferDesc *buffer = (MxVertexBufferDesc *)&desc->vertex_buffers[index];
    bool has_joints = mx_vertex_declaration_find(buffer->declaration, MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES, 0) != NULL;
    return (Run){&buffer->vertices, &buffer->vertex_count, (size_t)buffer->declaration->vertex_stride, has_joints};
}

static Run index_run(const MxModelDesc *desc, int index) {
    MxIndexBufferDesc *buffer = (MxIndexBufferDesc *)&desc->index_buffers[index];
    return (Run){&buffer->indices, &buffer->index_count, mxi_index_bytes(buffer->element_size), false};
}

static bool has_same_layout(const MxModelDesc *desc, int a, int b) {
    const MxVertexDeclaration *first = desc->vertex_buffers[a].declaration,
                              *second = desc->vertex_buffers[b].declaration;
    return memcmp(first, second, sizeof *first) == 0;
}

static bool has_same_index_size(const MxModelDesc *desc, int a, int b) {
    return desc->index_buffers[a].element_size == desc->index_buffers[b].element_size;
}

// Appends to the buffer `first` each later one that is like it. There are only a few layouts, so few passes.
static void gather_into(const Packer *packer, int first) {
    const MxModelDesc *desc = &packer->gltf->data->desc;
    Run target = packer->run_at(desc, first);
    size_t total = (size_t)*target.count;
    int last = first;
    for (int i = first + 1; !packer->moves[first].stays_apart && i < packer->count; i++) {
        if (packer->moves[i].stays_apart || packer->moves[i].is_packed || !packer->is_alike(desc, first, i)) continue;
        size_t count = (size_t)*packer->run_at(desc, i).count;
        if (total + count > MAX_PACKED_BYTES / target.stride) break;
        packer->moves[i] = (Move){.is_packed = true, .place = packer->moves[first].place, .offset = (int)total};
        total += count;
        last = i;
    }
    if (last == first && !target.is_in_scratch) return;
    uint8_t *all = (target.is_in_scratch ? mxi_gltf_alloc_bulk : mxi_gltf_alloc)(packer->gltf, total, target.stride);
    if (!all) return;
    for (int i = first; i <= last; i++) {
        if (i != first && !(packer->moves[i].is_packed && packer->moves[i].place == packer->moves[first].place))
            continue;
        Run run = packer->run_at(desc, i);
        memcpy(all + (size_t)packer->moves[i].offset * run.stride, *run.data, (size_t)*run.count * run.stride);
    }
    *target.data = all;
    *target.count = (int)total;
}

// Returns how many of the buffers, each of `size` bytes, are left.
static int pack(const Packer *packer, const void *buffers, size_t size) {
    int kept = 0;
    for (int i = 0; i < packer->count; i++) {
        if (packer->moves[i].is_packed) continue;
        packer->moves[i].place = kept;
        gather_into(packer, i);
        memmove((uint8_t *)buffers + (size_t)kept++ * size, (const uint8_t *)buffers + (size_t)i * size, size);
    }
    return kept;
}

bool mxi_gltf_pack_skinned_parts(MxiGltf *gltf) {
    MxModelDesc *desc = &gltf->data->desc;
    Packer vertices = {gltf, mxi_gltf_scratch(gltf, (size_t)desc->vertex_buffer_count, sizeof(Move)),
                       desc->vertex_buffer_count, vertex_run, has_same_layout};
    Packer indices = {gltf, mxi_gltf_scratch(gltf, (size_t)desc->index_buffer_count, sizeof(Move)),
                      desc->index_buffer_count, index_run, has_same_index_size};
    if (!vertices.moves || !indices.moves) return false;
    const MxModelMeshDesc *end = desc->meshes + desc->mesh_count;
    for (const MxModelMeshDesc *mesh = desc->meshes; mesh < end; mesh++) {
        for (const MxModelPartDesc *part = mesh->parts; part < mesh->parts + mesh->part_count + mesh->line_part_count;
             part++) {
            if (part->joint_count > 0 && part->morph_target_count == 0) continue;
            vertices.moves[part->vertex_buffer].stays_apart = indices.moves[part->index_buffer].stays_apart = true;
        }
    }
    desc->vertex_buffer_count = pack(&vertices, desc->vertex_buffers, sizeof *desc->vertex_buffers);
    desc->index_buffer_count = pack(&indices, desc->index_buffers, sizeof *desc->index_buffers);
    for (const MxModelMeshDesc *mesh = desc->meshes; mesh < end; mesh++) {
        for (int p = 0; p < mesh->part_count + mesh->line_part_count; p++) {
            MxModelPartDesc *part = (MxModelPartDesc *)&mesh->parts[p];
            Move vertex = vertices.moves[part->vertex_buffer], index = indices.moves[part->index_buffer];
            part->vertex_buffer = vertex.place;
            part->vertex_offset = vertex.offset;
            part->index_buffer = index.place;
            part->start_index = index.offset;
        }
    }
    return !gltf->failed;
}
