// Surface formats, textures, image files, buffers and the draws that read them.
#include "canvas.h"

#include <string.h>

#include <stdio.h>

#include <jpeglib.h>

static void randomize(uint8_t *bytes, size_t size, uint64_t seed) {
    MxRandom random = mx_random(seed);
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)mx_random_next(&random);
}

// Random pixels that every format keeps exactly: no NaN or denormal, and no -128, which is a second -1.
static void make_pixels(uint8_t *bytes, size_t size, MxSurfaceFormat format) {
    randomize(bytes, size, format + size);
    for (size_t i = 0; i < size; i++) {
        if (format >= MX_SURFACE_FORMAT_HALF_SINGLE && i % 2 == 1) bytes[i] = 0x30 + bytes[i] % 14;
        if (format >= MX_SURFACE_FORMAT_SINGLE && format < MX_SURFACE_FORMAT_HALF_SINGLE && i % 4 == 3)
            bytes[i] = 0x3E + bytes[i] % 2;
        if (bytes[i] == 0x80) bytes[i]++;
    }
}

static void sample(MxTexture texture, MxRect destination, const MxRect *source, MxSamplerState sampler) {
    mx_sprite_batch_begin(batch,
                          &(MxSpriteBatchDesc){.blend_state = &MX_BLEND_STATE_OPAQUE, .sampler_state = &sampler});
    mx_sprite_batch_draw_rect(batch, texture, destination, source, MX_COLOR_WHITE);
    assert_ok(mx_sprite_batch_end(batch));
}

static void every_format_round_trips_and_samples_as_it_converts(void **state) {
    enum {
        WIDTH = 11,
        HEIGHT = 7
    };
    mx_device_reset(device, &(MxDeviceDesc){.width = WIDTH, .height = HEIGHT});
    for (int format = 0; format < MX_SURFACE_FORMAT_COUNT; format++) {
        _Alignas(16) uint8_t pixels[WIDTH * HEIGHT * 16], back[sizeof pixels], rgba[WIDTH * HEIGHT * 4];
        size_t size = mx_surface_format_size(format, WIDTH, HEIGHT);
        make_pixels(pixels, size, format);
        MxTexture texture = mx_texture_create(
            device, &(MxTextureDesc){.width = WIDTH, .height = HEIGHT, .format = format, .pixels = pixels});
        assert_ok(mx_texture_get_data(texture, back, size));
        if (memcmp(pixels, back, size) != 0) fail_msg("%s came back changed", mx_surface_format_name(format));
        assert_ok(mx_surface_format_to_rgba(format, mx_bytes(pixels, size), WIDTH, HEIGHT, rgba));
        sample(texture, mx_texture_bounds(texture), NULL, MX_SAMPLER_STATE_POINT_CLAMP);
        // DXT leaves the rounding of its in-between colours to the decoder.
        int tolerance = mx_surface_format_is_compressed(format) ? 2 : 1;
        if (test_count_differences(look(), (TestPicture){WIDTH, HEIGHT, rgba}, tolerance) > 0)
            fail_msg("%s samples differently from its conversion", mx_surface_format_name(format));
    }
}

static void formats_convert_to_known_colours(void **state) {
    const struct {
        MxSurfaceFormat format;
        uint8_t bytes[16];
        uint32_t rgba;
    } cases[] = {
        {MX_SURFACE_FORMAT_BGR565, {0x00, 0xF8}, RED},
        {MX_SURFACE_FORMAT_BGRA4444, {0x21, 0x43}, 0x33221144},
        {MX_SURFACE_FORMAT_ALPHA8, {0x80}, 0x00000080},
        {MX_SURFACE_FORMAT_SINGLE, {0}, 0x00FFFFFF},
        {MX_SURFACE_FORMAT_DXT1, {0x00, 0xF8, 0x1F, 0x00, 2}, 0xAA0055FF},
        {MX_SURFACE_FORMAT_DXT1, {0x1F, 0x00, 0x00, 0xF8, 3}, 0},
        {MX_SURFACE_FORMAT_DXT3, {0x05, [8] = 0x1F, 0x00, 0x00, 0xF8, 3}, 0xAA005555},
        {MX_SURFACE_FORMAT_DXT5, {140, 0, 2, [8] = 0xE0, 0x07}, 0x00FF0078},
    };
    uint8_t rgba[4];
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_ok(mx_surface_format_to_rgba(cases[i].format, mx_bytes(cases[i].bytes, 16), 1, 1, rgba));
        assert_int_equal(test_pixel((TestPicture){1, 1, rgba}, 0, 0), cases[i].rgba);
    }
    assert_refused(mx_surface_format_to_rgba(MX_SURFACE_FORMAT_DXT5, mx_bytes(rgba, 4), 1, 1, rgba), "needs 16 bytes");
    assert_int_equal(mx_surface_format_size(MX_SURFACE_FORMAT_VECTOR4, INT32_MAX, INT32_MAX), 0);
}

