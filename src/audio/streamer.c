#include "audio/streamer.h"

#include "audio/context.h"
#include "audio/placement.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/platform/clock.h>
#include <manx/platform/thread.h>

#include <assert.h>
#include <math.h>

enum {
    CHUNK_COUNT = 8, // three quarters of a second in all, at 44,100 frames a second
    CHUNK_FRAMES = 4096,
};

static const double FEED_INTERVAL = 0.01;
static const float QUARTER_TURN = 1.57079633f;

// A point in the stream of songs.
typedef struct Cursor {
    const Song *song;
    int index; // in the queue
    int turn;  // how many songs or repeats the deck has been through
    int64_t frame;
} Cursor;

// What is in one of a deck's buffers. A chunk never spans two songs.
typedef struct Chunk {
    Cursor start;
    int frame_count;
    int16_t samples[CHUNK_FRAMES * 2];
} Chunk;

typedef struct Deck {
    Track *track;
    BufferQueue queue;
    Chunk chunks[CHUNK_COUNT];
    Decoder decoder;
    Cursor cursor;     // the next frame to decode; no song while the deck is idle
    bool needs_open;   // the decoder is not at the cursor yet
    bool loops;        // having left the queue
    float fade, speed; // from 0 to 1, and its change a second
} Deck;

struct Streamer {
    Mixer *mixer;
    Submix *submix;
    const PlayQueue *queue;
    MxThread *thread;
    MxMutex *mutex;
    MxCondition *wake;
    bool is_real_time, is_quitting, is_paused;
    double fed_at; // by the real clock
    float volume;
    Deck *current; // the one that follows the queue
    Deck decks[DECK_COUNT];
};

static void clear(const Streamer *streamer, Deck *deck) {
    if (!deck->cursor.song) return;
    mxi_track_stop(deck->track);
    mxi_mixer_synchronize(streamer->mixer);
    mxi_buffer_queue_reclaim(&deck->queue);
    mxi_buffer_queue_drop(&deck->queue, deck->queue.count);
    mxi_decoder_close(&deck->decoder);
    deck->cursor.song = NULL;
}

static void begin(Streamer *streamer, Deck *deck, Cursor cursor) {
    clear(streamer, deck);
    deck->cursor = cursor;
    deck->needs_open = true;
    deck->track->order.fades_in = cursor.frame > 0;
    mx_condition_signal(streamer->wake);
}

// The squares of a rising and a falling sine sum to 1, so a cross-fade keeps its loudness.
static void post(const Streamer *streamer, Deck *deck) {
    Placement placement = {.volume = streamer->volume * fminf(sinf(deck->fade * QUARTER_TURN), 1)};
    TrackOrder *order = &deck->track->order;
    order->queue = &deck->queue;
    order->submix = streamer->submix;
    order->speed = 1;
    order->is_paused = streamer->is_paused;
    order->gains = mxi_placement_gains(&placement, MX_AUDIO_CHANNELS_STEREO, MX_AUDIO_PAN_LAW_DEFAULT,
                                       mxi_mixer_format(streamer->mixer).speakers);
    mxi_track_post(deck->track);
}

static void open_at_cursor(Deck *deck) {
    const Song *song = deck->cursor.song;
    deck->needs_open = false;
    mxi_decoder_close(&deck->decoder);
    if (!song->open(&deck->decoder, song->bytes, song->path)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    } else if (deck->cursor.frame > 0 && !mxi_decoder_seek(&deck->decoder, deck->cursor.frame)) {
        mxi_decoder_close(&deck->decoder);
    }
}

// Moves the cursor to the start of what follows the song, if anything does.
static bool turn_over(const Streamer *streamer, Deck *deck) {
    Cursor next = {.song = deck->cursor.song, .index = deck->cursor.index, .turn = deck->cursor.turn + 1};
    if (deck == streamer->current) {
        next.index = mxi_play_queue_after(streamer->queue, next.index);
        if (next.index < 0) return false;
        next.song = streamer->queue->items[next.index].song;
    } else if (!deck->loops) {
        return false;
    }
    // A song that has become unreadable would be tried for ever.
    if (next.song == deck->cursor.song && deck->cursor.frame == 0) return false;
    deck->cursor = next;
    deck->needs_open = true;
    return true;
}

