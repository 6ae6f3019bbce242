#include "history.h"

#include <assert.h>
#include <string.h>

#include "wire.h"

enum {
    FIRST_CAPACITY = 8192 // Updates; it doubles from there
};

bool mxi_match_history_init(MxiMatchHistory *history, const MxMatchInfo *info) {
    assert(info->player_count <= MX_MATCH_MAX_PLAYERS);
    *history = (MxiMatchHistory){.info = *info};
    for (int player = 0; player < info->player_count; player++) {
        MxiTrack *track = &history->tracks[player];
        track->end = MXI_NEVER;
        if (!MX_ARRAY_RESERVE(track->inputs, track->capacity, FIRST_CAPACITY)) return false;
    }
    return MX_ARRAY_RESERVE(history->checksums, history->checksum_capacity, FIRST_CAPACITY / MXI_CHECKSUM_INTERVAL);
}

void mxi_match_history_free(MxiMatchHistory *history) {
    for (int player = 0; player < MX_MATCH_MAX_PLAYERS; player++) mx_free(history->tracks[player].inputs);
    mx_free(history->checksums);
}

bool mxi_match_history_set_checksum(MxiMatchHistory *history, int index, uint64_t checksum) {
    if (!MX_ARRAY_RESERVE(history->checksums, history->checksum_capacity, index + 1)) return false;
    history->checksums[index] = checksum;
    history->checksum_count = index + 1;
    return true;
}

int mxi_match_history_known_count(const MxiMatchHistory *history) {
    int known = MXI_NEVER, longest = 0;
    for (int player = 0; player < history->info.player_count; player++) {
        const MxiTrack *track = &history->tracks[player];
        if (track->count < track->end) known = mx_min_int(known, track->count);
        longest = mx_max_int(longest, track->count);
    }
    return mx_min_int(known, longest);
}

bool mxi_track_append(MxiTrack *track, MxNetInput input) {
    if (track->count == MX_MATCH_MAX_UPDATES)
        return mx_error_set("a match lasts at most %d Updates", MX_MATCH_MAX_UPDATES);
    if (!MX_ARRAY_RESERVE(track->inputs, track->capacity, track->count + 1)) return false;
    track->inputs[track->count++] = input;
    return true;
}

MxNetInput mxi_track_input(const MxiTrack *track, int update) {
    if (update < 0 || update >= track->end || !track->count) return (MxNetInput){0};
    return track->inputs[mx_min_int(update, track->count - 1)];
}

bool mxi_net_inputs_equal(MxNetInput a, MxNetInput b) {
    return a.buttons == b.buttons && memcmp(a.axes, b.axes, sizeof a.axes) == 0 &&
           memcmp(a.motions, b.motions, sizeof a.motions) == 0;
}
