// XNA's MeshHelper.CalculateTangentFrames: the directions in which u and v grow, at right angles to each normal.
#include "content/model/process.h"

#include <math.h>
#include <string.h>

typedef struct Frame {
    MxVec3 tangent, binormal;
} Frame;

// The elements that are floats, and enough of them; the others are NULL.
typedef struct Layout {
    const MxVertexElement *position, *normal, *coordinates, *tangent, *binormal;
} Layout;

static const MxVertexElement *find_floats(const MxVertexDeclaration *declaration, MxVertexElementUsage usage,
                                          MxVertexElementFormat least) {
    const MxVertexElement *element = mx_vertex_declaration_find(declaration, usage, 0);
    return element && element->format >= least && element->format <= MX_VERTEX_ELEMENT_FORMAT_VECTOR4 ? element : NULL;
}

static Layout layout_of(const MxVertexDeclaration *declaration) {
    return (Layout){
        find_floats(declaration, MX_VERTEX_ELEMENT_USAGE_POSITION, MX_VERTEX_ELEMENT_FORMAT_VECTOR3),
        find_floats(declaration, MX_VERTEX_ELEMENT_USAGE_NORMAL, MX_VERTEX_ELEMENT_FORMAT_VECTOR3),
        find_floats(declaration, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, MX_VERTEX_ELEMENT_FORMAT_VECTOR2),
        find_floats(declaration, MX_VERTEX_ELEMENT_USAGE_TANGENT, MX_VERTEX_ELEMENT_FORMAT_VECTOR3),
        find_floats(declaration, MX_VERTEX_ELEMENT_USAGE_BINORMAL, MX_VERTEX_ELEMENT_FORMAT_VECTOR3),
    };
}

static MxVec4 read_element(const MxVertexBufferDesc *buffer, size_t vertex, const MxVertexElement *element) {
    MxVec4 value = {0, 0, 0, 1};
    const uint8_t *bytes = (const uint8_t *)buffer->vertices + vertex * (size_t)buffer->declaration->vertex_stride;
    if (element) memcpy(&value, bytes + element->offset, (size_t)mx_vertex_element_format_size(element->format));
    return value;
}

// A triangle counts for as much as its area on the texture, so that a sliver's wild directions count for little.
static void add_triangle(const MxVertexBufferDesc *buffer, const Layout *layout, const size_t corners[3], Frame *sums) {
    MxVec3 edges[2];
    MxVec4 steps[2];
    for (int i = 0; i < 2; i++) {
        edges[i] = mx_vec4_xyz(mx_vec4_subtract(read_element(buffer, corners[i + 1], layout->position),
                                                read_element(buffer, corners[0], layout->position)));
        steps[i] = mx_vec4_subtract(read_element(buffer, corners[i + 1], layout->coordinates),
                                    read_element(buffer, corners[0], layout->coordinates));
    }
    float area = steps[0].x * steps[1].y - steps[1].x * steps[0].y, sign = copysignf(1, area);
    MxVec3 tangent = mx_vec3_add_scaled(mx_vec3_scale(edges[0], steps[1].y * sign), edges[1], -steps[0].y * sign);
    MxVec3 binormal = mx_vec3_add_scaled(mx_vec3_scale(edges[1], steps[0].x * sign), edges[0], -steps[1].x * sign);
    if (area == 0 || !mx_vec3_is_finite(tangent) || !mx_vec3_is_finite(binormal)) return;
    for (int i = 0; i < 3; i++) {
        sums[corners[i]] =
            (Frame){mx_vec3_add(sums[corners[i]].tangent, tangent), mx_vec3_add(sums[corners[i]].binormal, binormal)};
    }
}

static void add_part(const MxModelDesc *desc, const MxModelPartDesc *part, Frame *sums) {
    const MxVertexBufferDesc *buffer = &desc->vertex_buffers[part->vertex_buffer];
    const MxIndexBufferDesc *indices = &desc->index_buffers[part->index_buffer];
    Layout layout = layout_of(buffer->declaration);
    for (int t = 0; t < part->primitive_count; t++) {
        size_t corners[3];
        for (int c = 0; c < 3; c++) {
            int at = part->start_index + 3 * t + c;
            corners[c] = (size_t)part->vertex_offset + (indices->element_size == MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS
                                                            ? ((const uint16_t *)indices->indices)[at]
                                                            : ((const uint32_t *)indices->indices)[at]);
        }
        add_triangle(buffer, &layout, corners, sums);
    }
}

