// The collision kit (manx::collision): ray casts, sweeps, overlaps, triggers and a character controller.
#ifndef MANX_COLLISION_H
#define MANX_COLLISION_H

#include <manx/collision/character.h>
#include <manx/collision/check.h>
#include <manx/collision/mesh.h>
#include <manx/collision/model.h>
#include <manx/collision/shape.h>
#include <manx/collision/world.h>

#endif
