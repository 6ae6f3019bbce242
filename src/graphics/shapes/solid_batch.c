#include <manx/graphics/solid_batch.h>

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/graphics/draw.h>
#include <manx/graphics/stock_effects.h>
#include <manx/math/planar.h>
#include <manx/math/transform.h>

enum {
    SHAPE_COUNT = MX_MESH_SHAPE_DISC + 1,
    SEGMENTS = 24,
    MAX_VERTICES = 65536,
    MAX_INDICES = 3 * 65535, // what the Reach profile draws at once
};

static const MxVec3 TOWARD_LIGHT = {0.267f, 0.802f, 0.535f};
static const float DARKEST_SHADE = 0.3f;

struct MxSolidBatch {
    MxDevice *device;
    MxEffect effect;
    MxMeshData shapes[SHAPE_COUNT]; // each is made when it is first drawn
    MxMatrix camera;                // the inverse of the view
    MxTexture texture, waiting_texture;
    bool has_begun, has_failed, is_shaded;
    MxVertexPositionColorTexture *vertices;
    uint16_t *indices;
    int vertex_count, vertex_capacity, index_count, index_capacity;
};

MxSolidBatch *mx_solid_batch_create(MxDevice *device) {
    MxSolidBatch *batch = MX_NOT_NULL(device) ? mx_alloc(1, sizeof *batch) : NULL;
    if (!batch) return NULL;
    batch->device = device;
    batch->effect = mx_alpha_test_effect_create(device);
    if (!mx_effect_is_valid(batch->effect)) {
        mx_free(batch);
        return NULL;
    }
    mx_effect_set_vertex_color_enabled(batch->effect, true);
    return batch;
}

void mx_solid_batch_destroy(MxSolidBatch *batch) {
    if (!batch) return;
    mx_effect_destroy(batch->effect);
    for (int i = 0; i < SHAPE_COUNT; i++) mx_mesh_data_free(&batch->shapes[i]);
    mx_free(batch->vertices);
    mx_free(batch->indices);
    mx_free(batch);
}

bool mx_solid_batch_begin(MxSolidBatch *batch, MxMatrix view, MxMatrix projection) {
    if (!MX_NOT_NULL(batch)) return false;
    if (batch->has_begun) return mx_error_misuse("a solid batch was begun twice with no end between");
    batch->has_begun = batch->is_shaded = true;
    batch->has_failed = false;
    batch->texture = MX_NO_TEXTURE;
    batch->camera = mx_matrix_invert(view);
    mx_effect_set_view(batch->effect, view);
    mx_effect_set_projection(batch->effect, projection);
    return mx_device_set_blend_state(batch->device, &MX_BLEND_STATE_ALPHA_BLEND) &&
           mx_device_set_depth_stencil_state(batch->device, &MX_DEPTH_STENCIL_STATE_DEFAULT) &&
           mx_device_set_rasterizer_state(batch->device, &MX_RASTERIZER_STATE_CULL_COUNTER_CLOCKWISE) &&
           mx_device_set_sampler_state(batch->device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP);
}

static void flush(MxSolidBatch *batch) {
    if (batch->index_count > 0) {
        mx_effect_set_texture(batch->effect, batch->waiting_texture);
        batch->has_failed |= !mx_effect_apply(batch->effect) ||
                             !mx_device_draw_user_indexed_primitives(
                                 batch->device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, batch->vertices, batch->vertex_count,
                                 batch->indices, batch->index_count / 3, &MX_VERTEX_POSITION_COLOR_TEXTURE);
    }
    batch->vertex_count = batch->index_count = 0;
}

static bool check_begun(const MxSolidBatch *batch) {
    return batch->has_begun || mx_error_misuse("a solid batch must be begun before it draws or ends");
}

bool mx_solid_batch_end(MxSolidBatch *batch) {
    if (!MX_NOT_NULL(batch) || !check_begun(batch)) return false;
    flush(batch);
    batch->has_begun = false;
    return !batch->has_failed;
}

void mx_solid_batch_set_texture(MxSolidBatch *batch, MxTexture texture) {
    if (MX_NOT_NULL(batch)) batch->texture = texture;
}

void mx_solid_batch_set_shaded(MxSolidBatch *batch, bool is_shaded) {
    if (MX_NOT_NULL(batch)) batch->is_shaded = is_shaded;
}

static bool check_triangles(const MxMeshData *data, MxMatrix world) {
    if (!mx_matrix_is_finite(world)) return mx_error_misuse("a solid's place and size must be finite");
    bool is_sound =
        (unsigned)data->vertex_count <= MAX_VERTICES && data->index_count >= 0 && data->index_count % 3 == 0;
    for (int i = 0; is_sound && i < data->index_count; i++) is_sound = data->indices[i] < data->vertex_count;
    return is_sound ||
           mx_error_misuse("a solid has up to %d vertices, and three indices of them a triangle", MAX_VERTICES);
}

