// Play on a map: walking, wandering, and what objects do.
#include "progress.h"
#include "stage.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#define DEFAULT_PLAYER_SIZE mx_vec2(10, 8)
#define DEFAULT_PLAYER_SPEED 80.0f
#define CORNER_SLIDE_SHARE 0.5f // of the player's width
#define REACH_SHARE 0.75f       // of a tile: how far ahead the action button works
#define WANDER_MIN_SECONDS 0.6f
#define WANDER_MAX_SECONDS 2.0f

MxRpgWorld *mx_rpg_world_create(const MxRpgWorldDesc *desc) {
    if (!desc || !desc->content || !desc->state) {
        mx_error_misuse("mx_rpg_world_create: it needs a content manager and a state");
        return NULL;
    }
    const MxSpriteSheet *sheet = desc->player_sheet ? mx_rpg_data_sheet(desc->state->data, desc->player_sheet) : NULL;
    if (desc->player_sheet && !sheet) {
        mx_error_set("there is no sheet \"%s\" for the player", desc->player_sheet);
        return NULL;
    }
    MxRpgWorld *world = mx_alloc(1, sizeof *world);
    if (!world) return NULL;
    world->desc = *desc;
    world->random = mx_random(desc->seed);
    if (desc->player_size.x <= 0 || desc->player_size.y <= 0) world->desc.player_size = DEFAULT_PLAYER_SIZE;
    world->player = (MxRpgEntity){.animator.sheet = sheet, .color = MX_COLOR_WHITE, .is_present = true, .blocks = true};
    world->player.walker = (MxWalker){
        .size = world->desc.player_size,
        .speed = desc->player_speed > 0 ? desc->player_speed : DEFAULT_PLAYER_SPEED,
        .corner_slide = world->desc.player_size.x * CORNER_SLIDE_SHARE,
    };
    world->stage = mxi_stage_create();
    if (world->stage) return world;
    mx_free(world);
    return NULL;
}

void mx_rpg_world_destroy(MxRpgWorld *world) {
    if (world) mxi_stage_release(world->stage);
    mx_free(world);
}

static void animate(MxRpgEntity *entity, float seconds) {
    MxSpriteAnimator *animator = &entity->animator;
    MxFacing facing = entity->walker.facing;
    if (entity->is_scripted || (entity->is_used && mx_sprite_animator_play(animator, "used", facing)) ||
        (entity->walker.is_moving && mx_sprite_animator_play(animator, "walk", facing)) ||
        mx_sprite_animator_play(animator, "idle", facing)) {
        mx_sprite_animator_update(animator, seconds);
    } else if (mx_sprite_animator_play(animator, "walk", facing)) {
        animator->time = 0; // a sheet with no idle clip stands in the first frame of its walk
    }
}

// Brings each entity, and its object in the map, into line with the flags.
static void refresh(MxRpgWorld *world, float seconds) {
    for (Actor *actor = world->stage->actors; actor < world->stage->actors + world->stage->actor_count; actor++) {
        MxRpgEntity *entity = &actor->entity;
        entity->is_used = mx_rpg_state_flag(world->desc.state, actor->flag.string) != 0;
        entity->is_present = !entity->is_removed && !(entity->is_used && actor->vanishes) &&
                             mx_rpg_state_test(world->desc.state, actor->present);
        // A tile object that has a sheet is only its stand-in in the editor.
        actor->object->visible = entity->is_present && actor->as_loaded.visible && !entity->animator.sheet;
        actor->object->solidity = entity->is_present ? actor->as_loaded.solidity : MX_TILE_SOLIDITY_PASSABLE;
        actor->object->gid = entity->is_used ? actor->used_gid : actor->as_loaded.gid;
        animate(entity, seconds);
    }
    animate(&world->player, seconds);
}

static bool touches(const Actor *actor, MxRectF box) {
    return actor->entity.is_present &&
           mx_rectf_intersects(
               box, mx_rectf_inflate(mx_walker_box(&actor->entity.walker), actor->entity.blocks, actor->entity.blocks));
}

