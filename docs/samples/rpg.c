// Plays any adventure that has a game.data with a sheet "hero": arrows walk, Space uses, 1 to 9 choose.
#include <manx/manx.h>
#include <manx/rpg.h>

#define ZOOM 3.0f
#define TEXT_SCALE 2.0f

enum {
    ROW_HEIGHT = 24,
    MARGIN = 24,
    TEXT_ROWS = 3
};

typedef struct Adventure {
    MxRpgData *data;
    MxRpgState *state;
    MxRpgWorld *world;
    MxRpgScene *scene;
    MxSpriteBatch *batch;
} Adventure;

static bool load(MxGame *game, void *user) {
    Adventure *rpg = user;
    if (mx_game_argument_count(game) != 2) return mx_game_fail_usage(game, "name a content folder and a map in it");
    MxContentManager *content = mx_game_content(game);
    const char *first_map = mx_game_argument(game, 1);
    rpg->batch = mx_sprite_batch_create(mx_game_device(game));
    if (!rpg->batch || !mx_content_set_root_directory(content, mx_game_argument(game, 0))) return false;

    rpg->data = mx_rpg_data_load(content, (const char *[]){"game.data", NULL});
    rpg->state = rpg->data ? mx_rpg_state_create(rpg->data, 0) : NULL;
    if (!rpg->state) return false;
    rpg->world = mx_rpg_world_create(&(MxRpgWorldDesc){content, rpg->state, .player_sheet = "hero"});
    rpg->scene = mx_rpg_scene_create(content, rpg->data);
    return rpg->world && rpg->scene && mx_rpg_world_enter(rpg->world, first_map, "start");
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Adventure *rpg = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    MxVec2 direction = {mx_keyboard_physical_axis(keys, MX_KEY_LEFT, MX_KEY_RIGHT),
                        mx_keyboard_physical_axis(keys, MX_KEY_UP, MX_KEY_DOWN)};

    if (!mx_rpg_world_update(rpg->world, direction, time.elapsed)) mx_game_fail(game);
    MxConversation *talk = mx_rpg_world_conversation(rpg->world);
    if (mx_keyboard_was_key_pressed(keys, MX_KEY_SPACE)) {
        MxRpgEntity *target = mx_rpg_world_target(rpg->world);
        mx_conversation_advance(talk);
        if (target) mx_rpg_world_activate(rpg->world, target);
    }
    for (int i = 0; i < 9; i++) {
        if (mx_keyboard_was_key_pressed(keys, (MxKey)(MX_KEY_D1 + i))) mx_conversation_choose(talk, i);
    }

    for (MxRpgEvent event; mx_rpg_state_next_event(rpg->state, &event);) {
        if (event.type == MX_RPG_EVENT_TYPE_GIVE) mx_log(MX_LOG_LEVEL_INFO, "Got %d %s", event.number, event.name);
    }
}

static void draw_line(MxSpriteBatch *batch, MxSpriteFont font, const MxDialogueLine *line, MxViewport screen) {
    int top = screen.height - 2 * MARGIN - ROW_HEIGHT * (1 + TEXT_ROWS + line->choice_count);
    MxRect box = {MARGIN, top + MARGIN + ROW_HEIGHT, screen.width - 2 * MARGIN, TEXT_ROWS * ROW_HEIGHT};
    mx_sprite_batch_draw_rectangle(batch, mx_rectf(0, (float)top, (float)screen.width, (float)screen.height),
                                   mx_fill(MX_COLOR_MIDNIGHT_BLUE));
    mx_sprite_batch_draw_text(batch, font, mx_text(line->speaker), mx_vec2(MARGIN, (float)(top + MARGIN)),
                              MX_COLOR_GOLD, TEXT_SCALE);

    mx_dialogue_line_draw(line, batch, font, box, MX_COLOR_WHITE, TEXT_SCALE);
    for (int i = 0; line->is_revealed && i < line->choice_count; i++) {
        MxVec2 place = {MARGIN, (float)(mx_rect_bottom(box) + i * ROW_HEIGHT)};
        MxColor color = line->choices[i].enabled ? MX_COLOR_WHITE : MX_COLOR_GRAY;
        mx_sprite_batch_draw_format(batch, font, place, color, TEXT_SCALE, "%d. %s", i + 1, line->choices[i].text);
    }
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    Adventure *rpg = user;
    MxDevice *device = mx_game_device(game);
    MxViewport screen = mx_device_viewport(device);
    MxVec2 size = {(float)screen.width / ZOOM, (float)screen.height / ZOOM};
    MxVec2 corner = mx_vec2_add_scaled(mx_rpg_world_player(rpg->world)->walker.position, size, -0.5f);
    mx_device_clear(device, MX_COLOR_BLACK);

    MxTilemapView view = {.area = {corner.x, corner.y, size.x, size.y}, .zoom = ZOOM, .time = time.total};
    mx_tilemap_begin(rpg->batch, &view);
    if (!mx_rpg_scene_draw_world(rpg->scene, rpg->batch, rpg->world, &view)) mx_game_fail(game);
    mx_sprite_batch_end(rpg->batch);

    const MxDialogueLine *line = mx_conversation_line(mx_rpg_world_conversation(rpg->world));
    mx_sprite_batch_begin(rpg->batch, NULL);
    if (line) draw_line(rpg->batch, mx_device_default_font(device), line, screen);
    mx_sprite_batch_end(rpg->batch);
}

static void unload(MxGame *game, void *user) {
    Adventure *rpg = user;
    mx_rpg_scene_destroy(rpg->scene);
    mx_rpg_world_destroy(rpg->world);
    mx_rpg_state_destroy(rpg->state);
    mx_rpg_data_destroy(rpg->data);
}

int main(int argc, char **argv) {
    Adventure rpg = {0};
    MxGameDesc desc = {.usage = "FOLDER MAP",
                       .user = &rpg,
                       .load_content = load,
                       .update = update,
                       .draw = draw,
                       .unload_content = unload};
    return mx_game_run(&desc, argc, argv);
}
