// Plays Temple at Dusk from its title to its end with the keyboard and mouse. With --record it writes the playthrough.
#include "app.h"

#include <math.h>
#include <stdio.h>

#define MAX_TURN 0.2f    // radians an update
#define WALKING_ARC 0.5f // it walks only while it faces its way as nearly as this
#define AIMED_ARC 0.02f
#define ARRIVAL 24.0f
#define REACH 48.0f
#define FIGHT_RANGE 640.0f
#define HEADROOM 64.0f

enum {
    READING_UPDATES = 70,
    USE_UPDATES = 45,   // between presses, while something is in the way
    DODGE_UPDATES = 50, // to each side
    PATIENCE_UPDATES = 3000
};

typedef enum Deed {
    END,
    WALK,
    USE,
    SHOOT,
    TELEPORT,
    CHARGE, // without stopping to fight
    DASH    // as soon as the crusher half way there has begun to rise
} Deed;

typedef struct Step {
    Deed deed;
    MxVec2 point;
} Step;

// clang-format off
static const Step *const ROUTES[CHAPTER_COUNT] = {
    (const Step[]){
        {WALK, {0, 240}}, {WALK, {330, 290}}, {WALK, {420, 416}}, {WALK, {840, 416}}, {WALK, {1100, 440}},
        {WALK, {1440, 392}}, {USE, {1504, 392}}, {WALK, {1600, 392}}, {WALK, {1430, 400}}, {WALK, {1408, 590}},
        {WALK, {1408, 690}}, {WALK, {1408, 835}}, {WALK, {900, 810}}, {TELEPORT, {790, 800}}, {WALK, {0, 300}},
        {WALK, {0, 1060}}, {WALK, {112, 1064}}, {WALK, {0, 1230}}, {WALK, {-280, 1230}}, {WALK, {-280, 1312}},
        {USE, {-392, 1312}}, {WALK, {-250, 1390}}, {WALK, {0, 1390}}, {WALK, {0, 1900}}, {END, {0, 0}},
    },
    (const Step[]){
        {WALK, {0, 140}}, {WALK, {-260, 380}}, {WALK, {-420, 416}}, {WALK, {-680, 416}}, {DASH, {-830, 416}},
        {DASH, {-1016, 416}}, {DASH, {-1190, 416}}, {WALK, {-1680, 416}}, {WALK, {-1584, 500}},
        {WALK, {-1584, 790}}, {WALK, {-1530, 816}}, {WALK, {-1584, 820}}, {TELEPORT, {-1584, 900}}, {WALK, {260, 380}},
        {WALK, {420, 416}}, {WALK, {850, 416}}, {SHOOT, {1608, 416}}, {WALK, {1400, 416}}, {WALK, {1472, 760}},
        {WALK, {1472, 1050}}, {USE, {1472, 1160}}, {WALK, {1360, 1100}}, {WALK, {1290, 1040}}, {WALK, {288, 1040}},
        {WALK, {288, 840}}, {WALK, {0, 448}}, {WALK, {0, 1040}}, {WALK, {120, 1040}}, {WALK, {0, 1160}},
        {WALK, {0, 1600}}, {END, {0, 0}},
    },
    (const Step[]){
        {WALK, {0, 192}}, {WALK, {-800, 192}}, {WALK, {-800, 660}}, {USE, {-800, 760}}, {WALK, {-690, 550}},
        {WALK, {-800, 560}}, {WALK, {-800, 192}}, {WALK, {848, 192}}, {WALK, {848, 400}}, {WALK, {848, 630}},
        {USE, {848, 712}}, {WALK, {690, 660}}, {WALK, {848, 560}}, {WALK, {848, 192}}, {WALK, {0, 192}},
        {WALK, {0, 600}}, {CHARGE, {0, 960}}, {CHARGE, {112, 944}}, {CHARGE, {0, 1000}},
        {WALK, {0, 1440}}, {WALK, {0, 1560}}, {USE, {0, 1592}}, {END, {0, 0}},
    },
};
// clang-format on

static App app;
static MxGame *game;

// It pushes an event only if that changes something, as a real device would.
static void set_key(MxKey key, bool down) {
    if (mx_keyboard_is_physical_key_down(mx_game_keyboard(game), key) != down)
        mx_input_push(mx_game_input(game), (MxInputEvent){MX_INPUT_EVENT_TYPE_KEY, .down = down, .key = key});
}

static bool act(Intent intent) {
    set_key(MX_KEY_W, intent.move.y > 0);
    set_key(MX_KEY_D, intent.move.x > 0);
    set_key(MX_KEY_A, intent.move.x < 0);
    set_key(MX_KEY_LEFT_SHIFT, intent.runs);
    set_key(MX_KEY_LEFT_CONTROL, intent.fires);
    set_key(MX_KEY_E, intent.uses);
    float pixels = truncf(-mx_clamp(intent.turn, -MAX_TURN, MAX_TURN) / controls_mouse_scale(&app));
    if (fabsf(intent.turn) > AIMED_ARC / 2)
        mx_input_push(mx_game_input(game), (MxInputEvent){MX_INPUT_EVENT_TYPE_MOUSE_MOVE, .vector = {pixels, 0}});
    return mx_game_tick(game);
}

static MxVec2 way_to(MxVec2 point) {
    return mx_vec2_subtract(point, mx_vec3_xy(play_player(app.play)->position));
}

