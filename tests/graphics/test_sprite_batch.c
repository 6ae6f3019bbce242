#include "canvas.h"

#include <float.h>

static void begin(MxSpriteSortMode mode) {
    assert_ok(mx_sprite_batch_begin(
        batch, &(MxSpriteBatchDesc){.sort_mode = mode, .sampler_state = &MX_SAMPLER_STATE_POINT_WRAP}));
}

static void draw_at_depth(MxTexture texture, MxRect place, uint32_t rgba, float depth) {
    mx_sprite_batch_draw_rect_transformed(batch, texture, place, NULL, color(rgba), 0, MX_VEC2_ZERO, 0, depth);
}

// A BasicEffect that places sprites as the batch itself does.
static MxEffect pixel_effect(void) {
    MxEffect effect = mx_basic_effect_create(device);
    mx_basic_effect_set_texture_enabled(effect, true);
    mx_effect_set_vertex_color_enabled(effect, true);
    mx_effect_set_projection(effect,
                             mx_matrix_create_orthographic_off_center(0.5f, SIDE + 0.5f, SIDE + 0.5f, 0.5f, 0, -1));
    return effect;
}

static void draw_every_form(MxTexture texture) {
    const MxColor white = MX_COLOR_WHITE;
    mx_sprite_batch_draw(batch, texture, mx_vec2(1, 1), white);
    mx_sprite_batch_draw_part(batch, texture, mx_vec2(4, 1), &(MxRect){-3001, 70001, 1, 1}, color(0x808080FF));
    mx_sprite_batch_draw_rect(batch, texture, mx_rect(8, 0, 4, 6), NULL, white);
    mx_sprite_batch_draw_transformed(batch, texture, mx_vec2(20, 4), NULL, white, MX_PI / 2, mx_vec2(1, 1),
                                     mx_vec2(2, 3), 0, 0);
    mx_sprite_batch_draw_rect_transformed(batch, texture, mx_rect(4, 12, 4, 4), NULL, white, 0, mx_vec2(2, 0),
                                          MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY, 1);
    mx_sprite_batch_draw_transformed(batch, texture, mx_vec2(8, 12), NULL, white, 0, MX_VEC2_ZERO, MX_VEC2_ONE,
                                     MX_SPRITE_EFFECTS_FLIP_VERTICALLY, 0);
    mx_sprite_batch_draw_part(batch, texture, mx_vec2(30, -4970), &(MxRect){0, 0, 1, 5000}, white);
    mx_sprite_batch_draw_triangle(batch, mx_vec2(2, 20), mx_vec2(12, 20), mx_vec2(2, 28), color(0x123456FF), 0);
    mx_sprite_batch_draw_triangle(batch, mx_vec2(12, 20), mx_vec2(2, 28), mx_vec2(12, 28), color(0x123456FF), 0);
}

static void every_form_lands_where_it_should_by_every_path(void **state) {
    const struct {
        int x, y;
        uint32_t rgba;
    } expected[] = {
        {0, 0, BLACK},  {1, 1, RED},    {2, 2, WHITE},  {3, 3, BLACK},   {4, 1, 0x808080FF},
        {9, 2, RED},    {10, 3, WHITE}, {11, 6, BLACK}, {22, 2, RED},    {22, 5, GREEN},
        {17, 2, BLUE},  {16, 2, BLACK}, {0, 12, GREEN}, {3, 15, BLUE},   {8, 12, BLUE},
        {9, 13, GREEN}, {30, 28, RED},  {30, 29, BLUE}, {30, 30, BLACK},
    };
    MxTexture texture = quadrant_texture();
    for (int path = 0; path < 10; path++) {
        mx_device_clear(device, color(BLACK));
        MxSpriteBatchDesc desc = {.sort_mode = path % 5, .sampler_state = &MX_SAMPLER_STATE_POINT_WRAP};
        if (path >= 5) desc.effect = pixel_effect();
        assert_ok(mx_sprite_batch_begin(batch, &desc));
        draw_every_form(texture);
        assert_ok(mx_sprite_batch_end(batch));
        for (int i = 0; i < MX_COUNT_OF(expected); i++) assert_pixel(expected[i].x, expected[i].y, expected[i].rgba);
        assert_covers(0x123456FF, 2, 20, 10, 8);
    }
}

