#include "app.h"

#include <stdio.h>
#include <string.h>

#define CROSS_FADE_SECONDS 0.8f

// The content name of a sound or a song.
typedef struct AudioName {
    char string[2 * MX_RPG_NAME_SIZE];
} AudioName;

static AudioName audio_name(const char *name) {
    AudioName result;
    snprintf(result.string, sizeof result.string, "audio/%s", name);
    return result;
}

// Kept by name, because asking the content manager allocates.
static MxSoundEffect find_sound(App *app, const char *name) {
    for (int i = 0; i < app->sound_count; i++) {
        if (strcmp(app->sounds[i].name, name) == 0) return app->sounds[i].effect;
    }
    Sound sound = {.effect = mx_content_load_sound_effect(mx_game_content(app->game), audio_name(name).string)};
    snprintf(sound.name, sizeof sound.name, "%s", name);
    if (app->sound_count < MAX_SOUNDS) app->sounds[app->sound_count++] = sound;
    return sound.effect;
}

bool sounds_load(App *app) {
    static const char *const NAMES[] = {"swing", "hit",  "hurt",  "defeat", "unlock", "cast", "coin",
                                        "heal",  "item", "quest", "select", "refuse", "speak"};
    for (int i = 0; i < MX_COUNT_OF(NAMES); i++) {
        if (!mx_sound_effect_is_valid(find_sound(app, NAMES[i]))) return false;
    }
    mx_media_player_set_repeating(mx_game_media_player(app->game), true);
    return true;
}

void sounds_play(App *app, const char *name) {
    MxSoundEffect effect = find_sound(app, name);
    if (app_require(app, mx_sound_effect_is_valid(effect))) mx_sound_effect_play(effect);
}

void sounds_update(App *app) {
    Adventure *adventure = &app->adventure;
    MxMediaPlayer *player = mx_game_media_player(app->game);
    mx_media_player_set_volume(player, app->music_volume);
    mx_sound_effect_set_master_volume(mx_game_audio(app->game), app->sound_volume);
    for (int i = 0; i < adventure->cue_count; i++) sounds_play(app, adventure->cues[i]);
    adventure->cue_count = 0;

    const char *music = mx_tile_properties_string(&mx_rpg_world_map(adventure->world)->properties, "music", app->music);
    if (foes_boss(adventure) && adventure->outcome == OUTCOME_PLAYING) music = "battle";
    if (strncmp(music, app->music, sizeof app->music - 1) == 0) return;
    snprintf(app->music, sizeof app->music, "%s", music);
    MxSong song = mx_content_load_song(mx_game_content(app->game), audio_name(music).string);
    if (app_require(app, mx_song_is_valid(song))) mx_media_player_cross_fade(player, song, CROSS_FADE_SECONDS);
}
