// An input script or recording, as plain data. docs/testing.md describes the format.
#ifndef MANX_SRC_GAME_SCRIPT_H
#define MANX_SRC_GAME_SCRIPT_H

#include <manx/core/arena.h>
#include <manx/core/bytes.h>
#include <manx/input/event.h>

enum {
    MXI_SCRIPT_VERSION = 2,
    MXI_SCRIPT_MAX_BYTES = 64 << 20,
    MXI_SCRIPT_MAX_CUES = 2000000,
    MXI_SCRIPT_MAX_STORED = 20000,          // `file` and `folder` lines
    MXI_SCRIPT_MAX_STORED_BYTES = 16 << 20, // that a recording carries; escaped, they may take three times as many
};

// The longest Update, in seconds.
#define MXI_LONGEST_STEP 3600.0

// As a frame time: the game's own target. As a fraction: no Draw at all.
#define MXI_CUE_UNSET (-1.0)

typedef enum MxiCueType {
    MXI_CUE_INPUT,      // event
    MXI_CUE_RESIZE,     // size
    MXI_CUE_FRAME_TIME, // number: seconds, from this Update on
    MXI_CUE_SLOW,       // on, from this Update on
    MXI_CUE_DRAW,       // number: the fraction of a Draw after this Update
    MXI_CUE_CLIPBOARD,  // text, from this Update on
    MXI_CUE_REWIND,     // updates, to go back by
} MxiCueType;

typedef struct MxiCue {
    int frame;
    int line;
    MxiCueType type;
    union {
        MxInputEvent event;
        struct {
            int width, height;
        } size;
        double number;
        bool on;
        int updates;
        const char *text;
    };
} MxiCue;

// A file or folder that is in storage when the game starts. A later file replaces an earlier one.
typedef struct MxiStored {
    const char *path;
    MxBytes bytes;
    bool is_folder;
    int line;
} MxiStored;

typedef struct MxiScript {
    int version;  // 0 if it gives none
    MxiCue *cues; // by frame, and then by line
    int count, capacity;
    MxArena strings;
    int length; // in Updates
    bool has_rewinds;
    bool has_seed;
    uint64_t seed;
    int width, height; // the back buffer's at the start; 0 for the game's own
    bool has_math, has_portable_math;
    bool has_storage; // of its own, which holds:
    MxiStored *stored;
    int stored_count, stored_capacity;
} MxiScript;

// `name` is for errors. On failure the script is left empty.
bool mxi_script_parse(MxiScript *script, MxText text, const char *name);
bool mxi_script_load(MxiScript *script, const char *path);
void mxi_script_free(MxiScript *script);

#endif
