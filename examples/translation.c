// One spreadsheet gives a game four languages, with their plurals. Space picks an apple, and L changes the language.
#include <manx/manx.h>

static const char *const LANGUAGES[] = {"en", "fr", "de", "es"};

static MxSpriteBatch *batch;
static const MxStringTable *strings;
static int language, apples;

static bool load(MxGame *game, void *user) {
    batch = mx_sprite_batch_create(mx_game_device(game));
    strings = mx_content_load_string_table(mx_game_content(game), "strings", LANGUAGES[language]);
    return batch && strings;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE)) apples = (apples + 1) % 12;
    if (!mx_keyboard_was_key_pressed(keys, MX_KEY_L)) return;
    language = (language + 1) % MX_COUNT_OF(LANGUAGES);
    strings = mx_content_load_string_table(mx_game_content(game), "strings", LANGUAGES[language]);
    if (!strings) mx_game_fail(game);
}

static void draw_line(MxGame *game, const char *text, int y, MxColor color, float scale) {
    mx_sprite_batch_draw_string_aligned(batch, mx_device_default_font(mx_game_device(game)), text,
                                        mx_rect(0, y, 800, 0), color, scale, MX_TEXT_ALIGN_CENTER);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    char line[128];
    MxNumberString number = mx_format_double(apples);
    const char *pattern = mx_string_table_get_plural(strings, "picked", "picked", apples);
    mx_string_substitute(pattern, (const char *[]){"Zoë", number.string}, 2, line, sizeof line);

    mx_device_clear(mx_game_device(game), mx_color_from_rgb(24, 52, 40));
    mx_sprite_batch_begin(batch, NULL);
    draw_line(game, mx_string_table_get(strings, "name"), 30, MX_COLOR_LIGHT_GREEN, 2);
    draw_line(game, mx_string_table_get(strings, "title"), 80, MX_COLOR_GOLD, 6);
    for (int i = 0; i < 11; i++) {
        MxShapeStyle style = i < apples ? mx_fill(MX_COLOR_TOMATO) : mx_stroke(MX_COLOR_SEA_GREEN, 2);
        mx_sprite_batch_draw_circle(batch, mx_vec2(150 + 50 * (float)i, 230), 20, style);
    }
    draw_line(game, line, 290, MX_COLOR_WHITE, 3);
    draw_line(game, mx_string_table_get(strings, "help"), 420, MX_COLOR_LIGHT_GREEN, 2);
    mx_sprite_batch_end(batch);
}

int main(int argc, char **argv) {
    return mx_game_run(&(MxGameDesc){.title = "Translation", .load_content = load, .update = update, .draw = draw},
                       argc, argv);
}
