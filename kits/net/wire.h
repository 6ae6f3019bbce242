// What sessions and finders share: names, addresses and the kinds of packet.
#ifndef MANX_KITS_NET_WIRE_H
#define MANX_KITS_NET_WIRE_H

#include <manx/core.h>
#include <manx/math/math_helper.h>
#include <manx/net/session.h>

// A message's first byte. The unreliable ones go on with a sequence number. The first three keep their numbers, and the
// first two begin with the protocol's version, in every version.
typedef enum MxiMessage {
    MXI_MESSAGE_CHALLENGE,
    MXI_MESSAGE_JOIN,
    MXI_MESSAGE_REFUSAL,
    MXI_MESSAGE_ROSTER,
    MXI_MESSAGE_READY,
    MXI_MESSAGE_RELIABLE_DATA,
    MXI_MESSAGE_DATA,
    MXI_MESSAGE_ORDERED_DATA,
    MXI_MESSAGE_PING,
    MXI_MESSAGE_PONG,
    MXI_MESSAGE_MATCH,
    MXI_MESSAGE_COUNT
} MxiMessage;

enum {
    MXI_FIRST_UNRELIABLE_MESSAGE = MXI_MESSAGE_DATA,
    MXI_DATAGRAM_QUERY = 'Q',
    MXI_DATAGRAM_ANSWER = 'A',
    MXI_QUERY_SIZE = 256, // more than any answer, so that a host cannot be used to amplify a flood
    MXI_MAX_EVENTS_PER_UPDATE = 4096
};

typedef struct MxiNetAddress {
    char name[256]; // empty for none
    int port;
} MxiNetAddress;

// Whether it fits MX_NET_NAME_SIZE, and is UTF-8 with no control characters.
bool mxi_net_is_name(MxText text);

// `what` is for the error. NULL is empty.
bool mxi_net_copy_name(char name[MX_NET_NAME_SIZE], const char *text, const char *what);

void mxi_net_write_name(MxPacketWriter *writer, const char *name);
void mxi_net_read_name(MxByteReader *reader, char name[MX_NET_NAME_SIZE]);
void mxi_net_write_properties(MxPacketWriter *writer, const int32_t *properties);
void mxi_net_read_properties(MxByteReader *reader, int32_t *properties);

// Whether all of it was read, and no more.
bool mxi_net_was_read(const MxByteReader *reader);

// The description's transport, or UDP; the caller must destroy it. False if it is zeroed.
bool mxi_net_take_transport(const MxNetworkSessionDesc *desc, MxNetTransport *transport);

bool mxi_net_parse_address(const MxNetworkSessionDesc *desc, MxiNetAddress *address);

static inline const char *mxi_net_address_name(const MxiNetAddress *address) {
    return address->name[0] ? address->name : NULL;
}

static inline MxBytes mxi_net_written(const MxPacketWriter *writer) {
    return mx_bytes(writer->data, writer->length);
}

#endif
