// A game's own types, from XML content and from the XNB that XNA's ReflectiveWriter makes of it.
#include <manx/content.h>

#include "../../fuzz/level_type.h"
#include "content/builder.h"
#include "content/damage.h"

#include <math.h>

#define REFLECTED(type) XNA "ReflectiveReader`1[[" type ", Game, Version=1.0.0.0, Culture=neutral]]"
#define FIELDS(...)                   \
    .fields = (const MxDataField[]) { \
        __VA_ARGS__, {                \
            0                         \
        }                             \
    }

static Builder file;

static MxBytes bytes_of(const char *text) {
    return mx_bytes(text, strlen(text));
}

static const char *level_xml(void) {
    return test_read_text(test_source_path("fuzz/inputs/data/good-xml"));
}

// The same level as the XML has.
static MxBytes build_level(void) {
    enum {
        LEVEL_ROW = 1,
        STRING,
        PATH,
        TAGS,
        SCORES,
        THINGS,
        THING_ROW,
        CHEST_ROW,
        SINGLE,
        INTS,
        ROOM_ROW,
        REFERENCE,
        CURVE
    };
    BEGIN_XNB(&file, 2, REFLECTED("Game.Level"), XNA "StringReader",
              XNA "ArrayReader`1[[Microsoft.Xna.Framework.Vector2]]", XNA "ListReader`1[[System.String, mscorlib]]",
              XNA "DictionaryReader`2[[System.String],[System.Int32]]", XNA "ListReader`1[[System.Object]]",
              REFLECTED("Game.Thing"), REFLECTED("Game.Chest"), XNA "SingleReader", XNA "ListReader`1[[System.Int32]]",
              REFLECTED("Game.Room"), XNA "ExternalReferenceReader", XNA "CurveReader",
              XNA "EnumReader`1[[Game.Level+Weather]]", REFLECTED("Game.Range"));
    PUT8(&file, STRING), put_string(&file, "Île & cave");
    PUT8(&file, 5), PUT64(&file, 905000000), PUT8(&file, 0xFF, 0x64, 0x01, 0x80);
    PUT8(&file, PATH), PUT32(&file, 2), PUT_FLOATS(&file, 1, 2, 3.5f, -40);
    PUT8(&file, TAGS), PUT32(&file, 3), PUT8(&file, STRING), put_string(&file, "dark"), PUT8(&file, STRING, 0, 0);
    PUT16(&file, -3, 7);
    PUT8(&file, SCORES), PUT32(&file, 1), PUT8(&file, STRING), put_string(&file, "gold"), PUT32(&file, 900);
    PUT8(&file, true), PUT32(&file, 12), PUT8(&file, false, 0);
    PUT8(&file, THINGS), PUT32(&file, 4), PUT8(&file, THING_ROW, STRING), put_string(&file, "rock");
    PUT8(&file, CHEST_ROW, STRING), put_string(&file, "box"), PUT32(&file, 25);
    PUT8(&file, SINGLE), PUT_FLOATS(&file, 0.25f), PUT8(&file, INTS), PUT32(&file, 2, 4, 5);
    PUT8(&file, 1, 2, REFERENCE), put_string(&file, "..\\Art\\sky"), PUT_FLOATS(&file, 9.5f);
    PUT8(&file, CURVE), PUT32(&file, 1, 4, 2), PUT_FLOATS(&file, 0, 1, 0, 0), PUT32(&file, 0);
    PUT_FLOATS(&file, 2, 0, 0, 0), PUT32(&file, 1);
    PUT_FLOATS(&file, 1, 2, 3, 4), PUT8(&file, ' '), PUT64(&file, 634202352000000000);
    PUT8(&file, ROOM_ROW), PUT32(&file, 1), PUT8(&file, 2, ROOM_ROW), PUT32(&file, 2), PUT8(&file, 1);
    return end_xnb(&file);
}

static void check_things(const MxDataObject *things) {
    assert_ptr_equal(things[0].type, &THING);
    assert_string_equal(((const Thing *)things[0].value)->name, "rock");
    assert_ptr_equal(things[1].type, &CHEST);
    assert_string_equal(((const Chest *)things[1].value)->thing.name, "box");
    assert_int_equal(((const Chest *)things[1].value)->gold, 25);
    assert_near(*(const float *)things[2].value, 0.25, 0);
    const MX_DATA_LIST_OF(int) *numbers = things[3].value;
    assert_true(numbers->count == 2 && numbers->items[1] == 5);
}

