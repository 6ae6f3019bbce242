// The text, XML and binary forms of a BMFont file. The first two have the same tags and attributes.
#include <manx/content/xml.h>
#include <manx/core/error.h>
#include <manx/core/line_reader.h>
#include <manx/core/memory.h>

#include "content/font/bitmap_font.h"
#include "content/font/bmfont.h"

#include <math.h>
#include <string.h>

enum {
    MAX_FILE_SIZE = 64 << 20,
    MAX_ATTRIBUTES = 32,
    MAX_CHARACTER = 0x10FFFF,
    BINARY_VERSION = 3,
};

void mxi_bmfont_free(MxiBmFont *font) {
    mx_free(font->chars);
    mx_free(font->pairs);
    mx_arena_free(&font->arena);
}

int mxi_compare_kerning_pairs(const void *left, const void *right) {
    const MxKerningPair *a = left, *b = right;
    if (a->first != b->first) return a->first < b->first ? -1 : 1;
    return (a->second > b->second) - (a->second < b->second);
}

static bool add_char(MxiBmFont *font, MxiBmChar added) {
    if (font->char_count == MXI_MAX_BITMAP_GLYPHS)
        return mx_error_set_at(font->name, added.line, "there are more than %d characters", MXI_MAX_BITMAP_GLYPHS);
    if (added.id < -1 || added.id > MAX_CHARACTER)
        return mx_error_set_at(font->name, added.line, "%d is not a character", added.id);
    if (!MX_ARRAY_RESERVE(font->chars, font->char_capacity, font->char_count + 1)) return false;
    font->chars[font->char_count++] = added;
    return true;
}

static bool add_pair(MxiBmFont *font, MxKerningPair pair, int line) {
    if (font->pair_count == MXI_MAX_KERNING_PAIRS)
        return mx_error_set_at(font->name, line, "there are more than %d kerning pairs", MXI_MAX_KERNING_PAIRS);
    if (!MX_ARRAY_RESERVE(font->pairs, font->pair_capacity, font->pair_count + 1)) return false;
    font->pairs[font->pair_count++] = pair;
    return true;
}

static bool add_page(MxiBmFont *font, int id, MxText file, int line) {
    if (id < 0 || id >= MXI_MAX_BMFONT_PAGES)
        return mx_error_set_at(font->name, line, "a page's number must be from 0 to %d", MXI_MAX_BMFONT_PAGES - 1);
    if (file.size == 0) return mx_error_set_at(font->name, line, "page %d has no file", id);
    font->pages[id] = mx_arena_copy_text(&font->arena, file);
    return font->pages[id] != NULL;
}

// A line of the text form, or an element of the XML one.
typedef struct Tag {
    MxiBmFont *font;
    MxText name;
    MxText attributes[MAX_ATTRIBUTES][2];
    int count, line;
    bool failed;
} Tag;

static const MxText *find_attribute(const Tag *tag, const char *name) {
    for (int i = 0; i < tag->count; i++) {
        if (mx_text_equals_ignore_case(tag->attributes[i][0], name)) return &tag->attributes[i][1];
    }
    return NULL;
}

// Some programs write fractions. After a failure it gives 0.
static int number(Tag *tag, const char *name, bool is_required, double limit) {
    const MxText *text = find_attribute(tag, name);
    double value = 0;
    if (tag->failed || (!text && !is_required)) return 0;
    if (text && mx_text_parse_double(mx_text_trim(*text), &value) && fabs(value) <= limit)
        return (int)floor(value + 0.5);
    tag->failed = true;
    if (!text) return mx_error_set_at(tag->font->name, tag->line, "%.*s has no %s", MX_TEXT_ARGS(tag->name), name);
    return mx_error_set_at(tag->font->name, tag->line, "%s must be a number within %.0f, not \"%.*s\"", name, limit,
                           MX_TEXT_ARGS(*text));
}

static int required(Tag *tag, const char *name) {
    return number(tag, name, true, MXI_MAX_GLYPH_DISTANCE);
}

static int optional(Tag *tag, const char *name) {
    return number(tag, name, false, MXI_MAX_GLYPH_DISTANCE);
}

