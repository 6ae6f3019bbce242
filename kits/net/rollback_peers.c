// A guest sends its own input to the host, and the host sends each guest everyone else's. Only the host says that a
// player has dropped, and from which Update: the first for which it has no input, and so neither has anyone.
#include "match_packet.h"
#include "rollback.h"

#define RESEND_AFTER 0.01      // seconds, when there is nothing new to say
#define LEAD_WEIGHT (1.f / 24) // of each Update's reading, in the average

enum {
    MAX_INPUT_AHEAD = 128, // of the host's Updates; no guest that follows the rules gets this far
    YIELD_INTERVAL = 10    // calls, so that the wait is spread out and the other side has time to see it
};

static int confirmed_checksums(const MxRollback *rollback) {
    return mx_min_int(rollback->history.checksum_count, rollback->status.confirmed_count / MXI_CHECKSUM_INTERVAL);
}

static bool is_source(const MxRollback *rollback, const MxiPeer *peer, int player) {
    return rollback->desc.session->is_host ? player == peer->player : player != rollback->status.local_player;
}

static bool is_owed(const MxRollback *rollback, const MxiPeer *peer, int player) {
    return !is_source(rollback, peer, player);
}

static bool is_allowed(const MxRollback *rollback, const MxiPeer *peer, int player, const MxiInputRun *run) {
    const MxiTrack *track = &rollback->history.tracks[player];
    if (!is_source(rollback, peer, player)) return run->count == 0 && run->end == MXI_NEVER;
    if (run->end == MXI_NEVER) return true;
    return !rollback->desc.session->is_host && run->end >= track->count &&
           (track->end == MXI_NEVER || track->end == run->end);
}

static void take_run(MxRollback *rollback, MxiTrack *track, const MxiInputRun *run) {
    track->end = mx_min_int(track->end, run->end);
    int stop = mx_min_int(mx_min_int(run->first + run->count, track->end), MX_MATCH_MAX_UPDATES);
    if (rollback->desc.session->is_host) stop = mx_min_int(stop, rollback->status.update_count + MAX_INPUT_AHEAD);
    while (track->count >= run->first && track->count < stop && !rollback->receive_failed) {
        rollback->receive_failed = !mxi_track_append(track, run->inputs[track->count - run->first]);
        rollback->has_news = true;
    }
}

// One that cannot be checked yet is left, and so comes again.
static void check_checksums(MxRollback *rollback, int gamer, const MxiMatchPacket *packet) {
    int *index = &rollback->peers[gamer].checksums_checked;
    int stop = mx_min_int(packet->first_checksum + packet->checksum_count, confirmed_checksums(rollback));
    for (; *index >= packet->first_checksum && *index < stop; ++*index)
        if (packet->checksums[*index - packet->first_checksum] != rollback->history.checksums[*index])
            mxi_rollback_report_desync(rollback, (*index + 1) * MXI_CHECKSUM_INTERVAL, gamer);
}

static bool receive(void *user, int gamer, MxByteReader *reader) {
    MxRollback *rollback = user;
    MxiPeer *peer = &rollback->peers[gamer];
    int player_count = rollback->history.info.player_count;
    if (!peer->is_present || rollback->match_serial != rollback->desc.session->match_serial) return true;
    MxiMatchPacket packet;
    if (!mxi_match_packet_read(&packet, player_count, reader)) return false;
    for (int player = 0; player < player_count; player++)
        if (!is_allowed(rollback, peer, player, &packet.runs[player])) return false;

    for (int player = 0; player < player_count; player++) {
        MxiTrack *track = &rollback->history.tracks[player];
        take_run(rollback, track, &packet.runs[player]);
        peer->held[player] = mx_max_int(peer->held[player], mx_min_int(packet.runs[player].held, track->count));
    }
    if (packet.update_count >= peer->update_count) {
        peer->update_count = packet.update_count;
        peer->advantage = packet.advantage;
    }
    peer->was_heard = true;
    peer->checksums_taken =
        mx_max_int(peer->checksums_taken, mx_min_int(packet.checksums_checked, confirmed_checksums(rollback)));
    check_checksums(rollback, gamer, &packet);
    return true;
}

void mxi_peers_attach(MxRollback *rollback) {
    MxNetworkSession *session = rollback->desc.session;
    rollback->match_serial = session->match_serial;
    session->receive_match = receive;
    session->match_user = rollback;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        const MxiSeat *seat = &session->seats[id];
        rollback->peers[id] =
            (MxiPeer){.is_present = seat->serial && seat->connection >= 0, .player = seat->gamer.player};
    }
}

