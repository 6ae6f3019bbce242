#include "lan.h"

#include <manx/platform/clock.h>

#include <string.h>

#define PERFECT ((MxSimulatedLinkDesc){0})
#define PLAIN ((MxNetworkSessionDesc){0})

static int count_events(MxNetworkSession *session, MxNetworkSessionEventType type) {
    int count = 0;
    for (MxNetworkSessionEvent event; mx_network_session_next_event(session, &event);) count += event.type == type;
    return count;
}

static void send_number(MxNetworkSession *session, int number, MxSendDataOptions options, int recipient) {
    MxPacketWriter writer = {0};
    mx_packet_writer_i32(&writer, number);
    assert_ok(mx_network_session_send_data(session, &writer, options, recipient));
}

static void a_packet_reads_back_and_stops_at_its_end(void **state) {
    static MxPacketWriter writer;
    static MxPacketReader reader;
    MxMatrix matrix = mx_matrix_create_translation(mx_vec3(1, 2, 3));
    mx_packet_writer_u16(&writer, 0x1234);
    mx_packet_writer_i32(&writer, -5);
    mx_packet_writer_u64(&writer, UINT64_MAX - 1);
    mx_packet_writer_f64(&writer, 0.1);
    mx_packet_writer_string(&writer, "né");
    mx_packet_writer_matrix(&writer, matrix);
    mx_packet_writer_color(&writer, (MxColor){1, 2, 3, 4});
    assert_memory_equal(writer.data, "\x34\x12\xFB\xFF\xFF\xFF", 6);
    memcpy(reader.data, writer.data, reader.length = writer.length);

    char text[4];
    assert_int_equal(mx_packet_reader_u16(&reader), 0x1234);
    assert_int_equal(mx_packet_reader_i32(&reader), -5);
    assert_true(mx_packet_reader_u64(&reader) == UINT64_MAX - 1);
    assert_near(mx_packet_reader_f64(&reader), 0.1, 1e-17);
    size_t string_at = reader.position;
    assert_true(mx_packet_reader_string(&reader, text, sizeof text));
    assert_string_equal(text, "né");
    MxMatrix got = mx_packet_reader_matrix(&reader);
    assert_memory_equal(&got, &matrix, sizeof got);
    assert_int_equal(mx_packet_reader_color(&reader).a, 4);
    assert_false(reader.failed);
    assert_int_equal(mx_packet_reader_u8(&reader), 0);
    assert_true(reader.failed);

    reader.failed = false;
    reader.position = string_at;
    assert_false(mx_packet_reader_string(&reader, text, 3));
    assert_string_equal(text, "");
    mx_packet_writer_bytes(&writer, mx_bytes(reader.data, MX_PACKET_MAX_SIZE));
    assert_true(writer.failed);
}

static void a_lobby_goes_through_a_game_and_back(void **state) {
    Lan lan = lan_create(BAD_LINK(1), (MxNetworkSessionDesc){.seed = 9, .properties = {4}, .max_spectators = 1}, 2);
    MxNetworkSession *host = lan.sessions[0], *guest = lan.sessions[2];
    lan_add(&lan, (MxNetworkSessionDesc){.spectator = true});
    for (int i = 0; i < 3; i++) {
        assert_false(mx_network_session_is_everyone_ready(host));
        mx_network_session_set_ready(lan.sessions[i], true);
        lan_run(&lan, 3);
    }
    assert_true(mx_network_session_is_everyone_ready(host) && mx_network_session_is_everyone_ready(guest));
    assert_int_equal(count_events(guest, MX_NETWORK_SESSION_EVENT_TYPE_GAMER_JOINED), 4);
    assert_string_equal(mx_network_session_gamer(guest, 1)->gamertag, "Guest 1");
    assert_near(mx_network_session_gamer(guest, 0)->roundtrip_time, 0.33, 0.06);
    assert_false(mx_network_session_start_game(guest));

    assert_ok(mx_network_session_set_property(host, 1, -7) && mx_network_session_start_game(host));
    lan_run(&lan, 2);
    assert_int_equal(count_events(guest, MX_NETWORK_SESSION_EVENT_TYPE_GAME_STARTED), 1);
    assert_int_equal(mx_network_session_player_count(guest), 3);
    assert_int_equal(mx_network_session_local_gamer(guest)->player, 2);
    assert_int_equal(mx_network_session_local_gamer(lan.sessions[3])->player, -1);
    assert_int_equal(mx_network_session_seed(guest), 9);
    assert_int_equal(mx_network_session_property(guest, 0) + mx_network_session_property(guest, 1), -3);
    assert_int_equal(mx_network_session_end_reason(lan_add(&lan, PLAIN)),
                     MX_NETWORK_SESSION_END_REASON_SESSION_NOT_JOINABLE);

    assert_ok(mx_network_session_end_game(host) && mx_network_session_remove_gamer(host, 1));
    lan_run(&lan, 2);
    assert_int_equal(mx_network_session_state(guest), MX_NETWORK_SESSION_STATE_LOBBY);
    assert_false(mx_network_session_local_gamer(guest)->is_ready);
    assert_int_equal(count_events(guest, MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT), 1);
    assert_int_equal(mx_network_session_end_reason(lan.sessions[1]), MX_NETWORK_SESSION_END_REASON_REMOVED_BY_HOST);
    lan_destroy(&lan);
}

