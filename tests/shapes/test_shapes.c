// Ready meshes, 2D shapes, debug lines and the virtual resolution.
#include "math/math_checks.h"

#include <manx/graphics.h>

#define SIZE 128

// Half-covering white: a pixel drawn twice would be lighter than ONCE.
#define VEIL mx_color(128, 128, 128, 128)
#define ONCE 128

static MxDevice *device;
static MxSpriteBatch *batch;
static MxColor pixels[SIZE][SIZE];

static int set_up(void **state) {
    device = mx_device_create(&(MxDeviceDesc){.width = SIZE, .height = SIZE});
    batch = device ? mx_sprite_batch_create(device) : NULL;
    return !batch;
}

static int tear_down(void **state) {
    mx_device_destroy(device);
    return 0;
}

static void read_pixels(void) {
    assert_ok(mx_device_get_back_buffer_data(device, NULL, pixels, sizeof pixels));
}

static int count_red(int red, int tolerance) {
    int count = 0;
    for (int i = 0; i < SIZE * SIZE; i++) count += abs(pixels[i / SIZE][i % SIZE].r - red) <= tolerance;
    return count;
}

static void begin(void) {
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_sprite_batch_begin(batch, NULL));
}

// The area covered, all of which must have been covered only once.
static int end(void) {
    assert_ok(mx_sprite_batch_end(batch));
    read_pixels();
    assert_int_equal(count_red(ONCE, 1) + count_red(0, 0), SIZE * SIZE);
    return count_red(ONCE, 1);
}

#define AREA(shape, ...) (begin(), mx_sprite_batch_draw_##shape(batch, __VA_ARGS__), end())

static void rectangles_and_lines_cover_whole_pixels(void **state) {
    assert_int_equal(AREA(rectangle, mx_rectf(10, 20, 30, 40), mx_fill(VEIL)), 1200);
    assert_true(pixels[20][10].r && pixels[59][39].r);
    assert_int_equal(AREA(rectangle, mx_rectf(10, 20, 30, 40), mx_stroke(VEIL, 2)), 1200 - 26 * 36);
    assert_true(pixels[20][10].r && pixels[59][39].r && !pixels[22][12].r);
    assert_int_equal(AREA(rectangle, mx_rectf(10, 20, 30, 40), mx_stroke(VEIL, 99)), 1200);
    assert_int_equal(AREA(line, mx_vec2(10, 20.5f), mx_vec2(50, 20.5f), mx_fill(VEIL)), 40);
    assert_true(pixels[20][10].r && pixels[20][49].r);
    assert_near(AREA(line, mx_vec2(10, 10), mx_vec2(70, 90), mx_stroke(VEIL, 6)), 600, 12);
    assert_int_equal(AREA(line, mx_vec2(10, 10), mx_vec2(10, 10), mx_stroke(VEIL, 6)), 0);
}

static void round_shapes_have_their_areas(void **state) {
    MxVec2 center = {64, 64};
    assert_near(AREA(circle, center, 50, mx_fill(VEIL)), MX_PI * 2500, 40);
    assert_near(AREA(circle, center, 50, mx_stroke(VEIL, 10)), MX_PI * 900, 25);
    assert_true(pixels[64][110].r && !pixels[64][115].r && !pixels[64][100].r);
    assert_near(AREA(arc, center, 50, 0, MX_PI_OVER_2, mx_fill(VEIL)), MX_PI * 625, 20);
    assert_true(pixels[80][80].r);
    assert_near(AREA(arc, center, 50, 1, -99, mx_fill(VEIL)), MX_PI * 2500, 40);
    assert_int_equal(AREA(circle, center, 1e5f, mx_fill(VEIL)), SIZE * SIZE);
    MxRectF rect = mx_rectf(10, 10, 100, 60);
    assert_near(AREA(rounded_rectangle, rect, 20, mx_fill(VEIL)), 6000 - (4 - MX_PI) * 400, 15);
    assert_near(AREA(rounded_rectangle, rect, 99, mx_fill(VEIL)), 2400 + MX_PI * 900, 20);
    assert_near(AREA(rounded_rectangle, rect, 20, mx_stroke(VEIL, 5)), 1500 - (4 - MX_PI) * 175, 15);
}

