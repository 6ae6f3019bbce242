// The sprites kit's animation, with sheets from the game's data and clips for each facing. To draw it, see scene.h.
#ifndef MANX_RPG_ANIMATION_H
#define MANX_RPG_ANIMATION_H

#include <manx/rpg/data.h>
#include <manx/rpg/walker.h>
#include <manx/sprites/animator.h>

MX_BEGIN_DECLS

// A [sheet id] record is an MxSpriteSheet: a grid over its image, whose origin is where the feet are in a frame, by
// default the middle of its bottom edge. With `like = OTHER` it starts from an earlier sheet, so a new villager needs
// only an image. Each of its clips is a line, clip.NAME[.FACING] = FRAME... [fps N] [once] [flip].

// The sheet with this id, or NULL.
MX_API const MxSpriteSheet *mx_rpg_data_sheet(const MxRpgData *data, const char *id);

// Plays the named clip that best suits a facing, mirroring left for right if the sheet has only one. It starts again
// only if the name changes, so call it every frame. False, changing nothing, if the sheet has no such clip.
MX_API bool mx_sprite_animator_play(MxSpriteAnimator *animator, const char *name, MxFacing facing);

MX_END_DECLS

#endif
