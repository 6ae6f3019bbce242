// What lights a scene: its sky and sun, its fog, the camera's response, and lamps.
#ifndef MANX_SCENE_ENVIRONMENT_H
#define MANX_SCENE_ENVIRONMENT_H

#include <manx/math/color.h>
#include <manx/math/vec3.h>

MX_BEGIN_DECLS

typedef struct MxSky MxSky;

typedef enum MxToneMapping {
    MX_TONE_MAPPING_NEUTRAL, // Khronos's PBR Neutral: colours stay as authored, and only highlights are compressed
    MX_TONE_MAPPING_ACES,    // more contrast, and bright colours go to white
    MX_TONE_MAPPING_NONE,    // light above 1 is cut off
} MxToneMapping;

typedef struct MxSceneEnvironment {
    // The sky is the background, and lights everything. With no `sky` it is a gradient of these colours.
    const MxSky *sky;
    MxColor zenith, horizon, ground;
    float sky_light;    // multiplies the light that it gives, and not how it looks
    MxColor background; // if not zeroed, it is shown in place of the sky

    MxVec3 to_sun; // of any length
    MxColor sun_color;
    float sun_intensity;   // lux: at pi, a white surface that faces the sun shows its colour. 0 for no sun
    float shadow_distance; // how far from the camera the sun's shadows reach; a shorter one is sharper. 0 for none

    MxColor fog_color;            // zeroed: the horizon's
    float fog_start, fog_density; // past the start, exp(-density * distance) of a surface shows

    float exposure; // multiplies all light
    MxToneMapping tone_mapping;
    float bloom; // how much of the light above 1 spreads as a glow

    float time; // a game's own shaders get it as `Time`

    float floor_height; // see MxSceneDesc.flat_shadows
} MxSceneEnvironment;

// A clear day, with no fog.
MX_API MxSceneEnvironment mx_scene_environment_default(void);

// The most lights that show in a frame, besides the sun. If more are in view, the nearest are kept, with one message.
#define MX_SCENE_MAX_LIGHTS 128

typedef enum MxSceneLightKind {
    MX_SCENE_LIGHT_KIND_POINT,
    MX_SCENE_LIGHT_KIND_SPOT,
    MX_SCENE_LIGHT_KIND_DIRECTIONAL, // a fill light, which casts no shadow
} MxSceneLightKind;

typedef struct MxSceneLight {
    MxSceneLightKind kind;
    MxVec3 position;
    MxVec3 direction; // that it shines in, of any length; default down
    MxColor color;    // default white
    float intensity;  // candelas, which fall with the square of the distance; lux if directional
    float range;      // where it has faded to nothing; default, where it becomes too dim to see
    float inner_cone_angle, outer_cone_angle; // a spot's, in radians from its axis; the outer's default is pi / 4
    bool casts_shadows;                       // the nearest do, while there is room: 16 spots, or a point for 6 of them
    float radius; // of a large lamp, which is not much brighter from within this distance; default 0
} MxSceneLight;

MX_END_DECLS

#endif