static void polygons_fill_exactly_their_inside(void **state) {
    MxRandom random = mx_random(1);
    for (int round = 0; round < 30; round++) {
        MxVec2 points[40];
        int count = 4 + round;
        for (int i = 0; i < count; i++) {
            float angle = (round % 2 ? MX_TWO_PI : -MX_TWO_PI) * i / count;
            points[i] = mx_vec2_add_scaled(mx_vec2(64, 64), mx_vec2(cosf(angle), sinf(angle)),
                                           mx_random_float(&random, 10, 60));
        }
        double area = 0;
        for (int i = 0; i < count; i++) area += mx_vec2_cross(points[i], points[(i + 1) % count]) / 2;
        assert_near(AREA(polygon, points, count, mx_fill(VEIL)), fabs(area), 30);
    }
    MxVec2 cup[] = {{10, 10}, {20, 10}, {20, 10}, {20, 40}, {40, 40}, {40, 10},
                    {50, 10}, {50, 50}, {30, 50}, {10, 50}, {10, 10}};
    assert_int_equal(AREA(polygon, cup, MX_COUNT_OF(cup), mx_fill(VEIL)), 1000);
    assert_int_equal(AREA(polygon, cup, MX_COUNT_OF(cup), mx_stroke(VEIL, 4)), 220 * 4);
    assert_int_equal(AREA(polyline, cup, 6, mx_stroke(VEIL, 4)), 90 * 4);
    assert_string_equal(test_log(), "");
}

static void sharp_corners_are_cut_off(void **state) {
    MxVec2 spike[] = {{100, 64}, {10, 50}, {10, 78}};
    for (int i = 0; i < 2; i++) {
        assert_near(AREA(polygon, spike, 3, mx_stroke(VEIL, 4)), 4 * (182 + 28) - 26, 20);
        assert_true(pixels[64][98].r && !pixels[64][103].r);
        spike[1].y = 78;
        spike[2].y = 50;
    }
}

static void ellipses_dashes_and_splines_have_their_areas(void **state) {
    MxVec2 center = {64, 64};
    assert_near(AREA(ellipse, center, mx_vec2(60, 20), mx_fill(VEIL)), MX_PI * 1200, 25);
    assert_near(AREA(ellipse, center, mx_vec2(60, 30), mx_stroke(VEIL, 5)), 290.65 * 5 - MX_PI * 25, 20);
    assert_near(AREA(ellipse, center, mx_vec2(10, 60), mx_stroke(VEIL, 8)), MX_PI * 600 - 195, 25); // a hole of 4 x 71
    assert_int_equal(AREA(ellipse, center, mx_vec2(0, 20), mx_fill(VEIL)), 0);
    assert_int_equal(AREA(regular_polygon, center, 20 * sqrtf(2), 4, MX_PI_OVER_4, mx_stroke(VEIL, 3)), 1600 - 34 * 34);
    assert_int_equal(AREA(dashed_line, mx_vec2(10, 20), mx_vec2(102, 20), 6, 4, mx_stroke(VEIL, 2)), 2 * (9 * 6 + 2));
    const MxVec2 points[] = {{20, 20}, {100, 20}, {100, 100}, {20, 100}};
    for (int i = 0; i < 10; i++) {
        MxSpline2D spline = {points, 4, (MxSplineKind)(i / 2), i % 2};
        if (spline.kind == MX_SPLINE_KIND_CUBIC_BEZIER && spline.is_closed) continue; // it ends in a sharp corner
        assert_near(AREA(spline, spline, mx_stroke(VEIL, 4)), 4 * mx_spline_2d_length(spline), 20);
    }
    assert_string_equal(test_log(), "");
    assert_int_equal(AREA(dashed_line, MX_VEC2_ZERO, center, 0, 0, mx_fill(VEIL)), 0);
    assert_error_contains("dashes");
}

