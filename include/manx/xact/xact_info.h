// What an XACT file holds. It needs no engine or device.
// Advanced: for tools.
#ifndef MANX_XACT_XACT_INFO_H
#define MANX_XACT_XACT_INFO_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

typedef enum MxXactFileKind {
    MX_XACT_FILE_KIND_NONE,
    MX_XACT_FILE_KIND_SETTINGS,   // .xgs
    MX_XACT_FILE_KIND_SOUND_BANK, // .xsb
    MX_XACT_FILE_KIND_WAVE_BANK,  // .xwb
    MX_XACT_FILE_KIND_PROJECT,    // .xap
} MxXactFileKind;

typedef struct MxXactNames {
    const char **items;
    int count;
} MxXactNames;

typedef struct MxXactWaveInfo {
    const char *codec; // "pcm", "adpcm", "xwma" or "xma"
    int channels, sample_rate, frame_count;
    MxBytes data; // as it is stored: a part of the file's bytes
} MxXactWaveInfo;

// What a kind of file lacks is zero.
typedef struct MxXactInfo {
    MxXactFileKind kind;
    const char *name; // a bank's own
    MxXactNames categories, variables, cues;
    MxXactNames wave_banks; // those that a sound bank plays from, or that a project has
    MxXactNames sound_banks;
    int rpc_curve_count, dsp_preset_count, sound_count;
    bool is_streaming;
    MxXactWaveInfo *waves;
    int wave_count;
} MxXactInfo;

// The kind of a file, by its first bytes.
MX_API MxXactFileKind mx_xact_file_kind(MxBytes file);

// Reads a file. Errors begin with `name`. NULL on failure.
MX_API MxXactInfo *mx_xact_info_decode(MxBytes file, const char *name);

// Releases what mx_xact_info_decode gave. NULL is allowed.
MX_API void mx_xact_info_destroy(MxXactInfo *info);

// An older name for mx_xact_info_decode.
static inline MxXactInfo *mx_xact_info_create(MxBytes file, const char *name) {
    return mx_xact_info_decode(file, name);
}

MX_END_DECLS

#endif
