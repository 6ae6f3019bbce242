// Turning a map's objects into entities. Every mistake in their properties is found here, not in play.
#include "stage.h"

#include <manx/content/content_manager.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/path.h>
#include <manx/tilemap/map_asset.h>

#include <stdio.h>
#include <string.h>

#define DEFAULT_WANDER_SPEED 24.0f

typedef struct ActorClass {
    const char *name;
    Activation activation;
    bool blocks, once, vanishes;
} ActorClass;

static ActorClass class_of(const MxTileObject *object) {
    static const ActorClass CLASSES[] = {
        {"npc", ACTIVATION_USE, .blocks = true},
        {"sign", ACTIVATION_USE, .blocks = true},
        {"chest", ACTIVATION_USE, .blocks = true, .once = true},
        {"lock", ACTIVATION_USE, .blocks = true, .once = true, .vanishes = true},
        {"door", .activation = ACTIVATION_TOUCH},
        {"trigger", .activation = ACTIVATION_TOUCH},
        {"pickup", ACTIVATION_TOUCH, .once = true, .vanishes = true},
    };
    for (int i = 0; i < MX_COUNT_OF(CLASSES); i++) {
        if (mx_text_equals_ignore_case(mx_text(object->class_name), CLASSES[i].name)) return CLASSES[i];
    }
    return (ActorClass){.vanishes = true};
}

// A property's text; NULL if it is absent or blank, as Tiled leaves those of a class that are not filled in.
static const char *text_of(const MxTileProperties *properties, const char *name) {
    const char *text = mx_tile_properties_string(properties, name, NULL);
    return mx_text_trim(mx_text(text)).size > 0 ? text : NULL;
}

// The content name of a file that the map names.
static const char *name_beside(Stage *stage, const char *file) {
    char *joined = mx_path_beside(stage->name, file);
    const char *name = joined ? mx_arena_copy_text(&stage->arena, mx_text(joined)) : NULL;
    mx_free(joined);
    return name;
}

const MxDialogue *mxi_stage_dialogue(Stage *stage, const MxRpgWorldDesc *desc, const char *name) {
    if (!name) {
        const char *file = stage->map ? text_of(&stage->map->properties, "dialogue") : NULL;
        if (!file) mx_error_set("no file is named by a \"dialogue\" property");
        char *joined = file ? mx_path_beside(stage->name, file) : NULL;
        const MxDialogue *dialogue = joined ? mxi_stage_dialogue(stage, desc, joined) : NULL;
        mx_free(joined);
        return dialogue;
    }
    for (int i = 0; i < stage->dialogue_count; i++) {
        if (strcmp(stage->dialogues[i].name, name) == 0) return stage->dialogues[i].dialogue;
    }
    StageDialogue entry = {.name = mx_arena_copy_text(&stage->arena, mx_text(name))};
    if (!entry.name || !MX_ARRAY_RESERVE(stage->dialogues, stage->dialogue_capacity, stage->dialogue_count + 1))
        return NULL;
    entry.dialogue = mx_dialogue_load(desc->content, name, mx_rpg_state_data(desc->state));
    if (entry.dialogue) stage->dialogues[stage->dialogue_count++] = entry;
    return entry.dialogue;
}

static bool read_speech(Stage *stage, const MxRpgWorldDesc *desc, Actor *actor) {
    const MxTileProperties *properties = &actor->object->properties;
    const char *file = text_of(properties, "dialogue");
    actor->talk = text_of(properties, "talk");
    actor->refusal = text_of(properties, "else");
    actor->talks = actor->talk || (file && !actor->refusal);
    if (!actor->talks && !actor->refusal) return true;
    const char *name = file ? name_beside(stage, file) : NULL;
    actor->dialogue = file && !name ? NULL : mxi_stage_dialogue(stage, desc, name);
    if (!actor->dialogue) return false;
    for (int i = 0; i < 2; i++) {
        const char *label = i == 0 ? actor->talk : actor->refusal;
        if (label && !mx_dialogue_has_label(actor->dialogue, label))
            return mx_error_set("its dialogue has no label \"%s\"", label);
    }
    return true;
}

