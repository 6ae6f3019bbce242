// Where drivers differ: what must come out the same on all of them, and what some must refuse.
#include "canvas.h"

#include <manx/platform/thread.h>

#include "graphics/device/device.h"
#include "graphics/gl/context.h"

#include <stdlib.h>
#include <string.h>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

static void opengl_es_is_used_when_asked_for_or_needed(void **state) {
    const char *wanted = getenv("MANX_GL");
    bool lacks_core_profile = getenv("MESA_GL_VERSION_OVERRIDE") != NULL;
    if (!lacks_core_profile && !(wanted && strcmp(wanted, "es") == 0)) skip();
    assert_true(mx_device_adapter(device).is_opengl_es);
    assert_contains(mx_device_adapter(device).driver_version, "OpenGL ES");
    assert_false(mx_device_is_lost(device));
}

// Its corners are in XNA's pixels, and so on pixel centres.
static void draw_rectangle(float left, float top, float right, float bottom) {
    MxVertexPositionColor corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (MxVertexPositionColor){
            {(i & 1 ? right : left) * 2 / SIDE - 1, 1 - (i & 2 ? bottom : top) * 2 / SIDE, 0}, color(WHITE)};
    mx_device_clear(device, color(BLACK));
    apply_vertex_colors();
    assert_ok(mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, corners, 2,
                                             &MX_VERTEX_POSITION_COLOR));
}

static void ties_go_to_the_top_and_left_edges(void **state) {
    draw_rectangle(4, 6, 9, 8);
    assert_covers(WHITE, 4, 6, 5, 2);
    // Shapes that lie a little to the right, or down, cover what a driver with the opposite rule would give for a tie.
    for (int axis = 0; axis < 2; axis++) {
        MxVec2 offset = {axis == 0 ? 1 / 16.0f : 0, axis == 1 ? 1 / 16.0f : 0};
        if (!mx_vec2_equals(device->tie_nudge, MX_VEC2_ZERO)) break; // this is such a driver
        draw_rectangle(4 + offset.x, 6 + offset.y, 9 + offset.x, 8 + offset.y);
        assert_covers(WHITE, 5 - axis, 6 + axis, 5, 2);
        assert_ok(mxi_device_learn_fill_rule(device, offset));
        assert_true(mx_vec2_equals(device->tie_nudge, mx_vec2_negate(offset)));
        draw_rectangle(4 + offset.x, 6 + offset.y, 9 + offset.x, 8 + offset.y);
        assert_covers(WHITE, 4, 6, 5, 2);
        assert_ok(mxi_device_learn_fill_rule(device, MX_VEC2_ZERO));
    }
}

static void learning_the_fill_rule_disturbs_nothing(void **state) {
    MxBlendState green_only = MX_BLEND_STATE_OPAQUE;
    green_only.color_write_channels[0] = MX_COLOR_WRITE_CHANNELS_GREEN;
    mx_device_set_blend_state(device, &green_only);
    mx_device_set_viewport(device, mx_viewport(2, 3, 4, 5));
    fill(BLACK, 1);
    device->knows_fill_rule = false;
    filler("", "vec4(1)");
    assert_ok(device->knows_fill_rule && draw_quad(0));
    assert_covers(GREEN, 2, 3, 4, 5);
}

static void multisampling_takes_no_colour_from_outside_a_triangle(void **state) {
    assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = SIDE, .height = SIDE, .multi_sample_count = 4}));
    mx_device_set_rasterizer_state(device, &MX_RASTERIZER_STATE_CULL_NONE);
    mx_device_clear(device, color(BLACK));
    apply_vertex_colors();
    for (int i = 0; i < 40; i++) {
        float x = -0.9f + 0.045f * i;
        MxVertexPositionColor sliver[] = {
            {{x, -1, 0}, color(BLACK)}, {{x + 0.1f, 1, 0}, color(BLACK)}, {{x + 0.004f, -1, 0}, color(0x400000FF)}};
        assert_ok(mx_device_draw_user_primitives(device, 0, sliver, 1, &MX_VERTEX_POSITION_COLOR));
    }
    // No sliver is wide enough for two samples of one pixel, and at most two slivers cross a pixel.
    TestPicture picture = look();
    assert_int_equal(test_count_pixels(picture, BLACK, 0x40 / 2), SIDE * SIDE);
    assert_true(test_count_pixels(picture, BLACK, 2) < SIDE * SIDE - 20);
}

