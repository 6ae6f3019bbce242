// Turns the models and meshes that a game hands over into items, and culls them.
#include "state.h"

#include <float.h>
#include <math.h>
#include <string.h>

// What all the parts of one call share.
typedef struct Style {
    int look, flags;
    MxColor color;
    MxVec3 glow;
    bool casts, is_hidden;
} Style;

static bool read_style(MxScene *scene, const MxSceneMaterial *material, bool is_decal, Style *style) {
    *style = (Style){.color = MX_COLOR_WHITE, .casts = true};
    if (!material) return true;
    if (!mx_vec3_is_finite(material->emissive) || !isfinite(material->transparency))
        return mxi_scene_refuse_not_finite(scene);
    if (mx_color_packed_value(material->color)) style->color = material->color;
    style->color.a = (uint8_t)(255.5f - 255 * mx_clamp(material->transparency, 0, 1));
    style->flags = style->color.a < 255 ? SCENE_BATCH_FADED : 0;
    style->glow = material->emissive;
    style->casts = !material->no_shadow;
    style->is_hidden = material->only_shadow;
    style->look = mxi_scene_find_look(scene, material, is_decal);
    return mxi_scene_note(scene, style->look != SCENE_NONE);
}

static inline bool mirrors(const MxMatrix *m) {
    return mx_vec3_dot(mx_vec3_cross(mx_matrix_right(*m), mx_matrix_up(*m)), mx_matrix_backward(*m)) < 0;
}

// The sphere around the longest diagonal of the placed box, which holds under any shear. A number that is not finite
// anywhere in the matrix reaches the radius or the centre.
static inline MxBoundingSphere place_bounds(MxBoundingBox box, const MxMatrix *m) {
    MxVec3 half = mx_vec3_scale(mx_bounding_box_size(box), 0.5f);
    MxVec3 x = mx_vec3_scale(mx_matrix_right(*m), half.x), y = mx_vec3_scale(mx_matrix_up(*m), half.y),
           z = mx_vec3_scale(mx_matrix_backward(*m), half.z);
    float skew = fabsf(mx_vec3_dot(x, y)) + fabsf(mx_vec3_dot(y, z)) + fabsf(mx_vec3_dot(z, x));
    float squared = mx_vec3_length_squared(x) + mx_vec3_length_squared(y) + mx_vec3_length_squared(z) + 2 * skew;
    return (MxBoundingSphere){mx_vec3_transform(mx_bounding_box_center(box), *m), sqrtf(squared)};
}

static inline MxVec4 *put_columns(const MxMatrix *m, MxVec4 *columns) {
    columns[0] = mx_vec4(m->m11, m->m21, m->m31, m->m41);
    columns[1] = mx_vec4(m->m12, m->m22, m->m32, m->m42);
    columns[2] = mx_vec4(m->m13, m->m23, m->m33, m->m43);
    return columns + 3;
}

static inline unsigned find_cascades(MxScene *scene, MxBoundingSphere bounds) {
    MxVec3 at = mx_vec3_transform_normal(bounds.center, scene->sun_view);
    float nearest = -at.z - bounds.radius;
    unsigned views = 0;
    for (int i = 0; i < scene->active_cascades; i++) {
        const SceneCascade *cascade = &scene->cascades[i];
        float away = mx_max(fabsf(at.x - cascade->center.x), fabsf(at.y - cascade->center.y));
        views |= (unsigned)((away < cascade->radius + bounds.radius) & (nearest < cascade->far_depth)) << i;
    }
    if (views) scene->nearest_caster = mx_min(scene->nearest_caster, nearest);
    return views;
}

bool mxi_scene_add_layer(MxScene *scene, SceneLayer layer) {
    if (!mxi_scene_note(scene, SCENE_RESERVE(scene->layers, 1))) return false;
    scene->layers.items[scene->layers.count++] = layer;
    return true;
}

