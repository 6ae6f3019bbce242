// Plays a model's clips, fades from one to the next, and lays others over them. Each character has a player of its own;
// they share the model. Only mx_animation_player_create allocates, and only mx_animation_player_draw uses the device.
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

// The model that it was made for.
MX_API const MxModel *mx_animation_player_model(const MxAnimationPlayer *player);

// The morph weights that go with the pose, as many as the model has. They last as long as the player.
MX_API const float *mx_animation_player_morph_weights(const MxAnimationPlayer *player);

// Gives this character its own value for a morph weight, used from the next update wherever no clip moves it.
MX_API bool mx_animation_player_set_morph_weight(MxAnimationPlayer *player, int index, float weight);

// Draws the model in the player's pose and with its morph weights, as mx_model_draw_morphed does.
MX_API bool mx_animation_player_draw(const MxAnimationPlayer *player, MxMatrix world, MxMatrix view,
                                     MxMatrix projection);

// The world transform of something attached to a bone, given the character's own. `world` if there is no such bone.
MX_API MxMatrix mx_animation_player_attachment(const MxAnimationPlayer *player, int bone, MxMatrix world);

#define MX_ANIMATION_MAX_LAYERS 8

// A clip that is mixed into whatever is playing. It changes only what it has keys for.
typedef struct MxAnimationLayer {
    const MxAnimationClip *clip; // NULL switches the layer off
    float weight;                // from 0, which leaves what is below, to 1, which replaces it
    int bone;                    // only this bone and those that hang from it; 0, the first root: all of them
    bool loop;
    bool is_synchronized; // it stays as far through itself as the playing clip is, as a run blended into a walk must
    bool is_additive;     // it adds its change since its own start to what is below, as a flinch or a lean does
} MxAnimationLayer;

// Sets one of the layers, which are mixed in from 0 upward at the next update. A clip that is new to the layer starts
// from its beginning; otherwise it goes on, so this may be called each update with a changing weight.
MX_API bool mx_animation_player_set_layer(MxAnimationPlayer *player, int index, MxAnimationLayer layer);
MX_API MxAnimationLayer mx_animation_player_layer(const MxAnimationPlayer *player, int index);

// Seconds into a layer's clip. The setter takes effect at the next update.
MX_API float mx_animation_player_layer_time(const MxAnimationPlayer *player, int index);
MX_API void mx_animation_player_set_layer_time(MxAnimationPlayer *player, int index, float seconds);

MX_END_DECLS

#endif
