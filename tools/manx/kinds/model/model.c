#include <manx/core.h>
#include <manx/graphics/animation_player.h>
#include <manx/graphics/model_geometry.h>
#include <manx/import/model_import.h>
#include <manx/math/math_helper.h>
#include <manx/math/transform.h>
#include <manx/scene.h>

#include "kind.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    DEFAULT_SIDE = 512,
    DEFAULT_YAW = -35,
    DEFAULT_PITCH = 25,
    FIELD_OF_VIEW = 35
}; // pixels and degrees

static const float POSE_MARGIN = 1.1f;
static const float STUDIO_BLOOM = 0.15f; // a strong emission glows, and a white label does not tint its neighbours
static const int64_t MAX_MEASURED_TRIANGLES = MX_MODEL_MAX_INDICES / 3; // instances can multiply them far beyond it
static const MxColor BACKGROUND = {92, 104, 124, 255};

#ifdef MANX_HAVE_IMPORT

static bool is_importable(const ToolInput *input) {
    return tool_has_extension_among(input, MX_IMPORT_EXTENSIONS);
}

#define IMPORT_FORMATS ", OBJ"

#else

#define is_importable(input) false
#define mx_import_decode_model_with(source, options, data) MX_ASSET_MODEL.decode(source, data)
#define IMPORT_FORMATS ""

#endif

static bool is_gltf(const char *path) {
    MxText extension = mx_text(mx_path_extension(path));
    return mx_text_equals_ignore_case(extension, ".gltf") || mx_text_equals_ignore_case(extension, ".glb");
}

static bool recognise(const ToolInput *input) {
    return mx_xnb_holds(input->bytes, &MX_XNB_MODEL) || is_gltf(input->path) || tool_has_extension(input, ".fbx") ||
           tool_has_extension(input, ".x") || tool_has_extension(input, ".vox") || is_importable(input);
}

static bool decode(const MxAssetSource *source, void *data) {
    bool is_vox = mx_text_equals_ignore_case(mx_text(mx_path_extension(source->path)), ".vox");
    if (is_vox || mx_xnb_is_recognized(source->bytes)) return MX_ASSET_MODEL.decode(source, data);
    if (!is_gltf(source->path)) return mx_import_decode_model_with(source, source->options, data);
    if (mx_model_data_decode_gltf(source, data)) return mx_model_data_process(data, source->path, source->options);
    // The import kit would also get a model out of files whose materials it cannot read, which here would mislead.
    const char *lacking = ((MxModelData *)data)->unsupported;
    if (!lacking || (strcmp(lacking, "KHR_draco_mesh_compression") != 0 && strcmp(lacking, "glTF 1.0") != 0))
        return false;
    mx_model_data_free(data);
    return mx_import_decode_model_with(source, source->options, data);
}

static void free_data(void *data) {
    mx_model_data_free(data);
}

// A model that stops at plain data.
static const MxAssetType MODEL_DATA = {.name = "model",
                                       .options_size = sizeof(MxModelOptions),
                                       .data_size = sizeof(MxModelData),
                                       .decode = decode,
                                       .free_data = free_data};

