// Plays manx-rpg by pressing keys. After a change to the game's rules or maps, write the playthrough again:
//     build/bin/rpg-bot --headless --no-draw --record games/rpg/playthrough.input --state games/rpg/playthrough.json
#include "app.h"

#include <stdio.h>
#include <string.h>

#define FIGHT_RANGE 44.0f
#define STRIKE_RANGE 21.0f
#define DEAD_ZONE 1.0f

enum {
    CELL = 8, // pixels between the points of its paths
    GRID = 160,
    UPDATES_PER_PLAN = 8,
    UPDATES_PER_TAP = 14,
    UPDATES_TO_READ = 50,
    UPDATES_PER_STEP = 9000, // before it gives up
    LOW_HEALTH = 3
};

// "visit NAME" walks to an object and uses, touches or defeats it; the words after it begin the choices to take.
static const char *const ROUTE[] = {
    "tap Enter",
    "visit elder;What;Why;I'll",
    "visit child;I'll",
    "visit pond chest",
    "visit to the forge",
    "visit smith",
    "visit smith's chest",
    "visit out",
    "visit guard",
    "visit to the wood",
    "visit mooncap 1",
    "visit north chest",
    "visit mooncap 2",
    "visit lake chest",
    "visit hermit;I'll",
    "tap L",
    "tap L",
    "visit cat;Pick",
    "visit mooncap 3",
    "visit east chest",
    "visit hermit;Here are",
    "visit to the village",
    "visit child",
    "use elixir",
    "visit trader;Show",
    "buy gold_sword",
    "buy potion",
    "tap Back",
    "visit to the wood",
    "visit barrow gate",
    "visit to the barrow",
    "visit spirit",
    "visit west chest",
    "use elixir",
    "tap Escape",
    "tap Down",
    "tap Down",
    "tap Down",
    "tap Enter",
    "tap Enter",
    "tap Back",
    "tap Back",
    "visit key chest",
    "visit iron gate",
    "visit warden",
    "visit kneeling warden;Share",
    "visit way home",
    "visit elder",
};

static App app;
static MxGame *game;
static int deadline;
static MxPoint held;
static int came_from[GRID * GRID], queue[GRID * GRID];
static bool is_wall[GRID * GRID];

static bool tick(int count) {
    for (int i = 0; i < count; i++) {
        if (!mx_game_tick(game)) return false;
    }
    return (mx_game_update_count(game) < deadline && app.adventure.outcome != OUTCOME_LOST) ||
           mx_error_set("the bot is stuck or beaten");
}

static void set_key(const char *key, bool is_down) {
    char line[64];
    snprintf(line, sizeof line, "key %s %s", key, is_down ? "down" : "up");
    if (!mx_input_push_line(mx_game_input(game), line)) mx_game_fail(game);
}

static void steer(MxVec2 gap) {
    float least = mx_max(DEAD_ZONE, 0.4f * mx_max(fabsf(gap.x), fabsf(gap.y)));
    MxPoint want = {(gap.x > least) - (gap.x < -least), (gap.y > least) - (gap.y < -least)};
    if (held.x && held.x != want.x) set_key(held.x < 0 ? "Left" : "Right", false);
    if (want.x && held.x != want.x) set_key(want.x < 0 ? "Left" : "Right", true);
    if (held.y && held.y != want.y) set_key(held.y < 0 ? "Up" : "Down", false);
    if (want.y && held.y != want.y) set_key(want.y < 0 ? "Up" : "Down", true);
    held = want;
}

static bool tap(const char *key) {
    set_key(key, true);
    bool ok = tick(2);
    set_key(key, false);
    steer(mx_vec2(0, 0));
    return ok && tick(UPDATES_PER_TAP);
}

static MxVec2 point_of(int index) {
    return mx_point_to_vec2(mx_point(index % GRID * CELL, index / GRID * CELL));
}

static MxRectF box_at(int index) {
    MxWalker walker = *adventure_hero(&app.adventure);
    walker.position = point_of(index);
    return mx_walker_box(&walker);
}

static void survey(void) {
    for (int i = 0; i < GRID * GRID; i++) {
        is_wall[i] = mx_tilemap_is_blocked(mx_rpg_world_map(app.adventure.world), box_at(i),
                                           &(MxTileObstacles){.map_edges = true});
    }
}

// The next place to head for, on the shortest way to the point nearest the goal.
static MxVec2 plan(MxVec2 goal) {
    MxRpgWorld *world = app.adventure.world;
    const MxTileObstacles *others = mx_rpg_world_obstacles(world, mx_rpg_world_player(world));
    MxVec2 here = adventure_hero(&app.adventure)->position;
    int start = (int)roundf(here.y / CELL) * GRID + (int)roundf(here.x / CELL), best = start, count = 0;
    memset(came_from, -1, sizeof came_from);
    came_from[queue[count++] = start] = start;
    for (int next = 0; next < count; next++) {
        int at = queue[next];
        if (mx_vec2_distance(point_of(at), goal) < mx_vec2_distance(point_of(best), goal)) best = at;
        for (int i = 0; i < 4; i++) {
            int to = at + (i < 2 ? 1 : GRID) * (i % 2 ? 1 : -1);
            if (to < 0 || to >= GRID * GRID || came_from[to] >= 0 || is_wall[to] ||
                mx_tilemap_is_blocked(NULL, box_at(to), others))
                continue;
            came_from[queue[count++] = to] = at;
        }
    }
    if (best == start) return goal;
    MxRectF box = mx_walker_box(adventure_hero(&app.adventure));
    for (; came_from[best] != start; best = came_from[best]) {
        MxVec2 gap = mx_vec2_subtract(point_of(best), here);
        if (mx_vec2_length(gap) < 8 * CELL && !mx_tilemap_sweep_box(mx_rpg_world_map(world), box, gap, others).hit)
            break;
    }
    return point_of(best);
}

