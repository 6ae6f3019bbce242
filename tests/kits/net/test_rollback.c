#include "lan.h"

#include <manx/game.h>

#include <string.h>

#define PERFECT ((MxSimulatedLinkDesc){0})

typedef struct Machine {
    uint64_t hash; // the state: of every step so far
    MxRollback *rollback;
    MxRandom bot;
    MxNetInput input;
    int fault_at; // an Update that goes wrong here, if not 0
    MxGame *game;
    int loud_count; // Updates that were not simulated in silence
} Machine;

typedef struct Match {
    Lan lan;
    Machine machines[MAX_MACHINES];
} Match;

static void advance(const MxRollbackStep *step, void *user) {
    Machine *machine = user;
    uint64_t hash = machine->hash + (uint64_t)step->update + (step->update && step->update == machine->fault_at);
    for (int player = 0; player < step->player_count; player++) {
        uint64_t words[4];
        memcpy(words, &step->inputs[player], sizeof(MxNetInput));
        memcpy(words + 2, &step->previous[player], sizeof(MxNetInput));
        for (int i = 0; i < 4; i++) hash = (hash ^ hash >> 29 ^ words[i]) * 0x100000001B3 + step->dropped[player];
    }
    machine->hash = hash;
    machine->loud_count += !step->resimulating;
    if (machine->game) assert_int_equal(mx_game_is_resimulating(machine->game), step->resimulating);
}

static uint64_t checksum(void *user) {
    return ((Machine *)user)->hash;
}

static bool describe(MxSnapshot *snapshot, void *user) {
    return MX_SNAPSHOT_FIELD(snapshot, ((Machine *)user)->hash);
}

static MxRollbackStatus status_of(const Match *match, int machine) {
    return mx_rollback_status(match->machines[machine].rollback);
}

static void start(Match *match, MxSimulatedLinkDesc link, int players, int spectators, MxRollbackDesc desc) {
    *match = (Match){lan_create(link, (MxNetworkSessionDesc){.seed = 5, .max_spectators = 2}, players - 1)};
    for (int i = 0; i < spectators; i++) lan_add(&match->lan, (MxNetworkSessionDesc){.spectator = true});
    assert_ok(mx_network_session_start_game(match->lan.sessions[0]));
    lan_run(&match->lan, 3);
    desc.advance = advance;
    desc.checksum = checksum;
    desc.describe = describe;
    for (int i = 0; i < match->lan.count; i++) {
        desc.session = match->lan.sessions[i];
        desc.user = &match->machines[i];
        match->machines[i] = (Machine){.bot = mx_random((uint64_t)i), .game = desc.game};
        assert_ok(match->machines[i].rollback = mx_rollback_create(&desc));
    }
}

static void step(Machine *machine, int last) {
    if (mx_random_int(&machine->bot, 0, 6) == 0) {
        machine->input.buttons = mx_random_next(&machine->bot);
        machine->input.axes[mx_random_int(&machine->bot, 0, 4)] = (int16_t)mx_random_int(&machine->bot, -32768, 32768);
        machine->input.motions[1] = (int16_t)mx_random_int(&machine->bot, -99, 99);
    }
    bool goes_on = mx_rollback_status(machine->rollback).update_count < last;
    assert_ok(goes_on ? mx_rollback_update(machine->rollback, &machine->input) : mx_rollback_poll(machine->rollback));
}

// Whether all have settled at `last` Updates.
static bool tick(Match *match, int last) {
    bool settled = true;
    mx_simulated_link_advance(match->lan.link, TICK);
    for (int i = 0; i < match->lan.count; i++) {
        step(&match->machines[i], last);
        MxRollbackStatus status = status_of(match, i);
        settled &= status.settled && status.update_count == last;
    }
    return settled;
}

// Returns the ticks that it took.
static int play_to(Match *match, int last) {
    int ticks = 0;
    while (!tick(match, last)) assert_true(++ticks < 2 * last + 1000);
    return ticks;
}

static void finish(Match *match) {
    for (int i = 0; i < match->lan.count; i++) mx_rollback_destroy(match->machines[i].rollback);
    lan_destroy(&match->lan);
}

