// Checks a Direct3D 9 shader's instructions and copies them for MojoShader, which trusts what it is given. It gets only
// known instructions with the right operands, registers in range and well-nested flow control, and none of the file's
// own comments.
#include "content/effect/compiled.h"

#include <string.h>

enum {
    VERTEX_SHADER = 0xFFFE,
    PIXEL_SHADER = 0xFFFF,
    MAX_WORDS = 1 << 18,
    ADDED_WORDS = 32, // room for a constant table
    MAX_NESTING = 32,
    PREDICATED = 1 << 28,
    RELATIVE = 1 << 13,
    CENTROID = 4 << 20, // which MojoShader refuses, and which changes only the edges of multisampled triangles
};

// The opcodes and the types of register that need more than the tables say.
enum {
    OP_M4X4 = 20,
    OP_M3X2 = 24,
    OP_CALL = 25,
    OP_CALLNZ = 26,
    OP_LOOP = 27,
    OP_RET = 28,
    OP_ENDLOOP = 29,
    OP_LABEL = 30,
    OP_DCL = 31,
    OP_SINCOS = 37,
    OP_REP = 38,
    OP_ENDREP = 39,
    OP_IF = 40,
    OP_IFC = 41,
    OP_ELSE = 42,
    OP_ENDIF = 43,
    OP_TEXCOORD = 64,
    OP_TEX = 66,
    OP_DEF = 81,
    OP_COMMENT = 0xFFFE,
    OP_END = 0xFFFF,
};

enum {
    TEMP,
    INPUT,
    CONST,
    ADDRESS,
    RASTER_OUT,
    COLOR_VARYING,
    OUTPUT,
    CONST_INT,
    COLOR_OUT,
    DEPTH_OUT,
    SAMPLER,
    CONST_BOOL = 14,
    LOOP,
    MISC = 17,
    PREDICATE = 19,
    TYPE_COUNT,
};

// How many of each type there are in a pixel shader and in a vertex shader. In the first, ADDRESS is a texture
// coordinate.
static const int REGISTER_COUNTS[TYPE_COUNT][2] = {
    [TEMP] = {32, 32},     [INPUT] = {10, 16},       [CONST] = {224, 256}, [ADDRESS] = {8, 1},
    [RASTER_OUT] = {0, 3}, [COLOR_VARYING] = {0, 2}, [OUTPUT] = {0, 12},   [CONST_INT] = {16, 16},
    [COLOR_OUT] = {4, 0},  [DEPTH_OUT] = {1, 0},     [SAMPLER] = {16, 4},  [CONST_BOOL] = {16, 16},
    [LOOP] = {1, 1},       [MISC] = {2, 0},          [PREDICATE] = {1, 1},
};

// The operands of each opcode. D is a destination, S a source, and W a word that is neither. The rest are sources of
// one type: a sampler (T), a bool or a predicate (B), an int (I), and the loop counter (A).
static const char *const OPERANDS[] = {
    "",    "DS",  "DSS", "DSS",  "DSSS", "DSS",  "DS",    "DS",  "DSS",   "DSS",
    "DSS", "DSS", "DSS", "DSS",  "DS",   "DS",   "DS",    "DSS", "DSSS",  "DS",
    "DSS", "DSS", "DSS", "DSS",  "DSS",  "",     "",      "AI",  "",      "",
    "",    "WD",  "DSS", "DSS",  "DSSS", "DS",   "DS",    "DS",  "I",     "",
    "B",   "SS",  "",    "",     "",     "SS",   "DS",    "DW",  "DWWWW", [OP_TEXCOORD] = "DS",
    "D",   "DST", "DS",  "DS",   "DS",   "DS",   "DS",    "DS",  "DS",    "DS",
    NULL,  "DSS", "DS",  "DS",   "DS",   "DSSS", "DWWWW", "DS",  "DS",    "DS",
    "DS",  "DS",  "D",   "DSSS", "DSS",  "DSSS", "DS",    "DS",  "DSTSS", "DSS",
    "DST", "B",
};

typedef struct Checker {
    MxiEffectReader *reader;
    size_t end;
    MxiBytecode result;
    int version; // as 0x0104 for 1.4
    int open[MAX_NESTING], depth;
} Checker;

static uint32_t take(Checker *checker) {
    if (checker->reader->bytes.position + sizeof(uint32_t) > checker->end)
        MXI_EFFECT_FAIL(checker->reader, "a shader is cut short");
    return mxi_effect_word(checker->reader);
}

static void emit(Checker *checker, uint32_t word) {
    if (!checker->reader->bytes.failed) checker->result.words[checker->result.word_count++] = word;
}

static void require(const Checker *checker, bool condition, const char *what) {
    if (!condition) MXI_EFFECT_FAIL(checker->reader, "a shader has %s", what);
}

static int type_of(uint32_t token) {
    return (int)((token >> 28 & 7) | (token >> 8 & 0x18));
}

static int number_of(uint32_t token) {
    return (int)(token & 0x7FF);
}