static void check_level(MxBytes bytes) {
    Level *level = mx_data_decode(bytes, "root/Levels/one", &LEVEL);
    assert_ok(level);
    assert_string_equal(level->thing.name, "Île & cave");
    assert_int_equal(level->weather, 5);
    assert_near(level->time_limit, 90.5, 0);
    assert_true(mx_color_equals(level->tint, (MxColor){0xFF, 0x64, 0x01, 0x80}));
    assert_true(level->path.count == 2 && mx_vec2_equals(level->path.items[1], mx_vec2(3.5f, -40)));
    assert_true(level->tags.count == 3 && !level->tags.items[1][0] && !level->tags.items[2]);
    assert_string_equal(level->tags.items[0], "dark");
    assert_true(level->enemies.least == -3 && level->enemies.most == 7);
    assert_true(level->scores.count == 1 && level->scores.items[0] == 900);
    assert_string_equal(level->scores.keys[0], "gold");
    assert_true(*level->par == 12 && !level->record && !level->boss);
    assert_int_equal(level->things.count, 4);
    check_things(level->things.items);
    assert_true(level->start->number == 1 && level->end->number == 2);
    assert_true(level->start->next == level->end && level->end->next == level->start);
    assert_string_equal(level->sky, "root/Art/sky");
    assert_near(level->gravity, 9.5, 0);
    assert_true(level->fade.pre_loop == MX_CURVE_LOOP_TYPE_CYCLE && level->fade.post_loop == MX_CURVE_LOOP_TYPE_LINEAR);
    assert_true(level->fade.key_count == 2 && level->fade.keys[1].continuity == MX_CURVE_CONTINUITY_STEP);
    assert_true(level->area.center.z == 3 && level->area.radius == 4);
    assert_int_equal(level->mark, ' ');
    assert_true(level->made == 634202352000000000);
    mx_data_destroy(level);
}

static void one_table_reads_both_forms(void **state) {
    test_use_decimal_comma();
    check_level(bytes_of(level_xml()));
    check_level(build_level());
}

static void refuse(MxBytes bytes, const MxDataType *type, const char *cause) {
    assert_null(mx_data_decode(bytes, "bad", type));
    assert_error_contains(cause);
}

static void refuse_edit(const char *old, const char *replacement, const char *cause) {
    const char *xml = level_xml(), *at = strstr(xml, old);
    assert_non_null(at);
    refuse(bytes_of(test_format("%.*s%s%s", (int)(at - xml), xml, replacement, at + strlen(old))), &LEVEL, cause);
}

static void a_mistake_in_xml_gives_its_line_and_cause(void **state) {
    refuse_edit("LevelContent", "Map", "bad:3: <Asset> holds Pipeline.Map, not Pipeline.LevelContent");
    refuse_edit("Wind", "Snow", "bad:5: <Weather> \"Snow\" is not a constant of Game.Level.Weather");
    refuse_edit("PT1M30.5S", "00:01:30", "bad:6: <TimeLimit> \"00:01:30\" is not a duration");
    refuse_edit("80FF6401", "Red", "bad:7: <Tint> \"Red\" is not a colour");
    refuse_edit("3.5", "3,5", "bad:8: <Path> \"3,5\" is not a number");
    refuse_edit(" -4E1", "", "bad:8: <Path> has 3 values, but each Microsoft.Xna.Framework.Vector2 needs 2");
    refuse_edit("<Least>-3</Least>", "", "bad:11: <Most> is where <Least> should be");
    refuse_edit("<Most>7", "<Most>32768", "bad:11: <Most> \"32768\" is not a whole number that fits");
    refuse_edit("<Most>7", "<Most>7 8", "bad:11: <Most> has \"8\" after its value");
    refuse_edit("<Most>", "<Most Null='true'>", "bad:11: <Most> is null");
    refuse_edit("G:Chest", "G:Door", "bad:18: <Item> holds Game.Door, not Game.Thing or another");
    refuse_edit("G:Chest", "H:Chest", "bad:18: <Item> the namespace alias \"H\" is not declared");
    refuse_edit("<End>#Vault", "<End>#Attic", "bad:23: <End> refers to \"#Attic\", which is not in <Resources>");
    refuse_edit(">#Sky<", ">#Sea<", "bad:24: <Sky> refers to \"#Sea\"");
    refuse_edit("</Made>", "</Made><Extra/>", "bad:28: <Extra> is not expected here");
    refuse_edit("ID=\"#Hall", "ID=\"#Vault", "bad:32: the ID \"#Vault\" is used twice");
    refuse(bytes_of("<Level/>"), &LEVEL, "bad:1: <Level> is not how XML content begins");
}

