#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include "content/font/font_description.h"

#include <expat.h>
#include <string.h>

enum {
    MAX_FILE_SIZE = 16 << 20,
    MAX_DEPTH = 32,
    FIELD_DEPTH = 3, // XnaContent, Asset, and then the fields
};

// XNA's sizes are points, at 96 pixels an inch.
static const float PIXELS_PER_POINT = 96.0f / 72;

typedef struct Parser {
    XML_Parser xml;
    const char *name;
    MxiFontDescription *description;
    int depth;
    bool failed;
    char text[MXI_MAX_FONT_NAME];
    size_t text_size;
} Parser;

static int line(const Parser *parser) {
    return (int)XML_GetCurrentLineNumber(parser->xml);
}

static void fail(Parser *parser, const char *element, const char *cause) {
    if (!parser->failed) mx_error_set_at(parser->name, line(parser), "<%s> %s", element, cause);
    parser->failed = true;
    XML_StopParser(parser->xml, XML_FALSE);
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
static const char *take_field(Parser *parser, MxText element, MxText untrimmed) {
    MxFontOptions *options = &parser->description->options;
    MxText text = mx_text_trim(untrimmed);
    if (mx_text_equals_ignore_case(element, "FontName")) {
        memcpy(parser->description->font_name, text.data, text.size);
        parser->description->font_name[text.size] = '\0';
        parser->description->font_name_line = line(parser);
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

static void on_start(void *user, const char *element, const char **attributes) {
    Parser *parser = user;
    (void)attributes;
    if (parser->depth == 0 && !mx_text_equals_ignore_case(mx_text(element), "XnaContent")) {
        fail(parser, element, "is not how a .spritefont file begins: expected <XnaContent>");
    }
    if (++parser->depth > MAX_DEPTH) fail(parser, element, "is nested too deeply");
    parser->text_size = 0;
}

static void on_text(void *user, const char *text, int size) {
    Parser *parser = user;
    size_t room = sizeof parser->text - 1 - parser->text_size, taken = (size_t)size < room ? (size_t)size : room;
    memcpy(parser->text + parser->text_size, text, taken);
    parser->text_size += taken;
}

static void on_end(void *user, const char *element) {
    Parser *parser = user;
    if (parser->depth-- != FIELD_DEPTH) return;
    const char *problem = take_field(parser, mx_text(element), (MxText){parser->text, parser->text_size});
    if (problem) fail(parser, element, problem);
}

// Without a document type there are no entities to expand.
static void on_doctype(void *user, const char *name, const char *system_id, const char *public_id, int has_subset) {
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    fail(user, "!DOCTYPE", "is not allowed in a .spritefont file");
}

static bool parse(Parser *parser, const char *text) {
    XML_SetUserData(parser->xml, parser);
    XML_SetElementHandler(parser->xml, on_start, on_end);
    XML_SetCharacterDataHandler(parser->xml, on_text);
    XML_SetStartDoctypeDeclHandler(parser->xml, on_doctype);
    if (XML_Parse(parser->xml, text, (int)strlen(text), XML_TRUE) != XML_STATUS_OK) {
        if (parser->failed) return false;
        return mx_error_set_at(parser->name, line(parser), "%s", XML_ErrorString(XML_GetErrorCode(parser->xml)));
    }
    if (!parser->description->font_name[0]) return mx_error_set_at(parser->name, 0, "there is no <FontName>");
    return parser->description->options.pixel_size > 0 || mx_error_set_at(parser->name, 0, "there is no <Size>");
}

bool mxi_font_description_parse(MxBytes file, const char *name, MxiFontDescription *description) {
    // As in XNA, kerning is off unless the file asks for it.
    *description = (MxiFontDescription){.options.style = MX_FONT_STYLE_NO_KERNING};
    if (file.size > MAX_FILE_SIZE) return mx_error_set_at(name, 0, "larger than the limit of %d bytes", MAX_FILE_SIZE);
    char *text = mx_text_decode(file, name);
    if (!text) return false;
    // The text is UTF-8 by now, whatever its declaration says. XML allows nothing before that declaration; editors do.
    Parser parser = {.xml = XML_ParserCreate("UTF-8"), .name = name, .description = description};
    char *declaration = text + strspn(text, " \t\r\n");
    if (strncmp(declaration, "<?xml ", 6) == 0) declaration[2] = '_';
    bool ok = parser.xml ? parse(&parser, text) : mx_error_set_at(name, 0, "out of memory");
    XML_ParserFree(parser.xml);
    mx_free(text);
    return ok;
}
