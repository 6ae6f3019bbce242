// The tracks of the sound that a cue is playing: their events, and how far their waves have got.
#include "state.h"

#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

enum {
    MAX_REPEATS_IN_UPDATE = 64
};

static bool is_open(const Table *table, int index) {
    if (table->order == ORDER_SHUFFLE && table->choices[index].is_used) return false;
    return table->order < ORDER_NO_REPEATS || index != table->last;
}

// A choice with no weight is made only if all are so.
static int draw(const Table *table, MxRandom *random) {
    int total = 0, open_count = 0;
    for (int i = 0; i < table->count; i++) {
        open_count += is_open(table, i);
        total += is_open(table, i) ? mx_max_int(table->choices[i].weight, 0) : 0;
    }
    int lot = mx_random_int(random, 0, total ? total : open_count), index = 0;
    for (; index < table->count - 1; index++) {
        if (is_open(table, index)) lot -= total ? mx_max_int(table->choices[index].weight, 0) : 1;
        if (lot < 0) break;
    }
    return index;
}

const Choice *mxi_xact_choose(Table *table, MxRandom *random) {
    if (table->count <= 1) return table->count ? table->choices : NULL;
    bool is_round_over = true;
    for (int i = 0; i < table->count; i++) is_round_over &= table->choices[i].is_used;
    for (int i = 0; is_round_over && i < table->count; i++) table->choices[i].is_used = false;
    bool is_in_turn =
        table->order == ORDER_IN_TURN || (table->order == ORDER_IN_TURN_FROM_RANDOM && table->last != NONE);
    table->last = is_in_turn ? (table->last + 1) % table->count : draw(table, random);
    table->choices[table->last].is_used = true;
    return &table->choices[table->last];
}

static MxRandom *random_of(const Cue *cue) {
    return &cue->bank->engine->random;
}

static float pick(const Cue *cue, const Range *range, float before) {
    return mx_clamp((range->adds ? before : 0) + mx_random_float(random_of(cue), range->min, range->max), -MAX_NUMBER,
                    MAX_NUMBER);
}

static void vary(const Cue *cue, TrackState *track, bool is_first) {
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        const Range *range = &track->play->variations[i];
        if (is_first) track->varied[i] = 0;
        if (range->is_on && (is_first || range->is_new_on_loop)) track->varied[i] = pick(cue, range, track->varied[i]);
    }
}

static bool changes_wave(const PlayEvent *play) {
    return play->is_new_on_loop && play->waves.count > 1;
}

static void silence(TrackState *track) {
    mxi_xact_voice_stop(track->voice);
    track->voice = NULL;
    track->play = NULL;
}

static void start_wave(Cue *cue, int index, bool is_first) {
    TrackState *track = &cue->tracks[index];
    PlayEvent *play = track->play;
    const Choice *choice = mxi_xact_choose(&play->waves, random_of(cue));
    track->wave = choice ? mxi_xact_find_wave(cue->bank, choice) : NULL;
    if (!track->wave) {
        track->play = NULL;
        return;
    }
    int loops = changes_wave(play) ? 0 : play->loop_count;
    track->loops = loops < UNLIMITED ? (double)loops : HUGE_VAL;
    track->position = 0;
    if (play->has_angle) track->angle = play->angle + mx_random_float(random_of(cue), -play->arc / 2, play->arc / 2);
    vary(cue, track, is_first);
    bool has_bus = cue->sound->has_reverb || cue->sound->tracks[index].has_filter;
    track->voice = mxi_xact_voice_create(cue->bank->engine, track->wave, loops, has_bus);
}

// How many times the wave has gone back to the start of its loop.
static double loops_made(const TrackState *track) {
    const MxSoundData *format = &track->wave->format;
    double passes = floor((track->position - format->loop_start) / format->loop_length);
    return mx_math_fmin_double(mx_math_fmax_double(passes, 0), track->loops);
}

