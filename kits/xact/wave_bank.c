#include "state.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>

#include <string.h>

// A bank states the length, which for xWMA would otherwise take decoding it all to find.
static bool open_streamed(Wave *wave, const char *name, const WaveEntry *entry) {
    MxSoundInfo info = {.frame_count = entry ? entry->info.frame_count : 0};
    MxSoundReader *reader =
        entry || mx_sound_identify(wave->file, name, &info) ? mx_sound_reader_create(wave->file, name) : NULL;
    if (!reader) return false;
    wave->format = mx_sound_reader_format(reader);
    wave->format.frame_count = (int)info.frame_count;
    mx_sound_reader_destroy(reader);
    return info.frame_count > 0 || mx_error_set_at(name, 0, "it holds no samples");
}

// A loop that the bank gives replaces the file's.
static void settle_loop(MxSoundData *format, const WaveEntry *entry) {
    uint32_t count = (uint32_t)format->frame_count;
    if (entry && entry->loop_length > 0 && entry->loop_start < count) {
        format->loop_start = (int)entry->loop_start;
        format->loop_length =
            (int)(entry->loop_length < count - entry->loop_start ? entry->loop_length : count - entry->loop_start);
    }
    if (format->loop_length > 0) return;
    format->loop_start = 0;
    format->loop_length = format->frame_count;
}

// Makes the wave ready to play from its `file`. `entry` may be NULL.
static bool open_wave(Wave *wave, const char *name, const WaveEntry *entry, bool is_streamed) {
    if (!(is_streamed ? open_streamed(wave, name, entry) : mx_sound_decode(wave->file, name, &wave->format)))
        return false;
    settle_loop(&wave->format, entry);
    if (is_streamed) return true;
    MxSoundData decoded = wave->format;
    wave->format.samples = NULL;
    wave->effect = mx_sound_effect_create(wave->bank->engine->audio, &decoded);
    mx_sound_data_free(&decoded);
    mx_bytes_free(&wave->file);
    return wave->effect.id != 0;
}

static bool reserve_waves(MxWaveBank *bank, int count) {
    bank->waves = mx_arena_alloc(&bank->arena, (size_t)count, sizeof(Wave));
    for (; bank->waves && bank->wave_count < count; bank->wave_count++) bank->waves[bank->wave_count].bank = bank;
    return bank->waves != NULL;
}

static bool open_entry(Wave *wave, const WaveEntry *entry, int index, bool is_streaming) {
    const char *path = wave->bank->path;
    if (entry->codec == CODEC_XMA)
        return mx_error_set_at(
            path, 0, "wave %d is Xbox 360 XMA, which is not supported; use the Windows build or the .xap", index);
    char *name = mx_string_format("%s: wave %d", path, index);
    bool ok = name && mxi_xact_wrap_wave(entry, &wave->file) &&
              open_wave(wave, name, entry, is_streaming || entry->info.frame_count > MX_SOUND_MAX_FRAMES);
    mx_free(name);
    return ok;
}

static bool read_built(MxWaveBank *bank) {
    MxBytes file = {0};
    WaveBankData data = {0};
    bool ok = mx_content_read_file(bank->engine->content, bank->path, &file) &&
              mxi_xact_decode_wave_bank(file, bank->path, &bank->arena, &data) && reserve_waves(bank, data.wave_count);
    bank->name = data.name;
    for (int i = 0; ok && i < data.wave_count; i++)
        ok = open_entry(&bank->waves[i], &data.waves[i], i, data.is_streaming);
    mx_bytes_free(&file);
    return ok;
}

// XACT writes a whole path for a file on another drive, and that is looked for beside the project.
static bool open_source(Wave *wave, const Node *node, bool is_streaming) {
    const MxAudioEngine *engine = wave->bank->engine;
    const char *file = mxi_xap_text(node, "File");
    char *path = mx_path_beside(engine->path, *file && file[1] == ':' ? mx_path_file_name(file) : file);
    bool ok =
        path && mx_content_read_file(engine->content, path, &wave->file) && open_wave(wave, path, NULL, is_streaming);
    mx_free(path);
    return ok || mx_error_set_at(engine->path, node->line, "%s", mx_error());
}

