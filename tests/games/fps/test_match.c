// The deathmatch: its rules, its snapshots, four machines on a bad link, and the game's flags and menus.
#include <stdlib.h>
#include <string.h>

#include "legend.h"
#include "match/match.h"
#include "support/test.h"

#define STEP (1 / 60.0f)

enum {
    MACHINES = 4,
    HELD_STEPS = 20
};

static MxContentManager *content;
static Level *own_level;
static World *worlds[MACHINES];
static Match matches[MACHINES];
static MxSimulatedLink *network;

static int stop(void **state) {
    for (int i = 0; i < MACHINES; i++) {
        match_close(&matches[i]);
        world_destroy(worlds[i]);
        worlds[i] = NULL;
    }
    mx_simulated_link_destroy(network);
    mx_content_destroy(content);
    level_destroy(own_level);
    network = NULL;
    content = NULL;
    own_level = NULL;
    return 0;
}

static const Level *arena(void) {
    if (!content)
        content = mx_content_create(&(MxContentDesc){.root_directory = test_source_path("games/fps/content")});
    const Level *level = level_load(content, "levels/arena");
    assert_ok(level);
    return level;
}

// Two players face each other along a corridor.
static World *start_duel(const char *row) {
    const char *text = test_format("thing < spawn facing west\n%s%s", LEGEND, row);
    assert_ok(own_level = level_parse(mx_bytes(text, strlen(text)), "duel.level"));
    assert_ok(worlds[0] = world_create_match(own_level, 2, 1));
    return worlds[0];
}

static void run(World *world, Command first, Command second, int steps) {
    for (int i = 0; i < steps; i++) world_step_match(world, (Command[]){first, second}, STEP);
}

static void fire_until_dead(World *world, Command first, Command second, int victim) {
    for (int i = 0; i < 600 && player_is_alive(&world->players[victim]); i++) run(world, first, second, 1);
    assert_false(player_is_alive(&world->players[victim]));
}

static const Command STAND = {0}, FIRE = {.fire = true};

static void a_frag_scores_and_its_victim_returns(void **state) {
    World *world = start_duel(".@. .<");
    const Player *killer = &world->players[0], *victim = &world->players[1];
    run(world, FIRE, STAND, 60);
    assert_true(killer->loadout.ammo[WEAPON_RIFLE] < 90);
    assert_near(victim->loadout.health, 100, 0); // a new arrival is shielded
    fire_until_dead(world, FIRE, STAND, 1);
    assert_int_equal(killer->frags, 1);
    assert_int_equal(victim->deaths, 1);
    assert_int_equal(victim->killer, 0);
    run(world, STAND, FIRE, 100);
    assert_near(killer->loadout.health, 100, 0); // the dead do not shoot
    run(world, STAND, STAND, 30);
    assert_near(victim->loadout.health, 100, 0);
    assert_near(mx_vec3_distance(player_position(killer), player_position(victim)), 4, 0.01);
}

static void ten_frags_win_a_round_and_another_follows(void **state) {
    World *world = start_duel(".@. .<");
    for (int i = 0; i < WINNING_FRAGS; i++) {
        run(world, STAND, STAND, 130);
        assert_int_equal(world->winner, NOBODY);
        world->players[1].loadout.ammo[WEAPON_RIFLE] = 90;
        fire_until_dead(world, STAND, FIRE, 0);
    }
    assert_int_equal(world->winner, 1);
    run(world, FIRE, FIRE, 400);
    assert_int_equal(world->players[1].frags, WINNING_FRAGS);
    assert_int_equal(world->players[0].frags, 0);
    run(world, STAND, STAND, 30);
    assert_int_equal(world->winner, NOBODY);
    assert_int_equal(world->players[1].frags, 0);
    assert_int_equal(world->players[1].rounds_won, 1);
}

static void a_barrel_scores_for_who_shot_it_and_comes_back(void **state) {
    World *world = start_duel(".@. . . . .b.<");
    int far = player_position(&world->players[1]).x < player_position(&world->players[0]).x, near = !far;
    Command commands[2] = {0};
    run(world, STAND, STAND, 100);
    mx_first_person_camera_look_at(&world->players[far].camera, mx_vec3_add(world->barrels[0].position, MX_VEC3_UP));
    world->players[near].loadout.health = 50;
    commands[far] = FIRE;
    for (int i = 0; i < 100 && world->barrels[0].health > 0; i++) run(world, commands[0], commands[1], 1);
    fire_until_dead(world, STAND, STAND, near);
    assert_int_equal(world->players[far].frags, 1);
    world_remove_player(world, near);
    run(world, STAND, STAND, 26 * 60);
    assert_false(world->barrels[0].is_gone);
    assert_false(player_is_alive(&world->players[near]));
}