static void the_last_16_bit_index_is_a_vertex_like_any_other(void **state) {
    static MxVertexPositionColorTexture vertices[UINT16_MAX + 1];
    const uint16_t indices[] = {0, UINT16_MAX - 3, UINT16_MAX - 2, UINT16_MAX - 1, UINT16_MAX};
    make_quad(vertices + UINT16_MAX - 3, GREEN, 0);
    apply_vertex_colors();
    assert_ok(mx_device_draw_user_indexed_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, vertices, UINT16_MAX + 1,
                                                     indices + 1, 2, &MX_VERTEX_POSITION_COLOR_TEXTURE));
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
    mx_device_clear(device, color(BLACK));
    MxVertexBufferDesc desc = {&MX_VERTEX_POSITION_COLOR_TEXTURE, UINT16_MAX + 1, vertices};
    mx_device_set_vertex_buffer(device, mx_vertex_buffer_create(device, &desc));
    mx_device_set_indices(device,
                          mx_index_buffer_create(device, &(MxIndexBufferDesc){.index_count = 5, .indices = indices}));
    assert_ok(mx_device_draw_indexed_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_STRIP, 0, 1, 2));
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
}

static void sprites_can_be_drawn_in_wire_frame(void **state) {
    MxRasterizerState wire = {.fill_mode = MX_FILL_MODE_WIRE_FRAME};
    for (MxSpriteSortMode mode = 0; mode <= MX_SPRITE_SORT_MODE_TEXTURE; mode++) {
        mx_device_clear(device, color(BLACK));
        mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.sort_mode = mode, .rasterizer_state = &wire});
        assert_int_equal(mx_sprite_batch_desc(batch).rasterizer_state->fill_mode, MX_FILL_MODE_WIRE_FRAME);
        mx_sprite_batch_draw_rect(batch, solid_texture(RED), mx_rect(2, 2, 10, 10), NULL, MX_COLOR_WHITE);
        mx_sprite_batch_draw_rect(batch, solid_texture(GREEN), mx_rect(16, 16, 12, 12), NULL, MX_COLOR_WHITE);
        assert_ok(mx_sprite_batch_end(batch));
        assert_in_range(test_count_pixels(look(), RED, 0), 5 * 10 - 6, 5 * 10 + 6);
        assert_in_range(test_count_pixels(look(), GREEN, 0), 5 * 12 - 6, 5 * 12 + 6);
        assert_pixel(4, 5, BLACK);
    }
    assert_null(mx_sprite_batch_desc(batch).blend_state);
}

// Each batch colours one pixel, and has enough empty sprites that the buffer is discarded many times over.
static void check_many_batches(void) {
    MxSpriteBatch *fresh = mx_sprite_batch_create(device);
    MxTexture white = solid_texture(WHITE);
    mx_device_clear(device, color(BLACK));
    for (int x = 0; x < SIDE; x++) {
        mx_sprite_batch_begin(fresh, &(MxSpriteBatchDesc){.blend_state = x & 1 ? &MX_BLEND_STATE_ADDITIVE : NULL});
        mx_sprite_batch_draw(fresh, white, mx_vec2(x, 0), (MxColor){x, 100, 0, 255});
        for (int i = 0; i < (x % 3 ? 7000 : 3); i++)
            mx_sprite_batch_draw_rect(fresh, white, MX_RECT_EMPTY, NULL, MX_COLOR_WHITE);
        mx_sprite_batch_draw(fresh, white, mx_vec2(x, 1), (MxColor){0, 100, x, 255});
        assert_ok(mx_sprite_batch_end(fresh));
    }
    TestPicture picture = look();
    for (uint32_t x = 0; x < SIDE; x++) {
        assert_int_equal(test_pixel(picture, x, 0), x << 24 | 0x6400FF);
        assert_int_equal(test_pixel(picture, x, 1), x << 8 | 0x6400FF);
    }
    assert_int_equal(test_count_pixels(picture, BLACK, 0), SIDE * (SIDE - 2));
    mx_sprite_batch_destroy(fresh);
}

