#include "adventure.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define HERO_SPEED 78.0f
#define DOOR_FADE_SECONDS 0.25f
#define NOTICE_SECONDS 3.5f

static const char *rule(const Adventure *adventure, const char *key) {
    return mx_rpg_record_string(mx_rpg_data_record(adventure->data, "game", "rules"), key, "");
}

// Finds mistakes in the game's own keys now, not when a player first meets them.
static bool check_records(const MxRpgData *data) {
    for (int i = 0; i < mx_rpg_data_record_count(data); i++) {
        const MxRpgRecord *record = mx_rpg_data_record_at(data, i);
        Species species;
        int number;
        if (strcmp(record->kind, "enemy") == 0 && !species_read(data, record, &species)) return false;
        if (!mx_rpg_record_int(record, "damage", 0, INT16_MAX, &number) ||
            !mx_rpg_record_int(record, "heals", 0, INT16_MAX, &number))
            return false;
    }
    return true;
}

bool adventure_create(Adventure *adventure, MxContentManager *content, uint64_t seed) {
    adventure->random = mx_random(seed);
    adventure->data = mx_rpg_data_load(content, (const char *[]){"game.data", "creatures.data", NULL});
    if (!adventure->data || !check_records(adventure->data)) return false;
    adventure->state = mx_rpg_state_create(adventure->data, BAG_SLOTS);
    if (!adventure->state) return false;
    adventure->world = mx_rpg_world_create(&(MxRpgWorldDesc){
        .content = content,
        .state = adventure->state,
        .player_sheet = "hero",
        .player_speed = HERO_SPEED,
        .fade_seconds = DOOR_FADE_SECONDS,
        .seed = seed + 1,
    });
    return adventure->world && adventure_start(adventure);
}

void adventure_destroy(Adventure *adventure) {
    mx_rpg_world_destroy(adventure->world);
    mx_rpg_state_destroy(adventure->state);
    mx_rpg_data_destroy(adventure->data);
}

// Takes up play in whatever state the world has just been put.
static bool resume(Adventure *adventure) {
    adventure->outcome = OUTCOME_PLAYING;
    adventure->ending = NULL;
    bool ok = adventure_settle(adventure);
    adventure->cue_count = adventure->notice_count = 0;
    return ok;
}

bool adventure_start(Adventure *adventure) {
    mx_rpg_state_reset(adventure->state);
    adventure->seconds = 0;
    return mx_rpg_state_apply(adventure->state, rule(adventure, "start")) &&
           mx_rpg_world_enter(adventure->world, rule(adventure, "map"), NULL) && resume(adventure);
}

bool adventure_revive(Adventure *adventure) {
    int lost = adventure_gold(adventure) / 2;
    if (lost > 0)
        mx_inventory_remove(mx_rpg_state_inventory(adventure->state), mx_rpg_data_item(adventure->data, "gold"), lost);
    return mx_rpg_state_apply(adventure->state, rule(adventure, "revive")) &&
           mx_rpg_world_enter(adventure->world, rule(adventure, "map"), NULL) && resume(adventure);
}

void adventure_cue(Adventure *adventure, const char *sound) {
    if (adventure->cue_count < MAX_CUES)
        snprintf(adventure->cues[adventure->cue_count++], MX_RPG_NAME_SIZE, "%s", sound);
}

static void drop_oldest_notice(Adventure *adventure) {
    memmove(adventure->notices, adventure->notices + 1, (size_t)--adventure->notice_count * sizeof(Notice));
}

void adventure_notice(Adventure *adventure, const MxItem *item, const char *format, ...) {
    if (adventure->notice_count == MAX_NOTICES) drop_oldest_notice(adventure);
    Notice *notice = &adventure->notices[adventure->notice_count++];
    *notice = (Notice){.item = item};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice->text, sizeof notice->text, format, arguments);
    va_end(arguments);
}

MxWalker *adventure_hero(const Adventure *adventure) {
    return &mx_rpg_world_player(adventure->world)->walker;
}

int adventure_gold(const Adventure *adventure) {
    return mx_inventory_count(mx_rpg_state_inventory(adventure->state), mx_rpg_data_item(adventure->data, "gold"));
}

const char *adventure_place(const Adventure *adventure) {
    return mx_tile_properties_string(&mx_rpg_world_map(adventure->world)->properties, "title", "");
}

