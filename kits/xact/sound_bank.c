#include "state.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <stdlib.h>

static int compare_code(const void *code, const void *curve) {
    uint32_t a = *(const uint32_t *)code, b = ((const Curve *)curve)->code;
    return (a > b) - (a < b);
}

static bool join_curves(const Settings *settings, CurveList list) {
    for (int i = 0; i < list.count; i++) {
        if (settings->curve_count == 0) return false;
        const Curve *curve =
            bsearch(&list.items[i], settings->curves, (size_t)settings->curve_count, sizeof(Curve), compare_code);
        if (!curve) return false;
        list.items[i] = (uint32_t)(curve - settings->curves);
    }
    return true;
}

// Checks what the bank names in the engine's settings, and measures its sounds.
static bool join(MxSoundBank *bank) {
    const Settings *settings = &bank->engine->settings;
    bool fits = true;
    for (int i = 0; i < bank->data.sound_count; i++) {
        const Sound *sound = &bank->data.sounds[i];
        int event_count = 0;
        fits &= sound->category < settings->category_count && join_curves(settings, sound->curves);
        for (int k = 0; k < sound->track_count; k++) {
            fits &= join_curves(settings, sound->tracks[k].curves);
            event_count += sound->tracks[k].event_count;
        }
        bank->most_tracks = mx_max_int(bank->most_tracks, sound->track_count);
        bank->most_events = mx_max_int(bank->most_events, event_count);
    }
    for (int i = 0; i < bank->data.cue_count; i++) fits &= bank->data.cues[i].variable < settings->variable_count;
    return fits || mx_error_set_at(bank->path, 0, "it was not built with the settings in %s", bank->engine->path);
}

static bool read_bank(MxSoundBank *bank) {
    const MxAudioEngine *engine = bank->engine;
    if (engine->project) {
        const Node *block = mxi_xap_find_bank(engine->project, "Sound Bank", bank->path, engine->path);
        return block && mxi_xap_read_sound_bank(&(Xap){engine->project, engine->path, .arena = &bank->arena}, block,
                                                &bank->data);
    }
    MxBytes file = {0};
    bool ok = mx_content_read_file(engine->content, bank->path, &file) &&
              mxi_xact_decode_sound_bank(file, bank->path, &bank->arena, &bank->data);
    mx_bytes_free(&file);
    return ok;
}

MxSoundBank *mx_sound_bank_create(MxAudioEngine *engine, const char *name) {
    MxSoundBank *bank = MX_NOT_NULL(engine) && MX_NOT_NULL(name) ? mx_alloc(1, sizeof *bank) : NULL;
    if (!bank) return NULL;
    bank->engine = engine;
    bank->next = engine->sound_banks;
    engine->sound_banks = bank;
    bank->path = mx_arena_copy_text(&bank->arena, mx_text(name));
    if (bank->path && read_bank(bank) && join(bank)) return bank;
    mx_sound_bank_destroy(bank);
    return NULL;
}

void mx_sound_bank_destroy(MxSoundBank *bank) {
    if (!bank) return;
    for (Cue *cue = bank->cues; cue; cue = cue->next) {
        if (cue->data) mxi_xact_cue_stop(cue, MX_AUDIO_STOP_OPTIONS_IMMEDIATE);
        mx_cue_destroy(cue->handle);
    }
    mxi_xact_sweep(bank->engine);
    MxSoundBank **link = &bank->engine->sound_banks;
    while (*link != bank) link = &(*link)->next;
    *link = bank->next;
    mx_arena_free(&bank->arena);
    mx_free(bank);
}

bool mx_sound_bank_is_in_use(const MxSoundBank *bank) {
    for (const Cue *cue = MX_NOT_NULL(bank) ? bank->cues : NULL; cue; cue = cue->next)
        if (cue->data && (cue->handle.id || cue->state != CUE_STOPPED)) return true;
    return false;
}

static bool play_and_forget(Cue *cue) {
    if (!cue) return false;
    bool is_playing = mxi_xact_cue_play(cue);
    if (!is_playing) cue->data = NULL;
    return is_playing;
}

bool mx_sound_bank_play_cue(MxSoundBank *bank, const char *name) {
    return MX_NOT_NULL(bank) && MX_NOT_NULL(name) && play_and_forget(mxi_xact_cue_create(bank, name));
}

bool mx_sound_bank_play_cue_3d(MxSoundBank *bank, const char *name, MxAudioListener listener, MxAudioEmitter emitter) {
    Cue *cue = MX_NOT_NULL(bank) && MX_NOT_NULL(name) ? mxi_xact_cue_create(bank, name) : NULL;
    if (cue) mxi_xact_cue_apply_3d(cue, listener, emitter);
    return play_and_forget(cue);
}
