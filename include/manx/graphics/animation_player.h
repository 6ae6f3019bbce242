// Plays a model's clips, and fades from one to the next. Each character has a player of its own; they share the model.
// Only mx_animation_player_create allocates, and nothing here uses the graphics device.
#ifndef MANX_GRAPHICS_ANIMATION_PLAYER_H
#define MANX_GRAPHICS_ANIMATION_PLAYER_H

#include <manx/graphics/model.h>

MX_BEGIN_DECLS

typedef struct MxAnimationPlayer MxAnimationPlayer;

// A player in the model's own pose. The model must outlive it. NULL on failure.
MX_API MxAnimationPlayer *mx_animation_player_create(const MxModel *model);

// NULL is allowed.
MX_API void mx_animation_player_destroy(MxAnimationPlayer *player);

// Starts a clip from its beginning, fading over `fade_seconds` (0: at once) from whatever was showing. A NULL clip is
// the model's own pose. Asking for the looping clip that is already playing changes nothing, so it may be called each
// update. The clip must outlive its playing and fading. Fails if it moves a bone that the model lacks.
MX_API bool mx_animation_player_play(MxAnimationPlayer *player, const MxAnimationClip *clip, bool loop,
                                     float fade_seconds);

// Moves on by `seconds`, and works out the pose.
MX_API void mx_animation_player_update(MxAnimationPlayer *player, float seconds);

// An absolute transform for each bone, for mx_model_draw_posed or for attaching things. It lasts as long as the player.
MX_API const MxMatrix *mx_animation_player_pose(const MxAnimationPlayer *player);

// The clip that was started last, or NULL.
MX_API const MxAnimationClip *mx_animation_player_clip(const MxAnimationPlayer *player);

// Seconds into the clip. The setter wraps or clamps them, as playing does, and works out the pose.
MX_API float mx_animation_player_time(const MxAnimationPlayer *player);
MX_API void mx_animation_player_set_time(MxAnimationPlayer *player, float seconds);

// How fast clips play: at first 1, and backward if negative. Fades always take their own time.
MX_API float mx_animation_player_speed(const MxAnimationPlayer *player);
MX_API void mx_animation_player_set_speed(MxAnimationPlayer *player, float speed);

// Whether a clip that does not loop has reached its end, where it stays.
MX_API bool mx_animation_player_is_finished(const MxAnimationPlayer *player);

MX_END_DECLS

#endif