static MxAsset load(const ToolInput *input, const MxAssetType *type) {
    return tool_load(input, type, &(MxModelOptions){.xna_pipeline = tool_option(input, "--xna") != NULL});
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

static bool visit_posed(const MxAnimationPlayer *player, bool (*visit)(const MxModelTriangle *triangle, void *user),
                        void *user) {
    const MxModel *model = mx_animation_player_model(player);
    return mx_model_triangle_count(model) <= MAX_MEASURED_TRIANGLES &&
           mx_model_visit_triangles(model, mx_animation_player_pose(player), mx_animation_player_morph_weights(player),
                                    MX_MATRIX_IDENTITY, visit, user);
}

// Of the triangles in a pose. The sums are doubles because there may be millions of terms.
typedef struct Extent {
    bool has_triangles;
    MxBoundingBox box;
    double area, x, y, z;
} Extent;

static bool add_triangle(const MxModelTriangle *triangle, void *user) {
    Extent *extent = user;
    MxVec3 a = triangle->corners[0], b = triangle->corners[1], c = triangle->corners[2];
    double area = mx_vec3_length(mx_vec3_cross(mx_vec3_subtract(b, a), mx_vec3_subtract(c, a)));
    if (!isfinite(area)) return true;
    MxBoundingBox box = mx_bounding_box_create_from_points(triangle->corners, 3);
    extent->box = extent->has_triangles ? mx_bounding_box_create_merged(extent->box, box) : box;
    extent->has_triangles = true;
    extent->area += area;
    extent->x += area * ((double)a.x + b.x + c.x) / 3;
    extent->y += area * ((double)a.y + b.y + c.y) / 3;
    extent->z += area * ((double)a.z + b.z + c.z) / 3;
    return true;
}

static void write_point(MxJsonWriter *json, const char *key, MxVec3 point) {
    mx_json_begin_array(json, key);
    mx_json_write_float(json, NULL, point.x);
    mx_json_write_float(json, NULL, point.y);
    mx_json_write_float(json, NULL, point.z);
    mx_json_end(json);
}

static bool write_extent(const ToolInput *input, const MxModelDesc *desc, MxJsonWriter *json) {
    MxModel *model = mx_model_create_without_device(desc);
    MxAnimationPlayer *player = model ? mx_animation_player_create(model) : NULL;
    bool ok = player && choose_pose(input, model, player);
    Extent extent = {0};
    if (ok && visit_posed(player, add_triangle, &extent) && extent.has_triangles) {
        mx_json_begin_array(json, "bounds");
        write_point(json, NULL, extent.box.min);
        write_point(json, NULL, extent.box.max);
        mx_json_end(json);
        double area = extent.area;
        write_point(json, "center",
                    area > 0 ? mx_vec3((float)(extent.x / area), (float)(extent.y / area), (float)(extent.z / area))
                             : mx_bounding_box_center(extent.box));
    }
    mx_animation_player_destroy(player);
    mx_model_destroy(model);
    return ok;
}

static void write_counts(const MxModelDesc *desc, MxJsonWriter *json) {
    int64_t parts = 0, vertices = 0, triangles = 0;
    for (const MxModelMeshDesc *mesh = desc->meshes; mesh < desc->meshes + desc->mesh_count; mesh++) {
        for (const MxModelPartDesc *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
            parts++, vertices += part->vertex_count, triangles += part->primitive_count;
        }
    }
    mx_json_write_int(json, "bones", desc->bone_count);
    mx_json_write_int(json, "meshes", desc->mesh_count);
    mx_json_write_int(json, "parts", parts);
    mx_json_write_int(json, "vertices", vertices);
    mx_json_write_int(json, "triangles", triangles);
    mx_json_write_int(json, "morph_weights", desc->morph_weight_count);
    mx_json_write_int(json, "cameras", desc->camera_count);
    mx_json_write_int(json, "lights", desc->light_count);
}

static bool is_among(const char *name, const MxModelTextureSource *textures, int count) {
    for (int i = 0; i < count; i++) {
        if (textures[i].name && strcmp(textures[i].name, name) == 0) return true;
    }
    return false;
}

// Those that neither a stock effect nor the surface uses.
static void write_other_textures(const MxModelData *data, size_t material, MxJsonWriter *json) {
    const MxModelMaterialSource *source = &data->material_sources[material];
    for (int i = 0; i < source->parameter_count; i++) {
        const char *name = source->parameters[i].texture.name;
        if (name && !is_among(name, &data->textures[2 * material], 2) &&
            !is_among(name, &data->map_textures[MX_MODEL_MAP_KIND_COUNT * material], MX_MODEL_MAP_KIND_COUNT)) {
            mx_json_write_string(json, NULL, name);
        }
    }
}

static void write_textures(const MxModelData *data, MxJsonWriter *json) {
    mx_json_begin_array(json, "textures");
    for (int i = 0; i < 2 * data->desc.material_count; i++) {
        if (data->textures[i].name) mx_json_write_string(json, NULL, data->textures[i].name);
    }
    for (int i = 0; data->map_textures && i < MX_MODEL_MAP_KIND_COUNT * data->desc.material_count; i++) {
        bool is_listed = i % MX_MODEL_MAP_KIND_COUNT == MX_MODEL_MAP_KIND_BASE_COLOR;
        if (data->map_textures[i].name && !is_listed) mx_json_write_string(json, NULL, data->map_textures[i].name);
    }
    for (int i = 0; data->material_sources && i < data->desc.material_count; i++)
        write_other_textures(data, (size_t)i, json);
    mx_json_end(json);
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    const MxModelData *data = load(input, &MODEL_DATA).pointer;
    if (!data) return false;
    const MxModelDesc *desc = &data->desc;
    mx_json_write_string(json, "kind", "model");
    write_counts(desc, json);
    write_textures(data, json);
    mx_json_begin_array(json, "clips");
    for (int i = 0; i < desc->clip_count; i++) {
        mx_json_begin_object(json, NULL);
        mx_json_write_string(json, "name", desc->clips[i].name);
        mx_json_write_float(json, "duration", desc->clips[i].duration);
        mx_json_end(json);
    }
    mx_json_end(json);
    if (data->xnb) tool_write_xnb_header(json, data->xnb);
    return write_extent(input, desc, json);
}

static bool reach_triangle(const MxModelTriangle *triangle, void *user) {
    MxBoundingSphere *sphere = user;
    for (int i = 0; i < 3; i++) {
        float distance = mx_vec3_distance(triangle->corners[i], sphere->center);
        if (distance > sphere->radius && isfinite(distance)) sphere->radius = distance;
    }
    return true;
}

// At rest, the model's own sphere. A clip may take it anywhere, so then it is one around the posed triangles.
static MxBoundingSphere frame(const MxAnimationPlayer *player, bool is_posed) {
    Extent extent = {0};
    if (!is_posed || !visit_posed(player, add_triangle, &extent) || !extent.has_triangles) {
        return mx_model_bounding_sphere(mx_animation_player_model(player));
    }
    MxBoundingSphere sphere = {mx_bounding_box_center(extent.box), 0};
    visit_posed(player, reach_triangle, &sphere);
    return mx_bounding_sphere(sphere.center, sphere.radius * POSE_MARGIN);
}

// A studio: a grey sky that is brighter above, and a white key light from over the camera's shoulder.
static bool draw_with_scene(MxDevice *device, const MxAnimationPlayer *player, MxMatrix world, MxMatrix view,
                            MxMatrix projection) {
    MxScene *scene = mx_scene_create(device, &(MxSceneDesc){.quality = MX_SCENE_QUALITY_HIGH, .no_shadows = true});
    if (!scene) return false;
    MxSceneEnvironment *studio = mx_scene_environment(scene);
    studio->zenith = studio->sun_color = MX_COLOR_WHITE;
    studio->horizon = mx_color_from_rgb(170, 170, 170);
    studio->ground = mx_color_from_rgb(80, 80, 80);
    studio->background = BACKGROUND;
    studio->bloom = STUDIO_BLOOM;
    studio->to_sun = mx_vec3(-1, 2, 2);
    studio->sun_intensity = 2;
    studio->sky_light = 1;
    bool ok = mx_scene_begin(scene, view, projection) && mx_scene_draw_player(scene, player, world, NULL) &&
              mx_scene_end(scene);
    mx_scene_destroy(scene);
    return ok;
}

// The model is turned, and moved into a unit sphere, so that the lights stay the same relative to the camera.
static bool draw(const ToolInput *input, ToolCanvas *canvas, MxModel *model, const MxAnimationPlayer *player) {
    int width = DEFAULT_SIDE, height = DEFAULT_SIDE;
    float yaw = DEFAULT_YAW, pitch = DEFAULT_PITCH;
    if (!tool_option_size(input, "--size", &width, &height) || !tool_option_number(input, "--yaw", -360, 360, &yaw) ||
        !tool_option_number(input, "--pitch", -90, 90, &pitch) || !tool_canvas_begin(canvas, width, height)) {
        return false;
    }
    MxBoundingSphere bounds = frame(player, mx_animation_player_clip(player) || tool_option(input, "--pbr"));
    MxMatrix world = mx_matrix_create_translation(mx_vec3_negate(bounds.center));
    world = mx_matrix_multiply(world, mx_matrix_create_uniform_scale(bounds.radius > 0 ? 1 / bounds.radius : 1));
    world = mx_matrix_multiply(world, mx_matrix_create_rotation_y(mx_to_radians(-yaw)));
    world = mx_matrix_multiply(world, mx_matrix_create_rotation_x(mx_to_radians(pitch)));
    float aspect = (float)width / (float)height, half_view = mx_to_radians(FIELD_OF_VIEW) / 2;
    float distance = 1 / sinf(atanf(tanf(half_view) * fminf(aspect, 1)));
    MxMatrix view = mx_matrix_create_translation(mx_vec3(0, 0, -distance));
    MxMatrix projection = mx_matrix_create_perspective_field_of_view(2 * half_view, aspect, distance / 8, distance * 4);
    if (tool_option(input, "--pbr")) {
        return draw_with_scene(tool_canvas_device(canvas), player, world, view, projection) ||
               mx_error_set_at(input->path, 0, "%s", mx_error());
    }
    mx_device_clear(tool_canvas_device(canvas), BACKGROUND);
    mx_model_enable_default_lighting(model);
    return mx_animation_player_draw(player, world, view, projection) ||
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
    MxModel *model = load(input, &lenient_model).pointer;
    MxAnimationPlayer *player = model ? mx_animation_player_create(model) : NULL;
    bool ok = player && choose_pose(input, model, player) && draw(input, canvas, model, player);
    mx_animation_player_destroy(player);
    return ok;
}

static bool check(const ToolInput *input) {
    static MxAssetType any_model;
    any_model = MX_ASSET_MODEL;
    any_model.decode = decode;
    return tool_load(input, &any_model, NULL).pointer != NULL;
}

const ToolKind tool_kind_model = {
    .formats = "Models: glTF, GLB, FBX, X, VOX, XNB" IMPORT_FORMATS,
    .recognise = recognise,
    .inspect = inspect,
    .render = render,
    .check = check,
    .options = (const ToolOption[]){{"--size", "WxH", "of the picture; default 512x512"},
                                    {"--yaw", "DEGREES", "how far round from +Z the camera is; default -35"},
                                    {"--pitch", "DEGREES", "how far above; default 25"},
                                    {"--clip", "NAME", "the animation to show"},
                                    {"--time", "SECONDS", "how far into it, or into the first clip"},
                                    {"--pbr", NULL, "draw it with the scene kit, and all of its material"},
                                    {"--xna", NULL, "with the axes, units and bones that XNA's pipeline would give"},
                                    {0}},
};