static void regions_of_every_kind_and_level_are_written_and_read(void **state) {
    const struct {
        MxTextureDesc desc;
        MxTextureRegion region;
        size_t size, level_size, offset; // of the region, of its level, and of its first row in that
    } cases[] = {
        {{.width = 13, .height = 7}, {1, 0, 2, 1, 0, 3, 2, 0}, 24, 72, 32},
        {{.width = 5, .height = 5, .format = MX_SURFACE_FORMAT_ALPHA8}, {0, 0, 1, 1, 0, 3, 3, 0}, 9, 25, 6},
        {{.width = 20, .height = 20, .format = MX_SURFACE_FORMAT_DXT1}, {1, 0, 4, 4, 0, 6, 4, 0}, 16, 72, 32},
        {{.kind = MX_TEXTURE_KIND_CUBE, .width = 6}, {1, 4, 1, 1, 0, 2, 2, 0}, 16, 36, 16},
        {{.kind = MX_TEXTURE_KIND_3D, .width = 3, .height = 3, .depth = 5}, {0, 0, 1, 2, 3, 2, 1, 2}, 16, 180, 136},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxTextureDesc desc = cases[i].desc;
        desc.mipmap = true;
        MxTexture texture = mx_texture_create(device, &desc);
        uint8_t written[32], back[32], level[180];
        memset(written, 0, sizeof written);
        for (size_t b = 0; b < cases[i].size; b++) written[b] = (uint8_t)(b + 1);
        assert_ok(mx_texture_set_data_region(texture, &cases[i].region, written, cases[i].size));
        assert_ok(mx_texture_get_data_region(texture, &cases[i].region, back, cases[i].size));
        assert_memory_equal(back, written, cases[i].size);
        MxTextureRegion whole = {.level = cases[i].region.level, .face = cases[i].region.face};
        assert_ok(mx_texture_get_data_region(texture, &whole, level, cases[i].level_size));
        assert_memory_equal(level + cases[i].offset, written, 3);
        size_t set = 0;
        for (size_t b = 0; b < cases[i].level_size; b++) set += level[b] != 0;
        assert_int_equal(set, cases[i].size);
    }
}

