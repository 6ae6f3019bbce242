// 10,000 moving objects of 20 kinds: through the scene kit with the sun's shadows, and one by one with none.
#include "contenders.h"
#include "workload.h"

#include <manx/graphics.h>
#include <manx/scene.h>

enum {
    OBJECT_COUNT = 10000,
    KIND_COUNT = 20,
    ROW_LENGTH = 100,
};

static const MxVec3 HUES[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static MxModel *models[KIND_COUNT];
static MxScene *scene;
static MxMatrix worlds[OBJECT_COUNT];

static MxModel *create_model(MxDevice *device, int kind) {
    MxMeshDesc shape = {.shape = (MxMeshShape)(kind % (MX_MESH_SHAPE_TORUS + 1)), .segments = 4 + kind / 7};
    MxMeshData data;
    if (!mx_mesh_data_generate(&shape, &data)) return NULL;
    MxModelMaterial material = mx_model_material_default(MX_EFFECT_KIND_BASIC);
    material.diffuse_color = mx_vec3_scale(HUES[kind % MX_COUNT_OF(HUES)], 1 - 0.5f * (float)kind / KIND_COUNT);
    MxModelPartDesc part = {.vertex_count = data.vertex_count, .primitive_count = data.index_count / 3};
    MxModelDesc desc = {.bones = &(MxModelBone){.name = "", .parent = -1, .transform = MX_MATRIX_IDENTITY},
                        .meshes = &(MxModelMeshDesc){.name = "", .parts = &part, .part_count = 1},
                        .vertex_buffers = &(MxVertexBufferDesc){.declaration = &MX_VERTEX_POSITION_NORMAL_TEXTURE,
                                                                .vertex_count = data.vertex_count,
                                                                .vertices = data.vertices},
                        .index_buffers = &(MxIndexBufferDesc){.index_count = data.index_count, .indices = data.indices},
                        .materials = &material};
    desc.bone_count = desc.mesh_count = desc.vertex_buffer_count = desc.index_buffer_count = desc.material_count = 1;
    MxModel *model = mx_model_create(device, &desc);
    mx_mesh_data_free(&data);
    if (model) mx_model_enable_default_lighting(model);
    return model;
}

// The camera sees every object, and each casts a shadow, so culling saves nothing.
static bool run_round(double *cost) {
    for (int i = 0; i < OBJECT_COUNT; i++) {
        int row = i / ROW_LENGTH;
        MxVec3 place = {(float)(i % ROW_LENGTH) - ROW_LENGTH / 2.0f, 0, (float)row - ROW_LENGTH / 2.0f};
        worlds[i] = mx_matrix_create_rotation_y(workload_random(0, MX_TWO_PI));
        mx_matrix_set_translation(&worlds[i], mx_vec3_add(place, workload_random_vec3(0.3f)));
    }
    MxMatrix view = mx_matrix_create_look_at(mx_vec3(0, 70, 110), MX_VEC3_ZERO, MX_VEC3_UP);
    MxMatrix projection = mx_matrix_create_perspective_field_of_view(1, (float)SCREEN_WIDTH / SCREEN_HEIGHT, 1, 400);
    double start = worker_now();
    bool ok = true;
    if (scene) {
        ok = mx_scene_begin(scene, view, projection);
        for (int i = 0; i < OBJECT_COUNT; i++) mx_scene_draw_model(scene, models[i % KIND_COUNT], worlds[i], NULL);
        ok = ok && mx_scene_end(scene) && mx_scene_stats(scene).visible_count == OBJECT_COUNT;
    } else {
        mx_device_clear(drawing_device(), MX_COLOR_BLACK);
        for (int i = 0; i < OBJECT_COUNT; i++) ok &= mx_model_draw(models[i % KIND_COUNT], worlds[i], view, projection);
    }
    ok = ok && mx_device_present(drawing_device());
    *cost = (worker_now() - start) / OBJECT_COUNT;
    return ok;
}

static bool prepare(int uses_scene) {
    MxDevice *device = drawing_device();
    for (int i = 0; i < KIND_COUNT; i++) {
        models[i] = device ? create_model(device, i) : NULL;
        if (!models[i]) return false;
    }
    if (uses_scene) {
        scene = mx_scene_create(device, &(MxSceneDesc){.quality = MX_SCENE_QUALITY_HIGH});
        if (!scene) return false;
        mx_scene_environment(scene)->shadow_distance = 250;
        mx_scene_environment(scene)->background = MX_COLOR_BLACK;
    }
    double unused;
    return run_round(&unused); // the first frame compiles shaders
}

// The two light their objects differently, so the evidence is which of red, green and blue is strongest in each pixel.
static int hue_evidence(float values[MAX_EVIDENCE]) {
    int count = drawing_evidence(values);
    for (float *rgb = values; rgb < values + count; rgb += 3) {
        float strongest = fmaxf(rgb[0], fmaxf(rgb[1], rgb[2]));
        for (int i = 0; i < 3; i++) rgb[i] = strongest > 0 && rgb[i] == strongest ? 255 : 0;
    }
    return count;
}

const Contender SCENE_CONTENDERS[] = {
    {"scene", true, prepare, run_round, hue_evidence},
    {"model-loop", false, prepare, run_round, hue_evidence},
    {0},
};
