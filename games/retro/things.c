// The game's own things: pick-ups, scenery, sparks and the sentinels' bolts.
#include "play.h"

#define FLASK_HEALTH 30.0f
#define SUNSTONE_SECONDS 30.0f
#define FLAME_FRAME_SECONDS 0.1f
#define SPARK_FRAME_SECONDS 0.06f
#define BOLT_SPEED 320.0f
#define BOLT_DAMAGE 12.0f
#define BOLT_SECONDS 10.0f

enum {
    CELL_CHARGES = 18,
    SPARK_FRAMES = 4,
    FLAME_FRAMES = 4
};

static bool drink(MxRetroWorld *world, MxRetroActor item, MxRetroActor player, void *user) {
    Play *play = user;
    if (play->health >= MAX_HEALTH || play->outcome != OUTCOME_PLAYING) return false;
    play->health = mx_min(play->health + FLASK_HEALTH, MAX_HEALTH);
    return true;
}

static bool reload(MxRetroWorld *world, MxRetroActor item, MxRetroActor player, void *user) {
    Play *play = user;
    if (play->charges >= MAX_CHARGES) return false;
    play->charges = mx_min_int(play->charges + CELL_CHARGES, MAX_CHARGES);
    return true;
}

static bool bask(MxRetroWorld *world, MxRetroActor item, MxRetroActor player, void *user) {
    Play *play = user;
    if (play->outcome != OUTCOME_PLAYING) return false;
    play->health = MAX_HEALTH;
    play->sunstone_left = SUNSTONE_SECONDS;
    play_say(play, "A sunstone: full health, and rapid fire for nothing");
    return true;
}

// The lamp is cold, in its last frame, until the level is won.
static void tend_lamp(MxRetroWorld *world, MxRetroActor actor, float seconds, void *user) {
    Play *play = user;
    MxRetroActorState *lamp = mx_retro_actor_state(world, actor);
    bool is_lit = play->outcome == OUTCOME_WON;
    play->lamp = actor;
    lamp->frame = (char)('A' + (is_lit ? (int)(lamp->age / FLAME_FRAME_SECONDS) % FLAME_FRAMES : FLAME_FRAMES));
    lamp->flags = is_lit ? MX_RETRO_ACTOR_BRIGHT : 0;
}

#define KEY(type, sprite, bit) \
    { type, sprite, "ABCDEF", .radius = 24, .height = 40, .flags = GLOWING_PICK_UP, .keys = (bit) }
#define ENEMY (MX_RETRO_ACTOR_SOLID | MX_RETRO_ACTOR_SHOOTABLE | MX_RETRO_ACTOR_ENEMY)
#define GLOWING_PICK_UP (MX_RETRO_ACTOR_PICK_UP | MX_RETRO_ACTOR_BRIGHT)

const MxRetroThingKind thing_kinds[] = {
    {THING_SENTINEL, "SENT", .radius = 18, .height = 58, .flags = ENEMY, .think = enemy_think},
    {THING_WASP, "WASP", .radius = 16, .height = 52, .flags = ENEMY, .think = enemy_think},
    {THING_IDOL, "IDOL", .radius = 16, .height = 56, .flags = ENEMY, .think = enemy_think},
    {THING_COLOSSUS, "COLO", .radius = 34, .height = 116, .flags = ENEMY, .think = enemy_think},
    {THING_LAMP, "LAMP", .radius = 40, .height = 60, .think = tend_lamp},
    {THING_SUNSTONE, "SUNS", "ABCDEF", .radius = 20, .height = 40, .flags = GLOWING_PICK_UP, .pick_up = bask},
    {THING_FLASK, "FLSK", .radius = 16, .height = 22, .flags = MX_RETRO_ACTOR_PICK_UP, .pick_up = drink},
    {THING_CELLS, "CELL", .radius = 16, .height = 18, .flags = GLOWING_PICK_UP, .pick_up = reload},
    KEY(THING_BLUE_KEY, "BKEY", MX_RETRO_KEY_BLUE),
    KEY(THING_YELLOW_KEY, "YKEY", MX_RETRO_KEY_YELLOW),
    KEY(THING_RED_KEY, "RKEY", MX_RETRO_KEY_RED),
    {THING_BRAZIER, "FIRE", "ABCD", .radius = 12, .height = 40, .flags = MX_RETRO_ACTOR_SOLID | MX_RETRO_ACTOR_BRIGHT,
     .frame_seconds = FLAME_FRAME_SECONDS},
    {THING_TREE, "TREE", .radius = 12, .height = 128, .flags = MX_RETRO_ACTOR_SOLID},
    {THING_URN, "URNS", .radius = 12, .height = 36, .flags = MX_RETRO_ACTOR_SOLID},
};

const int thing_kind_count = MX_COUNT_OF(thing_kinds);

static void fade(MxRetroWorld *world, MxRetroActor actor, float seconds, void *user) {
    if (mx_retro_actor_state(world, actor)->age + seconds >= SPARK_FRAMES * SPARK_FRAME_SECONDS)
        mx_retro_actor_destroy(world, actor);
}

void spawn_sparks(Play *play, MxVec3 position) {
    static const MxRetroThingKind sparks = {
        .sprite = "PUFF",
        .frames = "ABCD",
        .frame_seconds = SPARK_FRAME_SECONDS,
        .flags = MX_RETRO_ACTOR_FLOATS | MX_RETRO_ACTOR_BRIGHT,
        .think = fade,
    };
    mx_retro_actor_create(play->world, &sparks, position, 0);
}

// It passes through other enemies, so that those behind can fire.
static void fly(MxRetroWorld *world, MxRetroActor actor, float seconds, void *user) {
    Play *play = user;
    const MxRetroActorState *bolt = mx_retro_actor_state(world, actor), *player = play_player(play);
    float above_feet = bolt->position.z - player->position.z;
    bool hits_player =
        above_feet >= 0 && above_feet <= player->height &&
        mx_vec2_distance(mx_vec3_xy(bolt->position), mx_vec3_xy(player->position)) < player->radius + bolt->radius;
    if (hits_player) play_hurt(play, BOLT_DAMAGE);
    if (hits_player || bolt->is_blocked || bolt->is_on_ground || bolt->age > BOLT_SECONDS)
        mx_retro_actor_destroy(world, actor);
}

void spawn_bolt(Play *play, MxVec3 from, MxVec3 toward) {
    static const MxRetroThingKind bolt = {
        .sprite = "BOLT",
        .frames = "ABCD",
        .frame_seconds = 0.07f,
        .radius = 6,
        .height = 6,
        .flags = MX_RETRO_ACTOR_FLOATS | MX_RETRO_ACTOR_BRIGHT,
        .think = fly,
    };
    MxRetroActor actor = mx_retro_actor_create(play->world, &bolt, from, 0);
    if (!actor.id) return;
    mx_retro_actor_state(play->world, actor)->velocity =
        mx_vec3_scale(mx_vec3_normalize_safe(mx_vec3_subtract(toward, from)), BOLT_SPEED);
    play_cue(play, SOUND_BOLT, from);
}
