// The table (CTAB) in a shader's or a preshader's comments that says which registers hold which parameter.
#include <manx/math/math_helper.h>

#include "content/effect/compiled.h"

#include <string.h>

enum {
    COMMENT = 0xFFFE,
    HEADER_BEFORE_COUNT = 12, // its size, its creator and its version
    ENTRY_SIZE = 20,
    MEMBER_SIZE = 8,
};

typedef struct Table {
    MxiEffectReader *reader;
    MxiSpan span;
    MxiConstants constants;
    MxiRegisterSet set; // of the entry being read
    int next, end;      // its registers that are still to be given out
} Table;

MxiSpan mxi_fx_find_comment(MxiEffectReader *reader, MxiSpan code, const char *tag) {
    MxByteReader words = mx_byte_reader(mx_bytes(reader->bytes.bytes.data + code.start, code.size), NULL);
    words.position = code.size < sizeof(uint32_t) ? code.size : sizeof(uint32_t);
    while (mx_byte_reader_remaining(&words) >= sizeof(uint32_t) && mxi_effect_spend(reader, 1)) {
        uint32_t token = mx_byte_reader_u32(&words);
        size_t size = (token >> 16 & INT16_MAX) * sizeof token, start = code.start + words.position;
        if ((token & UINT16_MAX) != COMMENT || size > mx_byte_reader_remaining(&words)) break;
        MxBytes comment = mx_byte_reader_bytes(&words, size);
        if (size > 0 && memcmp(comment.data, tag, sizeof token) == 0)
            return (MxiSpan){start + sizeof token, size - sizeof token};
    }
    return (MxiSpan){0};
}

static void go_to(const Table *table, uint64_t offset) {
    if (offset >= table->span.size) MXI_EFFECT_FAIL(table->reader, "a shader's constant table is damaged");
    mx_byte_reader_seek(&table->reader->bytes, table->span.start + (size_t)offset);
}

static const char *name_at(const Table *table, uint32_t offset) {
    go_to(table, offset);
    return mxi_effect_string(table->reader, mx_byte_reader_bytes(&table->reader->bytes, table->span.size - offset));
}

static void add_constant(Table *table, const char *name, int type, int register_count, bool by_columns) {
    MxiConstant *constant = MXI_EFFECT_ADD(table->reader, table->constants.items, table->constants.count);
    register_count = mx_clamp_int(register_count, 0, table->end - table->next);
    if (constant) *constant = (MxiConstant){name, table->set, table->next, register_count, by_columns, type};
    table->next += register_count;
}

// A shader has registers only up to the last that it reads, so the end of an array or a struct may have none.
static void read_type(Table *table, const char *name, uint32_t offset, int depth) {
    MxiEffectReader *reader = table->reader;
    MxByteReader *bytes = &reader->bytes;
    if (depth > MXI_EFFECT_MAX_NESTING) MXI_EFFECT_FAIL(reader, "structs are nested too deeply");
    go_to(table, offset);
    int class = mx_byte_reader_u16(bytes), type = mx_byte_reader_u16(bytes);
    int rows = mx_byte_reader_u16(bytes) % 5, columns = mx_byte_reader_u16(bytes) % 5; // a struct's are not used
    int element_count = mx_byte_reader_u16(bytes), member_count = mx_byte_reader_u16(bytes);
    uint32_t members = mxi_effect_word(reader);
    if (class < MXI_D3D_CLASS_OBJECT) {
        bool by_columns = class == MXI_D3D_CLASS_MATRIX_COLUMNS;
        int each = table->set == MXI_REGISTER_SET_BOOL ? rows * columns : by_columns ? columns : rows;
        add_constant(table, name, type, each * element_count, by_columns);
        return;
    }
    for (int i = 0; i < element_count && table->next < table->end && mxi_effect_spend(reader, 1); i++) {
        const char *element = element_count > 1 ? mxi_effect_format(reader, "%s[%d]", name, i) : name;
        if (class == MXI_D3D_CLASS_OBJECT) add_constant(table, element, type, 1, false);
        for (int k = 0; k < member_count && table->next < table->end && !bytes->failed; k++) {
            go_to(table, members + (uint64_t)k * MEMBER_SIZE);
            uint32_t member_name = mxi_effect_word(reader), member_type = mxi_effect_word(reader);
            read_type(table, mxi_effect_format(reader, "%s.%s", element, name_at(table, member_name)), member_type,
                      depth + 1);
        }
    }
}

