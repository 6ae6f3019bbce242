// Saves and restores progress, conversations and worlds. A map that has been left lasts as long as a snapshot has it.
#include "progress.h"
#include "stage.h"

#include <manx/core/error.h>

static void describe_inventory(MxInventory *inventory, MxSnapshot *snapshot) {
    int slot_count = inventory->slot_count;
    if (!mx_snapshot_field(snapshot, "inventory->slot_count", &slot_count, sizeof slot_count)) return;
    if (mx_snapshot_is_restoring(snapshot)) *inventory = mx_inventory(slot_count);
    mx_snapshot_field(snapshot, "inventory->slots", inventory->slots, (size_t)slot_count * sizeof *inventory->slots);
    MxItemStack *copies = mx_snapshot_last_copy(snapshot);
    for (int i = 0; copies && i < slot_count; i++) MX_CLEAR_END_PADDING(copies[i], count);
}

bool mx_rpg_state_snapshot(MxRpgState *state, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(state) || !MX_NOT_NULL(snapshot)) return false;
    const MxRpgData *data = state->data;
    mx_snapshot_reference(snapshot, "state->data", &data, NULL, NULL);
    if (data != state->data) {
        mx_error_set("the snapshot is of a state with other data");
        return mx_snapshot_fail(snapshot);
    }
    describe_inventory(&state->inventory, snapshot);
    MX_SNAPSHOT_ARRAY(snapshot, state->flags, state->flag_count, state->flag_capacity);
    MX_SNAPSHOT_FIELD(snapshot, state->quest_count);
    mx_snapshot_field(snapshot, "state->quests", state->quests, (size_t)state->quest_count * sizeof *state->quests);
    bool ok = MX_SNAPSHOT_FIELD(snapshot, state->event_count);
    for (int i = 0; ok && i < state->event_count; i++) {
        MxRpgEvent *event = &state->events[(state->first_event + i) % MX_RPG_MAX_EVENTS];
        ok = mx_snapshot_field(snapshot, "state->events", event, sizeof *event);
    }
    return ok;
}

bool mx_conversation_snapshot(MxConversation *conversation, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(conversation) || !MX_NOT_NULL(snapshot)) return false;
    // It points into its dialogue, which is somewhere else each time that it is loaded. Its numbers are compared.
    mx_snapshot_field(snapshot, "conversation", conversation, sizeof *conversation);
    mx_snapshot_skip_comparison(snapshot);
    MX_SNAPSHOT_FIELD(snapshot, conversation->speed);
    MX_SNAPSHOT_FIELD(snapshot, conversation->next);
    MX_SNAPSHOT_FIELD(snapshot, conversation->pending);
    MX_SNAPSHOT_FIELD(snapshot, conversation->line.revealed);
    return MX_SNAPSHOT_FIELD(snapshot, conversation->line.choice_count);
}

static void describe_entity(MxRpgEntity *entity, const char *name, MxSnapshot *snapshot) {
    const MxTileObject *object = entity->object;
    mx_snapshot_field(snapshot, name, entity, sizeof *entity);
    entity->object = object;
    MxRpgEntity *copy = mx_snapshot_last_copy(snapshot);
    if (!copy) return;
    copy->object = NULL;
    MX_CLEAR_PADDING(*copy, walker.is_moving, animator);
    MX_CLEAR_PADDING(copy->animator, flip, time);
    MX_CLEAR_END_PADDING(*copy, is_scripted);
}

static void retain_stage(void *stage) {
    ((Stage *)stage)->owner_count++;
}

static void release_stage(void *stage) {
    mxi_stage_release(stage);
}

static void describe_stage(Stage *stage, MxSnapshot *snapshot) {
    if (stage->map) mx_tilemap_snapshot(stage->map, snapshot);
    for (int i = 0; i < stage->actor_count; i++) {
        Actor *actor = &stage->actors[i];
        describe_entity(&actor->entity, "RPG world's entities", snapshot);
        MX_SNAPSHOT_FIELD(snapshot, actor->is_touched);
        MX_SNAPSHOT_FIELD(snapshot, actor->heading);
        MX_SNAPSHOT_FIELD(snapshot, actor->wander_timer);
    }
}

bool mx_rpg_world_snapshot(MxRpgWorld *world, MxSnapshot *snapshot) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(snapshot) || !mx_rpg_state_snapshot(world->desc.state, snapshot))
        return false;
    int door = world->door ? (int)(world->door - world->stage->actors) : -1;
    mx_snapshot_field(snapshot, "world->door", &door, sizeof door);
    if (!mx_snapshot_reference(snapshot, "world->stage", &world->stage, retain_stage, release_stage)) return false;
    world->door = door >= 0 ? &world->stage->actors[door] : NULL;
    mx_conversation_snapshot(&world->conversation, snapshot);
    describe_stage(world->stage, snapshot);
    describe_entity(&world->player, "RPG world's player", snapshot);
    MX_SNAPSHOT_FIELD(snapshot, world->random);
    return MX_SNAPSHOT_FIELD(snapshot, world->fade);
}
