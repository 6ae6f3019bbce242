// All of Freedoom's 68 maps, where they are installed.
#include "rooms.h"

enum {
    WALK_STEPS = 1200,
    STEPS_BETWEEN_LOOKS = 40,
    STEPS_BETWEEN_JUMPS = 100
};

static MxRetroRenderer *renderers[2];
static const MxRetroFrame *frames[2];

// By counting the solid walls to the east, which owes nothing to the kit's nodes.
static bool is_inside(const MxRetroLevel *level, MxVec3 point) {
    int winding = 0;
    for (const MxRetroLine *line = level->lines; line < level->lines + level->line_count; line++) {
        if (line->sides[1].sector >= 0 || (line->from.y > point.y) == (line->to.y > point.y)) continue;
        double x =
            line->from.x + ((double)point.y - line->from.y) * (line->to.x - line->from.x) / (line->to.y - line->from.y);
        if (x > point.x) winding += line->from.y > line->to.y ? 1 : -1;
    }
    return winding > 0;
}

static void look(MxRetroWorld *world, float turn, float pitch) {
    MxRetroScene scene = mx_retro_world_scene(world);
    MxRetroCamera camera = mx_retro_world_camera(world, mx_retro_world_player(world));
    camera.angle += turn;
    camera.pitch = pitch;
    int undrawn = draw_twice(renderers, frames, &scene, &camera)->undrawn_pixels;
    if (undrawn)
        fail_msg("%s: %d undrawn pixels from %g, %g at %g", scene.level->name, undrawn, camera.position.x,
                 camera.position.y, camera.angle);
}

// Now and then it goes on from a pick-up somewhere else, so that the walk is not confined to the first room.
static void jump(MxRetroWorld *world, const MxRetroLevel *level, MxRandom *random) {
    const MxRetroThing *thing = &level->things[mx_random_int(random, 0, level->thing_count)];
    const MxRetroThingKind *kind = mx_retro_doom_thing_kind(thing->type);
    MxVec3 position = mx_vec3_from_vec2(thing->position, -INFINITY);
    if (kind && kind->flags & MX_RETRO_ACTOR_PICK_UP && is_inside(level, position))
        assert_ok(mx_retro_actor_set_position(world, mx_retro_world_player(world), position));
}

// Returns the distance that was covered on foot.
static float wander(MxRetroWorld *world, const MxRetroLevel *level, MxRandom *random) {
    MxRetroActor player = mx_retro_world_player(world);
    MxRetroActorState *state = mx_retro_actor_state(world, player);
    float distance = 0;
    for (int step = 1; step <= WALK_STEPS; step++) {
        if (mx_random_int(random, 0, state->is_blocked ? 6 : 40) == 0)
            state->angle = mx_random_float(random, 0, MX_TWO_PI);
        state->velocity = mx_vec3(cosf(state->angle) * 800, sinf(state->angle) * 800, state->velocity.z);
        if (step % 8 == 0) mx_retro_actor_use(world, player);
        MxVec3 before = state->position;
        assert_ok(mx_retro_world_step(world, 1.0f / 35));
        distance += mx_min(mx_vec2_distance(mx_vec3_xy(before), mx_vec3_xy(state->position)), 800.0f / 35);
        bool is_checked_fully = step % 10 == 0;
        if (!mx_retro_level_contains(level, mx_vec3_xy(state->position)) ||
            (is_checked_fully && !is_inside(level, state->position)))
            fail_msg("%s: left the level at %g, %g", level->name, state->position.x, state->position.y);
        assert_true(state->position.z >= level->sectors[state->sector].floor);
        if (step % STEPS_BETWEEN_LOOKS == 0) look(world, 0, mx_random_float(random, -0.6f, 0.6f));
        if (step % STEPS_BETWEEN_JUMPS == 0) jump(world, level, random);
    }
    return distance;
}

