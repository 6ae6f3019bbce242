// The side of a session that joined it, and follows the host's roster.
#include "session.h"

#include <stdio.h>
#include <string.h>

MxNetworkSession *mx_network_session_join(const MxNetworkSessionDesc *desc) {
    MxNetworkSession *session = MX_NOT_NULL(desc) ? mxi_session_create(desc) : NULL;
    if (!session) return NULL;
    int connection = -1;
    if (session->address.name[0] && session->address.port)
        connection = session->transport.connect(session->transport.user, session->address.name, session->address.port);
    else
        mx_error_set("joining needs the host's address and port");
    if (connection < 0 || connection >= MX_NET_MAX_CONNECTIONS) {
        mx_network_session_destroy(session);
        return NULL;
    }
    mxi_session_open_connection(session, connection);
    session->state = MX_NETWORK_SESSION_STATE_JOINING;
    return session;
}

static void write_end_message(MxNetworkSession *session, const char *detail) {
    static const char *const plain[] = {
        [MX_NETWORK_SESSION_END_REASON_HOST_ENDED_SESSION] = "the host ended the session",
        [MX_NETWORK_SESSION_END_REASON_REMOVED_BY_HOST] = "the host removed you from the session",
        [MX_NETWORK_SESSION_END_REASON_DISCONNECTED] = "the connection to the host was lost",
        [MX_NETWORK_SESSION_END_REASON_SESSION_NOT_JOINABLE] = "the game has started already",
        [MX_NETWORK_SESSION_END_REASON_SESSION_FULL] = "the session is full",
        [MX_NETWORK_SESSION_END_REASON_WRONG_PASSWORD] = "the password is wrong",
    };
    char message[MXI_END_MESSAGE_SIZE];
    MxNetworkSessionEndReason reason = session->end_reason;
    if (reason == MX_NETWORK_SESSION_END_REASON_SESSION_NOT_FOUND)
        snprintf(message, sizeof message, "no session answers at %s:%d", session->address.name, session->address.port);
    else if (reason == MX_NETWORK_SESSION_END_REASON_DIFFERENT_GAME)
        snprintf(message, sizeof message, "the host's game is \"%s\", and this one is \"%s\"", detail, session->game);
    else if (reason == MX_NETWORK_SESSION_END_REASON_DIFFERENT_CONTENT)
        snprintf(message, sizeof message, "the host's content version is \"%s\", and this one's is \"%s\"", detail,
                 session->content_version);
    else if (reason == MX_NETWORK_SESSION_END_REASON_DIFFERENT_PROTOCOL)
        snprintf(message, sizeof message, "the host's protocol version is %s, and this one's is %d", detail,
                 MX_NET_PROTOCOL_VERSION);
    else
        snprintf(message, sizeof message, "%s", plain[reason]);
    snprintf(session->end_message, sizeof session->end_message, "%s", message);
}

void mxi_guest_end(MxNetworkSession *session, MxNetworkSessionEndReason reason, const char *detail) {
    for (int i = 0; i < MX_NET_MAX_CONNECTIONS; i++) mxi_session_close_connection(session, i);
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        if (!session->seats[id].serial || id == session->local_id) continue;
        session->seats[id].serial = 0;
        mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT, &session->seats[id].gamer);
    }
    session->state = MX_NETWORK_SESSION_STATE_ENDED;
    session->end_reason = reason;
    write_end_message(session, detail);
    mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_SESSION_ENDED, NULL);
}

void mxi_guest_send_ready(MxNetworkSession *session) {
    uint8_t body[] = {session->ready_round, session->seats[session->local_id].gamer.is_ready};
    mxi_session_send(session, session->seats[MXI_HOST_ID].connection, MXI_MESSAGE_READY, mx_bytes(body, sizeof body));
}

static bool receive_challenge(MxNetworkSession *session, int connection, MxByteReader *reader) {
    int protocol = mx_byte_reader_u16(reader);
    if (reader->failed || session->has_applied) return false;
    if (protocol != MX_NET_PROTOCOL_VERSION) {
        char detail[16];
        snprintf(detail, sizeof detail, "%d", protocol);
        mxi_guest_end(session, MX_NETWORK_SESSION_END_REASON_DIFFERENT_PROTOCOL, detail);
        return true;
    }
    MxBytes nonce = mx_byte_reader_bytes(reader, MXI_NONCE_SIZE);
    if (!mxi_net_was_read(reader)) return false;
    MxDigest proof = mxi_session_proof(session, nonce.data);
    MxPacketWriter writer = {0};
    mx_packet_writer_u16(&writer, MX_NET_PROTOCOL_VERSION);
    mxi_net_write_name(&writer, session->game);
    mxi_net_write_name(&writer, session->content_version);
    mxi_net_write_name(&writer, session->applicant.gamertag);
    mx_packet_writer_u8(&writer, session->applicant.is_spectator);
    mx_packet_writer_bytes(&writer, mx_bytes(proof.bytes, MXI_PROOF_SIZE));
    mxi_session_send(session, connection, MXI_MESSAGE_JOIN, mxi_net_written(&writer));
    session->has_applied = true;
    return true;
}

