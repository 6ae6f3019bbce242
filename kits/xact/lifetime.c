// A cue from its play to its stop: the choice of its sound, the instance limits, fades and releases.
#include "state.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#include <assert.h>

typedef enum Scope {
    SCOPE_CUE,
    SCOPE_CATEGORY,
    SCOPE_COUNT
} Scope;

static bool is_sounding(const Cue *cue) {
    return cue->state == CUE_PLAYING || cue->state == CUE_STOPPING;
}

static void finish(Cue *cue) {
    if (is_sounding(cue)) {
        mxi_xact_tracks_stop(cue, MX_AUDIO_STOP_OPTIONS_IMMEDIATE);
        assert(cue->data->instance_count > 0);
        cue->data->instance_count--;
    }
    cue->state = CUE_STOPPED;
    cue->is_paused = false;
}

static void begin_stopping(Cue *cue, double duration) {
    cue->state = CUE_STOPPING;
    cue->release_start = cue->time;
    cue->stop_at = cue->time + duration;
}

static void fade_out(Cue *cue, const Limit *limit) {
    cue->fade = (Fade){mxi_xact_fade_progress(&cue->fade), 0, 0, limit->fade_out, limit->fade_shape};
    begin_stopping(cue, limit->fade_out);
    if (cue->is_paused || limit->fade_out == 0) finish(cue);
}

void mxi_xact_cue_stop(Cue *cue, MxAudioStopOptions options) {
    if (options == MX_AUDIO_STOP_OPTIONS_IMMEDIATE || !is_sounding(cue) || cue->is_paused || !cue->sound) {
        finish(cue);
        return;
    }
    if (cue->state == CUE_STOPPING) return;
    float release = mxi_xact_release_duration(cue);
    if (cue->data->limit.fade_out > 0) {
        fade_out(cue, &cue->data->limit);
    } else if (release > 0) {
        begin_stopping(cue, release);
    } else {
        begin_stopping(cue, HUGE_VAL);
        mxi_xact_tracks_stop(cue, options);
        if (mxi_xact_tracks_are_done(cue)) finish(cue);
    }
}

static const Limit *limit_of(const Cue *cue, Scope scope) {
    static const Limit no_limit = {.count = UNLIMITED};
    if (scope == SCOPE_CUE) return &cue->data->limit;
    return cue->sound ? &cue->bank->engine->settings.categories[cue->sound->category].limit : &no_limit;
}

static float claim_to_stay(const Cue *cue, int when_full) {
    if (when_full == WHEN_FULL_QUIETEST) return cue->loudness;
    return when_full == WHEN_FULL_PRIORITY && cue->sound ? (float)cue->sound->priority : 0;
}

// Whether the limit leaves no room for the cue. `weakest` is then the one to replace, the oldest among equals, or NULL.
static bool is_full(const Cue *cue, Scope scope, Cue **weakest) {
    const MxAudioEngine *engine = cue->bank->engine;
    const Limit *limit = limit_of(cue, scope);
    *weakest = NULL;
    if (limit->count >= UNLIMITED) return false;
    int count = 0;
    for (int i = 0; i < engine->playing_count; i++) {
        Cue *other = engine->playing[i];
        if (other->state != CUE_PLAYING || limit_of(other, scope) != limit) continue;
        count++;
        if (!*weakest || claim_to_stay(other, limit->when_full) < claim_to_stay(*weakest, limit->when_full))
            *weakest = other;
    }
    if (limit->when_full < WHEN_FULL_OLDEST) *weakest = NULL;
    return count >= limit->count;
}

// The limit that keeps the cue from starting, or NULL.
static const Limit *obstacle(const Cue *cue) {
    for (int scope = 0; scope < SCOPE_COUNT; scope++) {
        Cue *weakest;
        if (is_full(cue, (Scope)scope, &weakest) && !weakest) return limit_of(cue, (Scope)scope);
    }
    return NULL;
}

static void start(Cue *cue) {
    cue->fade = (Fade){.to = 1};
    for (int scope = 0; scope < SCOPE_COUNT; scope++) {
        Cue *weakest;
        if (!is_full(cue, (Scope)scope, &weakest) || !weakest) continue;
        const Limit *limit = limit_of(cue, (Scope)scope);
        fade_out(weakest, limit);
        cue->fade = (Fade){0, 1, 0, limit->fade_in, limit->fade_shape};
    }
    cue->state = CUE_PLAYING;
    cue->data->instance_count++;
    mxi_xact_tracks_start(cue);
}

