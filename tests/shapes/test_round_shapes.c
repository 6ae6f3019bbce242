// Circles, arcs, ellipses and rounded rectangles, which a batch's shader cuts out: against their equations, against the
// triangles that stand in for them, and under each of a batch's states.
#include "math/math_checks.h"

#include <manx/graphics.h>

#include <string.h>

#define SIZE 160

// Half-covering white: a pixel drawn twice would be lighter than ONCE.
#define VEIL mx_color(128, 128, 128, 128)
#define ONCE 128

// In pixels: how near to a true edge a pixel may go either way, in the shader and as triangles.
#define SHADER_ERROR 0.02
#define POLYGON_ERROR 0.25

typedef enum Kind {
    ARC,
    ROUNDED,
    ELLIPSE,
    KIND_COUNT
} Kind;

typedef struct Shape {
    Kind kind;
    MxVec2 center, half; // an ellipse's radii, or half of a rectangle
    float radius, thickness, start, sweep;
} Shape;

static MxDevice *device;
static MxSpriteBatch *batch;
static MxEffect plain_effect; // which draws as no effect does, but is given triangles
static MxColor pixels[SIZE][SIZE], kept[SIZE][SIZE];

static int set_up(void **state) {
    device = mx_device_create(&(MxDeviceDesc){.width = SIZE, .height = SIZE});
    batch = device ? mx_sprite_batch_create(device) : NULL;
    if (!batch) return 1;
    plain_effect = mx_effect_create(
        device, &(MxEffectDesc){.source = "in vec4 Color; out vec4 pixel; void main() { pixel = Color; }"});
    return !mx_effect_is_valid(plain_effect);
}

static int tear_down(void **state) {
    mx_device_destroy(device);
    return 0;
}

static void begin(MxSpriteBatchDesc desc) {
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_sprite_batch_begin(batch, &desc));
}

// The picture before moves to `kept`.
static void end(void) {
    assert_ok(mx_sprite_batch_end(batch));
    memcpy(kept, pixels, sizeof pixels);
    assert_ok(mx_device_get_back_buffer_data(device, NULL, pixels, sizeof pixels));
}

static int count_red(int red) {
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i++) count += pixels[i / SIZE][i % SIZE].r == red;
    return count;
}

static void draw(const Shape *shape, MxColor color) {
    MxShapeStyle style = mx_stroke(color, shape->thickness);
    MxVec2 center = shape->center, half = shape->half;
    MxRectF rect = {center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y};
    if (shape->kind == ARC) mx_sprite_batch_draw_arc(batch, center, shape->radius, shape->start, shape->sweep, style);
    if (shape->kind == ROUNDED) mx_sprite_batch_draw_rounded_rectangle(batch, rect, shape->radius, style);
    if (shape->kind == ELLIPSE) mx_sprite_batch_draw_ellipse(batch, center, half, style);
}

static void draw_alone(MxSpriteBatchDesc desc, const Shape *shape) {
    begin(desc);
    draw(shape, VEIL);
    end();
}

// Each of these is above zero inside, and no further from zero than the point is from the edge.

static double depth_in_rounded(double x, double y, double half_x, double half_y, double radius) {
    double over_x = fabs(x) - (half_x - radius), over_y = fabs(y) - (half_y - radius);
    return radius - (over_x > 0 && over_y > 0 ? sqrt(over_x * over_x + over_y * over_y) : fmax(over_x, over_y));
}

static double depth_in_sector(double x, double y, double start, double sweep) {
    double turn = 2 * acos(-1), half = fabs(sweep) / 2;
    if (half >= turn / 2) return INFINITY;
    double off_middle = fabs(remainder(atan2(y, x) - start - sweep / 2, turn));
    return sqrt(x * x + y * y) * sin(fmax(fmin(half - off_middle, turn / 4), -turn / 4));
}

