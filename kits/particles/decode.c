// Reads a .particles file: sections of `key = value` lines.
#include "effect.h"

#include <manx/core.h>

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HUGE_VALUE 1e6f
#define LONGEST 3600.0f // seconds

enum {
    LEAST_DEFAULT_CAPACITY = 256,
    DEFAULT_BURSTS_AT_ONCE = 8,
    DEFAULT_TRAIL_SEGMENTS = 8
};

typedef struct Key Key;

// On failure it sets mx_error() to the cause.
typedef bool ValueReader(const Key *key, MxText text, void *field);

struct Key {
    const char *name;
    size_t offset;
    ValueReader *read;
    float min, max;
    const char *words[2]; // of a choice
};

static bool read_number(const Key *key, MxText text, void *field) {
    float *number = field;
    text = mx_text_trim(text);
    if (!mx_text_parse_float(text, number))
        return mx_error_set("\"%.*s\" is not a number such as 2 or 0.5", MX_TEXT_ARGS(text));
    if (*number >= key->min && *number <= key->max) return true;
    return mx_error_set("%.*s is not from %s to %s", MX_TEXT_ARGS(text), mx_format_float(key->min).string,
                        mx_format_float(key->max).string);
}

static bool read_count(const Key *key, MxText text, void *field) {
    float number;
    if (!read_number(key, text, &number)) return false;
    *(int *)field = (int)number;
    return number == floorf(number) || mx_error_set("%.*s is not a whole number", MX_TEXT_ARGS(text));
}

static bool read_range(const Key *key, MxText text, void *field) {
    Range *range = field;
    MxText min = text, max = text;
    for (size_t i = 0; i + 1 < text.size && min.size == text.size; i++) {
        if (text.data[i] != '.' || text.data[i + 1] != '.') continue;
        min.size = i;
        max = (MxText){text.data + i + 2, text.size - i - 2};
        if (max.size > 0 && max.data[0] == '.') return mx_error_set("a range has two dots, as in 1..2");
    }
    if (!read_number(key, min, &range->min) || !read_number(key, max, &range->max)) return false;
    return range->min <= range->max || mx_error_set("a range has its smaller number first");
}

static bool read_whole_range(const Key *key, MxText text, void *field) {
    const Range *range = field;
    if (!read_range(key, text, field)) return false;
    return (range->min == floorf(range->min) && range->max == floorf(range->max)) ||
           mx_error_set("it takes whole numbers");
}

static bool read_vector(const Key *key, MxText text, void *field) {
    float numbers[3] = {0};
    int count = 0;
    for (MxText word; mx_text_next_word(&text, &word); count++) {
        if (count < 3 && !read_number(key, word, &numbers[count])) return false;
    }
    *(MxVec3 *)field = mx_vec3(numbers[0], numbers[1], numbers[2]);
    return count == 2 || count == 3 || mx_error_set("it takes x and y, or x, y and z");
}

static bool read_choice(const Key *key, MxText text, void *field) {
    for (int i = 0; i < MX_COUNT_OF(key->words); i++) {
        if (!mx_text_equals_ignore_case(text, key->words[i])) continue;
        *(int *)field = i;
        return true;
    }
    return mx_error_set("\"%.*s\" is neither %s nor %s", MX_TEXT_ARGS(text), key->words[0], key->words[1]);
}

static bool copy_text(MxText text, char *string, size_t size) {
    if (text.size >= size) return mx_error_set("a name is longer than the limit of %d bytes", (int)size - 1);
    memcpy(string, text.data, text.size);
    string[text.size] = '\0';
    return true;
}

static bool read_path(const Key *key, MxText text, void *field) {
    (void)key;
    if (text.size >= 2 && text.data[0] == '"' && text.data[text.size - 1] == '"')
        text = (MxText){text.data + 1, text.size - 2};
    return copy_text(text, field, PATH_SIZE);
}

static bool read_color(const Key *key, MxText text, void *field) {
    (void)key;
    bool is_color = text.size == strlen("#rrggbb") && text.data[0] == '#';
    int rgb = 0;
    for (size_t i = 1; is_color && i < text.size; i++) {
        int digit = mx_hex_digit_value(text.data[i]);
        is_color = digit >= 0;
        rgb = rgb * 16 + digit;
    }
    if (!is_color) return mx_error_set("\"%.*s\" is not a colour such as #ff8020", MX_TEXT_ARGS(text));
    *(MxVec4 *)field = mx_color_to_vec4(mx_color_from_rgb(rgb >> 16, rgb >> 8 & 255, rgb & 255));
    return true;
}

