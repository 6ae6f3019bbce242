// 100 animated characters, each posed and drawn: skinned in the vertex shader, or on the CPU.
#include "contenders.h"
#include "workload.h"

#include <manx/content.h>
#include <manx/graphics.h>

enum {
    ROW_LENGTH = 10,
    CHARACTER_COUNT = ROW_LENGTH * ROW_LENGTH,
};

static const float STEP = 1 / 60.0f;

static MxModel *model;
static MxAnimationPlayer *players[CHARACTER_COUNT];
static MxMatrix worlds[CHARACTER_COUNT], view, projection;

// A BasicEffect cannot skin, so the model does it on the CPU.
static bool use_basic_effects(MxDevice *device) {
    for (int m = 0; m < model->mesh_count; m++) {
        for (int p = 0; p < model->meshes[m].part_count; p++) {
            MxModelMeshPart *part = &model->meshes[m].parts[p];
            MxEffect basic = mx_basic_effect_create(device);
            if (!mx_effect_is_valid(basic)) return false;
            mx_effect_set_diffuse_color(basic, mx_effect_diffuse_color(part->effect));
            mx_effect_set_specular_color(basic, mx_effect_specular_color(part->effect));
            mx_effect_set_specular_power(basic, mx_effect_specular_power(part->effect));
            mx_effect_set_texture(basic, mx_effect_texture(part->effect));
            mx_basic_effect_set_texture_enabled(basic, true);
            part->effect = basic;
        }
    }
    return true;
}

// They stand in a grid that fills the screen, each at its own moment of one of the clips.
static bool place_characters(void) {
    MxBoundingSphere sphere = mx_model_bounding_sphere(model);
    float pitch = 1.2f * sphere.radius, side = pitch * ROW_LENGTH;
    view = mx_matrix_create_look_at(mx_vec3(0, 0, side), MX_VEC3_ZERO, MX_VEC3_UP);
    projection = mx_matrix_create_orthographic(side, side, side / 2, 2 * side);
    for (int i = 0; i < CHARACTER_COUNT; i++) {
        int row = i / ROW_LENGTH;
        MxVec3 place = {((float)(i % ROW_LENGTH) + 0.5f) * pitch - side / 2, (float)row * pitch - side / 2, 0};
        worlds[i] = mx_matrix_create_rotation_y(workload_random(0, MX_TWO_PI));
        mx_matrix_set_translation(&worlds[i], place);
        const MxAnimationClip *clip = &model->clips[i % model->clip_count];
        players[i] = mx_animation_player_create(model);
        if (!players[i] || !mx_animation_player_play(players[i], clip, true, 0)) return false;
        mx_animation_player_set_time(players[i], workload_random(0, clip->duration));
    }
    return true;
}

static bool prepare(int is_on_cpu) {
    MxDevice *device = drawing_device();
    MxContentManager *content = device ? mx_content_create(&(MxContentDesc){.device = device}) : NULL;
    model = content ? mx_content_load_model(content, BENCH_CHARACTER) : NULL;
    if (!model || (is_on_cpu && !use_basic_effects(device))) return false;
    mx_model_enable_default_lighting(model);
    return place_characters();
}

static bool run_round(double *cost) {
    bool ok = true;
    double start = worker_now();
    mx_device_clear(drawing_device(), MX_COLOR_BLACK);
    for (int i = 0; ok && i < CHARACTER_COUNT; i++) {
        mx_animation_player_update(players[i], STEP);
        ok = mx_model_draw_posed(model, mx_animation_player_pose(players[i]), worlds[i], view, projection);
    }
    ok = ok && mx_device_present(drawing_device());
    *cost = (worker_now() - start) / 1e3 / CHARACTER_COUNT;
    return ok;
}

const Contender CHARACTER_CONTENDERS[] = {
    {"characters", false, prepare, run_round, drawing_evidence},
    {"characters-on-cpu", true, prepare, run_round, drawing_evidence},
    {0},
};
