#include "support/test.h"

#include "play.h"

#include <math.h>
#include <string.h>

#define STEP (1.0f / 60)
#define SMALL "--size", "400x300"

typedef struct Waypoint {
    MxVec2 point;
    bool uses;  // on arriving
    float wait; // seconds
} Waypoint;

static const char *temple(void) {
    return test_source_path("games/retro/content/temple.wad");
}

static Play *start_temple(void) {
    MxWad *wad = mx_wad_load((const char *[]){temple()}, 1);
    Play *play = play_create(wad, NULL, NULL, false, 0);
    mx_wad_destroy(wad);
    assert_ok(play);
    return play;
}

static float turn_toward(const Play *play, MxVec2 point) {
    MxVec2 way = mx_vec2_subtract(point, mx_vec3_xy(play_player(play)->position));
    return mx_wrap_angle(atan2f(way.y, way.x) - play_player(play)->angle);
}

// Shoots an enemy that is near and in sight. Returns whether there was one.
static bool fight(Play *play) {
    for (MxRetroActor actor = {0}; (actor = mx_retro_world_next_actor(play->world, actor)).id;) {
        const MxRetroActorState *enemy = mx_retro_actor_state(play->world, actor);
        MxVec3 eye = play_camera(play).position,
               way = mx_vec3_subtract(mx_vec3_add(enemy->position, mx_vec3(0, 0, 40)), eye);
        if (!(enemy->flags & MX_RETRO_ACTOR_ENEMY) || mx_vec3_length(way) > 550 ||
            !mx_retro_world_has_line_of_sight(play->world, eye, mx_vec3_add(eye, way)))
            continue;
        Intent intent = {.turn = turn_toward(play, mx_vec3_xy(enemy->position)), .fires = true};
        intent.look = atan2f(way.z, mx_vec2_length(mx_vec3_xy(way))) - play->pitch;
        return play_update(play, &intent, STEP);
    }
    return false;
}

static void go_to(Play *play, Waypoint waypoint) {
    for (int i = 0; mx_vec2_distance(mx_vec3_xy(play_player(play)->position), waypoint.point) > 20; i++) {
        if (play->outcome != OUTCOME_PLAYING) return;
        if (i > 3000) fail_msg("could not reach %g, %g", waypoint.point.x, waypoint.point.y);
        if (!fight(play)) play_update(play, &(Intent){.move = {0, 1}, .turn = turn_toward(play, waypoint.point)}, STEP);
    }
    play_update(play, &(Intent){.uses = waypoint.uses}, STEP);
    for (int i = (int)(waypoint.wait / STEP); i > 0; i--)
        if (!fight(play)) play_update(play, &(Intent){0}, STEP);
}

static void the_temple_can_be_won(void **state) {
    static const Waypoint to_the_key[] = {
        {{0, 200}, false, 0},    {{250, 416}, false, 0},  {{490, 416}, true, 2},  {{820, 416}, false, 0},
        {{900, 620}, false, 0},  {{1408, 520}, false, 0}, {{1408, 620}, true, 1}, {{1408, 690}, false, 5},
        {{1408, 830}, false, 0}, {{930, 816}, false, 0},
    };
    static const Waypoint to_the_exit[] = {
        {{-230, 416}, false, 0},  {{0, 680}, false, 0},     {{0, 826}, true, 2},     {{0, 1230}, false, 0},
        {{-280, 1230}, false, 0}, {{-280, 1312}, false, 0}, {{-362, 1312}, true, 1}, {{-250, 1390}, false, 0},
        {{0, 1390}, false, 0},    {{0, 1900}, false, 0},
    };
    Play *play = start_temple();
    int enemies = enemies_alive(play);
    uint64_t allocations = mx_memory_allocation_count();
    for (int i = 0; i < MX_COUNT_OF(to_the_key); i++) go_to(play, to_the_key[i]);
    assert_int_equal(play_player(play)->keys, MX_RETRO_KEY_BLUE);
    for (int i = 0; i < 100 && play_player(play)->position.x > 100; i++)
        play_update(play, &(Intent){.move = {0, 1}, .turn = turn_toward(play, mx_vec2(790, 800))}, STEP);
    assert_near(play_player(play)->position.y, 32, 1); // teleported
    for (int i = 0; i < MX_COUNT_OF(to_the_exit); i++) go_to(play, to_the_exit[i]);
    assert_int_equal(play->outcome, OUTCOME_WON);
    assert_true(enemies >= 10 && enemies_alive(play) <= 2);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_string_equal(test_log(), "");
    play_destroy(play);
}

static void the_door_stays_locked_and_the_guards_win_against_no_defence(void **state) {
    Play *play = start_temple();
    mx_retro_actor_set_position(play->world, play->player, mx_vec3(0, 826, 48));
    play_update(play, &(Intent){.uses = true}, STEP);
    assert_string_equal(play->message, "This needs the blue key");
    for (int i = 0; i < 30 * 60; i++) play_update(play, &(Intent){.move = {0, 1}}, STEP);
    assert_true(play_player(play)->position.y < 848);
    assert_int_equal(play->outcome, OUTCOME_LOST);
    play_destroy(play);
}

