#include "audio/streamer.h"

#include "audio/buffer_queue.h"
#include "audio/decoder.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/platform/clock.h>
#include <manx/platform/thread.h>

#include <math.h>

enum {
    DECK_COUNT = 4,  // songs heard at once, when cross-fades overlap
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
    BufferQueue queue;
    Chunk chunks[CHUNK_COUNT];
    Decoder decoder;
    Cursor cursor;     // the next frame to decode; no song while the deck is idle
    bool needs_open;   // the decoder is not at the cursor yet
    bool loops;        // having left the queue
    float fade, speed; // from 0 to 1, and its change a second
} Deck;

struct Streamer {
    const Output *output;
    const PlayQueue *queue;
    MxThread *thread;
    MxMutex *mutex;
    MxCondition *wake;
    bool is_quitting, is_paused;
    float volume;
    Deck *current; // the one that follows the queue
    Deck decks[DECK_COUNT];
};

static void clear(Deck *deck) {
    mxi_buffer_queue_clear(&deck->queue);
    mxi_decoder_close(&deck->decoder);
    deck->cursor.song = NULL;
}

// The squares of a rising and a falling sine sum to 1, so a cross-fade keeps its loudness.
static void apply_gain(const Streamer *streamer, const Deck *deck) {
    alSourcef(deck->queue.source, AL_GAIN, streamer->volume * fminf(sinf(deck->fade * QUARTER_TURN), 1));
}

static void open_at_cursor(Deck *deck) {
    const Song *song = deck->cursor.song;
    deck->needs_open = false;
    mxi_decoder_close(&deck->decoder);
    if (!mxi_decoder_open(&deck->decoder, song->bytes, song->path)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
    } else if (deck->cursor.frame > 0 && !mxi_decoder_seek(&deck->decoder, deck->cursor.frame)) {
        mxi_decoder_close(&deck->decoder);
    }
}

// Moves the cursor to the start of what follows the song, if anything does and can be queued yet.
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
    // The buffers on one source share one rate.
    if (next.song->sample_rate != deck->cursor.song->sample_rate && deck->queue.count > 0) return false;
    deck->cursor = next;
    deck->needs_open = true;
    return true;
}

static bool decode_chunk(Deck *deck) {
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
    mxi_buffer_queue_push(&deck->queue, &(MxSoundData){.samples = chunk->samples,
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
        clear(deck);
        return;
    }
    apply_gain(streamer, deck);
    mxi_buffer_queue_play(&deck->queue);
}

static bool is_busy(const Streamer *streamer) {
    for (int i = 0; i < DECK_COUNT; i++) {
        if (streamer->decks[i].cursor.song) return !streamer->is_paused;
    }
    return false;
}

void mxi_streamer_feed(Streamer *streamer, float elapsed) {
    for (int i = 0; streamer && !streamer->is_paused && i < DECK_COUNT; i++) {
        if (streamer->decks[i].cursor.song) feed_deck(streamer, &streamer->decks[i], elapsed);
    }
}

static void run(void *user) {
    Streamer *streamer = user;
    mxi_streamer_lock(streamer);
    for (double before = mx_clock_now(); !streamer->is_quitting;) {
        double now = mx_clock_now();
        mxi_streamer_feed(streamer, (float)(now - before));
        if (is_busy(streamer)) {
            mx_condition_wait_for(streamer->wake, streamer->mutex, FEED_INTERVAL);
            before = now;
        } else {
            mx_condition_wait(streamer->wake, streamer->mutex);
            before = mx_clock_now();
        }
    }
    mxi_streamer_unlock(streamer);
    mxi_output_unbind();
}

static bool prepare(Streamer *streamer) {
    streamer->mutex = mx_mutex_create();
    streamer->wake = mx_condition_create();
    if (!streamer->mutex || !streamer->wake) return false;
    for (int i = 0; i < DECK_COUNT; i++) {
        if (!mxi_buffer_queue_open(&streamer->decks[i].queue, CHUNK_COUNT)) return false;
        alSourcei(streamer->decks[i].queue.source, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
    }
    if (streamer->output->is_loopback) return true;
    streamer->thread = mx_thread_create("manx music", run, streamer);
    return streamer->thread != NULL;
}

Streamer *mxi_streamer_create(const Output *output, const PlayQueue *queue) {
    Streamer *streamer = mx_alloc(1, sizeof *streamer);
    if (!streamer) return NULL;
    streamer->output = output;
    streamer->queue = queue;
    streamer->volume = 1;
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
    for (int i = 0; i < DECK_COUNT; i++) mxi_decoder_close(&streamer->decks[i].decoder);
    mx_condition_destroy(streamer->wake);
    mx_mutex_destroy(streamer->mutex);
    mx_free(streamer);
}

void mxi_streamer_lock(Streamer *streamer) {
    if (!streamer) return;
    mx_mutex_lock(streamer->mutex);
    mxi_output_bind(streamer->output);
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
    clear(deck);
    const Song *song = streamer->queue->items[index].song;
    deck->cursor = (Cursor){.song = song, .index = index, .frame = llround(position * song->sample_rate)};
    deck->needs_open = true;
    deck->fade = fade > 0 ? 0 : 1;
    deck->speed = fade > 0 ? 1 / fade : 0;
    streamer->current = deck;
    mx_condition_signal(streamer->wake);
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
            clear(deck);
        }
    }
}