// Piles random sprites on each pixel, and works out which must end on top.
static void check_order(MxSpriteSortMode mode, const MxTexture *textures, int texture_count, int sprite_count,
                        float spread) {
    uint32_t top[SIDE * SIDE] = {0};
    float top_key[SIDE * SIDE] = {0};
    MxRandom random = mx_random(mode * 100 + texture_count);
    mx_device_clear(device, color(0));
    begin(mode);
    for (int i = 0; i < sprite_count; i++) {
        int at = mx_random_int(&random, 0, SIDE * SIDE), texture = mx_random_int(&random, 0, texture_count);
        const float depths[] = {0, -0.0f, 1, 0.5f, nextafterf(0.5f, 1), mx_random_float(&random, 0, 1)};
        // One sprite in ten keeps the range wide, so that the others are a cluster within it.
        float depth = spread > 0 && i % 10 ? mx_random_float(&random, 0, spread) : depths[mx_random_int(&random, 0, 6)];
        const float keys[] = {0, 0, (float)mx_pool_index(textures[texture].id), -depth, depth};
        uint32_t tint = (uint32_t)i << 16 | 0xFFFF;
        draw_at_depth(textures[texture], mx_rect(at % SIDE, at / SIDE, 1, 1), tint, depth);
        if (top[at] && keys[mode] < top_key[at]) continue;
        top[at] = (tint & 0xFFFF00FF) | texture << 8;
        top_key[at] = keys[mode];
    }
    assert_ok(mx_sprite_batch_end(batch));
    if (mode == MX_SPRITE_SORT_MODE_TEXTURE) assert_in_range(mx_device_draw_call_count(device), 1, texture_count);
    mx_device_present(device);
    TestPicture picture = look();
    for (int at = 0; at < SIDE * SIDE; at++) assert_int_equal(test_pixel(picture, at % SIDE, at / SIDE), top[at]);
}

static void each_sort_mode_is_stable_with_any_number_of_textures(void **state) {
    MxTexture textures[11];
    for (int i = 0; i < 11; i++) textures[i] = solid_texture(0xFFFF00FF | i << 8);
    const int counts[] = {1, 2, 3, 8, 11};
    for (int mode = 0; mode < 5; mode++)
        for (int i = 0; i < MX_COUNT_OF(counts); i++)
            check_order(mode, textures, counts[i], mode == MX_SPRITE_SORT_MODE_IMMEDIATE ? 100 : 2500, 0);
    // From depths that a coarse key tells apart, through a few ties, to nothing but ties.
    const float spreads[] = {1, 2e-2f, 1e-3f, 1e-9f};
    for (int i = 0; i < 2 * MX_COUNT_OF(spreads); i++)
        check_order(MX_SPRITE_SORT_MODE_BACK_TO_FRONT + i % 2, textures, 2, 2500, spreads[i / 2]);
}

// Each sprite covers the pixels from its rank onwards, so one that is drawn out of turn hides another.
static void every_sprite_is_drawn_in_its_turn_whatever_the_count(void **state) {
    MxTexture white = solid_texture(0xFFFFFFFF);
    const float strays[] = {0.25f, 2, -FLT_MAX, FLT_MAX, INFINITY, NAN};
    for (int count = 1; count <= SIDE; count++) {
        bool back_first = count % 2;
        mx_device_clear(device, color(0));
        begin(back_first ? MX_SPRITE_SORT_MODE_BACK_TO_FRONT : MX_SPRITE_SORT_MODE_FRONT_TO_BACK);
        for (int i = 0; i < count; i++) {
            int rank = i * 1009 % count;
            float depth = 0.5f + (float)(back_first ? -rank : rank) * FLT_EPSILON;
            draw_at_depth(white, mx_rect(rank, 0, SIDE, 1), (uint32_t)rank << 16 | 0xFF, depth);
            if (i == count / 2) draw_at_depth(white, mx_rect(0, 2, 1, 1), 0, strays[count / 2 % MX_COUNT_OF(strays)]);
        }
        assert_ok(mx_sprite_batch_end(batch));
        TestPicture picture = look();
        for (int x = 0; x < count; x++) assert_int_equal(test_pixel(picture, x, 0), (uint32_t)x << 16 | 0xFF);
    }
}

