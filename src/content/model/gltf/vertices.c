// A piece's vertices and morph targets, as floats in one layout whatever the file's.
#include <manx/math/math_helper.h>

#include "content/model/gltf/meshes.h"

#include <limits.h>
#include <string.h>

enum {
    BLOCK_VERTICES = 256
};

// Skinning with the four heaviest joints moves a vertex visibly only if the others weigh more than this.
static const float NOTICEABLE_WEIGHT = 0.01f;

// The heaviest come first, so that an effect set to fewer weights a vertex loses least.
static inline void add_influence(MxiGltfInfluences *influences, int joint, float weight) {
    for (int i = MXI_GLTF_WEIGHTS_PER_VERTEX - 1; i >= 0 && weight > influences->weights[i]; i--) {
        if (i + 1 < MXI_GLTF_WEIGHTS_PER_VERTEX) {
            influences->joints[i + 1] = influences->joints[i];
            influences->weights[i + 1] = influences->weights[i];
        }
        influences->joints[i] = joint;
        influences->weights[i] = weight;
    }
}

MxiGltfInfluences mxi_gltf_influences(MxiGltf *gltf, const MxiGltfPrimitive *primitive, int vertex) {
    MxiGltfInfluences influences = {{0}, {0}};
    double all = 0, kept = 0;
    for (int set = 0; set < MXI_GLTF_JOINT_SETS && primitive->joints[set].data; set++) {
        float weights[4];
        mxi_gltf_read(gltf, &primitive->weights[set], vertex, weights);
        for (int i = 0; i < 4; i++) {
            if (weights[i] <= 0) continue;
            uint32_t joint = mxi_gltf_read_unsigned(&primitive->joints[set], vertex, i);
            add_influence(&influences, joint < INT_MAX ? (int)joint : INT_MAX - 1, weights[i]);
            all += weights[i];
        }
    }
    if (all == 0) return (MxiGltfInfluences){{0}, {1}}; // it follows the skin's first joint
    for (int i = 0; i < MXI_GLTF_WEIGHTS_PER_VERTEX; i++) kept += influences.weights[i];
    for (int i = 0; kept != 1 && i < MXI_GLTF_WEIGHTS_PER_VERTEX; i++)
        influences.weights[i] = (float)(influences.weights[i] / kept);
    if (all - kept > NOTICEABLE_WEIGHT * all) {
        mxi_gltf_warn(gltf, primitive->object, "joints beyond a vertex's four heaviest are dropped");
    }
    return influences;
}

static unsigned traits_of(const MxiGltfPrimitive *primitive) {
    return (primitive->coordinates[0].data ? MXI_GLTF_HAS_COORDINATES_0 : 0u) |
           (primitive->coordinates[1].data ? MXI_GLTF_HAS_COORDINATES_1 : 0u) |
           (primitive->colors.data ? MXI_GLTF_HAS_COLORS : 0u) |
           (primitive->joints[0].data ? MXI_GLTF_HAS_JOINTS : 0u) |
           (primitive->is_lines && !primitive->normals.data ? MXI_GLTF_LACKS_NORMALS : 0u);
}

// Every vertex begins as this, so that any stock effect can draw it. write_vertices puts the rest, in the same order.
typedef MxVertexPositionNormalTexture Head;

static MxVertexDeclaration declare_vertex(const MxiGltfPrimitive *primitive) {
    const struct {
        const void *is_present;
        MxVertexElementFormat format;
        MxVertexElementUsage usage;
        int usage_index;
    } rest[] = {
        {primitive->coordinates[1].data, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE,
         1},
        {primitive->colors.data, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0},
        {primitive->joints[0].data, MX_VERTEX_ELEMENT_FORMAT_BYTE4, MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES, 0},
        {primitive->joints[0].data, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT, 0},
        {primitive->tangents.data, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_TANGENT, 0},
    };
    MxVertexDeclaration declaration = MX_VERTEX_POSITION_NORMAL_TEXTURE;
    for (int i = 0; i < MX_COUNT_OF(rest); i++) {
        if (rest[i].is_present)
            mx_vertex_declaration_add(&declaration, rest[i].format, rest[i].usage, rest[i].usage_index);
    }
    return declaration;
}

