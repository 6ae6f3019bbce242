#include "binary.h"

#include <manx/core/memory.h>
#include <manx/math/math_helper.h>
#include <manx/math/portable.h>
#include <manx/xact/audio_engine.h>

#include <string.h>

enum {
    MAGIC_SIZE = 4,
    OLDEST_VERSION = 43,
    UNIT_VOLUME = 180, // the byte for 0 dB
    MAX_NAME_SIZE = 256,
    PROJECT_START_SIZE = 64,
};

static const struct {
    const char *magic, *xbox_magic, *description;
} KINDS[] = {
    [MX_XACT_FILE_KIND_SETTINGS] = {"XGSF", "FSGX", "settings file"},
    [MX_XACT_FILE_KIND_SOUND_BANK] = {"SDBK", "KBDS", "sound bank"},
    [MX_XACT_FILE_KIND_WAVE_BANK] = {"WBND", "DNBW", "wave bank"},
};

static bool has_magic(MxBytes file, const char *magic) {
    return file.size >= MAGIC_SIZE && memcmp(file.data, magic, MAGIC_SIZE) == 0;
}

// Its signature is looked for among the letters alone, whatever the text's encoding and layout.
static bool is_project(MxBytes file) {
    static const char signature[] = "SignatureXACT";
    char letters[PROJECT_START_SIZE + 1] = {0};
    for (size_t i = 0, count = 0; i < file.size && i < PROJECT_START_SIZE; i++)
        if (file.data[i] >= 'A' && file.data[i] <= 'z') letters[count++] = (char)file.data[i];
    return strncmp(letters, signature, sizeof signature - 1) == 0;
}

MxXactFileKind mx_xact_file_kind(MxBytes file) {
    for (int kind = MX_XACT_FILE_KIND_SETTINGS; kind < MX_COUNT_OF(KINDS); kind++)
        if (has_magic(file, KINDS[kind].magic) || has_magic(file, KINDS[kind].xbox_magic)) return (MxXactFileKind)kind;
    return is_project(file) ? MX_XACT_FILE_KIND_PROJECT : MX_XACT_FILE_KIND_NONE;
}

Binary mxi_xact_open(MxBytes bytes, const char *name, MxArena *arena, MxXactFileKind kind) {
    Binary file = {mx_byte_reader(bytes, name), arena, .unclaimed = bytes.size};
    if (has_magic(bytes, KINDS[kind].xbox_magic))
        mx_byte_reader_fail(&file.in,
                            "it is built for the Xbox 360 and its XMA sound; use the Windows build or the .xap");
    if (!has_magic(bytes, KINDS[kind].magic)) mx_byte_reader_fail(&file.in, "not an XACT %s", KINDS[kind].description);
    mx_byte_reader_seek(&file.in, MAGIC_SIZE);
    file.version = mx_byte_reader_u16(&file.in);
    if (file.version < OLDEST_VERSION || file.version > MX_AUDIO_ENGINE_CONTENT_VERSION)
        mx_byte_reader_fail(&file.in, "XACT content version %d is not supported, only %d to %d", file.version,
                            OLDEST_VERSION, MX_AUDIO_ENGINE_CONTENT_VERSION);
    return file;
}

bool mxi_xact_claim(Binary *file, size_t size) {
    if (size > file->unclaimed) return mx_byte_reader_fail(&file->in, "its records overlap");
    file->unclaimed -= size;
    return !file->in.failed;
}

void *mxi_xact_items(Binary *file, int count, size_t record_size, size_t size) {
    if (!mx_byte_reader_require(&file->in, (size_t)count, record_size) ||
        !mxi_xact_claim(file, (size_t)count * record_size))
        return NULL;
    void *items = mx_arena_alloc(file->arena, (size_t)count, size);
    file->in.failed = !items;
    return items;
}

float mxi_xact_read_number(Binary *file) {
    float number = mx_byte_reader_f32(&file->in);
    if (!isnan(number)) return mx_clamp(number, -MAX_NUMBER, MAX_NUMBER);
    mx_byte_reader_fail(&file->in, "a value is not a number");
    return 0;
}

// The amplitude goes as the square of the byte.
float mxi_xact_read_volume(Binary *file) {
    uint8_t byte = mx_byte_reader_u8(&file->in);
    return byte ? 4000 * mx_math_log10((float)byte / UNIT_VOLUME) : SILENCE;
}

Limit mxi_xact_read_limit(Binary *file) {
    Limit limit = {.count = mx_byte_reader_u8(&file->in)};
    limit.fade_in = mx_byte_reader_u16(&file->in);
    limit.fade_out = mx_byte_reader_u16(&file->in);
    int flags = mx_byte_reader_u8(&file->in);
    limit.when_full = flags >> 3;
    limit.fade_shape = flags & 7;
    return limit;
}

// XACT writes names in the system's code page.
static const char *copy_name(Binary *file, MxBytes field) {
    const uint8_t *end = field.size ? memchr(field.data, 0, field.size) : NULL;
    MxText text = {(const char *)field.data, end ? (size_t)(end - field.data) : field.size};
    if (text.size == 0 || !mxi_xact_claim(file, text.size)) return "";
    bool is_utf8 = mx_text_is_utf8(text);
    char *decoded = is_utf8 ? NULL : mx_text_decode(mx_bytes(text.data, text.size), file->in.name);
    const char *name = is_utf8 || decoded ? mx_arena_copy_text(file->arena, decoded ? mx_text(decoded) : text) : NULL;
    mx_free(decoded);
    file->in.failed = !name;
    return name ? name : "";
}

const char *mxi_xact_read_bank_name(Binary *file) {
    return copy_name(file, mx_byte_reader_bytes(&file->in, BANK_NAME_SIZE));
}

const char *mxi_xact_read_listed_name(Binary *file, uint32_t list, int index) {
    if (list == UINT32_MAX)
        mx_byte_reader_fail(&file->in, "it was built without names, by which a game asks for things");
    mx_byte_reader_seek(&file->in, list);
    mx_byte_reader_bytes(&file->in, (size_t)index * NAME_INDEX_SIZE);
    mx_byte_reader_seek(&file->in, mx_byte_reader_u32(&file->in));
    size_t left = mx_byte_reader_remaining(&file->in);
    return copy_name(file, mx_byte_reader_bytes(&file->in, left < MAX_NAME_SIZE ? left : MAX_NAME_SIZE));
}
