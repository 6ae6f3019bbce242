// All that is known of a match so far: each player's input from the first Update on, and this machine's checksums.
#ifndef MANX_KITS_NET_HISTORY_H
#define MANX_KITS_NET_HISTORY_H

#include <manx/net/recording.h>

enum {
    MXI_CHECKSUM_INTERVAL = 10, // checksum N is of the state after (N + 1) times this many Updates
    MXI_NEVER = INT32_MAX
};

typedef struct MxiTrack {
    MxNetInput *inputs;
    int count, capacity;
    int end; // the Update from which the player is dropped, or MXI_NEVER
} MxiTrack;

typedef struct MxiMatchHistory {
    MxMatchInfo info;
    MxiTrack tracks[MX_MATCH_MAX_PLAYERS];
    uint64_t *checksums;
    int checksum_count, checksum_capacity;
} MxiMatchHistory;

bool mxi_match_history_init(MxiMatchHistory *history, const MxMatchInfo *info);
void mxi_match_history_free(MxiMatchHistory *history);
bool mxi_match_history_set_checksum(MxiMatchHistory *history, int index, uint64_t checksum);

// For how many Updates every player's input is known.
int mxi_match_history_known_count(const MxiMatchHistory *history);

bool mxi_track_append(MxiTrack *track, MxNetInput input);

// Past what is known, this is the prediction: that nothing changes.
MxNetInput mxi_track_input(const MxiTrack *track, int update);

bool mxi_net_inputs_equal(MxNetInput a, MxNetInput b);

// recording.c

// Where a replay has got to.
typedef struct MxiPlayback {
    const MxMatchRecording *recording;
    int next_line;
} MxiPlayback;

// Adds the input of `update` to the history. Updates are taken in order.
bool mxi_playback_feed(MxiPlayback *playback, MxiMatchHistory *history, int update);

// Whether the recording has a checksum for the Update just fed, and another one than this.
bool mxi_playback_differs(const MxiPlayback *playback, int update_count, uint64_t checksum);

bool mxi_match_history_save(const MxiMatchHistory *history, int update_count, const char *path);

#endif
