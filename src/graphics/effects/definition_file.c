// A definition as a file: "MXFX", a version, and then the fields that the tables here list, in order. Integers are 32
// bits and little-endian. A list is its count and then its items; a string is its size and its bytes, or -1 for NULL.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/effects/definition.h"

#include <string.h>

enum {
    VERSION = 1,
    MAGIC_SIZE = 4,
    MAX_DEPTH = 16, // annotations could otherwise have annotations without end
};

static const char MAGIC[] = "MXFX";

typedef enum Kind {
    END,
    INT, // or an enum
    BOOL,
    DOUBLE,
    STRING,
    PART, // a struct inside this one
    LIST,
} Kind;

typedef struct Field {
    Kind kind;
    size_t offset;
    const struct Field *fields;     // of the part, or of each item
    size_t count_offset, item_size; // of a list
} Field;

#define FIELD(type, kind, name) \
    { kind, offsetof(type, name), NULL, 0, 0 }
#define PART_OF(type, name, fields) \
    { PART, offsetof(type, name), fields, 0, 0 }
#define LIST_OF(type, name, count, item, fields) \
    { LIST, offsetof(type, name), fields, offsetof(type, count), sizeof(item) }
// NOLINTNEXTLINE(bugprone-macro-parentheses): it is the name of a member
#define VARIABLES(type, name) LIST_OF(type, name.items, name.count, MxEffectVariable, VARIABLE)
#define STATES(type) LIST_OF(type, states.items, states.count, MxEffectState, STATE)

static const Field ONE_INT[] = {{.kind = INT}, {0}}, ONE_DOUBLE[] = {{.kind = DOUBLE}, {0}};

static const Field VARIABLE[] = {FIELD(MxEffectVariable, STRING, name),
                                 FIELD(MxEffectVariable, STRING, semantic),
                                 FIELD(MxEffectVariable, INT, type),
                                 FIELD(MxEffectVariable, INT, row_count),
                                 FIELD(MxEffectVariable, INT, column_count),
                                 FIELD(MxEffectVariable, INT, element_count),
                                 LIST_OF(MxEffectVariable, numbers, number_count, double, ONE_DOUBLE),
                                 FIELD(MxEffectVariable, STRING, text),
                                 VARIABLES(MxEffectVariable, annotations),
                                 {0}};

static const Field LOAD[] = {FIELD(MxEffectLoad, INT, parameter),
                             FIELD(MxEffectLoad, INT, first_register),
                             FIELD(MxEffectLoad, INT, register_count),
                             FIELD(MxEffectLoad, BOOL, by_columns),
                             {0}};

static const Field STEP[] = {FIELD(MxEffectStep, INT, operation),
                             FIELD(MxEffectStep, INT, result),
                             FIELD(MxEffectStep, INT, operands[0]),
                             FIELD(MxEffectStep, INT, operands[1]),
                             FIELD(MxEffectStep, INT, operands[2]),
                             FIELD(MxEffectStep, DOUBLE, value),
                             {0}};

static const Field CALCULATION[] = {FIELD(MxEffectCalculation, INT, register_count),
                                    LIST_OF(MxEffectCalculation, loads, load_count, MxEffectLoad, LOAD),
                                    LIST_OF(MxEffectCalculation, steps, step_count, MxEffectStep, STEP),
                                    {0}};

static const Field STATE[] = {FIELD(MxEffectState, INT, kind),
                              FIELD(MxEffectState, INT, slot),
                              FIELD(MxEffectState, DOUBLE, value),
                              PART_OF(MxEffectState, calculation, CALCULATION),
                              {0}};

static const Field SAMPLER[] = {FIELD(MxEffectSampler, STRING, name),
                                FIELD(MxEffectSampler, INT, type),
                                FIELD(MxEffectSampler, BOOL, compares),
                                FIELD(MxEffectSampler, INT, slot),
                                {0}};

static const Field SHADER[] = {FIELD(MxEffectShader, BOOL, is_vertex_shader),
                               FIELD(MxEffectShader, STRING, source),
                               FIELD(MxEffectShader, STRING, file_name),
                               FIELD(MxEffectShader, INT, line),
                               FIELD(MxEffectShader, INT, uniform_count),
                               PART_OF(MxEffectShader, calculation, CALCULATION),
                               LIST_OF(MxEffectShader, samplers, sampler_count, MxEffectSampler, SAMPLER),
                               STATES(MxEffectShader),
                               {0}};

static const Field CHOICE[] = {LIST_OF(MxEffectShaderChoice, shaders, shader_count, int, ONE_INT),
                               PART_OF(MxEffectShaderChoice, index, CALCULATION),
                               {0}};

static const Field PASS[] = {FIELD(MxEffectPass, STRING, name),
                             VARIABLES(MxEffectPass, annotations),
                             PART_OF(MxEffectPass, vertex_shader, CHOICE),
                             PART_OF(MxEffectPass, pixel_shader, CHOICE),
                             STATES(MxEffectPass),
                             {0}};

static const Field TECHNIQUE[] = {FIELD(MxEffectTechnique, STRING, name),
                                  VARIABLES(MxEffectTechnique, annotations),
                                  LIST_OF(MxEffectTechnique, passes, pass_count, MxEffectPass, PASS),
                                  {0}};

static const Field DEFINITION[] = {
    VARIABLES(MxEffectDefinition, parameters),
    LIST_OF(MxEffectDefinition, shaders, shader_count, MxEffectShader, SHADER),
    LIST_OF(MxEffectDefinition, techniques, technique_count, MxEffectTechnique, TECHNIQUE),
    FIELD(MxEffectDefinition, STRING, defines),
    {0}};

// With no data, it only measures.
typedef struct Writer {
    uint8_t *data;
    size_t size;
} Writer;

