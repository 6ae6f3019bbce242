#include <math.h>

#include "rules.h"

static const float WALKABLE_STEP = 0.35f; // between cells, for enemies
static const float WALKABLE_ROOM = 2;     // from floor to ceiling
static const float ANY_CLIMB = 100;       // can_cross decides instead

// The level's faces as triangles: those that are seen, or those that are not.
typedef struct Triangles {
    bool wants_fences, has_failed;
    MxVec3 *corners;
    int count, capacity;
} Triangles;

static void add_face(const Face *face, void *user) {
    Triangles *list = user;
    if ((face->texture == 0) != list->wants_fences || list->has_failed) return;
    list->has_failed = !MX_ARRAY_RESERVE(list->corners, list->capacity, list->count + 6);
    if (list->has_failed) return;
    MxVec3 a = face->corner, b = mx_vec3_add(a, face->across), c = mx_vec3_add(b, face->down);
    MxVec3 corners[] = {a, b, c, a, c, mx_vec3_add(a, face->down)};
    for (int i = 0; i < MX_COUNT_OF(corners); i++) list->corners[list->count++] = corners[i];
}

static bool add_level_collider(World *world, uint32_t layer) {
    Triangles list = {.wants_fences = layer == LAYER_FENCE};
    for (int y = 0; y < world->level->height; y++) {
        for (int x = 0; x < world->level->width; x++) level_visit_faces(world->level, mx_point(x, y), add_face, &list);
    }
    bool ok = !list.has_failed;
    if (ok && list.count) {
        MxCollisionMesh *mesh =
            mx_collision_mesh_create(&(MxCollisionMeshDesc){.positions = list.corners, .vertex_count = list.count});
        ok = mesh && mx_collider_create(world->collision,
                                        &(MxColliderDesc){.shape = mx_collision_shape_mesh(mesh), .layers = layer})
                         .id;
        mx_collision_mesh_destroy(mesh);
    }
    mx_free(list.corners);
    return ok;
}

static bool can_cross(MxPoint from, MxPoint to, void *user) {
    const World *world = user;
    Direction direction = to.x > from.x ? EAST : to.x < from.x ? WEST : to.y > from.y ? SOUTH : NORTH;
    return fabsf(level_step_up(world->level, from, direction)) <= WALKABLE_STEP;
}

static bool create_grid(World *world) {
    const Level *level = world->level;
    world->grid = mx_nav_grid_create(&(MxNavGridDesc){.width = level->width,
                                                      .height = level->height,
                                                      .cell_size = CELL_SIZE,
                                                      .max_climb = ANY_CLIMB,
                                                      .can_cross = can_cross,
                                                      .user = world});
    for (int i = 0; world->grid && i < level->width * level->height; i++) {
        MxPoint at = {i % level->width, i / level->width};
        const Area *area = level_area(level, at);
        MxNavCell cell = {.type = MX_NAV_CELL_TYPE_WALL};
        if (area && area->ceiling - area->floor >= WALKABLE_ROOM) {
            cell.type = area->hurt > 0 ? MX_NAV_CELL_TYPE_OBSTACLE : MX_NAV_CELL_TYPE_OPEN;
            cell.height = area->floor + area->rise / 2;
        }
        mx_nav_grid_set_cell(world->grid, at, cell);
    }
    return world->grid != NULL;
}

static bool spawn(World *world, const Thing *thing) {
    if (thing->role == ROLE_SHIP) world->ship = thing;
    if (thing->role == ROLE_CAMERA) world->viewpoint = thing;
    if (thing->type == THING_START) world->start = thing;
    if (world_is_match(world)) return fixture_spawn(world, thing);
    if (thing->type == THING_START) return player_spawn(world, &world->player, thing);
    return thing->type == THING_ENEMY ? enemy_spawn(world, thing) : fixture_spawn(world, thing);
}

static World *create(const Level *level, Loadout loadout, int player_count, uint64_t seed) {
    World *world = mx_alloc(1, sizeof *world);
    if (!world) return NULL;
    world->level = level;
    world->random = mx_random(seed);
    world->player.loadout = loadout;
    world->player_count = player_count;
    world->winner = NOBODY;
    world->is_truce = level->safe > 0 && !world_is_match(world);
    world->collision = mx_collision_world_create(NULL);
    bool ok = world->collision && add_level_collider(world, LAYER_LEVEL) && add_level_collider(world, LAYER_FENCE) &&
              create_grid(world);
    for (int i = 0; ok && i < level->thing_count; i++) ok = spawn(world, &level->things[i]);
    if (ok && (!world_is_match(world) || deathmatch_start(world))) return world;
    world_destroy(world);
    return NULL;
}

World *world_create(const Level *level, Loadout loadout, uint64_t seed) {
    return create(level, loadout, 1, seed);
}

World *world_create_match(const Level *level, int player_count, uint64_t seed) {
    return create(level, FIRST_LOADOUT, mx_clamp_int(player_count, 2, WORLD_MAX_PLAYERS), seed);
}

bool world_is_match(const World *world) {
    return world->player_count > 1;
}

void world_destroy(World *world) {
    if (!world) return;
    for (int i = 0; i < world->player_count; i++) mx_character_destroy(world->players[i].body);
    mx_nav_grid_destroy(world->grid);
    mx_collision_world_destroy(world->collision);
    mx_free(world);
}

void world_step(World *world, Command command, float seconds) {
    world->event_count = 0;
    if (world->outcome == OUTCOME_WON) {
        if (world->ship && !world->level->next) escape_step(world, seconds);
        return;
    }
    world->time += seconds;
    fixtures_step(world, seconds);
    player_step(world, &world->player, world->outcome == OUTCOME_PLAYING ? command : (Command){0}, seconds);
    world->is_truce &= mx_vec3_distance(player_position(&world->player), world->start->position) < world->level->safe;
    enemies_step(world, seconds);
    bolts_step(world, seconds);
}

void world_emit(World *world, Event event) {
    if (world->event_count < WORLD_MAX_EVENTS) world->events[world->event_count++] = event;
}

bool world_can_see(const World *world, MxVec3 from, MxVec3 to) {
    float distance = mx_vec3_distance(from, to);
    return distance == 0 || !mx_collision_world_ray_cast(world->collision, mx_ray(from, mx_vec3_subtract(to, from)),
                                                         distance, &(MxCollisionFilter){.mask = LAYERS_OPAQUE}, NULL);
}