static bool read_behaviour(Stage *stage, const MxRpgData *data, Actor *actor) {
    const MxTileProperties *properties = &actor->object->properties;
    ActorClass defaults = class_of(actor->object);
    actor->entity.blocks = mx_tile_properties_bool(properties, "blocks", defaults.blocks);
    actor->once = mx_tile_properties_bool(properties, "once", defaults.once);
    actor->vanishes = defaults.vanishes;
    actor->activation = defaults.activation;
    const char *activate = text_of(properties, "activate");
    if (activate) {
        static const char *const WAYS[] = {"none", "use", "touch"};
        int way = 0;
        while (way < MX_COUNT_OF(WAYS) && !mx_text_equals_ignore_case(mx_text(activate), WAYS[way])) way++;
        if (way == MX_COUNT_OF(WAYS))
            return mx_error_set("activate is \"%s\", but should be use, touch or none", activate);
        actor->activation = (Activation)way;
    }
    actor->present = text_of(properties, "present");
    actor->condition = text_of(properties, "if");
    actor->effects = text_of(properties, "do");
    actor->spawn = text_of(properties, "to");
    const char *map = text_of(properties, "map");
    actor->map = map ? name_beside(stage, map) : actor->spawn ? stage->name : NULL;
    return (!map || actor->map) && mx_rpg_check_condition(data, actor->present) &&
           mx_rpg_check_condition(data, actor->condition) && mx_rpg_check_effects(data, actor->effects);
}

static bool read_body(const Stage *stage, const MxRpgWorldDesc *desc, const MxTileLayer *layer, Actor *actor) {
    const MxTileProperties *properties = &actor->object->properties;
    MxWalker *walker = &actor->entity.walker;
    MxRectF box = mx_tilemap_object_bounds(stage->map, layer, actor->object);
    walker->position = actor->home = mx_rectf_center(box);
    walker->size = box.width > 0 || box.height > 0 ? mx_vec2(box.width, box.height) : desc->player_size;
    walker->speed = mx_tile_properties_float(properties, "speed", DEFAULT_WANDER_SPEED);
    actor->wander = mx_tile_properties_float(properties, "wander", 0);
    const MxTileset *tileset = mx_tilemap_tileset_of(stage->map, actor->object->gid, NULL);
    int used_tile = mx_tile_properties_int(properties, "used_tile", -1);
    actor->used_gid = actor->object->gid;
    if (tileset && used_tile >= 0) {
        actor->used_gid =
            (actor->used_gid & ~MX_TILE_GID_MASK) | ((tileset->first_gid + (uint32_t)used_tile) & MX_TILE_GID_MASK);
    }
    const char *sheet = text_of(properties, "sheet"), *facing = text_of(properties, "facing");
    actor->entity.animator.sheet = sheet ? mx_rpg_data_sheet(mx_rpg_state_data(desc->state), sheet) : NULL;
    if (sheet && !actor->entity.animator.sheet) return mx_error_set("there is no sheet \"%s\"", sheet);
    return !facing || mx_facing_from_name(mx_text(facing), &walker->facing);
}

// A value of the wrong form would otherwise read as the default.
static bool check_forms(const MxTileProperties *properties) {
    static const char *const NAMES[] = {"blocks", "once", "wander", "speed", "used_tile"};
    for (int i = 0; i < MX_COUNT_OF(NAMES); i++) {
        const char *name = NAMES[i], *text = text_of(properties, name);
        bool wants_bool = i < 2;
        bool is_good = wants_bool ? mx_tile_properties_bool(properties, name, false) ==
                                        mx_tile_properties_bool(properties, name, true)
                                  : mx_tile_properties_float(properties, name, -1) >= 0;
        if (text && !is_good)
            return mx_error_set("%s is \"%s\", but should be %s", name, text,
                                wants_bool ? "true or false" : "a number from 0");
    }
    return true;
}

