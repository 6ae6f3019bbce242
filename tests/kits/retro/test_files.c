// WADs, both map formats, repairs and art, from files that are put together here.
#include "wad_writer.h"

#include <manx/graphics/image_encoder.h>

#include <stdlib.h>

// Looks all round from the middle of each room, and frees the level.
static void assert_sound(MxRetroLevel *level) {
    MxRetroScene scene = {level, mx_retro_art_create(NULL)};
    MxRetroRenderer *renderer = mx_retro_renderer_create(&(MxRetroRendererDesc){48, 36, 1});
    for (int i = 0; i < 16; i++) {
        MxRetroCamera camera = {{i < 8 ? 64 : 192, 64, 57}, i * MX_PI_OVER_4};
        assert_int_equal(mx_retro_renderer_draw(renderer, &scene, &camera)->undrawn_pixels, 0);
        assert_int_equal(mx_retro_level_sector_at(level, mx_vec3_xy(camera.position)), i / 8);
    }
    assert_true(mx_retro_level_contains(level, mx_vec2(255, 1)));
    assert_false(mx_retro_level_contains(level, mx_vec2(257, 1)));
    mx_retro_renderer_destroy(renderer);
    mx_retro_art_destroy((MxRetroArt *)scene.art);
    mx_retro_level_destroy(level);
}

static void a_doom_map_opens_whatever_its_nodes(void **state) {
    MxRetroLevel *level = load_map(&two_rooms);
    assert_string_equal(test_log(), "");
    assert_int_equal(level->line_count, 7);
    assert_string_equal(mx_retro_level_texture_name(level, level->sky_texture), "SKY2");
    assert_string_equal(mx_retro_level_texture_name(level, level->lines[0].sides[0].middle), "WALL");
    assert_near(level->lines[0].sides[0].offset.y, -4, 0);
    assert_int_equal(level->lines[6].special * 100 + level->lines[6].tag, 8809);
    assert_int_equal(level->sectors[1].light, 255);
    assert_near(level->things[0].angle, MX_PI_OVER_2, 1e-6);
    assert_sound(level);
    assert_contains(test_log(), "test.wad: MAP12: 3 missing textures, such as SKY2; drew chequers");
}

static void assert_repaired(Map map, const char *warning, int line_count) {
    MxRetroLevel *level = load_map(&map);
    assert_contains(test_log(), warning);
    assert_int_equal(level->line_count, line_count);
    assert_int_equal(line_at(level, 128, 64)->sides[1].sector >= 0, true);
    assert_sound(level);
}

static void faults_are_repaired_with_a_warning(void **state) {
    Map map = two_rooms;
    map.sides[3].sector = 99;
    assert_repaired(map, "test.wad: MAP12: line 6 has a side with no sector", 7);
    map = two_rooms;
    map.sides[1].sector = -1;
    assert_repaired(map, "line 2 has a side with no sector; gave it its neighbour's (and 2 more like it)", 7);
    map = two_rooms;
    map.lines[3][5] = -1;
    assert_repaired(map, "line 3 has a side with no sector", 7);
    map = two_rooms;
    memcpy(map.lines[3], map.lines[--map.line_count], sizeof map.lines[0]);
    assert_repaired(map, "sector 1 is unclosed; added a wall", 7);
    map = two_rooms;
    memcpy(map.lines[map.line_count++], (int16_t[]){2, 2, 1, 0, 0, 0, -1}, sizeof map.lines[0]);
    assert_repaired(map, "line 7 has zero length", 7);
    map = two_rooms;
    map.lines[0][0] = 500;
    assert_repaired(map, "line 0 names a vertex that does not exist", 7);
    map = two_rooms;
    memcpy(map.lines[0], (int16_t[]){1, 0, 1, 0, 0, -1, 0}, sizeof map.lines[0]);
    assert_repaired(map, "line 0 has no front side", 7);
    map = two_rooms;
    strcpy(map.sides[1].middle, "-");
    strcpy(map.sides[2].lower, "-");
    assert_repaired(map, "line 2 has a missing texture; covered the gap (and 3 more", 7);
}

