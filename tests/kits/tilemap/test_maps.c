// Decoding, and where things are in the world.
#include "maps.h"

#include <stdlib.h>
#include <zlib.h>
#include <zstd.h>

static const char *base64(const uint8_t *bytes, size_t size) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = (char *)test_format("%*s", (int)((size + 2) / 3 * 4), "");
    for (size_t i = 0; text[i]; i++) {
        size_t at = i * 6 / 8;
        unsigned pair = at < size ? (unsigned)bytes[at] << 8 | (at + 1 < size ? bytes[at + 1] : 0) : 0;
        text[i] = (char)(at < size ? DIGITS[pair >> (10 - i * 6 % 8) & 63] : '=');
    }
    return text;
}

static const char *packed(const char *compression, const void *data, size_t size, size_t cut) {
    static uint8_t buffer[1 << 16];
    size_t length = size;
    if (strcmp(compression, "zstd") == 0) {
        length = ZSTD_compress(buffer, sizeof buffer, data, size, 1);
    } else if (*compression) {
        z_stream stream = {
            .next_in = (Bytef *)data, .avail_in = (uInt)size, .next_out = buffer, .avail_out = sizeof buffer};
        deflateInit2(&stream, 6, Z_DEFLATED, *compression == 'g' ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
        assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
        length = stream.total_out;
        deflateEnd(&stream);
    } else {
        memcpy(buffer, data, size);
    }
    return base64(buffer, length - cut);
}

static const char *packed_map(const char *compression, const void *data, size_t size, size_t cut) {
    return tmx("width='2' height='2'",
               test_format(SHEET "<layer><data encoding='base64' compression='%s'>\n %s\n</data></layer>", compression,
                           packed(compression, data, size, cut)));
}

static const char *json_map(const char *layer) {
    return test_format("{'width':2,'height':2,'tilewidth':16,'tileheight':16,'tilesets':[{'firstgid':1}],\n"
                       "'layers':[{'type':'tilelayer','name':'Ground',%s}]}",
                       layer);
}

static const uint32_t GIDS[] = {1, 0, 0xF0000002u, 300};
static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd"};

static void check_cells(const char *text) {
    MxTilemap *map = try_map(text, NULL);
    assert_ok(map);
    for (int i = 0; i < 4; i++) assert_int_equal(mx_tile_layer_cell(&map->layers[0], i % 2, i / 2), GIDS[i]);
    assert_int_equal(mx_tile_layer_tile_count(&map->layers[0]), 3);
    assert_int_equal(map->unsupported_count, 0);
    mx_tilemap_destroy(map);
}

static void every_encoding_gives_the_same_cells(void **state) {
    const char *size = "width='2' height='2'";
    check_cells(tmx(size, SHEET "<layer><data encoding='csv'>\r\n1,0,\r\n4026531842,300\r\n</data></layer>"));
    check_cells(tmx(size, SHEET
                    "<layer><data><tile gid='1'/> <tile/><tile gid='4026531842'/><tile gid='300'/></data></layer>"));
    check_cells(test_format("\xEF\xBB\xBF\n%s", json_map("'data' : [1, 0,\n -268435454, 300]")));
    for (int i = 0; i < MX_COUNT_OF(COMPRESSIONS); i++) {
        check_cells(packed_map(COMPRESSIONS[i], GIDS, sizeof GIDS, 0));
        check_cells(json_map(test_format("'encoding':'base64','compression':'%s','data':'%s'", COMPRESSIONS[i],
                                         packed(COMPRESSIONS[i], GIDS, sizeof GIDS, 0))));
    }
}

// Such a map's compressed layers are measured before any is kept.
static void a_map_of_twenty_million_cells_loads(void **state) {
    static uint32_t gids[2048 * 2048];
    gids[MX_COUNT_OF(gids) - 1] = 7;
    const char *layers = "";
    for (int i = 0; i < 5; i++) {
        const char *compression = COMPRESSIONS[1 + i % 3];
        layers = test_format("%s<layer><data encoding='base64' compression='%s'>%s</data></layer>", layers, compression,
                             packed(compression, gids, sizeof gids, 0));
    }
    MxTilemap *map = try_map(tmx("width='2048' height='2048'", test_format(SHEET "%s", layers)), NULL);
    assert_ok(map);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(mx_tile_layer_cell(&map->layers[i], 2047, 2047), 7);
        assert_int_equal(mx_tile_layer_tile_count(&map->layers[i]), 1);
    }
    mx_tilemap_destroy(map);
}

