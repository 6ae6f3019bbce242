// Preshaders: what Direct3D's compiler has moved out of a shader because it depends only on parameters. Each vector
// instruction becomes a step for each component.
#include "content/effect/compiled.h"

enum {
    MAX_INPUTS = 8,
    MAX_NUMBER = 4 * MX_EFFECT_MAX_REGISTERS,
    DOT = 0x500,
    DOT_OF_SCALARS = 0x70E, // the first half of its inputs with the second
};

typedef enum Table {
    LITERALS = 1,
    INPUTS = 2,
    FLOAT_OUTPUTS = 4,
    BOOL_OUTPUTS = 5,
    INT_OUTPUTS = 6,
    TEMPORARIES = 7,
    TABLE_COUNT,
} Table;

typedef struct Operand {
    int place;
    int index; // the place of a number that says how many registers to add; -1 if there is none
} Operand;

typedef struct Preshader {
    MxiEffectReader *reader;
    MxEffectCalculation *calculation;
    int firsts[TABLE_COUNT]; // the first number of each table
    int scratch;             // the first of a few numbers that an instruction works in
} Preshader;

// The numbers from `scratch` on.
enum {
    ZERO,
    FOUR,
    OFFSET,
    SUM,
    FIRST_FETCHED,
    SCRATCH_REGISTERS = 2,
};

static const struct {
    int opcode, input_count;
    MxEffectOperation operation;
} OPCODES[] = {
    {0x100, 1, MX_EFFECT_OPERATION_MOVE},
    {0x101, 1, MX_EFFECT_OPERATION_NEGATE},
    {0x103, 1, MX_EFFECT_OPERATION_RECIPROCAL},
    {0x104, 1, MX_EFFECT_OPERATION_FRACTION},
    {0x105, 1, MX_EFFECT_OPERATION_EXP2},
    {0x106, 1, MX_EFFECT_OPERATION_LOG2},
    {0x107, 1, MX_EFFECT_OPERATION_RECIPROCAL_ROOT},
    {0x108, 1, MX_EFFECT_OPERATION_SIN},
    {0x109, 1, MX_EFFECT_OPERATION_COS},
    {0x10A, 1, MX_EFFECT_OPERATION_ASIN},
    {0x10B, 1, MX_EFFECT_OPERATION_ACOS},
    {0x10C, 1, MX_EFFECT_OPERATION_ATAN},
    {0x200, 2, MX_EFFECT_OPERATION_MIN},
    {0x201, 2, MX_EFFECT_OPERATION_MAX},
    {0x202, 2, MX_EFFECT_OPERATION_LESS},
    {0x203, 2, MX_EFFECT_OPERATION_GREATER_EQUAL},
    {0x204, 2, MX_EFFECT_OPERATION_ADD},
    {0x205, 2, MX_EFFECT_OPERATION_MULTIPLY},
    {0x206, 2, MX_EFFECT_OPERATION_ATAN2},
    {0x208, 2, MX_EFFECT_OPERATION_DIVIDE},
    {0x300, 3, MX_EFFECT_OPERATION_SELECT_BY_SIGN},
    {0x301, 3, MX_EFFECT_OPERATION_SELECT},
    {DOT, 2, MX_EFFECT_OPERATION_MULTIPLY_ADD},
    {DOT_OF_SCALARS, 6, MX_EFFECT_OPERATION_MULTIPLY_ADD},
    {DOT_OF_SCALARS, 8, MX_EFFECT_OPERATION_MULTIPLY_ADD},
};

static void add_step(const Preshader *preshader, MxEffectOperation operation, int result, int a, int b, int c) {
    mxi_effect_add_step(preshader->reader, preshader->calculation, (MxEffectStep){operation, result, {a, b, c}, 0});
}

static void add_constant(const Preshader *preshader, int result, double value) {
    mxi_effect_add_step(preshader->reader, preshader->calculation, (MxEffectStep){.result = result, .value = value});
}

static int read_place(const Preshader *preshader) {
    MxiEffectReader *reader = preshader->reader;
    int table = mxi_effect_limit(reader, mxi_effect_word(reader), TABLE_COUNT - 1, "a preshader's table");
    return preshader->firsts[table] +
           mxi_effect_limit(reader, mxi_effect_word(reader), MAX_NUMBER, "a preshader's operand");
}

static Operand read_operand(const Preshader *preshader) {
    MxiEffectReader *reader = preshader->reader;
    Operand operand = {.index = -1};
    if (mxi_effect_limit(reader, mxi_effect_word(reader), 1, "the depth of a preshader's index"))
        operand.index = read_place(preshader);
    operand.place = read_place(preshader);
    return operand;
}

