// The host's side of a session: it admits gamers, keeps the roster and passes packets on.
#include "session.h"

#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_MAX_GAMERS = 4,
    MAX_ANSWERS_PER_UPDATE = 8
};

static void seat(MxNetworkSession *session, int id, int connection, MxNetworkGamer gamer) {
    gamer.id = id;
    session->seats[id] = (MxiSeat){++session->last_serial, connection, gamer};
    mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_GAMER_JOINED, &gamer);
}

static bool start_hosting(MxNetworkSession *session, const MxNetworkSessionDesc *desc) {
    session->max_gamers = desc->max_gamers ? desc->max_gamers : DEFAULT_MAX_GAMERS;
    session->max_spectators = desc->spectator ? mx_max_int(desc->max_spectators, 1) : desc->max_spectators;
    if (session->max_gamers < 1 || desc->max_spectators < 0 ||
        session->max_gamers > MX_NET_MAX_GAMERS - session->max_spectators)
        return mx_error_misuse("a session has from 1 to %d gamers, spectators included", MX_NET_MAX_GAMERS);
    MxiNetAddress *address = &session->address;
    if (!session->transport.listen(session->transport.user, mxi_net_address_name(address), &address->port))
        return false;
    session->is_host = session->applicant.is_host = true;
    session->state = MX_NETWORK_SESSION_STATE_LOBBY;
    session->seed = desc->seed;
    session->local_id = MXI_HOST_ID;
    memcpy(session->properties, desc->properties, sizeof session->properties);
    seat(session, MXI_HOST_ID, -1, session->applicant);
    return true;
}

MxNetworkSession *mx_network_session_create(const MxNetworkSessionDesc *desc) {
    MxNetworkSession *session = MX_NOT_NULL(desc) ? mxi_session_create(desc) : NULL;
    if (!session || start_hosting(session, desc)) return session;
    mx_network_session_destroy(session);
    return NULL;
}

void mxi_host_send_roster(MxNetworkSession *session) {
    MxPacketWriter writer = {0};
    mx_packet_writer_u8(&writer, 0); // the recipient's id
    mx_packet_writer_u8(&writer, session->state == MX_NETWORK_SESSION_STATE_PLAYING);
    mx_packet_writer_u8(&writer, session->ready_round);
    mx_packet_writer_u32(&writer, session->match_serial);
    mx_packet_writer_u64(&writer, session->seed);
    mxi_net_write_properties(&writer, session->properties);
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        const MxNetworkGamer *gamer = &session->seats[id].gamer;
        mx_packet_writer_u32(&writer, session->seats[id].serial);
        if (!session->seats[id].serial) continue;
        int flags = (gamer->is_ready ? MXI_GAMER_READY : 0) | (gamer->is_spectator ? MXI_GAMER_SPECTATOR : 0);
        mx_packet_writer_u8(&writer, (uint8_t)flags);
        mx_packet_writer_u8(&writer, (uint8_t)gamer->player);
        mxi_net_write_name(&writer, gamer->gamertag);
    }
    for (int id = MXI_HOST_ID + 1; id < MX_NET_MAX_GAMERS; id++) {
        writer.data[0] = (uint8_t)id;
        if (session->seats[id].serial)
            mxi_session_send(session, session->seats[id].connection, MXI_MESSAGE_ROSTER, mxi_net_written(&writer));
    }
    session->roster_is_stale = false;
}

void mxi_host_drop(MxNetworkSession *session, int connection) {
    int id = session->connections[connection].gamer;
    mxi_session_close_connection(session, connection);
    if (id == MXI_NO_GAMER) return;
    session->seats[id].serial = 0;
    mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT, &session->seats[id].gamer);
    mxi_host_send_roster(session);
}

void mxi_host_refuse(MxNetworkSession *session, int connection, MxNetworkSessionEndReason reason, const char *detail) {
    MxPacketWriter writer = {0};
    mx_packet_writer_u8(&writer, (uint8_t)reason);
    mxi_net_write_name(&writer, detail);
    mxi_session_send(session, connection, MXI_MESSAGE_REFUSAL, mxi_net_written(&writer));
    mxi_host_drop(session, connection);
}

// The nonce need not be secret, only new, so that an overheard proof is no use.
void mxi_host_greet(MxNetworkSession *session, int connection) {
    MxPacketWriter writer = {0};
    mx_packet_writer_f64(&writer, session->transport_time);
    mx_packet_writer_u32(&writer, ++session->last_serial);
    MxDigest nonce = mx_sha256(mxi_net_written(&writer));
    mxi_session_open_connection(session, connection);
    memcpy(session->connections[connection].nonce, nonce.bytes, MXI_NONCE_SIZE);

    writer.length = 0;
    mx_packet_writer_u16(&writer, MX_NET_PROTOCOL_VERSION);
    mx_packet_writer_bytes(&writer, mx_bytes(nonce.bytes, MXI_NONCE_SIZE));
    mxi_session_send(session, connection, MXI_MESSAGE_CHALLENGE, mxi_net_written(&writer));
}

