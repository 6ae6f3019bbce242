#include "maps.h"

#define SIZE 16
#define CAPACITY (SIZE * SIZE)

static MxVec3 points[CAPACITY];

static MxPath find(MxNavGrid *grid, MxPathQuery query) {
    MxPath path;
    uint64_t allocations = mx_memory_allocation_count();
    assert_ok(mx_nav_grid_find_path(grid, &query, points, CAPACITY, &path));
    assert_int_equal(mx_memory_allocation_count(), allocations);
    return path;
}

// The cost of the path found, by sampling; the body must be clear of walls at every sample.
static double walk(const MxNavGrid *grid, MxVec3 from, MxPath path, float radius) {
    double cost = 0;
    for (int i = 0; i < path.count; from = points[i++]) {
        float length = mx_vec3_distance(from, points[i]);
        int samples = 2 * (int)(1 + 20 * length);
        for (int s = 0; s < samples; s++) {
            MxVec3 sample = mx_vec3_lerp(from, points[i], (s + 0.5f) / samples);
            assert_true(is_clear(grid, sample, mx_max(radius - 0.002f, 0)));
            cost += (1 + mx_nav_grid_cell(grid, mx_nav_grid_cell_at(grid, sample)).extra_cost) * length / samples;
        }
    }
    return cost;
}

// Relaxes every step until nothing changes.
static double cheapest_by_brute_force(const MxNavGrid *grid, MxVec3 from, MxVec3 to, float radius, bool has_diagonals) {
    double costs[SIZE * SIZE];
    bool fits[SIZE * SIZE];
    for (int i = 0; i < SIZE * SIZE; i++) {
        costs[i] = INFINITY;
        fits[i] = is_clear(grid, at(i % SIZE, i / SIZE), radius);
    }
    costs[(int)from.z * SIZE + (int)from.x] = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (int i = 0; i < SIZE * SIZE * 9; i++) {
            MxPoint a = mx_point(i / 9 % SIZE, i / 9 / SIZE), b = mx_point(a.x + i % 3 - 1, a.y + i % 9 / 3 - 1);
            if (isinf(costs[i / 9]) || !is_open(grid, b.x, b.y) || (!has_diagonals && a.x != b.x && a.y != b.y))
                continue;
            if (!fits[b.y * SIZE + b.x] || !fits[a.y * SIZE + b.x] || !fits[b.y * SIZE + a.x]) continue;
            double cost = costs[i / 9] +
                          hypot(a.x - b.x, a.y - b.y) *
                              (1 + (mx_nav_grid_cell(grid, a).extra_cost + mx_nav_grid_cell(grid, b).extra_cost) / 2);
            if (cost < costs[b.y * SIZE + b.x]) {
                costs[b.y * SIZE + b.x] = cost;
                has_changed = true;
            }
        }
    }
    return costs[(int)to.z * SIZE + (int)to.x];
}

static void paths_are_the_cheapest_and_clear_of_walls(void **state) {
    MxRandom random = mx_random(1);
    int reached = 0;
    for (int i = 0; i < 600; i++) {
        float radius = i % 5 == 0 ? 0.9f : mx_random_float(&random, 0, 0.49f);
        MxNavGrid *grid = random_grid(&random, SIZE, radius > 0.5f ? 4 : 28, i % 2 * 3);
        MxPathQuery query = {.from = random_clear_cell(&random, grid, radius), .radius = radius, .style = i % 3};
        query.to = random_clear_cell(&random, grid, radius);
        MxPath path = find(grid, query);
        double cost = walk(grid, query.from, path, radius);
        double best =
            cheapest_by_brute_force(grid, query.from, query.to, radius, query.style != MX_PATH_STYLE_FOUR_DIRECTIONS);
        if (query.style != MX_PATH_STYLE_SMOOTH || isfinite(best)) assert_int_equal(path.reaches_goal, isfinite(best));
        if (path.reaches_goal && path.count > 0) {
            reached++;
            assert_vec3_near(points[path.count - 1], query.to, 1e-5);
            assert_true(query.style == MX_PATH_STYLE_SMOOTH ? cost <= best * 1.01 : fabs(cost - best) <= best * 2e-4);
        }
        mx_nav_grid_destroy(grid);
    }
    assert_in_range(reached, 300, 580);
}

static void smoothing_leaves_only_the_turns(void **state) {
    MxNavGrid *grid = grid_from_text(".........\n"
                                     "....#....\n"
                                     "....#....\n"
                                     "....#....\n",
                                     (MxNavGridDesc){.cell_size = 2, .origin = {-10, 100}});
    MxPathQuery query = {.from = {-9, 0, 107}, .to = {7.3f, 0, 106.6f}, .radius = 0.5f};
    MxPath path = find(grid, query);
    assert_true(path.reaches_goal && !path.is_cut_short);
    assert_in_range(path.count, 2, 3);
    assert_vec3_near(points[path.count - 1], query.to, 1e-4);
    assert_ok(mx_nav_grid_find_path(grid, &query, points, 1, &path));
    assert_true(path.count == 1 && path.is_cut_short);
    assert_ok(mx_nav_grid_set_cell(grid, mx_point(4, 3), (MxNavCell){0}));
    assert_int_equal(find(grid, query).count, 1);
    assert_ok(mx_nav_grid_set_cell(grid, mx_point(4, 3), (MxNavCell){.extra_cost = 50}));
    assert_true(find(grid, query).count > 1);
    mx_nav_grid_destroy(grid);
}

