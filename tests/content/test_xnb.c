#include <manx/content/content_manager.h>
#include <manx/content/font_data.h>
#include <manx/content/xnb_reader.h>
#include <manx/math/bounds.h>
#include <manx/math/curve.h>

#include "content/xnb/lzx.h"
#include "damage.h"
#include "lzx_writer.h"

#include <lz4.h>

#define MSCORLIB ", mscorlib, Version=4.0.0.0, Culture=neutral, PublicKeyToken=b77a5c561934e089"

static Builder file, packed;
static LzxWriter lzx;
static MxXnb *last;

typedef struct Spawn {
    MxVec3 position;
    int version;
} Spawn;

typedef struct Level {
    const char *title, *music;
    const Spawn *spawns;
    const char *const *tags;
    int spawn_count, tag_count;
    const MxXnbObject *boss, *nothing;
} Level;

static void read_spawn(MxXnbReader *reader, void *value) {
    Spawn *spawn = value;
    mx_xnb_read_raw(reader, &MX_XNB_VEC3, &spawn->position);
    spawn->version = mx_xnb_type_version(reader);
}

static const MxXnbTypeReader SPAWN = {NULL, "Game.Spawn", true, sizeof(Spawn), read_spawn};

static void read_level(MxXnbReader *reader, void *value) {
    Level *level = value;
    level->title = mx_xnb_read_string_object(reader);
    level->music = mx_xnb_read_external_reference(reader);
    level->spawns = mx_xnb_read_list_of(reader, &SPAWN, &level->spawn_count);
    level->tags = mx_xnb_read_list_of(reader, &MX_XNB_STRING, &level->tag_count);
    level->boss = mx_xnb_read_shared_resource(reader);
    level->nothing = mx_xnb_read_shared_resource(reader);
}

static const MxXnbTypeReader LEVEL = {"Game.Level+Reader", "Game.Level", false, sizeof(Level), read_level};
static const MxXnbTypeReader *const READERS[] = {&LEVEL, &SPAWN, &MX_XNB_TEXTURE_2D, &MX_XNB_SPRITE_FONT, NULL};

static MxBytes build_level(void) {
    BEGIN_XNB(&file, 1, "Game.Level+Reader, Game, Version=1.0.0.0", XNA "StringReader",
              XNA "ListReader`1[[Game.Spawn, Game]]", XNA "ReflectiveReader`1[[Game.Spawn, Game, Culture=neutral]]",
              XNA "ArrayReader`1[[System.String" MSCORLIB "]]");
    PUT8(&file, 2), put_string(&file, "Crypt");
    put_string(&file, "..\\music\\theme");
    PUT8(&file, 3), PUT32(&file, 2), PUT_FLOATS(&file, 1, 2, 3, 4, 5, 6);
    PUT8(&file, 5), PUT32(&file, 1), PUT8(&file, 2), put_string(&file, "dark");
    PUT8(&file, 1, 0);
    PUT8(&file, 4), PUT_FLOATS(&file, 7, 8, 9);
    return end_xnb(&file);
}

// The result lasts until the next call.
static MxXnbObject try_decode(MxBytes bytes) {
    mx_xnb_destroy(last);
    last = mx_xnb_decode(bytes, &(MxXnbDesc){.name = "test.xnb", .readers = READERS});
    return mx_xnb_root(last);
}

static const void *decode(MxBytes bytes, const MxXnbTypeReader *type) {
    MxXnbObject root = try_decode(bytes);
    assert_ok(root.value);
    assert_ptr_equal(root.type, type);
    return root.value;
}

static void refuse(MxBytes bytes, const char *cause) {
    assert_null(try_decode(bytes).value);
    assert_error_contains("test.xnb: ");
    assert_error_contains(cause);
}

static int release_last(void **state) {
    mx_xnb_destroy(last);
    return 0;
}

