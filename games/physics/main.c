// manx-physics: five scenes to play with the collision, physics and rigid-body kits.
#include <manx/manx.h>
#include <manx/ui.h>

#include "hud.h"
#include "painter.h"

static const Scene *const SCENES[] = {&BALLS_SCENE, &PLANET_SCENE, &SHIP_SCENE, &COURSE_SCENE, &CRATES_SCENE};

static const MxTouchControlsDesc TOUCH_CONTROLS = {
    .up = "W",
    .down = "S",
    .left = "A",
    .right = "D",
    .buttons = {{"Space", "Space"}, {"C", "C"}, {"F", "F"}, {"Look", "Mouse Right"}},
    .shortcuts = {{"1", "1"}, {"2", "2"}, {"3", "3"}, {"4", "4"}, {"5", "5"}, {"R", "R"}},
};

typedef struct Playground {
    Stage stage;
    Painter painter;
    MxTouchControls *touch;
} Playground;

static void update_scene(MxGame *game, Stage *stage, float elapsed) {
    MxViewport viewport = mx_device_viewport(mx_game_device(game));
    stage->scene->update(stage, &(Controls){mx_game_keyboard(game), mx_game_mouse(game), viewport, elapsed});
}

static bool load(MxGame *game, void *user) {
    Playground *playground = user;
    if (!painter_load(&playground->painter, mx_game_device(game), mx_game_content(game))) return false;
    if (!stage_begin(&playground->stage, SCENES[0], mx_game_seed(game))) return false;
    update_scene(game, &playground->stage, 0); // places the camera, in case a frame is drawn before any update
    playground->touch = mx_touch_controls_create(game, &TOUCH_CONTROLS);
    return playground->touch != NULL;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Stage *stage = &((Playground *)user)->stage;
    const MxKeyboardState *keyboard = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keyboard, MX_KEY_ESCAPE)) mx_game_exit(game);
    const Scene *next = mx_keyboard_was_key_pressed(keyboard, MX_KEY_R) ? stage->scene : NULL;
    for (int i = 0; i < MX_COUNT_OF(SCENES); i++) {
        if (mx_keyboard_was_physical_key_pressed(keyboard, (MxKey)(MX_KEY_D1 + i))) next = SCENES[i];
    }
    if (next && !stage_begin(stage, next, mx_game_seed(game))) {
        mx_game_fail(game);
        return;
    }
    update_scene(game, stage, time.elapsed);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    const Playground *playground = user;
    painter_draw(&playground->painter, &playground->stage);
    hud_draw(playground->painter.sprites, &playground->stage, SCENES, MX_COUNT_OF(SCENES),
             mx_rect_bottom(mx_touch_controls_shortcut_bounds(playground->touch)));
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Stage *stage = &((Playground *)user)->stage;
    mx_json_write_string(json, "scene", stage->scene->name);
    stage->scene->write_state(stage, json);
}

static void unload(MxGame *game, void *user) {
    Playground *playground = user;
    stage_end(&playground->stage);
    painter_unload(&playground->painter);
}

int main(int argc, char **argv) {
    static Playground playground;
    MxGameDesc desc = {
        .title = "Manx physics",
        .description = "Five physics scenes, on the keys 1 to 5, with their controls on screen. R starts one again,\n"
                       "F11 fills the screen, and Escape quits.",
        .width = 960,
        .height = 600,
        .allow_user_resizing = true,
        .fit_display = true,
        .full_screen_keys = true,
        .mouse_visible = true,
        .portable_math = true,
        .user = &playground,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
        .unload_content = unload,
    };
    return mx_game_run(&desc, argc, argv);
}