void mxi_peers_detach(MxRollback *rollback) {
    MxNetworkSession *session = rollback->desc.session;
    if (session && session->match_user == rollback) session->receive_match = NULL;
}

static bool is_still_playing(const MxRollback *rollback, int player) {
    if (player == rollback->status.local_player) return true;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++)
        if (rollback->peers[id].is_present && rollback->peers[id].player == player) return true;
    return false;
}

void mxi_peers_receive(MxRollback *rollback) {
    MxNetworkSession *session = rollback->desc.session;
    mx_network_session_update(session);
    rollback->is_cut_off =
        session->state != MX_NETWORK_SESSION_STATE_PLAYING || session->match_serial != rollback->match_serial;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++)
        if (rollback->is_cut_off || !session->seats[id].serial) rollback->peers[id].is_present = false;

    // A player with no host left goes on alone.
    bool decides = rollback->is_cut_off ? rollback->status.local_player >= 0 : session->is_host;
    for (int player = 0; decides && player < rollback->history.info.player_count; player++) {
        MxiTrack *track = &rollback->history.tracks[player];
        if (!is_still_playing(rollback, player)) track->end = track->count;
    }
}

static void send_to(MxRollback *rollback, int gamer) {
    const MxiPeer *peer = &rollback->peers[gamer];
    const MxiMatchHistory *history = &rollback->history;
    MxNetworkSession *session = rollback->desc.session;
    MxiMatchPacket packet = {
        .update_count = rollback->status.update_count,
        .advantage = rollback->status.update_count - peer->update_count,
        .checksums_checked = peer->checksums_checked,
        .first_checksum = peer->checksums_taken,
        .checksum_count = mx_min_int(confirmed_checksums(rollback) - peer->checksums_taken, MXI_PACKET_CHECKSUMS),
    };
    for (int i = 0; i < packet.checksum_count; i++) packet.checksums[i] = history->checksums[packet.first_checksum + i];
    for (int player = 0; player < history->info.player_count; player++) {
        const MxiTrack *track = &history->tracks[player];
        MxiInputRun *run = &packet.runs[player];
        bool owed = is_owed(rollback, peer, player);
        run->held = track->count;
        run->end = owed ? track->end : MXI_NEVER;
        run->first = peer->held[player];
        run->count = owed ? mx_min_int(track->count - run->first, MXI_PACKET_INPUTS) : 0;
        for (int i = 0; i < run->count; i++) run->inputs[i] = track->inputs[run->first + i];
    }
    MxPacketWriter writer = {0};
    mx_packet_writer_u32(&writer, rollback->match_serial);
    mxi_match_packet_write(&packet, history->info.player_count, &writer);
    mxi_session_send(session, session->seats[gamer].connection, MXI_MESSAGE_MATCH, mxi_net_written(&writer));
}

void mxi_peers_send(MxRollback *rollback) {
    MxNetworkSession *session = rollback->desc.session;
    if (rollback->is_cut_off || (!rollback->has_news && session->now - rollback->sent_at < RESEND_AFTER)) return;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++)
        if (rollback->peers[id].is_present) send_to(rollback, id);
    session->transport.flush(session->transport.user);
    rollback->has_news = false;
    rollback->sent_at = session->now;
}

// Each side's advantage includes the time on the wire, which cancels in their difference.
bool mxi_peers_should_yield(MxRollback *rollback) {
    bool is_ahead = false;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        MxiPeer *peer = &rollback->peers[id];
        if (!peer->is_present || !peer->was_heard || peer->player < 0) continue;
        float lead = (float)(rollback->status.update_count - peer->update_count - peer->advantage) / 2;
        peer->lead += (lead - peer->lead) * LEAD_WEIGHT;
        is_ahead |= peer->lead > 1;
    }
    if (++rollback->calls_since_yield < YIELD_INTERVAL || !is_ahead) return false;
    rollback->calls_since_yield = 0;
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) rollback->peers[id].lead -= 1;
    return true;
}

bool mxi_peers_are_served(const MxRollback *rollback) {
    for (int id = 0; id < MX_NET_MAX_GAMERS; id++) {
        const MxiPeer *peer = &rollback->peers[id];
        for (int player = 0; peer->is_present && player < rollback->history.info.player_count; player++) {
            int wanted = mx_min_int(rollback->status.update_count, rollback->history.tracks[player].end);
            if (is_owed(rollback, peer, player) && peer->held[player] < wanted) return false;
        }
    }
    return true;
}
