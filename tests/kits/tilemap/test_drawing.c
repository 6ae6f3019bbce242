#include "maps.h"

#include <manx/content/content_manager.h>
#include <manx/graphics/render_target.h>

#include <png.h>
#include <stdlib.h>

enum {
    SIDE = 64
};

static MxDevice *device;
static MxContentManager *content;
static MxSpriteBatch *batch;
static MxColor screen[SIDE * SIDE];

// A sheet of 3x3 tiles, all red but for the middle one, whose texels each hold their own place in green and blue.
static int set_up(void **state) {
    static MxColor pixels[48 * 48];
    for (int i = 0; i < 48 * 48; i++) {
        int x = i % 48 - 16, y = i / 48 - 16;
        pixels[i] = x >= 0 && x < 16 && y >= 0 && y < 16 ? mx_color(0, x * 16, y * 16, 255) : MX_COLOR_RED;
    }
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 48, .height = 48, .format = PNG_FORMAT_RGBA};
    assert_true(png_image_write_to_file(&image, test_write_text("maps/sheet.png", ""), 0, pixels, 0, NULL));
    device = mx_device_create(&(MxDeviceDesc){.width = SIDE, .height = SIDE});
    assert_ok(device);
    content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path(""), .device = device});
    batch = mx_sprite_batch_create(device);
    return 0;
}

static int tear_down(void **state) {
    mx_content_destroy(content);
    mx_device_destroy(device);
    return 0;
}

static MxTilemapRenderer *renderer_for(const MxTilemap *map) {
    MxTilemapRenderer *renderer = mx_tilemap_renderer_create(content, map);
    assert_ok(renderer);
    return renderer;
}

static MxTilemap *load(const char *attributes, const char *body) {
    static int serial;
    MxTilemap *map =
        mx_content_load_tilemap(content, test_write_text(test_format("maps/%d.tmx", serial++), tmx(attributes, body)));
    assert_ok(map);
    return map;
}

static void draw(const MxTilemap *map, MxTilemapView view) {
    MxTilemapRenderer *renderer = renderer_for(map);
    mx_device_clear(device, MX_COLOR_WHITE);
    assert_ok(mx_tilemap_begin(batch, &view));
    mx_tilemap_draw(renderer, batch, &view);
    assert_ok(mx_sprite_batch_end(batch) && mx_device_get_back_buffer_data(device, NULL, screen, sizeof screen));
    mx_tilemap_renderer_destroy(renderer);
}

static void assert_texel(int x, int y, int texel_x, int texel_y) {
    assert_int_equal(mx_color_packed_value(screen[y * SIDE + x]),
                     mx_color_packed_value(mx_color(0, texel_x * 16, texel_y * 16, 255)));
}

static void fill(MxTileLayer *layer, int origin, int side) {
    for (int i = 0; i < side * side; i++) mx_tile_layer_set_cell(layer, origin + i % side, origin + i / side, 5);
}

static void save_edit(const MxTilemap *map, const char *body) {
    test_write_text(test_format("maps/%s", mx_path_file_name(map->path)), tmx("width='2' height='1'", body));
}

static void draw_ground(MxTilemapRenderer *renderer, const MxTileLayer *ground) {
    MxTilemapView view = {.area = {0, 0, SIDE, SIDE}};
    mx_device_clear(device, MX_COLOR_WHITE);
    assert_ok(mx_tilemap_begin(batch, &view));
    mx_tilemap_draw_layer(renderer, batch, ground, &view);
    assert_ok(mx_sprite_batch_end(batch) && mx_device_get_back_buffer_data(device, NULL, screen, sizeof screen));
}

