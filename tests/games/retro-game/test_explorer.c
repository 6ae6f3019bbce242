// The WAD explorer, run in this process so that its files can change under it.
#include "support/test.h"

#include "app.h"

#include <string.h>

enum {
    SECOND = 60, // updates
    MAX_WAD_SIZE = 16384
};

typedef struct Lump {
    const char *name, *data;
    size_t size; // 0 for text
} Lump;

#define MAP(name, text)              \
    {name, ""}, {"TEXTMAP", text}, { \
        "ENDMAP", ""                 \
    }
#define WRITE_WAD(...) write_wad((const Lump[]){__VA_ARGS__, {"PLAYPAL", PALETTE, sizeof PALETTE}, {NULL}})

static const char PALETTE[768]; // without one, an installed Freedoom would go under the WAD

static App app;
static MxGame *game;

static const char *write_wad(const Lump *lumps) {
    static char bytes[MAX_WAD_SIZE];
    int32_t count = 0;
    while (lumps[count].name) count++;
    int32_t end = 12 + 16 * count;
    memset(bytes, 0, sizeof bytes);
    strcpy(bytes, "IWAD");
    memcpy(bytes + 4, (int32_t[]){count, 12}, 8);
    for (int i = 0; i < count; i++) {
        int32_t size = (int32_t)(lumps[i].size ? lumps[i].size : strlen(lumps[i].data));
        assert_true(end + size <= MAX_WAD_SIZE);
        memcpy(bytes + 12 + 16 * i, (int32_t[]){end, size}, 8);
        for (int k = 0; lumps[i].name[k]; k++) bytes[20 + 16 * i + k] = lumps[i].name[k];
        memcpy(bytes + end, lumps[i].data, (size_t)size);
        end += size;
    }
    return test_write_bytes("explored.wad", bytes, (size_t)end);
}

// A room 200 wide and 100 deep, with the player facing its north wall, behind which is a shut door's sector.
static const char *room(int wall_type, int sector_type, const char *more) {
    return test_format(
        "namespace = \"doom\"; thing { x = 100; y = 50; angle = 90; type = 1; single = true; skill3 = true; }"
        "vertex { x = 0; y = 0; } vertex { x = 0; y = 100; } vertex { x = 200; y = 100; } vertex { x = 200; y = 0; }"
        "vertex { x = 0; y = 120; } vertex { x = 200; y = 120; }"
        "linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 2; v2 = 3; sidefront = 0; }"
        "linedef { v1 = 3; v2 = 0; sidefront = 0; } linedef { v1 = 1; v2 = 4; sidefront = 1; }"
        "linedef { v1 = 4; v2 = 5; sidefront = 1; } linedef { v1 = 5; v2 = 2; sidefront = 1; }"
        "linedef { v1 = 1; v2 = 2; sidefront = 0; sideback = 1; twosided = true; special = %d; }"
        "sidedef { sector = 0; texturemiddle = \"WALL\"; } sidedef { sector = 1; texturemiddle = \"WALL\"; }"
        "sector { heightceiling = 96; texturefloor = \"FLAT\"; textureceiling = \"FLAT\"; special = %d; }"
        "sector { texturefloor = \"FLAT\"; textureceiling = \"FLAT\"; id = 666; } %s",
        wall_type, sector_type, more);
}

static const char *thing(int type, int x) {
    return test_format("thing { x = %d; y = 50; type = %d; single = true; skill3 = true; }", x, type);
}

static void run(int updates) {
    for (int i = 0; i < updates; i++) assert_ok(mx_game_tick(game));
}

static void hold(MxKey key, int updates) {
    mx_input_push(mx_game_input(game), (MxInputEvent){MX_INPUT_EVENT_TYPE_KEY, .down = true, .key = key});
    run(updates);
    mx_input_push(mx_game_input(game), (MxInputEvent){MX_INPUT_EVENT_TYPE_KEY, .key = key});
    run(1);
}

static int close_game(void **state) {
    mx_game_destroy(game);
    game = NULL;
    return 0;
}

static void explore(const char *path) {
    close_game(NULL);
    app = (App){0};
    MxGameDesc desc = app_describe(&app);
    desc.content_root = test_source_path("games/retro/content");
    char *arguments[] = {"explorer", "--headless", "--size", "32x24", "--wad", (char *)path};
    game = mx_game_create(&desc, MX_COUNT_OF(arguments), arguments);
    assert_ok(game);
    run(1);
}

static void floors_hurt_and_dooms_items_help(void **state) {
    const char *items = test_format("%s%s%s", thing(2011, 100), thing(2012, 170), thing(2025, 30));
    explore(WRITE_WAD(MAP("MAP01", room(0, 16, items))));
    run(2 * SECOND); // two burns of 20, and the stimpack that was left until the first
    assert_near(app.play->health, 70, 0);
    hold(MX_KEY_A, SECOND / 2);
    run(2 * SECOND);
    assert_near(app.play->health, 70, 0);
    hold(MX_KEY_D, SECOND);
    assert_near(app.play->health, 95, 0);

    app.play->protection_left = 0;
    run(7 * SECOND);
    assert_int_equal(app.page, PAGE_FALLEN);
    hold(MX_KEY_ENTER, 1);
    assert_true(app.page == PAGE_PLAY && app.play->health == MAX_HEALTH);
}

