// The contenders inside manx-bench itself. Each list ends with a zeroed one.
#ifndef MANX_BENCH_CONTENDERS_H
#define MANX_BENCH_CONTENDERS_H

#include "worker.h"

#include <manx/graphics/device.h>

extern const Contender ALGEBRA_CONTENDERS[], DRAWING_CONTENDERS[], MIXING_CONTENDERS[], PROGRAM_CONTENDERS[],
    SIMULATION_CONTENDERS[], TILEMAP_CONTENDERS[];

extern const Contender ACTOR_CONTENDERS[], CHARACTER_CONTENDERS[], EVERYDAY_CONTENDERS[], PARTICLE_CONTENDERS[],
    SCENE_CONTENDERS[];

// The process's 800x600 device, made on first use; NULL on failure.
MxDevice *drawing_device(void);

// That device's picture, as evidence.
int drawing_evidence(float values[MAX_EVIDENCE]);

// Why the Doom benchmark, or its peer, cannot run here; NULL if it can.
const char *programs_retro_obstacle(bool is_peer);

#endif
