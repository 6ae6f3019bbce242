// A platformer on a Tiled map: slopes, one-way platforms, coins, spikes and a flag.
// Edit content/platformer/level.tmx in Tiled.
#include <manx/manx.h>
#include <manx/tilemap.h>
#include <manx/ui.h>

#include <math.h>
#include <string.h>

// In pixels and seconds.
#define RUN_SPEED 100.0f
#define ACCELERATION 900.0f
#define GRAVITY 800.0f
#define JUMP_SPEED 290.0f
#define HOP_SPEED 110.0f // what is left of a jump when its button is let go
#define STEP_HEIGHT 3.0f
#define GRACE_SECONDS 0.1f // a jump still counts this long before landing, or after leaving a ledge
enum {
    VIEW_WIDTH = 320,
    VIEW_HEIGHT = 192,
    HERO_WIDTH = 10,
    HERO_HEIGHT = 13,
    FRAME = 16
};

typedef struct {
    MxTilemap *map;
    MxTileLayer *things;
    MxVec2 start; // of the feet
    MxRectF hero;
    MxVec2 velocity;
    float since_ground, since_jump_press;
    bool faces_left, has_won;
    int coins, falls;

    MxTilemapRenderer *renderer;
    MxVirtualResolution *screen;
    MxSpriteBatch *sprites;
    MxTexture hero_sheet;
} Platformer;

static void go_to_start(Platformer *self) {
    self->hero = mx_rectf(self->start.x - HERO_WIDTH / 2.0f, self->start.y - HERO_HEIGHT, HERO_WIDTH, HERO_HEIGHT);
    self->velocity = MX_VEC2_ZERO;
    self->since_ground = self->since_jump_press = INFINITY;
}

static bool load(MxGame *game, void *user) {
    Platformer *self = user;
    MxContentManager *content = mx_game_content(game);
    self->map = mx_content_load_tilemap(content, "level");
    if (!self->map) return false;
    const MxTileObject *start = mx_tilemap_find_object(self->map, "start", NULL);
    self->things = mx_tilemap_find_layer(self->map, "Things");
    if (!start || !self->things) return false;
    self->start = start->position;
    go_to_start(self);

    MxTouchControlsDesc touch = {.down = "S", .left = "A", .right = "D", .buttons = {{"Jump", "Space"}}};
    if (!mx_touch_controls_create(game, &touch)) return false;

    self->renderer = mx_tilemap_renderer_create(content, self->map);
    self->hero_sheet = mx_content_load_texture(content, "hero");
    self->sprites = mx_sprite_batch_create(mx_game_device(game));
    self->screen = mx_virtual_resolution_create(
        mx_game_device(game),
        &(MxVirtualResolutionDesc){VIEW_WIDTH, VIEW_HEIGHT, .scaling_mode = MX_SCALING_MODE_WHOLE_PIXELS});
    return self->renderer && mx_texture_is_valid(self->hero_sheet) && self->sprites && self->screen;
}

static void unload(MxGame *game, void *user) {
    Platformer *self = user;
    mx_virtual_resolution_destroy(self->screen);
    mx_tilemap_renderer_destroy(self->renderer);
}

static void run_and_jump(Platformer *self, const MxInputState *input, float seconds) {
    const MxKeyboardState *keys = &input->keyboard;
    const MxGamePadState *pad = &input->pads[0];
    float run = mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D) +
                mx_keyboard_physical_axis(keys, MX_KEY_LEFT, MX_KEY_RIGHT) + pad->left_stick.x;
    if (run != 0) self->faces_left = run < 0;
    self->velocity.x = mx_move_toward(self->velocity.x, mx_clamp(run, -1, 1) * RUN_SPEED, ACCELERATION * seconds);

    self->since_jump_press += seconds;
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE) || mx_game_pad_was_button_pressed(pad, MX_BUTTON_A))
        self->since_jump_press = 0;
    if (self->since_jump_press < GRACE_SECONDS && self->since_ground < GRACE_SECONDS) {
        self->velocity.y = -JUMP_SPEED;
        self->since_jump_press = self->since_ground = INFINITY;
    }
    if (!mx_keyboard_is_key_down(keys, MX_KEY_SPACE) && !mx_game_pad_is_button_down(pad, MX_BUTTON_A))
        self->velocity.y = mx_max(self->velocity.y, -HOP_SPEED);
}

static void move(Platformer *self, bool is_ducking, float seconds) {
    MxRectF world = mx_tilemap_bounds(self->map);
    MxVec2 motion = {self->velocity.x * seconds, (self->velocity.y + GRAVITY * seconds / 2) * seconds};
    MxTileObstacles obstacles = {.drops_through = is_ducking};
    MxTileMove moved =
        mx_tilemap_walk_box(self->map, self->hero, motion, self->since_ground == 0, STEP_HEIGHT, &obstacles);
    self->hero.x = mx_clamp(moved.position.x, world.x, world.x + world.width - HERO_WIDTH);
    self->hero.y = moved.position.y;
    self->velocity.y = moved.top || moved.bottom ? 0 : self->velocity.y + GRAVITY * seconds;
    if (moved.left || moved.right) self->velocity.x = 0;
    self->since_ground = moved.bottom ? 0 : self->since_ground + seconds;
}