static void a_map_is_reloaded_under_its_renderer(void **state) {
    MxTilemap *map = load("width='2' height='1'", "<layer id='1'/>");
    MxTilemapRenderer *renderer = renderer_for(map);
    MxTileLayer *ground = map->layers;
    save_edit(map, SHEET "<layer id='1'><data>0,5</data></layer>");
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_true(map->revision == 1 && map->layers == ground);
    assert_ok(mx_tile_layer_set_cell(ground, 40, 40, 5));
    draw_ground(renderer, ground);
    assert_texel(17, 3, 1, 3);

    save_edit(map, "<layer");
    assert_int_equal(mx_content_reload_changed(content), 0);
    assert_contains(test_log(), "keeping the old map");
    save_edit(map, SHEET "<layer id='2'/><layer id='1'><data>5,0</data></layer>");
    assert_int_equal(mx_content_reload_changed(content), 1);
    draw_ground(renderer, ground);
    assert_texel(1, 3, 1, 3);
    assert_true(mx_color_equals(screen[17], MX_COLOR_WHITE));
    mx_tilemap_renderer_destroy(renderer);
}

static void scrolling_shows_no_seams_and_no_shimmer(void **state) {
    static MxColor before[SIDE * SIDE];
    const float zooms[] = {1, 0.7f, 1.5f, 2, 2.37f};
    for (int i = 0; i < 2 * MX_COUNT_OF(zooms); i++) {
        int origin = i % 2 ? 4000 : -5;
        float zoom = zooms[i / 2], previous = 0;
        MxTilemap *map = load("", SHEET "<layer/>");
        fill(map->layers, origin, 16);
        for (int step = 0; step < 16; step++) {
            float at = (float)origin * 16 + 3 + (float)step * 0.37f;
            MxTilemapView view = {{at, (float)origin * 16 + 0.5f, SIDE / zoom, SIDE / zoom}, .zoom = zoom};
            draw(map, view);
            float left = -mx_tilemap_view_matrix(&view).m41;
            int shift = (int)roundf(left - previous), changed = 0;
            for (int p = 0; p < SIDE * SIDE; p++) {
                assert_int_equal(screen[p].r, 0); // neither the background nor a neighbour in the sheet
                if (step > 0 && p % SIDE + shift < SIDE) changed += !mx_color_equals(screen[p], before[p + shift]);
            }
            if (changed) fail_msg("%d pixels shimmer at zoom %g, origin %d", changed, zoom, origin);
            previous = left;
            memcpy(before, screen, sizeof screen);
        }
    }
}

static void flags_turn_cells_and_objects_alike(void **state) {
    for (uint32_t flags = 0; flags < 8; flags++) {
        uint32_t gid = flags << 29 | 5;
        draw(load("width='1' height='1'",
                  test_format(SHEET "<layer><data>%u</data></layer><objectgroup><object gid='%u' x='32' y='32' "
                                    "width='32' height='32'/></objectgroup>",
                              gid, gid)),
             (MxTilemapView){.area = {0, 0, SIDE, SIDE}});
        int x = gid & MX_TILE_FLIP_HORIZONTAL ? 14 : 1, y = gid & MX_TILE_FLIP_VERTICAL ? 12 : 3;
        bool swaps = gid & MX_TILE_FLIP_DIAGONAL;
        assert_texel(1, 3, swaps ? y : x, swaps ? x : y);
        assert_texel(34, 6, swaps ? y : x, swaps ? x : y);
    }
}

static void parallax_animation_and_repeats_follow_the_view(void **state) {
    MxTilemap *map = load("width='1' height='1'",
                          "<tileset firstgid='1' tilewidth='16' tileheight='16'><image source='sheet.png' width='999'/>"
                          "<tile id='0'><animation><frame tileid='0' duration='100'/><frame tileid='4' "
                          "duration='100'/></animation></tile></tileset>"
                          "<imagelayer repeatx='1' offsety='24'><image source='sheet.png' trans='ff0000'/></imagelayer>"
                          "<layer parallaxx='0.5' parallaxy='1'><data>1</data></layer>");
    draw(map, (MxTilemapView){.area = {-52, 0, SIDE, SIDE}});
    assert_true(mx_color_equals(screen[42], MX_COLOR_RED) && mx_color_equals(screen[41], MX_COLOR_WHITE));
    draw(map, (MxTilemapView){.area = {-52, 0, SIDE, SIDE}, .time = 0.15});
    assert_texel(43, 0, 1, 0);
    assert_texel(22, 41, 2, 1);
    assert_true(mx_color_equals(screen[30 * SIDE], MX_COLOR_WHITE));
}

