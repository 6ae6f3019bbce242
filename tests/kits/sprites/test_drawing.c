#include <manx/graphics.h>
#include <manx/math.h>
#include <manx/sprites.h>

#include "content/screen.h"

#define R MX_COLOR_RED
#define G MX_COLOR_LIME
#define B MX_COLOR_BLUE
#define W MX_COLOR_WHITE
#define NONE \
    { 0, 0, 0, 0 }

static const MxSpriteBatchDesc POINT = {.sampler_state = &MX_SAMPLER_STATE_POINT_CLAMP};

static const MxSpriteSheet *load_json(const char *name, const char *text) {
    char *copy = (char *)test_format("%s", text);
    for (char *c = copy; *c; c++) *c = *c == '\'' ? '"' : *c;
    test_write_text(test_format("assets/%s.json", name), copy);
    const MxSpriteSheet *sheet = mx_content_load_sprite_sheet(content, name);
    assert_ok(sheet);
    return sheet;
}

// A 3x2 picture at (1, 0) in a frame of 5x3 is drawn from a plain texture, and from an atlas that has it turned.
static void trimming_and_turning_are_undone(void **state) {
    const MxColor whole[] = {NONE, R, G, B, NONE, NONE, W, R, G, NONE, NONE, NONE, NONE, NONE, NONE};
    MxTexture plain = mx_texture_create(device, &(MxTextureDesc){.width = 5, .height = 3, .pixels = whole});
    write_png("turned.png", (MxColor[]){W, R, R, G, G, B}, 2, 3);
    const MxSpriteSheet *sheet =
        load_json("turned", "{'frames':[{'frame':{'x':0,'y':0,'w':3,'h':2},'rotated':true,'spriteSourceSize':{'x':1,"
                            "'y':0},'sourceSize':{'w':5,'h':3}}],'meta':{'image':'D:\\\\export\\\\Turned.PNG'}}");
    MxVec2 at = {80, 48}, middle = {2.5f, 1.5f}, scale = {4, 8};
    for (unsigned i = 0; i < 8; i++) {
        float rotation = i < 4 ? 0 : MX_PI / 2;
        begin_sprites(&POINT);
        mx_sprite_batch_draw_transformed(batch, plain, at, NULL, W, rotation, middle, scale, i % 4, 0);
        TestPicture expected = end_sprites();
        begin_sprites(&POINT);
        mx_sprite_batch_draw_frame_transformed(batch, sheet->frames, at, W, rotation, middle, scale, i % 4, 0);
        assert_int_equal(test_count_differences(end_sprites(), expected, 0), 0);
        assert_int_equal(test_count_pixels(expected, 0x0000FFFF, 0), 32);
    }
}

static void a_nine_slice_keeps_its_corners(void **state) {
    const MxColor texels[] = {R, G, W, R, G, B, W, G, R, G, W, R};
    MxNineSlice slice = {mx_texture_create(device, &(MxTextureDesc){.width = 4, .height = 3, .pixels = texels}),
                         .left = 1, .top = 1, .right = 1, .bottom = 1};
    for (int tile = 0; tile < 2; tile++) {
        slice.tile = tile;
        begin_sprites(&POINT);
        mx_sprite_batch_draw_nine_slice(batch, &slice, mx_rect(10, 10, 26, 20), W, 2);
        TestPicture picture = end_sprites();
        assert_int_equal(test_count_pixels(picture, 0xFF0000FF, 0), 4 * 2 * 2);
        assert_int_equal(test_pixel(picture, 35, 29), 0xFF0000FF);
        assert_int_equal(test_pixel(picture, 14, 20), tile ? 0xFFFFFFFF : 0x0000FFFF);
        assert_int_equal(test_count_pixels(picture, 0x000000FF, 0), WIDTH * HEIGHT - 26 * 20);
    }
    begin_sprites(&POINT);
    mx_sprite_batch_draw_nine_slice(batch, &slice, mx_rect(0, 0, 4, 4), W, 8);
    assert_int_equal(test_count_pixels(end_sprites(), 0xFF0000FF, 0), 16);
}

