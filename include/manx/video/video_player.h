// Plays a video into a texture. Its state and position follow mx_video_player_update alone, so they replay, and the
// sound is kept in step with them.
#ifndef MANX_VIDEO_VIDEO_PLAYER_H
#define MANX_VIDEO_VIDEO_PLAYER_H

#include <manx/audio/media_player.h>
#include <manx/graphics/texture.h>
#include <manx/video/video.h>

MX_BEGIN_DECLS

typedef struct MxVideoPlayer MxVideoPlayer;

// A stopped player. With NULL for `audio` it plays no sound. NULL on failure.
MX_API MxVideoPlayer *mx_video_player_create(MxDevice *device, MxAudioDevice *audio);

// Releases the player and its texture. Do it before the devices go. NULL is allowed.
MX_API void mx_video_player_destroy(MxVideoPlayer *player);

// Plays a video from its start, or goes on if it is the one that is playing or paused. The player keeps the video
// alive, even if it is unloaded, until it is given another.
MX_API bool mx_video_player_play(MxVideoPlayer *player, MxVideo *video);

// Hold the video where it is, let it go on, and stop it.
MX_API void mx_video_player_pause(MxVideoPlayer *player);
MX_API void mx_video_player_resume(MxVideoPlayer *player);
MX_API void mx_video_player_stop(MxVideoPlayer *player);

// Moves a playing video on by `elapsed` seconds. Call it at each Update.
MX_API void mx_video_player_update(MxVideoPlayer *player, float elapsed);

// The picture for the position, which is decoded now; once stopped, the last that was given. The player owns the
// texture, and replaces it when a video is played. A null handle before any has been.
MX_API MxTexture mx_video_player_get_texture(MxVideoPlayer *player);

// Playing, paused or stopped.
MX_API MxMediaState mx_video_player_state(const MxVideoPlayer *player);

// Seconds from the video's start; 0 when it is stopped.
MX_API float mx_video_player_play_position(const MxVideoPlayer *player);

// The video that was last played, or NULL.
MX_API MxVideo *mx_video_player_video(const MxVideoPlayer *player);

// Whether the video starts again at its end.
MX_API bool mx_video_player_is_looped(const MxVideoPlayer *player);
MX_API void mx_video_player_set_looped(MxVideoPlayer *player, bool is_looped);

// Whether the sound is off, whatever the volume.
MX_API bool mx_video_player_is_muted(const MxVideoPlayer *player);
MX_API void mx_video_player_set_muted(MxVideoPlayer *player, bool is_muted);

// The volume, from 0 to 1, and 1 at first. The sound goes to the device's music bus.
MX_API float mx_video_player_volume(const MxVideoPlayer *player);
MX_API void mx_video_player_set_volume(MxVideoPlayer *player, float volume);

MX_END_DECLS

#endif
