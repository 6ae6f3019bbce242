#include <manx/core.h>
#include <manx/net/simulated_link.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_MACHINES = 64,
    MAX_PACKETS = 16384, // on their way to one machine
    MAX_RESENDS = 32,
    FIRST_FREE_PORT = 49152
};

#define MAX_HOLD 0.1f     // seconds that a reordered packet is held back
#define RESEND_SLACK 0.02 // seconds past the round trip, before a lost message is sent again

typedef struct Machine Machine;

typedef struct Connection {
    uint32_t serial; // the same at both ends; 0 when it is closed
    Machine *remote; // NULL if nobody answered
    int remote_connection;
    double last_due; // of its reliable packets, which keep their order
} Connection;

typedef struct Packet {
    double due;
    MxNetEventType type;
    int connection, from_port;
    uint32_t serial;
    uint8_t *data;
    size_t size;
} Packet;

struct Machine {
    MxSimulatedLink *link;
    int port;
    bool is_listening, is_cut;
    Connection connections[MX_NET_MAX_CONNECTIONS];
    Packet *packets; // in order of arrival
    int packet_count, packet_capacity;
    uint8_t *delivered; // the last event's bytes
};

struct MxSimulatedLink {
    MxSimulatedLinkDesc desc;
    MxRandom random;
    double now;
    uint32_t last_serial;
    Machine *machines[MAX_MACHINES];
    int machine_count;
};

static bool happens(MxSimulatedLink *link, float chance) {
    return mx_random_float(&link->random, 0, 1) < chance;
}

static double arrival_time(MxSimulatedLink *link) {
    float delay = link->desc.latency + mx_random_float(&link->random, -link->desc.jitter, link->desc.jitter);
    if (happens(link, link->desc.reordering)) delay += mx_random_float(&link->random, 0, MAX_HOLD);
    return link->now + (delay > 0 ? delay : 0);
}

static bool enqueue(const Machine *from, Machine *to, Packet packet, MxBytes bytes) {
    if (!to || from->is_cut || to->is_cut) return true;
    if (to->packet_count == MAX_PACKETS) return mx_error_set("the simulated link is full");
    if (!MX_ARRAY_RESERVE(to->packets, to->packet_capacity, to->packet_count + 1)) return false;
    packet.data = mx_alloc(bytes.size, 1);
    if (!packet.data) return false;
    packet.size = bytes.size;
    if (bytes.size) memcpy(packet.data, bytes.data, bytes.size);
    int at = to->packet_count++;
    for (; at > 0 && to->packets[at - 1].due > packet.due; at--) to->packets[at] = to->packets[at - 1];
    to->packets[at] = packet;
    return true;
}

static bool post_unreliably(Machine *from, Machine *to, Packet packet, MxBytes bytes) {
    MxSimulatedLink *link = from->link;
    if (happens(link, link->desc.loss)) return true;
    for (int copies = happens(link, link->desc.duplication) ? 2 : 1; copies > 0; copies--) {
        packet.due = arrival_time(link);
        if (!enqueue(from, to, packet, bytes)) return false;
    }
    return true;
}

static Packet packet_on(const Connection *connection, MxNetEventType type) {
    return (Packet){.type = type, .connection = connection->remote_connection, .serial = connection->serial};
}

static bool post_reliably(Machine *from, Connection *connection, MxNetEventType type, MxBytes bytes) {
    MxSimulatedLink *link = from->link;
    Packet packet = packet_on(connection, type);
    packet.due = arrival_time(link);
    for (int i = 0; i < MAX_RESENDS && happens(link, link->desc.loss); i++)
        packet.due += 2.0 * link->desc.latency + RESEND_SLACK;
    if (packet.due < connection->last_due) packet.due = connection->last_due;
    connection->last_due = packet.due;
    return enqueue(from, connection->remote, packet, bytes);
}

static Machine *machine_at(const MxSimulatedLink *link, int port) {
    for (int i = 0; i < link->machine_count; i++)
        if (link->machines[i]->port == port) return link->machines[i];
    return NULL;
}

static int free_connection(const Machine *machine) {
    for (int i = 0; i < MX_NET_MAX_CONNECTIONS; i++)
        if (!machine->connections[i].serial) return i;
    return -1;
}

static Connection *open_connection(Machine *machine, int index) {
    bool is_open = index >= 0 && index < MX_NET_MAX_CONNECTIONS && machine->connections[index].serial;
    return is_open ? &machine->connections[index] : NULL;
}

static bool link_listen(void *user, const char *address, int *port) {
    (void)address;
    Machine *machine = user;
    if (*port && *port != machine->port && machine_at(machine->link, *port))
        return mx_error_set("cannot listen on port %d: it is in use", *port);
    if (*port) machine->port = *port;
    *port = machine->port;
    machine->is_listening = true;
    return true;
}

static int link_connect(void *user, const char *address, int port) {
    (void)address;
    Machine *machine = user, *host = machine_at(machine->link, port);
    int here = free_connection(machine);
    if (here < 0) {
        mx_error_set("a transport has at most %d connections", MX_NET_MAX_CONNECTIONS);
        return -1;
    }
    Connection *outgoing = &machine->connections[here];
    *outgoing = (Connection){.serial = ++machine->link->last_serial};
    int there = host && host->is_listening && !machine->is_cut ? free_connection(host) : -1;
    if (there < 0) return here;

    Connection *incoming = &host->connections[there];
    outgoing->remote = host;
    outgoing->remote_connection = there;
    bool asked = post_reliably(machine, outgoing, MX_NET_EVENT_TYPE_CONNECTED, (MxBytes){0});
    *incoming = (Connection){outgoing->serial, machine, here, outgoing->last_due + machine->link->desc.latency};
    return asked && post_reliably(host, incoming, MX_NET_EVENT_TYPE_CONNECTED, (MxBytes){0}) ? here : -1;
}