void mxi_world_set_stage(MxRpgWorld *world, Stage *stage, bool is_arrival) {
    static atomic_uint_fast64_t last_id;
    mx_conversation_stop(&world->conversation);
    mxi_stage_release(world->stage);
    world->stage = stage;
    world->stage->id = ++last_id;
    world->door = NULL;
    world->player.walker.is_moving = false;
    refresh(world, 0);
    for (Actor *actor = stage->actors; actor < stage->actors + stage->actor_count; actor++) {
        actor->is_touched = (actor->map || !is_arrival) && touches(actor, mx_walker_box(&world->player.walker));
        if (actor->entity.is_used && actor->entity.animator.clip && actor->entity.animator.clip->once) {
            actor->entity.animator.time = INFINITY; // a chest that was opened earlier does not open again
        }
    }
    mxi_rpg_state_post(world->desc.state, MX_RPG_EVENT_TYPE_MAP, stage->name, mx_text(""), 0);
}

static bool place_player(MxRpgWorld *world, const MxTilemap *map, const char *spawn) {
    const MxTileLayer *layer;
    const MxTileObject *object = mx_tilemap_find_object(map, spawn, &layer);
    if (!object) return mx_error_set_at(map->path, 0, "there is no object named \"%s\" to put the player on", spawn);
    const char *facing = mx_tile_properties_string(&object->properties, "facing", "");
    if (*facing && !mx_facing_from_name(mx_text(facing), &world->player.walker.facing))
        return mxi_error_place(map->path, 0);
    world->player.walker.position = mx_rectf_center(mx_tilemap_object_bounds(map, layer, object));
    return true;
}

bool mx_rpg_world_enter(MxRpgWorld *world, const char *map, const char *spawn) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(map)) return false;
    Stage *stage = mxi_stage_load(&world->desc, map);
    if (!stage || !place_player(world, stage->map, spawn ? spawn : "start")) {
        mxi_stage_release(stage);
        return false;
    }
    mxi_world_set_stage(world, stage, true);
    return true;
}

const MxTileObstacles *mx_rpg_world_obstacles(MxRpgWorld *world, const MxRpgEntity *mover) {
    if (!MX_NOT_NULL(world)) return NULL;
    const Stage *stage = world->stage;
    int count = 0;
    for (int i = 0; stage->map && i <= stage->actor_count; i++) {
        const MxRpgEntity *entity = i < stage->actor_count ? &stage->actors[i].entity : &world->player;
        if (entity != mover && entity->blocks && entity->is_present)
            stage->boxes[count++] = mx_walker_box(&entity->walker);
    }
    world->obstacles = (MxTileObstacles){stage->boxes, count, .map_edges = true};
    return &world->obstacles;
}

// Alternately rests and walks a straight line, stopping at anything in the way or at the edge of its range.
static void wander(MxRpgWorld *world, Actor *actor, float seconds) {
    MxWalker *walker = &actor->entity.walker;
    actor->wander_timer -= seconds;
    if (actor->wander_timer <= 0) {
        actor->wander_timer = mx_random_float(&world->random, WANDER_MIN_SECONDS, WANDER_MAX_SECONDS);
        MxFacing facing = (MxFacing)(2 * mx_random_int(&world->random, 0, MX_FACING_COUNT / 2));
        actor->heading = mx_vec2_length_squared(actor->heading) > 0 ? mx_vec2(0, 0) : mx_facing_to_vec2(facing);
    }
    float distance =
        mx_vec2_distance(mx_vec2_add_scaled(walker->position, actor->heading, walker->speed * seconds), actor->home);
    if (distance > actor->wander && distance > mx_vec2_distance(walker->position, actor->home))
        actor->heading = mx_vec2(0, 0);
    if (mx_walker_step(walker, actor->heading, seconds, world->stage->map,
                       mx_rpg_world_obstacles(world, &actor->entity))
            .hit) {
        actor->heading = mx_vec2(0, 0);
    }
}

