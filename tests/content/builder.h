// Builds binary files, XNB among them, a field at a time.
#ifndef MANX_TESTS_CONTENT_BUILDER_H
#define MANX_TESTS_CONTENT_BUILDER_H

#include "support/test.h"

#include <string.h>

typedef struct Builder {
    uint8_t data[1 << 18];
    size_t size;
} Builder;

static inline MxBytes built(const Builder *file) {
    return mx_bytes(file->data, file->size);
}

static inline void put_bytes(Builder *file, const void *data, size_t size) {
    assert_true(size <= sizeof file->data - file->size);
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

static inline void put_words(Builder *file, size_t word_size, const int64_t *words, size_t count) {
    for (size_t i = 0; i < count * word_size; i++) {
        put_bytes(file, &(uint8_t){(uint8_t)((uint64_t)words[i / word_size] >> i % word_size * 8)}, 1);
    }
}

// Little-endian integers and floats: PUT32(file, width, height).
#define PUT_WORDS(file, size, ...) \
    put_words(file, size, (const int64_t[]){__VA_ARGS__}, sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
#define PUT8(file, ...) PUT_WORDS(file, 1, __VA_ARGS__)
#define PUT16(file, ...) PUT_WORDS(file, 2, __VA_ARGS__)
#define PUT32(file, ...) PUT_WORDS(file, 4, __VA_ARGS__)
#define PUT64(file, ...) PUT_WORDS(file, 8, __VA_ARGS__)
#define PUT_FLOATS(file, ...) put_bytes(file, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))

static inline void set32(Builder *file, size_t offset, uint32_t value) {
    for (size_t i = 0; i < 4; i++) file->data[offset + i] = (uint8_t)(value >> 8 * i);
}

// As .NET's BinaryWriter writes it.
static inline void put_string(Builder *file, const char *text) {
    size_t size = strlen(text), rest = size;
    for (; rest >= 0x80; rest >>= 7) PUT8(file, (rest & 0x7F) | 0x80);
    PUT8(file, rest);
    put_bytes(file, text, size);
}

#define XNA "Microsoft.Xna.Framework.Content."

enum {
    XNB_PLATFORM_OFFSET = 3,
    XNB_VERSION_OFFSET = 4,
    XNB_FLAGS_OFFSET = 5,
    XNB_SIZE_OFFSET = 6,
    XNB_HEADER_SIZE = 10
};

// Starts a file whose main object, which comes next, is of the first reader. Each reader's version is its number.
#define BEGIN_XNB(file, shared_count, ...) begin_xnb(file, shared_count, (const char *const[]){__VA_ARGS__, NULL})
static inline void begin_xnb(Builder *file, int shared_count, const char *const *readers) {
    int count = 0;
    while (readers[count]) count++;
    file->size = 0;
    PUT8(file, 'X', 'N', 'B', 'w', 5, 0, 0, 0, 0, 0, count);
    for (int i = 0; i < count; i++) {
        put_string(file, readers[i]);
        PUT32(file, i + 1);
    }
    PUT8(file, shared_count, 1);
}

static inline MxBytes end_xnb(Builder *file) {
    set32(file, XNB_SIZE_OFFSET, (uint32_t)file->size);
    return built(file);
}

// A font of 'A' (white, 2x2) and U+00E9 (red, 2x2), with a line spacing of 5 and 'A' as its default character.
static inline MxBytes build_xnb_font(Builder *file) {
    BEGIN_XNB(file, 0, XNA "SpriteFontReader", XNA "Texture2DReader",
              XNA "ListReader`1[[Microsoft.Xna.Framework.Rectangle]]", XNA "ListReader`1[[System.Char]]",
              XNA "ListReader`1[[Microsoft.Xna.Framework.Vector3]]");
    PUT8(file, 2);
    PUT32(file, 0, 4, 2, 1, 32, -1, -1, 0xFF0000FF, 0xFF0000FF, -1, -1, 0xFF0000FF, 0xFF0000FF);
    PUT8(file, 3), PUT32(file, 2, 0, 0, 2, 2, 2, 0, 2, 2);
    PUT8(file, 3), PUT32(file, 2, 0, 1, 2, 5, 0, 2, 2, 5);
    PUT8(file, 4), PUT32(file, 2), PUT8(file, 'A', 0xC3, 0xA9);
    PUT32(file, 5), PUT_FLOATS(file, 1);
    PUT8(file, 5), PUT32(file, 2), PUT_FLOATS(file, 0, 2, 1, 0, 2, 0);
    PUT8(file, 1, 'A');
    return end_xnb(file);
}

#endif