static bool suits(const Checker *checker, char role, int type) {
    bool is_vertex = checker->result.is_vertex_shader;
    switch (role) {
    case 'T': return type == SAMPLER;
    case 'B': return type == CONST_BOOL || type == PREDICATE;
    case 'I': return type == CONST_INT;
    case 'A': return type == LOOP;
    case 'S':
        return type <= CONST || type == MISC || (type == ADDRESS && !is_vertex) || type == LOOP || type == CONST_INT;
    default: return type != LOOP;
    }
}

static void use_registers(Checker *checker, MxiRegisterSet set, int end) {
    if (end > checker->result.counts[set]) checker->result.counts[set] = end;
}

// A source may stand for several registers in a row: those of a matrix.
static void check_operand(Checker *checker, char role, int span) {
    uint32_t token = take(checker);
    int type = type_of(token), end = number_of(token) + span;
    bool is_vertex = checker->result.is_vertex_shader;
    require(checker, token >> 31 && type < TYPE_COUNT && end <= REGISTER_COUNTS[type][is_vertex],
            "a register that does not exist");
    require(checker, suits(checker, role, type), "an operand of the wrong kind");
    if (type == CONST || type == CONST_INT || type == CONST_BOOL)
        use_registers(checker,
                      type == CONST       ? MXI_REGISTER_SET_FLOAT
                      : type == CONST_INT ? MXI_REGISTER_SET_INT
                                          : MXI_REGISTER_SET_BOOL,
                      end);
    emit(checker, role == 'D' ? token & ~(uint32_t)CENTROID : token);
    if (!(token & RELATIVE)) return;
    checker->result.is_indexed = true;
    require(checker, role == 'S' && type == CONST && is_vertex,
            "relative addressing of something other than a constant");
    if (checker->result.major_version == 1) return;
    uint32_t index = take(checker);
    require(checker, (type_of(index) == ADDRESS || type_of(index) == LOOP) && number_of(index) == 0,
            "an index that is no address register");
    emit(checker, index);
}

static const char *operands_of(const Checker *checker, int opcode) {
    if (opcode == OP_SINCOS && checker->result.major_version < 3) return "DSSS";
    if ((opcode == OP_TEX || opcode == OP_TEXCOORD) && checker->version < 0x0200)
        return checker->version < 0x0104 ? "D" : "DS";
    return opcode < MX_COUNT_OF(OPERANDS) ? OPERANDS[opcode] : NULL;
}

static void check_flow(Checker *checker, int opcode) {
    int innermost = checker->depth > 0 ? checker->open[checker->depth - 1] : 0;
    // The HLSL compiler expands calls in line, and MojoShader stops the program on some that are not.
    require(checker, opcode != OP_CALL && opcode != OP_CALLNZ && opcode != OP_RET && opcode != OP_LABEL,
            "a subroutine, which is not supported");
    if (opcode == OP_ELSE || opcode == OP_ENDIF || opcode == OP_ENDLOOP || opcode == OP_ENDREP) {
        bool is_branch = innermost == OP_IF || innermost == OP_IFC || (innermost == OP_ELSE && opcode == OP_ENDIF);
        require(checker,
                opcode == OP_ENDLOOP  ? innermost == OP_LOOP
                : opcode == OP_ENDREP ? innermost == OP_REP
                                      : is_branch,
                "the end of a block that it has not begun");
        checker->depth -= checker->depth > 0;
    }
    if (opcode != OP_LOOP && opcode != OP_REP && opcode != OP_IF && opcode != OP_IFC && opcode != OP_ELSE) return;
    require(checker, checker->depth < MAX_NESTING, "blocks that are nested too deeply");
    if (checker->depth < MAX_NESTING) checker->open[checker->depth++] = opcode;
}

static void check_declaration(const Checker *checker, int opcode, const uint32_t *words) {
    enum {
        OP_DEFB = 47,
        OP_DEFI = 48,
        USAGE_COUNT = 14
    };
    bool defines = opcode == OP_DEF || opcode == OP_DEFI || opcode == OP_DEFB;
    if (opcode == OP_DCL) {
        require(checker, (words[1] & 0x1F) < USAGE_COUNT, "an unknown usage");
    } else if (defines) {
        require(checker,
                type_of(words[1]) == (opcode == OP_DEF    ? CONST
                                      : opcode == OP_DEFI ? CONST_INT
                                                          : CONST_BOOL),
                "a definition of the wrong kind");
    } else if (operands_of(checker, opcode)[0] == 'D') {
        int type = type_of(words[1]);
        require(checker, type != CONST && type != CONST_INT && type != CONST_BOOL && type != SAMPLER && type != MISC,
                "a result that cannot be written");
    }
}

