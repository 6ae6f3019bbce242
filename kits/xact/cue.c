// Cues as a game sees them.
#include "state.h"

#include <manx/core/error.h>
#include <manx/core/pool.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

#include <string.h>

static const float DEFAULT_SPEED_OF_SOUND = 343.5f, MIN_DOPPLER = 0.5f, MAX_DOPPLER = 4;

static MxPool handles = {.item_size = sizeof(Cue *)};

static Cue *cue_of(MxCue handle, const char *call) {
    Cue **cue = mx_pool_get(&handles, handle.id);
    if (!cue) mx_error_misuse("%s: the cue is null or has been destroyed", call);
    return cue ? *cue : NULL;
}

void mxi_xact_cue_handles_trim(void) {
    if (handles.count == 0) mx_pool_free(&handles);
}

// Each has room for any of the bank's sounds, so that it can be used again and playing need not allocate.
static Cue *spare_cue(MxSoundBank *bank) {
    Cue *cue = bank->cues;
    while (cue && cue->data) cue = cue->next;
    if (cue) return cue;
    cue = mx_arena_alloc(&bank->arena, 1, sizeof *cue);
    if (!cue) return NULL;
    cue->variables = mx_arena_alloc(&bank->arena, (size_t)bank->engine->settings.variable_count, sizeof(float));
    cue->tracks = mx_arena_alloc(&bank->arena, (size_t)bank->most_tracks, sizeof(TrackState));
    cue->events = mx_arena_alloc(&bank->arena, (size_t)bank->most_events, sizeof(EventState));
    if (!cue->variables || !cue->tracks || !cue->events) return NULL;
    cue->next = bank->cues;
    bank->cues = cue;
    return cue;
}

Cue *mxi_xact_cue_create(MxSoundBank *bank, const char *name) {
    int index = 0;
    while (index < bank->data.cue_count && strcmp(bank->data.cues[index].name, name) != 0) index++;
    if (index == bank->data.cue_count) {
        mx_error_misuse("%s: there is no cue \"%s\"", bank->path, name);
        return NULL;
    }
    Cue *cue = spare_cue(bank);
    if (!cue) return NULL;
    *cue = (Cue){bank,
                 cue->next,
                 &bank->data.cues[index],
                 .variables = cue->variables,
                 .tracks = cue->tracks,
                 .events = cue->events};
    const Settings *settings = &bank->engine->settings;
    for (int i = 0; i < settings->variable_count; i++) cue->variables[i] = settings->variables[i].initial;
    return cue;
}

MxCue mx_sound_bank_get_cue(MxSoundBank *bank, const char *name) {
    Cue *cue = MX_NOT_NULL(bank) && MX_NOT_NULL(name) ? mxi_xact_cue_create(bank, name) : NULL;
    if (!cue) return (MxCue){0};
    Cue **slot = mx_pool_add(&handles, &cue->handle.id);
    if (slot) *slot = cue;
    if (!slot) cue->data = NULL;
    return slot ? cue->handle : (MxCue){0};
}

void mx_cue_destroy(MxCue cue) {
    Cue **slot = mx_pool_get(&handles, cue.id), *self = slot ? *slot : NULL;
    if (!self) return;
    mxi_xact_cue_stop(self, MX_AUDIO_STOP_OPTIONS_IMMEDIATE);
    mxi_xact_sweep(self->bank->engine);
    self->data = NULL;
    self->handle = (MxCue){0};
    mx_pool_remove(&handles, cue.id);
}

bool mx_cue_is_valid(MxCue cue) {
    return mx_pool_get(&handles, cue.id) != NULL;
}

const char *mx_cue_name(MxCue cue) {
    const Cue *self = cue_of(cue, __func__);
    return self ? self->data->name : "";
}

bool mx_cue_play(MxCue cue) {
    Cue *self = cue_of(cue, __func__);
    if (!self) return false;
    if (self->state == CUE_PREPARED) return mxi_xact_cue_play(self);
    return mx_error_misuse("the cue \"%s\" has been played or stopped already: get another", self->data->name);
}

void mx_cue_pause(MxCue cue) {
    Cue *self = cue_of(cue, __func__);
    if (self) mxi_xact_cue_set_paused(self, true);
}