static void a_map_needs_a_start_for_each_player(void **state) {
    start_duel(".@. .<");
    assert_null(world_create_match(own_level, 3, 1));
    assert_error_contains("3 players need a start and 2 spawns, and the map has 1");
}

static void only_events_that_are_new_are_told_after_a_rollback(void **state) {
    static News news;
    World *world = start_duel(".@. .<");
    const Event own = {EVENT_FIRE, .player = 0}, rival = {EVENT_FIRE, .player = 1};
    for (int pass = 0; pass < 3; pass++) {
        for (world->steps = 100; world->steps < 110; world->steps++) {
            world->events[0] = own;
            world->events[1] = rival;
            world->event_count = world->steps != 103 + pass ? 0 : pass ? 2 : 1;
            news_gather(&news, world, pass > 0);
        }
        news_publish(&news, world);
        assert_int_equal(world->event_count, pass < 2);
        if (pass < 2) assert_int_equal(world->events[0].player, pass);
    }
}

// Each machine has one bot, and they meet over the link.
static void connect_machines(const MxSimulatedLinkDesc *link, int input_delay) {
    assert_ok(network = mx_simulated_link_create(link));
    for (int i = 0; i < MACHINES; i++) {
        MxNetTransport transport = mx_simulated_link_transport(network);
        MatchPlan plan = {i ? MATCH_JOIN : MATCH_HOST, MACHINES, 1, "127.0.0.1", .input_delay = input_delay,
                          .transport = &transport};
        assert_ok(match_open(&matches[i], &plan, arena(), 7 + (uint64_t)i));
    }
    for (int tick = 0, begun = 0; begun < MACHINES; tick++) {
        assert_true(tick < 1000);
        mx_simulated_link_advance(network, STEP);
        for (int i = 0; i < MACHINES; i++) {
            Match *match = &matches[i];
            if (match->world) {
                assert_ok(mx_rollback_poll(match->rollback));
                continue;
            }
            Lobby lobby = match_gather(match);
            assert_ok(lobby != LOBBY_FAILED);
            if (lobby != LOBBY_READY) continue;
            assert_ok(worlds[i] = world_create_match(arena(), match->info.player_count, match->info.seed));
            assert_ok(match_begin(match, worlds[i]));
            begun++;
        }
    }
}

// Each change of a bot's command costs three machines a rollback, so for most of a long match they change it seldom.
static Command slow_command(const Match *match) {
    static Command held[MACHINES];
    static int asked_at[MACHINES];
    int player = match->first_local;
    if (asked_at[player] == match->world->steps) return (Command){.move = held[player].move}; // it had to wait
    asked_at[player] = match->world->steps;
    if (match->world->steps % HELD_STEPS == 0) {
        held[player] = bot_decide(&(Bot){.player = player}, match->world);
        held[player].turn = mx_vec2_scale(held[player].turn, 4.0f / HELD_STEPS);
        held[player].fire = true;
    }
    return held[player];
}

// Plays the first `count` machines up to a step, until none of them rests on a guess.
static void play_until(int count, int steps) {
    for (int tick = 0, settled = 0; settled < count; tick++) {
        assert_true(tick < 3 * steps);
        mx_simulated_link_advance(network, STEP);
        settled = 0;
        for (Match *match = matches; match < matches + count; match++) {
            bool is_there = match->world->steps == steps;
            Command command = match->plan.bots || is_there ? STAND : slow_command(match);
            assert_ok(is_there ? mx_rollback_poll(match->rollback) : match_update(match, &command));
            assert_ok(!match_has_diverged(match));
            settled += is_there && mx_rollback_status(match->rollback).settled;
        }
    }
    for (int i = 1; i < count; i++) assert_true(world_checksum(worlds[i]) == world_checksum(worlds[0]));
}

static const MxSimulatedLinkDesc BAD_LINK = {
    .seed = 20, .latency = 0.15f, .jitter = 0.02f, .loss = 0.1f, .reordering = 0.05f};

static void four_bots_on_a_bad_link_end_in_the_same_state(void **state) {
    const int steps = 20000;
    connect_machines(&BAD_LINK, 2);
    play_until(MACHINES, 30 * HELD_STEPS);
    for (int i = 0; i < MACHINES; i++) matches[i].plan.bots = 0;
    play_until(MACHINES, steps);
    int frags = 0;
    for (int i = 0; i < MACHINES; i++) {
        MxRollbackStatus status = mx_rollback_status(matches[i].rollback);
        assert_true(status.rollback_count > 1000 && status.longest_rollback >= 8);
        assert_false(worlds[0]->players[i].has_left);
        frags += worlds[0]->players[i].frags + worlds[0]->players[i].rounds_won * WINNING_FRAGS;
    }
    assert_true(frags >= WINNING_FRAGS);

    // The same input with no guessing at all.
    uint64_t expected = world_checksum(worlds[0]);
    const char *path = test_temp_path("bots.match");
    assert_ok(mx_rollback_save_recording(matches[2].rollback, path));
    stop(NULL);
    assert_ok(match_open(matches, &(MatchPlan){MATCH_REPLAY, .recording = path}, arena(), 0));
    assert_ok(match_gather(matches) == LOBBY_READY);
    assert_ok(worlds[0] = world_create_match(arena(), matches->info.player_count, matches->info.seed));
    assert_ok(match_begin(matches, worlds[0]));
    for (int i = 0; i < steps; i++) assert_ok(match_update(matches, &STAND));
    assert_true(match_is_over(matches) && !match_has_diverged(matches));
    assert_true(world_checksum(worlds[0]) == expected);
}