// An effect with a vertex shader has its sprites expanded by the CPU.
static void gradients_blend_on_both_of_the_batchs_paths(void **state) {
    MxEffect basic = mx_basic_effect_create(device);
    mx_effect_set_vertex_color_enabled(basic, true);
    mx_effect_set_projection(basic, mx_matrix_create_orthographic_off_center(0, SIZE, SIZE, 0, 0, 1));
    for (int path = 0; path < 2; path++) {
        mx_sprite_batch_begin(batch, &(MxSpriteBatchDesc){.effect = path ? basic : (MxEffect){0}});
        MxCornerColors corners = {MX_COLOR_BLACK, MX_COLOR_RED, MX_COLOR_LIME, MX_COLOR_YELLOW};
        mx_sprite_batch_draw_gradient_rectangle(batch, mx_rectf(0, 0, SIZE, SIZE), corners, 0);
        mx_sprite_batch_draw_gradient_circle(batch, mx_vec2(40, 40), 32, mx_color(0, 0, 255, 0), MX_COLOR_TRANSPARENT,
                                             0);
        const MxVec2 anticlockwise[] = {{100, 100}, {100, 120}, {120, 100}};
        mx_sprite_batch_draw_gradient_triangle(batch, anticlockwise, (MxColor[]){{0}, {0, 0, 200, 0}, {0}}, 0);
        assert_ok(mx_sprite_batch_end(batch));
        read_pixels();
        for (int i = 0; i < SIZE * SIZE; i++) {
            int x = i % SIZE, y = i / SIZE;
            assert_near(pixels[y][x].r, x * 2, 2);
            assert_near(pixels[y][x].g, y * 2, 2);
        }
        assert_near(pixels[40][56].b, 127, 6);
        assert_near(pixels[115][101].b, 150, 6);
    }
}

static void points_cover_a_pixel_each(void **state) {
    MxEffect basic = mx_basic_effect_create(device);
    mx_effect_set_projection(basic, mx_matrix_create_orthographic_off_center(0, SIZE, SIZE, 0, 0, 1));
    const MxVertexPositionColor points[] = {{{3, 4, 0}, {0}}, {{50, 60, 0}, {0}}};
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_effect_apply(basic));
    assert_ok(
        mx_device_draw_user_primitives(device, MX_PRIMITIVE_TYPE_POINT_LIST, points, 2, &MX_VERTEX_POSITION_COLOR));
    read_pixels();
    assert_true(count_red(255, 0) == 2 && pixels[4][3].r && pixels[60][50].r);
}

// The volume is right only if the mesh is closed and faces outward. It frees the data.
static double take_volume(MxMeshData *data) {
    double volume = 0;
    for (int i = 0; i < data->index_count; i += 3) {
        MxVec3 corners[3];
        for (int k = 0; k < 3; k++) corners[k] = data->vertices[data->indices[i + k]].position;
        volume += mx_vec3_dot(corners[0], mx_vec3_cross(corners[2], corners[1])) / 6;
    }
    mx_mesh_data_free(data);
    return volume;
}

static void tubes_and_blocks_are_closed(void **state) {
    const MxVec3 loop[] = {{0, 0, 0}, {9, 0, 4}, {9, 9, -3}, {2, 7, 8}, {-5, 4, 0}};
    MxSpline3D path = {loop, MX_COUNT_OF(loop), MX_SPLINE_KIND_BASIS, true};
    MxMeshData data;
    assert_ok(mx_mesh_data_generate_tube(path, 0.5f, 200, 64, &data));
    assert_vec3_near(data.vertices[0].position, data.vertices[200 * 65].position, 1e-3);
    assert_near(take_volume(&data) / (MX_PI / 4 * mx_spline_3d_length(path)), 1, 0.01);
    assert_false(mx_mesh_data_generate_tube(path, 1, 300, 300, &data));

    static uint8_t cells[32 * 32 * 32] = {4, 1, 0, 0, 1, 0, 0, 1};
    assert_ok(mx_mesh_data_generate_blocks(&(MxBlocksDesc){cells, 2, 2, 2, 2, 2}, &data));
    assert_int_equal(data.vertex_count, 4 * (4 * 6 - 2 * 2));
    assert_vec2_near(data.vertices[0].texture_coordinate, mx_vec2(0.5f, 0.5f), 0);
    assert_near(take_volume(&data), 4, 1e-5);
    for (size_t i = 0; i < sizeof cells; i++) cells[i] = i % 2;
    assert_false(mx_mesh_data_generate_blocks(&(MxBlocksDesc){cells, 32, 32, 32}, &data));
    assert_error_contains("split the grid");
}

