// Sound effects, 3D sound and music. A bee circles the listener in the middle, and the bars show the music.
#include <manx/manx.h>

#include <math.h>

enum {
    BAR_COUNT = 48
};

static const float ORBIT_WIDTH = 7, ORBIT_DEPTH = 2.5f; // world units
static const float ORBIT_SPEED = 1.1f;                  // radians a second
static const float PIXELS_PER_UNIT = 40;
static const float FADE_SECONDS = 2;
static const char CONTROLS[] = "Space: chime\nM: other song\nP: pause";

typedef struct Demo {
    MxSpriteBatch *sprites;
    MxSoundEffect chime;
    MxSoundEffectInstance buzz;
    MxSong songs[2];
    int song;
    MxRandom random;
    MxAudioEmitter bee;
    float angle;
    float bars[BAR_COUNT];
} Demo;

static bool load(MxGame *game, void *user) {
    Demo *demo = user;
    MxContentManager *content = mx_game_content(game);
    demo->sprites = mx_sprite_batch_create(mx_game_device(game));
    demo->random = mx_random(mx_game_seed(game));
    demo->chime = mx_content_load_sound_effect(content, "chime");
    demo->songs[0] = mx_content_load_song(content, "calm");
    demo->songs[1] = mx_content_load_song(content, "brisk");
    MxSoundEffect bee = mx_content_load_sound_effect(content, "bee");
    if (!demo->sprites || !mx_sound_effect_is_valid(demo->chime) || !mx_sound_effect_is_valid(bee) ||
        !mx_song_is_valid(demo->songs[0]) || !mx_song_is_valid(demo->songs[1]))
        return false;

    demo->buzz = mx_sound_effect_create_instance(bee);
    mx_sound_effect_instance_set_looped(demo->buzz, true);
    mx_sound_effect_instance_set_volume(demo->buzz, 0.4f);
    mx_sound_effect_instance_play(demo->buzz);
    mx_sound_effect_set_distance_scale(mx_game_audio(game), ORBIT_DEPTH);

    mx_media_player_set_repeating(mx_game_media_player(game), true);
    return mx_media_player_play(mx_game_media_player(game), demo->songs[0]);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    MxAudioDevice *audio = mx_game_audio(game);
    MxMediaPlayer *music = mx_game_media_player(game);

    float effects_volume = mx_sound_effect_master_volume(audio) +
                           mx_keyboard_physical_axis(keys, MX_KEY_LEFT, MX_KEY_RIGHT) * time.elapsed;
    mx_sound_effect_set_master_volume(audio, mx_clamp(effects_volume, 0, 1));
    mx_media_player_set_volume(music, mx_media_player_volume(music) +
                                          mx_keyboard_physical_axis(keys, MX_KEY_DOWN, MX_KEY_UP) * time.elapsed);

    if (mx_keyboard_was_key_pressed(keys, MX_KEY_P)) {
        if (mx_media_player_state(music) == MX_MEDIA_STATE_PAUSED) {
            mx_media_player_resume(music);
            mx_audio_device_resume_sounds(audio);
        } else {
            mx_media_player_pause(music);
            mx_audio_device_pause_sounds(audio);
        }
    }
    if (mx_media_player_state(music) == MX_MEDIA_STATE_PAUSED) return;

    if (mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE)) {
        float pitch = mx_random_float(&demo->random, -0.5f, 0.5f), pan = mx_random_float(&demo->random, -1, 1);
        mx_sound_effect_play_with(demo->chime, 0.8f, pitch, pan);
    }
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_M)) {
        demo->song = 1 - demo->song;
        mx_media_player_cross_fade(music, demo->songs[demo->song], FADE_SECONDS);
    }

    demo->angle += ORBIT_SPEED * time.elapsed;
    float across = mx_math_cos(demo->angle), along = mx_math_sin(demo->angle);
    demo->bee = mx_audio_emitter(mx_vec3(ORBIT_WIDTH * across, 0, ORBIT_DEPTH * along));
    demo->bee.velocity = mx_vec3_scale(mx_vec3(-ORBIT_WIDTH * along, 0, ORBIT_DEPTH * across), ORBIT_SPEED);
    mx_sound_effect_instance_apply_3d(demo->buzz, mx_audio_listener(MX_VEC3_ZERO, MX_VEC3_FORWARD), demo->bee);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    MxSpriteFont font = mx_device_default_font(mx_game_device(game));
    MxTexture white = mx_device_white_texture(mx_game_device(game));
    MxMediaPlayer *music = mx_game_media_player(game);
    MxColor teal = mx_color_from_rgb(79, 209, 197), gold = mx_color_from_rgb(246, 196, 69),
            dim = mx_color_from_rgb(35, 43, 66);
    mx_device_clear(mx_game_device(game), mx_color_from_rgb(20, 25, 39));
    mx_sprite_batch_begin(demo->sprites, NULL);

    MxVec2 ears = {400, 190};
    MxVec2 bee = mx_vec2_add_scaled(ears, mx_vec2(demo->bee.position.x, demo->bee.position.z), PIXELS_PER_UNIT);
    mx_sprite_batch_draw_circle(demo->sprites, ears, ORBIT_DEPTH * PIXELS_PER_UNIT, mx_fill(dim));
    for (int side = -1; side <= 1; side += 2)
        mx_sprite_batch_draw_circle(demo->sprites, mx_vec2(ears.x + 22 * (float)side, ears.y), 8, mx_fill(teal));
    mx_sprite_batch_draw_circle(demo->sprites, ears, 20, mx_fill(MX_COLOR_WHITE));
    mx_sprite_batch_draw_circle(demo->sprites, bee, 9, mx_fill(gold));

    MxVisualizationData spectrum;
    mx_media_player_get_visualization_data(music, &spectrum);
    for (int i = 0; i < BAR_COUNT; i++) {
        demo->bars[i] = mx_math_fmax(spectrum.frequencies[i], demo->bars[i] - time.elapsed);
        int height = 4 + (int)(demo->bars[i] * 130);
        mx_sprite_batch_draw_rect(demo->sprites, white, (MxRect){18 + i * 16, 462 - height, 12, height}, NULL, teal);
    }
    float volumes[] = {mx_media_player_volume(music), mx_sound_effect_master_volume(mx_game_audio(game))};
    for (int i = 0; i < 2; i++) {
        mx_sprite_batch_draw_text(demo->sprites, font, mx_text(i == 0 ? "Music ↓↑" : "Effects ←→"),
                                  mx_vec2(18, 10 + (float)i * 28), MX_COLOR_SILVER, 2);
        MxRect bar = {160, 18 + i * 28, 120, 8};
        mx_sprite_batch_draw_rect(demo->sprites, white, bar, NULL, dim);
        bar.width = (int)((float)bar.width * volumes[i]);
        mx_sprite_batch_draw_rect(demo->sprites, white, bar, NULL, i == 0 ? teal : gold);
    }
    mx_sprite_batch_draw_string_aligned(demo->sprites, font, CONTROLS, mx_rect(782, 10, 0, 0), MX_COLOR_SILVER, 2,
                                        MX_TEXT_ALIGN_RIGHT);
    mx_sprite_batch_end(demo->sprites);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    Demo *demo = user;
    mx_json_write_string(json, "song", mx_song_name(mx_media_queue_active_song(mx_game_media_player(game))));
    mx_json_write_int(json, "chimes", mx_sound_effect_play_count(demo->chime));
    mx_json_write_float(json, "music_volume", mx_media_player_volume(mx_game_media_player(game)));
}

int main(int argc, char **argv) {
    Demo demo = {0};
    MxGameDesc desc = {
        .title = "Manx audio",
        .description = CONTROLS,
        .portable_math = true,
        .user = &demo,
        .load_content = load,
        .update = update,
        .draw = draw,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
