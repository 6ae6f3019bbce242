#include "app.h"

#include <math.h>

#define HEARING_RANGE 1400.0f
#define STEREO_WIDTH 0.7f
#define NEAR 32.0f // a sound within this comes from all round

bool sounds_load(App *app, MxContentManager *content) {
    static const char *const names[SOUND_COUNT] = {
        [SOUND_SHOT] = "shot",       [SOUND_BOLT] = "bolt",         [SOUND_HIT] = "hit",   [SOUND_WRECK] = "wreck",
        [SOUND_HURT] = "hurt",       [SOUND_DOOR] = "door",         [SOUND_THUD] = "thud", [SOUND_SWITCH] = "switch",
        [SOUND_PICK_UP] = "pick-up", [SOUND_TELEPORT] = "teleport",
    };
    for (int i = 0; i < SOUND_COUNT; i++) {
        app->sounds[i] = mx_content_load_sound_effect(content, names[i]);
        if (!mx_sound_effect_is_valid(app->sounds[i])) return false;
    }
    return true;
}

// A flight of stairs starts all its steps at once, so only the loudest cue of each sound is played.
void sounds_play(const App *app) {
    const MxRetroActorState *player = play_player(app->play);
    MxVec2 right = {mx_math_sin(player->angle), -mx_math_cos(player->angle)};
    float volumes[SOUND_COUNT] = {0}, pans[SOUND_COUNT] = {0};
    for (const Cue *cue = app->play->cues; cue < app->play->cues + app->play->cue_count; cue++) {
        MxVec2 offset = mx_vec2_subtract(cue->position, mx_vec3_xy(player->position));
        float distance = mx_vec2_length(offset), volume = 1 - distance / HEARING_RANGE;
        if (volume <= volumes[cue->sound]) continue;
        volumes[cue->sound] = volume;
        pans[cue->sound] = mx_vec2_dot(offset, right) / (distance + NEAR) * STEREO_WIDTH;
    }
    for (int i = 0; i < SOUND_COUNT; i++)
        if (volumes[i] > 0) mx_sound_effect_play_with(app->sounds[i], volumes[i] * volumes[i], 0, pans[i]);
}
