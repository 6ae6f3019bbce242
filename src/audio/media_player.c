#include "audio/media_player.h"

#include "audio/bus.h"
#include "audio/streamer.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <limits.h>
#include <math.h>

// Bounds the work of one update, were it far longer than the songs.
static const int MAX_SONGS_AN_UPDATE = 1000;

// A fade shorter than this is a cut.
static const float MIN_FADE = 0.001f;

typedef struct Event {
    MxMediaPlayerCallback *callback;
    void *user;
    bool is_due;
} Event;

struct MxMediaPlayer {
    MxAudioDevice *audio;
    Streamer *streamer;
    PlayQueue queue;
    MxRandom random;
    MxMediaState state;
    int index; // of the active song
    double position;
    float volume;
    bool is_muted, is_shuffled;
    Event song_changed, state_changed;
};

MxMediaPlayer *mxi_media_player_create(MxAudioDevice *audio) {
    MxMediaPlayer *player = mx_alloc(1, sizeof *player);
    if (!player) return NULL;
    *player = (MxMediaPlayer){.audio = audio, .random = mx_random(audio->desc.seed), .index = -1, .volume = 1};
    if (MX_ARRAY_RESERVE(player->queue.items, player->queue.capacity, 1)) return player;
    mx_free(player);
    return NULL;
}

void mxi_media_player_destroy(MxMediaPlayer *player) {
    if (!player) return;
    mx_free(player->queue.items);
    mx_free(player);
}

bool mxi_media_player_attach(MxMediaPlayer *player) {
    const MxAudioDevice *audio = player->audio;
    Streamer *streamer = player->streamer =
        mxi_streamer_create(audio->mixer, mxi_bus_submix(audio, audio->music_bus), &player->queue,
                            audio->desc.mode == MX_AUDIO_MODE_SOUND_CARD);
    mxi_streamer_lock(streamer);
    mxi_streamer_set_volume(streamer, player->is_muted ? 0 : player->volume);
    mxi_streamer_set_paused(streamer, player->state == MX_MEDIA_STATE_PAUSED);
    if (player->state != MX_MEDIA_STATE_STOPPED) mxi_streamer_start(streamer, player->index, player->position, 0);
    mxi_streamer_unlock(streamer);
    return streamer != NULL;
}

void mxi_media_player_detach(MxMediaPlayer *player) {
    mxi_streamer_destroy(player->streamer);
    player->streamer = NULL;
}

bool mxi_media_player_is_streaming(const MxMediaPlayer *player) {
    return mxi_streamer_is_busy(player->streamer);
}

void mxi_media_player_feed(MxMediaPlayer *player, float elapsed) {
    mxi_streamer_lock(player->streamer);
    mxi_streamer_feed(player->streamer, elapsed);
    mxi_streamer_unlock(player->streamer);
}

static void set_state(MxMediaPlayer *player, MxMediaState state) {
    if (state == player->state) return;
    if (state == MX_MEDIA_STATE_PAUSED || player->state == MX_MEDIA_STATE_PAUSED) {
        mxi_streamer_lock(player->streamer);
        mxi_streamer_set_paused(player->streamer, state == MX_MEDIA_STATE_PAUSED);
        mxi_streamer_unlock(player->streamer);
    }
    player->state = state;
    player->state_changed.is_due = true;
}

static Song *active_song(const MxMediaPlayer *player) {
    return player->queue.items[player->index].song;
}

static void activate(MxMediaPlayer *player, int index) {
    if (index != player->index) player->song_changed.is_due = true;
    player->index = index;
    if (active_song(player)->play_count < INT_MAX) active_song(player)->play_count++;
}

static void restream(MxMediaPlayer *player, float fade) {
    mxi_streamer_lock(player->streamer);
    mxi_streamer_stop(player->streamer, fade);
    mxi_streamer_start(player->streamer, player->index, player->position, fade);
    mxi_streamer_unlock(player->streamer);
}

static void start(MxMediaPlayer *player, int index, float fade) {
    activate(player, index);
    player->position = 0;
    restream(player, fade);
    set_state(player, MX_MEDIA_STATE_PLAYING);
}

static void advance(MxMediaPlayer *player, float elapsed) {
    player->position += elapsed;
    for (int turns = 0; player->position >= active_song(player)->duration; turns++) {
        int next = mxi_play_queue_after(&player->queue, player->index);
        player->position =
            next < 0 || turns == MAX_SONGS_AN_UPDATE ? 0 : player->position - active_song(player)->duration;
        if (next >= 0) {
            activate(player, next);
            continue;
        }
        mxi_streamer_lock(player->streamer);
        mxi_streamer_finish(player->streamer);
        mxi_streamer_unlock(player->streamer);
        set_state(player, MX_MEDIA_STATE_STOPPED);
    }
}

static void raise_if_due(MxMediaPlayer *player, Event *event) {
    if (!event->is_due) return;
    event->is_due = false;
    if (event->callback) event->callback(player, event->user);
}

void mxi_media_player_update(MxMediaPlayer *player, float elapsed) {
    if (player->state == MX_MEDIA_STATE_PLAYING) advance(player, elapsed);
    raise_if_due(player, &player->song_changed);
    raise_if_due(player, &player->state_changed);
    mxi_streamer_tend(player->streamer);
}

