#include <manx/content.h>
#include <manx/core/memory.h>

#include <stdlib.h>
#include <string.h>

#include "content/font/font_description.h"
#include "content/font/pair_kerning.h"
#include "content/xnb/lzx.h"
#include "graphics/effects/effect_data.h"
#include "graphics/glsl/glsl.h"
#include "parsers.h"

#define XNB_SIZE_OFFSET 6
#define MOST_LZX_OUTPUT ((size_t)1 << 20)  // the decoder has no state that a longer stream would reach
#define MOST_PIXEL_BYTES ((size_t)1 << 20) // larger images are decoded, but not converted
#define KERNED_GLYPHS 12

static bool use_image(const MxImage *image) {
    if (image->size > MOST_PIXEL_BYTES) return true;
    MxImage copy;
    if (!mx_image_copy(image, &copy)) return false;
    bool used = mx_image_premultiply(&copy) && mx_image_apply_color_key(&copy, MX_COLOR_MAGENTA);
    mx_image_free(&copy);
    return used;
}

static bool mentions(MxBytes bytes, const char *text) {
    size_t size = strlen(text);
    for (size_t i = 0; i + size <= bytes.size; i++) {
        if (bytes.data[i] == (uint8_t)*text && memcmp(bytes.data + i, text, size) == 0) return true;
    }
    return false;
}

static bool decode_xnb(MxBytes file) {
    if (mentions(file, "ModelReader")) {
        MxModelData model = {0};
        bool parsed = mx_model_data_decode_xnb(file, "input", NULL, &model);
        mx_model_data_free(&model);
        return parsed;
    }
    static const MxXnbTypeReader *const readers[] = {&MX_XNB_TEXTURE_2D,
                                                     &MX_XNB_TEXTURE_3D,
                                                     &MX_XNB_TEXTURE_CUBE,
                                                     &MX_XNB_SPRITE_FONT,
                                                     &MX_XNB_SOUND_EFFECT,
                                                     &MX_XNB_SONG,
                                                     NULL};
    MxXnb *xnb = mx_xnb_decode(file, &(MxXnbDesc){.name = "input", .readers = readers});
    bool parsed = xnb != NULL;
    if (parsed) {
        MxXnbObject root = mx_xnb_root(xnb);
        if (root.type == readers[0] || root.type == readers[1] || root.type == readers[2])
            parsed = use_image(root.value);
        if (root.type == &MX_XNB_LIST) mx_xnb_list_at(root.value, 0);
        if (root.type == &MX_XNB_DICTIONARY) mx_xnb_dictionary_find(root.value, "key");
    }
    mx_xnb_destroy(xnb);
    return parsed;
}

bool parse_xnb(MxBytes bytes) {
    // The header's own size is put right, or nearly every mutation would be refused there.
    uint8_t *copy = mx_alloc(bytes.size, 1);
    if (!copy) return false;
    if (bytes.size) memcpy(copy, bytes.data, bytes.size);
    for (size_t i = 0; i < 4 && XNB_SIZE_OFFSET + i < bytes.size; i++)
        copy[XNB_SIZE_OFFSET + i] = (uint8_t)(bytes.size >> 8 * i);
    bool parsed = decode_xnb(mx_bytes(copy, bytes.size));
    mx_free(copy);
    return parsed;
}

bool parse_lzx(MxBytes bytes) {
    MxByteReader input = mx_byte_reader(bytes, "input");
    size_t size = mxi_lzx_claimed_size(input);
    if (size > MOST_LZX_OUTPUT) size = MOST_LZX_OUTPUT;
    uint8_t *output = mx_alloc(size, 1);
    if (!output) return false;
    bool parsed = mxi_lzx_decode(&input, output, size) == size && !input.failed;
    mx_free(output);
    return parsed || (*mx_error() ? false : mx_error_set("input: the stream ends early"));
}

static bool decode_image(MxBytes bytes) {
    MxImage image;
    bool parsed = mx_image_decode(bytes, "input", &image) && use_image(&image);
    mx_image_free(&image);
    return parsed;
}

