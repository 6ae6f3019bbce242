#include "graphics/gl/context.h"

#include <manx/core/error.h>
#include <manx/core/text.h>

#include <stdio.h>
#include <string.h>

enum {
    MAX_LOG = 2048
};

static const unsigned char VERTEX_ENDING[] = {
#include "vertex_ending.glsl.inc"
};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Takes the first run of digits off the front of `rest`, with whatever is before it. 0 if there is none.
static int take_number(MxText *rest) {
    size_t start = 0;
    while (start < rest->size && !is_digit(rest->data[start])) start++;
    size_t end = start;
    while (end < rest->size && is_digit(rest->data[end])) end++;
    int number = 0;
    mx_text_parse_int((MxText){rest->data + start, end - start}, &number);
    *rest = (MxText){rest->data + end, rest->size - end};
    return number;
}

// The first line of a log that is not a warning.
static MxText first_error(const char *log) {
    MxText rest = mx_text(log), line;
    while (mx_text_next_line(&rest, &line)) {
        const char *lower = strstr(line.data, "error"), *upper = strstr(line.data, "ERROR");
        if ((lower && lower < line.data + line.size) || (upper && upper < line.data + line.size)) return line;
    }
    return mx_text_trim(mx_text(log));
}

// Drivers write "0:12(5): error: cause" (Mesa), "0(12) : error C0000: cause" (NVIDIA) or "ERROR: 0:12: cause".
static void report_compile_error(const char *file_name, const char *log) {
    MxText cause = first_error(log), label, rest;
    take_number(&cause); // the number of the source string
    int line = take_number(&cause);
    mx_text_split(cause, ':', NULL, &cause);
    if (mx_text_split(cause, ':', &label, &rest) && mx_text_equals(mx_text_trim(label), "error")) cause = rest;
    if (strstr(cause.data ? cause.data : "", "mx_vertex_main") &&
        strstr(log, "mx_vertex_main") < cause.data + cause.size)
        mx_error_set_at(file_name, 0, "the vertex shader needs exactly one main function");
    else
        mx_error_set_at(file_name, line, "%.*s", MX_TEXT_ARGS(mx_text_trim(cause.size ? cause : mx_text(log))));
}

static bool add_stage(MxiGpu *gpu, GLuint program, GLenum stage, const MxiGpuProgramDesc *desc) {
    bool is_vertex = stage == GL_VERTEX_SHADER;
    const char *parts[] = {
        "#version 330 core\n",
        is_vertex ? "#define VERTEX_SHADER 1\n#define main mx_vertex_main\n" : "#define PIXEL_SHADER 1\n",
        desc->defines,
        "#line 1\n",
        is_vertex ? desc->vertex_source : desc->pixel_source,
        is_vertex ? (const char *)VERTEX_ENDING : "\n",
    };
    GLuint shader = gpu->CreateShader(stage);
    gpu->ShaderSource(shader, MX_COUNT_OF(parts), parts, NULL);
    gpu->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gpu->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gpu->AttachShader(program, shader);
    } else {
        char log[MAX_LOG] = "";
        gpu->GetShaderInfoLog(shader, sizeof log, NULL, log);
        report_compile_error(desc->file_name, log);
    }
    gpu->DeleteShader(shader); // the program keeps it
    return compiled;
}

static int ask_program(MxiGpu *gpu, GLuint program, GLenum question) {
    mxi_gl_enter(gpu);
    GLint answer = 0;
    gpu->GetProgramiv(program, question, &answer);
    return answer;
}

static bool link_stages(MxiGpu *gpu, GLuint program, const char *file_name) {
    gpu->LinkProgram(program);
    if (ask_program(gpu, program, GL_LINK_STATUS)) return true;
    char log[MAX_LOG] = "";
    gpu->GetProgramInfoLog(program, sizeof log, NULL, log);
    return mx_error_set_at(file_name, 0, "the shaders do not link: %.*s", MX_TEXT_ARGS(first_error(log)));
}

uint32_t mxi_gpu_program_create(MxiGpu *gpu, const MxiGpuProgramDesc *desc) {
    mxi_gl_make_current(gpu);
    GLuint program = gpu->CreateProgram();
    if (add_stage(gpu, program, GL_VERTEX_SHADER, desc) && add_stage(gpu, program, GL_FRAGMENT_SHADER, desc) &&
        link_stages(gpu, program, desc->file_name))
        return program;
    gpu->DeleteProgram(program);
    return 0;
}

void mxi_gpu_program_destroy(MxiGpu *gpu, uint32_t program) {
    mxi_gl_enter(gpu);
    if (gpu->program == program) mxi_gpu_set_program(gpu, 0);
    gpu->DeleteProgram(program);
}

