// Particles for 2D and 3D, described in text files. Link manx::particles.
#ifndef MANX_PARTICLES_H
#define MANX_PARTICLES_H

#include <manx/particles/effect.h>
#include <manx/particles/renderer.h>
#include <manx/particles/system.h>

#endif