static MxRollbackStatus replay(const char *path, Machine *machine) {
    MxMatchRecording *recording = mx_match_recording_load(path);
    assert_ok(recording);
    MxRollback *rollback = mx_rollback_create(
        &(MxRollbackDesc){.replay = recording, .user = machine, .advance = advance, .checksum = checksum});
    while (!mx_rollback_status(rollback).finished) assert_ok(mx_rollback_update(rollback, NULL));
    MxRollbackStatus status = mx_rollback_status(rollback);
    mx_rollback_destroy(rollback);
    mx_match_recording_destroy(recording);
    return status;
}

// The replay never guesses, so it is what the match should have come to.
static void expect_replay_to_agree(const Match *match, int machine) {
    Machine alone = {0};
    assert_ok(mx_rollback_save_recording(match->machines[machine].rollback, test_temp_path("a.match")));
    assert_false(replay(test_temp_path("a.match"), &alone).desynced);
    assert_true(alone.hash == match->machines[machine].hash);
}

static void four_players_and_a_spectator_agree_over_a_bad_link(void **state) {
    Match match;
    start(&match, BAD_LINK(1), 4, 1, (MxRollbackDesc){.input_delay = 3, .max_prediction = 30});
    assert_in_range(play_to(&match, 20000), 20000, 20400);
    for (int i = 0; i < 5; i++) {
        assert_true(match.machines[i].hash == match.machines[0].hash);
        assert_false(status_of(&match, i).desynced);
        assert_int_equal(match.machines[i].loud_count, 20000);
        assert_in_range(status_of(&match, i).longest_rollback, i < 4 ? 8 : 0, i < 4 ? 30 : 0);
    }
    expect_replay_to_agree(&match, 4);
    finish(&match);
}

static void any_delay_and_prediction_come_to_one_state(void **state) {
    MxRandom random = mx_random(1);
    for (int round = 0; round < 12; round++) {
        Match match;
        MxSimulatedLinkDesc link = BAD_LINK((uint64_t)round);
        link.latency = mx_random_float(&random, 0, 0.03f);
        link.loss = mx_random_float(&random, 0, 0.3f);
        MxRollbackDesc desc = {.input_delay = mx_random_int(&random, 0, 16), .max_prediction = 1 + round * 2};
        start(&match, link, 2 + round % 3, round % 2, desc);
        for (int ticks = 0; !tick(&match, 300); ticks++) assert_true(ticks < 10000);
        for (int i = 0; i < match.lan.count; i++) assert_true(match.machines[i].hash == match.machines[0].hash);
        expect_replay_to_agree(&match, 1);
        finish(&match);
    }
}

static void enough_delay_needs_no_rollback(void **state) {
    Match match;
    start(&match, (MxSimulatedLinkDesc){.latency = 0.04f}, 2, 0, (MxRollbackDesc){.input_delay = 4});
    play_to(&match, 600);
    assert_int_equal(status_of(&match, 0).rollback_count + status_of(&match, 1).rollback_count, 0);
    assert_int_equal(status_of(&match, 0).wait_count + status_of(&match, 1).wait_count, 0);
    finish(&match);
}

static void a_machine_that_is_ahead_or_fast_yields(void **state) {
    for (int fast = 0; fast < 2; fast++) {
        Match match;
        start(&match, (MxSimulatedLinkDesc){.latency = 0.05f}, 2, 0, (MxRollbackDesc){.max_prediction = 30});
        for (int i = 0; i < 15; i++) step(&match.machines[fast], INT32_MAX);
        for (int i = 0; i < 3000; i++) {
            tick(&match, INT32_MAX);
            if (i % 100 == 0) step(&match.machines[fast], INT32_MAX);
        }
        assert_near(status_of(&match, fast).update_count, status_of(&match, !fast).update_count, 2);
        assert_in_range(status_of(&match, !fast).wait_count, 0, 3);
        finish(&match);
    }
}