static void batches_keep_their_sprites_with_or_without_persistent_buffers(void **state) {
    check_many_batches();
    MxiGpu *gpu = device->gpu, before = *gpu;
    if (!gpu->BufferStorage) return;
    gpu->BufferStorage = NULL;
    check_many_batches();
    gpu->BufferStorage = before.BufferStorage;
}

static int waits;

// A GPU that passes a fence only when it is waited for.
static GLenum GL_CALL wait_for_slow_gpu(GLsync fence, GLbitfield flags, GLuint64 nanoseconds) {
    assert_non_null(fence);
    if (nanoseconds == 0) return GL_TIMEOUT_EXPIRED;
    assert_true(flags & GL_SYNC_FLUSH_COMMANDS_BIT);
    device->gpu->Finish();
    return ++waits % 2 ? GL_TIMEOUT_EXPIRED : 0;
}

static void *discard(MxiGpuBuffer *buffer) {
    void *memory = mxi_gpu_buffer_map(device->gpu, buffer, 0, 16, MX_SET_DATA_OPTIONS_DISCARD);
    mxi_gpu_buffer_unmap(device->gpu, buffer, 0);
    return memory;
}

static void a_persistent_buffer_is_not_written_while_the_gpu_reads_it(void **state) {
    MxiGpu *gpu = device->gpu, before = *gpu;
    if (!gpu->BufferStorage) skip();
    MxiGpuBuffer *buffer = mxi_gpu_buffer_create(gpu, &(MxiGpuBufferDesc){MXI_GPU_RECORDS, 1024, NULL, true});
    void *stores[MXI_GL_MAX_STORES] = {discard(buffer), NULL};
    stores[1] = discard(buffer);
    for (int i = 0; i < 4; i++) {
        mxi_gpu_finish(gpu);
        assert_ptr_equal(discard(buffer), stores[i % 2]);
    }
    mxi_gpu_release_records(gpu, buffer);
    mxi_gpu_finish(gpu);
    assert_ptr_equal(discard(buffer), stores[1]);
    gpu->ClientWaitSync = wait_for_slow_gpu;
    for (int i = 2; i < MXI_GL_MAX_STORES; i++) {
        if (i % 2) mxi_gpu_release_records(gpu, buffer);
        stores[i] = discard(buffer);
        for (int k = 0; k < i; k++) assert_ptr_not_equal(stores[i], stores[k]);
    }
    assert_int_equal(waits, 0);
    for (int i = 0; i < MXI_GL_MAX_STORES; i++) {
        assert_ptr_equal(discard(buffer), stores[i]);
        assert_int_equal(waits, 2 * (i + 1));
    }
    gpu->ClientWaitSync = before.ClientWaitSync;
    mxi_gpu_buffer_destroy(gpu, buffer);
}

static void a_slot_keeps_its_sampler_while_another_has_many_states(void **state) {
    MxEffect effect =
        filler("uniform sampler2D A, B;", "vec4(texture(A, vec2(1.25, .25)).rg, texture(B, vec2(1.25, .25)).r, 1)");
    mx_effect_parameter_set_texture(effect, "A", quadrant_texture());
    mx_effect_parameter_set_texture(effect, "B", quadrant_texture());
    for (int i = 0; i < 3 * MXI_GL_SAMPLERS; i++) {
        MxSamplerState sampler = i % 5 < 2 ? MX_SAMPLER_STATE_POINT_WRAP : MX_SAMPLER_STATE_POINT_CLAMP;
        sampler.max_anisotropy = i;
        mx_device_set_sampler_state(device, 0, &sampler);
        assert_int_equal(result_of(effect), i % 5 < 2 ? RED : GREEN);
    }
}

