// Connects a linked program's inputs and uniforms to its description.
#include "graphics/gl/context.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include "graphics/glsl/glsl.h"

#include <stdio.h>
#include <string.h>

typedef struct Variable {
    char name[MXI_MAX_SHADER_NAME];         // as the driver has it; an array's has no "[0]"
    char authors_name[MXI_MAX_SHADER_NAME]; // as it was before translation
    GLenum type;
    GLint element_count;
} Variable;

typedef void GL_CALL Describer(GLuint, GLuint, GLsizei, GLsizei *, GLint *, GLenum *, GLchar *);

static Variable describe_variable(const MxiGpuProgram *program, int index, Describer *describe) {
    Variable variable = {0};
    GLsizei length = 0;
    describe(program->object, (GLuint)index, sizeof variable.name, &length, &variable.element_count, &variable.type,
             variable.name);
    if (length > 3 && strcmp(variable.name + length - 3, "[0]") == 0) variable.name[length - 3] = '\0';
    const size_t prefix = strlen(MXI_GLSL_RESERVED_PREFIX);
    char *to = variable.authors_name;
    for (const char *from = variable.name; *from; *to++ = *from++)
        if (strncmp(from, MXI_GLSL_RESERVED_PREFIX, prefix) == 0 && from[prefix]) from += prefix;
    return variable;
}

// Reads a name such as "Normal" or "TextureCoordinate1".
static bool parse_input_name(const char *name, MxiGpuInput *input) {
    for (MxVertexElementUsage usage = 0; mx_vertex_element_usage_name(usage); usage++) {
        size_t length = strlen(mx_vertex_element_usage_name(usage));
        *input = (MxiGpuInput){.usage = usage};
        if (strncmp(name, mx_vertex_element_usage_name(usage), length) == 0 &&
            (name[length] == '\0' ||
             (mx_text_parse_int(mx_text(name + length), &input->usage_index) && input->usage_index <= UINT8_MAX)))
            return true;
    }
    return false;
}

// The attributes that an input of the type takes; 0 if it is not of floats, or is a matrix that is not square.
static int count_attributes(GLenum type) {
    if (type >= GL_FLOAT_MAT2 && type <= GL_FLOAT_MAT4) return (int)(type - GL_FLOAT_MAT2) + 2;
    return type == GL_FLOAT || (type >= GL_FLOAT_VEC2 && type <= GL_FLOAT_VEC4);
}

static bool add_input(MxiGpuProgram *program, const Variable *variable, int location) {
    MxiGpuInput input;
    if (!parse_input_name(variable->name, &input))
        return mx_error_set("the vertex input \"%s\" must be named for a usage, such as Position, Normal, Color or "
                            "TextureCoordinate1",
                            variable->authors_name);
    int count = count_attributes(variable->type) * variable->element_count;
    if (count == 0)
        return mx_error_set("the vertex input \"%s\" must be a float, a vec or a square mat", variable->name);
    if (location + count > MXI_GL_MAX_ATTRIBUTES || program->input_count + count > MXI_GL_MAX_ATTRIBUTES)
        return mx_error_set("a vertex shader has at most %d inputs", MXI_GL_MAX_ATTRIBUTES);
    // A matrix or an array takes consecutive usage indices.
    for (int i = 0; i < count; i++, input.usage_index++) {
        program->input_locations[program->input_count] = (GLuint)(location + i);
        program->inputs[program->input_count++] = input;
    }
    return true;
}

static bool connect_inputs(MxiGpu *gpu, MxiGpuProgram *program) {
    for (int i = 0, count = mxi_gl_program_integer(gpu, program, GL_ACTIVE_ATTRIBUTES); i < count; i++) {
        Variable variable = describe_variable(program, i, gpu->GetActiveAttrib);
        int location = gpu->GetAttribLocation(program->object, variable.name); // gl_VertexID and its kin have none
        if (location >= 0 && !add_input(program, &variable, location)) return false;
    }
    return true;
}

