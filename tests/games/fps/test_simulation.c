// The level reader and the rules, with no graphics device.
#include <math.h>
#include <string.h>

#include "legend.h"
#include "sim/world.h"
#include "support/test.h"

#define STEP (1 / 60.0f)

static const Command STAND = {0}, WALK = {.move = {0, 1}}, FIRE = {.fire = true};
static const Loadout ARSENAL = {
    .health = 100, .has_weapon = {true, true, true}, .ammo = {50, 10, 5}, .difficulty = DIFFICULTY_NORMAL};

static Level *level;
static World *world;
static int events[EVENT_TYPE_COUNT];

static Level *parse(const char *text) {
    return level_parse(mx_bytes(text, strlen(text)), "test.level");
}

static int stop(void **state) {
    world_destroy(world);
    level_destroy(level);
    world = NULL;
    level = NULL;
    return 0;
}

static void start(const char *rows, Loadout loadout) {
    stop(NULL);
    memset(events, 0, sizeof events);
    assert_ok(level = parse(test_format("%s%s", LEGEND, rows)));
    assert_ok(world = world_create(level, loadout, 1));
}

static void run(Command command, float seconds) {
    for (int i = 0; i < (int)roundf(seconds / STEP); i++) {
        world_step(world, command, STEP);
        for (int k = 0; k < world->event_count; k++) events[world->events[k].type]++;
    }
}

static MxVec3 feet(void) {
    return player_position(&world->player);
}

static void hold_enemies_still(void) {
    for (int i = 0; i < world->enemy_count; i++) {
        world->enemies[i].mind.tuning.chase_speed = 0;
        world->enemies[i].mind.tuning.attack_range = 0;
    }
}

static void shoot_once(WeaponId weapon) {
    hold_enemies_still();
    run((Command){.choose = weapon + 1}, 1);
    run(FIRE, STEP);
}

static void a_bad_level_is_reported_by_line(void **state) {
    const char *const cases[][2] = {
        {"title A\nfgo 1 1 1\n", "test.level:2: unknown word \"fgo\""},
        {"\n\nfog 0,5 0 0\n", "test.level:3: fog takes three numbers from 0 to 1, not \"0,5\""},
        {"ambient 1 1\n", "test.level:1: a value is missing after \"ambient\""},
        {"area . ground a wall b floor nan\n", "test.level:1: floor takes a number"},
        {"area . ground a wall b floor 5\n", "test.level:1: the ceiling is below the floor"},
        {"area . ground a\n", "test.level:1: an area needs a ground and a wall"},
        {"area . like ,\n", "test.level:1: there is no area ','"},
        {"area .. ground a\n", "test.level:1: a symbol is one ASCII character"},
        {"area . ground a wall a,b,c,d,e,f,g\n", "test.level:1: more than 6 in a list"},
        {"thing a exit\nthing a barrel\n", "test.level:2: thing 'a' is defined twice"},
        {"thing g enemy ghost\n", "test.level:1: enemy is one of skitter, drone, warden, not \"ghost\""},
        {"title A\n", "test.level:1: the file ends with no map"},
        {LEGEND ".@.X\n. ? \n", "test.level:21: column 3: there is no area '?'"},
        {LEGEND ".@.X.?\n", "test.level:20: column 6: there is no thing '?'"},
        {LEGEND ".@.X#s\n", "test.level:20: column 6: 's' is inside a wall"},
        {LEGEND ".@.X%s\n", "test.level:20: column 6: the ceiling is too low"},
        {LEGEND ".@.X\n.@\n", "test.level:21: column 2: more than 1 start"},
        {LEGEND ".@\t.X\n", "test.level:20: column 3: a map has only ASCII, and no tabs"},
        {LEGEND ".@.D.X\n. . . \n", "test.level:20: column 4: a door needs a wall on each side"},
        {LEGEND ". .X\n", "the map has no start"},
        {LEGEND ". .@\n", "the map has no exit"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_null(parse(cases[i][0]));
        assert_error_contains(cases[i][1]);
    }
    char wide[LEVEL_MAX_SIDE * 2 + 2] = {0};
    memset(wide, '#', sizeof wide - 1);
    assert_null(parse(test_format("%s%s", LEGEND, wide)));
    assert_error_contains(test_format("test.level:%d: a map has at most 96 cells", FIRST_ROW_LINE));
}

static void a_level_reads_the_same_however_it_is_saved(void **state) {
    test_use_decimal_comma();
    assert_ok(level = parse("\xEF\xBB\xBFTitle  Caf\xC3\xA9 # a comment\r\n\r\nAREA\t. ground a wall b,c Floor 0.5\r\n"
                            "thing @ Start facing WEST\r\nthing X exit\r\nMap\r\n##.@.X \r\n##.\r\n\r\n"));
    assert_string_equal(level->title, "Caf\xC3\xA9");
    assert_int_equal(level->width, 3);
    assert_int_equal(level->height, 2);
    assert_int_equal(level->things[0].facing, WEST);
    assert_true(mx_vec3_equals(level->things[0].position, mx_vec3(3, 0.5f, 1)));
    assert_non_null(level_area(level, mx_point(1, 1)));
    assert_null(level_area(level, mx_point(2, 1)));
}

static void an_error_in_an_included_file_names_that_file(void **state) {
    test_write_text("outer.level", "title A\ninclude inner.legend\n");
    test_write_text("inner.legend", "\n\nthing x nonsense\n");
    test_write_text("loop.level", "include loop.level\n");
    test_write_text("lost.level", "\ninclude nowhere.legend\n");
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path(".")});
    assert_null(level_load(content, "outer"));
    assert_error_contains("inner.legend:3: thing is one of");
    assert_null(level_load(content, "loop"));
    assert_error_contains("loop.level:1: more than 8 includes");
    assert_null(level_load(content, "lost"));
    assert_error_contains("lost.level:2: ");
    mx_content_destroy(content);
}

