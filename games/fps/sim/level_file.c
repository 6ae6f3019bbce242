// Reads level files, as a kind of asset for the content manager.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "level.h"

enum {
    MAX_FILE_SIZE = 1 << 20,
    MAX_INCLUDES = 8,
    MAX_NAME_SIZE = 120
};
static const float LOWEST_ROOM = 2; // from floor to ceiling, wherever something stands or walks

typedef struct Reader {
    const MxAssetSource *source;
    Level *level;
    const char *file;
    int line, includes;
    bool is_in_map;
    Thing legend[LEVEL_SYMBOLS];
    const char *area_files[LEVEL_SYMBOLS], *thing_files[LEVEL_SYMBOLS]; // where each was defined
    int row_lines[LEVEL_MAX_SIDE];
    int counts[THING_TYPE_COUNT];
} Reader;

typedef enum FieldType {
    FIELD_NUMBER,
    FIELD_TRIPLE,
    FIELD_TEXT,     // the rest of the line
    FIELD_CHOICE,   // one of `choices`
    FIELD_NAME,     // added to the level's NameList at `list`
    FIELD_VARIANTS, // several of those, between commas
} FieldType;

// A word of the file, and where its value goes.
typedef struct Field {
    const char *word;
    FieldType type;
    size_t offset;
    float min, max;
    size_t list;
    const char *const *choices;
} Field;

static const char *const DIRECTIONS[] = {"north", "east", "south", "west", NULL};
static const char *const MOUNTS[] = {"floor", "ceiling", "wall", NULL};
static const char *const ROLES[] = {"none", "ship", "camera", NULL};
static const char *const THING_TYPES[] = {"start", "exit", "enemy", "pickup", "door", "barrel", "prop", "spawn", NULL};

#define FIELD(owner, member, kind) .word = #member, .type = FIELD_##kind, .offset = offsetof(owner, member)
#define IN(names) .list = offsetof(Level, names)

static const Field LEVEL_FIELDS[] = {
    {FIELD(Level, title, TEXT)},
    {FIELD(Level, goal, TEXT)},
    {FIELD(Level, epilogue, TEXT)},
    {FIELD(Level, safe, NUMBER), .max = 200},
    {FIELD(Level, sky, NAME), IN(textures)},
    {FIELD(Level, music, NAME), IN(songs)},
    {FIELD(Level, next, NAME), IN(levels)},
    {FIELD(Level, ambient, TRIPLE), .max = 100},
    {FIELD(Level, daylight, TRIPLE), .max = 100},
    {FIELD(Level, fog, TRIPLE), .max = 1},
    {FIELD(Level, fog_density, NUMBER), .max = 1},
    {FIELD(Level, sun, TRIPLE), .max = 100},
    {FIELD(Level, sun_direction, TRIPLE), .min = -100, .max = 100},
    {.word = NULL},
};

static const Field AREA_FIELDS[] = {
    {FIELD(Area, floor, NUMBER), .min = -20, .max = 40},
    {FIELD(Area, ceiling, NUMBER), .min = -20, .max = 40},
    {FIELD(Area, rise, NUMBER), .max = 1.2f},
    {FIELD(Area, uphill, CHOICE), .choices = DIRECTIONS},
    {FIELD(Area, hurt, NUMBER), .max = 1000},
    {FIELD(Area, glow, TRIPLE), .max = 100},
    {FIELD(Area, ground, VARIANTS), IN(textures)},
    {FIELD(Area, wall, VARIANTS), IN(textures)},
    {FIELD(Area, upper, VARIANTS), IN(textures)},
    {FIELD(Area, side, VARIANTS), IN(textures)},
    {FIELD(Area, roof, VARIANTS), IN(textures)},
    {FIELD(Area, skirting, VARIANTS), IN(models)},
    {FIELD(Area, cornice, VARIANTS), IN(models)},
    {FIELD(Area, rib, VARIANTS), IN(models)},
    {FIELD(Area, kerb, VARIANTS), IN(models)},
    {FIELD(Area, beam, VARIANTS), IN(models)},
    {.word = NULL},
};

