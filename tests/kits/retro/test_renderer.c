// The renderer against geometry that is worked out here. Every texel's index says where in its texture it is.
#include "rooms.h"

enum {
    WIDTH = 400,
    HEIGHT = 300,
    FOCAL = 200,
    SKY = 250,
    BARS = 251,
    GUY = 240
};

static MxRetroArt *art;
static MxRetroRenderer *renderers[2];
static const MxRetroFrame *frames[2];
static MxRetroCamera camera;
static MxRetroScene scene;

static MxColor color_of(int index) {
    return mx_color_from_rgb(index, index, index);
}

// Squares of 8 texels, numbered from 100 up.
static int square_at(double u, double v, int width, int height) {
    u -= floor(u / width) * width;
    v -= floor(v / height) * height;
    return 100 + (int)u / 8 * 12 + (int)v / 8;
}

static void add_squares(MxRetroPictureKind kind, const char *name, int width, int height) {
    static MxColor pixels[96 * 96];
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) pixels[y * width + x] = color_of(square_at(x, y, width, height));
    assert_ok(mx_retro_art_add_pixels(art, kind, name, width, height, pixels));
}

// Its right half is `right`, or a hole if that is 0.
static void add_halves(MxRetroPictureKind kind, const char *name, int left, int right) {
    MxColor pixels[32 * 48];
    for (int i = 0; i < 32 * 48; i++)
        pixels[i] = i % 32 < 16 ? color_of(left) : right ? color_of(right) : MX_COLOR_TRANSPARENT;
    assert_ok(mx_retro_art_add_pixels(art, kind, name, 32, 48, pixels));
}

static int set_up(void **state) {
    MxColor palette[256];
    for (int i = 0; i < 256; i++) palette[i] = color_of(i);
    art = mx_retro_art_create(palette);
    add_squares(MX_RETRO_PICTURE_KIND_TEXTURE, "WALL", 64, 72);
    add_squares(MX_RETRO_PICTURE_KIND_FLAT, "FLOOR", 64, 64);
    add_squares(MX_RETRO_PICTURE_KIND_FLAT, "ROOF", 48, 80);
    add_halves(MX_RETRO_PICTURE_KIND_TEXTURE, "SKY1", SKY, SKY);
    add_halves(MX_RETRO_PICTURE_KIND_TEXTURE, "BARS", BARS, 0);
    add_halves(MX_RETRO_PICTURE_KIND_SPRITE, "GUYSA0", GUY, GUY);
    renderers[0] = mx_retro_renderer_create(&(MxRetroRendererDesc){WIDTH, HEIGHT, 3});
    renderers[1] = mx_retro_renderer_create(&(MxRetroRendererDesc){WIDTH, HEIGHT, 1, .scalar = true});
    return 0;
}

static int tear_down(void **state) {
    for (int i = 0; i < 2; i++) mx_retro_renderer_destroy(renderers[i]);
    mx_retro_art_destroy(art);
    return 0;
}

static MxRetroLevel *begin(void) {
    MxRetroLevel *level = mx_retro_level_create("test");
    scene = (MxRetroScene){level, art};
    camera = (MxRetroCamera){{0, 0, 41}, .stretch = 1};
    return level;
}

static const MxRetroFrame *draw(void) {
    assert_ok(mx_retro_level_finish((MxRetroLevel *)scene.level));
    const MxRetroFrame *frame = draw_twice(renderers, frames, &scene, &camera);
    assert_int_equal(frame->undrawn_pixels, 0);
    return frame;
}

// What is drawn over a point, with the camera level and facing east.
static int seen_at(double x, double y, double z) {
    double depth = x - camera.position.x;
    int column = (int)(WIDTH / 2.0 - (y - camera.position.y) * FOCAL / depth);
    return frames[0]
        ->pixels[column * frames[0]->stride + (int)(HEIGHT / 2.0 - (z - camera.position.z) * FOCAL / depth)];
}

static int expected_texel(const MxRetroLevel *level, const MxRetroHit *hit) {
    MxVec3 at = hit->point;
    if (hit->type == MX_RETRO_HIT_TYPE_FLOOR) return square_at(at.x, -at.y, 64, 64);
    if (hit->type == MX_RETRO_HIT_TYPE_CEILING) return square_at(at.x, -at.y, 48, 80);
    const MxRetroLine *line = &level->lines[hit->line];
    int side = line->sides[0].sector != hit->sector, beyond = line->sides[!side].sector;
    double top = level->sectors[hit->sector].ceiling;
    if (beyond >= 0)
        top = at.z < level->sectors[beyond].floor ? level->sectors[beyond].floor : level->sectors[beyond].ceiling;
    double along = mx_vec2_distance(side ? line->to : line->from, mx_vec3_xy(at));
    return square_at(along + line->sides[side].offset.x, top - at.z, 64, 72);
}

