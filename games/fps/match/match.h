// A deathmatch's players, wherever they are: on this machine, across a network, or in a recording. It gathers their
// commands and steps the world, and needs no window, graphics or sound.
#ifndef FPS_MATCH_MATCH_H
#define FPS_MATCH_MATCH_H

#include <manx/net.h>

#include "../bot/bot.h"
#include "news.h"

typedef enum MatchKind {
    MATCH_NONE,
    MATCH_LOCAL,
    MATCH_HOST,
    MATCH_JOIN,
    MATCH_REPLAY
} MatchKind;

typedef struct MatchPlan {
    MatchKind kind;
    int players;       // in all; a guest and a replay are told
    int bots;          // of this machine's players, the last ones
    char address[128]; // to join, or to listen on; empty for every one
    int port;          // 0 for the usual one, and -1 for any that is free
    int input_delay;   // steps
    const char *password;
    const char *recording;           // the file to replay, or else to write; may be NULL
    const MxNetTransport *transport; // NULL for UDP
    const char *desync_folder;
    MxGame *game; // may be NULL
} MatchPlan;

// It must stay where it is from match_open to match_close.
typedef struct Match {
    MatchPlan plan;
    MxNetworkSession *session;
    MxMatchRecording *replay;
    MxRollback *rollback; // a local match that is not recorded has none
    MxMatchInfo info;
    World *world;                 // NULL until it begins; not owned
    int first_local, local_count; // the players that this machine commands
    Bot bots[WORLD_MAX_PLAYERS];
    News news;
} Match;

typedef enum Lobby {
    LOBBY_WAITING,
    LOBBY_READY, // `info` says what world to begin with
    LOBBY_FAILED
} Lobby;

// Starts to host, to join or to load. Close it whether or not this succeeds.
bool match_open(Match *match, const MatchPlan *plan, const Level *level, uint64_t seed);
void match_close(Match *match);

// Call it every Update until it is ready, or has failed with mx_error() set.
Lobby match_gather(Match *match);
bool match_begin(Match *match, World *world);

// Steps the world once, unless it has to wait for the others. `commands` has one for each local player; bots make their
// own. The world's events are then all those that have not been shown yet. False on failure.
bool match_update(Match *match, const Command *commands);

// Whether it is on a network, recorded or replayed, so that what has been played cannot be taken back.
bool match_is_shared(const Match *match);

// Whether a replay is over.
bool match_is_over(const Match *match);

// Whether the machines' worlds have come to differ. If so, mx_error() says when.
bool match_has_diverged(const Match *match);

#endif
