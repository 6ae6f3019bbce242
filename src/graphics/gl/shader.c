// Compiling and linking, and making sense of a driver's complaints.
#include "graphics/gl/context.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include "graphics/glsl/glsl.h"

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
static bool report_compile_error(const char *log, int *error_line) {
    MxText cause = first_error(log), label, rest;
    take_number(&cause); // the number of the source string
    int line = take_number(&cause);
    mx_text_split(cause, ':', NULL, &cause);
    if (mx_text_split(cause, ':', &label, &rest) && mx_text_equals(mx_text_trim(label), "error")) cause = rest;
    if (strstr(cause.data ? cause.data : "", "mx_vertex_main") &&
        strstr(log, "mx_vertex_main") < cause.data + cause.size)
        return mx_error_set("the vertex shader needs exactly one main function");
    *error_line = line;
    return mx_error_set("%.*s", MX_TEXT_ARGS(mx_text_trim(cause.size ? cause : mx_text(log))));
}

static bool attach(MxiGpu *gpu, GLuint program, const MxiGlslShader *source, int *error_line) {
    GLuint shader = gpu->CreateShader(source->is_vertex_shader ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    gpu->ShaderSource(shader, source->part_count, source->parts, NULL);
    gpu->CompileShader(shader);
    GLint compiled = GL_FALSE;
    gpu->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gpu->AttachShader(program, shader);
    } else {
        char log[MAX_LOG] = "";
        gpu->GetShaderInfoLog(shader, sizeof log, NULL, log);
        report_compile_error(log, error_line);
    }
    gpu->DeleteShader(shader); // the program keeps it
    return compiled;
}

static bool has_blocks(const MxiGpuProgramDesc *desc) {
    for (int i = 0; i < desc->uniform_count; i++)
        if (mxi_shader_type_is_block(desc->uniforms[i].type)) return true;
    return false;
}

// A desktop driver gets the author's own text, and OpenGL ES a translation of it.
static bool add_stage(MxiGpu *gpu, MxiGpuProgram *program, bool is_vertex, const MxiGpuProgramDesc *desc,
                      int *error_line) {
    const char *parts[] = {
        "#version 330 core\n",
        is_vertex ? "#define VERTEX_SHADER 1\n#define main mx_vertex_main\n" : "#define PIXEL_SHADER 1\n",
        gpu->is_es ? "#define MX_NEEDS_POINT_SIZE 1\n" : "",
        desc->defines,
        is_vertex && desc->reads_records ? mxi_gl_records_source(gpu) : "",
        has_blocks(desc) ? "layout(std140) uniform;\n" : "", // which would rule out a later #extension
        "#line 1\n",
        is_vertex ? desc->vertex_source : desc->pixel_source,
        is_vertex ? (const char *)VERTEX_ENDING : "\n",
    };
    MxiGlslShader source = {parts, MX_COUNT_OF(parts), is_vertex};
    if (!gpu->is_es) return attach(gpu, program->object, &source, error_line);
    char *translation = mxi_glsl_to_es(&source, &program->outputs, error_line);
    source = (MxiGlslShader){(const char *const[]){translation}, 1, is_vertex};
    bool attached = translation && attach(gpu, program->object, &source, error_line);
    mx_free(translation);
    return attached;
}

bool mxi_gl_build_program(MxiGpu *gpu, MxiGpuProgram *program, const MxiGpuProgramDesc *desc, int *error_line) {
    if (mxi_gpu_is_lost(gpu)) return mx_error_set("the graphics device has been lost");
    program->object = gpu->CreateProgram();
    if (!add_stage(gpu, program, true, desc, error_line) || !add_stage(gpu, program, false, desc, error_line))
        return false;
    gpu->LinkProgram(program->object);
    if (mxi_gl_program_integer(gpu, program, GL_LINK_STATUS)) return true;
    char log[MAX_LOG] = "";
    gpu->GetProgramInfoLog(program->object, sizeof log, NULL, log);
    return mx_error_set("the shaders do not link: %.*s", MX_TEXT_ARGS(first_error(log)));
}
