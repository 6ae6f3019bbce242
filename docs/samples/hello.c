#include <manx/manx.h>

static MxSpriteBatch *sprites;
static MxVec2 position = {300, 200};

static bool load(MxGame *game, void *user) {
    sprites = mx_sprite_batch_create(mx_game_device(game));
    return sprites != NULL;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    position.x += 120 * time.elapsed * mx_keyboard_physical_axis(mx_game_keyboard(game), MX_KEY_A, MX_KEY_D);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    MxDevice *device = mx_game_device(game);
    mx_device_clear(device, MX_COLOR_CORNFLOWER_BLUE);
    mx_sprite_batch_begin(sprites, NULL);
    mx_sprite_batch_draw_string(sprites, mx_device_default_font(device), "Hello, Manx", position, MX_COLOR_WHITE);
    mx_sprite_batch_end(sprites);
}

int main(int argc, char **argv) {
    return mx_game_run(&(MxGameDesc){.load_content = load, .update = update, .draw = draw}, argc, argv);
}
