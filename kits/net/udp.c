// The transport on ENet. Datagrams share its socket, behind a prefix that no packet of ENet's begins with.
#include <manx/core.h>
#include <manx/net/transport.h>
#include <manx/platform/clock.h>

#include <enet/enet.h>
#include <string.h>

enum {
    RELIABLE_CHANNEL,
    UNRELIABLE_CHANNEL,
    CHANNEL_COUNT
};

enum {
    MAX_QUEUED_BYTES = 4 << 20, // of one connection, each way
    PACKET_OVERHEAD = 160,      // about what ENet allocates beside a packet's bytes
    GIVE_UP_MS = 10000,         // the session has its own, shorter, limit
    MAX_TRIES = 64,             // at finding an event among what is to be ignored
    LOOPBACK_NETWORK = 127
};

static const uint8_t DATAGRAM_PREFIX[] = {0xFF, 0xFF, 'M', 'X'};

typedef struct Udp {
    ENetHost *host;
    ENetPacket *delivered; // the last event's
    bool is_open[MX_NET_MAX_CONNECTIONS];
    size_t queued[MX_NET_MAX_CONNECTIONS]; // bytes that are not yet sent, or not yet acknowledged
} Udp;

// A datagram becomes an event with no peer.
static int ENET_CALLBACK intercept(ENetHost *host, ENetEvent *event) {
    if (host->receivedDataLength < sizeof DATAGRAM_PREFIX) return 0;
    if (memcmp(host->receivedData, DATAGRAM_PREFIX, sizeof DATAGRAM_PREFIX) != 0) return 0;
    if (event) *event = (ENetEvent){.type = ENET_EVENT_TYPE_RECEIVE};
    return 1;
}

static bool resolve(const char *name, int port, ENetAddress *address) {
    address->port = (enet_uint16)port;
    return !name || enet_address_set_host(address, name) == 0 || mx_error_set("cannot find the address \"%s\"", name);
}

static bool open_socket(Udp *udp, const ENetAddress *address, size_t connections) {
    udp->host = enet_host_create(address, connections, CHANNEL_COUNT, 0, 0);
    if (!udp->host) return false;
    udp->host->intercept = intercept;
    udp->host->maximumPacketSize = MX_NET_MAX_MESSAGE;
    udp->host->maximumWaitingData = MAX_QUEUED_BYTES;
    return true;
}

// A socket that accepts no connections, and that stays on loopback if that is where `target` is.
static bool open_outgoing_socket(Udp *udp, ENetAddress target) {
    if (udp->host) return true;
    bool is_loopback = ENET_NET_TO_HOST_32(target.host) >> 24 == LOOPBACK_NETWORK;
    ENetAddress local = {is_loopback ? ENET_HOST_TO_NET_32(LOOPBACK_NETWORK << 24 | 1) : ENET_HOST_ANY, 0};
    if (!open_socket(udp, &local, 1)) return mx_error_set("cannot open a UDP socket");
    udp->host->duplicatePeers = 0;
    return true;
}

static bool udp_listen(void *user, const char *name, int *port) {
    Udp *udp = user;
    ENetAddress address = {ENET_HOST_ANY, 0};
    if (udp->host) return mx_error_misuse("the transport is in use already");
    if (!resolve(name, *port, &address)) return false;
    if (!open_socket(udp, &address, MX_NET_MAX_CONNECTIONS))
        return mx_error_set("cannot listen on UDP port %d: it is in use, or is not this machine's to use", *port);
    *port = udp->host->address.port;
    return true;
}

static int udp_connect(void *user, const char *name, int port) {
    Udp *udp = user;
    ENetAddress address = {0};
    if (!MX_NOT_NULL(name) || !resolve(name, port, &address) || !open_outgoing_socket(udp, address)) return -1;
    ENetPeer *peer = enet_host_connect(udp->host, &address, CHANNEL_COUNT, 0);
    if (!peer) {
        mx_error_set("cannot connect to %s", name);
        return -1;
    }
    udp->is_open[peer->incomingPeerID] = true;
    return peer->incomingPeerID;
}

static ENetPeer *open_peer(Udp *udp, int connection) {
    bool is_open = connection >= 0 && connection < MX_NET_MAX_CONNECTIONS && udp->is_open[connection];
    return is_open ? &udp->host->peers[connection] : NULL;
}

static void udp_disconnect(void *user, int connection) {
    Udp *udp = user;
    ENetPeer *peer = open_peer(udp, connection);
    if (!peer) return;
    enet_peer_disconnect_later(peer, 0);
    udp->is_open[connection] = false;
}

static void ENET_CALLBACK note_gone(ENetPacket *packet) {
    *(size_t *)packet->userData -= packet->dataLength + PACKET_OVERHEAD;
}