// What the file has is kept. A tangent's w is glTF's: it times the normal crossed with the tangent points up the image.
static Frame frame_at(const MxVertexBufferDesc *buffer, const Layout *layout, size_t vertex, Frame sum, float *w) {
    MxVec3 normal = mx_vec4_xyz(read_element(buffer, vertex, layout->normal));
    MxVec4 own = read_element(buffer, vertex, layout->tangent);
    Frame frame = {mx_vec4_xyz(own), mx_vec4_xyz(read_element(buffer, vertex, layout->binormal))};
    if (!layout->tangent) {
        MxVec3 any = mx_vec3_cross(fabsf(normal.y) < fabsf(normal.x) ? MX_VEC3_UP : MX_VEC3_RIGHT, normal);
        MxVec3 flattened = mx_vec3_add_scaled(sum.tangent, normal, -mx_vec3_dot(normal, sum.tangent));
        frame.tangent = mx_vec3_normalize_or(flattened, mx_vec3_normalize_or(any, MX_VEC3_RIGHT));
    }
    MxVec3 across = mx_vec3_cross(normal, frame.tangent);
    bool has_w = layout->tangent && layout->tangent->format == MX_VERTEX_ELEMENT_FORMAT_VECTOR4;
    *w = has_w ? own.w : mx_vec3_dot(across, layout->binormal ? frame.binormal : sum.binormal) > 0 ? -1.0f : 1.0f;
    if (!layout->binormal) frame.binormal = mx_vec3_scale(across, -*w);
    return frame;
}

// Any old tangent and binormal are left out, and the new ones go at the end.
static bool declare(MxVertexDeclaration *declaration, const MxVertexDeclaration *old,
                    MxVertexElementFormat tangent_format) {
    for (int i = 0; i < old->element_count; i++) {
        MxVertexElement element = old->elements[i];
        bool is_frame =
            element.usage == MX_VERTEX_ELEMENT_USAGE_TANGENT || element.usage == MX_VERTEX_ELEMENT_USAGE_BINORMAL;
        if (!is_frame || element.usage_index > 0)
            mx_vertex_declaration_add(declaration, element.format, element.usage, element.usage_index);
    }
    return mx_vertex_declaration_add(declaration, tangent_format, MX_VERTEX_ELEMENT_USAGE_TANGENT, 0) &&
           mx_vertex_declaration_add(declaration, MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_BINORMAL,
                                     0);
}

static bool rewrite(MxModelData *data, MxVertexBufferDesc *buffer, const Frame *sums,
                    MxVertexElementFormat tangent_format) {
    const MxVertexDeclaration *old = buffer->declaration;
    Layout layout = layout_of(old);
    if (!layout.position || !layout.normal) return true;
    MxVertexDeclaration *declaration = mx_arena_alloc(&data->arena, 1, sizeof *declaration);
    if (!declaration || !declare(declaration, old, tangent_format)) return false;
    size_t stride = (size_t)declaration->vertex_stride, count = (size_t)buffer->vertex_count;
    uint8_t *vertices = mx_arena_alloc(mxi_model_data_bulk_arena(data), count, stride);
    if (!vertices) return false;
    const MxVertexElement *tangent = &declaration->elements[declaration->element_count - 2];
    for (const MxVertexElement *to = declaration->elements; to < tangent; to++) {
        const uint8_t *from =
            (const uint8_t *)buffer->vertices + mx_vertex_declaration_find(old, to->usage, to->usage_index)->offset;
        size_t size = (size_t)mx_vertex_element_format_size(to->format);
        for (size_t i = 0; i < count; i++)
            memcpy(vertices + i * stride + to->offset, from + i * (size_t)old->vertex_stride, size);
    }
    for (size_t i = 0; i < count; i++) {
        float w;
        Frame frame = frame_at(buffer, &layout, i, sums[i], &w);
        MxVec4 whole = mx_vec4_from_vec3(frame.tangent, w);
        memcpy(vertices + i * stride + tangent->offset, &whole, (size_t)mx_vertex_element_format_size(tangent_format));
        memcpy(vertices + i * stride + tangent[1].offset, &frame.binormal, sizeof frame.binormal);
    }
    buffer->declaration = declaration;
    buffer->vertices = vertices;
    return true;
}

bool mxi_model_data_add_tangents(MxModelData *data, bool is_xna) {
    const MxModelDesc *desc = &data->desc;
    MxArena scratch = {0};
    Frame **sums = mx_arena_alloc(&scratch, (size_t)desc->vertex_buffer_count, sizeof(Frame *));
    bool ok = sums != NULL;
    for (int i = 0; ok && i < desc->vertex_buffer_count; i++) {
        sums[i] = mx_arena_alloc(&scratch, (size_t)desc->vertex_buffers[i].vertex_count, sizeof(Frame));
        ok = sums[i] != NULL;
    }
    for (const MxModelMeshDesc *mesh = desc->meshes; ok && mesh < desc->meshes + desc->mesh_count; mesh++) {
        for (int p = 0; p < mesh->part_count; p++) add_part(desc, &mesh->parts[p], sums[mesh->parts[p].vertex_buffer]);
    }
    MxVertexElementFormat format = is_xna && !mxi_model_has_authored_surfaces(desc) ? MX_VERTEX_ELEMENT_FORMAT_VECTOR3
                                                                                    : MX_VERTEX_ELEMENT_FORMAT_VECTOR4;
    for (int i = 0; ok && i < desc->vertex_buffer_count; i++)
        ok = rewrite(data, (MxVertexBufferDesc *)&desc->vertex_buffers[i], sums[i], format);
    mx_arena_free(&scratch);
    return ok;
}