static float turn_toward(MxVec2 point) {
    MxVec2 way = way_to(point);
    return mx_wrap_angle(mx_math_atan2(way.y, way.x) - play_player(app.play)->angle);
}

// The nearest enemy that a level shot, with the game's help in aiming, would hit.
static const MxRetroActorState *find_threat(void) {
    MxRetroWorld *world = app.play->world;
    MxVec3 eye = play_camera(app.play).position;
    const MxRetroActorState *nearest = NULL;
    float range = FIGHT_RANGE;
    for (MxRetroActor actor = {0}; (actor = mx_retro_world_next_actor(world, actor)).id;) {
        const MxRetroActorState *enemy = mx_retro_actor_state(world, actor);
        MxVec3 chest = {enemy->position.x, enemy->position.y, enemy->position.z + mx_min(enemy->height / 2, 40)};
        float distance = mx_vec2_length(way_to(mx_vec3_xy(chest)));
        if (!(enemy->flags & MX_RETRO_ACTOR_ENEMY) || distance > range || fabsf(chest.z - eye.z) > 20 + distance / 4 ||
            !mx_retro_world_has_line_of_sight(world, eye, chest))
            continue;
        nearest = enemy;
        range = distance;
    }
    return nearest;
}

static Intent fight(const MxRetroActorState *enemy) {
    Intent intent = {.turn = turn_toward(mx_vec3_xy(enemy->position))};
    intent.fires = fabsf(intent.turn) < MAX_TURN;
    if (enemy->kind->type == THING_COLOSSUS) intent.move.x = mx_game_update_count(game) / DODGE_UPDATES % 2 ? 1 : -1;
    return intent;
}

static bool wait_for_crusher(MxVec2 beyond) {
    const MxRetroLevel *level = app.play->level;
    MxVec2 middle = mx_vec2_add_scaled(beyond, way_to(beyond), -0.5f);
    const MxRetroSector *crusher = &level->sectors[mx_retro_level_sector_at(level, middle)];
    for (int i = 0; i < PATIENCE_UPDATES; i++) {
        bool was_low = crusher->ceiling < HEADROOM;
        if (!act((Intent){.turn = turn_toward(beyond)})) return false;
        if (was_low && crusher->ceiling >= HEADROOM) return true;
    }
    return mx_error_set("there is no crusher before %g, %g", beyond.x, beyond.y);
}

static bool follow(Step step) {
    if (step.deed == DASH && !wait_for_crusher(step.point)) return false;
    unsigned tags = app.play->tags;
    for (int i = 0; i < PATIENCE_UPDATES && app.play->outcome == OUTCOME_PLAYING; i++) {
        const MxRetroActorState *enemy = step.deed >= CHARGE ? NULL : find_threat();
        float distance = mx_vec2_length(way_to(step.point));
        Intent intent = {.turn = turn_toward(step.point), .runs = distance > 2 * REACH || step.deed >= CHARGE};
        bool is_aimed = fabsf(intent.turn) < AIMED_ARC;
        MxRetroLineType usable;
        if (enemy) {
            intent = fight(enemy);
        } else if (step.deed == SHOOT) {
            if (app.play->tags != tags) return true;
            intent.fires = is_aimed;
        } else if (step.deed == USE && distance < REACH) {
            if (is_aimed) return act((Intent){.uses = true}) && act((Intent){0});
        } else if (step.deed == TELEPORT ? app.play->tags != tags : distance < ARRIVAL) {
            return true;
        } else {
            intent.move.y = fabsf(intent.turn) < WALKING_ARC;
            intent.uses = i % USE_UPDATES == 0 && play_find_usable(app.play, &usable);
        }
        if (!act(intent)) return false;
    }
    MxVec3 at = play_player(app.play)->position;
    return app.play->outcome == OUTCOME_WON ||
           mx_error_set("in %s the bot %s at %g, %g, on its way to %g, %g", app.play->level->name,
                        app.play->outcome == OUTCOME_LOST ? "died" : "is stuck", at.x, at.y, step.point.x,
                        step.point.y);
}

static bool read_page(void) {
    bool ok = true;
    for (int i = 0; ok && i < READING_UPDATES; i++) ok = act((Intent){0});
    return ok;
}

static bool play_level(const Step *route) {
    bool ok = read_page();
    set_key(MX_KEY_ENTER, true);
    ok = ok && act((Intent){0});
    set_key(MX_KEY_ENTER, false);
    while (ok && route->deed != END) ok = follow(*route++);
    Tally tally = play_tally(app.play);
    printf("%6d  %s  health %g  sparks %d  keepers %d of %d\n", mx_game_update_count(game), app.play->level->name,
           app.play->health, app.play->charges, tally.kills, tally.enemies);
    return ok && (app.play->outcome == OUTCOME_WON || mx_error_set("the route does not win the level"));
}

int main(int argc, char **argv) {
    MxGameDesc desc = app_describe(&app);
    desc.content_root = "content/manx-retro";
    game = mx_game_create(&desc, argc, argv);
    bool ok = game != NULL;
    for (int i = 0; ok && i < CHAPTER_COUNT; i++) ok = play_level(ROUTES[i]);
    ok = ok && read_page();
    if (!ok) fprintf(stderr, "retro-bot: %s\n", mx_error());
    ok = game && mx_game_finish(game) && ok;
    mx_game_destroy(game);
    return ok ? 0 : 1;
}
