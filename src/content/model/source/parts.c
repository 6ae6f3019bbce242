// From polygons to parts: one for each material, or several where a skin has more joints than an effect takes.
#include <manx/core/memory.h>

#include "content/model/source/records.h"
#include "graphics/model/deform.h"

#include <stdlib.h>
#include <string.h>

typedef struct Builder {
    MxiSource *source;
    const MxiSourceMesh *mesh;
    int node;
    bool is_reversed;
    unsigned traits;
    MxVertexDeclaration *layout;
    MxiInfluences *influences; // for each position; the joint after the mesh's own is the node

    // The joints of the part that is being made, and each of the mesh's place among them + 1.
    int palette[MX_SKINNED_EFFECT_MAX_BONES], palette_count;
    int *slots;
    const MxModelJoint *shared_joints; // all of them, if they fit in one part

    MxModelPartDesc *parts;
    int part_count, part_capacity;
} Builder;

// write_vertex follows this order.
static void declare_vertex(const Builder *builder) {
    const MxiSourceMesh *mesh = builder->mesh;
    bool is_skinned = mesh->joint_count > 0, needs_coordinates = is_skinned || !builder->source->options.xna_pipeline;
    const struct {
        bool is_present;
        MxVertexElementFormat format;
        MxVertexElementUsage usage;
        int index;
    } elements[] = {
        {true, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION, 0},
        {true, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0},
        {mesh->coordinate_set_count > 0 || needs_coordinates, MX_VERTEX_ELEMENT_FORMAT_VECTOR2,
         MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 0},
        {mesh->coordinate_set_count > 1, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE,
         1},
        {mesh->coordinate_set_count > 2, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE,
         2},
        {mesh->coordinate_set_count > 3, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE,
         3},
        {mesh->has_colors, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0},
        {is_skinned, MX_VERTEX_ELEMENT_FORMAT_BYTE4, MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES, 0},
        {is_skinned, MX_VERTEX_ELEMENT_FORMAT_VECTOR4, MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT, 0},
        {mesh->has_tangents, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_TANGENT, 0},
        {mesh->has_tangents, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_BINORMAL, 0},
    };
    for (int i = 0; i < MX_COUNT_OF(elements); i++) {
        if (elements[i].is_present) {
            mx_vertex_declaration_add(builder->layout, elements[i].format, elements[i].usage, elements[i].index);
        }
    }
}

static void write_vertex(const Builder *builder, const MxiSourceMaterial *material, int index, uint8_t *vertex) {
    MxiSourceCorner corner = builder->mesh->corners[index];
    corner.normal = mx_vec3_normalize_or(corner.normal, MX_VEC3_UP);
    corner.coordinates[0] =
        mx_vec2_add(mx_vec2_multiply(corner.coordinates[0], material->coordinate_scale), material->coordinate_offset);
    if (!builder->source->options.xna_pipeline) corner.color.a = UINT8_MAX;
    MxiInfluences influences = builder->influences ? builder->influences[corner.position] : (MxiInfluences){0};
    uint8_t joints[MXI_WEIGHTS_PER_VERTEX] = {0};
    for (int i = 0; i < MXI_WEIGHTS_PER_VERTEX && influences.weights[i] > 0; i++) {
        joints[i] = (uint8_t)(builder->slots[influences.joints[i]] - 1);
    }
    const void *const values[] = {
        [MX_VERTEX_ELEMENT_USAGE_POSITION] = &builder->mesh->positions[corner.position],
        [MX_VERTEX_ELEMENT_USAGE_COLOR] = &corner.color,
        [MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE] = corner.coordinates,
        [MX_VERTEX_ELEMENT_USAGE_NORMAL] = &corner.normal,
        [MX_VERTEX_ELEMENT_USAGE_BINORMAL] = &corner.binormal,
        [MX_VERTEX_ELEMENT_USAGE_TANGENT] = &corner.tangent,
        [MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES] = joints,
        [MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT] = influences.weights,
    };
    for (int i = 0; i < builder->layout->element_count; i++) {
        MxVertexElement element = builder->layout->elements[i];
        size_t size = (size_t)mx_vertex_element_format_size(element.format);
        memcpy(vertex + element.offset, (const uint8_t *)values[element.usage] + (size_t)element.usage_index * size,
               size);
    }
}

// The heaviest come first, so that an effect set to fewer weights a vertex loses least.
static void add_influence(MxiInfluences *influences, int joint, float weight) {
    int place = MXI_WEIGHTS_PER_VERTEX;
    while (place > 0 && weight > influences->weights[place - 1]) place--;
    for (int i = MXI_WEIGHTS_PER_VERTEX - 1; i >= place; i--) {
        influences->joints[i] = i > place ? influences->joints[i - 1] : joint;
        influences->weights[i] = i > place ? influences->weights[i - 1] : weight;
    }
}

