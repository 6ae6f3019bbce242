// The compiler reads an effect's tokens once, and writes GLSL as it goes. Each function, variable and struct becomes a
// piece of text that lists the pieces it uses, and a shader is the pieces that its entry point reaches. Every name in
// the GLSL is made up, so none of the author's can be a reserved word there.
//
// All memory is in arenas, so a failure leaves by longjmp, and no function here returns one.
#ifndef MANX_KITS_HLSL_COMPILER_H
#define MANX_KITS_HLSL_COMPILER_H

#include <manx/core.h>
#include <manx/graphics/effect_definition.h>
#include <manx/graphics/shader_preprocessor.h>

#include <setjmp.h>
#include <string.h>

enum {
    MXI_HLSL_MAX_ARGUMENTS = 32,
    MXI_HLSL_UNSIZED = -1, // an array whose initialiser gives its length
};

// The numbers are in the order in which operands are promoted.
typedef enum MxiHlslBase {
    MXI_HLSL_VOID,
    MXI_HLSL_BOOL,
    MXI_HLSL_INT,
    MXI_HLSL_FLOAT,
    MXI_HLSL_STRUCT,
    MXI_HLSL_STRING,
    MXI_HLSL_TEXTURE,
    MXI_HLSL_SAMPLER,
    MXI_HLSL_SHADER,
} MxiHlslBase;

typedef struct MxiHlslType {
    MxiHlslBase base;
    int rows, columns; // a vector has one row
    int length;        // of an array, with its two dimensions multiplied; otherwise 0
    int inner_length;  // its second dimension, or 0
    const struct MxiHlslStruct *structure;
    MxEffectParameterType kind; // of a texture or a sampler; TEXTURE if it does not say
} MxiHlslType;

// One component of a value that the CPU can work out.
typedef struct MxiHlslNumber {
    double value;
    int place; // in the calculation being made; 0 for a constant
} MxiHlslNumber;

typedef struct MxiHlslValue {
    MxiHlslType type;
    const char *text;             // in GLSL, which needs no parentheses to be an operand
    const MxiHlslNumber *numbers; // row by row; NULL unless all are known
    bool is_assignable;
    bool is_fetched;                    // an array in the registers, whose text is a function that gives an element
    const char *first_index;            // of a row of a two-dimensional array, whose text is the whole array's
    struct MxiHlslObject *object;       // of a texture or a sampler
    const struct MxiHlslValue *targets; // what assigning to each component changes, for a swizzle across rows
} MxiHlslValue;

typedef struct MxiHlslPiece {
    const char *text;  // NULL for a function that has been declared and not defined
    const char *start; // what it needs done at the start of main, or NULL
    struct MxiHlslPiece **uses;
    int use_count;
    int entered, left; // the number of the shader that last came to it, and that last took it in
    const struct MxiHlslSymbol *uniform;
    struct MxiHlslObject *object;
} MxiHlslPiece;

// A texture, a sampler, or the two together. Only one that is sampled is in the GLSL.
typedef struct MxiHlslObject {
    const char *name; // in GLSL
    MxEffectParameterType kind;
    bool is_sampled, compares;
    MxiHlslPiece *piece;          // NULL for a function's parameter
    int order;                    // of its declaration
    int slot;                     // that its register asks for, or -1
    const MxShaderToken *texture; // the name of the texture parameter, or NULL
    MxEffectStates states;
    struct MxiHlslObject *partner;        // the sampler that a texture is sampled with
    struct MxiHlslObject *combined;       // a list of a texture's pairs with samplers
    struct MxiHlslObject *variant;        // a list of its uses as other kinds of texture, which share its slot
    const struct MxiHlslObject *original; // of a variant; otherwise itself
} MxiHlslObject;

// A struct's member, or a function's parameter or result.
typedef struct MxiHlslField {
    const MxShaderToken *name;
    const char *semantic; // may be NULL
    MxiHlslType type;
    bool is_input, is_output, is_uniform;
    MxiHlslValue variable, initial; // of a parameter; the second has no text if there is no default
} MxiHlslField;

