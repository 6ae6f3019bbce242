// With portable math, each kit's simulation gives these hashes on every platform. A hash that changes means that
// players' recordings will no longer replay: do not update one without a new version of recording.
#include "golden.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <manx/core/fnv.h>

static const struct {
    const char *name;
    void (*run)(void);
    uint64_t hash;
} CASES[] = {
    {"functions", simulate_functions, 0x756C14DE35C28735},     {"math", simulate_math, 0xB1EDD32006121F7B},
    {"camera", simulate_cameras, 0x4B6B9516CEFF76EF},          {"collision", simulate_collision, 0x3E308A764FDB91F3},
    {"physics", simulate_physics, 0x97D76A82094E8359},         {"ai", simulate_ai, 0xE10BE1F5B5CEB2A5},
    {"tilemap", simulate_tilemap, 0x941A4E58EE7ACBCF},         {"rpg", simulate_rpg, 0x9461DABB33D15BBE},
    {"retro-world", simulate_retro_world, 0x2CD05E1AEAD445A0}, {"retro-scalar", draw_retro_scalar, 0x40C7106CE2D43EAF},
    {"retro-vector", draw_retro_vector, 0x40C7106CE2D43EAF},
};

static uint64_t hash;
static MxRandom generator;

void hash_bytes(const void *bytes, size_t size) {
    hash = mx_fnv_add_bytes(hash, bytes, size);
}

void require(bool is_ok) {
    if (is_ok) return;
    fprintf(stderr, "a simulation failed: %s\n", mx_error());
    exit(1);
}

float any_float(float min, float max) {
    return mx_random_float(&generator, min, max);
}

MxVec3 any_vec3(float reach) {
    float x = any_float(-reach, reach), y = any_float(-reach, reach);
    return mx_vec3(x, y, any_float(-reach, reach));
}

static uint64_t run_case(int index) {
    hash = MX_FNV_START;
    generator = mx_random(1);
    CASES[index].run();
    require(mx_error()[0] == '\0');
    return hash;
}

int main(void) {
    mx_math_set_portable(true);
    int failures = 0;
    for (int i = 0; i < MX_COUNT_OF(CASES); i++) {
        // The second run shows that nothing, a handle least of all, depends on what the process did before.
        uint64_t first = run_case(i), second = run_case(i);
        bool is_right = first == CASES[i].hash && second == first;
        printf("%-12s 0x%016" PRIX64 " %s\n", CASES[i].name, first,
               is_right          ? "ok"
               : second == first ? "WRONG"
                                 : "UNSTEADY");
        failures += !is_right;
    }
    return failures > 0;
}