static void gather_influences(Builder *builder) {
    const MxiSourceMesh *mesh = builder->mesh;
    builder->influences =
        mxi_source_scratch(builder->source, (size_t)mesh->position_count, sizeof *builder->influences);
    builder->slots = mxi_source_scratch(builder->source, (size_t)mesh->joint_count + 1, sizeof *builder->slots);
    for (int j = 0; j < mesh->joint_count && mxi_source_spend(builder->source, (size_t)mesh->joints[j].count); j++) {
        for (int i = 0; i < mesh->joints[j].count; i++) {
            int position = mxi_number_to_index(mesh->joints[j].positions[i], mesh->position_count);
            float weight = mxi_number_to_float(mesh->joints[j].weights[i]);
            if (position >= 0) add_influence(&builder->influences[position], j, weight);
        }
    }
    for (int p = 0; !builder->source->failed && p < mesh->position_count; p++) {
        float *weights = builder->influences[p].weights;
        if (weights[0] == 0) add_influence(&builder->influences[p], mesh->joint_count, 1);
        double total = (double)weights[0] + weights[1] + weights[2] + weights[3];
        for (int i = 0; i < MXI_WEIGHTS_PER_VERTEX; i++) weights[i] = (float)(weights[i] / total);
    }
}

static void add_to_palette(Builder *builder, int joint) {
    builder->palette[builder->palette_count++] = joint;
    builder->slots[joint] = builder->palette_count;
}

static void cut_palette(Builder *builder, int count) {
    while (builder->palette_count > count) builder->slots[builder->palette[--builder->palette_count]] = 0;
}

// False, with the palette as it was, if there is no room for all of a triangle's joints.
static bool admit_triangle(Builder *builder, const int *corners) {
    int count = builder->palette_count;
    for (int c = 0; c < 3; c++) {
        const MxiInfluences *influences = &builder->influences[builder->mesh->corners[corners[c]].position];
        for (int i = 0; i < MXI_WEIGHTS_PER_VERTEX && influences->weights[i] > 0; i++) {
            if (builder->slots[influences->joints[i]]) continue;
            if (builder->palette_count == MX_SKINNED_EFFECT_MAX_BONES) {
                cut_palette(builder, count);
                return false;
            }
            add_to_palette(builder, influences->joints[i]);
        }
    }
    return true;
}

static const MxModelJoint *make_joints(const Builder *builder) {
    const MxiSourceMesh *mesh = builder->mesh;
    MxModelJoint *joints = mxi_source_alloc(builder->source, (size_t)builder->palette_count, sizeof *joints);
    for (int i = 0; joints && i < builder->palette_count; i++) {
        MxiSourceJoint joint = builder->palette[i] < mesh->joint_count
                                   ? mesh->joints[builder->palette[i]]
                                   : (MxiSourceJoint){.node = builder->node, .inverse_bind_pose = MX_MATRIX_IDENTITY};
        joints[i] = (MxModelJoint){builder->source->nodes[joint.node].bone, joint.inverse_bind_pose};
    }
    return joints;
}

static MxIndexBufferDesc make_indices(const Builder *builder, const uint32_t *places, int count, int vertex_count) {
    if (vertex_count > UINT16_MAX) {
        return (MxIndexBufferDesc){.element_size = MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS,
                                   .index_count = count,
                                   .indices = mxi_source_copy(builder->source, places, count, sizeof *places)};
    }
    uint16_t *indices = mxi_source_alloc(builder->source, (size_t)count, sizeof *indices);
    for (int i = 0; indices && i < count; i++) indices[i] = (uint16_t)places[i];
    return (MxIndexBufferDesc){
        .element_size = MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS, .index_count = count, .indices = indices};
}

// Each corner is written as a vertex, and then those that came out the same are merged.
static void add_buffers(const Builder *builder, int material, const int *corners, int count) {
    MxiSource *source = builder->source;
    size_t stride = (size_t)builder->layout->vertex_stride;
    int needed = source->buffer_count + 1;
    if (!MXI_SOURCE_RESERVE(source, source->vertex_buffers, source->vertex_buffer_capacity, needed) ||
        !MXI_SOURCE_RESERVE(source, source->index_buffers, source->index_buffer_capacity, needed)) {
        return;
    }
    uint8_t *vertices = mxi_source_spend(source, (size_t)count) ? mx_alloc((size_t)count, stride) : NULL;
    uint32_t *places = vertices ? mx_alloc((size_t)count, sizeof *places) : NULL;
    for (int i = 0; places && i < count; i++) {
        write_vertex(builder, material >= 0 ? &source->materials[material] : &source->plain_material,
                     corners[builder->is_reversed ? i + 2 - 2 * (i % 3) : i], vertices + (size_t)i * stride);
    }
    MxVertexBufferDesc buffer = {.declaration = builder->layout, .vertex_count = count, .vertices = vertices};
    if (places && mx_model_weld_vertices(&buffer, places)) {
        buffer.vertices = mxi_source_copy(source, vertices, buffer.vertex_count, stride);
        source->vertex_buffers[source->buffer_count] = buffer;
        source->index_buffers[source->buffer_count++] = make_indices(builder, places, count, buffer.vertex_count);
    } else {
        mxi_source_fail(source, 0, "out of memory");
    }
    mx_free(places);
    mx_free(vertices);
}