static void a_table_that_disagrees_with_an_xnb_is_told_so(void **state) {
    refuse(build_level(), &ROOM, "holds Game.Level, not Game.Room");
    const MxDataType short_table = {MX_DATA_KIND_CLASS, "Level", sizeof(Thing), .base = &THING};
    refuse(build_level(), &short_table, "no field refers to shared resource 1, so a table may lack one");
    BEGIN_XNB(&file, 0, REFLECTED("Game.Level"));
    PUT8(&file, 0, 5);
    refuse(end_xnb(&file), &short_table, "1 bytes are left over: a table lacks a field");
    const MxDataType wrong_list = {MX_DATA_KIND_CLASS, "Level", sizeof(Level), .base = &THING,
                                   FIELDS(LEVEL_FIELDS[0], LEVEL_FIELDS[1], LEVEL_FIELDS[2],
                                          MX_DATA_FIELD(Level, path, "Path", MX_DATA_LIST(&MX_DATA_POINT)))};
    refuse(build_level(), &wrong_list, "Vector2>, not a list of the table's item type, in Path of Level");
    const MxDataType wrong_size = {MX_DATA_KIND_CLASS, "Level", sizeof(Level),
                                   FIELDS(MX_DATA_FIELD(Level, time_limit, "TimeLimit", &MX_DATA_SINGLE))};
    refuse(build_level(), &wrong_size, "the C member for TimeLimit is not the size of its data type");
}

static void read_chest(MxXnbReader *reader, void *value) {
    Chest *chest = value;
    chest->gold = mx_byte_reader_i32(mx_xnb_bytes(reader));
    chest->thing.name = mx_xnb_read_string(reader);
}

static void a_type_with_its_own_writer_needs_its_own_reader(void **state) {
    BEGIN_XNB(&file, 0, "Game.ChestReader, Game");
    PUT32(&file, 40), put_string(&file, "urn");
    refuse(end_xnb(&file), &CHEST, "needs a `reader` named \"Game.ChestReader\"");
    char *name = mx_xnb_find_game_type(built(&file));
    assert_string_equal(name, "Game.ChestReader");
    mx_free(name);
    MxDataType with_reader = CHEST;
    with_reader.reader = &(MxXnbTypeReader){"Game.ChestReader", .size = sizeof(Chest), .read = read_chest};
    Chest *chest = mx_data_decode(built(&file), "chest", &with_reader);
    assert_ok(chest);
    assert_int_equal(chest->gold, 40);
    assert_string_equal(chest->thing.name, "urn");
    mx_data_destroy(chest);
    assert_null(mx_xnb_find_game_type(build_xnb_font(&file)));
}

static void check_value(const MxDataType *type, const char *text, const void *expected) {
    void *value = mx_data_decode(bytes_of(test_format("<XnaContent><Asset>%s</Asset></XnaContent>", text)), "v", type);
    assert_int_equal(value != NULL, expected != NULL);
    if (expected) assert_memory_equal(value, expected, type->size);
    mx_data_destroy(value);
}

static void values_are_read_to_the_ends_of_their_ranges(void **state) {
    check_value(&MX_DATA_SBYTE, "-128", &(int8_t){-128});
    check_value(&MX_DATA_SBYTE, "128", NULL);
    check_value(&MX_DATA_BYTE, "-1", NULL);
    check_value(&MX_DATA_UINT64, "18446744073709551615", &(uint64_t){UINT64_MAX});
    check_value(&MX_DATA_INT64, "-9223372036854775808", &(int64_t){INT64_MIN});
    check_value(&MX_DATA_SINGLE, "-INF", &(float){-INFINITY});
    check_value(&MX_DATA_BOOLEAN, "\n True ", &(bool){true});
    check_value(&MX_DATA_CHAR, "Δ", &(uint32_t){0x394});
    check_value(&MX_DATA_RECT, "1 2\t3\n4", &(MxRect){1, 2, 3, 4});
    check_value(&MX_DATA_TIME_SPAN, "-P1DT2H", &(double){-93600});
    check_value(&MX_DATA_TIME_SPAN, "P1M", &(double){30 * 86400});
    check_value(&MX_DATA_TIME_SPAN, "PT", NULL);
    check_value(&MX_DATA_DATE_TIME, "0001-01-01", &(int64_t){0});
    check_value(&MX_DATA_DATE_TIME, "1970-01-01T00:00:00Z", &(int64_t){621355968000000000});
}

