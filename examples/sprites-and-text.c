// Sprites from a sheet, turned, scaled and sorted by depth; and text in the built-in font and in a .spritefont.
#include <manx/manx.h>

#include <math.h>

enum {
    CELL = 128,
    STARS = 140
};

static const MxColor SPACE = {11, 13, 24, 255}, GOLD = {255, 214, 130, 255}, PALE = {190, 204, 232, 255};
static const MxVec2 CENTER = {260, 270};
static const char STORY[] =
    "Two small worlds circle a banded giant. Each is one call with a layer depth, so the batch "
    "puts it behind or in front.\n\nThis text is wrapped and kerned, and its glyphs are made as "
    "they are needed: naïve, Ελλάδα, Привет.";

typedef struct Demo {
    MxSpriteBatch *sprites;
    MxTexture sheet;
    MxSpriteFont pixel_font, story_font;
} Demo;

static bool load(MxGame *game, void *user) {
    Demo *demo = user;
    demo->sprites = mx_sprite_batch_create(mx_game_device(game));
    demo->sheet = mx_content_load_texture(mx_game_content(game), "planets");
    demo->pixel_font = mx_device_default_font(mx_game_device(game));
    demo->story_font = mx_content_load_sprite_font(mx_game_content(game), "story");
    if (!mx_sprite_font_is_valid(demo->story_font)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
        demo->story_font = demo->pixel_font;
    }
    return demo->sprites && mx_texture_is_valid(demo->sheet);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
}

static void draw_planet(const Demo *demo, int cell, float orbit, float angle, float size) {
    MxRect source = mx_rect(cell * CELL, 0, CELL, CELL);
    float nearness = orbit > 0 ? mx_math_sin(angle) : 0, scale = size * (1 + 0.2f * nearness);
    MxVec2 position =
        mx_vec2_add(CENTER, mx_vec2(orbit * mx_math_cos(angle), orbit * (0.3f * nearness - 0.2f * mx_math_cos(angle))));
    mx_sprite_batch_draw_transformed(demo->sprites, demo->sheet, position, &source, MX_COLOR_WHITE, -0.2f,
                                     mx_vec2(CELL / 2.0f, CELL / 2.0f), mx_vec2(scale, scale), MX_SPRITE_EFFECTS_NONE,
                                     0.5f - 0.4f * nearness);
}

static void draw_stars(const Demo *demo, MxTexture white, float seconds) {
    MxRandom random = mx_random(1);
    for (int i = 0; i < STARS; i++) {
        int x = mx_random_int(&random, 0, 500), y = mx_random_int(&random, 100, 440), size = i % 7 ? 1 : 2;
        MxColor faded = mx_color_multiply(PALE, 0.55f + 0.4f * mx_math_sin(seconds * 2 + (float)i));
        mx_sprite_batch_draw_rect(demo->sprites, white, mx_rect(x, y, size, size), NULL, faded);
    }
}

static void draw_words(const Demo *demo, float seconds) {
    MxSpriteBatch *sprites = demo->sprites;
    mx_sprite_batch_draw_string_aligned(sprites, demo->pixel_font, "Sprites & Text", mx_rect(400, 20, 0, 0), GOLD, 5,
                                        MX_TEXT_ALIGN_CENTER);
    mx_sprite_batch_draw_string_aligned(sprites, demo->story_font, STORY, mx_rect(520, 100, 256, 340), PALE, 1,
                                        MX_TEXT_ALIGN_MIDDLE);
    mx_sprite_batch_draw_format(sprites, demo->pixel_font, mx_vec2(16, 446), PALE, 2, "Day %d", (int)seconds + 1);

    MxVec2 middle = mx_vec2_scale(mx_sprite_font_measure_string(demo->pixel_font, "★ Wheee! ★"), 0.5f);
    mx_sprite_batch_draw_string_transformed(sprites, demo->pixel_font, "★ Wheee! ★", mx_vec2(110, 140), GOLD,
                                            0.2f * mx_math_sin(3 * seconds) - 0.2f, middle, mx_vec2(2, 2),
                                            MX_SPRITE_EFFECTS_NONE, 0);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    float seconds = (float)time.total;
    mx_device_clear(mx_game_device(game), SPACE);

    mx_sprite_batch_begin(demo->sprites, NULL);
    draw_stars(demo, mx_device_white_texture(mx_game_device(game)), seconds);
    draw_words(demo, seconds);
    mx_sprite_batch_end(demo->sprites);

    mx_sprite_batch_begin(demo->sprites, &(MxSpriteBatchDesc){.sort_mode = MX_SPRITE_SORT_MODE_BACK_TO_FRONT});
    draw_planet(demo, 0, 0, 0, 1.5f);
    draw_planet(demo, 1, 150, 0.9f + seconds * 0.7f, 0.55f);
    draw_planet(demo, 2, 215, 3.6f + seconds * 0.4f, 0.4f);
    mx_sprite_batch_end(demo->sprites);
}

int main(int argc, char **argv) {
    Demo demo = {0};
    MxGameDesc desc = {
        .title = "Sprites and text", .user = &demo, .load_content = load, .update = update, .draw = draw};
    return mx_game_run(&desc, argc, argv);
}
