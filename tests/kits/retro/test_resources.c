// What a WAD has besides maps and plain pictures; and PK3 archives, folders and reloading.
#include "content/zip_writer.h"
#include "wad_writer.h"

#include <manx/audio.h>
#include <manx/graphics/image_encoder.h>

static void add_text(Writer *writer, const char *name, const char *text) {
    add_lump(writer, name, text, strlen(text));
}

static MxWad *open_maps(const char *const *names, const char *info) {
    Writer writer = {0};
    for (; *names; names++) add_map(&writer, *names, &two_rooms);
    if (info) add_text(&writer, "UMAPINFO", info);
    return open_wad(&writer);
}

static void assert_exits(const MxWad *wad, const char *map, const char *next, const char *secret) {
    MxRetroLevel *level = mx_retro_level_load(wad, map);
    assert_string_equal(level->next_map, next);
    assert_string_equal(level->secret_map, secret);
    mx_retro_level_destroy(level);
}

static void exits_follow_dooms_order(void **state) {
    MxWad *wad =
        open_maps((const char *[]){"E1M3", "E1M4", "E1M9", "MAP15", "MAP16", "MAP31", "ONE", "TWO", NULL}, NULL);
    assert_exits(wad, "E1M3", "E1M4", "E1M9");
    assert_exits(wad, "E1M9", "E1M4", "E1M9");
    assert_exits(wad, "MAP15", "MAP16", "MAP31");
    assert_exits(wad, "MAP31", "MAP16", "MAP16");
    assert_exits(wad, "ONE", "TWO", "TWO");
    assert_exits(wad, "TWO", "", "");
    mx_wad_destroy(wad);
}

static void umapinfo_reads_as_people_save_it(void **state) {
    MxWad *wad = open_maps((const char *[]){"MAP01", "MAP02", "MAP03", NULL},
                           "\xEF\xBB\xBF// Notes\r\nmap map01\r\n{\r\n\tLevelName = \"The \\\"Caf\xC3\xA9\\\"\"\r\n"
                           "skytexture=\"dusk\" next = \"MAP03\" /* or */ nextsecret = \"map02\" music = \"D_ONE\"\r\n"
                           "intertext = \"a\",\r\n\"b\", \"c\", \"d\"\r\nbossaction = DoomImp, 23, 9\r\n}\r\n"
                           "MAP MAP02 { endgame = true }\r\nMAP MAP03 { next = }");
    MxRetroLevel *level = mx_retro_level_load(wad, "MAP01");
    assert_string_equal(level->title, "The \"Caf\xC3\xA9\"");
    assert_string_equal(mx_retro_level_texture_name(level, level->sky_texture), "DUSK");
    assert_contains(test_log(), "test.wad: UMAPINFO:11: expected a value");
    MxRetroWorld *world = mx_retro_world_create(&(MxRetroWorldDesc){level});
    assert_contains(test_log(), "MUSIC (1), INTERTEXT (1)");
    assert_true(mx_retro_world_is_boss(world, 3001) && !mx_retro_world_is_boss(world, 3003));
    assert_false(mx_retro_world_raise_boss_death(world, 3003));
    assert_true(mx_retro_world_raise_boss_death(world, 3001));
    assert_ok(mx_retro_world_step(world, 1));
    assert_near(level->sectors[1].floor, 0, 0);
    mx_retro_world_destroy(world);
    mx_retro_level_destroy(level);
    assert_exits(wad, "MAP01", "MAP03", "MAP02");
    assert_exits(wad, "MAP02", "", "");
    mx_wad_destroy(wad);
}

static void what_is_ignored_is_counted_and_reported_once(void **state) {
    Map map = two_rooms;
    map.lines[0][3] = map.lines[1][3] = 999;
    map.lines[2][3] = 700;
    map.sectors[0].special = 22;
    Writer writer = {0};
    add_map(&writer, "MAP01", &map);
    MxWad *wad = open_wad(&writer);
    MxRetroIgnored list[3];
    assert_int_equal(mx_wad_list_ignored(wad, mx_wad_map(wad, 0), NULL, 0), 3);
    assert_int_equal(mx_wad_list_ignored(wad, mx_wad_map(wad, 0), list, 3), 3);
    assert_true(list[0].kind == MX_RETRO_IGNORED_KIND_LINE_TYPE && strcmp(list[0].name, "999") == 0 &&
                list[0].count == 2);
    MxRetroLevel *level = mx_retro_level_load(wad, NULL);
    for (int i = 0; i < 2; i++)
        mx_retro_world_destroy(
            mx_retro_world_create(&(MxRetroWorldDesc){level, .line_types = &(MxRetroLineType){700}, 1}));
    assert_string_equal(test_log(), "test.wad: MAP01: ignored line types, with their counts: 999 (2)\n"
                                    "test.wad: MAP01: ignored sector types, with their counts: 22 (1)\n");
    mx_retro_level_destroy(level);
    mx_wad_destroy(wad);
}

