// manx inspect and manx render, on the WAD of manx-retro.
#include "support/test.h"

#include <manx/retro.h>

#include <string.h>

static const char *temple(void) {
    return test_source_path("games/retro/content/temple.wad");
}

static void inspect_lists_the_maps(void **state) {
    json_t *map =
        json_array_get(json_object_get(test_parse_json(TEST_RUN("manx", "inspect", temple()).output), "maps"), 0);
    assert_string_equal(test_json_string(map, "name"), "TEMPLE");
    assert_string_equal(test_json_string(map, "format"), "udmf");
    assert_true(test_json_number(map, "sides") > test_json_number(map, "lines"));
}

// So the palette shader is checked too.
static void render_gives_exactly_the_software_frame(void **state) {
    enum {
        WIDTH = 333,
        HEIGHT = 201
    };
    static MxColor colors[WIDTH * HEIGHT];
    const char *path = test_temp_path("view.png");
    assert_int_equal(TEST_RUN("manx", "render", temple(), path, "--map", "temple", "--size", "333x201").status, 0);
    MxWad *wad = mx_wad_load((const char *[]){temple()}, 1);
    MxRetroLevel *level = mx_retro_level_load(wad, NULL);
    MxRetroArt *art = mx_retro_art_load(wad);
    MxRetroWorld *world = mx_retro_world_create(&(MxRetroWorldDesc){.level = level, .art = art});
    MxRetroRenderer *renderer = mx_retro_renderer_create(&(MxRetroRendererDesc){.width = WIDTH, .height = HEIGHT});
    MxRetroScene scene = mx_retro_world_scene(world);
    MxRetroCamera camera = mx_retro_world_camera(world, mx_retro_world_player(world));
    mx_retro_frame_to_colors(mx_retro_renderer_draw(renderer, &scene, &camera), colors);
    assert_int_equal(test_count_differences(test_read_png(path), (TestPicture){WIDTH, HEIGHT, &colors[0].r}, 0), 0);
    assert_contains(test_log(), "ignored thing types"); // the game's own
    assert_string_equal(strchr(test_log(), '\n'), "\n");
    mx_retro_renderer_destroy(renderer);
    mx_retro_world_destroy(world);
    mx_retro_art_destroy(art);
    mx_retro_level_destroy(level);
    mx_wad_destroy(wad);
}

static void failures_name_the_file_and_the_cause(void **state) {
    TestRun run = TEST_RUN("manx", "render", temple(), test_temp_path("none.png"), "--map", "E1M1");
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "temple.wad: no map is named \"E1M1\" (there are 3, from TEMPLE to SUMMIT)");
    run = TEST_RUN("manx", "inspect", test_write_bytes("cut.wad", "IWAD\5\0\0\0\14\0\0\0", 12));
    assert_int_equal(run.status, 1);
    assert_contains(run.errors, "cut.wad: truncated");
}

TEST_MAIN(cmocka_unit_test(inspect_lists_the_maps), cmocka_unit_test(render_gives_exactly_the_software_frame),
          cmocka_unit_test(failures_name_the_file_and_the_cause))