static void samplers_choose_levels_filters_and_addresses(void **state) {
    MxTexture levels = mx_texture_create(device, &(MxTextureDesc){.width = 5, .height = 4, .mipmap = true});
    assert_int_equal(mx_texture_level_count(levels), 3);
    const uint32_t colors[] = {RED, GREEN, BLUE};
    for (int level = 0; level < 3; level++) {
        MxColor pixels[20];
        for (int i = 0; i < 20; i++) pixels[i] = color(colors[level]);
        size_t size = 4u * mx_mipmap_size(5, level) * mx_mipmap_size(4, level);
        assert_ok(mx_texture_set_data_region(levels, &(MxTextureRegion){.level = level}, pixels, size));
    }
    sample(levels, mx_rect(0, 0, 1, 1), NULL, MX_SAMPLER_STATE_POINT_CLAMP);
    assert_pixel(0, 0, BLUE);
    sample(levels, mx_rect(0, 0, 5, 4), NULL, (MxSamplerState){.filter = MX_TEXTURE_FILTER_POINT, .max_mip_level = 1});
    assert_pixel(1, 1, GREEN);
    MxTexture quadrants = quadrant_texture();
    const char *magnifies = "LPLLPPPLL", *minifies = "LPLLPLLPP", *between_levels = "LPLPLLPLP";
    for (int filter = 0; filter < 9; filter++) {
        MxSamplerState sampler = {.filter = filter, .max_anisotropy = 1};
        sample(quadrants, mx_rect(0, 0, 16, 16), NULL, sampler);
        assert_int_equal(test_pixel(look(), 7, 3) == RED, magnifies[filter] == 'P');
        sample(quadrants, mx_rect(0, 0, 4, 4), &(MxRect){0, 0, 10, 10}, sampler);
        assert_int_equal(test_pixel(look(), 0, 0) == WHITE, minifies[filter] == 'P');
        sampler.mip_map_level_of_detail_bias = 1.4f;
        sample(levels, mx_rect(0, 0, 5, 4), NULL, sampler);
        assert_int_equal(test_pixel(look(), 1, 1) == GREEN, between_levels[filter] == 'P');
    }
    sample(quadrants, mx_rect(0, 0, 4, 4), &(MxRect){0, 0, 4, 4},
           (MxSamplerState){
               .filter = 1, .address_u = MX_TEXTURE_ADDRESS_MODE_MIRROR, .address_v = MX_TEXTURE_ADDRESS_MODE_CLAMP});
    assert_pixel(3, 0, RED);
    assert_pixel(2, 2, WHITE);
    assert_ok(mx_texture_generate_mipmaps(levels));
    sample(levels, mx_rect(0, 0, 1, 1), NULL, MX_SAMPLER_STATE_ANISOTROPIC_CLAMP);
    assert_pixel_near(0, 0, RED, 1);
}

static void textures_are_saved_and_replaced(void **state) {
    MxColor pixels[16 * 16];
    for (int i = 0; i < 16 * 16; i++) pixels[i] = color(i < 128 ? 0xC8640A00 : 0x0A64C880);
    MxTexture texture = mx_texture_create(device, &(MxTextureDesc){.width = 16, .height = 16, .pixels = pixels});
    assert_ok(mx_texture_save_as_png(texture, test_temp_path("a.png")));
    assert_memory_equal(test_read_png(test_temp_path("a.png")).rgba, pixels, sizeof pixels);
    assert_refused(mx_texture_save_as_png(texture, test_temp_path("missing/a.png")), "missing/a.png");

    MxBytes file;
    assert_ok(mx_texture_save_as_jpeg(texture, test_temp_path("a.jpg"), 0) &&
              mx_file_read(test_temp_path("a.jpg"), 99999, &file));
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors)};
    uint8_t row[16 * 3];
    jpeg_create_decompress(&jpeg);
    jpeg_mem_src(&jpeg, file.data, file.size);
    jpeg_read_header(&jpeg, TRUE);
    jpeg_start_decompress(&jpeg);
    assert_int_equal(jpeg.output_width, 16);
    jpeg_read_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    assert_near(row[0], 200, 8);
    assert_near(row[2], 10, 8);
    jpeg_destroy_decompress(&jpeg);
    mx_bytes_free(&file);

    sample(texture, mx_rect(0, 0, 2, 2), NULL, MX_SAMPLER_STATE_POINT_CLAMP);
    MxTexture replacement = quadrant_texture();
    assert_ok(mx_texture_replace(texture, replacement));
    assert_false(mx_texture_is_valid(replacement));
    assert_int_equal(mx_texture_width(texture), 2);
    sample(texture, mx_rect(0, 0, 2, 2), NULL, MX_SAMPLER_STATE_POINT_CLAMP);
    assert_covers(GREEN, 1, 0, 1, 1);
}

