#include <manx/content/font_asset.h>
#include <manx/content/font_data.h>
#include <manx/graphics/draw_string.h>
#include <manx/text/scalable_font.h>

#include "kind.h"

#include <math.h>

enum {
    MARGIN = 12,
    LARGEST_SIDE = 16384,
    SAMPLE_WIDTH_IN_LINES = 24,
    SAMPLE_CHARACTERS = 512
};

static const MxColor BACKGROUND = {32, 34, 40, 255};
static const char PANGRAM[] = "The quick brown fox jumps over the lazy dog.";

static bool recognise(const ToolInput *input) {
    if (mx_xnb_is_recognized(input->bytes)) return mx_xnb_holds(input->bytes, &MX_XNB_SPRITE_FONT);
    return tool_has_extension_of(input, &MX_ASSET_TYPEFACE) || tool_has_extension(input, ".fnt") ||
           mx_typeface_is_recognized(input->bytes);
}

static bool read_options(const ToolInput *input, MxFontOptions *options) {
    *options = (MxFontOptions){0};
    return tool_option_number(input, "--pixel-size", 1, MX_FONT_MAX_PIXEL_SIZE, &options->pixel_size);
}

static bool is_bitmap_font(const ToolInput *input) {
    if (tool_has_extension(input, ".fnt")) return true;
    return tool_option(input, "--as") && !mx_typeface_is_recognized(input->bytes) &&
           !tool_has_extension(input, ".spritefont");
}

static void write_metrics(MxJsonWriter *json, const MxSpriteFontData *font) {
    mx_json_write_int(json, "glyphs", font->glyph_count);
    mx_json_write_int(json, "line_spacing", font->line_spacing);
    mx_json_write_float(json, "spacing", font->spacing);
    mx_json_begin_object(json, "atlas");
    mx_json_write_int(json, "width", font->atlas->width);
    mx_json_write_int(json, "height", font->atlas->height);
    mx_json_write_string(json, "format", mx_surface_format_name(font->atlas->format));
    mx_json_end(json);
}

static bool inspect_xnb(const ToolInput *input, MxJsonWriter *json) {
    static const MxXnbTypeReader *const readers[] = {&MX_XNB_TEXTURE_2D, NULL};
    MxXnb *xnb = mx_xnb_decode(input->bytes,
                               &(MxXnbDesc){.name = input->path, .expected = &MX_XNB_SPRITE_FONT, .readers = readers});
    if (!xnb) return false;
    write_metrics(json, mx_xnb_root(xnb).value);
    tool_write_xnb_header(json, xnb);
    mx_xnb_destroy(xnb);
    return true;
}

static bool inspect_bitmap_font(const ToolInput *input, MxJsonWriter *json) {
    const MxSpriteFontData *font = tool_load(input, &MX_ASSET_SPRITE_FONT_DATA, NULL).pointer;
    if (!font) return false;
    write_metrics(json, font);
    mx_json_write_int(json, "kerning_pairs", font->kerning_pair_count);
    return true;
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    mx_json_write_string(json, "kind", "font");
    if (mx_xnb_is_recognized(input->bytes)) return inspect_xnb(input, json);
    if (is_bitmap_font(input)) return inspect_bitmap_font(input, json);
    MxFontOptions options;
    const MxTypeface *typeface =
        read_options(input, &options) ? tool_load(input, &MX_ASSET_TYPEFACE, &options).pointer : NULL;
    if (!typeface) return false;
    MxTypefaceInfo info = mx_typeface_info(typeface);
    mx_json_write_int(json, "glyphs", info.glyph_count);
    mx_json_write_int(json, "line_spacing", info.line_spacing);
    mx_json_write_int(json, "ascent", info.ascent);
    mx_json_write_string(json, "family", info.family);
    mx_json_write_string(json, "style", info.style);
    return true;
}

