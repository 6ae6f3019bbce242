#include <manx/core.h>
#include <manx/graphics/animation_player.h>
#include <manx/import/model_import.h>
#include <manx/math/math_helper.h>
#include <manx/math/transform.h>

#include "kind.h"

#include <float.h>
#include <math.h>

enum {
    DEFAULT_SIDE = 512,
    DEFAULT_YAW = -35,
    DEFAULT_PITCH = 25,
    FIELD_OF_VIEW = 35
}; // pixels and degrees

static const float POSE_MARGIN = 1.2f;
static const MxColor BACKGROUND = {92, 104, 124, 255};

#ifdef MANX_HAVE_IMPORT

static bool is_importable(const ToolInput *input) {
    const char *const *extension = MX_IMPORT_EXTENSIONS;
    while (*extension && !tool_has_extension(input, *extension)) extension++;
    return *extension != NULL;
}

#define IMPORT_FORMATS ", glTF, GLB, FBX, X, OBJ"

#else

#define is_importable(input) false
#define mx_import_decode_model(source, data) false
#define IMPORT_FORMATS ""

#endif

static bool recognise(const ToolInput *input) {
    return mx_xnb_holds(input->bytes, &MX_XNB_MODEL) || is_importable(input);
}

static bool decode(const MxAssetSource *source, void *data) {
    return mx_xnb_is_recognized(source->bytes) ? MX_ASSET_MODEL.decode(source, data)
                                               : mx_import_decode_model(source, data);
}

static void free_data(void *data) {
    mx_model_data_free(data);
}

// A model that stops at plain data.
static const MxAssetType MODEL_DATA = {
    .name = "model", .data_size = sizeof(MxModelData), .decode = decode, .free_data = free_data};

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    const MxModelData *data = tool_load(input, &MODEL_DATA, NULL).pointer;
    if (!data) return false;
    const MxModelDesc *desc = &data->desc;
    int64_t parts = 0, vertices = 0, triangles = 0;
    for (const MxModelMeshDesc *mesh = desc->meshes; mesh < desc->meshes + desc->mesh_count; mesh++) {
        for (const MxModelPartDesc *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
            parts++, vertices += part->vertex_count, triangles += part->primitive_count;
        }
    }
    mx_json_write_string(json, "kind", "model");
    mx_json_write_int(json, "bones", desc->bone_count);
    mx_json_write_int(json, "meshes", desc->mesh_count);
    mx_json_write_int(json, "parts", parts);
    mx_json_write_int(json, "vertices", vertices);
    mx_json_write_int(json, "triangles", triangles);
    mx_json_begin_array(json, "textures");
    for (int i = 0; i < 2 * desc->material_count; i++) {
        if (data->textures[i].name) mx_json_write_string(json, NULL, data->textures[i].name);
    }
    mx_json_end(json);
    mx_json_begin_array(json, "clips");
    for (int i = 0; i < desc->clip_count; i++) {
        mx_json_begin_object(json, NULL);
        mx_json_write_string(json, "name", desc->clips[i].name);
        mx_json_write_float(json, "duration", desc->clips[i].duration);
        mx_json_end(json);
    }
    mx_json_end(json);
    if (data->xnb) tool_write_xnb_header(json, data->xnb);
    return true;
}

static bool choose_pose(const ToolInput *input, const MxModel *model, MxAnimationPlayer *player) {
    const char *name = tool_option(input, "--clip");
    const MxAnimationClip *clip = name ? mx_model_find_clip(model, name) : NULL;
    if (name && !clip) return mx_error_set_at(input->path, 0, "%s", mx_error());
    if (!name && tool_option(input, "--time") && model->clip_count > 0) clip = &model->clips[0];
    float time = 0;
    if (!tool_option_number(input, "--time", 0, FLT_MAX, &time) || !mx_animation_player_play(player, clip, false, 0))
        return false;
    mx_animation_player_set_time(player, time);
    return true;
}

