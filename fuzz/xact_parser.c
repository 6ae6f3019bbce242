// XACT's files. The input is a project, or settings with a sound bank and a wave bank straight after them.
#include "parsers.h"

#include <manx/content/sound_asset.h>
#include <manx/xact.h>

#include <string.h>

enum {
    MAX_CUES = 24,
    UPDATES = 8,
};

// What a project's waves may name: four frames at 8,000 a second.
static const char WAVE[] =
    "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data\4\0\0\0@\x80\xC0\x80";

static void *get_audio(const char *name, void *audio) {
    return strcmp(name, MX_AUDIO_DEVICE_SERVICE) == 0 ? audio : NULL;
}

// The bytes from where a file of this kind begins, or none.
static MxBytes part_of(MxBytes bytes, const char *magic) {
    for (size_t at = 0; at + 4 <= bytes.size; at++)
        if (memcmp(bytes.data + at, magic, 4) == 0) return mx_bytes(bytes.data + at, bytes.size - at);
    return mx_bytes("", 0);
}

static void play(MxAudioEngine *engine, MxSoundBank *bank, MxAudioDevice *audio, MxXactNames names) {
    MxCue cues[MAX_CUES] = {0};
    for (int i = 0; i < names.count && i < MAX_CUES; i++) {
        mx_sound_bank_play_cue_3d(bank, names.items[i], (MxAudioListener){0}, mx_audio_emitter(mx_vec3(1, 2, 3)));
        cues[i] = mx_sound_bank_get_cue(bank, names.items[i]);
        if (cues[i].id) mx_cue_play(cues[i]);
    }
    for (int update = 0; update < UPDATES; update++) {
        mx_audio_engine_update(engine, 0.11f);
        mx_audio_device_update(audio, 0.11f);
        for (int i = 0; update == UPDATES / 2 && i < MAX_CUES; i++)
            if (cues[i].id) mx_cue_stop(cues[i], MX_AUDIO_STOP_OPTIONS_AS_AUTHORED);
    }
}

static bool add_files(MxContentManager *content, MxBytes bytes) {
    MxBytes wave = mx_bytes(WAVE, sizeof WAVE - 1);
    return mx_content_add_file(content, "Test.xgs", bytes) &&
           mx_content_add_file(content, "Sounds.xsb", part_of(bytes, "SDBK")) &&
           mx_content_add_file(content, "Waves.xwb", part_of(bytes, "WBND")) &&
           mx_content_add_file(content, "waves/low.wav", wave) && mx_content_add_file(content, "waves/high.wav", wave);
}

bool parse_xact(MxBytes bytes) {
    bool is_project = mx_xact_file_kind(bytes) == MX_XACT_FILE_KIND_PROJECT;
    MxXactInfo *info = mx_xact_info_decode(is_project ? bytes : part_of(bytes, "SDBK"), "input");
    MxAudioDevice *audio = info ? mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_NONE}) : NULL;
    MxContentManager *content =
        audio ? mx_content_create(&(MxContentDesc){.get_service = get_audio, .user = audio}) : NULL;
    MxAudioEngine *engine =
        content && add_files(content, bytes) ? mx_audio_engine_create(content, "Test.xgs", 1) : NULL;
    MxSoundBank *bank =
        engine && mx_wave_bank_create(engine, "Waves.xwb") ? mx_sound_bank_create(engine, "Sounds.xsb") : NULL;
    if (bank) play(engine, bank, audio, info->cues);
    mx_audio_engine_destroy(engine);
    mx_content_destroy(content);
    mx_audio_device_destroy(audio);
    mx_xact_info_destroy(info);
    return bank != NULL;
}
