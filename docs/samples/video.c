// Plays a video over the whole window, and ends with it.
#include <manx/manx.h>
#include <manx/video.h>

static MxVideoPlayer *player;
static MxSpriteBatch *sprites;

static bool load(MxGame *game, void *user) {
    sprites = mx_sprite_batch_create(mx_game_device(game));
    MxVideo *intro = mx_content_load_video(mx_game_content(game), "intro");
    player = mx_video_player_create(mx_game_device(game), mx_game_audio(game));
    return sprites && intro && player && mx_video_player_play(player, intro);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    mx_video_player_update(player, time.elapsed);
    if (mx_video_player_state(player) == MX_MEDIA_STATE_STOPPED) mx_game_exit(game);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    MxRect screen = mx_viewport_bounds(mx_device_viewport(mx_game_device(game)));
    mx_sprite_batch_begin(sprites, NULL);
    mx_sprite_batch_draw_rect(sprites, mx_video_player_get_texture(player), screen, NULL, MX_COLOR_WHITE);
    mx_sprite_batch_end(sprites);
}

static void unload(MxGame *game, void *user) {
    mx_video_player_destroy(player);
}

int main(int argc, char **argv) {
    MxGameDesc desc = {.load_content = load, .update = update, .draw = draw, .unload_content = unload};
    return mx_game_run(&desc, argc, argv);
}
