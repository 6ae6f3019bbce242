#include "scene.h"

#include <manx/content/archive.h>

#define MAX_FILE_SIZE (1 << 20)
#define SEGMENTS 28
#define TORUS_THICKNESS 0.09f
#define GROUND_THICKNESS 2.0f

static const char *const SHAPE_NAMES[SHAPE_COUNT] = {"box", "sphere", "capsule", "plane", "cylinder", "cone", "torus"};

static bool read_numbers(MxText rest, float *numbers, int count) {
    MxText word;
    for (int i = 0; i < count; i++) {
        if (!mx_text_next_word(&rest, &word) || !mx_text_parse_float(word, &numbers[i]))
            return mx_error_set("expected %d numbers", count);
    }
    return !mx_text_next_word(&rest, &word) || mx_error_set("expected only %d numbers", count);
}

static const Model *find_model(const Scene *scene, MxText name) {
    for (int i = 0; i < scene->model_count; i++) {
        if (mx_text_equals_ignore_case(name, scene->models[i].name)) return &scene->models[i];
    }
    mx_error_set("there is no model \"%.*s\"", MX_TEXT_ARGS(name));
    return NULL;
}

static MxMatrix placement(const float position[3], MxVec3 scale, float yaw, float pitch) {
    MxQuat rotation = mx_quat_create_from_yaw_pitch_roll(mx_to_radians(yaw), mx_to_radians(pitch), 0);
    return mx_matrix_compose(scale, rotation, mx_vec3(position[0], position[1], position[2]));
}

static bool add_model(Scene *scene, MxText name) {
    if (scene->model_count == MAX_MODELS) return mx_error_set("more than %d models", MAX_MODELS);
    Model *model = &scene->models[scene->model_count++];
    if (name.size == 0 || name.size >= sizeof model->name)
        return mx_error_set("a model needs a name of up to %zu bytes", sizeof model->name - 1);
    memcpy(model->name, name.data, name.size);
    model->parts = &scene->parts[scene->part_count];
    return true;
}

static bool add_part(Scene *scene, MxMeshShape shape, MxText rest) {
    float n[11] = {0};
    if (scene->model_count == 0) return mx_error_set("a shape must come after a \"model\" line");
    if (scene->part_count == MAX_PARTS) return mx_error_set("more than %d shapes", MAX_PARTS);
    if (!read_numbers(rest, n, MX_COUNT_OF(n))) return false;
    Part part = {shape, placement(n, mx_vec3(n[3], n[4], n[5]), n[6], n[7]),
                 mx_vec3_divide_scalar(mx_vec3(n[8], n[9], n[10]), 255)};
    scene->parts[scene->part_count++] = part;
    Model *model = &scene->models[scene->model_count - 1];
    MxVec3 size = mx_vec3(1, shape == MX_MESH_SHAPE_TORUS ? TORUS_THICKNESS : 1, 1);
    MxBoundingBox bounds =
        mx_bounding_box_transform(mx_bounding_box_create_from_center(MX_VEC3_ZERO, size), part.transform);
    model->bounds = model->part_count++ ? mx_bounding_box_create_merged(model->bounds, bounds) : bounds;
    return true;
}

// The collider is the very triangles that are drawn, so a click picks exactly what it seems to.
static bool add_collider(Scene *scene, const Part *part, Prop *prop) {
    const MxMeshData *shape = &scene->shapes[part->shape];
    MxVec3 *positions = mx_alloc((size_t)shape->vertex_count, sizeof *positions);
    if (!positions) return false;
    MxMatrix transform = mx_matrix_multiply(part->transform, prop->transform);
    for (int i = 0; i < shape->vertex_count; i++)
        positions[i] = mx_vec3_transform(shape->vertices[i].position, transform);
    MxCollisionMesh *mesh = mx_collision_mesh_create(&(MxCollisionMeshDesc){.positions = positions,
                                                                            .vertex_count = shape->vertex_count,
                                                                            .indices_16 = shape->indices,
                                                                            .index_count = shape->index_count});
    bool ok = mesh && mx_collider_is_valid(
                          scene->world,
                          mx_collider_create(scene->world, &(MxColliderDesc){.shape = mx_collision_shape_mesh(mesh),
                                                                             .layers = LAYER_PROPS,
                                                                             .user = prop}));
    mx_collision_mesh_destroy(mesh);
    mx_free(positions);
    return ok;
}

