#include "app.h"

#define CROSS_FADE_SECONDS 0.8f

bool sounds_load(App *app) {
    static const char *const NAMES[] = {"swing", "hit",  "hurt",  "defeat", "unlock", "cast", "coin",
                                        "heal",  "item", "quest", "select", "refuse", "speak"};
    app->sounds = mx_soundboard_create(mx_game_content(app->game), &(MxSoundboardDesc){.folder = "audio"});
    bool ok = app->sounds != NULL;
    for (int i = 0; ok && i < MX_COUNT_OF(NAMES); i++) ok = mx_soundboard_load(app->sounds, NAMES[i]).id != 0;
    return ok;
}

void sounds_play(App *app, const char *name) {
    app_require(app, mx_soundboard_play(app->sounds, name, 1));
}

void sounds_update(App *app) {
    Adventure *adventure = &app->adventure;
    for (int i = 0; i < adventure->cue_count; i++) sounds_play(app, adventure->cues[i]);
    adventure->cue_count = 0;
    mx_soundboard_update(app->sounds);

    const char *music = mx_tile_properties_string(&mx_rpg_world_map(adventure->world)->properties, "music", NULL);
    if (foes_boss(adventure) && adventure->outcome == OUTCOME_PLAYING) music = "battle";
    if (music) app_require(app, mx_soundboard_play_music(app->sounds, music, CROSS_FADE_SECONDS));
}