static void each_send_option_keeps_its_promise(void **state) {
    enum {
        SENT = 300
    };
    for (int options = 0; options <= MX_SEND_DATA_OPTIONS_RELIABLE_IN_ORDER; options++) {
        Lan lan = lan_create(BAD_LINK(2), PLAIN, 2);
        for (int i = 0; i < SENT; i++) {
            send_number(lan.sessions[1], i, (MxSendDataOptions)options, 2);
            lan_run(&lan, TICK);
        }
        lan_run(&lan, 3);
        MxPacketReader reader;
        bool seen[SENT] = {0}, in_order = true;
        int count = 0, last = -1, sender;
        for (; mx_network_session_receive_data(lan.sessions[2], &reader, &sender); count++) {
            int number = mx_packet_reader_i32(&reader);
            assert_int_equal(sender, 1);
            assert_false(seen[number]);
            seen[number] = true;
            in_order &= number > last;
            last = number;
        }
        assert_true(options & MX_SEND_DATA_OPTIONS_RELIABLE ? count == SENT : count > SENT / 4 && count < SENT);
        assert_int_equal(in_order, options != MX_SEND_DATA_OPTIONS_NONE);
        assert_false(mx_network_session_receive_data(lan.sessions[0], &reader, NULL));
        lan_destroy(&lan);
    }
}

static void expect_refusal(Lan *lan, MxNetworkSessionDesc desc, MxNetworkSessionEndReason reason, const char *text) {
    MxNetworkSession *session = lan_add(lan, desc);
    assert_int_equal(mx_network_session_end_reason(session), reason);
    assert_contains(mx_network_session_end_message(session), text);
}

static void a_refusal_names_its_cause(void **state) {
    MxNetworkSessionDesc good = {.content_version = "1.2", .password = "sesame", .max_gamers = 2};
    Lan lan = lan_create(BAD_LINK(3), good, 0);
    expect_refusal(&lan, (MxNetworkSessionDesc){.game = "Other"}, MX_NETWORK_SESSION_END_REASON_DIFFERENT_GAME,
                   "game is \"Test\", and this one is \"Other\"");
    expect_refusal(&lan, (MxNetworkSessionDesc){.content_version = "1.3"},
                   MX_NETWORK_SESSION_END_REASON_DIFFERENT_CONTENT, "version is \"1.2\", and this one's is \"1.3\"");
    expect_refusal(&lan, (MxNetworkSessionDesc){.content_version = "1.2", .password = "Sesame"},
                   MX_NETWORK_SESSION_END_REASON_WRONG_PASSWORD, "password");
    expect_refusal(&lan, (MxNetworkSessionDesc){.address = "127.0.0.1:9"},
                   MX_NETWORK_SESSION_END_REASON_SESSION_NOT_FOUND, "127.0.0.1:9");
    assert_int_equal(mx_network_session_gamer_count(lan.sessions[0]), 1);
    assert_int_equal(mx_network_session_state(lan_add(&lan, good)), MX_NETWORK_SESSION_STATE_LOBBY);
    expect_refusal(&lan, good, MX_NETWORK_SESSION_END_REASON_SESSION_FULL, "full");
    good.spectator = true;
    expect_refusal(&lan, good, MX_NETWORK_SESSION_END_REASON_SESSION_FULL, "full");
    lan_destroy(&lan);
}

