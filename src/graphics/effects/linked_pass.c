// Runs a definition's passes. Direct3D 9 pairs any vertex shader with any pixel shader, so each pair that is used is
// linked as a program of its own, with the declarations that join the two.
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/effects/definition.h"
#include "graphics/sprites/sprite_shader.h"

#include <float.h>
#include <string.h>

enum {
    VERTEX,
    PIXEL,
    STAGE_COUNT,
    FIRST_REGISTERS = MXI_SPRITE_UNIFORM + 1, // each stage's place among the uniforms; the samplers follow
    MAX_UNIFORMS = FIRST_REGISTERS + STAGE_COUNT * (1 + MX_MAX_TEXTURE_SLOTS),
    MAX_VARYINGS = 64,
};

typedef struct MxiLinkedPair {
    const MxEffectShader *shaders[STAGE_COUNT];
    MxiProgram *program;
    struct MxiLinkedPair *next;
    bool has_uploaded;
    float uploaded[]; // the registers of both stages, as the program holds them
} MxiLinkedPair;

static const char *const REGISTER_NAMES[] = {"mx_vertex_registers", "mx_pixel_registers"};
static const char VARYING_PREFIX[] = "mx_io_";

// What a pass without a shader of its own gets. The batch's own vertex shader stands in for the first.
static const MxEffectSampler SPRITE_SAMPLER = {"mx_sprite_texture", MX_EFFECT_PARAMETER_TYPE_TEXTURE_2D, false, 0};
static const MxEffectShader SPRITE_SHADERS[] = {
    {.is_vertex_shader = true, .source = ""},
    {.source = "uniform sampler2D mx_sprite_texture; out vec4 pixel;\n"
               "void main() { pixel = texture(mx_sprite_texture, mx_io_TEXCOORD0.xy) * mx_io_COLOR0; }\n",
     .samplers = &SPRITE_SAMPLER,
     .sampler_count = 1},
};

typedef struct Varyings {
    MxText names[MAX_VARYINGS];
    int count;
} Varyings;

static bool has_varying(const Varyings *varyings, MxText name) {
    for (int i = 0; i < varyings->count; i++)
        if (varyings->names[i].size == name.size && memcmp(varyings->names[i].data, name.data, name.size) == 0)
            return true;
    return false;
}