static void play(MxRpgWorld *world, MxVec2 direction, float seconds) {
    MxWalker *player = &world->player.walker;
    MxRectF before = mx_walker_box(player);
    mx_walker_step(player, direction, seconds, world->stage->map, mx_rpg_world_obstacles(world, &world->player));
    MxRectF path = mx_rectf_union(before, mx_walker_box(player));
    for (Actor *actor = world->stage->actors; actor < world->stage->actors + world->stage->actor_count; actor++) {
        if (actor->wander > 0 && actor->entity.is_present && !actor->entity.is_scripted) wander(world, actor, seconds);
        if (actor->activation != ACTIVATION_TOUCH || mx_rpg_world_is_busy(world)) continue;
        bool was_touched = actor->is_touched;
        actor->is_touched = touches(actor, path);
        if (actor->is_touched && !was_touched) mx_rpg_world_activate(world, &actor->entity);
    }
}

// Darkens, goes through the door, and clears again.
static bool travel(MxRpgWorld *world, float seconds) {
    float step = world->desc.fade_seconds > 0 ? seconds / world->desc.fade_seconds : 1;
    world->fade = mx_move_toward(world->fade, world->door ? 1 : 0, step);
    const Actor *door = world->door;
    if (!door || world->fade < 1) return true;
    world->door = NULL;
    if (world->desc.fade_seconds <= 0) world->fade = 0;
    return mx_rpg_world_enter(world, door->map, door->spawn);
}

bool mx_rpg_world_update(MxRpgWorld *world, MxVec2 direction, float seconds) {
    if (!MX_NOT_NULL(world)) return false;
    if (!world->stage->map) return mx_error_misuse("mx_rpg_world_update: no map has been entered");
    seconds = isfinite(seconds) ? mx_math_fmax(seconds, 0) : 0;
    refresh(world, 0);
    if (mx_rpg_world_is_busy(world)) {
        world->player.walker.is_moving = false;
        for (int i = 0; i < world->stage->actor_count; i++) world->stage->actors[i].entity.walker.is_moving = false;
        mx_conversation_update(&world->conversation, seconds);
    } else {
        play(world, direction, seconds);
    }
    bool ok = mx_conversation_line(&world->conversation) || travel(world, seconds);
    refresh(world, seconds);
    return ok;
}

bool mx_rpg_world_is_busy(const MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return false;
    return mx_conversation_line(&world->conversation) || world->door || world->fade > 0;
}

float mx_rpg_world_fade(const MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return 0;
    return world->fade;
}

static bool is_ready(const Actor *actor) {
    return actor->entity.is_present && !actor->entity.is_removed && !actor->entity.is_used;
}

MxRpgEntity *mx_rpg_world_target(MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return NULL;
    if (!world->stage->map || mx_rpg_world_is_busy(world)) return NULL;
    const MxWalker *player = &world->player.walker;
    MxVec2 reach =
        mx_vec2_scale(mx_facing_to_vec2(player->facing), (float)world->stage->map->tile_height * REACH_SHARE);
    MxRectF area = mx_rectf_union(mx_walker_box(player), mx_rectf_offset(mx_walker_box(player), reach));
    MxVec2 hand = mx_vec2_add(player->position, reach);
    MxRpgEntity *best = NULL;
    for (Actor *actor = world->stage->actors; actor < world->stage->actors + world->stage->actor_count; actor++) {
        const MxWalker *walker = &actor->entity.walker;
        if (actor->activation != ACTIVATION_USE || !is_ready(actor) ||
            !mx_rectf_intersects(area, mx_walker_box(walker)))
            continue;
        if (!best || mx_vec2_distance(hand, walker->position) < mx_vec2_distance(hand, best->walker.position))
            best = &actor->entity;
    }
    return best;
}