// The pangram, if the font has its letters, and then the font's first characters; those of a typeface are ASCII's.
static void write_sample(MxSpriteFont font, char *sample) {
    bool has_pangram = true;
    for (int c = '!'; c <= '~'; c++) mx_sprite_font_has_character(font, (uint32_t)c);
    for (const char *c = PANGRAM; *c; c++) has_pangram &= mx_sprite_font_has_character(font, (uint32_t)*c);
    for (const char *c = PANGRAM; *c && has_pangram; c++) *sample++ = *c;
    if (has_pangram) *sample++ = '\n';
    for (int i = 0; i < mx_sprite_font_character_count(font) && i < SAMPLE_CHARACTERS; i++) {
        uint32_t character = mx_sprite_font_character(font, i);
        if (character > ' ') sample += mx_utf8_encode(character, sample);
    }
    *sample = '\0';
}

static int picture_side(float text_size) {
    return (int)ceilf(mx_clamp(text_size, 0, 2 * LARGEST_SIDE)) + 2 * MARGIN;
}

static bool render(const ToolInput *input, ToolCanvas *canvas) {
    MxFontOptions options;
    const MxAssetType *type = tool_option(input, "--scalable") ? &MX_ASSET_SCALABLE_FONT : &MX_ASSET_SPRITE_FONT;
    MxSpriteFont font = {read_options(input, &options) ? tool_load(input, type, &options).id : 0};
    if (!mx_sprite_font_is_valid(font)) return false;
    char sample[sizeof PANGRAM + 1 + 4 * SAMPLE_CHARACTERS];
    const char *text = tool_option(input, "--text");
    if (!text) write_sample(font, sample);
    float wrap =
        text ? 0 : mx_clamp((float)mx_sprite_font_line_spacing(font) * SAMPLE_WIDTH_IN_LINES, 1, LARGEST_SIDE / 2.0f);
    if (!tool_option_number(input, "--wrap", 1, LARGEST_SIDE, &wrap)) return false;
    if (!text) text = sample;

    MxVec2 size = mx_sprite_font_measure_wrapped(font, text, floorf(wrap));
    if (!tool_canvas_begin(canvas, picture_side(size.x), picture_side(size.y))) return false;
    mx_device_clear(tool_canvas_device(canvas), BACKGROUND);
    MxSpriteBatch *batch = mx_sprite_batch_create(tool_canvas_device(canvas));
    if (!batch || !mx_sprite_batch_begin(batch, NULL)) return false;
    mx_sprite_batch_draw_string_aligned(batch, font, text, mx_rect(MARGIN, MARGIN, (int)wrap, 0), MX_COLOR_WHITE, 1, 0);
    return mx_sprite_batch_end(batch);
}

// A font of colour bitmaps loads only as a scalable one.
static bool check(const ToolInput *input) {
    bool is_font_file = mx_typeface_is_recognized(input->bytes);
    return tool_load(input, is_font_file ? &MX_ASSET_SCALABLE_FONT : &MX_ASSET_SPRITE_FONT, NULL).id != 0;
}

// Much binary data begins with the four bytes of a TrueType font.
static bool is_asset(const ToolInput *input) {
    return tool_has_extension_of(input, &MX_ASSET_SPRITE_FONT);
}

const ToolKind tool_kind_font = {
    .formats = "Fonts: TTF, OTF, TTC, .spritefont, BMFont, XNB",
    .recognise = recognise,
    .inspect = inspect,
    .render = render,
    .options = (const ToolOption[]){{"--text", "TEXT", "what to draw; default a sample"},
                                    {"--pixel-size", "N", "the size, for a font that has no atlas"},
                                    {"--as", "font", "read an image with magenta borders as a font"},
                                    {"--scalable", NULL, "draw as the text kit does: shaped, and with colour emoji"},
                                    {"--wrap", "WIDTH", "wrap lines at this many pixels"},
                                    {0}},
    .is_fallback = true,
    .check = check,
    .is_asset = is_asset,
};
