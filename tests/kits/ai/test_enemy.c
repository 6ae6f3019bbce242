#include "maps.h"

#include <limits.h>

#define STEP (1.0f / 60)
#define assert_state(enemy, name) assert_string_equal(mx_enemy_state_name((enemy).state), name)

// Steps some enemies, and returns the number of blows.
static int run(MxEnemy *enemies, int count, const MxEnemyWorld *world, float seconds, int rate) {
    int blows = 0;
    uint64_t allocations = mx_memory_allocation_count();
    for (int i = 0; i < (int)roundf(seconds * rate) * count; i++) {
        assert_ok(mx_enemy_update(&enemies[i % count], world, 1.0f / rate));
        blows += enemies[i % count].blows;
    }
    assert_int_equal(mx_memory_allocation_count(), allocations);
    return blows;
}

static void states_change_at_the_default_ranges(void **state) {
    const struct {
        float distance;
        const char *state;
    } steps[] = {{10.01f, "idle"},  {9.99f, "chase"}, {19.99f, "chase"}, {1.51f, "chase"}, {1.49f, "attack"},
                 {1.99f, "attack"}, {2.01f, "chase"}, {20.01f, "idle"},  {15, "idle"}};
    MxEnemy enemy = mx_enemy(MX_VEC3_ZERO, NULL);
    for (int i = 0; i < MX_COUNT_OF(steps); i++) {
        assert_ok(mx_enemy_think(&enemy, &(MxEnemyWorld){.target = {steps[i].distance, 0, 0}}, STEP));
        assert_state(enemy, steps[i].state);
        assert_vec3_near(enemy.velocity, mx_vec3(enemy.state == MX_ENEMY_STATE_CHASE ? 3 : 0, 0, 0), 1e-5);
    }
}

static void damage_alerts_and_kills(void **state) {
    MxEnemy enemy = mx_enemy(MX_VEC3_ZERO, NULL);
    assert_ok(mx_enemy_damage(&enemy, 99));
    assert_near(enemy.health, 1, 0);
    assert_state(enemy, "chase");
    assert_ok(mx_enemy_damage(&enemy, 5));
    assert_near(enemy.health, 0, 0);
    mx_enemy_alert(&enemy);
    assert_int_equal(run(&enemy, 1, &(MxEnemyWorld){.target = {1, 0, 0}}, 2, 60), 0);
    assert_state(enemy, "dead");
    assert_vec3_near(enemy.position, MX_VEC3_ZERO, 0);
}

static void speed_and_blows_are_per_second_at_any_rate(void **state) {
    const int rates[] = {1, 30, 60, 144, 240};
    for (int i = 0; i < MX_COUNT_OF(rates); i++) {
        MxEnemy enemy = mx_enemy(MX_VEC3_ZERO, NULL);
        MxEnemyWorld world = {.target = {0, 0, 9}};
        run(&enemy, 1, &world, 2, rates[i]);
        assert_vec3_near(enemy.position, mx_vec3(0, 0, 6), 1e-3);
        run(&enemy, 1, &world, 2, rates[i]);
        assert_state(enemy, "attack");
        assert_true(enemy.position.z < 7.7f);
        assert_int_equal(run(&enemy, 1, &world, 100, rates[i]), 100);
    }
}

static void dodging_earns_no_extra_blows(void **state) {
    MxEnemy enemy = mx_enemy(MX_VEC3_ZERO, NULL);
    int blows = 0;
    for (int i = 0; i < 170; i++) {
        assert_ok(mx_enemy_think(&enemy, &(MxEnemyWorld){.target = {i % 2 ? 1 : 3, 0, 0}}, STEP));
        blows += enemy.blows;
    }
    assert_int_equal(blows, 3);
}

static bool see_if_lit(MxVec3 from, MxVec3 to, void *user) {
    assert_near(from.y, 1, 0);
    return *(bool *)user;
}

