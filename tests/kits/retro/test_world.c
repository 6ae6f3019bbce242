// Walking, line types, pick-ups and queries, in corridors that run east from the player's room.
#include "corridor.h"

static void the_player_slides_climbs_and_falls(void **state) {
    start(24, 128, -100, 0);
    assert_false(walk(-100, 200));
    assert_near(me()->position.x, -20, 0.01);
    assert_near(me()->position.y, 48, 0.1);
    assert_true(walk(180, 0));
    assert_near(me()->position.z, 24, 0);
    assert_near(mx_retro_world_camera(world, player).position.z, 41, 0.01);
    pass(1);
    assert_near(mx_retro_world_camera(world, player).position.z, 65, 0.01);
    walk(45, 0); // its edge is still on the step
    pass(0.1f);
    assert_true(me()->is_on_ground);
    walk(10, 0);
    pass(0.2f);
    assert_near(me()->position.z, 24 - 1225 * 0.2 * 0.2 / 2, 0.01);
    pass(0.5f);
    assert_near(me()->position.z, -100, 0);
    walk(1e9f, 0);
    assert_near(me()->position.x, 384, 0.1);
}

static void high_steps_low_gaps_and_railings_block(void **state) {
    static const float cases[][4] = {{25, 128, 0, 112},
                                     {0, 55, 0, 112},
                                     {0, 56, 0, 180},
                                     {0, 128, MX_RETRO_LINE_BLOCKS, 112},
                                     {0, 128, MX_RETRO_LINE_BLOCKS_ENEMIES, 180}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        start(cases[i][0], cases[i][1], 0, 0);
        line_at(level, 128, 0)->flags = (unsigned)cases[i][2];
        walk(100, 0);
        assert_near(me()->position.x, cases[i][3], 0.1);
    }
}

static void a_door_opens_waits_and_will_not_close_on_the_player(void **state) {
    start(0, 0, 0, 1);
    me()->angle = MX_PI;
    assert_false(mx_retro_actor_use(world, player));
    me()->angle = 0;
    assert_true(mx_retro_actor_use(world, player));
    pass(1);
    assert_near(level->sectors[1].ceiling, 70, 0.01);
    pass(4);
    assert_near(level->sectors[1].ceiling, 124, 0);
    assert_true(walk(80, 0));
    for (int i = 0; i < 100; i++) {
        pass(0.1f);
        assert_true(level->sectors[1].ceiling >= 56);
    }
    assert_true(event_counts[MX_RETRO_EVENT_TYPE_CEILING_START] >= 3);
    walk(-80, 0);
    pass(10);
    assert_near(level->sectors[1].ceiling, 0, 0);
    mx_retro_actor_use(world, player);
    pass(2);
    assert_true(mx_retro_actor_use(world, player)); // closes it early
    pass(2);
    assert_near(level->sectors[1].ceiling, 0, 0);
}

static void a_keyed_door_needs_its_key(void **state) {
    build(0, 0, 0, 33);
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {-60, 40}, .type = 5});
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {-60, -40}, .type = 38});
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {80, 0}, .type = 13, .flags = MX_RETRO_THING_HARD});
    start_with((MxRetroWorldDesc){0});
    for (int side = 1; side >= -1; side -= 2) {
        assert_false(mx_retro_actor_use(world, player));
        walk(-140, side * 40);
        pass(0.1f);
        walk(140, side * -40);
    }
    assert_int_equal(me()->keys, MX_RETRO_KEY_BLUE | MX_RETRO_KEY_RED);
    assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_LOCKED], 2);
    assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_PICK_UP], 2);
    assert_int_equal(mx_retro_world_scene(world).sprite_count, 0);
    assert_true(mx_retro_actor_use(world, player));
    pass(20);
    assert_near(level->sectors[1].ceiling, 124, 0);
}

