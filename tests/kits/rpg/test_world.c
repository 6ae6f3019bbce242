// Walking, a small adventure made only of data, saving it, and drawing it.
#include "support/test.h"

#include <manx/content/content_manager.h>
#include <manx/rpg.h>
#include <manx/storage.h>

#include <string.h>

#define STEP (1.0f / 60)

typedef struct Game {
    MxContentManager *content;
    MxRpgData *data;
    MxRpgState *state;
    MxRpgWorld *world;
} Game;

static bool try_start(Game *game, MxDevice *device) {
    *game = (Game){
        .content = mx_content_create(&(MxContentDesc){test_source_path("tests/kits/rpg/content"), .device = device})};
    game->data = game->content ? mx_rpg_data_load(game->content, (const char *[]){"game.data", NULL}) : NULL;
    game->state = game->data ? mx_rpg_state_create(game->data, 0) : NULL;
    if (game->state)
        game->world = mx_rpg_world_create(&(MxRpgWorldDesc){game->content, game->state, "hero", .fade_seconds = 0.1f});
    return game->world && mx_rpg_world_enter(game->world, "maps/yard", NULL);
}

static Game start(MxDevice *device) {
    Game game;
    assert_ok(try_start(&game, device));
    return game;
}

static void finish(Game game) {
    mx_rpg_world_destroy(game.world);
    mx_rpg_state_destroy(game.state);
    mx_rpg_data_destroy(game.data);
    mx_content_destroy(game.content);
}

static MxVec2 walk(Game game, float x, float y, int steps) {
    for (int i = 0; i < steps; i++) assert_ok(mx_rpg_world_update(game.world, mx_vec2(x, y), STEP));
    return mx_rpg_world_player(game.world)->walker.position;
}

static bool use(Game game) {
    return mx_rpg_world_activate(game.world, mx_rpg_world_target(game.world));
}

static void assert_says(Game game, const char *text) {
    MxConversation *talk = mx_rpg_world_conversation(game.world);
    assert_string_equal(mx_conversation_line(talk)->text, text);
    MxVec2 place = walk(game, 0, 0, 0);
    assert_true(mx_vec2_equals(walk(game, -1, 1, 60), place));
    mx_conversation_advance(talk);
    assert_false(mx_rpg_world_is_busy(game.world));
}

static void a_walker_goes_eight_ways_at_one_speed(void **state) {
    for (int facing = 0; facing < MX_FACING_COUNT; facing++) {
        MxWalker walker = {.size = {8, 8}, .speed = 60};
        MxVec2 unit = mx_facing_to_vec2((MxFacing)facing);
        mx_walker_step(&walker, mx_vec2(roundf(unit.x), roundf(unit.y)), 0.5f, NULL, NULL);
        assert_near(mx_vec2_distance(walker.position, mx_vec2_scale(unit, 30)), 0, 1e-4);
        mx_walker_step(&walker, mx_vec2(0, 0), 0.5f, NULL, NULL);
        assert_true((int)walker.facing == facing && !walker.is_moving);
    }
    const MxRectF doorway[] = {{10, -50, 10, 46}, {10, 4, 10, 46}};
    for (int slide = 0; slide <= 4; slide += 4) {
        MxWalker walker = {.position = {0, 2.5f}, .size = {8, 8}, .speed = 60, .corner_slide = (float)slide};
        for (int i = 0; i < 40; i++)
            mx_walker_step(&walker, mx_vec2(1, 0), STEP, NULL, &(MxTileObstacles){doorway, .box_count = 2});
        assert_true(slide ? walker.position.x > 30 : walker.position.x == 6);
    }
}

static void open_the_gate(Game game) {
    assert_null(mx_rpg_world_target(game.world));
    assert_near(walk(game, 1, 0, 30).x, 59, 0);
    assert_false(use(game));
    assert_says(game, "It is locked.");
    walk(game, -1, 0, 60);
    assert_ok(use(game));
    assert_false(use(game));
    assert_int_equal(mx_rpg_world_find_entity(game.world, "chest")->object->gid, 4);
    walk(game, 1, 0, 60);
    assert_ok(use(game));
    assert_true(mx_rpg_state_test(game.state, "has gold 7 and not has gold 8 and not has key"));
}

static void an_adventure_needs_no_code(void **state) {
    Game game = start(NULL);
    walk(game, 0, -1, 15);
    assert_ok(use(game));
    assert_says(game, "The key is in the chest.");
    assert_string_equal(mx_rpg_state_quest_at(game.state, 0)->step->text, "Find the key.");
    walk(game, 0, 1, 15);
    open_the_gate(game);
    while (mx_rpg_world_fade(game.world) == 0) assert_true(walk(game, 1, 0, 1).x < 140);
    assert_int_equal(mx_rpg_state_flag(game.state, "crossings"), 1);
    walk(game, 0, 0, 60); // arriving on a door does not set it off
    assert_string_equal(mx_rpg_world_map_name(game.world), "maps/cellar");
    walk(game, 1, 0, 60);
    while (mx_rpg_world_fade(game.world) == 0) assert_true(walk(game, -1, 0, 1).x > 10);
    assert_true(mx_rpg_state_test(game.state, "has gold 10 and not has gold 11 and quest escape done"));
    assert_near(walk(game, 0, 0, 60).x, 136, 0);
    assert_false(mx_rpg_world_find_entity(game.world, "gate")->is_present);
    assert_true(mx_rpg_world_find_entity(game.world, "chest")->is_used);
    finish(game);
}

