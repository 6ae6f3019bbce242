// XNA's NetworkSession.Find, without the wait: a list of the sessions on the local network that keeps itself current.
#ifndef MANX_NET_FINDER_H
#define MANX_NET_FINDER_H

#include <manx/net/session.h>

MX_BEGIN_DECLS

typedef struct MxAvailableNetworkSession {
    char address[MX_NET_ADDRESS_SIZE]; // to join it by
    int port;
    char host_gamertag[MX_NET_NAME_SIZE];
    char content_version[MX_NET_NAME_SIZE];
    int current_gamer_count, open_gamer_slots; // of players
    bool has_password;
    int32_t properties[MX_NET_PROPERTY_COUNT];
} MxAvailableNetworkSession;

typedef struct MxNetworkSessionFinder MxNetworkSessionFinder;

// Starts to look for lobbies of `desc->game`; it reads only that, the address, the port and the transport. NULL on
// failure.
MX_API MxNetworkSessionFinder *mx_network_session_find(const MxNetworkSessionDesc *desc);

// NULL is allowed.
MX_API void mx_network_session_finder_destroy(MxNetworkSessionFinder *finder);

// Takes answers, asks again twice a second, and forgets a host that has been silent for three.
MX_API void mx_network_session_finder_update(MxNetworkSessionFinder *finder);

// At most 32. Each is valid until the next update; NULL for an index out of range.
MX_API int mx_network_session_finder_count(const MxNetworkSessionFinder *finder);
MX_API const MxAvailableNetworkSession *mx_network_session_finder_at(const MxNetworkSessionFinder *finder, int index);

// An older name for mx_network_session_finder_at.
static inline const MxAvailableNetworkSession *mx_network_session_finder_get(const MxNetworkSessionFinder *finder,
                                                                             int index) {
    return mx_network_session_finder_at(finder, index);
}

MX_END_DECLS

#endif
