// The game: its loop, time, components and services.
#ifndef MANX_GAME_H
#define MANX_GAME_H

#include <manx/game/component.h>
#include <manx/game/game.h>
#include <manx/game/game_time.h>
#include <manx/game/loop.h>
#include <manx/game/rewind.h>
#include <manx/game/services.h>

#endif
