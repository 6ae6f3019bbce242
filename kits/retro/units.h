// Doom's maps count time in tics.
#ifndef MANX_KITS_RETRO_UNITS_H
#define MANX_KITS_RETRO_UNITS_H

#define TICS_PER_SECOND 35.0f
#define TIC (1 / TICS_PER_SECOND)

#endif
