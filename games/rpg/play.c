// The screen on which the adventure goes on.
#include "app.h"

#include <stdio.h>
#include <string.h>

#define GLANCE_RATE 7.0f // of the way that the camera has left to go, a second

enum {
    BYTES_PER_BLIP = 4
};

static void open_screen(App *app, MxScreen screen) {
    mx_screen_stack_push(app->screens, &screen);
}

static void talk(App *app, MxConversation *conversation, const MxDialogueLine *line, MxNavigation navigation) {
    bool goes_on = mx_action_map_was_pressed(app->actions, "use");
    if (!line->is_revealed || line->choice_count == 0) {
        app->cursor = 0;
        if (goes_on) mx_conversation_advance(conversation);
        return;
    }
    if (navigation.y) sounds_play(app, "select");
    app->cursor = (app->cursor + navigation.y + line->choice_count) % line->choice_count;
    if (!goes_on) return;
    bool is_taken = mx_conversation_choose(conversation, app->cursor);
    sounds_play(app, is_taken ? "select" : "refuse");
    if (is_taken) {
        app->cursor = 0;
    } else {
        mx_conversation_advance(conversation); // which leads on only if no choice can be taken
    }
}

// During a conversation the camera turns to an object that is within its `draws_camera` pixels of the hero.
static void move_camera(App *app, bool is_talking, float seconds) {
    MxRpgWorld *world = app->adventure.world;
    MxVec2 wanted = MX_VEC2_ZERO;
    for (int i = 0; is_talking && i < mx_rpg_world_entity_count(world); i++) {
        const MxRpgEntity *entity = mx_rpg_world_entity_at(world, i);
        MxVec2 way = mx_vec2_subtract(entity->walker.position, adventure_hero(&app->adventure)->position);
        if (entity->is_present &&
            mx_vec2_length(way) < mx_tile_properties_float(&entity->object->properties, "draws_camera", 0))
            wanted = way;
    }
    app->glance = mx_vec2_lerp(wanted, app->glance, mx_math_exp(-GLANCE_RATE * seconds));
    if (mx_vec2_distance(app->glance, wanted) < 1) app->glance = wanted;
}

static void note_map(App *app) {
    snprintf(app->saved_map, sizeof app->saved_map, "%s", mx_rpg_world_map_name(app->adventure.world));
}

static void save_on_arrival(App *app) {
    Adventure *adventure = &app->adventure;
    if (mx_rpg_world_is_busy(adventure->world) || adventure->outcome != OUTCOME_PLAYING ||
        strncmp(app->saved_map, mx_rpg_world_map_name(adventure->world), sizeof app->saved_map - 1) == 0)
        return;
    note_map(app);
    if (!slot_save(app, AUTOMATIC_SLOT)) adventure_notice(adventure, NULL, "The game could not be saved");
}

static void follow_up(App *app) {
    const Adventure *adventure = &app->adventure;
    if (adventure->outcome != OUTCOME_PLAYING) {
        MxScreen last = adventure->outcome == OUTCOME_WON ? ending_screen(app) : defeat_screen(app);
        mx_screen_stack_reset(app->screens, &last);
    } else if (mx_rpg_world_is_busy(adventure->world)) {
        return;
    } else if (adventure->shop) {
        open_screen(app, shop_screen(app));
    } else if (mx_action_map_was_pressed(app->actions, "pause")) {
        open_screen(app, pause_screen(app));
    } else if (mx_action_map_was_pressed(app->actions, "bag")) {
        open_screen(app, bag_screen(app));
    } else if (mx_action_map_was_pressed(app->actions, "quests")) {
        open_screen(app, quest_screen(app));
    }
}

static void update(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    MxConversation *conversation = mx_rpg_world_conversation(app->adventure.world);
    const MxDialogueLine *line = mx_conversation_line(conversation);
    MxNavigation navigation = mx_navigator_update(&app->navigator, mx_game_input_state(game), time.elapsed);
    Controls controls = {0};
    if (line) {
        talk(app, conversation, line, navigation);
    } else {
        app->cursor = 0;
        app->navigator = (MxNavigator){0};
        controls.direction = mx_action_map_vector(app->actions, "x", "y");
        controls.use = mx_action_map_was_pressed(app->actions, "use");
        controls.attack = mx_action_map_was_pressed(app->actions, "attack");
        controls.heal = mx_action_map_was_pressed(app->actions, "heal");
    }
    size_t blips = conversation->line.revealed / BYTES_PER_BLIP;
    if (!app_require(app, adventure_update(&app->adventure, controls, time.elapsed))) return;
    if (conversation->line.revealed / BYTES_PER_BLIP > blips) sounds_play(app, "speak");
    move_camera(app, mx_conversation_line(conversation) != NULL, time.elapsed);
    save_on_arrival(app);
    follow_up(app);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    App *app = user;
    view_draw(app, mx_vec2_add(adventure_hero(&app->adventure)->position, app->glance));
    if (mx_screen_stack_count(app->screens) == 1) hud_draw(app);
}

MxScreen play_screen(App *app) {
    note_map(app);
    app->glance = MX_VEC2_ZERO;
    return (MxScreen){.name = "play", .user = app, .update = update, .draw = draw};
}