static bool add_prop(Scene *scene, MxText rest) {
    MxText name = mx_text("");
    float n[5] = {0};
    mx_text_next_word(&rest, &name);
    const Model *model = find_model(scene, name);
    if (!model || !read_numbers(rest, n, MX_COUNT_OF(n))) return false;
    if (scene->prop_count == MAX_PROPS) return mx_error_set("more than %d placed models", MAX_PROPS);
    Prop *prop = &scene->props[scene->prop_count];
    *prop = (Prop){model, placement(n, mx_vec3_splat(n[4]), n[3], 0)};
    scene->bounds[scene->prop_count++] = mx_bounding_box_transform(model->bounds, prop->transform);
    for (int i = 0; i < model->part_count; i++) {
        if (!add_collider(scene, &model->parts[i], prop)) return false;
    }
    return true;
}

static bool read_line(Scene *scene, MxText line) {
    MxText word;
    mx_text_next_word(&line, &word);
    if (mx_text_equals_ignore_case(word, "model")) return add_model(scene, mx_text_trim(line));
    if (mx_text_equals_ignore_case(word, "place")) return add_prop(scene, line);
    for (MxMeshShape shape = 0; shape < SHAPE_COUNT; shape++) {
        if (mx_text_equals_ignore_case(word, SHAPE_NAMES[shape])) return add_part(scene, shape, line);
    }
    return mx_error_set("\"%.*s\" is not model, place or a shape", MX_TEXT_ARGS(word));
}

static bool make_ground(Scene *scene) {
    scene->world = mx_collision_world_create(NULL);
    MxCollisionShape ground = mx_collision_shape_box(mx_vec3(0, -GROUND_THICKNESS / 2, 0),
                                                     mx_vec3(4 * GARDEN_REACH, GROUND_THICKNESS, 4 * GARDEN_REACH));
    return scene->world &&
           mx_collider_is_valid(
               scene->world,
               mx_collider_create(scene->world, &(MxColliderDesc){.shape = ground, .layers = LAYER_GROUND}));
}

static bool make_shapes(Scene *scene) {
    for (MxMeshShape shape = 0; shape < SHAPE_COUNT; shape++) {
        MxMeshDesc desc = {
            .shape = shape, .size = {1, shape == MX_MESH_SHAPE_TORUS ? TORUS_THICKNESS : 1, 1}, .segments = SEGMENTS};
        if (!mx_mesh_data_generate(&desc, &scene->shapes[shape])) return false;
    }
    return true;
}

bool scene_load(Scene *scene, const char *path) {
    MxBytes file;
    if (!make_shapes(scene) || !make_ground(scene) || !mx_archive_read_path(path, MAX_FILE_SIZE, &file)) return false;
    MxLineReader lines = mx_line_reader_open(file, path, MAX_FILE_SIZE, MX_LINE_COMMENTS_ANYWHERE);
    mx_bytes_free(&file);
    for (MxText line; mx_line_reader_next(&lines, &line);) {
        if (!read_line(scene, line)) mx_line_reader_fail(&lines, "%s", mx_error());
    }
    if (!mx_line_reader_close(&lines)) return false;
    scene->cat = find_model(scene, mx_text("cat"));
    return scene->cat || mx_error_set_at(path, 0, "%s", mx_error());
}

void scene_unload(Scene *scene) {
    mx_collision_world_destroy(scene->world);
    for (int i = 0; i < SHAPE_COUNT; i++) mx_mesh_data_free(&scene->shapes[i]);
}