static void count_sprite(const MxTileSprite *sprite, void *count) {
    ++*(int *)count;
}

static void note_object(const MxTileSprite *sprite, void *ids) {
    *(int *)ids = *(int *)ids * 10 + sprite->object->id;
}

static void objects_are_drawn_in_their_layers_order(void **state) {
    for (int by_index = 0; by_index < 2; by_index++) {
        MxTilemap *map = load(
            "", test_format(SHEET
                            "<objectgroup draworder='%s'><object id='1' gid='1' y='30'/><object id='2' gid='1' y='20'/>"
                            "<object id='3' gid='1' y='30'/><object id='4' gid='1' visible='0'/><object id='5' gid='1' "
                            "y='999'/></objectgroup>",
                            by_index ? "index" : "topdown"));
        MxTilemapRenderer *renderer = renderer_for(map);
        int ids = 0;
        mx_tilemap_visit_layer(renderer, map->layers, &(MxTilemapView){.area = {0, 0, SIDE, SIDE}}, note_object, &ids);
        assert_int_equal(ids, by_index ? 123 : 213);
        mx_tilemap_renderer_destroy(renderer);
    }
}

// The picture of a part equals that part of the whole, and costs only about its own cells.
static void only_what_is_in_view_is_drawn(void **state) {
    static MxColor whole[SIDE * SIDE];
    const char *grids[] = {"renderorder='left-up'", "orientation='isometric'", "orientation='staggered'",
                           "orientation='hexagonal' hexsidelength='8' staggeraxis='x'"};
    for (int i = 0; i < MX_COUNT_OF(grids); i++) {
        MxTilemap *map = load(grids[i], "<tileset firstgid='1' tilewidth='24' tileheight='24'><tileoffset x='-9' "
                                        "y='5'/><image source='sheet.png'/></tileset><layer/>");
        MxRandom random = mx_random(6);
        for (int j = 0; j < 64 * 64; j++)
            mx_tile_layer_set_cell(map->layers, j % 64 - 32, j / 64 - 32, (uint32_t)mx_random_int(&random, 0, 5));
        MxTilemapView view = {.area = {-37, -21, 1000, 1000}};
        draw(map, view);
        memcpy(whole, screen, sizeof screen);
        view.area = mx_rectf(-37 + 24, -21 + 24, 30, 30);
        draw(map, view);
        for (int y = 0; y < 30; y++)
            assert_memory_equal(&screen[y * SIDE], &whole[(y + 24) * SIDE + 24], 30 * sizeof(MxColor));
        int count = 0;
        MxTilemapRenderer *renderer = renderer_for(map);
        mx_tilemap_visit_layer(renderer, map->layers, &view, count_sprite, &count);
        assert_in_range(count, 4, 70);
        mx_tilemap_renderer_destroy(renderer);
    }
}

static void a_map_from_code_finds_its_sheet(void **state) {
    MxTilemap *map = mx_tilemap_create(&(MxTilemapDesc){2, 1, 16, 16, (const int[]){99, 4}, .image = "maps/sheet"});
    draw(map, (MxTilemapView){.area = {0, 0, SIDE, SIDE}});
    assert_texel(18, 5, 2, 5);
    assert_contains(test_log(), "no image for tile 99");
    mx_tilemap_destroy(map);
    assert_null(mx_tilemap_renderer_create(content, load("", "<imagelayer><image source='gone.png'/></imagelayer>")));
    assert_error_contains("gone.png");
}

