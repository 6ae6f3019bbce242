#include "state.h"

#include <manx/content/sound_asset.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/math/math_helper.h>

#include <math.h>
#include <string.h>

static const char *const RESERVED_NAMES[RESERVED_COUNT] = {
    "NumCueInstances",    "AttackTime",       "ReleaseTime",  "Distance",
    "DopplerPitchScalar", "OrientationAngle", "SpeedOfSound",
};

// A look through a folder's projects for the one that builds a settings file.
typedef struct Search {
    MxContentManager *content;
    const char *settings;
    char *found;
} Search;

static bool visit_project(const char *name, void *user) {
    Search *search = user;
    char *other = mx_path_beside(search->settings, mx_path_file_name(name));
    MxBytes file = {0};
    MxArena arena = {0};
    const Node *root =
        other && mx_content_read_file(search->content, other, &file) ? mxi_xap_parse(file, other, &arena) : NULL;
    if (mxi_xap_builds(mxi_xap_find(root, "Global Settings"), search->settings))
        search->found = mx_content_find_file(search->content, other, NULL);
    mx_arena_free(&arena);
    mx_bytes_free(&file);
    mx_free(other);
    return !search->found;
}

// The settings file, or else the project of the same name, or else the one whose output has that name.
static char *find_settings(MxContentManager *content, const char *settings) {
    Search search = {content, settings, mx_content_find_file(content, settings, NULL)};
    if (search.found) return search.found;
    char *error = mx_string_copy(mx_error());
    char *project =
        mx_string_format("%.*s.xap", (int)(strlen(settings) - strlen(mx_path_extension(settings))), settings);
    char *folder = mx_string_format("%.*s", (int)(mx_path_file_name(settings) - settings), settings);
    if (error && project && folder) {
        search.found = mx_content_find_file(content, project, NULL);
        if (!search.found) mx_content_list_files(content, folder, ".xap", visit_project, &search);
        if (!search.found) mx_error_set("%s", error);
    }
    mx_free(folder);
    mx_free(project);
    mx_free(error);
    return search.found;
}

static bool read_settings(MxAudioEngine *engine) {
    MxBytes file;
    if (!mx_content_read_file(engine->content, engine->path, &file)) return false;
    bool ok;
    if (mx_xact_file_kind(file) == MX_XACT_FILE_KIND_PROJECT) {
        engine->project = mxi_xap_parse(file, engine->path, &engine->arena);
        ok = engine->project &&
             mxi_xap_read_settings(&(Xap){engine->project, engine->path, .arena = &engine->arena}, &engine->settings);
    } else {
        ok = mxi_xact_decode_settings(file, engine->path, &engine->arena, &engine->settings);
    }
    mx_bytes_free(&file);
    return ok;
}

static int index_of_variable(const Settings *settings, const char *name) {
    for (int i = 0; i < settings->variable_count; i++)
        if (strcmp(settings->variables[i].name, name) == 0) return i;
    return NONE;
}

static bool start(MxAudioEngine *engine) {
    const Settings *settings = &engine->settings;
    engine->categories = mx_arena_alloc(&engine->arena, (size_t)settings->category_count, sizeof(MxAudioCategory));
    engine->variables = mx_arena_alloc(&engine->arena, (size_t)settings->variable_count, sizeof(float));
    if (!engine->categories || !engine->variables) return false;
    for (int i = 0; i < settings->category_count; i++)
        engine->categories[i] = (MxAudioCategory){engine, &settings->categories[i], 1};
    for (int i = 0; i < settings->variable_count; i++) engine->variables[i] = settings->variables[i].initial;
    for (int i = 0; i < RESERVED_COUNT; i++) engine->reserved[i] = index_of_variable(settings, RESERVED_NAMES[i]);
    engine->bus = mx_audio_bus_create(mx_audio_device_sound_bus(engine->audio));
    if (!engine->bus.id) return false;
    mx_audio_bus_set_volume(engine->bus, HEADROOM);
    if (settings->preset_count == 0) return true;
    engine->reverb_bus = mx_audio_bus_create(engine->bus);
    return engine->reverb_bus.id && mxi_xact_apply_reverb(engine);
}

MxAudioEngine *mx_audio_engine_create(MxContentManager *content, const char *settings, uint64_t seed) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(settings)) return NULL;
    MxAudioDevice *audio = mx_content_service(content, MX_AUDIO_DEVICE_SERVICE);
    MxAudioEngine *engine = audio ? mx_alloc(1, sizeof *engine) : NULL;
    if (!engine) return NULL;
    engine->content = content;
    engine->audio = audio;
    engine->random = mx_random(seed);
    engine->path = find_settings(content, settings);
    if (engine->path && read_settings(engine) && start(engine)) return engine;
    mx_audio_engine_destroy(engine);
    return NULL;
}

void mx_audio_engine_destroy(MxAudioEngine *engine) {
    if (!engine) return;
    while (engine->sound_banks) mx_sound_bank_destroy(engine->sound_banks);
    while (engine->wave_banks) mx_wave_bank_destroy(engine->wave_banks);
    mx_audio_bus_destroy(engine->reverb_bus);
    mx_audio_bus_destroy(engine->bus);
    mxi_xact_cue_handles_trim();
    mx_arena_free(&engine->arena);
    mx_free(engine->playing);
    mx_free(engine->path);
    mx_free(engine);
}

void mx_audio_engine_update(MxAudioEngine *engine, float elapsed) {
    if (!MX_NOT_NULL(engine)) return;
    if (!(elapsed >= 0 && elapsed <= MAX_NUMBER)) {
        mx_error_misuse("an audio engine cannot move on by %g seconds", (double)elapsed);
        return;
    }
    mxi_xact_voices_update(engine, elapsed);
    for (int i = 0; i < engine->playing_count; i++) mxi_xact_cue_update(engine->playing[i], elapsed * 1000);
    mxi_xact_sweep(engine);
    mxi_xact_apply_reverb(engine);
}

int mxi_xact_find_variable(const MxAudioEngine *engine, const char *name, bool is_per_cue) {
    int index = index_of_variable(&engine->settings, name);
    const Variable *variable = index == NONE ? NULL : &engine->settings.variables[index];
    if (variable && variable->is_public && variable->is_per_cue == is_per_cue) return index;
    mx_error_misuse("%s: there is no public %s variable \"%s\"", engine->path, is_per_cue ? "cue" : "global", name);
    return NONE;
}

bool mxi_xact_set_variable(const MxAudioEngine *engine, float *values, const char *name, bool is_per_cue, float value) {
    int index = mxi_xact_find_variable(engine, name, is_per_cue);
    if (index == NONE) return false;
    const Variable *variable = &engine->settings.variables[index];
    if (variable->is_read_only) return mx_error_misuse("%s: the variable \"%s\" is read-only", engine->path, name);
    if (isnan(value)) return mx_error_misuse("%s: the value for \"%s\" is not a number", engine->path, name);
    values[index] = mx_clamp(value, variable->min, variable->max);
    return true;
}

float mx_audio_engine_get_global_variable(const MxAudioEngine *engine, const char *name) {
    int index = MX_NOT_NULL(engine) && MX_NOT_NULL(name) ? mxi_xact_find_variable(engine, name, false) : NONE;
    return index == NONE ? 0 : engine->variables[index];
}

bool mx_audio_engine_set_global_variable(MxAudioEngine *engine, const char *name, float value) {
    return MX_NOT_NULL(engine) && MX_NOT_NULL(name) &&
           mxi_xact_set_variable(engine, engine->variables, name, false, value);
}