static void choose_setter(const MxiGpu *gpu, MxiGlUniform *uniform, MxiShaderType type) {
    const MxiGlUniform by_columns[] = {
        {.set_floats = gpu->Uniform1fv, .set_ints = gpu->Uniform1iv},
        {.set_floats = gpu->Uniform2fv, .set_ints = gpu->Uniform2iv, .set_matrices = gpu->UniformMatrix2fv},
        {.set_floats = gpu->Uniform3fv, .set_ints = gpu->Uniform3iv, .set_matrices = gpu->UniformMatrix3fv},
        {.set_floats = gpu->Uniform4fv, .set_ints = gpu->Uniform4iv, .set_matrices = gpu->UniformMatrix4fv},
    };
    const MxiGlUniform *setters = &by_columns[type.columns - 1];
    if (type.rows > 1)
        uniform->set_matrices = setters->set_matrices;
    else if (type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE)
        uniform->set_floats = setters->set_floats;
    else
        uniform->set_ints = setters->set_ints;
}

static void connect_sampler(MxiGpu *gpu, MxiGpuProgram *program, const MxiGpuUniform *sampler, GLint location) {
    gpu->Uniform1iv(location, 1, &sampler->slot);
    if (!gpu->is_es || strpbrk(sampler->name, ".[")) return;
    char name[MXI_MAX_SHADER_NAME + sizeof MXI_GLSL_SAMPLING_PREFIX];
    snprintf(name, sizeof name, MXI_GLSL_SAMPLING_PREFIX "%s", sampler->name);
    MxiGlSampling sampling = {.slot = sampler->slot, .location = gpu->GetUniformLocation(program->object, name)};
    if (sampling.location >= 0 && program->sampling_count < MX_MAX_TEXTURE_SLOTS)
        program->samplings[program->sampling_count++] = sampling;
}

// Its place in the description, or -1.
static int find_uniform(const MxiGpuProgramDesc *desc, const char *name, bool is_block) {
    for (int i = 0; i < desc->uniform_count; i++)
        if (mxi_shader_type_is_block(desc->uniforms[i].type) == is_block && strcmp(desc->uniforms[i].name, name) == 0)
            return i;
    return -1;
}

static bool connect_uniform(MxiGpu *gpu, MxiGpuProgram *program, const MxiGpuProgramDesc *desc,
                            const Variable *variable) {
    const char *name = variable->authors_name;
    int index = find_uniform(desc, name, false);
    if (index < 0)
        return strncmp(name, "mx_", 3) == 0 || strncmp(name, "gl_", 3) == 0 ||
               mx_error_set("the uniform \"%s\" must be a float, int, bool, vector, square matrix, or a 2D, 3D, cube, "
                            "2D array or shadow sampler",
                            name);
    MxiGlUniform *uniform = &program->uniforms[index];
    *uniform = (MxiGlUniform){.is_used = true, .location = gpu->GetUniformLocation(program->object, variable->name)};
    if (mxi_shader_type_is_sampler(desc->uniforms[index].type))
        connect_sampler(gpu, program, &desc->uniforms[index], uniform->location);
    else
        choose_setter(gpu, uniform, desc->uniforms[index].type);
    return true;
}

static bool connect_uniforms(MxiGpu *gpu, MxiGpuProgram *program, const MxiGpuProgramDesc *desc) {
    bool connected = true;
    gpu->UseProgram(program->object);
    for (int i = 0, count = mxi_gl_program_integer(gpu, program, GL_ACTIVE_UNIFORMS); connected && i < count; i++) {
        GLint block = -1;
        gpu->GetActiveUniformsiv(program->object, 1, &(GLuint){(GLuint)i}, GL_UNIFORM_BLOCK_INDEX, &block);
        Variable variable = describe_variable(program, i, gpu->GetActiveUniform);
        connected = block >= 0 || connect_uniform(gpu, program, desc, &variable);
    }
    program->shift_location = gpu->GetUniformLocation(program->object, "mx_position_shift");
    if (desc->reads_records)
        gpu->Uniform1iv(gpu->GetUniformLocation(program->object, "mx_records"), 1, &(GLint){MXI_GL_RECORDS_UNIT});
    gpu->UseProgram(gpu->program ? gpu->program->object : 0);
    return connected;
}