typedef struct Application {
    int protocol;
    char game[MX_NET_NAME_SIZE], content_version[MX_NET_NAME_SIZE];
    MxNetworkGamer gamer;
    MxBytes proof;
} Application;

static bool read_application(MxByteReader *reader, Application *application) {
    *application = (Application){.protocol = mx_byte_reader_u16(reader), .gamer.player = -1};
    if (application->protocol != MX_NET_PROTOCOL_VERSION) return !reader->failed;
    mxi_net_read_name(reader, application->game);
    mxi_net_read_name(reader, application->content_version);
    mxi_net_read_name(reader, application->gamer.gamertag);
    application->gamer.is_spectator = mx_byte_reader_u8(reader);
    application->proof = mx_byte_reader_bytes(reader, MXI_PROOF_SIZE);
    return mxi_net_was_read(reader);
}

static bool knows_password(const MxNetworkSession *session, int connection, MxBytes proof) {
    MxDigest wanted = mxi_session_proof(session, session->connections[connection].nonce);
    int difference = 0;
    for (size_t i = 0; i < proof.size; i++) difference |= wanted.bytes[i] ^ proof.data[i];
    return !session->password[0] || !difference;
}

static MxNetworkSessionEndReason judge(const MxNetworkSession *session, int connection, const Application *applied) {
    int players = mx_network_session_player_count(session);
    int spectators = mx_network_session_gamer_count(session) - players;
    if (applied->protocol != MX_NET_PROTOCOL_VERSION) return MX_NETWORK_SESSION_END_REASON_DIFFERENT_PROTOCOL;
    if (strcmp(applied->game, session->game) != 0) return MX_NETWORK_SESSION_END_REASON_DIFFERENT_GAME;
    if (strcmp(applied->content_version, session->content_version) != 0)
        return MX_NETWORK_SESSION_END_REASON_DIFFERENT_CONTENT;
    if (!knows_password(session, connection, applied->proof)) return MX_NETWORK_SESSION_END_REASON_WRONG_PASSWORD;
    if (session->state != MX_NETWORK_SESSION_STATE_LOBBY) return MX_NETWORK_SESSION_END_REASON_SESSION_NOT_JOINABLE;
    if (applied->gamer.is_spectator ? spectators >= session->max_spectators : players >= session->max_gamers)
        return MX_NETWORK_SESSION_END_REASON_SESSION_FULL;
    return MX_NETWORK_SESSION_END_REASON_NONE;
}

static bool receive_join(MxNetworkSession *session, int connection, MxByteReader *reader) {
    Application application;
    if (!read_application(reader, &application)) return false;
    MxNetworkSessionEndReason reason = judge(session, connection, &application);
    if (reason != MX_NETWORK_SESSION_END_REASON_NONE) {
        char protocol[16];
        snprintf(protocol, sizeof protocol, "%d", MX_NET_PROTOCOL_VERSION);
        const char *detail = reason == MX_NETWORK_SESSION_END_REASON_DIFFERENT_GAME       ? session->game
                             : reason == MX_NETWORK_SESSION_END_REASON_DIFFERENT_CONTENT  ? session->content_version
                             : reason == MX_NETWORK_SESSION_END_REASON_DIFFERENT_PROTOCOL ? protocol
                                                                                          : "";
        mxi_host_refuse(session, connection, reason, detail);
        return true;
    }
    int id = 0;
    while (session->seats[id].serial) id++;
    session->connections[connection].gamer = id;
    seat(session, id, connection, application.gamer);
    mxi_host_send_roster(session);
    return true;
}

static bool receive_ready(MxNetworkSession *session, int id, MxByteReader *reader) {
    uint8_t round = mx_byte_reader_u8(reader), ready = mx_byte_reader_u8(reader);
    if (!mxi_net_was_read(reader)) return false;
    if (round == session->ready_round) session->seats[id].gamer.is_ready = ready;
    session->roster_is_stale = true;
    return true;
}

bool mxi_host_deliver(MxNetworkSession *session, MxiMessage type, int sender, int recipient, MxBytes packet) {
    bool delivered = true;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        if (!session->seats[id].serial || (recipient != id && recipient != MX_NET_EVERYONE)) continue;
        if (id == MXI_HOST_ID)
            delivered &= mxi_inbox_put(&session->inbox, sender, packet);
        else if (id != sender)
            delivered &= mxi_session_send_data(session, session->seats[id].connection, type, sender, packet);
    }
    return delivered;
}