static bool receive_refusal(MxNetworkSession *session, MxByteReader *reader) {
    int reason = mx_byte_reader_u8(reader);
    char detail[MX_NET_NAME_SIZE];
    mxi_net_read_name(reader, detail);
    if (!mxi_net_was_read(reader) || !reason || reason > MX_NETWORK_SESSION_END_REASON_DIFFERENT_PROTOCOL) return false;
    mxi_guest_end(session, (MxNetworkSessionEndReason)reason, detail);
    return true;
}

typedef struct Roster {
    int local_id;
    bool is_playing;
    uint8_t ready_round;
    uint32_t match_serial;
    uint64_t seed;
    int32_t properties[MX_NET_PROPERTY_COUNT];
    MxiSeat seats[MX_NET_MAX_GAMERS];
} Roster;

static bool read_roster(MxByteReader *reader, int connection, Roster *roster) {
    roster->local_id = mx_byte_reader_u8(reader);
    roster->is_playing = mx_byte_reader_u8(reader);
    roster->ready_round = mx_byte_reader_u8(reader);
    roster->match_serial = mx_byte_reader_u32(reader);
    roster->seed = mx_byte_reader_u64(reader);
    mxi_net_read_properties(reader, roster->properties);
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        MxiSeat *seat = &roster->seats[id];
        *seat = (MxiSeat){.serial = mx_byte_reader_u32(reader), .connection = id == MXI_HOST_ID ? connection : -1};
        if (!seat->serial) continue;
        int flags = mx_byte_reader_u8(reader), player = mx_byte_reader_u8(reader);
        if (player != MXI_WIRE_NONE && player >= MX_NET_MAX_GAMERS) return false;
        seat->gamer = (MxNetworkGamer){.id = id,
                                       .is_host = id == MXI_HOST_ID,
                                       .is_local = id == roster->local_id,
                                       .is_ready = flags & MXI_GAMER_READY,
                                       .is_spectator = flags & MXI_GAMER_SPECTATOR,
                                       .player = player == MXI_WIRE_NONE ? -1 : player};
        mxi_net_read_name(reader, seat->gamer.gamertag);
    }
    return mxi_net_was_read(reader) && roster->local_id != MXI_HOST_ID && roster->local_id < MX_NET_MAX_GAMERS &&
           roster->seats[MXI_HOST_ID].serial && roster->seats[roster->local_id].serial;
}

static void follow_seats(MxNetworkSession *session, Roster *roster) {
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        MxiSeat *old = &session->seats[id], *seat = &roster->seats[id];
        if (old->serial == seat->serial) {
            seat->gamer.roundtrip_time = old->gamer.roundtrip_time;
        } else {
            if (old->serial) mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT, &old->gamer);
            if (seat->serial) mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_GAMER_JOINED, &seat->gamer);
        }
        *old = *seat;
    }
}

static bool receive_roster(MxNetworkSession *session, int connection, MxByteReader *reader) {
    Roster roster;
    bool is_first = session->local_id == MXI_NO_GAMER;
    if (!session->has_applied || !read_roster(reader, connection, &roster)) return false;
    if (!is_first && roster.local_id != session->local_id) return false;

    // The host may not have heard of the local flag's last change.
    const MxNetworkGamer *local = is_first ? &session->applicant : &session->seats[session->local_id].gamer;
    bool is_ready = local->is_ready && (is_first || roster.ready_round == session->ready_round);
    roster.seats[roster.local_id].gamer.is_ready = is_ready;
    follow_seats(session, &roster);
    session->connections[connection].gamer = MXI_HOST_ID;
    session->local_id = roster.local_id;
    session->ready_round = roster.ready_round;
    session->seed = roster.seed;
    memcpy(session->properties, roster.properties, sizeof session->properties);
    if (is_first && is_ready) mxi_guest_send_ready(session);

    bool was_playing = session->state == MX_NETWORK_SESSION_STATE_PLAYING;
    if (was_playing && roster.is_playing) return true;
    session->state = MX_NETWORK_SESSION_STATE_LOBBY;
    session->match_serial = roster.match_serial;
    if (was_playing) mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_GAME_ENDED, NULL);
    if (roster.is_playing) mxi_session_begin_match(session);
    return true;
}

bool mxi_guest_receive(MxNetworkSession *session, int connection, MxiMessage type, MxByteReader *reader) {
    if (type == MXI_MESSAGE_CHALLENGE) return receive_challenge(session, connection, reader);
    if (type == MXI_MESSAGE_REFUSAL) return receive_refusal(session, reader);
    if (type == MXI_MESSAGE_ROSTER) return receive_roster(session, connection, reader);
    if (type < MXI_MESSAGE_RELIABLE_DATA) return false;
    int sender = mx_byte_reader_u8(reader);
    MxBytes packet = mx_byte_reader_bytes(reader, mx_byte_reader_remaining(reader));
    return !reader->failed && packet.size <= MX_PACKET_MAX_SIZE && sender != session->local_id &&
           mx_network_session_find_gamer_by_id(session, sender) && mxi_inbox_put(&session->inbox, sender, packet);
}