static const Field THING_FIELDS[] = {
    {FIELD(Thing, facing, CHOICE), .choices = DIRECTIONS},
    {FIELD(Thing, mount, CHOICE), .choices = MOUNTS},
    {FIELD(Thing, role, CHOICE), .choices = ROLES},
    {FIELD(Thing, model, NAME), IN(models)},
    {FIELD(Thing, lift, NUMBER), .min = -40, .max = 40},
    {FIELD(Thing, solid, TRIPLE), .max = 40},
    {FIELD(Thing, light, TRIPLE), .max = 100},
    {FIELD(Thing, bulb, TRIPLE), .min = -40, .max = 40},
    {FIELD(Thing, range, NUMBER), .min = 0.1f, .max = 40},
    {FIELD(Thing, halo, NUMBER), .max = 20},
    {FIELD(Thing, shaft, NUMBER), .max = 20},
    {.word = NULL},
};

static bool fail(const Reader *reader, const char *format, ...) MX_PRINTF(2, 3);
static bool fail(const Reader *reader, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return mx_error_set_at(reader->file, reader->line, "%s", cause);
}

static bool read_word(const Reader *reader, MxText *rest, const char *after, MxText *word) {
    return mx_text_next_word(rest, word) || fail(reader, "a value is missing after \"%s\"", after);
}

static bool read_numbers(const Reader *reader, MxText *rest, const Field *field, float *values, int count) {
    for (int i = 0; i < count; i++) {
        MxText word;
        if (!read_word(reader, rest, field->word, &word)) return false;
        if (!mx_text_parse_float(word, &values[i]) || values[i] < field->min || values[i] > field->max) {
            return fail(reader, "%s takes %s from %s to %s, not \"%.*s\"", field->word,
                        count > 1 ? "three numbers" : "a number", mx_format_float(field->min).string,
                        mx_format_float(field->max).string, MX_TEXT_ARGS(word));
        }
    }
    return true;
}

static bool read_choice(const Reader *reader, MxText *rest, const char *after, const char *const *choices, int *value) {
    MxText word;
    if (!read_word(reader, rest, after, &word)) return false;
    char known[160] = "";
    for (*value = 0; choices[*value]; ++*value) {
        if (mx_text_equals_ignore_case(word, choices[*value])) return true;
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", choices[*value]);
    }
    return fail(reader, "%s is one of %s, not \"%.*s\"", after, known, MX_TEXT_ARGS(word));
}

static bool add_name(Reader *reader, const Field *field, MxText name, int *index) {
    NameList *list = (NameList *)((char *)reader->level + field->list);
    *index = 0;
    if (mx_text_equals_ignore_case(name, "none")) return true;
    if (!name.size || name.size > MAX_NAME_SIZE) return fail(reader, "a name has 1 to %d bytes", MAX_NAME_SIZE);
    for (*index = 1; *index <= list->count; ++*index) {
        if (mx_text_equals(name, list->items[*index].name)) return true;
    }
    if (*index == LEVEL_MAX_NAMES) return fail(reader, "more than %d names of one kind", LEVEL_MAX_NAMES - 1);
    list->items[*index] = (AssetName){mx_arena_copy_text(&reader->level->strings, name), reader->file, reader->line};
    list->count++;
    return list->items[*index].name != NULL;
}

static bool read_variants(Reader *reader, const Field *field, MxText names, Variants *variants) {
    *variants = (Variants){0};
    for (bool has_more = true; has_more; variants->count++) {
        if (variants->count == AREA_MAX_VARIANTS) return fail(reader, "more than %d in a list", AREA_MAX_VARIANTS);
        MxText name;
        has_more = mx_text_split(names, ',', &name, &names);
        if (!add_name(reader, field, name, &variants->items[variants->count])) return false;
    }
    if (variants->count == 1 && !variants->items[0]) variants->count = 0;
    return true;
}