typedef struct MxiHlslStruct {
    const char *name, *glsl_name;
    MxiHlslField *members;
    int member_count, number_count, depth;
    MxiHlslPiece *piece;
} MxiHlslStruct;

typedef struct MxiHlslFunction {
    const char *glsl_name;
    MxiHlslField result, *parameters;
    int parameter_count;
    bool has_return;
    MxiHlslPiece *piece;
} MxiHlslFunction;

typedef enum MxiHlslSymbolKind {
    MXI_HLSL_SYMBOL_VARIABLE,
    MXI_HLSL_SYMBOL_TYPE,
    MXI_HLSL_SYMBOL_FUNCTION,
} MxiHlslSymbolKind;

typedef struct MxiHlslSymbol {
    const char *name;
    MxiHlslSymbolKind kind;
    MxiHlslValue value;
    const MxiHlslNumber *initial; // of a global that may change, if it is known
    MxiHlslPiece *piece;          // of a global
    int first_parameter, parameter_count;
    MxiHlslFunction *function;
    MxEffectShaderChoice shaders;
    struct MxiHlslSymbol *previous;
} MxiHlslSymbol;

// What the expression being read is for, which decides the numbers of a global.
typedef enum MxiHlslPurpose {
    MXI_HLSL_FOR_SHADER,      // it has them only if it is a constant
    MXI_HLSL_FOR_CONSTANT,    // they are its initial ones
    MXI_HLSL_FOR_CALCULATION, // a parameter's are places in the calculation
} MxiHlslPurpose;

typedef struct MxiHlslText {
    char *data;
    size_t size, capacity;
} MxiHlslText;

typedef struct MxiHlslCompiler {
    jmp_buf escape;
    MxArena *arena;
    const char *file_name;
    size_t work;
    int depth, name_count;
    const MxShaderToken *first, *token;
    const MxShaderToken *formula_site; // the author's token, while one of the compiler's own formulas is being read
    MxiHlslSymbol *symbols;            // the newest first
    struct MxiHlslHelper *helpers;
    struct MxiHlslFormula *formulas;

    MxiHlslPiece *piece; // that is being written
    MxiHlslFunction *function;
    int loop_depth;
    MxiHlslPurpose purpose;
    MxEffectCalculation calculation;
    int next_place;
    const char *enumerators; // "NONE=1 CW=2", for a state's value
    bool ends_at_angle;      // a '>' closes the expression

    MxEffectDefinition definition;
    MxiHlslPiece **pieces; // of the shader being put together, in order
    int piece_count, shader_number;
    unsigned reserved_slots; // those that samplers ask for
} MxiHlslCompiler;

// compiler.c: failure, memory, text, tokens, symbols and pieces

// The error is at the token last taken, or at the one given.
_Noreturn void mxi_hlsl_fail(MxiHlslCompiler *c, const char *format, ...) MX_PRINTF(2, 3);
_Noreturn void mxi_hlsl_fail_at(MxiHlslCompiler *c, const MxShaderToken *token, const char *format, ...)
    MX_PRINTF(3, 4);
_Noreturn void mxi_hlsl_fail_expecting(MxiHlslCompiler *c, const char *what);

// Counts bytes made or names compared, and levels of nesting, against their limits. Undo the second with `depth--`.
void mxi_hlsl_spend(MxiHlslCompiler *c, size_t work);
void mxi_hlsl_descend(MxiHlslCompiler *c);

void *mxi_hlsl_alloc(MxiHlslCompiler *c, size_t count, size_t size);
void *mxi_hlsl_append(MxiHlslCompiler *c, void *array, int *count, size_t size);
#define MXI_HLSL_APPEND(c, items, count) \
    mxi_hlsl_append(c, &(items), &(count), sizeof *(items)) // NOLINT(bugprone-sizeof-expression)

