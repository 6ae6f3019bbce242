// XNA's NetworkSession: a host and those who joined it, one gamer a machine. Every packet goes through the host.
#ifndef MANX_NET_SESSION_H
#define MANX_NET_SESSION_H

#include <manx/net/packet.h>
#include <manx/net/transport.h>

MX_BEGIN_DECLS

enum {
    MX_NET_PROTOCOL_VERSION = 1,
    MX_NET_MAX_GAMERS = 16, // spectators included
    MX_NET_NAME_SIZE = 48,  // of a gamertag, a game's name or its content's version, with the closing 0
    MX_NET_PROPERTY_COUNT = 8,
    MX_NET_EVERYONE = -1 // as a recipient: every gamer, and as in XNA the sender too
};

// The strings are copied.
typedef struct MxNetworkSessionDesc {
    const char *game;            // required. A different game is refused,
    const char *content_version; // and so is a different one of these
    const char *gamertag;        // default "Player"
    const char *password;        // NULL or empty for none

    // To host: the address to listen on, or NULL for all. To join: the host's name or address, which may end in
    // ":PORT". To find: where to ask, or NULL for the whole local network.
    const char *address;
    int port; // default MX_NET_DEFAULT_PORT. A host may give -1 for any free one

    bool spectator; // watches, and takes no player's place

    // For the host.
    int max_gamers;                            // players, itself included; default 4
    int max_spectators;                        // default none
    uint64_t seed;                             // for the game's random numbers; all who join are told it
    int32_t properties[MX_NET_PROPERTY_COUNT]; // the game's own settings, which all who find or join it are told

    const MxNetTransport *transport; // default UDP. It is copied and taken over, even by a call that fails
} MxNetworkSessionDesc;

typedef enum MxNetworkSessionState {
    MX_NETWORK_SESSION_STATE_ENDED,
    MX_NETWORK_SESSION_STATE_JOINING,
    MX_NETWORK_SESSION_STATE_LOBBY,
    MX_NETWORK_SESSION_STATE_PLAYING
} MxNetworkSessionState;

// XNA's NetworkSessionEndReason and NetworkSessionJoinError together.
typedef enum MxNetworkSessionEndReason {
    MX_NETWORK_SESSION_END_REASON_NONE,
    MX_NETWORK_SESSION_END_REASON_HOST_ENDED_SESSION,
    MX_NETWORK_SESSION_END_REASON_REMOVED_BY_HOST,
    MX_NETWORK_SESSION_END_REASON_DISCONNECTED,
    MX_NETWORK_SESSION_END_REASON_SESSION_NOT_FOUND,
    MX_NETWORK_SESSION_END_REASON_SESSION_NOT_JOINABLE,
    MX_NETWORK_SESSION_END_REASON_SESSION_FULL,
    MX_NETWORK_SESSION_END_REASON_WRONG_PASSWORD,
    MX_NETWORK_SESSION_END_REASON_DIFFERENT_GAME,
    MX_NETWORK_SESSION_END_REASON_DIFFERENT_CONTENT,
    MX_NETWORK_SESSION_END_REASON_DIFFERENT_PROTOCOL
} MxNetworkSessionEndReason;

typedef struct MxNetworkGamer {
    int id; // the same on every machine, and below MX_NET_MAX_GAMERS. The host's is 0
    char gamertag[MX_NET_NAME_SIZE];
    bool is_host, is_local, is_ready, is_spectator;
    int player;           // from 0, in the game that was last started; else -1
    float roundtrip_time; // in seconds, between this gamer and the host; known only to those two
} MxNetworkGamer;

typedef enum MxNetworkSessionEventType {
    MX_NETWORK_SESSION_EVENT_TYPE_GAMER_JOINED, // also for those who were there first
    MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT,
    MX_NETWORK_SESSION_EVENT_TYPE_GAME_STARTED,
    MX_NETWORK_SESSION_EVENT_TYPE_GAME_ENDED,
    MX_NETWORK_SESSION_EVENT_TYPE_SESSION_ENDED,

    // Older names for the same values.
    MX_NETWORK_SESSION_EVENT_GAMER_JOINED = MX_NETWORK_SESSION_EVENT_TYPE_GAMER_JOINED,
    MX_NETWORK_SESSION_EVENT_GAMER_LEFT = MX_NETWORK_SESSION_EVENT_TYPE_GAMER_LEFT,
    MX_NETWORK_SESSION_EVENT_GAME_STARTED = MX_NETWORK_SESSION_EVENT_TYPE_GAME_STARTED,
    MX_NETWORK_SESSION_EVENT_GAME_ENDED = MX_NETWORK_SESSION_EVENT_TYPE_GAME_ENDED,
    MX_NETWORK_SESSION_EVENT_SESSION_ENDED = MX_NETWORK_SESSION_EVENT_TYPE_SESSION_ENDED,
} MxNetworkSessionEventType;