static double depth_in(const Shape *shape, double x, double y) {
    x -= shape->center.x;
    y -= shape->center.y;
    double a = shape->half.x, b = shape->half.y;
    if (shape->kind == ELLIPSE) return (1 - sqrt(x * x / (a * a) + y * y / (b * b))) * fmin(a, b);
    double depth = shape->kind == ARC ? shape->radius - sqrt(x * x + y * y)
                                      : depth_in_rounded(x, y, a, b, fmin(shape->radius, fmin(a, b)));
    if (shape->thickness > 0) depth = fmin(depth, shape->thickness - depth);
    return shape->kind == ARC && depth > -1 ? fmin(depth, depth_in_sector(x, y, shape->start, shape->sweep)) : depth;
}

// `error` is in the shape's own units. Returns the number of pixels that had to be covered.
static int check_picture(const Shape *shape, MxMatrix to_target, MxRect viewport, double error) {
    MxMatrix m = mx_matrix_invert(to_target);
    int inside = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        int column = i % SIZE, row = i / SIZE, red = pixels[row][column].r;
        double x = column + 0.5 - viewport.x, y = row + 0.5 - viewport.y;
        double depth = mx_rect_contains(viewport, column, row)
                           ? depth_in(shape, x * m.m11 + y * m.m21 + m.m41, x * m.m12 + y * m.m22 + m.m42)
                           : -INFINITY;
        if (!(red == ONCE && depth >= -error) && !(red == 0 && depth <= error))
            fail_msg("kind %d, radius %g, thickness %g, sweep %g: (%d, %d) is %d at a depth of %g", (int)shape->kind,
                     shape->radius, shape->thickness, shape->sweep, column, row, red, depth);
        inside += depth > error;
    }
    return inside;
}

// Many are large outlines, which take several records.
static Shape random_shape(MxRandom *random, int number) {
    Shape shape = {.kind = (Kind)(number % KIND_COUNT), .center = mx_vec3_xy(random_vec3(random, -9, 9))};
    shape.half = mx_vec3_xy(random_vec3(random, 1, 70));
    shape.radius = mx_random_float(random, 0.5f, shape.kind == ARC ? 75 : 30);
    shape.start = mx_random_float(random, -10, 10);
    shape.sweep = mx_random_float(random, -8, 8);
    if (number % 4 == 0) shape.sweep /= 8;
    if (shape.kind != ELLIPSE && number % 5 > 1) shape.thickness = mx_random_float(random, 0.5f, 12);
    return shape;
}

static void shapes_cover_what_their_equations_do(void **state) {
    const MxMatrix turn = mx_matrix_create_rotation_z(0.7f);
    const MxMatrix transforms[] = {MX_MATRIX_IDENTITY,
                                   mx_matrix_multiply(turn, mx_matrix_create_scale(mx_vec3(1.5f, 0.6f, 1))),
                                   mx_matrix_multiply(mx_matrix_create_scale(mx_vec3(-1, 1, 1)), turn)};
    const MxRect viewports[] = {{0, 0, SIZE, SIZE}, {7, 20, 141, 125}};
    MxRandom random = mx_random(3);
    int inside = 0;
    for (int i = 0; i < 120; i++) {
        Shape shape = random_shape(&random, i);
        MxMatrix transform = transforms[i / KIND_COUNT % MX_COUNT_OF(transforms)];
        transform.m41 = transform.m42 = 70;
        MxRect viewport = viewports[i % 7 == 0];
        mx_device_clear(device, MX_COLOR_BLACK);
        mx_device_set_viewport(device, mx_viewport_from_rect(viewport));
        MxSpriteBatchDesc desc = {.rasterizer_state = &MX_RASTERIZER_STATE_CULL_NONE, .transform_matrix = &transform};
        draw_alone(desc, &shape);
        inside += check_picture(&shape, transform, viewport, SHADER_ERROR);
        if (i % 2) {
            desc.effect = plain_effect;
            draw_alone(desc, &shape);
            check_picture(&shape, transform, viewport, POLYGON_ERROR);
        }
        mx_device_set_viewport(device, mx_viewport_from_rect(viewports[0]));
    }
    assert_true(inside > 100000);
}