static bool make_room(MxSolidBatch *batch, const MxMeshData *data, MxTexture texture) {
    if (texture.id != batch->waiting_texture.id || data->vertex_count > MAX_VERTICES - batch->vertex_count ||
        data->index_count > MAX_INDICES - batch->index_count)
        flush(batch);
    batch->waiting_texture = texture;
    return MX_ARRAY_RESERVE(batch->vertices, batch->vertex_capacity, batch->vertex_count + data->vertex_count) &&
           MX_ARRAY_RESERVE(batch->indices, batch->index_capacity, batch->index_count + data->index_count);
}

static MxColor shade(MxColor color, MxVec3 normal) {
    float facing = 0.5f + 0.5f * mx_vec3_dot(mx_vec3_normalize_safe(normal), TOWARD_LIGHT);
    MxColor shaded = mx_color_multiply(color, mx_lerp(DARKEST_SHADE, 1, facing));
    shaded.a = color.a;
    return shaded;
}

static void add(MxSolidBatch *batch, const MxMeshData *data, MxMatrix world, MxColor color, MxTexture texture,
                bool is_shaded) {
    if (!check_begun(batch) || !check_triangles(data, world) || !make_room(batch, data, texture)) {
        batch->has_failed = true;
        return;
    }
    // Normals go by the matrix of cofactors, which unlike the inverse exists for a flattened shape too.
    MxVec3 x = mx_matrix_right(world), y = mx_matrix_up(world), z = mx_matrix_backward(world);
    MxVec3 yz = mx_vec3_cross(y, z), zx = mx_vec3_cross(z, x), xy = mx_vec3_cross(x, y);
    bool is_mirrored = mx_vec3_dot(x, yz) < 0;
    for (int i = 0; i < data->index_count; i++) {
        int index = data->indices[is_mirrored ? i + 2 - 2 * (i % 3) : i];
        batch->indices[batch->index_count++] = (uint16_t)(batch->vertex_count + index);
    }
    for (int i = 0; i < data->vertex_count; i++) {
        const MxVertexPositionNormalTexture *vertex = &data->vertices[i];
        MxVec3 own = is_mirrored ? mx_vec3_negate(vertex->normal) : vertex->normal;
        MxVec3 normal = mx_vec3_add_scaled(mx_vec3_add_scaled(mx_vec3_scale(yz, own.x), zx, own.y), xy, own.z);
        batch->vertices[batch->vertex_count++] =
            (MxVertexPositionColorTexture){mx_vec3_transform(vertex->position, world),
                                           is_shaded ? shade(color, normal) : color, vertex->texture_coordinate};
    }
}

void mx_solid_batch_draw_mesh_data(MxSolidBatch *batch, const MxMeshData *data, MxMatrix world, MxColor color) {
    if (MX_NOT_NULL(batch) && MX_NOT_NULL(data)) add(batch, data, world, color, batch->texture, batch->is_shaded);
}

void mx_solid_batch_draw_shape(MxSolidBatch *batch, MxMeshShape shape, MxMatrix world, MxColor color) {
    if (!MX_NOT_NULL(batch)) return;
    bool is_known = (unsigned)shape < SHAPE_COUNT || mx_error_misuse("%d is not a mesh shape", (int)shape);
    MxMeshDesc desc = {.shape = shape, .segments = SEGMENTS};
    if (is_known && (batch->shapes[shape].vertices || mx_mesh_data_generate(&desc, &batch->shapes[shape])))
        mx_solid_batch_draw_mesh_data(batch, &batch->shapes[shape], world, color);
    else
        batch->has_failed = true;
}

static MxMatrix placed(MxVec3 center, MxVec3 x, MxVec3 y, MxVec3 z) {
    return mx_matrix_from_rows(mx_vec4_from_vec3(x, 0), mx_vec4_from_vec3(y, 0), mx_vec4_from_vec3(z, 0),
                               mx_vec4_from_vec3(center, 1));
}

static MxMatrix sized(MxVec3 center, MxVec3 size) {
    return placed(center, mx_vec3(size.x, 0, 0), mx_vec3(0, size.y, 0), mx_vec3(0, 0, size.z));
}

// Lays the Y axis of a unit shape from one point to another.
static MxMatrix spanning(MxVec3 from, MxVec3 to, float radius) {
    MxVec3 length = mx_vec3_subtract(to, from), y = mx_vec3_normalize_or(length, MX_VEC3_UP);
    MxVec3 x = mx_vec3_normalize(mx_vec3_cross(y, fabsf(y.z) < 0.5f ? MX_VEC3_BACKWARD : MX_VEC3_RIGHT));
    x = mx_vec3_scale(x, 2 * radius);
    return placed(mx_vec3_lerp(from, to, 0.5f), x, length, mx_vec3_cross(x, y));
}

