#include "audio/context.h"
#include "platform/audio_input.h"

#include <manx/audio/microphone.h>
#include <manx/audio/sound_effect.h>
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <string.h>

enum {
    SAMPLE_RATE = 44100,
    MAX_WAITING_FRAMES = 2 * SAMPLE_RATE,
    DROP_FRAMES = 1024,
};

static const float MIN_BUFFER_DURATION = 0.01f, MAX_BUFFER_DURATION = 1;

// The device keeps them in a list, so that none moves when more are found.
struct MxMicrophone {
    MxMicrophone *next;
    char *name; // NULL for the default one
    MxiAudioInput input;
    float buffer_duration;
    MxMicrophoneCallback *callback;
    void *user;
};

static void update_one(MxMicrophone *microphone) {
    MxiAudioInput *input = &microphone->input;
    if (mxi_audio_input_is_lost(input)) {
        mx_log(MX_LOG_LEVEL_WARNING, "the microphone \"%s\" has gone", mx_microphone_name(microphone));
        mxi_audio_input_close(input);
        return;
    }
    int waiting = mxi_audio_input_waiting(input);
    int16_t dropped[DROP_FRAMES];
    for (int extra = waiting - MAX_WAITING_FRAMES; extra > 0; extra -= DROP_FRAMES)
        mxi_audio_input_read(input, extra < DROP_FRAMES ? extra : DROP_FRAMES, dropped);
    if (microphone->callback && (float)waiting >= microphone->buffer_duration * SAMPLE_RATE)
        microphone->callback(microphone, microphone->user);
}

static void update_all(MxAudioDevice *audio) {
    for (MxMicrophone *microphone = audio->microphones.first; microphone; microphone = microphone->next)
        if (microphone->input.device) update_one(microphone);
}

static void destroy_all(MxAudioDevice *audio) {
    for (MxMicrophone *microphone = audio->microphones.first, *next; microphone; microphone = next) {
        next = microphone->next;
        mxi_audio_input_close(&microphone->input);
        mx_free(microphone->name);
        mx_free(microphone);
    }
}

static bool append(MxMicrophone **end, const char *name) {
    MxMicrophone *microphone = mx_alloc(1, sizeof *microphone);
    char *copy = microphone && name ? mx_string_copy(name) : NULL;
    if (!microphone || (name && !copy)) {
        mx_free(microphone);
        return false;
    }
    *microphone = (MxMicrophone){.name = copy, .buffer_duration = MAX_BUFFER_DURATION};
    *end = microphone;
    return true;
}

static bool note_microphone(const char *name, void *user) {
    Microphones *microphones = user;
    if (!microphones->first && !append(&microphones->first, NULL)) return false;
    MxMicrophone **end = &microphones->first->next;
    while (*end && strcmp((*end)->name, name) != 0) end = &(*end)->next;
    return *end || append(end, name);
}

int mx_microphone_count(MxAudioDevice *audio) {
    if (!MX_NOT_NULL(audio) || audio->desc.mode != MX_AUDIO_MODE_SOUND_CARD) return 0;
    audio->microphones.update = update_all;
    audio->microphones.destroy = destroy_all;
    mxi_audio_inputs_list(note_microphone, &audio->microphones);
    int count = 0;
    for (const MxMicrophone *microphone = audio->microphones.first; microphone; microphone = microphone->next) count++;
    return count;
}

MxMicrophone *mx_microphone_at(MxAudioDevice *audio, int index) {
    if (!MX_NOT_NULL(audio)) return NULL;
    if (!audio->microphones.first && mx_microphone_count(audio) == 0) {
        mx_error_set("no microphone is connected");
        return NULL;
    }
    MxMicrophone *microphone = index >= 0 ? audio->microphones.first : NULL;
    for (int i = 0; microphone && i < index; i++) microphone = microphone->next;
    if (!microphone) mx_error_misuse("there is no microphone %d", index);
    return microphone;
}

MxMicrophone *mx_microphone_default(MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? mx_microphone_at(audio, 0) : NULL;
}

const char *mx_microphone_name(const MxMicrophone *microphone) {
    if (!MX_NOT_NULL(microphone)) return "";
    return microphone->name ? microphone->name : "Default";
}

int mx_microphone_sample_rate(const MxMicrophone *microphone) {
    return MX_NOT_NULL(microphone) ? SAMPLE_RATE : 0;
}

bool mx_microphone_start(MxMicrophone *microphone) {
    if (!MX_NOT_NULL(microphone)) return false;
    return microphone->input.device || mxi_audio_input_open(&microphone->input, microphone->name, SAMPLE_RATE);
}

void mx_microphone_stop(MxMicrophone *microphone) {
    if (MX_NOT_NULL(microphone)) mxi_audio_input_close(&microphone->input);
}

MxMicrophoneState mx_microphone_state(const MxMicrophone *microphone) {
    bool is_started = MX_NOT_NULL(microphone) && microphone->input.device;
    return is_started ? MX_MICROPHONE_STATE_STARTED : MX_MICROPHONE_STATE_STOPPED;
}

int mx_microphone_get_data(MxMicrophone *microphone, int frame_count, int16_t *samples) {
    if (!MX_NOT_NULL(microphone) || !microphone->input.device) return 0;
    int waiting = mxi_audio_input_waiting(&microphone->input);
    if (frame_count > waiting) frame_count = waiting;
    return frame_count > 0 ? mxi_audio_input_read(&microphone->input, frame_count, samples) : 0;
}

float mx_microphone_buffer_duration(const MxMicrophone *microphone) {
    return MX_NOT_NULL(microphone) ? microphone->buffer_duration : 0;
}

void mx_microphone_set_buffer_duration(MxMicrophone *microphone, float seconds) {
    if (MX_NOT_NULL(microphone))
        microphone->buffer_duration =
            mxi_audio_clamp("buffer duration", seconds, MIN_BUFFER_DURATION, MAX_BUFFER_DURATION);
}

void mx_microphone_on_buffer_ready(MxMicrophone *microphone, MxMicrophoneCallback *callback, void *user) {
    if (!MX_NOT_NULL(microphone)) return;
    microphone->callback = callback;
    microphone->user = user;
}

float mx_microphone_get_sample_duration(const MxMicrophone *microphone, size_t size) {
    return MX_NOT_NULL(microphone) ? mx_sound_effect_get_sample_duration(size, SAMPLE_RATE, MX_AUDIO_CHANNELS_MONO) : 0;
}

size_t mx_microphone_get_sample_size_in_bytes(const MxMicrophone *microphone, float duration) {
    if (!MX_NOT_NULL(microphone)) return 0;
    return mx_sound_effect_get_sample_size_in_bytes(duration, SAMPLE_RATE, MX_AUDIO_CHANNELS_MONO);
}