static void the_tool_adds_objects_on_request(void **state) {
    const char *path =
        load("width='4' height='2'", SHEET
             "<objectgroup><object gid='1' x='0' y='16'/><object x='32' y='8' width='9' height='9'/></objectgroup>")
            ->path;
    assert_int_equal(test_json_number(test_parse_json(TEST_RUN("manx", "inspect", path).output), "objects"), 2);
    assert_int_equal(TEST_RUN("manx", "render", path, "a.png").status, 0);
    assert_int_equal(test_count_pixels(test_read_png(test_temp_path("a.png")), 0, 0), 64 * 32);
    assert_int_equal(TEST_RUN("manx", "render", path, "b.png", "--objects").status, 0);
    assert_int_equal(test_count_pixels(test_read_png(test_temp_path("b.png")), 0xFF0000FF, 0), 16 * 16);
    assert_int_equal(test_count_pixels(test_read_png(test_temp_path("b.png")), 0xFF00FFFF, 0), 11 * 11 - 7 * 7 - 4);
}

static void a_tile_gives_its_sprite_for_an_icon(void **state) {
    MxTilemapRenderer *renderer = renderer_for(
        load("", "<tileset firstgid='3' tilewidth='16' tileheight='16'><image source='sheet.png'/></tileset>"));
    MxTileSprite sprite;
    assert_false(mx_tilemap_tile_sprite(renderer, 0, 0, &sprite));
    assert_ok(mx_tilemap_tile_sprite(renderer, 7 | MX_TILE_FLIP_HORIZONTAL, 0, &sprite));
    assert_ok(mx_tilemap_begin(batch, &(MxTilemapView){.area = {0, 0, SIDE, SIDE}}));
    mx_tile_sprite_draw(&sprite, batch);
    assert_ok(mx_sprite_batch_end(batch) && mx_device_get_back_buffer_data(device, NULL, screen, sizeof screen));
    assert_texel(0, 2, 15, 2);
    mx_tilemap_renderer_destroy(renderer);
}

static void the_tool_lists_missing_images(void **state) {
    test_write_text("maps/lost.tmx", tmx("", SHEET "<imagelayer><image source='../art/sky.png'/></imagelayer>"));
    assert_contains(TEST_RUN("manx", "inspect", "maps/lost.tmx").output, "\"missing_images\": [\"../art/sky.png\"]");
}

static void an_odd_isometric_row_starts_on_a_whole_pixel(void **state) {
    MxTilemap *map = mx_content_load_tilemap(
        content, test_write_text("maps/odd.tmx",
                                 "<map orientation='isometric' tilewidth='16' tileheight='9' width='2' "
                                 "height='2'>" SHEET "<layer><data encoding='csv'>0,0,5,0</data></layer></map>"));
    draw(map, (MxTilemapView){.area = {0, -8, SIDE, SIDE}});
    // The cell's bottom is at 13.5, and Tiled's picture has it at 14.
    assert_texel(0, 8 + 13, 0, 15);
    assert_texel(15, 8 - 2, 15, 0);
}

static void a_world_is_drawn_in_one_batch(void **state) {
    test_write_text("maps/one.tmx", tmx("width='1' height='1'", SHEET "<layer><data encoding='csv'>5</data></layer>"));
    test_write_text("two.world", with_quotes("{'maps': [{'fileName': 'maps/one.tmx', 'x': -16, 'y': 0},"
                                             "          {'fileName': 'maps/one.tmx', 'x': 8, 'y': 4}]}"));
    assert_int_equal(TEST_RUN("manx", "render", "two.world", "two.png").status, 0);
    TestPicture picture = test_read_png(test_temp_path("two.png"));
    assert_true(picture.width == 40 && picture.height == 20);
    assert_int_equal(test_pixel(picture, 1, 2), 0x001020FF);
    assert_int_equal(test_pixel(picture, 25, 6), 0x001020FF);
    assert_int_equal(test_pixel(picture, 20, 6), 0);
    assert_contains(TEST_RUN("manx", "inspect", "two.world").output, "\"bounds\": [8, 4, 0, 0]");
}