const char *mxi_hlsl_format(MxiHlslCompiler *c, const char *format, ...) MX_PRINTF(2, 3);
void mxi_hlsl_put(MxiHlslCompiler *c, MxiHlslText *text, const char *more);
#define MXI_HLSL_PUT(c, text, ...) mxi_hlsl_put(c, text, mxi_hlsl_format(c, __VA_ARGS__))
void mxi_hlsl_put_item(MxiHlslCompiler *c, MxiHlslText *list,
                       const char *item); // after a comma, unless it is the first
const char *mxi_hlsl_text(MxiHlslText text);
const char *mxi_hlsl_new_name(MxiHlslCompiler *c, char letter);

bool mxi_hlsl_is(const MxShaderToken *token, const char *text);
bool mxi_hlsl_is_name(const MxShaderToken *token);
bool mxi_hlsl_equals_any_case(const char *a, const char *b);
bool mxi_hlsl_is_among(const char *word, const char *words); // separated by spaces; in any letter case
const MxShaderToken *mxi_hlsl_take(MxiHlslCompiler *c);      // fails at the end of the text
const MxShaderToken *mxi_hlsl_take_name(MxiHlslCompiler *c);
bool mxi_hlsl_accept(MxiHlslCompiler *c, const char *text);
void mxi_hlsl_expect(MxiHlslCompiler *c, const char *text);
void mxi_hlsl_skip_past(MxiHlslCompiler *c, const char *text);

MxiHlslSymbol *mxi_hlsl_declare(MxiHlslCompiler *c, const char *name, MxiHlslSymbolKind kind, MxiHlslValue value);
MxiHlslSymbol *mxi_hlsl_find(MxiHlslCompiler *c, const char *name); // a variable or a type, or NULL

MxiHlslPiece *mxi_hlsl_new_piece(MxiHlslCompiler *c);
void mxi_hlsl_use(MxiHlslCompiler *c, MxiHlslPiece *piece);

// Uses the declaration `before NAME after`, which is made once, and returns its name: a new one, if that is NULL.
const char *mxi_hlsl_helper(MxiHlslCompiler *c, const char *before, const char *name, const char *after);

// type.c

MxiHlslType mxi_hlsl_type(MxiHlslBase base, int rows, int columns);
bool mxi_hlsl_is_numeric(MxiHlslType type); // a scalar, a vector or a matrix
bool mxi_hlsl_is_scalar(MxiHlslType type);
bool mxi_hlsl_is_object(MxiHlslType type);
bool mxi_hlsl_types_equal(MxiHlslType a, MxiHlslType b);
int mxi_hlsl_number_count(MxiHlslType type);

// A type's parts are its elements, members, rows or components.
int mxi_hlsl_part_count(MxiHlslType type);
MxiHlslType mxi_hlsl_part_type(MxiHlslType type, int index);

const char *mxi_hlsl_type_name(MxiHlslCompiler *c, MxiHlslType type); // as the author knows it
const char *mxi_hlsl_glsl_type(MxiHlslCompiler *c, MxiHlslType type);
const char *mxi_hlsl_glsl_declaration(MxiHlslCompiler *c, MxiHlslType type, const char *name);

// declaration.c

typedef struct MxiHlslModifiers {
    bool is_static, is_const, is_uniform, is_input, is_output;
} MxiHlslModifiers;

bool mxi_hlsl_starts_type(MxiHlslCompiler *c, const MxShaderToken *token); // or its modifiers
MxiHlslModifiers mxi_hlsl_read_modifiers(MxiHlslCompiler *c);
MxiHlslType mxi_hlsl_read_type(MxiHlslCompiler *c);
MxiHlslType mxi_hlsl_read_dimensions(MxiHlslCompiler *c, MxiHlslType type);
const char *mxi_hlsl_read_semantic(MxiHlslCompiler *c, int *slot); // and any register; `slot` may be NULL
MxiHlslField mxi_hlsl_read_field(MxiHlslCompiler *c, MxiHlslType type, int *slot);
MxiHlslValue mxi_hlsl_read_initializer(MxiHlslCompiler *c, MxiHlslType type);
bool mxi_hlsl_accept_typedef(MxiHlslCompiler *c);

