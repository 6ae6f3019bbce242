// One playing of a cue. Its state follows mx_audio_engine_update and the engine's seed alone, so it replays.
#ifndef MANX_XACT_CUE_H
#define MANX_XACT_CUE_H

#include <manx/audio/spatial.h>
#include <manx/xact/audio_engine.h>

MX_BEGIN_DECLS

typedef struct MxCue {
    uint64_t id;
} MxCue;

// Silences and releases the cue. A null or stale handle is allowed.
MX_API void mx_cue_destroy(MxCue cue);

// Whether the handle names a cue that has not been destroyed.
MX_API bool mx_cue_is_valid(MxCue cue);

// The name that it has in its bank.
MX_API const char *mx_cue_name(MxCue cue);

// Starts the cue, which can be done once. It fails, and is then stopped, if an instance limit refuses it or a wave bank
// that it needs is not loaded.
MX_API bool mx_cue_play(MxCue cue);

// Hold a playing cue where it is, and let it go on.
MX_API void mx_cue_pause(MxCue cue);
MX_API void mx_cue_resume(MxCue cue);

// Stops the cue. A paused one stops at once.
MX_API void mx_cue_stop(MxCue cue, MxAudioStopOptions options);

// A cue is prepared, then playing, then perhaps stopping, then stopped. One that is paused, or that waits in an
// instance limit's queue, counts as playing.
MX_API bool mx_cue_is_prepared(MxCue cue);
MX_API bool mx_cue_is_playing(MxCue cue);
MX_API bool mx_cue_is_paused(MxCue cue);
MX_API bool mx_cue_is_stopping(MxCue cue);
MX_API bool mx_cue_is_stopped(MxCue cue);

// A public variable of which each cue has its own. A value is clamped to the variable's range.
MX_API float mx_cue_get_variable(MxCue cue, const char *name);
MX_API bool mx_cue_set_variable(MxCue cue, const char *name, float value);

// Sets the direction that the cue comes from, and its variables Distance, DopplerPitchScalar and OrientationAngle. As
// in XACT, those change its volume and pitch only through the project's RPC curves.
MX_API void mx_cue_apply_3d(MxCue cue, MxAudioListener listener, MxAudioEmitter emitter);

MX_END_DECLS

#endif
