// The Universal Doom Map Format: text of the form `block { key = value; }`. Unknown blocks and keys are skipped.
#include "map_records.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <math.h>
#include <string.h>

enum {
    MAX_TEXT_SIZE = 96 << 20,
    DEFAULT_LIGHT = 160,
    MAX_SHOWN = 40
};

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_STRING,
    TOKEN_MARK
} TokenKind;

typedef struct Token {
    TokenKind kind;
    MxText text;
} Token;

typedef struct Parser {
    MapRecords *records;
    const char *place, *next;
    int line;
} Parser;

// The fields of every kind of block, which are filled by their offsets.
typedef struct Block {
    MxVec2 position;
    LineRecord line;
    int argument;
    MxRetroSide side;
    MxRetroSector sector;
    MxRetroThing thing;
} Block;

typedef enum FieldType {
    FIELD_INT,
    FIELD_FLOAT,
    FIELD_TEXTURE,
    FIELD_FLAG
} FieldType;

typedef struct Field {
    const char *key;
    size_t offset;
    FieldType type;
    unsigned flag;
} Field;

#define AT(member) offsetof(Block, member)

static const Field vertex_fields[] = {
    {"x", AT(position.x), FIELD_FLOAT, 0}, {"y", AT(position.y), FIELD_FLOAT, 0}, {0}};

static const Field line_fields[] = {
    {"v1", AT(line.from), FIELD_INT, 0},
    {"v2", AT(line.to), FIELD_INT, 0},
    {"sidefront", AT(line.sides[0]), FIELD_INT, 0},
    {"sideback", AT(line.sides[1]), FIELD_INT, 0},
    {"special", AT(line.special), FIELD_INT, 0},
    {"id", AT(line.tag), FIELD_INT, 0},
    {"arg0", AT(argument), FIELD_INT, 0},
    {"blocking", AT(line.flags), FIELD_FLAG, MX_RETRO_LINE_BLOCKS},
    {"blockmonsters", AT(line.flags), FIELD_FLAG, MX_RETRO_LINE_BLOCKS_ENEMIES},
    {"dontpegtop", AT(line.flags), FIELD_FLAG, MX_RETRO_LINE_UPPER_UNPEGGED},
    {"dontpegbottom", AT(line.flags), FIELD_FLAG, MX_RETRO_LINE_LOWER_UNPEGGED},
    {"secret", AT(line.flags), FIELD_FLAG, MX_RETRO_LINE_SECRET},
    {"dontdraw", AT(line.flags), FIELD_FLAG, MX_RETRO_LINE_HIDDEN},
    {0},
};

static const Field side_fields[] = {
    {"sector", AT(side.sector), FIELD_INT, 0},
    {"offsetx", AT(side.offset.x), FIELD_FLOAT, 0},
    {"offsety", AT(side.offset.y), FIELD_FLOAT, 0},
    {"texturetop", AT(side.upper), FIELD_TEXTURE, 0},
    {"texturemiddle", AT(side.middle), FIELD_TEXTURE, 0},
    {"texturebottom", AT(side.lower), FIELD_TEXTURE, 0},
    {0},
};

static const Field sector_fields[] = {
    {"heightfloor", AT(sector.floor), FIELD_FLOAT, 0},
    {"heightceiling", AT(sector.ceiling), FIELD_FLOAT, 0},
    {"texturefloor", AT(sector.floor_texture), FIELD_TEXTURE, 0},
    {"textureceiling", AT(sector.ceiling_texture), FIELD_TEXTURE, 0},
    {"lightlevel", AT(sector.light), FIELD_INT, 0},
    {"special", AT(sector.special), FIELD_INT, 0},
    {"id", AT(sector.tag), FIELD_INT, 0},
    {0},
};

// "single" sets MX_RETRO_THING_MULTIPLAYER_ONLY, which is inverted when the block ends.
static const Field thing_fields[] = {
    {"x", AT(thing.position.x), FIELD_FLOAT, 0},
    {"y", AT(thing.position.y), FIELD_FLOAT, 0},
    {"height", AT(thing.height), FIELD_FLOAT, 0},
    {"angle", AT(thing.angle), FIELD_FLOAT, 0},
    {"type", AT(thing.type), FIELD_INT, 0},
    {"skill2", AT(thing.flags), FIELD_FLAG, MX_RETRO_THING_EASY},
    {"skill3", AT(thing.flags), FIELD_FLAG, MX_RETRO_THING_MEDIUM},
    {"skill4", AT(thing.flags), FIELD_FLAG, MX_RETRO_THING_HARD},
    {"ambush", AT(thing.flags), FIELD_FLAG, MX_RETRO_THING_AMBUSH},
    {"single", AT(thing.flags), FIELD_FLAG, MX_RETRO_THING_MULTIPLAYER_ONLY},
    {0},
};