static void a_switch_calls_a_lift_that_carries_the_player(void **state) {
    build(100, 200, 100, 62);
    line_at(level, 128, 0)->sides[0].lower = mx_retro_level_texture(level, "SW1LIFT");
    start_with((MxRetroWorldDesc){0});
    uint64_t allocations = mx_memory_allocation_count();
    assert_true(mx_retro_actor_use(world, player));
    pass(0.8f);
    assert_string_equal(mx_retro_level_texture_name(level, line_at(level, 128, 0)->sides[0].lower), "SW2LIFT");
    assert_true(walk(80, 0));
    pass(4);
    assert_string_equal(mx_retro_level_texture_name(level, line_at(level, 128, 0)->sides[0].lower), "SW1LIFT");
    assert_near(me()->position.z, 100, 0);
    assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_FLOOR_STOP], 2);
    assert_int_equal(mx_memory_allocation_count(), allocations);
}

static void each_target_is_reached(void **state) {
    // The sector starts with floor 16 and ceiling 150, between 0 to 128 and 40 to 200.
    static const int cases[][3] = {{38, 0, 150},   {19, 40, 150}, {36, 48, 150}, {5, 128, 150}, {56, 120, 150},
                                   {119, 40, 150}, {58, 40, 150}, {14, 48, 150}, {30, 80, 150}, {41, 16, 16},
                                   {44, 16, 24},   {40, 16, 200}, {3, 16, 16},   {16, 16, 150}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        start(16, 150, 40, cases[i][0]);
        assert_true(mx_retro_world_activate_line(world, (int)(line_at(level, 128, 0) - level->lines), player));
        pass(40);
        assert_near(level->sectors[1].floor, cases[i][1], 0);
        assert_near(level->sectors[1].ceiling, cases[i][2], 0);
        assert_int_equal(line_at(level, 128, 0)->special, 0);
    }
    MxRetroLineType type;
    for (int special = 0; special <= 273; special++)
        assert_int_equal(mx_retro_doom_line_type(special, &type), special != 0 && special != 270 && special != 273);
}

static void stairs_and_donuts_move_several_sectors(void **state) {
    start(0, 128, 0, 7);
    assert_true(mx_retro_actor_use(world, player));
    pass(3);
    assert_true(level->sectors[0].floor == 0 && level->sectors[1].floor == 8 && level->sectors[2].floor == 16);

    build(0, 128, 8, 9);
    int pool = add_room(level, 240, -40, 340, 40, -16, 200), pillar = add_room(level, 280, -8, 300, 8, 64, 200);
    level->sectors[pool].floor_texture = mx_retro_level_texture(level, "SLIME");
    level->sectors[pillar].tag = line_at(level, 128, 0)->tag = 2;
    start_with((MxRetroWorldDesc){0});
    assert_true(mx_retro_actor_use(world, player));
    pass(4);
    assert_true(level->sectors[pool].floor == 8 && level->sectors[pillar].floor == 8);
    assert_int_equal(level->sectors[pool].floor_texture, level->sectors[2].floor_texture);
}

static void a_crusher_loops_until_it_is_stopped(void **state) {
    start(0, 128, 0, 73);
    walk(80, 0);
    pass(4);
    assert_true(event_counts[MX_RETRO_EVENT_TYPE_CRUSH] > 0);
    pass(4);
    assert_true(mx_retro_world_start_effect(world, &(MxRetroEffect){MX_RETRO_ACTION_STOP}, 1));
    float ceiling = level->sectors[1].ceiling;
    assert_near(ceiling, 128 - (8 * 35 - 240), 2);
    pass(1);
    assert_near(level->sectors[1].ceiling, ceiling, 0);
    walk(-80, 0);
    pass(1);
    assert_near(level->sectors[1].ceiling, ceiling - 35, 0.1);
}

static void teleporters_work_from_the_front_and_exits_are_reported(void **state) {
    build(0, 128, 20, 97);
    level->sectors[2].tag = line_at(level, 128, 0)->tag = 2;
    line_at(level, 192, 0)->special = 52;
    mx_retro_level_add_thing(level, &(MxRetroThing){{300, 10}, 0, 2, MX_RETRO_TELEPORT_TARGET});
    start_with((MxRetroWorldDesc){0});
    walk(500, 0);
    pass(0.1f);
    assert_true(mx_vec3_equals(me()->position, mx_vec3(300, 10, 20)) && me()->angle == 2);
    assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_EXIT], 0);
    walk(-300, 0);
    pass(0.1f);
    assert_near(me()->position.x, 0, 0.01);
    assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_TELEPORT], 1);
    assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_EXIT], 1);
}

