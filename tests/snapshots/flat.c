// The tile map, RPG and particles kits.
#include "property.h"

#include <manx/content/content_manager.h>
#include <manx/particles.h>
#include <manx/rpg.h>
#include <manx/tilemap.h>

#define STEP (1.0f / 15)
#define MAP_SIDE 256

static void create_map(void *state) {
    static int tiles[MAP_SIDE * MAP_SIDE];
    for (int i = 0; i < MX_COUNT_OF(tiles); i++) tiles[i] = i % 7 - 1;
    MxTilemap *map = *(MxTilemap **)state = mx_tilemap_create(&(MxTilemapDesc){MAP_SIDE, MAP_SIDE, 8, 8, tiles});
    assert_ok(mx_tile_layer_set_cell(map->layers, 3, 3, 9));
}

static void destroy_map(void *state) {
    mx_tilemap_destroy(*(MxTilemap **)state);
}

static bool describe_map(MxSnapshot *snapshot, void *state) {
    return mx_tilemap_snapshot(*(MxTilemap **)state, snapshot);
}

// Some of the cells are outside the blocks that the map began with.
static void step_map(void *state, MxRandom *random) {
    MxTileLayer *layer = (*(MxTilemap **)state)->layers;
    int x = mx_random_int(random, -12, 12), y = mx_random_int(random, -12, 12);
    if (one_in(random, 3)) mx_tile_layer_set_cell(layer, 4 * x, 3 * y, (uint32_t)mx_random_int(random, 0, 3));
    if (one_in(random, 30)) layer->style.visible = !layer->style.visible;
    if (one_in(random, 30)) layer->style.offset.x += (float)x;
    for (int i = -12; i < 12; i++) OBSERVE(uint32_t, mx_tile_layer_cell(layer, 4 * i, 3 * y));
    OBSERVE(int, mx_tile_layer_tile_count(layer) + layer->style.visible);
    OBSERVE(MxRect, mx_tile_layer_used_cells(layer));
    OBSERVE(MxVec2, layer->style.offset);
}

void tile_maps_go_back(void **unused) {
    check_snapshots(&(Subject){sizeof(MxTilemap *), create_map, destroy_map, step_map, describe_map, 40000});
}

typedef struct Adventure {
    MxContentManager *content;
    MxRpgData *data;
    MxRpgState *state;
    MxRpgWorld *world;
} Adventure;

static int talking_steps, fading_steps, cellar_steps;

static void create_adventure(void *state) {
    Adventure *game = state;
    game->content = mx_content_create(&(MxContentDesc){test_source_path("tests/kits/rpg/content")});
    game->data = mx_rpg_data_load(game->content, (const char *[]){"game.data", NULL});
    game->state = mx_rpg_state_create(game->data, 0);
    game->world = mx_rpg_world_create(&(MxRpgWorldDesc){game->content, game->state, "hero", .fade_seconds = 0.2f});
    assert_ok(mx_rpg_world_enter(game->world, "maps/yard", NULL));
}

static void destroy_adventure(void *state) {
    Adventure *game = state;
    mx_rpg_world_destroy(game->world);
    mx_rpg_state_destroy(game->state);
    mx_rpg_data_destroy(game->data);
    mx_content_destroy(game->content);
}

static bool describe_adventure(MxSnapshot *snapshot, void *state) {
    return mx_rpg_world_snapshot(((Adventure *)state)->world, snapshot);
}

static void observe_adventure(const Adventure *game) {
    const MxDialogueLine *line = mx_conversation_line(mx_rpg_world_conversation(game->world));
    if (line) observe(line->text, line->revealed);
    for (int i = 0; i < mx_rpg_world_entity_count(game->world); i++) {
        const MxRpgEntity *entity = mx_rpg_world_entity_at(game->world, i);
        OBSERVE(MxVec2, entity->walker.position);
        OBSERVE(float, entity->animator.time);
        OBSERVE(uint32_t,
                8 * entity->object->gid + 4 * entity->object->visible + 2 * entity->is_used + entity->is_present);
    }
    OBSERVE(MxVec2, mx_rpg_world_player(game->world)->walker.position);
    OBSERVE(float, mx_rpg_world_fade(game->world));
    OBSERVE(uint32_t, mx_tile_layer_cell(mx_rpg_world_map(game->world)->layers, 11, 7));
    OBSERVE(int, mx_rpg_state_flag(game->state, "crossings") + 100 * mx_rpg_state_quest_count(game->state));
    OBSERVE(int, mx_inventory_count(mx_rpg_state_inventory(game->state), mx_rpg_data_item(game->data, "gold")));
    observe_text(mx_rpg_world_map_name(game->world));
    talking_steps += line != NULL;
    fading_steps += mx_rpg_world_fade(game->world) > 0;
    cellar_steps += mx_text_equals(mx_text(mx_rpg_world_map_name(game->world)), "maps/cellar");
}