static MxBytes grey_png(int side, int grey) {
    MxColor pixels[16 * 16];
    for (int i = 0; i < side * side; i++) pixels[i] = mx_color_from_rgb(grey, grey, grey);
    MxBytes png;
    assert_ok(mx_png_encode(pixels, side, side, &png));
    return png;
}

static void add_png(Writer *writer, const char *name, int side, int grey) {
    MxBytes png = grey_png(side, grey);
    add_lump(writer, name, png.data, png.size);
    mx_bytes_free(&png);
}

// What the player's view of the north wall shows in its middle.
static int wall_shade(MxRetroWorld *world) {
    MxRetroRenderer *renderer = mx_retro_renderer_create(&(MxRetroRendererDesc){16, 12, 1});
    MxRetroScene scene = mx_retro_world_scene(world);
    MxRetroCamera camera = mx_retro_world_camera(world, mx_retro_world_player(world));
    camera.extra_light = 255;
    const MxRetroFrame *frame = mx_retro_renderer_draw(renderer, &scene, &camera);
    int shade = frame->pixels[8 * frame->stride + 6];
    mx_retro_renderer_destroy(renderer);
    return shade;
}

// The shade of a switch before it is used, after, and half a second later.
static int play_switch(const char *texture) {
    Writer writer = {0};
    add_art(&writer);
    add_lump(&writer, "TX_START", NULL, 0);
    const char *names[] = {"OFF", "ON1", "ON2", "SW1A", "SW2A", "LONE"};
    for (int i = 0; i < MX_COUNT_OF(names); i++) add_png(&writer, names[i], 4, 10 * (i + 1));
    add_lump(&writer, "TX_END", NULL, 0);
    ADD(&writer, "SWITCHES", "OFF\0\0\0\0\0\0ON1\0\0\0\0\0\0\1\0LONE\0\0\0\0\0GONE\0\0\0\0\0\1");
    ADD(&writer, "ANIMATED", "\1ON2\0\0\0\0\0\0ON1\0\0\0\0\0\0\x10\0\0\0\xFF");
    Map map = two_rooms;
    strncpy(map.sides[0].middle, texture, sizeof map.sides[0].middle - 1);
    map.things[0][1] = 80;
    map.lines[1][3] = 11;
    add_map(&writer, "MAP01", &map);
    MxWad *wad = open_wad(&writer);
    MxRetroArt *art = mx_retro_art_load(wad);
    MxRetroLevel *level = mx_retro_level_load(wad, NULL);
    MxRetroWorld *world = mx_retro_world_create(&(MxRetroWorldDesc){level, art});
    int shades = wall_shade(world);
    assert_true(mx_retro_actor_use(world, mx_retro_world_player(world)));
    shades = shades * 100 + wall_shade(world);
    assert_ok(mx_retro_world_step(world, 0.5f));
    shades = shades * 100 + wall_shade(world);
    mx_retro_world_destroy(world);
    mx_retro_level_destroy(level);
    mx_retro_art_destroy(art);
    mx_wad_destroy(wad);
    return shades;
}

static void listed_switches_and_animations_replace_dooms(void **state) {
    assert_int_equal(play_switch("OFF"), 102030);
    assert_int_equal(play_switch("SW1A"), 404040);
    assert_int_equal(play_switch("LONE"), 606060);
}

static void a_high_resolution_picture_keeps_its_size_in_the_world(void **state) {
    Writer writer = {0};
    add_art(&writer);
    add_lump(&writer, "HI_START", NULL, 0);
    add_png(&writer, "WALL", 12, 77);
    add_lump(&writer, "HI_END", NULL, 0);
    MxWad *wad = open_wad(&writer);
    MxRetroArt *art = mx_retro_art_load(wad);
    const MxRetroPicture *wall = mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_TEXTURE, "WALL");
    assert_true(wall->width == 12 && wall->pixels[0] == 77 && wall->density_x == 4 && wall->density_y == 3);
    mx_retro_art_destroy(art);
    mx_wad_destroy(wad);
}

static void assert_package(MxWad *wad) {
    assert_ok(wad);
    assert_string_equal(mx_wad_find_map(wad, NULL)->name, "ARENA");
    assert_non_null(mx_wad_find_lump(wad, MX_WAD_NAMESPACE_TEXTURES, "WALL"));
    assert_non_null(mx_wad_find_lump(wad, MX_WAD_NAMESPACE_SPRITES, "VILE\\1"));
    assert_contains(test_log(), "left out 1 files that are not maps, pictures or sounds, such as models/gun.md3");
    MxRetroLevel *level = mx_retro_level_load(wad, NULL);
    assert_string_equal(level->title, "Arena");
    mx_retro_level_destroy(level);
    mx_wad_destroy(wad);
}