// The nearest foe that is close and in plain sight.
static const Foe *threat(void) {
    MxVec2 here = adventure_hero(&app.adventure)->position;
    const Foe *nearest = NULL;
    float range = FIGHT_RANGE;
    for (const Foe *foe = app.adventure.foes; foe < app.adventure.foes + app.adventure.foe_count; foe++) {
        MxVec2 gap = mx_vec2_subtract(foe->entity->walker.position, here);
        if (!foe_is_alive(foe) || !foe->is_awake || mx_vec2_length(gap) > range) continue;
        if (mx_tilemap_sweep_box(mx_rpg_world_map(app.adventure.world), mx_rectf(here.x, here.y, 0, 0), gap, NULL).hit)
            continue;
        nearest = foe;
        range = mx_vec2_length(gap);
    }
    return nearest;
}

static bool fight(const Foe *foe) {
    MxVec2 gap = mx_vec2_subtract(foe->entity->walker.position, adventure_hero(&app.adventure)->position);
    steer(gap);
    return mx_vec2_length(gap) < STRIKE_RANGE + foe->species.radius ? tap("J") : tick(1);
}

static bool converse(MxText *choices) {
    const MxDialogueLine *line = mx_conversation_line(mx_rpg_world_conversation(app.adventure.world));
    steer(mx_vec2(0, 0));
    if (!line || !line->is_revealed) return tick(1);
    bool ok = tick(UPDATES_TO_READ);
    MxText wanted = {0};
    if (line->choice_count > 0) mx_text_split(*choices, ';', &wanted, choices);
    while (ok && wanted.size > 0 && strncmp(line->choices[app.cursor].text, wanted.data, wanted.size) != 0)
        ok = tap("Down");
    return ok && tap("Space");
}

static bool has_remedy(void) {
    return mx_rpg_state_test(app.adventure.state, "has potion or has apple");
}

static bool visit(MxText words) {
    MxRpgWorld *world = app.adventure.world;
    MxText title, choices;
    mx_text_split(words, ';', &title, &choices);
    char name[MX_RPG_NAME_SIZE], map[MX_RPG_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", MX_TEXT_ARGS(title));
    snprintf(map, sizeof map, "%s", mx_rpg_world_map_name(world));
    if (!mx_rpg_world_find_entity(world, name)) return mx_error_set("there is no object \"%s\"", name);
    survey();
    bool ok = true, is_used = false;
    MxVec2 waypoint = {0, 0};
    for (int turn = 0; ok && app.adventure.outcome == OUTCOME_PLAYING; turn++) {
        const MxRpgEntity *goal =
            strcmp(map, mx_rpg_world_map_name(world)) == 0 ? mx_rpg_world_find_entity(world, name) : NULL;
        if (mx_rpg_world_is_busy(world)) {
            ok = converse(&choices);
        } else if (!goal || !goal->is_present || is_used) {
            break;
        } else if (mx_rpg_state_flag(app.adventure.state, "hp") <= LOW_HEALTH && has_remedy()) {
            ok = tap("Q");
        } else if (threat()) {
            ok = fight(threat());
            turn = -1;
        } else if (mx_rpg_world_target(world) == goal && app.adventure.swing_left <= 0) {
            ok = is_used = tap("Space");
        } else {
            MxVec2 here = adventure_hero(&app.adventure)->position;
            if (turn % UPDATES_PER_PLAN == 0 || mx_vec2_distance(waypoint, here) < 2)
                waypoint = plan(goal->walker.position);
            steer(mx_vec2_subtract(waypoint, here));
            ok = tick(1);
        }
    }
    steer(mx_vec2(0, 0));
    return ok && tick(2);
}

static bool use_item(const MxItem *item) {
    bool ok = tap("I");
    const MxItemStack *slots = mx_rpg_state_inventory(app.adventure.state)->slots;
    for (int i = 1; ok && slots[app.cursor].item != item; i++) ok = tap(i % 6 ? "Right" : "Down");
    return ok && tap("Space") && tap("I");
}

static bool buy(const MxItem *item) {
    bool ok = true;
    while (ok && app.row_items[mx_menu_selected(app.menu)] != item) ok = tap("Down");
    return ok && tap("Enter");
}

static bool perform(const char *step) {
    const char *rest = strchr(step, ' ') + 1;
    deadline = mx_game_update_count(game) + UPDATES_PER_STEP;
    printf("%6d  hp %2d  gold %3d  %s\n", mx_game_update_count(game), mx_rpg_state_flag(app.adventure.state, "hp"),
           adventure_gold(&app.adventure), step);
    switch (step[0]) {
    case 'v': return visit(mx_text(rest));
    case 'u': return use_item(mx_rpg_data_item(app.adventure.data, rest));
    case 'b': return buy(mx_rpg_data_item(app.adventure.data, rest));
    default: return tap(rest);
    }
}

int main(int argc, char **argv) {
    MxGameDesc desc = app_describe(&app);
    game = mx_game_create(&desc, argc, argv);
    deadline = UPDATES_PER_STEP;
    bool ok = game && tick(UPDATES_TO_READ);
    for (int i = 0; ok && i < MX_COUNT_OF(ROUTE); i++) ok = perform(ROUTE[i]);
    ok = ok && tick(UPDATES_TO_READ) && (app.adventure.outcome == OUTCOME_WON || mx_error_set("the route did not win"));
    if (!ok) fprintf(stderr, "rpg-bot: %s\n", mx_error());
    ok = game && mx_game_finish(game) && ok;
    mx_game_destroy(game);
    return ok ? 0 : 1;
}
