#include "session.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#define DROP_AFTER 4.0     // seconds of silence
#define JOIN_WITHIN 10.0   // seconds, for a handshake
#define PING_EVERY 0.25    // seconds
#define LONGEST_PAUSE 1.0  // seconds between updates that count towards any of these
#define PING_WEIGHT 0.125f // of each new round trip, in the average

enum {
    MAX_MESSAGES_PER_UPDATE = 512, // from one guest
    DATA_RATE = 256 * 1024,        // bytes a second, from one guest
    DATA_BURST_SECONDS = 4,
    DATA_OVERHEAD = 64, // bytes charged for each packet
    SEQUENCE_WINDOW = 64
};

static bool copy_desc(MxNetworkSession *session, const MxNetworkSessionDesc *desc) {
    const char *gamertag = desc->gamertag && *desc->gamertag ? desc->gamertag : "Player";
    if (!desc->game || !*desc->game) return mx_error_misuse("a session needs the name of its game");
    if (mx_text(desc->password).size > MXI_MAX_PASSWORD)
        return mx_error_set("a password has at most %d bytes", MXI_MAX_PASSWORD);
    snprintf(session->password, sizeof session->password, "%s", desc->password ? desc->password : "");
    session->applicant = (MxNetworkGamer){.is_local = true, .is_spectator = desc->spectator, .player = -1};
    return mxi_net_copy_name(session->game, desc->game, "game's name") &&
           mxi_net_copy_name(session->content_version, desc->content_version, "content version") &&
           mxi_net_copy_name(session->applicant.gamertag, gamertag, "gamertag") &&
           mxi_net_parse_address(desc, &session->address);
}

MxNetworkSession *mxi_session_create(const MxNetworkSessionDesc *desc) {
    MxNetTransport transport;
    if (!mxi_net_take_transport(desc, &transport)) return NULL;
    MxNetworkSession *session = mx_alloc(1, sizeof *session);
    if (!session || !copy_desc(session, desc)) {
        transport.destroy(transport.user);
        mx_free(session);
        return NULL;
    }
    session->transport = transport;
    session->transport_time = transport.now(transport.user);
    session->local_id = MXI_NO_GAMER;
    return session;
}

void mx_network_session_destroy(MxNetworkSession *session) {
    if (!session) return;
    session->transport.destroy(session->transport.user);
    mx_free(session->inbox.bytes);
    mx_free(session);
}

void mxi_session_open_connection(MxNetworkSession *session, int connection) {
    session->connections[connection] =
        (MxiConnection){.is_open = true, .gamer = MXI_NO_GAMER, .heard_at = session->now};
}

void mxi_session_close_connection(MxNetworkSession *session, int connection) {
    if (session->connections[connection].is_open) session->transport.disconnect(session->transport.user, connection);
    session->connections[connection].is_open = false;
}

static bool send_parts(MxNetworkSession *session, int connection, MxiMessage type, MxBytes first, MxBytes second) {
    uint8_t message[MX_NET_MAX_MESSAGE];
    size_t size = 0;
    bool reliable = (int)type < MXI_FIRST_UNRELIABLE_MESSAGE;
    message[size++] = (uint8_t)type;
    if (!reliable) {
        uint32_t sequence = ++session->connections[connection].last_sent;
        for (int shift = 0; shift < 32; shift += 8) message[size++] = (uint8_t)(sequence >> shift);
    }
    assert(size + first.size + second.size <= sizeof message);
    if (first.size) memcpy(message + size, first.data, first.size);
    if (second.size) memcpy(message + size + first.size, second.data, second.size);
    size += first.size + second.size;
    bool sent = session->transport.send(session->transport.user, connection, mx_bytes(message, size), reliable);
    session->connections[connection].is_broken |= reliable && !sent;
    return sent;
}

bool mxi_session_send(MxNetworkSession *session, int connection, MxiMessage type, MxBytes body) {
    return send_parts(session, connection, type, body, (MxBytes){0});
}