static const char *FILES[] = {
    "sets/things.tsx",
    ("<tileset name='things' tilewidth='16' tileheight='32' margin='1' spacing='2'><image source='..\\art\\a.png' "
     "trans='ff00ff'/>"
     "<tile id='4' type='tree'><properties><property name='height' type='int' value='9'/></properties>"
     "<animation><frame tileid='5' duration='100'/><frame tileid='6' duration='200'/></animation></tile></tileset>"),
    "sets/other.tsj",
    "{'name':'other','tilewidth':8,'tileheight':8,'image':'b.png','tileproperties':{'2':{'old':'yes'}}}",
    "templates/tree.tj",
    ("{'type':'template','tileset':{'firstgid':1,'source':'../sets/"
     "things.tsx'},'object':{'gid':2147483653,'name':'oak',"
     "'properties':[{'name':'age','type':'int','value':1},{'name':'note','type':'file','value':'n.txt'}]}}"),
    "templates/coin.tx",
    "<template><tileset firstgid='1' source='../sets/other.tsj'/><object gid='3'/></template>",
    "loop.tx",
    "<template><object template='loop.tx'/></template>",
    "loop.tsx",
    "<tileset source='loop.tsx'/>",
    "ring.tx",
    "<template><tileset source='ring.tsx'/><object gid='1'/></template>",
    "ring.tsx",
    "<tileset><tile id='0'><objectgroup><object template='ring.tx'/></objectgroup></tile></tileset>",
    NULL,
};

static const char RICH_TMX[] =
    "<map tilewidth='16' tileheight='16' infinite='1'><properties><property name='f' type='float' value='1.5'/>"
    "<property name='c' type='color' value='#80102030'/><property name='s'>a\nb</property>"
    "<property name='k' type='class' propertytype='K'><properties><property name='b' type='bool' "
    "value='true'/></properties></property>"
    "<property name='l' type='list'><item type='int' value='7'/></property></properties>"
    "<tileset firstgid='11' source='sets/things.tsx'/><group opacity='0.5' offsetx='3' parallaxx='0.5'>"
    "<layer name='far' opacity='0.5' offsetx='4' tintcolor='#ff0000'><data encoding='csv'><chunk x='-18' y='-1' "
    "width='2' height='1'>11,12</chunk></data></layer>"
    "<objectgroup><object id='1' template='templates/tree.tj' x='10' y='40'><properties><property name='age' "
    "type='int' value='80'/></properties></object>"
    "<object id='2' template='templates/coin.tx'/><object id='3' x='5' y='5' rotation='90'><polygon points='0,0 4.5,0 "
    "0,2'/></object>"
    "<object id='4' class='note'><text halign='right' wrap='1'>Hi</text></object><object "
    "id='5'><ellipse/></object></objectgroup></group>"
    "<imagelayer name='sky' repeatx='1'><image source='sky.png'/></imagelayer></map>";

static const char RICH_JSON[] =
    "{'tilewidth':16,'tileheight':16,'infinite':true,'properties':[{'name':'f','type':'float','value':1.5},"
    "{'name':'c','type':'color','value':'#80102030'},{'name':'s','type':'string','value':'a\\nb'},"
    "{'name':'k','type':'class','propertytype':'K','value':{'b':true}},{'name':'l','type':'list','value':[{'type':'int'"
    ",'value':7}]}],"
    "'tilesets':[{'firstgid':11,'source':'sets/"
    "things.tsx'}],'layers':[{'type':'group','opacity':0.5,'offsetx':3,'parallaxx':0.5,'layers':["
    "{'type':'tilelayer','name':'far','opacity':0.5,'offsetx':4,'tintcolor':'#ff0000','chunks':[{'x':-18,'y':-1,'width'"
    ":2,'height':1,'data':[11,12]}]},"
    "{'type':'objectgroup','objects':[{'id':1,'template':'templates/"
    "tree.tj','x':10,'y':40,'properties':[{'name':'age','type':'int','value':80}]},"
    "{'id':2,'template':'templates/"
    "coin.tx'},{'id':3,'x':5,'y':5,'rotation':90,'polygon':[{'x':0,'y':0},{'x':4.5,'y':0},{'x':0,'y':2}]},"
    "{'id':4,'type':'note','text':{'text':'Hi','halign':'right','wrap':true}},{'id':5,'ellipse':true}]}]},"
    "{'type':'imagelayer','name':'sky','repeatx':true,'image':'sky.png'}]}";

