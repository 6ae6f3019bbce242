// A video file, held in memory as it is stored.
#ifndef MANX_VIDEO_VIDEO_H
#define MANX_VIDEO_VIDEO_H

#include <manx/content/xnb.h>

MX_BEGIN_DECLS

// The most pixels along a video's side.
#define MX_VIDEO_MAX_SIZE 8192

typedef struct MxVideo MxVideo;

typedef enum MxVideoSoundtrackType {
    MX_VIDEO_SOUNDTRACK_TYPE_MUSIC,
    MX_VIDEO_SOUNDTRACK_TYPE_DIALOG,
    MX_VIDEO_SOUNDTRACK_TYPE_MUSIC_AND_DIALOG,
} MxVideoSoundtrackType;

typedef struct MxVideoInfo {
    int width, height;
    float duration; // seconds
    float frames_per_second;
    int frame_count;
    const char *codec;                     // FFmpeg's name for it, such as "wmv3"
    int channels, sample_rate;             // 0 if it has no sound
    MxVideoSoundtrackType soundtrack_type; // as an XNB file states it, and otherwise music
} MxVideoInfo;

// The asset type. MxAsset.pointer is an MxVideo.
MX_API extern const MxAssetType MX_ASSET_VIDEO;

// The reader of an XNB file that names a video, for mx_xnb_holds.
MX_API extern const MxXnbTypeReader MX_XNB_VIDEO;

// A WMV, MP4, Ogg, WebM, Matroska or AVI video, or one that an XNB file names. The manager owns it. NULL on failure.
MX_API MxVideo *mx_content_load_video(MxContentManager *content, const char *name);

// Its size, length and formats.
MX_API MxVideoInfo mx_video_info(const MxVideo *video);

MX_END_DECLS

#endif