static bool udp_send(void *user, int connection, MxBytes bytes, bool reliable) {
    Udp *udp = user;
    ENetPeer *peer = open_peer(udp, connection);
    if (!peer) return mx_error_set("connection %d is closed", connection);
    if (udp->queued[connection] > MAX_QUEUED_BYTES) return mx_error_set("connection %d is too far behind", connection);
    enet_uint32 flags =
        reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT;
    ENetPacket *packet = enet_packet_create(bytes.data, bytes.size, flags);
    if (!packet) return mx_error_set("out of memory for a packet");
    packet->userData = &udp->queued[connection];
    packet->freeCallback = note_gone;
    udp->queued[connection] += bytes.size + PACKET_OVERHEAD;
    if (enet_peer_send(peer, reliable ? RELIABLE_CHANNEL : UNRELIABLE_CHANNEL, packet) == 0) return true;
    enet_packet_destroy(packet);
    return mx_error_set("cannot send %zu bytes on connection %d", bytes.size, connection);
}

static bool udp_send_datagram(void *user, const char *name, int port, MxBytes bytes) {
    Udp *udp = user;
    ENetAddress address = {ENET_HOST_BROADCAST, 0};
    if (!resolve(name, port, &address) || !open_outgoing_socket(udp, address)) return false;
    ENetBuffer parts[] = {{.data = (void *)DATAGRAM_PREFIX, .dataLength = sizeof DATAGRAM_PREFIX},
                          {.data = (void *)bytes.data, .dataLength = bytes.size}};
    return enet_socket_send(udp->host->socket, &address, parts, 2) >= 0 ||
           mx_error_set("cannot send to %s", name ? name : "the local network");
}

static bool take_datagram(const ENetHost *host, MxNetEvent *event) {
    size_t skipped = sizeof DATAGRAM_PREFIX;
    *event = (MxNetEvent){.type = MX_NET_EVENT_TYPE_DATAGRAM, .port = host->receivedAddress.port};
    event->bytes = mx_bytes(host->receivedData + skipped, host->receivedDataLength - skipped);
    return enet_address_get_host_ip(&host->receivedAddress, event->address, sizeof event->address) == 0;
}

// False if it is of a connection that this side has closed.
static bool take_event(Udp *udp, const ENetEvent *happened, MxNetEvent *event) {
    if (!happened->peer) return take_datagram(udp->host, event);
    int connection = happened->peer->incomingPeerID;
    bool was_open = udp->is_open[connection];
    *event = (MxNetEvent){.connection = connection};
    if (happened->type == ENET_EVENT_TYPE_CONNECT) {
        enet_peer_timeout(happened->peer, 0, GIVE_UP_MS, GIVE_UP_MS);
        // Left alone, ENet throws unreliable packets away whenever the round trip lengthens.
        enet_peer_throttle_configure(happened->peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
        event->type = MX_NET_EVENT_TYPE_CONNECTED;
        udp->is_open[connection] = true;
        return true;
    }
    if (happened->type == ENET_EVENT_TYPE_DISCONNECT) {
        event->type = MX_NET_EVENT_TYPE_DISCONNECTED;
        udp->is_open[connection] = false;
    } else {
        udp->delivered = happened->packet;
        event->type = MX_NET_EVENT_TYPE_MESSAGE;
        event->bytes = mx_bytes(happened->packet->data, happened->packet->dataLength);
    }
    return was_open;
}

static void release_delivered(Udp *udp) {
    if (udp->delivered) enet_packet_destroy(udp->delivered);
    udp->delivered = NULL;
}

static bool udp_poll(void *user, MxNetEvent *event) {
    Udp *udp = user;
    for (int tries = 0; udp->host && tries < MAX_TRIES; tries++) {
        release_delivered(udp);
        ENetEvent happened;
        int result = enet_host_service(udp->host, &happened, 0); // an oversized datagram makes it fail
        if (result == 0) break;
        if (result > 0 && take_event(udp, &happened, event)) return true;
    }
    return false;
}

static void udp_flush(void *user) {
    Udp *udp = user;
    if (udp->host) enet_host_flush(udp->host);
}

static double udp_now(void *user) {
    (void)user;
    return mx_clock_now();
}

static void udp_destroy(void *user) {
    Udp *udp = user;
    release_delivered(udp);
    if (udp->host) {
        enet_host_flush(udp->host);
        for (size_t i = 0; i < udp->host->peerCount; i++) enet_peer_disconnect_now(&udp->host->peers[i], 0);
        enet_host_destroy(udp->host);
    }
    mx_free(udp);
    enet_deinitialize();
}

bool mx_net_has_udp(void) {
    return true;
}

MxNetTransport mx_net_udp_transport(void) {
    Udp *udp = mx_alloc(1, sizeof *udp);
    if (!udp) return (MxNetTransport){0};
    if (enet_initialize() != 0) {
        mx_free(udp);
        mx_error_set("cannot start the system's networking");
        return (MxNetTransport){0};
    }
    return (MxNetTransport){.user = udp,
                            .listen = udp_listen,
                            .connect = udp_connect,
                            .disconnect = udp_disconnect,
                            .send = udp_send,
                            .send_datagram = udp_send_datagram,
                            .poll = udp_poll,
                            .flush = udp_flush,
                            .now = udp_now,
                            .destroy = udp_destroy};
}
