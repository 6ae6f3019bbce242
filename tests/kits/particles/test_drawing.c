#include "fixture.h"

enum {
    SIDE = 64
};

static MxDevice *device;
static MxParticleRenderer *renderer;
static MxColor pixels[SIDE][SIDE];

static int create(void **state) {
    device = mx_device_create(&(MxDeviceDesc){.width = SIDE, .height = SIDE});
    assert_ok(renderer = mx_particle_renderer_create(device));
    return 0;
}

static int destroy(void **state) {
    mx_particle_renderer_destroy(renderer);
    mx_device_destroy(device);
    return stop(state);
}

// Starts an effect whose emitter "a" has solid squares, and lets it burst.
static void burst(const char *text, MxParticleSource source, float seconds) {
    start(text);
    assert_ok(mx_particle_effect_set_texture(effect, "a", mx_device_white_texture(device)));
    assert_ok(mx_particle_system_burst(particles, "a", source));
    mx_particle_system_update(particles, seconds);
}

static int count_lit(void) {
    assert_ok(mx_device_get_back_buffer_data(device, NULL, pixels, sizeof pixels));
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) count += pixels[i / SIDE][i % SIDE].r > 0;
    return count;
}

static int draw_2d(MxMatrix transform) {
    mx_device_clear(device, MX_COLOR_BLUE);
    assert_ok(mx_particle_renderer_draw_2d(renderer, particles, transform));
    return count_lit();
}

static int draw_3d(MxVec3 eye, float depth) {
    mx_device_clear_buffers(device, MX_CLEAR_OPTIONS_TARGET | MX_CLEAR_OPTIONS_DEPTH_BUFFER, MX_VEC4_ZERO, depth, 0);
    assert_ok(mx_particle_renderer_draw(renderer, particles, mx_matrix_create_look_at(eye, MX_VEC3_ZERO, MX_VEC3_UP),
                                        mx_matrix_create_perspective_field_of_view(MX_PI / 2, 1, 1, 100)));
    return count_lit();
}

static void the_picture_agrees_with_the_query(void **state) {
    for (int is_added = 0; is_added < 2; is_added++) {
        burst(test_format("[a]\nspace = 2d\nburst = 1\nlife = 2\nspread = 0\nspeed = 40\ndrag = 1\ngravity = 50 0\n"
                          "size = 4\ngrowth = 1 3\ncolor = #ff0000 #00ff00\nalpha = 1 0\nblend = %s",
                          is_added ? "add" : "alpha"),
              (MxParticleSource){.position = {10, 50, 0}}, 1);
        MxParticle particle;
        assert_int_equal(mx_particle_system_get_particles(particles, "a", &particle, 1), 1);
        assert_int_equal(draw_2d(MX_MATRIX_IDENTITY), 64);
        int left = (int)roundf(particle.position.x) - 4, top = (int)roundf(particle.position.y) - 4;
        assert_near(pixels[top][left].r, particle.color.r, 1);
        assert_near(pixels[top + 7][left + 7].g, particle.color.g, 1);
        assert_near(pixels[top][left].b, is_added ? 255 : 128, 1);
    }
    assert_int_equal(draw_2d(mx_matrix_create_uniform_scale(0.5f)), 16);
    mx_particle_system_update(particles, 1);
    assert_int_equal(draw_2d(MX_MATRIX_IDENTITY), 0);
}

static void a_trail_follows_the_curve_behind_its_particle(void **state) {
    burst("[a]\nspace = 2d\nburst = 1\nlife = 3\nspread = 0\nspeed = 80\ngravity = 20 80\nsize = 4\ntrail = 1.5",
          (MxParticleSource){.position = {10, 50, 0}}, 2);
    draw_2d(MX_MATRIX_IDENTITY);
    assert_int_equal(pixels[10][20].r, 255); // where it was after 1 second
    assert_int_equal(pixels[20][32].r, 255); // and after 1.5
    assert_int_equal(pixels[35][31].r, 0);   // between its two ends
    assert_int_equal(pixels[42][10].r, 0);   // older than the trail
}