bool mx_rpg_world_mark_used(MxRpgWorld *world, MxRpgEntity *entity) {
    if (!MX_NOT_NULL(world)) return false;
    if (!entity || !entity->object)
        return mx_error_misuse("mx_rpg_world_mark_used: that is not one of the map's entities");
    bool ok = mx_rpg_state_set_flag(world->desc.state, ((Actor *)entity)->flag.string, 1);
    refresh(world, 0);
    return ok;
}

bool mx_rpg_world_activate(MxRpgWorld *world, MxRpgEntity *entity) {
    if (!MX_NOT_NULL(world)) return false;
    const Actor *actor = entity && entity->object ? (Actor *)entity : NULL;
    if (!actor || !is_ready(actor)) return mx_error_set("there is nothing to activate");
    MxRpgState *state = world->desc.state;
    const MxTileObject *object = actor->object;
    if (actor->activation == ACTIVATION_USE && !actor->once) {
        MxVec2 towards = mx_vec2_subtract(world->player.walker.position, entity->walker.position);
        towards = fabsf(towards.x) > fabsf(towards.y) ? mx_vec2(towards.x, 0) : mx_vec2(0, towards.y);
        entity->walker.facing = mx_facing_from_vec2(towards, entity->walker.facing);
    }
    bool is_allowed = mx_rpg_state_test(state, actor->condition);
    if (!is_allowed || !mx_rpg_state_can_apply(state, actor->effects)) {
        mxi_rpg_state_post(state, is_allowed ? MX_RPG_EVENT_TYPE_REFUSED : MX_RPG_EVENT_TYPE_LOCKED, object->class_name,
                           mx_text(is_allowed ? mx_error() : object->name), object->id);
        if (actor->refusal) mx_conversation_start(&world->conversation, actor->dialogue, actor->refusal, state);
        return mx_error_set("the %s is refused", object->class_name);
    }
    mxi_rpg_state_post(state, MX_RPG_EVENT_TYPE_OBJECT, object->class_name, mx_text(object->name), object->id);
    if (!mx_rpg_state_apply(state, actor->effects) || (actor->once && !mx_rpg_world_mark_used(world, entity)))
        return false;
    if (actor->map) world->door = actor;
    return !actor->talks || mx_conversation_start(&world->conversation, actor->dialogue, actor->talk, state);
}

bool mx_rpg_world_talk(MxRpgWorld *world, const char *dialogue, const char *label) {
    if (!MX_NOT_NULL(world)) return false;
    const MxDialogue *file = mxi_stage_dialogue(world->stage, &world->desc, dialogue);
    return file && mx_conversation_start(&world->conversation, file, label, world->desc.state);
}

MxConversation *mx_rpg_world_conversation(MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return NULL;
    return &world->conversation;
}

MxRpgState *mx_rpg_world_state(const MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return NULL;
    return world->desc.state;
}

MxTilemap *mx_rpg_world_map(const MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return NULL;
    return world->stage->map;
}

const char *mx_rpg_world_map_name(const MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return "";
    return world->stage->name ? world->stage->name : "";
}

MxRpgEntity *mx_rpg_world_player(MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return NULL;
    return &world->player;
}

int mx_rpg_world_entity_count(const MxRpgWorld *world) {
    if (!MX_NOT_NULL(world)) return 0;
    return world->stage->actor_count;
}

MxRpgEntity *mx_rpg_world_entity_at(MxRpgWorld *world, int index) {
    if (!MX_NOT_NULL(world)) return NULL;
    return index >= 0 && index < world->stage->actor_count ? &world->stage->actors[index].entity : NULL;
}

MxRpgEntity *mx_rpg_world_find_entity(MxRpgWorld *world, const char *name) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(name)) return NULL;
    for (int i = 0; i < world->stage->actor_count; i++) {
        if (strcmp(world->stage->actors[i].object->name, name) == 0) return &world->stage->actors[i].entity;
    }
    return NULL;
}