static void primitives_are_read(void **state) {
    BEGIN_XNB(&file, 0, XNA "ListReader`1[[System.Object]]", XNA "BooleanReader", XNA "SByteReader", XNA "UInt16Reader",
              XNA "Int64Reader", XNA "DoubleReader", XNA "CharReader", XNA "DecimalReader", XNA "DateTimeReader",
              XNA "EnumReader`1[[Game.Mood, Game]]", XNA "ExternalReferenceReader", XNA "ObjectReader");
    PUT32(&file, 11);
    PUT8(&file, 2, 7, 3, -5, 4, 0x34, 0x12, 5), PUT64(&file, -(1LL << 40));
    PUT8(&file, 6), PUT64(&file, 0x3FF8000000000000);
    PUT8(&file, 7, 0xE6, 0x97, 0xA5, 8), PUT32(&file, 12345, 0, 0, 0x80020000);
    PUT8(&file, 9), PUT64(&file, 1LL << 62 | 99);
    PUT8(&file, 10), PUT32(&file, 3);
    PUT8(&file, 11), put_string(&file, "other");
    PUT8(&file, 0);
    const MxXnbObject *items = ((const MxXnbList *)decode(end_xnb(&file), &MX_XNB_LIST))->items;
    assert_true(*(bool *)items[0].value);
    assert_int_equal(*(int8_t *)items[1].value, -5);
    assert_int_equal(*(uint16_t *)items[2].value, 0x1234);
    assert_int_equal(*(int64_t *)items[3].value, -(1LL << 40));
    assert_near(*(double *)items[4].value, 1.5, 0);
    assert_int_equal(*(uint32_t *)items[5].value, 0x65E5);
    assert_near(*(double *)items[6].value, -123.45, 1e-12);
    assert_int_equal(*(int64_t *)items[7].value, 99);
    assert_ptr_equal(items[8].type, &MX_XNB_ENUM);
    assert_int_equal(*(int32_t *)items[8].value, 3);
    assert_string_equal(*(char **)items[9].value, "other");
    assert_null(items[10].type);
}

static void math_types_take_their_sizes_in_the_file(void **state) {
    const struct {
        const char *name;
        const MxXnbTypeReader *type;
        int words;
    } cases[] = {
        {"Vector2", &MX_XNB_VEC2, 2},
        {"Vector3", &MX_XNB_VEC3, 3},
        {"Vector4", &MX_XNB_VEC4, 4},
        {"Quaternion", &MX_XNB_QUAT, 4},
        {"Matrix", &MX_XNB_MATRIX, 16},
        {"Point", &MX_XNB_POINT, 2},
        {"Rectangle", &MX_XNB_RECT, 4},
        {"Color", &MX_XNB_COLOR, 1},
        {"Plane", &MX_XNB_PLANE, 4},
        {"Ray", &MX_XNB_RAY, 6},
        {"BoundingBox", &MX_XNB_BOUNDING_BOX, 6},
        {"BoundingSphere", &MX_XNB_BOUNDING_SPHERE, 4},
        {"BoundingFrustum", &MX_XNB_BOUNDING_FRUSTUM, 16},
    };
    for (int i = 0; i < MX_COUNT_OF(cases); i++) {
        BEGIN_XNB(&file, 0, test_format(XNA "%sReader, MonoGame.Framework", cases[i].name));
        size_t start = file.size;
        for (int word = 0; word < cases[i].words; word++) PUT_FLOATS(&file, word + 0.3f);
        assert_memory_equal(decode(end_xnb(&file), cases[i].type), file.data + start, file.size - start);
        file.size--;
        assert_null(try_decode(end_xnb(&file)).value);
    }
}

static void a_curve_can_be_evaluated(void **state) {
    BEGIN_XNB(&file, 0, XNA "CurveReader");
    PUT32(&file, MX_CURVE_LOOP_TYPE_CONSTANT, MX_CURVE_LOOP_TYPE_CYCLE, 2);
    PUT_FLOATS(&file, 0, 10, 0, 0), PUT32(&file, 0);
    PUT_FLOATS(&file, 2, 20, 0, 0), PUT32(&file, 0);
    MxCurve *curve = mx_curve_create(decode(end_xnb(&file), &MX_XNB_CURVE));
    assert_near(mx_curve_evaluate(curve, 3), 15, 1e-5);
    mx_curve_destroy(curve);
    set32(&file, file.size - 4, 9);
    refuse(built(&file), "9 is not a CurveContinuity");
}

static MxBytes build_nested_generics(void) {
    BEGIN_XNB(&file, 0,
              XNA "DictionaryReader`2[[System.String" MSCORLIB "],[System.Nullable`1[[System.Int32" MSCORLIB
                  "]][]" MSCORLIB "]]",
              XNA "StringReader", XNA "ArrayReader`1[[System.Nullable`1[[System.Int32" MSCORLIB "]]" MSCORLIB "]], Any",
              XNA "NullableReader`1[System.Int32]");
    PUT32(&file, 2);
    PUT8(&file, 2), put_string(&file, "none"), PUT8(&file, 0);
    PUT8(&file, 2), put_string(&file, "some"), PUT8(&file, 3), PUT32(&file, 2), PUT8(&file, 0, 1), PUT32(&file, 77);
    return end_xnb(&file);
}