static bool read_char(Tag *tag) {
    MxiBmChar added = {.id = number(tag, "id", true, MAX_CHARACTER), .line = tag->line};
    added.x = required(tag, "x"), added.y = required(tag, "y");
    added.width = required(tag, "width"), added.height = required(tag, "height");
    added.x_offset = optional(tag, "xoffset"), added.y_offset = optional(tag, "yoffset");
    added.advance = required(tag, "xadvance");
    added.page = optional(tag, "page"), added.channel = optional(tag, "chnl");
    return !tag->failed && add_char(tag->font, added);
}

static bool read_tag(Tag *tag) {
    MxiBmFont *font = tag->font;
    if (mx_text_equals_ignore_case(tag->name, "char")) return read_char(tag);
    if (mx_text_equals_ignore_case(tag->name, "kerning")) {
        MxKerningPair pair = {.first = (uint32_t)number(tag, "first", true, MAX_CHARACTER)};
        pair.second = (uint32_t)number(tag, "second", true, MAX_CHARACTER);
        pair.amount = required(tag, "amount");
        return !tag->failed && add_pair(font, pair, tag->line);
    }
    if (mx_text_equals_ignore_case(tag->name, "page")) {
        const MxText *file = find_attribute(tag, "file");
        int id = optional(tag, "id");
        return !tag->failed && add_page(font, id, file ? *file : mx_text(""), tag->line);
    }
    if (mx_text_equals_ignore_case(tag->name, "info")) font->outline = optional(tag, "outline");
    if (mx_text_equals_ignore_case(tag->name, "common")) {
        font->has_common = true;
        font->line_height = required(tag, "lineHeight"), font->base = optional(tag, "base");
        font->is_packed = optional(tag, "packed"), font->alpha_content = optional(tag, "alphaChnl");
    }
    return !tag->failed;
}

static bool on_element(const char *element, const char *const *attributes, int line, void *font) {
    Tag tag = {.font = font, .name = mx_text(element), .line = line};
    for (; *attributes && tag.count < MAX_ATTRIBUTES; attributes += 2, tag.count++) {
        tag.attributes[tag.count][0] = mx_text(attributes[0]);
        tag.attributes[tag.count][1] = mx_text(attributes[1]);
    }
    return read_tag(&tag);
}

// Nothing is escaped, and letter=""" is common, so a quoted value ends at a quote that a space follows.
static MxText take_value(MxText *rest) {
    MxText value = {rest->data, 0};
    if (rest->size == 0 || strchr(" \t", rest->data[0])) return value;
    if (rest->data[0] != '"') {
        mx_text_next_word(rest, &value);
        return value;
    }
    size_t end = 1;
    while (end < rest->size &&
           !(rest->data[end] == '"' && (end + 1 == rest->size || strchr(" \t", rest->data[end + 1]))))
        end++;
    value = (MxText){rest->data + 1, end - 1};
    end += end < rest->size;
    *rest = (MxText){rest->data + end, rest->size - end};
    return value;
}

static bool parse_text(MxLineReader *reader, MxiBmFont *font) {
    for (MxText line; mx_line_reader_next(reader, &line);) {
        Tag tag = {.font = font, .line = reader->number};
        if (!mx_text_next_word(&line, &tag.name)) continue;
        for (MxText name; tag.count < MAX_ATTRIBUTES && mx_text_split(line, '=', &name, &line); tag.count++) {
            tag.attributes[tag.count][0] = mx_text_trim(name);
            tag.attributes[tag.count][1] = take_value(&line);
        }
        if (!read_tag(&tag)) return false;
    }
    return !reader->failed;
}

static bool read_binary_pages(MxByteReader *reader, MxiBmFont *font) {
    MxBytes names = mx_byte_reader_bytes(reader, mx_byte_reader_remaining(reader));
    MxText rest = {(const char *)names.data, names.size}, file;
    for (int id = 0; rest.size > 0; id++) {
        mx_text_split(rest, '\0', &file, &rest);
        if (!add_page(font, id, file, 0)) return false;
    }
    return true;
}

static bool read_binary_char(MxByteReader *reader, MxiBmFont *font) {
    MxiBmChar added = {.id = mx_byte_reader_i32(reader)};
    added.x = mx_byte_reader_u16(reader), added.y = mx_byte_reader_u16(reader);
    added.width = mx_byte_reader_u16(reader), added.height = mx_byte_reader_u16(reader);
    added.x_offset = mx_byte_reader_i16(reader), added.y_offset = mx_byte_reader_i16(reader);
    added.advance = mx_byte_reader_i16(reader);
    added.page = mx_byte_reader_u8(reader), added.channel = mx_byte_reader_u8(reader);
    return !reader->failed && add_char(font, added);
}

