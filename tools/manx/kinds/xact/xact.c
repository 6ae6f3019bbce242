// XACT's settings, banks and projects.
#include "kind.h"

#include <manx/core.h>
#include <manx/xact.h>

#include <zlib.h>

static const char *const KIND_NAMES[] = {NULL, "audio_engine", "sound_bank", "wave_bank", "xact_project"};

static bool recognise(const ToolInput *input) {
    static const char *const extensions[] = {".xgs", ".xsb", ".xwb", ".xap"};
    for (int i = 0; i < MX_COUNT_OF(extensions); i++) {
        if (tool_has_extension(input, extensions[i])) return true;
    }
    return mx_xact_file_kind(input->bytes) != MX_XACT_FILE_KIND_NONE;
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
    MxXactInfo *info = mx_xact_info_create(input->bytes, input->path);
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

const ToolKind tool_kind_xact = {
    .formats = "XACT: XGS, XSB, XWB, XAP",
    .recognise = recognise,
    .inspect = inspect,
};
