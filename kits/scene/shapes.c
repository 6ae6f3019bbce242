// Lit shapes and decals.
#include "state.h"

#include <math.h>

static const float DETAIL_FROM[SCENE_DETAILS] = {0, 0.06f, 0.7f}; // a shape's width, in halves of the view's height
static const float SMOOTHNESS = 0.4f;

static int choose_detail(const MxScene *scene, const MxMatrix *world) {
    float width = sqrtf(
        mx_max(mx_vec3_length_squared(mx_matrix_right(*world)), mx_vec3_length_squared(mx_matrix_backward(*world))));
    float depth = scene->projection.m34 != 0 ? fabsf(mxi_scene_depth(scene, mx_matrix_translation(*world))) : 1;
    int detail = SCENE_DETAILS - 1;
    while (detail > 0 && width * fabsf(scene->projection.m22) < DETAIL_FROM[detail] * depth) detail--;
    return detail;
}

bool mx_scene_draw_shape(MxScene *scene, MxMeshShape shape, MxMatrix world, const MxSceneMaterial *material) {
    if (!SCENE_IS_OPEN(scene)) return false;
    if ((unsigned)shape >= SCENE_SHAPES) return mxi_scene_note(scene, mx_error_misuse("%d is not a shape", (int)shape));
    bool is_flat = shape == MX_MESH_SHAPE_CUBE || shape == MX_MESH_SHAPE_PLANE;
    return mxi_scene_add_mesh(scene, scene->shapes[shape][is_flat ? 0 : choose_detail(scene, &world)], world, material,
                              false);
}

static MxSceneMaterial material_of(MxColor color) {
    MxVec4 c = mx_color_to_vec4(color);
    MxColor straight =
        color.a == 255 ? color : mx_color_from_vec3(mx_vec3_scale(mx_vec4_xyz(c), 1 / mx_max(c.w, 0.001f)));
    return (MxSceneMaterial){.color = straight, .transparency = 1 - c.w, .smoothness = SMOOTHNESS};
}

static bool draw(MxScene *scene, MxMeshShape shape, MxVec3 size, MxQuat rotation, MxVec3 center, MxColor color) {
    MxSceneMaterial material = material_of(color);
    return mx_scene_draw_shape(scene, shape, mx_matrix_compose(size, rotation, center), &material);
}

static MxQuat turn_up_to(MxVec3 direction) {
    return mx_quat_create_from_to(MX_VEC3_UP, mx_vec3_normalize_or(direction, MX_VEC3_UP));
}

static bool draw_between(MxScene *scene, MxMeshShape shape, MxVec3 start, MxVec3 end, float radius, MxColor color) {
    return draw(scene, shape, mx_vec3(2 * radius, mx_vec3_distance(start, end), 2 * radius),
                turn_up_to(mx_vec3_subtract(end, start)), mx_vec3_lerp(start, end, 0.5f), color);
}

bool mx_scene_draw_cube(MxScene *scene, MxVec3 center, MxVec3 size, MxColor color) {
    return MX_NOT_NULL(scene) && draw(scene, MX_MESH_SHAPE_CUBE, size, MX_QUAT_IDENTITY, center, color);
}

bool mx_scene_draw_sphere(MxScene *scene, MxVec3 center, float radius, MxColor color) {
    return MX_NOT_NULL(scene) &&
           draw(scene, MX_MESH_SHAPE_SPHERE, mx_vec3_splat(2 * radius), MX_QUAT_IDENTITY, center, color);
}

bool mx_scene_draw_plane(MxScene *scene, MxVec3 center, MxVec2 size, MxColor color) {
    return MX_NOT_NULL(scene) &&
           draw(scene, MX_MESH_SHAPE_PLANE, mx_vec3(size.x, 1, size.y), MX_QUAT_IDENTITY, center, color);
}

bool mx_scene_draw_cylinder(MxScene *scene, MxVec3 start, MxVec3 end, float radius, MxColor color) {
    return MX_NOT_NULL(scene) && draw_between(scene, MX_MESH_SHAPE_CYLINDER, start, end, radius, color);
}

bool mx_scene_draw_cone(MxScene *scene, MxVec3 base, MxVec3 tip, float radius, MxColor color) {
    return MX_NOT_NULL(scene) && draw_between(scene, MX_MESH_SHAPE_CONE, base, tip, radius, color);
}

bool mx_scene_draw_capsule(MxScene *scene, MxVec3 start, MxVec3 end, float radius, MxColor color) {
    return MX_NOT_NULL(scene) && mx_scene_draw_cylinder(scene, start, end, radius, color) &&
           mx_scene_draw_sphere(scene, start, radius, color) && mx_scene_draw_sphere(scene, end, radius, color);
}

bool mx_scene_draw_decal(MxScene *scene, MxTexture texture, MxVec3 center, MxVec3 normal, float size, float rotation,
                         MxColor color) {
    if (!SCENE_IS_OPEN(scene)) return false;
    MxSceneMaterial material = material_of(color);
    material.texture = texture;
    material.alpha_mode = MX_ALPHA_MODE_BLEND;
    material.smoothness = 0;
    // On a wall, the top of the picture is up.
    normal = mx_vec3_normalize_or(normal, MX_VEC3_UP);
    MxVec3 right = mx_vec3_normalize_or(mx_vec3_cross(MX_VEC3_UP, normal), MX_VEC3_RIGHT);
    MxMatrix place = mx_matrix_from_rows(mx_vec4_from_vec3(mx_vec3_scale(right, size), 0), mx_vec4_from_vec3(normal, 0),
                                         mx_vec4_from_vec3(mx_vec3_scale(mx_vec3_cross(right, normal), size), 0),
                                         mx_vec4_from_vec3(center, 1));
    return mxi_scene_add_mesh(scene, scene->shapes[MX_MESH_SHAPE_PLANE][0],
                              mx_matrix_multiply(mx_matrix_create_rotation_y(-rotation), place), &material, true);
}