static bool add_item(MxScene *scene, const SceneBatchKey *key, const Style *style, const MxMatrix *world,
                     MxBoundingSphere bounds) {
    if (!isfinite(bounds.center.x + bounds.center.y + bounds.center.z + bounds.radius))
        return mxi_scene_refuse_not_finite(scene);
    int index = mxi_scene_find_batch(scene, key);
    if (index == SCENE_NONE || !SCENE_RESERVE(scene->items, 1) || !SCENE_RESERVE(scene->instances, 1))
        return mxi_scene_note(scene, false);
    SceneBatch *batch = &scene->batches.items[index];
    unsigned views = 0;
    if (style->casts && !batch->is_translucent && !(key->flags & SCENE_BATCH_LINES))
        views = SCENE_VIEW_CASTS | find_cascades(scene, bounds);
    if (!style->is_hidden && mxi_scene_planes_hold(scene->frustum, bounds)) {
        views |= SCENE_VIEW_CAMERA;
        float depth = mxi_scene_depth(scene, bounds.center);
        // By its far side, so that the ground comes after what stands on it.
        batch->depth = mx_min(batch->depth, depth + bounds.radius);
        SceneLayer layer = {SCENE_LAYER_ITEM, scene->items.count, .depth = batch->is_decal ? FLT_MAX : depth};
        if (batch->is_translucent && !mxi_scene_add_layer(scene, layer)) return false;
    }
    scene->items.items[scene->items.count++] = (SceneItem){bounds, index, views};
    SceneInstance *instance = &scene->instances.items[scene->instances.count++];
    put_columns(world, instance->columns);
    instance->color = style->color;
    instance->glow = style->glow;
    return true;
}

static bool add_geometry(MxScene *scene, const MxSceneGeometry *geometry, MxMatrix world,
                         const MxSceneMaterial *material, bool is_decal) {
    static const float UNBOUNDED = 1e18f;
    Style style;
    if (!read_style(scene, material, is_decal, &style)) return false;
    SceneBatchKey key = {
        .vertex_buffer = geometry->vertex_buffer,
        .index_buffer = geometry->index_buffer,
        .vertex_offset = geometry->vertex_offset,
        .start_index = geometry->start_index,
        .primitive_count = geometry->triangle_count,
        .look = style.look,
        .flags = style.flags | (mirrors(&world) ? SCENE_BATCH_MIRRORED : 0),
        .surface_bits = 0,
    };
    MxBoundingSphere bounds = place_bounds(geometry->bounds, &world);
    if (mx_vec3_equals(geometry->bounds.min, geometry->bounds.max)) bounds.radius += UNBOUNDED;
    return add_item(scene, &key, &style, &world, bounds);
}

bool mxi_scene_add_mesh(MxScene *scene, MxMesh mesh, MxMatrix world, const MxSceneMaterial *material, bool is_decal) {
    MxSceneGeometry geometry = {mesh.vertex_buffer, mesh.index_buffer, 0, 0, mesh.triangle_count, mesh.bounds};
    return add_geometry(scene, &geometry, world, material, is_decal);
}

bool mx_scene_draw_mesh(MxScene *scene, MxMesh mesh, MxMatrix world, const MxSceneMaterial *material) {
    return SCENE_IS_OPEN(scene) && mxi_scene_add_mesh(scene, mesh, world, material, false);
}

bool mx_scene_draw_geometry(MxScene *scene, const MxSceneGeometry *geometry, MxMatrix world,
                            const MxSceneMaterial *material) {
    return MX_NOT_NULL(geometry) && SCENE_IS_OPEN(scene) && add_geometry(scene, geometry, world, material, false);
}

static bool same_layout(const MxVertexDeclaration *a, const MxVertexDeclaration *b) {
    return a->vertex_stride == b->vertex_stride && a->element_count == b->element_count &&
           memcmp(a->elements, b->elements, (size_t)a->element_count * sizeof *a->elements) == 0;
}

// A null handle on failure.
static MxVertexBuffer take_morph_buffer(MxScene *scene, const MxModelMeshPart *part) {
    const MxVertexDeclaration *layout = part->geometry.declaration;
    for (int i = 0; i < scene->morph_buffers.count; i++) {
        SceneMorphBuffer *spare = &scene->morph_buffers.items[i];
        if (spare->is_used || spare->capacity != part->vertex_count || !same_layout(&spare->declaration, layout))
            continue;
        spare->is_used = true;
        return spare->buffer;
    }
    if (!SCENE_RESERVE(scene->morph_buffers, 1)) return (MxVertexBuffer){0};
    MxVertexBufferDesc desc = {layout, part->vertex_count, .usage = MX_BUFFER_USAGE_WRITE_ONLY, .dynamic = true};
    MxVertexBuffer buffer = mx_vertex_buffer_create(scene->device, &desc);
    if (buffer.id)
        scene->morph_buffers.items[scene->morph_buffers.count++] =
            (SceneMorphBuffer){buffer, *layout, part->vertex_count, true};
    return buffer;
}

static bool morph(MxScene *scene, const MxModelMeshPart *part, const float *weights, SceneBatchKey *key) {
    size_t size = (size_t)part->vertex_count * (size_t)part->geometry.declaration->vertex_stride;
    key->vertex_buffer = take_morph_buffer(scene, part);
    key->vertex_offset = 0;
    return key->vertex_buffer.id && SCENE_RESERVE(scene->morphed, (int)size) &&
           mx_model_mesh_part_deform(part, NULL, weights, scene->morphed.items) &&
           mx_vertex_buffer_set_data(key->vertex_buffer, 0, scene->morphed.items, size, MX_SET_DATA_OPTIONS_DISCARD);
}

