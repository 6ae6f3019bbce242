// Players take the items that they touch.
#include "world.h"

#define PICK_UP_DEPTH 8.0f // how far below its feet a player reaches

static bool is_within_reach(const MxRetroActorState *player, const MxRetroActorState *item) {
    float rise = item->position.z - player->position.z, reach = player->radius + item->radius;
    return mx_vec2_distance_squared(mx_vec3_xy(player->position), mx_vec3_xy(item->position)) < reach * reach &&
           rise <= player->height && rise >= -item->height - PICK_UP_DEPTH;
}

// The item in reach that has the lowest slot within a range.
typedef struct Search {
    const MxRetroActorState *player;
    int first_slot, end_slot;
    const Actor *found;
} Search;

static void consider_item(const Actor *item, void *user) {
    Search *search = user;
    int slot = actor_slot(item);
    if (slot >= search->first_slot && slot < (search->found ? actor_slot(search->found) : search->end_slot) &&
        item->state.flags & MX_RETRO_ACTOR_PICK_UP && is_within_reach(search->player, &item->state))
        search->found = item;
}

static void give_keys(MxRetroActorState *player, const MxRetroThingKind *kind) {
    unsigned *same = kind->is_skull_key ? &player->skull_only_keys : &player->card_only_keys;
    unsigned *other = kind->is_skull_key ? &player->card_only_keys : &player->skull_only_keys;
    *same |= kind->keys & ~player->keys;
    *other &= ~kind->keys;
    player->keys |= kind->keys;
}

// A callback may move the actors in memory, so they are found again after each.
void mxi_retro_pick_things_up(MxRetroWorld *world, MxRetroActor handle) {
    Search search = {.end_slot = world->actors.slot_count};
    for (const Actor *toucher; (toucher = find_actor(world, handle));) {
        search.player = &toucher->state;
        search.found = NULL;
        Point at = actor_point(toucher);
        double radius = fabsf(toucher->state.radius);
        mxi_retro_grid_visit(world, (Point){at.x - radius, at.y - radius}, (Point){at.x + radius, at.y + radius},
                             consider_item, &search);
        if (!search.found) return;
        Actor item = *search.found;
        search.first_slot = actor_slot(&item) + 1;
        const MxRetroThingKind *kind = item.state.kind;
        MxRetroActor taker = toucher->is_doll ? world->player : handle;
        if (!find_actor(world, taker)) return;
        bool is_taken = !kind->pick_up || kind->pick_up(world, item.handle, taker, world->desc.user);
        Actor *player = find_actor(world, taker);
        if (!is_taken || !player) continue;
        give_keys(&player->state, kind);
        MxRetroEvent *event =
            mxi_retro_emit(world, MX_RETRO_EVENT_TYPE_PICK_UP, mx_vec3_xy(item.state.position), player);
        event->kind = kind;
        event->keys = kind->keys;
        mx_retro_actor_destroy(world, item.handle);
    }
}
