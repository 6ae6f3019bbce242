// The run flags that every game has.
#ifndef MANX_SRC_GAME_FLAGS_H
#define MANX_SRC_GAME_FLAGS_H

#include <manx/core/api.h>

// Strings point into the arguments.
typedef struct MxiFlags {
    bool help, headless, no_draw, stats;
    bool has_frames, has_seed;
    bool has_snapshots, time_travel;
    int frames;
    int sync_test; // Updates; 0 for none
    uint64_t seed;
    int width, height; // 0 without --size
    const char *screenshot, *input, *record, *state;
    char **arguments; // the game's own
    int argument_count;
} MxiFlags;

// The flags' part of --help.
extern const char MXI_FLAGS_HELP[], MXI_SNAPSHOT_FLAGS_HELP[];

// Whether it is a run flag only in a game that has snapshots. Any other game keeps it as an argument of its own.
bool mxi_flag_needs_snapshots(const char *argument);

// `arguments` has room for `argc` pointers. False for wrong usage.
bool mxi_flags_parse(MxiFlags *flags, int argc, char **argv, char **arguments, bool take_run_flags, bool has_snapshots);

#endif
