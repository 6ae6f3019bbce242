// The Universal Doom Map Format, version 1.1: text of the form `block { key = value; }`.
#include "map_records.h"
#include "scanner.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <limits.h>
#include <math.h>
#include <string.h>

enum {
    DEFAULT_LIGHT = 160,
    ABSENT = INT_MIN, // which no field may be
};

typedef struct Parser {
    MapRecords *records;
    Scanner scanner;
} Parser;

// The fields of every kind of block, which are filled by their offsets.
typedef struct Block {
    MxVec2 position;
    LineRecord line;
    float alpha;
    unsigned is_translucent;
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
#define LINE_FLAG(key, name) \
    { key, AT(line.own.flags), FIELD_FLAG, MX_RETRO_LINE_##name }
#define ACTIVATION(key, name) \
    { key, AT(line.own.activation), FIELD_FLAG, MX_RETRO_ACTIVATION_##name }
#define THING_FLAG(key, name) \
    { key, AT(thing.flags), FIELD_FLAG, MX_RETRO_THING_##name }

static const Field vertex_fields[] = {
    {"x", AT(position.x), FIELD_FLOAT, 0}, {"y", AT(position.y), FIELD_FLOAT, 0}, {0}};

static const Field line_fields[] = {
    {"v1", AT(line.from), FIELD_INT, 0},
    {"v2", AT(line.to), FIELD_INT, 0},
    {"sidefront", AT(line.sides[0]), FIELD_INT, 0},
    {"sideback", AT(line.sides[1]), FIELD_INT, 0},
    {"special", AT(line.own.special), FIELD_INT, 0},
    {"id", AT(line.own.id), FIELD_INT, 0},
    {"arg0", AT(line.own.arguments[0]), FIELD_INT, 0},
    {"arg1", AT(line.own.arguments[1]), FIELD_INT, 0},
    {"arg2", AT(line.own.arguments[2]), FIELD_INT, 0},
    {"arg3", AT(line.own.arguments[3]), FIELD_INT, 0},
    {"arg4", AT(line.own.arguments[4]), FIELD_INT, 0},
    {"alpha", AT(alpha), FIELD_FLOAT, 0},
    {"translucent", AT(is_translucent), FIELD_FLAG, 1},
    LINE_FLAG("blocking", BLOCKS),
    LINE_FLAG("blockeverything", BLOCKS),
    LINE_FLAG("blockmonsters", BLOCKS_ENEMIES),
    LINE_FLAG("blocklandmonsters", BLOCKS_WALKING_ENEMIES),
    LINE_FLAG("blockplayers", BLOCKS_PLAYERS),
    LINE_FLAG("dontpegtop", UPPER_UNPEGGED),
    LINE_FLAG("dontpegbottom", LOWER_UNPEGGED),
    LINE_FLAG("secret", SECRET),
    LINE_FLAG("dontdraw", HIDDEN),
    LINE_FLAG("passuse", PASSES_USE),
    ACTIVATION("playercross", PLAYER_WALKS),
    ACTIVATION("playeruse", PLAYER_USES),
    ACTIVATION("playerpush", PLAYER_USES),
    ACTIVATION("monstercross", ENEMY_WALKS),
    ACTIVATION("monsteruse", ENEMY_USES),
    ACTIVATION("monsterpush", ENEMY_USES),
    ACTIVATION("impact", SHOT),
    ACTIVATION("missilecross", SHOT),
    ACTIVATION("repeatspecial", REPEATS),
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
    {"xpanningfloor", AT(sector.floor_offset.x), FIELD_FLOAT, 0},
    {"ypanningfloor", AT(sector.floor_offset.y), FIELD_FLOAT, 0},
    {"xpanningceiling", AT(sector.ceiling_offset.x), FIELD_FLOAT, 0},
    {"ypanningceiling", AT(sector.ceiling_offset.y), FIELD_FLOAT, 0},
    {0},
};

// "single" sets MX_RETRO_THING_MULTIPLAYER_ONLY, which is inverted when the block ends.
static const Field thing_fields[] = {
    {"x", AT(thing.position.x), FIELD_FLOAT, 0},
    {"y", AT(thing.position.y), FIELD_FLOAT, 0},
    {"height", AT(thing.height), FIELD_FLOAT, 0},
    {"angle", AT(thing.angle), FIELD_FLOAT, 0},
    {"type", AT(thing.type), FIELD_INT, 0},
    {"id", AT(thing.id), FIELD_INT, 0},
    THING_FLAG("skill1", EASY),
    THING_FLAG("skill2", EASY),
    THING_FLAG("skill3", MEDIUM),
    THING_FLAG("skill4", HARD),
    THING_FLAG("skill5", HARD),
    THING_FLAG("ambush", AMBUSH),
    THING_FLAG("single", MULTIPLAYER_ONLY),
    {0},
};

// Reads `value;`.
static bool read_value(Scanner *scanner, Token *value) {
    *value = mxi_retro_next_value(scanner);
    if (value->kind != TOKEN_WORD && value->kind != TOKEN_STRING)
        return mxi_retro_fail_expecting(scanner, "a value", *value);
    int line = scanner->line;
    Token end = mxi_retro_next_token(scanner);
    if (is_mark(end, ';')) return true;
    scanner->line = line;
    return mxi_retro_fail_expecting(scanner, "\";\"", end);
}

static bool parse_digits(MxText text, int base, double *number) {
    *number = 0;
    for (size_t i = 0; i < text.size; i++) {
        int digit = mx_hex_digit_value(text.data[i]);
        if (digit < 0 || digit >= base) return false;
        *number = *number * base + digit;
    }
    return true;
}

// As in C, a whole number is hexadecimal after 0x and octal after 0.
static bool parse_number(MxText text, double *number) {
    if (text.size < 2 || text.data[0] != '0') return mx_text_parse_double(text, number);
    if (text.size > 2 && (text.data[1] | ' ') == 'x')
        return parse_digits((MxText){text.data + 2, text.size - 2}, 16, number);
    return parse_digits(text, 8, number) || mx_text_parse_double(text, number);
}

static bool store_field(Parser *parser, const Field *field, Token value, Block *block) {
    const Scanner *scanner = &parser->scanner;
    void *member = (char *)block + field->offset;
    if (field->type == FIELD_TEXTURE) {
        char name[MX_RETRO_MAX_NAME + 1];
        mxi_retro_copy_token(name, sizeof name, value);
        *(int *)member = mxi_retro_level_texture(parser->records->level, mx_text(name));
        return *(int *)member >= 0;
    }
    if (field->type == FIELD_FLAG) {
        bool is_set = mx_text_equals_ignore_case(value.text, "true");
        if (is_set) *(unsigned *)member |= field->flag;
        return is_set || mx_text_equals_ignore_case(value.text, "false") ||
               mxi_retro_fail_expecting(scanner, "true or false", value);
    }
    double number;
    if (!parse_number(value.text, &number)) return mxi_retro_fail_expecting(scanner, "a number", value);
    int limit = field->type == FIELD_INT ? INT32_MAX : (int)MX_RETRO_MAX_COORDINATE;
    if (fabs(number) > limit)
        return mx_error_set_at(scanner->place, scanner->line, "%s is more than %d from zero", field->key, limit);
    if (field->type == FIELD_INT)
        *(int *)member = (int)number;
    else
        *(float *)member = (float)number;
    return true;
}

// Nothing is lost with fields that are for editors, for monsters' ears, or for other ways to play.
static bool note_unknown(const Parser *parser, MxText key, Token value) {
    static const char *const exact[] = {"comment", "twosided", "blocksound", "mapped", "dm", "coop"};
    static const char *const prefixes[] = {"user_", "class", "skill"};
    for (int i = 0; i < MX_COUNT_OF(exact); i++)
        if (mx_text_equals_ignore_case(key, exact[i])) return true;
    for (int i = 0; i < MX_COUNT_OF(prefixes); i++)
        if (key.size > 5 && mx_text_equals_ignore_case((MxText){key.data, 5}, prefixes[i])) return true;
    return mx_text_equals_ignore_case(value.text, "false") ||
           mxi_retro_note_ignored(&parser->records->level->internal->dropped, MX_RETRO_IGNORED_KIND_FIELD, key);
}

// With no fields, it skips the block.
static bool read_fields(Parser *parser, const Field *fields, Block *block) {
    Scanner *scanner = &parser->scanner;
    for (Token key = mxi_retro_next_token(scanner); !is_mark(key, '}'); key = mxi_retro_next_token(scanner)) {
        if (key.kind != TOKEN_WORD) return mxi_retro_fail_expecting(scanner, "a key or \"}\"", key);
        Token equals = mxi_retro_next_token(scanner), value;
        if (!is_mark(equals, '=')) return mxi_retro_fail_expecting(scanner, "\"=\"", equals);
        if (!read_value(scanner, &value)) return false;
        if (!fields) continue;
        const Field *field = fields;
        while (field->key && !mx_text_equals_ignore_case(key.text, field->key)) field++;
        if (field->key ? !store_field(parser, field, value, block) : !note_unknown(parser, key.text, value))
            return false;
    }
    return true;
}

// A line acts on its first argument. Some editors write only its id, where Doom's format has one tag for both.
static bool add_line(MapRecords *records, Block *block) {
    MxRetroLine *line = &block->line.own;
    if (line->arguments[0] == ABSENT)
        line->arguments[0] = mxi_retro_has_hexen_specials(records->dialect) ? 0 : mx_max_int(line->id, 0);
    line->tag = line->arguments[0];
    if (line->id == 0) line->id = -1;
    line->transparency = 1 - mx_clamp(block->is_translucent ? 0.75f : block->alpha, 0, 1);
    return mxi_retro_records_add_line(records, block->line);
}

static bool add_thing(MapRecords *records, MxRetroThing thing) {
    if (!(thing.flags & MX_RETRO_THING_ALL_SKILLS) && !mxi_retro_is_marker(thing.type))
        mxi_retro_level_note(records->level, FAULT_NEVER_APPEARS, records->counts.things);
    thing.angle = mx_to_radians(thing.angle);
    thing.flags ^= MX_RETRO_THING_MULTIPLAYER_ONLY;
    return mxi_retro_records_add_thing(records, thing);
}

static bool read_block(Parser *parser, MxText kind) {
    MapRecords *records = parser->records;
    Block block = {
        .position = {NAN, NAN},
        .line = {.from = -1, .to = -1, .sides = {-1, -1}, .own.arguments = {ABSENT}},
        .alpha = 1,
        .side.sector = UNKNOWN_SECTOR,
        .sector.light = DEFAULT_LIGHT,
    };
    if (mx_text_equals_ignore_case(kind, "vertex")) {
        if (!read_fields(parser, vertex_fields, &block)) return false;
        if (isnan(block.position.x) || isnan(block.position.y))
            return mx_error_set_at(parser->scanner.place, parser->scanner.line, "a vertex needs both x and y");
        return mxi_retro_records_add_vertex(records, block.position);
    }
    if (mx_text_equals_ignore_case(kind, "linedef"))
        return read_fields(parser, line_fields, &block) && add_line(records, &block);
    if (mx_text_equals_ignore_case(kind, "sidedef"))
        return read_fields(parser, side_fields, &block) && mxi_retro_records_add_side(records, block.side);
    if (mx_text_equals_ignore_case(kind, "sector"))
        return read_fields(parser, sector_fields, &block) && mxi_retro_records_add_sector(records, block.sector);
    if (mx_text_equals_ignore_case(kind, "thing"))
        return read_fields(parser, thing_fields, &block) && add_thing(records, block.thing);
    return read_fields(parser, NULL, &block) &&
           mxi_retro_note_ignored(&records->level->internal->dropped, MX_RETRO_IGNORED_KIND_FIELD, kind);
}

static bool read_statements(Parser *parser) {
    Scanner *scanner = &parser->scanner;
    for (Token name = mxi_retro_next_token(scanner); name.kind != TOKEN_END; name = mxi_retro_next_token(scanner)) {
        if (name.kind != TOKEN_WORD) return mxi_retro_fail_expecting(scanner, "a UDMF block such as \"vertex\"", name);
        Token mark = mxi_retro_next_token(scanner), value;
        if (is_mark(mark, '{')) {
            if (!read_block(parser, name.text)) return false;
            continue;
        }
        if (!is_mark(mark, '=')) return mxi_retro_fail_expecting(scanner, "\"{\" or \"=\"", mark);
        if (!read_value(scanner, &value)) return false;
        if (mx_text_equals_ignore_case(name.text, "namespace"))
            parser->records->dialect = mxi_retro_dialect_named(value.text);
    }
    return true;
}

bool mxi_retro_read_udmf(MapRecords *records, MxBytes bytes) {
    const char *place = records->level->internal->place.string;
    char *text = mxi_retro_decode_text(bytes, place);
    bool was_read = text && read_statements(&(Parser){records, {place, text, 1}});
    mx_free(text);
    return was_read;
}