// The vertices that are being written, one element of all of them at a time.
typedef struct Writer {
    MxiGltf *gltf;
    const uint32_t *picks;
    int count;
    size_t stride;
    uint8_t *element; // the next one of the first vertex
} Writer;

// An absent element takes no room, unless it is one of the head's.
static void put_floats(Writer *writer, const MxiGltfAccessor *accessor, size_t size_if_absent) {
    if (accessor->data)
        mxi_gltf_read_picks(writer->gltf, accessor, writer->picks, writer->count, writer->element, writer->stride);
    writer->element += accessor->data ? (size_t)accessor->width * sizeof(float) : size_if_absent;
}

static void put_normals(Writer *writer, const MxiGltfAccessor *accessor) {
    uint8_t *to = writer->element;
    put_floats(writer, accessor, sizeof(MxVec3));
    for (size_t i = 0, count = (size_t)writer->count, stride = writer->stride; i < count; i++) {
        MxVec3 *normal = (MxVec3 *)(void *)(to + i * stride);
        *normal = mx_vec3_normalize_or(*normal, MX_VEC3_UP);
    }
}

static void put_colors(Writer *writer, const MxiGltfAccessor *accessor) {
    for (int i = 0; i < writer->count; i++) {
        MxVec4 linear = {.w = 1};
        mxi_gltf_read(writer->gltf, accessor, (int)writer->picks[i], &linear);
        MxColor color = mx_color_from_vec4(mx_vec4_from_vec3(mx_srgb_from_linear(mx_vec4_xyz(linear)), linear.w));
        memcpy(writer->element + (size_t)i * writer->stride, &color, sizeof color);
    }
    writer->element += sizeof(MxColor);
}

static void put_joints(Writer *writer, const MxiGltfPrimitive *primitive, MxiGltfPiece *piece) {
    for (int v = 0; v < writer->count; v++) {
        uint8_t *to = writer->element + (size_t)v * writer->stride;
        MxiGltfInfluences influences = mxi_gltf_influences(writer->gltf, primitive, (int)writer->picks[v]);
        for (int i = 0; i < MXI_GLTF_WEIGHTS_PER_VERTEX && influences.weights[i] > 0; i++) {
            int place = piece->palette ? 0 : influences.joints[i];
            while (piece->palette && piece->palette[place] != influences.joints[i]) place++;
            if (place >= piece->joint_count) piece->joint_count = place + 1;
            to[i] = (uint8_t)place;
            memcpy(to + MXI_GLTF_WEIGHTS_PER_VERTEX + (size_t)i * sizeof(float), &influences.weights[i], sizeof(float));
        }
    }
    writer->element += MXI_GLTF_WEIGHTS_PER_VERTEX * (1 + sizeof(float));
}

// They start as zeros.
static void write_vertices(Writer writer, const MxiGltfPrimitive *primitive, MxiGltfPiece *piece) {
    put_floats(&writer, &primitive->positions, sizeof(MxVec3));
    put_normals(&writer, &primitive->normals);
    put_floats(&writer, &primitive->coordinates[0], sizeof(MxVec2));
    put_floats(&writer, &primitive->coordinates[1], 0);
    if (primitive->colors.data) put_colors(&writer, &primitive->colors);
    if (primitive->joints[0].data) put_joints(&writer, primitive, piece);
    put_floats(&writer, &primitive->tangents, 0);
}

static Head *head_at(const MxVertexBufferDesc *buffer, int vertex) {
    return (Head *)(void *)((uint8_t *)buffer->vertices + (size_t)vertex * (size_t)buffer->declaration->vertex_stride);
}

// Of the triangle that starts at `first`, with a morph target's `deltas` if they are not NULL.
static MxVec3 face_normal(const MxVertexBufferDesc *buffer, int first, const MxVec3 *deltas) {
    MxVec3 corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = mx_vec3_add(head_at(buffer, first + i)->position, deltas ? deltas[first + i] : MX_VEC3_ZERO);
    }
    MxVec3 normal = mx_vec3_cross(mx_vec3_subtract(corners[1], corners[0]), mx_vec3_subtract(corners[2], corners[0]));
    return mx_vec3_normalize_or(normal, MX_VEC3_UP);
}