static void a_batch_of_75000_is_whole_and_allocates_nothing_the_second_time(void **state) {
    mx_device_reset(device, &(MxDeviceDesc){.width = 300, .height = 250});
    MxTexture textures[] = {solid_texture(WHITE), solid_texture(WHITE)};
    for (int round = 0; round < 4; round++) {
        uint64_t allocations = mx_memory_allocation_count();
        begin(round % 2 ? MX_SPRITE_SORT_MODE_BACK_TO_FRONT : MX_SPRITE_SORT_MODE_DEFERRED);
        for (int i = 0; i < 75000; i++)
            draw_at_depth(textures[round % 2 ? 0 : i % 2], mx_rect(i % 300, i / 300, 1, 1), (uint32_t)i << 8 | 255,
                          (float)(i % 97) / 97);
        mx_device_clear(device, color(0)); // nothing has been drawn yet, however many there are
        assert_ok(mx_sprite_batch_end(batch) && mx_device_present(device));
        assert_in_range(mx_device_last_frame_draw_call_count(device), 1, 6);
        if (round >= 2) assert_int_equal(mx_memory_allocation_count(), allocations);
        TestPicture picture = look();
        for (int i = 0; i < 75000; i++) assert_int_equal(test_pixel(picture, i % 300, i / 300), (uint32_t)i << 8 | 255);
    }
}

static void many_small_batches_do_not_overwrite_each_other(void **state) {
    MxTexture white = mx_device_white_texture(device);
    for (int at = 0; at < SIDE * SIDE; at++) {
        begin(MX_SPRITE_SORT_MODE_DEFERRED);
        for (int i = 0; i < 29; i++) draw_at_depth(white, mx_rect(i == 28 ? at % SIDE : -9, at / SIDE, 1, 1), GREEN, 0);
        assert_ok(mx_sprite_batch_end(batch));
    }
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
}

static void states_stay_set_and_other_slots_are_untouched(void **state) {
    MxTexture own = solid_texture(BLUE), textures[] = {solid_texture(RED), solid_texture(GREEN)};
    mx_device_set_texture(device, 1, own);
    assert_ok(mx_sprite_batch_begin(batch, NULL));
    for (int i = 0; i < 100; i++) mx_sprite_batch_draw(batch, textures[i % 2], MX_VEC2_ZERO, MX_COLOR_WHITE);
    assert_true(mx_device_depth_stencil_state(device).depth_buffer_enable);
    assert_ok(mx_sprite_batch_end(batch));
    assert_int_equal(mx_device_draw_call_count(device), 1);
    assert_false(mx_device_depth_stencil_state(device).depth_buffer_enable);
    assert_int_equal(mx_device_blend_state(device).color_destination_blend, MX_BLEND_INVERSE_SOURCE_ALPHA);
    assert_int_equal(mx_device_sampler_state(device, 0).filter, MX_TEXTURE_FILTER_LINEAR);
    assert_int_equal(mx_device_sampler_state(device, 1).filter, MX_TEXTURE_FILTER_POINT);
    assert_true(mx_device_texture(device, 0).id == textures[1].id && mx_device_texture(device, 1).id == own.id);
    assert_refused(draw_quad(0), "apply an effect");
}

static void layer_depth_meets_the_depth_buffer_inside_the_viewport(void **state) {
    MxTexture white = mx_device_white_texture(device);
    fill(BLUE, 0.5f);
    mx_device_set_viewport(device, mx_viewport(10, 6, 12, 20));
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.depth_stencil_state = &MX_DEPTH_STENCIL_STATE_DEFAULT});
    draw_at_depth(white, mx_rect(2, 3, 100, 4), GREEN, 0.45f);
    draw_at_depth(white, mx_rect(0, 0, 100, 100), RED, 0.55f);
    assert_ok(mx_sprite_batch_end(batch));
    assert_covers(GREEN, 12, 9, 10, 4);
    assert_covers(RED, 0, 0, 0, 0);
}