static void it_starts_behind_its_title_and_walking_begins_it(void **state) {
    TestPlay title = TEST_PLAY("5 end\n", "manx-retro", SMALL);
    assert_string_equal(test_json_string(title.state, "map"), "TEMPLE");
    assert_true(json_is_true(json_object_get(title.state, "in_menu")));
    assert_string_equal(title.run.errors, "");
    TestPlay walk =
        TEST_PLAY("0 key W down\n60 key W up\n90 mouse move 628 0\n91 mouse left down\n99 end\n", "manx-retro", SMALL);
    assert_near(test_json_element(walk.state, "position", 1), -144 + 230, 2);
    assert_near(test_json_number(walk.state, "angle"), 0.05, 0.05);
    assert_near(test_json_number(walk.state, "undrawn_pixels"), 0, 0);
    assert_near(test_json_number(walk.state, "charges"), 23, 0);
}

// The player's arrow is white.
static void tab_cycles_the_three_views(void **state) {
    const char *script = "0 key Left down\n20 key Left up\n";
    static const char *const views[] = {"world", "player", "first-person"};
    for (int i = 0; i < 3; i++) {
        script = test_format("%s%d key Tab down\n%d key Tab up\n", script, 30 + 2 * i, 31 + 2 * i);
        TestPlay play = TEST_PLAY(test_format("%s40 end\n", script), "manx-retro", "--wad", temple(), SMALL);
        assert_string_equal(test_json_string(play.state, "view"), views[i]);
        assert_int_equal(test_pixel(play.picture, 200, 147) == 0xFFFFFFFF, i == 1);
        assert_int_equal(test_count_pixels(play.picture, 0x100E1EFF, 0) > 100000, i < 2);
    }
}

static void bad_arguments_and_files_are_reported(void **state) {
    assert_int_equal(TEST_RUN("manx-retro", "--headless", "--wad").status, 2);
    TestRun run = TEST_RUN("manx-retro", "--headless", "--wad", temple(), "--wad", test_write_text("a.wad", "hello"));
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "a.wad: not a WAD file");
}

static void freedoom_is_offered_and_explored(void **state) {
    char *found = mx_wad_find_installed("freedoom1.wad");
    if (!found) skip();
    const char *path = test_format("%s", found);
    mx_free(found);
    TestPlay play = TEST_PLAY("1 key Down down\n2 key Down up\n3 key Enter down\n9 end\n", "manx-retro", SMALL);
    assert_string_equal(test_json_string(play.state, "map"), "E1M1");
    play = TEST_PLAY("2 end\n", "manx-retro", "--wad", path, "--map", "e1m4", SMALL);
    assert_string_equal(test_json_string(play.state, "map"), "E1M4");
    assert_near(test_json_element(play.state, "position", 0), 896, 0);
    assert_near(test_json_number(play.state, "angle"), 90, 0);
    assert_near(test_json_number(play.state, "undrawn_pixels"), 0, 0);
}

// Two maps of one room with Doom's textures, in which the north wall is an exit switch.
static const char *write_pwad(void) {
    static const char text[] = "thing { x = 64; y = 64; angle = 90; type = 1; }"
                               "vertex { x = 0; y = 0; } vertex { x = 0; y = 100; } vertex { x = 200; y = 100; }"
                               "linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 2; v2 = 0; sidefront = 0; }"
                               "linedef { v1 = 1; v2 = 2; sidefront = 0; special = 11; }"
                               "sidedef { sector = 0; texturemiddle = \"STARTAN3\"; }"
                               "sector { heightceiling = 96; texturefloor = \"FLAT1\"; textureceiling = \"FLAT1\"; }";
    struct {
        char magic[4];
        int32_t count, directory;
        struct {
            int32_t position, size;
            char name[8];
        } lumps[4];
        char text[sizeof text];
    } wad = {"PWAD",
             4,
             12,
             {{0, 0, "MAP05"}, {76, sizeof text, "TEXTMAP"}, {0, 0, "MAP06"}, {76, sizeof text, "TEXTMAP"}},
             ""};
    memcpy(wad.text, text, sizeof text);
    return test_write_bytes("mine.wad", &wad, sizeof wad);
}

static void a_pwad_alone_borrows_freedoom_and_its_exit_leads_on(void **state) {
    char *found = mx_wad_find_installed("freedoom2.wad");
    if (!found) skip();
    mx_free(found);
    TestPlay play = TEST_PLAY("2 key E down\n5 end\n", "manx-retro", "--wad", write_pwad(), SMALL);
    assert_string_equal(test_json_string(play.state, "map"), "MAP06");
    assert_near(test_json_element(play.state, "position", 0), 64, 0);
    assert_string_equal(play.run.errors, ""); // no texture is missing
}

TEST_MAIN(cmocka_unit_test(a_pwad_alone_borrows_freedoom_and_its_exit_leads_on),
          cmocka_unit_test(the_temple_can_be_won),
          cmocka_unit_test(the_door_stays_locked_and_the_guards_win_against_no_defence),
          cmocka_unit_test(it_starts_behind_its_title_and_walking_begins_it),
          cmocka_unit_test(tab_cycles_the_three_views), cmocka_unit_test(bad_arguments_and_files_are_reported),
          cmocka_unit_test(freedoom_is_offered_and_explored))
