// Rewrites MojoShader's GLSL, which is for OpenGL 2, in a definition's terms. It declares one thing a line, so the
// declarations are changed by line, and the rest by word.
#include "content/effect/reader.h"

#include <manx/core/memory.h>
#include <manx/graphics/states.h>

#include <string.h>

typedef struct Rewriter {
    MxiEffectReader *reader;
    const MxiMojoShader *shader;
    char *text;
    int size, capacity;
    unsigned targets; // a bit for each that is written
    unsigned colors;  // likewise, of a vertex shader's two
} Rewriter;

static const char WORD_CHARACTERS[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

static void put(Rewriter *rewriter, const char *text, size_t size) {
    if (!mxi_effect_spend(rewriter->reader, size)) return;
    if (!MX_ARRAY_RESERVE(rewriter->text, rewriter->capacity, rewriter->size + (int)size + 1)) {
        MXI_EFFECT_FAIL(rewriter->reader, "%s", mx_error());
        return;
    }
    memcpy(rewriter->text + rewriter->size, text, size);
    rewriter->size += (int)size;
}

static void put_string(Rewriter *rewriter, const char *text) {
    put(rewriter, text, strlen(text));
}

#define PUT(rewriter, ...) put_string(rewriter, mxi_effect_format((rewriter)->reader, __VA_ARGS__))

// If the text begins with the prefix and then a small number, steps over both.
static bool take_numbered(const char **text, const char *prefix, int *number) {
    size_t length = strlen(prefix),
           digits = strncmp(*text, prefix, length) == 0 ? strspn(*text + length, "0123456789") : 0;
    if (digits == 0 || digits > 4 || !mx_text_parse_int((MxText){*text + length, digits}, number)) return false;
    *text += length + digits;
    return true;
}

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static void put_varying(Rewriter *rewriter, int usage, int index) {
    static const char *const USAGES[] = {"POSITION", "BLENDWEIGHT", "BLENDINDICES", "NORMAL",     "PSIZE",
                                         "TEXCOORD", "TANGENT",     "BINORMAL",     "TESSFACTOR", "POSITIONT",
                                         "COLOR",    "FOG",         "DEPTH",        "SAMPLE"};
    const char *name = usage < MX_COUNT_OF(USAGES) ? USAGES[usage] : "OTHER";
    if (strcmp(name, "COLOR") == 0 && index < 2) rewriter->colors |= 1u << index;
    PUT(rewriter, "mx_io_%s%d", name, index);
}

// Rewrites a name that has a number in it, and steps over it. False if the text begins with none of them.
static bool put_numbered(Rewriter *rewriter, const char **text) {
    enum {
        TEXCOORD = 5
    };
    const MxiMojoShader *shader = rewriter->shader;
    const char *stage = *text + (starts_with(*text, "vs_") || starts_with(*text, "ps_") ? strlen("vs_") : 0);
    int number = 0, index = 0;
    if (take_numbered(text, "io_", &number)) {
        take_numbered(text, "_", &index);
        put_varying(rewriter, number, index);
    } else if (take_numbered(text, "vTexCoord", &number)) {
        put_varying(rewriter, TEXCOORD, number);
    } else if (take_numbered(text, "gl_TexCoord[", &number)) {
        *text += **text == ']';
        put_varying(rewriter, TEXCOORD, number);
    } else if (take_numbered(text, "gl_FragData[", &number)) {
        *text += **text == ']';
        rewriter->targets |= 1u << number % MX_MAX_RENDER_TARGETS;
        PUT(rewriter, "target%d", number);
    } else if (take_numbered(&stage, "uniforms_ivec4[", &number)) {
        *text = stage + (*stage == ']');
        PUT(rewriter, "ivec4(mx_registers[%d])", shader->first_int + number);
    } else if (take_numbered(&stage, "uniforms_bool[", &number)) {
        *text = stage + (*stage == ']');
        PUT(rewriter, "(mx_registers[%d].x != 0.0)", shader->first_bool + number);
    } else {
        return false;
    }
    return true;
}

static void put_word(Rewriter *rewriter, MxText word) {
    static const char *const RENAMED[][2] = {
        {"vs_uniforms_vec4", "mx_registers"},
        {"ps_uniforms_vec4", "mx_registers"},
        {"gl_FragColor", "target0"},
        {"vFrontColor", "mx_io_COLOR0"},
        {"gl_FrontColor", "mx_io_COLOR0"},
        {"gl_Color", "mx_io_COLOR0"},
        {"vFrontSecondaryColor", "mx_io_COLOR1"},
        {"gl_FrontSecondaryColor", "mx_io_COLOR1"},
        {"gl_SecondaryColor", "mx_io_COLOR1"},
        {"gl_FogFragCoord", "mx_io_FOG0.x"},
        {"vposFlip", "vec2(1.0, 0.0)"},
        {"main", "mojo_main"},
    };
    static const char *const SAMPLINGS[] = {"texture2D", "texture3D", "textureCube"};
    if (mx_text_equals(word, "gl_FragColor")) rewriter->targets |= 1;
    for (int i = 0; i < MX_COUNT_OF(RENAMED); i++)
        if (mx_text_equals(word, RENAMED[i][0])) word = mx_text(RENAMED[i][1]);
    if (rewriter->shader->is_direct3d && mx_text_equals(word, "gl_FragCoord"))
        word = mx_text("(gl_FragCoord - vec4(0.5, 0.5, 0.0, 0.0))");
    for (int i = 0; i < MX_COUNT_OF(SAMPLINGS); i++) {
        size_t length = strlen(SAMPLINGS[i]);
        if (word.size < length || memcmp(word.data, SAMPLINGS[i], length) != 0) continue;
        put_string(rewriter, "texture");
        word = (MxText){word.data + length, word.size - length};
    }
    put(rewriter, word.data, word.size);
}

static void put_words(Rewriter *rewriter, const char *line) {
    while (*line && !rewriter->reader->bytes.failed) {
        if (put_numbered(rewriter, &line)) continue;
        size_t length = strspn(line, WORD_CHARACTERS);
        if (length == 0) length = strcspn(line, WORD_CHARACTERS);
        put_word(rewriter, (MxText){line, length});
        line += length;
    }
    put_string(rewriter, "\n");
}

// The declarations that the definition makes for itself, and what fits OpenGL's clip space, which Manx also does.
static bool is_dropped(const char *line) {
    static const char *const STARTS[] = {"#version",
                                         "#extension",
                                         "precision ",
                                         "varying ",
                                         "attribute ",
                                         "#define texture",
                                         "gl_Position.z = gl_Position.z * 2.0"};
    for (int i = 0; i < MX_COUNT_OF(STARTS); i++)
        if (starts_with(line, STARTS[i])) return true;
    if (starts_with(line, "uniform ")) return !strstr(line, " sampler") && !strstr(line, "_const_array_");
    return strstr(line, "posFixup") || strstr(line, "vpFlip");
}

// MojoShader packs the registers that a shader uses. The name of each macro for one tells its own number.
static bool put_unpacked(Rewriter *rewriter, const char *line) {
    const MxiMojoShader *shader = rewriter->shader;
    const char *stage = shader->is_vertex_shader ? "vs" : "ps", *rest = line + strlen("#define vs_");
    int number = 0;
    if (take_numbered(&line, "#define ARRAYBASE_", &number))
        PUT(rewriter, "#define ARRAYBASE_%d %d\n", number, number);
    else if (!starts_with(line, "#define ") || !strstr(line, "_uniforms_"))
        return false;
    else if (take_numbered(&rest, "c", &number))
        PUT(rewriter, "#define %s_c%d mx_registers[%d]\n", stage, number, number);
    else if (take_numbered(&rest, "i", &number))
        PUT(rewriter, "#define %s_i%d ivec4(mx_registers[%d])\n", stage, number, shader->first_int + number);
    else if (take_numbered(&rest, "b", &number))
        PUT(rewriter, "#define %s_b%d (mx_registers[%d].x != 0.0)\n", stage, number, shader->first_bool + number);
    else // the bump matrix of a ps_1_x sampler, which XNA has no way to set
        PUT(rewriter, "#define %.*s vec4(0.0)\n", (int)strcspn(line + strlen("#define "), " "),
            line + strlen("#define "));
    return true;
}

static void put_lines(Rewriter *rewriter) {
    for (MxText rest = mx_text(rewriter->shader->text), text; mx_text_next_line(&rest, &text);) {
        text = mx_text_trim(text);
        const char *line = mxi_effect_format(rewriter->reader, "%.*s", MX_TEXT_ARGS(text));
        if (starts_with(line, "#define vs_oFog "))
            put_string(rewriter, "#define vs_oFog mx_io_FOG0.x\n");
        else if (*line && !is_dropped(line) && !(rewriter->shader->is_direct3d && put_unpacked(rewriter, line)))
            put_words(rewriter, line);
    }
}

static void put_main(Rewriter *rewriter) {
    put_string(rewriter, "void main() {\nmojo_main();\n");
    for (int i = 0; rewriter->shader->clamps_colors && i < 2; i++)
        if (rewriter->colors >> i & 1) PUT(rewriter, "mx_io_COLOR%d = clamp(mx_io_COLOR%d, 0.0, 1.0);\n", i, i);
    put_string(rewriter, "}\n");
}

const char *mxi_rewrite_mojo_glsl(MxiEffectReader *reader, const MxiMojoShader *shader) {
    Rewriter rewriter = {.reader = reader, .shader = shader};
    for (const MxiShaderInput *input = shader->inputs; input < shader->inputs + shader->input_count; input++) {
        const char *usage = mx_vertex_element_usage_name(input->usage);
        if (!usage) MXI_EFFECT_FAIL(reader, "a vertex shader's input has a usage that XNA lacks");
        if (usage)
            PUT(&rewriter, "in vec4 %s%d;\n#define %s %s%d\n", usage, input->usage_index, input->name, usage,
                input->usage_index);
    }
    put_lines(&rewriter);
    put_main(&rewriter);
    const char *outputs = "";
    for (int i = 0; i < MX_MAX_RENDER_TARGETS; i++)
        if (rewriter.targets >> i & 1)
            outputs = mxi_effect_format(reader, "%slayout(location = %d) out vec4 target%d;\n", outputs, i, i);
    const char *source = mxi_effect_format(reader, "%s%s", outputs, rewriter.text ? rewriter.text : "");
    mx_free(rewriter.text);
    return source;
}