static void an_enlarged_circle_stays_round_and_a_huge_one_in_place(void **state) {
    MxMatrix zoom = mx_matrix_create_scale(mx_vec3(1000, 1000, 1));
    Shape small = {ARC, {0.08f, 0.08f}, .radius = 0.07f, .thickness = 0.01f, .sweep = 7};
    draw_alone((MxSpriteBatchDesc){.transform_matrix = &zoom}, &small);
    assert_true(check_picture(&small, zoom, mx_rect(0, 0, SIZE, SIZE), SHADER_ERROR / 1000) > 4000);
    Shape horizon = {ARC, {80, 10080}, .radius = 10000, .thickness = 5, .sweep = 7};
    draw_alone((MxSpriteBatchDesc){0}, &horizon);
    assert_true(check_picture(&horizon, MX_MATRIX_IDENTITY, mx_rect(0, 0, SIZE, SIZE), SHADER_ERROR) > 700);
}

// Every quarter of a pixel, so that edges run through pixels' centres.
static void straight_edges_follow_the_fill_rule(void **state) {
    for (int i = 0; i < 32; i++) {
        float offset = (float)(i % 4) / 4, half = i < 16 ? 20 : 60;
        Shape shape = {ROUNDED, {80 + offset, 80 + offset}, {half, half}, 8, 1 + (float)(i / 4 % 4) / 4};
        draw_alone((MxSpriteBatchDesc){.effect = plain_effect}, &shape);
        draw_alone((MxSpriteBatchDesc){0}, &shape);
        assert_memory_equal(pixels[75], kept[75], sizeof pixels[0]);
        for (int y = 0; y < SIZE; y++) assert_int_equal(pixels[y][75].r, kept[y][75].r);
    }
}

static void a_circle_round_a_pixel_is_symmetrical(void **state) {
    draw_alone((MxSpriteBatchDesc){0}, &(Shape){ARC, {80.5f, 80.5f}, .radius = 25, .thickness = 20, .sweep = 7});
    assert_true(count_red(ONCE) > 1800);
    for (int i = 0; i < 60 * 60; i++) {
        int x = i % 60 - 30, y = i / 60 - 30;
        assert_int_equal(pixels[80 + y][80 + x].r, pixels[80 + x][80 - y].r);
    }
}

static void slices_and_outlines_meet_exactly(void **state) {
    MxMatrix camera = mx_matrix_create_scale(mx_vec3(1.03f, 0.97f, 1));
    for (int i = 0; i < 12; i++) {
        MxSpriteBatchDesc desc = {.transform_matrix = i < 8 ? NULL : &camera};
        Shape slice = {ARC, mx_vec2_splat(i % 2 ? 80 : 80.5f), .radius = 70, .thickness = i % 4 < 2 ? 0 : 9,
                       .sweep = 7};
        draw_alone(desc, &slice);
        int count = i < 4 ? 8 : 3;
        slice.sweep = (i % 3 ? MX_TWO_PI : -MX_TWO_PI) / (float)count;
        begin(desc);
        for (int k = 0; k < count; k++, slice.start += slice.sweep) draw(&slice, VEIL);
        end();
        assert_memory_equal(pixels, kept, sizeof pixels);
    }
    for (int kind = 0; kind < KIND_COUNT; kind++) { // no fill shows outside its outline
        Shape shape = {(Kind)kind, {80.3f, 79.6f}, {70, 45}, 40, .sweep = 7};
        begin((MxSpriteBatchDesc){0});
        draw(&shape, MX_COLOR_RED);
        shape.thickness = 3;
        draw(&shape, MX_COLOR_BLUE);
        end();
        for (int i = 0; i < SIZE * SIZE; i++) {
            int x = i % SIZE, y = i / SIZE;
            shape.thickness = 0;
            if (pixels[y][x].r) assert_true(depth_in(&shape, x + 0.5, y + 0.5) > 1);
        }
        assert_true(count_red(255) > 4000);
    }
}

static const Shape RING = {ARC, {80, 80}, .radius = 30, .thickness = 10, .sweep = 7};