static bool arrive(Adventure *adventure) {
    memset(adventure->motes, 0, sizeof adventure->motes);
    adventure->seconds_in_map = adventure->swing_left = adventure->safe_left = adventure->shake_left = 0;
    adventure->wants_swing = false;
    adventure->knock = mx_vec2(0, 0);
    return foes_gather(adventure);
}

static bool handle_emit(Adventure *adventure, const MxRpgEvent *event) {
    if (strcmp(event->name, "sound") == 0) {
        adventure_cue(adventure, event->text);
        return true;
    }
    adventure->ending =
        strcmp(event->name, "ending") == 0 ? mx_rpg_data_record(adventure->data, "ending", event->text) : NULL;
    if (!adventure->ending)
        return mx_error_set("\"emit %s %s\" names no sound and no ending", event->name, event->text);
    adventure->outcome = OUTCOME_WON;
    return true;
}

static bool handle(Adventure *adventure, const MxRpgEvent *event) {
    const MxItem *item = mx_rpg_data_item(adventure->data, event->name);
    switch (event->type) {
    case MX_RPG_EVENT_TYPE_GIVE:
        adventure_notice(adventure, item, event->number > 1 ? "%s \xC3\x97%d" : "%s", item->name, event->number);
        adventure_cue(adventure, "item");
        break;
    case MX_RPG_EVENT_TYPE_QUEST:
        adventure_notice(adventure, NULL, "%s: %s", strcmp(event->text, "done") == 0 ? "Quest complete" : "Quest log",
                         mx_rpg_data_quest(adventure->data, event->name)->title);
        adventure_cue(adventure, "quest");
        break;
    case MX_RPG_EVENT_TYPE_REFUSED: adventure_notice(adventure, NULL, "You can't: %s", event->text); break;
    case MX_RPG_EVENT_TYPE_OBJECT:
        if (strcmp(event->name, "lock") == 0) adventure_cue(adventure, "unlock");
        break;
    case MX_RPG_EVENT_TYPE_LOCKED: adventure_cue(adventure, "refuse"); break;
    case MX_RPG_EVENT_TYPE_SHOP: adventure->shop = mx_rpg_data_shop(adventure->data, event->name); break;
    case MX_RPG_EVENT_TYPE_EMIT: return handle_emit(adventure, event);
    case MX_RPG_EVENT_TYPE_MAP: return arrive(adventure);
    default: break;
    }
    return true;
}

bool adventure_settle(Adventure *adventure) {
    MxRpgState *state = adventure->state;
    for (MxRpgEvent event; mx_rpg_state_next_event(state, &event);) {
        if (!handle(adventure, &event)) return false;
    }
    int most = mx_rpg_state_flag(state, "max_hp"), health = mx_clamp_int(mx_rpg_state_flag(state, "hp"), 0, most);
    if (health == 0) adventure->outcome = OUTCOME_LOST;
    return mx_rpg_state_set_flag(state, "hp", health) && mx_rpg_state_set_flag(state, "wounded", health < most);
}

// Uses the remedy that comes nearest to the wound.
static void heal(Adventure *adventure) {
    const MxInventory *bag = mx_rpg_state_inventory(adventure->state);
    int wound = mx_rpg_state_flag(adventure->state, "max_hp") - mx_rpg_state_flag(adventure->state, "hp"),
        best_gap = INT_MAX;
    const MxItem *best = NULL;
    for (int i = 0; i < bag->slot_count; i++) {
        int heals = 0;
        if (bag->slots[i].item) mx_rpg_record_int(bag->slots[i].item->record, "heals", 0, INT16_MAX, &heals);
        int gap = heals > wound ? heals - wound : wound - heals;
        if (heals == 0 || gap >= best_gap) continue;
        best_gap = gap;
        best = bag->slots[i].item;
    }
    if (!best || !mx_rpg_state_use_item(adventure->state, best)) adventure_cue(adventure, "refuse");
}

