// The bag and the quest log.
#include "app.h"

#include <stdio.h>

#define DIM 0.55f

enum {
    COLUMNS = 6,
    ROWS = BAG_SLOTS / COLUMNS,
    SLOT_PITCH = 28,
    SLOT_SIZE = 24,
    PADDING = 14,
    QUESTS_SHOWN = 3,
    QUEST_HEIGHT = 4 * LINE_HEIGHT
};

static const MxRect BAG = {90, 46, 220, 164};
static const MxRect LOG = {50, 46, 300, QUESTS_SHOWN *QUEST_HEIGHT + 2 * PADDING};

static void show(MxGame *game, void *user) {
    App *app = user;
    app->navigator = (MxNavigator){0};
    app->cursor = 0;
}

// Reads the menu keys, and closes the screen on those for going back or the one that opened it.
static MxNavigation navigate(App *app, MxGameTime time, const char *action) {
    MxNavigation navigation = mx_navigator_update(&app->navigator, mx_game_input_state(app->game), time.elapsed);
    if (navigation.x || navigation.y) sounds_play(app, "select");
    if (navigation.cancel || mx_action_map_was_pressed(app->actions, action)) mx_screen_stack_pop(app->screens);
    return navigation;
}

static void update_bag(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxNavigation navigation = navigate(app, time, "bag");
    int column = (app->cursor + navigation.x + COLUMNS) % COLUMNS,
        row = (app->cursor / COLUMNS + navigation.y + ROWS) % ROWS;
    app->cursor = row * COLUMNS + column;
    if (!navigation.accept) return;
    MxRpgState *state = app->adventure.state;
    if (!mx_rpg_state_use_item(state, mx_rpg_state_inventory(state)->slots[app->cursor].item))
        sounds_play(app, "refuse");
    app_require(app, adventure_settle(&app->adventure));
}

static void draw_slot(App *app, MxItemStack stack, int x, int y, bool is_selected) {
    MxRectF box = {(float)x, (float)y, SLOT_SIZE, SLOT_SIZE};
    mx_sprite_batch_draw_rectangle(app->batch, box, mx_fill(is_selected ? COLOR_STONE : COLOR_SLATE));
    mx_sprite_batch_draw_rectangle(app->batch, mx_rectf_inflate(box, 1, 1),
                                   mx_stroke(is_selected ? COLOR_YELLOW : COLOR_INK, 1));
    if (!stack.item) return;
    hud_icon(app, stack.item->icon, x + (SLOT_SIZE - ICON_SIZE) / 2, y + (SLOT_SIZE - ICON_SIZE) / 2);
    char count[16];
    snprintf(count, sizeof count, "%d", stack.count);
    if (stack.count > 1)
        hud_text(app, count, mx_rect(x + SLOT_SIZE, y + SLOT_SIZE + 2, 0, 0),
                 MX_TEXT_ALIGN_RIGHT | MX_TEXT_ALIGN_BOTTOM, COLOR_PAPER);
}

static void draw_bag(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    const MxInventory *bag = mx_rpg_state_inventory(app->adventure.state);
    hud_dim(app, DIM);
    hud_status(app);
    hud_heading(app, "Bag", LINE_HEIGHT + 4, 2);
    hud_panel(app, BAG);
    int left = BAG.x + (BAG.width - COLUMNS * SLOT_PITCH + SLOT_PITCH - SLOT_SIZE) / 2;
    for (int i = 0; i < BAG_SLOTS; i++) {
        draw_slot(app, bag->slots[i], left + i % COLUMNS * SLOT_PITCH, BAG.y + PADDING + i / COLUMNS * SLOT_PITCH,
                  i == app->cursor);
    }
    const MxItem *item = bag->slots[app->cursor].item;
    if (!item) return;
    MxRect row = {BAG.x + PADDING, BAG.y + PADDING + ROWS * SLOT_PITCH + 2, BAG.width - 2 * PADDING, 0};
    hud_text(app, item->name, row, MX_TEXT_ALIGN_CENTER, COLOR_YELLOW);
    hud_text(app, item->description, mx_rect_offset(row, 0, LINE_HEIGHT + 2), MX_TEXT_ALIGN_CENTER, COLOR_PAPER);
    if (*item->use)
        hud_text(app, "Space or A to use", mx_rect_offset(row, 0, 3 * LINE_HEIGHT + 4), MX_TEXT_ALIGN_CENTER,
                 COLOR_MIST);
}

MxScreen bag_screen(App *app) {
    return (MxScreen){"bag", app, true, show, .update = update_bag, .draw = draw_bag};
}

static void update_quests(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    int last = mx_max_int(mx_rpg_state_quest_count(app->adventure.state) - QUESTS_SHOWN, 0);
    app->cursor = mx_clamp_int(app->cursor + navigate(app, time, "quests").y, 0, last);
}

static void draw_quests(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    hud_dim(app, DIM);
    hud_heading(app, "Quest log", LINE_HEIGHT + 4, 2);
    hud_panel(app, LOG);
    for (int i = 0; i < QUESTS_SHOWN; i++) {
        const MxQuestProgress *progress = mx_rpg_state_quest_at(app->adventure.state, app->cursor + i);
        if (!progress) break;
        MxRect row = {LOG.x + PADDING, LOG.y + PADDING + i * QUEST_HEIGHT, LOG.width - 2 * PADDING, 0};
        hud_text(app, progress->quest->title, row, MX_TEXT_ALIGN_LEFT, progress->step ? COLOR_YELLOW : COLOR_MIST);
        if (!progress->step) hud_text(app, "Done", row, MX_TEXT_ALIGN_RIGHT, COLOR_AMBER);
        hud_text(app, progress->step ? progress->step->text : progress->quest->done_text,
                 mx_rect_offset(row, 0, LINE_HEIGHT + 2), MX_TEXT_ALIGN_LEFT,
                 progress->step ? COLOR_PAPER : COLOR_STONE);
    }
}

MxScreen quest_screen(App *app) {
    return (MxScreen){"quests", app, true, show, .update = update_quests, .draw = draw_quests};
}