static void sight_memory_and_windup_are_tunable(void **state) {
    MxEnemyTuning tuning = mx_enemy_tuning_default();
    tuning.field_of_view = MX_PI;
    tuning.memory = 2;
    tuning.windup = 0.5f;
    MxEnemy enemy = mx_enemy(MX_VEC3_ZERO, &tuning);
    bool is_lit = true;
    MxEnemyWorld world = {.target = {0, 0, 1}, .can_see = see_if_lit, .user = &is_lit};
    run(&enemy, 1, &world, 1, 60);
    assert_state(enemy, "idle");
    world.target.z = -1;
    assert_int_equal(run(&enemy, 1, &world, 0.4f, 60), 0);
    assert_int_equal(run(&enemy, 1, &world, 0.2f, 60), 1);
    is_lit = false;
    world.target.z = -15;
    assert_int_equal(run(&enemy, 1, &world, 1.9f, 60), 0);
    assert_state(enemy, "chase");
    run(&enemy, 1, &world, 0.2f, 60);
    assert_state(enemy, "idle");
    is_lit = world.is_target_gone = true;
    mx_enemy_alert(&enemy);
    run(&enemy, 1, &world, 0.1f, 60);
    assert_state(enemy, "idle");
}

static float closest_pair(const MxEnemy *enemies, int count) {
    float closest = INFINITY;
    for (int i = 0; i < count; i++) {
        assert_true(mx_vec3_is_finite(enemies[i].position));
        assert_near(mx_vec3_length(enemies[i].facing), 1, 1e-5);
        for (int j = 0; j < i; j++)
            closest = mx_min(closest, mx_vec3_distance(enemies[i].position, enemies[j].position));
    }
    return closest;
}

static void enemies_exactly_on_the_player_spread_out(void **state) {
    MxNavGrid *grid = mx_nav_grid_create(&(MxNavGridDesc){.width = 9, .height = 9});
    for (int count = 1; count <= 6; count++) {
        MxEnemy enemies[6];
        for (int i = 0; i < count; i++) enemies[i] = mx_enemy(at(4, 4), NULL);
        MxEnemyWorld world = {
            .target = at(4, 4), .grid = count % 2 ? grid : NULL, .crowd = enemies, .crowd_count = count};
        for (int i = 0; i < count; i++) assert_ok(mx_enemy_update(&enemies[i], &world, 0));
        assert_int_equal(run(enemies, count, &world, 1.5f, 60), 2 * count);
        assert_true(closest_pair(enemies, count) > 0.75f);
    }
    mx_nav_grid_destroy(grid);
}

static void a_crowd_files_through_a_door_and_surrounds_the_player(void **state) {
    MxNavGrid *grid = grid_from_text("......#.......\n"
                                     "......#.......\n"
                                     "......#.......\n"
                                     "......#.......\n"
                                     "..............\n"
                                     "......#.......\n"
                                     "......#.......\n",
                                     (MxNavGridDesc){0});
    for (int rate = 30; rate <= 120; rate *= 2) {
        MxEnemy enemies[20];
        MxEnemyWorld world = {.target = at(11, 3), .grid = grid, .crowd = enemies, .crowd_count = 20};
        for (int i = 0; i < 20; i++) {
            enemies[i] = mx_enemy(at(i % 4, i / 4 + 1), NULL);
            mx_enemy_alert(&enemies[i]);
        }
        float closest = INFINITY;
        for (int tenth = 0; tenth < 200; tenth++) {
            run(enemies, 20, &world, 0.1f, rate);
            closest = mx_min(closest, closest_pair(enemies, 20));
        }
        int attackers = 0;
        for (int i = 0; i < 20; i++) {
            assert_true(enemies[i].position.x > 7 && is_clear(grid, enemies[i].position, 0.37f));
            attackers += enemies[i].state == MX_ENEMY_STATE_ATTACK;
        }
        assert_true(closest > 0.8f * 0.8f - 3.0f / rate); // squeezed to 80% of touching, less one step
        assert_true(attackers >= 8);
    }
    mx_nav_grid_destroy(grid);
}