// Returns how many of a sample of pixels differ from what a ray through each one's centre meets.
static int count_wrong_pixels(const MxRetroWorld *world, const MxRetroFrame *frame) {
    double focal = fmin(frame->width, frame->height * 4.0 / 3) / 2;
    double horizon = frame->height / 2 + round(tanf(camera.pitch) * focal); // NOLINT(bugprone-integer-division)
    int wrong = 0;
    for (int i = 0; i < 4000; i++) {
        int x = i * 37 % frame->width, y = (i * 101 + i / 300) % frame->height;
        double right = (x + 0.5 - frame->width / 2.0) / focal, c = cosf(camera.angle), s = sinf(camera.angle);
        MxVec3 ray = mx_vec3(c + s * right, s - c * right, (horizon - y - 0.5) / focal);
        MxRetroHit hit;
        assert_true(mx_retro_world_ray_cast(world, (MxRay){camera.position, ray}, INFINITY,
                                            mx_retro_world_player(world), &hit));
        wrong += frame->pixels[x * frame->stride + y] != expected_texel(scene.level, &hit);
    }
    return wrong;
}

static void every_pixel_is_what_a_ray_meets(void **state) {
    MxRetroLevel *level = begin();
    MxVec2 hall[] = {{-300, -200}, {350, -260}, {420, 100}, {100, 90}, {60, 400}, {-280, 300}};
    MxVec2 block[] = {{100, -100}, {200, -120}, {130, -30}};
    mx_retro_level_add_sector(level, &(MxRetroSectorDesc){hall, 6, 0, 150, 255, "FLOOR", "ROOF", "WALL"});
    mx_retro_level_add_sector(level, &(MxRetroSectorDesc){block, 3, 30, 100, 255, "FLOOR", "ROOF", "WALL"});
    add_room(level, -200, 50, -100, 200, -40, 220);
    add_room(level, -180, 100, -150, 130, 90, 120);
    assert_ok(mx_retro_level_finish(level));
    MxRetroWorld *world = mx_retro_world_create(&(MxRetroWorldDesc){level});
    static const int sizes[][2] = {{131, 377}, {1000, 203}, {WIDTH, HEIGHT}};
    MxRandom random = mx_random(3);
    for (int i = 0; i < 24; i++) {
        for (int k = 0; k < 2 && i % 8 == 0; k++) {
            assert_ok(mx_retro_renderer_resize(renderers[k], sizes[i / 8][0], sizes[i / 8][1]));
            frames[k] = NULL;
        }
        camera.position = mx_vec3(mx_random_float(&random, -90, 90), mx_random_float(&random, -200, 80),
                                  mx_random_float(&random, 5, 140));
        camera.angle = mx_random_float(&random, -7, 7);
        camera.pitch = mx_random_float(&random, -0.8f, 0.8f);
        assert_in_range(count_wrong_pixels(world, draw()), 0, 4); // on the very edge of a square
    }
    mx_retro_world_destroy(world);
    mx_retro_level_destroy(level);
}

static void a_very_long_wall_keeps_still(void **state) {
    MxRetroLevel *level = begin();
    MxVec2 strip[] = {{-32000, -3001}, {32000, 3000}, {32000, 3200}, {-32000, -2800}};
    mx_retro_level_add_sector(level, &(MxRetroSectorDesc){strip, 4, 0, 128, 255, "FLOOR", "ROOF", "WALL"});
    assert_ok(mx_retro_level_finish(level));
    MxRetroWorld *world = mx_retro_world_create(&(MxRetroWorldDesc){level});
    for (int i = 0; i < 8; i++) {
        camera.position = mx_vec3(20000 + i * 0.37f, 1900, 41);
        camera.angle = -0.8f + i * 0.001f;
        assert_in_range(count_wrong_pixels(world, draw()), 0, 8);
    }
    mx_retro_world_destroy(world);
    mx_retro_level_destroy(level);
}

static void there_are_no_cracks_from_on_a_line_or_a_corner(void **state) {
    MxRetroLevel *level = begin();
    add_room(level, -128, -128, 128, 128, 0, 128);
    add_room(level, 0, 0, 64, 64, 8, 120);
    for (int i = 0; i < 32; i++) {
        camera.position = mx_vec3(i & 8 ? 32 : 0, i & 16 ? 64 : 0, 41);
        camera.angle = i * MX_PI_OVER_4;
        draw();
    }
    camera = (MxRetroCamera){{500, 0, 41}};
    assert_int_equal(draw_twice(renderers, frames, &scene, &camera)->undrawn_pixels, WIDTH * HEIGHT);
    mx_retro_level_destroy(level);
}

