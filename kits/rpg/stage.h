// One loaded map with its entities, and the world around it.
#ifndef MANX_KITS_RPG_STAGE_H
#define MANX_KITS_RPG_STAGE_H

#include "name.h"

#include <manx/core/random.h>
#include <manx/rpg/world.h>

typedef enum Activation {
    ACTIVATION_NONE,
    ACTIVATION_USE,
    ACTIVATION_TOUCH,
} Activation;

// An entity with what its object's properties say.
typedef struct Actor {
    MxRpgEntity entity; // first, so that the two convert
    MxTileObject *object;
    MxTileObject as_loaded;
    Name flag;
    Activation activation;
    bool once, vanishes;
    const char *present, *condition, *effects; // or NULL
    const char *talk, *refusal;                // labels, or NULL
    const MxDialogue *dialogue;
    bool talks;
    const char *map, *spawn; // or NULL
    uint32_t used_gid;

    bool is_touched;
    MxVec2 home, heading;
    float wander, wander_timer;
} Actor;

typedef struct StageDialogue {
    const char *name;
    MxDialogue *dialogue;
} StageDialogue;

typedef struct Stage {
    int owner_count; // the world, and snapshots
    uint64_t id;     // differs for every map that any world has entered
    const char *name;
    MxTilemap *map;
    Actor *actors;
    int actor_count;
    MxRectF *boxes; // room for every actor's and the player's
    StageDialogue *dialogues;
    int dialogue_count, dialogue_capacity;
    MxArena arena;
} Stage;

struct MxRpgWorld {
    MxRpgWorldDesc desc;
    Stage *stage; // at first one with no map
    MxRpgEntity player;
    MxConversation conversation;
    MxTileObstacles obstacles;
    MxRandom random;
    const Actor *door; // that the player is going through
    float fade;
};

// stage.c

// A stage with one owner: empty, or of a map. NULL on failure.
Stage *mxi_stage_create(void);
Stage *mxi_stage_load(const MxRpgWorldDesc *desc, const char *name);

// Gives up one owner's share. NULL is allowed.
void mxi_stage_release(Stage *stage);

// A dialogue by content name, or the map's for NULL, loaded once. NULL on failure.
const MxDialogue *mxi_stage_dialogue(Stage *stage, const MxRpgWorldDesc *desc, const char *name);

// world.c

// Makes the stage the world's, with the player already placed. Triggers under the player fire only on arrival.
void mxi_world_set_stage(MxRpgWorld *world, Stage *stage, bool is_arrival);

#endif
