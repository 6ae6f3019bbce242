// What carries a session's packets. The kit has two: UDP and a simulated link.
#ifndef MANX_NET_TRANSPORT_H
#define MANX_NET_TRANSPORT_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

enum {
    MX_NET_DEFAULT_PORT = 27960,
    MX_NET_MAX_CONNECTIONS = 24, // of one transport; they are numbered from 0
    MX_NET_MAX_MESSAGE = 4096,   // bytes in one send
    MX_NET_ADDRESS_SIZE = 64
};

typedef enum MxNetEventType {
    MX_NET_EVENT_TYPE_CONNECTED,
    MX_NET_EVENT_TYPE_DISCONNECTED,
    MX_NET_EVENT_TYPE_MESSAGE,
    MX_NET_EVENT_TYPE_DATAGRAM, // from outside any connection

    // Older names for the same values.
    MX_NET_EVENT_CONNECTED = MX_NET_EVENT_TYPE_CONNECTED,
    MX_NET_EVENT_DISCONNECTED = MX_NET_EVENT_TYPE_DISCONNECTED,
    MX_NET_EVENT_MESSAGE = MX_NET_EVENT_TYPE_MESSAGE,
    MX_NET_EVENT_DATAGRAM = MX_NET_EVENT_TYPE_DATAGRAM,
} MxNetEventType;

typedef struct MxNetEvent {
    MxNetEventType type;
    int connection;
    MxBytes bytes;                     // valid until the next poll
    char address[MX_NET_ADDRESS_SIZE]; // of a datagram's sender
    int port;
} MxNetEvent;

// None of these may wait, but to look a name up. Those that fail set mx_error().
// Advanced: fill one in for a transport of your own.
typedef struct MxNetTransport {
    void *user;
    bool (*listen)(void *user, const char *address, int *port); // a NULL address is every one; port 0 is a free one
    int (*connect)(void *user, const char *address, int port);  // the connection's number, or -1
    void (*disconnect)(void *user, int connection);             // after what was sent; no event follows on this side
    // Reliable messages arrive once and in order. Others may be lost, repeated or overtaken.
    bool (*send)(void *user, int connection, MxBytes bytes, bool reliable);
    bool (*send_datagram)(void *user, const char *address, int port, MxBytes bytes); // NULL: to the local network
    bool (*poll)(void *user, MxNetEvent *event);                                     // false when there is none
    void (*flush)(void *user);
    double (*now)(void *user); // in seconds
    void (*destroy)(void *user);
} MxNetTransport;

// Whether this build has UDP. It does not in a browser, or if it was built without ENet.
MX_API bool mx_net_has_udp(void);

// UDP over IPv4, by ENet. It opens no socket until it is used. On failure it is zeroed, and so refused wherever it
// goes.
MX_API MxNetTransport mx_net_udp_transport(void);

MX_END_DECLS

#endif
