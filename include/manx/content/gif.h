// Every frame of an animated GIF, as plain data. The sprites kit plays them.
#ifndef MANX_CONTENT_GIF_H
#define MANX_CONTENT_GIF_H

#include <manx/content/image.h>

MX_BEGIN_DECLS

// The most pixels in all of a GIF's frames, each counted at the picture's full size.
#define MX_GIF_MAX_PIXELS (1 << 27)

typedef struct MxGifFrame {
    const MxImage *image; // the whole picture at this frame, in straight alpha; it lasts only for the visit
    float duration;       // seconds. As in browsers, a delay of 10 ms or less is 100 ms
    int play_count;       // of the whole animation; 0 for no end
} MxGifFrame;

// Gives `visit` each frame in turn. It stops the reading by setting mx_error() and returning false. `name` is for
// errors, and may be NULL.
MX_API bool mx_gif_read_frames(MxBytes file, const char *name, bool (*visit)(const MxGifFrame *frame, void *user),
                               void *user);

MX_END_DECLS

#endif