static void a_crowd_can_be_inside_larger_structs(void **state) {
    struct {
        double before;
        MxEnemy enemy;
    } pair[] = {{0, mx_enemy(MX_VEC3_ZERO, NULL)}, {0, mx_enemy(mx_vec3(0.1f, 0, 0), NULL)}};
    MxEnemyWorld world = {
        .is_target_gone = true, .crowd = &pair[0].enemy, .crowd_count = 2, .crowd_stride = sizeof pair[0]};
    assert_ok(mx_enemy_think(&pair[0].enemy, &world, STEP));
    assert_true(pair[0].enemy.velocity.x < -1);
    pair[1].enemy.position.y = 3;
    assert_ok(mx_enemy_think(&pair[0].enemy, &world, STEP));
    assert_vec3_near(pair[0].enemy.velocity, MX_VEC3_ZERO, 0);
    pair[1].enemy.position.y = 0;
    assert_ok(mx_enemy_damage(&pair[1].enemy, 100));
    assert_ok(mx_enemy_think(&pair[0].enemy, &world, STEP));
    assert_vec3_near(pair[0].enemy.velocity, MX_VEC3_ZERO, 0);
}

static void an_enemy_takes_the_stairs(void **state) {
    MxNavGrid *grid = grid_from_text("0000#888\n"
                                     "0000#888\n"
                                     "0000#887\n"
                                     "00123456\n",
                                     (MxNavGridDesc){0});
    MxEnemy enemy = mx_enemy(at(3, 0), NULL);
    MxEnemyWorld world = {.target = mx_nav_grid_cell_center(grid, mx_point(5, 0)), .grid = grid};
    run(&enemy, 1, &world, 1, 60);
    assert_state(enemy, "idle");
    mx_enemy_alert(&enemy);
    assert_true(run(&enemy, 1, &world, 6, 60) > 0);
    assert_near(enemy.position.y, 2, 0);
    mx_nav_grid_destroy(grid);
}

static void an_enemy_reaches_every_reachable_target(void **state) {
    MxRandom random = mx_random(1);
    MxEnemyTuning tuning = mx_enemy_tuning_default();
    tuning.give_up_range = INFINITY;
    for (int i = 0; i < 400; i++) {
        tuning.radius = i % 4 == 0 ? 1.2f : i % 4 == 1 ? 0.5f : mx_random_float(&random, 0, 0.5f);
        MxNavGrid *grid = random_grid(&random, 20, tuning.radius > 1 ? 4 : 30, i % 3 == 0 ? 3 : 0);
        MxEnemy enemy = mx_enemy(random_clear_cell(&random, grid, tuning.radius * 0.99f), &tuning);
        MxEnemyWorld world = {.target = random_clear_cell(&random, grid, tuning.radius * 0.99f), .grid = grid};
        MxVec3 points[400];
        MxPath path;
        MxPathQuery query = {enemy.position, world.target, tuning.radius, MX_PATH_STYLE_EIGHT_DIRECTIONS, 0};
        assert_ok(mx_nav_grid_find_path(grid, &query, points, 400, &path));
        mx_enemy_alert(&enemy);
        run(&enemy, 1, &world, 1 + path.count * 0.6f, i % 7 ? 30 : 5);
        if (path.reaches_goal) assert_state(enemy, "attack");
        mx_nav_grid_destroy(grid);
    }
}

static void bad_numbers_are_refused_and_change_nothing(void **state) {
    MxEnemy enemy = mx_enemy(MX_VEC3_ZERO, NULL);
    char before[sizeof enemy];
    memcpy(before, &enemy, sizeof enemy);
    MxEnemyWorld world = {.target = {3, 0, 0}};
    const float bad[] = {NAN, INFINITY, -1};
    for (int i = 0; i < 3; i++) {
        assert_false(mx_enemy_update(&enemy, &world, bad[i]));
        assert_error_contains("time step");
        assert_false(mx_enemy_damage(&enemy, bad[i]));
        enemy.tuning.radius = bad[i];
        assert_false(mx_enemy_update(&enemy, &world, STEP));
        assert_error_contains("radius");
        enemy.tuning.radius = mx_enemy_tuning_default().radius;
    }
    assert_false(mx_enemy_update(&enemy, &(MxEnemyWorld){.target = {NAN, 0, 0}}, STEP));
    assert_false(mx_enemy_update(&enemy, &(MxEnemyWorld){.crowd_count = 1}, STEP));
    assert_memory_equal(&enemy, before, sizeof enemy);
}