static bool read_field(Reader *reader, MxText word, MxText *rest, const Field *field, void *owner) {
    while (field->word && !mx_text_equals_ignore_case(word, field->word)) field++;
    if (!field->word) return fail(reader, "unknown word \"%.*s\"", MX_TEXT_ARGS(word));
    void *value = (char *)owner + field->offset;
    float triple[3];
    switch (field->type) {
    case FIELD_NUMBER: return read_numbers(reader, rest, field, value, 1);
    case FIELD_TRIPLE:
        if (!read_numbers(reader, rest, field, triple, 3)) return false;
        *(MxVec3 *)value = mx_vec3(triple[0], triple[1], triple[2]);
        return true;
    case FIELD_CHOICE: return read_choice(reader, rest, field->word, field->choices, value);
    case FIELD_NAME: return read_word(reader, rest, field->word, &word) && add_name(reader, field, word, value);
    case FIELD_VARIANTS:
        return read_word(reader, rest, field->word, &word) && read_variants(reader, field, word, value);
    case FIELD_TEXT: break;
    }
    *(const char **)value = mx_arena_copy_text(&reader->level->strings, mx_text_trim(*rest));
    rest->size = 0;
    return *(const char **)value != NULL;
}

static bool read_fields(Reader *reader, MxText rest, const Field *fields, void *owner) {
    for (MxText word; mx_text_next_word(&rest, &word);) {
        if (!read_field(reader, word, &rest, fields, owner)) return false;
    }
    return true;
}

static bool read_symbol(const Reader *reader, MxText *rest, const char *after, int *symbol) {
    MxText word;
    if (!read_word(reader, rest, after, &word)) return false;
    *symbol = (unsigned char)word.data[0];
    return (word.size == 1 && *symbol < LEVEL_SYMBOLS) ||
           fail(reader, "a symbol is one ASCII character, not \"%.*s\"", MX_TEXT_ARGS(word));
}

// A file may replace a symbol of one that it includes, but not one of its own.
static bool define_symbol(const Reader *reader, MxText *rest, const char *what, const char **files, int *symbol) {
    if (!read_symbol(reader, rest, what, symbol)) return false;
    if (files[*symbol] == reader->file) return fail(reader, "%s '%c' is defined twice", what, *symbol);
    files[*symbol] = reader->file;
    return true;
}

static bool read_area(Reader *reader, MxText rest) {
    int symbol, original;
    if (!define_symbol(reader, &rest, "area", reader->area_files, &symbol)) return false;
    Area area = {.is_defined = true, .ceiling = 4};
    MxText after_like = rest, word;
    if (mx_text_next_word(&after_like, &word) && mx_text_equals_ignore_case(word, "like")) {
        rest = after_like;
        if (!read_symbol(reader, &rest, "like", &original)) return false;
        area = reader->level->areas[original];
        if (!area.is_defined) return fail(reader, "there is no area '%c' above this line", original);
    }
    if (!read_fields(reader, rest, AREA_FIELDS, &area)) return false;
    if (!area.ground.count || !area.wall.count) return fail(reader, "an area needs a ground and a wall");
    if (area.ceiling < area.floor + area.rise) return fail(reader, "the ceiling is below the floor");
    reader->level->areas[symbol] = area;
    return true;
}

// Reads which enemy, pickup or door a thing is.
static bool read_kind(const Reader *reader, MxText *rest, Thing *thing) {
    const char *names[ENEMY_COUNT + PICKUP_COUNT + KEY_COUNT] = {0};
    for (int i = 0; thing->type == THING_ENEMY && i < ENEMY_COUNT; i++) names[i] = ENEMIES[i].name;
    for (int i = 0; thing->type == THING_PICKUP && i < PICKUP_COUNT; i++) names[i] = PICKUPS[i].name;
    for (int i = 0; thing->type == THING_DOOR && i < KEY_COUNT; i++) names[i] = KEYS[i].name;
    return !names[0] || read_choice(reader, rest, THING_TYPES[thing->type - THING_START], names, &thing->kind);
}

static bool read_thing(Reader *reader, MxText rest) {
    int symbol, type;
    if (!define_symbol(reader, &rest, "thing", reader->thing_files, &symbol) ||
        !read_choice(reader, &rest, "thing", THING_TYPES, &type)) {
        return false;
    }
    Thing *thing = &reader->legend[symbol];
    *thing = (Thing){.type = (ThingType)(THING_START + type), .facing = SOUTH, .range = 8};
    return read_kind(reader, &rest, thing) && read_fields(reader, rest, THING_FIELDS, thing);
}

