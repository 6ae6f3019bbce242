// The device, and the calls that span its parts: what is destroyed or changed here is first let go of by its users.
#include "audio/bus.h"
#include "audio/dynamic_instance.h"
#include "audio/instance.h"
#include "audio/media_player.h"
#include "audio/resimulation.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include <math.h>

enum {
    DEFAULT_VOICE_COUNT = 64,
    MAX_VOICE_COUNT = 1024,
    MIN_LOOPBACK_RATE = 8000,
    MAX_LOOPBACK_RATE = 192000,
    RENDER_STEP_FRAMES = 256, // how often a loopback device tends the music
};

static const Acoustics DEFAULT_ACOUSTICS = {.distance_scale = 1, .doppler_scale = 1, .speed_of_sound = 343.5f};

static bool check_desc(const MxAudioDeviceDesc *desc) {
    if ((unsigned)desc->mode > MX_AUDIO_MODE_LOOPBACK) return mx_error_misuse("no audio mode %d", (int)desc->mode);
    if (desc->voice_count < 0 || desc->voice_count > MAX_VOICE_COUNT)
        return mx_error_misuse("an audio device's voice count must be from 1 to %d, not %d", MAX_VOICE_COUNT,
                               desc->voice_count);
    if (desc->sample_rate != 0 && (desc->sample_rate < MIN_LOOPBACK_RATE || desc->sample_rate > MAX_LOOPBACK_RATE))
        return mx_error_misuse("an audio device's sample rate must be from %d to %d, not %d", MIN_LOOPBACK_RATE,
                               MAX_LOOPBACK_RATE, desc->sample_rate);
    if ((unsigned)desc->speakers > MX_AUDIO_SPEAKERS_STEREO && desc->speakers != MX_AUDIO_SPEAKERS_5_1)
        return mx_error_misuse("an audio device can have 1, 2 or 6 speakers, not %d", (int)desc->speakers);
    return true;
}

// Goes on in silence. Everything that a game can ask about carries on by game time.
static void detach(MxAudioDevice *audio) {
    if (!audio->mixer) return;
    mxi_media_player_detach(audio->player);
    mxi_instances_drop_voices(audio);
    mxi_voices_detach(audio);
    mxi_buses_detach(audio);
    mxi_mixer_synchronize(audio->mixer);
    audio->mixer = NULL;
}

// Makes the device heard. The song joins in where game time has taken it, as do the instances at the next update.
static bool attach(MxAudioDevice *audio) {
    audio->mixer = audio->output.mixer;
    if (mxi_buses_attach(audio) && mxi_voices_attach(audio) && mxi_media_player_attach(audio->player)) return true;
    detach(audio);
    return false;
}

static void close_output(MxAudioDevice *audio) {
    detach(audio);
    mxi_output_close(&audio->output);
}

static bool open_output(MxAudioDevice *audio, bool *is_absent) {
    int track_count = DECK_COUNT + DYNAMIC_VOICE_COUNT + audio->desc.voice_count;
    if (!mxi_output_open(&audio->output, &audio->desc, track_count, is_absent)) return false;
    if (attach(audio)) return true;
    close_output(audio);
    return false;
}

static bool start(MxAudioDevice *audio) {
    if (!mxi_buses_create(audio)) return false;
    audio->player = mxi_media_player_create(audio);
    if (!audio->player) return false;
    bool is_absent;
    if (audio->desc.mode == MX_AUDIO_MODE_NONE || open_output(audio, &is_absent)) return true;
    if (is_absent) mx_log(MX_LOG_LEVEL_WARNING, "%s; going on without sound", mx_error());
    return is_absent;
}

MxAudioDevice *mx_audio_device_create(const MxAudioDeviceDesc *desc) {
    static const MxAudioDeviceDesc defaults;
    if (!desc) desc = &defaults;
    if (!check_desc(desc)) return NULL;
    MxAudioDevice *audio = mx_alloc(1, sizeof *audio);
    if (!audio) return NULL;
    audio->desc = *desc;
    if (!desc->voice_count) audio->desc.voice_count = DEFAULT_VOICE_COUNT;
    audio->acoustics = DEFAULT_ACOUSTICS;
    audio->master_volume = 1;
    if (start(audio)) return audio;
    mx_audio_device_destroy(audio);
    return NULL;
}

void mx_audio_device_destroy(MxAudioDevice *audio) {
    if (!audio) return;
    if (audio->microphones.first) audio->microphones.destroy(audio);
    close_output(audio);
    mxi_instances_destroy(audio, (MxSoundEffect){0});
    mxi_sound_effects_destroy(audio);
    mxi_media_player_destroy(audio->player);
    mxi_songs_destroy(audio);
    mxi_buses_destroy(audio);
    mx_free(audio);
}

static void tend_card(MxAudioDevice *audio) {
    bool is_absent;
    switch (mxi_output_watch(&audio->output)) {
    case CARD_PLAYING:
        if (!audio->mixer && !attach(audio)) close_output(audio);
        break;
    // Sounds would otherwise pile up, and all be heard at once when the card starts.
    case CARD_STALLED: detach(audio); break;
    case CARD_LOST:
        mx_log(MX_LOG_LEVEL_WARNING, "the sound device has gone; going on without sound until there is another");
        close_output(audio);
        break;
    case CARD_DUE:
        if (open_output(audio, &is_absent)) mx_log(MX_LOG_LEVEL_INFO, "there is a sound device again");
        break;
    case CARD_ABSENT: break;
    }
}

