// Boom's and MBF21's teleporters, scrollers, forces, sector types and line flags; and the grid of actors.
#include "corridor.h"

enum {
    FRICTION_BIT = 256,
    WIND_BIT = 512,
};

static const MxRetroThingKind walker = {
    .radius = 16, .height = 56, .flags = MX_RETRO_ACTOR_SOLID | MX_RETRO_ACTOR_ENEMY};

static void assert_at(MxRetroActor actor, float x, float y, float tolerance) {
    MxVec3 position = mx_retro_actor_state(world, actor)->position;
    assert_near(position.x, x, tolerance);
    assert_near(position.y, y, tolerance);
}

// Sends the player, or else an enemy, through the line at x = 128, and returns it.
static MxRetroActor go_through(bool is_enemy, bool is_switch) {
    MxRetroActor actor = is_enemy ? mx_retro_actor_create(world, &walker, mx_vec3(120, 40, 0), 0) : player;
    assert_ok(mx_retro_actor_set_position(world, actor, mx_vec3(126, 40, 0)));
    mx_retro_actor_state(world, actor)->velocity.x = 1e-3f;
    if (is_switch) mx_retro_actor_use(world, actor);
    if (!is_switch) mx_retro_actor_move(world, actor, mx_vec2(4, 0));
    pass(1.0f / 70);
    return actor;
}

static void teleporters_lead_to_things(void **state) {
    // The type; whether it is a switch, repeats, takes players, and is silent.
    static const int types[][5] = {{39, 0, 0, 1, 0},  {97, 0, 1, 1, 0},  {174, 1, 0, 1, 0}, {195, 1, 1, 1, 0},
                                   {125, 0, 0, 0, 0}, {126, 0, 1, 0, 0}, {207, 0, 0, 1, 1}, {208, 0, 1, 1, 1},
                                   {209, 1, 0, 1, 1}, {210, 1, 1, 1, 1}, {268, 0, 0, 0, 1}, {269, 0, 1, 0, 1}};
    for (int i = 0; i < 2 * MX_COUNT_OF(types); i++) {
        const int *type = types[i / 2];
        bool is_enemy = i % 2;
        build(0, 128, 20, type[0]);
        level->sectors[2].tag = line_at(level, 128, 0)->tag = 2;
        mx_retro_level_add_thing(level, &(MxRetroThing){{300, 10}, 0, MX_PI, MX_RETRO_TELEPORT_TARGET});
        start_with((MxRetroWorldDesc){0});
        const MxRetroActorState *after = mx_retro_actor_state(world, go_through(is_enemy, type[1]));
        assert_int_equal(after->sector == 2, is_enemy || type[3]);
        if (after->sector != 2) continue;
        assert_near(mx_vec3_distance(after->position, mx_vec3(300, 10, 20)), 0, 0.01);
        assert_int_equal(line_at(level, 128, 0)->special != 0, type[2]);
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_TELEPORT], !type[4]);
        assert_near(mx_vec2_length(mx_vec3_xy(after->velocity)), type[4] ? 1e-3 : 0, 1e-6);
        assert_near(cosf(after->angle), -1, 1e-5);
    }
}

static void teleporters_lead_to_lines(void **state) {
    // The type; whether it repeats, takes players, and reverses.
    static const int types[][4] = {{243, 0, 1, 0}, {244, 1, 1, 0}, {266, 0, 0, 0}, {267, 1, 0, 0},
                                   {262, 0, 1, 1}, {263, 1, 1, 1}, {264, 0, 0, 1}, {265, 1, 0, 1}};
    for (int i = 0; i < 2 * MX_COUNT_OF(types); i++) {
        const int *type = types[i / 2];
        bool is_enemy = i % 2, reverses = type[3];
        build(0, 128, 0, type[0]);
        line_at(level, 192, 0)->tag = 1; // it faces west, as the first does
        start_with((MxRetroWorldDesc){0});
        MxRetroActor actor = go_through(is_enemy, false);
        if (!is_enemy && !type[2]) {
            assert_at(actor, 130, 40, 0.01f);
            continue;
        }
        assert_at(actor, reverses ? 194 : 190, reverses ? 40 : -40, 0.01f);
        assert_near(cosf(mx_retro_actor_state(world, actor)->angle), reverses ? 1 : -1, 1e-5);
        assert_int_equal(line_at(level, 128, 0)->special != 0, type[1]);
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_TELEPORT], 0);
    }
}

