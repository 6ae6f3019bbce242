// The current map with the player and all that its Tiled objects stand for. It needs no graphics device.
//
// Each object that has a class becomes an entity. The class gives the defaults:
//     npc, sign  used with the action button; blocks       door, trigger  set off by walking in
//     chest      as npc, once                              pickup         as trigger, once, and then gone
//     lock       as chest, and then gone                   any other      the game's own; gone once it is marked used
// Its properties say what it does, in this order:
//     present    a condition for its being there           do             effects
//     if         a condition for activating it             talk           a label in `dialogue`
//     else       a label to show when that is refused      map, to        a map to go to, and an object's name in it
// Others: dialogue (a file; default the map's property), activate (use, touch or none), once, blocks, sheet, facing,
// wander (pixels), speed, used_tile (an id in a tile object's tileset). Files are relative to the map's file.
#ifndef MANX_RPG_WORLD_H
#define MANX_RPG_WORLD_H

#include <manx/rpg/animation.h>
#include <manx/rpg/dialogue.h>
#include <manx/storage/storage_container.h>

MX_BEGIN_DECLS

typedef struct MxRpgWorld MxRpgWorld;

// The player, or an object of the map. It lasts until the next MX_RPG_EVENT_TYPE_MAP; the player, as long as the world.
typedef struct MxRpgEntity {
    const MxTileObject *object; // its id, name, class and properties; NULL for the player
    MxWalker walker;            // its place and box: a point object has the player's size
    MxSpriteAnimator animator;  // of its `sheet`: the world plays "idle", "walk" and "used"
    MxColor color;              // premultiplied, for flashes and fades
    bool is_present;            // read only
    bool is_used;               // read only: it is `once` and has been activated
    bool is_removed;            // set it to take the entity away until the map is entered again
    bool blocks;
    // Set it while the game plays the entity's clips; the world then neither picks them nor wanders it.
    bool is_scripted;
} MxRpgEntity;

typedef struct MxRpgWorldDesc {
    MxContentManager *content; // for maps and dialogue
    MxRpgState *state;         // both must outlive the world
    const char *player_sheet;  // may be NULL
    MxVec2 player_size;        // default 10x8
    float player_speed;        // default 80
    float fade_seconds;        // out, and again in, at a door; 0 goes through at once
    uint64_t seed;             // for wandering
} MxRpgWorldDesc;

// A world with no map yet. NULL on failure.
MX_API MxRpgWorld *mx_rpg_world_create(const MxRpgWorldDesc *desc);

// NULL is allowed.
MX_API void mx_rpg_world_destroy(MxRpgWorld *world);

// Loads a map by content name, checks its objects' properties and dialogue, and puts the player on the object named
// `spawn` (NULL: "start"). On failure the world stays as it was.
MX_API bool mx_rpg_world_enter(MxRpgWorld *world, const char *map, const char *spawn);

// One step: walks the player in `direction`, moves the wanderers, and sets off triggers and doors. During a
// conversation or a fade only that goes on. False, with the world as it was, if a door's map cannot be entered.
MX_API bool mx_rpg_world_update(MxRpgWorld *world, MxVec2 direction, float seconds);

// Whether a conversation or a fade is holding the world still.
MX_API bool mx_rpg_world_is_busy(const MxRpgWorld *world);

// From 0 (clear) to 1 (dark), for the game to draw.
MX_API float mx_rpg_world_fade(const MxRpgWorld *world);

// The entity that the action button would use now, or NULL.
MX_API MxRpgEntity *mx_rpg_world_target(MxRpgWorld *world);

// Does what an entity's properties say, as using or touching it does. False if it is NULL, spent or refused.
MX_API bool mx_rpg_world_activate(MxRpgWorld *world, MxRpgEntity *entity);

// Remembers an entity as used, in the flag "MAP#ID": for a boss that stays dead.
MX_API bool mx_rpg_world_mark_used(MxRpgWorld *world, MxRpgEntity *entity);

// Starts a conversation from a file, by content name; NULL means the map's `dialogue`.
MX_API bool mx_rpg_world_talk(MxRpgWorld *world, const char *dialogue, const char *label);

// The conversation, for the game to draw, advance and choose in. The world updates it.
MX_API MxConversation *mx_rpg_world_conversation(MxRpgWorld *world);

// The state that it was made with; the map (NULL at first), which the game may change; and the map's content name.
MX_API MxRpgState *mx_rpg_world_state(const MxRpgWorld *world);
MX_API MxTilemap *mx_rpg_world_map(const MxRpgWorld *world);
MX_API const char *mx_rpg_world_map_name(const MxRpgWorld *world);

// The player, and the map's entities, present or not, in the file's order; NULL beyond the end or for no such name.
MX_API MxRpgEntity *mx_rpg_world_player(MxRpgWorld *world);
MX_API int mx_rpg_world_entity_count(const MxRpgWorld *world);
MX_API MxRpgEntity *mx_rpg_world_entity_at(MxRpgWorld *world, int index);
MX_API MxRpgEntity *mx_rpg_world_find_entity(MxRpgWorld *world, const char *name);

// What is in the way of `mover` (which may be NULL), for mx_walker_step: the map's edges and the other entities that
// block, the player among them. It lasts until the next call or update.
MX_API const MxTileObstacles *mx_rpg_world_obstacles(MxRpgWorld *world, const MxRpgEntity *mover);

// Write the state, the map's name and where everyone is into an object, or restore them. A conversation or a fade is
// not saved. A failed read changes nothing.
MX_API bool mx_rpg_world_write(const MxRpgWorld *world, MxSaveData *save);
MX_API bool mx_rpg_world_read(MxRpgWorld *world, const MxSaveData *save);

// The same with a file, for a game that has nothing to add.
MX_API bool mx_rpg_world_save(const MxRpgWorld *world, MxStorageContainer *container, const char *path);
MX_API bool mx_rpg_world_load(MxRpgWorld *world, const MxStorageContainer *container, const char *path);

// Saves or restores the whole world and its state, even in a conversation or a fade. The snapshot keeps the map in
// memory, so restoring reads no file, and pointers to the map and its entities mean again what they did.
MX_API bool mx_rpg_world_snapshot(MxRpgWorld *world, MxSnapshot *snapshot);

MX_END_DECLS

#endif