// Values that are evenly spaced, or that each follow their place and a colon.
static bool read_keys(const Key *key, MxText text, MxVec4 keys[MAX_KEYS], ValueReader *read_value) {
    int count = 0, placed = 0;
    for (MxText word, place, value; mx_text_next_word(&text, &word); count++) {
        if (count == MAX_KEYS) return mx_error_set("a curve has at most %d keys", MAX_KEYS);
        bool has_place = mx_text_split(word, ':', &place, &value);
        keys[count] = MX_VEC4_ZERO;
        if (!read_value(key, has_place ? value : word, &keys[count])) return false;
        if (!has_place) continue;
        if (!read_number(&(Key){.max = 1}, place, &keys[count].w)) return false;
        if (placed++ == count && count > 0 && keys[count].w < keys[count - 1].w)
            return mx_error_set("the keys are not in order");
    }
    assert(count > 0);
    if (placed != 0 && placed != count) return mx_error_set("either every key has a place, as in 0.5:1, or none has");
    for (int i = 0; placed == 0 && i < count; i++) keys[i].w = i == 0 ? 0 : (float)i / (float)(count - 1);
    for (int i = count; i < MAX_KEYS; i++) keys[i] = keys[i - 1];
    return true;
}

static bool read_curve(const Key *key, MxText text, void *field) {
    return read_keys(key, text, ((LifeCurve *)field)->keys, read_number);
}

static bool read_gradient(const Key *key, MxText text, void *field) {
    return read_keys(key, text, ((LifeCurve *)field)->keys, read_color);
}

#define FIELD(field, reader) .name = #field, .offset = offsetof(Emitter, field), .read = reader

static const Key KEYS[] = {
    {FIELD(space, read_choice), .words = {"3d", "2d"}},
    {FIELD(capacity, read_count), .min = 1, .max = MAX_PARTICLES},
    {FIELD(rate, read_number), .max = HUGE_VALUE},
    {FIELD(burst, read_whole_range), .max = MAX_PARTICLES},
    {FIELD(delay, read_range), .max = LONGEST},
    {FIELD(life, read_range), .min = MIN_LIFE, .max = LONGEST},
    {FIELD(radius, read_range), .max = HUGE_VALUE},
    {FIELD(box, read_vector), .max = HUGE_VALUE},
    {FIELD(direction, read_vector), .min = -HUGE_VALUE, .max = HUGE_VALUE},
    {FIELD(spread, read_number), .max = 180},
    {FIELD(speed, read_range), .min = -HUGE_VALUE, .max = HUGE_VALUE},
    {FIELD(inherit, read_number), .min = -100, .max = 100},
    {FIELD(gravity, read_vector), .min = -HUGE_VALUE, .max = HUGE_VALUE},
    {FIELD(drag, read_number), .max = 1000},
    {FIELD(size, read_range), .max = HUGE_VALUE},
    {FIELD(rotation, read_range), .min = -360, .max = 360},
    {FIELD(spin, read_range), .min = -HUGE_VALUE, .max = HUGE_VALUE},
    {FIELD(color, read_gradient)},
    {FIELD(alpha, read_curve), .max = 1},
    {FIELD(growth, read_curve), .max = HUGE_VALUE},
    {FIELD(blend, read_choice), .words = {"alpha", "add"}},
    {FIELD(face, read_choice), .words = {"camera", "direction"}},
    {FIELD(trail, read_number), .max = LONGEST},
    {FIELD(trail_segments, read_count), .min = 1, .max = MAX_TRAIL_SEGMENTS},
    {FIELD(near_fade, read_number), .max = HUGE_VALUE},
    {.name = "texture", .offset = offsetof(Emitter, texture_name), .read = read_path},
    {FIELD(filter, read_choice), .words = {"linear", "point"}},
    {FIELD(columns, read_count), .min = 1, .max = MAX_TILES},
    {FIELD(rows, read_count), .min = 1, .max = MAX_TILES},
    {FIELD(tile, read_whole_range), .max = MAX_TILES * MAX_TILES},
    {FIELD(frames, read_count), .min = 1, .max = MAX_TILES * MAX_TILES},
};
static_assert(sizeof KEYS / sizeof *KEYS <= 64, "Decoder.given has a bit for each key");

typedef struct Decoder {
    MxParticleEffect *effect;
    Emitter defaults;        // what comes before the first section
    uint64_t given;          // the keys that this section has had
    int lines[MAX_EMITTERS]; // on which each emitter starts
} Decoder;

static Emitter default_emitter(void) {
    Emitter emitter = {.columns = 1, .rows = 1, .frames = 1, .trail_segments = DEFAULT_TRAIL_SEGMENTS, .spread = 180};
    emitter.life = emitter.size = (Range){1, 1};
    for (int i = 0; i < MAX_KEYS; i++) emitter.color.keys[i] = mx_vec4(1, 1, 1, 0);
    emitter.alpha = emitter.growth = emitter.color;
    return emitter;
}

static const Emitter *find(const MxParticleEffect *effect, MxText name) {
    for (int i = 0; i < effect->count; i++)
        if (mx_text_equals(name, effect->emitters[i].name)) return &effect->emitters[i];
    return NULL;
}

