// The optional rigid-body kit (manx::rigid): tumbling boxes, stacks and joints, on the Open Dynamics Engine.
#ifndef MANX_RIGID_H
#define MANX_RIGID_H

#include <manx/rigid/body.h>
#include <manx/rigid/joint.h>
#include <manx/rigid/world.h>

#endif