// The model's own bounds, carried along by its bones' average movement, with room for outstretched limbs.
static MxBoundingSphere frame(const MxModel *model, const MxMatrix *pose) {
    MxBoundingSphere bounds = mx_model_bounding_sphere(model);
    MxMatrix *rest = mx_alloc((size_t)model->bone_count, sizeof *rest);
    if (!rest || !mx_model_copy_absolute_bone_transforms_to(model, rest, model->bone_count)) return bounds;
    MxVec3 total = MX_VEC3_ZERO;
    float moved = 0;
    for (int i = 0; i < model->bone_count; i++) {
        MxVec3 step = mx_vec3_subtract(mx_matrix_translation(pose[i]), mx_matrix_translation(rest[i]));
        total = mx_vec3_add(total, step);
        if (mx_vec3_length(step) > 0) moved++;
    }
    mx_free(rest);
    if (moved == 0) return bounds;
    return mx_bounding_sphere(mx_vec3_add_scaled(bounds.center, total, 1 / moved), bounds.radius * POSE_MARGIN);
}

// The model is turned, and moved into a unit sphere, so that the lights stay the same relative to the camera.
static bool draw(const ToolInput *input, ToolCanvas *canvas, MxModel *model, const MxMatrix *pose) {
    int width = DEFAULT_SIDE, height = DEFAULT_SIDE;
    float yaw = DEFAULT_YAW, pitch = DEFAULT_PITCH;
    if (!tool_option_size(input, "--size", &width, &height) || !tool_option_number(input, "--yaw", -360, 360, &yaw) ||
        !tool_option_number(input, "--pitch", -90, 90, &pitch) || !tool_canvas_begin(canvas, width, height)) {
        return false;
    }
    MxBoundingSphere bounds = frame(model, pose);
    MxMatrix world = mx_matrix_create_translation(mx_vec3_negate(bounds.center));
    world = mx_matrix_multiply(world, mx_matrix_create_uniform_scale(bounds.radius > 0 ? 1 / bounds.radius : 1));
    world = mx_matrix_multiply(world, mx_matrix_create_rotation_y(mx_to_radians(-yaw)));
    world = mx_matrix_multiply(world, mx_matrix_create_rotation_x(mx_to_radians(pitch)));
    float aspect = (float)width / (float)height, half_view = mx_to_radians(FIELD_OF_VIEW) / 2;
    float distance = 1 / sinf(atanf(tanf(half_view) * fminf(aspect, 1)));
    MxMatrix view = mx_matrix_create_translation(mx_vec3(0, 0, -distance));
    MxMatrix projection = mx_matrix_create_perspective_field_of_view(2 * half_view, aspect, distance / 8, distance * 4);
    mx_device_clear(tool_canvas_device(canvas), BACKGROUND);
    mx_model_enable_default_lighting(model);
    return mx_model_draw_posed(model, pose, world, view, projection) ||
           mx_error_set_at(input->path, 0, "%s", mx_error());
}

// A model's textures are often left behind when it is copied, and it is still worth seeing without them.
static bool decode_with_optional_textures(const MxAssetSource *source, void *decoded) {
    MxModelData *data = decoded;
    if (!decode(source, data)) return false;
    for (int i = 0; i < 2 * data->desc.material_count; i++) data->textures[i].is_optional = true;
    return true;
}

static bool render(const ToolInput *input, ToolCanvas *canvas) {
    static MxAssetType lenient_model;
    lenient_model = MX_ASSET_MODEL;
    lenient_model.decode = decode_with_optional_textures;
    MxModel *model = tool_load(input, &lenient_model, NULL).pointer;
    MxAnimationPlayer *player = model ? mx_animation_player_create(model) : NULL;
    bool ok =
        player && choose_pose(input, model, player) && draw(input, canvas, model, mx_animation_player_pose(player));
    mx_animation_player_destroy(player);
    return ok;
}

const ToolKind tool_kind_model = {
    .formats = "Models: XNB" IMPORT_FORMATS,
    .recognise = recognise,
    .inspect = inspect,
    .render = render,
    .options = (const ToolOption[]){{"--size", "WxH", "of the picture; default 512x512"},
                                    {"--yaw", "DEGREES", "how far round from +Z the camera is; default -35"},
                                    {"--pitch", "DEGREES", "how far above; default 25"},
                                    {"--clip", "NAME", "the animation to show"},
                                    {"--time", "SECONDS", "how far into it, or into the first clip"},
                                    {0}},
};
