// Directions from FriBidi, and glyphs from HarfBuzz.
#include "layout.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <fribidi.h>
#include <hb-ft.h>
#include <hb.h>

#include <math.h>

enum {
    FIRST_MARK = 0x300,
    FIRST_RIGHT_TO_LEFT = 0x590,
};

typedef struct Engine {
    hb_font_t *font;
    hb_buffer_t *buffer;
} Engine;

bool mx_scalable_font_can_shape(void) {
    return true;
}

bool mxi_is_mark(uint32_t code) {
    if (code < FIRST_MARK) return false;
    hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

// By its first letter that is outside any isolate.
bool mxi_is_right_to_left(MxText paragraph) {
    int depth = 0;
    for (uint32_t code; mx_text_next_codepoint(&paragraph, &code) && code != '\n';) {
        FriBidiCharType type = fribidi_get_bidi_type(code);
        if (type == FRIBIDI_TYPE_PDI) {
            depth -= depth > 0;
        } else if (FRIBIDI_IS_ISOLATE(type)) {
            depth++;
        } else if (depth == 0 && FRIBIDI_IS_LETTER(type)) {
            return FRIBIDI_IS_RTL(type) != 0;
        }
    }
    return false;
}

static bool find_levels(Layout *layout, bool is_right_to_left) {
    int count = layout->count;
    bool is_mixed = is_right_to_left;
    for (int i = 0; i < count; i++) is_mixed |= layout->codes[i] >= FIRST_RIGHT_TO_LEFT;
    if (!is_mixed || count == 0) return true;
    if (!MX_ARRAY_RESERVE(layout->scratch, layout->scratch_capacity, 3 * count)) return false;
    FriBidiCharType *types = layout->scratch;
    FriBidiBracketType *brackets = types + count;
    FriBidiLevel *levels = (FriBidiLevel *)(brackets + count);
    FriBidiParType direction = is_right_to_left ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
    fribidi_get_bidi_types(layout->codes, count, types);
    fribidi_get_bracket_types(layout->codes, count, types, brackets);
    if (!fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels))
        return mx_error_set("out of memory");
    for (int i = 0; i < count; i++) layout->characters[i].level = (uint8_t)levels[layout->characters[i].cluster];
    return true;
}

// Spaces, punctuation and marks belong to the script before them, or at the start to the first one.
static void find_scripts(Layout *layout) {
    hb_script_t current = HB_SCRIPT_COMMON;
    for (int i = 0; i < layout->count; i++) {
        hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), layout->codes[i]);
        bool is_shared = own == HB_SCRIPT_COMMON || own == HB_SCRIPT_INHERITED || own == HB_SCRIPT_UNKNOWN;
        if (!is_shared && layout->characters[i].cluster == i) {
            for (int earlier = 0; current == HB_SCRIPT_COMMON && earlier < i; earlier++)
                layout->characters[earlier].script = own;
            current = own;
        }
        layout->characters[i].script = current;
    }
}

bool mxi_classify(Layout *layout, bool is_right_to_left) {
    find_scripts(layout);
    return find_levels(layout, is_right_to_left);
}

// The font takes its measurements from its own tables, so they do not depend on the size that was last drawn.
static Engine *engine_of(Face *face) {
    if (face->engine) return face->engine;
    Engine *engine = face->engine = mx_alloc(1, sizeof *engine);
    if (!engine) return NULL;
    hb_face_t *tables = hb_ft_face_create(face->glyphs, NULL);
    const int units = (int)lroundf(face->options.pixel_size * SUBPIXELS);
    hb_face_set_upem(tables, 0); // FreeType gives none for a font of bitmaps; this has it read from the file
    *engine = (Engine){hb_font_create(tables), hb_buffer_create()};
    hb_font_set_scale(engine->font, units, units);
    hb_face_destroy(tables);
    return engine;
}

bool mxi_shape(Layout *layout, Face *face, Run run) {
    static const hb_feature_t NO_KERNING = {HB_TAG('k', 'e', 'r', 'n'), 0, 0, UINT32_MAX};
    Engine *engine = engine_of(face);
    if (!engine) return false;
    hb_buffer_t *buffer = engine->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_codepoints(buffer, layout->codes, layout->count, (unsigned)run.start, run.end - run.start);
    hb_buffer_set_direction(buffer, run.level % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)layout->characters[run.start].script);
    hb_shape(engine->font, buffer, &NO_KERNING, face->options.style & MX_FONT_STYLE_NO_KERNING ? 1 : 0);

    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
    bool ok = true;
    for (unsigned i = 0; ok && places && i < count; i++) {
        MxVec2 offset = {(float)places[i].x_offset / SUBPIXELS, -(float)places[i].y_offset / SUBPIXELS};
        float advance = (float)places[i].x_advance / SUBPIXELS;
        if (advance > 0) advance += mxi_face_bold_advance(face);
        ok = mxi_layout_add_glyph(layout, (int)glyphs[i].cluster, glyphs[i].codepoint, offset, advance);
    }
    return ok;
}

void mxi_shaping_close(Face *face) {
    Engine *engine = face->engine;
    if (!engine) return;
    hb_buffer_destroy(engine->buffer);
    hb_font_destroy(engine->font);
    mx_free(engine);
}
