#include "project.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

typedef struct Info {
    MxXactInfo public;
    MxArena arena;
} Info;

static bool reserve_names(MxArena *arena, int count, MxXactNames *names) {
    names->items = mx_arena_alloc(arena, (size_t)count, sizeof(char *));
    return names->items != NULL;
}

static void add_name(MxXactNames *names, const char *name) {
    names->items[names->count++] = name;
}

static bool describe_settings(const Settings *settings, MxArena *arena, MxXactInfo *info) {
    if (!reserve_names(arena, settings->category_count, &info->categories) ||
        !reserve_names(arena, settings->variable_count, &info->variables))
        return false;
    for (int i = 0; i < settings->category_count; i++) add_name(&info->categories, settings->categories[i].name);
    for (int i = 0; i < settings->variable_count; i++) add_name(&info->variables, settings->variables[i].name);
    info->rpc_curve_count = settings->curve_count;
    info->dsp_preset_count = settings->preset_count;
    return true;
}

static bool describe_sound_bank(MxBytes file, const char *name, MxArena *arena, MxXactInfo *info) {
    SoundBankData bank = {0};
    if (!mxi_xact_decode_sound_bank(file, name, arena, &bank) || !reserve_names(arena, bank.cue_count, &info->cues))
        return false;
    for (int i = 0; i < bank.cue_count; i++) add_name(&info->cues, bank.cues[i].name);
    info->name = bank.name;
    info->wave_banks = bank.wave_banks;
    info->sound_count = bank.authored_sound_count;
    return true;
}

static bool describe_wave_bank(MxBytes file, const char *name, MxArena *arena, MxXactInfo *info) {
    WaveBankData bank = {0};
    if (!mxi_xact_decode_wave_bank(file, name, arena, &bank)) return false;
    info->name = bank.name;
    info->is_streaming = bank.is_streaming;
    info->wave_count = bank.wave_count;
    info->waves = mx_arena_alloc(arena, (size_t)bank.wave_count, sizeof *info->waves);
    for (int i = 0; info->waves && i < bank.wave_count; i++) info->waves[i] = bank.waves[i].info;
    return info->waves != NULL;
}

static bool describe_project(MxBytes file, const char *name, MxArena *arena, MxXactInfo *info) {
    Xap xap = {mxi_xap_parse(file, name, arena), name, .arena = arena};
    Settings settings = {0};
    int cue_count = 0;
    XAP_EACH (bank, xap.root, "Sound Bank") cue_count += mxi_xap_count(bank, "Cue");
    if (!xap.root || !mxi_xap_read_settings(&xap, &settings) || !describe_settings(&settings, arena, info) ||
        !reserve_names(arena, cue_count, &info->cues) ||
        !reserve_names(arena, mxi_xap_count(xap.root, "Wave Bank"), &info->wave_banks) ||
        !reserve_names(arena, mxi_xap_count(xap.root, "Sound Bank"), &info->sound_banks))
        return false;
    XAP_EACH (bank, xap.root, "Wave Bank") add_name(&info->wave_banks, mxi_xap_text(bank, "Name"));
    XAP_EACH (bank, xap.root, "Sound Bank") {
        add_name(&info->sound_banks, mxi_xap_text(bank, "Name"));
        info->sound_count += mxi_xap_count(bank, "Sound");
        XAP_EACH (cue, bank, "Cue") add_name(&info->cues, mxi_xap_text(cue, "Name"));
    }
    return true;
}

static bool describe(MxBytes file, const char *name, MxArena *arena, MxXactInfo *info) {
    Settings settings = {0};
    switch (info->kind = mx_xact_file_kind(file)) {
    case MX_XACT_FILE_KIND_SETTINGS:
        return mxi_xact_decode_settings(file, name, arena, &settings) && describe_settings(&settings, arena, info);
    case MX_XACT_FILE_KIND_SOUND_BANK: return describe_sound_bank(file, name, arena, info);
    case MX_XACT_FILE_KIND_WAVE_BANK: return describe_wave_bank(file, name, arena, info);
    default: return describe_project(file, name, arena, info);
    }
}

MxXactInfo *mx_xact_info_decode(MxBytes file, const char *name) {
    Info *info = MX_NOT_NULL(name) ? mx_alloc(1, sizeof *info) : NULL;
    if (!info) return NULL;
    if (describe(file, name, &info->arena, &info->public)) return &info->public;
    mx_xact_info_destroy(&info->public);
    return NULL;
}

void mx_xact_info_destroy(MxXactInfo *info) {
    if (info) mx_arena_free(&((Info *)info)->arena);
    mx_free(info);
}