// A half-transparent layer of (0, 64, 192) over (200, 100, 50), worked out from the W3C's formulas.
static void layers_blend_in_each_mode(void **state) {
    const struct {
        const char *mode;
        MxColor want;
    } cases[] = {
        {"normal", {100, 82, 121}},     {"add", {200, 132, 146}},         {"multiply", {100, 63, 44}},
        {"screen", {200, 119, 127}},    {"overlay", {172, 75, 63}},       {"darken", {100, 82, 50}},
        {"lighten", {200, 100, 121}},   {"color-dodge", {200, 117, 126}}, {"color-burn", {100, 50, 25}},
        {"hard-light", {100, 75, 102}}, {"soft-light", {178, 85, 66}},    {"difference", {200, 68, 96}},
        {"exclusion", {200, 107, 108}},
    };
    for (int i = 0; i < 2 * MX_COUNT_OF(cases); i++) {
        MxColor want = cases[i / 2].want;
        MxTilemap *map = load("width='1' height='1'",
                              test_format(SHEET "<layer mode='%s' opacity='0.5'><data encoding='csv'>5</data></layer>"
                                                "<layer offsetx='32'><data encoding='csv'>5</data></layer>",
                                          cases[i / 2].mode));
        MxTexture target = i % 2 ? mx_render_target_create(device, &(MxRenderTargetDesc){.width = SIDE, .height = SIDE})
                                 : MX_NO_TEXTURE;
        MxTilemapRenderer *renderer = renderer_for(map);
        MxTilemapView view = {.area = {0, 0, SIDE, SIDE}};
        mx_device_set_render_target(device, target);
        mx_device_clear(device, MX_COLOR_TRANSPARENT);
        assert_ok(mx_tilemap_begin(batch, &view));
        mx_sprite_batch_draw_rect(batch, mx_device_white_texture(device), mx_rect(0, 8, SIDE, 8), NULL,
                                  mx_color(200, 100, 50, 255));
        mx_tilemap_draw(renderer, batch, &view);
        assert_ok(mx_sprite_batch_end(batch));
        if (target.id) mx_device_set_render_target(device, MX_NO_TEXTURE);
        assert_ok(target.id ? mx_texture_get_data(target, screen, sizeof screen)
                            : mx_device_get_back_buffer_data(device, NULL, screen, sizeof screen));
        MxColor over = screen[12 * SIDE + 4], alone = screen[4 * SIDE + 4];
        assert_true(abs(over.r - want.r) <= 2 && abs(over.g - want.g) <= 2 && abs(over.b - want.b) <= 2);
        assert_true(alone.r == 0 && abs(alone.g - 32) <= 1 && abs(alone.b - 32) <= 1 && abs(alone.a - 128) <= 1);
        assert_texel(36, 12, 4, 12);
        mx_tilemap_renderer_destroy(renderer);
        mx_texture_destroy(target);
    }
    assert_string_equal(test_log(), "");
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(layers_blend_in_each_mode),
               cmocka_unit_test(an_odd_isometric_row_starts_on_a_whole_pixel),
               cmocka_unit_test(a_world_is_drawn_in_one_batch), cmocka_unit_test(a_map_is_reloaded_under_its_renderer),
               cmocka_unit_test(scrolling_shows_no_seams_and_no_shimmer),
               cmocka_unit_test(flags_turn_cells_and_objects_alike),
               cmocka_unit_test(parallax_animation_and_repeats_follow_the_view),
               cmocka_unit_test(objects_are_drawn_in_their_layers_order),
               cmocka_unit_test(only_what_is_in_view_is_drawn), cmocka_unit_test(a_map_from_code_finds_its_sheet),
               cmocka_unit_test(the_tool_adds_objects_on_request),
               cmocka_unit_test(a_tile_gives_its_sprite_for_an_icon), cmocka_unit_test(the_tool_lists_missing_images))