// "[name]", or "[name : other]" to start as a copy of an earlier emitter.
static bool start_section(Decoder *decoder, MxText line, int number) {
    MxParticleEffect *effect = decoder->effect;
    if (line.data[line.size - 1] != ']') return mx_error_set("a line that starts with [ must end with ]");
    MxText name, base_name;
    bool has_base = mx_text_split((MxText){line.data + 1, line.size - 2}, ':', &name, &base_name);
    name = mx_text_trim(name);
    base_name = mx_text_trim(base_name);
    const Emitter *base = has_base ? find(effect, base_name) : &decoder->defaults;
    if (name.size == 0) return mx_error_set("an emitter needs a name");
    if (find(effect, name)) return mx_error_set("there is already an emitter called \"%.*s\"", MX_TEXT_ARGS(name));
    if (!base) return mx_error_set("no emitter above is called \"%.*s\"", MX_TEXT_ARGS(base_name));
    if (effect->count == MAX_EMITTERS) return mx_error_set("more than the limit of %d emitters", MAX_EMITTERS);
    Emitter emitter = *base;
    if (!copy_text(name, emitter.name, NAME_SIZE) ||
        !MX_ARRAY_RESERVE(effect->emitters, effect->capacity, effect->count + 1))
        return false;
    decoder->given = 0;
    decoder->lines[effect->count] = number;
    effect->emitters[effect->count++] = emitter;
    return true;
}

static bool read_setting(Decoder *decoder, MxText line) {
    MxParticleEffect *effect = decoder->effect;
    Emitter *emitter = effect->count > 0 ? &effect->emitters[effect->count - 1] : &decoder->defaults;
    MxText name, value;
    if (!mx_text_split(line, '=', &name, &value)) return mx_error_set("expected [name] or key = value");
    name = mx_text_trim(name);
    value = mx_text_trim(value);
    for (int i = 0; i < MX_COUNT_OF(KEYS); i++) {
        const Key *key = &KEYS[i];
        if (!mx_text_equals_ignore_case(name, key->name)) continue;
        if (decoder->given >> i & 1) return mx_error_set("%s is given twice", key->name);
        if (value.size == 0) return mx_error_set("%s has no value", key->name);
        decoder->given |= UINT64_C(1) << i;
        return key->read(key, value, (char *)emitter + key->offset) || mx_error_set("%s: %s", key->name, mx_error());
    }
    return mx_error_set("there is no key called \"%.*s\"", MX_TEXT_ARGS(name));
}

// Works out the defaults that depend on other keys. `room` is how many particles the effect may still have.
static bool finish(Emitter *emitter, int *room) {
    if (emitter->tile.max + (float)emitter->frames > (float)(emitter->columns * emitter->rows))
        return mx_error_set("its tile and frames go past its %d columns and %d rows", emitter->columns, emitter->rows);
    if (emitter->space == SPACE_2D) emitter->direction.z = emitter->gravity.z = emitter->box.z = 0;
    MxVec3 up = emitter->space == SPACE_2D ? MX_VEC3_DOWN : MX_VEC3_UP;
    emitter->direction = mx_vec3_normalize_or(emitter->direction, up);
    float capacity = (float)emitter->capacity;
    if (emitter->capacity == 0) {
        float stream = ceilf(emitter->rate * (emitter->life.max + emitter->delay.max)) + 1;
        capacity = mx_max(stream + emitter->burst.max * DEFAULT_BURSTS_AT_ONCE, LEAST_DEFAULT_CAPACITY);
    }
    if (capacity > (float)*room)
        return mx_error_set("its capacity takes the file past the limit of %d particles", MAX_PARTICLES);
    emitter->capacity = (int)capacity;
    *room -= emitter->capacity;
    return true;
}

static bool decode(Decoder *decoder, MxBytes file, const char *name) {
    MxLineReader reader = mx_line_reader_open(file, name, MAX_FILE_SIZE, MX_LINE_COMMENTS_WHOLE_LINE);
    for (MxText line; mx_line_reader_next(&reader, &line);) {
        bool ok = line.data[0] == '[' ? start_section(decoder, line, reader.number) : read_setting(decoder, line);
        if (!ok) mx_line_reader_fail(&reader, "%s", mx_error());
    }
    if (!mx_line_reader_close(&reader)) return false;
    if (decoder->effect->count == 0) return mx_error_set_at(name, 0, "there is no emitter; one starts with [name]");
    for (int i = 0, room = MAX_PARTICLES; i < decoder->effect->count; i++) {
        Emitter *emitter = &decoder->effect->emitters[i];
        if (!finish(emitter, &room))
            return mx_error_set_at(name, decoder->lines[i], "[%s]: %s", emitter->name, mx_error());
    }
    return true;
}

MxParticleEffect *mx_particle_effect_decode(MxBytes file, const char *name) {
    if (!MX_NOT_NULL(name)) return NULL;
    Decoder decoder = {.effect = mx_alloc(1, sizeof *decoder.effect), .defaults = default_emitter()};
    if (decoder.effect && decode(&decoder, file, name)) return decoder.effect;
    mx_particle_effect_destroy(decoder.effect);
    return NULL;
}
