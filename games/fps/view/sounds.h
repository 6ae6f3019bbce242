// Turns the world's events into sounds, placed around the player's ears.
#ifndef FPS_VIEW_SOUNDS_H
#define FPS_VIEW_SOUNDS_H

#include <manx/audio.h>

#include "../sim/world.h"

enum {
    SOUND_MAX_KINDS = 3
}; // of weapon or enemy

typedef struct Sounds {
    MxSoundEffect events[EVENT_TYPE_COUNT][SOUND_MAX_KINDS];
    MxSoundEffect select, accept;
    MxRandom random;
} Sounds;

// Everything that it loads belongs to the manager.
bool sounds_load(Sounds *sounds, MxContentManager *content, MxAudioDevice *audio);

// Call it after each step of the world.
void sounds_play(Sounds *sounds, const World *world);

#endif
