// Where everyone is, in a save.
#include "progress.h"
#include "stage.h"

#include <manx/core/error.h>
#include <manx/storage/save_file.h>

#include <math.h>

static bool write_walker(MxSaveData *save, const MxWalker *walker) {
    return save && mx_save_data_set_vec2(save, "position", walker->position) &&
           mx_save_data_set_string(save, "facing", mx_facing_name(walker->facing));
}

static bool read_walker(const MxSaveData *save, MxWalker *walker) {
    walker->position = mx_save_data_vec2(save, "position", mx_vec2(NAN, NAN));
    if (!(mx_vec2_length(walker->position) <= MX_TILEMAP_MAX_PIXELS))
        return mx_error_set("the save has a bad position");
    return mx_facing_from_name(mx_text(mx_save_data_string(save, "facing", "")), &walker->facing);
}

// What never moves is left out, so that it goes where a later version of the map puts it.
static bool write_actor(MxSaveData *actors, const Actor *actor) {
    const MxRpgEntity *entity = &actor->entity;
    if (actor->wander <= 0 && !entity->is_removed && mx_vec2_equals(entity->walker.position, actor->home)) return true;
    MxSaveData *save = mx_save_data_set_object(actors, actor->flag.string);
    return write_walker(save, &entity->walker) && mx_save_data_set_bool(save, "removed", entity->is_removed) &&
           mx_save_data_set_vec2(save, "heading", actor->heading) &&
           mx_save_data_set_float(save, "timer", actor->wander_timer);
}

static bool read_actors(const MxSaveData *actors, const Stage *stage) {
    for (Actor *actor = stage->actors; actor < stage->actors + stage->actor_count; actor++) {
        const MxSaveData *save = mx_save_data_get(actors, actor->flag.string);
        if (!save) continue;
        if (!read_walker(save, &actor->entity.walker)) return false;
        actor->entity.is_removed = mx_save_data_bool(save, "removed", false);
        actor->heading = mx_save_data_vec2(save, "heading", mx_vec2(0, 0));
        actor->wander_timer = mx_save_data_float(save, "timer", 0);
    }
    return true;
}

bool mx_rpg_world_write(const MxRpgWorld *world, MxSaveData *save) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(save)) return false;
    if (!world->stage->map) return mx_error_misuse("mx_rpg_world_write: no map has been entered");
    if (!mx_rpg_state_write(world->desc.state, save)) return false;
    MxSaveData *root = mx_save_data_get(save, "rpg"), *actors = mx_save_data_set_object(root, "entities");
    bool ok = actors && write_walker(root, &world->player.walker) &&
              mx_save_data_set_string(root, "map", world->stage->name) &&
              mx_save_data_set_int64(root, "random", (int64_t)world->random.state);
    for (int i = 0; ok && i < world->stage->actor_count; i++) ok = write_actor(actors, &world->stage->actors[i]);
    return ok;
}

bool mx_rpg_world_read(MxRpgWorld *world, const MxSaveData *save) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(save)) return false;
    const MxSaveData *root = mx_save_data_get(save, "rpg");
    MxRpgState *state = mxi_rpg_state_from_save(world->desc.state, save);
    MxWalker player = world->player.walker;
    Stage *stage = NULL;
    if (state && read_walker(root, &player)) stage = mxi_stage_load(&world->desc, mx_save_data_string(root, "map", ""));
    if (!stage || !read_actors(mx_save_data_get(root, "entities"), stage)) {
        mxi_stage_release(stage);
        mx_rpg_state_destroy(state);
        return false;
    }
    mxi_rpg_state_replace(world->desc.state, state);
    world->player.walker = player;
    world->random.state = (uint64_t)mx_save_data_int64(root, "random", 0);
    world->fade = 0;
    mxi_world_set_stage(world, stage, false);
    return true;
}

bool mx_rpg_world_save(const MxRpgWorld *world, MxStorageContainer *container, const char *path) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(container) || !MX_NOT_NULL(path)) return false;
    MxSaveData *save = mx_save_data_create();
    bool ok = save && mx_rpg_world_write(world, save) && mx_storage_container_save(container, path, NULL, save);
    mx_save_data_destroy(save);
    return ok;
}

bool mx_rpg_world_load(MxRpgWorld *world, const MxStorageContainer *container, const char *path) {
    if (!MX_NOT_NULL(world) || !MX_NOT_NULL(container) || !MX_NOT_NULL(path)) return false;
    MxSaveStatus status;
    MxSaveData *save = mx_storage_container_load(container, path, NULL, &status);
    if (status == MX_SAVE_STATUS_MISSING) return mx_error_set_at(path, 0, "there is no such save");
    bool ok = save && (mx_rpg_world_read(world, save) || mxi_error_place(path, 0));
    mx_save_data_destroy(save);
    return ok;
}