static const Field no_fields[] = {{0}};

static void advance(Parser *parser) {
    char passed = *parser->next++;
    if (passed == '\n' || (passed == '\r' && *parser->next != '\n')) parser->line++;
}

static void skip_space(Parser *parser) {
    for (;;) {
        const char *at = parser->next;
        if (*at && (unsigned char)*at <= ' ') {
            advance(parser);
        } else if (strncmp(at, "\xC2\xA0", 2) == 0) { // a no-break space
            parser->next += 2;
        } else if (at[0] == '/' && at[1] == '/') {
            parser->next += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            parser->next += 2;
            while (*parser->next && (parser->next[0] != '*' || parser->next[1] != '/')) advance(parser);
            if (*parser->next) parser->next += 2;
        } else {
            return;
        }
    }
}

static bool is_word_letter(char letter) {
    return (letter >= '0' && letter <= '9') || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z') || letter == '_' ||
           letter == '.' || letter == '+' || letter == '-';
}

static Token next_token(Parser *parser) {
    skip_space(parser);
    const char *start = parser->next;
    if (!*start) return (Token){TOKEN_END, {start, 0}};
    parser->next++;
    if (*start == '"') {
        for (; *parser->next != '"'; advance(parser)) {
            if (*parser->next == '\\') parser->next++;
            if (!*parser->next) return (Token){TOKEN_END, {start, 0}};
        }
        return (Token){TOKEN_STRING, {start + 1, (size_t)(parser->next++ - start - 1)}};
    }
    bool is_word = is_word_letter(*start);
    while (is_word ? is_word_letter(*parser->next) : (*parser->next & 0xC0) == 0x80) parser->next++;
    return (Token){is_word ? TOKEN_WORD : TOKEN_MARK, {start, (size_t)(parser->next - start)}};
}

static bool is_mark(Token token, char mark) {
    return token.kind == TOKEN_MARK && token.text.data[0] == mark;
}

static bool fail_expecting(const Parser *parser, const char *expected, Token found) {
    if (found.kind == TOKEN_END)
        return mx_error_set_at(parser->place, parser->line, "truncated: the text ends where %s should be", expected);
    if (found.text.size > MAX_SHOWN) found.text.size = MAX_SHOWN;
    return mx_error_set_at(parser->place, parser->line, "expected %s, not \"%.*s\"", expected,
                           MX_TEXT_ARGS(found.text));
}

// Reads `value;`.
static bool read_value(Parser *parser, Token *value) {
    *value = next_token(parser);
    if (value->kind != TOKEN_WORD && value->kind != TOKEN_STRING) return fail_expecting(parser, "a value", *value);
    int line = parser->line;
    Token end = next_token(parser);
    if (is_mark(end, ';')) return true;
    parser->line = line;
    return fail_expecting(parser, "\";\"", end);
}

static bool parse_number(MxText text, double *number) {
    if (text.size <= 2 || text.data[0] != '0' || (text.data[1] | ' ') != 'x') return mx_text_parse_double(text, number);
    *number = 0;
    for (size_t i = 2; i < text.size; i++) {
        const char *digits = "0123456789abcdef", *digit = strchr(digits, text.data[i] | ' ');
        if (!digit) return false;
        *number = *number * 16 + (double)(digit - digits);
    }
    return true;
}

static bool store_field(Parser *parser, const Field *field, Token value, Block *block) {
    void *member = (char *)block + field->offset;
    if (field->type == FIELD_TEXTURE) {
        *(int *)member = mxi_retro_level_texture(parser->records->level, value.text);
        return *(int *)member >= 0;
    }
    if (field->type == FIELD_FLAG) {
        bool is_set = mx_text_equals_ignore_case(value.text, "true");
        if (!is_set && !mx_text_equals_ignore_case(value.text, "false"))
            return fail_expecting(parser, "true or false", value);
        *(unsigned *)member = is_set ? *(unsigned *)member | field->flag : *(unsigned *)member & ~field->flag;
        return true;
    }
    double number;
    if (!parse_number(value.text, &number)) return fail_expecting(parser, "a number", value);
    int limit = field->type == FIELD_INT ? INT32_MAX : (int)MX_RETRO_MAX_COORDINATE;
    if (fabs(number) > limit)
        return mx_error_set_at(parser->place, parser->line, "%s is more than %d from zero", field->key, limit);
    if (field->type == FIELD_INT)
        *(int *)member = (int)number;
    else
        *(float *)member = (float)number;
    return true;
}