static void nothing_is_written_outside_a_shape(void **state) {
    draw_alone((MxSpriteBatchDesc){0}, &RING);
    int area = count_red(ONCE);
    mx_device_clear(device, MX_COLOR_RED);
    mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.blend_state = &MX_BLEND_STATE_OPAQUE});
    draw(&RING, MX_COLOR_TRANSPARENT);
    end();
    assert_int_equal(count_red(0), area);

    MxDepthStencilState states[] = {MX_DEPTH_STENCIL_STATE_DEFAULT, MX_DEPTH_STENCIL_STATE_NONE};
    states[1].stencil_enable = true;
    states[1].stencil_function = MX_COMPARE_FUNCTION_EQUAL;
    states[1].stencil_pass = MX_STENCIL_OPERATION_INCREMENT;
    for (int i = 0; i < MX_COUNT_OF(states); i++) {
        begin((MxSpriteBatchDesc){.depth_stencil_state = &states[i]});
        mx_sprite_batch_draw_circle(batch, RING.center, RING.radius, (MxShapeStyle){VEIL, RING.thickness, 0.25f});
        mx_sprite_batch_draw_rectangle(batch, mx_rectf(0, 0, SIZE, SIZE), (MxShapeStyle){MX_COLOR_RED, 0, 0.5f});
        end();
        assert_int_equal(count_red(ONCE), area);
        assert_int_equal(count_red(255), SIZE * SIZE - area);
    }
}

static void a_mirror_culls_shapes_as_it_does_sprites(void **state) {
    MxMatrix mirror = mx_matrix_create_scale(mx_vec3(-1, 1, 1));
    mirror.m41 = SIZE;
    MxRandom random = mx_random(4);
    for (int i = 0; i < 30; i++) {
        Shape shape = random_shape(&random, i);
        shape.center = RING.center;
        draw_alone((MxSpriteBatchDesc){.rasterizer_state = &MX_RASTERIZER_STATE_CULL_NONE}, &shape);
        draw_alone((MxSpriteBatchDesc){0}, &shape);
        assert_memory_equal(pixels, kept, sizeof pixels);
        draw_alone((MxSpriteBatchDesc){.transform_matrix = &mirror}, &shape);
        assert_int_equal(count_red(0), SIZE * SIZE);
    }
}

static void triangles_stand_in_where_the_shader_cannot_serve(void **state) {
    MxRasterizerState wires = MX_RASTERIZER_STATE_CULL_NONE;
    wires.fill_mode = MX_FILL_MODE_WIRE_FRAME;
    MxMatrix perspective = MX_MATRIX_IDENTITY;
    perspective.m24 = 0.004f;
    MxSpriteBatchDesc descs[] = {{.rasterizer_state = &wires}, {.transform_matrix = &perspective}};
    for (int i = 0; i < MX_COUNT_OF(descs); i++) {
        draw_alone(descs[i], &RING);
        descs[i].effect = plain_effect;
        draw_alone(descs[i], &RING);
        assert_memory_equal(pixels, kept, sizeof pixels);
        assert_true(count_red(ONCE) > 100);
    }
    draw_alone((MxSpriteBatchDesc){.effect = plain_effect}, &RING);
    begin((MxSpriteBatchDesc){.sort_mode = MX_SPRITE_SORT_MODE_IMMEDIATE});
    assert_ok(mx_effect_apply(plain_effect));
    draw(&RING, VEIL);
    end();
    assert_memory_equal(pixels, kept, sizeof pixels);
}

// The pixels of a ring that are partly covered.
static int count_smooth_pixels(MxTexture target, bool sets_target_late) {
    if (!sets_target_late) assert_ok(mx_device_set_render_target(device, target));
    mx_sprite_batch_begin(batch, NULL);
    mx_sprite_batch_draw_circle(batch, RING.center, RING.radius, mx_stroke(MX_COLOR_WHITE, RING.thickness));
    if (sets_target_late) assert_ok(mx_device_set_render_target(device, target));
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_sprite_batch_end(batch));
    assert_ok(mx_device_set_render_target(device, MX_NO_TEXTURE));
    assert_ok(mx_texture_get_data(target, pixels, sizeof pixels));
    assert_in_range(count_red(255), 1300, 1600);
    return SIZE * SIZE - count_red(0) - count_red(255);
}

