// A sky as plain data, which can be made on any thread.
#ifndef MANX_KITS_SCENE_SKY_H
#define MANX_KITS_SCENE_SKY_H

#include "state.h"

enum {
    SKY_LIGHT_SIZE = 128, // of the cube that light is taken from
    SKY_LEVELS = 6,       // of reflections, from a mirror's to the roughest
};

// Cubes, in a texture's own directions: the world's, with z turned round.
typedef struct SkyData {
    MxImage picture, reflections;
    MxVec4 harmonics[SCENE_HARMONICS];
} SkyData;

// sky.c. `images` is six faces, or one picture of everything.
bool mxi_sky_data_make(const MxImage *images, int count, SkyData *data);
void mxi_sky_data_free(void *data);
MxSky *mxi_sky_create(MxDevice *device, const SkyData *data);

// sky_filter.c. A place on a face runs from 0 to 1, from its top left.
MxVec3 mxi_sky_direction(int face, float u, float v);
bool mxi_sky_allocate_cube(MxImage *image, MxSurfaceFormat format, int size, int level_count);
bool mxi_sky_filter(const MxVec3 *light, SkyData *data);
MxHalfVec4 mxi_sky_pack(MxVec3 light);

#endif
