// Files beyond the limits in docs/limits.md are refused for that reason, and in little memory.
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <zlib.h>

#include "parsers.h"

#define MOST_KILOBYTES (256 * 1024)
#define MAP "<map orientation='orthogonal' tilewidth='8' tileheight='8' "
#define SMALL_MAP MAP "width='4' height='4'>"
#define XNA "Microsoft.Xna.Framework.Content."

static char *contents;
static size_t size, capacity;

#define PUT(literal) put(literal, sizeof(literal) - 1, 1)
#define PUT_MANY(literal, count) put(literal, sizeof(literal) - 1, count)
static void put(const void *bytes, size_t length, int count) {
    if (size + length * count >= capacity) {
        capacity = 2 * (size + length * count) + 1;
        contents = realloc(contents, capacity);
        assert_non_null(contents);
    }
    for (int i = 0; i < count; i++, size += length) memcpy(contents + size, bytes, length);
}

static void put_text(const char *text) {
    put(text, strlen(text), 1);
}

#define PUT32(...) put32((const uint32_t[]){__VA_ARGS__}, MX_COUNT_OF(((const uint32_t[]){__VA_ARGS__})))
static void put32(const uint32_t *words, int count) {
    for (int i = 0; i < 4 * count; i++) put(&(uint8_t){(uint8_t)(words[i / 4] >> i % 4 * 8)}, 1, 1);
}

static void put_xnb_reader(const char *name) {
    put(&(uint8_t){(uint8_t)strlen(name)}, 1, 1);
    put(name, strlen(name), 1);
    PUT32(0);
}

// Parses what has been put since the last call. The time is printed, not tested.
static void refuse(ParseFunction *parse, const char *cause) {
    clock_t start = clock();
    mx_error_clear();
    bool parsed = parse(mx_bytes(contents, size));
    free(contents);
    contents = NULL;
    size = capacity = 0;
    print_message("%4ld ms, peak %3ld MB: %.150s\n", (long)(clock() - start) / (CLOCKS_PER_SEC / 1000),
                  test_peak_kilobytes() / 1024, mx_error());
    assert_false(parsed);
    assert_error_contains(cause);
#ifndef __SANITIZE_ADDRESS__ // which keeps freed memory, and a map of the rest
    assert_in_range(test_peak_kilobytes(), 0, MOST_KILOBYTES);
#endif
}