static void multisampling_smooths_edges(void **state) {
    MxTexture target =
        mx_render_target_create(device, &(MxRenderTargetDesc){.width = SIZE, .height = SIZE, .multi_sample_count = 4});
    if (mx_render_target_multi_sample_count(target) == 0) skip();
    int smooth = count_smooth_pixels(target, false);
    assert_true(smooth > 150);
    assert_int_equal(count_smooth_pixels(target, true), smooth);
    mx_texture_destroy(target);
}

// Each of 40 things covers the middle of the one before. Returns the number of draw calls.
static int draw_row(MxTexture texture, MxSpriteBatchDesc desc) {
    int calls = mx_device_draw_call_count(device),
        covers = desc.sort_mode == MX_SPRITE_SORT_MODE_BACK_TO_FRONT ? -1 : 1;
    begin(desc);
    for (int i = 0; i < 40; i++) {
        MxColor color = mx_color(5 * i, 255, 0, 255);
        float depth = (float)i / 40;
        if (i % 2)
            mx_sprite_batch_draw_circle(batch, mx_vec2(3 * i + 10.5f, 10.5f), 4.4f, (MxShapeStyle){color, 0, depth});
        else
            mx_sprite_batch_draw_rect_transformed(batch, texture, mx_rect(3 * i + 6, 6, 9, 9), NULL, color, 0,
                                                  MX_VEC2_ZERO, 0, depth);
    }
    end();
    for (int i = 1; i < 39; i++) {
        MxColor want = mx_color(5 * (i + covers), i % 2 ? 0 : 255, 0, 255); // the texture is red
        assert_true(mx_color_equals(pixels[10][3 * i + 10], want));
    }
    assert_true(pixels[6][6 + 3 * 20].r > 0 && pixels[6][14 + 3 * 39].g == 0); // a sprite's corner, and no circle's
    return mx_device_draw_call_count(device) - calls;
}

static void shapes_keep_their_place_among_sprites(void **state) {
    MxTexture red = mx_texture_create(device, &(MxTextureDesc){.width = 1, .height = 1, .pixels = &MX_COLOR_RED});
    assert_int_equal(draw_row(red, (MxSpriteBatchDesc){0}), 1);
    assert_int_equal(draw_row(red, (MxSpriteBatchDesc){.clamp_to_source = true}), 1);
    assert_int_equal(draw_row(red, (MxSpriteBatchDesc){.sort_mode = MX_SPRITE_SORT_MODE_FRONT_TO_BACK}), 1);
    assert_int_equal(draw_row(red, (MxSpriteBatchDesc){.sort_mode = MX_SPRITE_SORT_MODE_BACK_TO_FRONT}), 1);
    assert_int_equal(draw_row(red, (MxSpriteBatchDesc){.sort_mode = MX_SPRITE_SORT_MODE_IMMEDIATE}), 40); // one each
    mx_texture_destroy(red);
}

// It runs first, while the device has drawn nothing.
static void the_first_circle_compiles_no_shader(void **state) {
    begin((MxSpriteBatchDesc){0});
    mx_sprite_batch_draw(batch, mx_device_white_texture(device), MX_VEC2_ZERO, VEIL);
    end();
    int shaders = mx_device_shader_count(device);
    draw_alone((MxSpriteBatchDesc){0}, &RING);
    assert_true(count_red(ONCE) > 1500);
    assert_int_equal(mx_device_shader_count(device), shaders);
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(the_first_circle_compiles_no_shader),
               cmocka_unit_test(shapes_cover_what_their_equations_do),
               cmocka_unit_test(an_enlarged_circle_stays_round_and_a_huge_one_in_place),
               cmocka_unit_test(straight_edges_follow_the_fill_rule),
               cmocka_unit_test(a_circle_round_a_pixel_is_symmetrical),
               cmocka_unit_test(slices_and_outlines_meet_exactly), cmocka_unit_test(nothing_is_written_outside_a_shape),
               cmocka_unit_test(a_mirror_culls_shapes_as_it_does_sprites),
               cmocka_unit_test(triangles_stand_in_where_the_shader_cannot_serve),
               cmocka_unit_test(multisampling_smooths_edges), cmocka_unit_test(shapes_keep_their_place_among_sprites))