static void hexen_teleporters_find_things_by_id(void **state) {
    static const int specials[] = {70, 71, 154};
    for (int i = 0; i < MX_COUNT_OF(specials); i++) {
        build(0, 128, 0, MX_RETRO_HEXEN_SPECIAL + specials[i]);
        MxRetroLine *line = line_at(level, 128, 0);
        line->tag = 0;
        line->arguments[0] = 6;
        line->activation = MX_RETRO_ACTIVATION_PLAYER_WALKS;
        for (int id = 5; id <= 7; id++)
            mx_retro_level_add_thing(level,
                                     &(MxRetroThing){{50.0f * id, 0}, .type = MX_RETRO_TELEPORT_TARGET, .id = id});
        start_with((MxRetroWorldDesc){0});
        assert_at(go_through(false, false), 300, 0, 0.01f);
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_TELEPORT], specials[i] != 71);
    }
}

// A hall with tag 1 and the player in its middle; and apart from it sector 1, whose north wall runs east for `length`.
static MxRetroLine *build_hall(int special, float length, int sector_type) {
    clean_up(NULL);
    level = mx_retro_level_create("hall");
    add_room(level, -2000, -2000, 2000, 2000, 0, 400);
    add_room(level, 3000, 0, 3000 + length, 64, 0, 400);
    level->sectors[0].tag = line_at(level, 0, 2000)->tag = 1;
    level->sectors[0].special = sector_type;
    level->sectors[1].tag = 2;
    mx_retro_level_add_thing(level, &(MxRetroThing){.type = MX_RETRO_PLAYER_START});
    MxRetroLine *control = line_at(level, 3000 + length / 2, 64);
    control->special = special;
    control->tag = 1;
    control->sides[0].offset = mx_vec2(-16, 0);
    return control;
}

// A line of 64 units scrolls by 2 a tic.
static void scrollers_run_steadily_or_by_their_sectors_height(void **state) {
    // Each as steady, displaced and accelerated; then whether it moves the ceiling, the floor, actors and the wall.
    static const int types[][7] = {{250, 245, 214, 1, 0, 0, 0}, {251, 246, 215, 0, 1, 0, 0},
                                   {252, 247, 216, 0, 0, 1, 0}, {253, 248, 217, 0, 1, 1, 0},
                                   {254, 249, 218, 0, 0, 0, 1}, {1024, 1025, 1026, 0, 0, 0, 1}};
    for (int i = 0; i < 3 * MX_COUNT_OF(types); i++) {
        const int *type = types[i / 3];
        MxRetroLine *control = build_hall(type[i % 3], 64, 0);
        if (type[0] == 1024) control->sides[0].offset.x = 16;
        start_with((MxRetroWorldDesc){0});
        level->sectors[1].floor += 3;
        pass(1);
        float way = (float[]){70, 6, 210}[i % 3];
        assert_near(level->sectors[0].ceiling_offset.x, -way * type[3], 0.01);
        assert_near(level->sectors[0].floor_offset.x, -way * type[4], 0.01);
        assert_at(player, way * (float)type[5], 0, 0.01f);
        assert_near(line_at(level, 0, 2000)->sides[0].offset.x, -way * type[6], 0.01);
    }
    static const int own[][2] = {{48, 35}, {85, -35}, {255, 16 * 35}};
    for (int i = 0; i < MX_COUNT_OF(own); i++) {
        build_hall(own[i][0], 64, 0);
        start_with((MxRetroWorldDesc){0});
        pass(1);
        assert_near(line_at(level, 3032, 64)->sides[0].offset.x, -16 + own[i][1], 0.01);
    }
}

static void a_conveyor_carries_a_second_start_over_lines(void **state) {
    build(0, 128, 0, 52);
    level->sectors[0].tag = line_at(level, 0, 64)->tag = 5;
    line_at(level, 0, 64)->special = 252;
    mx_retro_level_add_thing(level, &(MxRetroThing){.position = {300, 0}, .type = MX_RETRO_PLAYER_START});
    start_with((MxRetroWorldDesc){0});
    pass(0.5f);
    assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_EXIT], 1);
    assert_at(player, 300, 0, 0);
}

static float distance_walked(float length, int sector_type) {
    build_hall(223, length, sector_type);
    start_with((MxRetroWorldDesc){0});
    me()->velocity.x = 200;
    pass(0.5f);
    return me()->position.x;
}

