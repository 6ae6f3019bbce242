// Sound effects, 3D sound and music. A bee circles the listener in the middle, and the bars show the music.
//
//   Space        chime, at a random pitch and pan
//   M            cross-fade to the other song
//   P            pause or resume everything
//   Up, Down     music volume
//   Left, Right  effects volume
#include <manx/manx.h>

#include <math.h>

enum {
    BAR_COUNT = 48,
    DISC_SIDES = 48
};

static const float ORBIT_WIDTH = 7, ORBIT_DEPTH = 2.5f; // world units
static const float ORBIT_SPEED = 1.1f;                  // radians a second
static const float PIXELS_PER_UNIT = 40;
static const float FADE_SECONDS = 2;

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

static float axis(const MxKeyboardState *keys, MxKey less, MxKey more) {
    return (float)(mx_keyboard_is_key_down(keys, more) - mx_keyboard_is_key_down(keys, less));
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    MxAudioDevice *audio = mx_game_audio(game);
    MxMediaPlayer *music = mx_game_media_player(game);

    float effects_volume = mx_sound_effect_master_volume(audio) + axis(keys, MX_KEY_LEFT, MX_KEY_RIGHT) * time.elapsed;
    mx_sound_effect_set_master_volume(audio, mx_clamp(effects_volume, 0, 1));
    mx_media_player_set_volume(music,
                               mx_media_player_volume(music) + axis(keys, MX_KEY_DOWN, MX_KEY_UP) * time.elapsed);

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
    float across = cosf(demo->angle), along = sinf(demo->angle);
    demo->bee = mx_audio_emitter(mx_vec3(ORBIT_WIDTH * across, 0, ORBIT_DEPTH * along));
    demo->bee.velocity = mx_vec3_scale(mx_vec3(-ORBIT_WIDTH * along, 0, ORBIT_DEPTH * across), ORBIT_SPEED);
    mx_sound_effect_instance_apply_3d(demo->buzz, mx_audio_listener(MX_VEC3_ZERO, MX_VEC3_FORWARD), demo->bee);
}

static void draw_disc(MxSpriteBatch *sprites, MxVec2 centre, float radius, MxColor color) {
    MxVec2 before = mx_vec2(centre.x + radius, centre.y);
    for (int side = 1; side <= DISC_SIDES; side++) {
        float angle = 2 * MX_PI * (float)side / DISC_SIDES;
        MxVec2 corner = mx_vec2(centre.x + radius * cosf(angle), centre.y + radius * sinf(angle));
        mx_sprite_batch_draw_triangle(sprites, centre, before, corner, color, 0);
        before = corner;
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Demo *demo = user;
    MxTexture white = mx_device_white_texture(mx_game_device(game));
    MxMediaPlayer *music = mx_game_media_player(game);
    MxColor teal = mx_color_from_rgb(79, 209, 197), gold = mx_color_from_rgb(246, 196, 69),
            dim = mx_color_from_rgb(35, 43, 66);
    mx_device_clear(mx_game_device(game), mx_color_from_rgb(20, 25, 39));
    mx_sprite_batch_begin(demo->sprites, NULL);

    MxVec2 ears = {400, 190};
    MxVec2 bee = mx_vec2_add_scaled(ears, mx_vec2(demo->bee.position.x, demo->bee.position.z), PIXELS_PER_UNIT);
    draw_disc(demo->sprites, ears, ORBIT_DEPTH * PIXELS_PER_UNIT, dim);
    for (int side = -1; side <= 1; side += 2)
        draw_disc(demo->sprites, mx_vec2(ears.x + 22 * (float)side, ears.y), 8, teal);
    draw_disc(demo->sprites, ears, 20, MX_COLOR_WHITE);
    draw_disc(demo->sprites, bee, 9, gold);

    MxVisualizationData spectrum;
    mx_media_player_get_visualization_data(music, &spectrum);
    for (int i = 0; i < BAR_COUNT; i++) {
        demo->bars[i] = fmaxf(spectrum.frequencies[i], demo->bars[i] - time.elapsed);
        int height = 4 + (int)(demo->bars[i] * 130);
        mx_sprite_batch_draw_rect(demo->sprites, white, (MxRect){18 + i * 16, 462 - height, 12, height}, NULL, teal);
    }
    float volumes[] = {mx_media_player_volume(music), mx_sound_effect_master_volume(mx_game_audio(game))};
    for (int i = 0; i < 2; i++) {
        MxRect bar = {18, 18 + i * 16, 160, 8};
        mx_sprite_batch_draw_rect(demo->sprites, white, bar, NULL, dim);
        bar.width = (int)((float)bar.width * volumes[i]);
        mx_sprite_batch_draw_rect(demo->sprites, white, bar, NULL, i == 0 ? teal : gold);
    }
    mx_sprite_batch_end(demo->sprites);
}

static void unload(MxGame *game, void *user) {
    mx_sprite_batch_destroy(((Demo *)user)->sprites);
}

int main(int argc, char **argv) {
    Demo demo = {0};
    MxGameDesc desc = {
        .title = "Audio - Space: chime, M: next song, P: pause, arrows: volumes",
        .user = &demo,
        .load_content = load,
        .unload_content = unload,
        .update = update,
        .draw = draw,
    };
    return mx_game_run(&desc, argc, argv);
}
