// Video, WMA and xWMA, decoded by FFmpeg. Link manx::video.
#ifndef MANX_VIDEO_H
#define MANX_VIDEO_H

#include <manx/video/video.h>
#include <manx/video/video_player.h>
#include <manx/video/wma.h>

#endif