static void ice_slides_and_mud_slows(void **state) {
    assert_near(distance_walked(60, 0), 100, 0.01);
    assert_near(distance_walked(100, FRICTION_BIT), 100, 0.01);
    assert_near(distance_walked(70, FRICTION_BIT), 34.2, 0.1);
    float start = distance_walked(170, FRICTION_BIT); // which keeps 0.972 of a glide each tic
    assert_near(start, 21.9, 0.5);
    me()->velocity.x = 0;
    pass(8);
    assert_near(me()->position.x, 100, 2);
}

// A push of length / 128 a tic, against Doom's friction of 3/32, settles at length / 12 a tic.
static void wind_and_currents_push_players(void **state) {
    static const float cases[][4] = {{224, WIND_BIT, 0, 140},
                                     {224, WIND_BIT, 1, 280},
                                     {224, 0, 0, 0},
                                     {225, WIND_BIT, 0, 280},
                                     {225, WIND_BIT, 1, 0}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        build_hall((int)cases[i][0], 96, (int)cases[i][1]);
        start_with((MxRetroWorldDesc){0});
        MxRetroActor enemy = mx_retro_actor_create(world, &walker, mx_vec3(0, 500, 0), 0);
        if (cases[i][2]) me()->flags |= MX_RETRO_ACTOR_FLOATS;
        assert_ok(mx_retro_actor_set_position(world, player, mx_vec3(0, 0, 50 * cases[i][2])));
        pass(1);
        assert_at(player, cases[i][3], 0, 0.01f);
        assert_at(enemy, 0, 500, 0);
    }
    for (int type = 5001; type <= 5002; type++) {
        build_hall(226, 96, WIND_BIT);
        mx_retro_level_add_thing(level, &(MxRetroThing){{-96, 0}, .type = type});
        start_with((MxRetroWorldDesc){0});
        pass(1.0f / 70);
        assert_at(player, type == 5001 ? 1 : -1, 0, 0.001f);
    }
}

static void stand_in(int sector_type, float seconds) {
    build_hall(0, 64, sector_type);
    start_with((MxRetroWorldDesc){.has_hazards_and_secrets = true});
    pass(seconds);
}

static void floors_hurt_every_32_tics(void **state) {
    static const int types[][2] = {{7, 5}, {5, 10}, {4, 20}, {16, 20}, {11, 20}, {32, 5}, {64 + 1, 10}, {96 + 128, 20}};
    for (int i = 0; i < MX_COUNT_OF(types); i++) {
        stand_in(types[i][0], 100.0f / 35);
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_HURT], 3);
        assert_near(last_events[MX_RETRO_EVENT_TYPE_HURT].damage, types[i][1], 0);
        assert_int_equal(last_events[MX_RETRO_EVENT_TYPE_HURT].ends_level, types[i][0] == 11);
    }
    for (int how = 0; how < 4; how++) {
        stand_in(4096 + 32 * how, 1.0f / 70);
        assert_true(isinf(last_events[MX_RETRO_EVENT_TYPE_HURT].damage));
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_EXIT], how == 2);
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_SECRET_EXIT], how == 3);
    }
    stand_in(8192, 1);
    MxRetroActor enemy = mx_retro_actor_create(world, &walker, mx_vec3(0, 500, 0), 0);
    pass(1.0f / 70);
    assert_true(event_counts[MX_RETRO_EVENT_TYPE_HURT] == 1 &&
                last_events[MX_RETRO_EVENT_TYPE_HURT].actor.id == enemy.id);
}

static void secrets_are_found_once_and_only_when_asked_for(void **state) {
    for (int i = 0; i < 2; i++) {
        stand_in(i ? 9 : 128 + 4, 2);
        assert_int_equal(mx_retro_world_secret_count(world), 1);
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_SECRET], 1);
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_HURT], 0);
    }
    build_hall(0, 64, 9);
    start_with((MxRetroWorldDesc){0});
    pass(1);
    assert_true(level->sectors[0].special == 9 && event_counts[MX_RETRO_EVENT_TYPE_SECRET] == 0);
}