static bool read_fields(Parser *parser, const Field *fields, Block *block) {
    for (Token key = next_token(parser); !is_mark(key, '}'); key = next_token(parser)) {
        if (key.kind != TOKEN_WORD) return fail_expecting(parser, "a key or \"}\"", key);
        Token equals = next_token(parser), value;
        if (!is_mark(equals, '=')) return fail_expecting(parser, "\"=\"", equals);
        if (!read_value(parser, &value)) return false;
        const Field *field = fields;
        while (field->key && !mx_text_equals_ignore_case(key.text, field->key)) field++;
        if (field->key && !store_field(parser, field, value, block)) return false;
    }
    return true;
}

static bool read_block(Parser *parser, MxText kind) {
    MapRecords *records = parser->records;
    Block block = {
        .position = {NAN, NAN},
        .line = {.from = -1, .to = -1, .sides = {-1, -1}},
        .side.sector = UNKNOWN_SECTOR,
        .sector.light = DEFAULT_LIGHT,
    };
    if (mx_text_equals_ignore_case(kind, "vertex")) {
        if (!read_fields(parser, vertex_fields, &block)) return false;
        if (isnan(block.position.x) || isnan(block.position.y))
            return mx_error_set_at(parser->place, parser->line, "a vertex needs both x and y");
        return mxi_retro_records_add_vertex(records, block.position);
    }
    if (mx_text_equals_ignore_case(kind, "linedef")) {
        if (!read_fields(parser, line_fields, &block)) return false;
        if (block.line.tag <= 0) block.line.tag = block.argument; // the format keeps Doom's one tag in both
        return mxi_retro_records_add_line(records, block.line);
    }
    if (mx_text_equals_ignore_case(kind, "sidedef"))
        return read_fields(parser, side_fields, &block) && mxi_retro_records_add_side(records, block.side);
    if (mx_text_equals_ignore_case(kind, "sector"))
        return read_fields(parser, sector_fields, &block) && mxi_retro_records_add_sector(records, block.sector);
    if (mx_text_equals_ignore_case(kind, "thing")) {
        if (!read_fields(parser, thing_fields, &block)) return false;
        block.thing.angle = mx_to_radians(block.thing.angle);
        // A thing with no flags at all would never appear, which nobody who types one means.
        block.thing.flags =
            block.thing.flags ? block.thing.flags ^ MX_RETRO_THING_MULTIPLAYER_ONLY : MX_RETRO_THING_ALL_SKILLS;
        return mxi_retro_records_add_thing(records, block.thing);
    }
    return read_fields(parser, no_fields, &block);
}

static bool has_doom_specials(MxText dialect) {
    static const char *const dialects[] = {"doom", "heretic", "strife", "zdoomtranslated"};
    for (int i = 0; i < MX_COUNT_OF(dialects); i++)
        if (mx_text_equals_ignore_case(dialect, dialects[i])) return true;
    return false;
}

static bool read_statements(Parser *parser) {
    for (Token name = next_token(parser); name.kind != TOKEN_END; name = next_token(parser)) {
        if (name.kind != TOKEN_WORD) return fail_expecting(parser, "a UDMF block such as \"vertex\"", name);
        Token mark = next_token(parser), value;
        if (is_mark(mark, '{')) {
            if (!read_block(parser, name.text)) return false;
            continue;
        }
        if (!is_mark(mark, '=')) return fail_expecting(parser, "\"{\" or \"=\"", mark);
        if (!read_value(parser, &value)) return false;
        if (mx_text_equals_ignore_case(name.text, "namespace"))
            parser->records->has_foreign_specials = !has_doom_specials(value.text);
    }
    return true;
}

bool mxi_retro_read_udmf(MapRecords *records, MxBytes bytes) {
    const char *place = records->level->internal->place.string;
    if (bytes.size > MAX_TEXT_SIZE) return mx_error_set_at(place, 0, "more than %d bytes of text", MAX_TEXT_SIZE);
    // Some tools end the lump with a zero, as a C string. In UTF-16 a last zero is part of a character.
    while (bytes.size > 0 && bytes.data[bytes.size - 1] == 0 && bytes.data[0] < 0xFE) bytes.size--;
    char *text = mx_text_decode(bytes, place);
    bool was_read = text && read_statements(&(Parser){records, place, text, 1});
    mx_free(text);
    return was_read;
}
