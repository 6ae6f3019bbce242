// The net kit: what reaches a session, a match or a finder from outside, and a match's recording.
#include "parsers.h"

#include <manx/net.h>

// The input is a byte for the role, then events: a byte for the type and connection, a 16-bit size, and the bytes.
typedef struct Script {
    MxByteReader reader;
    bool has_polled; // one event an update
    double now;
} Script;

typedef enum Role {
    ROLE_HOST,
    ROLE_GUEST,
    ROLE_FINDER,
    ROLE_COUNT
} Role;

enum {
    MAX_UPDATES = 300
};

static bool accept_listen(void *user, const char *address, int *port) {
    *port = MX_NET_DEFAULT_PORT;
    return true;
}

static int accept_connect(void *user, const char *address, int port) {
    return 0;
}

static void ignore_disconnect(void *user, int connection) {}

static bool discard(void *user, int connection, MxBytes bytes, bool reliable) {
    return true;
}

static bool discard_datagram(void *user, const char *address, int port, MxBytes bytes) {
    return true;
}

static void do_nothing(void *user) {}

static double read_clock(void *user) {
    return ((Script *)user)->now += 0.05;
}

static bool next_event(void *user, MxNetEvent *event) {
    Script *script = user;
    script->has_polled = !script->has_polled;
    if (!script->has_polled || !mx_byte_reader_remaining(&script->reader)) return false;
    int lead = mx_byte_reader_u8(&script->reader);
    *event = (MxNetEvent){.type = (MxNetEventType)(lead & 3), .connection = lead >> 2, .port = lead};
    event->bytes = mx_byte_reader_bytes(&script->reader, mx_byte_reader_u16(&script->reader));
    return true;
}

static void advance(const MxRollbackStep *step, void *user) {
    uint64_t *state = user;
    for (int player = 0; player < step->player_count; player++) *state = *state * 31 + step->inputs[player].buttons;
}

static uint64_t checksum(void *user) {
    return *(uint64_t *)user;
}

static bool run_session(MxNetworkSession *session, const Script *script) {
    uint64_t state = 0;
    MxRollbackDesc desc = {
        session, .user = &state, .advance = advance, .checksum = checksum, .state = &state, .state_size = sizeof state};
    MxRollback *rollback = NULL;
    MxPacketReader reader;
    bool ok = session != NULL;
    for (int i = 0; ok && i < MAX_UPDATES && mx_byte_reader_remaining(&script->reader); i++) {
        if (rollback)
            ok = mx_rollback_update(rollback, NULL);
        else
            mx_network_session_update(session);
        mx_network_session_receive_data(session, &reader, NULL);
        MxNetworkSessionState now = mx_network_session_state(session);
        if (now == MX_NETWORK_SESSION_STATE_LOBBY && mx_network_session_is_host(session) &&
            mx_network_session_player_count(session) == 3)
            mx_network_session_start_game(session);
        if (!rollback && now == MX_NETWORK_SESSION_STATE_PLAYING) {
            rollback = mx_rollback_create(&desc);
            ok = rollback != NULL;
        }
    }
    // A packet that there was no memory to keep counts as rejected, so the cause may be in mx_error() already.
    if (ok && mx_network_session_rejected_count(session)) ok = mx_error_set("a packet was rejected: %s", mx_error());
    mx_rollback_destroy(rollback);
    mx_network_session_destroy(session);
    return ok;
}

static bool run_finder(MxNetworkSessionFinder *finder, const Script *script) {
    if (!finder) return false;
    while (mx_byte_reader_remaining(&script->reader)) mx_network_session_finder_update(finder);
    bool found = mx_network_session_finder_count(finder) > 0;
    mx_network_session_finder_destroy(finder);
    return found || mx_error_set("no session was found");
}

bool parse_net(MxBytes bytes) {
    Script script = {.reader = mx_byte_reader(bytes, "input")};
    MxNetTransport transport = {&script,          accept_listen, accept_connect, ignore_disconnect, discard,
                                discard_datagram, next_event,    do_nothing,     read_clock,        do_nothing};
    MxNetworkSessionDesc desc = {.game = "fuzz", .address = "script", .max_spectators = 2, .transport = &transport};
    Role role = (Role)(mx_byte_reader_u8(&script.reader) % ROLE_COUNT);
    if (role == ROLE_FINDER) return run_finder(mx_network_session_find(&desc), &script);
    return run_session(role == ROLE_HOST ? mx_network_session_create(&desc) : mx_network_session_join(&desc), &script);
}

bool parse_match(MxBytes bytes) {
    uint64_t state = 0;
    MxMatchRecording *recording = mx_match_recording_decode(bytes, "input");
    MxRollbackDesc desc = {.replay = recording, .user = &state, .advance = advance, .checksum = checksum};
    MxRollback *rollback = recording ? mx_rollback_create(&desc) : NULL;
    bool ok = rollback != NULL;
    for (int i = 0; ok && i < MAX_UPDATES; i++) ok = mx_rollback_update(rollback, NULL);
    mx_rollback_destroy(rollback);
    mx_match_recording_destroy(recording);
    return ok;
}