MxiConstants mxi_fx_read_constants(MxiEffectReader *reader, MxiSpan code) {
    Table table = {.reader = reader, .span = mxi_fx_find_comment(reader, code, "CTAB")};
    if (table.span.size == 0) return table.constants;
    go_to(&table, HEADER_BEFORE_COUNT);
    int count = mxi_effect_limit(reader, mxi_effect_word(reader), MX_EFFECT_MAX_PARAMETERS,
                                 "the count of a shader's constants");
    uint32_t entries = mxi_effect_word(reader);
    for (int i = 0; i < count && !reader->bytes.failed; i++) {
        go_to(&table, entries + (uint64_t)i * ENTRY_SIZE);
        uint32_t name = mxi_effect_word(reader);
        table.set = (MxiRegisterSet)mxi_effect_limit(reader, mx_byte_reader_u16(&reader->bytes),
                                                     MXI_REGISTER_SET_SAMPLER, "a register set");
        table.next = mx_byte_reader_u16(&reader->bytes);
        table.end =
            mxi_effect_limit(reader, (uint32_t)table.next + mx_byte_reader_u16(&reader->bytes),
                             table.set == MXI_REGISTER_SET_FLOAT ? MX_EFFECT_MAX_REGISTERS : MXI_SHADER_OTHER_REGISTERS,
                             "the end of a constant's registers");
        mx_byte_reader_u16(&reader->bytes);
        uint32_t type = mxi_effect_word(reader);
        if (!reader->bytes.failed) read_type(&table, name_at(&table, name), type, 0);
    }
    return reader->bytes.failed ? (MxiConstants){0} : table.constants;
}

// The compiler names an element even of an array that has only one, and the table does not tell the two apart.
static int find_parameter(MxiEffectReader *reader, const char *name) {
    int parameter = mxi_effect_find(reader, name), stem = (int)strcspn(name, ".");
    if (parameter < 0)
        parameter = mxi_effect_find(reader, mxi_effect_format(reader, "%.*s[0]%s", stem, name, name + stem));
    if (parameter < 0) MXI_EFFECT_FAIL(reader, "a shader uses a parameter \"%s\" that the effect does not have", name);
    return parameter;
}

void mxi_fx_load_constant(MxiEffectReader *reader, const MxiConstant *constant, int first_register,
                          MxEffectCalculation *calculation) {
    MxEffectLoad load = {find_parameter(reader, constant->name), first_register + constant->first_register,
                         constant->register_count, constant->by_columns};
    if (load.parameter < 0) return;
    const MxEffectVariable *parameter = &reader->definition->parameters.items[load.parameter];
    int length = load.by_columns ? parameter->row_count : parameter->column_count, first = load.first_register;
    // Each bool has a register of its own, so a vector of them is loaded elsewhere and then dealt out.
    bool is_dealt = constant->set == MXI_REGISTER_SET_BOOL && length > 1;
    if (is_dealt) load.first_register = calculation->register_count;
    mxi_effect_add_load(reader, calculation, load);
    for (int i = 0; is_dealt && i < load.register_count; i++)
        mxi_effect_add_step(
            reader, calculation,
            (MxEffectStep){
                MX_EFFECT_OPERATION_MOVE, 4 * (first + i), {4 * (load.first_register + i / length) + i % length}, 0});
}
