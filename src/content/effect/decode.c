// Tells the forms of compiled effect apart.
#include <manx/content/effect_asset.h>
#include <manx/content/xnb_reader.h>

#include "content/effect/reader.h"
#include "content/xnb/xnb.h"
#include "graphics/effects/definition.h"

#include <string.h>

// Each file's first four bytes. XNA 4.0 puts a header of its own before Direct3D's.
static const char DIRECT3D[] = "\x01\x09\xFF\xFE", XNA[] = "\xCF\x0B\xF0\xBC", MONOGAME[] = "MGFX";
static const char XBOX[] = "\xFE\xFF\x09\x01", XBOX_XNA[] = "\xBC\xF0\x0B\xCF", DIRECT3D_10[] = "DXBC";

static void read_xnb_effect(MxXnbReader *reader, void *value) {
    *(MxBytes *)value = mx_byte_reader_bytes(mx_xnb_bytes(reader), (size_t)mx_xnb_read_count(reader, 1));
}

const MxXnbTypeReader MX_XNB_EFFECT = {MXI_XNA_CONTENT "EffectReader", "Microsoft.Xna.Framework.Graphics.Effect", false,
                                       sizeof(MxBytes), read_xnb_effect};

bool mx_effect_is_compiled(MxBytes file) {
    const char *const magics[] = {DIRECT3D, XNA, MONOGAME, XBOX, XBOX_XNA, DIRECT3D_10};
    for (int i = 0; i < MX_COUNT_OF(magics); i++)
        if (mx_bytes_starts_with(file, magics[i])) return true;
    return mx_effect_definition_is_encoded(file) || mx_xnb_holds(file, &MX_XNB_EFFECT);
}

static void read_any(MxiEffectReader *reader) {
    MxBytes file = reader->bytes.bytes;
    if (file.size > MX_EFFECT_MAX_FILE_SIZE)
        MXI_EFFECT_FAIL(reader, "a compiled effect has at most %zu bytes", MX_EFFECT_MAX_FILE_SIZE);
    if (mx_bytes_starts_with(file, XNA)) {
        mxi_effect_word(reader);
        size_t start = mxi_effect_word(reader);
        if (mx_byte_reader_seek(&reader->bytes, start)) file = mx_bytes(file.data + start, file.size - start);
    }
    if (reader->bytes.failed) return;
    if (mx_effect_definition_is_encoded(file))
        reader->definition = mxi_effect_definition_read(&reader->bytes, reader->arena);
    else if (mx_bytes_starts_with(file, DIRECT3D))
        mxi_read_compiled_effect(reader);
    else if (mx_bytes_starts_with(file, MONOGAME))
        mxi_read_mgfx(reader);
    else if (mx_bytes_starts_with(file, XBOX) || mx_bytes_starts_with(file, XBOX_XNA))
        MXI_EFFECT_FAIL(reader, "this effect was built for the Xbox 360; build it for Windows, or load its .fx source");
    else if (mx_bytes_starts_with(file, DIRECT3D_10))
        MXI_EFFECT_FAIL(reader, "this effect was built for DirectX 10 or later; load its .fx source");
    else
        MXI_EFFECT_FAIL(reader, "this is not a compiled effect");
}

static const MxEffectDefinition *decode_bare(MxBytes file, const char *name, MxArena *arena) {
    MxiEffectReader reader = {.bytes = mx_byte_reader(file, name), .arena = arena};
    reader.definition = mxi_effect_alloc(&reader, 1, sizeof *reader.definition);
    read_any(&reader);
    if (reader.bytes.failed) return NULL;
    if (reader.definition && mx_effect_definition_validate(reader.definition)) return reader.definition;
    mx_error_set_at(name, 0, "%s", mx_error());
    return NULL;
}

const MxEffectDefinition *mx_effect_definition_decode(MxBytes file, const char *name, MxArena *arena) {
    if (!MX_NOT_NULL(name) || !MX_NOT_NULL(arena)) return NULL;
    if (!mx_xnb_is_recognized(file)) return decode_bare(file, name, arena);
    MxXnb *xnb = mx_xnb_decode(file, &(MxXnbDesc){.name = name, .expected = &MX_XNB_EFFECT});
    const MxEffectDefinition *definition = xnb ? decode_bare(*(MxBytes *)mx_xnb_root(xnb).value, name, arena) : NULL;
    mx_xnb_destroy(xnb);
    return definition;
}

MxEffect mx_effect_create_compiled(MxDevice *device, MxBytes file, const char *name) {
    if (!MX_NOT_NULL(device)) return (MxEffect){0};
    MxArena arena = {0};
    const MxEffectDefinition *definition = mx_effect_definition_decode(file, name, &arena);
    MxEffect effect = definition ? mx_effect_create_from_definition(device, definition, name) : (MxEffect){0};
    mx_arena_free(&arena);
    return effect;
}