static void write_bytes(Writer *writer, const void *bytes, size_t size) {
    if (writer->data) memcpy(writer->data + writer->size, bytes, size);
    writer->size += size;
}

static void write_bits(Writer *writer, uint64_t bits, size_t size) {
    for (size_t i = 0; i < size; i++) write_bytes(writer, &(uint8_t){(uint8_t)(bits >> 8 * i)}, 1);
}

static void write_fields(Writer *writer, const Field *fields, const char *object) {
    for (const Field *field = fields; field->kind != END && writer->size <= MX_EFFECT_MAX_FILE_SIZE; field++) {
        const char *place = object + field->offset, *pointer = NULL;
        uint32_t word = 0;
        uint64_t bits = 0;
        if (field->kind == STRING || field->kind == LIST) memcpy(&pointer, place, sizeof pointer);
        if (field->kind == INT) memcpy(&word, place, sizeof word);
        if (field->kind == BOOL) word = *(const bool *)place;
        if (field->kind == STRING) word = pointer ? (uint32_t)strlen(pointer) : UINT32_MAX;
        if (field->kind == LIST) memcpy(&word, object + field->count_offset, sizeof word);
        if (field->kind == DOUBLE) memcpy(&bits, place, sizeof bits);
        if (field->kind == PART)
            write_fields(writer, field->fields, place);
        else
            write_bits(writer, bits | word, field->kind == DOUBLE ? sizeof bits : sizeof word);
        if (field->kind == STRING && pointer) write_bytes(writer, pointer, word);
        for (uint32_t i = 0; field->kind == LIST && i < word; i++)
            write_fields(writer, field->fields, pointer + i * field->item_size);
    }
}

static void write_file(Writer *writer, const MxEffectDefinition *definition) {
    write_bytes(writer, MAGIC, MAGIC_SIZE);
    write_bits(writer, VERSION, sizeof(uint32_t));
    write_fields(writer, DEFINITION, (const char *)definition);
}

bool mx_effect_definition_encode(const MxEffectDefinition *definition, MxBytes *file) {
    if (!MX_NOT_NULL(definition) || !mx_effect_definition_validate(definition)) return false;
    Writer writer = {0};
    write_file(&writer, definition);
    if (writer.size > MX_EFFECT_MAX_FILE_SIZE)
        return mx_error_set("a translated effect has at most %zu bytes", MX_EFFECT_MAX_FILE_SIZE);
    writer = (Writer){.data = mx_alloc(writer.size, 1)};
    if (!writer.data) return false;
    write_file(&writer, definition);
    *file = mx_bytes(writer.data, writer.size);
    return true;
}

bool mx_effect_definition_is_encoded(MxBytes file) {
    return file.size >= MAGIC_SIZE && memcmp(file.data, MAGIC, MAGIC_SIZE) == 0;
}

static void read_fields(MxByteReader *reader, MxArena *arena, const Field *fields, char *object, int depth);

static const char *read_string(MxByteReader *reader, MxArena *arena) {
    uint32_t size = mx_byte_reader_u32(reader);
    if (size == UINT32_MAX) return NULL;
    MxBytes bytes = mx_byte_reader_bytes(reader, size);
    const char *copy =
        reader->failed ? NULL : mx_arena_copy_text(arena, (MxText){(const char *)bytes.data, bytes.size});
    if (!copy) mx_byte_reader_fail(reader, "%s", mx_error());
    return copy;
}

static void read_list(MxByteReader *reader, MxArena *arena, const Field *field, char *object, int depth) {
    uint32_t count = mx_byte_reader_u32(reader);
    if (count == 0 || !mx_byte_reader_require(reader, count, field->item_size > sizeof(double) ? 12 : 4)) return;
    char *items = mx_arena_alloc(arena, count, field->item_size);
    if (!items) mx_byte_reader_fail(reader, "%s", mx_error());
    memcpy(object + field->offset, &items, sizeof items);
    memcpy(object + field->count_offset, &count, sizeof count);
    for (uint32_t i = 0; items && i < count && !reader->failed; i++)
        read_fields(reader, arena, field->fields, items + i * field->item_size, depth + 1);
}

static void read_fields(MxByteReader *reader, MxArena *arena, const Field *fields, char *object, int depth) {
    if (depth > MAX_DEPTH) mx_byte_reader_fail(reader, "annotations are nested");
    for (const Field *field = fields; field->kind != END && !reader->failed; field++) {
        char *place = object + field->offset;
        if (field->kind == INT) memcpy(place, &(uint32_t){mx_byte_reader_u32(reader)}, sizeof(uint32_t));
        if (field->kind == BOOL) *(bool *)place = mx_byte_reader_u32(reader) != 0;
        if (field->kind == DOUBLE) memcpy(place, &(double){mx_byte_reader_f64(reader)}, sizeof(double));
        if (field->kind == STRING) memcpy(place, &(const char *){read_string(reader, arena)}, sizeof(const char *));
        if (field->kind == PART) read_fields(reader, arena, field->fields, place, depth);
        if (field->kind == LIST) read_list(reader, arena, field, object, depth);
    }
}

MxEffectDefinition *mxi_effect_definition_read(MxByteReader *reader, MxArena *arena) {
    mx_byte_reader_bytes(reader, MAGIC_SIZE);
    uint32_t version = mx_byte_reader_u32(reader);
    if (version != VERSION)
        mx_byte_reader_fail(reader, "this translated effect is of version %u; this release reads version %d",
                            (unsigned)version, VERSION);
    MxEffectDefinition *definition = reader->failed ? NULL : mx_arena_alloc(arena, 1, sizeof *definition);
    if (definition) read_fields(reader, arena, DEFINITION, (char *)definition, 0);
    return reader->failed ? NULL : definition;
}
