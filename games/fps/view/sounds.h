// Turns the world's events into sounds, placed around the player's ears.
#ifndef FPS_VIEW_SOUNDS_H
#define FPS_VIEW_SOUNDS_H

#include <manx/sound.h>

#include "../sim/world.h"

// A soundboard with every sound of the game loaded. NULL on failure.
MxSoundboard *sounds_create(MxContentManager *content, MxAudioDevice *audio);

// Call it after each step of the world, for each player who listens.
void sounds_play(MxSoundboard *sounds, const World *world, int listener);

#endif
