// Has shaders compiled before play needs them. A driver finishes a shader only when it is drawn with, to suit the
// states, the textures and the vertices, so each also takes part in a frame that changes no pixel.
#include "state.h"

#include <string.h>

static const float FAR_BELOW = -1e6f;

// A software renderer has a shader for each of these.
typedef enum Lamps {
    LAMPS_NONE,
    LAMPS_PLAIN,
    LAMPS_SHADOWED,
    LAMPS_COUNT,
} Lamps;

static bool compile_batch(MxScene *scene, SceneBatchKey key, const SceneLook *look) {
    static const unsigned OPTIONS[LAMPS_COUNT] = {0, SCENE_OPTION_LAMPS,
                                                  SCENE_OPTION_LAMPS | SCENE_OPTION_LAMP_SHADOWS};
    if (!mx_vertex_buffer_is_valid(key.vertex_buffer)) return mx_error_misuse("a model with no device cannot be drawn");
    for (int is_faded = 0; is_faded < 2; is_faded++) {
        SceneBatch batch;
        key.flags |= is_faded ? SCENE_BATCH_FADED : 0;
        mxi_scene_describe_batch(scene, &key, look, &batch);
        for (int i = 0; i < LAMPS_COUNT; i++)
            if (!mxi_scene_lit_program(scene, &batch, &scene->environment, OPTIONS[i]).id) return false;
        if ((scene->sun_shadows.id || scene->has_flat_shadows) && !batch.is_translucent &&
            !mxi_scene_batch_program(scene, &batch, true).id)
            return false;
    }
    return true;
}

static bool compile_all(MxScene *scene, const MxModel *model, const SceneLook *look) {
    SceneSource last = scene->is_hdr ? SCENE_SOURCE_POST : SCENE_SOURCE_FLAT;
    for (SceneSource source = SCENE_SOURCE_SKY; source <= last; source++)
        if (!mxi_scene_fixed_program(scene, source, &scene->environment).id) return false;
    if (!model) return compile_batch(scene, (SceneBatchKey){.vertex_buffer = scene->shapes[0][0].vertex_buffer}, look);
    for (const MxModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        for (int i = 0; i < mesh->part_count + mesh->line_part_count; i++) {
            const MxModelMeshPart *part = &mesh->parts[i];
            SceneBatchKey key = {.vertex_buffer = part->vertex_buffer,
                                 .joint_count = part->joint_count,
                                 .flags = part->is_lines ? SCENE_BATCH_LINES : 0,
                                 .surface = part->surface};
            if (!compile_batch(scene, key, look)) return false;
        }
    }
    return true;
}

// Nothing is culled, and then the driver finds every vertex to be behind the eye.
static bool begin_rehearsal(MxScene *scene) {
    if (!mx_scene_begin(scene, MX_MATRIX_IDENTITY, mx_matrix_create_orthographic(1, 1, 0, 1))) return false;
    scene->is_rehearsal = true;
    memset(scene->frustum, 0, sizeof scene->frustum);
    scene->view = (MxMatrix){0}; // for the sky
    scene->uniforms.camera = (MxMatrix){.m44 = -1};
    scene->shown.floor_height = FAR_BELOW;
    return true;
}

static bool rehearse(MxScene *scene, const MxModel *model, const MxSceneMaterial *material, Lamps lamps) {
    if (!begin_rehearsal(scene)) return false;
    if (model)
        mx_scene_draw_model(scene, model, MX_MATRIX_IDENTITY, material);
    else
        mx_scene_draw_shape(scene, MX_MESH_SHAPE_CUBE, MX_MATRIX_IDENTITY, material);
    mx_scene_draw_billboard(scene, MX_NO_TEXTURE, MX_VEC3_ZERO, MX_VEC2_ONE, MX_COLOR_WHITE);
    MxSceneLight lamp = {MX_SCENE_LIGHT_KIND_SPOT, .intensity = 1, .casts_shadows = lamps == LAMPS_SHADOWED};
    if (lamps != LAMPS_NONE) mx_scene_add_light(scene, lamp);
    for (SceneItem *item = scene->items.items; item < scene->items.items + scene->items.count; item++)
        if (item->views & SCENE_VIEW_CASTS) item->views |= 1; // the first cascade
    MxSceneStats stats = scene->stats;
    bool ok = mx_scene_end(scene);
    stats.shader_count = scene->stats.shader_count;
    scene->stats = stats;
    return ok;
}

bool mx_scene_prepare(MxScene *scene, const MxModel *model, const MxSceneMaterial *material) {
    SceneLook look = {0};
    if (!MX_NOT_NULL(scene) || (material && !mxi_scene_make_look(material, false, &look))) return false;
    if (scene->has_begun) return mx_error_misuse("a scene cannot be prepared between mx_scene_begin and mx_scene_end");
    if (!compile_all(scene, model, &look)) return false;
    for (Lamps lamps = scene->is_software ? LAMPS_NONE : LAMPS_SHADOWED; lamps < LAMPS_COUNT; lamps++)
        if (!rehearse(scene, model, material, lamps)) return false;
    return true;
}