// value.c

MxiHlslNumber mxi_hlsl_operate(MxiHlslCompiler *c, MxEffectOperation operation, MxiHlslNumber a, MxiHlslNumber b,
                               MxiHlslNumber third);
MxiHlslValue mxi_hlsl_constant(MxiHlslCompiler *c, MxiHlslBase base, double number);
bool mxi_hlsl_is_constant(MxiHlslValue value);
MxiHlslValue mxi_hlsl_value(MxiHlslCompiler *c, MxiHlslType type, const char *text, const MxiHlslNumber *numbers);
MxiHlslValue mxi_hlsl_assemble(MxiHlslCompiler *c, MxiHlslType type, const MxiHlslValue *parts);
MxiHlslValue mxi_hlsl_temporary(MxiHlslCompiler *c, MxiHlslType type);
MxiHlslValue mxi_hlsl_zero(MxiHlslCompiler *c, MxiHlslType type);

// How poorly an implicit conversion fits, from 0; or -1 if there is none.
int mxi_hlsl_conversion_cost(MxiHlslType from, MxiHlslType to);
MxiHlslValue mxi_hlsl_convert(MxiHlslCompiler *c, MxiHlslValue value, MxiHlslType type);
MxiHlslValue mxi_hlsl_cast(MxiHlslCompiler *c, MxiHlslValue value, MxiHlslType type);

// A value of the type from all the components of the items, in order.
MxiHlslValue mxi_hlsl_construct(MxiHlslCompiler *c, MxiHlslType type, const MxiHlslValue *items, int count);

// access.c

MxiHlslValue mxi_hlsl_part(MxiHlslCompiler *c, MxiHlslValue value, int index);
MxiHlslValue mxi_hlsl_index(MxiHlslCompiler *c, MxiHlslValue value, MxiHlslValue index);
MxiHlslValue mxi_hlsl_member(MxiHlslCompiler *c, MxiHlslValue value, const char *name);

// expression.c

MxiHlslValue mxi_hlsl_read_expression(MxiHlslCompiler *c);
MxiHlslValue mxi_hlsl_read_assignment(MxiHlslCompiler *c); // which a comma ends
MxiHlslValue mxi_hlsl_read_for(MxiHlslCompiler *c, MxiHlslPurpose purpose);
int mxi_hlsl_read_count(MxiHlslCompiler *c, int most);
int mxi_hlsl_read_arguments(MxiHlslCompiler *c, MxiHlslValue arguments[MXI_HLSL_MAX_ARGUMENTS]);
MxiHlslValue mxi_hlsl_assign(MxiHlslCompiler *c, MxiHlslValue target, MxiHlslValue value);

// The value of an expression in the compiler's own HLSL, in which a, b and c are the arguments.
MxiHlslValue mxi_hlsl_evaluate(MxiHlslCompiler *c, const char *formula, const MxiHlslValue *arguments, int count);

// intrinsic.c and matrix.c. An operator is an intrinsic function whose name is its sign.

bool mxi_hlsl_is_intrinsic(const char *name);
MxiHlslValue mxi_hlsl_intrinsic(MxiHlslCompiler *c, const char *name, const MxiHlslValue *arguments, int count);
MxiHlslValue mxi_hlsl_multiply(MxiHlslCompiler *c, MxiHlslValue a, MxiHlslValue b);
MxiHlslValue mxi_hlsl_transpose(MxiHlslCompiler *c, MxiHlslValue matrix);
MxiHlslValue mxi_hlsl_determinant(MxiHlslCompiler *c, MxiHlslValue matrix);

// sampling.c

MxiHlslObject *mxi_hlsl_new_object(MxiHlslCompiler *c, MxiHlslType type, bool is_global);
const char *mxi_hlsl_object_declaration(MxiHlslCompiler *c, const MxiHlslObject *object);
MxiHlslObject *mxi_hlsl_combine(MxiHlslCompiler *c, MxiHlslObject *texture, MxiHlslObject *sampler);