static void assert_things_have_pictures(const MxRetroArt *art) {
    for (int type = 0; type < 4000; type++) {
        const MxRetroThingKind *kind = mx_retro_doom_thing_kind(type);
        for (const char *frame = kind && kind->frames ? kind->frames : ""; *frame; frame++)
            if (!mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_SPRITE, test_format("%s%c8", kind->sprite, *frame)))
                fail_msg("thing %d has no frame %c", type, *frame);
    }
}

// The exits that are lines, floors or the deaths of bosses.
static bool has_exit(MxRetroWorld *world, const MxRetroLevel *level) {
    for (int i = 0; i < level->line_count; i++) {
        MxRetroLineType type;
        if (mx_retro_doom_line_type(level->lines[i].special, &type) &&
            (type.effect.action == MX_RETRO_ACTION_EXIT || type.effect.action == MX_RETRO_ACTION_SECRET_EXIT))
            return true;
    }
    for (int i = 0; i < level->sector_count; i++)
        if (level->sectors[i].special == 11) return true;
    for (int i = 0; i < level->thing_count; i++) mx_retro_world_raise_boss_death(world, level->things[i].type);
    for (MxRetroEvent event; mx_retro_world_next_event(world, &event);)
        if (event.type == MX_RETRO_EVENT_TYPE_EXIT) return true;
    return false;
}

// E2M1 has lines of type 340, which means nothing in Boom or MBF21.
static void assert_playable(MxRetroWorld *world, const MxRetroLevel *level, const MxWad *wad, const MxWadMap *map) {
    MxRetroIgnored ignored[32];
    int count = mx_wad_list_ignored(wad, map, ignored, MX_COUNT_OF(ignored));
    assert_in_range(count, 0, MX_COUNT_OF(ignored));
    for (int i = 0; i < count; i++)
        if (ignored[i].kind != MX_RETRO_IGNORED_KIND_THING_TYPE && strcmp(ignored[i].name, "340") != 0)
            fail_msg("%s ignores type %s", map->name, ignored[i].name);
    if (!has_exit(world, level)) fail_msg("%s has no exit", map->name);
}

static void explore(const char *file, int map_count) {
    char *path = mx_wad_find_installed(file);
    if (!path) test_skip_program("Freedoom is not installed");
    MxWad *wad = mx_wad_load((const char *[]){path}, 1);
    MxRetroArt *art = mx_retro_art_load(wad);
    assert_ok(art);
    assert_string_equal(test_log(), "");
    if (strcmp(file, "freedoom2.wad") == 0) assert_things_have_pictures(art);
    for (int i = 0; i < 2; i++) {
        renderers[i] = mx_retro_renderer_create(&(MxRetroRendererDesc){160, 100, 1, .scalar = i});
        frames[i] = NULL;
    }
    assert_int_equal(mx_wad_map_count(wad), map_count);
    for (int i = 0; i < map_count; i++) {
        MxRetroLevel *level = mx_retro_level_load(wad, mx_wad_map(wad, i)->name);
        assert_ok(level);
        MxRetroWorld *world = mx_retro_world_create(&(MxRetroWorldDesc){level, art});
        for (int direction = 0; direction <= 8; direction++) look(world, direction * MX_PI_OVER_4, 0);
        assert_playable(world, level, wad, mx_wad_map(wad, i));
        MxRandom random = mx_random(i);
        assert_true(wander(world, level, &random) > 3000);
        mx_retro_world_destroy(world);
        mx_retro_level_destroy(level);
    }
    for (int i = 0; i < 2; i++) mx_retro_renderer_destroy(renderers[i]);
    mx_retro_art_destroy(art);
    mx_wad_destroy(wad);
    mx_free(path);
}

static void phase_1_is_drawn_whole_and_holds_a_random_walk(void **state) {
    explore("freedoom1.wad", 36);
}

static void phase_2_is_drawn_whole_and_holds_a_random_walk(void **state) {
    explore("freedoom2.wad", 32);
}

TEST_MAIN(cmocka_unit_test(phase_1_is_drawn_whole_and_holds_a_random_walk),
          cmocka_unit_test(phase_2_is_drawn_whole_and_holds_a_random_walk))