bool mxi_session_send_data(MxNetworkSession *session, int connection, MxiMessage type, int gamer, MxBytes packet) {
    uint8_t id = (uint8_t)gamer;
    return send_parts(session, connection, type, mx_bytes(&id, 1), packet);
}

void mxi_session_raise(MxNetworkSession *session, MxNetworkSessionEventType type, const MxNetworkGamer *gamer) {
    MxNetworkSessionEvent oldest;
    if (session->event_count == MXI_MAX_SESSION_EVENTS) mx_network_session_next_event(session, &oldest);
    session->events[(session->first_event + session->event_count++) % MXI_MAX_SESSION_EVENTS] =
        (MxNetworkSessionEvent){type, gamer ? *gamer : (MxNetworkGamer){0}};
}

bool mx_network_session_next_event(MxNetworkSession *session, MxNetworkSessionEvent *event) {
    if (!MX_NOT_NULL(session) || !session->event_count) return false;
    *event = session->events[session->first_event];
    session->first_event = (session->first_event + 1) % MXI_MAX_SESSION_EVENTS;
    session->event_count--;
    return true;
}

void mxi_session_begin_match(MxNetworkSession *session) {
    MxMatchInfo *match = &session->match;
    *match = (MxMatchInfo){.seed = session->seed};
    memcpy(match->game, session->game, sizeof match->game);
    memcpy(match->content_version, session->content_version, sizeof match->content_version);
    memcpy(match->properties, session->properties, sizeof match->properties);
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        const MxNetworkGamer *gamer = mx_network_session_find_gamer_by_id(session, id);
        if (!gamer || gamer->player < 0) continue;
        match->player_count = mx_max_int(match->player_count, gamer->player + 1);
        if (gamer->player < MX_MATCH_MAX_PLAYERS)
            memcpy(match->gamertags[gamer->player], gamer->gamertag, sizeof gamer->gamertag);
    }
    session->state = MX_NETWORK_SESSION_STATE_PLAYING;
    mxi_session_raise(session, MX_NETWORK_SESSION_EVENT_TYPE_GAME_STARTED, NULL);
}

MxDigest mxi_session_proof(const MxNetworkSession *session, const uint8_t *nonce) {
    uint8_t text[MXI_NONCE_SIZE + MXI_MAX_PASSWORD];
    size_t length = strlen(session->password);
    memcpy(text, nonce, MXI_NONCE_SIZE);
    memcpy(text + MXI_NONCE_SIZE, session->password, length);
    return mx_sha256(mx_bytes(text, MXI_NONCE_SIZE + length));
}

// Notes a sequence number. False if it has come before, or is too old to tell.
static bool is_fresh(MxiConnection *connection, uint32_t sequence) {
    if (sequence > connection->newest) {
        uint32_t step = sequence - connection->newest;
        connection->seen = step < SEQUENCE_WINDOW ? connection->seen << step : 0;
        connection->newest = sequence;
    }
    uint32_t age = connection->newest - sequence;
    if (age >= SEQUENCE_WINDOW || (connection->seen >> age & 1)) return false;
    connection->seen |= UINT64_C(1) << age;
    return true;
}

static uint32_t milliseconds(const MxNetworkSession *session) {
    return (uint32_t)(uint64_t)(session->now * 1000);
}

static bool receive_pong(MxNetworkSession *session, int gamer, MxByteReader *reader) {
    float seconds = (float)(milliseconds(session) - mx_byte_reader_u32(reader)) / 1000;
    if (!mxi_net_was_read(reader)) return false;
    float *average = &session->seats[gamer].gamer.roundtrip_time;
    if (seconds < DROP_AFTER) *average = *average > 0 ? *average + (seconds - *average) * PING_WEIGHT : seconds;
    return true;
}

static bool receive_ping(MxNetworkSession *session, int connection, MxByteReader *reader) {
    MxBytes stamp = mx_byte_reader_bytes(reader, sizeof(uint32_t));
    if (!mxi_net_was_read(reader)) return false;
    mxi_session_send(session, connection, MXI_MESSAGE_PONG, stamp);
    return true;
}

