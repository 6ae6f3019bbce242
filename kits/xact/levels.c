// From what the designer set, the variables and the fades, to what the mixer is told.
#include "state.h"

#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

// The places of the reverb's settings that have a counterpart in Manx's.
enum {
    REFLECTIONS_DELAY = 0,
    REVERB_DELAY = 1,
    HIGH_EQ_GAIN = 10, // 0 to 8
    ROOM_GAIN = 14,
    REVERB_GAIN = 17,
    DECAY_TIME = 18,
    ROOM_SIZE = 20, // up to 100 feet
    WET_PERCENTAGE = 21,
};

enum {
    MAX_PITCH = 2400,
    MAX_VOLUME = 9600,
    LOGARITHMIC_FADE_DEPTH = -6000,
    MIN_FREQUENCY = 20,
    MAX_FREQUENCY = 20000,
};

static float amplitude_of(float volume) {
    return volume <= SILENCE ? 0 : mx_math_pow(10, mx_min(volume, MAX_VOLUME) / 2000);
}

// The bent lines are quarters of superellipses.
static float bend(float part, int shape, bool is_rising) {
    if (shape < SHAPE_FAST || shape > SHAPE_SINE) return part;
    float power = shape == SHAPE_FAST ? 1 / 1.5f : shape == SHAPE_SLOW ? 1.5f : is_rising ? 0.5f : 2;
    return 1 - mx_math_pow(1 - mx_math_pow(part, power), 1 / power);
}

static float evaluate(const Curve *curve, float x) {
    const CurvePoint *from = curve->points, *last = from + curve->point_count - 1;
    if (x <= from->x) return from->y;
    while (from < last && from[1].x <= x) from++;
    if (from == last) return last->y;
    return mx_lerp(from->y, from[1].y, bend((x - from->x) / (from[1].x - from->x), from->shape, from[1].y > from->y));
}

float mxi_xact_variable_value(const Cue *cue, int index) {
    const MxAudioEngine *engine = cue->bank->engine;
    if (index == engine->reserved[RESERVED_INSTANCE_COUNT]) return (float)cue->data->instance_count;
    if (index == engine->reserved[RESERVED_ATTACK_TIME]) return (float)cue->time;
    if (index == engine->reserved[RESERVED_RELEASE_TIME])
        return cue->state == CUE_STOPPING ? (float)(cue->time - cue->release_start) : 0;
    return engine->settings.variables[index].is_per_cue ? cue->variables[index] : engine->variables[index];
}

// A track's attack begins with its first event.
static void apply_curves(const Cue *cue, const Track *track, CurveList list, float *values) {
    const MxAudioEngine *engine = cue->bank->engine;
    for (int i = 0; i < list.count; i++) {
        const Curve *curve = &engine->settings.curves[list.items[i]];
        if (curve->parameter >= PARAMETER_COUNT) continue;
        float x = mxi_xact_variable_value(cue, curve->variable);
        if (curve->variable == engine->reserved[RESERVED_ATTACK_TIME]) x -= track->events[0].time;
        values[curve->parameter] =
            (curve->parameter < PARAMETER_FREQUENCY ? values[curve->parameter] : 0) + evaluate(curve, x);
    }
}

static float longest_release(const MxAudioEngine *engine, CurveList list) {
    float longest = 0;
    for (int i = 0; i < list.count; i++) {
        const Curve *curve = &engine->settings.curves[list.items[i]];
        if (curve->variable == engine->reserved[RESERVED_RELEASE_TIME] && curve->parameter == PARAMETER_VOLUME)
            longest = mx_max(longest, curve->points[curve->point_count - 1].x);
    }
    return longest;
}

float mxi_xact_release_duration(const Cue *cue) {
    float longest = longest_release(cue->bank->engine, cue->sound->curves);
    for (int i = 0; i < cue->sound->track_count; i++)
        longest = mx_max(longest, longest_release(cue->bank->engine, cue->sound->tracks[i].curves));
    return longest;
}

float mxi_xact_fade_progress(const Fade *fade) {
    return fade->time < fade->duration ? mx_lerp(fade->from, fade->to, fade->time / fade->duration) : fade->to;
}

static float fade_gain(const Fade *fade) {
    float progress = mxi_xact_fade_progress(fade);
    if (fade->shape == FADE_LOGARITHMIC && progress > 0) return amplitude_of((1 - progress) * LOGARITHMIC_FADE_DEPTH);
    return fade->shape == FADE_EQUAL_POWER ? mx_math_sin(progress * MX_PI_OVER_2) : progress;
}

static float category_gain(const MxAudioEngine *engine, int index) {
    float gain = 1;
    for (; index != NONE; index = engine->settings.categories[index].parent) {
        const MxAudioCategory *category = &engine->categories[index];
        gain = mx_min(gain * category->volume * amplitude_of(category->data->volume), MAX_NUMBER);
    }
    return gain;
}