static void generics_nest(void **state) {
    const MxXnbDictionary *dictionary = decode(build_nested_generics(), &MX_XNB_DICTIONARY);
    assert_null(mx_xnb_dictionary_find(dictionary, "none").type);
    assert_null(mx_xnb_dictionary_find(dictionary, "absent").type);
    const MxXnbList *list = mx_xnb_dictionary_find(dictionary, "some").value;
    assert_ptr_equal(list->item_type, &MX_XNB_NULLABLE);
    assert_null(((MxXnbObject *)mx_xnb_list_at(list, 0).value)->value);
    assert_int_equal(*(int32_t *)((MxXnbObject *)mx_xnb_list_at(list, 1).value)->value, 77);
    assert_null(mx_xnb_list_at(list, 2).value);

    BEGIN_XNB(&file, 0, XNA "DictionaryReader`2[[Game.Mood, Game],[System.Single]]",
              XNA "EnumReader`1[[Game.Mood, Game]]");
    PUT32(&file, 1, 6), PUT_FLOATS(&file, 0.5f);
    dictionary = decode(end_xnb(&file), &MX_XNB_DICTIONARY);
    assert_int_equal(*(int32_t *)dictionary->keys.items, 6);
    assert_near(*(float *)dictionary->values.items, 0.5, 0);
}

static void check_level(const Level *level) {
    assert_ok(level);
    assert_string_equal(level->title, "Crypt");
    assert_string_equal(level->music, "..\\music\\theme");
    assert_int_equal(level->spawn_count, 2);
    assert_near(level->spawns[1].position.z, 6, 0);
    assert_int_equal(level->spawns[1].version, 4);
    assert_int_equal(level->tag_count, 1);
    assert_string_equal(level->tags[0], "dark");
    assert_ptr_equal(level->boss->type, &SPAWN);
    assert_near(((Spawn *)level->boss->value)->position.x, 7, 0);
    assert_null(level->nothing);
}

static void registered_readers_load_a_games_own_types(void **state) {
    MxContentManager *content = mx_content_create(NULL);
    assert_ok(mx_content_add_file(content, "crypt.xnb", build_level()));
    assert_null(mx_content_load_xnb(content, "crypt", &MX_XNB_LIST));
    assert_error_contains("unknown type reader Game.Level+Reader");
    assert_null(mx_content_load_xnb(content, "crypt", &LEVEL));
    assert_error_contains("no type reader is registered for Game.Spawn");
    assert_ok(mx_content_add_xnb_reader(content, &SPAWN));
    check_level(mx_content_load_xnb(content, "crypt", &LEVEL));
    assert_null(mx_content_load_xnb(content, "crypt", &MX_XNB_STRING));
    assert_error_contains("holds Level, not String");
    mx_content_destroy(content);
}

static MxBytes compress(MxBytes plain, MxXnbCompression compression) {
    MxBytes body = mx_bytes(plain.data + XNB_HEADER_SIZE, plain.size - XNB_HEADER_SIZE);
    packed.size = 0;
    put_bytes(&packed, plain.data, XNB_HEADER_SIZE);
    PUT32(&packed, body.size);
    packed.data[XNB_FLAGS_OFFSET] = compression == MX_XNB_COMPRESSION_LZX ? 0x81 : 0x41;
    if (compression == MX_XNB_COMPRESSION_LZX) {
        lzx_begin(&lzx, &packed, 1, 0);
        lzx_block(&lzx, LZX_STORED, body.size, body.data);
        lzx_end_frame(&lzx);
    } else {
        packed.size += (size_t)LZ4_compress_default((const char *)body.data, (char *)packed.data + packed.size,
                                                    (int)body.size, (int)(sizeof packed.data - packed.size));
    }
    return end_xnb(&packed);
}