static void the_rest_play_on_after_a_drop(void **state) {
    Match match;
    start(&match, BAD_LINK(2), 4, 1, (MxRollbackDesc){.input_delay = 2});
    for (int i = 0; i < 200; i++) tick(&match, 1000);
    mx_simulated_link_cut(match.lan.link, 2);
    for (int i = 0; i < 5 * 60; i++) tick(&match, 1000);
    for (int i = 0; i < 5; i++) assert_int_equal(status_of(&match, i).dropped[2], i != 2);
    assert_true(status_of(&match, 2).dropped[0]);
    play_to(&match, 1000);
    for (int i = 0; i < 5; i++) assert_int_equal(match.machines[i].hash == match.machines[0].hash, i != 2);
    for (int i = 0; i < 5; i++) expect_replay_to_agree(&match, i);

    mx_simulated_link_cut(match.lan.link, 0);
    for (int i = 0; i < 6 * 60; i++) tick(&match, 2000);
    assert_true(status_of(&match, 4).finished);
    assert_true(status_of(&match, 1).confirmed_count > 1060);
    finish(&match);
}

static void a_desync_is_reported_on_both_sides_with_their_recordings(void **state) {
    Match match;
    start(&match, BAD_LINK(3), 2, 0, (MxRollbackDesc){.desync_folder = test_temp_path("faults")});
    match.machines[1].fault_at = 123;
    play_to(&match, 300);
    assert_contains(test_log(), "desync: after 130 Updates, the state differs from that of Guest 1 (gamer 1)");
    for (int i = 0; i < 2; i++) {
        assert_true(status_of(&match, i).desynced);
        assert_int_equal(status_of(&match, i).desync_update, 130);
        assert_int_equal(status_of(&match, i).desync_gamer, !i);
        MxRollbackStatus status = replay(test_temp_path(test_format("faults/desync-gamer-%d.match", i)), &(Machine){0});
        assert_int_equal(status.desync_update, i ? 130 : 0);
    }
    finish(&match);
}

// A packet of game 1, with an input of player `speaker`'s for Update 0, or that player's drop.
static void forge(Match *match, uint32_t sequence, int speaker, bool drops) {
    MxPacketWriter writer = {0};
    mx_packet_writer_u8(&writer, 10);
    mx_packet_writer_u32(&writer, sequence);
    mx_packet_writer_u32(&writer, 1);
    mx_packet_writer_bytes(&writer, mx_bytes((uint8_t[15]){0}, 15));
    for (int player = 0; player < 3; player++) {
        bool has_input = player == speaker && !drops;
        mx_packet_writer_i32(&writer, 0);
        mx_packet_writer_i32(&writer, player == speaker && drops ? 0 : INT32_MAX);
        mx_packet_writer_i32(&writer, 0);
        mx_packet_writer_u8(&writer, has_input);
        if (has_input) mx_packet_writer_bytes(&writer, mx_bytes("\x40\1\2\3\4", 5));
    }
    lan_inject(&match->lan, 1, writer.data, writer.length);
    assert_ok(mx_rollback_poll(match->machines[0].rollback));
}

static void a_guest_cannot_speak_for_another_player(void **state) {
    Match match;
    start(&match, PERFECT, 3, 0, (MxRollbackDesc){0});
    forge(&match, 50, 2, false);
    forge(&match, 51, 0, false);
    forge(&match, 52, 2, true);
    assert_int_equal(mx_network_session_rejected_count(match.lan.sessions[0]), 3);
    forge(&match, 53, -1, false); // shows that the rest of each was well formed
    assert_int_equal(mx_network_session_rejected_count(match.lan.sessions[0]), 3);
    play_to(&match, 100);
    assert_true(match.machines[0].hash == match.machines[2].hash && !status_of(&match, 0).dropped[2]);
    finish(&match);
}