static void link_disconnect(void *user, int index) {
    Connection *connection = open_connection(user, index);
    if (!connection) return;
    post_reliably(user, connection, MX_NET_EVENT_TYPE_DISCONNECTED, (MxBytes){0});
    connection->serial = 0;
}

static bool link_send(void *user, int index, MxBytes bytes, bool reliable) {
    Connection *connection = open_connection(user, index);
    if (!connection) return mx_error_set("connection %d is closed", index);
    if (reliable) return post_reliably(user, connection, MX_NET_EVENT_TYPE_MESSAGE, bytes);
    return post_unreliably(user, connection->remote, packet_on(connection, MX_NET_EVENT_TYPE_MESSAGE), bytes);
}

static bool link_send_datagram(void *user, const char *address, int port, MxBytes bytes) {
    (void)address;
    Machine *machine = user;
    Packet packet = {.type = MX_NET_EVENT_TYPE_DATAGRAM, .from_port = machine->port};
    return post_unreliably(machine, machine_at(machine->link, port), packet, bytes);
}

static bool link_poll(void *user, MxNetEvent *event) {
    Machine *machine = user;
    while (!machine->is_cut && machine->packet_count && machine->packets[0].due <= machine->link->now) {
        Packet packet = machine->packets[0];
        memmove(machine->packets, machine->packets + 1, (size_t)--machine->packet_count * sizeof packet);
        mx_free(machine->delivered);
        machine->delivered = packet.data;
        *event = (MxNetEvent){packet.type, packet.connection, {packet.data, packet.size}, .port = packet.from_port};
        if (packet.type == MX_NET_EVENT_TYPE_DATAGRAM) {
            snprintf(event->address, sizeof event->address, "simulated");
            return true;
        }
        Connection *connection = &machine->connections[packet.connection];
        if (connection->serial != packet.serial) continue;
        if (packet.type == MX_NET_EVENT_TYPE_DISCONNECTED) connection->serial = 0;
        return true;
    }
    return false;
}

static void link_flush(void *user) {
    (void)user;
}

static double link_now(void *user) {
    const Machine *machine = user;
    return machine->link->now;
}

// Others' connections may still point to the machine, so the link keeps it.
static void link_close(void *user) {
    Machine *machine = user;
    for (int i = 0; i < MX_NET_MAX_CONNECTIONS; i++) link_disconnect(machine, i);
    machine->is_cut = true;
    machine->port = -1;
}

static bool is_within(float value, float most) {
    return value >= 0 && value <= most;
}

MxSimulatedLink *mx_simulated_link_create(const MxSimulatedLinkDesc *desc) {
    const float longest = 60;
    MxSimulatedLinkDesc given = desc ? *desc : (MxSimulatedLinkDesc){0};
    if (!is_within(given.latency, longest) || !is_within(given.jitter, longest) || !is_within(given.loss, 1) ||
        !is_within(given.reordering, 1) || !is_within(given.duplication, 1)) {
        mx_error_misuse("a simulated link's times are from 0 to 60 seconds, and its shares from 0 to 1");
        return NULL;
    }
    MxSimulatedLink *link = mx_alloc(1, sizeof *link);
    if (link) *link = (MxSimulatedLink){.desc = given, .random = mx_random(given.seed)};
    return link;
}

void mx_simulated_link_destroy(MxSimulatedLink *link) {
    for (int i = 0; link && i < link->machine_count; i++) {
        Machine *machine = link->machines[i];
        for (int packet = 0; packet < machine->packet_count; packet++) mx_free(machine->packets[packet].data);
        mx_free(machine->packets);
        mx_free(machine->delivered);
        mx_free(machine);
    }
    mx_free(link);
}

MxNetTransport mx_simulated_link_transport(MxSimulatedLink *link) {
    if (!MX_NOT_NULL(link)) return (MxNetTransport){0};
    if (link->machine_count == MAX_MACHINES) {
        mx_error_set("a simulated link has at most %d machines", MAX_MACHINES);
        return (MxNetTransport){0};
    }
    Machine *machine = mx_alloc(1, sizeof *machine);
    if (!machine) return (MxNetTransport){0};
    machine->link = link;
    machine->port = FIRST_FREE_PORT;
    while (machine_at(link, machine->port)) machine->port++;
    link->machines[link->machine_count++] = machine;
    return (MxNetTransport){.user = machine,
                            .listen = link_listen,
                            .connect = link_connect,
                            .disconnect = link_disconnect,
                            .send = link_send,
                            .send_datagram = link_send_datagram,
                            .poll = link_poll,
                            .flush = link_flush,
                            .now = link_now,
                            .destroy = link_close};
}

void mx_simulated_link_advance(MxSimulatedLink *link, double seconds) {
    if (MX_NOT_NULL(link) && seconds > 0) link->now += seconds;
}

void mx_simulated_link_cut(MxSimulatedLink *link, int machine) {
    if (!MX_NOT_NULL(link)) return;
    if (machine >= 0 && machine < link->machine_count)
        link->machines[machine]->is_cut = true;
    else
        mx_error_misuse("the simulated link has no machine %d", machine);
}