static void lights_change_and_textures_scroll(void **state) {
    build(0, 128, 0, 35);
    level->sectors[2].special = 13;
    line_at(level, 400, 0)->special = 48;
    start_with((MxRetroWorldDesc){0});
    walk(80, 0);
    assert_int_equal(level->sectors[1].light, 35);
    pass(0.1f);
    assert_int_equal(level->sectors[2].light, 255);
    pass(0.3f);
    assert_int_equal(level->sectors[2].light, 0);
    assert_near(line_at(level, 400, 0)->sides[0].offset.x, 14, 0.01);
}

static const MxRetroThingKind dummy = {
    .sprite = "GUYS", .radius = 20, .height = 50, .flags = MX_RETRO_ACTOR_SOLID | MX_RETRO_ACTOR_SHOOTABLE};

static void assert_hit(MxVec3 direction, MxRetroHitType type, MxVec3 position, MxVec3 normal) {
    MxRetroHit hit;
    assert_true(mx_retro_world_ray_cast(world, (MxRay){{80, 0, 40}, direction}, INFINITY, player, &hit));
    assert_int_equal(hit.type, type);
    assert_near(mx_vec3_distance(hit.point, position) + mx_vec3_distance(hit.normal, normal), 0, 0.001);
    assert_false(mx_retro_world_ray_cast(world, (MxRay){{80, 0, 40}, direction}, hit.distance - 0.1f, player, NULL));
}

static void rays_stop_at_walls_planes_and_actors(void **state) {
    start(30, 60, 0, 46);
    MxVec3 west = {-1, 0, 0};
    assert_hit(mx_vec3(5, 0, 0), MX_RETRO_HIT_TYPE_WALL, mx_vec3(400, 0, 40), west);
    assert_hit(mx_vec3(48, 0, -20), MX_RETRO_HIT_TYPE_WALL, mx_vec3(128, 0, 20), west);
    assert_hit(mx_vec3(80, 0, 20), MX_RETRO_HIT_TYPE_CEILING, mx_vec3(160, 0, 60), mx_vec3(0, 0, -1));
    assert_hit(mx_vec3(0, 0, -1), MX_RETRO_HIT_TYPE_FLOOR, mx_vec3(80, 0, 0), MX_VEC3_UNIT_Z);
    assert_hit(mx_vec3(48, 64, 0), MX_RETRO_HIT_TYPE_WALL, mx_vec3(128, 64, 40), mx_vec3(0, -1, 0));
    MxRetroActor target = mx_retro_actor_create(world, &dummy, mx_vec3(300, 0, 0), 0);
    assert_hit(MX_VEC3_UNIT_X, MX_RETRO_HIT_TYPE_ACTOR, mx_vec3(280, 0, 40), west);
    assert_true(mx_retro_actor_can_see(world, player, target));
    assert_false(mx_retro_world_has_line_of_sight(world, mx_vec3(80, 0, 40), mx_vec3(300, 0, 5)));
    level->sectors[1].ceiling = 30;
    assert_false(mx_retro_actor_can_see(world, target, player));
    MxRetroHit hit;
    assert_true(mx_retro_world_shoot(world, (MxRay){{80, 0, 40}, {1, 0, 0}}, 1000, player, &hit));
    pass(2);
    assert_true(mx_retro_world_shoot(world, (MxRay){{80, 0, 40}, {1, 0, 0}}, 1000, player, &hit));
    assert_int_equal(hit.actor.id, target.id);
    mx_retro_actor_destroy(world, target);
    assert_null(mx_retro_actor_state(world, target));
    assert_error_contains("destroyed");
}

// Makes so many others that they all move in memory.
static void march_and_multiply(MxRetroWorld *own, MxRetroActor actor, float seconds, void *user) {
    mx_retro_actor_state(own, actor)->velocity.x = 100;
    for (int *made = user; *made < 500; ++*made) mx_retro_actor_create(own, &dummy, mx_vec3(-100, 0, 0), 0);
}

static bool refuse(MxRetroWorld *own, MxRetroActor item, MxRetroActor taker, void *user) {
    return false;
}