// A tile's class, which is set in Tiled, says what it does.
static void touch_things(Platformer *self) {
    MxRectF world = mx_tilemap_bounds(self->map);
    MxPoint cell = mx_tilemap_cell_at(self->map, mx_rectf_center(self->hero));
    const MxTile *tile = mx_tilemap_tile(self->map, mx_tile_layer_cell(self->things, cell.x, cell.y));
    const char *thing = tile ? tile->class_name : "";
    if (strcmp(thing, "coin") == 0) self->coins += mx_tile_layer_set_cell(self->things, cell.x, cell.y, 0);
    if (strcmp(thing, "flag") == 0) self->has_won = true;
    if (strcmp(thing, "spikes") == 0 || self->hero.y > world.y + world.height) {
        self->falls++;
        go_to_start(self);
    }
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Platformer *self = user;
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(game), MX_KEY_ESCAPE)) mx_game_exit(game);
    const MxInputState *input = mx_game_input_state(game);
    bool is_ducking = mx_keyboard_is_physical_key_down(&input->keyboard, MX_KEY_S) ||
                      mx_keyboard_is_key_down(&input->keyboard, MX_KEY_DOWN) ||
                      mx_game_pad_is_button_down(&input->pads[0], MX_BUTTON_LEFT_THUMBSTICK_DOWN);
    run_and_jump(self, input, time.elapsed);
    move(self, is_ducking, time.elapsed);
    touch_things(self);
}

static void draw_hero(const Platformer *self, double seconds) {
    int frame = self->velocity.x != 0 ? 1 + (int)fmod(seconds * 10, 2) : 0;
    if (self->since_ground > 0) frame = 1;
    MxVec2 feet = {roundf(self->hero.x + HERO_WIDTH / 2.0f), roundf(self->hero.y + HERO_HEIGHT)};
    mx_sprite_batch_draw_transformed(self->sprites, self->hero_sheet, feet, &(MxRect){frame * FRAME, 0, FRAME, FRAME},
                                     MX_COLOR_WHITE, 0, mx_vec2(FRAME / 2.0f, FRAME), MX_VEC2_ONE,
                                     self->faces_left ? MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY : MX_SPRITE_EFFECTS_NONE,
                                     0);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Platformer *self = user;
    MxDevice *device = mx_game_device(game);
    MxRectF world = mx_tilemap_bounds(self->map);
    MxTilemapView view = {.area = {.width = VIEW_WIDTH, .height = VIEW_HEIGHT}, .time = time.total};
    view.area.x = mx_clamp(roundf(self->hero.x) - VIEW_WIDTH / 2.0f, world.x, world.x + world.width - VIEW_WIDTH);
    view.area.y = mx_clamp(roundf(self->hero.y) - VIEW_HEIGHT / 2.0f, world.y, world.y + world.height - VIEW_HEIGHT);

    mx_virtual_resolution_begin(self->screen);
    mx_device_clear(device, mx_color(126, 192, 238, 255));
    mx_tilemap_begin(self->sprites, &view);
    mx_tilemap_draw(self->renderer, self->sprites, &view);
    draw_hero(self, time.total);
    mx_sprite_batch_end(self->sprites);

    MxSpriteFont font = mx_device_default_font(device);
    mx_sprite_batch_begin(self->sprites, NULL);
    mx_sprite_batch_draw_format(self->sprites, font, mx_vec2(6, 4), MX_COLOR_MIDNIGHT_BLUE, 1, "Coins: %d",
                                self->coins);
    if (self->has_won)
        mx_sprite_batch_draw_string_aligned(self->sprites, font, "You made it!", mx_rect(VIEW_WIDTH / 2, 56, 0, 0),
                                            MX_COLOR_MIDNIGHT_BLUE, 2, MX_TEXT_ALIGN_CENTER);
    mx_sprite_batch_end(self->sprites);
    mx_virtual_resolution_end(self->screen);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Platformer *self = user;
    mx_json_write_floats(json, "position", (float[]){self->hero.x, self->hero.y}, 2);
    mx_json_write_int(json, "coins", self->coins);
    mx_json_write_int(json, "falls", self->falls);
    mx_json_write_string(json, "outcome", self->has_won ? "won" : "playing");
}

int main(int argc, char **argv) {
    Platformer self = {0};
    MxGameDesc desc = {
        .title = "Platformer",
        .description = "A and D, the arrows or the left stick run; Space or the pad's A jumps;\n"
                       "S or down drops through a platform; Escape quits.",
        .width = 3 * VIEW_WIDTH,
        .height = 3 * VIEW_HEIGHT,
        .allow_user_resizing = true,
        .portable_math = true,
        .user = &self,
        .load_content = load,
        .update = update,
        .draw = draw,
        .unload_content = unload,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