static void bad_shapes_are_left_out(void **state) {
    static MxVec2 many[MX_POLYGON_MAX_POINTS + 1];
    assert_int_equal(AREA(circle, mx_vec2(64, 64), -5, mx_fill(VEIL)), 0);
    assert_error_contains("not negative");
    assert_int_equal(AREA(line, mx_vec2(NAN, 0), mx_vec2(9, 9), mx_fill(VEIL)), 0);
    assert_error_contains("finite");
    assert_int_equal(AREA(polygon, many, MX_COUNT_OF(many), mx_fill(VEIL)), 0);
    assert_error_contains("1024 points");
    assert_int_equal(AREA(polyline, NULL, 0, mx_fill(VEIL)), 0);
    MxRandom random = mx_random(2);
    begin();
    for (int i = 0; i < 200; i++) {
        many[i] = mx_vec3_xy(random_vec3(&random, 0, SIZE));
        mx_sprite_batch_draw_polygon(batch, many, i, mx_stroke(VEIL, i % 2));
    }
    assert_ok(mx_sprite_batch_end(batch));
}

static void meshes_are_closed_outward_and_of_the_size_asked(void **state) {
    const double pi = MX_PI;
    const struct {
        MxMeshShape shape;
        MxVec3 size;
        double volume;
    } cases[] = {
        {MX_MESH_SHAPE_CUBE, {2, 3, 4}, 24},
        {MX_MESH_SHAPE_SPHERE, {2, 3, 4}, 4 * pi},
        {MX_MESH_SHAPE_CAPSULE, {2, 5, 2}, 3 * pi + 4 * pi / 3},
        {MX_MESH_SHAPE_PLANE, {2, 0, 4}, 0},
        {MX_MESH_SHAPE_CYLINDER, {2, 3, 4}, 6 * pi},
        {MX_MESH_SHAPE_CONE, {2, 3, 4}, 2 * pi},
        {MX_MESH_SHAPE_TORUS, {5, 1, 5}, pi * pi},
        {MX_MESH_SHAPE_HEMISPHERE, {2, 3, 4}, 4 * pi},
        {MX_MESH_SHAPE_DISC, {2, 0, 4}, 0},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxMeshData data;
        assert_ok(
            mx_mesh_data_generate(&(MxMeshDesc){cases[i].shape, cases[i].size, MX_MESH_MAX_SEGMENTS, {1, 1}}, &data));
        MxBoundingBox bounds = {0};
        double volume = 0;
        for (int k = 0; k < data.index_count; k += 3) {
            MxVertexPositionNormalTexture a = data.vertices[data.indices[k]], b = data.vertices[data.indices[k + 1]],
                                          c = data.vertices[data.indices[k + 2]];
            assert_true(mx_vec3_dot(mx_plane_from_points(a.position, c.position, b.position).normal, b.normal) > 0.99f);
            assert_true(mx_vec2_cross(mx_vec2_subtract(b.texture_coordinate, a.texture_coordinate),
                                      mx_vec2_subtract(c.texture_coordinate, a.texture_coordinate)) >
                        0); // not mirrored
            volume += mx_vec3_dot(a.position, mx_vec3_cross(c.position, b.position)) / 6;
            bounds = mx_bounding_box_create_merged(
                bounds, mx_bounding_box_create_from_points((MxVec3[]){a.position, b.position, c.position}, 3));
        }
        assert_near(volume, cases[i].volume, 1e-3 * cases[i].volume);
        assert_vec3_near(mx_bounding_box_size(bounds), cases[i].size, 1e-5);
        assert_vec3_near(mx_bounding_box_center(bounds), MX_VEC3_ZERO, 1e-5);
        mx_mesh_data_free(&data);
        for (int segments = 3; segments < 12; segments++) {
            MxMesh mesh = mx_mesh_create(device, &(MxMeshDesc){.shape = cases[i].shape, .segments = segments});
            assert_ok(mx_mesh_is_valid(mesh));
            mx_mesh_destroy(mesh);
        }
    }
}