bool parse_dds(MxBytes bytes) {
    if (mx_image_file_type(bytes) != MX_IMAGE_FILE_TYPE_DDS) return mx_error_set("input: not a DDS file");
    return decode_image(bytes);
}

// BMP, TGA and GIF, and the code around libpng and libjpeg.
bool parse_image(MxBytes bytes) {
    MxImageFileType type = mx_image_file_type(bytes);
    if (type == MX_IMAGE_FILE_TYPE_DDS || type == MX_IMAGE_FILE_TYPE_XNB)
        return mx_error_set("input: another parser's");
    return decode_image(bytes);
}

bool parse_zip(MxBytes bytes) {
    MxArchive *archive = mx_archive_open_memory(bytes, "input");
    bool ok = archive != NULL;
    for (int i = 0; ok && i < mx_archive_entry_count(archive); i++) {
        const char *name = mx_archive_entry(archive, i).name;
        if (name[0] == '/' || strncmp(name, "../", 3) == 0 || strstr(name, "/../") ||
            mx_archive_find(archive, name) < i)
            abort();
        MxBytes entry;
        ok = mx_archive_read(archive, i, MX_CONTENT_MAX_FILE_SIZE, &entry);
        mx_bytes_free(&entry);
    }
    mx_archive_destroy(archive);
    return ok;
}

bool parse_spritefont(MxBytes bytes) {
    MxiFontDescription description;
    return mxi_font_description_parse(bytes, "input", &description);
}

static bool include_fixed_text(const char *path, MxBytes *text, void *user) {
    static const char TEXT[] =
        "#pragma once\n#include \"b/c.glsl\"\n#include \"../input\"\nuniform float Shared = 1;\n";
    (void)user;
    *text = mx_bytes(TEXT, strlen(path) < 16 ? sizeof TEXT - 1 : 0);
    return true;
}

// Reads the effect, and rewrites its first pass as OpenGL ES would need it.
bool parse_effect(MxBytes bytes) {
    char *text = mx_text_decode(bytes, "input");
    MxiEffectData data = {0};
    bool parsed = text && mxi_effect_data_from_glsl(&data, &(MxEffectDesc){text, "input", include_fixed_text, NULL});
    for (int stage = 0; parsed && stage < 2; stage++) {
        const char *parts[] = {stage ? "#define VERTEX_SHADER" : "#define PIXEL_SHADER", data.passes[0].pixel_source};
        int line = 0;
        char *es = mxi_glsl_to_es(&(MxiGlslShader){parts, MX_COUNT_OF(parts), stage == 1}, &(unsigned){0}, &line);
        parsed = es || mxi_effect_data_fail(&data, line, "%s", mx_error());
        mx_free(es);
    }
    mxi_effect_data_free(&data);
    mx_free(text);
    return parsed;
}

// A font's GPOS table. Damage gives wrong kerning, never an error.
bool parse_kerning(MxBytes bytes) {
    MxiPairKerning kerning = mxi_pair_kerning(bytes);
    for (unsigned pair = 0; pair < KERNED_GLYPHS * KERNED_GLYPHS; pair++) {
        mxi_pair_kerning_find(&kerning, pair / KERNED_GLYPHS, pair % KERNED_GLYPHS);
    }
    return true;
}

static bool visit_json(const MxJson *json) {
    mx_json_read_int(json, NULL, 0);
    mx_json_read_float(json, NULL, 0);
    for (int i = 0; i < mx_json_count(json); i++) {
        const MxJson *item = mx_json_at(json, i);
        if (mx_json_type(json) == MX_JSON_TYPE_OBJECT && mx_json_get(json, mx_json_key(item)) != item) abort();
        visit_json(item);
    }
    return true;
}

bool parse_json(MxBytes bytes) {
    MxJson *json = mx_json_decode(bytes, "input");
    bool parsed = json && visit_json(json);
    mx_json_destroy(json);
    return parsed;
}
