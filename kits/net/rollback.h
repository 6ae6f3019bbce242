// A rollback's state. rollback.c simulates, and rollback_peers.c talks to the other machines.
#ifndef MANX_KITS_NET_ROLLBACK_H
#define MANX_KITS_NET_ROLLBACK_H

#include <manx/net/rollback.h>

#include "history.h"
#include "session.h"

// A machine that this one talks to: the host, or for the host each guest.
typedef struct MxiPeer {
    bool is_present, was_heard;
    int player;
    int held[MX_MATCH_MAX_PLAYERS]; // inputs that it has said it has
    int update_count, advantage;    // as it last said
    float lead;                     // by how many Updates this machine is ahead of it, smoothed
    int checksums_checked;          // of its own, here
    int checksums_taken;            // of this machine's, there
} MxiPeer;

// An Update that was simulated on a prediction.
typedef struct MxiPrediction {
    MxSnapshot *before;
    MxRollbackStep step;
} MxiPrediction;

struct MxRollback {
    MxRollbackDesc desc;
    char *desync_folder;
    MxRollbackStatus status;
    MxiMatchHistory history;
    MxiPlayback playback;
    MxiPrediction predictions[MX_ROLLBACK_MAX_PREDICTION]; // by Update, modulo desc.max_prediction
    MxNetInput unspent;                                    // the presses and motion of calls that had to wait
    bool receive_failed;

    uint32_t match_serial;
    bool is_cut_off; // the session, or its game, has ended
    bool has_news;
    double sent_at;
    int calls_since_yield;
    MxiPeer peers[MX_NET_MAX_GAMERS]; // by gamer id
};

void mxi_rollback_report_desync(MxRollback *rollback, int update_count, int gamer);

void mxi_peers_attach(MxRollback *rollback);
void mxi_peers_detach(MxRollback *rollback);

// Updates the session, which brings input, and notes who has gone.
void mxi_peers_receive(MxRollback *rollback);
void mxi_peers_send(MxRollback *rollback);

// Whether to sit this Update out, because this machine is ahead of another. Call it once an Update.
bool mxi_peers_should_yield(MxRollback *rollback);

// Whether they hold all that this machine owes them, for the Updates so far.
bool mxi_peers_are_served(const MxRollback *rollback);

#endif
