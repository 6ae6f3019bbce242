// Billboards, text and unlit triangles.
#include "state.h"

#include <math.h>
#include <string.h>

bool mx_scene_draw_triangles(MxScene *scene, MxTexture texture, const MxVertexPositionColorTexture *vertices,
                             int triangle_count) {
    if (!SCENE_IS_OPEN(scene)) return false;
    if (triangle_count < 0 || triangle_count > INT32_MAX / 3)
        return mxi_scene_note(scene, mx_error_misuse("a scene cannot draw %d triangles", triangle_count));
    if (triangle_count == 0) return true;
    int count = 3 * triangle_count;
    MxVec3 middle = MX_VEC3_ZERO;
    for (int i = 0; i < count; i++) middle = mx_vec3_add_scaled(middle, vertices[i].position, 1 / (float)count);
    if (!mx_vec3_is_finite(middle)) return mxi_scene_refuse_not_finite(scene);
    SceneLayer layer = {SCENE_LAYER_TRIANGLES, scene->vertices.count, count, mxi_scene_depth(scene, middle), texture};
    if (!mxi_scene_note(scene, SCENE_RESERVE(scene->vertices, count)) || !mxi_scene_add_layer(scene, layer))
        return false;
    memcpy(scene->vertices.items + scene->vertices.count, vertices, (size_t)count * sizeof *vertices);
    scene->vertices.count += count;
    return true;
}

bool mx_scene_draw_billboard_transformed(MxScene *scene, MxTexture texture, MxVec3 center, MxVec2 size,
                                         const MxRect *source, MxColor color, float rotation) {
    static const MxVec2 CORNERS[6] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    if (!SCENE_IS_OPEN(scene)) return false;
    if (!mxi_scene_planes_hold(scene->frustum, (MxBoundingSphere){center, mx_vec2_length(size) / 2})) return true;
    MxVec2 origin = MX_VEC2_ZERO, extent = MX_VEC2_ONE;
    if (source && mx_texture_is_valid(texture)) {
        MxVec2 whole = {(float)mx_texture_width(texture), (float)mx_texture_height(texture)};
        origin = mx_vec2_divide(mx_vec2((float)source->x, (float)source->y), whole);
        extent = mx_vec2_divide(mx_vec2((float)source->width, (float)source->height), whole);
    }
    // It turns clockwise, as a sprite does.
    MxVec3 right = mx_matrix_right(scene->camera_world), up = mx_matrix_up(scene->camera_world);
    float cosine = cosf(rotation), sine = sinf(rotation);
    MxVec3 across = mx_vec3_scale(mx_vec3_add_scaled(mx_vec3_scale(right, cosine), up, -sine), size.x);
    MxVec3 down = mx_vec3_scale(mx_vec3_add_scaled(mx_vec3_scale(up, cosine), right, sine), -size.y);
    MxVertexPositionColorTexture vertices[6];
    for (int i = 0; i < 6; i++) {
        vertices[i] = (MxVertexPositionColorTexture){
            mx_vec3_add_scaled(mx_vec3_add_scaled(center, across, CORNERS[i].x - 0.5f), down, CORNERS[i].y - 0.5f),
            color, mx_vec2_add(origin, mx_vec2_multiply(CORNERS[i], extent))};
    }
    return mx_scene_draw_triangles(scene, texture, vertices, 2);
}

bool mx_scene_draw_billboard(MxScene *scene, MxTexture texture, MxVec3 center, MxVec2 size, MxColor color) {
    return MX_NOT_NULL(scene) && mx_scene_draw_billboard_transformed(scene, texture, center, size, NULL, color, 0);
}