static void check_instruction(Checker *checker, uint32_t token) {
    static const int MATRIX_ROWS[] = {4, 3, 4, 3, 2};
    MxiBytecode *result = &checker->result;
    int opcode = (int)(token & UINT16_MAX), first = result->word_count;
    const char *operands = operands_of(checker, opcode);
    require(checker, operands != NULL, "an unknown instruction");
    require(checker, !(token & PREDICATED), "a predicated instruction, which MojoShader cannot translate");
    check_flow(checker, opcode);
    emit(checker, token);
    for (int i = 0; operands && operands[i]; i++) {
        if (operands[i] == 'W')
            emit(checker, take(checker));
        else
            check_operand(checker, operands[i],
                          i == 2 && opcode >= OP_M4X4 && opcode <= OP_M3X2 ? MATRIX_ROWS[opcode - OP_M4X4] : 1);
    }
    if (checker->reader->bytes.failed) return;
    int length = result->major_version > 1 ? result->word_count - first - 1 : 0;
    require(checker, (int)(token >> 24 & 0xF) == length, "an instruction of the wrong length");
    check_declaration(checker, opcode, result->words + first);
}

// An index can reach any register, those that the shader defines included, so those go among the uniforms.
static void move_definition(Checker *checker, int first) {
    MxiBytecode *result = &checker->result;
    const uint32_t *words = result->words + first;
    for (int i = 0; i < 4; i++) {
        float value;
        memcpy(&value, &words[2 + i], sizeof value);
        mxi_effect_add_step(checker->reader, &result->defined,
                            (MxEffectStep){.result = 4 * number_of(words[1]) + i, .value = value});
    }
    result->word_count = first;
}

// MojoShader must be told the extent of what is indexed. This table says that all the floats are one array.
static void emit_constant_table(Checker *checker, uint32_t version, int float_count) {
    enum {
        HEADER = 28,
        TYPE = HEADER + 20,
        NAME = TYPE + 16,
        SIZE = NAME + 8
    };
    const uint32_t count = (uint32_t)float_count;
    const uint32_t words[] = {OP_COMMENT | (SIZE / 4 + 1) << 16,
                              0x42415443, // "CTAB"
                              HEADER,
                              NAME,
                              version,
                              1,
                              HEADER,
                              0,
                              NAME, // one entry
                              NAME,
                              MXI_REGISTER_SET_FLOAT,
                              count,
                              TYPE,
                              0, // from register 0
                              MXI_D3D_CLASS_VECTOR | MX_EFFECT_PARAMETER_TYPE_SINGLE << 16,
                              1 | 4 << 16,
                              count,
                              0, // float4[]
                              'c',
                              0};
    for (int i = 0; i < MX_COUNT_OF(words); i++) emit(checker, words[i]);
}

// `indexed_floats` is 0 unless an earlier reading found the shader to be indexed.
static MxiBytecode read_shader(MxiEffectReader *reader, MxiSpan code, int indexed_floats) {
    Checker checker = {.reader = reader, .end = code.start + code.size};
    MxiBytecode *result = &checker.result;
    mx_byte_reader_seek(&reader->bytes, code.start);
    uint32_t version = take(&checker);
    checker.version = (int)(version & UINT16_MAX);
    result->is_vertex_shader = version >> 16 == VERTEX_SHADER;
    result->major_version = checker.version >> 8;
    require(&checker,
            version >> 16 >= VERTEX_SHADER && checker.version >= 0x0100 && checker.version <= 0x0300 &&
                (checker.version & 0xFF) <= 4,
            "a version that is not Direct3D 9's");
    require(&checker, code.size / sizeof version <= MAX_WORDS, "over 1 MiB of code");
    result->words = mxi_effect_alloc(reader, code.size / sizeof version + ADDED_WORDS, sizeof version);
    emit(&checker, version);
    if (indexed_floats > 0) emit_constant_table(&checker, version, indexed_floats);
    for (uint32_t token; (token = take(&checker)) != OP_END && !reader->bytes.failed;) {
        int first = result->word_count;
        if ((token & UINT16_MAX) == OP_COMMENT)
            mx_byte_reader_bytes(&reader->bytes, (token >> 16 & INT16_MAX) * sizeof token);
        else
            check_instruction(&checker, token);
        if (indexed_floats > 0 && (token & UINT16_MAX) == OP_DEF && !reader->bytes.failed)
            move_definition(&checker, first);
    }
    require(&checker, checker.depth == 0, "a block that it does not end");
    emit(&checker, OP_END);
    return *result;
}

MxiBytecode mxi_fx_check_bytecode(MxiEffectReader *reader, MxiSpan code, const MxiConstants *constants) {
    Checker checker = {.reader = reader, .result = read_shader(reader, code, 0)};
    for (int i = 0; i < constants->count; i++) {
        const MxiConstant *constant = &constants->items[i];
        if (constant->set != MXI_REGISTER_SET_SAMPLER)
            use_registers(&checker, constant->set, constant->first_register + constant->register_count);
    }
    int float_count = checker.result.counts[MXI_REGISTER_SET_FLOAT];
    require(&checker, float_count <= MXI_SHADER_FLOAT_REGISTERS, "too many constants");
    if (!checker.result.is_indexed) return checker.result;
    MxiBytecode indexed = read_shader(reader, code, float_count);
    memcpy(indexed.counts, checker.result.counts, sizeof indexed.counts);
    return indexed;
}
