// manx-cameras: one garden, seen through each of the camera kit's cameras.
#include "hud.h"
#include "painter.h"

#include <manx/ui.h>

static const MxTouchControlsDesc TOUCH_CONTROLS = {
    .up = "W",
    .down = "S",
    .left = "A",
    .right = "D",
    .buttons = {{"Jump", "Space"}, {"Down", "Q"}, {"Up", "E"}},
    .shortcuts = {{"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "4"}, {"5", "5"}, {"6", "6"}},
};

typedef struct App {
    Scene scene;
    Tour tour;
    Painter painter;
    MxSpriteBatch *batch;
    MxTouchControls *touch;
} App;

static bool load(MxGame *game, void *user) {
    App *app = user;
    char *path = mx_content_find_file(mx_game_content(game), "garden", (const char *const[]){".txt", NULL});
    bool ok = path && scene_load(&app->scene, path) && tour_begin(&app->tour, &app->scene) &&
              painter_load(&app->painter, mx_game_device(game), &app->scene);
    mx_free(path);
    app->batch = ok ? mx_sprite_batch_create(mx_game_device(game)) : NULL;
    app->touch = app->batch ? mx_touch_controls_create(game, &TOUCH_CONTROLS) : NULL;
    return app->touch && mx_sprite_batch_prepare(app->batch, NULL, mx_device_white_texture(mx_game_device(game)));
}

static void unload(MxGame *game, void *user) {
    App *app = user;
    painter_unload(&app->painter);
    tour_end(&app->tour);
    scene_unload(&app->scene);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    tour_update(&app->tour, mx_game_keyboard(game), mx_game_mouse(game), mx_device_viewport(mx_game_device(game)),
                time.elapsed);
    if (mx_game_mouse(game)->is_relative != tour_captures_mouse(&app->tour)) {
        mx_mouse_set_relative(mx_game_input(game), tour_captures_mouse(&app->tour));
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxCameraView view = tour_view(&app->tour, mx_device_viewport(mx_game_device(game)));
    painter_draw(&app->painter, &app->tour, &view);
    hud_draw(app->batch, &app->tour, &view, mx_rect_bottom(mx_touch_controls_shortcut_bounds(app->touch)));
}

static void write_vec3(MxJsonWriter *json, const char *key, MxVec3 v) {
    mx_json_write_floats(json, key, (float[]){v.x, v.y, v.z}, 3);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const App *app = user;
    MxCameraView view = tour_view(&app->tour, mx_device_viewport(mx_game_device(game)));
    mx_json_write_string(json, "camera", MODE_TEXTS[app->tour.mode].name);
    write_vec3(json, "position", view.position);
    write_vec3(json, "forward", view.forward);
    write_vec3(json, "up", view.up);
    write_vec3(json, "cat", mx_character_position(app->tour.cat));
    mx_json_write_string(json, "picked", app->tour.picked ? app->tour.picked->model->name : "");
    mx_json_write_int(json, "models_in_view", app->painter.drawn_count);
}

int main(int argc, char **argv) {
    static App app;
    MxGameDesc desc = {
        .title = "Manx cameras",
        .description = "One scene through six cameras, on the keys 1 to 6. Each shows its controls; a click picks.\n"
                       "F11 fills the screen.",
        .portable_math = true,
        .user = &app,
        .load_content = load,
        .unload_content = unload,
        .update = update,
        .draw = draw,
        .write_state = write_state,
        .width = 1120,
        .height = 630,
        .allow_user_resizing = true,
        .fit_display = true,
        .full_screen_keys = true,
        .mouse_visible = true,
    };
    return mx_game_run(&desc, argc, argv);
}
