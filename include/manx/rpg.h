// All of the rpg headers.
#ifndef MANX_RPG_H
#define MANX_RPG_H

#include <manx/rpg/animation.h>
#include <manx/rpg/data.h>
#include <manx/rpg/dialogue.h>
#include <manx/rpg/dialogue_text.h>
#include <manx/rpg/inventory.h>
#include <manx/rpg/scene.h>
#include <manx/rpg/shop.h>
#include <manx/rpg/state.h>
#include <manx/rpg/walker.h>
#include <manx/rpg/world.h>

#endif
