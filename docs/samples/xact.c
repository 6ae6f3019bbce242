// Plays an XACT project's cues: music throughout, and a shot for the space bar.
#include <manx/manx.h>
#include <manx/xact.h>

static MxAudioEngine *engine;
static MxSoundBank *sounds;

static bool load(MxGame *game, void *user) {
    engine = mx_audio_engine_create(mx_game_content(game), "Audio/Game.xgs", mx_game_seed(game));
    if (!engine || !mx_wave_bank_create(engine, "Audio/Wave Bank.xwb")) return false;
    sounds = mx_sound_bank_create(engine, "Audio/Sound Bank.xsb");
    return sounds && mx_sound_bank_play_cue(sounds, "Theme");
}

static void update(MxGame *game, MxGameTime time, void *user) {
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_SPACE)) mx_sound_bank_play_cue(sounds, "Shot");
    mx_audio_engine_update(engine, time.elapsed);
}

static void unload(MxGame *game, void *user) {
    mx_audio_engine_destroy(engine);
}

int main(int argc, char **argv) {
    return mx_game_run(&(MxGameDesc){.load_content = load, .update = update, .unload_content = unload}, argc, argv);
}
