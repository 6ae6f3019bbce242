// Islands made of noise, a boat that follows a spline, and labels that spring into place. Space makes a new map.
#include <manx/manx.h>

enum {
    WIDTH = 400, // of the map, which is drawn at twice its size
    HEIGHT = 240,
    MAX_STOPS = 16
};

static MxSpriteBatch *batch;
static MxTexture chart;
static const MxJson *voyage;
static MxVec2 stops[MAX_STOPS];
static MxSpline2D route = {.points = stops, .is_closed = true};
static MxTween labels[MAX_STOPS];
static MxTimer next_map;
static uint64_t seed;

// The first of the file's bands that reaches this high.
static MxColor color_at(float height) {
    const MxJson *bands = mx_json_get(voyage, "bands");
    int band = 0;
    while (band + 1 < mx_json_count(bands) && height > mx_json_read_float(mx_json_at(bands, band), "up_to", 1)) band++;
    float rgb[3] = {0};
    mx_json_read_floats(mx_json_at(bands, band), "color", rgb, 3);
    return mx_color_from_rgb((int)rgb[0], (int)rgb[1], (int)rgb[2]);
}

// Noise is the land's height. A blurred line along the route is drawn over it, to keep the way clear.
static bool make_heights(MxImage *heights) {
    MxNoise noise = {.seed = seed, .cell_size = 70, .octaves = 5};
    MxVec2 way[64];
    for (int i = 0; i < MX_COUNT_OF(way); i++) way[i] = mx_vec2_scale(mx_spline_2d_point(route, (float)i / 64), 0.5f);
    MxImage channel = {0};
    bool made = mx_image_create(WIDTH, HEIGHT, MX_COLOR_BLACK, heights) &&
                mx_image_fill_noise(heights, noise, MX_COLOR_BLACK, MX_COLOR_WHITE) &&
                mx_image_create(WIDTH, HEIGHT, MX_COLOR_TRANSPARENT, &channel) &&
                mx_image_draw_polygon(&channel, way, MX_COUNT_OF(way), mx_stroke(MX_COLOR_BLACK, 14)) &&
                mx_image_blur(&channel, 9) &&
                mx_image_draw_image(heights, &channel, MX_RECT_EMPTY, NULL, mx_color_multiply(MX_COLOR_WHITE, 0.6f));
    mx_image_free(&channel);
    return made;
}

static bool make_map(MxGame *game) {
    MxImage image;
    MxColor palette[256];
    for (int i = 0; i < MX_COUNT_OF(palette); i++) palette[i] = color_at((float)i / 255);
    bool made = make_heights(&image);
    for (int y = 0; made && y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) mx_image_set_pixel(&image, x, y, palette[mx_image_pixel(&image, x, y).r]);
    mx_texture_destroy(chart);
    if (made) chart = mx_image_create_texture(&image, mx_game_device(game), false);
    mx_image_free(&image);

    for (int i = 0; i < route.count; i++) {
        labels[i] = mx_tween(0, 2, 0.6f, MX_EASING_BACK_OUT);
        labels[i].delay = 0.08f * (float)i;
    }
    next_map = mx_timer(20);
    seed++;
    return mx_texture_is_valid(chart);
}

static bool load(MxGame *game, void *user) {
    batch = mx_sprite_batch_create(mx_game_device(game));
    voyage = mx_content_load_json(mx_game_content(game), "voyage");
    if (!batch || !voyage) return false;
    const MxJson *list = mx_json_get(voyage, "stops");
    route.count = mx_min_int(mx_json_count(list), MAX_STOPS);
    for (int i = 0; i < route.count; i++) {
        const MxJson *stop = mx_json_at(list, i);
        stops[i] = mx_vec2(mx_json_read_float(stop, "x", 0), mx_json_read_float(stop, "y", 0));
    }
    seed = mx_game_seed(game);
    return make_map(game);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    for (int i = 0; i < route.count; i++) mx_tween_update(&labels[i], time.elapsed);
    bool is_due = mx_timer_update(&next_map, time.elapsed) > 0;
    if ((is_due || mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_SPACE)) && !make_map(game))
        mx_game_fail(game);
}

static void draw_boat(float distance) {
    float amount = mx_spline_2d_amount_at(route, distance);
    MxVec2 place = mx_spline_2d_point(route, amount);
    float heading = mx_vec2_angle(mx_spline_2d_tangent(route, amount));
    MxVec2 hull[] = {{18, 0}, {5, 7}, {-13, 6}, {-13, -6}, {5, -7}};
    for (int i = 0; i < MX_COUNT_OF(hull); i++) hull[i] = mx_vec2_add(place, mx_vec2_rotate(hull[i], heading));
    mx_sprite_batch_draw_gradient_circle(batch, place, 44, mx_color(110, 100, 50, 40), MX_COLOR_TRANSPARENT, 0);
    mx_sprite_batch_draw_polygon(batch, hull, MX_COUNT_OF(hull), mx_fill(MX_COLOR_ORANGE_RED));
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    MxSpriteFont font = mx_device_default_font(mx_game_device(game));
    mx_sprite_batch_begin(batch, NULL);
    mx_sprite_batch_draw_rect(batch, chart, mx_rect(0, 0, 2 * WIDTH, 2 * HEIGHT), NULL, MX_COLOR_WHITE);
    mx_sprite_batch_draw_spline(batch, route, mx_stroke(mx_color_multiply(MX_COLOR_WHITE, 0.5f), 2));
    for (int i = 0; i < route.count; i++) {
        float size = mx_tween_value(&labels[i]);
        const char *name = mx_json_read_string(mx_json_at(mx_json_get(voyage, "stops"), i), "name", "?");
        mx_sprite_batch_draw_ellipse(batch, stops[i], mx_vec2(5 * size, 3 * size), mx_fill(MX_COLOR_GOLD));
        mx_sprite_batch_draw_string_aligned(batch, font, name, mx_rect((int)stops[i].x, (int)stops[i].y - 8, 0, 0),
                                            MX_COLOR_WHITE, size, MX_TEXT_ALIGN_CENTER | MX_TEXT_ALIGN_BOTTOM);
    }
    draw_boat(90 * (float)time.total);
    mx_sprite_batch_draw_gradient_rectangle(batch, mx_rectf(0, 476, 800 * mx_timer_progress(&next_map), 4),
                                            mx_gradient_across(MX_COLOR_ORANGE_RED, MX_COLOR_GOLD), 0);
    mx_sprite_batch_end(batch);
}

int main(int argc, char **argv) {
    MxGameDesc desc = {.title = "Islands", .load_content = load, .update = update, .draw = draw};
    desc.device.multi_sample_count = 4;
    desc.device.no_software_multi_sampling = true;
    return mx_game_run(&desc, argc, argv);
}
