// Shows a model, or one that is dropped on it, and plays its clips, fading from one to the next.
#include <manx/camera.h>
#include <manx/import.h>
#include <manx/manx.h>

#include <stdio.h>

static const float FADE_SECONDS = 0.3f;

typedef struct Viewer {
    MxContentManager *content; // holds only the model
    MxModel *model;
    MxAnimationPlayer *player;
    int clip;
    MxMatrix world; // fits the model into a sphere of radius 1
    MxOrbitCamera camera;
    MxDebugLines *floor;
    MxSpriteBatch *sprites;
    char problem[512]; // why a dropped file did not open
} Viewer;

// On failure the last model stays. With no path it shows the cat.
static bool show(MxGame *game, Viewer *viewer, const char *path) {
    MxContentManager *content = mx_content_create_child(mx_game_content(game));
    if (!content) return false;
    MxModel *model = path ? mx_content_load_beside(content, &MX_ASSET_MODEL, "", path, NULL).pointer
                          : mx_content_load_model(content, "cat");
    MxAnimationPlayer *player = model ? mx_animation_player_create(model) : NULL;
    mx_animation_player_destroy(player ? viewer->player : NULL);
    mx_content_destroy(player ? viewer->content : content);
    if (!player) return false;
    viewer->content = content;
    viewer->model = model;
    viewer->player = player;
    viewer->clip = 0;
    mx_model_enable_default_lighting(viewer->model);

    MxBoundingSphere bounds = mx_model_bounding_sphere(viewer->model);
    float scale = bounds.radius > 0 ? 1 / bounds.radius : 1;
    MxVec3 center = mx_vec3_scale(bounds.center, scale);
    viewer->world = mx_matrix_create_uniform_scale(scale);
    viewer->camera = mx_orbit_camera(center, 2.4f);
    viewer->camera.yaw = -0.6f;
    viewer->camera.pitch = 0.25f;

    mx_debug_lines_clear(viewer->floor);
    mx_debug_lines_add_grid(viewer->floor, mx_vec3(center.x, 0, center.z), 12, 0.25f, mx_color(88, 100, 124, 255));
    return true;
}

static bool load(MxGame *game, void *user) {
    Viewer *viewer = user;
    if (mx_game_argument_count(game) > 1) return mx_game_fail_usage(game, "give at most one model");
    viewer->floor = mx_debug_lines_create(mx_game_device(game));
    viewer->sprites = mx_sprite_batch_create(mx_game_device(game));
#ifndef WITHOUT_IMPORT_KIT // glTF and XNB need no kit
    if (!mx_import_register(mx_game_content(game))) return false;
#endif
    return viewer->floor && viewer->sprites && show(game, viewer, mx_game_argument(game, 0));
}

// A model's textures may be dropped with it, so it takes the first file that opens.
static void open_dropped_file(MxGame *game, Viewer *viewer) {
    const char *path;
    for (int i = 0; (path = mx_input_dropped_file(mx_game_input_state(game), i)) != NULL; i++) {
        bool is_shown = show(game, viewer, path);
        snprintf(viewer->problem, sizeof viewer->problem, "%s", is_shown ? "" : mx_error());
        if (is_shown) return;
    }
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Viewer *viewer = user;
    open_dropped_file(game, viewer);
    const MxMouseState *mouse = mx_game_mouse(game);
    if (mx_mouse_is_button_down(mouse, MX_MOUSE_BUTTON_LEFT)) mx_orbit_camera_drag(&viewer->camera, mouse->movement);
    mx_orbit_camera_zoom(&viewer->camera, (float)mouse->wheel_delta);
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    if (viewer->model->clip_count == 0) return;

    viewer->clip += mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_SPACE);
    viewer->clip %= viewer->model->clip_count;
    mx_animation_player_play(viewer->player, &viewer->model->clips[viewer->clip], true, FADE_SECONDS);
    mx_animation_player_update(viewer->player, time.elapsed);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Viewer *viewer = user;
    MxDevice *device = mx_game_device(game);
    MxCameraView camera = mx_orbit_camera_view(&viewer->camera, mx_device_viewport(device));
    mx_device_clear(device, mx_color(44, 52, 70, 255));

    // The sprite batch left its own states behind.
    mx_device_set_depth_stencil_state(device, NULL);
    mx_device_set_blend_state(device, NULL);
    mx_device_set_sampler_state(device, 0, NULL);
    mx_animation_player_draw(viewer->player, viewer->world, camera.view, camera.projection);
    mx_debug_lines_draw(viewer->floor, camera.view, camera.projection);

    const MxAnimationClip *clip = mx_animation_player_clip(viewer->player);
    MxSpriteFont font = mx_device_default_font(device);
    mx_sprite_batch_begin(viewer->sprites, NULL);
    if (clip) {
        mx_sprite_batch_draw_format(viewer->sprites, font, mx_vec2(16, 10), MX_COLOR_WHITE, 2, "%s (%d of %d)",
                                    clip->name, viewer->clip + 1, viewer->model->clip_count);
    }
    mx_sprite_batch_draw_string_aligned(viewer->sprites, font, "Drag: turn   Wheel: zoom   Space: next clip",
                                        mx_rect(16, camera.viewport.height - 10, 0, 0), MX_COLOR_LIGHT_STEEL_BLUE, 2,
                                        MX_TEXT_ALIGN_BOTTOM);
    mx_sprite_batch_draw_string_aligned(viewer->sprites, font, viewer->problem,
                                        mx_rect(16, 50, camera.viewport.width - 32, 0), MX_COLOR_SALMON, 1,
                                        MX_TEXT_ALIGN_LEFT);
    mx_sprite_batch_end(viewer->sprites);
}

static void unload(MxGame *game, void *user) {
    Viewer *viewer = user;
    mx_animation_player_destroy(viewer->player);
    mx_content_destroy(viewer->content);
    mx_debug_lines_destroy(viewer->floor);
}

int main(int argc, char **argv) {
    Viewer viewer = {0};
    MxGameDesc desc = {
        .title = "Model viewer",
        .description =
            "Shows a model; drop a file to open it. Drag to turn, scroll to zoom, and press Space for the next clip.",
        .usage = "[MODEL]",
        .user = &viewer,
        .load_content = load,
        .update = update,
        .draw = draw,
        .unload_content = unload,
        .mouse_visible = true,
        .allow_user_resizing = true,
        .device = {.multi_sample_count = 4, .no_software_multi_sampling = true},
    };
    return mx_game_run(&desc, argc, argv);
}
