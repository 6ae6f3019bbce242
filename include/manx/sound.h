// A game's sounds and music, played by name. Link manx::sound.
#ifndef MANX_SOUND_H
#define MANX_SOUND_H

#include <manx/sound/soundboard.h>

#endif
