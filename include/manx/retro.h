// A Doom-style engine: walls and sectors on a plane, from WAD files or from code, drawn in software. Link manx::retro.
#ifndef MANX_RETRO_H
#define MANX_RETRO_H

#include <manx/retro/actor.h>
#include <manx/retro/art.h>
#include <manx/retro/level.h>
#include <manx/retro/line_type.h>
#include <manx/retro/renderer.h>
#include <manx/retro/screen.h>
#include <manx/retro/sound.h>
#include <manx/retro/wad.h>
#include <manx/retro/world.h>

#endif