void mx_solid_batch_draw_box(MxSolidBatch *batch, MxVec3 center, MxVec3 size, MxColor color) {
    mx_solid_batch_draw_shape(batch, MX_MESH_SHAPE_CUBE, sized(center, size), color);
}

void mx_solid_batch_draw_sphere(MxSolidBatch *batch, MxVec3 center, float radius, MxColor color) {
    mx_solid_batch_draw_shape(batch, MX_MESH_SHAPE_SPHERE, sized(center, mx_vec3_splat(2 * radius)), color);
}

void mx_solid_batch_draw_cylinder(MxSolidBatch *batch, MxVec3 from, MxVec3 to, float radius, MxColor color) {
    mx_solid_batch_draw_shape(batch, MX_MESH_SHAPE_CYLINDER, spanning(from, to, radius), color);
}

void mx_solid_batch_draw_cone(MxSolidBatch *batch, MxVec3 from, MxVec3 to, float radius, MxColor color) {
    mx_solid_batch_draw_shape(batch, MX_MESH_SHAPE_CONE, spanning(from, to, radius), color);
}

static const MxVec2 QUAD_CORNERS[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};

static void draw_flat(MxSolidBatch *batch, const MxVec3 *corners, int count, MxColor color) {
    MxVec3 normal = mx_vec3_cross(mx_vec3_subtract(corners[2], corners[0]), mx_vec3_subtract(corners[1], corners[0]));
    MxVertexPositionNormalTexture vertices[4];
    for (int i = 0; i < count; i++) vertices[i] = (MxVertexPositionNormalTexture){corners[i], normal, QUAD_CORNERS[i]};
    MxMeshData data = {vertices, (uint16_t[]){0, 1, 2, 0, 2, 3}, count, 3 * (count - 2)};
    mx_solid_batch_draw_mesh_data(batch, &data, MX_MATRIX_IDENTITY, color);
}

void mx_solid_batch_draw_triangle(MxSolidBatch *batch, MxVec3 a, MxVec3 b, MxVec3 c, MxColor color) {
    draw_flat(batch, (MxVec3[]){a, b, c}, 3, color);
}

void mx_solid_batch_draw_quad(MxSolidBatch *batch, const MxVec3 *corners, MxColor color) {
    if (MX_NOT_NULL(batch) && MX_NOT_NULL(corners)) draw_flat(batch, corners, 4, color);
}

void mx_solid_batch_draw_billboard(MxSolidBatch *batch, MxBillboard billboard, MxColor color) {
    if (!MX_NOT_NULL(batch)) return;
    MxRect whole = billboard.texture.id ? mx_texture_bounds(billboard.texture) : mx_rect(0, 0, 1, 1);
    MxRect source = billboard.source.width == 0 || billboard.source.height == 0 ? whole : billboard.source;
    MxVec2 texels = {(float)source.width, (float)source.height}, size = billboard.size;
    if (size.x == 0) size.x = 1;
    if (size.y == 0) size.y = fabsf(size.x * texels.y / texels.x);
    MxVertexPositionNormalTexture vertices[4] = {0};
    for (int i = 0; i < 4; i++) {
        MxVec2 offset = mx_vec2_multiply(mx_vec2_subtract(QUAD_CORNERS[i], mx_vec2_splat(0.5f)), size);
        offset = mx_vec2_rotate(offset, billboard.rotation);
        MxVec2 texel =
            mx_vec2_add(mx_point_to_vec2(mx_rect_location(source)), mx_vec2_multiply(QUAD_CORNERS[i], texels));
        vertices[i].position = mx_vec3(offset.x, -offset.y, 0);
        vertices[i].texture_coordinate = mx_vec2(texel.x / (float)whole.width, texel.y / (float)whole.height);
    }
    MxVec3 right = mx_matrix_right(batch->camera), up = billboard.is_upright ? MX_VEC3_UP : mx_matrix_up(batch->camera);
    if (billboard.is_upright) right = mx_vec3_normalize_or(mx_vec3(right.x, 0, right.z), MX_VEC3_RIGHT);
    // A negative size mirrors the picture, which must not turn its back.
    MxVec3 facing = mx_vec3_scale(mx_vec3_cross(right, up), size.x * size.y < 0 ? -1 : 1);
    MxMeshData data = {vertices, (uint16_t[]){0, 1, 2, 0, 2, 3}, 4, 6};
    add(batch, &data, placed(billboard.center, right, up, facing), color, billboard.texture, false);
}