static void later_files_replace_lumps_and_maps(void **state) {
    Writer base = {0}, top = {0};
    add_art(&base);
    add_map(&base, "E1M1", &two_rooms);
    add_map(&base, "E1M2", &two_rooms);
    Map changed = two_rooms;
    changed.sectors[0].floor = -8;
    add_map(&top, "e1m2", &changed);
    add_lump(&top, "SAME", "new", 3);
    MxWad *wad = open_wad(&base);
    assert_string_equal(mx_wad_find_map(wad, NULL)->name, "E1M1");
    assert_false(mx_wad_add_bytes(wad, mx_bytes(finish(&top).data, 100), "cut.wad"));
    assert_int_equal(mx_wad_lump_count(wad), base.count);
    assert_ok(mx_wad_add_bytes(wad, finish(&top), "top.wad"));
    assert_int_equal(mx_wad_map_count(wad), 2);
    assert_int_equal(mx_wad_find_lump(wad, MX_WAD_NAMESPACE_GLOBAL, "same")->bytes.size, 3);
    assert_int_equal(mx_wad_find_lump(wad, MX_WAD_NAMESPACE_FLATS, "same")->bytes.size, 4096);
    assert_int_equal(mx_wad_find_lump(wad, MX_WAD_NAMESPACE_PATCHES, "same")->bytes.size, sizeof patch);
    MxRetroLevel *level = mx_retro_level_load(wad, NULL);
    assert_string_equal(level->name, "E1M2");
    assert_near(level->sectors[0].floor, -8, 0);
    assert_null(mx_retro_level_load(wad, "E9M9"));
    assert_error_contains("top.wad: no map is named \"E9M9\" (there are 2, from E1M1 to E1M2)");
    mx_retro_level_destroy(level);
    mx_wad_destroy(wad);
}

static void art_is_composed_and_kept_apart_by_kind(void **state) {
    Writer writer = {0};
    add_art(&writer);
    add_lump(&writer, "S_START", NULL, 0);
    add_lump(&writer, "BADSA0", patch, 20);
    ADD(&writer, "HUGEA0", "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\x27\x10\0\0\x27\x10");
    MxWad *wad = open_wad(&writer);
    MxRetroArt *art = mx_retro_art_load(wad);
    mx_wad_destroy(wad);
    assert_ok(art);
    const MxRetroPicture *wall = mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_TEXTURE, "wall");
    // The second copy lies one across and one up, but Doom does not move a column that it has to itself.
    assert_memory_equal(wall->pixels, ((uint8_t[]){11, 12, 13, 14, 12, 13, 14, 24, 21, 0, 0, 24}), 12);
    assert_int_equal(mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_FLAT, "SAME")->pixels[5 * 64 + 7], 5 + 7 * 2);
    assert_null(mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_TEXTURE, "SAME"));
    assert_int_equal(mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_SPRITE, "GUYSA8")->origin_y, 3);
    assert_null(mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_SPRITE, "GUYSA1"));
    assert_null(mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_SPRITE, "BADSA1"));
    assert_contains(test_log(), "test.wad: BADSA0: byte");
    assert_contains(test_log(), "HUGEA0: 10000 by 10000 is more than 4096");
    mx_retro_art_destroy(art);
}