static void every_compression_and_platform_is_read(void **state) {
    for (const char *platform = "wxmiadXWnMrPvOSGblp"; *platform; platform++) {
        MxBytes plain = build_level();
        file.data[XNB_PLATFORM_OFFSET] = (uint8_t)*platform;
        for (MxXnbCompression compression = 0; compression <= MX_XNB_COMPRESSION_LZ4; compression++) {
            MxBytes bytes = compression ? compress(plain, compression) : plain;
            check_level(decode(bytes, &LEVEL));
            assert_int_equal(mx_xnb_header(last).platform, *platform);
            assert_int_equal(mx_xnb_header(last).compression, compression);
            assert_int_equal(mx_xnb_header(last).is_hi_def, compression != 0);
        }
    }
}

static void the_main_type_is_found_from_the_start_of_a_large_file(void **state) {
    BEGIN_XNB(&file, 0, XNA "ArrayReader`1[[System.Int32]]");
    PUT32(&file, 50000);
    for (int i = 0; i < 50000; i++) PUT32(&file, i % 1000);
    for (MxXnbCompression compression = MX_XNB_COMPRESSION_LZX; compression <= MX_XNB_COMPRESSION_LZ4; compression++) {
        MxBytes bytes = compress(end_xnb(&file), compression);
        assert_true(mx_xnb_holds(bytes, &MX_XNB_LIST));
        assert_false(mx_xnb_holds(bytes, &MX_XNB_STRING));
        assert_int_equal(((int32_t *)((const MxXnbList *)decode(bytes, &MX_XNB_LIST))->items)[49999], 999);
    }
}

static bool attempt_lzx(MxBytes stream) {
    static uint8_t output[sizeof file.data];
    MxByteReader reader = mx_byte_reader(stream, "damaged");
    size_t size = mxi_lzx_decode(&reader, output, lzx.plain.size);
    return (size == lzx.plain.size && memcmp(output, lzx.plain.data, size) == 0) ||
           mx_byte_reader_fail(&reader, "wrong output");
}

static void lzx_blocks_of_every_type_cross_frames(void **state) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        packed.size = 0;
        lzx_begin(&lzx, &packed, seed, 0);
        if (seed == 1) lzx_block(&lzx, LZX_VERBATIM, 1, NULL), lzx_block(&lzx, LZX_STORED, LZX_FRAME - 1, NULL);
        while (lzx.plain.size < 80000) {
            int type = mx_random_int(&lzx.random, LZX_VERBATIM, LZX_STORED + 1);
            lzx_block(&lzx, type, (size_t)mx_random_int(&lzx.random, 1, type == LZX_STORED ? 9000 : 30000), NULL);
        }
        lzx_end_frame(&lzx);
        assert_ok(attempt_lzx(built(&packed)));
    }
    check_damage(attempt_lzx, built(&packed), 200);
}

static void lzx_restores_relative_calls(void **state) {
    const uint8_t stored[32] = {0, 0xE8, 9, 0, 0, 0, 0xE8, 0xFE, 0xFF, 0xFF, 0xFF, 0xE8, 0, 0, 1, 0, [24] = 0xE8, 9};
    packed.size = 0;
    lzx_begin(&lzx, &packed, 1, 1000);
    lzx_block(&lzx, LZX_STORED, sizeof stored, stored);
    lzx_end_frame(&lzx);
    set32(&lzx.plain, 2, 9 - 1);
    set32(&lzx.plain, 7, 1000 - 2);
    assert_ok(attempt_lzx(built(&packed)));
}

static void what_cannot_be_read_is_refused_by_name(void **state) {
    BEGIN_XNB(&file, 0, XNA "EffectReader, Microsoft.Xna.Framework.Graphics");
    refuse(end_xnb(&file), "compiled shader");
    BEGIN_XNB(&file, 0, XNA "VideoReader");
    refuse(end_xnb(&file), "unknown type reader " XNA "VideoReader");
    BEGIN_XNB(&file, 0, XNA "ListReader`1[[Game.Tile]]", "Game.TileReader`1[[System.Byte, mscorlib]]");
    PUT32(&file, 1, 0);
    refuse(end_xnb(&file), "unknown type reader Game.TileReader`1<System.Byte>");
    BEGIN_XNB(&file, 0, XNA "ListReader`1[[System.Int32]");
    refuse(end_xnb(&file), "malformed type reader name");
    BEGIN_XNB(&file, 0, XNA "Texture2DReader");
    PUT32(&file, 53, 4, 4, 1, 8, 0, 0);
    refuse(end_xnb(&file), "PVRTC");
    file.data[XNB_VERSION_OFFSET] = 2;
    refuse(built(&file), "XNB version 2");
    refuse(mx_bytes("PNG", 3), "not an XNB file");
    refuse(mx_bytes(file.data, build_level().size - 1), "cut short");
    assert_null(mx_xnb_decode(build_level(), &(MxXnbDesc){.name = "a.xnb", .expected = &MX_XNB_TEXTURE_2D}));
    assert_string_equal(mx_error(), "a.xnb: holds Level, not Texture2D");
}