static void a_folder_is_packed_and_filtering_stays_inside_a_frame(void **state) {
    write_png("loose/step_2.PNG", (MxColor[]){R}, 1, 1);
    write_png("loose/step_1.png", (MxColor[]){B}, 1, 1);
    test_write_text("assets/loose/._step_1.png", "not a picture");
    test_write_text("assets/loose/notes.txt", "nor this");
    MxSpriteSheet *sheet = mx_sprite_sheet_pack_folder(content, "Loose");
    assert_ok(sheet);
    MxSpriteAnimator animator = {.sheet = sheet};
    assert_ok(mx_sprite_animator_play_named(&animator, "step"));
    begin_sprites(NULL);
    mx_sprite_batch_draw_frame_transformed(batch, &sheet->frames[mx_sprite_animator_frame(&animator)], MX_VEC2_ZERO, W,
                                           0, MX_VEC2_ZERO, mx_vec2(20, 20), 0, 0);
    assert_int_equal(test_count_pixels(end_sprites(), 0x0000FFFF, 0), 400);
    mx_sprite_sheet_destroy(sheet);
    assert_null(mx_sprite_sheet_pack_folder(content, "absent"));
    assert_error_contains("absent");
}

static void a_grid_plays_a_games_own_clip(void **state) {
    MxTextureDesc desc = {.width = 2, .height = 2, .pixels = (MxColor[]){R, G, B, W}};
    MxSpriteSheet *sheet = mx_sprite_sheet_create_grid(mx_texture_create(device, &desc), 1, 1);
    MxSpriteClip clip = {.frames = (int[]){3, 2}, .frame_count = 2, .frames_per_second = 2};
    MxSpriteAnimator animator = {.sheet = sheet, .flip = true};
    mx_sprite_animator_play_clip(&animator, &clip);
    mx_sprite_animator_update(&animator, 0.6f);
    begin_sprites(&POINT);
    mx_sprite_batch_draw_animator(batch, &animator, mx_vec2(5, 5), W);
    assert_int_equal(test_pixel(end_sprites(), 4, 5), 0x0000FFFF);
    mx_sprite_sheet_destroy(sheet);
}

static void an_animator_follows_a_hot_reload(void **state) {
    write_png("live.png", (MxColor[]){R, G}, 2, 1);
    MxSpriteAnimator animator = {load_json("live", "{'frames':{'go_1':{'frame':{'x':0,'y':0,'w':1,'h':1}}}}")};
    assert_ok(mx_sprite_animator_play_named(&animator, "go"));
    load_json("live",
              "{'frames':{'a':{'frame':{'x':0,'y':0,'w':1,'h':1}},'go_1':{'frame':{'x':1,'y':0,'w':1,'h':1}}}}");
    assert_int_equal(mx_content_reload_changed(content), 1);
    write_png("live.png", (MxColor[]){R, B, W, G, W, B}, 3, 2);
    assert_int_equal(mx_content_reload_changed(content), 1);
    begin_sprites(&POINT);
    mx_sprite_batch_draw_animator(batch, &animator, MX_VEC2_ZERO, W);
    assert_int_equal(test_pixel(end_sprites(), 0, 0), 0x0000FFFF);
}

static MxLighting2D *lighting;
static TestPicture lit;

// Lights a grey scene with one light, which is so large that it hardly fades.
static void shine(MxLight2D light, MxLighting2DDesc desc) {
    if (light.radius == 0) light.radius = 10000;
    light.color = W;
    mx_lighting_2d_clear_lights(lighting);
    assert_ok(mx_lighting_2d_add_light(lighting, &light) && mx_lighting_2d_render(lighting, &desc));
    mx_device_clear(device, mx_color(100, 100, 100, 255));
    assert_ok(mx_lighting_2d_apply(lighting));
    lit = take_picture();
}

#define assert_grey(x, y, level) assert_near(test_pixel(lit, x, y) >> 24, level, 2)

