// The AI kit (manx::ai): enemies that notice, chase and attack, and a grid to find paths and lines of sight on.
// Y is up and the ground is XZ; a top-down game passes its (x, y) as (x, 0, y).
#ifndef MANX_AI_H
#define MANX_AI_H

#include <manx/ai/enemy.h>
#include <manx/ai/nav_grid.h>

#endif