static void bad_meshes_are_refused(void **state) {
    MxMeshDesc bad[] = {{.size = {-1, 0, 0}}, {.size = {NAN, 0, 0}}, {.segments = 2}, {.segments = 257}, {.shape = 99}};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        mx_error_clear();
        assert_false(mx_mesh_is_valid(mx_mesh_create(device, &bad[i])));
        assert_error_contains("mesh");
    }
    MxMeshData data;
    for (int successes = 0; successes < 2; successes++) {
        mx_memory_fail_after(successes);
        assert_false(mx_mesh_data_generate(NULL, &data));
    }
    assert_ok(mx_mesh_data_generate(NULL, &data));
    data.indices[5] = 24;
    assert_false(mx_mesh_is_valid(mx_mesh_create_from_data(device, &data)));
    assert_error_contains("index 24");
    mx_mesh_data_free(&data);
}

// One unit to a pixel, looking along -Z.
static MxMatrix flat_projection(void) {
    return mx_matrix_create_orthographic(SIZE, SIZE, -SIZE, SIZE);
}

static void a_mesh_shows_its_front(void **state) {
    MxEffect effect = mx_basic_effect_create(device);
    mx_effect_set_projection(effect, flat_projection());
    MxMesh plane = mx_mesh_create(device, &(MxMeshDesc){.shape = MX_MESH_SHAPE_PLANE, .size = {20, 0, 30}});
    for (int sign = -1; sign <= 1; sign += 2) {
        mx_device_clear(device, MX_COLOR_BLACK);
        assert_ok(mx_mesh_draw(plane, effect, mx_matrix_create_rotation_x(sign * MX_PI_OVER_2)));
        read_pixels();
        assert_int_equal(count_red(255, 0), sign > 0 ? 600 : 0);
    }
    mx_mesh_destroy(plane);
    assert_false(mx_mesh_draw(plane, effect, MX_MATRIX_IDENTITY));
    assert_error_contains("destroyed");
}

// The rectangle round what a list draws, which is then cleared.
static void assert_drawn_bounds(MxDebugLines *lines, MxRect want) {
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_debug_lines_draw(lines, MX_MATRIX_IDENTITY, flat_projection()));
    mx_debug_lines_clear(lines);
    read_pixels();
    MxRect got = MX_RECT_EMPTY;
    for (int i = 0; i < SIZE * SIZE; i++) {
        MxRect pixel = mx_rect(i % SIZE - SIZE / 2, i / SIZE - SIZE / 2, 1, 1);
        if (pixels[i / SIZE][i % SIZE].r == 255) got = mx_rect_is_empty(got) ? pixel : mx_rect_union(got, pixel);
    }
    assert_vec2_near(mx_point_to_vec2(mx_rect_location(got)), mx_point_to_vec2(mx_rect_location(want)), 1.5);
    assert_vec2_near(mx_vec2(got.width, got.height), mx_vec2(want.width, want.height), 1.5);
}

static void debug_lines_outline_their_volumes(void **state) {
    MxDebugLines *lines = mx_debug_lines_create(device);
    MxColor red = MX_COLOR_RED;
    mx_debug_lines_add_box(lines, mx_bounding_box(mx_vec3(-10, 0, 0), mx_vec3(30, 20, 5)), red);
    assert_int_equal(mx_debug_lines_count(lines), 12);
    assert_drawn_bounds(lines, mx_rect(-10, -20, 41, 21));
    mx_debug_lines_add_sphere(lines, mx_bounding_sphere(mx_vec3(10, 0, 0), 20), red);
    assert_drawn_bounds(lines, mx_rect(-10, -20, 41, 41));
    mx_debug_lines_add_capsule(lines, MX_VEC3_ZERO, mx_vec3(0, 30, 0), 10, red);
    assert_drawn_bounds(lines, mx_rect(-10, -40, 21, 51));
    uint64_t allocations = mx_memory_allocation_count();
    mx_debug_lines_add_frustum(lines, mx_bounding_frustum(mx_matrix_create_perspective(2, 1, 1, 40)), red);
    assert_drawn_bounds(lines, mx_rect(-40, -20, 81, 41));
    mx_debug_lines_add_axes(lines, MX_MATRIX_IDENTITY, 60);
    assert_drawn_bounds(lines, mx_rect(1, -3, 60, 7));
    mx_debug_lines_add_grid(lines, MX_VEC3_ZERO, 10, 3, red);
    assert_int_equal(mx_debug_lines_count(lines), 42);
    assert_drawn_bounds(lines, mx_rect(-30, 0, 60, 1));
    assert_int_equal(mx_memory_allocation_count(), allocations);

    mx_debug_lines_add_line(lines, MX_VEC3_ZERO, mx_vec3(NAN, 0, 0), red);
    assert_false(mx_debug_lines_draw(lines, MX_MATRIX_IDENTITY, MX_MATRIX_IDENTITY));
    assert_error_contains("left out");
    mx_debug_lines_destroy(lines);
}