static bool decode_chunk(Deck *deck) {
    assert(deck->cursor.song && deck->queue.count < CHUNK_COUNT);
    if (deck->needs_open) open_at_cursor(deck);
    if (!mxi_decoder_is_open(&deck->decoder)) return false;
    Chunk *chunk = &deck->chunks[mxi_buffer_queue_slot(&deck->queue, deck->queue.count)];
    chunk->start = deck->cursor;
    chunk->frame_count = mxi_decoder_read(&deck->decoder, MX_AUDIO_CHANNELS_STEREO, CHUNK_FRAMES, chunk->samples);
    if (chunk->frame_count == 0) {
        mxi_decoder_close(&deck->decoder);
        return false;
    }
    deck->cursor.frame += chunk->frame_count;
    mxi_buffer_queue_push(&deck->queue, (Clip){.samples = chunk->samples,
                                               .frame_count = chunk->frame_count,
                                               .sample_rate = deck->cursor.song->sample_rate,
                                               .channels = MX_AUDIO_CHANNELS_STEREO});
    return true;
}

static void feed_deck(Streamer *streamer, Deck *deck, float elapsed) {
    mxi_buffer_queue_reclaim(&deck->queue);
    for (int turns = 0; deck->queue.count < CHUNK_COUNT && turns < CHUNK_COUNT;) {
        if (decode_chunk(deck)) continue;
        if (!turn_over(streamer, deck)) break;
        turns++;
    }
    deck->fade = fminf(deck->fade + deck->speed * elapsed, 1);
    if (deck != streamer->current && (deck->fade <= 0 || deck->queue.count == 0)) {
        clear(streamer, deck);
        return;
    }
    post(streamer, deck);
}

bool mxi_streamer_is_busy(const Streamer *streamer) {
    for (int i = 0; streamer && i < DECK_COUNT; i++) {
        if (streamer->decks[i].cursor.song) return !streamer->is_paused;
    }
    return false;
}

void mxi_streamer_feed(Streamer *streamer, float elapsed) {
    for (int i = 0; streamer && !streamer->is_paused && i < DECK_COUNT; i++) {
        if (streamer->decks[i].cursor.song) feed_deck(streamer, &streamer->decks[i], elapsed);
    }
}

// Time spent idle or paused does not count towards a fade.
static void feed_in_real_time(Streamer *streamer) {
    double now = mx_clock_now();
    mxi_streamer_feed(streamer, streamer->fed_at > 0 ? (float)(now - streamer->fed_at) : 0);
    streamer->fed_at = mxi_streamer_is_busy(streamer) ? now : 0;
}

void mxi_streamer_tend(Streamer *streamer) {
    if (streamer && streamer->is_real_time && !streamer->thread) feed_in_real_time(streamer);
}

static void run(void *user) {
    Streamer *streamer = user;
    mxi_streamer_lock(streamer);
    while (!streamer->is_quitting) {
        feed_in_real_time(streamer);
        if (mxi_streamer_is_busy(streamer)) {
            mx_condition_wait_for(streamer->wake, streamer->mutex, FEED_INTERVAL);
        } else {
            mx_condition_wait(streamer->wake, streamer->mutex);
        }
    }
    mxi_streamer_unlock(streamer);
}

static bool prepare(Streamer *streamer) {
    for (int i = 0; i < DECK_COUNT; i++) {
        streamer->decks[i].track = mxi_mixer_track(streamer->mixer, i);
        streamer->decks[i].queue.capacity = CHUNK_COUNT;
    }
    streamer->mutex = mx_mutex_create();
    streamer->wake = mx_condition_create();
    if (!streamer->mutex || !streamer->wake) return false;
    if (!streamer->is_real_time || !mx_thread_is_supported()) return true;
    streamer->thread = mx_thread_create("manx music", run, streamer);
    return streamer->thread != NULL;
}

Streamer *mxi_streamer_create(Mixer *mixer, Submix *submix, const PlayQueue *queue, bool is_real_time) {
    Streamer *streamer = mx_alloc(1, sizeof *streamer);
    if (!streamer) return NULL;
    streamer->mixer = mixer;
    streamer->submix = submix;
    streamer->queue = queue;
    streamer->is_real_time = is_real_time;
    if (prepare(streamer)) return streamer;
    mxi_streamer_destroy(streamer);
    return NULL;
}

void mxi_streamer_destroy(Streamer *streamer) {
    if (!streamer) return;
    if (streamer->thread) {
        mxi_streamer_lock(streamer);
        streamer->is_quitting = true;
        mx_condition_signal(streamer->wake);
        mxi_streamer_unlock(streamer);
        mx_thread_join(streamer->thread);
    }
    for (int i = 0; i < DECK_COUNT; i++) clear(streamer, &streamer->decks[i]);
    mx_condition_destroy(streamer->wake);
    mx_mutex_destroy(streamer->mutex);
    mx_free(streamer);
}