typedef struct MxNetworkSessionEvent {
    MxNetworkSessionEventType type;
    MxNetworkGamer gamer; // who joined or left
} MxNetworkSessionEvent;

typedef enum MxSendDataOptions {
    MX_SEND_DATA_OPTIONS_NONE,
    MX_SEND_DATA_OPTIONS_RELIABLE, // also in order
    MX_SEND_DATA_OPTIONS_IN_ORDER, // one that was overtaken is dropped
    MX_SEND_DATA_OPTIONS_RELIABLE_IN_ORDER
} MxSendDataOptions;

typedef struct MxNetworkSession MxNetworkSession;

// Hosts a session, which starts in the lobby. Only this makes a program listen. NULL on failure.
MX_API MxNetworkSession *mx_network_session_create(const MxNetworkSessionDesc *desc);

// Starts to join one. Updates take it from JOINING to the lobby, or end it with a reason. NULL on failure.
MX_API MxNetworkSession *mx_network_session_join(const MxNetworkSessionDesc *desc);

// Leaves, and tells the others. NULL is allowed.
MX_API void mx_network_session_destroy(MxNetworkSession *session);

// Sends and receives, without waiting. Call it every Update: a machine that is silent for four seconds is dropped.
MX_API void mx_network_session_update(MxNetworkSession *session);

// Takes the oldest event; false if there is none. The last 64 are kept.
MX_API bool mx_network_session_next_event(MxNetworkSession *session, MxNetworkSessionEvent *event);

MX_API MxNetworkSessionState mx_network_session_state(const MxNetworkSession *session);
MX_API bool mx_network_session_is_host(const MxNetworkSession *session);
MX_API int mx_network_session_port(const MxNetworkSession *session);
MX_API uint64_t mx_network_session_seed(const MxNetworkSession *session);
MX_API int32_t mx_network_session_property(const MxNetworkSession *session, int index);

// Why it ended, and the same as a sentence that names both sides' versions. Empty until then.
MX_API MxNetworkSessionEndReason mx_network_session_end_reason(const MxNetworkSession *session);
MX_API const char *mx_network_session_end_message(const MxNetworkSession *session);

// The gamers, in order of id. Each is valid until the next update; NULL if there is none such.
MX_API int mx_network_session_gamer_count(const MxNetworkSession *session);
MX_API const MxNetworkGamer *mx_network_session_gamer(const MxNetworkSession *session, int index);
MX_API const MxNetworkGamer *mx_network_session_find_gamer_by_id(const MxNetworkSession *session, int id);
MX_API const MxNetworkGamer *mx_network_session_local_gamer(const MxNetworkSession *session);

// The gamers who are not spectators; during a game, those who started it.
MX_API int mx_network_session_player_count(const MxNetworkSession *session);

// The local gamer's flag, which may be set while still joining. The end of a game clears everyone's.
MX_API void mx_network_session_set_ready(MxNetworkSession *session, bool ready);

// Spectators are not asked.
MX_API bool mx_network_session_is_everyone_ready(const MxNetworkSession *session);

// For the host. Starting numbers the players, and nobody can join until the game ends.
MX_API bool mx_network_session_start_game(MxNetworkSession *session);
MX_API bool mx_network_session_end_game(MxNetworkSession *session);
MX_API bool mx_network_session_reset_ready(MxNetworkSession *session);
MX_API bool mx_network_session_set_property(MxNetworkSession *session, int index, int32_t value);
MX_API bool mx_network_session_remove_gamer(MxNetworkSession *session, int id);

// Sends a packet to a gamer's id, or to MX_NET_EVERYONE, and empties the writer.
MX_API bool mx_network_session_send_data(MxNetworkSession *session, MxPacketWriter *writer, MxSendDataOptions options,
                                         int recipient);

// Takes the oldest packet; false if there is none. `sender`, which may be NULL, gets a gamer's id.
MX_API bool mx_network_session_receive_data(MxNetworkSession *session, MxPacketReader *reader, int *sender);

// How many packets were dropped as malformed, repeated, out of place or too many.
MX_API uint64_t mx_network_session_rejected_count(const MxNetworkSession *session);

MX_END_DECLS

#endif