static void stop(MxMediaPlayer *player, float fade) {
    mxi_streamer_lock(player->streamer);
    mxi_streamer_stop(player->streamer, fade);
    mxi_streamer_unlock(player->streamer);
    player->position = 0;
    set_state(player, MX_MEDIA_STATE_STOPPED);
}

void mxi_media_player_forget_song(MxMediaPlayer *player, const Song *song) {
    mxi_streamer_lock(player->streamer);
    for (int i = 0; i < player->queue.count; i++) {
        if (player->queue.items[i].song != song) continue;
        stop(player, 0);
        player->queue.count = 0;
        player->index = -1;
        player->song_changed.is_due = true;
    }
    mxi_streamer_forget_song(player->streamer, song);
    mxi_streamer_unlock(player->streamer);
}

void mxi_media_player_exchange_music(MxMediaPlayer *player, Song *song, Song *other) {
    // The streamer may have opened any song in the queue ahead of time.
    bool is_in_use = false;
    for (int i = 0; i < player->queue.count; i++) is_in_use |= player->queue.items[i].song == song;
    is_in_use &= player->state != MX_MEDIA_STATE_STOPPED;
    mxi_streamer_lock(player->streamer);
    if (is_in_use) mxi_streamer_stop(player->streamer, 0);
    mxi_streamer_forget_song(player->streamer, song);
    Song old = *song, fresh = *other;
    old.handle = other->handle;
    fresh.handle = song->handle;
    fresh.play_count = song->play_count;
    *song = fresh;
    *other = old;
    if (is_in_use) {
        if (player->position >= active_song(player)->duration) player->position = 0;
        mxi_streamer_start(player->streamer, player->index, player->position, 0);
    }
    mxi_streamer_unlock(player->streamer);
}

static bool check_songs(const MxMediaPlayer *player, const MxSong *songs, int count, int index, const char *call) {
    if (!songs || index < 0 || index >= count)
        return mx_error_misuse("%s: there is no song %d among %d", call, index, count);
    for (int i = 0; i < count; i++) {
        const Song *song = mxi_song(songs[i], call);
        if (!song) return false;
        if (song->audio != player->audio) return mx_error_misuse("%s: the song belongs to another device", call);
    }
    return true;
}

static float fade_time(float seconds) {
    return seconds >= MIN_FADE ? seconds : 0;
}

// Whether it takes orders to start, pause, move or stop.
static bool obeys(const MxMediaPlayer *player) {
    return !player->audio->is_resimulating;
}

static bool play(MxMediaPlayer *player, const MxSong *songs, int count, int index, float fade, const char *call) {
    if (!check_songs(player, songs, count, index, call)) return false;
    if (!obeys(player)) return true;
    PlayQueue *queue = &player->queue;
    mxi_streamer_lock(player->streamer);
    bool ok = MX_ARRAY_RESERVE(queue->items, queue->capacity, count);
    if (ok) {
        mxi_streamer_stop(player->streamer, fade);
        if (mx_media_queue_active_song(player).id != songs[index].id) player->song_changed.is_due = true;
        queue->count = count;
        for (int i = 0; i < count; i++) queue->items[i].song = mxi_song(songs[i], call);
        mxi_play_queue_arrange(queue, index, player->is_shuffled ? &player->random : NULL);
        start(player, index, fade);
    }
    mxi_streamer_unlock(player->streamer);
    return ok;
}

bool mx_media_player_play(MxMediaPlayer *player, MxSong song) {
    return MX_NOT_NULL(player) && play(player, &song, 1, 0, 0, __func__);
}

bool mx_media_player_play_songs(MxMediaPlayer *player, const MxSong *songs, int count, int index) {
    return MX_NOT_NULL(player) && play(player, songs, count, index, 0, __func__);
}

bool mx_media_player_cross_fade(MxMediaPlayer *player, MxSong song, float seconds) {
    return MX_NOT_NULL(player) && play(player, &song, 1, 0, fade_time(seconds), __func__);
}

void mx_media_player_stop(MxMediaPlayer *player) {
    mx_media_player_fade_out(player, 0);
}

void mx_media_player_fade_out(MxMediaPlayer *player, float seconds) {
    if (MX_NOT_NULL(player) && obeys(player)) stop(player, fade_time(seconds));
}

void mx_media_player_pause(MxMediaPlayer *player) {
    if (MX_NOT_NULL(player) && obeys(player) && player->state == MX_MEDIA_STATE_PLAYING)
        set_state(player, MX_MEDIA_STATE_PAUSED);
}

void mx_media_player_resume(MxMediaPlayer *player) {
    if (MX_NOT_NULL(player) && obeys(player) && player->state == MX_MEDIA_STATE_PAUSED)
        set_state(player, MX_MEDIA_STATE_PLAYING);
}

void mx_media_player_move_next(MxMediaPlayer *player) {
    if (MX_NOT_NULL(player) && obeys(player) && player->index >= 0)
        start(player, player->queue.items[player->index].next, 0);
}

