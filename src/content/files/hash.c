// MD5 (RFC 1321), and SHA-1 and SHA-256 (FIPS 180-4). They pad a message in the same way, but for their byte order.
#include <manx/content/hash.h>

#include <string.h>
#include <zlib.h>

enum {
    BLOCK_SIZE = 64,
    LENGTH_SIZE = 8
};

typedef struct Algorithm {
    void (*mix)(uint32_t *state, const uint32_t *block); // its result is then added to the state before it
    uint32_t state[8];
    int word_count;
    bool is_big_endian;
} Algorithm;

static uint32_t left(uint32_t word, int bits) {
    return word << bits | word >> (32 - bits);
}

static uint32_t right(uint32_t word, int bits) {
    return left(word, 32 - bits);
}

static void mix_md5(uint32_t *v, const uint32_t *block) {
    static const uint32_t SINES[] = {
        0xD76AA478, 0xE8C7B756, 0x242070DB, 0xC1BDCEEE, 0xF57C0FAF, 0x4787C62A, 0xA8304613, 0xFD469501,
        0x698098D8, 0x8B44F7AF, 0xFFFF5BB1, 0x895CD7BE, 0x6B901122, 0xFD987193, 0xA679438E, 0x49B40821,
        0xF61E2562, 0xC040B340, 0x265E5A51, 0xE9B6C7AA, 0xD62F105D, 0x02441453, 0xD8A1E681, 0xE7D3FBC8,
        0x21E1CDE6, 0xC33707D6, 0xF4D50D87, 0x455A14ED, 0xA9E3E905, 0xFCEFA3F8, 0x676F02D9, 0x8D2A4C8A,
        0xFFFA3942, 0x8771F681, 0x6D9D6122, 0xFDE5380C, 0xA4BEEA44, 0x4BDECFA9, 0xF6BB4B60, 0xBEBFBC70,
        0x289B7EC6, 0xEAA127FA, 0xD4EF3085, 0x04881D05, 0xD9D4D039, 0xE6DB99E5, 0x1FA27CF8, 0xC4AC5665,
        0xF4292244, 0x432AFF97, 0xAB9423A7, 0xFC93A039, 0x655B59C3, 0x8F0CCC92, 0xFFEFF47D, 0x85845DD1,
        0x6FA87E4F, 0xFE2CE6E0, 0xA3014314, 0x4E0811A1, 0xF7537E82, 0xBD3AF235, 0x2AD7D2BB, 0xEB86D391};
    static const int SHIFTS[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    for (int i = 0; i < 64; i++) {
        uint32_t b = v[1], c = v[2], d = v[3];
        const uint32_t mixed[] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        const int places[] = {i, 5 * i + 1, 3 * i + 5, 7 * i};
        v[1] += left(v[0] + mixed[i / 16] + SINES[i] + block[places[i / 16] % 16], SHIFTS[i / 16][i % 4]);
        v[0] = d;
        v[2] = b;
        v[3] = c;
    }
}

static void mix_sha1(uint32_t *v, const uint32_t *block) {
    static const uint32_t ROOTS[] = {0x5A827999, 0x6ED9EBA1, 0x8F1BBCDC, 0xCA62C1D6};
    uint32_t w[80];
    for (int i = 0; i < 80; i++) {
        w[i] = i < 16 ? block[i] : left(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
        uint32_t b = v[1], c = v[2], d = v[3];
        const uint32_t mixed[] = {(b & c) | (~b & d), b ^ c ^ d, (b & c) | (b & d) | (c & d), b ^ c ^ d};
        uint32_t next = left(v[0], 5) + mixed[i / 20] + v[4] + ROOTS[i / 20] + w[i];
        memmove(v + 1, v, 4 * sizeof *v);
        v[0] = next;
        v[2] = left(b, 30);
    }
}

static uint32_t next_sha256_word(const uint32_t *end) {
    uint32_t early = end[-15], late = end[-2];
    return end[-16] + (right(early, 7) ^ right(early, 18) ^ early >> 3) + end[-7] +
           (right(late, 17) ^ right(late, 19) ^ late >> 10);
}

static void mix_sha256(uint32_t *v, const uint32_t *block) {
    static const uint32_t ROOTS[] = {
        0x428A2F98, 0x71374491, 0xB5C0FBCF, 0xE9B5DBA5, 0x3956C25B, 0x59F111F1, 0x923F82A4, 0xAB1C5ED5,
        0xD807AA98, 0x12835B01, 0x243185BE, 0x550C7DC3, 0x72BE5D74, 0x80DEB1FE, 0x9BDC06A7, 0xC19BF174,
        0xE49B69C1, 0xEFBE4786, 0x0FC19DC6, 0x240CA1CC, 0x2DE92C6F, 0x4A7484AA, 0x5CB0A9DC, 0x76F988DA,
        0x983E5152, 0xA831C66D, 0xB00327C8, 0xBF597FC7, 0xC6E00BF3, 0xD5A79147, 0x06CA6351, 0x14292967,
        0x27B70A85, 0x2E1B2138, 0x4D2C6DFC, 0x53380D13, 0x650A7354, 0x766A0ABB, 0x81C2C92E, 0x92722C85,
        0xA2BFE8A1, 0xA81A664B, 0xC24B8B70, 0xC76C51A3, 0xD192E819, 0xD6990624, 0xF40E3585, 0x106AA070,
        0x19A4C116, 0x1E376C08, 0x2748774C, 0x34B0BCB5, 0x391C0CB3, 0x4ED8AA4A, 0x5B9CCA4F, 0x682E6FF3,
        0x748F82EE, 0x78A5636F, 0x84C87814, 0x8CC70208, 0x90BEFFFA, 0xA4506CEB, 0xBEF9A3F7, 0xC67178F2};
    uint32_t w[64];
    for (int i = 0; i < 64; i++) {
        w[i] = i < 16 ? block[i] : next_sha256_word(w + i);
        uint32_t a = v[0], e = v[4];
        uint32_t first =
            v[7] + (right(e, 6) ^ right(e, 11) ^ right(e, 25)) + ((e & v[5]) ^ (~e & v[6])) + ROOTS[i] + w[i];
        uint32_t second = (right(a, 2) ^ right(a, 13) ^ right(a, 22)) + ((a & v[1]) ^ (a & v[2]) ^ (v[1] & v[2]));
        memmove(v + 1, v, 7 * sizeof *v);
        v[0] = first + second;
        v[4] += first;
    }
}

// How far up a number of `size` bytes its byte at `place` lies.
static size_t shift_of(const Algorithm *algorithm, size_t place, size_t size) {
    return 8 * (algorithm->is_big_endian ? size - 1 - place % size : place % size);
}

static void add_block(Algorithm *algorithm, const uint8_t *bytes) {
    uint32_t block[BLOCK_SIZE / 4] = {0}, mixed[8];
    for (size_t i = 0; i < BLOCK_SIZE; i++) block[i / 4] |= (uint32_t)bytes[i] << shift_of(algorithm, i, 4);
    memcpy(mixed, algorithm->state, sizeof mixed);
    algorithm->mix(mixed, block);
    for (int i = 0; i < algorithm->word_count; i++) algorithm->state[i] += mixed[i];
}

static MxDigest digest_of(MxBytes bytes, Algorithm algorithm) {
    size_t rest = bytes.size % BLOCK_SIZE, whole = bytes.size - rest;
    for (size_t at = 0; at < whole; at += BLOCK_SIZE) add_block(&algorithm, bytes.data + at);
    uint8_t tail[2 * BLOCK_SIZE] = {0};
    size_t tail_size = rest + LENGTH_SIZE < BLOCK_SIZE ? BLOCK_SIZE : 2 * BLOCK_SIZE;
    if (rest > 0) memcpy(tail, bytes.data + whole, rest);
    tail[rest] = 0x80;
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        tail[tail_size - LENGTH_SIZE + i] = (uint8_t)((uint64_t)bytes.size * 8 >> shift_of(&algorithm, i, LENGTH_SIZE));
    for (size_t at = 0; at < tail_size; at += BLOCK_SIZE) add_block(&algorithm, tail + at);

    MxDigest digest = {.size = 4 * (size_t)algorithm.word_count};
    for (size_t i = 0; i < digest.size; i++) {
        digest.bytes[i] = (uint8_t)(algorithm.state[i / 4] >> shift_of(&algorithm, i, 4));
        digest.hex[2 * i] = "0123456789abcdef"[digest.bytes[i] >> 4];
        digest.hex[2 * i + 1] = "0123456789abcdef"[digest.bytes[i] & 15];
    }
    return digest;
}

uint32_t mx_crc32(MxBytes bytes) {
    return (uint32_t)crc32_z(0, bytes.data, bytes.size);
}

MxDigest mx_md5(MxBytes bytes) {
    return digest_of(bytes, (Algorithm){mix_md5, {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476}, 4, false});
}

MxDigest mx_sha1(MxBytes bytes) {
    return digest_of(bytes,
                     (Algorithm){mix_sha1, {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0}, 5, true});
}

MxDigest mx_sha256(MxBytes bytes) {
    Algorithm sha256 = {
        mix_sha256,
        {0x6A09E667, 0xBB67AE85, 0x3C6EF372, 0xA54FF53A, 0x510E527F, 0x9B05688C, 0x1F83D9AB, 0x5BE0CD19},
        8,
        true};
    return digest_of(bytes, sha256);
}