static void another_protocol_is_refused_by_number(void **state) {
    MxSimulatedLink *link = mx_simulated_link_create(NULL);
    MxNetTransport host = mx_simulated_link_transport(link), guest = mx_simulated_link_transport(link);
    assert_ok(host.listen(host.user, NULL, &(int){MX_NET_DEFAULT_PORT}));
    MxNetworkSession *session =
        mx_network_session_join(&(MxNetworkSessionDesc){.game = "Test", .address = "host", .transport = &guest});
    assert_ok(host.send(host.user, 0, mx_bytes("\0\x07\0anything", 11), true));
    mx_network_session_update(session);
    assert_int_equal(mx_network_session_end_reason(session), MX_NETWORK_SESSION_END_REASON_DIFFERENT_PROTOCOL);
    assert_contains(mx_network_session_end_message(session), "protocol version is 7, and this one's is 1");
    mx_network_session_destroy(session);
    mx_simulated_link_destroy(link);
}

static void bad_descriptions_are_refused_and_release_the_transport(void **state) {
    const struct {
        MxNetworkSessionDesc desc;
        const char *error;
    } cases[] = {
        {{.game = ""}, "name of its game"},
        {{"Test", .gamertag = "two\nlines"}, "gamertag"},
        {{"Test", .address = "here:http"}, "HOST:PORT"},
        {{"Test", .port = 70000}, "not a port"},
        {{"Test", .max_gamers = 16, .max_spectators = 1}, "from 1 to 16"},
    };
    MxSimulatedLink *link = mx_simulated_link_create(NULL);
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        MxNetTransport transport = mx_simulated_link_transport(link);
        MxNetworkSessionDesc desc = cases[i].desc;
        desc.transport = &transport;
        assert_null(mx_network_session_create(&desc));
        assert_error_contains(cases[i].error);
    }
    mx_simulated_link_destroy(link);
}

static void a_silent_machine_is_reported_within_five_seconds(void **state) {
    Lan lan = lan_create(BAD_LINK(4), PLAIN, 2);
    lan_run(&lan, 60);
    assert_int_equal(count_events(lan.sessions[2], MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT), 0);
    mx_simulated_link_cut(lan.link, 1);
    lan_run(&lan, 5);
    assert_int_equal(count_events(lan.sessions[0], MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT), 1);
    assert_int_equal(count_events(lan.sessions[2], MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT), 1);
    assert_int_equal(mx_network_session_end_reason(lan.sessions[1]), MX_NETWORK_SESSION_END_REASON_DISCONNECTED);
    mx_network_session_destroy(lan.sessions[0]);
    lan.sessions[0] = NULL;
    lan_run(&lan, 2);
    assert_int_equal(mx_network_session_end_reason(lan.sessions[2]), MX_NETWORK_SESSION_END_REASON_HOST_ENDED_SESSION);
    lan_destroy(&lan);
}