static void misused_textures_are_refused(void **state) {
    uint8_t data[64] = {0};
    MxTexture texture = quadrant_texture();
    MxTexture dxt =
        mx_texture_create(device, &(MxTextureDesc){.width = 8, .height = 8, .format = MX_SURFACE_FORMAT_DXT1});
    assert_refused(mx_texture_set_data(texture, data, 12), "is 16 bytes, not 12");
    assert_refused(mx_texture_get_data(texture, data, 20), "is 16 bytes, not 20");
    assert_refused(mx_texture_set_data_region(texture, &(MxTextureRegion){.x = 1, .width = INT32_MAX}, data, 16),
                   "inside");
    assert_refused(mx_texture_set_data_region(texture, &(MxTextureRegion){.level = 1}, data, 4), "levels 0 to 0");
    assert_refused(mx_texture_set_data_region(texture, &(MxTextureRegion){.face = 1}, data, 16), "no face");
    assert_refused(mx_texture_set_data_region(dxt, &(MxTextureRegion){.x = 2, .width = 4}, data, 16), "4x4 blocks");
    assert_refused(mx_texture_generate_mipmaps(dxt), "compressed");
    assert_refused(mx_texture_create(device, &(MxTextureDesc){.width = 4}).id, "pixels a side");
    assert_refused(mx_texture_create(device, &(MxTextureDesc){.width = 4, .height = 4, .level_count = 4}).id,
                   "1 to 3 levels");
    assert_refused(
        mx_texture_create(device, &(MxTextureDesc){.kind = 1, .width = 2048, .height = 2048, .depth = 2048}).id,
        "1 GiB");
    assert_refused(mx_texture_create(NULL, NULL).id, "needs a device");
    assert_refused(mx_texture_set_data((MxTexture){mx_basic_effect_create(device).id}, data, 16), "texture");
    mx_texture_destroy(texture);
    mx_texture_destroy(texture);
    assert_refused(mx_texture_set_data(texture, data, 16), "has been destroyed");
    assert_int_equal(mx_texture_width(texture), 0);
}

// A red quad and then a green one.
static MxVertexBuffer two_quads(bool dynamic) {
    MxVertexPositionColorTexture vertices[8];
    make_quad(vertices, RED, 0);
    make_quad(vertices + 4, GREEN, 0);
    MxVertexBuffer buffer = mx_vertex_buffer_create(
        device, &(MxVertexBufferDesc){&MX_VERTEX_POSITION_COLOR_TEXTURE, 8, vertices, 0, dynamic});
    assert_ok(mx_device_set_vertex_buffer(device, buffer));
    apply_vertex_colors();
    return buffer;
}

#define STRIP MX_PRIMITIVE_TYPE_TRIANGLE_STRIP

static void buffers_draw_from_their_offsets(void **state) {
    MxVertexBuffer vertices = two_quads(false);
    assert_ok(mx_device_draw_primitives(device, STRIP, 4, 2));
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
    const void *indices[] = {(uint16_t[]){9, 0, 1, 2, 3}, (uint32_t[]){70000, 0, 1, 2, 3}};
    for (int size = 0; size < 2; size++) {
        mx_device_set_indices(device, mx_index_buffer_create(device, &(MxIndexBufferDesc){.element_size = size,
                                                                                          .index_count = 5,
                                                                                          .indices = indices[size]}));
        assert_ok(mx_device_draw_indexed_primitives(device, STRIP, 0, 1, 2));
        assert_covers(RED, 0, 0, SIDE, SIDE);
        fill(BLUE, 0); // user primitives leave the buffers set
        assert_ok(mx_device_draw_indexed_primitives(device, STRIP, 4, 1, 2));
        assert_covers(GREEN, 0, 0, SIDE, SIDE);
    }
    MxVertexPositionColorTexture copy[8];
    assert_ok(mx_vertex_buffer_get_data(vertices, 0, copy, sizeof copy));
    assert_ok(mx_device_draw_user_indexed_primitives(device, STRIP, copy, 8, (uint16_t[]){0, 1, 2, 3}, 2,
                                                     &MX_VERTEX_POSITION_COLOR_TEXTURE));
    assert_covers(RED, 0, 0, SIDE, SIDE);
    assert_ok(mx_device_draw_user_indexed_primitives_32(device, STRIP, copy, 8, (uint32_t[]){4, 5, 6, 7}, 2,
                                                        &MX_VERTEX_POSITION_COLOR_TEXTURE));
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
    mx_device_clear(device, color(BLACK));
    mx_device_set_vertex_buffers(device, &(MxVertexBufferBinding){vertices, 4, 0}, 1);
    assert_ok(mx_device_draw_primitives(device, STRIP, 0, 2));
    assert_covers(GREEN, 0, 0, SIDE, SIDE);
    assert_refused(mx_device_draw_primitives(device, STRIP, 1, 2), "needs 5 vertices, and there are 4");
}