// The emitter is put so near that the mixer only pans it.
static void aim(const MxAudioEngine *engine, const Voice *voice, MxVec3 direction) {
    MxVec3 position = mx_vec3_scale(direction, mx_sound_effect_distance_scale(engine->audio) / 2);
    mx_sound_effect_instance_apply_3d(voice->instance, (MxAudioListener){0}, (MxAudioEmitter){.position = position});
}

static void apply_effects(const Cue *cue, const Track *track, const Voice *voice, const float *values) {
    const MxAudioEngine *engine = cue->bank->engine;
    if (cue->sound->has_reverb && engine->reverb_bus.id)
        mx_audio_bus_set_send(voice->bus, engine->reverb_bus,
                              mx_min(amplitude_of(values[PARAMETER_REVERB_SEND]), HEADROOM));
    if (!track->has_filter) return;
    MxAudioFilterType type = track->filter == FILTER_LOW_PASS    ? MX_AUDIO_FILTER_TYPE_LOW_PASS
                             : track->filter == FILTER_BAND_PASS ? MX_AUDIO_FILTER_TYPE_BAND_PASS
                                                                 : MX_AUDIO_FILTER_TYPE_HIGH_PASS;
    MxAudioFilter filter = {mx_clamp(values[PARAMETER_FREQUENCY], MIN_FREQUENCY, MAX_FREQUENCY),
                            mx_clamp(values[PARAMETER_Q], 0.1f, 40)};
    mx_audio_bus_set_filter(voice->bus, type, filter);
}

static void apply_track(Cue *cue, const Track *track, TrackState *state, float gain) {
    const Sound *sound = cue->sound;
    float values[PARAMETER_COUNT] = {sound->volume + track->volume, sound->pitch, 0, track->frequency, track->q};
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        if (i >= PARAMETER_FREQUENCY && state->play->variations[i].is_on) values[i] = 0;
        values[i] += state->varied[i] + state->set[i];
    }
    apply_curves(cue, track, sound->curves, values);
    apply_curves(cue, track, track->curves, values);
    gain = mx_min(gain * amplitude_of(values[PARAMETER_VOLUME]), HEADROOM);
    cue->loudness = mx_max(cue->loudness, gain);
    state->speed = mx_math_exp2(mx_clamp(values[PARAMETER_PITCH], -MAX_PITCH, MAX_PITCH) / 1200);

    Voice *voice = state->voice;
    if (!voice) return;
    mx_sound_effect_instance_set_volume(voice->instance, gain / HEADROOM);
    mx_sound_effect_instance_set_speed(voice->instance, state->speed);
    apply_effects(cue, track, voice, values);
    float angle = mx_to_radians(state->angle);
    if (cue->is_3d) {
        aim(cue->bank->engine, voice, cue->direction);
    } else if (state->play->has_angle) {
        aim(cue->bank->engine, voice, mx_vec3(mx_math_sin(angle), 0, -mx_math_cos(angle)));
    }
    if (state->position == 0) mxi_xact_voice_set_paused(voice, cue->is_paused);
}

void mxi_xact_apply_levels(Cue *cue) {
    cue->loudness = 0;
    if (!cue->sound) return;
    float gain = category_gain(cue->bank->engine, cue->sound->category) * fade_gain(&cue->fade);
    for (int i = 0; i < cue->sound->track_count; i++)
        if (cue->tracks[i].play) apply_track(cue, &cue->sound->tracks[i], &cue->tracks[i], gain);
}

bool mxi_xact_apply_reverb(MxAudioEngine *engine) {
    if (!engine->reverb_bus.id) return true;
    float *settings = engine->settings.reverb;
    for (int i = 0; i < engine->settings.curve_count; i++) {
        const Curve *curve = &engine->settings.curves[i];
        if (curve->parameter >= PARAMETER_COUNT)
            settings[curve->parameter - PARAMETER_COUNT] = evaluate(curve, engine->variables[curve->variable]);
    }
    float wet = settings[WET_PERCENTAGE] / 100 * amplitude_of(100 * (settings[ROOM_GAIN] + settings[REVERB_GAIN]));
    MxAudioReverb reverb = {
        .decay_time = mx_clamp(settings[DECAY_TIME], 0.1f, 30),
        .wet = mx_clamp(wet, 0, 1),
        .damping = mx_clamp(1 - settings[HIGH_EQ_GAIN] / 8, 0, 1),
        .room_size = mx_clamp(settings[ROOM_SIZE] / 100, 0, 1),
        .pre_delay = mx_clamp((settings[REFLECTIONS_DELAY] + settings[REVERB_DELAY]) / 1000, 0, 0.3f),
    };
    return mx_audio_bus_set_reverb(engine->reverb_bus, reverb);
}