static void every_format_gets_mipmaps_and_is_seen_through_a_filter(void **state) {
    mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_LINEAR_CLAMP);
    MxEffect effect = filler("uniform sampler3D S;", "textureLod(S, vec3(.5), 1)");
    for (MxSurfaceFormat format = 0; format < MX_SURFACE_FORMAT_COUNT; format++) {
        if (mx_surface_format_is_compressed(format)) continue;
        // One slice of zeros, and one of a pattern that is a small positive number in every format.
        _Alignas(16) uint8_t pixels[2 * 16] = {0}, smaller[16];
        size_t size = mx_surface_format_size(format, 1, 1);
        memset(pixels + size, format >= MX_SURFACE_FORMAT_HALF_SINGLE ? 0x3A : 0x3F, size);
        MxTexture texture = mx_texture_create(
            device, &(MxTextureDesc){MX_TEXTURE_KIND_3D, 1, 1, 2, format, .mipmap = true, .pixels = pixels});
        uint8_t both[2][4], mean[4];
        assert_ok(mx_texture_get_data_region(texture, &(MxTextureRegion){.level = 1}, smaller, size) &&
                  mx_surface_format_to_rgba(format, mx_bytes(pixels, 2 * size), 2, 1, both[0]) &&
                  mx_surface_format_to_rgba(format, mx_bytes(smaller, size), 1, 1, mean));
        assert_near(mean[0], (both[0][0] + both[1][0]) / 2.0, size == 2 ? 9 : 1);
        mx_effect_parameter_set_texture(effect, "S", texture);
        assert_near(result_of(effect) >> 24, mean[0], size == 2 ? 9 : 1);
    }
}

static void a_target_is_as_asked_for_or_says_what_it_is(void **state) {
    for (MxSurfaceFormat wanted = 0; wanted < MX_SURFACE_FORMAT_COUNT; wanted++) {
        MxSurfaceFormat format = wanted;
        mx_device_query_render_target_format(device, &format, &(int){0});
        MxTexture target =
            mx_render_target_create(device, &(MxRenderTargetDesc){.width = 1, .height = 1, .format = wanted});
        assert_int_equal(mx_texture_format(target), format);
        assert_ok(mx_device_set_render_target(device, target));
        fill(0xFF0000FF, 0);
        _Alignas(16) uint8_t pixel[16], rgba[4];
        size_t size = mx_surface_format_size(format, 1, 1);
        assert_ok(mx_device_set_render_target(device, MX_NO_TEXTURE) && mx_texture_get_data(target, pixel, size) &&
                  mx_surface_format_to_rgba(format, mx_bytes(pixel, size), 1, 1, rgba));
        assert_true(rgba[0] == 255 && rgba[3] == 255);
    }
}

static void several_targets_take_what_the_driver_allows(void **state) {
    MxRenderTargetDesc desc = {.width = 1, .height = 1, .usage = MX_RENDER_TARGET_USAGE_PRESERVE_CONTENTS};
    MxRenderTargetBinding targets[] = {{mx_render_target_create(device, &desc)},
                                       {mx_render_target_create(device, &desc)}};
    assert_ok(mx_device_set_render_targets(device, targets, 2));
    fill(RED, 0); // which has no output for the second
    mx_device_clear(device, color(BLUE));
    MxBlendState blend = MX_BLEND_STATE_OPAQUE;
    blend.color_write_channels[1] = MX_COLOR_WRITE_CHANNELS_NONE;
    mx_device_set_blend_state(device, &blend);
    if (device->capabilities->has_separate_masks)
        assert_ok(draw_quad(0));
    else
        assert_refused(draw_quad(0), "the same color_write_channels");
    MxColor second;
    assert_ok(mx_device_set_render_target(device, MX_NO_TEXTURE) &&
              mx_texture_get_data(targets[1].render_target, &second, sizeof second));
    assert_true(mx_color_equals(second, color(BLUE)));
}