void mxi_streamer_lock(Streamer *streamer) {
    if (streamer) mx_mutex_lock(streamer->mutex);
}

void mxi_streamer_unlock(Streamer *streamer) {
    if (streamer) mx_mutex_unlock(streamer->mutex);
}

static float loudness(const Deck *deck) {
    return deck->cursor.song ? deck->fade : -1;
}

void mxi_streamer_start(Streamer *streamer, int index, double position, float fade) {
    if (!streamer) return;
    Deck *deck = &streamer->decks[0];
    for (int i = 1; i < DECK_COUNT; i++) {
        if (loudness(&streamer->decks[i]) < loudness(deck)) deck = &streamer->decks[i];
    }
    const Song *song = streamer->queue->items[index].song;
    begin(streamer, deck, (Cursor){.song = song, .index = index, .frame = llround(position * song->sample_rate)});
    deck->fade = fade > 0 ? 0 : 1;
    deck->speed = fade > 0 ? 1 / fade : 0;
    streamer->current = deck;
}

void mxi_streamer_stop(Streamer *streamer, float fade) {
    if (!streamer) return;
    const PlayQueue *queue = streamer->queue;
    if (streamer->current) streamer->current->loops = queue->is_repeating && queue->count == 1;
    streamer->current = NULL;
    for (int i = 0; i < DECK_COUNT; i++) {
        Deck *deck = &streamer->decks[i];
        if (fade > 0 && !streamer->is_paused) {
            deck->speed = fminf(deck->speed, -deck->fade / fade);
        } else {
            clear(streamer, deck);
        }
    }
}

void mxi_streamer_finish(Streamer *streamer) {
    if (!streamer || !streamer->current) return;
    streamer->current->loops = false;
    streamer->current = NULL;
}

// The point that is being heard, which is in the deck's first chunk.
static bool find_heard(Deck *deck, Cursor *heard) {
    mxi_buffer_queue_reclaim(&deck->queue);
    *heard = deck->chunks[mxi_buffer_queue_slot(&deck->queue, 0)].start;
    heard->frame += deck->queue.known.frame;
    return deck->queue.count > 0;
}

void mxi_streamer_reorder(Streamer *streamer) {
    Deck *deck = streamer ? streamer->current : NULL;
    Cursor heard;
    if (deck && find_heard(deck, &heard) && heard.turn != deck->cursor.turn) begin(streamer, deck, heard);
}

void mxi_streamer_set_paused(Streamer *streamer, bool is_paused) {
    if (!streamer) return;
    streamer->is_paused = is_paused;
    for (int i = 0; is_paused && i < DECK_COUNT; i++) {
        if (streamer->decks[i].cursor.song) post(streamer, &streamer->decks[i]);
    }
    mx_condition_signal(streamer->wake);
}

void mxi_streamer_set_volume(Streamer *streamer, float volume) {
    if (streamer) streamer->volume = volume;
}

static bool holds(const Deck *deck, const Song *song) {
    for (int place = 0; place < deck->queue.count; place++) {
        if (deck->chunks[mxi_buffer_queue_slot(&deck->queue, place)].start.song == song) return true;
    }
    return deck->cursor.song == song;
}

void mxi_streamer_forget_song(Streamer *streamer, const Song *song) {
    for (int i = 0; streamer && i < DECK_COUNT; i++) {
        if (holds(&streamer->decks[i], song)) clear(streamer, &streamer->decks[i]);
    }
}

bool mxi_streamer_listen(Streamer *streamer, double *position, int count, float *samples) {
    Deck *deck = streamer ? streamer->current : NULL;
    Cursor heard;
    if (!deck || !find_heard(deck, &heard)) return false;
    *position = (double)heard.frame / heard.song->sample_rate;
    int frame = deck->queue.known.frame;
    for (int place = 0, done = 0; place < deck->queue.count; place++, frame = 0) {
        const Chunk *chunk = &deck->chunks[mxi_buffer_queue_slot(&deck->queue, place)];
        for (; frame < chunk->frame_count && done < count; frame++)
            samples[done++] = (float)(chunk->samples[frame * 2] + chunk->samples[frame * 2 + 1]) / 65536;
    }
    return true;
}
