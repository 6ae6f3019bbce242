// MonoGame's compiled effects for OpenGL, versions 3 to 11. Their shaders are already GLSL.
#include "content/effect/reader.h"
#include "graphics/effects/definition.h"

#include <string.h>

enum {
    OLDEST_VERSION = 3,
    NEWEST_VERSION = 11,
    PROFILE_OPENGL = 0,
    PROFILE_VULKAN = 80,
    REGISTER_SIZE = 16,
    NO_SHADER_IN_A_BYTE = 255,
};

typedef struct Entry {
    int parameter, offset;
} Entry;

// The registers of one kind for a shader.
typedef struct Buffer {
    const char *name;
    int register_count;
    Entry *entries;
    int entry_count;
} Buffer;

// What a shader names by the places of parameters, which come after it in the file.
typedef struct Uses {
    MxBytes buffers;
    int textures[MXI_SHADER_OTHER_REGISTERS];
    MxiMojoShader glsl;
} Uses;

// One of the file's parameters is a run of the definition's, since each member of a struct is one.
typedef struct Run {
    int first, end;
} Run;

typedef struct Mgfx {
    MxiEffectReader *reader;
    int version;
    Buffer *buffers;
    MxEffectShader *shaders;
    Uses *uses;
    Run *runs;
    int buffer_count, run_count;
} Mgfx;

// One field of a state object, in the order of the file. A byte goes through XNA's enum.
typedef struct StateField {
    MxEffectStateKind kind; // COUNT for one that is not used
    char form;              // a Byte, a Color, a Float or an Int
} StateField;