static void step_adventure(void *state, MxRandom *random) {
    Adventure *game = state;
    MxRpgWorld *world = game->world;
    MxTileLayer *layer = mx_rpg_world_map(world)->layers;
    for (MxRpgEvent event; one_in(random, 3) && mx_rpg_state_next_event(game->state, &event);) observe_text(event.name);
    if (one_in(random, 4)) mx_conversation_advance(mx_rpg_world_conversation(world));
    if (one_in(random, 20) && layer->cells) mx_tile_layer_set_cell(layer, 11, 7, (uint32_t)mx_random_int(random, 0, 3));
    if (one_in(random, 20))
        mx_rpg_state_apply(game->state, one_in(random, 2) ? "give gold 2; set supper" : "clear supper");
    if (one_in(random, 5) && !mx_rpg_world_is_busy(world))
        mx_rpg_world_activate(world, mx_rpg_world_entity_at(world, mx_random_int(random, 0, 6)));
    if (one_in(random, 60)) {
        MxSaveData *save = mx_save_data_create();
        assert_ok(mx_rpg_world_write(world, save) && mx_rpg_world_read(world, save));
        mx_save_data_destroy(save);
    }
    assert_ok(mx_rpg_world_update(world, mx_facing_to_vec2((MxFacing)mx_random_int(random, 0, MX_FACING_COUNT)), STEP));
    observe_adventure(game);
}

void rpg_goes_back(void **unused) {
    check_snapshots(
        &(Subject){sizeof(Adventure), create_adventure, destroy_adventure, step_adventure, describe_adventure, 24000});
    assert_true(talking_steps > 50 && fading_steps > 50 && cellar_steps > 50);
}

typedef struct Sparks {
    MxParticleEffect *effect;
    MxParticleSystem *system;
} Sparks;

static void create_sparks(void *state) {
    static const char TEXT[] = "speed = 1..4\nspread = 30\n[jet]\nrate = 9\nlife = 0.5..1.5\ncapacity = 1000\n"
                               "[puff]\nburst = 3..9\nlife = 1..9\ncapacity = 20\n";
    Sparks *sparks = state;
    sparks->effect = mx_particle_effect_decode(mx_bytes(TEXT, sizeof TEXT - 1), "sparks");
    assert_ok(sparks->effect);
    sparks->system = mx_particle_system_create(sparks->effect, 5);
}

static void destroy_sparks(void *state) {
    mx_particle_system_destroy(((Sparks *)state)->system);
    mx_particle_effect_destroy(((Sparks *)state)->effect);
}

static bool describe_sparks(MxSnapshot *snapshot, void *state) {
    return mx_particle_system_snapshot(((Sparks *)state)->system, snapshot);
}

static void step_sparks(void *state, MxRandom *random) {
    MxParticleSystem *system = ((Sparks *)state)->system;
    MxParticleSource source = {{mx_random_float(random, 0, 9), 0, 0}};
    assert_ok(mx_particle_system_emit(system, "jet", source));
    mx_particle_system_update(system, one_in(random, 50) ? 100 : STEP);
    if (one_in(random, 6)) assert_ok(mx_particle_system_burst(system, "puff", source));
    MxParticle seen[60];
    int count = mx_particle_system_get_particles(system, "", seen, MX_COUNT_OF(seen));
    observe(seen, (size_t)mx_min_int(count, MX_COUNT_OF(seen)) * sizeof *seen);
}

void particles_go_back(void **unused) {
    check_snapshots(&(Subject){sizeof(Sparks), create_sparks, destroy_sparks, step_sparks, describe_sparks, 70000});
}

void snapshots_of_other_content_are_refused(void **unused) {
    MxSnapshot *snapshot = mx_snapshot_create();
    MxTilemap *map;
    create_map(&map);
    assert_ok(mx_snapshot_save(snapshot, describe_map, &map));
    map->revision++;
    assert_false(mx_snapshot_restore(snapshot, describe_map, &map));
    assert_error_contains("reloaded since");
    destroy_map(&map);

    Adventure games[2];
    for (int i = 0; i < 2; i++) create_adventure(&games[i]);
    assert_ok(mx_snapshot_save(snapshot, describe_adventure, &games[0]));
    assert_false(mx_snapshot_restore(snapshot, describe_adventure, &games[1]));
    assert_error_contains("other data");
    for (int i = 0; i < 2; i++) destroy_adventure(&games[i]);

    Sparks sparks, other = {mx_particle_effect_decode(mx_bytes("[a]\ncapacity = 3", 16), "a")};
    other.system = mx_particle_system_create(other.effect, 0);
    create_sparks(&sparks);
    assert_ok(mx_snapshot_save(snapshot, describe_sparks, &sparks));
    assert_false(mx_snapshot_restore(snapshot, describe_sparks, &other));
    assert_error_contains("another effect");
    destroy_sparks(&sparks);
    destroy_sparks(&other);
    mx_snapshot_destroy(snapshot);
}