bool mx_scene_draw_text_transformed(MxScene *scene, MxSpriteFont font, const char *string, MxMatrix world,
                                    MxColor color) {
    if (!MX_NOT_NULL(string) || !SCENE_IS_OPEN(scene)) return false;
    if (!mx_matrix_is_finite(world)) return mxi_scene_refuse_not_finite(scene);
    if (!font.id) font = mx_device_default_font(scene->device);
    size_t size = strlen(string) + 1;
    float spacing = (float)mx_sprite_font_line_spacing(font);
    if (!mxi_scene_note(scene, spacing > 0 && size < INT32_MAX)) return false;
    MxVec2 extent = mx_sprite_font_measure_string(font, string);
    MxMatrix from_pixels = mx_matrix_create_scale(mx_vec3(1 / spacing, -1 / spacing, 1));
    mx_matrix_set_translation(&from_pixels, mx_vec3(-extent.x / (2 * spacing), extent.y / (2 * spacing), 0));
    SceneLayer layer = {SCENE_LAYER_TEXT, scene->texts.count,
                        .depth = mxi_scene_depth(scene, mx_matrix_translation(world))};
    if (!mxi_scene_note(scene, SCENE_RESERVE(scene->texts, 1) && SCENE_RESERVE(scene->characters, (int)size)) ||
        !mxi_scene_add_layer(scene, layer))
        return false;
    scene->texts.items[scene->texts.count++] =
        (SceneText){mx_matrix_multiply(from_pixels, world), font, color, scene->characters.count};
    memcpy(scene->characters.items + scene->characters.count, string, size);
    scene->characters.count += (int)size;
    return true;
}

bool mx_scene_draw_text(MxScene *scene, MxSpriteFont font, const char *string, MxVec3 center, float height,
                        MxColor color) {
    if (!MX_NOT_NULL(string) || !SCENE_IS_OPEN(scene)) return false;
    MxMatrix world = mx_matrix_multiply(mx_matrix_create_uniform_scale(height), scene->camera_world);
    mx_matrix_set_translation(&world, center);
    return mx_scene_draw_text_transformed(scene, font, string, world, color);
}

static bool draw_text(MxScene *scene, MxEffect effect, const SceneText *text) {
    MxSpriteBatchDesc desc = {.depth_stencil_state = &MX_DEPTH_STENCIL_STATE_DEPTH_READ,
                              .rasterizer_state = &MX_RASTERIZER_STATE_CULL_NONE,
                              .effect = effect};
    mx_effect_parameter_set_matrix(effect, "Placing", text->placing);
    if (!mx_sprite_batch_begin(scene->sprites, &desc)) return false;
    mx_sprite_batch_draw_string(scene->sprites, text->font, scene->characters.items + text->first_character,
                                MX_VEC2_ZERO, text->color);
    return mx_sprite_batch_end(scene->sprites);
}

bool mxi_scene_draw_flat_layers(MxScene *scene, int first, int *count) {
    const SceneLayer *layers = &scene->layers.items[first];
    MxEffect effect = mxi_scene_fixed_program(scene, SCENE_SOURCE_FLAT, &scene->shown);
    *count = 1;
    if (!effect.id) return false;
    if (layers->kind == SCENE_LAYER_TEXT) return draw_text(scene, effect, &scene->texts.items[layers->first]);

    while (first + *count < scene->layers.count && layers[*count].kind == SCENE_LAYER_TRIANGLES &&
           layers[*count].texture.id == layers->texture.id)
        ++*count;
    if (!SCENE_RESERVE(scene->sorted_vertices, scene->vertices.count)) return false;
    int total = 0;
    for (const SceneLayer *layer = layers; layer < layers + *count; layer++) {
        memcpy(scene->sorted_vertices.items + total, scene->vertices.items + layer->first,
               (size_t)layer->count * sizeof *scene->vertices.items);
        total += layer->count;
    }
    MxDevice *device = scene->device;
    MxSamplerState sampler = mxi_scene_choose_sampler(scene, MX_SAMPLER_STATE_LINEAR_CLAMP);
    return mx_effect_parameter_set_matrix(effect, "Placing", MX_MATRIX_IDENTITY) && mx_effect_apply(effect) &&
           mx_device_set_texture(device, 0, mxi_scene_texture_or_white(scene, layers->texture)) &&
           mx_device_set_sampler_state(device, 0, &sampler) &&
           mx_device_set_rasterizer_state(device, &MX_RASTERIZER_STATE_CULL_NONE) &&
           mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, scene->sorted_vertices.items,
                                          total / 3, &MX_VERTEX_POSITION_COLOR_TEXTURE);
}
