// What is particular to the simulation of someone else's level: Doom's health and suits, and its bosses.
#include "play.h"

typedef struct Aid {
    int type; // Doom's
    float health, protection;
    bool waits; // for a player who is hurt
} Aid;

static const Aid AIDS[AID_COUNT] = {
    {2011, .health = 10, .waits = true},
    {2012, .health = 25, .waits = true},
    {2014, .health = 1},
    {2013, .health = MAX_HEALTH},
    {83, .health = MAX_HEALTH},
    {2023, .health = MAX_HEALTH},
    {2025, .protection = 60},
    {2022, .protection = 30},
};

static bool take_aid(MxRetroWorld *world, MxRetroActor item, MxRetroActor player, void *user) {
    Play *play = user;
    const Aid *aid = AIDS;
    while (aid->type != mx_retro_actor_state(world, item)->kind->type) aid++;
    if (play->outcome != OUTCOME_PLAYING || (aid->waits && play->health >= MAX_HEALTH)) return false;
    play->health = mx_min(play->health + aid->health, MAX_HEALTH);
    play->protection_left = mx_max(play->protection_left, aid->protection);
    if (aid->protection > 0) play_say(play, "For a while, no floor can hurt you");
    return true;
}

void exploring_list_aids(MxRetroThingKind kinds[AID_COUNT]) {
    for (int i = 0; i < AID_COUNT; i++) {
        kinds[i] = *mx_retro_doom_thing_kind(AIDS[i].type);
        kinds[i].pick_up = take_aid;
    }
}

static MxRetroActor find_boss(const Play *play) {
    MxRetroActor actor = {0};
    while ((actor = mx_retro_world_next_actor(play->world, actor)).id)
        if (mx_retro_world_is_boss(play->world, mx_retro_actor_state(play->world, actor)->kind->type)) break;
    return actor;
}

void exploring_start(Play *play) {
    play->has_bosses = find_boss(play).id != 0;
}

void exploring_defeat_bosses(Play *play) {
    for (MxRetroActor boss; (boss = find_boss(play)).id;) {
        int type = mx_retro_actor_state(play->world, boss)->kind->type;
        for (MxRetroActor actor = boss, next; actor.id; actor = next) {
            next = mx_retro_world_next_actor(play->world, actor);
            if (mx_retro_actor_state(play->world, actor)->kind->type == type)
                mx_retro_actor_destroy(play->world, actor);
        }
        mx_retro_world_raise_boss_death(play->world, type);
    }
    play->has_bosses = false;
    play_say(play, "The bosses have fallen");
}

void exploring_take_over(Play *play, const Play *old) {
    const MxRetroActorState *before = play_player(old);
    MxRetroActorState *player = play_player(play);
    player->keys = before->keys;
    player->card_only_keys = before->card_only_keys;
    player->skull_only_keys = before->skull_only_keys;
    MxVec2 place = mx_vec3_xy(before->position);
    const MxRetroSector *sector = &play->level->sectors[mx_retro_level_sector_at(play->level, place)];
    if (!mx_retro_level_contains(play->level, place) || sector->ceiling - sector->floor < player->height) return;
    player->angle = before->angle;
    play->pitch = old->pitch;
    mx_retro_actor_set_position(play->world, play->player, mx_vec3_from_vec2(place, sector->floor));
}
