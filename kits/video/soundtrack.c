#include "playback.h"

#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <math.h>
#include <string.h>

enum {
    BUFFERS_A_SECOND = 50,
    QUEUED_BUFFERS = 15,
    MAX_STEP = 3600, // seconds
    CENTER = 2,
    SUBWOOFER = 3,
};

// The sound is moved once it has been this far out for this long. A game that stalls catches up by itself in less.
static const float MAX_ERROR = 0.06f, PATIENCE = 0.2f;

static const float SIDE_GAIN = 0.7071f;

static MxAudioChannels channels_of(const Soundtrack *sound) {
    return sound->samples.channels == 1 ? MX_AUDIO_CHANNELS_MONO : MX_AUDIO_CHANNELS_STEREO;
}

// Makes good an error, which is positive if the sound is ahead: with silence, or by skipping.
static void correct(Soundtrack *sound, double error) {
    double rate = sound->samples.sample_rate;
    error = av_clipd(error, -MAX_STEP, MAX_STEP);
    sound->time_astray = 0;
    if (error > 0) sound->silent_buffers += (int)lrint(error * BUFFERS_A_SECOND);
    if (error < 0) sound->next_time += mxi_samples_read(&sound->samples, (int)(-error * rate), NULL) / rate;
}

bool mxi_soundtrack_open(Soundtrack *sound, const MxVideo *video, MxAudioDevice *audio) {
    if (!mxi_samples_open(&sound->samples, video->file, video->name)) return false;
    sound->audio = audio;
    sound->buffer_frames = sound->samples.sample_rate / BUFFERS_A_SECOND;
    sound->decoded = mx_alloc((size_t)sound->buffer_frames, MAX_CHANNELS * sizeof(float));
    sound->mixed = mx_alloc((size_t)sound->buffer_frames, 2 * sizeof(int16_t));
    if (!sound->decoded || !sound->mixed) return false;
    MxDynamicSoundEffectInstanceDesc desc = {sound->samples.sample_rate, .channels = channels_of(sound)};
    sound->instance = mx_dynamic_sound_effect_instance_create(audio, &desc);
    if (!sound->instance.id) return false;
    mx_sound_effect_instance_set_bus(sound->instance, mx_audio_device_music_bus(audio));
    mx_sound_effect_instance_set_pan_law(sound->instance, MX_AUDIO_PAN_LAW_XNA);
    sound->next_time = sound->samples.start_time - video->start_time;
    correct(sound, sound->next_time);
    return true;
}

// Further channels are the centre, the subwoofer, and then pairs. Quadraphonic sound has only the pair.
static float mix_side(const float *frame, int channels, int side) {
    bool has_center = channels > 2 && channels != 4;
    float sum = frame[side] + (has_center ? SIDE_GAIN * frame[CENTER] : 0);
    for (int i = (channels > 5 ? SUBWOOFER + 1 : CENTER + has_center) + side; i < channels; i += 2)
        sum += SIDE_GAIN * frame[i];
    return isnan(sum) ? 0 : mx_clamp(sum, -1, 1);
}

static bool submit(Soundtrack *sound) {
    int stored = sound->samples.channels, sides = (int)channels_of(sound), count = sound->buffer_frames;
    if (sound->silent_buffers > 0) {
        sound->silent_buffers--;
        memset(sound->mixed, 0, (size_t)(count * sides) * sizeof *sound->mixed);
    } else {
        count = mxi_samples_read(&sound->samples, count, sound->decoded);
        sound->next_time += (double)count / sound->samples.sample_rate;
        for (int i = 0; i < count * sides; i++)
            sound->mixed[i] =
                (int16_t)lrintf(INT16_MAX * mix_side(sound->decoded + i / sides * stored, stored, i % sides));
    }
    return count > 0 && mx_dynamic_sound_effect_instance_submit_buffer(sound->instance, sound->mixed, count);
}

void mxi_soundtrack_feed(Soundtrack *sound, double position, float elapsed) {
    if (!sound->instance.id || mx_audio_device_mode(sound->audio) == MX_AUDIO_MODE_NONE) return;
    int queued = mx_dynamic_sound_effect_instance_pending_buffer_count(sound->instance);
    double waiting = (double)(queued + sound->silent_buffers) * sound->buffer_frames / sound->samples.sample_rate;
    double error = sound->next_time - waiting - position;
    sound->time_astray = fabs(error) > MAX_ERROR && !sound->samples.has_ended ? sound->time_astray + elapsed : 0;
    if (sound->time_astray > PATIENCE) correct(sound, error);
    while (queued < QUEUED_BUFFERS && submit(sound)) queued++;
}

void mxi_soundtrack_close(Soundtrack *sound) {
    mx_sound_effect_instance_destroy(sound->instance);
    mxi_stream_close(&sound->samples.stream);
    mx_free(sound->decoded);
    mx_free(sound->mixed);
    *sound = (Soundtrack){0};
}
