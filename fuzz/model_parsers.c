#include <manx/content.h>
#include <manx/graphics.h>

#include "parsers.h"

#define MOST_PICKED_TRIANGLES 20000 // larger models are loaded and posed, but not picked
#define PLAYED_CLIPS 4

static bool use_model(const MxModel *model) {
    MxAnimationPlayer *player = mx_animation_player_create(model);
    if (!player) return false;
    for (int i = 0; i < model->clip_count && i < PLAYED_CLIPS; i++) {
        const MxAnimationClip *clip = &model->clips[i];
        mx_animation_player_play(player, clip, true, clip->duration);
        mx_animation_player_set_layer(player, i,
                                      (MxAnimationLayer){.clip = clip, .weight = 0.5f, .is_additive = i & 1});
        mx_animation_player_update(player, clip->duration / 3);
    }
    if (mx_model_triangle_count(model) <= MOST_PICKED_TRIANGLES) {
        mx_model_ray_cast(model, mx_animation_player_pose(player), mx_animation_player_morph_weights(player),
                          MX_MATRIX_IDENTITY, mx_ray(mx_vec3(0.2f, 0.2f, 5), MX_VEC3_FORWARD), NULL);
    }
    for (int i = 0; i < model->camera_count; i++) mx_model_camera_projection(&model->cameras[i], 0);
    mx_animation_player_destroy(player);
    return true;
}

// Releases the data.
static bool use_data(bool is_decoded, MxModelData *data) {
    MxModel *model = is_decoded ? mx_model_create_without_device(&data->desc) : NULL;
    bool parsed = model && use_model(model);
    mx_model_destroy(model);
    mx_model_data_free(data);
    return parsed;
}

// The reader runs with no content manager behind it, so a file's name is refused rather than looked for on disk.
bool parse_gltf(MxBytes bytes) {
    MxModelData data = {0};
    return use_data(mx_model_data_decode_gltf(&(MxAssetSource){.path = "input", .bytes = bytes}, &data), &data);
}

bool parse_vox(MxBytes bytes) {
    MxModelData data = {0};
    return use_data(mx_model_data_decode_vox(bytes, "input", &data), &data);
}

typedef bool DecodeWithOptions(const MxAssetSource *file, const MxModelOptions *options, MxModelData *data);

// As the file has it, and then through every step of the processor.
static bool parse_both_ways(DecodeWithOptions *decode, MxBytes bytes) {
    static const MxModelOptions EVERYTHING = {.xna_pipeline = true,
                                              .scale = 2,
                                              .rotation = {90, 30, 0},
                                              .swap_winding_order = true,
                                              .generate_tangents = true,
                                              .premultiply_vertex_colors = true,
                                              .default_effect = MX_EFFECT_KIND_ALPHA_TEST};
    const MxAssetSource file = {.path = "input", .bytes = bytes};
    MxModelData plain = {0}, processed = {0};
    return use_data(decode(&file, NULL, &plain), &plain) &&
           use_data(decode(&file, &EVERYTHING, &processed), &processed);
}

bool parse_x(MxBytes bytes) {
    return parse_both_ways(mx_model_data_decode_x, bytes);
}

bool parse_fbx(MxBytes bytes) {
    return parse_both_ways(mx_model_data_decode_fbx, bytes);
}
