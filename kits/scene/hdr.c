// Radiance's picture format: a text header, then rows of 8-bit red, green and blue that share an exponent.
#include "sky.h"

#include <math.h>
#include <string.h>

enum {
    EXPONENT_BIAS = 128 + 8,
    LONGEST_RUN = 127,
    SHORTEST_CODED_ROW = 8,
};

typedef struct Reader {
    const char *name;
    const uint8_t *at, *end;
    int width, height;
    bool is_bottom_up, is_right_to_left;
} Reader;

static bool next_line(Reader *reader, MxText *line) {
    const uint8_t *feed = memchr(reader->at, '\n', (size_t)(reader->end - reader->at));
    if (!feed) return mx_error_set_at(reader->name, 0, "the file ends inside its header");
    *line = mx_text_trim((MxText){(const char *)reader->at, (size_t)(feed - reader->at)});
    reader->at = feed + 1;
    return true;
}

static bool read_size(Reader *reader, MxText line) {
    MxText words[4];
    bool ok = true;
    for (int i = 0; i < MX_COUNT_OF(words); i++) ok = ok && mx_text_next_word(&line, &words[i]);
    reader->is_bottom_up = ok && mx_text_equals(words[0], "+Y");
    reader->is_right_to_left = ok && mx_text_equals(words[2], "-X");
    if (!ok || !(reader->is_bottom_up || mx_text_equals(words[0], "-Y")) ||
        !(reader->is_right_to_left || mx_text_equals(words[2], "+X")) ||
        !mx_text_parse_int(words[1], &reader->height) || !mx_text_parse_int(words[3], &reader->width))
        return mx_error_set_at(reader->name, 0, "expected a size such as \"-Y 512 +X 1024\" after the header");
    int width = reader->width, height = reader->height;
    if (width < 1 || height < 1 || width > MX_IMAGE_MAX_SIDE || height > MX_IMAGE_MAX_SIDE ||
        (size_t)width * (size_t)height > MX_IMAGE_MAX_SIZE / sizeof(MxHalfVec4))
        return mx_error_set_at(reader->name, 0, "a picture of %dx%d is beyond the limits", width, height);
    // No row is shorter than this, so a small file cannot ask for much memory.
    size_t shortest = width < SHORTEST_CODED_ROW ? 4 : 4 + 8 * (size_t)(width / LONGEST_RUN);
    return (size_t)(reader->end - reader->at) / shortest >= (size_t)height ||
           mx_error_set_at(reader->name, 0, "the file is too short for a picture of %dx%d", width, height);
}

static bool read_header(Reader *reader) {
    if (reader->end - reader->at < 2 || memcmp(reader->at, "#?", 2) != 0)
        return mx_error_set_at(reader->name, 0, "it is not a Radiance picture");
    MxText line = {0}, key, value;
    do {
        if (!next_line(reader, &line)) return false;
        if (mx_text_split(line, '=', &key, &value) && mx_text_equals(key, "FORMAT") &&
            !mx_text_equals(mx_text_trim(value), "32-bit_rle_rgbe"))
            return mx_error_set_at(reader->name, 0, "only the format 32-bit_rle_rgbe is read");
    } while (line.size > 0);
    return next_line(reader, &line) && read_size(reader, line);
}

// Each channel in turn, as runs of one byte and stretches of different ones.
static bool read_coded_row(Reader *reader, uint8_t *row) {
    for (int channel = 0; channel < 4; channel++) {
        for (int x = 0; x < reader->width;) {
            if (reader->at == reader->end) return false;
            int count = *reader->at++;
            bool is_run = count > 128;
            if (is_run) count -= 128;
            if (count == 0 || count > reader->width - x || reader->end - reader->at < (is_run ? 1 : count))
                return false;
            for (int i = 0; i < count; i++) row[4 * x++ + channel] = reader->at[is_run ? 0 : i];
            reader->at += is_run ? 1 : count;
        }
    }
    return true;
}

static bool read_row(Reader *reader, uint8_t *row) {
    const uint8_t *at = reader->at;
    size_t left = (size_t)(reader->end - at), size = 4 * (size_t)reader->width;
    if (reader->width >= SHORTEST_CODED_ROW && left >= 4 && at[0] == 2 && at[1] == 2 && at[2] < 128) {
        reader->at += 4;
        return (at[2] << 8 | at[3]) == reader->width && read_coded_row(reader, row);
    }
    if (left < size) return false;
    memcpy(row, at, size);
    reader->at += size;
    return true;
}

static bool read_pixels(Reader *reader, uint8_t *row, MxHalfVec4 *pixels) {
    for (int y = 0; y < reader->height; y++) {
        if (!read_row(reader, row)) return mx_error_set_at(reader->name, 0, "row %d is damaged or cut short", y + 1);
        MxHalfVec4 *out = pixels + (size_t)(reader->is_bottom_up ? reader->height - 1 - y : y) * (size_t)reader->width;
        for (int x = 0; x < reader->width; x++) {
            const uint8_t *texel = &row[4 * x];
            float scale = texel[3] ? ldexpf(1, texel[3] - EXPONENT_BIAS) : 0;
            MxVec3 light = {(float)texel[0] + 0.5f, (float)texel[1] + 0.5f, (float)texel[2] + 0.5f};
            out[reader->is_right_to_left ? reader->width - 1 - x : x] = mxi_sky_pack(mx_vec3_scale(light, scale));
        }
    }
    return true;
}

bool mx_sky_decode_hdr(MxBytes file, const char *name, MxImage *image) {
    if (!MX_NOT_NULL(name) || !MX_NOT_NULL(image)) return false;
    *image = (MxImage){0};
    if (file.size == 0) return mx_error_set_at(name, 0, "the file is empty");
    Reader reader = {.name = name, .at = file.data, .end = file.data + file.size};
    if (!read_header(&reader)) return false;
    size_t count = (size_t)reader.width * (size_t)reader.height;
    MxHalfVec4 *pixels = mx_alloc(count, sizeof *pixels);
    uint8_t *row = pixels ? mx_alloc((size_t)reader.width, 4) : NULL;
    bool ok = row && read_pixels(&reader, row, pixels);
    mx_free(row);
    if (!ok) {
        mx_free(pixels);
        return false;
    }
    *image = (MxImage){.format = MX_SURFACE_FORMAT_HALF_VECTOR4,
                       .width = reader.width,
                       .height = reader.height,
                       .depth = 1,
                       .level_count = 1,
                       .pixels = (uint8_t *)pixels,
                       .size = count * sizeof *pixels};
    return true;
}