static void a_game_gives_things_and_lines_their_behaviour(void **state) {
    static const MxRetroThingKind kinds[] = {
        {9000, "GUYS", "AB", 10, 50, MX_RETRO_ACTOR_SOLID | MX_RETRO_ACTOR_ENEMY, .think = march_and_multiply},
        {2011, "STIM", "A", 20, 16, MX_RETRO_ACTOR_PICK_UP, .pick_up = refuse},
    };
    static const MxRetroLineType signal = {700, MX_RETRO_TRIGGER_WALK, true, MX_RETRO_ACTIVATORS_ENEMIES};
    int made = 0;
    build(0, 128, -50, 700);
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {100, 40}, .type = 9000});
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {80, 0}, .type = 2011});
    start_with((MxRetroWorldDesc){
        .thing_kinds = kinds, .thing_kind_count = 2, .line_types = &signal, .line_type_count = 1, .user = &made});
    pass(2);
    MxRetroActor marcher = mx_retro_world_next_actor(world, player);
    assert_near(mx_retro_actor_state(world, marcher)->position.x, 182, 0.1); // at the ledge
    assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_LINE], 1);
    assert_int_equal(mx_retro_world_scene(world).sprite_count, 502);
    assert_false(walk(-300, 0));
    assert_near(me()->position.x, -64, 0.1);
}

static void a_level_with_no_start_gets_one(void **state) {
    build(0, 128, 0, 0);
    level->things[0].type = 0;
    start_with((MxRetroWorldDesc){0});
    assert_contains(test_log(), "no player start");
    assert_true(mx_retro_level_contains(level, mx_vec3_xy(me()->position)));
}

static void a_line_starts_a_light_blinking(void **state) {
    start(0, 128, 0, 17);
    int bright = level->sectors[1].light, dark_steps = 0;
    walk(80, 0);
    for (int i = 0; i < 80; i++) { // one whole blink
        pass(1.0f / 70);
        dark_steps += level->sectors[1].light < bright;
    }
    assert_in_range(dark_steps, 69, 71);
}

static void timed_doors_close_after_30_seconds_and_open_after_300(void **state) {
    build(0, 128, 0, 0);
    level->sectors[1].special = 10;
    start_with((MxRetroWorldDesc){0});
    pass(29.5f);
    assert_true(level->sectors[1].ceiling == 128 && event_counts[MX_RETRO_EVENT_TYPE_CEILING_START] == 0);
    pass(3);
    assert_true(level->sectors[1].ceiling == 0 && event_counts[MX_RETRO_EVENT_TYPE_CEILING_START] == 1);

    build(0, 0, 0, 0);
    level->sectors[1].special = 14;
    start_with((MxRetroWorldDesc){0});
    pass(299);
    assert_near(level->sectors[1].ceiling, 0, 0);
    pass(4);
    assert_near(level->sectors[1].ceiling, 124, 0);
    assert_true(mx_retro_actor_is_valid(world, player) && !mx_retro_actor_is_valid(world, (MxRetroActor){0}));
}

TEST_MAIN_WITH(NULL, clean_up, cmocka_unit_test(the_player_slides_climbs_and_falls),
               cmocka_unit_test(high_steps_low_gaps_and_railings_block),
               cmocka_unit_test(a_door_opens_waits_and_will_not_close_on_the_player),
               cmocka_unit_test(a_keyed_door_needs_its_key),
               cmocka_unit_test(a_switch_calls_a_lift_that_carries_the_player),
               cmocka_unit_test(each_target_is_reached), cmocka_unit_test(stairs_and_donuts_move_several_sectors),
               cmocka_unit_test(a_crusher_loops_until_it_is_stopped),
               cmocka_unit_test(teleporters_work_from_the_front_and_exits_are_reported),
               cmocka_unit_test(lights_change_and_textures_scroll),
               cmocka_unit_test(rays_stop_at_walls_planes_and_actors),
               cmocka_unit_test(a_game_gives_things_and_lines_their_behaviour),
               cmocka_unit_test(a_level_with_no_start_gets_one), cmocka_unit_test(a_line_starts_a_light_blinking),
               cmocka_unit_test(timed_doors_close_after_30_seconds_and_open_after_300))