// Base64 of a zlib stream of a gigabyte of one byte, which is one flushed megabyte over and over.
static void put_deflate_bomb(uint8_t byte) {
    enum {
        MEGABYTE = 1 << 20,
        COPIES = 1024
    };
    static uint8_t plain[MEGABYTE], packed[2 * MEGABYTE];
    memset(plain, byte, sizeof plain);
    z_stream stream = {.next_in = plain, .avail_in = MEGABYTE, .next_out = packed, .avail_out = sizeof packed};
    assert_int_equal(deflateInit(&stream, Z_BEST_COMPRESSION), Z_OK);
    assert_int_equal(deflate(&stream, Z_FULL_FLUSH), Z_OK);
    size_t block = stream.total_out - 2, length = 2 + COPIES * block;
    deflateEnd(&stream);
    for (size_t i = 1; i < COPIES; i++) memcpy(packed + 2 + i * block, packed + 2, block);
    for (size_t bit = 0; bit < length / 3 * 24; bit += 6) {
        int value = (packed[bit / 8] << 8 | packed[bit / 8 + 1]) >> (10 - bit % 8) & 63;
        put(&"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[value], 1, 1);
    }
}

static void put_entity_bomb(void) {
    PUT("<!DOCTYPE x [<!ENTITY e0 'aaaaaaaaaaaaaaaa'>");
    for (int i = 1; i < 30; i++) put_text(test_format("<!ENTITY e%d '&e%d;&e%d;&e%d;'>", i, i - 1, i - 1, i - 1));
    PUT("]>");
}

static void tiled_maps(void **state) {
    PUT(SMALL_MAP "<layer width='4' height='4'><data encoding='base64' compression='zlib'>");
    put_deflate_bomb(0);
    PUT("</data></layer></map>");
    refuse(parse_tiled, "more than the 4x4 cells");
    PUT(MAP "width='8192' height='8192'><layer width='8192' height='8192'><data encoding='base64' compression='zlib'>");
    put_deflate_bomb(0);
    PUT("</data></layer></map>");
    refuse(parse_tiled, "more than the 8192x8192 cells");
    PUT(MAP "width='8192' height='8192'><tileset firstgid='1' tilewidth='8' tileheight='8'/><group>"
            "<layer width='8192' height='8192'><data encoding='base64' compression='zlib'>");
    put_deflate_bomb(1);
    PUT("</data></layer></group></map>");
    refuse(parse_tiled, "more than the 8192x8192 cells");
    PUT(MAP "width='900000' height='900000'><layer width='900000' height='900000'><data "
            "encoding='csv'>1</data></layer></map>");
    refuse(parse_tiled, "more cells than the limit");
    put_entity_bomb();
    PUT(SMALL_MAP "<properties><property name='a'>&e29;</property></properties></map>");
    refuse(parse_tiled, "DOCTYPE");
    PUT(SMALL_MAP);
    PUT_MANY("<group>", 1000000);
    refuse(parse_tiled, "nested deeper");
    PUT("{\"layers\":");
    PUT_MANY("[", 1000000);
    refuse(parse_tiled, "nested deeper");
    PUT(SMALL_MAP);
    PUT_MANY("<a/>", 2100000);
    refuse(parse_tiled, "more values than");
    PUT("{\"layers\":[");
    PUT_MANY("{},", 2100000);
    PUT("{}]}");
    refuse(parse_tiled, "more values than");
    PUT(SMALL_MAP "<tileset firstgid='1' source='a.tsx'/></map>\fa.tsx\n<tileset source='a.tsx'/>");
    refuse(parse_tiled, "or itself");
    PUT(SMALL_MAP "<objectgroup><object id='1' template='a.tx'/></objectgroup></map>"
                  "\fa.tx\n<template><object template='a.tx'/></template>");
    refuse(parse_tiled, "template");
}

static void xnb_files(void **state) {
    const uint32_t sizes[] = {0x7FFFFFFF, 500000000};
    for (int i = 0; i < 4; i++) {
        put(i % 2 ? "XNBw\5\x80" : "XNBw\5\x40", 6, 1);
        PUT32(0, sizes[i / 2]);
        PUT_MANY("\xFF\x80\0\0\1\0", 20000);
        refuse(parse_xnb, i < 2 ? "beyond the limit" : i == 2 ? "more than its LZ4 data" : "damaged LZX");
    }
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        PUT("XNBw\5\0\0\0\0\0\1");
        put_xnb_reader(XNA "ListReader`1[[System.Object]]");
        PUT("\0\1");
        if (is_deep) PUT_MANY("\1\0\0\0\1", 1000000);
        PUT32(0x7FFFFFFF);
        refuse(parse_xnb, is_deep ? "nested more than" : "truncated");
    }
}

