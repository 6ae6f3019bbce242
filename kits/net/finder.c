#include <manx/net/finder.h>

#include <string.h>

#include "wire.h"

#define ASK_EVERY 0.5    // seconds
#define FORGET_AFTER 3.0 // seconds

enum {
    MAX_FOUND = 32
};

typedef struct Found {
    MxAvailableNetworkSession session;
    double heard_at;
} Found;

struct MxNetworkSessionFinder {
    MxNetTransport transport;
    MxiNetAddress address;
    char game[MX_NET_NAME_SIZE];
    double asked_at;
    Found found[MAX_FOUND];
    int count;
};

static bool ask(MxNetworkSessionFinder *finder) {
    const MxNetTransport *transport = &finder->transport;
    MxPacketWriter writer = {0};
    mx_packet_writer_u8(&writer, MXI_DATAGRAM_QUERY);
    mxi_net_write_name(&writer, finder->game);
    finder->asked_at = transport->now(transport->user);
    return transport->send_datagram(transport->user, mxi_net_address_name(&finder->address), finder->address.port,
                                    mx_bytes(writer.data, MXI_QUERY_SIZE));
}

static bool start(MxNetworkSessionFinder *finder, const MxNetworkSessionDesc *desc) {
    if (!desc->game || !*desc->game) return mx_error_misuse("finding sessions needs the name of their game");
    return mxi_net_copy_name(finder->game, desc->game, "game's name") &&
           mxi_net_parse_address(desc, &finder->address) && ask(finder);
}

MxNetworkSessionFinder *mx_network_session_find(const MxNetworkSessionDesc *desc) {
    MxNetTransport transport;
    if (!MX_NOT_NULL(desc) || !mxi_net_take_transport(desc, &transport)) return NULL;
    MxNetworkSessionFinder *finder = mx_alloc(1, sizeof *finder);
    if (finder) finder->transport = transport;
    if (finder && start(finder, desc)) return finder;
    transport.destroy(transport.user);
    mx_free(finder);
    return NULL;
}

void mx_network_session_finder_destroy(MxNetworkSessionFinder *finder) {
    if (finder) finder->transport.destroy(finder->transport.user);
    mx_free(finder);
}

static bool read_answer(const MxNetEvent *event, const char *wanted, MxAvailableNetworkSession *session) {
    MxByteReader reader = mx_byte_reader(event->bytes, "datagram");
    char game[MX_NET_NAME_SIZE];
    if (mx_byte_reader_u8(&reader) != MXI_DATAGRAM_ANSWER) return false;
    *session = (MxAvailableNetworkSession){.port = event->port};
    memcpy(session->address, event->address, sizeof session->address - 1);
    mxi_net_read_name(&reader, game);
    mxi_net_read_name(&reader, session->content_version);
    mxi_net_read_name(&reader, session->host_gamertag);
    session->current_gamer_count = mx_byte_reader_u8(&reader);
    session->open_gamer_slots = mx_byte_reader_u8(&reader);
    session->has_password = mx_byte_reader_u8(&reader);
    mxi_net_read_properties(&reader, session->properties);
    return !reader.failed && strcmp(game, wanted) == 0; // a later version may add to it
}

static void note(MxNetworkSessionFinder *finder, const Found *found) {
    int at = 0;
    for (; at < finder->count; at++) {
        const MxAvailableNetworkSession *known = &finder->found[at].session;
        if (known->port == found->session.port && strcmp(known->address, found->session.address) == 0) break;
    }
    if (at == MAX_FOUND) return;
    finder->found[at] = *found;
    finder->count = mx_max_int(finder->count, at + 1);
}

void mx_network_session_finder_update(MxNetworkSessionFinder *finder) {
    if (!MX_NOT_NULL(finder)) return;
    const MxNetTransport *transport = &finder->transport;
    double now = transport->now(transport->user);
    MxNetEvent event;
    for (int i = 0; i < MXI_MAX_EVENTS_PER_UPDATE && transport->poll(transport->user, &event); i++) {
        Found found = {.heard_at = now};
        if (event.type == MX_NET_EVENT_TYPE_DATAGRAM && read_answer(&event, finder->game, &found.session))
            note(finder, &found);
    }
    int kept = 0;
    for (int i = 0; i < finder->count; i++)
        if (now - finder->found[i].heard_at <= FORGET_AFTER) finder->found[kept++] = finder->found[i];
    finder->count = kept;
    if (now - finder->asked_at >= ASK_EVERY) ask(finder);
}

int mx_network_session_finder_count(const MxNetworkSessionFinder *finder) {
    return MX_NOT_NULL(finder) ? finder->count : 0;
}

const MxAvailableNetworkSession *mx_network_session_finder_at(const MxNetworkSessionFinder *finder, int index) {
    return MX_NOT_NULL(finder) && index >= 0 && index < finder->count ? &finder->found[index].session : NULL;
}