// Any beyond the limit go undeclared, which the driver reports.
static void find_varyings(const char *source, Varyings *varyings) {
    varyings->count = 0;
    while ((source = strstr(source, VARYING_PREFIX)) && varyings->count < MAX_VARYINGS) {
        MxText name = {source, strspn(source, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz")};
        if (!has_varying(varyings, name)) varyings->names[varyings->count++] = name;
        source += name.size;
    }
}

// Replaces the text with a longer one, or with NULL on failure.
static void declare(char **text, const char *before, MxText name, const char *after) {
    char *longer = *text ? mx_string_format("%s%s%.*s%s\n", *text, before, MX_TEXT_ARGS(name), after) : NULL;
    mx_free(*text);
    *text = longer;
}

static void declare_input(char **text, MxText name, const Varyings *outputs, bool is_for_sprites) {
    if (is_for_sprites && mx_text_equals(name, "mx_io_COLOR0"))
        declare(text, "in vec4 Color;\n#define ", name, " Color");
    else if (is_for_sprites && mx_text_equals(name, "mx_io_TEXCOORD0"))
        declare(text, "in vec2 TextureCoordinate;\n#define ", name, " vec4(TextureCoordinate, 0.0, 1.0)");
    else if (has_varying(outputs, name))
        declare(text, "in vec4 ", name, ";");
    else
        declare(text, "const vec4 ", name, " = vec4(0.0, 0.0, 0.0, 1.0);");
}

// The stage's source behind its declarations; release it with mx_free. NULL on failure.
static char *complete_source(const MxiLinkedPair *pair, int stage, const Varyings varyings[STAGE_COUNT]) {
    const MxEffectShader *shader = pair->shaders[stage];
    const char *registers = REGISTER_NAMES[stage];
    char *text = mx_string_format("uniform vec4 %s[%d];\n#define mx_registers %s\n", registers,
                                  shader->uniform_count > 0 ? shader->uniform_count : 1, registers);
    for (int i = 0; i < varyings[stage].count; i++) {
        MxText name = varyings[stage].names[i];
        if (stage == PIXEL)
            declare_input(&text, name, &varyings[VERTEX], pair->shaders[VERTEX] == &SPRITE_SHADERS[VERTEX]);
        else
            declare(&text, has_varying(&varyings[PIXEL], name) ? "out vec4 " : "vec4 ", name, ";");
    }
    declare(&text, "", mx_text(shader->source), "");
    return text;
}

static int list_uniforms(const MxiLinkedPair *pair, MxiGpuUniform uniforms[MAX_UNIFORMS]) {
    int count = FIRST_REGISTERS + STAGE_COUNT;
    uniforms[MXI_SPRITE_UNIFORM] = MXI_SPRITE_SHADER.uniforms[MXI_SPRITE_UNIFORM];
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        const MxEffectShader *shader = pair->shaders[stage];
        uniforms[FIRST_REGISTERS + stage] = (MxiGpuUniform)MXI_VEC4_ARRAY(REGISTER_NAMES[stage], shader->uniform_count);
        for (int i = 0; i < shader->sampler_count; i++) {
            const MxEffectSampler *sampler = &shader->samplers[i];
            uniforms[count++] =
                (MxiGpuUniform){sampler->name, {sampler->type, 1, 1, sampler->compares}, 1, sampler->slot};
        }
    }
    return count;
}

static MxiProgram *link_program(MxDevice *device, const MxiLinkedPair *pair) {
    Varyings varyings[STAGE_COUNT];
    for (int stage = 0; stage < STAGE_COUNT; stage++) find_varyings(pair->shaders[stage]->source, &varyings[stage]);
    char *vertex_source = complete_source(pair, VERTEX, varyings),
         *pixel_source = complete_source(pair, PIXEL, varyings);
    bool is_for_sprites = pair->shaders[VERTEX] == &SPRITE_SHADERS[VERTEX];
    MxiGpuUniform uniforms[MAX_UNIFORMS];
    MxiGpuProgramDesc desc = {.vertex_source = is_for_sprites ? (const char *)MXI_SPRITE_SHADER.source : vertex_source,
                              .pixel_source = pixel_source,
                              .defines = "",
                              .uniforms = uniforms,
                              .uniform_count = list_uniforms(pair, uniforms),
                              .reads_records = is_for_sprites};
    MxiProgram *program = vertex_source && pixel_source ? mxi_program_create(device, &desc, &(int){0}) : NULL;
    mx_free(vertex_source);
    mx_free(pixel_source);
    return program;
}

// The pair for those shaders, linked if it is new. NULL on failure.
static MxiLinkedPair *find_pair(MxDevice *device, MxiShaders *owner, const MxiPassData *pass,
                                const MxEffectShader *vertex, const MxEffectShader *pixel) {
    for (MxiLinkedPair *pair = owner->pairs; pair; pair = pair->next)
        if (pair->shaders[VERTEX] == vertex && pair->shaders[PIXEL] == pixel) return pair;
    MxiLinkedPair *pair =
        mx_alloc(1, sizeof *pair + (size_t)(vertex->uniform_count + pixel->uniform_count) * 4 * sizeof *pair->uploaded);
    if (!pair) return NULL;
    *pair = (MxiLinkedPair){.shaders = {vertex, pixel}, .next = owner->pairs};
    pair->program = link_program(device, pair);
    if (pair->program) return owner->pairs = pair;
    mx_free(pair);
    // The driver's lines are those of the translation, which the author has never seen.
    const MxEffectShader *blamed = pixel->line > 0 ? pixel : vertex;
    mx_error_set_at(blamed->file_name ? blamed->file_name : owner->data.file_name, blamed->line,
                    "the shaders of the pass \"%s\": %s", pass->name, mx_error());
    return NULL;
}

static const MxEffectShader *shader_at(const MxiCustomEffect *custom, const MxiPassData *pass, int stage, int index) {
    const MxEffectShaderChoice *choice = pass->choices[stage];
    if (choice->shader_count == 0) return &SPRITE_SHADERS[stage];
    return &custom->shaders->data.definition->shaders[choice->shaders[index % choice->shader_count]];
}

// The place in the pass's array that the parameters choose, or -1 if they choose none.
static int chosen_index(const MxiCustomEffect *custom, const MxiPassData *pass, int stage) {
    const MxEffectShaderChoice *choice = pass->choices[stage];
    double index = mxi_effect_calculate_number(custom, &choice->index, 0);
    return index == 0 || (index > 0 && index < choice->shader_count) ? (int)index : -1;
}

bool mxi_defined_effect_link(MxDevice *device, const MxiCustomEffect *custom, bool all) {
    const MxiEffectData *data = &custom->shaders->data;
    for (const MxiPassData *pass = data->passes; pass < data->passes + data->pass_count; pass++) {
        int vertex = chosen_index(custom, pass, VERTEX), pixel = chosen_index(custom, pass, PIXEL);
        // Stepping through both arrays together compiles each shader, without trying every pair.
        int count = all ? (int)fmax(pass->choices[VERTEX]->shader_count, pass->choices[PIXEL]->shader_count) : 1;
        for (int i = 0; i < count; i++)
            if (!find_pair(device, custom->shaders, pass,
                           shader_at(custom, pass, VERTEX, (vertex < 0 ? 0 : vertex) + i),
                           shader_at(custom, pass, PIXEL, (pixel < 0 ? 0 : pixel) + i)))
                return false;
    }
    return true;
}

void mxi_defined_effect_unlink(MxDevice *device, MxiShaders *shaders) {
    while (shaders->pairs) {
        MxiLinkedPair *pair = shaders->pairs;
        shaders->pairs = pair->next;
        mxi_program_destroy(device, pair->program);
        mx_free(pair);
    }
}

static void upload_if_changed(MxiGpu *gpu, const MxiCustomEffect *custom, MxiLinkedPair *pair, int stage) {
    const MxEffectShader *shader = pair->shaders[stage];
    if (shader->uniform_count == 0 || !mxi_gpu_program_uses(pair->program->object, FIRST_REGISTERS + stage)) return;
    const double *numbers = mxi_effect_calculate(custom, &shader->calculation);
    float *held = pair->uploaded + (stage == PIXEL ? 4 * pair->shaders[VERTEX]->uniform_count : 0);
    bool has_changed = !pair->has_uploaded;
    for (int i = 0; i < 4 * shader->uniform_count; i++) {
        // Direct3D 9 takes 0 times infinity as 0, which only a finite number gives here.
        float number = numbers[i] > FLT_MAX ? FLT_MAX : numbers[i] < -FLT_MAX ? -FLT_MAX : (float)numbers[i];
        has_changed |= number != held[i];
        held[i] = number;
    }
    if (has_changed) mxi_gpu_set_uniform(gpu, FIRST_REGISTERS + stage, held, shader->uniform_count);
}

bool mxi_defined_effect_apply(MxDevice *device, const MxiCustomEffect *custom, const MxiPassData *pass) {
    int vertex = chosen_index(custom, pass, VERTEX), pixel = chosen_index(custom, pass, PIXEL);
    if (vertex < 0 || pixel < 0)
        return mx_error_misuse("%s: the parameters choose a shader that is not in the pass's array",
                               custom->shaders->data.file_name);
    MxiLinkedPair *pair = find_pair(device, custom->shaders, pass, shader_at(custom, pass, VERTEX, vertex),
                                    shader_at(custom, pass, PIXEL, pixel));
    if (!pair) return false;
    mxi_program_use(device, pair->program);
    for (int stage = 0; stage < STAGE_COUNT; stage++) upload_if_changed(device->gpu, custom, pair, stage);
    pair->has_uploaded = true;
    return mxi_effect_apply_states(device, custom, pair->shaders[VERTEX]->states) &&
           mxi_effect_apply_states(device, custom, pair->shaders[PIXEL]->states) &&
           mxi_effect_apply_states(device, custom, pass->defined->states);
}
