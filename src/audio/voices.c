#include "audio/voices.h"

#include "audio/bus.h"

#include <manx/core/memory.h>

#include <assert.h>

static int count_of(const MxAudioDevice *audio) {
    return audio->voices ? DYNAMIC_VOICE_COUNT + audio->desc.voice_count : 0;
}

bool mxi_voices_attach(MxAudioDevice *audio) {
    audio->voices = mx_alloc((size_t)DYNAMIC_VOICE_COUNT + (size_t)audio->desc.voice_count, sizeof *audio->voices);
    for (int i = 0; i < count_of(audio); i++) audio->voices[i].track = mxi_mixer_track(audio->mixer, DECK_COUNT + i);
    return audio->voices != NULL;
}

void mxi_voices_detach(MxAudioDevice *audio) {
    for (int i = 0; i < count_of(audio); i++) mxi_track_stop(audio->voices[i].track);
    mx_free(audio->voices);
    audio->voices = NULL;
}

static Voice *take(MxAudioDevice *audio, int first, int end, MxAudioChannels channels) {
    assert(end <= count_of(audio));
    Voice *chosen = NULL;
    for (int i = first; i < end; i++) {
        Voice *voice = &audio->voices[i];
        if (voice->is_held) continue;
        bool is_idle = mxi_track_is_idle(voice->track);
        if (is_idle || !chosen || voice->start_number < chosen->start_number) chosen = voice;
        if (is_idle) break;
    }
    if (!chosen) return NULL;
    mxi_track_stop(chosen->track);
    chosen->channels = channels;
    chosen->start_number = ++audio->start_count;
    return chosen;
}

Voice *mxi_voices_take(MxAudioDevice *audio, const Clip *clip) {
    Voice *voice = take(audio, DYNAMIC_VOICE_COUNT, count_of(audio), clip->channels);
    if (voice) voice->track->order.clip = *clip;
    return voice;
}

Voice *mxi_voices_take_dynamic(MxAudioDevice *audio, BufferQueue *queue, MxAudioChannels channels) {
    Voice *voice = audio->voices ? take(audio, 0, DYNAMIC_VOICE_COUNT, channels) : NULL;
    if (voice) voice->track->order.queue = queue;
    return voice;
}

void mxi_voice_place(const MxAudioDevice *audio, Voice *voice, const Placement *placement) {
    Placement heard = voice->placement = *placement;
    heard.volume *= audio->master_volume;
    TrackOrder *order = &voice->track->order;
    MxAudioPanLaw law = heard.has_own_law ? heard.law : audio->pan_law;
    order->gains = mxi_placement_gains(&heard, voice->channels, law, mxi_mixer_format(audio->mixer).speakers);
    order->speed = mxi_placement_speed(&heard);
    order->submix = mxi_bus_submix(audio, heard.bus);
    mxi_track_post(voice->track);
}

void mxi_voices_place_all(const MxAudioDevice *audio) {
    for (int i = 0; i < count_of(audio); i++) {
        Voice *voice = &audio->voices[i];
        if (!mxi_track_is_idle(voice->track)) mxi_voice_place(audio, voice, &voice->placement);
    }
}

void mxi_voices_release_samples(MxAudioDevice *audio, const int16_t *samples) {
    for (int i = 0; i < count_of(audio); i++) {
        if (audio->voices[i].track->order.clip.samples == samples) mxi_track_stop(audio->voices[i].track);
    }
    if (audio->mixer) mxi_mixer_synchronize(audio->mixer);
}

void mxi_voices_set_paused(MxAudioDevice *audio, bool is_paused) {
    for (int i = 0; i < count_of(audio); i++) {
        Track *track = audio->voices[i].track;
        if (audio->voices[i].is_held || mxi_track_is_idle(track)) continue;
        track->order.is_paused = is_paused;
        mxi_track_post(track);
    }
}

void mxi_voices_stop(MxAudioDevice *audio) {
    for (int i = 0; i < count_of(audio); i++) {
        if (!audio->voices[i].is_held) mxi_track_stop(audio->voices[i].track);
    }
}