static void textures_follow_their_pegs_and_offsets(void **state) {
    MxRetroLevel *level = begin();
    add_room(level, -64, -64, 128, 64, 0, 128);
    add_room(level, 128, -64, 200, 64, 20, 100);
    MxRetroLine *portal = line_at(level, 128, 0), *end = line_at(level, 200, 0);
    draw();
    assert_int_equal(seen_at(128, 4, 104), square_at(60, -4, 64, 72));
    assert_int_equal(seen_at(128, 4, 8), square_at(60, 12, 64, 72));
    assert_int_equal(seen_at(200, 4, 48), square_at(60, 52, 64, 72));
    portal->flags = end->flags = MX_RETRO_LINE_UPPER_UNPEGGED | MX_RETRO_LINE_LOWER_UNPEGGED;
    portal->sides[0].offset = mx_vec2(16, 4);
    draw();
    assert_int_equal(seen_at(128, 4, 104), square_at(76, 28, 64, 72));
    assert_int_equal(seen_at(128, 4, 8), square_at(76, 124, 64, 72));
    assert_int_equal(seen_at(200, 4, 48), square_at(60, -28, 64, 72));
    mx_retro_level_destroy(level);
}

static void two_skies_have_no_wall_between_them(void **state) {
    MxRetroLevel *level = begin();
    add_room(level, -64, -64, 256, 64, 0, 200);
    add_room(level, 256, -64, 300, 64, 0, 64);
    level->sectors[0].ceiling_texture = mx_retro_level_texture(level, MX_RETRO_SKY);
    draw();
    assert_int_equal(seen_at(256, 0, 220), SKY);
    assert_int_not_equal(seen_at(256, 0, 130), SKY);
    level->sectors[1].ceiling_texture = level->sectors[0].ceiling_texture;
    draw();
    assert_int_equal(seen_at(256, 0, 130), SKY);
    assert_int_not_equal(seen_at(300, 0, 50), SKY);
    camera.pitch = 1.2f;
    assert_int_equal(draw()->pixels[200 * frames[0]->stride], SKY);
    mx_retro_level_destroy(level);
}

static void light_falls_off_and_textures_animate(void **state) {
    MxRetroLevel *level = begin();
    add_halves(MX_RETRO_PICTURE_KIND_FLAT, "TURN1", 200, 200);
    add_halves(MX_RETRO_PICTURE_KIND_FLAT, "TURN2", 100, 100);
    assert_ok(mx_retro_art_add_animation(art, MX_RETRO_PICTURE_KIND_FLAT, "TURN1", "TURN2", 0.5f));
    add_room(level, -64, -64, 2000, 64, 0, 128);
    level->sectors[0].floor_texture = line_at(level, 500, 64)->sides[0].middle = mx_retro_level_texture(level, "TURN1");
    for (int i = 0; i < 3; i++) {
        scene.time = 0.25 + 0.5 * i;
        draw();
        assert_int_equal(seen_at(100, 0, 0), i % 2 ? 100 : 200);
    }
    level->sectors[0].light = 160;
    draw();
    assert_true(seen_at(100, 0, 0) > seen_at(200, 0, 0) && seen_at(200, 0, 0) > seen_at(900, 0, 0));
    assert_true(seen_at(100, 64, 50) > seen_at(200, 64, 50) && seen_at(200, 64, 50) > seen_at(900, 64, 50));
    camera.extra_light = 95;
    draw();
    assert_int_equal(seen_at(900, 0, 0), 200);
    mx_retro_level_destroy(level);
}

