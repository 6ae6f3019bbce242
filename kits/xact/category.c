#include "state.h"

#include <manx/core/error.h>

#include <string.h>

MxAudioCategory *mx_audio_engine_get_category(MxAudioEngine *engine, const char *name) {
    if (!MX_NOT_NULL(engine) || !MX_NOT_NULL(name)) return NULL;
    for (int i = 0; i < engine->settings.category_count; i++)
        if (strcmp(engine->settings.categories[i].name, name) == 0) return &engine->categories[i];
    mx_error_misuse("%s: there is no category \"%s\"", engine->path, name);
    return NULL;
}

const char *mx_audio_category_name(const MxAudioCategory *category) {
    return MX_NOT_NULL(category) ? category->data->name : "";
}

void mx_audio_category_set_volume(MxAudioCategory *category, float volume) {
    if (!MX_NOT_NULL(category)) return;
    if (volume >= 0 && volume <= MAX_NUMBER) {
        category->volume = volume;
    } else {
        mx_error_misuse("a category's volume cannot be %g", (double)volume);
    }
}

static bool holds(const MxAudioCategory *category, const Cue *cue) {
    const Category *all = category->engine->settings.categories;
    for (int index = cue->sound ? cue->sound->category : 0; index != NONE; index = all[index].parent)
        if (&all[index] == category->data) return true;
    return false;
}

static void set_paused(const MxAudioCategory *category, bool is_paused) {
    const MxAudioEngine *engine = category->engine;
    for (int i = 0; i < engine->playing_count; i++)
        if (holds(category, engine->playing[i])) mxi_xact_cue_set_paused(engine->playing[i], is_paused);
}

void mx_audio_category_pause(MxAudioCategory *category) {
    if (MX_NOT_NULL(category)) set_paused(category, true);
}

void mx_audio_category_resume(MxAudioCategory *category) {
    if (MX_NOT_NULL(category)) set_paused(category, false);
}

void mx_audio_category_stop(MxAudioCategory *category, MxAudioStopOptions options) {
    if (!MX_NOT_NULL(category)) return;
    MxAudioEngine *engine = category->engine;
    for (int i = 0; i < engine->playing_count; i++)
        if (holds(category, engine->playing[i])) mxi_xact_cue_stop(engine->playing[i], options);
    mxi_xact_sweep(engine);
}
