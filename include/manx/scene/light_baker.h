// Works out the light at points of a level ahead of time, with shadows and ambient occlusion: for its vertices, for the
// texels of a light map, and for probes that light what moves through it. It needs no device.
#ifndef MANX_SCENE_LIGHT_BAKER_H
#define MANX_SCENE_LIGHT_BAKER_H

#include <manx/collision/mesh.h>
#include <manx/scene/environment.h>

MX_BEGIN_DECLS

typedef struct MxLightBaker MxLightBaker;

typedef struct MxLightBakerDesc {
    MxCollisionMesh *casters; // what throws shadows, from either side; NULL for none. It must outlast the baker

    // They are copied, and shine as in a scene, but all cast shadows. A directional one is a sun.
    const MxSceneLight *lights;
    int light_count;

    MxVec3 ambient;        // linear light that reaches everywhere
    MxVec3 sky;            // more that reaches whatever has nothing above it
    float bounce;          // the share of a lamp's light that gets round corners, from 0 to 1
    float occlusion_range; // casters within this distance darken a surface; 0 for no ambient occlusion
} MxLightBakerDesc;

// A material's `ambient` and `ambient_direction`.
typedef struct MxBakedLight {
    MxVec3 light;     // linear: what a white surface shows
    MxVec3 direction; // toward where most of it comes from; from 1 long down to 0 as it is more even
} MxBakedLight;

// NULL on failure, as when a light is not finite.
MX_API MxLightBaker *mx_light_baker_create(const MxLightBakerDesc *desc);

// NULL is allowed.
MX_API void mx_light_baker_destroy(MxLightBaker *baker);

// The light at a point, which should be just clear of its surface, or with a zero normal on a body in the air. It is
// quickest for points that are near the one before.
MX_API MxBakedLight mx_light_baker_sample(MxLightBaker *baker, MxVec3 position, MxVec3 normal);

// The light as a vertex's Color1 or a light map's texel. Above 1 it levels off, toward the 4.6 that those can hold.
MX_API MxColor mx_baked_light_color(MxBakedLight baked);

// Its direction as a vertex's Color2.
MX_API MxColor mx_baked_light_direction_color(MxBakedLight baked);

MX_END_DECLS

#endif
