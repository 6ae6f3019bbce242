#ifndef MANX_SRC_CORE_POOL_SLOT_H
#define MANX_SRC_CORE_POOL_SLOT_H

#include <stdint.h>

typedef struct MxPoolSlot {
    uint32_t generation; // 0 while the slot is free
    int next_free;       // as MxPool.first_free
} MxPoolSlot;

#endif