static void rewriting_a_dynamic_buffer_does_not_change_earlier_draws(void **state) {
    MxVertexBuffer buffer = two_quads(true);
    const uint32_t colors[] = {WHITE, BLUE, GREEN};
    const MxSetDataOptions options[] = {MX_SET_DATA_OPTIONS_NONE, MX_SET_DATA_OPTIONS_DISCARD,
                                        MX_SET_DATA_OPTIONS_NO_OVERWRITE};
    for (int i = 0; i < 3; i++) {
        MxVertexPositionColorTexture quad[4];
        make_quad(quad, colors[i], 0);
        assert_ok(mx_vertex_buffer_set_data(buffer, i / 2 * 4, quad, sizeof quad, options[i]));
        mx_device_set_viewport(device, mx_viewport(8 * i, 0, 8, 8));
        assert_ok(mx_device_draw_primitives(device, STRIP, i / 2 * 4, 2));
    }
    for (int i = 0; i < 3; i++) assert_covers(colors[i], 8 * i, 0, 8, 8);
}

static void every_element_format_reaches_the_shader_from_a_second_stream(void **state) {
    const uint16_t half = mx_float_to_half(0.2f), one = mx_float_to_half(1);
    const struct {
        const void *bytes;
        uint32_t rgba;
    } cases[] = {
        {(float[]){0.2f}, 0x330000FF},
        {(float[]){0.2f, 1}, 0x33FF00FF},
        {(float[]){0.2f, 1, 0.4f}, 0x33FF66FF},
        {(float[]){0.2f, 1, 0.4f, 0.6f}, 0x33FF6699},
        {(uint8_t[]){1, 2, 3, 4}, 0x01020304},
        {(uint8_t[]){1, 0, 1, 1}, 0xFF00FFFF},
        {(int16_t[]){-5, 1}, GREEN},
        {(int16_t[]){1, -1, 1, 0}, 0xFF00FF00},
        {(int16_t[]){6553, 32767}, 0x33FF00FF},
        {(int16_t[]){6553, -9, 32767, 6553}, 0x3300FF33},
        {(uint16_t[]){half, one}, 0x33FF00FF},
        {(uint16_t[]){one, 0, half, half}, 0xFF003333},
    };
    const MxVec2 corners[] = {{-2, 2}, {2, 2}, {-2, -2}, {2, -2}};
    MxVertexDeclaration position = {0};
    mx_vertex_declaration_add(&position, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_POSITION, 0);
    MxVertexBufferBinding streams[2] = {
        {mx_vertex_buffer_create(
             device, &(MxVertexBufferDesc){.declaration = &position, .vertex_count = 4, .vertices = corners}),
         0, 0}};
    for (int format = 0; format < MX_COUNT_OF(cases); format++) {
        MxVertexDeclaration tint = {0};
        mx_vertex_declaration_add(&tint, format, MX_VERTEX_ELEMENT_USAGE_COLOR, 0);
        streams[1].vertex_buffer =
            mx_vertex_buffer_create(device, &(MxVertexBufferDesc){.declaration = &tint, .vertex_count = 4});
        for (int i = 0; i < 4; i++)
            assert_ok(
                mx_vertex_buffer_set_data(streams[1].vertex_buffer, i, cases[format].bytes, tint.vertex_stride, 0));
        apply_vertex_colors();
        assert_ok(mx_device_set_vertex_buffers(device, streams, 2) && mx_device_draw_primitives(device, STRIP, 0, 2));
        assert_pixel(3, 3, cases[format].rgba);
    }
}