static void a_goal_out_of_reach_gives_the_nearest_place(void **state) {
    MxNavGrid *grid = grid_from_text("...#..\n"
                                     "....#.\n"
                                     "....#.\n",
                                     (MxNavGridDesc){0});
    MxPath path = find(grid, (MxPathQuery){.from = at(0, 0), .to = at(5, 2)});
    assert_false(path.reaches_goal);
    assert_vec3_near(points[path.count - 1], at(3, 2), 0);
    path = find(grid, (MxPathQuery){.from = at(3, 2), .to = at(-1000000, 1)});
    assert_true(!path.reaches_goal && points[path.count - 1].x == 0.5f);
    assert_false(find(grid, (MxPathQuery){.from = at(0, 0), .to = at(4, 2)}).reaches_goal);
    assert_true(find(grid, (MxPathQuery){.from = mx_vec3(4.1f, 0, 2.5f), .to = at(0, 0)}).reaches_goal);
    assert_int_equal(find(grid, (MxPathQuery){.from = mx_vec3(1e30f, 0, -1e30f), .to = at(0, 0)}).count, 0);
    path = find(
        grid, (MxPathQuery){.from = at(0, 2), .to = at(3, 2), .style = MX_PATH_STYLE_FOUR_DIRECTIONS, .max_cells = 2});
    assert_true(!path.reaches_goal && path.count == 1);
    mx_nav_grid_destroy(grid);
}

static void stairs_are_climbed_and_ledges_only_dropped_from(void **state) {
    MxNavGrid *grid = grid_from_text("000444\n"
                                     "000444\n"
                                     "012344\n",
                                     (MxNavGridDesc){.max_drop = 1});
    assert_false(mx_nav_grid_is_walkable(grid, at(0, 0), at(5, 0), 0.3f));
    assert_true(mx_nav_grid_is_walkable(grid, at(5, 0), at(0, 0), 0.3f));
    MxPath path = find(grid, (MxPathQuery){.from = at(2, 0), .to = at(3, 0), .radius = 0.3f});
    assert_true(path.reaches_goal && path.count >= 3);
    assert_near(points[path.count - 1].y, 1, 0);
    assert_vec3_near(mx_nav_grid_move(grid, at(0, 2), mx_vec3(4, 0, 0), 0.3f), mx_vec3(4.5f, 1, 2.5f), 1e-4);
    assert_vec3_near(mx_nav_grid_move(grid, at(0, 0), mx_vec3(4, 0, 0), 0.3f), mx_vec3(2.7f, 0, 0.5f), 0.021);
    assert_false(mx_nav_grid_has_line_of_sight(grid, mx_vec3(2.5f, 0.5f, 0.5f), mx_vec3(5.5f, 1.5f, 0.5f)));
    assert_true(mx_nav_grid_has_line_of_sight(grid, mx_vec3(0.5f, 0.6f, 0.5f), mx_vec3(5.5f, 1.5f, 0.5f)));
    mx_nav_grid_destroy(grid);
}

static void a_wide_body_drops_from_a_ledge_and_walks_round_a_wall(void **state) {
    MxNavGrid *grid = grid_from_text("4440000000\n"
                                     "4440000000\n"
                                     "4440000000\n"
                                     "444000#000\n",
                                     (MxNavGridDesc){.max_drop = INFINITY});
    MxPathQuery query = {.from = at(1, 2), .to = at(8, 2), .radius = 0.9f};
    assert_true(find(grid, query).reaches_goal);
    query = (MxPathQuery){.from = query.to, .to = query.from, .radius = 0.9f};
    assert_false(find(grid, query).reaches_goal);
    mx_nav_grid_destroy(grid);
}

static bool fence_with_a_gate(MxPoint from, MxPoint to, void *user) {
    return (from.x < 2) == (to.x < 2) || from.y == *(int *)user;
}

static void thin_walls_come_from_a_callback(void **state) {
    int gate = 3;
    MxNavGrid *grid =
        mx_nav_grid_create(&(MxNavGridDesc){.width = 4, .height = 4, .can_cross = fence_with_a_gate, .user = &gate});
    MxPathQuery query = {.from = at(1, 0), .to = at(2, 0), .style = MX_PATH_STYLE_EIGHT_DIRECTIONS};
    assert_int_equal(find(grid, query).count, 7);
    assert_true(mx_nav_grid_move(grid, query.from, mx_vec3(2, 0, 0), 0).x < 2);
    gate = -1;
    assert_false(find(grid, query).reaches_goal);
    mx_nav_grid_destroy(grid);
}