// The place of one component of an input. One that is indexed is first fetched into that scratch number.
static int place_of(const Preshader *preshader, Operand operand, int component, int fetched) {
    if (operand.index < 0) return operand.place + component;
    int scratch = preshader->scratch;
    add_step(preshader, MX_EFFECT_OPERATION_MULTIPLY, scratch + OFFSET, operand.index, scratch + FOUR, 0);
    add_step(preshader, MX_EFFECT_OPERATION_FETCH, scratch + FIRST_FETCHED + fetched, operand.place + component,
             scratch + OFFSET, 0);
    return scratch + FIRST_FETCHED + fetched;
}

// Sums a[i] * b[i] over components or, if `step` is 1, over the operands that follow each.
static void add_dot(const Preshader *preshader, const Operand *a, const Operand *b, int count, int step, int result) {
    int sum = preshader->scratch + SUM;
    for (int i = 0; i < count; i++) {
        int left = place_of(preshader, a[i * step], step ? 0 : i, 0),
            right = place_of(preshader, b[i * step], step ? 0 : i, 1);
        add_step(preshader, MX_EFFECT_OPERATION_MULTIPLY_ADD, i == count - 1 ? result : sum, left, right,
                 i == 0 ? preshader->scratch + ZERO : sum);
    }
}

static void read_instruction(const Preshader *preshader) {
    MxiEffectReader *reader = preshader->reader;
    uint32_t token = mxi_effect_word(reader);
    int opcode = (int)(token >> 20 & 0x7FF),
        width = mxi_effect_limit(reader, token & UINT16_MAX, 4, "a preshader's width");
    bool starts_with_scalar = token >> 31;
    int count = mxi_effect_limit(reader, mxi_effect_word(reader), MAX_INPUTS, "a preshader's count of inputs"),
        found = 0;
    while (found < MX_COUNT_OF(OPCODES) && (OPCODES[found].opcode != opcode || OPCODES[found].input_count != count))
        found++;
    if (found == MX_COUNT_OF(OPCODES))
        MXI_EFFECT_FAIL(reader, "a preshader has the unknown instruction %#x", (unsigned)opcode);
    Operand inputs[MAX_INPUTS] = {0};
    for (int i = 0; i < count; i++) inputs[i] = read_operand(preshader);
    int result = read_operand(preshader).place;
    if (reader->bytes.failed || found == MX_COUNT_OF(OPCODES)) return;
    if (opcode == DOT || opcode == DOT_OF_SCALARS) {
        add_dot(preshader, inputs, inputs + count / 2, opcode == DOT ? width : count / 2, opcode != DOT, result);
        return;
    }
    for (int component = 0; component < width; component++) {
        int places[MAX_INPUTS] = {0};
        for (int i = 0; i < count; i++)
            places[i] = place_of(preshader, inputs[i], i == 0 && starts_with_scalar ? 0 : component, i);
        add_step(preshader, OPCODES[found].operation, result + component, places[0], places[1], places[2]);
    }
}

// The count that a section starts with; 0 if the section is absent.
static int open_section(MxiEffectReader *reader, MxiSpan code, const char *tag) {
    MxiSpan section = mxi_fx_find_comment(reader, code, tag);
    if (section.size == 0 || !mx_byte_reader_seek(&reader->bytes, section.start)) return 0;
    return mxi_effect_limit(reader, mxi_effect_word(reader), (int)(section.size / sizeof(double)),
                            "the size of a preshader");
}

void mxi_fx_read_preshader(MxiEffectReader *reader, MxiSpan code, const int outputs[MXI_REGISTER_SET_SAMPLER],
                           MxEffectCalculation *calculation) {
    Preshader preshader = {.reader = reader, .calculation = calculation, .scratch = 4 * calculation->register_count};
    preshader.firsts[FLOAT_OUTPUTS] = 4 * outputs[MXI_REGISTER_SET_FLOAT];
    preshader.firsts[BOOL_OUTPUTS] = 4 * outputs[MXI_REGISTER_SET_BOOL];
    preshader.firsts[INT_OUTPUTS] = 4 * outputs[MXI_REGISTER_SET_INT];
    calculation->register_count += SCRATCH_REGISTERS;
    add_constant(&preshader, preshader.scratch + FOUR, 4);

    int first_input = calculation->register_count;
    preshader.firsts[INPUTS] = 4 * first_input;
    MxiConstants constants = mxi_fx_read_constants(reader, code);
    for (int i = 0; i < constants.count; i++)
        mxi_fx_load_constant(reader, &constants.items[i], first_input, calculation);

    preshader.firsts[LITERALS] = 4 * calculation->register_count;
    int literal_count = open_section(reader, code, "CLIT");
    for (int i = 0; i < literal_count; i++) {
        double value = mx_byte_reader_f64(&reader->bytes);
        if (value != 0) add_constant(&preshader, preshader.firsts[LITERALS] + i, value);
    }
    calculation->register_count = (preshader.firsts[LITERALS] + literal_count + 3) / 4;

    preshader.firsts[TEMPORARIES] = 4 * calculation->register_count;
    for (int count = open_section(reader, code, "FXLC"); count > 0 && !reader->bytes.failed; count--)
        read_instruction(&preshader);
}