static void the_rest_play_on_when_a_player_drops(void **state) {
    connect_machines(&BAD_LINK, 2);
    play_until(MACHINES, 100);
    mx_simulated_link_cut(network, 3);
    play_until(3, 500);
    for (int i = 0; i < MACHINES; i++) assert_int_equal(worlds[1]->players[i].has_left, i == matches[3].first_local);
}

// The state after a run, with nothing drawn but a small last frame.
#define SIMULATE(...) \
    simulate(TEST_RUN("manx-fps", "--headless", "--no-draw", "--size", "160x120", "--state", "end.json", __VA_ARGS__))

static json_t *simulate(TestRun run) {
    assert_string_equal(run.errors, "");
    assert_int_equal(run.status, 0);
    return test_read_json(test_temp_path("end.json"));
}

static json_t *player_in(const json_t *state, int number) {
    return json_array_get(json_object_get(state, "players"), (size_t)number);
}

static const char *write_duel(void) {
    return test_write_text("duel.level", "thing < spawn facing west\n" LEGEND ".@. . .<");
}

static void each_player_at_a_screen_has_a_view_and_a_device(void **state) {
    TestPlay play = TEST_PLAY("1 pad 0 RightTrigger 1\n200 end\n", "manx-fps", "--players", "2", "--size", "640x360",
                              "--no-draw", "--record-match", "duel.match", write_duel());
    assert_near(test_json_number(player_in(play.state, 0), "deaths"), 1, 0);
    assert_near(test_json_number(player_in(play.state, 1), "frags"), 1, 0);
    const uint32_t ammo = 0x59D9FFFF, gap = 0x000000FF;
    assert_int_equal(test_pixel(play.picture, 320, 100), gap);
    int gauges[2] = {0};
    for (int i = 0; i < 640 * 40; i++)
        gauges[i % 640 / 320] += test_pixel(play.picture, i % 640, 320 + i / 640) == ammo;
    assert_true(gauges[1] > 20 && gauges[0] > gauges[1]); // only the second player has fired

    json_t *replayed = SIMULATE("--replay-match", "duel.match", write_duel());
    assert_near(test_json_number(replayed, "steps"), 200, 0);
    assert_string_equal(test_json_string(replayed, "checksum"), test_json_string(play.state, "checksum"));
    TestRun run = TEST_RUN("manx-fps", "--headless", "--replay-match", "duel.match");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "duel.match: it was played on another level");
}

static void the_menus_start_a_match_that_goes_back_in_time(void **state) {
    const char *script = test_write_text("menus.input", "1 key M down\n3 key Enter down\n4 key Enter up\n5 key W down\n"
                                                        "400 key Escape down\n420 end\n");
    json_t *end = SIMULATE("--input", script, "--sync-test", "3");
    assert_string_equal(test_json_string(end, "screen"), "match pause");
    assert_string_equal(test_json_string(end, "level"), "The Ring");
    assert_near(test_json_number(end, "steps"), 397, 0);
}

static void wrong_flags_are_wrong_usage(void **state) {
    const char *const cases[][3] = {{"--players", "5", "from 2 to 4"},
                                    {"--host", "65536", "from 0 to 65535"},
                                    {"--join", ":80", "is not an address"},
                                    {"--delay", NULL, "needs a value"}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        TestRun run = TEST_RUN("manx-fps", cases[i][0], cases[i][1]);
        assert_int_equal(run.status, 2);
        assert_contains(run.errors, cases[i][2]);
    }
}

#define TEST(name) cmocka_unit_test_teardown(name, stop)

TEST_MAIN(TEST(a_frag_scores_and_its_victim_returns), TEST(ten_frags_win_a_round_and_another_follows),
          TEST(a_barrel_scores_for_who_shot_it_and_comes_back), TEST(a_map_needs_a_start_for_each_player),
          TEST(only_events_that_are_new_are_told_after_a_rollback), TEST(four_bots_on_a_bad_link_end_in_the_same_state),
          TEST(the_rest_play_on_when_a_player_drops), TEST(each_player_at_a_screen_has_a_view_and_a_device),
          TEST(the_menus_start_a_match_that_goes_back_in_time), TEST(wrong_flags_are_wrong_usage))
