// The physics kit (manx::physics): spheres and capsules that fall, bounce, slide and walk.
#ifndef MANX_PHYSICS_H
#define MANX_PHYSICS_H

#include <manx/physics/body.h>
#include <manx/physics/gravity.h>
#include <manx/physics/world.h>

#endif
