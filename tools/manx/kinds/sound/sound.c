// Sound files, and XNB sound effects and songs.
#include "kind.h"

#include <manx/content/sound_asset.h>
#include <manx/core/text.h>
#include <manx/video/wma.h>

static bool recognise(const ToolInput *input) {
    static const char *const extensions[] = {".wav", ".ogg", ".flac", ".mp3", ".opus", ".aiff", ".aif", ".wma", NULL};
    if (mx_xnb_is_recognized(input->bytes))
        return mx_xnb_holds(input->bytes, &MX_XNB_SOUND_EFFECT) || mx_xnb_holds(input->bytes, &MX_XNB_SONG);
    if (tool_has_extension(input, ".wmv") || tool_has_extension(input, ".ogv")) return false; // they begin as sounds do
    return tool_has_extension_among(input, extensions) || mx_sound_is_recognized(input->bytes);
}

static bool inspect_sound(MxBytes file, const char *path, MxJsonWriter *json) {
    MxSoundInfo info;
    if (!mx_sound_identify(file, path, &info)) return false;
    mx_json_write_string(json, "kind", "sound");
    mx_json_write_string(json, "encoding", info.encoding);
    mx_json_write_int(json, "channels", info.channels);
    mx_json_write_int(json, "sample_rate", info.sample_rate);
    mx_json_write_int(json, "frames", info.frame_count);
    float duration = (float)((double)info.frame_count / info.sample_rate);
#ifdef MANX_HAVE_VIDEO
    if (mx_text_equals(mx_text(info.container), "ASF")) {
        mx_json_write_string(json, "codec", info.encoding);
        if (!mx_wma_stated_duration(file, path, &duration)) return false;
    }
#endif
    mx_json_write_float(json, "duration", duration);
    return true;
}

static bool inspect_song(const MxXnbSong *song, MxJsonWriter *json) {
    mx_json_write_string(json, "kind", "song");
    mx_json_write_string(json, "file", song->file);
    mx_json_write_float(json, "duration", song->duration);
    return true;
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    if (!mx_xnb_is_recognized(input->bytes)) return inspect_sound(input->bytes, input->path, json);
    bool is_song = mx_xnb_holds(input->bytes, &MX_XNB_SONG);
    MxXnbDesc desc = {.name = input->path, .expected = is_song ? &MX_XNB_SONG : &MX_XNB_SOUND_EFFECT};
    MxXnb *xnb = mx_xnb_decode(input->bytes, &desc);
    if (!xnb) return false;
    const void *value = mx_xnb_root(xnb).value;
    bool ok =
        is_song ? inspect_song(value, json) : inspect_sound(((const MxXnbSoundEffect *)value)->wav, input->path, json);
    mx_xnb_destroy(xnb);
    return ok;
}

// Compressed sound is usually music, which may be too long for a sound effect.
static bool check(const ToolInput *input) {
    bool is_effect = tool_has_extension(input, ".wav") || mx_xnb_holds(input->bytes, &MX_XNB_SOUND_EFFECT);
    return tool_load(input, is_effect ? &MX_ASSET_SOUND_EFFECT : &MX_ASSET_SONG, NULL).id != 0;
}

const ToolKind tool_kind_sound = {
    .formats = "Sounds: WAV, AIFF, Ogg, FLAC, MP3, MOD, S3M, XM, IT, XNB sound effects and songs",
    .recognise = recognise,
    .inspect = inspect,
    .check = check,
};
