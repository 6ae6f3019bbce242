// The types and values of a compiled effect's parameters, annotations and states.
#include "content/effect/compiled.h"

#include <string.h>

typedef struct Type {
    MxEffectVariable variable;
    int class;
    int array_size; // 0 if it is not an array
    struct Type *members;
    int member_count;
} Type;

static void read_type_and_value(MxiFxFile *file, MxiFxValues *values, int depth);

// Goes to where the next word says, and returns the place to come back to.
static size_t follow(MxiFxFile *file) {
    MxByteReader *bytes = &file->reader->bytes;
    int offset = mxi_effect_limit(file->reader, mxi_effect_word(file->reader), (int)bytes->bytes.size, "an offset");
    size_t position = bytes->position;
    mx_byte_reader_seek(bytes, file->base + (size_t)offset);
    return position;
}

const char *mxi_fx_read_name(MxiFxFile *file) {
    MxiEffectReader *reader = file->reader;
    size_t position = follow(file);
    const char *name = mxi_effect_string(reader, mx_byte_reader_bytes(&reader->bytes, mxi_effect_word(reader)));
    mx_byte_reader_seek(&reader->bytes, position);
    return name;
}

static void read_shape(MxiEffectReader *reader, Type *type) {
    int first = mxi_effect_limit(reader, mxi_effect_word(reader), 4, "a count of rows or columns");
    int second = mxi_effect_limit(reader, mxi_effect_word(reader), 4, "a count of rows or columns");
    type->variable.row_count = type->class == MXI_D3D_CLASS_VECTOR ? second : first;
    type->variable.column_count = type->class == MXI_D3D_CLASS_VECTOR ? first : second;
    if (first * second == 0 || type->variable.type < MX_EFFECT_PARAMETER_TYPE_BOOL ||
        type->variable.type > MX_EFFECT_PARAMETER_TYPE_SINGLE)
        MXI_EFFECT_FAIL(reader, "\"%s\" has a damaged type", type->variable.name);
}

static void read_type(MxiFxFile *file, Type *type, int depth) {
    MxiEffectReader *reader = file->reader;
    MxEffectVariable *variable = &type->variable;
    if (depth > MXI_EFFECT_MAX_NESTING) MXI_EFFECT_FAIL(reader, "structs or samplers are nested too deeply");
    variable->type =
        (MxEffectParameterType)mxi_effect_limit(reader, mxi_effect_word(reader), MXI_D3D_TYPE_VERTEX_SHADER, "a type");
    type->class = mxi_effect_limit(reader, mxi_effect_word(reader), MXI_D3D_CLASS_STRUCT, "a class");
    variable->name = mxi_fx_read_name(file);
    const char *semantic = mxi_fx_read_name(file);
    variable->semantic = *semantic ? semantic : NULL;
    type->array_size = mxi_effect_limit(reader, mxi_effect_word(reader), MX_EFFECT_MAX_ELEMENTS, "an array's size");
    variable->element_count = type->array_size > 0 ? type->array_size : 1;
    variable->row_count = variable->column_count = 1;
    if (type->class < MXI_D3D_CLASS_OBJECT) read_shape(reader, type);
    if (type->class == MXI_D3D_CLASS_OBJECT && variable->type < MX_EFFECT_PARAMETER_TYPE_STRING)
        MXI_EFFECT_FAIL(reader, "\"%s\" has a damaged type", variable->name);
    if (type->class != MXI_D3D_CLASS_STRUCT) return;
    type->member_count =
        mxi_effect_limit(reader, mxi_effect_word(reader), MX_EFFECT_MAX_PARAMETERS, "a count of members");
    type->members = mxi_effect_alloc(reader, (size_t)type->member_count, sizeof *type->members);
    for (int i = 0; type->members && i < type->member_count; i++) read_type(file, &type->members[i], depth + 1);
}