static bool add_thing(Reader *reader, int symbol, MxPoint cell) {
    Level *level = reader->level;
    Thing thing = reader->legend[symbol];
    int column = cell.x * 2 + 2;
    if (thing.type == THING_NONE) return fail(reader, "column %d: there is no thing '%c'", column, symbol);
    const Area *area = &level->areas[level->cells[cell.y][cell.x]];
    if (!area->is_defined) return fail(reader, "column %d: '%c' is inside a wall", column, symbol);
    if (thing.type != THING_PROP && area->ceiling - area->floor - area->rise < LOWEST_ROOM) {
        return fail(reader, "column %d: the ceiling is too low for '%c'", column, symbol);
    }
    int most = thing.type == THING_PROP ? LEVEL_MAX_THINGS : thing.type == THING_START ? 1 : LEVEL_MAX_OF_A_TYPE;
    if (++reader->counts[thing.type] > most) {
        return fail(reader, "column %d: more than %d %s", column, most, THING_TYPES[thing.type - THING_START]);
    }
    if (level->thing_count == LEVEL_MAX_THINGS) return fail(reader, "more than %d things", LEVEL_MAX_THINGS);
    thing.cell = cell;
    level->things[level->thing_count++] = thing;
    return true;
}

// A cell is two characters: its area, then its thing.
static bool read_row(Reader *reader, MxText row) {
    Level *level = reader->level;
    while (row.size && (row.data[row.size - 1] == ' ' || row.data[row.size - 1] == '\t')) row.size--;
    if (!row.size) return true;
    if (level->height == LEVEL_MAX_SIDE || row.size > (size_t)LEVEL_MAX_SIDE * 2) {
        return fail(reader, "a map has at most %d cells each way", LEVEL_MAX_SIDE);
    }
    for (int i = 0; i < (int)row.size; i++) {
        int symbol = (unsigned char)row.data[i];
        MxPoint cell = {i / 2, level->height};
        if (symbol == ' ' || symbol == '#') continue;
        if (symbol < ' ' || symbol > '~') return fail(reader, "column %d: a map has only ASCII, and no tabs", i + 1);
        if (i % 2) {
            if (!add_thing(reader, symbol, cell)) return false;
            continue;
        }
        if (!level->areas[symbol].is_defined) return fail(reader, "column %d: there is no area '%c'", i + 1, symbol);
        level->cells[cell.y][cell.x] = (uint8_t)symbol;
        level->width = mx_max_int(level->width, cell.x + 1);
    }
    reader->row_lines[level->height++] = reader->line;
    return true;
}

static bool read_file(Reader *reader, const char *path, MxBytes bytes);

static bool read_include(Reader *reader, MxText rest) {
    if (!reader->source->content) return fail(reader, "there are no files to include");
    if (++reader->includes > MAX_INCLUDES) return fail(reader, "more than %d includes", MAX_INCLUDES);
    const char *name = mx_arena_copy_text(&reader->level->strings, mx_text_trim(rest)), *path, *file = reader->file;
    MxBytes bytes;
    if (!name || !mx_asset_source_read_file(reader->source, name, &bytes, &path)) return fail(reader, "%s", mx_error());
    int line = reader->line;
    if (!read_file(reader, path, bytes)) return false;
    if (reader->is_in_map) return fail(reader, "an included file cannot hold the map");
    reader->file = file;
    reader->line = line;
    return true;
}

static bool read_line(Reader *reader, MxText line) {
    if (reader->is_in_map) return read_row(reader, line);
    mx_text_split(line, '#', &line, NULL);
    MxText rest = line, word;
    if (!mx_text_next_word(&rest, &word)) return true;
    if (mx_text_equals_ignore_case(word, "area")) return read_area(reader, rest);
    if (mx_text_equals_ignore_case(word, "thing")) return read_thing(reader, rest);
    if (mx_text_equals_ignore_case(word, "include")) return read_include(reader, rest);
    reader->is_in_map = mx_text_equals_ignore_case(mx_text_trim(line), "map");
    return reader->is_in_map || read_fields(reader, line, LEVEL_FIELDS, reader->level);
}

