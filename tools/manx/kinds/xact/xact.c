// XACT's settings, banks and projects.
#include "kind.h"

#include <manx/core.h>
#include <manx/xact.h>

#include <zlib.h>

static const char *const KIND_NAMES[] = {NULL, "audio_engine", "sound_bank", "wave_bank", "xact_project"};

static bool recognise(const ToolInput *input) {
    static const char *const extensions[] = {".xgs", ".xsb", ".xwb", ".xap", NULL};
    return tool_has_extension_among(input, extensions) || mx_xact_file_kind(input->bytes) != MX_XACT_FILE_KIND_NONE;
}

static void write_names(MxJsonWriter *json, const char *key, MxXactNames names) {
    if (!names.items) return;
    mx_json_begin_array(json, key);
    for (int i = 0; i < names.count; i++) mx_json_write_string(json, NULL, names.items[i]);
    mx_json_end(json);
}

static void write_waves(MxJsonWriter *json, const MxXactInfo *info) {
    mx_json_write_bool(json, "streaming", info->is_streaming);
    mx_json_begin_array(json, "waves");
    for (int i = 0; i < info->wave_count; i++) {
        const MxXactWaveInfo *wave = &info->waves[i];
        mx_json_begin_object(json, NULL);
        mx_json_write_string(json, "codec", wave->codec);
        mx_json_write_int(json, "channels", wave->channels);
        mx_json_write_int(json, "sample_rate", wave->sample_rate);
        mx_json_write_int(json, "frames", wave->frame_count);
        mx_json_write_int(json, "data_crc32", (uint32_t)crc32(0, wave->data.data, (uInt)wave->data.size));
        mx_json_end(json);
    }
    mx_json_end(json);
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    MxXactInfo *info = mx_xact_info_decode(input->bytes, input->path);
    if (!info) return false;
    mx_json_write_string(json, "kind", KIND_NAMES[info->kind]);
    if (info->name) mx_json_write_string(json, "name", info->name);
    write_names(json, "categories", info->categories);
    write_names(json, "variables", info->variables);
    write_names(json, "cues", info->cues);
    write_names(json, "wave_banks", info->wave_banks);
    write_names(json, "sound_banks", info->sound_banks);
    if (info->categories.items) mx_json_write_int(json, "rpc_curves", info->rpc_curve_count);
    if (info->categories.items) mx_json_write_int(json, "dsp_presets", info->dsp_preset_count);
    if (info->cues.items) mx_json_write_int(json, "sounds", info->sound_count);
    if (info->kind == MX_XACT_FILE_KIND_WAVE_BANK) write_waves(json, info);
    mx_xact_info_destroy(info);
    return true;
}

static bool load_bank(MxAudioEngine *engine, MxXactFileKind kind, const char *name) {
    if (kind == MX_XACT_FILE_KIND_WAVE_BANK) return mx_wave_bank_create(engine, name) != NULL;
    return mx_sound_bank_create(engine, name) != NULL;
}

// The names get an extension, so that a dot in one is not taken for its start.
static bool load_project_banks(MxAudioEngine *engine, MxXactFileKind kind, MxXactNames names) {
    bool ok = true;
    for (int i = 0; ok && i < names.count; i++) {
        char *name = mx_string_format("%s.%s", names.items[i], kind == MX_XACT_FILE_KIND_WAVE_BANK ? "xwb" : "xsb");
        ok = name && load_bank(engine, kind, name);
        mx_free(name);
    }
    return ok;
}

static bool check_settings(MxContentManager *content, const char *path, const MxXactInfo *info) {
    MxAudioEngine *engine = mx_audio_engine_create(content, path, 0);
    bool ok = engine && load_project_banks(engine, MX_XACT_FILE_KIND_WAVE_BANK, info->wave_banks) &&
              load_project_banks(engine, MX_XACT_FILE_KIND_SOUND_BANK, info->sound_banks);
    mx_audio_engine_destroy(engine);
    return ok;
}

typedef struct BankCheck {
    MxContentManager *content;
    const char *path;
    MxXactFileKind kind;
    bool is_tried, is_loaded;
} BankCheck;

static bool try_settings(const char *name, void *user) {
    BankCheck *check = user;
    if (!mx_text_equals_ignore_case(mx_text(mx_path_extension(name)), ".xgs")) return true;
    char *path = mx_path_beside(check->path, name);
    MxAudioEngine *engine = path ? mx_audio_engine_create(check->content, path, 0) : NULL;
    check->is_tried = true;
    check->is_loaded = engine && load_bank(engine, check->kind, check->path);
    mx_audio_engine_destroy(engine);
    mx_free(path);
    return !check->is_loaded;
}

// A bank must load with one of the settings files beside it. Where there is none, only its structure is checked.
static bool check_bank(const ToolInput *input, const MxXactInfo *info) {
    for (int i = 0; i < info->wave_count; i++) {
        if (mx_text_equals(mx_text(info->waves[i].codec), "xma"))
            return mx_error_set_at(input->path, 0, "wave %d is Xbox 360 XMA, which is not supported", i);
    }
    BankCheck check = {input->content, input->path, .kind = info->kind};
    char *folder = mx_path_beside(input->path, ".");
    bool ok = folder && mx_directory_list(folder, try_settings, &check) && (check.is_loaded || !check.is_tried);
    mx_free(folder);
    return ok;
}

static bool check(const ToolInput *input) {
    MxXactInfo *info = mx_xact_info_decode(input->bytes, input->path);
    if (!info) return false;
    bool is_bank = info->kind == MX_XACT_FILE_KIND_SOUND_BANK || info->kind == MX_XACT_FILE_KIND_WAVE_BANK;
    bool ok = is_bank ? check_bank(input, info) : check_settings(input->content, input->path, info);
    mx_xact_info_destroy(info);
    return ok;
}

const ToolKind tool_kind_xact = {
    .formats = "XACT: XGS, XSB, XWB, XAP",
    .recognise = recognise,
    .inspect = inspect,
    .check = check,
};
