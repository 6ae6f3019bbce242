// What an effect holds. docs/particles.md describes each field, under the same name.
#ifndef MANX_KITS_PARTICLES_EFFECT_H
#define MANX_KITS_PARTICLES_EFFECT_H

#include <manx/particles/effect.h>

enum {
    MAX_FILE_SIZE = 1 << 20,
    MAX_EMITTERS = 256,
    MAX_PARTICLES = 1 << 20, // in all of an effect's emitters
    MAX_TILES = 256,         // along a side
    MAX_TRAIL_SEGMENTS = 16,
    MAX_KEYS = 8, // as in particles.glsl
    NAME_SIZE = 64,
    PATH_SIZE = 256,
};

#define MIN_LIFE 0.001f

// The choices are ints, so that one reader serves them all. They are in the order of their words in decode.c.
enum {
    SPACE_3D,
    SPACE_2D
};
enum {
    BLEND_ALPHA,
    BLEND_ADD
};
enum {
    FACE_CAMERA,
    FACE_DIRECTION
};
enum {
    FILTER_LINEAR,
    FILTER_POINT
};

typedef struct Range {
    float min, max;
} Range;

// Each key is a value, and in w its place in the life. The last is repeated to the end.
typedef struct LifeCurve {
    MxVec4 keys[MAX_KEYS];
} LifeCurve;

typedef struct Emitter {
    char name[NAME_SIZE], texture_name[PATH_SIZE];
    MxTexture texture;
    int space, blend, face, filter;
    int capacity, columns, rows, frames, trail_segments;
    float rate, spread, inherit, drag, trail, near_fade;
    Range burst, delay, life, speed, radius, size, rotation, spin, tile;
    MxVec3 direction, box, gravity;
    LifeCurve color, alpha, growth;
} Emitter;

struct MxParticleEffect {
    Emitter *emitters;
    int count, capacity;
    int revision; // the number of reloads
};

// Whether `name` is the emitter's own, or that of a group that it is in.
bool mxi_emitter_matches(const Emitter *emitter, const char *name);

// Reports a name that matches no emitter. Returns false.
bool mxi_emitter_report_unknown(const char *function, const char *name);

#endif
