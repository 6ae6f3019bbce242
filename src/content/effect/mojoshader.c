// Has MojoShader turn checked instructions into GLSL.
#include "content/effect/compiled.h"

#ifdef MANX_MOJOSHADER_LIBRARY

#include "platform/library.h"

#include <mojoshader.h>

typedef int Version(void);
typedef void Release(const MOJOSHADER_parseData *data);
typedef const MOJOSHADER_parseData *Parse(const char *profile, const char *main, const unsigned char *code,
                                          unsigned size, const MOJOSHADER_swizzle *swizzles, unsigned swizzle_count,
                                          const MOJOSHADER_samplerMap *samplers, unsigned sampler_count,
                                          MOJOSHADER_malloc allocate, MOJOSHADER_free release, void *user);

_Static_assert(_Generic(&MOJOSHADER_parse, Parse * : true, default : false), "MojoShader's interface has changed");

static MxiAnyFunction *find(MxiEffectReader *reader, const char *name) {
    MxiAnyFunction *function = reader->bytes.failed ? NULL : mxi_library_function(MANX_MOJOSHADER_LIBRARY, name);
    if (!function)
        MXI_EFFECT_FAIL(reader, "a compiled effect needs MojoShader, or translating with manx translate: %s",
                        mx_error());
    return function;
}

static void list_inputs(MxiEffectReader *reader, const MOJOSHADER_parseData *parsed, MxiMojoShader *glsl) {
    enum {
        NONE = -1
    };
    // By Direct3D's usage.
    static const int USAGES[] = {MX_VERTEX_ELEMENT_USAGE_POSITION,
                                 MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT,
                                 MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES,
                                 MX_VERTEX_ELEMENT_USAGE_NORMAL,
                                 MX_VERTEX_ELEMENT_USAGE_POINT_SIZE,
                                 MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE,
                                 MX_VERTEX_ELEMENT_USAGE_TANGENT,
                                 MX_VERTEX_ELEMENT_USAGE_BINORMAL,
                                 MX_VERTEX_ELEMENT_USAGE_TESSELLATE_FACTOR,
                                 NONE,
                                 MX_VERTEX_ELEMENT_USAGE_COLOR,
                                 MX_VERTEX_ELEMENT_USAGE_FOG,
                                 MX_VERTEX_ELEMENT_USAGE_DEPTH,
                                 MX_VERTEX_ELEMENT_USAGE_SAMPLE};
    glsl->input_count =
        mxi_effect_limit(reader, (uint32_t)parsed->attribute_count, MX_COUNT_OF(glsl->inputs), "the count of inputs");
    for (int i = 0; i < glsl->input_count; i++) {
        const MOJOSHADER_attribute *input = &parsed->attributes[i];
        int usage = (unsigned)input->usage < MX_COUNT_OF(USAGES) ? USAGES[input->usage] : NONE;
        glsl->inputs[i] =
            (MxiShaderInput){mxi_effect_format(reader, "%s", input->name), (MxVertexElementUsage)usage, input->index};
    }
}

static void list_samplers(MxiEffectReader *reader, const MOJOSHADER_parseData *parsed, MxEffectShader *shader) {
    for (int i = 0; i < parsed->sampler_count; i++) {
        const MOJOSHADER_sampler *read = &parsed->samplers[i];
        MxEffectSampler *sampler = MXI_EFFECT_ADD(reader, shader->samplers, shader->sampler_count);
        if (!sampler) return;
        sampler->name = mxi_effect_format(reader, "%s", read->name);
        sampler->slot = mxi_effect_slot(shader->is_vertex_shader, read->index);
        sampler->type = read->type == MOJOSHADER_SAMPLER_CUBE     ? MX_EFFECT_PARAMETER_TYPE_TEXTURE_CUBE
                        : read->type == MOJOSHADER_SAMPLER_VOLUME ? MX_EFFECT_PARAMETER_TYPE_TEXTURE_3D
                                                                  : MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D;
    }
}

// A ps_1_x shader does not declare its samplers, so only the constant table knows which are not 2D.
static unsigned map_samplers(const MxiConstants *constants, MOJOSHADER_samplerMap map[MXI_SHADER_OTHER_REGISTERS]) {
    unsigned count = 0;
    for (int i = 0; i < constants->count && count < MXI_SHADER_OTHER_REGISTERS; i++) {
        const MxiConstant *constant = &constants->items[i];
        if (constant->type == MXI_D3D_TYPE_LAST_SAMPLER || constant->type == MXI_D3D_TYPE_SAMPLER_3D)
            map[count++] = (MOJOSHADER_samplerMap){constant->first_register, constant->type == MXI_D3D_TYPE_SAMPLER_3D
                                                                                 ? MOJOSHADER_SAMPLER_VOLUME
                                                                                 : MOJOSHADER_SAMPLER_CUBE};
    }
    return count;
}

void mxi_fx_translate(MxiEffectReader *reader, const MxiBytecode *bytecode, const MxiConstants *constants,
                      MxiMojoShader *glsl, MxEffectShader *shader) {
    Version *version = (Version *)find(reader, "MOJOSHADER_version");
    Parse *parse = (Parse *)find(reader, "MOJOSHADER_parse");
    Release *release = (Release *)find(reader, "MOJOSHADER_freeParseData");
    if (version && version() != MOJOSHADER_VERSION)
        MXI_EFFECT_FAIL(reader, "Manx was built for MojoShader %d, and has found %d", MOJOSHADER_VERSION, version());
    if (reader->bytes.failed || !parse || !release) return;
    MOJOSHADER_samplerMap map[MXI_SHADER_OTHER_REGISTERS];
    unsigned mapped = bytecode->major_version == 1 ? map_samplers(constants, map) : 0;
    const MOJOSHADER_parseData *parsed = parse(MOJOSHADER_PROFILE_GLSLES, NULL, (const unsigned char *)bytecode->words,
                                               (unsigned)bytecode->word_count * (unsigned)sizeof *bytecode->words, NULL,
                                               0, map, mapped, NULL, NULL, NULL);
    if (parsed->error_count > 0 || !parsed->output) {
        MXI_EFFECT_FAIL(reader, "a shader cannot be translated: %s",
                        parsed->error_count > 0 ? parsed->errors->error : "it is empty");
    } else {
        glsl->text = mxi_effect_string(reader, mx_bytes(parsed->output, (size_t)parsed->output_len));
        if (shader->is_vertex_shader) list_inputs(reader, parsed, glsl);
        list_samplers(reader, parsed, shader);
    }
    release(parsed);
}

#else

void mxi_fx_translate(MxiEffectReader *reader, const MxiBytecode *bytecode, const MxiConstants *constants,
                      MxiMojoShader *glsl, MxEffectShader *shader) {
    (void)bytecode, (void)constants, (void)glsl, (void)shader;
    MXI_EFFECT_FAIL(reader, "this is a compiled effect, and Manx was built without MojoShader; manx pack and manx "
                            "translate turn one into a form that needs no library");
}

#endif