static void an_immediate_batch_draws_at_once_with_the_effect_applied_in_it(void **state) {
    MxTexture white = mx_device_white_texture(device);
    MxEffect stock = pixel_effect(),
             custom = mx_effect_create(device,
                                       &(MxEffectDesc){.source = "out vec4 o; void main() { o = vec4(0, 0, 1, 1); }"});
    mx_effect_set_diffuse_color(stock, mx_vec3(0, 1, 0));
    mx_effect_apply(stock);
    begin(MX_SPRITE_SORT_MODE_IMMEDIATE);
    draw_at_depth(white, mx_rect(0, 0, 2, 2), WHITE, 0);
    assert_covers(WHITE, 0, 0, 2, 2);
    mx_effect_apply(custom);
    draw_at_depth(white, mx_rect(2, 0, 2, 2), WHITE, 0);
    draw_at_depth(white, mx_rect(4, 0, 2, 2), WHITE, 0);
    mx_effect_apply(stock);
    draw_at_depth(white, mx_rect(6, 0, 2, 2), WHITE, 0);
    assert_ok(mx_sprite_batch_end(batch));
    assert_covers(BLUE, 2, 0, 4, 2);
    assert_covers(GREEN, 6, 0, 2, 2);
}

static int green_after_tiling(MxTexture atlas, const MxSamplerState *sampler, float zoom, bool clamp) {
    MxMatrix camera = mx_matrix_compose(mx_vec3(zoom, zoom, 1), MX_QUAT_IDENTITY, mx_vec3(-3.5f, -2.5f - zoom, 0));
    mx_device_clear(device, color(BLACK));
    mx_sprite_batch_begin(
        batch, &(MxSpriteBatchDesc){.sampler_state = sampler, .transform_matrix = &camera, .clamp_to_source = clamp});
    for (int i = 0; i < 144; i++)
        mx_sprite_batch_draw_part(batch, atlas, mx_vec2(i % 12 * 5, floorf(i / 12.0f) * 5), &(MxRect){3, 3, 5, 5},
                                  MX_COLOR_WHITE);
    assert_ok(mx_sprite_batch_end(batch));
    return test_count_pixels(look(), GREEN, 0);
}

static void clamping_to_the_source_leaves_no_seams(void **state) {
    MxColor texels[11 * 11];
    for (int i = 0; i < 11 * 11; i++)
        texels[i] = color(mx_rect_contains(mx_rect(3, 3, 5, 5), i % 11, i / 11) ? GREEN : RED);
    MxTexture atlas = mx_texture_create(device, &(MxTextureDesc){.width = 11, .height = 11, .pixels = texels});
    assert_true(green_after_tiling(atlas, &MX_SAMPLER_STATE_LINEAR_CLAMP, 1.7f, false) < SIDE * SIDE - 100);
    for (int step = 7; step < 40; step++) {
        assert_int_equal(green_after_tiling(atlas, &MX_SAMPLER_STATE_LINEAR_CLAMP, (float)step / 10, true),
                         SIDE * SIDE);
        assert_int_equal(green_after_tiling(atlas, &MX_SAMPLER_STATE_POINT_CLAMP, (float)step / 10, true), SIDE * SIDE);
    }
}

