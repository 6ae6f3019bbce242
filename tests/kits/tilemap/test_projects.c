// What a map takes from the files around it (templates, the project's classes, a world), as Tiled's own code has it.
#include "maps.h"

#include <manx/content/content_manager.h>

static MxContentManager *content;

static const char PROJECT[] =
    "{'folders': ['.'], 'commands': [], 'propertyTypes': ["
    "{'name': 'Door', 'type': 'class', 'useAs': ['object', 'tile'], 'members': ["
    "  {'name': 'hp', 'type': 'int', 'value': 5}, {'name': 'solid', 'type': 'bool', 'value': true},"
    "  {'name': 'lamp', 'type': 'class', 'propertyType': 'Lamp', 'value': {'glow': '#ff0000ff'}}]},"
    "{'name': 'Mood', 'type': 'enum', 'storageType': 'string', 'values': ['calm']},"
    "{'name': 'Lamp', 'type': 'class', 'useAs': ['property', 'map', 'layer', 'tileset'], 'members': ["
    "  {'name': 'glow', 'type': 'color', 'value': ''}, {'name': 'hum', 'type': 'file', 'value': 'sounds/hum.wav'},"
    "  {'name': 'power', 'type': 'float', 'value': 2}, {'name': 'switch', 'type': 'object', 'value': 0},"
    "  {'name': 'mood', 'type': 'string', 'propertyType': 'Mood', 'value': 'calm'},"
    "  {'name': 'spare', 'type': 'class', 'propertyType': 'Lamp', 'value': {}}]}]}";

static int set_up(void **state) {
    test_write_text("root/game.tiled-project", with_quotes(PROJECT));
    content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("root")});
    return content ? 0 : -1;
}

static int tear_down(void **state) {
    mx_content_destroy(content);
    return 0;
}

static void write_file(const char *name, const char *text) {
    test_write_text(test_format("root/%s", name), with_quotes(text));
}

static const MxTilemap *load(const char *name, const char *text) {
    write_file(name, text);
    const MxTilemap *map = mx_content_load_tilemap(content, name);
    assert_ok(map);
    return map;
}

static const MxTileProperties *members(const MxTileProperties *properties, const char *name) {
    const MxTileProperty *property = mx_tile_properties_find(properties, name);
    assert_non_null(property);
    return &property->members;
}

