#include "app.h"

#define HEARING_RANGE 1400.0f
#define CROSS_FADE_SECONDS 1.5f

static const char *const NAMES[SOUND_COUNT] = {
    [SOUND_SHOT] = "shot",       [SOUND_BOLT] = "bolt",         [SOUND_HIT] = "hit",   [SOUND_WRECK] = "wreck",
    [SOUND_HURT] = "hurt",       [SOUND_DOOR] = "door",         [SOUND_THUD] = "thud", [SOUND_SWITCH] = "switch",
    [SOUND_PICK_UP] = "pick-up", [SOUND_TELEPORT] = "teleport",
};

bool sounds_load(App *app, MxContentManager *content) {
    app->sounds = mx_soundboard_create(content, &(MxSoundboardDesc){.range = HEARING_RANGE});
    bool ok = app->sounds != NULL;
    for (int i = 0; ok && i < SOUND_COUNT; i++) ok = mx_soundboard_load(app->sounds, NAMES[i]).id != 0;
    return ok;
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
    for (const Cue *cue = app->play->cues; cue < app->play->cues + app->play->cue_count; cue++)
        mx_soundboard_play_at(app->sounds, NAMES[cue->sound], mx_vec3(cue->position.x, cue->position.y, 0), 1);
}

bool sounds_update(const App *app) {
    mx_soundboard_update(app->sounds);
    const Play *play = app->play;
    const char *music = !play->chapter ? "" : enemies_boss(play) ? "colossus" : play->chapter->music;
    return mx_soundboard_play_music(app->sounds, music, CROSS_FADE_SECONDS);
}