static void assert_rect(MxRectF rect, float x, float y, float width, float height) {
    assert_near(rect.x, x, 1e-4);
    assert_near(rect.y, y, 1e-4);
    assert_near(rect.width, width, 1e-4);
    assert_near(rect.height, height, 1e-4);
}

static void check_rich_objects(const MxTilemap *map) {
    const MxTileLayer *layer;
    const MxTileObject *oak = mx_tilemap_find_object(map, "oak", &layer);
    assert_int_equal(oak->gid, MX_TILE_FLIP_HORIZONTAL | 15);
    assert_string_equal(oak->class_name, "tree");
    assert_int_equal(mx_tile_properties_int(&oak->properties, "age", 0), 80);
    assert_int_equal(mx_tile_properties_int(&oak->properties, "height", 0), 9);
    assert_string_equal(mx_tile_properties_string(&oak->properties, "note", ""), "templates/n.txt");
    assert_rect(mx_tilemap_object_bounds(map, layer, oak), 13, 8, 16, 32);
    const MxTileObject *coin = mx_tilemap_find_object_by_id(map, 2, NULL);
    assert_string_equal(mx_tilemap_tileset_of(map, coin->gid, NULL)->image.path, "sets/b.png");
    assert_string_equal(mx_tile_properties_string(&coin->properties, "old", ""), "yes");
    assert_rect(mx_tilemap_object_bounds(map, layer, &layer->objects[2]), 6, 5, 2, 4.5f);
    assert_string_equal(layer->objects[3].class_name, "note");
    assert_string_equal(layer->objects[3].text->string, "Hi");
    assert_true(layer->objects[3].text->wrap && layer->objects[3].text->alignment.x == 1);
    assert_int_equal(layer->objects[4].shape, MX_TILE_SHAPE_ELLIPSE);
}

static void check_rich(const char *text) {
    MxTilemap *map = try_map(text, FILES);
    assert_ok(map);
    assert_int_equal(map->unsupported_count, 0);
    const MxTileProperties *properties = &map->properties;
    assert_near(mx_tile_properties_float(properties, "f", 0), 1.5, 0);
    assert_int_equal(mx_tile_properties_int(properties, "f", -1), -1);
    assert_true(mx_color_equals(mx_tile_properties_color(properties, "c", MX_COLOR_WHITE), mx_color(16, 32, 48, 128)));
    assert_string_equal(mx_tile_properties_string(properties, "s", ""), "a\nb");
    assert_true(mx_tile_properties_bool(&mx_tile_properties_find(properties, "k")->members, "b", false));
    assert_near(mx_tile_properties_find(properties, "l")->members.items[0].number, 7, 0);
    const MxTileLayer *far = mx_tilemap_find_layer(map, "far");
    MxTileLayerStyle style = mx_tile_layer_effective_style(far);
    assert_true(style.opacity == 0.25f && style.offset.x == 7 && style.parallax.x == 0.5f && style.tint.g == 0);
    assert_int_equal(mx_tile_layer_cell(far, -17, -1), 12);
    assert_rect(mx_tilemap_bounds(map), -512, -256, 256, 256);
    assert_true(mx_tilemap_find_layer(map, "sky")->repeat_x);
    assert_string_equal(map->tilesets[0].image.path, "art/a.png");
    assert_true(map->tilesets[0].image.has_color_key);
    const double times[] = {0, 0.099, 0.1, 0.299, 0.3, 3.1};
    for (int i = 0; i < 6; i++)
        assert_int_equal(mx_tile_frame_at(mx_tilemap_tile(map, 15), times[i]), "556656"[i] - '0');
    check_rich_objects(map);
    mx_tilemap_destroy(map);
}