static void frames_run_through_the_sheet_and_pictures_turn_clockwise(void **state) {
    MxColor sheet[4][4] = {0};
    sheet[0][2] = MX_COLOR_RED;
    sheet[2][0] = MX_COLOR_YELLOW;
    burst("[a]\nburst = 1\nsize = 16\ncolumns = 2\nrows = 2\ntile = 1\nframes = 2\nfilter = point\nspin = 120",
          (MxParticleSource){.position = {32, 32, 0}}, 0);
    mx_particle_effect_set_texture(
        effect, "a", mx_texture_create(device, &(MxTextureDesc){.width = 4, .height = 4, .pixels = sheet}));
    assert_int_equal(draw_2d(MX_MATRIX_IDENTITY), 64);
    assert_true(mx_color_equals(pixels[28][28], MX_COLOR_RED));
    mx_particle_system_update(particles, 0.75f);
    assert_int_equal(draw_2d(MX_MATRIX_IDENTITY), 64);
    assert_true(mx_color_equals(pixels[28][36], MX_COLOR_YELLOW));
}

static void in_3d_they_face_the_camera_or_their_direction(void **state) {
    burst("[a]\nburst = 1\nsize = 2\nnear_fade = 3", ORIGIN, 0);
    assert_int_equal(draw_3d(mx_vec3(0, 0, 8), 1), 64);
    assert_int_equal(draw_3d(mx_vec3(8, 0, 0), 1), 64);
    assert_int_equal(draw_3d(mx_vec3(8, 0, 0), 0.5f), 0);
    assert_int_equal(draw_3d(mx_vec3(2.9f, 0, 0), 1), 0);
    burst("[a]\nburst = 1\nsize = 2\nface = direction", (MxParticleSource){.direction = {3, 0, 0}}, 0);
    assert_int_equal(draw_3d(mx_vec3(8, 0, 0), 1), 64);
    assert_int_equal(draw_3d(mx_vec3(0, 0, 8), 1), 0);
}

static void a_ring_that_wraps_is_drawn_whole_and_the_device_is_left_alone(void **state) {
    burst("[a]\nburst = 1\nsize = 2\ncapacity = 5\n[a.shadow : a]", ORIGIN, 0);
    mx_device_set_blend_state(device, &MX_BLEND_STATE_NON_PREMULTIPLIED);
    draw_2d(MX_MATRIX_IDENTITY);
    uint64_t allocations = mx_memory_allocation_count();
    for (int i = 1; i < 14; i++) {
        mx_particle_system_burst(particles, "a", (MxParticleSource){.position = {4.0f * (float)i, 8, 0}});
        int lit = draw_2d(MX_MATRIX_IDENTITY);
        assert_int_equal(lit, i < 5 ? 4 * i + 1 : 20);
        assert_int_equal(pixels[8][(size_t)i * 4].r, 255);
    }
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_int_equal(mx_device_blend_state(device).color_source_blend, MX_BLEND_SOURCE_ALPHA);
    assert_true(mx_device_depth_stencil_state(device).depth_buffer_write_enable);
    assert_int_equal(mx_device_indices(device).id, 0);
    assert_string_equal(test_log(), "");
}

static void particles_stay_in_the_picture_when_the_clock_is_set_back(void **state) {
    burst("[a]\nburst = 1\nsize = 8\nlife = 300", (MxParticleSource){.position = {32, 32, 0}}, 0);
    mx_particle_system_update(particles, 200);
    mx_particle_system_burst(particles, "a", (MxParticleSource){.position = {8, 8, 0}});
    assert_int_equal(draw_2d(MX_MATRIX_IDENTITY), 128);
    mx_particle_system_update(particles, 110);
    assert_int_equal(draw_2d(MX_MATRIX_IDENTITY), 64);
    assert_int_equal(pixels[8][8].r, 255);
}

static void a_missing_texture_names_the_file_and_the_emitter(void **state) {
    test_write_text("fx.particles", "[smoke]\ntexture = puff");
    MxContentManager *content =
        mx_content_create(&(MxContentDesc){.root_directory = test_temp_path(""), .device = device});
    assert_null(mx_content_load_particle_effect(content, "fx"));
    assert_error_contains("fx.particles: [smoke]: ");
    assert_error_contains("puff");
    mx_content_destroy(content);
}

TEST_MAIN_WITH(create, destroy, cmocka_unit_test(the_picture_agrees_with_the_query),
               cmocka_unit_test(a_trail_follows_the_curve_behind_its_particle),
               cmocka_unit_test(frames_run_through_the_sheet_and_pictures_turn_clockwise),
               cmocka_unit_test(in_3d_they_face_the_camera_or_their_direction),
               cmocka_unit_test(a_ring_that_wraps_is_drawn_whole_and_the_device_is_left_alone),
               cmocka_unit_test(particles_stay_in_the_picture_when_the_clock_is_set_back),
               cmocka_unit_test(a_missing_texture_names_the_file_and_the_emitter))