void mx_cue_resume(MxCue cue) {
    Cue *self = cue_of(cue, __func__);
    if (self) mxi_xact_cue_set_paused(self, false);
}

void mx_cue_stop(MxCue cue, MxAudioStopOptions options) {
    Cue *self = cue_of(cue, __func__);
    if (self) mxi_xact_cue_stop(self, options);
}

bool mx_cue_is_prepared(MxCue cue) {
    const Cue *self = cue_of(cue, __func__);
    return self && self->state == CUE_PREPARED;
}

bool mx_cue_is_playing(MxCue cue) {
    const Cue *self = cue_of(cue, __func__);
    return self && (self->state == CUE_QUEUED || self->state == CUE_PLAYING);
}

bool mx_cue_is_paused(MxCue cue) {
    const Cue *self = cue_of(cue, __func__);
    return self && self->is_paused;
}

bool mx_cue_is_stopping(MxCue cue) {
    const Cue *self = cue_of(cue, __func__);
    return self && self->state == CUE_STOPPING;
}

bool mx_cue_is_stopped(MxCue cue) {
    const Cue *self = cue_of(cue, __func__);
    return self && self->state == CUE_STOPPED;
}

float mx_cue_get_variable(MxCue cue, const char *name) {
    const Cue *self = cue_of(cue, __func__);
    int index = self && MX_NOT_NULL(name) ? mxi_xact_find_variable(self->bank->engine, name, true) : NONE;
    return index == NONE ? 0 : mxi_xact_variable_value(self, index);
}

bool mx_cue_set_variable(MxCue cue, const char *name, float value) {
    Cue *self = cue_of(cue, __func__);
    return self && MX_NOT_NULL(name) && mxi_xact_set_variable(self->bank->engine, self->variables, name, true, value);
}

static void set_reserved(Cue *cue, Reserved which, float value) {
    const MxAudioEngine *engine = cue->bank->engine;
    int index = engine->reserved[which];
    if (index == NONE || isnan(value)) return;
    cue->variables[index] =
        mx_clamp(value, engine->settings.variables[index].min, engine->settings.variables[index].max);
}

static float doppler_factor(const MxAudioEngine *engine, MxAudioListener listener, MxAudioEmitter emitter,
                            MxVec3 toward) {
    int index = engine->reserved[RESERVED_SPEED_OF_SOUND];
    float speed = index == NONE ? DEFAULT_SPEED_OF_SOUND : engine->variables[index];
    float heard = speed + emitter.doppler_scale * mx_vec3_dot(listener.velocity, toward);
    float made = speed + emitter.doppler_scale * mx_vec3_dot(emitter.velocity, toward);
    return made <= 0 ? MAX_DOPPLER : mx_clamp(heard / made, MIN_DOPPLER, MAX_DOPPLER);
}

void mxi_xact_cue_apply_3d(Cue *cue, MxAudioListener listener, MxAudioEmitter emitter) {
    MxVec3 offset = mx_vec3_subtract(emitter.position, listener.position);
    MxVec3 forward = mx_vec3_normalize_or(listener.forward, MX_VEC3_FORWARD);
    MxVec3 right =
        mx_vec3_normalize_or(mx_vec3_cross(forward, mx_vec3_normalize_or(listener.up, MX_VEC3_UP)), MX_VEC3_RIGHT);
    MxVec3 toward = mx_vec3_normalize_or(offset, forward), up = mx_vec3_cross(right, forward);
    cue->is_3d = true;
    cue->direction = mx_vec3(mx_vec3_dot(toward, right), mx_vec3_dot(toward, up), -mx_vec3_dot(toward, forward));
    float facing = -mx_vec3_dot(toward, mx_vec3_normalize_or(emitter.forward, MX_VEC3_FORWARD));
    set_reserved(cue, RESERVED_DISTANCE, mx_vec3_length(offset));
    set_reserved(cue, RESERVED_ANGLE, mx_to_degrees(mx_math_acos(mx_clamp(facing, -1, 1))));
    set_reserved(cue, RESERVED_DOPPLER, doppler_factor(cue->bank->engine, listener, emitter, toward));
}

void mx_cue_apply_3d(MxCue cue, MxAudioListener listener, MxAudioEmitter emitter) {
    Cue *self = cue_of(cue, __func__);
    if (self) mxi_xact_cue_apply_3d(self, listener, emitter);
}