// One for another game, or for one that has not begun here, is no fault of the sender's.
static bool receive_match(MxNetworkSession *session, int gamer, MxByteReader *reader) {
    uint32_t serial = mx_byte_reader_u32(reader);
    if (reader->failed) return false;
    return !session->receive_match || serial != session->match_serial ||
           session->receive_match(session->match_user, gamer, reader);
}

static bool dispatch(MxNetworkSession *session, int index, MxiMessage type, MxByteReader *reader) {
    MxiConnection *connection = &session->connections[index];
    if ((int)type >= MXI_FIRST_UNRELIABLE_MESSAGE) {
        uint32_t sequence = mx_byte_reader_u32(reader);
        if (reader->failed || connection->gamer == MXI_NO_GAMER || !is_fresh(connection, sequence)) return false;
        if (type == MXI_MESSAGE_ORDERED_DATA && sequence < connection->newest_ordered) return true;
        if (type == MXI_MESSAGE_ORDERED_DATA) connection->newest_ordered = sequence;
    }
    if (type == MXI_MESSAGE_PING) return receive_ping(session, index, reader);
    if (type == MXI_MESSAGE_PONG) return receive_pong(session, connection->gamer, reader);
    if (type == MXI_MESSAGE_MATCH) return receive_match(session, connection->gamer, reader);
    return (session->is_host ? mxi_host_receive : mxi_guest_receive)(session, index, type, reader);
}

// A game's data is passed on, so too much of it would fill the queues to other guests.
static bool is_flooding(const MxNetworkSession *session, MxiConnection *connection, int type, size_t size) {
    if (++connection->received_this_update > MAX_MESSAGES_PER_UPDATE) return true;
    if (type < MXI_MESSAGE_RELIABLE_DATA || type > MXI_MESSAGE_ORDERED_DATA) return false;
    if (connection->paid_until < session->now) connection->paid_until = session->now;
    if (connection->paid_until > session->now + DATA_BURST_SECONDS) return true;
    connection->paid_until += (double)(size + DATA_OVERHEAD) / DATA_RATE;
    return false;
}

static bool receive_message(MxNetworkSession *session, int index, MxBytes bytes) {
    MxiConnection *connection = &session->connections[index];
    if (!bytes.size || bytes.size > MX_NET_MAX_MESSAGE || bytes.data[0] >= MXI_MESSAGE_COUNT) return false;
    MxByteReader reader = mx_byte_reader(bytes, "packet");
    uint8_t type = mx_byte_reader_u8(&reader);
    if (session->is_host && is_flooding(session, connection, type, bytes.size)) {
        // A gamer cannot stay with a hole in what was promised to arrive.
        if (type < MXI_FIRST_UNRELIABLE_MESSAGE)
            mxi_host_refuse(session, index, MX_NETWORK_SESSION_END_REASON_REMOVED_BY_HOST, "");
        return false;
    }
    if (!dispatch(session, index, (MxiMessage)type, &reader)) return false;
    if (connection->gamer != MXI_NO_GAMER) connection->heard_at = session->now;
    return true;
}

static void lose(MxNetworkSession *session, int connection, MxNetworkSessionEndReason reason) {
    bool was_joining = session->state == MX_NETWORK_SESSION_STATE_JOINING;
    if (session->is_host)
        mxi_host_drop(session, connection);
    else
        mxi_guest_end(session, was_joining ? MX_NETWORK_SESSION_END_REASON_SESSION_NOT_FOUND : reason, "");
}

static bool handle(MxNetworkSession *session, const MxNetEvent *event) {
    int index = event->connection;
    if (event->type == MX_NET_EVENT_TYPE_DATAGRAM) return session->is_host && mxi_host_answer(session, event);
    if (index < 0 || index >= MX_NET_MAX_CONNECTIONS) return false;
    if (event->type == MX_NET_EVENT_TYPE_CONNECTED) {
        if (session->is_host && !session->connections[index].is_open) mxi_host_greet(session, index);
        return true;
    }
    if (!session->connections[index].is_open) return false;
    if (event->type == MX_NET_EVENT_TYPE_MESSAGE) return receive_message(session, index, event->bytes);
    session->connections[index].is_open = false;
    lose(session, index, MX_NETWORK_SESSION_END_REASON_HOST_ENDED_SESSION);
    return true;
}