typedef struct Trespass {
    MxTexture texture;
    MxEffect effect;
    int refusals;
} Trespass;

static void note(Trespass *trespass, bool succeeded) {
    trespass->refusals += !succeeded && strstr(mx_error(), "only on the thread that created the device");
    mx_error_clear();
}

static void use_from_another_thread(void *user) {
    Trespass *trespass = user;
    note(trespass, mx_texture_create(device, &(MxTextureDesc){.width = 1, .height = 1}).id);
    note(trespass, mx_render_target_create(device, &(MxRenderTargetDesc){.width = 1, .height = 1}).id);
    note(trespass, mx_texture_set_data(trespass->texture, &MX_COLOR_WHITE, sizeof(MxColor)));
    note(trespass, mx_effect_apply(trespass->effect));
    note(trespass, draw_quad(0));
    note(trespass, mx_sprite_batch_begin(batch, NULL));
    note(trespass, mx_device_present(device));
    mx_device_clear(device, MX_COLOR_WHITE);
    note(trespass, false);
    mx_texture_destroy(trespass->texture);
    note(trespass, false);
    mx_device_destroy(device);
    note(trespass, false);
}

static void another_thread_is_refused_and_changes_nothing(void **state) {
    if (!mx_thread_is_supported()) skip();
    Trespass trespass = {solid_texture(GREEN), mx_basic_effect_create(device)};
    mx_basic_effect_set_texture_enabled(trespass.effect, true);
    mx_effect_set_texture(trespass.effect, trespass.texture);
    assert_ok(mx_effect_apply(trespass.effect));
    mx_thread_join(mx_thread_create("trespasser", use_from_another_thread, &trespass));
    assert_int_equal(trespass.refusals, 10);
    assert_covers(BLACK, 0, 0, SIDE, SIDE);
    assert_ok(draw_quad(0));
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
}

// This ends the device, so it comes last.
static void a_lost_device_says_so_and_is_safe_to_use(void **state) {
#ifdef __EMSCRIPTEN__
    MxTexture texture = solid_texture(RED);
    assert_false(mx_device_is_lost(device));
    emscripten_run_script("GLctx.getExtension('WEBGL_lose_context').loseContext()");
    assert_true(mx_device_is_lost(device));
    mx_sprite_batch_begin(batch, NULL);
    mx_sprite_batch_draw(batch, texture, MX_VEC2_ZERO, MX_COLOR_WHITE);
    mx_sprite_batch_end(batch);
    assert_refused(mx_device_present(device), "has been lost");
    assert_refused(solid_texture(RED).id, "has been lost");
    assert_refused(mx_effect_create(device, &(MxEffectDesc){"void main() {}"}).id, "has been lost");
#else
    skip(); // only a browser can be made to lose one
#endif
}

CANVAS_MAIN(CANVAS_TEST(opengl_es_is_used_when_asked_for_or_needed), CANVAS_TEST(ties_go_to_the_top_and_left_edges),
            CANVAS_TEST(learning_the_fill_rule_disturbs_nothing),
            CANVAS_TEST(multisampling_takes_no_colour_from_outside_a_triangle),
            CANVAS_TEST(the_last_16_bit_index_is_a_vertex_like_any_other),
            CANVAS_TEST(sprites_can_be_drawn_in_wire_frame),
            CANVAS_TEST(batches_keep_their_sprites_with_or_without_persistent_buffers),
            CANVAS_TEST(a_persistent_buffer_is_not_written_while_the_gpu_reads_it),
            CANVAS_TEST(a_slot_keeps_its_sampler_while_another_has_many_states),
            CANVAS_TEST(every_format_gets_mipmaps_and_is_seen_through_a_filter),
            CANVAS_TEST(a_target_is_as_asked_for_or_says_what_it_is),
            CANVAS_TEST(several_targets_take_what_the_driver_allows),
            CANVAS_TEST(another_thread_is_refused_and_changes_nothing),
            CANVAS_TEST(a_lost_device_says_so_and_is_safe_to_use))