static void huge_claims_are_refused_before_allocating(void **state) {
    for (MxXnbCompression compression = MX_XNB_COMPRESSION_LZX; compression <= MX_XNB_COMPRESSION_LZ4; compression++) {
        compress(build_level(), compression);
        for (uint32_t claim = 400000000; claim < 4000000000u; claim += 1800000000) {
            set32(&packed, XNB_HEADER_SIZE, claim);
            uint64_t allocations = mx_memory_allocation_count();
            refuse(built(&packed), claim > MX_XNB_MAX_SIZE ? "beyond the limit" : "more than its LZ");
            assert_int_equal(mx_memory_allocation_count() - allocations, 1); // the MxXnb itself
        }
    }
    BEGIN_XNB(&file, 0, XNA "ListReader`1[[Microsoft.Xna.Framework.Matrix]]");
    PUT32(&file, INT32_MAX);
    refuse(end_xnb(&file), "2147483647");

    BEGIN_XNB(&file, 0, XNA "ListReader`1[[System.Object]]");
    for (int i = 0; i < 1000; i++) PUT32(&file, 1), PUT8(&file, 1);
    refuse(end_xnb(&file), "nested more than 64 deep");
    const char *name = "T";
    for (int i = 0; i < 20; i++) name = test_format("G`1[[%s]]", name);
    BEGIN_XNB(&file, 0, name);
    refuse(end_xnb(&file), "malformed");
}

static void a_sprite_font_is_read_and_checked(void **state) {
    const MxSpriteFontData *font = decode(build_xnb_font(&file), &MX_XNB_SPRITE_FONT);
    assert_int_equal(font->glyph_count, 2);
    assert_int_equal(font->characters[1], 0xE9);
    assert_int_equal(font->bounds[1].x, 2);
    assert_int_equal(font->cropping[1].y, 2);
    assert_near(font->kerning[0].z, 1, 0);
    assert_int_equal(font->line_spacing, 5);
    assert_int_equal(font->default_character, 'A');
    set32(&file, (size_t)(font->atlas->stored.data - file.data) + font->atlas->stored.size + 5, 3);
    refuse(built(&file), "U+0041 is outside the atlas");
}

static bool attempt(MxBytes bytes) {
    MxXnb *xnb = mx_xnb_decode(bytes, &(MxXnbDesc){.name = "damaged", .readers = READERS});
    bool ok = xnb != NULL;
    mx_xnb_destroy(xnb);
    return ok;
}

static void damage_gives_an_error_or_a_result(void **state) {
    check_damage(attempt, build_level(), 1500);
    check_damage(attempt, build_nested_generics(), 1500);
    check_damage(attempt, build_xnb_font(&file), 1500);
    check_damage(attempt, compress(build_level(), MX_XNB_COMPRESSION_LZ4), 300);
    check_damage(attempt, compress(build_level(), MX_XNB_COMPRESSION_LZX), 300);
    check_failed_allocations(attempt, compress(build_xnb_font(&file), MX_XNB_COMPRESSION_LZ4));
}

TEST_MAIN_WITH(NULL, release_last, cmocka_unit_test(primitives_are_read),
               cmocka_unit_test(math_types_take_their_sizes_in_the_file), cmocka_unit_test(a_curve_can_be_evaluated),
               cmocka_unit_test(generics_nest), cmocka_unit_test(registered_readers_load_a_games_own_types),
               cmocka_unit_test(every_compression_and_platform_is_read),
               cmocka_unit_test(the_main_type_is_found_from_the_start_of_a_large_file),
               cmocka_unit_test(lzx_blocks_of_every_type_cross_frames), cmocka_unit_test(lzx_restores_relative_calls),
               cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
               cmocka_unit_test(huge_claims_are_refused_before_allocating),
               cmocka_unit_test(a_sprite_font_is_read_and_checked), cmocka_unit_test(damage_gives_an_error_or_a_result))
