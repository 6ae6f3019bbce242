// Short, seeded simulations, each of which feeds every number that it computes into one hash.
#ifndef MANX_TESTS_GOLDEN_H
#define MANX_TESTS_GOLDEN_H

#include <manx/core.h>
#include <manx/math.h>

#define STEP (1.0f / 60)

void hash_bytes(const void *bytes, size_t size);

// For a value with no padding and no pointers. Every platform that Manx runs on is little-endian.
#define HASH(type, ...) hash_bytes((type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

// Ends the program with mx_error() unless `is_ok`.
void require(bool is_ok);

// C leaves the order of a call's arguments to the compiler, so no call may have two of these among them.
float any_float(float min, float max);
MxVec3 any_vec3(float reach);

void simulate_functions(void);
void simulate_math(void);
void simulate_cameras(void);
void simulate_collision(void);
void simulate_physics(void);
void simulate_ai(void);
void simulate_tilemap(void);
void simulate_rpg(void);
void simulate_retro_world(void);
void draw_retro_scalar(void);
void draw_retro_vector(void);

#endif