static void a_second_game_starts_afresh_and_the_game_is_told_of_resimulation(void **state) {
    MxGame *game = mx_game_create(&(MxGameDesc){.width = 16, .height = 16, .headless = true}, 0, NULL);
    assert_ok(game);
    Match match;
    start(&match, BAD_LINK(4), 2, 0, (MxRollbackDesc){.game = game});
    for (int i = 0; i < 100; i++) tick(&match, 1000);
    assert_true(status_of(&match, 0).rollback_count > 0);
    assert_ok(mx_network_session_end_game(match.lan.sessions[0]) &&
              mx_network_session_start_game(match.lan.sessions[0]));
    for (int i = 0; i < 2; i++) {
        Machine *machine = &match.machines[i];
        for (int ticks = 0; i == 1 && ticks < 120; ticks++) tick(&match, 1000); // the guest is still in the first
        mx_rollback_destroy(machine->rollback);
        machine->hash = 0;
        machine->rollback = mx_rollback_create(&(MxRollbackDesc){
            match.lan.sessions[i], .user = machine, .advance = advance, .describe = describe, .game = game});
    }
    play_to(&match, 200);
    assert_true(match.machines[0].hash == match.machines[1].hash);
    finish(&match);
    mx_game_destroy(game);
}

static void a_recording_reads_however_it_was_saved_and_errors_have_a_line(void **state) {
    const char *text = "\xEF\xBB\xBFMANX-MATCH 1\r\n# note\r\nseed\t7\r\nplayer  #1 Bö \r\n\r\nupdates 3\r\n2 Drop 0";
    MxMatchRecording *recording = mx_match_recording_decode(mx_bytes(text, strlen(text)), "a.match");
    assert_ok(recording);
    assert_string_equal(mx_match_recording_info(recording)->gamertags[0], "#1 Bö");
    assert_true(mx_match_recording_info(recording)->seed == 7 && mx_match_recording_update_count(recording) == 3);
    mx_match_recording_destroy(recording);

    const char *cases[][2] = {
        {"0 key W down", "a.match:1: not a match"},
        {"manx-match 2", "a later Manx"},
        {"manx-match 1\nplayer A", "ends before"},
        {"manx-match 1\nplayer A\nupdates 99999999", "a.match:3: the count of Updates"},
        {"manx-match 1\nplayer A\nupdates 5\n1 drop 1", "a.match:4: the player"},
        {"manx-match 1\nplayer A\nupdates 5\n3 drop 0\n2 drop 0", "a.match:5: the Update"},
        {"manx-match 1\nplayer A\nupdates 5\n3 input 0 1 2", "a.match:4: an axis"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_null(mx_match_recording_decode(mx_bytes(cases[i][0], strlen(cases[i][0])), "a.match"));
        assert_error_contains(cases[i][1]);
    }
}

static void the_example_plays_from_its_action_map_and_replays(void **state) {
    const char *path = test_temp_path("duel.match");
    TestPlay played =
        TEST_PLAY("5 key Down down\n20 key Down up\n30 key W down\n400 end", "example-duel", "--save", path);
    assert_contains(test_read_text(path), "\n5 input 1 0 32767 0 0 0 0 0\n");
    assert_contains(test_read_text(path), "\n30 input 0 0 -32767 0 0 0 0 0\n");
    TestPlay replayed = TEST_PLAY("500 end", "example-duel", "--load", path),
             idle = TEST_PLAY("400 end", "example-duel");
    assert_true(json_equal(played.state, replayed.state));
    assert_false(json_equal(played.state, idle.state));
    assert_true(test_count_pixels(played.picture, 0xFFA500FF, 2) > 1000);
}

TEST_MAIN(cmocka_unit_test(four_players_and_a_spectator_agree_over_a_bad_link),
          cmocka_unit_test(any_delay_and_prediction_come_to_one_state),
          cmocka_unit_test(enough_delay_needs_no_rollback), cmocka_unit_test(a_machine_that_is_ahead_or_fast_yields),
          cmocka_unit_test(the_rest_play_on_after_a_drop),
          cmocka_unit_test(a_desync_is_reported_on_both_sides_with_their_recordings),
          cmocka_unit_test(a_guest_cannot_speak_for_another_player),
          cmocka_unit_test(a_second_game_starts_afresh_and_the_game_is_told_of_resimulation),
          cmocka_unit_test(a_recording_reads_however_it_was_saved_and_errors_have_a_line),
          cmocka_unit_test(the_example_plays_from_its_action_map_and_replays))