enum {
    PACK = 40
};

static bool count_crossing(MxPoint from, MxPoint to, void *count) {
    ++*(int *)count;
    return true;
}

typedef struct Siege {
    int worst_work, total_work; // counted in steps between cells that the grid considered
    int first_movers, last_start;
} Siege;

// Alerts a pack all at once to a target that is walled in, so that each search covers the whole grid.
static Siege besiege(int side, int budget, int updates) {
    int work = 0, middle = side / 2;
    MxNavGridDesc desc = {side, side, .can_cross = count_crossing, .user = &work, .search_budget = budget};
    MxEnemyWorld world = {.target = at(middle, middle), .grid = mx_nav_grid_create(&desc)};
    for (int i = 0; i < 9; i++) {
        MxNavCell cell = {.type = i == 4 ? MX_NAV_CELL_TYPE_OPEN : MX_NAV_CELL_TYPE_WALL};
        mx_nav_grid_set_cell(world.grid, mx_point(middle - 1 + i % 3, middle - 1 + i / 3), cell);
    }
    MxEnemy pack[PACK];
    for (int i = 0; i < PACK; i++) {
        pack[i] = mx_enemy(at(i, 0), NULL);
        pack[i].tuning.give_up_range = INFINITY;
        mx_enemy_alert(&pack[i]);
    }
    Siege siege = {0};
    for (int update = 0; update < updates; update++, work = 0) {
        run(pack, PACK, &world, STEP, 60);
        siege.worst_work = mx_max_int(siege.worst_work, work);
        siege.total_work += work;
        for (int i = 0; i < PACK; i++) {
            bool is_moving = mx_vec3_length(pack[i].velocity) > 0;
            siege.first_movers += update == 0 && is_moving;
            if (!is_moving) siege.last_start = update + 1;
        }
    }
    mx_nav_grid_destroy(world.grid);
    return siege;
}

static void costly_searches_are_spread_over_updates(void **state) {
    Siege siege = besiege(100, 0, 62);
    assert_in_range(siege.worst_work, 1, 3 * siege.total_work / 62);
    assert_in_range(siege.first_movers, 1, 2);
    assert_in_range(siege.last_start, 1, 30); // half a second
}

static void small_grids_and_no_budget_make_no_enemy_wait(void **state) {
    assert_int_equal(besiege(48, 0, 1).first_movers, PACK);
    assert_int_equal(besiege(100, INT_MAX, 1).first_movers, PACK);
    assert_int_equal(besiege(48, 1, 1).first_movers, 1);
    assert_null(mx_nav_grid_create(&(MxNavGridDesc){1, 1, .search_budget = -1}));
}

TEST_MAIN(cmocka_unit_test(states_change_at_the_default_ranges), cmocka_unit_test(damage_alerts_and_kills),
          cmocka_unit_test(speed_and_blows_are_per_second_at_any_rate), cmocka_unit_test(dodging_earns_no_extra_blows),
          cmocka_unit_test(sight_memory_and_windup_are_tunable),
          cmocka_unit_test(enemies_exactly_on_the_player_spread_out),
          cmocka_unit_test(a_crowd_files_through_a_door_and_surrounds_the_player),
          cmocka_unit_test(a_crowd_can_be_inside_larger_structs), cmocka_unit_test(an_enemy_takes_the_stairs),
          cmocka_unit_test(an_enemy_reaches_every_reachable_target),
          cmocka_unit_test(bad_numbers_are_refused_and_change_nothing),
          cmocka_unit_test(costly_searches_are_spread_over_updates),
          cmocka_unit_test(small_grids_and_no_budget_make_no_enemy_wait))