static void tmx_and_json_mean_the_same(void **state) {
    test_use_decimal_comma();
    check_rich(RICH_TMX);
    check_rich(RICH_JSON);
}

static void what_is_not_supported_is_named(void **state) {
    MxTilemap *map =
        make_map("", "<group mode='dissolve'/>\n<group mode='dissolve'/><group mode='normal'/><hologram/>");
    assert_int_equal(map->unsupported_count, 2);
    assert_contains(test_log(), "maps/test.tmx:2: mode=\"dissolve\" in a <group> is not supported");
    assert_contains(map->unsupported[1], "hologram");
    mx_tilemap_destroy(map);
}

static void assert_refused(const char *text, const char *cause) {
    assert_null(try_map(text, FILES));
    assert_error_contains(cause);
}

static const char *repeated(const char *part, int count) {
    size_t size = strlen(part);
    char *text = (char *)test_format("%*s", (int)size * count, "");
    for (size_t i = 0; text[i]; i++) text[i] = part[i % size];
    return text;
}

static void bad_files_get_a_place_and_a_cause(void **state) {
    assert_refused("", "maps/test.tmx: the file is empty");
    assert_refused("\n<map>\n<layer></map>", "maps/test.tmx:3: bad XML");
    assert_refused(json_map("'data':[1,\n2,\n3,4],\n,"), "maps/test.tmx:5: bad JSON");
    assert_refused(json_map("'data':[1,2,3]"), "layer \"Ground\": the data holds 3 cells, but 2x2");
    assert_refused(json_map("'data':[1,2,3,4294967296]"), "cell 4 is not a tile number");
    assert_refused(json_map("'data':[1,2,3,'4']"), "\"data\" should be");
    assert_refused("<tileset/>", "expected a Tiled map");
    assert_refused("<map/>", "no tilewidth");
    assert_refused(tmx("orientation='oblique'", ""), "orientation \"oblique\" is not supported");
    assert_refused(tmx("", "<group opacity='0,5'/>"), ":2: opacity of <group> is \"0,5\"");
    assert_refused(tmx("", "<tileset source='gone.tsx'/>"), ":2: tileset \"gone.tsx\": not found");
    assert_refused(tmx("width='1' height='1'", "<layer><data encoding='csv'>7</data></layer>"),
                   "tile 7 is in no tileset");
    for (int i = 0; i < MX_COUNT_OF(COMPRESSIONS); i++) {
        assert_refused(packed_map(COMPRESSIONS[i], GIDS, sizeof GIDS, 2), i ? "cut short" : "a part of one");
    }
}

static void limits_hold(void **state) {
    static const uint8_t ZEROS[1 << 22];
    for (int i = 1; i < MX_COUNT_OF(COMPRESSIONS); i++) {
        assert_refused(packed_map(COMPRESSIONS[i], ZEROS, sizeof ZEROS, 0), "more than the 2x2 cells");
    }
    assert_refused(tmx("width='100000' height='100000'", "<layer><data>1</data></layer>"), "more cells than the limit");
    assert_refused(tmx("", "<objectgroup><object template='loop.tx'/></objectgroup>"),
                   "maps/loop.tx:1: a template cannot");
    assert_refused(tmx("", "<objectgroup><object template='ring.tx'/></objectgroup>"), "includes itself");
    assert_refused(tmx("", "<tileset source='loop.tsx'/>"), "maps/loop.tsx:1: a tileset file cannot");
    assert_refused(tmx("", repeated("<group>", 1000)), "nested deeper");
    assert_refused(tmx("", repeated("<tileset/>", 1025)), "more tilesets");
    assert_refused(test_format("{'a':%s", repeated("[", 1000)), "nested deeper");
    assert_refused(test_format("{'a':[%s", repeated("0,", MX_TILEMAP_MAX_VALUES)), "more values");
    assert_refused("<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>", "DOCTYPE");
}