static void sprites_are_clipped_by_steps_walls_and_grilles(void **state) {
    MxRetroLevel *level = begin();
    add_room(level, -64, -128, 400, 128, 0, 128);
    add_room(level, 100, -32, 110, 32, 30, 128);
    add_room(level, 100, 50, 110, 100, 0, 0);
    add_room(level, 150, -128, 400, -64, 0, 128);
    MxRetroLine *grille = line_at(level, 150, -96);
    grille->sides[0].middle = mx_retro_level_texture(level, "BARS");
    grille->flags = MX_RETRO_LINE_LOWER_UNPEGGED;
    MxRetroSprite sprites[] = {{{200, 0, 0}, 0, "GUYS", 'A'},
                               {{200, 90, 0}, 0, "GUYS", 'A'},
                               {{180, -96, 0}, 0, "GUYS", 'A'},
                               {{50, 0, 0}, 0, "NONE", 'A'}};
    scene.sprites = sprites;
    scene.sprite_count = MX_COUNT_OF(sprites);
    draw();
    assert_int_equal(seen_at(200, 0, 40), GUY);
    assert_int_not_equal(seen_at(200, 0, 15), GUY);
    assert_int_equal(seen_at(200, 85, 20), GUY);
    assert_int_not_equal(seen_at(200, 97, 20), GUY);
    assert_int_equal(seen_at(150, -74, 20), BARS);
    assert_int_equal(seen_at(150, -86, 20), GUY);
    assert_int_not_equal(seen_at(150, -74, 60), BARS); // it does not repeat upward
    sprites[2].position = mx_vec3(130, -64, 0);
    draw();
    assert_int_equal(seen_at(150, -74, 20), GUY);
    mx_retro_level_destroy(level);
}

static void sprites_have_eight_rotations(void **state) {
    static const char *const names[] = {"TURNA1", "TURNA2A8", "TURNA3A7", "TURNA4A6", "TURNA5"};
    for (int i = 0; i < 5; i++) add_halves(MX_RETRO_PICTURE_KIND_SPRITE, names[i], 10 + i, 20 + i);
    MxRetroLevel *level = begin();
    add_room(level, -64, -128, 400, 128, 0, 128);
    static const int lefts[] = {10, 11, 12, 13, 14, 23, 22, 21};
    for (int i = 0; i < 8; i++) {
        // Rotation 3 faces the viewer's left, which is north.
        scene.sprites = &(MxRetroSprite){{100, 0, 0}, MX_PI - i * MX_PI_OVER_4 + 0.3f, "TURN", 'A'};
        scene.sprite_count = 1;
        draw();
        assert_int_equal(seen_at(100, 8, 20), lefts[i]);
    }
    mx_retro_level_destroy(level);
}

static void there_is_no_limit_on_planes_or_sprites(void **state) {
    enum {
        STEPS = 600,
        SPRITES = 5000
    };
    static MxRetroSprite sprites[SPRITES];
    MxRetroLevel *level = begin();
    for (int i = 0; i < STEPS; i++) {
        add_room(level, i - 1, -64, i, 64, i % 2, 128 + i % 2);
        if (i > 300) line_at(level, i - 1, 0)->sides[0].middle = mx_retro_level_texture(level, "BARS");
    }
    for (int i = 0; i < SPRITES; i++) sprites[i] = (MxRetroSprite){{590 - i * 0.07f, 0, 0}, 0, "GUYS", 'A'};
    scene.sprites = sprites;
    scene.sprite_count = SPRITES;
    camera.position.x = -0.5f;
    draw();
    assert_int_equal(seen_at(240, 14, 4), GUY);
    scene.sprite_count = 100;
    uint64_t allocations = mx_memory_allocation_count();
    assert_ok(mx_retro_renderer_draw(renderers[1], &scene, &camera));
    assert_int_equal(mx_memory_allocation_count(), allocations);
    mx_retro_level_destroy(level);
}

// A room with tag 1, and apart from it sector 1, whose returned wall has a type that acts on the room.
static MxRetroLine *add_controlled_room(MxRetroLevel *level, int special, float floor, float ceiling) {
    add_room(level, -64, -64, 400, 64, 0, 128);
    add_room(level, 0, 500, 64, 564, floor, ceiling);
    MxRetroLine *control = line_at(level, 32, 500);
    control->special = special;
    control->tag = level->sectors[0].tag = 1;
    return control;
}

static void deep_water_has_three_zones(void **state) {
    MxRetroLevel *level = begin();
    add_halves(MX_RETRO_PICTURE_KIND_FLAT, "BED", 30, 30);
    add_halves(MX_RETRO_PICTURE_KIND_FLAT, "WAVES", 60, 60);
    add_controlled_room(level, 242, 24, 100);
    level->sectors[1].floor_texture = mx_retro_level_texture(level, "BED");
    level->sectors[1].ceiling_texture = mx_retro_level_texture(level, "WAVES");
    draw();
    assert_int_equal(seen_at(52, 4, 24), square_at(52, -4, 64, 64));
    assert_int_equal(seen_at(100, 4, 100), square_at(100, -4, 48, 80));
    camera.position.z = 12;
    draw();
    assert_true(seen_at(100, 0, 0) == 30 && seen_at(100, 0, 24) == 60);
    camera.position.z = 114;
    draw();
    assert_true(seen_at(100, 0, 100) == 30 && seen_at(100, 0, 128) == 60);
    mx_retro_level_destroy(level);
}

