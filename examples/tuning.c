// A fountain to tune while it runs, with sliders, a colour picker, plots and a profiler on F3. WASD moves it.
#include <manx/debug_ui.h>
#include <manx/manx.h>

enum {
    MAX_DROPS = 4000
};

typedef struct Drop {
    MxVec2 position, velocity;
} Drop;

static Drop drops[MAX_DROPS];
static MxRandom chance;
static MxSpriteBatch *batch;
static MxVec2 spout = {270, 430};
static float gravity = 420, power = 500, spread = 0.2f;
static int count = 1500, shape = 2;
static bool paused;
static MxColor tint = {60, 150, 255, 110};
static char name[32] = "Trevi";

static bool load(MxGame *game, void *user) {
    chance = mx_random(mx_game_seed(game));
    batch = mx_sprite_batch_create(mx_game_device(game));
    return batch && mx_debug_ui(game);
}

static void move_drops(float seconds) {
    for (Drop *drop = drops; drop < drops + count; drop++) {
        bool is_spent = drop->position.y == 0 || drop->position.y > spout.y;
        if (is_spent && mx_random_float(&chance, 0, 1) < seconds) {
            MxVec2 way = mx_vec2_from_angle(mx_random_float(&chance, -spread, spread) - MX_PI_OVER_2);
            *drop = (Drop){spout, mx_vec2_scale(way, power * mx_random_float(&chance, 0.7f, 1.1f))};
        } else if (is_spent) {
            *drop = (Drop){.position = {0, 0}};
            continue;
        }
        drop->velocity.y += gravity * seconds;
        drop->position = mx_vec2_add_scaled(drop->position, drop->velocity, seconds);
    }
}

static void show_window(MxDebugUi *ui) {
    static const char *const shapes[] = {"Round", "Square", "Streak"};
    mx_debug_ui_begin_at(ui, "Fountain", mx_rect(542, 250, 0, 0));
    mx_debug_ui_text_field(ui, "Name", name, sizeof name);
    mx_debug_ui_choice(ui, "Drops", &shape, shapes, MX_COUNT_OF(shapes));
    mx_debug_ui_color(ui, "Colour", &tint);
    mx_debug_ui_row(ui, 2);
    mx_debug_ui_check_box(ui, "Paused", &paused);
    if (mx_debug_ui_button(ui, "Go home")) spout = mx_vec2(270, 430);
    mx_debug_ui_text(ui, "WASD moves %s, unless you are typing. Right-click a slider to type a number.", name);
    mx_debug_ui_end(ui);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    MX_TWEAK_FLOAT(game, gravity, 50, 1500);
    MX_TWEAK_FLOAT(game, power, 100, 800);
    MX_TWEAK_FLOAT(game, spread, 0, 1);
    MX_TWEAK_INT(game, count, 1, MAX_DROPS);
    MX_WATCH(game, drops[0].velocity.y);
    show_window(mx_debug_ui(game));

    mx_debug_ui_profiler(mx_debug_ui(game));
    MX_PROFILE("Drops") move_drops(paused ? 0 : time.elapsed);

    const MxKeyboardState *keys = mx_game_keyboard(game);
    spout.x += mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D) * 200 * time.elapsed;
    spout.y += mx_keyboard_physical_axis(keys, MX_KEY_W, MX_KEY_S) * 200 * time.elapsed;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    MxColor color = mx_color_from_non_premultiplied(tint.r, tint.g, tint.b, tint.a);
    mx_device_clear(mx_game_device(game), mx_color_from_rgb(10, 14, 26));
    mx_sprite_batch_begin(batch, NULL);
    for (const Drop *drop = drops; drop < drops + count; drop++) {
        if (drop->position.y == 0) continue;
        MxVec2 tail = mx_vec2_add_scaled(drop->position, drop->velocity, -0.05f);
        if (shape == 2)
            mx_sprite_batch_draw_line(batch, drop->position, tail, mx_stroke(color, 2));
        else
            mx_sprite_batch_draw_regular_polygon(batch, drop->position, 4, shape ? 4 : 8, MX_PI_OVER_4, mx_fill(color));
    }
    mx_sprite_batch_draw_ellipse(batch, spout, mx_vec2(60, 10), mx_stroke(MX_COLOR_LIGHT_STEEL_BLUE, 3));
    mx_sprite_batch_draw_string_aligned(batch, mx_device_default_font(mx_game_device(game)), name,
                                        mx_rect((int)spout.x, (int)spout.y + 14, 0, 0), MX_COLOR_WHITE, 2,
                                        MX_TEXT_ALIGN_CENTER);
    mx_sprite_batch_end(batch);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    mx_json_write_float(json, "gravity", gravity);
    mx_json_write_float(json, "x", spout.x);
    mx_json_write_string(json, "name", name);
}

int main(int argc, char **argv) {
    MxGameDesc desc = {.title = "Tuning",
                       .mouse_visible = true,
                       .load_content = load,
                       .update = update,
                       .draw = draw,
                       .write_state = write_state};
    return mx_game_run(&desc, argc, argv);
}
