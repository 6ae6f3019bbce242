// A compiled effect's tables: parameters, techniques, and the resources that give states their shaders and expressions.
#include <manx/core/log.h>

#include "content/effect/compiled.h"

enum {
    STATE_VERTEX_SHADER = 146,
    STATE_PIXEL_SHADER = 147,
    STATE_BORDER_COLOR = 168, // which matters only to an address mode that is warned of
    STATE_SAMPLER = 178,
    FIRST_VERTEX_SAMPLER = 257, // D3DVERTEXTEXTURESAMPLER0
};

typedef struct Pass {
    const char *name;
    MxiFxValues annotations;
    MxiFxState *states;
    int state_count;
} Pass;

typedef struct Technique {
    const char *name;
    MxiFxValues annotations;
    Pass *passes;
    int pass_count;
} Technique;

// One of the file's parameters, which is a run of its values.
typedef struct Parameter {
    int first, end;
    MxiFxValues annotations;
} Parameter;

typedef struct Tables {
    MxiFxFile file;
    Parameter *parameters;
    Technique *techniques;
    int parameter_count, technique_count;
} Tables;

static int read_count(MxiEffectReader *reader, const char *what) {
    return mxi_effect_limit(reader, mxi_effect_word(reader), MX_EFFECT_MAX_PARAMETERS, what);
}

static MxiFxValues read_annotations(MxiFxFile *file, int count) {
    MxiFxValues annotations = {0};
    for (int i = 0; i < count; i++) mxi_fx_read_values(file, &annotations);
    return annotations;
}

static void read_parameter(MxiFxFile *file, Parameter *parameter) {
    parameter->first = file->parameters.count;
    mxi_fx_read_values(file, &file->parameters);
    parameter->end = file->parameters.count;
    mxi_effect_word(file->reader); // flags, such as `shared`, which XNA 4.0 ignores
    parameter->annotations = read_annotations(file, read_count(file->reader, "a count of annotations"));
}

static void read_technique(MxiFxFile *file, Technique *technique) {
    MxiEffectReader *reader = file->reader;
    technique->name = mxi_fx_read_name(file);
    int annotation_count = read_count(reader, "a count of annotations");
    technique->pass_count = read_count(reader, "a count of passes");
    technique->annotations = read_annotations(file, annotation_count);
    technique->passes = mxi_effect_alloc(reader, (size_t)technique->pass_count, sizeof *technique->passes);
    for (int i = 0; technique->passes && i < technique->pass_count; i++) {
        Pass *pass = &technique->passes[i];
        pass->name = mxi_fx_read_name(file);
        annotation_count = read_count(reader, "a count of annotations");
        pass->state_count = read_count(reader, "a count of states");
        pass->annotations = read_annotations(file, annotation_count);
        pass->states = mxi_fx_read_states(file, pass->state_count);
    }
}

// A size, and then that many bytes, padded to whole words.
static MxiSpan read_span(MxiEffectReader *reader) {
    MxiSpan span = {.size = mxi_effect_word(reader)};
    span.start = reader->bytes.position;
    mx_byte_reader_bytes(&reader->bytes, span.size);
    mx_byte_reader_bytes(&reader->bytes, (4 - span.size % 4) % 4);
    return reader->bytes.failed ? (MxiSpan){0} : span;
}

// The state that a resource is for: of a pass, or of a sampler. NULL if there is none.
static MxiFxState *read_owner(const Tables *tables) {
    MxiEffectReader *reader = tables->file.reader;
    uint32_t technique = mxi_effect_word(reader), index = mxi_effect_word(reader);
    uint32_t element = mxi_effect_word(reader), state = mxi_effect_word(reader);
    if (reader->bytes.failed) return NULL;
    if (technique < (uint32_t)tables->technique_count && index < (uint32_t)tables->techniques[technique].pass_count) {
        const Pass *pass = &tables->techniques[technique].passes[index];
        return state < (uint32_t)pass->state_count ? &pass->states[state] : NULL;
    }
    if (technique != UINT32_MAX || index >= (uint32_t)tables->parameter_count) return NULL;
    const Parameter *parameter = &tables->parameters[index];
    if (element == UINT32_MAX) element = 0;
    if (element >= (uint32_t)(parameter->end - parameter->first)) return NULL;
    const MxiFxValue *sampler = &tables->file.parameters.items[parameter->first + (int)element];
    return state < (uint32_t)sampler->state_count ? &sampler->states[state] : NULL;
}

static void read_resources(const Tables *tables) {
    MxiEffectReader *reader = tables->file.reader;
    uint32_t object_count = mxi_effect_word(reader), resource_count = mxi_effect_word(reader);
    for (uint32_t i = 0; i < object_count && !reader->bytes.failed; i++) {
        int index =
            mxi_effect_limit(reader, mxi_effect_word(reader), tables->file.object_count - 1, "an object's index");
        MxiSpan data = read_span(reader);
        if (!reader->bytes.failed) tables->file.objects[index].data = data;
    }
    for (uint32_t i = 0; i < resource_count && !reader->bytes.failed; i++) {
        MxiFxState *state = read_owner(tables);
        if (!state) {
            MXI_EFFECT_FAIL(reader, "a shader or an expression belongs to no state");
            return;
        }
        state->usage = (MxiResourceUsage)mxi_effect_limit(reader, mxi_effect_word(reader), MXI_RESOURCE_SELECTION,
                                                          "a resource's usage");
        state->resource = read_span(reader);
    }
}

