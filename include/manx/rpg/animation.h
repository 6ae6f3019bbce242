// Sprite-sheet animation, as plain data. To draw it, see scene.h.
#ifndef MANX_RPG_ANIMATION_H
#define MANX_RPG_ANIMATION_H

#include <manx/rpg/data.h>
#include <manx/rpg/walker.h>

MX_BEGIN_DECLS

// clip.NAME[.FACING] = FRAME... [fps N] [once] [flip]
typedef struct MxSpriteClip {
    const char *name;
    int facing;        // an MxFacing, or -1 for any
    const int *frames; // numbered across the image and then down, from 0
    int frame_count;
    float frames_per_second;
    bool once, flip;
} MxSpriteClip;

// A [sheet id] record. With `like = OTHER` it starts from an earlier sheet, so a new villager needs only an image.
typedef struct MxSpriteSheet {
    const char *id;
    const char *image; // a content name
    int frame_width, frame_height;
    MxVec2 origin; // where the feet are in a frame; default the middle of its bottom edge
    const MxSpriteClip *clips;
    int clip_count;
    const MxRpgRecord *record;
} MxSpriteSheet;

// A clip being played. A zeroed one, given a sheet, shows frame 0.
typedef struct MxSpriteAnimator {
    const MxSpriteSheet *sheet;
    const MxSpriteClip *clip;
    bool flip;
    float time; // seconds into the clip
} MxSpriteAnimator;

// The sheet with this id, or NULL.
MX_API const MxSpriteSheet *mx_rpg_data_sheet(const MxRpgData *data, const char *id);

// Plays the named clip that best suits a facing, mirroring left for right if the sheet has only one. It starts again
// only if the name changes, so call it every frame. False, changing nothing, if the sheet has no such clip.
MX_API bool mx_sprite_animator_play(MxSpriteAnimator *animator, const char *name, MxFacing facing);

// Lets time pass.
MX_API void mx_sprite_animator_update(MxSpriteAnimator *animator, float seconds);

// The frame to show, and whether a `once` clip has reached its end.
MX_API int mx_sprite_animator_frame(const MxSpriteAnimator *animator);
MX_API bool mx_sprite_animator_is_finished(const MxSpriteAnimator *animator);

MX_END_DECLS

#endif
