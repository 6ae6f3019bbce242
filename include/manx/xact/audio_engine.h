// XACT's engine: a project's categories and variables, and the owner of its banks and cues.
#ifndef MANX_XACT_AUDIO_ENGINE_H
#define MANX_XACT_AUDIO_ENGINE_H

#include <manx/content/content_manager.h>

MX_BEGIN_DECLS

// The newest version of XACT's files, which XNA 4.0 builds. Those from 43 on are read.
#define MX_AUDIO_ENGINE_CONTENT_VERSION 46

typedef struct MxAudioEngine MxAudioEngine;
typedef struct MxAudioCategory MxAudioCategory;

typedef enum MxAudioStopOptions {
    MX_AUDIO_STOP_OPTIONS_AS_AUTHORED, // with the cue's fade or release, if it has one
    MX_AUDIO_STOP_OPTIONS_IMMEDIATE,
} MxAudioStopOptions;

// An engine that plays on the content manager's audio device. `settings` is the content name of an .xgs or an .xap
// file, with its extension. If an .xgs is missing, the project in its folder that would build it is read. `seed`
// decides the random variations. NULL on failure.
MX_API MxAudioEngine *mx_audio_engine_create(MxContentManager *content, const char *settings, uint64_t seed);

// Silences and releases the engine, with its banks and cues. Do it before the content manager and the audio device go.
// NULL is allowed.
MX_API void mx_audio_engine_destroy(MxAudioEngine *engine);

// Moves the cues on by `elapsed` seconds, and makes changes of variables and volumes heard. Call it at each Update.
MX_API void mx_audio_engine_update(MxAudioEngine *engine, float elapsed);

// A public variable that all cues share. A value is clamped to the variable's range.
MX_API float mx_audio_engine_get_global_variable(const MxAudioEngine *engine, const char *name);
MX_API bool mx_audio_engine_set_global_variable(MxAudioEngine *engine, const char *name, float value);

// A category, which lasts as long as the engine. NULL if there is none of that name.
MX_API MxAudioCategory *mx_audio_engine_get_category(MxAudioEngine *engine, const char *name);

// The name that it has in the project.
MX_API const char *mx_audio_category_name(const MxAudioCategory *category);

// A factor, 1 at first, of the volume that the project gives the category and those inside it.
MX_API void mx_audio_category_set_volume(MxAudioCategory *category, float volume);

// Pause, resume or stop the cues that are now playing in the category and those inside it.
MX_API void mx_audio_category_pause(MxAudioCategory *category);
MX_API void mx_audio_category_resume(MxAudioCategory *category);
MX_API void mx_audio_category_stop(MxAudioCategory *category, MxAudioStopOptions options);

MX_END_DECLS

#endif
