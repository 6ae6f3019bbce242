// Playing a sheet's clips, as plain data that gives the same frames on every platform. draw.h draws it.
#ifndef MANX_SPRITES_ANIMATOR_H
#define MANX_SPRITES_ANIMATOR_H

#include <manx/sprites/sheet.h>

MX_BEGIN_DECLS

// A clip being played. A zeroed one, given a sheet, shows frame 0.
typedef struct MxSpriteAnimator {
    const MxSpriteSheet *sheet;
    const MxSpriteClip *clip;
    bool flip;
    float time; // seconds into the clip; set it to 0 to start again
} MxSpriteAnimator;

// Plays the sheet's clip with this name; "" is all of its frames. It starts again only if the name changes, so call it
// every frame. False, changing nothing, if there is no such clip.
MX_API bool mx_sprite_animator_play_named(MxSpriteAnimator *animator, const char *name);

// The same for any clip, which must outlast its playing. It starts again only if it is another one.
MX_API void mx_sprite_animator_play_clip(MxSpriteAnimator *animator, const MxSpriteClip *clip);

// Lets time pass.
MX_API void mx_sprite_animator_update(MxSpriteAnimator *animator, float seconds);

// The frame to show, and whether a `once` clip has reached its end.
MX_API int mx_sprite_animator_frame(const MxSpriteAnimator *animator);
MX_API bool mx_sprite_animator_is_finished(const MxSpriteAnimator *animator);

// The seconds that a clip takes to play through; 0 if it stands still.
MX_API float mx_sprite_clip_duration(const MxSpriteClip *clip);

MX_END_DECLS

#endif