static void read_numbers(MxiEffectReader *reader, MxEffectVariable *variable) {
    int count = variable->row_count * variable->column_count * variable->element_count;
    if (!mx_byte_reader_require(&reader->bytes, (size_t)count, sizeof(float))) return;
    double *numbers = mxi_effect_alloc(reader, (size_t)count, sizeof *numbers);
    for (int i = 0; numbers && i < count; i++)
        numbers[i] = variable->type == MX_EFFECT_PARAMETER_TYPE_SINGLE ? (double)mx_byte_reader_f32(&reader->bytes)
                                                                       : mx_byte_reader_i32(&reader->bytes);
    variable->numbers = numbers;
    variable->number_count = count;
}

static MxiFxState *read_states(MxiFxFile *file, int count, int depth) {
    MxiEffectReader *reader = file->reader;
    MxiFxState *states = mxi_effect_alloc(reader, (size_t)count, sizeof *states);
    for (int i = 0; states && i < count && !reader->bytes.failed; i++) {
        states[i].operation = mxi_effect_word(reader);
        states[i].index = mxi_effect_word(reader);
        MxiFxValues values = {0};
        read_type_and_value(file, &values, depth);
        if (values.count == 0) MXI_EFFECT_FAIL(reader, "a state has no value");
        states[i].value = values.items;
    }
    return states;
}

static void read_value(MxiFxFile *file, const Type *type, const char *name, MxiFxValues *values, int depth) {
    MxiEffectReader *reader = file->reader;
    MxiFxValue *value = MXI_EFFECT_ADD(reader, values->items, values->count);
    if (!value) return;
    value->variable = type->variable;
    value->variable.name = name;
    if (type->class != MXI_D3D_CLASS_OBJECT) {
        read_numbers(reader, &value->variable);
    } else if (mxi_fx_is_sampler(value)) {
        value->state_count =
            mxi_effect_limit(reader, mxi_effect_word(reader), MX_EFFECT_STATE_COUNT, "a count of states");
        value->states = read_states(file, value->state_count, depth + 1);
    } else {
        value->objects = mxi_effect_alloc(reader, (size_t)value->variable.element_count, sizeof *value->objects);
        for (int i = 0; value->objects && i < value->variable.element_count; i++)
            value->objects[i] =
                mxi_effect_limit(reader, mxi_effect_word(reader), file->object_count - 1, "an object's index");
    }
}

static void read_parts(MxiFxFile *file, const Type *type, const char *name, MxiFxValues *values, int depth) {
    MxiEffectReader *reader = file->reader;
    bool is_struct = type->class == MXI_D3D_CLASS_STRUCT;
    bool splits = type->array_size > 0 && (is_struct || mxi_fx_is_sampler(&(MxiFxValue){.variable = type->variable}));
    for (int i = 0; i < (splits ? type->array_size : 1) && mxi_effect_spend(reader, 1); i++) {
        const char *element = splits ? mxi_effect_format(reader, "%s[%d]", name, i) : name;
        if (!is_struct) read_value(file, type, element, values, depth);
        for (const Type *member = type->members; is_struct && member < type->members + type->member_count; member++)
            read_parts(file, member, mxi_effect_format(reader, "%s.%s", element, member->variable.name), values, depth);
    }
}

static void read_type_and_value(MxiFxFile *file, MxiFxValues *values, int depth) {
    MxByteReader *bytes = &file->reader->bytes;
    Type type = {0};
    size_t position = follow(file);
    read_type(file, &type, depth);
    mx_byte_reader_seek(bytes, position);
    position = follow(file);
    read_parts(file, &type, type.variable.name, values, depth);
    mx_byte_reader_seek(bytes, position);
}

void mxi_fx_read_values(MxiFxFile *file, MxiFxValues *values) {
    read_type_and_value(file, values, 0);
}

MxiFxState *mxi_fx_read_states(MxiFxFile *file, int count) {
    return read_states(file, count, 0);
}

const MxiFxValue *mxi_fx_find(MxiFxFile *file, const char *name) {
    if (!mxi_effect_spend(file->reader, (size_t)file->parameters.count)) return NULL;
    for (int i = 0; i < file->parameters.count; i++)
        if (strcmp(file->parameters.items[i].variable.name, name) == 0) return &file->parameters.items[i];
    MXI_EFFECT_FAIL(file->reader, "the effect uses a parameter \"%s\" that it does not have", name);
    return NULL;
}