static uint32_t color_of(const MxTileProperties *properties, const char *name) {
    MxColor color = mx_tile_properties_color(properties, name, (MxColor){0});
    return (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 | color.a;
}

static bool is_same_rect(MxRectF a, MxRectF b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static void classes_have_the_projects_defaults(void **state) {
    const MxTilemap *map =
        load("maps/deep/a.tmx",
             tmx("class='Lamp'",
                 "<tileset firstgid='1' class='Lamp' tilewidth='16' tileheight='16'><tile id='0' type='Door'>"
                 "<properties><property name='hp' type='int' value='7'/></properties></tile></tileset>"
                 "<objectgroup class='Lamp'><object type='Door'/><object gid='1'/><object type='Lamp'/>"
                 "<object type='Door'><properties><property name='hp' type='int' value='9'/></properties>"
                 "</object></objectgroup>"));
    const MxTileObject *objects = map->layers[0].objects;
    const int hp[] = {5, 7, -1, 9};
    for (int i = 0; i < 4; i++) assert_int_equal(mx_tile_properties_int(&objects[i].properties, "hp", -1), hp[i]);
    assert_int_equal(objects[0].solidity, MX_TILE_SOLIDITY_SOLID);
    assert_int_equal(map->tilesets[0].tiles[0].solidity, MX_TILE_SOLIDITY_SOLID);
    assert_null(mx_tile_properties_find(&objects[2].properties, "power")); // a Lamp is not for objects
    const MxTileProperties *lamps[] = {&map->properties, &map->layers[0].properties, &map->tilesets[0].properties,
                                       members(&objects[0].properties, "lamp"), members(&map->properties, "spare")};
    for (int i = 0; i < MX_COUNT_OF(lamps); i++) {
        assert_near(mx_tile_properties_float(lamps[i], "power", 0), 2, 0);
        assert_string_equal(mx_tile_properties_string(lamps[i], "hum", ""), "../../sounds/hum.wav");
        assert_int_equal(color_of(lamps[i], "glow"), i == 3 ? 0x0000FFFF : 0);
    }
    assert_string_equal(test_log(), "");
}

static const char JSON_MAP[] =
    "{'tilewidth': 16, 'tileheight': 16, 'width': 1, 'height': 1, 'properties': ["
    "{'name': 'lamp', 'type': 'class', 'propertytype': 'Lamp', 'value': "
    "  {'glow': '#8000ff00', 'hum': 'x/../buzz.wav', 'power': 3, 'switch': 4, 'mood': 'calm', 'data': [], "
    "   'more': {'data': [7, 8]}}},"
    "{'name': 'site', 'type': 'file', 'value': 'https://example.com/a//b'}],"
    "'layers': [{'type': 'tilelayer', 'name': 'properties', 'properties': [], 'data': [0]}]}";

static void members_in_json_get_their_types_back(void **state) {
    const MxTilemap *map = load("maps/b.tmj", JSON_MAP);
    const MxTileProperties *lamp = members(&map->properties, "lamp");
    assert_int_equal(mx_tile_properties_find(lamp, "glow")->type, MX_TILE_PROPERTY_TYPE_COLOR);
    assert_int_equal(mx_tile_properties_find(lamp, "power")->type, MX_TILE_PROPERTY_TYPE_FLOAT);
    assert_int_equal(mx_tile_properties_find(lamp, "switch")->type, MX_TILE_PROPERTY_TYPE_OBJECT);
    assert_string_equal(mx_tile_properties_find(lamp, "mood")->custom_type, "Mood");
    assert_string_equal(mx_tile_properties_string(lamp, "hum", ""), "buzz.wav");
    assert_string_equal(test_log(), "");
}

static void json_values_survive_with_no_project(void **state) {
    MxTilemap *map = try_map(JSON_MAP, NULL);
    assert_ok(map);
    const MxTileProperties *lamp = members(&map->properties, "lamp"), *list = members(members(lamp, "more"), "data");
    assert_int_equal(color_of(lamp, "glow"), 0x00FF0080);
    assert_int_equal(members(lamp, "data")->count, 0);
    assert_true(list->count == 2 && list->items[1].number == 8);
    assert_string_equal(mx_tile_properties_string(&map->properties, "site", ""), "https://example.com/a//b");
    mx_tilemap_destroy(map);
}

static void a_broken_project_stops_only_maps_with_classes(void **state) {
    write_file("other/x.tiled-project", "{'folders': [");
    load("other/plain.tmx", tmx("", ""));
    write_file("other/classy.tmx", tmx("class='Lamp'", ""));
    assert_null(mx_content_load_tilemap(content, "other/classy"));
    assert_error_contains("x.tiled-project:1: bad JSON");
}

static void an_instance_overrides_its_template_as_in_tiled(void **state) {
    write_file("doors.tsx", "<tileset tilewidth='16' tileheight='16'><image source='doors.png'/><tile id='0'>"
                            "<properties><property name='solid' type='bool' value='true'/></properties></tile>"
                            "<tile id='1'><properties><property name='ajar' value='tile'/>"
                            "<property name='key' value='tile'/></properties></tile></tileset>");
    write_file("door.tx",
               "<template><tileset firstgid='1' source='doors.tsx'/><object name='gate' gid='1' width='16' "
               "height='24'><properties><property name='key' value='brass'/></properties></object></template>");
    const MxTilemap *map =
        load("c.tmx", tmx("", "<tileset firstgid='1' source='doors.tsx'/><objectgroup>"
                              "<object template='door.tx' y='24' name='' width='99'/>"
                              "<object template='door.tx' x='50' y='24' gid='2' width='8' height='9'/></objectgroup>"));
    const MxTileObject *shut = &map->layers[0].objects[0], *open = shut + 1;
    assert_string_equal(shut->name, "gate");
    assert_true(mx_vec2_equals(shut->size, mx_vec2(16, 24)) && mx_vec2_equals(open->size, mx_vec2(8, 9)));
    assert_true(mx_tilemap_is_blocked(map, mx_rectf(2, 18, 4, 4), NULL));
    assert_false(mx_tilemap_is_blocked(map, mx_rectf(52, 18, 4, 4), NULL));
    assert_string_equal(mx_tile_properties_string(&open->properties, "ajar", ""), "tile");
    assert_string_equal(mx_tile_properties_string(&open->properties, "key", ""), "brass");
}

static void odd_hexagons_lie_as_in_tiled(void **state) {
    const MxTilemap *map = load("hex.tmx", "<map orientation='hexagonal' tilewidth='32' tileheight='33' "
                                           "hexsidelength='17' staggeraxis='y' width='2' height='11'/>");
    assert_true(is_same_rect(mx_tilemap_cell_bounds(map, 1, 10), mx_rectf(32, 250, 32, 33)));
    assert_true(mx_point_equals(mx_tilemap_cell_at(map, mx_vec2(48, 266)), mx_point(1, 10)));
}

static const MxTileWorld *try_world(const char *text) {
    mx_content_unload(content);
    write_file("land/all.world", text);
    return mx_content_load_tile_world(content, "land/all");
}

static void a_world_lists_maps_and_matches_them(void **state) {
    const char *files[] = {"land/ow-p0012-n-3.tmx", "land/ow-p0-n0.tmx", "land/ow-p1.tmx", "inn.tmx"};
    for (int i = 0; i < MX_COUNT_OF(files); i++) write_file(files[i], tmx(test_format("width='%d'", i + 1), ""));
    const MxTileWorld *world =
        try_world("{'type': 'world', 'onlyShowAdjacentMaps': true, "
                  "'properties': [{'name': 'sky', 'type': 'string', 'value': 'red'}],"
                  "'maps': [{'fileName': '..\\\\inn.tmx', 'x': -64, 'y': 8, 'width': 32, 'height': 16}],"
                  "'patterns': [{'regexp': 'ow-p0*(\\\\d+)-n(-?[0-9]+)\\\\.tmx', 'multiplierX': 100, "
                  "              'multiplierY': -50, 'offsetX': 5, 'mapWidth': 90}]}");
    assert_ok(world);
    const MxRectF bounds[] = {{-64, 8, 32, 16}, {5, 0, 90, 50}, {1205, 150, 90, 50}};
    const int widths[] = {4, 2, 1};
    assert_int_equal(world->map_count, 3);
    for (int i = 0; i < 3; i++) {
        assert_true(is_same_rect(world->maps[i].bounds, bounds[i]));
        assert_int_equal(mx_tile_world_load_map(world, i, content)->width, widths[i]);
    }
    assert_string_equal(mx_tile_properties_string(&world->properties, "sky", ""), "red");
    for (int first = 0; first < 3; first++)
        assert_int_equal(mx_tile_world_find_map(world, mx_rectf(-40, 0, 50, 10), first), first < 2 ? first : -1);
    assert_string_equal(test_log(), "");
}

// Where the one file that may match is placed, or the error.
static const char *placed(const char *expression) {
    const MxTileWorld *world = try_world(test_format("{'patterns': [{'regexp': '^z%s'}]}", expression));
    if (!world) return mx_error();
    return world->map_count ? test_format("%.0f,%.0f", world->maps[0].bounds.x, world->maps[0].bounds.y) : "none";
}

static void patterns_match_as_perls_do(void **state) {
    write_file("land/zone_1234_56.tmx", "");
    const char *cases[][2] = {
        {"one_(\\\\d+)(\\\\d+)", "123,4"},        {"one_(\\\\d+?)(\\\\d+)", "1,234"},
        {".*(\\\\d{2})_(\\\\d{1,})", "34,56"},    {"\\\\D+([^_]*)\\\\w(.{1,2})\\\\.[r-u]mx$", "1234,56"},
        {"one_(\\\\d+)_(\\\\d+)$", "none"},       {".*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*.*(x)(x)", "none"},
        {"(\\\\d+)", "it needs two groups"},      {"(a|b)(c)", "\"|b)(c)\" is not supported"},
        {"(a)+(b)", "\"+(b)\" is not supported"}, {"(a)([b", "\"[b\" is not supported"},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) assert_contains(placed(cases[i][0]), cases[i][1]);
    assert_null(try_world("{'maps': [{'x': 1}]}"));
    assert_error_contains("all.world: map 1 has no fileName");
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(classes_have_the_projects_defaults),
               cmocka_unit_test(members_in_json_get_their_types_back),
               cmocka_unit_test(json_values_survive_with_no_project),
               cmocka_unit_test(a_broken_project_stops_only_maps_with_classes),
               cmocka_unit_test(an_instance_overrides_its_template_as_in_tiled),
               cmocka_unit_test(odd_hexagons_lie_as_in_tiled), cmocka_unit_test(a_world_lists_maps_and_matches_them),
               cmocka_unit_test(patterns_match_as_perls_do))