static void light_is_transferred_to_one_plane(void **state) {
    for (int is_ceiling = 0; is_ceiling < 2; is_ceiling++) {
        MxRetroLevel *level = begin();
        add_controlled_room(level, is_ceiling ? 261 : 213, 0, 128);
        level->sectors[1].light = 0;
        draw();
        assert_int_equal(seen_at(204, 4, 0) == square_at(204, -4, 64, 64), is_ceiling);
        assert_int_equal(seen_at(204, 4, 128) == square_at(204, -4, 48, 80), !is_ceiling);
        assert_true(seen_at(400, 4, 60) >= 100);
        mx_retro_level_destroy(level);
    }
}

static void a_sky_is_transferred_plain_or_mirrored(void **state) {
    add_halves(MX_RETRO_PICTURE_KIND_TEXTURE, "DUSK", 10, 20);
    int shades[2];
    for (int i = 0; i < 2; i++) {
        MxRetroLevel *level = begin();
        add_controlled_room(level, 271 + i, 0, 128)->sides[0].upper = mx_retro_level_texture(level, "DUSK");
        level->sectors[0].ceiling_texture = mx_retro_level_texture(level, MX_RETRO_SKY);
        draw();
        shades[i] = seen_at(200, 10, 128);
        mx_retro_level_destroy(level);
    }
    assert_true(shades[0] + shades[1] == 30 && shades[0] * shades[1] == 200);
}

static void a_translucent_line_shows_a_third_of_what_is_behind(void **state) {
    MxRetroLevel *level = begin();
    add_halves(MX_RETRO_PICTURE_KIND_TEXTURE, "GLASS", 240, 240);
    add_halves(MX_RETRO_PICTURE_KIND_TEXTURE, "DARK", 30, 30);
    add_room(level, -64, -64, 128, 64, 0, 48);
    add_room(level, 128, -64, 200, 64, 0, 48);
    line_at(level, 200, 0)->sides[0].middle = mx_retro_level_texture(level, "DARK");
    line_at(level, 128, 0)->sides[0].middle = mx_retro_level_texture(level, "GLASS");
    line_at(level, 128, 0)->special = 260;
    draw();
    assert_near(seen_at(128, 0, 40), 240 * 0.66 + 30 * 0.34, 5);
    mx_retro_level_destroy(level);
}

static void misuse_is_refused(void **state) {
    MxRetroLevel *level = begin();
    add_room(level, -64, -64, 64, 64, 0, 128);
    assert_null(mx_retro_renderer_draw(renderers[0], &scene, &camera));
    assert_error_contains("finished");
    draw();
    assert_int_equal(mx_retro_level_add_line(level, level->lines), -1);
    assert_false(mx_retro_renderer_resize(renderers[0], 0, 10));
    camera.angle = NAN;
    assert_null(mx_retro_renderer_draw(renderers[0], &scene, &camera));
    camera = (MxRetroCamera){{1e30f, -1e30f, 1e30f}, 1e30f, 1e30f, 1e30f, 1e30f, INT32_MAX};
    draw_twice(renderers, frames, &scene, &camera);
    camera = (MxRetroCamera){{0, 0, -1e30f}, 0, -1e30f, 1e-30f, 1e-30f, INT32_MIN};
    draw();
    mx_retro_level_destroy(level);
}

TEST_MAIN_WITH(
    set_up, tear_down, cmocka_unit_test(every_pixel_is_what_a_ray_meets),
    cmocka_unit_test(a_very_long_wall_keeps_still), cmocka_unit_test(there_are_no_cracks_from_on_a_line_or_a_corner),
    cmocka_unit_test(textures_follow_their_pegs_and_offsets), cmocka_unit_test(two_skies_have_no_wall_between_them),
    cmocka_unit_test(light_falls_off_and_textures_animate),
    cmocka_unit_test(sprites_are_clipped_by_steps_walls_and_grilles), cmocka_unit_test(sprites_have_eight_rotations),
    cmocka_unit_test(there_is_no_limit_on_planes_or_sprites), cmocka_unit_test(deep_water_has_three_zones),
    cmocka_unit_test(light_is_transferred_to_one_plane), cmocka_unit_test(a_sky_is_transferred_plain_or_mirrored),
    cmocka_unit_test(a_translucent_line_shows_a_third_of_what_is_behind), cmocka_unit_test(misuse_is_refused))