static void misuse_drops_only_the_sprites_that_it_touches(void **state) {
    MxTexture green = solid_texture(GREEN), doomed = solid_texture(RED);
    assert_refused(mx_sprite_batch_end(batch), "must begin before it ends");
    mx_sprite_batch_draw(batch, green, MX_VEC2_ZERO, MX_COLOR_WHITE);
    assert_error_contains("must begin before sprites are drawn");
    assert_refused(mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.sort_mode = 5}), "sort mode");
    for (int mode = 0; mode < 5; mode++) {
        mx_device_clear(device, color(BLACK));
        begin(mode);
        assert_refused(mx_sprite_batch_begin(batch, NULL), "until it has ended");
        for (int x = 0; x < 3; x++) {
            mx_sprite_batch_draw(batch, MX_NO_TEXTURE, mx_vec2(9, 9), MX_COLOR_WHITE);
            mx_sprite_batch_draw(batch, MX_NO_TEXTURE, mx_vec2(9, 9), MX_COLOR_WHITE);
            mx_sprite_batch_draw(batch, green, mx_vec2(x, 0), MX_COLOR_WHITE);
        }
        assert_error_contains("texture handle is null");
        mx_sprite_batch_draw_transformed(batch, green, mx_vec2(NAN, INFINITY), NULL, MX_COLOR_WHITE, NAN, MX_VEC2_ZERO,
                                         MX_VEC2_ONE, 0, NAN);
        assert_false(mx_sprite_batch_end(batch));
        assert_covers(GREEN, 0, 0, 3, 1);
    }
    begin(MX_SPRITE_SORT_MODE_DEFERRED);
    for (int i = 0; i < 64; i++)
        mx_sprite_batch_draw(batch, i % 2 ? doomed : green, mx_vec2(i >> 1, 0), MX_COLOR_WHITE);
    mx_texture_destroy(doomed);
    assert_false(mx_sprite_batch_end(batch));
    assert_error_contains("has been destroyed");
    assert_covers(GREEN, 0, 0, SIDE, 1);
    begin(MX_SPRITE_SORT_MODE_DEFERRED);
    mx_sprite_batch_draw(batch, green, MX_VEC2_ZERO, MX_COLOR_WHITE); // left open, for the device to destroy
}

static void preparing_compiles_every_shader_and_changes_no_pixel(void **state) {
    MxDevice *fresh = mx_device_create(&(MxDeviceDesc){.width = SIDE, .height = SIDE});
    MxSpriteBatch *sprites = mx_sprite_batch_create(fresh);
    MxTexture textures[8];
    for (int i = 0; i < MX_COUNT_OF(textures); i++)
        textures[i] = mx_texture_create(fresh, &(MxTextureDesc){.width = 1, .height = 1});
    assert_int_equal(mx_device_shader_count(fresh), 0);
    assert_ok(mx_sprite_batch_prepare(sprites, NULL, textures[0]));
    int prepared = mx_device_shader_count(fresh);
    assert_true(prepared > 1);
    for (int kinds = 1; kinds <= 2 * MX_COUNT_OF(textures); kinds++) {
        assert_ok(mx_sprite_batch_begin(sprites, NULL));
        if (kinds % 2) mx_sprite_batch_draw_circle(sprites, MX_VEC2_ZERO, 4, mx_fill(MX_COLOR_RED));
        for (int i = 0; i < 100; i++)
            mx_sprite_batch_draw(sprites, textures[i % ((kinds + 1) / 2)], MX_VEC2_ZERO, MX_COLOR_WHITE);
        assert_ok(mx_sprite_batch_end(sprites));
    }
    assert_int_equal(mx_device_shader_count(fresh), prepared);
    mx_device_destroy(fresh);

    MxSpriteBatchDesc desc = {.blend_state = &MX_BLEND_STATE_OPAQUE};
    assert_ok(mx_sprite_batch_prepare(batch, &desc, solid_texture(RED)));
    desc.effect = pixel_effect();
    assert_ok(mx_sprite_batch_prepare(batch, &desc, solid_texture(RED)));
    assert_covers(BLACK, 0, 0, SIDE, SIDE);
    assert_false(mx_sprite_batch_prepare(batch, NULL, MX_NO_TEXTURE));
}

CANVAS_MAIN(CANVAS_TEST(preparing_compiles_every_shader_and_changes_no_pixel),
            CANVAS_TEST(every_form_lands_where_it_should_by_every_path),
            CANVAS_TEST(each_sort_mode_is_stable_with_any_number_of_textures),
            CANVAS_TEST(every_sprite_is_drawn_in_its_turn_whatever_the_count),
            CANVAS_TEST(a_batch_of_75000_is_whole_and_allocates_nothing_the_second_time),
            CANVAS_TEST(many_small_batches_do_not_overwrite_each_other),
            CANVAS_TEST(states_stay_set_and_other_slots_are_untouched),
            CANVAS_TEST(layer_depth_meets_the_depth_buffer_inside_the_viewport),
            CANVAS_TEST(an_immediate_batch_draws_at_once_with_the_effect_applied_in_it),
            CANVAS_TEST(clamping_to_the_source_leaves_no_seams),
            CANVAS_TEST(misuse_drops_only_the_sprites_that_it_touches))
