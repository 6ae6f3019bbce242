// The game is in content/: village.tmx (open it in Tiled), village.dialogue and game.data.
#include <manx/manx.h>
#include <manx/rpg.h>

#define ZOOM 3.0f
#define TEXT_SCALE 2.0f
enum {
    ROW = 26,
    MARGIN = 20
};

typedef struct {
    MxRpgData *data;
    MxRpgState *state;
    MxRpgWorld *world;
    MxRpgScene *scene;
    MxSpriteBatch *sprites;
} Game;

static bool load(MxGame *game, void *user) {
    Game *self = user;
    MxContentManager *content = mx_game_content(game);
    self->sprites = mx_sprite_batch_create(mx_game_device(game));
    self->data = mx_rpg_data_load(content, (const char *[]){"game.data", NULL});
    self->state = self->data ? mx_rpg_state_create(self->data, 0) : NULL;
    if (!self->sprites || !self->state) return false;
    self->world = mx_rpg_world_create(
        &(MxRpgWorldDesc){content, self->state, .player_sheet = "hero", .seed = mx_game_seed(game)});
    self->scene = mx_rpg_scene_create(content, self->data);
    return self->world && self->scene && mx_rpg_world_enter(self->world, "village.tmx", "start");
}

static void unload(MxGame *game, void *user) {
    Game *self = user;
    mx_rpg_scene_destroy(self->scene);
    mx_rpg_world_destroy(self->world);
    mx_rpg_state_destroy(self->state);
    mx_rpg_data_destroy(self->data);
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_ESCAPE)) mx_game_exit(game);
    MxVec2 direction = {mx_keyboard_physical_axis(keys, MX_KEY_A, MX_KEY_D),
                        mx_keyboard_physical_axis(keys, MX_KEY_W, MX_KEY_S)};
    if (!mx_rpg_world_update(self->world, direction, time.elapsed)) mx_game_fail(game);

    MxConversation *talk = mx_rpg_world_conversation(self->world);
    const MxDialogueLine *line = mx_conversation_line(talk);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE)) {
        if (line)
            mx_conversation_advance(talk);
        else
            mx_rpg_world_activate(self->world, mx_rpg_world_target(self->world));
    } else if (line) {
        for (int i = 0; i < line->choice_count && i < 9; i++)
            if (mx_keyboard_was_key_pressed(keys, (MxKey)(MX_KEY_D1 + i)) && mx_conversation_choose(talk, i)) break;
    }
}

static void draw_dialogue(MxSpriteBatch *sprites, MxSpriteFont font, const MxDialogueLine *line, MxViewport screen) {
    int height = ROW * (3 + line->choice_count) + MARGIN;
    MxRectF panel = {MARGIN, (float)(screen.height - MARGIN - height), (float)(screen.width - 2 * MARGIN),
                     (float)height};
    MxRect text = {2 * MARGIN, (int)panel.y + MARGIN / 2 + ROW, screen.width - 4 * MARGIN, 2 * ROW};
    mx_sprite_batch_draw_rounded_rectangle(sprites, panel, 8, mx_fill(mx_color(20, 24, 44, 230)));
    mx_sprite_batch_draw_text(sprites, font, mx_text(line->speaker), mx_vec2((float)text.x, (float)(text.y - ROW)),
                              MX_COLOR_GOLD, TEXT_SCALE);
    mx_dialogue_line_draw(line, sprites, font, text, MX_COLOR_WHITE, TEXT_SCALE);
    for (int i = 0; line->is_revealed && i < line->choice_count; i++)
        mx_sprite_batch_draw_format(sprites, font, mx_vec2((float)text.x, (float)(text.y + (2 + i) * ROW)),
                                    MX_COLOR_LIGHT_BLUE, TEXT_SCALE, "%d. %s", i + 1, line->choices[i].text);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Game *self = user;
    MxDevice *device = mx_game_device(game);
    MxViewport screen = mx_device_viewport(device);
    MxVec2 player = mx_rpg_world_player(self->world)->walker.position;
    MxVec2 size = {(float)screen.width / ZOOM, (float)screen.height / ZOOM};
    MxTilemapView view = {{player.x - size.x / 2, player.y - size.y / 2, size.x, size.y}, ZOOM, .time = time.total};
    mx_device_clear(device, mx_color(34, 66, 48, 255));
    mx_tilemap_begin(self->sprites, &view);
    if (!mx_rpg_scene_draw_world(self->scene, self->sprites, self->world, &view)) mx_game_fail(game);
    mx_sprite_batch_end(self->sprites);

    MxSpriteFont font = mx_device_default_font(device);
    const MxQuestProgress *quest = mx_rpg_state_quest_at(self->state, 0);
    const MxDialogueLine *line = mx_conversation_line(mx_rpg_world_conversation(self->world));
    const char *goal = "WASD walks. Space talks.";
    if (quest) goal = quest->step ? quest->step->text : "The quest is done.";
    mx_sprite_batch_begin(self->sprites, NULL);
    mx_sprite_batch_draw_text(self->sprites, font, mx_text(goal), mx_vec2(MARGIN, MARGIN), MX_COLOR_WHITE, TEXT_SCALE);
    if (line) draw_dialogue(self->sprites, font, line, screen);
    mx_sprite_batch_end(self->sprites);
}

// What the replay test checks.
static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    const Game *self = user;
    mx_json_write_bool(json, "quest_done", mx_rpg_state_test(self->state, "quest ring done"));
}

int main(int argc, char **argv) {
    Game self = {0};
    MxGameDesc desc = {
        .description = "WASD walks, Space talks and opens, 1 to 9 choose an answer, and Escape quits.",
        .allow_user_resizing = true,
        .mouse_visible = true,
        .portable_math = true, // recordings replay to the same bits on every platform
        .user = &self,
        .load_content = load,
        .update = update,
        .draw = draw,
        .unload_content = unload,
        .write_state = write_state,
    };
    return mx_game_run(&desc, argc, argv);
}