#define STATE(kind, form) \
    { MX_EFFECT_STATE_##kind, form }

static const StateField SAMPLER[] = {
    STATE(ADDRESS_U, 'B'),     STATE(ADDRESS_V, 'B'),        STATE(ADDRESS_W, 'B'),
    STATE(COUNT, 'C'),         STATE(MIN_FILTER, 'B'),       STATE(MAX_ANISOTROPY, 'I'),
    STATE(MAX_MIP_LEVEL, 'I'), STATE(MIP_MAP_LOD_BIAS, 'F'), {0}};
static const StateField BLEND[] = {STATE(BLEND_OP_ALPHA, 'B'),
                                   STATE(DEST_BLEND_ALPHA, 'B'),
                                   STATE(SRC_BLEND_ALPHA, 'B'),
                                   STATE(BLEND_FACTOR, 'C'),
                                   STATE(BLEND_OP, 'B'),
                                   STATE(DEST_BLEND, 'B'),
                                   STATE(SRC_BLEND, 'B'),
                                   STATE(COLOR_WRITE_ENABLE, 'B'),
                                   STATE(COLOR_WRITE_ENABLE1, 'B'),
                                   STATE(COLOR_WRITE_ENABLE2, 'B'),
                                   STATE(COLOR_WRITE_ENABLE3, 'B'),
                                   STATE(MULTI_SAMPLE_MASK, 'I'),
                                   {0}};
static const StateField DEPTH[] = {STATE(CCW_STENCIL_Z_FAIL, 'B'),
                                   STATE(CCW_STENCIL_FAIL, 'B'),
                                   STATE(CCW_STENCIL_FUNC, 'B'),
                                   STATE(CCW_STENCIL_PASS, 'B'),
                                   STATE(Z_ENABLE, 'B'),
                                   STATE(Z_FUNC, 'B'),
                                   STATE(Z_WRITE_ENABLE, 'B'),
                                   STATE(STENCIL_REF, 'I'),
                                   STATE(STENCIL_Z_FAIL, 'B'),
                                   STATE(STENCIL_ENABLE, 'B'),
                                   STATE(STENCIL_FAIL, 'B'),
                                   STATE(STENCIL_FUNC, 'B'),
                                   STATE(STENCIL_MASK, 'I'),
                                   STATE(STENCIL_PASS, 'B'),
                                   STATE(STENCIL_WRITE_MASK, 'I'),
                                   STATE(TWO_SIDED_STENCIL_MODE, 'B'),
                                   {0}};
static const StateField RASTERIZER[] = {STATE(CULL_MODE, 'B'),
                                        STATE(DEPTH_BIAS, 'F'),
                                        STATE(FILL_MODE, 'B'),
                                        STATE(MULTI_SAMPLE_ANTIALIAS, 'B'),
                                        STATE(SCISSOR_TEST_ENABLE, 'B'),
                                        STATE(SLOPE_SCALE_DEPTH_BIAS, 'F'),
                                        {0}};

static int read_byte(const Mgfx *file) {
    return mx_byte_reader_u8(&file->reader->bytes);
}

static uint32_t read_7bit(const Mgfx *file) {
    uint32_t value = 0;
    for (int shift = 0, byte = 0x80; byte & 0x80 && shift < 32; shift += 7) {
        byte = read_byte(file);
        value |= (uint32_t)(byte & 0x7F) << shift;
    }
    return value;
}

static const char *read_string(const Mgfx *file) {
    return mxi_effect_string(file->reader, mx_byte_reader_bytes(&file->reader->bytes, read_7bit(file)));
}

// Counts and indices were bytes before version 10.
static uint32_t read_number(const Mgfx *file) {
    return file->version >= 10 ? mxi_effect_word(file->reader) : (uint32_t)read_byte(file);
}

static int read_count(const Mgfx *file, const char *what) {
    return mxi_effect_limit(file->reader, read_number(file), MX_EFFECT_MAX_SHADERS, what);
}

static double read_field(const Mgfx *file, char form) {
    if (form == 'B') return read_byte(file);
    if (form == 'F') return mx_byte_reader_f32(&file->reader->bytes);
    uint32_t word = mxi_effect_word(file->reader);
    return form == 'C' ? (word & 0xFF00FF00) | (word & 0xFF) << 16 | (word >> 16 & 0xFF) : word; // RGBA to D3DCOLOR
}

// False if the file has no such object here.
static bool read_state_object(const Mgfx *file, const StateField *fields, int slot, MxEffectStates *states) {
    if (!read_byte(file)) return false;
    for (const StateField *field = fields; field->form; field++) {
        if (field->kind == MX_EFFECT_STATE_COUNT && file->version < 7) continue; // a sampler's border colour
        double value = read_field(file, field->form);
        // One byte holds all three filters.
        MxEffectStateKind kinds[] = {field->kind, MX_EFFECT_STATE_MAG_FILTER, MX_EFFECT_STATE_MIP_FILTER};
        int count =
            field->kind == MX_EFFECT_STATE_MIN_FILTER ? MX_COUNT_OF(kinds) : field->kind != MX_EFFECT_STATE_COUNT;
        for (int i = 0; i < count; i++)
            mxi_effect_add_state(file->reader, states, kinds[i], slot, mxi_effect_state_value(kinds[i], value));
    }
    return true;
}

static void read_buffer(const Mgfx *file, Buffer *buffer) {
    MxiEffectReader *reader = file->reader;
    buffer->name = read_string(file);
    buffer->register_count = (mx_byte_reader_u16(&reader->bytes) + REGISTER_SIZE - 1) / REGISTER_SIZE;
    buffer->entry_count = read_count(file, "the count of a buffer's parameters");
    buffer->entries = mxi_effect_alloc(reader, (size_t)buffer->entry_count, sizeof *buffer->entries);
    for (int i = 0; buffer->entries && i < buffer->entry_count; i++) {
        buffer->entries[i].parameter = read_count(file, "a parameter's index");
        buffer->entries[i].offset = mx_byte_reader_u16(&reader->bytes);
    }
}

static void read_samplers(const Mgfx *file, MxEffectShader *shader, Uses *uses) {
    static const MxEffectParameterType TYPES[] = {
        MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D, MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE, MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D,
        MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D};
    MxiEffectReader *reader = file->reader;
    int count =
        mxi_effect_limit(reader, (uint32_t)read_byte(file), MXI_SHADER_OTHER_REGISTERS, "the count of samplers");
    for (int i = 0; i < count; i++) {
        MxEffectSampler *sampler = MXI_EFFECT_ADD(reader, shader->samplers, shader->sampler_count);
        if (!sampler) return;
        sampler->type =
            TYPES[mxi_effect_limit(reader, (uint32_t)read_byte(file), MX_COUNT_OF(TYPES) - 1, "a sampler's type")];
        sampler->slot = mxi_effect_slot(shader->is_vertex_shader, read_byte(file));
        if (file->version >= 4) read_byte(file); // the sampler's slot, which in OpenGL is the texture's
        read_state_object(file, SAMPLER, sampler->slot, &shader->states);
        sampler->name = read_string(file);
        uses->textures[i] = read_byte(file);
    }
}

static void read_shader(const Mgfx *file, MxEffectShader *shader, Uses *uses) {
    MxiEffectReader *reader = file->reader;
    MxiMojoShader *glsl = &uses->glsl;
    shader->is_vertex_shader = glsl->is_vertex_shader = read_byte(file);
    for (int i = 0; file->version >= 11 && i < 2; i++) read_string(file); // the source's path and entry point
    size_t size = file->version >= 5 ? mxi_effect_word(reader) : mx_byte_reader_u16(&reader->bytes);
    glsl->text = mxi_effect_string(reader, mx_byte_reader_bytes(&reader->bytes, size));
    read_samplers(file, shader, uses);
    uses->buffers = mx_byte_reader_bytes(&reader->bytes, (size_t)read_byte(file));
    int count = mxi_effect_limit(reader, (uint32_t)read_byte(file), MXI_SHADER_OTHER_REGISTERS, "the count of inputs");
    for (int i = 0; i < count; i++) {
        glsl->inputs[i].name = read_string(file);
        glsl->inputs[i].usage = (MxVertexElementUsage)read_byte(file);
        glsl->inputs[i].usage_index = read_byte(file);
        mx_byte_reader_u16(&reader->bytes);
    }
    glsl->input_count = shader->is_vertex_shader ? count : 0;
}

// MonoGame counts annotations, and keeps none.
static void skip_annotations(const Mgfx *file) {
    read_number(file);
}

static int read_parameter_count(const Mgfx *file) {
    uint32_t count = file->version == 9 ? read_7bit(file) : read_number(file);
    return mxi_effect_limit(file->reader, count, MX_EFFECT_MAX_ELEMENTS, "a count of parameters");
}

// A matrix is stored column by column.
static void read_numbers(const Mgfx *file, MxEffectVariable *variable) {
    int rows = variable->row_count, columns = variable->column_count, first = variable->number_count;
    for (int i = 0; i < rows * columns; i++)
        if (!MXI_EFFECT_ADD(file->reader, variable->numbers, variable->number_count)) return;
    for (int i = 0; i < rows * columns; i++)
        ((double *)variable->numbers)[first + i % rows * columns + i / rows] = mx_byte_reader_f32(&file->reader->bytes);
}

// An element of an array of numbers is added to the array's own variable. Any other has `path` before its name.
static void read_parameter(const Mgfx *file, const char *path, MxEffectVariable *array, int depth) {
    enum {
        CLASS_STRUCT = 4
    };
    MxiEffectReader *reader = file->reader;
    if (depth > 2 * MXI_EFFECT_MAX_NESTING) MXI_EFFECT_FAIL(reader, "structs are nested too deeply");
    bool is_struct = read_byte(file) == CLASS_STRUCT;
    MxEffectVariable read = {.type = (MxEffectParameterType)read_byte(file), .element_count = 1};
    const char *name = read_string(file), *semantic = read_string(file);
    read.name = *path && path[strlen(path) - 1] == ']' ? path : mxi_effect_format(reader, "%s%s", path, name);
    read.semantic = *semantic ? semantic : NULL;
    skip_annotations(file);
    bool is_numeric = !is_struct && mxi_shader_type_is_numeric((MxiShaderType){.base = read.type});
    int rows = read_byte(file), columns = read_byte(file);
    read.row_count = is_numeric ? mxi_effect_limit(reader, (uint32_t)rows, 4, "a count of rows") : 1;
    read.column_count = is_numeric ? mxi_effect_limit(reader, (uint32_t)columns, 4, "a count of columns") : 1;
    int element_count = read_parameter_count(file);
    for (int i = 0; i < element_count && !reader->bytes.failed; i++)
        read_parameter(file, mxi_effect_format(reader, "%s[%d]", read.name, i), is_numeric ? &read : NULL, depth + 1);
    int member_count = read_parameter_count(file);
    for (int i = 0; i < member_count && !reader->bytes.failed; i++)
        read_parameter(file, mxi_effect_format(reader, "%s.", read.name), NULL, depth + 1);
    if (is_numeric && element_count + member_count == 0) read_numbers(file, array ? array : &read);
    if (array || is_struct || (!is_numeric && element_count > 0)) return;
    if (element_count > 0) read.element_count = element_count;
    MxEffectVariables *parameters = &reader->definition->parameters;
    MxEffectVariable *added = MXI_EFFECT_ADD(reader, parameters->items, parameters->count);
    if (added) *added = read;
}

static Run find_run(const Mgfx *file, int parameter) {
    if (parameter < file->run_count) return file->runs[parameter];
    MXI_EFFECT_FAIL(file->reader, "a shader uses parameter %d, of %d", parameter, file->run_count);
    return (Run){0};
}

// Puts the buffer after the registers that the shader already has.
static void add_buffer(const Mgfx *file, const Buffer *buffer, MxEffectShader *shader) {
    int end = shader->uniform_count + buffer->register_count;
    for (const Entry *entry = buffer->entries; entry < buffer->entries + buffer->entry_count; entry++) {
        int first = shader->uniform_count + entry->offset / REGISTER_SIZE;
        // A parameter has only the registers that the shader reads, and the next one may follow at once.
        int limit = entry + 1 < buffer->entries + buffer->entry_count && entry[1].offset > entry->offset
                        ? mx_clamp_int(shader->uniform_count + entry[1].offset / REGISTER_SIZE, 0, end)
                        : end;
        for (Run run = find_run(file, entry->parameter);
             run.first < run.end && first < limit && !file->reader->bytes.failed; run.first++) {
            const MxEffectVariable *variable = &file->reader->definition->parameters.items[run.first];
            bool is_matrix = variable->row_count > 1;
            int count =
                mx_clamp_int(variable->element_count * (is_matrix ? variable->column_count : 1), 0, limit - first);
            mxi_effect_add_load(file->reader, &shader->calculation, (MxEffectLoad){run.first, first, count, is_matrix});
            first += count;
        }
    }
    shader->uniform_count = shader->calculation.register_count = end;
}

static void finish_shader(const Mgfx *file, MxEffectShader *shader, Uses *uses) {
    static const char *const KINDS[] = {"_uniforms_vec4", "_uniforms_ivec4", "_uniforms_bool"};
    MxiEffectReader *reader = file->reader;
    int firsts[MX_COUNT_OF(KINDS)];
    for (int kind = 0; kind < MX_COUNT_OF(KINDS); kind++) {
        firsts[kind] = shader->uniform_count;
        for (size_t i = 0; i < uses->buffers.size; i++) {
            int index = mxi_effect_limit(reader, uses->buffers.data[i], file->buffer_count - 1, "a buffer's index");
            if (!reader->bytes.failed && strstr(file->buffers[index].name, KINDS[kind]))
                add_buffer(file, &file->buffers[index], shader);
        }
    }
    for (int i = 0; i < shader->sampler_count; i++)
        mxi_effect_add_state(reader, &shader->states, MX_EFFECT_STATE_TEXTURE, shader->samplers[i].slot,
                             find_run(file, uses->textures[i]).first);
    uses->glsl.first_int = firsts[1];
    uses->glsl.first_bool = firsts[2];
    shader->source = mxi_rewrite_mojo_glsl(reader, &uses->glsl);
}

static void read_choice(const Mgfx *file, MxEffectShaderChoice *choice) {
    uint32_t index = read_number(file);
    if (file->version >= 10 ? index > INT32_MAX : index == NO_SHADER_IN_A_BYTE) return;
    int *added = MXI_EFFECT_ADD(file->reader, choice->shaders, choice->shader_count);
    if (added) *added = (int)index;
}

static void read_technique(const Mgfx *file, MxEffectTechnique *technique) {
    MxiEffectReader *reader = file->reader;
    technique->name = read_string(file);
    skip_annotations(file);
    for (int count = read_count(file, "the count of passes"); count > 0; count--) {
        MxEffectPass *pass = MXI_EFFECT_ADD(reader, technique->passes, technique->pass_count);
        if (!pass) return;
        pass->name = read_string(file);
        skip_annotations(file);
        read_choice(file, &pass->vertex_shader);
        read_choice(file, &pass->pixel_shader);
        if (read_state_object(file, BLEND, 0, &pass->states))
            mxi_effect_add_state(reader, &pass->states, MX_EFFECT_STATE_SEPARATE_ALPHA_BLEND_ENABLE, 0, true);
        read_state_object(file, DEPTH, 0, &pass->states);
        read_state_object(file, RASTERIZER, 0, &pass->states);
    }
}

static void read_header(Mgfx *file) {
    MxiEffectReader *reader = file->reader;
    mxi_effect_word(reader);
    file->version = read_byte(file);
    int profile = read_byte(file);
    if (file->version < OLDEST_VERSION || file->version > NEWEST_VERSION)
        MXI_EFFECT_FAIL(reader, "this MonoGame effect is of version %d; versions %d to %d can be read", file->version,
                        OLDEST_VERSION, NEWEST_VERSION);
    if (profile != PROFILE_OPENGL)
        MXI_EFFECT_FAIL(reader, "this MonoGame effect was built for %s; build it for DesktopGL, or load its .fx source",
                        profile <= 2                ? "DirectX"
                        : profile == PROFILE_VULKAN ? "Vulkan"
                                                    : "a console");
    if (file->version >= 6) mxi_effect_word(reader); // a key for MonoGame's cache
}

void mxi_read_mgfx(MxiEffectReader *reader) {
    MxEffectDefinition *definition = reader->definition;
    Mgfx file = {.reader = reader};
    read_header(&file);
    file.buffer_count = read_count(&file, "the count of buffers");
    file.buffers = mxi_effect_alloc(reader, (size_t)file.buffer_count, sizeof *file.buffers);
    for (int i = 0; file.buffers && i < file.buffer_count; i++) read_buffer(&file, &file.buffers[i]);
    definition->shader_count = read_count(&file, "the count of shaders");
    definition->shaders = file.shaders =
        mxi_effect_alloc(reader, (size_t)definition->shader_count, sizeof *file.shaders);
    file.uses = mxi_effect_alloc(reader, (size_t)definition->shader_count, sizeof *file.uses);
    for (int i = 0; file.uses && i < definition->shader_count; i++) read_shader(&file, &file.shaders[i], &file.uses[i]);
    for (int count = read_parameter_count(&file); count > 0; count--) {
        Run *run = MXI_EFFECT_ADD(reader, file.runs, file.run_count);
        if (!run) return;
        run->first = definition->parameters.count;
        read_parameter(&file, "", NULL, 0);
        run->end = definition->parameters.count;
    }
    for (int i = 0; !reader->bytes.failed && i < definition->shader_count; i++)
        finish_shader(&file, &file.shaders[i], &file.uses[i]);
    for (int count = read_count(&file, "the count of techniques"); count > 0; count--) {
        MxEffectTechnique *technique = MXI_EFFECT_ADD(reader, definition->techniques, definition->technique_count);
        if (technique) read_technique(&file, technique);
    }
}