static void a_virtual_picture_is_scaled_and_the_mouse_mapped(void **state) {
    MxVirtualResolution *resolution = mx_virtual_resolution_create(
        device,
        &(MxVirtualResolutionDesc){.width = 40, .height = 20, .bar_color = {7, 0, 0, 0}, .point_sampling = true});
    assert_ok(resolution);
    const MxRect places[] = {{0, 32, 128, 64}, {4, 34, 120, 60}, {0, 0, 128, 128}};
    for (MxScalingMode mode = 0; mode <= MX_SCALING_MODE_STRETCH; mode++) {
        mx_virtual_resolution_set_scaling_mode(resolution, mode);
        assert_ok(mx_virtual_resolution_begin(resolution));
        assert_int_equal(mx_device_viewport(device).width, 40);
        begin();
        mx_sprite_batch_draw_rectangle(batch, mx_rectf(30, 5, 5, 5), mx_fill(MX_COLOR_RED));
        assert_ok(mx_sprite_batch_end(batch));
        mx_device_set_depth_stencil_state(device, &MX_DEPTH_STENCIL_STATE_DEFAULT);
        assert_ok(mx_virtual_resolution_end(resolution));
        assert_true(mx_device_depth_stencil_state(device).depth_buffer_enable);

        read_pixels();
        assert_true(mx_rect_equals(mx_virtual_resolution_destination(resolution), places[mode]));
        assert_int_equal(count_red(7, 0), SIZE * SIZE - places[mode].width * places[mode].height);
        for (int i = 0; i < SIZE * SIZE; i++) {
            int x = i % SIZE, y = i / SIZE;
            MxVec2 mouse = mx_vec2(x + 0.5f, y + 0.5f);
            MxVec2 inside = mx_virtual_resolution_to_virtual(resolution, mouse);
            assert_int_equal(pixels[i / SIZE][i % SIZE].r == 255, mx_rectf_contains(mx_rectf(30, 5, 5, 5), inside));
            assert_vec2_near(mx_virtual_resolution_to_back_buffer(resolution, inside), mouse, 1e-3);
        }
    }
    mx_virtual_resolution_set_scaling_mode(resolution, MX_SCALING_MODE_WHOLE_PIXELS);
    assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = 20, .height = 20}));
    assert_true(mx_rect_equals(mx_virtual_resolution_destination(resolution), mx_rect(0, 5, 20, 10)));
    assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = SIZE, .height = SIZE}));
    mx_virtual_resolution_destroy(resolution);
    assert_null(mx_virtual_resolution_create(device, NULL));
}

static void an_expanded_picture_fills_any_back_buffer(void **state) {
    static const struct {
        MxPoint room, size;
    } CASES[] = {{{80, 40}, {40, 20}}, {{99, 41}, {50, 21}}, {{45, 90}, {45, 90}}, {{20, 30}, {40, 59}}};
    MxVirtualResolution *resolution = mx_virtual_resolution_create(
        device, &(MxVirtualResolutionDesc){.width = 40, .height = 20, .scaling_mode = MX_SCALING_MODE_EXPAND});
    for (int i = 0; i < MX_COUNT_OF(CASES); i++) {
        static MxColor shown[99 * 90];
        MxPoint room = CASES[i].room, size = CASES[i].size;
        assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = room.x, .height = room.y}));
        assert_true(mx_point_equals(mx_virtual_resolution_size(resolution), size));
        assert_ok(mx_virtual_resolution_begin(resolution));
        assert_int_equal(mx_device_viewport(device).height, size.y);
        mx_device_clear(device, MX_COLOR_WHITE);
        assert_ok(mx_virtual_resolution_end(resolution));
        assert_ok(mx_device_get_back_buffer_data(device, NULL, shown, (size_t)(room.x * room.y) * sizeof *shown));
        for (int k = 0; k < room.x * room.y; k++) assert_int_equal(shown[k].g, 255);
    }
    assert_near(mx_virtual_resolution_to_virtual(resolution, mx_vec2(10, 30)).y, 59, 1e-4);
    assert_ok(mx_device_reset(device, &(MxDeviceDesc){.width = SIZE, .height = SIZE}));
    mx_virtual_resolution_destroy(resolution);
}