static void add_part(Builder *builder, int material, const int *corners, int triangle_count) {
    MxiSource *source = builder->source;
    add_buffers(builder, material, corners, 3 * triangle_count);
    if (!MXI_SOURCE_RESERVE(source, builder->parts, builder->part_capacity, builder->part_count + 1)) return;
    int buffer = source->buffer_count - 1;
    builder->parts[builder->part_count++] = (MxModelPartDesc){
        .vertex_buffer = buffer,
        .index_buffer = buffer,
        .material = mxi_source_use_material(source, material, builder->traits),
        .vertex_count = source->vertex_buffers[buffer].vertex_count,
        .primitive_count = triangle_count,
        .joints = builder->shared_joints || !builder->influences ? builder->shared_joints : make_joints(builder),
        .joint_count = builder->palette_count,
    };
}

// The faces have one material.
static void add_parts(Builder *builder, const MxiSourceFace *faces, int face_count) {
    MxiSource *source = builder->source;
    size_t count = 0;
    for (int i = 0; i < face_count; i++) count += faces[i].corner_count > 2 ? (size_t)faces[i].corner_count - 2 : 0;
    if (count > MX_MODEL_MAX_INDICES / 3) {
        mxi_source_fail(source, 0, "a mesh is beyond the limit of %d indices", MX_MODEL_MAX_INDICES);
    }
    int *corners = mxi_source_scratch(source, count, 3 * sizeof *corners), *end = corners;
    for (int i = 0; !source->failed && i < face_count; i++) {
        mxi_source_triangulate(source, builder->mesh, &faces[i], end);
        if (faces[i].corner_count > 2) end += 3 * (size_t)(faces[i].corner_count - 2);
    }
    bool splits = builder->influences && !builder->shared_joints;
    for (int *first = corners, *last = corners; !source->failed && first < end; first = last) {
        while (last < end && (!splits || admit_triangle(builder, last))) last += 3;
        add_part(builder, faces->material, first, (int)((last - first) / 3));
        if (splits) cut_palette(builder, 0);
    }
}

static int compare_parts(const MxiSourceFace *a, const MxiSourceFace *b) {
    return a->order != b->order ? a->order - b->order : a->material - b->material;
}

static int compare_faces(const void *left, const void *right) {
    const MxiSourceFace *a = left, *b = right;
    return compare_parts(a, b) ? compare_parts(a, b) : a->first_corner - b->first_corner;
}

static void prepare_skin(Builder *builder) {
    gather_influences(builder);
    if (builder->source->failed || builder->mesh->joint_count >= MX_SKINNED_EFFECT_MAX_BONES) return;
    for (int joint = 0; joint <= builder->mesh->joint_count; joint++) add_to_palette(builder, joint);
    builder->shared_joints = make_joints(builder);
}

const struct MxiSourceParts *mxi_source_make_parts(MxiSource *source, MxiSourceMesh *mesh, int node, bool is_mirrored) {
    struct MxiSourceParts *made = &mesh->parts[is_mirrored];
    if (made->items) return made;
    Builder builder = {
        .source = source,
        .mesh = mesh,
        .node = node,
        .is_reversed = source->is_counterclockwise != is_mirrored,
        .traits = (mesh->coordinate_set_count > 0 ? MXI_SOURCE_HAS_COORDINATES : 0u) |
                  (mesh->joint_count > 0 ? MXI_SOURCE_IS_SKINNED
                   : mesh->has_colors    ? MXI_SOURCE_HAS_COLORS
                                         : 0u),
        .layout = mxi_source_alloc(source, 1, sizeof(MxVertexDeclaration)),
    };
    if (!builder.layout) return made;
    declare_vertex(&builder);
    mxi_source_make_normals(source, mesh);
    if (mesh->joint_count > 0) prepare_skin(&builder);
    qsort(mesh->faces, (size_t)mesh->face_count, sizeof *mesh->faces, compare_faces);
    for (int first = 0, end = 0; !source->failed && first < mesh->face_count; first = end) {
        while (end < mesh->face_count && compare_parts(&mesh->faces[first], &mesh->faces[end]) == 0) end++;
        add_parts(&builder, &mesh->faces[first], end - first);
    }
    made->items = mxi_source_copy(source, builder.parts, builder.part_count, sizeof *builder.parts);
    made->count = made->items ? builder.part_count : 0;
    mx_free(builder.parts);
    return made;
}
