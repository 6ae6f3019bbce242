// Writes a run as an input script while it happens, so that a game which crashes leaves the way to its crash.
// Every call but the first does nothing to a zeroed recorder.
#ifndef MANX_SRC_GAME_RECORDER_H
#define MANX_SRC_GAME_RECORDER_H

#include <manx/core/bytes.h>
#include <manx/input/event.h>

#include <stdio.h>

typedef struct MxiRecorder {
    FILE *file;
    const char *path;
    bool can_seek;
    int frame;         // the next Update
    double frame_time; // as a replay has it
    bool is_slow;
    int draws;           // since the last Update
    bool has_plain_draw; // the one that a script implies, which is written only if another follows
    int stored_count;
    size_t stored_bytes;
    bool lacks_storage; // something was over the limits
} MxiRecorder;

bool mxi_recorder_open(MxiRecorder *recorder, const char *path, uint64_t seed, int width, int height);

// The game has opened its storage; and the witness, for mxi_storage_watch, of what is in it.
void mxi_recorder_storage(MxiRecorder *recorder);
void mxi_recorder_stored(const char *path, const MxBytes *file, void *recorder);

// The clipboard's text from an Update on; and a listener for the text that a game has just read.
void mxi_recorder_clipboard(MxiRecorder *recorder, int frame, const char *text);
void mxi_recorder_clipboard_read(const char *text, void *recorder);

// These come before the next Update. The first is a listener for mxi_input_set_listener.
void mxi_recorder_event(const MxInputEvent *event, void *recorder);
void mxi_recorder_resize(MxiRecorder *recorder, int width, int height);
void mxi_recorder_rewind(MxiRecorder *recorder, int updates);

// An Update is about to run. `frame_time` is MXI_CUE_UNSET for the game's own target.
void mxi_recorder_update(MxiRecorder *recorder, double frame_time, bool is_slow);
void mxi_recorder_draw(MxiRecorder *recorder, float fraction);

// Ends the script. False if any of it could not be written.
bool mxi_recorder_close(MxiRecorder *recorder);

#endif