static void read_tables(Tables *tables) {
    MxiFxFile *file = &tables->file;
    MxiEffectReader *reader = file->reader;
    mxi_effect_word(reader);
    file->base = reader->bytes.position + sizeof(uint32_t);
    mx_byte_reader_bytes(&reader->bytes, mxi_effect_word(reader));
    tables->parameter_count = read_count(reader, "the count of parameters");
    tables->technique_count = read_count(reader, "the count of techniques");
    mxi_effect_word(reader);
    file->object_count =
        mxi_effect_limit(reader, mxi_effect_word(reader), (int)reader->bytes.bytes.size / 4, "the count of objects");
    file->objects = mxi_effect_alloc(reader, (size_t)file->object_count, sizeof *file->objects);
    tables->parameters = mxi_effect_alloc(reader, (size_t)tables->parameter_count, sizeof *tables->parameters);
    tables->techniques = mxi_effect_alloc(reader, (size_t)tables->technique_count, sizeof *tables->techniques);
    for (int i = 0; !reader->bytes.failed && i < tables->parameter_count; i++)
        read_parameter(file, &tables->parameters[i]);
    for (int i = 0; !reader->bytes.failed && i < tables->technique_count; i++)
        read_technique(file, &tables->techniques[i]);
    read_resources(tables);
}

static const char *text_of(MxiEffectReader *reader, MxiSpan span) {
    return mxi_effect_string(reader, mx_bytes(reader->bytes.bytes.data + span.start, span.size));
}

// As in XNA, samplers and shaders are not among the variables that a game sees. NULL for those.
static MxEffectVariable *add_variable(MxiFxFile *file, const MxiFxValue *value, MxEffectVariables *variables) {
    if (value->variable.type > MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE) return NULL;
    MxEffectVariable *variable = MXI_EFFECT_ADD(file->reader, variables->items, variables->count);
    if (!variable) return NULL;
    *variable = value->variable;
    if (variable->type == MX_EFFECT_PARAMETER_TYPE_STRING)
        variable->text = text_of(file->reader, file->objects[value->objects[0]].data);
    return variable;
}

static MxEffectVariables list_annotations(MxiFxFile *file, MxiFxValues values) {
    MxEffectVariables annotations = {0};
    for (int i = 0; i < values.count; i++) add_variable(file, &values.items[i], &annotations);
    return annotations;
}

static void add_parameters(Tables *tables) {
    MxiFxFile *file = &tables->file;
    for (const Parameter *parameter = tables->parameters; parameter < tables->parameters + tables->parameter_count;
         parameter++) {
        MxEffectVariables annotations = list_annotations(file, parameter->annotations);
        for (int i = parameter->first; i < parameter->end; i++) {
            MxEffectVariable *added =
                add_variable(file, &file->parameters.items[i], &file->reader->definition->parameters);
            if (added) added->annotations = annotations;
        }
    }
}

static MxEffectCalculation read_expression(MxiEffectReader *reader, MxiSpan code) {
    MxEffectCalculation calculation = {.register_count = 1};
    mxi_fx_read_preshader(reader, code, (const int[MXI_REGISTER_SET_SAMPLER]){0}, &calculation);
    return calculation;
}

// A colour may be given as four floats.
static double constant_of(const MxiFxState *state) {
    const MxEffectVariable *value = &state->value->variable;
    if (value->number_count == 0) return 0;
    if (state->operation != MX_EFFECT_STATE_BLEND_FACTOR || value->number_count < 4) return value->numbers[0];
    static const double PLACES[] = {1 << 16, 1 << 8, 1, 1 << 24};
    double packed = 0;
    for (int i = 0; i < MX_COUNT_OF(PLACES); i++)
        packed += round(fmin(fmax(value->numbers[i], 0), 1) * UINT8_MAX) * PLACES[i];
    return packed;
}

