// Draws particle systems, with a draw call or two for each emitter that has particles, in the file's order. The
// device's states, textures and buffers are left as they were; apply an effect again before drawing with it.
#ifndef MANX_PARTICLES_RENDERER_H
#define MANX_PARTICLES_RENDERER_H

#include <manx/math/matrix.h>
#include <manx/particles/system.h>

MX_BEGIN_DECLS

typedef struct MxParticleRenderer MxParticleRenderer;

// One serves any number of systems. It needs the HiDef profile. NULL on failure.
MX_API MxParticleRenderer *mx_particle_renderer_create(MxDevice *device);

// Destroy a renderer before its device. NULL is allowed.
MX_API void mx_particle_renderer_destroy(MxParticleRenderer *renderer);

// Draws in 3D. Call it after what is solid: particles are hidden by the depth buffer, and do not write to it.
MX_API bool mx_particle_renderer_draw(MxParticleRenderer *renderer, const MxParticleSystem *system, MxMatrix view,
                                      MxMatrix projection);

// Draws in the viewport's pixels, where a sprite batch with this transform would. Call it outside any batch.
MX_API bool mx_particle_renderer_draw_2d(MxParticleRenderer *renderer, const MxParticleSystem *system,
                                         MxMatrix transform);

MX_END_DECLS

#endif