void mx_media_player_move_previous(MxMediaPlayer *player) {
    if (MX_NOT_NULL(player) && obeys(player) && player->index >= 0)
        start(player, player->queue.items[player->index].previous, 0);
}

MxMediaState mx_media_player_state(const MxMediaPlayer *player) {
    return MX_NOT_NULL(player) ? player->state : MX_MEDIA_STATE_STOPPED;
}

float mx_media_player_play_position(const MxMediaPlayer *player) {
    return MX_NOT_NULL(player) ? (float)player->position : 0;
}

void mx_media_player_set_play_position(MxMediaPlayer *player, float seconds) {
    if (!MX_NOT_NULL(player) || !obeys(player) || player->state == MX_MEDIA_STATE_STOPPED) return;
    player->position = fmin(fmax(seconds, 0), active_song(player)->duration);
    restream(player, 0);
}

double mxi_media_player_listen(MxMediaPlayer *player, int count, float *samples) {
    double position = player->position;
    mxi_streamer_lock(player->streamer);
    mxi_streamer_listen(player->streamer, &position, count, samples);
    mxi_streamer_unlock(player->streamer);
    return position;
}

float mx_media_player_heard_position(MxMediaPlayer *player) {
    return MX_NOT_NULL(player) ? (float)mxi_media_player_listen(player, 0, NULL) : 0;
}

static void set_loudness(MxMediaPlayer *player, float volume, bool is_muted) {
    if (volume == player->volume && is_muted == player->is_muted) return;
    player->volume = volume;
    player->is_muted = is_muted;
    mxi_streamer_lock(player->streamer);
    mxi_streamer_set_volume(player->streamer, is_muted ? 0 : volume);
    mxi_streamer_unlock(player->streamer);
}

float mx_media_player_volume(const MxMediaPlayer *player) {
    return MX_NOT_NULL(player) ? player->volume : 0;
}

void mx_media_player_set_volume(MxMediaPlayer *player, float volume) {
    if (MX_NOT_NULL(player)) set_loudness(player, fminf(fmaxf(volume, 0), 1), player->is_muted);
}

bool mx_media_player_is_muted(const MxMediaPlayer *player) {
    return MX_NOT_NULL(player) && player->is_muted;
}

void mx_media_player_set_muted(MxMediaPlayer *player, bool is_muted) {
    if (MX_NOT_NULL(player)) set_loudness(player, player->volume, is_muted);
}

bool mx_media_player_is_repeating(const MxMediaPlayer *player) {
    return MX_NOT_NULL(player) && player->queue.is_repeating;
}

void mx_media_player_set_repeating(MxMediaPlayer *player, bool is_repeating) {
    if (!MX_NOT_NULL(player) || is_repeating == player->queue.is_repeating) return;
    mxi_streamer_lock(player->streamer);
    player->queue.is_repeating = is_repeating;
    if (!is_repeating) mxi_streamer_reorder(player->streamer);
    mxi_streamer_unlock(player->streamer);
}

bool mx_media_player_is_shuffled(const MxMediaPlayer *player) {
    return MX_NOT_NULL(player) && player->is_shuffled;
}

void mx_media_player_set_shuffled(MxMediaPlayer *player, bool is_shuffled) {
    if (!MX_NOT_NULL(player) || is_shuffled == player->is_shuffled) return;
    player->is_shuffled = is_shuffled;
    mxi_streamer_lock(player->streamer);
    mxi_play_queue_arrange(&player->queue, player->index, is_shuffled ? &player->random : NULL);
    mxi_streamer_reorder(player->streamer);
    mxi_streamer_unlock(player->streamer);
}

int mx_media_queue_count(const MxMediaPlayer *player) {
    return MX_NOT_NULL(player) ? player->queue.count : 0;
}

MxSong mx_media_queue_item(const MxMediaPlayer *player, int index) {
    if (!MX_NOT_NULL(player)) return (MxSong){0};
    return index >= 0 && index < player->queue.count ? player->queue.items[index].song->handle : (MxSong){0};
}

MxSong mx_media_queue_active_song(const MxMediaPlayer *player) {
    return mx_media_queue_item(player, mx_media_queue_active_song_index(player));
}

int mx_media_queue_active_song_index(const MxMediaPlayer *player) {
    return MX_NOT_NULL(player) ? player->index : -1;
}

bool mx_media_queue_set_active_song_index(MxMediaPlayer *player, int index) {
    if (!MX_NOT_NULL(player)) return false;
    if (index < 0 || index >= player->queue.count)
        return mx_error_misuse("the media queue has no song %d among its %d", index, player->queue.count);
    if (obeys(player)) start(player, index, 0);
    return true;
}

void mx_media_player_on_active_song_changed(MxMediaPlayer *player, MxMediaPlayerCallback *callback, void *user) {
    if (MX_NOT_NULL(player)) player->song_changed = (Event){.callback = callback, .user = user};
}

void mx_media_player_on_media_state_changed(MxMediaPlayer *player, MxMediaPlayerCallback *callback, void *user) {
    if (MX_NOT_NULL(player)) player->state_changed = (Event){.callback = callback, .user = user};
}
