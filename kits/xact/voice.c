#include "state.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/math/math_helper.h>

static const float CATCH_UP_TIME = 0.5f;

// Submits a buffer of a streamed wave, going round its loop as often as is left.
static void feed(MxSoundEffectInstance instance, void *user) {
    Voice *voice = user;
    const MxSoundData *format = &voice->wave->format;
    int16_t *samples = voice->engine->stream_samples;
    int count = 0, loop_end = format->loop_start + format->loop_length;
    while (count < STREAM_FRAMES) {
        int end = voice->loops_left ? loop_end : format->frame_count;
        int wanted = mx_min_int(STREAM_FRAMES - count, end - voice->read_position);
        int read =
            wanted > 0 ? mx_sound_reader_read(voice->reader, wanted, samples + count * (int)format->channels) : 0;
        count += read;
        voice->read_position += read;
        if (read > 0) continue;
        if (!voice->loops_left || voice->read_position <= format->loop_start ||
            !mx_sound_reader_seek(voice->reader, format->loop_start))
            break;
        voice->read_position = format->loop_start;
        if (voice->loops_left < UNLIMITED) voice->loops_left--;
    }
    if (count > 0) mx_dynamic_sound_effect_instance_submit_buffer(instance, samples, count);
}

static bool create_instance(Voice *voice) {
    const Wave *wave = voice->wave;
    if (wave->effect.id) {
        voice->instance = mx_sound_effect_create_instance(wave->effect);
        if (voice->instance.id) mx_sound_effect_instance_set_looped(voice->instance, voice->loops_left > 0);
        return voice->instance.id != 0;
    }
    MxDynamicSoundEffectInstanceDesc desc = {wave->format.sample_rate, wave->format.channels, feed, voice};
    voice->reader = mx_sound_reader_create(wave->file, wave->bank->path);
    if (voice->reader) voice->instance = mx_dynamic_sound_effect_instance_create(voice->engine->audio, &desc);
    if (voice->instance.id) feed(voice->instance, voice);
    return voice->instance.id != 0;
}

static Voice *spare_voice(MxAudioEngine *engine) {
    Voice *voice = engine->voices;
    while (voice && voice->wave) voice = voice->next;
    if (voice) return voice;
    voice = mx_arena_alloc(&engine->arena, 1, sizeof *voice);
    if (!voice) return NULL;
    voice->next = engine->voices;
    engine->voices = voice;
    return voice;
}

Voice *mxi_xact_voice_create(MxAudioEngine *engine, const Wave *wave, int loops, bool has_bus) {
    Voice *voice = spare_voice(engine);
    if (voice) *voice = (Voice){engine, voice->next, wave, .loops_left = loops};
    if (voice && has_bus) voice->bus = mx_audio_bus_create(engine->bus);
    if (!voice || (has_bus && !voice->bus.id) || !create_instance(voice)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: a wave is not heard: %s", wave->bank->path, mx_error());
        mxi_xact_voice_stop(voice);
        return NULL;
    }
    mx_sound_effect_instance_set_pan_law(voice->instance, MX_AUDIO_PAN_LAW_XNA);
    mx_sound_effect_instance_set_bus(voice->instance, has_bus ? voice->bus : engine->bus);
    return voice;
}

void mxi_xact_voice_set_paused(Voice *voice, bool is_paused) {
    if (voice) (is_paused ? mx_sound_effect_instance_pause : mx_sound_effect_instance_play)(voice->instance);
}

// A stream counts its own loops, since it reads ahead of what is heard.
void mxi_xact_voice_leave_loop(Voice *voice, bool is_count_up) {
    if (!voice || !voice->loops_left || (voice->reader && is_count_up)) return;
    voice->loops_left = 0;
    if (!voice->reader) mx_sound_effect_instance_set_looped(voice->instance, false);
}

void mxi_xact_voice_finish(Voice *voice) {
    if (!voice) return;
    voice->is_ending = true;
    voice->time_left = CATCH_UP_TIME;
}

void mxi_xact_voice_stop(Voice *voice) {
    if (!voice) return;
    mx_sound_effect_instance_destroy(voice->instance);
    mx_sound_reader_destroy(voice->reader);
    mx_audio_bus_destroy(voice->bus);
    *voice = (Voice){.next = voice->next};
}

void mxi_xact_voices_update(MxAudioEngine *engine, float elapsed) {
    for (Voice *voice = engine->voices; voice; voice = voice->next) {
        voice->time_left -= voice->is_ending ? elapsed : 0;
        if (voice->time_left < 0) mxi_xact_voice_stop(voice);
    }
}