static void a_finder_lists_lobbies_of_its_own_game(void **state) {
    Lan lan = lan_create(PERFECT, (MxNetworkSessionDesc){.gamertag = "Ann", .password = "x", .properties = {3}}, 1);
    MxNetTransport transports[] = {mx_simulated_link_transport(lan.link), mx_simulated_link_transport(lan.link)};
    MxNetworkSessionFinder *finder = mx_network_session_find(&(MxNetworkSessionDesc){"Test", .transport = transports});
    MxNetworkSessionFinder *other = mx_network_session_find(&(MxNetworkSessionDesc){"No", .transport = transports + 1});
    lan_run(&lan, TICK);
    mx_network_session_finder_update(finder);
    mx_network_session_finder_update(other);
    assert_int_equal(mx_network_session_finder_count(other), 0);
    assert_int_equal(mx_network_session_finder_count(finder), 1);
    const MxAvailableNetworkSession *found = mx_network_session_finder_at(finder, 0);
    assert_string_equal(found->host_gamertag, "Ann");
    assert_true(found->has_password && found->current_gamer_count == 2 && found->open_gamer_slots == 2);
    assert_true(found->properties[0] == 3 && found->port == MX_NET_DEFAULT_PORT);

    assert_ok(mx_network_session_start_game(lan.sessions[0]));
    for (int second = 0; second < 4; second++) {
        lan_run(&lan, 1);
        mx_network_session_finder_update(finder);
    }
    assert_int_equal(mx_network_session_finder_count(finder), 0);
    mx_network_session_finder_destroy(finder);
    mx_network_session_finder_destroy(other);
    lan_destroy(&lan);
}

static void malformed_oversized_and_repeated_packets_are_dropped(void **state) {
    static uint8_t huge[MX_NET_MAX_MESSAGE + 1] = {5};
    Lan lan = lan_create(PERFECT, PLAIN, 2);
    lan_inject(&lan, 1, "", 0);
    lan_inject(&lan, 1, "\x63", 1);                                        // of no known kind
    lan_inject(&lan, 1, "\3\2\0", 3);                                      // a roster, which only a host sends
    lan_inject(&lan, 1, "\1\1\0", 3);                                      // a second join
    lan_inject(&lan, 1, "\5\x40!", 3);                                     // to nobody
    lan_inject(&lan, 1, huge, sizeof huge);                                // too much for a message,
    lan_inject(&lan, 1, huge, MX_NET_MAX_MESSAGE);                         // and for a packet
    for (int i = 0; i < 3; i++) lan_inject(&lan, 1, "\6\x20\0\0\0\2!", 7); // the same, thrice
    lan_run(&lan, 0.1);
    assert_int_equal(mx_network_session_rejected_count(lan.sessions[0]), 9);
    MxPacketReader reader;
    int sender;
    assert_true(mx_network_session_receive_data(lan.sessions[2], &reader, &sender));
    assert_true(sender == 1 && reader.length == 1);
    assert_false(mx_network_session_receive_data(lan.sessions[2], &reader, NULL));
    assert_false(mx_network_session_receive_data(lan.sessions[0], &reader, NULL));
    lan_destroy(&lan);
}

static void a_flood_takes_bounded_memory_and_crowds_nobody_out(void **state) {
    static uint8_t big[MX_PACKET_MAX_SIZE] = {5};
    Lan lan = lan_create(PERFECT, PLAIN, 2);
    MxNetworkSession *host = lan.sessions[0];
    for (int i = 0; i < 200; i++) lan_inject(&lan, 1, big, sizeof big);
    send_number(lan.sessions[2], 7, MX_SEND_DATA_OPTIONS_RELIABLE, 0);
    lan_run(&lan, TICK);
    MxPacketReader reader;
    int counts[3] = {0};
    for (int sender; mx_network_session_receive_data(host, &reader, &sender);) counts[sender]++;
    assert_int_equal(counts[1], 128 * 1024 / sizeof big);
    assert_int_equal(counts[2], 1);

    for (int i = 0; i < 10000; i++) lan_inject(&lan, 1, "\4\0\1", 3);
    lan_run(&lan, 1);
    assert_int_equal(mx_network_session_end_reason(lan.sessions[1]), MX_NETWORK_SESSION_END_REASON_REMOVED_BY_HOST);
    assert_int_equal(mx_network_session_gamer_count(lan.sessions[2]), 2);

    // 240 KB a second is within the rate, and twice that is not.
    for (int each = 1; each <= 2; each++) {
        for (int tick = 0; tick < 600 && !mx_network_session_end_reason(lan.sessions[2]); tick++) {
            for (int i = 0; i < each; i++) lan_inject(&lan, 2, big, sizeof big);
            lan_run(&lan, TICK);
        }
        assert_int_equal(mx_network_session_gamer_count(host), 3 - each);
    }
    lan_destroy(&lan);
}