static void a_failed_allocation_leaks_nothing(void **state) {
    const char *texts[] = {RICH_TMX, RICH_JSON, packed_map("zstd", GIDS, sizeof GIDS, 0)};
    for (int i = 0; i < MX_COUNT_OF(texts); i++) {
        int64_t live = mx_memory_live_count();
        MxTilemap *map = NULL;
        for (int successes = 0; !map; successes++) {
            mx_error_clear();
            mx_memory_fail_after(successes);
            map = try_map(texts[i], FILES);
            mx_memory_fail_after(-1);
            if (!map) assert_error_contains("memory");
            mx_tilemap_destroy(map);
            assert_int_equal(mx_memory_live_count(), live);
        }
    }
}

static void damaged_text_never_crashes(void **state) {
    MxRandom random = mx_random(1);
    int refused = 0;
    for (int i = 0; i < 1500; i++) {
        char *text = (char *)test_format("%s", i % 2 ? RICH_TMX : RICH_JSON);
        text[mx_random_int(&random, 0, (int)strlen(text))] = "0-9e'x[ "[mx_random_int(&random, 0, 9)];
        MxTilemap *map = try_map(text, FILES);
        refused += !map;
        if (map) mx_tilemap_move_box(map, mx_rectf(0, 0, 8, 8), mx_vec2(-900, 7), NULL);
        mx_tilemap_destroy(map);
    }
    assert_in_range(refused, 500, 1400);
}

// A point is in the cell whose outline holds it, which collision knows by another way.
static void points_and_cells_agree(void **state) {
    const char *grids[] = {"",
                           "orientation='isometric'",
                           "orientation='staggered'",
                           "orientation='staggered' staggeraxis='x'",
                           "orientation='hexagonal' hexsidelength='8' staggerindex='even'",
                           "orientation='hexagonal' hexsidelength='6' staggeraxis='x'"};
    MxRandom random = mx_random(2);
    for (int i = 0; i < MX_COUNT_OF(grids); i++) {
        MxTilemap *map = make_map(test_format("height='3' %s", grids[i]), SHEET "<layer/>");
        map->layers[0].style.solidity = MX_TILE_SOLIDITY_SOLID;
        for (int j = 0; j < 300; j++) {
            MxVec2 point = {mx_random_float(&random, -300, 300), mx_random_float(&random, -300, 300)};
            MxPoint cell = mx_tilemap_cell_at(map, point);
            assert_false(mx_tilemap_is_blocked(map, mx_rectf(point.x, point.y, 0, 0), NULL));
            mx_tile_layer_set_cell(&map->layers[0], cell.x, cell.y, 1);
            assert_true(mx_tilemap_is_blocked(map, mx_rectf(point.x, point.y, 0, 0), NULL));
            mx_tile_layer_set_cell(&map->layers[0], cell.x, cell.y, 0);
        }
        mx_tilemap_destroy(map);
    }
}

static void a_map_is_made_from_a_grid(void **state) {
    MxTilemapDesc desc = {2, 2, 8, 4, .tiles = (const int[]){0, -1, 5, 2}};
    MxTilemap *map = mx_tilemap_create(&desc);
    assert_int_equal(mx_tile_layer_cell(map->layers, 0, 1), 6);
    assert_int_equal(mx_tile_layer_tile_count(map->layers), 3);
    assert_rect(mx_tilemap_bounds(map), 0, 0, 16, 8);
    assert_false(mx_tile_layer_set_cell(map->layers, INT32_MIN, 0, 1));
    assert_int_equal(mx_tile_layer_cell(map->layers, INT32_MIN, INT32_MAX), 0);
    mx_tilemap_destroy(map);
    desc.tile_width = 0;
    assert_null(mx_tilemap_create(&desc));
    assert_null(mx_tilemap_create(NULL));
}

TEST_MAIN(cmocka_unit_test(every_encoding_gives_the_same_cells), cmocka_unit_test(a_map_of_twenty_million_cells_loads),
          cmocka_unit_test(tmx_and_json_mean_the_same), cmocka_unit_test(what_is_not_supported_is_named),
          cmocka_unit_test(bad_files_get_a_place_and_a_cause), cmocka_unit_test(limits_hold),
          cmocka_unit_test(a_failed_allocation_leaks_nothing), cmocka_unit_test(damaged_text_never_crashes),
          cmocka_unit_test(points_and_cells_agree), cmocka_unit_test(a_map_is_made_from_a_grid))