// Notes that it is sampled as that kind, and gives its name.
const char *mxi_hlsl_use_object(MxiHlslCompiler *c, MxiHlslObject *object, MxEffectParameterType kind, bool compares);
bool mxi_hlsl_is_sampling(const char *function);
MxiHlslValue mxi_hlsl_sample(MxiHlslCompiler *c, const char *function, const MxiHlslValue *arguments, int count);
MxiHlslValue mxi_hlsl_sample_method(MxiHlslCompiler *c, MxiHlslValue texture, const char *name,
                                    const MxiHlslValue *arguments, int count);

// function.c and statement.c

void mxi_hlsl_read_function(MxiHlslCompiler *c, MxiHlslType result);
MxiHlslValue mxi_hlsl_call(MxiHlslCompiler *c, const char *name, const MxiHlslValue *arguments, int count);
MxiHlslValue mxi_hlsl_call_function(MxiHlslCompiler *c, const MxiHlslFunction *function, const MxiHlslValue *arguments,
                                    int count);
void mxi_hlsl_skip_attributes(MxiHlslCompiler *c);
void mxi_hlsl_read_block(MxiHlslCompiler *c, MxiHlslText *text);

// global.c and uniform.c

void mxi_hlsl_read_effect(MxiHlslCompiler *c);

// `has_equals`, unless NULL, allows the closing '>' to have run into an '=', and says whether it has.
MxEffectVariables mxi_hlsl_read_annotations(MxiHlslCompiler *c, bool *has_equals);
MxEffectVariable mxi_hlsl_variable(MxiHlslCompiler *c, const char *name, MxiHlslType type,
                                   const MxiHlslNumber *numbers);
MxEffectVariable *mxi_hlsl_add_parameter(MxiHlslCompiler *c, MxiHlslSymbol *symbol); // for a texture or a string

// Gives a global its parameters, and the piece that reads it from the registers.
void mxi_hlsl_add_uniform(MxiHlslCompiler *c, MxiHlslSymbol *symbol, const char *semantic,
                          MxEffectVariables annotations);

// Gives it registers in the shader, and returns the declaration that says which.
const char *mxi_hlsl_place_uniform(MxiHlslCompiler *c, const MxiHlslSymbol *symbol, MxEffectShader *shader);
const MxiHlslNumber *mxi_hlsl_load_uniform(MxiHlslCompiler *c,
                                           const MxiHlslSymbol *symbol); // into the calculation being made

// state.c and technique.c

// Reads an expression, perhaps in angle brackets, that may depend on parameters. `enumerators` may be NULL.
MxEffectState mxi_hlsl_read_state_value(MxiHlslCompiler *c, const char *enumerators, bool is_color);
bool mxi_hlsl_find_enumerator(const char *enumerators, const char *name, int *value);
void mxi_hlsl_read_state(MxiHlslCompiler *c, const MxShaderToken *name, int slot, MxEffectStates *states);
void mxi_hlsl_read_sampler_states(MxiHlslCompiler *c, MxiHlslObject *sampler);
void mxi_hlsl_add_sampler_states(MxiHlslCompiler *c, const MxiHlslObject *sampler, int slot, MxEffectStates *states);
const MxShaderToken *mxi_hlsl_read_reference(MxiHlslCompiler *c); // a name, perhaps in brackets; NULL for NULL
void mxi_hlsl_read_shaders(MxiHlslCompiler *c, MxEffectShaderChoice *choice);
void mxi_hlsl_read_technique(MxiHlslCompiler *c);

// entry.c and shader.c

int mxi_hlsl_read_compile(MxiHlslCompiler *c); // what follows `compile`; gives the shader's place in the definition
int mxi_hlsl_add_shader(MxiHlslCompiler *c, MxEffectShader shader, MxiHlslPiece *main_piece, const char *body);

#endif