// Runs `step` until `done`. The limit only keeps a failure from hanging.
#define PUMP(done, step)                                      \
    for (int turn = 0; !(done); turn++) {                     \
        if (turn == 20000) fail_msg("never true: %s", #done); \
        step;                                                 \
        mx_clock_sleep(0.001);                                \
    }

static void udp_on_loopback_finds_joins_and_carries_a_full_packet(void **state) {
    MxNetworkSessionDesc desc = {"Test", .password = "x", .address = "127.0.0.1", .port = -1};
    MxNetworkSession *host = mx_network_session_create(&desc);
    if (!mx_net_has_udp()) {
        assert_null(host);
        assert_error_contains("there is no network play");
        return;
    }
    assert_ok(host);
    desc.port = mx_network_session_port(host);
    assert_null(mx_network_session_create(&desc));
    assert_error_contains("cannot listen");
    MxNetworkSessionFinder *finder = mx_network_session_find(&desc);
    assert_ok(finder);
    PUMP(mx_network_session_finder_count(finder),
         (mx_network_session_update(host), mx_network_session_finder_update(finder)));
    assert_string_equal(mx_network_session_finder_at(finder, 0)->address, "127.0.0.1");
    assert_int_equal(mx_network_session_finder_at(finder, 0)->port, desc.port);
    mx_network_session_finder_destroy(finder);

    MxNetworkSession *guest = mx_network_session_join(&desc);
#define BOTH (mx_network_session_update(host), mx_network_session_update(guest))
    PUMP(mx_network_session_state(guest) == MX_NETWORK_SESSION_STATE_LOBBY, BOTH);
    static MxPacketWriter writer;
    static MxPacketReader reader;
    for (int options = 0; options <= MX_SEND_DATA_OPTIONS_RELIABLE; options++) {
        for (int i = 0; i < MX_PACKET_MAX_SIZE / 4; i++) mx_packet_writer_i32(&writer, i + options);
        assert_ok(mx_network_session_send_data(guest, &writer, (MxSendDataOptions)options, MX_NET_EVERYONE));
        PUMP(mx_network_session_receive_data(host, &reader, NULL), BOTH);
        assert_int_equal(reader.length, MX_PACKET_MAX_SIZE);
        assert_memory_equal(reader.data, writer.data, MX_PACKET_MAX_SIZE);
        assert_true(mx_network_session_receive_data(guest, &reader, NULL));
    }

    // A guest that takes nothing more is dropped when its queue is full.
    int sent = 0;
    do writer.length = MX_PACKET_MAX_SIZE;
    while (mx_network_session_send_data(host, &writer, MX_SEND_DATA_OPTIONS_RELIABLE, 1) && ++sent < 2000);
    assert_error_contains("too far behind");
    mx_network_session_update(host);
    assert_int_equal(mx_network_session_gamer_count(host), 1);
    mx_network_session_destroy(guest);
    desc.password = "y";
    guest = mx_network_session_join(&desc);
    PUMP(mx_network_session_end_reason(guest) && mx_network_session_gamer_count(host) == 1, BOTH);
    assert_int_equal(mx_network_session_end_reason(guest), MX_NETWORK_SESSION_END_REASON_WRONG_PASSWORD);
    mx_network_session_destroy(guest);
    mx_network_session_destroy(host);
}

TEST_MAIN(cmocka_unit_test(a_packet_reads_back_and_stops_at_its_end),
          cmocka_unit_test(a_lobby_goes_through_a_game_and_back), cmocka_unit_test(each_send_option_keeps_its_promise),
          cmocka_unit_test(a_refusal_names_its_cause), cmocka_unit_test(another_protocol_is_refused_by_number),
          cmocka_unit_test(bad_descriptions_are_refused_and_release_the_transport),
          cmocka_unit_test(a_silent_machine_is_reported_within_five_seconds),
          cmocka_unit_test(a_finder_lists_lobbies_of_its_own_game),
          cmocka_unit_test(malformed_oversized_and_repeated_packets_are_dropped),
          cmocka_unit_test(a_flood_takes_bounded_memory_and_crowds_nobody_out),
          cmocka_unit_test(udp_on_loopback_finds_joins_and_carries_a_full_packet))