static void shared_resources_may_chain_further_than_values_may_nest(void **state) {
    enum {
        ROOMS = 1000
    };
    file.size = 0;
    const char *start = "<XnaContent><Asset><Number>0</Number><Next>1</Next></Asset><Resources>";
    put_bytes(&file, start, strlen(start));
    for (int i = 1; i <= ROOMS; i++) {
        const char *room = test_format("<Resource ID='%d'><Number>%d</Number><Next>%d</Next></Resource>%s", i, i,
                                       i % ROOMS + 1, i == ROOMS ? "</Resources></XnaContent>" : "");
        put_bytes(&file, room, strlen(room));
    }
    Room *first = mx_data_decode(built(&file), "rooms", &ROOM);
    assert_ok(first);
    const Room *room = first;
    for (int i = 0; i < ROOMS; i++) room = room->next;
    assert_int_equal(room->number, ROOMS);
    mx_data_destroy(first);

    static MxDataType nest = {MX_DATA_KIND_CLASS, "Nest", sizeof(Room)};
    nest.fields = (const MxDataField[]){MX_DATA_FIELD(Room, next, "Next", MX_DATA_POINTER(&nest)), {0}};
    BEGIN_XNB(&file, 0, REFLECTED("Nest"));
    for (int i = 0; i < ROOMS; i++) PUT8(&file, 1);
    refuse(end_xnb(&file), &nest, "nested more than 128 deep");
    file.size = 0;
    for (int i = 0; i < ROOMS; i++) put_bytes(&file, "<a>", 3);
    refuse(built(&file), &nest, "nested more than 128 deep");
}

static void a_huge_list_is_refused_before_it_is_allocated(void **state) {
    const MxDataType block = {MX_DATA_KIND_CLASS, "Block", .size = 1 << 20};
    BEGIN_XNB(&file, 0, XNA "ListReader`1[[Block]]");
    PUT32(&file, 1000);
    for (int i = 0; i < 1000; i++) PUT8(&file, 0);
    refuse(end_xnb(&file), MX_DATA_LIST(&block), "more than the limit");
}

static void the_manager_caches_and_reloads_it(void **state) {
    test_write_text("data/Chest.xml", "<XnaContent><Asset><Name>a</Name><Gold>1</Gold></Asset></XnaContent>");
    MxContentManager *content = mx_content_create(&(MxContentDesc){.root_directory = test_temp_path("data")});
    const Chest *chest = mx_content_load_data(content, "chest", &CHEST);
    assert_ok(chest);
    assert_ptr_equal(mx_content_load_data(content, "Chest.xml", &CHEST), chest);
    assert_null(mx_content_load_data(content, "chest", &ROOM));
    test_write_text("data/Chest.xml", "<XnaContent><Asset><Name>big</Name><Gold>200</Gold></Asset></XnaContent>");
    assert_int_equal(mx_content_reload_changed(content), 1);
    assert_int_equal(chest->gold, 200);
    assert_string_equal(chest->thing.name, "big");
    mx_content_destroy(content);
}

static bool attempt(MxBytes bytes) {
    void *level = mx_data_decode(bytes, "damaged", &LEVEL);
    bool ok = level != NULL;
    mx_data_destroy(level);
    return ok;
}

static void damage_is_survived(void **state) {
    check_damage(attempt, build_level(), 1000);
    check_damage(attempt, bytes_of(level_xml()), 300);
    check_failed_allocations(attempt, build_level());
}

TEST_MAIN(cmocka_unit_test(one_table_reads_both_forms), cmocka_unit_test(a_mistake_in_xml_gives_its_line_and_cause),
          cmocka_unit_test(a_table_that_disagrees_with_an_xnb_is_told_so),
          cmocka_unit_test(a_type_with_its_own_writer_needs_its_own_reader),
          cmocka_unit_test(values_are_read_to_the_ends_of_their_ranges),
          cmocka_unit_test(shared_resources_may_chain_further_than_values_may_nest),
          cmocka_unit_test(a_huge_list_is_refused_before_it_is_allocated),
          cmocka_unit_test(the_manager_caches_and_reloads_it), cmocka_unit_test(damage_is_survived))