static void shapes_cast_shadows(void **state) {
    MxLight2D light = {.position = {20, 30}};
    mx_lighting_2d_add_box(lighting, mx_rectf(60, 20, 20, 20));
    shine(light, (MxLighting2DDesc){.ambient = {51, 51, 51, 255}});
    assert_grey(50, 30, 120), assert_grey(70, 30, 120), assert_grey(90, 30, 20), assert_grey(140, 57, 20);
    assert_grey(140, 63, 120);
    shine(light, (MxLighting2DDesc){.dark_shapes = true});
    assert_grey(70, 30, 0), assert_grey(50, 30, 100);
    light.source_size = 8;
    shine(light, (MxLighting2DDesc){.dark_shapes = true});
    assert_near(test_pixel(lit, 140, 60) >> 24, 50, 6); // on the edge of the shadow, half of the light is in sight
    assert_grey(140, 30, 0), assert_grey(140, 85, 100);
    light.no_shadows = true;
    shine(light, (MxLighting2DDesc){0});
    assert_grey(90, 30, 100);

    mx_lighting_2d_clear(lighting);
    mx_lighting_2d_add_wall(lighting, mx_vec2(30, 0), mx_vec2(30, 48));
    MxMatrix mirror = mx_matrix_create_scale(mx_vec3(-2, 2, 1));
    mirror.m41 = WIDTH;
    shine((MxLight2D){.position = {10, 10}}, (MxLighting2DDesc){.transform_matrix = &mirror});
    assert_grey(105, 20, 100), assert_grey(95, 20, 0);
    assert_false(mx_lighting_2d_add_circle(lighting, MX_VEC2_ZERO, NAN));
}

static void lights_fade_narrow_and_follow_normals(void **state) {
    mx_lighting_2d_clear(lighting);
    shine((MxLight2D){.position = {40.5f, 20.5f}, .radius = 40, .intensity = 2}, (MxLighting2DDesc){0});
    assert_grey(40, 20, 200), assert_grey(60, 20, 200 * 0.75 * 0.75), assert_grey(81, 20, 0);
    shine((MxLight2D){.position = {80, 48}, .cone = 1, .direction = MX_PI / 2}, (MxLighting2DDesc){0});
    assert_grey(80, 80, 100), assert_grey(80, 20, 0), assert_grey(110, 80, 0);

    // The top half of the scene faces up, and the bottom half down.
    MxColor normals[] = {{128, 255, 128, 255}, {128, 0, 128, 255}};
    MxTexture map = mx_texture_create(device, &(MxTextureDesc){.width = 1, .height = 2, .pixels = normals});
    uint64_t allocations = mx_memory_allocation_count();
    shine((MxLight2D){.position = {80, -100}, .height = 1}, (MxLighting2DDesc){.normals = map});
    assert_grey(80, 10, 100), assert_grey(80, 90, 0);
    assert_int_equal(mx_memory_allocation_count(), allocations);
}

static void the_example_walks_its_cat(void **state) {
    TestPlay still = TEST_PLAY("20 end\n", "example-lanterns");
    TestPlay moved = TEST_PLAY("0 key A down\n20 end\n", "example-lanterns");
    assert_string_equal(still.run.errors, "");
    assert_true(test_count_differences(still.picture, moved.picture, 24) > 5000);
}

static int set_up(void **state) {
    return open_screen(state) == 0 && (lighting = mx_lighting_2d_create(device)) ? 0 : -1;
}

static int tear_down(void **state) {
    mx_lighting_2d_destroy(lighting);
    return close_screen(state);
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(trimming_and_turning_are_undone),
               cmocka_unit_test(a_nine_slice_keeps_its_corners),
               cmocka_unit_test(a_folder_is_packed_and_filtering_stays_inside_a_frame),
               cmocka_unit_test(a_grid_plays_a_games_own_clip), cmocka_unit_test(an_animator_follows_a_hot_reload),
               cmocka_unit_test(shapes_cast_shadows), cmocka_unit_test(lights_fade_narrow_and_follow_normals),
               cmocka_unit_test(the_example_walks_its_cat))