static MxWad *open_path(const char *path) {
    MxWad *wad = mx_wad_create();
    if (wad && mx_wad_add_file(wad, path)) return wad;
    mx_wad_destroy(wad);
    return NULL;
}

static void archives_and_folders_hold_what_a_wad_would(void **state) {
    Writer map = {0};
    add_map(&map, "MAP01", &two_rooms);
    const ZipEntry entries[] = {{"Maps/Arena.WAD", .bytes = finish(&map)},
                                {"TEXTURES/st\xC3\xB6ne/wall.lmp", .bytes = {patch, sizeof patch}},
                                {"sprites/vile^1.lmp", .bytes = {patch, sizeof patch}},
                                {"umapinfo.txt", "MAP ARENA { levelname = \"Arena\" }"},
                                {"models/gun.md3", "x"},
                                {"Maps/Arena.wad.backup1", "x"},
                                {0}};
    for (const ZipEntry *entry = entries; entry->name; entry++) {
        MxBytes bytes = entry->text ? mx_bytes(entry->text, strlen(entry->text)) : entry->bytes;
        test_write_bytes(test_format("m\xC3\xB6\x64/%s", entry->name), bytes.data, bytes.size);
    }
    const char *paths[] = {write_zip("mod.pk3", make_zip(entries)), test_temp_path("m\xC3\xB6\x64")};
    for (int i = 0; i < 2; i++) {
        assert_package(open_path(paths[i]));
        MxWad *wad = NULL;
        for (int64_t count = 0; !wad; count++) {
            mx_memory_fail_after(count);
            wad = open_path(paths[i]);
            if (!wad) assert_error_contains("out of memory");
        }
        mx_memory_fail_after(-1);
        assert_package(wad);
    }
    assert_null(open_path(write_zip("bomb.pk3", MAKE_ZIP({"flats/a.png", "x", .declared_size = 2000000000}))));
    assert_error_contains("bomb.pk3");
    assert_null(open_path(write_zip("cut.pk3", MAKE_ZIP({"maps/a.wad", "PWAD"}))));
    assert_error_contains("cut.pk3/maps/a.wad: truncated");
}

static void a_saved_map_is_read_again(void **state) {
    Writer writer = {0};
    add_map(&writer, "MAP01", &two_rooms);
    MxBytes bytes = finish(&writer);
    MxWad *wad = open_path(test_write_bytes("edited.wad", bytes.data, bytes.size));
    assert_ok(mx_wad_add_bytes(wad, mx_bytes("PWAD\0\0\0\0\x0C\0\0\0", 12), "memory"));
    assert_false(mx_wad_reload_changed(wad));
    test_write_bytes("edited.wad", bytes.data, 100);
    assert_false(mx_wad_reload_changed(wad));
    assert_contains(test_log(), "edited.wad: truncated");
    assert_int_equal(mx_wad_map_count(wad), 1);
    add_map(&writer, "MAP02", &two_rooms);
    bytes = finish(&writer);
    test_write_bytes("edited.wad", bytes.data, bytes.size);
    assert_true(mx_wad_reload_changed(wad));
    assert_false(mx_wad_reload_changed(wad));
    assert_int_equal(mx_wad_map_count(wad), 2);
    mx_wad_destroy(wad);
}

static void dooms_sounds_load(void **state) {
    static const uint8_t sound[8 + 32 + 1000] = {3, 0, 0x40, 0x1F, 0x08, 0x04}; // 1,032 samples at 8,000 a second
    Writer writer = {0};
    ADD(&writer, "DSDOROPN", sound);
    add_lump(&writer, "DSCUT", sound, 100);
    MxWad *wad = open_wad(&writer);
    MxAudioDevice *audio = mx_audio_device_create(&(MxAudioDeviceDesc){.mode = MX_AUDIO_MODE_LOOPBACK});
    MxSoundEffect effect = mx_wad_load_sound(wad, audio, "dsdoropn");
    assert_near(mx_sound_effect_duration(effect), 0.125, 1e-6);
    assert_false(mx_wad_load_sound(wad, audio, "DSCUT").id);
    assert_error_contains("test.wad: DSCUT");
    assert_false(mx_wad_load_sound(wad, audio, "DSNONE").id);
    assert_error_contains("DSNONE");
    mx_sound_effect_destroy(effect);
    mx_audio_device_destroy(audio);
    mx_wad_destroy(wad);
}

TEST_MAIN(cmocka_unit_test(exits_follow_dooms_order), cmocka_unit_test(umapinfo_reads_as_people_save_it),
          cmocka_unit_test(what_is_ignored_is_counted_and_reported_once),
          cmocka_unit_test(listed_switches_and_animations_replace_dooms),
          cmocka_unit_test(a_high_resolution_picture_keeps_its_size_in_the_world),
          cmocka_unit_test(archives_and_folders_hold_what_a_wad_would), cmocka_unit_test(a_saved_map_is_read_again),
          cmocka_unit_test(dooms_sounds_load))