static void png_files_become_textures(void **state) {
    const char *path = test_source_path("examples/content/retro-level/frieze.png");
    TestPicture png = test_read_png(path);
    MxRetroArt *art = mx_retro_art_create(NULL);
    assert_ok(mx_retro_art_add_file(art, MX_RETRO_PICTURE_KIND_TEXTURE, "a_long_texture_name", path));
    const MxRetroPicture *picture = mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_TEXTURE, "A_LONG_TEXTURE_NAME");
    double error = 0;
    for (int i = 0; i < png.width * png.height; i++) {
        MxColor color = mx_retro_art_palette(art)[picture->pixels[i % png.width * png.height + i / png.width]];
        error +=
            abs(color.r - png.rgba[i * 4]) + abs(color.g - png.rgba[i * 4 + 1]) + abs(color.b - png.rgba[i * 4 + 2]);
    }
    assert_near(error / (3 * png.width * png.height), 0, 10);
    assert_false(mx_retro_art_add_file(art, MX_RETRO_PICTURE_KIND_SPRITE, "GUY", path));
    assert_error_contains("not a sprite's name");
    mx_retro_art_destroy(art);
}

static const char udmf[] =
    "\xEF\xBB\xBF// Two rooms\r\nNamespace = \"Doom\";\r\n"
    "thing { x = 64.5; y = 64; type = 1; angle = 90; comment = \"a \\\"start\\\" };\"; }\r\n"
    "thing { x = 1e1; y = 8; type = 2011; skill4 = true; coop = true; }\r\n"
    "vertex { x = 0; y = 0; } vertex { x = 0; y = 0x80; } vertex { x = 128; y = +128.0; } /* more\r\n*/\r\n"
    "vertex { x = 256; y = 128; } vertex { x = 256; y = 0; } VERTEX{X=128;Y=0;} unknown { a = b; }\r\n"
    "linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 1; v2 = 2; sidefront = 0; }\r\n"
    "linedef { v1 = 2; v2 = 3; sidefront = 1; } linedef { v1 = 3; v2 = 4; sidefront = 1; }\r\n"
    "linedef { v1 = 4; v2 = 5; sidefront = 1; } linedef { v1 = 5; v2 = 0; sidefront = 0; }\r\n"
    "linedef { v1 = 2; v2 = 5; sidefront = 2; sideback = 3; special = 88; arg0 = 9; dontpegtop = TRUE; }\r\n"
    "sidedef { sector = 0; texturemiddle = \"textures/long/name\"; } sidedef { sector = 1; texturemiddle = \"W\"; }\r\n"
    "sidedef { sector = 0; offsetx = -3; } sidedef { sector = 1; }\r\n"
    "sector { heightceiling = 128; texturefloor = \"F\"; textureceiling = \"F\"; }\r\n"
    "sector { heightceiling = 128; texturefloor = \"F\"; textureceiling = \"F\"; lightlevel = 96; id = 9; }\r\n";

static void udmf_reads_as_people_save_it(void **state) {
    test_use_decimal_comma();
    Writer writer = {0};
    add_lump(&writer, "ARENA", NULL, 0);
    ADD(&writer, "TEXTMAP", udmf); // with its closing zero, as some tools write it
    ADD(&writer, "ZNODES", "XGL9");
    add_lump(&writer, "ENDMAP", NULL, 0);
    MxWad *wad = open_wad(&writer);
    MxWadMapCounts counts;
    assert_ok(mx_wad_count_map(wad, mx_wad_map(wad, 0), &counts));
    assert_memory_equal(&counts, (&(MxWadMapCounts){6, 7, 4, 2, 2}), sizeof counts);
    MxRetroLevel *level = mx_retro_level_load(wad, "arena");
    mx_wad_destroy(wad);
    assert_ok(level);
    assert_string_equal(test_log(), "");
    assert_near(level->things[0].position.x, 64.5, 0);
    assert_int_equal(level->things[1].flags, MX_RETRO_THING_HARD | MX_RETRO_THING_MULTIPLAYER_ONLY);
    assert_int_equal(level->lines[6].tag, 9);
    assert_int_equal(level->lines[6].flags, MX_RETRO_LINE_UPPER_UNPEGGED);
    assert_int_equal(level->sectors[0].light, 160);
    assert_string_equal(mx_retro_level_texture_name(level, level->lines[0].sides[0].middle), "TEXTURES/LONG/NAME");
    assert_sound(level);
}

