// A session's state. session.c has what both sides do; host.c and guest.c have the rest.
#ifndef MANX_KITS_NET_SESSION_H
#define MANX_KITS_NET_SESSION_H

#include <manx/content/hash.h>
#include <manx/net/recording.h>

#include "inbox.h"
#include "wire.h"

enum {
    MXI_HOST_ID = 0,
    MXI_NO_GAMER = -1,
    MXI_WIRE_NONE = 0xFF, // in a byte: everyone, or no player
    MXI_MAX_SESSION_EVENTS = 64,
    MXI_NONCE_SIZE = 16,
    MXI_PROOF_SIZE = 32,
    MXI_MAX_PASSWORD = 128,
    MXI_END_MESSAGE_SIZE = 400
};

enum {
    MXI_GAMER_READY = 1,
    MXI_GAMER_SPECTATOR = 2
};

typedef struct MxiConnection {
    bool is_open;
    bool is_broken; // a reliable message could not be sent
    int gamer;      // at the other end, or MXI_NO_GAMER until the handshake is over
    double heard_at, pinged_at;
    int received_this_update;
    double paid_until;                          // when its data so far will have been within the allowed rate
    uint32_t last_sent, newest, newest_ordered; // sequence numbers
    uint64_t seen;                              // bit N: `newest` - N has come
    uint8_t nonce[MXI_NONCE_SIZE];
} MxiConnection;

typedef struct MxiSeat {
    uint32_t serial; // tells apart the gamers who have had this id; 0 when it is empty
    int connection;  // the one that reaches this gamer directly, or -1
    MxNetworkGamer gamer;
} MxiSeat;

// Takes a match's packet. False if it is bad.
typedef bool MxiMatchReceiver(void *user, int gamer, MxByteReader *reader);

struct MxNetworkSession {
    MxNetTransport transport;
    MxiNetAddress address;
    bool is_host;
    MxNetworkSessionState state;
    MxNetworkSessionEndReason end_reason;
    char end_message[MXI_END_MESSAGE_SIZE];

    char game[MX_NET_NAME_SIZE], content_version[MX_NET_NAME_SIZE], password[MXI_MAX_PASSWORD + 1];
    int max_gamers, max_spectators;
    uint64_t seed;
    int32_t properties[MX_NET_PROPERTY_COUNT];

    double now, transport_time; // `now` leaves out most of any long pause of this machine's
    MxiConnection connections[MX_NET_MAX_CONNECTIONS];
    MxiSeat seats[MX_NET_MAX_GAMERS];
    MxNetworkGamer applicant; // the local gamer, until it has a seat
    int local_id;
    uint32_t last_serial;
    uint8_t ready_round; // counts the times that all flags were cleared
    bool roster_is_stale, has_applied;
    int answers_this_update;

    uint32_t match_serial; // counts the games started
    MxMatchInfo match;     // as it was when the last one started
    MxiMatchReceiver *receive_match;
    void *match_user;

    MxNetworkSessionEvent events[MXI_MAX_SESSION_EVENTS];
    int first_event, event_count;
    MxiInbox inbox;
    uint64_t rejected_count;
};

// session.c

MxNetworkSession *mxi_session_create(const MxNetworkSessionDesc *desc);
void mxi_session_open_connection(MxNetworkSession *session, int connection);
void mxi_session_close_connection(MxNetworkSession *session, int connection);
bool mxi_session_send(MxNetworkSession *session, int connection, MxiMessage type, MxBytes body);
// `gamer` is the sender when the host sends it, and the recipient when a guest does.
bool mxi_session_send_data(MxNetworkSession *session, int connection, MxiMessage type, int gamer, MxBytes packet);
void mxi_session_raise(MxNetworkSession *session, MxNetworkSessionEventType type, const MxNetworkGamer *gamer);
void mxi_session_begin_match(MxNetworkSession *session);
MxDigest mxi_session_proof(const MxNetworkSession *session, const uint8_t *nonce);

// host.c and guest.c. Those that receive return false for a packet that they reject.

void mxi_host_greet(MxNetworkSession *session, int connection);
bool mxi_host_receive(MxNetworkSession *session, int connection, MxiMessage type, MxByteReader *reader);
bool mxi_host_answer(MxNetworkSession *session, const MxNetEvent *query);
bool mxi_host_deliver(MxNetworkSession *session, MxiMessage type, int sender, int recipient, MxBytes packet);
void mxi_host_send_roster(MxNetworkSession *session);
void mxi_host_drop(MxNetworkSession *session, int connection);
void mxi_host_refuse(MxNetworkSession *session, int connection, MxNetworkSessionEndReason reason, const char *detail);

bool mxi_guest_receive(MxNetworkSession *session, int connection, MxiMessage type, MxByteReader *reader);
void mxi_guest_send_ready(MxNetworkSession *session);
// `detail` is the host's side of a difference.
void mxi_guest_end(MxNetworkSession *session, MxNetworkSessionEndReason reason, const char *detail);

#endif