static void draws_past_the_end_or_from_dead_handles_are_dropped(void **state) {
    MxVertexBuffer vertices = two_quads(false);
    assert_refused(mx_device_draw_primitives(device, STRIP, 5, 2), "past the end of a buffer: it needs 9 vertices");
    assert_refused(mx_device_draw_primitives(device, STRIP, INT32_MAX, 2), "past the end");
    assert_refused(mx_device_draw_primitives(device, 0, 0, INT32_MAX), "counts");
    assert_refused(mx_device_draw_primitives(device, 7, 0, 1), "primitive type");
    assert_ok(mx_device_draw_primitives(device, STRIP, 0, 0));

    MxIndexBuffer indices =
        mx_index_buffer_create(device, &(MxIndexBufferDesc){.index_count = 1000, .usage = MX_BUFFER_USAGE_WRITE_ONLY});
    mx_device_set_indices(device, indices);
    assert_refused(mx_device_draw_indexed_primitives(device, STRIP, 0, 997, 2), "needs 1001 indices");
    assert_ok(mx_index_buffer_set_data(indices, 500, (uint16_t[]){8}, 2, 0));
    assert_refused(mx_device_draw_indexed_primitives(device, STRIP, 0, 0, 998), "needs 9 vertices");
    assert_ok(mx_device_draw_indexed_primitives(device, STRIP, 0, 0, 498) &&
              mx_device_draw_indexed_primitives(device, STRIP, 7, 501, 400));
    assert_refused(mx_device_draw_indexed_primitives(device, STRIP, 8, 501, 400), "needs 9 vertices");
    assert_ok(mx_index_buffer_set_data(indices, 500, (uint16_t[]){7}, 2, 0) &&
              mx_device_draw_indexed_primitives(device, STRIP, 0, 0, 998));
    assert_refused(mx_index_buffer_get_data(indices, 0, (uint16_t[1]){0}, 2), "WRITE_ONLY");
    assert_refused(mx_index_buffer_set_data(indices, 999, (uint16_t[2]){0}, 4, 0), "fit the index buffer");
    assert_refused(mx_vertex_buffer_set_data(vertices, 0, (uint8_t[25]){0}, 25, 0), "whole elements");
    assert_refused(mx_device_draw_user_indexed_primitives(device, STRIP, (MxVertexPositionColor[3]){0}, 3,
                                                          (uint16_t[]){0, 1, 3}, 1, &MX_VERTEX_POSITION_COLOR),
                   "needs 4 vertices");
    assert_refused(
        mx_device_draw_user_primitives(device, STRIP, (MxVertexPositionTexture[3]){0}, 1, &MX_VERTEX_POSITION_TEXTURE),
        "lacks Color0, which the effect needs");

    mx_index_buffer_destroy(indices);
    assert_refused(mx_device_draw_indexed_primitives(device, STRIP, 0, 0, 1), "index buffer has been destroyed");
    MxEffect effect = mx_basic_effect_create(device);
    assert_ok(mx_effect_apply(effect) && mx_device_draw_primitives(device, STRIP, 0, 2));
    mx_effect_destroy(effect);
    assert_refused(mx_device_draw_primitives(device, STRIP, 0, 2), "needs an effect");
    apply_vertex_colors();
    assert_refused(mx_effect_apply(effect), "effect has been destroyed");
    assert_refused(mx_device_draw_primitives(device, STRIP, 0, 2), "needs an effect");
    fill(BLUE, 0);
    assert_ok(mx_device_draw_primitives(device, STRIP, 0, 2));
    mx_vertex_buffer_destroy(vertices);
    assert_refused(mx_device_draw_primitives(device, STRIP, 0, 2), "vertex buffer has been destroyed");
}