static void a_failed_allocation_is_an_error_and_leaks_nothing(void **state) {
    int failures = 0;
    for (; !world && failures < 1000; failures++) {
        stop(NULL);
        mx_error_clear();
        mx_memory_fail_after(failures);
        level = parse(LEGEND ".@.b.D.s.X\n######o % \n");
        if (level) world = world_create(level, FIRST_LOADOUT, 0);
        mx_memory_fail_after(-1);
        if (!world) assert_error_contains("memory");
    }
    assert_in_range(failures, 6, 999);
}

static void the_player_walks_sprints_jumps_and_climbs(void **state) {
    const char *corridor = ".@. . . . . . . / ^ ^ \n.X";
    start(corridor, FIRST_LOADOUT);
    run(WALK, 1);
    float walked = feet().x - 1;
    assert_near(walked, 4.9, 0.2);
    start(corridor, FIRST_LOADOUT);
    run((Command){.move = {0, 1}, .sprint = true}, 1);
    assert_true(feet().x - 1 > walked * 1.5f);
    run(WALK, 4);
    assert_near(feet().x, 21.55, 0.05);
    assert_near(feet().y, 1, 0.02);

    start(".@. ^ ^X", FIRST_LOADOUT);
    run(WALK, 2);
    assert_true(feet().x < 4);
    run((Command){.move = {0, 1}, .jump = true}, STEP);
    run(WALK, 2);
    assert_int_equal(world->outcome, OUTCOME_WON);
}

static void a_parapet_cannot_be_jumped(void **state) {
    start("oXo@o % % ", FIRST_LOADOUT);
    run((Command){.move = {0, 1}, .jump = true}, 3);
    assert_near(feet().x, 5.55, 0.05);
}

static void a_locked_door_needs_its_key(void **state) {
    start(".r. .@.D. .R. .X", FIRST_LOADOUT);
    run(WALK, 4);
    assert_near(feet().x, 10.4, 0.1);
    assert_int_equal(events[EVENT_LOCKED], 1);
    run((Command){.move = {0, -1}}, 4);
    assert_true(world->player.has_key[KEY_RED]);
    assert_true(world->doors[0].open == 0);
    run(WALK, 5);
    assert_int_equal(world->outcome, OUTCOME_WON);
}

static void pickups_are_taken_only_when_of_use(void **state) {
    start(".X. .@.+.c.S~ . . \n", FIRST_LOADOUT);
    run(WALK, 4);
    const Loadout *loadout = &world->player.loadout;
    assert_false(world->pickups[0].is_taken);
    assert_int_equal(loadout->ammo[WEAPON_RIFLE], FIRST_LOADOUT.ammo[WEAPON_RIFLE] + 40);
    assert_int_equal(loadout->weapon, WEAPON_SCATTERGUN);
    assert_near(loadout->health, 90, 0);
    run((Command){.move = {0, -1}}, 2.2f);
    assert_true(world->pickups[0].is_taken);
    assert_near(loadout->health, 100, 0);
}