static void light_types_work_alone_and_beside_booms_bits(void **state) {
    // The type, and the least and most steps out of 560 for which it is at its brightest.
    static const int types[][3] = {{1, 400, 558}, {2, 126, 142}, {3, 62, 72},    {4, 126, 142},
                                   {8, 1, 60},    {12, 62, 72},  {13, 126, 142}, {17, 60, 260}};
    for (int i = 0; i < 2 * MX_COUNT_OF(types); i++) {
        build(0, 128, 0, 0);
        level->sectors[1].special = types[i / 2][0] + i % 2 * FRICTION_BIT;
        level->sectors[2].light = 100;
        start_with((MxRetroWorldDesc){0});
        int bright = 0;
        for (int step = 0; step < 560; step++) {
            pass(1.0f / 70);
            assert_in_range(level->sectors[1].light, 100, 255);
            bright += level->sectors[1].light > 250;
        }
        assert_in_range(bright, types[i / 2][1], types[i / 2][2]);
    }
}

static void use_passes_through_flagged_lines_and_new_flags_block(void **state) {
    for (unsigned passes = 0; passes < 2; passes++) {
        build(0, 128, 0, 138);
        add_room(level, 100, -20, 110, 20, 0, 128);
        MxRetroLine *first = line_at(level, 100, 0);
        if (first->to.y > first->from.y) first = line_at(level, 110, 0);
        first->special = 11;
        first->flags = passes * MX_RETRO_LINE_PASSES_USE;
        start_with((MxRetroWorldDesc){0});
        assert_true(mx_retro_actor_use(world, player));
        pass(0.1f);
        assert_int_equal(event_counts[MX_RETRO_EVENT_TYPE_LINE], 1 + passes);
    }
    for (int i = 0; i < 4; i++) {
        bool is_enemy = i % 2, blocks_players = i / 2;
        start(0, 128, 0, 0);
        line_at(level, 128, 0)->flags =
            blocks_players ? MX_RETRO_LINE_BLOCKS_PLAYERS : MX_RETRO_LINE_BLOCKS_WALKING_ENEMIES;
        MxRetroActor actor = is_enemy ? mx_retro_actor_create(world, &walker, mx_vec3(80, 40, 0), 0) : player;
        assert_int_equal(mx_retro_actor_move(world, actor, mx_vec2(80, 0)), is_enemy == blocks_players);
    }
}

// Some are larger than a cell of the grid, and some change their size as they go.
static void no_solid_actor_walks_into_another(void **state) {
    build_hall(0, 64, 0);
    start_with((MxRetroWorldDesc){0});
    MxRetroActor actors[100];
    MxRandom random = mx_random(4);
    for (int i = 0; i < 100; i++) {
        int row = i / 10;
        actors[i] = mx_retro_actor_create(world, &walker, mx_vec3(200.0f * (i % 10) - 900, 200.0f * row - 900, 0), 0);
        if (i % 7 == 0) mx_retro_actor_state(world, actors[i])->radius = 90;
    }
    int blocked = 0;
    for (int step = 0; step < 40; step++) {
        for (int i = 0; i < 100; i++) {
            MxVec2 inward = mx_vec2_scale(mx_vec3_xy(mx_retro_actor_state(world, actors[i])->position), -0.05f);
            blocked += !mx_retro_actor_move(world, actors[i],
                                            mx_vec2_add(inward, mx_vec2(mx_random_float(&random, -9, 9), 0)));
        }
        for (int i = 0; i < 100 * 100; i++) {
            const MxRetroActorState *a = mx_retro_actor_state(world, actors[i / 100]),
                                    *b = mx_retro_actor_state(world, actors[i % 100]);
            if (a != b) assert_true(mx_vec3_distance(a->position, b->position) > a->radius + b->radius - 0.5f);
        }
    }
    assert_true(blocked > 500);
}

TEST_MAIN_WITH(NULL, clean_up, cmocka_unit_test(teleporters_lead_to_things),
               cmocka_unit_test(teleporters_lead_to_lines), cmocka_unit_test(hexen_teleporters_find_things_by_id),
               cmocka_unit_test(scrollers_run_steadily_or_by_their_sectors_height),
               cmocka_unit_test(a_conveyor_carries_a_second_start_over_lines),
               cmocka_unit_test(ice_slides_and_mud_slows), cmocka_unit_test(wind_and_currents_push_players),
               cmocka_unit_test(floors_hurt_every_32_tics),
               cmocka_unit_test(secrets_are_found_once_and_only_when_asked_for),
               cmocka_unit_test(light_types_work_alone_and_beside_booms_bits),
               cmocka_unit_test(use_passes_through_flagged_lines_and_new_flags_block),
               cmocka_unit_test(no_solid_actor_walks_into_another))