static Sound *choose_sound(const Cue *cue) {
    Table *table = &cue->data->sounds;
    Sound *sounds = cue->bank->data.sounds;
    if (cue->data->variable == NONE) {
        const Choice *choice = mxi_xact_choose(table, &cue->bank->engine->random);
        return choice ? &sounds[choice->index] : NULL;
    }
    float value = mxi_xact_variable_value(cue, cue->data->variable);
    for (int i = 0; i < table->count; i++)
        if (value >= table->choices[i].min && value <= table->choices[i].max) return &sounds[table->choices[i].index];
    return NULL;
}

static void follow_variable(Cue *cue) {
    Sound *sound = choose_sound(cue);
    if (sound == cue->sound) return;
    mxi_xact_tracks_stop(cue, MX_AUDIO_STOP_OPTIONS_IMMEDIATE);
    cue->sound = sound;
    mxi_xact_tracks_start(cue);
}

void mxi_xact_cue_update(Cue *cue, float milliseconds) {
    if (cue->is_paused) return;
    if (cue->state == CUE_QUEUED && !obstacle(cue)) {
        start(cue);
        milliseconds = 0;
    }
    if (!is_sounding(cue)) return;
    bool is_interactive = cue->data->variable != NONE;
    cue->time += milliseconds;
    cue->fade.time += milliseconds;
    if (is_interactive && cue->state == CUE_PLAYING) follow_variable(cue);
    const StopEvent *stop = mxi_xact_tracks_update(cue, milliseconds);
    bool is_waiting = is_interactive && !cue->sound;
    if ((cue->state == CUE_STOPPING && cue->time >= cue->stop_at) || (!is_waiting && mxi_xact_tracks_are_done(cue))) {
        finish(cue);
    } else if (stop) {
        mxi_xact_cue_stop(cue,
                          stop->is_immediate ? MX_AUDIO_STOP_OPTIONS_IMMEDIATE : MX_AUDIO_STOP_OPTIONS_AS_AUTHORED);
    }
    if (is_sounding(cue)) mxi_xact_apply_levels(cue);
}

static bool has_waves(const MxSoundBank *bank, const Track *track) {
    for (int i = 0; i < track->event_count; i++) {
        const Event *event = &track->events[i];
        for (int k = 0; event->kind == EVENT_PLAY && k < event->play.waves.count; k++)
            if (!mxi_xact_find_wave(bank, &event->play.waves.choices[k])) return false;
    }
    return true;
}

bool mxi_xact_cue_play(Cue *cue) {
    MxAudioEngine *engine = cue->bank->engine;
    cue->state = CUE_STOPPED;
    cue->sound = choose_sound(cue);
    for (int i = 0; cue->sound && i < cue->sound->track_count; i++)
        if (!has_waves(cue->bank, &cue->sound->tracks[i])) return false;
    const Limit *limit = obstacle(cue);
    if (limit && limit->when_full != WHEN_FULL_QUEUE)
        return mx_error_set_at(cue->bank->path, 0, "the cue \"%s\" is over a limit of %d instances", cue->data->name,
                               limit->count);
    if (!MX_ARRAY_RESERVE(engine->playing, engine->playing_capacity, engine->playing_count + 1)) return false;
    engine->playing[engine->playing_count++] = cue;
    cue->state = CUE_QUEUED;
    mxi_xact_cue_update(cue, 0);
    return true;
}

void mxi_xact_cue_set_paused(Cue *cue, bool is_paused) {
    if (cue->state != CUE_QUEUED && cue->state != CUE_PLAYING) return;
    if (cue->is_paused == is_paused) return;
    cue->is_paused = is_paused;
    for (int i = 0; cue->state == CUE_PLAYING && cue->sound && i < cue->sound->track_count; i++)
        mxi_xact_voice_set_paused(cue->tracks[i].voice, is_paused);
}

void mxi_xact_sweep(MxAudioEngine *engine) {
    int count = 0;
    for (int i = 0; i < engine->playing_count; i++) {
        Cue *cue = engine->playing[i];
        if (cue->state != CUE_STOPPED) {
            engine->playing[count++] = cue;
        } else if (!cue->handle.id) {
            cue->data = NULL;
        }
    }
    engine->playing_count = count;
}