bool adventure_update(Adventure *adventure, Controls controls, float seconds) {
    MxRpgWorld *world = adventure->world;
    adventure->seconds += seconds;
    adventure->seconds_in_map += seconds;
    for (int i = 0; i < adventure->notice_count; i++) adventure->notices[i].age += seconds;
    if (adventure->notice_count > 0 && adventure->notices[0].age > NOTICE_SECONDS) drop_oldest_notice(adventure);

    MxRpgEntity *target = controls.use && adventure->swing_left <= 0 ? mx_rpg_world_target(world) : NULL;
    if (target) mx_rpg_world_activate(world, target);
    controls.attack |= controls.use && !target;
    if (controls.heal && !mx_rpg_world_is_busy(world)) heal(adventure);
    if (!mx_rpg_world_update(world, combat_steer(adventure, controls), seconds) || !adventure_settle(adventure))
        return false;
    if (!mx_rpg_world_is_busy(world)) foes_update(adventure, seconds);
    combat_update(adventure, seconds);
    return adventure_settle(adventure);
}

bool adventure_write(const Adventure *adventure, MxSaveData *save) {
    mx_save_data_set_string(save, "place", adventure_place(adventure));
    mx_save_data_set_double(save, "seconds", adventure->seconds);
    mx_save_data_set_int64(save, "random", (int64_t)adventure->random.state);
    MxSaveData *foes = mx_save_data_set_list(save, "foe_health");
    for (int i = 0; i < adventure->foe_count; i++) mx_save_data_set_int(foes, NULL, adventure->foes[i].health);
    return mx_rpg_world_write(adventure->world, save);
}

bool adventure_read(Adventure *adventure, const MxSaveData *save) {
    if (!mx_rpg_world_read(adventure->world, save) || !resume(adventure)) return false;
    adventure->seconds = mx_math_fmin_double(mx_math_fmax_double(mx_save_data_double(save, "seconds", 0), 0), INT_MAX);
    adventure->random.state = (uint64_t)mx_save_data_int64(save, "random", 0);
    for (int i = 0; i < adventure->foe_count; i++) {
        Foe *foe = &adventure->foes[i];
        int health = mx_save_data_int(mx_save_data_at(mx_save_data_get(save, "foe_health"), i), NULL, foe->health);
        foe->health = mx_clamp_int(health, foe_is_alive(foe), foe->species.health);
    }
    return true;
}

static void report_flags(const Adventure *adventure, MxJsonWriter *json) {
    MxSaveData *save = mx_save_data_create();
    mx_rpg_state_write(adventure->state, save);
    const MxSaveData *flags = mx_save_data_get(mx_save_data_get(save, "rpg"), "flags");
    mx_json_begin_object(json, "flags");
    for (int i = 0; i < mx_save_data_count(flags); i++) {
        mx_json_write_int(json, mx_save_data_key(mx_save_data_at(flags, i)),
                          mx_save_data_int(mx_save_data_at(flags, i), NULL, 0));
    }
    mx_json_end(json);
    mx_save_data_destroy(save);
}

void adventure_report(Adventure *adventure, MxJsonWriter *json) {
    static const char *const OUTCOMES[] = {"playing", "won", "lost"};
    mx_json_write_string(json, "outcome", OUTCOMES[adventure->outcome]);
    mx_json_write_string(json, "ending", adventure->ending ? adventure->ending->id : NULL);
    mx_json_write_string(json, "map", mx_rpg_world_map_name(adventure->world));
    mx_json_write_floats(json, "position", &adventure_hero(adventure)->position.x, 2);
    report_flags(adventure, json);
    const MxInventory *bag = mx_rpg_state_inventory(adventure->state);
    mx_json_begin_object(json, "inventory");
    for (int i = 0; i < mx_rpg_data_record_count(adventure->data); i++) {
        const MxRpgRecord *record = mx_rpg_data_record_at(adventure->data, i);
        int count = strcmp(record->kind, "item") == 0
                        ? mx_inventory_count(bag, mx_rpg_data_item(adventure->data, record->id))
                        : 0;
        if (count > 0) mx_json_write_int(json, record->id, count);
    }
    mx_json_end(json);
    mx_json_begin_object(json, "quests");
    for (int i = 0; i < mx_rpg_state_quest_count(adventure->state); i++) {
        const MxQuestProgress *progress = mx_rpg_state_quest_at(adventure->state, i);
        mx_json_write_string(json, progress->quest->id, progress->step ? progress->step->id : "done");
    }
    mx_json_end(json);
    mx_json_begin_array(json, "foes");
    for (const Foe *foe = adventure->foes; foe < adventure->foes + adventure->foe_count; foe++) {
        MxVec2 position = foe->entity->walker.position;
        if (foe_is_alive(foe))
            mx_json_write_floats(json, NULL, (float[]){position.x, position.y, (float)foe->health}, 3);
    }
    mx_json_end(json);
}