static void keep_alive(MxNetworkSession *session, int index) {
    MxiConnection *connection = &session->connections[index];
    bool has_joined = connection->gamer != MXI_NO_GAMER;
    connection->received_this_update = 0;
    if (connection->is_broken || session->now - connection->heard_at > (has_joined ? DROP_AFTER : JOIN_WITHIN)) {
        lose(session, index, MX_NETWORK_SESSION_END_REASON_DISCONNECTED);
    } else if (has_joined && session->now - connection->pinged_at >= PING_EVERY) {
        MxPacketWriter writer = {0};
        mx_packet_writer_u32(&writer, milliseconds(session));
        mxi_session_send(session, index, MXI_MESSAGE_PING, mxi_net_written(&writer));
        connection->pinged_at = session->now;
    }
}

void mx_network_session_update(MxNetworkSession *session) {
    if (!MX_NOT_NULL(session) || session->state == MX_NETWORK_SESSION_STATE_ENDED) return;
    const MxNetTransport *transport = &session->transport;
    double time = transport->now(transport->user), elapsed = time - session->transport_time;
    if (elapsed > 0) session->now += elapsed < LONGEST_PAUSE ? elapsed : LONGEST_PAUSE;
    session->transport_time = time;
    session->answers_this_update = 0;

    MxNetEvent event;
    for (int i = 0; i < MXI_MAX_EVENTS_PER_UPDATE && transport->poll(transport->user, &event); i++)
        if (!handle(session, &event)) session->rejected_count++;
    for (int i = 0; i < MX_NET_MAX_CONNECTIONS; i++)
        if (session->connections[i].is_open) keep_alive(session, i);
    if (session->roster_is_stale) mxi_host_send_roster(session);
    transport->flush(transport->user);
}

MxNetworkSessionState mx_network_session_state(const MxNetworkSession *session) {
    return MX_NOT_NULL(session) ? session->state : MX_NETWORK_SESSION_STATE_ENDED;
}

bool mx_network_session_is_host(const MxNetworkSession *session) {
    return MX_NOT_NULL(session) && session->is_host;
}

int mx_network_session_port(const MxNetworkSession *session) {
    return MX_NOT_NULL(session) ? session->address.port : 0;
}

uint64_t mx_network_session_seed(const MxNetworkSession *session) {
    return MX_NOT_NULL(session) ? session->seed : 0;
}

int32_t mx_network_session_property(const MxNetworkSession *session, int index) {
    return MX_NOT_NULL(session) && index >= 0 && index < MX_NET_PROPERTY_COUNT ? session->properties[index] : 0;
}

MxNetworkSessionEndReason mx_network_session_end_reason(const MxNetworkSession *session) {
    return MX_NOT_NULL(session) ? session->end_reason : MX_NETWORK_SESSION_END_REASON_NONE;
}

const char *mx_network_session_end_message(const MxNetworkSession *session) {
    return MX_NOT_NULL(session) ? session->end_message : "";
}

uint64_t mx_network_session_rejected_count(const MxNetworkSession *session) {
    return MX_NOT_NULL(session) ? session->rejected_count : 0;
}

int mx_network_session_gamer_count(const MxNetworkSession *session) {
    if (!MX_NOT_NULL(session)) return 0;
    int count = 0;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) count += session->seats[id].serial != 0;
    return count;
}

const MxNetworkGamer *mx_network_session_gamer(const MxNetworkSession *session, int index) {
    if (!MX_NOT_NULL(session) || index < 0) return NULL;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++)
        if (session->seats[id].serial && index-- == 0) return &session->seats[id].gamer;
    return NULL;
}