static void advance_wave(Cue *cue, int index, float milliseconds) {
    TrackState *track = &cue->tracks[index];
    const MxSoundData *format = &track->wave->format;
    double loops_before = loops_made(track);
    track->position += (double)milliseconds / 1000 * format->sample_rate * track->speed;
    if (loops_made(track) > loops_before) vary(cue, track, false);
    // The mixer may be a little ahead or behind, so it is told in the middle of the last pass.
    if (track->position >= format->loop_start + (track->loops + 0.5) * format->loop_length)
        mxi_xact_voice_leave_loop(track->voice, true);
    if (track->position < format->frame_count + track->loops * format->loop_length) return;
    mxi_xact_voice_finish(track->voice);
    track->voice = NULL;
    if (track->waves_left == 0) {
        track->play = NULL;
        return;
    }
    if (track->waves_left < UNLIMITED) track->waves_left--;
    start_wave(cue, index, false);
}

static void stop_track(Cue *cue, int index, bool is_immediate) {
    TrackState *track = &cue->tracks[index];
    for (int i = 0; i < cue->sound->tracks[index].event_count; i++) track->events[i].is_done = true;
    if (is_immediate || !track->play || !track->play->plays_release) {
        silence(track);
        return;
    }
    track->loops = loops_made(track);
    track->waves_left = 0;
    mxi_xact_voice_leave_loop(track->voice, false);
}

// False for a ramp that is still on its way.
static bool act(Cue *cue, int index, Event *event, const EventState *state) {
    TrackState *track = &cue->tracks[index];
    if (event->kind == EVENT_PLAY) {
        silence(track);
        track->play = &event->play;
        track->waves_left = changes_wave(track->play) ? track->play->loop_count : 0;
        start_wave(cue, index, true);
    } else if (event->kind == EVENT_STOP && !event->stop.stops_cue) {
        stop_track(cue, index, event->stop.is_immediate);
    } else if (event->kind == EVENT_SET) {
        const SetEvent *set = &event->set;
        float time = mx_min((float)(cue->time - state->due), set->duration);
        track->set[set->parameter] = pick(cue, &set->value, track->set[set->parameter]) + set->slope * time;
        return time >= set->duration;
    }
    return true;
}

static const StopEvent *update_events(Cue *cue, int index) {
    const Track *track = &cue->sound->tracks[index];
    const StopEvent *stop = NULL;
    for (int i = 0; i < track->event_count; i++) {
        Event *event = &track->events[i];
        EventState *state = &cue->tracks[index].events[i];
        for (int turn = 0; turn < MAX_REPEATS_IN_UPDATE && !state->is_done && state->due <= cue->time; turn++) {
            if (!act(cue, index, event, state)) break;
            if (event->kind == EVENT_STOP && event->stop.stops_cue) stop = &event->stop;
            state->is_done |= state->repeats_left == 0;
            state->repeats_left -= state->repeats_left != UNLIMITED && state->repeats_left != FOREVER;
            state->due += event->interval;
        }
    }
    return stop;
}

void mxi_xact_tracks_start(Cue *cue) {
    EventState *state = cue->events;
    cue->time = 0;
    for (int i = 0; cue->sound && i < cue->sound->track_count; i++) {
        const Track *track = &cue->sound->tracks[i];
        cue->tracks[i] = (TrackState){.events = state};
        for (int k = 0; k < track->event_count; k++) {
            const Event *event = &track->events[k];
            *state++ = (EventState){event->time + mx_random_float(random_of(cue), 0, event->random_delay),
                                    .repeats_left = event->repeats};
        }
    }
}

const StopEvent *mxi_xact_tracks_update(Cue *cue, float milliseconds) {
    const StopEvent *stop = NULL;
    for (int i = 0; cue->sound && i < cue->sound->track_count; i++) {
        if (cue->tracks[i].play) advance_wave(cue, i, milliseconds);
        const StopEvent *own = update_events(cue, i);
        if (own) stop = own;
    }
    return stop;
}

bool mxi_xact_tracks_are_done(const Cue *cue) {
    for (int i = 0; cue->sound && i < cue->sound->track_count; i++) {
        if (cue->tracks[i].play) return false;
        for (int k = 0; k < cue->sound->tracks[i].event_count; k++)
            if (!cue->tracks[i].events[k].is_done) return false;
    }
    return true;
}

void mxi_xact_tracks_stop(Cue *cue, MxAudioStopOptions options) {
    for (int i = 0; cue->sound && i < cue->sound->track_count; i++)
        stop_track(cue, i, options == MX_AUDIO_STOP_OPTIONS_IMMEDIATE);
}