static bool read_file(Reader *reader, const char *path, MxBytes bytes) {
    reader->file = mx_arena_copy_text(&reader->level->strings, mx_text(path));
    if (!reader->file) return false;
    MxLineReader lines = mx_line_reader_open(bytes, path, MAX_FILE_SIZE, MX_LINE_COMMENTS_NONE);
    for (MxText line; mx_line_reader_next(&lines, &line);) {
        reader->line = lines.number;
        lines.failed = !read_line(reader, line);
    }
    return mx_line_reader_close(&lines);
}

static bool is_wall(const Level *level, MxPoint cell, Direction direction) {
    return !level_area(level, cell_toward(cell, direction));
}

// Turns a door across its corridor, or a thing on a wall away from it, and works out where it is.
static bool place_thing(Reader *reader, Thing *thing) {
    const Level *level = reader->level;
    reader->line = reader->row_lines[thing->cell.y];
    int column = thing->cell.x * 2 + 2;
    thing->position = level_cell_center(thing->cell, 0);
    thing->position.y = level_floor_at(level, thing->position);
    if (thing->type == THING_DOOR) {
        bool runs_north = is_wall(level, thing->cell, EAST) && is_wall(level, thing->cell, WEST);
        bool runs_east = is_wall(level, thing->cell, NORTH) && is_wall(level, thing->cell, SOUTH);
        thing->facing = runs_north ? NORTH : EAST;
        return runs_north || runs_east || fail(reader, "column %d: a door needs a wall on each side", column);
    }
    if (thing->type != THING_PROP) return true;
    if (thing->mount == MOUNT_CEILING) thing->position.y = level_area(level, thing->cell)->ceiling;
    thing->position.y += thing->lift;
    if (thing->mount != MOUNT_WALL) return true;
    for (int turn = 0; turn < DIRECTION_COUNT; turn++, thing->facing = (thing->facing + 1) % DIRECTION_COUNT) {
        Direction back = direction_opposite((Direction)thing->facing);
        const Area *behind = level_area(level, cell_toward(thing->cell, back));
        if (behind && !(behind->roof.count && behind->ceiling <= thing->position.y)) continue;
        thing->position = mx_vec3_add_scaled(thing->position, direction_vector(back), CELL_SIZE / 2);
        return true;
    }
    return fail(reader, "column %d: there is no wall here to mount it on", column);
}

static bool finish(Reader *reader) {
    if (!reader->level->height) return fail(reader, "the file ends with no map");
    if (!reader->counts[THING_START]) return fail(reader, "the map has no start");
    if (!reader->counts[THING_EXIT] && !reader->counts[THING_SPAWN]) return fail(reader, "the map has no exit");
    for (int i = 0; i < reader->level->thing_count; i++) {
        if (!place_thing(reader, &reader->level->things[i])) return false;
    }
    return true;
}

static bool decode(const MxAssetSource *source, void *data) {
    Level *level = data;
    level->title = level->goal = level->epilogue = "";
    level->ambient = mx_vec3_splat(0.5f);
    level->sun_direction = MX_VEC3_UP;
    Reader reader = {.source = source, .level = level};
    return read_file(&reader, source->path, source->bytes) && finish(&reader);
}

static void free_data(void *data) {
    mx_arena_free(&((Level *)data)->strings);
}

static const MxAssetType LEVEL_ASSET = {
    .name = "level",
    .extensions = (const char *const[]){".level", NULL},
    .data_size = sizeof(Level),
    .decode = decode,
    .free_data = free_data,
};

const Level *level_load(MxContentManager *content, const char *name) {
    return mx_content_load(content, &LEVEL_ASSET, name, NULL).pointer;
}

Level *level_parse(MxBytes file, const char *name) {
    Level *level = mx_alloc(1, sizeof *level);
    if (!level || decode(&(MxAssetSource){.path = name, .bytes = file}, level)) return level;
    level_destroy(level);
    return NULL;
}

void level_destroy(Level *level) {
    if (level) free_data(level);
    mx_free(level);
}