static bool read_binary_pair(MxByteReader *reader, MxiBmFont *font) {
    MxKerningPair pair = {.first = mx_byte_reader_u32(reader)};
    pair.second = mx_byte_reader_u32(reader);
    pair.amount = mx_byte_reader_i16(reader);
    return !reader->failed && add_pair(font, pair, 0);
}

// `reader` ends where the block does.
static bool read_block(MxByteReader *reader, int type, MxiBmFont *font) {
    enum {
        INFO = 1,
        COMMON,
        PAGES,
        CHARS,
        KERNING_PAIRS
    };
    enum {
        BYTES_BEFORE_OUTLINE = 13,
        SIZES_AND_PAGE_COUNT = 6,
        // The format's description numbers the bits from the top, and some writers have taken its "bit 7" literally.
        PACKED_BITS = 0x81
    };
    if (type == PAGES) return read_binary_pages(reader, font);
    if (type == INFO) {
        mx_byte_reader_bytes(reader, BYTES_BEFORE_OUTLINE);
        font->outline = mx_byte_reader_u8(reader);
    } else if (type == COMMON) {
        font->has_common = true;
        font->line_height = mx_byte_reader_u16(reader), font->base = mx_byte_reader_u16(reader);
        mx_byte_reader_bytes(reader, SIZES_AND_PAGE_COUNT);
        font->is_packed = mx_byte_reader_u8(reader) & PACKED_BITS;
        font->alpha_content = mx_byte_reader_u8(reader);
    } else if (type != CHARS && type != KERNING_PAIRS) {
        mx_byte_reader_fail(reader, "unknown block type %d", type);
    }
    while (type >= CHARS && mx_byte_reader_remaining(reader) > 0) {
        if (!(type == CHARS ? read_binary_char(reader, font) : read_binary_pair(reader, font))) return false;
    }
    return !reader->failed;
}

bool mxi_is_binary_bmfont(MxBytes file) {
    return mx_bytes_starts_with(file, "BMF");
}

static bool parse_binary(MxBytes file, MxiBmFont *font) {
    MxByteReader reader = mx_byte_reader(file, font->name);
    mx_byte_reader_seek(&reader, 3);
    int version = mx_byte_reader_u8(&reader);
    if (version != BINARY_VERSION)
        return mx_byte_reader_fail(&reader, "BMFont's binary version %d is not supported, only 3", version);
    while (mx_byte_reader_remaining(&reader) > 0) {
        int type = mx_byte_reader_u8(&reader);
        size_t size = mx_byte_reader_u32(&reader);
        MxByteReader block = reader;
        mx_byte_reader_bytes(&reader, size);
        block.bytes.size = reader.position;
        if (reader.failed || !read_block(&block, type, font)) return false;
    }
    return !reader.failed;
}

// The first character after any byte-order mark and white space, in UTF-8 or UTF-16, is an angle bracket.
static bool is_xml(MxBytes file) {
    size_t at = 0;
    while (at < file.size && (file.data[at] <= ' ' || file.data[at] > '~')) at++;
    return at < file.size && file.data[at] == '<';
}

bool mxi_bmfont_parse(MxBytes file, const char *name, MxiBmFont *font) {
    font->name = name;
    if (file.size > MAX_FILE_SIZE) return mx_error_set_at(name, 0, "larger than the limit of %d bytes", MAX_FILE_SIZE);
    bool ok;
    if (mxi_is_binary_bmfont(file)) {
        ok = parse_binary(file, font);
    } else if (is_xml(file)) {
        ok = mx_xml_read(file, name, &(MxXmlHandlers){.start = on_element, .user = font});
    } else {
        MxLineReader reader = mx_line_reader_open(file, name, MAX_FILE_SIZE, MX_LINE_COMMENTS_NONE);
        ok = parse_text(&reader, font);
        mx_line_reader_close(&reader);
    }
    if (ok && !font->has_common) return mx_error_set_at(name, 0, "not a BMFont file: it has no \"common\" tag");
    return ok && (font->char_count > 0 || mx_error_set_at(name, 0, "the font has no characters"));
}