static void the_nearest_thing_takes_an_instant_shot(void **state) {
    for (WeaponId weapon = WEAPON_RIFLE; weapon <= WEAPON_SCATTERGUN; weapon++) {
        start(".X.@. .W. .W", ARSENAL);
        shoot_once(weapon);
        const Shot *shot = &WEAPONS[weapon].shot;
        assert_near(world->enemies[0].mind.health, ENEMIES[ENEMY_WARDEN].health - shot->damage * shot->pellets, 0);
        assert_near(world->enemies[1].mind.health, ENEMIES[ENEMY_WARDEN].health, 0);
        assert_int_equal(world->player.loadout.ammo[weapon], ARSENAL.ammo[weapon] - 1);
        assert_true(player_aim(&world->player).pitch < 0);
    }
}

static void walls_and_doors_stop_every_weapon(void **state) {
    const char *const maps[] = {".X.@. . ##.W", ".X.@. . .R.W"};
    for (int i = 0; i < MX_COUNT_OF(maps) * WEAPON_COUNT; i++) {
        start(maps[i / WEAPON_COUNT], ARSENAL);
        shoot_once((WeaponId)(i % WEAPON_COUNT));
        run(STAND, 1);
        assert_true(events[EVENT_IMPACT] + events[EVENT_BLAST] > 0);
        assert_int_equal(events[EVENT_HIT], 0);
    }
}

static void a_bolt_takes_time_and_its_blast_spreads(void **state) {
    start(".X.@. . . . .W\n############.s", ARSENAL);
    shoot_once(WEAPON_LAUNCHER);
    run(STAND, 0.2f);
    assert_int_equal(events[EVENT_HIT], 0);
    run(STAND, 0.5f);
    assert_int_equal(events[EVENT_HIT], 2);
    assert_false(enemy_is_alive(&world->enemies[1]));
    assert_int_equal(world->bolt_count, 0);
}

static void barrels_set_each_other_off(void **state) {
    start(".X.@. . . .b.b.s", ARSENAL);
    run((Command){.turn = {0, 0.125f}}, STEP);
    hold_enemies_still();
    run(FIRE, 1.5f);
    assert_int_equal(events[EVENT_BLAST], 2);
    assert_int_equal(world->kills, 1);
}

static void an_empty_weapon_gives_way_and_the_rifle_recharges(void **state) {
    start(".X.@. ", (Loadout){100, {true, true}, {0, 1}, WEAPON_SCATTERGUN});
    run(FIRE, 1);
    assert_int_equal(events[EVENT_FIRE], 1);
    run(FIRE, 0.3f);
    assert_int_equal(world->player.loadout.weapon, WEAPON_RIFLE);
    run(STAND, 20);
    assert_int_equal(world->player.loadout.ammo[WEAPON_RIFLE], 12);
}

static void each_enemy_notices_kills_and_can_be_killed(void **state) {
    for (const char *kind = "sdW"; *kind; kind++) {
        const char *map = test_format(".X.@. . . . . . .%c", *kind);
        start(map, FIRST_LOADOUT);
        run(STAND, 30);
        assert_int_equal(events[EVENT_NOTICE], 1);
        assert_int_equal(events[EVENT_DEATH], 1);
        assert_int_equal(world->outcome, OUTCOME_LOST);

        start(map, FIRST_LOADOUT);
        for (int i = 0; i < 600 && !world->kills; i++) {
            mx_first_person_camera_look_at(&world->player.camera, enemy_center(&world->enemies[0]));
            run(FIRE, STEP);
        }
        assert_int_equal(events[EVENT_KILL], 1);
        run(WALK, 4);
        assert_true(feet().x > 17); // the wreck is not in the way
    }
}

static void each_enemy_finds_its_way_round_walls_and_through_doors(void **state) {
    for (const char *kind = "sdW"; *kind; kind++) {
        start(test_format(".X.@##^%c\n##. ##^ \n##.D##^ \n##. / ^ \n", *kind), FIRST_LOADOUT);
        Enemy *enemy = &world->enemies[0];
        run(STAND, 2);
        assert_int_equal(enemy->mind.state, MX_ENEMY_STATE_IDLE);
        mx_enemy_alert(&enemy->mind);
        for (int i = 0; i < 900 && !events[EVENT_HURT]; i++) {
            run(STAND, STEP);
            assert_non_null(level_area(level, level_cell_at(enemy->mind.position)));
        }
        assert_int_equal(events[EVENT_HURT], 1);
        assert_true(enemy->mind.position.x < 4.5f);
    }
}

