// 100,000 frames of seeded random input through the real game, menus included. It means most under the sanitizers.
#include <stdio.h>
#include <string.h>

#include "app.h"
#include "support/test.h"

enum {
    FRAMES = 100000,
    DRAW_INTERVAL = 100,
    RESIZE_INTERVAL = 9000,
    SKIP_INTERVAL = 7000
};

static const char *const PLAY_BUTTONS[] = {
    "key W",  "key W",  "key W",  "key A", "key S",      "key D",      "key Space", "key LeftShift",
    "key D1", "key D2", "key D3", "key Q", "mouse left", "mouse left", "pad 0 A",   "pad 0 RightShoulder"};
static const char *const MENU_BUTTONS[] = {"key Up",     "key Down",  "key Down",  "key Down",       "key Left",
                                           "key Right",  "key Enter", "key Enter", "key Escape",     "key F3",
                                           "mouse left", "pad 0 A",   "pad 0 B",   "pad 0 DPadDown", "pad 0 Start"};
static const char *const AXES[] = {"LeftX", "LeftY", "RightX", "RightY"};

static App app;
static MxGameDesc game_desc;
static MxRandom dice;
static const char *baked = ""; // the titles of levels
static int frames, page_frames[PAGE_COUNT], play_frames, events[EVENT_TYPE_COUNT];

#define PICK(list) (list)[mx_random_int(&dice, 0, MX_COUNT_OF(list))]

static void push_random_input(MxGame *game) {
    char line[64];
    int roll = mx_random_int(&dice, 0, 1000), x = mx_random_int(&dice, -200, 200), y = mx_random_int(&dice, -40, 40);
    const char *button = !play_is_active(&app) || roll < 10 ? PICK(MENU_BUTTONS) : PICK(PLAY_BUTTONS);
    if (app.menu && strcmp(mx_menu_item(app.menu, mx_menu_selected(app.menu))->label, "Quit") == 0) {
        button = "key Up"; // away from Quit, since starting again is slow
    }
    if (app.page == PAGE_DEATHMATCH) button = "key Escape"; // since it could host
    if (roll < 400 || app.page == PAGE_DEATHMATCH) {
        snprintf(line, sizeof line, "%s %s", button, roll % 2 ? "down" : "up");
    } else if (roll < 500) {
        snprintf(line, sizeof line, "mouse move %d %d", x, y);
    } else if (roll < 520) {
        snprintf(line, sizeof line, "mouse position %d %d", x + 200, y * 3 + 120);
    } else if (roll < 530) {
        snprintf(line, sizeof line, "pad 0 %s %s", PICK(AXES), mx_format_float((float)x / 400).string);
    } else if (roll < 535) {
        snprintf(line, sizeof line, "wheel %d", x > 0 ? 120 : -120);
    } else if (roll < 540) {
        snprintf(line, sizeof line, "focus %s", roll == 535 && x > 0 ? "lost" : "gained");
    } else {
        return;
    }
    assert_ok(mx_input_push_line(mx_game_input(game), line));
}

// Chance would never reach an exit, so now and then the player is put on one, with every weapon.
static void skip_to_exit(void) {
    const Level *level = app.world->level;
    for (int i = 0; i < level->thing_count; i++) {
        if (level->things[i].type == THING_EXIT)
            mx_character_set_position(app.world->player.body, level->things[i].position);
    }
    app.world->player.loadout =
        (Loadout){PLAYER_MAX_HEALTH, {true, true, true}, {200, 40, 20}, WEAPON_LAUNCHER, DIFFICULTY_HARD};
}

static void update(MxGame *game, MxGameTime time, void *user) {
    const World *world = app.world;
    bool was_playing = play_is_active(&app);
    uint64_t allocations = mx_memory_allocation_count();
    game_desc.update(game, time, user);
    for (int i = 0; was_playing && i < world->event_count; i++) events[world->events[i].type]++;
    if (was_playing && play_is_active(&app)) {
        if (frames % RESIZE_INTERVAL) assert_int_equal(mx_memory_allocation_count(), allocations);
        assert_non_null(level_area(world->level, level_cell_at(player_position(&world->player))));
        if (++play_frames % SKIP_INTERVAL == 0) skip_to_exit();
    }
    bool is_new_page = !play_is_active(&app) && page_frames[app.page]++ == 0;
    app.graphics = 0; // the others take a software renderer long to compile and to draw
    push_random_input(game);
    bool is_due = ++frames % DRAW_INTERVAL == 0 || is_new_page;
    // Baking is the slowest part, so it is done once for each level.
    if (is_due && !app.scenery->is_baked) {
        is_due = !strstr(baked, app.world->level->title);
        if (is_due) baked = test_format("%s%s\n", baked, app.world->level->title);
    }
    if (!is_due) mx_game_suppress_draw(game);
}

static void random_input_breaks_nothing(void **state) {
    char *arguments[] = {"manx-fps", "--headless", "--size", "240x180"};
    int shots_heard = 0, doors_heard = 0;
    dice = mx_random(2024);
    while (frames < FRAMES) { // the input may choose Quit
        app = (App){0};
        MxGameDesc desc = game_desc = app_desc(&app);
        desc.update = update;
        desc.content_root = test_source_path("games/fps/content");
        MxGame *game = mx_game_create(&desc, MX_COUNT_OF(arguments), arguments);
        assert_ok(game);
        while (frames < FRAMES && mx_game_tick(game)) {
            if (frames % RESIZE_INTERVAL) continue;
            assert_ok(mx_game_set_back_buffer_size(game, mx_random_int(&dice, 1, 400), mx_random_int(&dice, 1, 300)));
        }
        assert_int_equal(mx_media_player_state(mx_game_media_player(game)), MX_MEDIA_STATE_PLAYING);
        shots_heard += mx_sound_effect_play_count(mx_soundboard_load(app.sounds, "rifle"));
        doors_heard += mx_sound_effect_play_count(mx_soundboard_load(app.sounds, "door"));
        assert_ok(mx_game_finish(game));
        mx_game_destroy(game);
    }
    assert_string_equal(test_log(), "");
    for (int i = 0; i < PAGE_DEATHMATCH; i++) assert_true(page_frames[i] > 0);
    assert_true(play_frames > FRAMES / 2);
    assert_in_range(shots_heard, 1, events[EVENT_FIRE]);
    assert_in_range(doors_heard, 1, events[EVENT_DOOR]);
    assert_true(events[EVENT_FIRE] && events[EVENT_BLAST] && events[EVENT_HURT] && events[EVENT_DOOR]);
}

TEST_MAIN(cmocka_unit_test(random_input_breaks_nothing))