static void bad_declarations_say_what_is_wrong(void **state) {
    const struct {
        MxVertexElement second;
        const char *message;
    } cases[] = {
        {{8, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0}, "overlaps"},
        {{12, MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_COLOR, 0}, "fit the stride of 16"},
        {{12, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_POSITION, 0}, "Position0 twice"},
        {{12, 99, MX_VERTEX_ELEMENT_USAGE_COLOR, 0}, "out of range"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxVertexDeclaration declaration = MX_VERTEX_POSITION_COLOR;
        declaration.elements[1] = cases[i].second;
        assert_refused(
            mx_vertex_buffer_create(device, &(MxVertexBufferDesc){.declaration = &declaration, .vertex_count = 1}).id,
            cases[i].message);
    }
    assert_refused(mx_vertex_buffer_create(device, &(MxVertexBufferDesc){.vertex_count = 1}).id, "1 to 16 elements");
}

// Makes and destroys one of everything that allocates.
static bool make_everything(void) {
    MxTexture texture = mx_texture_create(device, &(MxTextureDesc){.width = 4, .height = 4, .mipmap = true});
    MxVertexBuffer vertices = mx_vertex_buffer_create(
        device, &(MxVertexBufferDesc){.declaration = &MX_VERTEX_POSITION_COLOR, .vertex_count = 3});
    MxIndexBuffer indices = mx_index_buffer_create(device, &(MxIndexBufferDesc){.index_count = 3});
    MxEffect effects[4] = {
        mx_skinned_effect_create(device),
        mx_effect_create(device, &(MxEffectDesc){.source = "uniform vec4 A; out vec4 o; void main() { o = A; }"})};
    for (int i = 0; i < 2; i++) effects[i + 2] = mx_effect_clone(effects[i]);
    MxSpriteBatch *sprites = mx_sprite_batch_create(device);
    bool made = texture.id && vertices.id && indices.id && effects[2].id && effects[3].id && sprites;
    if (made) {
        mx_sprite_batch_begin(
            sprites, &(MxSpriteBatchDesc){.sort_mode = MX_SPRITE_SORT_MODE_BACK_TO_FRONT, .effect = effects[1]});
        mx_sprite_batch_draw(sprites, texture, MX_VEC2_ZERO, MX_COLOR_WHITE);
        mx_sprite_batch_draw(sprites, mx_device_white_texture(device), MX_VEC2_ZERO, MX_COLOR_WHITE);
        made = mx_sprite_batch_end(sprites) && mx_texture_save_as_png(texture, test_temp_path("f.png")) &&
               mx_texture_save_as_jpeg(texture, test_temp_path("f.jpg"), 0);
    }
    mx_sprite_batch_destroy(sprites);
    for (int i = 0; i < 4; i++) mx_effect_destroy(effects[i]);
    mx_index_buffer_destroy(indices);
    mx_vertex_buffer_destroy(vertices);
    mx_texture_destroy(texture);
    return made;
}

static void a_failed_allocation_anywhere_fails_cleanly(void **state) {
    assert_ok(make_everything());
    int64_t live = mx_memory_live_count();
    uint64_t before = mx_memory_allocation_count();
    assert_ok(make_everything());
    int64_t total = (int64_t)(mx_memory_allocation_count() - before);
    for (int64_t successes = 0; successes < total; successes++) {
        mx_memory_fail_after(successes);
        assert_false(make_everything());
        assert_int_equal(mx_memory_live_count(), live);
    }
    mx_memory_fail_after(-1);
}

CANVAS_MAIN(CANVAS_TEST(every_format_round_trips_and_samples_as_it_converts),
            CANVAS_TEST(formats_convert_to_known_colours),
            CANVAS_TEST(regions_of_every_kind_and_level_are_written_and_read),
            CANVAS_TEST(samplers_choose_levels_filters_and_addresses), CANVAS_TEST(textures_are_saved_and_replaced),
            CANVAS_TEST(misused_textures_are_refused), CANVAS_TEST(buffers_draw_from_their_offsets),
            CANVAS_TEST(rewriting_a_dynamic_buffer_does_not_change_earlier_draws),
            CANVAS_TEST(every_element_format_reaches_the_shader_from_a_second_stream),
            CANVAS_TEST(draws_past_the_end_or_from_dead_handles_are_dropped),
            CANVAS_TEST(bad_declarations_say_what_is_wrong), CANVAS_TEST(a_failed_allocation_anywhere_fails_cleanly))