// A guest's packet has no field for its sender, which is known only by the connection that it came on.
bool mxi_host_receive(MxNetworkSession *session, int connection, MxiMessage type, MxByteReader *reader) {
    int sender = session->connections[connection].gamer;
    if (sender == MXI_NO_GAMER) return type == MXI_MESSAGE_JOIN && receive_join(session, connection, reader);
    if (type == MXI_MESSAGE_READY) return receive_ready(session, sender, reader);
    if (type < MXI_MESSAGE_RELIABLE_DATA) return false;
    int recipient = mx_byte_reader_u8(reader);
    MxBytes packet = mx_byte_reader_bytes(reader, mx_byte_reader_remaining(reader));
    if (recipient == MXI_WIRE_NONE) recipient = MX_NET_EVERYONE;
    return !reader->failed && recipient < MX_NET_MAX_GAMERS && packet.size <= MX_PACKET_MAX_SIZE &&
           mxi_host_deliver(session, type, sender, recipient, packet);
}

bool mxi_host_answer(MxNetworkSession *session, const MxNetEvent *query) {
    MxByteReader reader = mx_byte_reader(query->bytes, "datagram");
    char game[MX_NET_NAME_SIZE];
    if (query->bytes.size != MXI_QUERY_SIZE || mx_byte_reader_u8(&reader) != MXI_DATAGRAM_QUERY) return false;
    mxi_net_read_name(&reader, game);
    if (reader.failed || ++session->answers_this_update > MAX_ANSWERS_PER_UPDATE) return false;
    if (strcmp(game, session->game) != 0 || session->state != MX_NETWORK_SESSION_STATE_LOBBY) return true;

    int players = mx_network_session_player_count(session);
    MxPacketWriter writer = {0};
    mx_packet_writer_u8(&writer, MXI_DATAGRAM_ANSWER);
    mxi_net_write_name(&writer, session->game);
    mxi_net_write_name(&writer, session->content_version);
    mxi_net_write_name(&writer, session->seats[MXI_HOST_ID].gamer.gamertag);
    mx_packet_writer_u8(&writer, (uint8_t)players);
    mx_packet_writer_u8(&writer, (uint8_t)(session->max_gamers - players));
    mx_packet_writer_u8(&writer, session->password[0] != '\0');
    mxi_net_write_properties(&writer, session->properties);
    session->transport.send_datagram(session->transport.user, query->address, query->port, mxi_net_written(&writer));
    return true;
}

static bool is_hosting(const MxNetworkSession *session, const char *deed) {
    return session->is_host || mx_error_misuse("only a session's host can %s", deed);
}

bool mx_network_session_start_game(MxNetworkSession *session) {
    if (!MX_NOT_NULL(session) || !is_hosting(session, "start a game")) return false;
    if (session->state != MX_NETWORK_SESSION_STATE_LOBBY) return mx_error_misuse("the game has started already");
    for (int id = 0, player = 0; id < MX_NET_MAX_GAMERS; id++) {
        MxNetworkGamer *gamer = &session->seats[id].gamer;
        gamer->player = session->seats[id].serial && !gamer->is_spectator ? player++ : -1;
    }
    session->match_serial++;
    mxi_session_begin_match(session);
    mxi_host_send_roster(session);
    return true;
}

bool mx_network_session_end_game(MxNetworkSession *session) {
    if (!MX_NOT_NULL(session) || !is_hosting(session, "end a game")) return false;
    if (session->state != MX_NETWORK_SESSION_STATE_PLAYING) return mx_error_misuse("there is no game to end");
    session->state = MX_NETWORK_SESSION_STATE_LOBBY;
    mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_GAME_ENDED, NULL);
    return mx_network_session_reset_ready(session);
}

bool mx_network_session_reset_ready(MxNetworkSession *session) {
    if (!MX_NOT_NULL(session) || !is_hosting(session, "clear the ready flags")) return false;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) session->seats[id].gamer.is_ready = false;
    session->ready_round++;
    mxi_host_send_roster(session);
    return true;
}

bool mx_network_session_set_property(MxNetworkSession *session, int index, int32_t value) {
    if (!MX_NOT_NULL(session) || !is_hosting(session, "set a property")) return false;
    if (index < 0 || index >= MX_NET_PROPERTY_COUNT) return mx_error_misuse("a session has no property %d", index);
    session->roster_is_stale |= session->properties[index] != value;
    session->properties[index] = value;
    return true;
}

bool mx_network_session_remove_gamer(MxNetworkSession *session, int id) {
    if (!MX_NOT_NULL(session) || !is_hosting(session, "remove a gamer")) return false;
    if (id == MXI_HOST_ID || !mx_network_session_find_gamer_by_id(session, id))
        return mx_error_set("there is no guest %d to remove", id);
    mxi_host_refuse(session, session->seats[id].connection, MX_NETWORK_SESSION_END_REASON_REMOVED_BY_HOST, "");
    return true;
}