static void start_safe(void) {
    stop(NULL);
    assert_ok(level = parse("safe 3\n" LEGEND ".X.@. . . . .s"));
    assert_ok(world = world_create(level, FIRST_LOADOUT, 1));
    run(STAND, 30);
    assert_near(world->player.loadout.health, 100, 0);
}

static void a_safe_start_lasts_until_the_player_fires_or_leaves_it(void **state) {
    start_safe();
    run((Command){.turn = {MX_PI, 0}}, STEP);
    run(FIRE, STEP);
    run(STAND, 10);
    assert_true(world->player.loadout.health < 100);

    start_safe();
    run(WALK, 0.3f);
    run(STAND, 10);
    assert_near(world->player.loadout.health, 100, 0);
    run(WALK, 0.6f);
    run(STAND, 10);
    assert_true(world->player.loadout.health < 100);
}

static void a_harder_game_kills_sooner_and_has_tougher_robots(void **state) {
    float last_survival = INFINITY, last_health = 0;
    for (DifficultyId difficulty = DIFFICULTY_EASY; difficulty < DIFFICULTY_COUNT; difficulty++) {
        Loadout loadout = FIRST_LOADOUT;
        loadout.difficulty = difficulty;
        start(".X.@. .s", loadout);
        assert_true(world->enemies[0].mind.health > last_health);
        last_health = world->enemies[0].mind.health;
        while (world->outcome == OUTCOME_PLAYING && world->time < 120) run(STAND, 0.1f);
        assert_true(world->outcome == OUTCOME_LOST && world->time < last_survival);
        last_survival = world->time;
    }
}

static void nothing_in_the_three_levels_is_inside_a_prop(void **state) {
    MxContentManager *content =
        mx_content_create(&(MxContentDesc){.root_directory = test_source_path("games/fps/content")});
    int count = 0;
    for (const char *name = "levels/dock"; name; count++) {
        const Level *shipped = level_load(content, name);
        assert_ok(shipped);
        assert_ok(world = world_create(shipped, FIRST_LOADOUT, 0));
        for (const Thing *thing = shipped->things; thing < shipped->things + shipped->thing_count; thing++) {
            if (thing->type == THING_PROP) continue;
            MxCollisionShape body = mx_collision_shape_sphere(mx_vec3_add_scaled(thing->position, MX_VEC3_UP, 1), 0.5f);
            if (!mx_collision_world_overlap(world->collision, body, &(MxCollisionFilter){.mask = LAYER_LEVEL}, NULL, 0))
                continue;
            fail_msg("%s: cell %d, %d", name, thing->cell.x, thing->cell.y);
        }
        stop(NULL);
        name = shipped->levels.items[shipped->next].name;
    }
    assert_int_equal(count, 3);
    mx_content_destroy(content);
}

#define TEST(name) cmocka_unit_test_teardown(name, stop)

TEST_MAIN(TEST(a_bad_level_is_reported_by_line), TEST(a_level_reads_the_same_however_it_is_saved),
          TEST(an_error_in_an_included_file_names_that_file), TEST(a_failed_allocation_is_an_error_and_leaks_nothing),
          TEST(the_player_walks_sprints_jumps_and_climbs), TEST(a_parapet_cannot_be_jumped),
          TEST(a_locked_door_needs_its_key), TEST(pickups_are_taken_only_when_of_use),
          TEST(the_nearest_thing_takes_an_instant_shot), TEST(walls_and_doors_stop_every_weapon),
          TEST(a_bolt_takes_time_and_its_blast_spreads), TEST(barrels_set_each_other_off),
          TEST(an_empty_weapon_gives_way_and_the_rifle_recharges), TEST(each_enemy_notices_kills_and_can_be_killed),
          TEST(each_enemy_finds_its_way_round_walls_and_through_doors),
          TEST(a_safe_start_lasts_until_the_player_fires_or_leaves_it),
          TEST(a_harder_game_kills_sooner_and_has_tougher_robots), TEST(nothing_in_the_three_levels_is_inside_a_prop))