static bool skin(MxScene *scene, const MxModelMeshPart *part, const MxMatrix *pose, SceneBatchKey *key) {
    MxMatrix transforms[MX_SKINNED_EFFECT_MAX_BONES];
    if (!SCENE_RESERVE(scene->joints, 3 * part->joint_count)) return false;
    mx_model_mesh_part_skin_transforms(part, pose, transforms);
    key->first_joint = scene->joints.count;
    key->joint_count = part->joint_count;
    MxVec4 *columns = scene->joints.items + scene->joints.count;
    for (int i = 0; i < part->joint_count; i++) {
        if (!mx_matrix_is_finite(transforms[i])) return mxi_scene_refuse_not_finite(scene);
        columns = put_columns(&transforms[i], columns);
    }
    scene->joints.count += 3 * part->joint_count;
    return true;
}

typedef struct Figure {
    const MxMatrix *pose;
    const float *morph_weights;
    MxMatrix world;
    Style style;
} Figure;

static bool add_part(MxScene *scene, const Figure *figure, const MxModelMesh *mesh, const MxModelMeshPart *part) {
    SceneBatchKey key = {
        .vertex_buffer = part->vertex_buffer,
        .index_buffer = part->index_buffer,
        .vertex_offset = part->vertex_offset,
        .start_index = part->start_index,
        .primitive_count = part->primitive_count,
        .look = figure->style.look,
        .surface_bits = 0,
    };
    key.surface = part->surface;
    bool is_skinned = part->joint_count > 0;
    bool is_morphed = part->morph_target_count > 0 && mx_model_mesh_part_is_morphed(part, figure->morph_weights);
    if ((is_skinned && !skin(scene, part, figure->pose, &key)) ||
        (is_morphed && !morph(scene, part, figure->morph_weights, &key)))
        return mxi_scene_note(scene, false);
    bool ok = true;
    for (int i = 0; i < mx_max_int(mesh->instance_count, 1); i++) {
        MxMatrix world = mx_matrix_multiply(is_skinned || mesh->instance_count > 0
                                                ? mx_model_mesh_part_transform(mesh, part, figure->pose, i)
                                                : figure->pose[mesh->parent_bone],
                                            figure->world);
        MxBoundingSphere bounds =
            is_skinned ? place_bounds(mx_model_mesh_part_bounding_box(mesh, part, figure->pose, i), &figure->world)
                       : place_bounds(part->geometry.bounds, &world);
        key.flags = figure->style.flags | (part->is_lines ? SCENE_BATCH_LINES : 0) |
                    (mirrors(&world) != (part->is_mirrored && !is_skinned) ? SCENE_BATCH_MIRRORED : 0);
        ok &= add_item(scene, &key, &figure->style, &world, bounds);
    }
    return ok;
}

bool mx_scene_draw_posed(MxScene *scene, const MxModel *model, const MxMatrix *pose, const float *morph_weights,
                         MxMatrix world, const MxSceneMaterial *material) {
    if (!MX_NOT_NULL(model) || !SCENE_IS_OPEN(scene)) return false;
    Figure figure = {.pose = pose ? pose : mx_model_pose(model),
                     .morph_weights = morph_weights ? morph_weights : model->morph_weights,
                     .world = world};
    if (!mxi_scene_note(scene, figure.pose != NULL) || !read_style(scene, material, false, &figure.style)) return false;
    bool ok = true;
    for (const MxModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++)
        for (int i = 0; i < mesh->part_count + mesh->line_part_count; i++)
            ok &= add_part(scene, &figure, mesh, &mesh->parts[i]);
    return ok;
}

bool mx_scene_draw_model(MxScene *scene, const MxModel *model, MxMatrix world, const MxSceneMaterial *material) {
    return MX_NOT_NULL(scene) && MX_NOT_NULL(model) && mx_scene_draw_posed(scene, model, NULL, NULL, world, material);
}

bool mx_scene_draw_player(MxScene *scene, const MxAnimationPlayer *player, MxMatrix world,
                          const MxSceneMaterial *material) {
    return MX_NOT_NULL(scene) && MX_NOT_NULL(player) &&
           mx_scene_draw_posed(scene, mx_animation_player_model(player), mx_animation_player_pose(player),
                               mx_animation_player_morph_weights(player), world, material);
}