static bool connect_blocks(MxiGpu *gpu, MxiGpuProgram *program, const MxiGpuProgramDesc *desc) {
    for (int i = 0, count = mxi_gl_program_integer(gpu, program, GL_ACTIVE_UNIFORM_BLOCKS); i < count; i++) {
        char name[MXI_MAX_SHADER_NAME] = "";
        GLint size = 0;
        gpu->GetActiveUniformBlockName(program->object, (GLuint)i, sizeof name, NULL, name);
        gpu->GetActiveUniformBlockiv(program->object, (GLuint)i, GL_UNIFORM_BLOCK_DATA_SIZE, &size);
        int index = find_uniform(desc, name, true);
        if (index < 0) return mx_error_set("the uniform block \"%s\" cannot be an array", name);
        program->uniforms[index] = (MxiGlUniform){.is_used = true, .block_size = (size_t)size};
        gpu->UniformBlockBinding(program->object, (GLuint)i, (GLuint)desc->uniforms[index].slot);
    }
    return true;
}

MxiGpuProgram *mxi_gpu_program_create(MxiGpu *gpu, const MxiGpuProgramDesc *desc, int *error_line) {
    *error_line = 0;
    MxiGpuProgram *program = mx_alloc(1, sizeof *program + (size_t)desc->uniform_count * sizeof *program->uniforms);
    if (!program) return NULL;
    mxi_gl_make_current(gpu);
    if (mxi_gl_build_program(gpu, program, desc, error_line) && connect_inputs(gpu, program) &&
        connect_uniforms(gpu, program, desc) && connect_blocks(gpu, program, desc))
        return program;
    mxi_gpu_program_destroy(gpu, program);
    return NULL;
}

void mxi_gpu_program_destroy(MxiGpu *gpu, MxiGpuProgram *program) {
    if (!program) return;
    mxi_gl_enter(gpu);
    if (gpu->program == program) mxi_gpu_set_program(gpu, NULL);
    gpu->DeleteProgram(program->object);
    mx_free(program);
}

int mxi_gpu_program_inputs(const MxiGpuProgram *program, MxiGpuInput inputs[MX_MAX_VERTEX_ELEMENTS]) {
    memcpy(inputs, program->inputs, sizeof program->inputs);
    return program->input_count;
}

bool mxi_gpu_program_uses(const MxiGpuProgram *program, int uniform) {
    return program->uniforms[uniform].is_used;
}

size_t mxi_gpu_program_block_size(const MxiGpuProgram *program, int uniform) {
    return program->uniforms[uniform].block_size;
}

void mxi_gpu_set_program(MxiGpu *gpu, MxiGpuProgram *program) {
    if (gpu->program == program) return;
    mxi_gl_enter(gpu);
    gpu->program = program;
    gpu->UseProgram(program ? program->object : 0);
}

void mxi_gpu_set_uniform(MxiGpu *gpu, int uniform, const void *values, int element_count) {
    mxi_gl_enter(gpu);
    const MxiGlUniform *found = &gpu->program->uniforms[uniform];
    if (found->set_floats)
        found->set_floats(found->location, element_count, values);
    else if (found->set_ints)
        found->set_ints(found->location, element_count, values);
    else // Untransposed, XNA's rows become GLSL's columns, so that `matrix * vector` there is XNA's vector * matrix.
        found->set_matrices(found->location, element_count, GL_FALSE, values);
}

void mxi_gpu_set_position_shift(MxiGpu *gpu, MxVec2 shift) {
    MxiGpuProgram *program = gpu->program;
    if (mx_vec2_equals(shift, program->shift)) return;
    mxi_gl_enter(gpu);
    program->shift = shift;
    gpu->Uniform2fv(program->shift_location, 1, &shift.x);
}
