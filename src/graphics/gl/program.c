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

static bool add_stage(MxiGpu *gl, GLuint program, GLenum stage, const MxiGpuProgramDesc *desc) {
    bool is_vertex = stage == GL_VERTEX_SHADER;
    const char *parts[] = {
        "#version 330 core\n",
        is_vertex ? "#define VERTEX_SHADER 1\n#define main mx_vertex_main\n" : "#define PIXEL_SHADER 1\n",
        desc->defines,
        "#line 1\n",
        is_vertex ? desc->vertex_source : desc->pixel_source,
        is_vertex ? (const char *)VERTEX_ENDING : "\n",
    };
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, MX_COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program, shader);
    } else {
        char log[MAX_LOG] = "";
        gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
        report_compile_error(desc->file_name, log);
    }
    gl->DeleteShader(shader); // the program keeps it
    return compiled;
}

static int ask_program(MxiGpu *gl, GLuint program, GLenum question) {
    mxi_gl_enter(gl);
    GLint answer = 0;
    gl->GetProgramiv(program, question, &answer);
    return answer;
}

static bool link_stages(MxiGpu *gl, GLuint program, const char *file_name) {
    gl->LinkProgram(program);
    if (ask_program(gl, program, GL_LINK_STATUS)) return true;
    char log[MAX_LOG] = "";
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return mx_error_set_at(file_name, 0, "the shaders do not link: %.*s", MX_TEXT_ARGS(first_error(log)));
}

uint32_t mxi_gpu_program_create(MxiGpu *gl, const MxiGpuProgramDesc *desc) {
    mxi_gl_make_current(gl);
    GLuint program = gl->CreateProgram();
    if (add_stage(gl, program, GL_VERTEX_SHADER, desc) && add_stage(gl, program, GL_FRAGMENT_SHADER, desc) &&
        link_stages(gl, program, desc->file_name))
        return program;
    gl->DeleteProgram(program);
    return 0;
}

void mxi_gpu_program_destroy(MxiGpu *gl, uint32_t program) {
    mxi_gl_enter(gl);
    if (gl->program == program) mxi_gpu_set_program(gl, 0);
    gl->DeleteProgram(program);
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

bool mxi_gpu_program_input(MxiGpu *gl, uint32_t program, int index, MxiGpuVariable *input) {
    if (index >= ask_program(gl, program, GL_ACTIVE_ATTRIBUTES)) return false;
    describe_variable(program, index, gl->GetActiveAttrib, gl->GetAttribLocation, input);
    return true;
}

bool mxi_gpu_program_uniform(MxiGpu *gl, uint32_t program, int index, MxiGpuVariable *uniform) {
    if (index >= ask_program(gl, program, GL_ACTIVE_UNIFORMS)) return false;
    describe_variable(program, index, gl->GetActiveUniform, gl->GetUniformLocation, uniform);
    return true;
}

int mxi_gpu_program_location(MxiGpu *gl, uint32_t program, const char *name) {
    mxi_gl_enter(gl);
    return gl->GetUniformLocation(program, name);
}

void mxi_gpu_program_read(MxiGpu *gl, uint32_t program, const MxiGpuVariable *uniform, void *values) {
    for (int i = 0; i < uniform->element_count; i++) {
        char element[MXI_GPU_MAX_NAME + sizeof "[-2147483648]"];
        snprintf(element, sizeof element, "%s[%d]", uniform->name, i);
        int location = mxi_gpu_program_location(gl, program, i == 0 ? uniform->name : element);
        int offset = i * uniform->type.rows * uniform->type.columns;
        if (location < 0) continue;
        if (uniform->type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE)
            gl->GetUniformfv(program, location, (GLfloat *)values + offset);
        else
            gl->GetUniformiv(program, location, (GLint *)values + offset);
    }
}

bool mxi_gpu_program_set_slot(MxiGpu *gl, uint32_t program, const char *sampler, int slot) {
    int location = mxi_gpu_program_location(gl, program, sampler);
    if (location < 0) return false;
    gl->UseProgram(program);
    gl->Uniform1iv(location, 1, &slot);
    gl->UseProgram(gl->program);
    return true;
}

void mxi_gpu_set_program(MxiGpu *gl, uint32_t program) {
    if (gl->program == program) return;
    mxi_gl_enter(gl);
    gl->program = program;
    gl->UseProgram(program);
}

void mxi_gpu_set_uniform(MxiGpu *gl, int location, MxiGpuType type, const void *values, int element_count) {
    mxi_gl_enter(gl);
    if (type.rows > 1) {
        // Untransposed, XNA's rows become GLSL's columns, so that `matrix * vector` there is XNA's vector * matrix.
        PFNGLUNIFORMMATRIX4FVPROC setters[] = {gl->UniformMatrix2fv, gl->UniformMatrix3fv, gl->UniformMatrix4fv};
        setters[type.rows - 2](location, element_count, GL_FALSE, values);
    } else if (type.base == MX_EFFECT_PARAMETER_TYPE_SINGLE) {
        PFNGLUNIFORM4FVPROC setters[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv};
        setters[type.columns - 1](location, element_count, values);
    } else {
        PFNGLUNIFORM4IVPROC setters[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv, gl->Uniform4iv};
        setters[type.columns - 1](location, element_count, values);
    }
}

void mxi_gpu_set_vec4s(MxiGpu *gl, int location, const MxVec4 *values, int count) {
    mxi_gl_enter(gl);
    gl->Uniform4fv(location, count, (const GLfloat *)values);
}