void mx_audio_device_update(MxAudioDevice *audio, float elapsed) {
    if (!MX_NOT_NULL(audio)) return;
    if (!(elapsed >= 0) || isinf(elapsed)) {
        mx_error_misuse("%s: the elapsed time must be finite and not negative", __func__);
        return;
    }
    if (audio->desc.mode == MX_AUDIO_MODE_SOUND_CARD) tend_card(audio);
    if (audio->microphones.first) audio->microphones.update(audio);
    mxi_instances_update(audio, elapsed, mxi_dynamic_instance_update);
    mxi_media_player_update(audio->player, elapsed);
}

void mxi_audio_set_resimulating(MxAudioDevice *audio, bool resimulating) {
    audio->is_resimulating = resimulating;
}

void mxi_audio_fall_silent(MxAudioDevice *audio) {
    if (audio->desc.mode == MX_AUDIO_MODE_SOUND_CARD) detach(audio);
}

MxAudioMode mx_audio_device_mode(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) && audio->output.mixer ? audio->desc.mode : MX_AUDIO_MODE_NONE;
}

int mx_audio_device_sample_rate(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) && audio->output.mixer ? mxi_mixer_format(audio->output.mixer).sample_rate : 0;
}

MxAudioSpeakers mx_audio_device_speakers(const MxAudioDevice *audio) {
    if (!MX_NOT_NULL(audio) || !audio->output.mixer) return MX_AUDIO_SPEAKERS_DEFAULT;
    return (MxAudioSpeakers)mxi_mixer_format(audio->output.mixer).speakers;
}

bool mx_audio_device_render(MxAudioDevice *audio, int frame_count, float *samples) {
    if (!MX_NOT_NULL(audio)) return false;
    if (audio->desc.mode != MX_AUDIO_MODE_LOOPBACK)
        return mx_error_misuse("%s needs a device in MX_AUDIO_MODE_LOOPBACK", __func__);
    if (frame_count < 0 || !samples) return mx_error_misuse("%s needs room for the samples", __func__);
    MixFormat format = mxi_mixer_format(audio->mixer);
    for (int done = 0; done < frame_count;) {
        int count = frame_count - done;
        if (mxi_media_player_is_streaming(audio->player) && count > RENDER_STEP_FRAMES) count = RENDER_STEP_FRAMES;
        mxi_media_player_feed(audio->player, (float)count / (float)format.sample_rate);
        mxi_mixer_render(audio->mixer, samples + (size_t)done * (size_t)format.speakers, count);
        done += count;
    }
    return true;
}

void mx_audio_device_pause_sounds(MxAudioDevice *audio) {
    if (!MX_NOT_NULL(audio) || audio->is_resimulating) return;
    mxi_instances_pause(audio);
    mxi_voices_set_paused(audio, true);
}

void mx_audio_device_resume_sounds(MxAudioDevice *audio) {
    if (!MX_NOT_NULL(audio) || audio->is_resimulating) return;
    mxi_instances_resume(audio);
    mxi_voices_set_paused(audio, false);
}

void mx_audio_device_stop_sounds(MxAudioDevice *audio) {
    if (!MX_NOT_NULL(audio) || audio->is_resimulating) return;
    mxi_instances_stop(audio);
    mxi_voices_stop(audio);
}

MxAudioPanLaw mx_audio_device_pan_law(const MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->pan_law : MX_AUDIO_PAN_LAW_DEFAULT;
}

void mx_audio_device_set_pan_law(MxAudioDevice *audio, MxAudioPanLaw law) {
    if (!MX_NOT_NULL(audio) || !mxi_audio_check_pan_law(law, __func__)) return;
    audio->pan_law = law;
    mxi_voices_place_all(audio);
}

MxMediaPlayer *mx_audio_device_media_player(MxAudioDevice *audio) {
    return MX_NOT_NULL(audio) ? audio->player : NULL;
}

void mx_audio_bus_destroy(MxAudioBus bus) {
    const MxAudioDevice *audio = bus.id ? mxi_bus_remove(bus, __func__) : NULL;
    if (audio) mxi_voices_place_all(audio);
}

void mx_sound_effect_destroy(MxSoundEffect effect) {
    const SoundEffect *self = effect.id ? mxi_sound_effect(effect, __func__) : NULL;
    if (!self) return;
    mxi_instances_destroy(self->audio, effect);
    mxi_sound_effect_release(effect);
}

void mx_song_destroy(MxSong song) {
    Song *self = song.id ? mxi_song(song, __func__) : NULL;
    if (!self) return;
    mxi_media_player_forget_song(self->audio->player, self);
    mxi_song_release(self);
}

static bool check_replacement(bool is_same, const MxAudioDevice *own, const MxAudioDevice *other, const char *call) {
    return (!is_same && own == other) || mx_error_misuse("%s needs two different sounds of one device", call);
}

bool mx_sound_effect_replace(MxSoundEffect effect, MxSoundEffect replacement) {
    SoundEffect *self = mxi_sound_effect(effect, __func__), *fresh = mxi_sound_effect(replacement, __func__);
    if (!self || !fresh || !check_replacement(self == fresh, self->audio, fresh->audio, __func__)) return false;
    mxi_instances_destroy(fresh->audio, replacement);
    mxi_instances_rewind(effect);
    Clip old = self->clip;
    self->clip = fresh->clip;
    fresh->clip = old;
    mxi_sound_effect_release(replacement); // which silences the voices that have the old samples
    return true;
}

bool mx_song_replace(MxSong song, MxSong replacement) {
    Song *self = mxi_song(song, __func__), *fresh = mxi_song(replacement, __func__);
    if (!self || !fresh || !check_replacement(self == fresh, self->audio, fresh->audio, __func__)) return false;
    mxi_media_player_forget_song(fresh->audio->player, fresh);
    mxi_media_player_exchange_music(self->audio->player, self, fresh);
    mxi_song_release(fresh);
    return true;
}