static void images(void **state) {
    const uint32_t sides[] = {60000, 16384, 11000};
    for (int i = 0; i < MX_COUNT_OF(sides); i++) {
        PUT("DDS ");
        PUT32(124, 0x1007, sides[i], sides[i], 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        PUT32(32, 0x41, 0, 32, 0xFF, 0xFF00, 0xFF0000, 0xFF000000, 0x1000, 0, 0, 0, 0, 1);
        refuse(parse_dds, i < 2 ? "the limit" : "truncated");
        PUT("BM");
        PUT32(0, 0, 58, 40, sides[i], sides[i], 0x80001, 1, 0, 0, 0, 1, 0, 0, 0x00FF00FF);
        refuse(parse_image, i < 2 ? "the limit" : "truncated");
        PUT32(0x0A0000, 0, 0, sides[i] * 0x10001, 0xFF0820, 0);
        refuse(parse_image, i < 2 ? "the limit" : "too short");
        PUT("GIF89a");
        PUT32(sides[i] * 0x10001, 0x80, 0, 0x2C00);
        PUT("\0\0");
        PUT32(sides[i] * 0x10001, 0x440100);
        refuse(parse_image, i < 2 ? "the limit" : "truncated");
    }
}

static void wads(void **state) {
    PUT("PWAD");
    PUT32(0x7FFFFFFF, 12, 0, 0, 0, 0);
    refuse(parse_wad, "too many");
    PUT("PWAD");
    PUT32(600000, 12);
    PUT_MANY("\0\0\0\0\0\0\0\0LUMP\0\0\0\0", 600000);
    refuse(parse_wad, "too many");
    PUT("namespace=\"doom\";");
    PUT_MANY("sidedef{sector=0;}sector{}linedef{v1=0;v2=0;sidefront=0;}", 530000);
    refuse(parse_udmf, "more than 524288");
}

static void text_files(void **state) {
    PUT("== start\n");
    PUT_MANY("A: b\n", 210000);
    refuse(parse_dialogue, "more statements than");
    PUT_MANY("# padding\n", 430000);
    refuse(parse_dialogue, "larger than the limit");
    PUT("\n");
    for (int i = 0; i < 70000; i++) put_text(test_format("[item i%d]\n", i));
    refuse(parse_rpg_data, "more records than");
    PUT("{\"manx_save\":1,\"version\":1,\"data\":");
    PUT_MANY("[", 100000);
    refuse(parse_save, "depth");
    PUT("{\"manx_save\":1,\"version\":1,\"data\":{\"a\":[");
    PUT_MANY("{},", 600000);
    PUT("0]}}");
    refuse(parse_save, "more values than");
    PUT_MANY("0 wheel 1\n", 2000001);
    refuse(parse_script, "limited to 2000000 events");
    put_entity_bomb();
    PUT("<XnaContent><Asset Type='Graphics:FontDescription'><Other>&e29;</Other></Asset></XnaContent>");
    refuse(parse_spritefont, "DOCTYPE");
}

static void models(void **state) {
    PUT("xof 0303txt 0032");
    PUT_MANY("Frame {", 100000);
    refuse(parse_x, "nested beyond the limit");
    PUT("xof 0303txt 0032 Frame F0 { Mesh { 3; 0;0;0; 0;1;0; 1;0;0; 1; 3;0,1,2; } }");
    for (int i = 1; i < 40; i++) put_text(test_format("Frame F%d { { F%d } { F%d } }", i, i - 1, i - 1));
    refuse(parse_x, "more nodes than the limit");
    PUT("xof 0303bzip0032");
    PUT32(0xF0000000);
    refuse(parse_x, "limit of memory");
    PUT("FBXHeaderExtension: { FBXVersion: 6100 }");
    PUT_MANY("Objects: {", 100000);
    refuse(parse_fbx, "nested beyond the limit");
    PUT("Kaydara FBX Binary  \0\x1A\0");
    PUT32(7400, 60, 1, 13);
    PUT("\1Ad");
    PUT32(1u << 30, 1, 4, 0, 0, 0);
    refuse(parse_fbx, "too short for them");
    PUT("FBXHeaderExtension: { FBXVersion: 6100 } Objects: { Model: \"Model::A\" } "
        "Connections: { Connect: \"OO\", \"Model::A\", \"Model::Scene\" } Takes: { Take: { Model: \"Model::A\" { "
        "Channel: \"Transform\" { Channel: \"T\" { Channel: \"X\" { KeyCount: 2 Key: 0,0,L,1e18,1,L } } } } } }");
    refuse(parse_fbx, "limit of memory"); // a clip of 250 days
}

static int set_up(void **state) {
    return fixtures_create() ? 0 : -1;
}

static int tear_down(void **state) {
    fixtures_destroy();
    return 0;
}

TEST_MAIN_WITH(set_up, tear_down, cmocka_unit_test(tiled_maps), cmocka_unit_test(xnb_files), cmocka_unit_test(images),
               cmocka_unit_test(models), cmocka_unit_test(wads), cmocka_unit_test(text_files))