static void exits_lead_on_with_a_tally(void **state) {
    explore(WRITE_WAD(MAP("E1M3", room(51, 9, "")), MAP("E1M4", room(11, 0, "")), MAP("E1M8", room(0, 0, "")),
                      MAP("E1M9", room(0, 11, ""))));
    run(SECOND);
    hold(MX_KEY_E, 1);
    assert_string_equal(app.play->level->name, "E1M9");
    assert_string_equal(app.last_map.string, "E1M3 is finished   Time 0:01   Secrets 1 of 1");
    run(5 * SECOND); // this floor ends the level instead of killing
    assert_string_equal(app.play->level->name, "E1M4");
    hold(MX_KEY_E, 1);
    assert_true(app.page == PAGE_PAUSE && app.play->outcome == OUTCOME_WON);

    explore(WRITE_WAD(MAP("CELLAR", room(11, 0, "")), MAP("ATTIC", room(11, 0, ""))));
    hold(MX_KEY_E, 1);
    assert_string_equal(app.play->level->name, "ATTIC");
}

static void bosses_fall_by_a_key_or_the_menu(void **state) {
    explore(WRITE_WAD(MAP("E4M6", room(0, 0, test_format("%s%s", thing(16, 30), thing(16, 170))))));
    assert_true(app.play->has_bosses);
    hold(MX_KEY_K, SECOND);
    assert_true(!app.play->has_bosses && app.play->level->sectors[1].ceiling == 92);

    explore(WRITE_WAD(MAP("MAP05", room(0, 0, thing(88, 30))), MAP("MAP06", room(0, 0, thing(16, 30)))));
    hold(MX_KEY_ESCAPE, 1);
    hold(MX_KEY_DOWN, 1);
    hold(MX_KEY_ENTER, 1);
    assert_string_equal(app.play->level->name, "MAP06");
    assert_false(app.play->has_bosses);
}

static void the_wads_sounds_replace_the_games(void **state) {
    static const char sound[48] = {3, 0, 0x11, 0x2B, 40};
    explore(WRITE_WAD(MAP("MAP01", room(1, 0, "")), {"DSDOROPN", sound, sizeof sound}, {"DSDORCLS", sound, 20}));
    assert_contains(test_log(), "DSDORCLS");
    hold(MX_KEY_E, 1);
    MxSoundEffect own = mx_soundboard_load(app.sounds, "door");
    assert_int_equal(mx_sound_effect_play_count(app.wad_sounds[SOUND_DOOR_OPENS]), 1);
    assert_int_equal(mx_sound_effect_play_count(own), 0);
    int closings = 0;
    for (int i = 0; i < 7 * SECOND; i++) {
        run(1);
        closings += app.play->cue_count == 1 && app.play->cues[0].sound == SOUND_DOOR_CLOSES;
    }
    assert_int_equal(closings, 1);
}

// Each version has another size, since a file system's clock may be coarse.
static void a_saved_map_is_reloaded_and_a_broken_one_is_not(void **state) {
    explore(WRITE_WAD(MAP("MAP01", room(0, 0, thing(5, 170)))));
    hold(MX_KEY_D, SECOND);
    hold(MX_KEY_ESCAPE, SECOND);
    MxVec3 place = play_player(app.play)->position;
    WRITE_WAD(MAP("MAP01", room(11, 0, "")), MAP("MAP02", room(0, 0, "")));
    run(SECOND);
    assert_int_equal(app.play->level->lines[6].special, 11);
    assert_true(mx_vec3_distance(play_player(app.play)->position, place) == 0 && place.x > 150);
    assert_true(app.page == PAGE_PAUSE && play_player(app.play)->keys == MX_RETRO_KEY_BLUE);

    const Play *kept = app.play;
    test_write_text("explored.wad", "IWAD");
    run(SECOND);
    WRITE_WAD(MAP("MAP01", "thing {"));
    run(SECOND);
    WRITE_WAD({"README", "no maps"});
    run(SECOND);
    assert_ptr_equal(app.play, kept);
    assert_contains(test_log(), "kept the map as it was");
    hold(MX_KEY_ESCAPE, 1);
    hold(MX_KEY_E, 1);
    assert_true(app.page == PAGE_PAUSE && app.play->outcome == OUTCOME_WON);
}

TEST_MAIN_WITH(NULL, close_game, cmocka_unit_test(floors_hurt_and_dooms_items_help),
               cmocka_unit_test(exits_lead_on_with_a_tally), cmocka_unit_test(bosses_fall_by_a_key_or_the_menu),
               cmocka_unit_test(the_wads_sounds_replace_the_games),
               cmocka_unit_test(a_saved_map_is_reloaded_and_a_broken_one_is_not))