static void sight_crosses_water_but_not_joined_corners(void **state) {
    MxNavGrid *grid = grid_from_text(".#.\n"
                                     "#..\n"
                                     ".~.\n",
                                     (MxNavGridDesc){0});
    assert_false(mx_nav_grid_has_line_of_sight(grid, at(0, 0), at(2, 2)));
    assert_true(mx_nav_grid_has_line_of_sight(grid, at(0, 2), at(2, 2)));
    assert_false(mx_nav_grid_is_walkable(grid, at(0, 2), at(2, 2), 0));
    assert_false(mx_nav_grid_has_line_of_sight(grid, at(2, 2), at(9, 2)));
    mx_nav_grid_destroy(grid);
}

static void sight_matches_rays_against_every_wall(void **state) {
    MxRandom random = mx_random(2);
    MxNavGrid *grid = random_grid(&random, SIZE, 12, 0);
    for (int i = 0; i < 3000; i++) {
        MxVec3 from = random_vec3(&random, 0, SIZE), to = random_vec3(&random, 0, SIZE);
        bool sees = mx_nav_grid_has_line_of_sight(grid, from, to), is_hit = false;
        for (int c = 0; c < SIZE * SIZE; c++) {
            if (is_open(grid, c % SIZE, c / SIZE)) continue;
            float side = sees ? 0.997f : 1.003f, fraction;
            MxBoundingBox wall = mx_bounding_box_create_from_center(at(c % SIZE, c / SIZE), mx_vec3(side, 99, side));
            is_hit |= mx_ray_intersects_box(mx_ray(from, mx_vec3_subtract(to, from)), wall, &fraction) && fraction <= 1;
        }
        assert_int_equal(sees, !is_hit);
    }
    mx_nav_grid_destroy(grid);
}

static void moves_slide_and_never_enter_a_wall(void **state) {
    MxRandom random = mx_random(3);
    MxNavGrid *grid = random_grid(&random, SIZE, 25, 0);
    MxVec3 position = random_clear_cell(&random, grid, 0.4f);
    for (int i = 0; i < 20000; i++) {
        float reach = i % 1000 ? 1 : 1e30f;
        position = mx_nav_grid_move(grid, position, random_vec3(&random, -reach, reach), 0.4f);
        assert_true(is_clear(grid, position, 0.379f));
    }
    mx_nav_grid_destroy(grid);
    grid = random_grid(&random, SIZE, 0, 0);
    assert_vec3_near(mx_nav_grid_move(grid, at(0, 0), mx_vec3(-3, 0, 3), 0.4f), mx_vec3(0.4f, 0, 3.5f), 0.021);
    mx_nav_grid_destroy(grid);
}

static void bad_grids_and_queries_are_refused(void **state) {
    MxNavGridDesc bad[] = {{0},
                           {.width = -1, .height = 1},
                           {.width = 65536, .height = 65536},
                           {.width = 1, .height = 1, .cell_size = -1},
                           {.width = 1, .height = 1, .cell_size = INFINITY},
                           {.width = 1, .height = 1, .max_climb = NAN}};
    for (int i = 0; i < MX_COUNT_OF(bad); i++) {
        mx_error_clear();
        assert_null(mx_nav_grid_create(&bad[i]));
        assert_error_contains("navigation grid");
    }
    MxNavGridDesc good = {.width = 2, .height = 2};
    for (int successes = 0; successes < 4; successes++) {
        mx_memory_fail_after(successes);
        assert_null(mx_nav_grid_create(&good));
    }
    MxNavGrid *grid = mx_nav_grid_create(&good);
    MxPath path;
    assert_false(mx_nav_grid_set_cell(grid, mx_point(2, 0), (MxNavCell){0}));
    assert_false(
        mx_nav_grid_set_cell(grid, MX_POINT_ZERO, (MxNavCell){.type = MX_NAV_CELL_TYPE_WALL, .extra_cost = -1}));
    assert_true(is_open(grid, 0, 0));
    assert_false(mx_nav_grid_find_path(grid, &(MxPathQuery){.to = {NAN, 0, 0}}, points, CAPACITY, &path));
    assert_false(mx_nav_grid_find_path(grid, &(MxPathQuery){.radius = -1}, points, CAPACITY, &path));
    assert_error_contains("radius");
    assert_vec3_near(mx_nav_grid_move(grid, at(0, 0), mx_vec3(INFINITY, 0, 0), 0), at(0, 0), 0);
    mx_nav_grid_destroy(grid);
}

TEST_MAIN(cmocka_unit_test(paths_are_the_cheapest_and_clear_of_walls),
          cmocka_unit_test(smoothing_leaves_only_the_turns),
          cmocka_unit_test(a_goal_out_of_reach_gives_the_nearest_place),
          cmocka_unit_test(stairs_are_climbed_and_ledges_only_dropped_from),
          cmocka_unit_test(a_wide_body_drops_from_a_ledge_and_walks_round_a_wall),
          cmocka_unit_test(thin_walls_come_from_a_callback),
          cmocka_unit_test(sight_crosses_water_but_not_joined_corners),
          cmocka_unit_test(sight_matches_rays_against_every_wall), cmocka_unit_test(moves_slide_and_never_enter_a_wall),
          cmocka_unit_test(bad_grids_and_queries_are_refused))