static void a_wanderer_stays_near_home(void **state) {
    Game game = start(NULL);
    const MxRpgEntity *hen = mx_rpg_world_find_entity(game.world, "hen");
    uint64_t allocations = mx_memory_allocation_count();
    float furthest = 0;
    for (int i = 0; i < 3000; i++) {
        walk(game, 0, 0, 1);
        furthest = fmaxf(furthest, mx_vec2_distance(hen->walker.position, mx_vec2(30, 100)));
    }
    assert_true(furthest > 15 && furthest <= 20);
    assert_int_equal(mx_memory_allocation_count(), allocations);
    assert_ok(mx_rpg_state_apply(game.state, "set supper"));
    walk(game, 0, 0, 1);
    assert_false(hen->is_present);
    finish(game);
}

static void a_faulty_map_is_refused_whole(void **state) {
    Game game = start(NULL);
    const char *cases[][3] = {{"do", "give sword", "no item \"sword\""},
                              {"sheet", "ogre", "no sheet"},
                              {"talk", "hi", "\"dialogue\" property"},
                              {"activate", "kick", "use, touch or none"},
                              {"facing", "north", "not a facing"},
                              {"once", "yes", "true or false"},
                              {"speed", "1,5", "a number"}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        const char *path = test_write_text(
            "bad.tmx",
            test_format("<map tilewidth='8' tileheight='8'><objectgroup><object id='9' type='npc'><properties>"
                        "<property name='%s' value='%s'/></properties></object></objectgroup></map>",
                        cases[i][0], cases[i][1]));
        assert_false(mx_rpg_world_enter(game.world, path, NULL));
        assert_error_contains("bad.tmx: object 9");
        assert_error_contains(cases[i][2]);
    }
    assert_false(mx_rpg_world_enter(game.world, "maps/cellar", "attic"));
    assert_string_equal(mx_rpg_world_map_name(game.world), "maps/yard");
    finish(game);
}

static MxStorageContainer *open_saves(const char *root) {
    return mx_storage_device_open_container(mx_storage_device_create(&(MxStorageDeviceDesc){.root = root}), "saves");
}

static void a_loaded_game_goes_on_the_same(void **state) {
    MxStorageContainer *saves = open_saves(test_temp_path("storage"));
    Game games[] = {start(NULL), start(NULL)};
    open_the_gate(games[0]);
    assert_ok(mx_rpg_state_apply(games[0].state, "quest escape find; set hp -3"));
    walk(games[0], 1, 0, 27); // onto the trigger
    assert_ok(mx_rpg_world_save(games[0].world, saves, "midway") && mx_rpg_world_load(games[1].world, saves, "midway"));
    for (int i = 0; i < 2; i++) {
        walk(games[i], 0, 0.1f, 500);
        assert_ok(mx_rpg_world_save(games[i].world, saves, i ? "b" : "a"));
    }
    assert_string_equal(test_read_text(test_temp_path("storage/saves/a")),
                        test_read_text(test_temp_path("storage/saves/b")));
    assert_true(mx_rpg_state_test(games[1].state, "crossings = 1 and hp = -3 and has gold 7 and quest escape find"));

    MxSaveData *save = mx_storage_container_load(saves, "midway", NULL, NULL);
    mx_save_data_set_string(mx_save_data_get(save, "rpg"), "map", "maps/gone");
    assert_ok(mx_rpg_state_set_flag(games[1].state, "kept", 1));
    assert_false(mx_rpg_world_read(games[1].world, save) || mx_rpg_world_read(games[1].world, NULL));
    assert_int_equal(mx_rpg_state_flag(games[1].state, "kept"), 1);
    mx_save_data_destroy(save);
    finish(games[0]);
    finish(games[1]);
    mx_storage_device_destroy(mx_storage_container_storage_device(saves));
}

// Version 1 of the format must always load; doing so is also the longest load, so every allocation in it is failed.
static void a_kept_save_loads_or_fails_cleanly(void **state) {
    MxStorageContainer *saves = open_saves(test_source_path("tests/kits/rpg"));
    int64_t live = mx_memory_live_count();
    bool ok = false;
    for (int successes = 0; !ok; successes++) {
        Game game;
        assert_in_range(successes, 0, 5000);
        mx_memory_fail_after(successes);
        ok = try_start(&game, NULL) && mx_rpg_world_load(game.world, saves, "version-1.save");
        mx_memory_fail_after(-1);
        if (ok)
            assert_true(mx_rpg_state_test(game.state, "hp = -3 and has gold 7 and quest escape find and maps/yard#4"));
        finish(game);
        assert_int_equal(mx_memory_live_count(), live);
    }
    mx_storage_device_destroy(mx_storage_container_storage_device(saves));
}