// The two rooms in another namespace, with more blocks after them.
static MxRetroLevel *decode_with(const char *name_space, const char *more) {
    const char *text = test_format("namespace = \"%s\";\n%s%s", name_space, strstr(udmf, "thing {"), more);
    MxRetroLevel *level = mx_retro_level_decode_udmf(mx_bytes(text, strlen(text)), "m.udmf");
    assert_ok(level);
    return level;
}

static int count_sprites(MxRetroLevel *level, MxRetroThingFlags skill) {
    MxRetroWorld *world = mx_retro_world_create(&(MxRetroWorldDesc){level, .skill = skill});
    int count = mx_retro_world_scene(world).sprite_count;
    mx_retro_world_destroy(world);
    return count;
}

static void udmf_follows_its_specification(void **state) {
    MxRetroLevel *level = decode_with(
        "doom", "thing { x = 010; y = 0x10; type = 2011; skill1 = true; single = true; wings = 2; }"
                "thing { x = 9; y = 9; type = 2011; }"
                "sector { texturefloor = \"A\\\\B\\\"C\"; textureceiling = \"F\"; shape = round; }"
                "sidedef { sector = 2; } linedef { v1 = 0; v2 = 2; sidefront = 0; sideback = 0; id = 4; arg0 = 9; }");
    assert_true(mx_vec2_equals(level->things[2].position, mx_vec2(8, 16)));
    assert_string_equal(mx_retro_level_texture_name(level, level->sectors[2].floor_texture), "A\\B\"C");
    assert_true(level->lines[7].tag == 9 && level->lines[7].id == 4);
    assert_int_equal(count_sprites(level, MX_RETRO_THING_EASY), 1);
    assert_int_equal(count_sprites(level, MX_RETRO_THING_ALL_SKILLS), 1);
    assert_int_equal(count_sprites(level, MX_RETRO_THING_HARD), 0);
    assert_contains(test_log(), "ignored fields, with their counts: UNKNOWN (1), WINGS (1), SHAPE (1)");
    mx_retro_level_destroy(level);
}

static void other_games_numbers_are_not_read_as_dooms(void **state) {
    const char *more = "thing { x = 9; y = 9; type = 2011; skill3 = true; single = true; }"
                       "linedef { v1 = 0; v2 = 2; sidefront = 0; sideback = 0; special = 100; arg0 = 9; }";
    static const struct {
        const char *name;
        int special, sprite_count;
    } games[] = {{"Doom", 100, 1},
                 {"Heretic", 0, 0},
                 {"Strife", 0, 0},
                 {"Hexen", MX_RETRO_HEXEN_SPECIAL + 100, 0},
                 {"ZDoom", MX_RETRO_HEXEN_SPECIAL + 100, 1}};
    for (int i = 0; i < MX_COUNT_OF(games); i++) {
        MxRetroLevel *level = decode_with(games[i].name, more);
        assert_int_equal(level->lines[7].special, games[i].special);
        assert_int_equal(count_sprites(level, 0), games[i].sprite_count);
        mx_retro_level_destroy(level);
    }
    assert_contains(test_log(), "ignored line types, with their counts: 88 (1), 100 (1)");
}