static bool add_actor(Stage *stage, const MxRpgWorldDesc *desc, const MxTileLayer *layer, MxTileObject *object) {
    Actor *actor = &stage->actors[stage->actor_count++];
    *actor = (Actor){.entity = {.object = object, .color = MX_COLOR_WHITE}, .object = object, .as_loaded = *object};
    char flag[2 * MX_RPG_NAME_SIZE];
    // Old files give objects no ids.
    snprintf(flag, sizeof flag, "%s#%d", stage->name, object->id ? object->id : -stage->actor_count);
    if (!mxi_name_fold(mx_text(flag), &actor->flag))
        return mx_error_set_at(stage->map->path, 0, "the map's name is too long");
    if (check_forms(&object->properties) && read_body(stage, desc, layer, actor) &&
        read_behaviour(stage, mx_rpg_state_data(desc->state), actor) && read_speech(stage, desc, actor)) {
        return true;
    }
    return mx_error_set_at(stage->map->path, 0, "object %d (%s \"%s\"): %s", object->id, object->class_name,
                           object->name, mx_error());
}

// The name without its extension, so that every way of naming a map gives the same flags.
static const char *plain_name(Stage *stage, const char *name) {
    char *joined = mx_path_join("", name);
    MxText text = mx_text(joined);
    for (const char *const *known = MX_ASSET_TILEMAP.extensions; joined && *known; known++) {
        if (mx_text_equals_ignore_case(mx_text(mx_path_extension(joined)), *known)) text.size -= strlen(*known);
    }
    const char *plain = joined ? mx_arena_copy_text(&stage->arena, text) : NULL;
    mx_free(joined);
    return plain;
}

static bool fill(Stage *stage, const MxRpgWorldDesc *desc, const char *name) {
    if (!name || !*name) return mx_error_set("no map is named");
    stage->name = plain_name(stage, name);
    MxTilemap *map = stage->map =
        stage->name ? mx_content_read_asset(desc->content, &MX_ASSET_TILEMAP, name, NULL).pointer : NULL;
    if (!map) return false;
    size_t count = 1;
    for (const MxTileLayer *layer = map->layers; layer && layer < map->layers + map->layer_count; layer++) {
        for (int i = 0; i < layer->object_count; i++) count += *layer->objects[i].class_name != '\0';
    }
    stage->actors = mx_arena_alloc(&stage->arena, count, sizeof *stage->actors);
    stage->boxes = mx_arena_alloc(&stage->arena, count, sizeof *stage->boxes);
    if (!stage->actors || !stage->boxes) return false;
    for (const MxTileLayer *layer = map->layers; layer && layer < map->layers + map->layer_count; layer++) {
        for (int i = 0; i < layer->object_count; i++) {
            if (*layer->objects[i].class_name && !add_actor(stage, desc, layer, &layer->objects[i])) return false;
        }
    }
    return true;
}

Stage *mxi_stage_create(void) {
    Stage *stage = mx_alloc(1, sizeof *stage);
    if (stage) stage->owner_count = 1;
    return stage;
}

Stage *mxi_stage_load(const MxRpgWorldDesc *desc, const char *name) {
    Stage *stage = mxi_stage_create();
    if (!stage || fill(stage, desc, name)) return stage;
    mxi_stage_release(stage);
    return NULL;
}

void mxi_stage_release(Stage *stage) {
    if (!stage || --stage->owner_count > 0) return;
    for (int i = 0; i < stage->dialogue_count; i++) mx_dialogue_destroy(stage->dialogues[i].dialogue);
    mx_free(stage->dialogues);
    mx_asset_destroy(&MX_ASSET_TILEMAP, (MxAsset){.pointer = stage->map});
    mx_arena_free(&stage->arena);
    mx_free(stage);
}