static void the_sort_is_stable(void **state) {
    MxRpgScene *scene = mx_rpg_scene_create(NULL, NULL);
    MxRandom random = mx_random(5);
    for (int total = 0; total < 3000; total = total * 3 + 1) {
        for (int i = 0; i < total; i++) {
            mx_rpg_scene_add(scene, &(MxTileSprite){.source.x = i, .foot = (float)mx_random_int(&random, -5, 5)});
        }
        int count;
        const MxTileSprite *sprites = mx_rpg_scene_take_sorted(scene, &count);
        assert_int_equal(count, total);
        for (int i = 1; i < count; i++) {
            MxTileSprite a = sprites[i - 1], b = sprites[i];
            assert_true(a.foot < b.foot || (a.foot == b.foot && a.source.x < b.source.x));
        }
    }
    mx_rpg_scene_destroy(scene);
}

static void the_player_goes_behind_scenery_and_villagers(void **state) {
    MxDevice *device = mx_device_create(&(MxDeviceDesc){.width = 64, .height = 64});
    assert_ok(device);
    Game game = start(device);
    MxRpgScene *scene = mx_rpg_scene_create(game.content, game.data);
    MxSpriteBatch *batch = mx_sprite_batch_create(device);
    assert_ok(scene && batch);
    mx_tile_layer_set_cell(mx_tilemap_find_layer(mx_rpg_world_map(game.world), "Trees"), 2, 2, 4);
    const struct {
        MxVec2 feet;
        int x, y;
        MxColor color;
    } cases[] = {{{36, 46}, 36, 40, MX_COLOR_YELLOW},
                 {{36, 50}, 36, 40, MX_COLOR_RED},
                 {{40, 10}, 40, 5, MX_COLOR_LIME},
                 {{40, 14}, 40, 5, MX_COLOR_RED},
                 {{12, 46}, 12, 40, MX_COLOR_BLUE}};
    MxTilemapView view = {.area = {0, 0, 64, 64}};
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        mx_rpg_world_player(game.world)->walker.position = cases[i].feet;
        uint64_t allocations = mx_memory_allocation_count();
        assert_ok(mx_tilemap_begin(batch, &view) && mx_rpg_scene_draw_world(scene, batch, game.world, &view) &&
                  mx_sprite_batch_end(batch));
        if (i > 0) assert_int_equal(mx_memory_allocation_count(), allocations);
        MxColor pixel;
        assert_ok(
            mx_device_get_back_buffer_data(device, &(MxRect){cases[i].x, cases[i].y, 1, 1}, &pixel, sizeof pixel));
        assert_true(mx_color_equals(pixel, cases[i].color));
    }
    mx_rpg_scene_destroy(scene);
    finish(game);
    mx_device_destroy(device);
}

// The rows, as bits, in which a line leaves ink. The box is two rows high and one word wide.
static int inked_rows(MxDevice *device, const char *text, size_t revealed) {
    static MxColor pixels[64 * 64];
    MxSpriteFont font = mx_device_default_font(device);
    MxSpriteBatch *batch = mx_sprite_batch_create(device);
    int pitch = mx_sprite_font_line_spacing(font), rows = 0;
    MxRect box = {0, 0, (int)mx_sprite_font_measure_string(font, "\xC3\xA9oo oo").x, 2 * pitch};
    mx_device_clear(device, MX_COLOR_BLACK);
    mx_sprite_batch_begin(batch, NULL);
    mx_dialogue_line_draw(&(MxDialogueLine){.text = text, .revealed = revealed}, batch, font, box, MX_COLOR_WHITE, 1);
    assert_ok(mx_sprite_batch_end(batch) && mx_device_get_back_buffer_data(device, NULL, pixels, sizeof pixels));
    for (int i = 0; i < MX_COUNT_OF(pixels); i++) rows |= (pixels[i].r > 0) << (i / 64 / pitch);
    return rows;
}

static void a_word_starts_on_the_row_where_it_will_end(void **state) {
    MxDevice *device = mx_device_create(&(MxDeviceDesc){.width = 64, .height = 64});
    assert_ok(device);
    assert_int_equal(inked_rows(device, "\xC3\xA9oo oooo", 0), 0);
    assert_int_equal(inked_rows(device, "\xC3\xA9oo oooo", 5), 1);
    assert_int_equal(inked_rows(device, "\xC3\xA9oo oooo", 6), 3);
    assert_int_equal(inked_rows(device, "o\n\no", 4), 2); // the first row has scrolled away
    mx_device_destroy(device);
}

TEST_MAIN(cmocka_unit_test(a_word_starts_on_the_row_where_it_will_end),
          cmocka_unit_test(a_walker_goes_eight_ways_at_one_speed), cmocka_unit_test(an_adventure_needs_no_code),
          cmocka_unit_test(a_wanderer_stays_near_home), cmocka_unit_test(a_faulty_map_is_refused_whole),
          cmocka_unit_test(a_loaded_game_goes_on_the_same), cmocka_unit_test(a_kept_save_loads_or_fails_cleanly),
          cmocka_unit_test(the_sort_is_stable), cmocka_unit_test(the_player_goes_behind_scenery_and_villagers))