static MxiGpuType describe_type(GLenum type) {
    static const struct {
        MxEffectParameterType base;
        GLenum by_columns[4];
    } VECTORS[] = {
        {MX_EFFECT_PARAMETER_TYPE_SINGLE, {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4}},
        {MX_EFFECT_PARAMETER_TYPE_INT32, {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4}},
        {MX_EFFECT_PARAMETER_TYPE_BOOL, {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}},
        {MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D, {GL_SAMPLER_2D}},
        {MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D, {GL_SAMPLER_3D}},
        {MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE, {GL_SAMPLER_CUBE}},
    };
    for (int i = 0; i < MX_COUNT_OF(VECTORS); i++)
        for (int column = 0; column < 4; column++)
            if (VECTORS[i].by_columns[column] == type) return (MxiGpuType){VECTORS[i].base, 1, column + 1};
    if (type < GL_FLOAT_MAT2 || type > GL_FLOAT_MAT4) return (MxiGpuType){MX_EFFECT_PARAMETER_TYPE_VOID, 0, 0};
    int side = (int)(type - GL_FLOAT_MAT2) + 2;
    return (MxiGpuType){MX_EFFECT_PARAMETER_TYPE_SINGLE, side, side};
}

static void describe_variable(GLuint program, int index, PFNGLGETACTIVEUNIFORMPROC describe,
                              PFNGLGETUNIFORMLOCATIONPROC locate, MxiGpuVariable *variable) {
    GLenum type = GL_NONE;
    GLsizei length = 0;
    *variable = (MxiGpuVariable){0};
    describe(program, (GLuint)index, sizeof variable->name, &length, &variable->element_count, &type, variable->name);
    if (length > 3 && strcmp(variable->name + length - 3, "[0]") == 0) variable->name[length - 3] = '\0';
    variable->type = describe_type(type);
    variable->location = locate(program, variable->name);
}

bool mxi_gpu_program_input(MxiGpu *gpu, uint32_t program, int index, MxiGpuVariable *input) {
    if (index >= ask_program(gpu, program, GL_ACTIVE_ATTRIBUTES)) return false;
    describe_variable(program, index, gpu->GetActiveAttrib, gpu->GetAttribLocation, input);
    return true;
}

bool mxi_gpu_program_uniform(MxiGpu *gpu, uint32_t program, int index, MxiGpuVariable *uniform) {
    if (index >= ask_program(gpu, program, GL_ACTIVE_UNIFORMS)) return false;
    describe_variable(program, index, gpu->GetActiveUniform, gpu->GetUniformLocation, uniform);
    return true;
}

int mxi_gpu_program_location(MxiGpu *gpu, uint32_t program, const char *name) {
    mxi_gl_enter(gpu);
    return gpu->GetUniformLocation(program, name);
}

void mxi_gpu_program_read(MxiGpu *gpu, uint32_t program, const MxiGpuVariable *uniform, void *values) {
    for (int i = 0; i < uniform->element_count; i++) {
        char element[MXI_GPU_MAX_NAME + sizeof "[-2147483648]"];
        snprintf(element, sizeof element, "%s[%d]", uniform->name, i);
        int location = mxi_gpu_program_location(gpu, program, i == 0 ? uniform->name : element);
        int offset = i * uniform->type.rows * uniform->type.columns;
        if (location < 0) continue;
        if (uniform->type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE)
            gpu->GetUniformfv(program, location, (GLfloat *)values + offset);
        else
            gpu->GetUniformiv(program, location, (GLint *)values + offset);
    }
}

bool mxi_gpu_program_set_slot(MxiGpu *gpu, uint32_t program, const char *sampler, int slot) {
    int location = mxi_gpu_program_location(gpu, program, sampler);
    if (location < 0) return false;
    gpu->UseProgram(program);
    gpu->Uniform1iv(location, 1, &slot);
    gpu->UseProgram(gpu->program);
    return true;
}

void mxi_gpu_set_program(MxiGpu *gpu, uint32_t program) {
    if (gpu->program == program) return;
    mxi_gl_enter(gpu);
    gpu->program = program;
    gpu->UseProgram(program);
}

void mxi_gpu_set_uniform(MxiGpu *gpu, int location, MxiGpuType type, const void *values, int element_count) {
    mxi_gl_enter(gpu);
    if (type.rows > 1) {
        // Untransposed, XNA's rows become GLSL's columns, so that `matrix * vector` there is XNA's vector * matrix.
        PFNGLUNIFORMMATRIX4FVPROC setters[] = {gpu->UniformMatrix2fv, gpu->UniformMatrix3fv, gpu->UniformMatrix4fv};
        setters[type.rows - 2](location, element_count, GL_FALSE, values);
    } else if (type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE) {
        PFNGLUNIFORM4FVPROC setters[] = {gpu->Uniform1fv, gpu->Uniform2fv, gpu->Uniform3fv, gpu->Uniform4fv};
        setters[type.columns - 1](location, element_count, values);
    } else {
        PFNGLUNIFORM4IVPROC setters[] = {gpu->Uniform1iv, gpu->Uniform2iv, gpu->Uniform3iv, gpu->Uniform4iv};
        setters[type.columns - 1](location, element_count, values);
    }
}

void mxi_gpu_set_vec4s(MxiGpu *gpu, int location, const MxVec4 *values, int count) {
    mxi_gl_enter(gpu);
    gpu->Uniform4fv(location, count, (const GLfloat *)values);
}
