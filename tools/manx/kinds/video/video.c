// Videos, and XNB files that name one.
#include "kind.h"

#include <manx/content/sound_asset.h>
#include <manx/core.h>
#include <manx/graphics.h>
#include <manx/video.h>

static bool has_video_extension(const ToolInput *input) {
    static const char *const extensions[] = {".wmv", ".mp4", ".ogv", ".webm", ".mkv", ".avi", ".mov", NULL};
    return tool_has_extension_among(input, extensions);
}

#ifdef MANX_HAVE_VIDEO

enum {
    MAX_SECONDS = 100000
};

static bool recognise(const ToolInput *input) {
    return mx_xnb_holds(input->bytes, &MX_XNB_VIDEO) || has_video_extension(input);
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    const MxVideo *video = tool_load(input, &MX_ASSET_VIDEO, NULL).pointer;
    if (!video) return false;
    MxVideoInfo info = mx_video_info(video);
    mx_json_write_string(json, "kind", "video");
    mx_json_write_string(json, "codec", info.codec);
    mx_json_write_int(json, "width", info.width);
    mx_json_write_int(json, "height", info.height);
    mx_json_write_int(json, "frames", info.frame_count);
    mx_json_write_float(json, "frames_per_second", info.frames_per_second);
    mx_json_write_float(json, "duration", info.duration);
    mx_json_write_int(json, "channels", info.channels);
    mx_json_write_int(json, "sample_rate", info.sample_rate);
    return true;
}

static bool draw(MxTexture picture, ToolCanvas *canvas) {
    bool ok = picture.id && tool_canvas_begin(canvas, mx_texture_width(picture), mx_texture_height(picture));
    MxSpriteBatch *batch = ok ? mx_sprite_batch_create(tool_canvas_device(canvas)) : NULL;
    if (!batch) return false;
    mx_sprite_batch_begin(batch, NULL);
    mx_sprite_batch_draw(batch, picture, MX_VEC2_ZERO, MX_COLOR_WHITE);
    ok = mx_sprite_batch_end(batch);
    mx_sprite_batch_destroy(batch);
    return ok;
}

static bool render(const ToolInput *input, ToolCanvas *canvas) {
    float time = 0;
    MxVideo *video = tool_option_number(input, "--time", 0, MAX_SECONDS, &time)
                         ? tool_load(input, &MX_ASSET_VIDEO, NULL).pointer
                         : NULL;
    MxVideoPlayer *player = video ? mx_video_player_create(tool_canvas_device(canvas), NULL) : NULL;
    bool ok = player && mx_video_player_play(player, video);
    if (ok) {
        mx_video_player_set_looped(player, true);
        mx_video_player_update(player, time);
        ok = draw(mx_video_player_get_texture(player), canvas);
    }
    mx_video_player_destroy(player);
    return ok;
}

// Decodes the start of the picture and of the sound.
static bool check(const ToolInput *input) {
    MxVideo *video = tool_load(input, &MX_ASSET_VIDEO, NULL).pointer;
    MxAudioDevice *audio = mx_content_service(input->content, MX_AUDIO_DEVICE_SERVICE);
    MxVideoPlayer *player = video ? mx_video_player_create(mx_content_device(input->content), audio) : NULL;
    bool ok = player && mx_video_player_play(player, video) && mx_video_player_get_texture(player).id;
    mx_video_player_destroy(player);
    return ok;
}

const ToolKind tool_kind_video = {
    .formats = "Videos: WMV, MP4, Ogg, WebM, Matroska, AVI, XNB",
    .recognise = recognise,
    .inspect = inspect,
    .render = render,
    .check = check,
    .options = (const ToolOption[]){{"--time", "SECONDS", "the moment to draw; default 0"}, {0}},
};

#else

static bool refuse(const ToolInput *input, MxJsonWriter *json) {
    return mx_error_set_at(input->path, 0, "this build of Manx lacks the video kit, which needs FFmpeg");
}

const ToolKind tool_kind_video = {
    .formats = "Videos: none in this build",
    .recognise = has_video_extension,
    .inspect = refuse,
};

#endif
