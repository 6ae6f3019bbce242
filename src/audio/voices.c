#include "audio/voices.h"

#include <manx/core/memory.h>

bool mxi_voices_open(Voices *voices, int count) {
    voices->items = mx_alloc((size_t)count, sizeof *voices->items);
    if (!voices->items) return false;
    // OpenAL Soft's own settings may allow fewer.
    while (voices->count < count && mxi_source_create(&voices->items[voices->count].source)) voices->count++;
    return true;
}

void mxi_voices_forget(Voices *voices) {
    mx_free(voices->items);
    voices->items = NULL;
    voices->count = 0;
}

// OpenAL allocates whenever a source is given a buffer, so an idle voice that already has this one comes first.
static Voice *choose(Voices *voices, ALuint buffer) {
    Voice *idle = NULL, *busy = NULL;
    for (int i = 0; i < voices->count; i++) {
        Voice *voice = &voices->items[i];
        if (voice->is_held) continue;
        ALint state = voice->buffer ? mxi_source_state(voice->source) : AL_INITIAL;
        bool is_idle = state == AL_INITIAL || state == AL_STOPPED;
        if (is_idle && voice->buffer == buffer) return voice;
        Voice **oldest = is_idle ? &idle : &busy;
        if (!*oldest || voice->start_number < (*oldest)->start_number) *oldest = voice;
    }
    return idle ? idle : busy;
}

Voice *mxi_voices_take(Voices *voices, ALuint buffer, MxAudioChannels channels, const Placement *placement) {
    Voice *voice = choose(voices, buffer);
    if (!voice) return NULL;
    alSourceRewind(voice->source);
    if (voice->buffer != buffer) alSourcei(voice->source, AL_BUFFER, (ALint)buffer);
    alSourcei(voice->source, AL_LOOPING, AL_FALSE);
    voice->buffer = buffer;
    voice->channels = channels;
    voice->start_number = ++voices->start_count;
    mxi_voices_place(voices, voice, placement);
    return voice;
}

void mxi_voices_place(const Voices *voices, Voice *voice, const Placement *placement) {
    voice->placement = *placement;
    mxi_source_place(voice->source, voice->channels, placement, voices->master_volume);
}

void mxi_voices_release_buffer(Voices *voices, ALuint buffer) {
    for (int i = 0; i < voices->count; i++) {
        Voice *voice = &voices->items[i];
        if (voice->buffer != buffer) continue;
        alSourceRewind(voice->source);
        alSourcei(voice->source, AL_BUFFER, 0);
        *voice = (Voice){.source = voice->source};
    }
}

void mxi_voices_control_unheld(Voices *voices, ALint state, LPALSOURCEPLAY control) {
    for (int i = 0; i < voices->count; i++) {
        const Voice *voice = &voices->items[i];
        if (!voice->is_held && mxi_source_state(voice->source) == state) control(voice->source);
    }
}