static bool read_unbuilt(MxWaveBank *bank) {
    const MxAudioEngine *engine = bank->engine;
    Xap xap = {engine->project, engine->path, .arena = &bank->arena};
    const Node *block = mxi_xap_find_bank(engine->project, "Wave Bank", bank->path, engine->path);
    bool is_streaming = mxi_xap_int(&xap, block, "Streaming");
    if (!block || xap.failed || !reserve_waves(bank, mxi_xap_count(block, "Wave"))) return false;
    bank->name = mxi_xap_text(block, "Name");
    Wave *wave = bank->waves;
    XAP_EACH (node, block, "Wave") {
        if (!open_source(wave++, node, is_streaming)) return false;
    }
    return true;
}

MxWaveBank *mx_wave_bank_create(MxAudioEngine *engine, const char *name) {
    MxWaveBank *bank = MX_NOT_NULL(engine) && MX_NOT_NULL(name) ? mx_alloc(1, sizeof *bank) : NULL;
    if (!bank) return NULL;
    bank->engine = engine;
    bank->next = engine->wave_banks;
    engine->wave_banks = bank;
    bank->path = mx_arena_copy_text(&bank->arena, mx_text(name));
    if (bank->path && (engine->project ? read_unbuilt(bank) : read_built(bank))) return bank;
    mx_wave_bank_destroy(bank);
    return NULL;
}

static bool plays_from(const Cue *cue, const MxWaveBank *bank) {
    bool is_sounding = cue->sound && (cue->state == CUE_PLAYING || cue->state == CUE_STOPPING);
    for (int i = 0; is_sounding && i < cue->sound->track_count; i++)
        if (cue->tracks[i].play && cue->tracks[i].wave->bank == bank) return true;
    return false;
}

void mx_wave_bank_destroy(MxWaveBank *bank) {
    if (!bank) return;
    MxAudioEngine *engine = bank->engine;
    for (int i = 0; i < engine->playing_count; i++)
        if (plays_from(engine->playing[i], bank))
            mxi_xact_cue_stop(engine->playing[i], MX_AUDIO_STOP_OPTIONS_IMMEDIATE);
    for (Voice *voice = engine->voices; voice; voice = voice->next)
        if (voice->wave && voice->wave->bank == bank) mxi_xact_voice_stop(voice);
    for (int i = 0; i < bank->wave_count; i++) {
        mx_sound_effect_destroy(bank->waves[i].effect);
        mx_bytes_free(&bank->waves[i].file);
    }
    MxWaveBank **link = &engine->wave_banks;
    while (*link != bank) link = &(*link)->next;
    *link = bank->next;
    mx_arena_free(&bank->arena);
    mx_free(bank);
}

bool mx_wave_bank_is_in_use(const MxWaveBank *bank) {
    if (!MX_NOT_NULL(bank)) return false;
    for (int i = 0; i < bank->engine->playing_count; i++)
        if (plays_from(bank->engine->playing[i], bank)) return true;
    return false;
}

const Wave *mxi_xact_find_wave(const MxSoundBank *bank, const Choice *choice) {
    const char *name = bank->data.wave_banks.items[choice->bank];
    const MxWaveBank *waves = bank->engine->wave_banks;
    while (waves && strcmp(waves->name, name) != 0) waves = waves->next;
    if (waves && choice->index < waves->wave_count) return &waves->waves[choice->index];
    mx_error_misuse("%s: a cue needs wave %d of the wave bank \"%s\", which %s", bank->path, choice->index, name,
                    waves ? "has too few" : "is not loaded");
    return NULL;
}
