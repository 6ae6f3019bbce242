// The texture slots, and how they are sampled.
#include "graphics/gl/context.h"

#include "graphics/state_equality.h"

static void apply_filter(MxiGpu *gpu, GLuint sampler, const MxSamplerState *state) {
    static const struct {
        GLint minify, magnify;
    } FILTERS[] = {
        {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},   {GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST},
        {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},   {GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR},
        {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST}, {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST},
        {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST}, {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR},
        {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR},
    };
    gpu->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, FILTERS[state->filter].minify);
    gpu->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, FILTERS[state->filter].magnify);
    if (gpu->max_anisotropy < 1) return;
    float wanted = state->filter == MX_TEXTURE_FILTER_ANISOTROPIC ? (float)state->max_anisotropy : 1;
    gpu->SamplerParameterf(sampler, GL_TEXTURE_MAX_ANISOTROPY, mx_clamp(wanted, 1, gpu->max_anisotropy));
}

static void configure(MxiGpu *gpu, MxiGlSampler *sampler, const MxSamplerState *state, bool compares) {
    static const GLint ADDRESSES[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    if (!sampler->object) gpu->GenSamplers(1, &sampler->object);
    GLuint object = sampler->object;
    apply_filter(gpu, object, state);
    gpu->SamplerParameteri(object, GL_TEXTURE_WRAP_S, ADDRESSES[state->address_u]);
    gpu->SamplerParameteri(object, GL_TEXTURE_WRAP_T, ADDRESSES[state->address_v]);
    gpu->SamplerParameteri(object, GL_TEXTURE_WRAP_R, ADDRESSES[state->address_w]);
    gpu->SamplerParameterf(object, GL_TEXTURE_MIN_LOD, (float)state->max_mip_level);
    if (!gpu->is_es) gpu->SamplerParameterf(object, GL_TEXTURE_LOD_BIAS, state->mip_map_level_of_detail_bias);
    gpu->SamplerParameteri(object, GL_TEXTURE_COMPARE_MODE, compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    sampler->state = *state;
    sampler->compares = compares;
}

static bool serves(const MxiGlSampler *sampler, const MxSamplerState *state, bool compares) {
    return sampler->compares == compares && mxi_same_sampler(&sampler->state, state);
}

// A game has few sampler states, and changing a sampler costs more than binding another. So each state gets its own,
// until they run out and one that is in no slot is changed.
static MxiGlSampler *find_sampler(MxiGpu *gpu, const MxSamplerState *state, bool compares) {
    for (int i = 0; i < MXI_GL_SAMPLERS && gpu->samplers[i].object; i++)
        if (serves(&gpu->samplers[i], state, compares)) return &gpu->samplers[i];
    MxiGlSampler *sampler;
    do {
        sampler = &gpu->samplers[gpu->next_sampler];
        gpu->next_sampler = (gpu->next_sampler + 1) % MXI_GL_SAMPLERS;
    } while (sampler->slot_count > 0);
    configure(gpu, sampler, state, compares);
    return sampler;
}

static void set_sampler(MxiGpu *gpu, int slot, const MxSamplerState *state, bool compares) {
    MxiGlSlot *held = &gpu->slots[slot];
    if (held->sampler && serves(held->sampler, state, compares)) return;
    if (held->sampler) held->sampler->slot_count--;
    held->sampler = find_sampler(gpu, state, compares);
    held->sampler->slot_count++;
    gpu->BindSampler((GLuint)slot, held->sampler->object);
}

void mxi_gl_samplers_destroy(MxiGpu *gpu) {
    for (int i = 0; i < MXI_GL_SAMPLERS && gpu->samplers[i].object; i++)
        gpu->DeleteSamplers(1, &gpu->samplers[i].object);
}

// Direct3D 9 samples a missing channel as 1, where OpenGL gives 0, and Alpha8 is kept in red.
typedef struct Swizzle {
    bool lacks_green, lacks_blue, is_alpha;
} Swizzle;

static Swizzle swizzle_of(const MxiGpu *gpu, const MxiGpuTextureDesc *desc) {
    GLenum layout = desc->is_depth ? GL_RED : mxi_gl_format(gpu, desc).layout;
    if (desc->format == MX_SURFACE_FORMAT_ALPHA8) return (Swizzle){.is_alpha = true};
    return (Swizzle){.lacks_green = layout == GL_RED, .lacks_blue = layout == GL_RED || layout == GL_RG};
}

void mxi_gl_set_swizzle(MxiGpu *gpu, const MxiGpuTextureDesc *desc) {
    if (gpu->is_es) return; // its shaders do it
    GLenum target = mxi_gl_binding_target(desc->kind);
    Swizzle swizzle = swizzle_of(gpu, desc);
    if (swizzle.lacks_green) gpu->TexParameteri(target, GL_TEXTURE_SWIZZLE_G, GL_ONE);
    if (swizzle.lacks_blue) gpu->TexParameteri(target, GL_TEXTURE_SWIZZLE_B, GL_ONE);
    if (!swizzle.is_alpha) return;
    gpu->TexParameteri(target, GL_TEXTURE_SWIZZLE_R, GL_ZERO);
    gpu->TexParameteri(target, GL_TEXTURE_SWIZZLE_A, GL_RED);
}

void mxi_gpu_set_texture(MxiGpu *gpu, int slot, MxiShaderType sampler, const MxiGpuTexture *texture,
                         const MxSamplerState *state) {
    MxiGlSlot *held = &gpu->slots[slot];
    mxi_gl_enter(gpu);
    set_sampler(gpu, slot, state, sampler.compares);
    if (gpu->is_es) {
        Swizzle swizzle = texture ? swizzle_of(gpu, &texture->desc) : (Swizzle){0};
        held->sampling =
            mx_vec4(state->mip_map_level_of_detail_bias, swizzle.lacks_green, swizzle.lacks_blue, swizzle.is_alpha);
    }
    // An empty slot is bound each time, since a texture of this kind may lie under a later one of another.
    if (texture && held->texture == texture) return;
    held->texture = texture;
    gpu->ActiveTexture(GL_TEXTURE0 + (GLenum)slot);
    gpu->BindTexture(mxi_gl_binding_target(mxi_shader_type_texture_kind(sampler)), texture ? texture->object : 0);
}

void mxi_gl_update_samplings(MxiGpu *gpu) {
    MxiGpuProgram *program = gpu->program;
    for (MxiGlSampling *sampling = program->samplings; sampling < program->samplings + program->sampling_count;
         sampling++) {
        MxVec4 wanted = gpu->slots[sampling->slot].sampling;
        if (mx_vec4_equals(wanted, sampling->value)) continue;
        sampling->value = wanted;
        gpu->Uniform4fv(sampling->location, 1, &wanted.x);
    }
}
