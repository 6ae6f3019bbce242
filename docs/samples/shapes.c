// The shapes page's example: ready meshes, debug lines and 2D shapes, at a virtual resolution.
#include <manx/manx.h>

typedef struct Sample {
    MxVirtualResolution *resolution;
    MxDebugLines *lines;
    MxSpriteBatch *batch;
    MxEffect effect;
    MxMesh capsule;
} Sample;

static bool load(MxGame *game, void *user) {
    Sample *sample = user;
    MxDevice *device = mx_game_device(game);
    MxVirtualResolutionDesc desc = {.width = 400, .height = 225, .scaling_mode = MX_SCALING_MODE_WHOLE_PIXELS};
    sample->resolution = mx_virtual_resolution_create(device, &desc);
    sample->capsule = mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_CAPSULE});
    sample->lines = mx_debug_lines_create(device);
    sample->batch = mx_sprite_batch_create(device);
    sample->effect = mx_basic_effect_create(device);
    mx_effect_enable_default_lighting(sample->effect);
    return sample->resolution && sample->lines && sample->batch && mx_mesh_is_valid(sample->capsule);
}

static void draw_scene(Sample *sample) {
    MxMatrix view = mx_matrix_create_look_at(mx_vec3(3, 3, 5), MX_VEC3_UP, MX_VEC3_UP);
    MxMatrix projection = mx_matrix_create_perspective_field_of_view(MX_PI_OVER_4, 16.0f / 9, 0.1f, 100);
    mx_effect_set_view(sample->effect, view);
    mx_effect_set_projection(sample->effect, projection);
    mx_mesh_draw(sample->capsule, sample->effect, mx_matrix_create_translation(MX_VEC3_UP));

    mx_debug_lines_clear(sample->lines);
    mx_debug_lines_add_grid(sample->lines, MX_VEC3_ZERO, 4, 1, MX_COLOR_SLATE_GRAY);
    mx_debug_lines_add_box(sample->lines, mx_bounding_box(mx_vec3(-0.5f, 0, -0.5f), mx_vec3(0.5f, 2, 0.5f)),
                           MX_COLOR_GOLD);
    mx_debug_lines_draw(sample->lines, view, projection);
}

static void draw_shapes(MxSpriteBatch *batch, MxVec2 mouse) {
    MxVec2 arrow[] = {{360, 14}, {376, 50}, {360, 40}, {344, 50}};
    mx_sprite_batch_begin(batch, NULL);
    mx_sprite_batch_draw_rounded_rectangle(batch, mx_rectf(12, 12, 100, 14), 5, mx_fill(MX_COLOR_CRIMSON));
    mx_sprite_batch_draw_polygon(batch, arrow, MX_COUNT_OF(arrow), mx_fill(MX_COLOR_GOLD));
    mx_sprite_batch_draw_circle(batch, mouse, 8, mx_stroke(MX_COLOR_WHITE, 2));
    mx_sprite_batch_end(batch);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Sample *sample = user;
    mx_virtual_resolution_begin(sample->resolution);
    mx_device_clear(mx_game_device(game), MX_COLOR_MIDNIGHT_BLUE);
    mx_device_set_depth_stencil_state(mx_game_device(game), &MX_DEPTH_STENCIL_STATE_DEFAULT);
    draw_scene(sample);
    draw_shapes(sample->batch, mx_virtual_resolution_to_virtual(sample->resolution, mx_game_mouse(game)->position));
    mx_virtual_resolution_end(sample->resolution);
}

static void unload(MxGame *game, void *user) {
    Sample *sample = user;
    mx_debug_lines_destroy(sample->lines);
    mx_virtual_resolution_destroy(sample->resolution);
}

int main(int argc, char **argv) {
    Sample sample = {0};
    MxGameDesc desc = {
        .user = &sample, .load_content = load, .draw = draw, .unload_content = unload, .allow_user_resizing = true};
    return mx_game_run(&desc, argc, argv);
}
