// The whole framework. Each kit has a header of its own.
#ifndef MANX_MANX_H
#define MANX_MANX_H

#include <manx/audio.h>
#include <manx/content.h>
#include <manx/core.h>
#include <manx/game.h>
#include <manx/graphics.h>
#include <manx/input.h>
#include <manx/math.h>
#include <manx/platform.h>
#include <manx/storage.h>

#endif