static void bad_udmf_is_reported_by_line(void **state) {
    static const char *const cases[][2] = {
        {"vertex { x = 1;\n y = 2,5; }", "m.udmf:2: expected a number, not \"2,5\""},
        {"\r\rvertex { x = 1; }", "m.udmf:3: a vertex needs both x and y"},
        {"sector { id = one; }", "m.udmf:1: expected a number, not \"one\""},
        {"thing { x = 1e30; }", "x is more than 262144 from zero"},
        {"thing { comment = \"never\nends\\", "m.udmf:2: truncated"},
        {"<html>", "expected a UDMF block"},
        {"", "m.udmf: the map has no sectors"},
        {"sector {}", "no usable lines"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        assert_null(mx_retro_level_decode_udmf(mx_bytes(cases[i][0], strlen(cases[i][0])), "m.udmf"));
        assert_error_contains(cases[i][1]);
    }
}

static void a_hexen_map_opens_with_its_specials(void **state) {
    Writer writer = {0};
    int16_t lines[7][8] = {{0}};
    for (int i = 0; i < 7; i++) {
        memcpy(lines[i], two_rooms.lines[i], 8);
        memcpy(&lines[i][6], &two_rooms.lines[i][5], 4);
    }
    lines[6][2] |= 0x0600; // used, and repeats
    memcpy(&lines[6][3], (uint8_t[]){62, 9, 32, 105, 0, 0}, 6);
    add_lump(&writer, "MAP01", NULL, 0);
    ADD(&writer, "THINGS", ((int16_t[10]){0, 64, 32, 8, 90, 1, 0x107}));
    ADD(&writer, "LINEDEFS", lines);
    ADD(&writer, "SIDEDEFS", two_rooms.sides);
    ADD(&writer, "VERTEXES", two_rooms.vertices);
    ADD(&writer, "SECTORS", two_rooms.sectors);
    add_lump(&writer, "BEHAVIOR", NULL, 0);
    MxWad *wad = open_wad(&writer);
    MxRetroLevel *level = mx_retro_level_load(wad, NULL);
    mx_wad_destroy(wad);
    assert_int_equal(level->lines[6].special, MX_RETRO_HEXEN_SPECIAL + 62);
    assert_int_equal(level->lines[6].activation, MX_RETRO_ACTIVATION_PLAYER_USES | MX_RETRO_ACTIVATION_REPEATS);
    assert_true(level->lines[6].tag == 9 && level->lines[6].arguments[2] == 105);
    assert_near(level->things[0].position.y + level->things[0].height, 40, 0);
    assert_sound(level);
}

static void foreign_and_truncated_files_are_refused(void **state) {
    Writer writer = {0};
    add_map(&writer, "MAP01", &two_rooms);
    MxBytes whole = finish(&writer);
    MxWad *wad = mx_wad_create();
    for (size_t size = 0; size < whole.size; size++) {
        assert_false(mx_wad_add_bytes(wad, mx_bytes(whole.data, size), "cut.wad"));
        assert_error_contains(size < 4 ? "cut.wad: not a WAD file" : "cut.wad: truncated");
    }
    assert_false(mx_wad_add_bytes(wad, mx_bytes("PK\3\4", 4), "a.pk3"));
    assert_error_contains("a.pk3");
    assert_false(mx_wad_add_bytes(wad, mx_bytes("PWAD\xFF\xFF\xFF\x7F\0\0\0\0", 12), "huge.wad"));
    assert_error_contains("too many");
    mx_wad_destroy(wad);
}

// Goes as far as it can from bytes to a frame. Returns whether it got there.
static bool play(MxBytes bytes) {
    MxWad *wad = mx_wad_create();
    MxRetroLevel *level = wad && mx_wad_add_bytes(wad, bytes, "test.wad") ? mx_retro_level_load(wad, NULL) : NULL;
    MxRetroArt *art = level ? mx_retro_art_load(wad) : NULL;
    MxRetroWorld *world = art ? mx_retro_world_create(&(MxRetroWorldDesc){level, art}) : NULL;
    MxRetroRenderer *renderer = world ? mx_retro_renderer_create(&(MxRetroRendererDesc){40, 30, 1}) : NULL;
    bool is_drawn = false;
    if (renderer) {
        mx_retro_actor_move(world, mx_retro_world_player(world), mx_vec2(150, 20));
        mx_retro_world_step(world, 0.5f);
        MxRetroScene scene = mx_retro_world_scene(world);
        MxRetroCamera camera = mx_retro_world_camera(world, mx_retro_world_player(world));
        is_drawn = mx_retro_renderer_draw(renderer, &scene, &camera);
    }
    mx_retro_renderer_destroy(renderer);
    mx_retro_world_destroy(world);
    mx_retro_art_destroy(art);
    mx_retro_level_destroy(level);
    mx_wad_destroy(wad);
    return is_drawn;
}

static void a_failed_allocation_gives_an_error(void **state) {
    for (int is_text = 0; is_text < 2; is_text++) {
        Writer writer = {0};
        add_art(&writer);
        if (is_text) add_lump(&writer, "MAP01", NULL, 0), ADD(&writer, "TEXTMAP", udmf);
        if (!is_text) add_map(&writer, "MAP01", &two_rooms);
        uint64_t before = mx_memory_allocation_count();
        assert_ok(play(finish(&writer)));
        for (int64_t i = (int64_t)(mx_memory_allocation_count() - before) - 1; i >= 0; i--) {
            mx_error_clear();
            mx_memory_fail_after(i);
            assert_false(play(finish(&writer)));
            assert_error_contains("out of memory");
            assert_int_equal(mx_memory_live_count(), 0);
        }
    }
}

static void damaged_bytes_never_crash(void **state) {
    Writer writer = {0};
    add_map(&writer, "MAP01", &two_rooms);
    size_t map_end = writer.size;
    add_art(&writer);
    MxRandom random = mx_random(1);
    int played = 0;
    for (int i = 0; i < 150; i++) {
        Writer damaged = writer;
        MxBytes bytes = finish(&damaged);
        for (int k = 0; k < 4; k++) {
            int place =
                k ? mx_random_int(&random, 12, (int)map_end) : (int)map_end + 768 + mx_random_int(&random, 0, 130);
            damaged.bytes[place] = (uint8_t)mx_random_next(&random);
        }
        played += play(bytes);
    }
    assert_true(played > 100);
}

static void a_png_serves_as_a_patch(void **state) {
    MxColor pixels[8];
    for (int i = 0; i < 8; i++) pixels[i] = mx_color(100 + i, 100 + i, 100 + i, i == 5 ? 0 : 255);
    MxBytes png;
    assert_ok(mx_png_encode(pixels, 2, 4, &png));
    Writer writer = {0};
    add_art(&writer);
    add_lump(&writer, "P_START", NULL, 0);
    add_lump(&writer, "SAME", png.data, png.size);
    add_lump(&writer, "P_END", NULL, 0);
    mx_bytes_free(&png);
    MxWad *wad = open_wad(&writer);
    MxRetroArt *art = mx_retro_art_load(wad);
    // The second copy lies one across and one up; holes are 0.
    assert_memory_equal(mx_retro_art_find(art, MX_RETRO_PICTURE_KIND_TEXTURE, "wall")->pixels,
                        ((uint8_t[]){100, 102, 104, 106, 102, 104, 106, 107, 103, 0, 107, 0}), 12);
    mx_retro_art_destroy(art);
    mx_wad_destroy(wad);
}

TEST_MAIN(cmocka_unit_test(a_doom_map_opens_whatever_its_nodes), cmocka_unit_test(faults_are_repaired_with_a_warning),
          cmocka_unit_test(later_files_replace_lumps_and_maps),
          cmocka_unit_test(art_is_composed_and_kept_apart_by_kind), cmocka_unit_test(png_files_become_textures),
          cmocka_unit_test(udmf_reads_as_people_save_it), cmocka_unit_test(udmf_follows_its_specification),
          cmocka_unit_test(other_games_numbers_are_not_read_as_dooms), cmocka_unit_test(bad_udmf_is_reported_by_line),
          cmocka_unit_test(a_hexen_map_opens_with_its_specials),
          cmocka_unit_test(foreign_and_truncated_files_are_refused),
          cmocka_unit_test(a_failed_allocation_gives_an_error), cmocka_unit_test(damaged_bytes_never_crash),
          cmocka_unit_test(a_png_serves_as_a_patch))