void mxi_streamer_finish(Streamer *streamer) {
    if (!streamer || !streamer->current) return;
    streamer->current->loops = false;
    streamer->current = NULL;
}

// The chunk that is being heard, as its place in the deck's queue, and the frame within it.
static bool find_heard(Deck *deck, int *place, int *frame) {
    mxi_buffer_queue_reclaim(&deck->queue);
    alGetSourcei(deck->queue.source, AL_SAMPLE_OFFSET, frame);
    for (*place = 0; *place < deck->queue.count; ++*place) {
        int frame_count = deck->chunks[mxi_buffer_queue_slot(&deck->queue, *place)].frame_count;
        if (*frame < frame_count) return true;
        *frame -= frame_count;
    }
    return false;
}

void mxi_streamer_reorder(Streamer *streamer) {
    Deck *deck = streamer ? streamer->current : NULL;
    int place, frame;
    if (!deck || !find_heard(deck, &place, &frame)) return;
    Cursor heard = deck->chunks[mxi_buffer_queue_slot(&deck->queue, place)].start;
    if (heard.turn == deck->cursor.turn) return;
    clear(deck);
    deck->cursor = heard;
    deck->cursor.frame += frame;
    deck->needs_open = true;
    mx_condition_signal(streamer->wake);
}

void mxi_streamer_set_paused(Streamer *streamer, bool is_paused) {
    if (!streamer) return;
    streamer->is_paused = is_paused;
    for (int i = 0; is_paused && i < DECK_COUNT; i++) alSourcePause(streamer->decks[i].queue.source);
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
        if (holds(&streamer->decks[i], song)) clear(&streamer->decks[i]);
    }
}

bool mxi_streamer_listen(Streamer *streamer, double *position, int count, float *samples) {
    Deck *deck = streamer ? streamer->current : NULL;
    int place, frame;
    if (!deck || !find_heard(deck, &place, &frame)) return false;
    const Cursor *start = &deck->chunks[mxi_buffer_queue_slot(&deck->queue, place)].start;
    *position = (double)(start->frame + frame) / start->song->sample_rate;
    for (int done = 0; place < deck->queue.count; place++, frame = 0) {
        const Chunk *chunk = &deck->chunks[mxi_buffer_queue_slot(&deck->queue, place)];
        for (; frame < chunk->frame_count && done < count; frame++)
            samples[done++] = (float)(chunk->samples[frame * 2] + chunk->samples[frame * 2 + 1]) / 65536;
    }
    return true;
}