// One unit is a pixel, with the origin in the middle and the eye toward +Z.
static void begin_solids(MxSolidBatch *solids) {
    mx_device_clear(device, MX_COLOR_BLACK);
    assert_ok(mx_solid_batch_begin(solids, mx_matrix_create_look_at(mx_vec3(0, 0, 100), MX_VEC3_ZERO, MX_VEC3_UP),
                                   mx_matrix_create_orthographic(SIZE, SIZE, 1, 200)));
}

static int end_solids(MxSolidBatch *solids) {
    assert_ok(mx_solid_batch_end(solids));
    read_pixels();
    return SIZE * SIZE - count_red(0, 0);
}

#define SOLID_AREA(shape, ...) \
    (begin_solids(solids), mx_solid_batch_draw_##shape(solids, __VA_ARGS__, MX_COLOR_WHITE), end_solids(solids))

static void solids_have_their_outlines_and_show_their_fronts(void **state) {
    MxSolidBatch *solids = mx_solid_batch_create(device);
    assert_int_equal(SOLID_AREA(box, MX_VEC3_ZERO, mx_vec3(40, 20, 10)), 800);
    MxColor front = pixels[64][64];
    assert_true(front.r > 200 && front.r < 230 && front.a == 255);
    assert_int_equal(SOLID_AREA(box, MX_VEC3_ZERO, mx_vec3(-40, 20, 10)), 800);
    assert_true(mx_color_equals(pixels[64][64], front));
    assert_near(SOLID_AREA(sphere, MX_VEC3_ZERO, 40), 12 * 1600 * sinf(MX_PI / 12), 30);
    assert_true(pixels[34][64].r > pixels[94][64].r + 60);
    assert_int_equal(SOLID_AREA(cylinder, mx_vec3(-30, 0, 0), mx_vec3(30, 0, 0), 10), 1200);
    assert_near(SOLID_AREA(cone, MX_VEC3_ZERO, mx_vec3(0, 60, 0), 20), 1200, 30);
    assert_true(pixels[62][47].r && !pixels[10][47].r);
    MxVec3 corners[] = {{0, 20, 0}, {30, 20, 0}, {30, 0, 0}, {0, 0, 0}};
    assert_int_equal(SOLID_AREA(quad, corners), 600);
    assert_true(mx_color_equals(pixels[54][74], front));
    assert_int_equal(SOLID_AREA(triangle, corners[2], corners[1], corners[0]), 0);

    uint64_t allocations = 0;
    for (int frame = 0; frame < 2; frame++) { // more than one draw's worth
        begin_solids(solids);
        allocations = mx_memory_allocation_count();
        for (int y = -63; y < 64; y += 2)
            for (int x = -63; x < 64; x += 2)
                mx_solid_batch_draw_box(solids, mx_vec3(x, y, 0), mx_vec3_splat(2), MX_COLOR_WHITE);
        allocations = mx_memory_allocation_count() - allocations;
        assert_int_equal(end_solids(solids), SIZE * SIZE);
    }
    assert_int_equal(allocations, 0);
    assert_false(mx_solid_batch_end(solids));
    begin_solids(solids);
    mx_solid_batch_draw_sphere(solids, MX_VEC3_ZERO, NAN, MX_COLOR_WHITE);
    assert_false(mx_solid_batch_end(solids));
    assert_error_contains("finite");
    mx_solid_batch_destroy(solids);
}

static void a_billboard_faces_the_camera_and_hides_only_where_it_shows(void **state) {
    MxColor texels[] = {MX_COLOR_WHITE, MX_COLOR_TRANSPARENT, MX_COLOR_LIME, MX_COLOR_LIME};
    MxTexture texture = mx_texture_create(device, &(MxTextureDesc){.width = 2, .height = 2});
    assert_ok(mx_texture_set_data(texture, texels, sizeof texels));
    MxSolidBatch *solids = mx_solid_batch_create(device);
    for (int mirror = 1; mirror >= -1; mirror -= 2) {
        mx_device_clear(device, MX_COLOR_BLACK);
        mx_solid_batch_begin(solids, mx_matrix_create_look_at(mx_vec3(100, 0, 0), MX_VEC3_ZERO, MX_VEC3_UP),
                             mx_matrix_create_orthographic(SIZE, SIZE, 1, 200));
        mx_device_set_sampler_state(device, 0, &MX_SAMPLER_STATE_POINT_CLAMP);
        MxBillboard top_row = {.texture = texture, .source = {0, 0, 2, 1}, .size = {40 * mirror, 0}};
        mx_solid_batch_draw_billboard(solids, top_row, MX_COLOR_WHITE);
        mx_solid_batch_set_shaded(solids, false);
        mx_solid_batch_draw_box(solids, mx_vec3(-50, 0, 0), mx_vec3_splat(60), MX_COLOR_BLUE);
        assert_near(end_solids(solids), 400, 20);
        assert_true(mx_color_equals(pixels[64][64 - 10 * mirror], MX_COLOR_WHITE));
        assert_true(mx_color_equals(pixels[64][64 + 10 * mirror], MX_COLOR_BLUE));
    }
    mx_solid_batch_destroy(solids);
}

static void terrain_follows_its_heights(void **state) {
    const float ramp[] = {0, 1, 2, 0, 1, 2};
    MxMeshData data;
    assert_ok(mx_mesh_data_generate_terrain(ramp, 3, 2, mx_vec3(4, 2, 6), &data));
    assert_true(data.index_count == 12 && mx_vec3_equals(data.vertices[5].position, mx_vec3(2, 4, 3)));
    for (int i = 0; i < data.index_count; i += 3) {
        const MxVertexPositionNormalTexture *a = &data.vertices[data.indices[i]];
        MxPlane face = mx_plane_from_points(a->position, data.vertices[data.indices[i + 2]].position,
                                            data.vertices[data.indices[i + 1]].position);
        assert_near(mx_vec3_dot(face.normal, a->normal), 1, 1e-5);
        assert_near(a->normal.x, -sqrt(0.5), 1e-5);
    }
    mx_mesh_data_free(&data);
    assert_false(mx_mesh_data_generate_terrain(ramp, 6, 1, MX_VEC3_ONE, &data));
    assert_false(mx_mesh_data_generate_terrain(ramp, 257, 256, MX_VEC3_ONE, &data));
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(an_expanded_picture_fills_any_back_buffer),
               cmocka_unit_test(rectangles_and_lines_cover_whole_pixels),
               cmocka_unit_test(round_shapes_have_their_areas), cmocka_unit_test(polygons_fill_exactly_their_inside),
               cmocka_unit_test(sharp_corners_are_cut_off), cmocka_unit_test(bad_shapes_are_left_out),
               cmocka_unit_test(meshes_are_closed_outward_and_of_the_size_asked),
               cmocka_unit_test(ellipses_dashes_and_splines_have_their_areas),
               cmocka_unit_test(gradients_blend_on_both_of_the_batchs_paths),
               cmocka_unit_test(points_cover_a_pixel_each), cmocka_unit_test(tubes_and_blocks_are_closed),
               cmocka_unit_test(bad_meshes_are_refused), cmocka_unit_test(a_mesh_shows_its_front),
               cmocka_unit_test(debug_lines_outline_their_volumes),
               cmocka_unit_test(a_virtual_picture_is_scaled_and_the_mouse_mapped),
               cmocka_unit_test(solids_have_their_outlines_and_show_their_fronts),
               cmocka_unit_test(a_billboard_faces_the_camera_and_hides_only_where_it_shows),
               cmocka_unit_test(terrain_follows_its_heights))