static void shade_flat(MxiGltf *gltf, const MxVertexBufferDesc *buffer, MxModelMorphTarget *targets, int target_count) {
    for (int first = 0; first < buffer->vertex_count; first += 3) {
        MxVec3 normal = face_normal(buffer, first, NULL);
        for (int i = first; i < first + 3; i++) head_at(buffer, i)->normal = normal;
    }
    for (MxModelMorphTarget *target = targets; target < targets + target_count; target++) {
        MxVec3 *turns = target->positions ? mxi_gltf_alloc(gltf, (size_t)buffer->vertex_count, sizeof *turns) : NULL;
        for (int i = 0; turns && i < buffer->vertex_count; i++) {
            turns[i] = mx_vec3_subtract(face_normal(buffer, i - i % 3, target->positions), head_at(buffer, i)->normal);
        }
        target->normals = turns;
    }
}

static const MxVec3 *read_deltas(MxiGltf *gltf, const MxiGltfPrimitive *primitive, MxiGltfObject target,
                                 const char *key, const uint32_t *picks, int count) {
    MxiGltfAccessor accessor = mxi_gltf_attribute(gltf, primitive, target, key, 3, 3);
    MxVec3 *deltas = accessor.data ? mxi_gltf_alloc(gltf, (size_t)count, sizeof *deltas) : NULL;
    if (deltas) mxi_gltf_read_picks(gltf, &accessor, picks, count, deltas, sizeof *deltas);
    return deltas;
}

static MxModelMorphTarget *read_targets(MxiGltf *gltf, const MxiGltfPrimitive *primitive, const uint32_t *picks,
                                        int count) {
    MxModelMorphTarget *targets = mxi_gltf_alloc(gltf, (size_t)mxi_gltf_length(primitive->targets), sizeof *targets);
    for (int i = 0; targets && i < mxi_gltf_length(primitive->targets); i++) {
        MxiGltfObject target = mxi_gltf_object_at(gltf, primitive->targets, i);
        targets[i].positions = read_deltas(gltf, primitive, target, "POSITION", picks, count);
        targets[i].normals = read_deltas(gltf, primitive, target, "NORMAL", picks, count);
        targets[i].tangents = read_deltas(gltf, primitive, target, "TANGENT", picks, count);
        int used = (targets[i].positions != NULL) + (targets[i].normals != NULL) + (targets[i].tangents != NULL);
        if (json_object_size(target.json) > (size_t)used) {
            mxi_gltf_warn(gltf, target, "morphs of colours and texture coordinates are dropped");
        }
    }
    return targets;
}

void mxi_gltf_make_vertices(MxiGltfMeshReader *reader, const MxiGltfPrimitive *primitive, const uint32_t *picks,
                            int count, MxiGltfPiece *piece) {
    MxiGltf *gltf = reader->gltf;
    MxVertexDeclaration layout = declare_vertex(primitive);
    size_t stride = (size_t)layout.vertex_stride;
    const MxVertexDeclaration *declaration = mxi_gltf_keep(gltf, &layout, 1, sizeof layout);
    // Those with joints are moved when they are packed.
    uint8_t *vertices =
        (primitive->joints[0].data ? mxi_gltf_scratch : mxi_gltf_alloc_bulk)(gltf, (size_t)count, stride);
    MxModelMorphTarget *targets = read_targets(gltf, primitive, picks, count);
    piece->vertex_buffer = gltf->data->desc.vertex_buffer_count;
    MxVertexBufferDesc *buffer = MXI_GLTF_APPEND(gltf, reader->vertex_buffers, gltf->data->desc.vertex_buffer_count);
    if (!declaration || !vertices || !targets || !buffer) return;
    // A block at a time, so that it stays in the cache from one element to the next.
    for (int first = 0; first < count; first += BLOCK_VERTICES) {
        Writer writer = {gltf, picks + first, mx_min_int(count - first, BLOCK_VERTICES), stride,
                         vertices + (size_t)first * stride};
        write_vertices(writer, primitive, piece);
    }
    *buffer = (MxVertexBufferDesc){.declaration = declaration, .vertex_count = count, .vertices = vertices};
    piece->traits = traits_of(primitive);
    piece->morph_targets = targets;
    piece->morph_target_count = mxi_gltf_length(primitive->targets);
    if (!primitive->normals.data && !primitive->is_lines) shade_flat(gltf, buffer, targets, piece->morph_target_count);
}