const MxNetworkGamer *mx_network_session_find_gamer_by_id(const MxNetworkSession *session, int id) {
    if (!MX_NOT_NULL(session) || id < 0 || id >= MX_NET_MAX_GAMERS) return NULL;
    return session->seats[id].serial ? &session->seats[id].gamer : NULL;
}

const MxNetworkGamer *mx_network_session_local_gamer(const MxNetworkSession *session) {
    return MX_NOT_NULL(session) ? mx_network_session_find_gamer_by_id(session, session->local_id) : NULL;
}

int mx_network_session_player_count(const MxNetworkSession *session) {
    if (!MX_NOT_NULL(session)) return 0;
    if (session->state == MX_NETWORK_SESSION_STATE_PLAYING) return session->match.player_count;
    int count = 0;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++)
        count += session->seats[id].serial && !session->seats[id].gamer.is_spectator;
    return count;
}

void mx_network_session_set_ready(MxNetworkSession *session, bool ready) {
    if (!MX_NOT_NULL(session) || session->state == MX_NETWORK_SESSION_STATE_ENDED) return;
    bool is_seated = session->local_id != MXI_NO_GAMER;
    MxNetworkGamer *gamer = is_seated ? &session->seats[session->local_id].gamer : &session->applicant;
    if (gamer->is_ready == ready) return;
    gamer->is_ready = ready;
    if (session->is_host)
        session->roster_is_stale = true;
    else if (is_seated)
        mxi_guest_send_ready(session);
}

bool mx_network_session_is_everyone_ready(const MxNetworkSession *session) {
    if (!MX_NOT_NULL(session)) return false;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        const MxNetworkGamer *gamer = mx_network_session_find_gamer_by_id(session, id);
        if (gamer && !gamer->is_spectator && !gamer->is_ready) return false;
    }
    return mx_network_session_player_count(session) > 0;
}

static bool send_packet(MxNetworkSession *session, MxiMessage type, int recipient, MxBytes packet) {
    if (session->state == MX_NETWORK_SESSION_STATE_JOINING || session->state == MX_NETWORK_SESSION_STATE_ENDED)
        return mx_error_set("cannot send: this machine is not in a session");
    if (recipient != MX_NET_EVERYONE && !mx_network_session_find_gamer_by_id(session, recipient))
        return mx_error_set("cannot send: there is no gamer %d", recipient);
    if (session->is_host) return mxi_host_deliver(session, type, MXI_HOST_ID, recipient, packet);
    if (recipient == session->local_id) return mxi_inbox_put(&session->inbox, recipient, packet);
    return mxi_session_send_data(session, session->seats[MXI_HOST_ID].connection, type, recipient, packet) &&
           (recipient != MX_NET_EVERYONE || mxi_inbox_put(&session->inbox, session->local_id, packet));
}

bool mx_network_session_send_data(MxNetworkSession *session, MxPacketWriter *writer, MxSendDataOptions options,
                                  int recipient) {
    if (!MX_NOT_NULL(session) || !MX_NOT_NULL(writer)) return false;
    MxiMessage type = options & MX_SEND_DATA_OPTIONS_RELIABLE   ? MXI_MESSAGE_RELIABLE_DATA
                      : options & MX_SEND_DATA_OPTIONS_IN_ORDER ? MXI_MESSAGE_ORDERED_DATA
                                                                : MXI_MESSAGE_DATA;
    bool fits = !writer->failed && writer->length <= MX_PACKET_MAX_SIZE;
    bool sent = fits ? send_packet(session, type, recipient, mxi_net_written(writer))
                     : mx_error_misuse("a packet has at most %d bytes", MX_PACKET_MAX_SIZE);
    writer->length = 0;
    writer->failed = false;
    return sent;
}

bool mx_network_session_receive_data(MxNetworkSession *session, MxPacketReader *reader, int *sender) {
    return MX_NOT_NULL(session) && MX_NOT_NULL(reader) && mxi_inbox_take(&session->inbox, reader, sender);
}
