// A match as a text file: its seed and settings, every player's input, and the checksums of the machine that saved it.
#ifndef MANX_NET_RECORDING_H
#define MANX_NET_RECORDING_H

#include <manx/net/input.h>
#include <manx/net/session.h>

MX_BEGIN_DECLS

enum {
    MX_MATCH_MAX_PLAYERS = 4,
    MX_MATCH_MAX_UPDATES = 1 << 21 // over nine hours, at 60 a second
};

// What a game needs to make the state that a match starts from.
typedef struct MxMatchInfo {
    char game[MX_NET_NAME_SIZE], content_version[MX_NET_NAME_SIZE];
    uint64_t seed;
    int32_t properties[MX_NET_PROPERTY_COUNT];
    int player_count;
    char gamertags[MX_MATCH_MAX_PLAYERS][MX_NET_NAME_SIZE];
} MxMatchInfo;

typedef struct MxMatchRecording MxMatchRecording;

// NULL on failure. `name` is for errors.
MX_API MxMatchRecording *mx_match_recording_load(const char *path);
MX_API MxMatchRecording *mx_match_recording_decode(MxBytes bytes, const char *name);

// NULL is allowed.
MX_API void mx_match_recording_destroy(MxMatchRecording *recording);

MX_API const MxMatchInfo *mx_match_recording_info(const MxMatchRecording *recording);
MX_API int mx_match_recording_update_count(const MxMatchRecording *recording);

MX_END_DECLS

#endif
