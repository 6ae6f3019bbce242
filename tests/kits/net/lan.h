// A few machines on a simulated link.
#ifndef MANX_TESTS_KITS_NET_LAN_H
#define MANX_TESTS_KITS_NET_LAN_H

#include "support/test.h"

#include <manx/net.h>

#define TICK (1.0 / 60)
#define BAD_LINK(number)                                                                                  \
    (MxSimulatedLinkDesc) {                                                                               \
        number, .latency = 0.15f, .jitter = 0.03f, .loss = 0.1f, .reordering = 0.1f, .duplication = 0.05f \
    }

enum {
    MAX_MACHINES = 12
};

// A session's index is its machine's number. The first is the host.
typedef struct Lan {
    MxSimulatedLink *link;
    MxNetTransport transports[MAX_MACHINES]; // to send past a session
    MxNetworkSession *sessions[MAX_MACHINES];
    int count;
} Lan;

static inline void lan_run(Lan *lan, double seconds) {
    for (int tick = 0; tick < (int)(seconds / TICK + 0.5); tick++) {
        mx_simulated_link_advance(lan->link, TICK);
        for (int i = 0; i < lan->count; i++)
            if (lan->sessions[i]) mx_network_session_update(lan->sessions[i]);
    }
}

// Hosts, if it is the first; otherwise joins, and runs until that has worked or failed.
static inline MxNetworkSession *lan_add(Lan *lan, MxNetworkSessionDesc desc) {
    lan->transports[lan->count] = mx_simulated_link_transport(lan->link);
    desc.transport = &lan->transports[lan->count];
    if (!desc.game) desc.game = "Test";
    if (!desc.address) desc.address = "127.0.0.1";
    MxNetworkSession *session = lan->count ? mx_network_session_join(&desc) : mx_network_session_create(&desc);
    assert_ok(session);
    lan->sessions[lan->count++] = session;
    while (mx_network_session_state(session) == MX_NETWORK_SESSION_STATE_JOINING) lan_run(lan, TICK);
    return session;
}

static inline Lan lan_create(MxSimulatedLinkDesc link, MxNetworkSessionDesc host, int guests) {
    Lan lan = {.link = mx_simulated_link_create(&link)};
    assert_ok(lan.link);
    lan_add(&lan, host);
    for (int i = 1; i <= guests; i++)
        lan_add(&lan, (MxNetworkSessionDesc){.gamertag = test_format("Guest %d", i), .password = host.password});
    lan_run(&lan, 2);
    return lan;
}

// Sends a machine's own bytes to the host, as a changed program could.
static inline void lan_inject(Lan *lan, int machine, const void *bytes, size_t size) {
    MxNetTransport *transport = &lan->transports[machine];
    assert_ok(transport->send(transport->user, 0, mx_bytes(bytes, size), true));
}

static inline void lan_destroy(Lan *lan) {
    for (int i = 0; i < lan->count; i++) mx_network_session_destroy(lan->sessions[i]);
    mx_simulated_link_destroy(lan->link);
}

#endif