static void add_state(MxiFxFile *file, const MxiFxState *read, int slot, MxEffectStates *states) {
    MxiEffectReader *reader = file->reader;
    MxEffectState state = {.kind = (MxEffectStateKind)read->operation, .slot = slot, .value = constant_of(read)};
    bool is_texture = state.kind == MX_EFFECT_STATE_TEXTURE;
    if (!mx_effect_state_name(state.kind) || read->usage == MXI_RESOURCE_SELECTION) {
        if (read->operation != STATE_BORDER_COLOR && (state.value != 0 || read->resource.size > 0))
            mx_log(MX_LOG_LEVEL_WARNING, "%s: XNA 4.0 has no use for Direct3D's effect state %u, which is ignored",
                   reader->bytes.name, (unsigned)read->operation);
        return;
    }
    if (read->usage == MXI_RESOURCE_NAME) {
        int parameter = mxi_effect_find(reader, text_of(reader, read->resource));
        state.value = parameter;
        if (!is_texture) mxi_effect_add_load(reader, &state.calculation, (MxEffectLoad){parameter, 0, 1, false});
    } else if (is_texture) {
        return;
    } else if (read->resource.size > 0) {
        state.calculation = read_expression(reader, read->resource);
    }
    MxEffectState *added = MXI_EFFECT_ADD(reader, states->items, states->count);
    if (added) *added = state;
}

void mxi_fx_add_sampler_states(MxiFxFile *file, const MxiFxValue *sampler, int slot, MxEffectStates *states) {
    for (int i = 0; sampler && i < sampler->state_count && !file->reader->bytes.failed; i++)
        add_state(file, &sampler->states[i], slot, states);
}

static void choose_shader(MxiEffectReader *reader, MxEffectShaderChoice *choice, int shader) {
    int *added = MXI_EFFECT_ADD(reader, choice->shaders, choice->shader_count);
    if (added) *added = shader;
}

// Adds each element of a shader parameter, up to the first that is NULL.
static void choose_among(MxiFxFile *file, const MxiFxValue *shaders, MxEffectShaderChoice *choice) {
    for (int i = 0; shaders && shaders->objects && i < shaders->variable.element_count; i++) {
        MxiFxObject *object = &file->objects[shaders->objects[i]];
        if (object->data.size == 0) return;
        if (!object->shader) object->shader = mxi_fx_add_shader(file, object->data) + 1;
        choose_shader(file->reader, choice, object->shader - 1);
    }
}

static MxEffectShaderChoice read_choice(MxiFxFile *file, const MxiFxState *state) {
    MxiEffectReader *reader = file->reader;
    MxEffectShaderChoice choice = {0};
    MxiSpan resource = state->resource;
    if (resource.size == 0) {
        choose_among(file, state->value, &choice);
    } else if (state->usage == MXI_RESOURCE_CODE) {
        choose_shader(reader, &choice, mxi_fx_add_shader(file, resource));
    } else if (state->usage == MXI_RESOURCE_NAME) {
        choose_among(file, mxi_fx_find(file, text_of(reader, resource)), &choice);
    } else {
        mx_byte_reader_seek(&reader->bytes, resource.start);
        MxiSpan name = read_span(reader);
        size_t used = reader->bytes.position - resource.start;
        choice.index =
            read_expression(reader, (MxiSpan){resource.start + used, used < resource.size ? resource.size - used : 0});
        choose_among(file, mxi_fx_find(file, text_of(reader, name)), &choice);
    }
    return choice;
}

static void add_pass(MxiFxFile *file, const Pass *read, MxEffectPass *pass) {
    pass->name = read->name;
    pass->annotations = list_annotations(file, read->annotations);
    for (int i = 0; i < read->state_count && !file->reader->bytes.failed; i++) {
        const MxiFxState *state = &read->states[i];
        int index = state->operation >= MX_EFFECT_STATE_TEXTURE ? (int)(state->index & UINT16_MAX) : 0;
        int slot = index >= FIRST_VERTEX_SAMPLER ? mxi_effect_slot(true, index - FIRST_VERTEX_SAMPLER) : index;
        if (state->operation == STATE_VERTEX_SHADER)
            pass->vertex_shader = read_choice(file, state);
        else if (state->operation == STATE_PIXEL_SHADER)
            pass->pixel_shader = read_choice(file, state);
        else if (state->operation != STATE_SAMPLER)
            add_state(file, state, slot, &pass->states);
        else if (state->usage == MXI_RESOURCE_NAME)
            mxi_fx_add_sampler_states(file, mxi_fx_find(file, text_of(file->reader, state->resource)), slot,
                                      &pass->states);
        else
            mxi_fx_add_sampler_states(file, state->value, slot, &pass->states);
    }
}

void mxi_read_compiled_effect(MxiEffectReader *reader) {
    Tables tables = {.file.reader = reader};
    read_tables(&tables);
    if (reader->bytes.failed) return;
    add_parameters(&tables);
    MxEffectDefinition *definition = reader->definition;
    for (const Technique *read = tables.techniques; read < tables.techniques + tables.technique_count; read++) {
        MxEffectTechnique *technique = MXI_EFFECT_ADD(reader, definition->techniques, definition->technique_count);
        if (!technique) return;
        *technique =
            (MxEffectTechnique){.name = read->name, .annotations = list_annotations(&tables.file, read->annotations)};
        for (int i = 0; i < read->pass_count; i++) {
            MxEffectPass *pass = MXI_EFFECT_ADD(reader, technique->passes, technique->pass_count);
            if (pass) add_pass(&tables.file, &read->passes[i], pass);
        }
    }
}
