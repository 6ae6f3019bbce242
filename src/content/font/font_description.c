#include <manx/content/xml.h>
#include <manx/core/error.h>
#include <manx/core/text.h>

#include "content/font/font_description.h"

#include <string.h>

enum {
    MAX_FILE_SIZE = 16 << 20,
    MAX_DEPTH = 32,
    FIELD_DEPTH = 3, // XnaContent, Asset, and then the fields
};

// XNA's sizes are points, at 96 pixels an inch.
static const float PIXELS_PER_POINT = 96.0f / 72;

typedef struct Parser {
    const char *name;
    MxiFontDescription *description;
    int depth;
    char text[MXI_MAX_FONT_NAME];
    size_t text_size;
} Parser;

static bool fail(const Parser *parser, int line, const char *element, const char *cause) {
    return mx_error_set_at(parser->name, line, "<%s> %s", element, cause);
}

static bool parse_style(MxText text, MxFontOptions *options) {
    for (MxText part, word; text.size > 0;) {
        mx_text_split(text, ',', &part, &text);
        while (mx_text_next_word(&part, &word)) {
            bool bold = mx_text_equals_ignore_case(word, "Bold"), italic = mx_text_equals_ignore_case(word, "Italic");
            bool both = mx_text_equals_ignore_case(word, "BoldItalic");
            if (!bold && !italic && !both && !mx_text_equals_ignore_case(word, "Regular")) return false;
            if (bold || both) options->style |= MX_FONT_STYLE_BOLD;
            if (italic || both) options->style |= MX_FONT_STYLE_ITALIC;
        }
    }
    return true;
}

// Returns what is wrong with the value, or NULL. CharacterRegions is not needed, since glyphs are made on demand.
static const char *take_field(Parser *parser, MxText element, MxText untrimmed, int line) {
    MxFontOptions *options = &parser->description->options;
    MxText text = mx_text_trim(untrimmed);
    if (mx_text_equals_ignore_case(element, "FontName")) {
        memcpy(parser->description->font_name, text.data, text.size);
        parser->description->font_name[text.size] = '\0';
        parser->description->font_name_line = line;
    } else if (mx_text_equals_ignore_case(element, "Size")) {
        float points;
        if (!mx_text_parse_float(text, &points)) return "must be a number, such as 14 or 10.5";
        options->pixel_size = points * PIXELS_PER_POINT;
        if (options->pixel_size < 1 || options->pixel_size > MX_FONT_MAX_PIXEL_SIZE) return "is out of range";
    } else if (mx_text_equals_ignore_case(element, "Spacing")) {
        if (!mx_text_parse_float(text, &options->spacing)) return "must be a number, such as 0 or -1.5";
    } else if (mx_text_equals_ignore_case(element, "UseKerning")) {
        options->style &= ~(unsigned)MX_FONT_STYLE_NO_KERNING;
        if (mx_text_equals_ignore_case(text, "true") || mx_text_equals(text, "1")) return NULL;
        if (!mx_text_equals_ignore_case(text, "false") && !mx_text_equals(text, "0")) return "must be true or false";
        options->style |= MX_FONT_STYLE_NO_KERNING;
    } else if (mx_text_equals_ignore_case(element, "Style")) {
        if (!parse_style(text, options)) return "must be Regular, Bold, Italic or \"Bold, Italic\"";
    } else if (mx_text_equals_ignore_case(element, "DefaultCharacter")) {
        if (mx_text_equals(untrimmed, " ")) text = untrimmed;
        mx_text_next_codepoint(&text, &options->default_character);
        if (text.size > 0) return "must be one character";
    }
    return NULL;
}

static bool on_start(const char *element, const char *const *attributes, int line, void *user) {
    Parser *parser = user;
    (void)attributes;
    if (parser->depth == 0 && !mx_text_equals_ignore_case(mx_text(element), "XnaContent")) {
        return fail(parser, line, element, "is not how a .spritefont file begins: expected <XnaContent>");
    }
    parser->text_size = 0;
    return ++parser->depth <= MAX_DEPTH || fail(parser, line, element, "is nested too deeply");
}

static bool on_text(MxText text, void *user) {
    Parser *parser = user;
    size_t room = sizeof parser->text - 1 - parser->text_size, taken = text.size < room ? text.size : room;
    memcpy(parser->text + parser->text_size, text.data, taken);
    parser->text_size += taken;
    return true;
}

static bool on_end(const char *element, int line, void *user) {
    Parser *parser = user;
    if (parser->depth-- != FIELD_DEPTH) return true;
    const char *problem = take_field(parser, mx_text(element), (MxText){parser->text, parser->text_size}, line);
    return !problem || fail(parser, line, element, problem);
}

bool mxi_font_description_parse(MxBytes file, const char *name, MxiFontDescription *description) {
    // As in XNA, kerning is off unless the file asks for it.
    *description = (MxiFontDescription){.options.style = MX_FONT_STYLE_NO_KERNING};
    if (file.size > MAX_FILE_SIZE) return mx_error_set_at(name, 0, "larger than the limit of %d bytes", MAX_FILE_SIZE);
    Parser parser = {.name = name, .description = description};
    if (!mx_xml_read(file, name, &(MxXmlHandlers){on_start, on_end, on_text, &parser})) return false;
    if (!description->font_name[0]) return mx_error_set_at(name, 0, "there is no <FontName>");
    return description->options.pixel_size > 0 || mx_error_set_at(name, 0, "there is no <Size>");
}
