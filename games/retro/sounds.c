// The game's sounds and music, and a WAD's own sounds in their place.
#include "app.h"

#define HEARING_RANGE 1400.0f
#define CROSS_FADE_SECONDS 1.5f

static const struct {
    const char *file, *lump;
} SOUNDS[SOUND_COUNT] = {
    [SOUND_SHOT] = {"shot", "DSPISTOL"},
    [SOUND_BOLT] = {"bolt", NULL},
    [SOUND_HIT] = {"hit", NULL},
    [SOUND_WRECK] = {"wreck", NULL},
    [SOUND_HURT] = {"hurt", "DSPLPAIN"},
    [SOUND_DOOR_OPENS] = {"door", "DSDOROPN"},
    [SOUND_DOOR_CLOSES] = {"door", "DSDORCLS"},
    [SOUND_FAST_DOOR_OPENS] = {"door", "DSBDOPN"},
    [SOUND_FAST_DOOR_CLOSES] = {"door", "DSBDCLS"},
    [SOUND_LIFT] = {"door", "DSPSTART"},
    [SOUND_THUD] = {"thud", "DSPSTOP"},
    [SOUND_LOCKED] = {"thud", "DSOOF"},
    [SOUND_SWITCH] = {"switch", "DSSWTCHN"},
    [SOUND_PICK_UP] = {"pick-up", "DSITEMUP"},
    [SOUND_SECRET] = {"pick-up", "DSGETPOW"},
    [SOUND_TELEPORT] = {"teleport", "DSTELEPT"},
};

bool sounds_load(App *app, MxContentManager *content) {
    app->sounds = mx_soundboard_create(content, &(MxSoundboardDesc){.range = HEARING_RANGE});
    bool ok = app->sounds != NULL;
    for (int i = 0; ok && i < SOUND_COUNT; i++) ok = mx_soundboard_load(app->sounds, SOUNDS[i].file).id != 0;
    return ok;
}

void sounds_follow_wad(App *app) {
    for (int i = 0; i < SOUND_COUNT; i++) {
        const char *lump = SOUNDS[i].lump;
        mx_sound_effect_destroy(app->wad_sounds[i]);
        app->wad_sounds[i] = (MxSoundEffect){0};
        if (!lump || !mx_wad_find_lump(app->wad, MX_WAD_NAMESPACE_GLOBAL, lump)) continue;
        MxSoundEffect effect = mx_wad_load_sound(app->wad, mx_game_audio(app->game), lump);
        if (effect.id && mx_soundboard_set_sound(app->sounds, lump, effect)) {
            app->wad_sounds[i] = effect;
        } else {
            mx_log(MX_LOG_LEVEL_WARNING, "%s", mx_error());
            mx_sound_effect_destroy(effect);
        }
    }
}

// Heights are left out, as in Doom.
void sounds_play(const App *app) {
    const MxRetroActorState *player = play_player(app->play);
    MxAudioListener ears = {
        .position = {player->position.x, player->position.y, 0},
        .forward = {mx_math_cos(player->angle), mx_math_sin(player->angle), 0},
        .up = {0, 0, 1},
    };
    mx_soundboard_set_listener(app->sounds, ears);
    for (const Cue *cue = app->play->cues; cue < app->play->cues + app->play->cue_count; cue++) {
        const char *name = app->wad_sounds[cue->sound].id ? SOUNDS[cue->sound].lump : SOUNDS[cue->sound].file;
        mx_soundboard_play_at(app->sounds, name, mx_vec3_from_vec2(cue->position, 0), 1);
    }
}

bool sounds_update(const App *app) {
    mx_soundboard_update(app->sounds);
    const Play *play = app->play;
    const char *music = !play->chapter ? "" : enemies_boss(play) ? "colossus" : play->chapter->music;
    return mx_soundboard_play_music(app->sounds, music, CROSS_FADE_SECONDS);
}
