#include <manx/core/memory.h>

#include "graphics/device.h"
#include "graphics/sprite.h"

enum {
    CLAMP_TO_SOURCE = 1 << 0,
    SEVERAL_TEXTURES = 1 << 1,
    OVER_TWO_TEXTURES = 1 << 2,
    OVER_FOUR_TEXTURES = 1 << 3,
};

static const char *const OPTIONS[] = {"CLAMP_TO_SOURCE", "SEVERAL_TEXTURES", "OVER_TWO_TEXTURES", "OVER_FOUR_TEXTURES"};

static const unsigned char SOURCE[] = {
#include "sprite.glsl.inc"
};

const MxiBuiltInShader MXI_SPRITE_SHADER = {"sprite.glsl", SOURCE, OPTIONS};

enum {
    TRANSFORM_BLOCK,
    TEXTURE_SIZE_BLOCK,
};

enum {
    CORNERS = 4,
    QUAD_INDICES = 6,
    EXPANDED_AT_ONCE = 256, // sprites, when the processor expands them
    // A shader that chooses among textures saves a draw for each run, and is worth having from this many runs.
    MIN_RUNS_TO_MERGE = 32,
    // A software renderer samples all of the textures for every pixel, which outweighs a draw in runs larger than this.
    MAX_SOFTWARE_RUN_PIXELS = 512,
};

static void fill_quad_indices(uint16_t *indices, int quad_count) {
    static const int PATTERN[QUAD_INDICES] = {0, 1, 2, 1, 3, 2};
    for (int quad = 0; quad < quad_count; quad++)
        for (int i = 0; i < QUAD_INDICES; i++) *indices++ = (uint16_t)(quad * CORNERS + PATTERN[i]);
}

static bool create_quad_indices(MxDevice *device) {
    size_t size = (size_t)MXI_SPRITE_CHUNK * QUAD_INDICES * sizeof(uint16_t);
    uint16_t *indices = mx_alloc(size, 1);
    if (!indices) return false;
    fill_quad_indices(indices, MXI_SPRITE_CHUNK);
    bool created = mxi_gpu_buffer_create(device->gpu, &device->quad_indices, MXI_GPU_BUFFER_STATIC, indices, size);
    mx_free(indices);
    return created;
}

// Draws from the chunks with the applied program, whose first `texture_count` slots are set.
static bool draw_records(MxDevice *device, const MxiSpriteList *list, int first, int end, const MxMatrix *to_clip,
                         int texture_count) {
    if (!mxi_device_prepare_program(device) || (!device->quad_indices.object && !create_quad_indices(device)))
        return false;
    MxVec4 sizes[MXI_SPRITE_SLOTS];
    for (int slot = 0; slot < texture_count; slot++)
        sizes[slot] = mx_vec4((float)mx_texture_width(device->textures[slot]),
                              (float)mx_texture_height(device->textures[slot]), 0, 0);
    mxi_gpu_set_vec4s(device->gpu, device->program->block_locations[TRANSFORM_BLOCK], (const MxVec4 *)to_clip, 4);
    mxi_gpu_set_vec4s(device->gpu, device->program->block_locations[TEXTURE_SIZE_BLOCK], sizes, texture_count);
    mxi_gpu_set_attributes(device->gpu, NULL, 0);
    while (first < end) {
        int offset = first % MXI_SPRITE_CHUNK, count = mx_clamp_int(end - first, 0, MXI_SPRITE_CHUNK - offset);
        mxi_gpu_set_records(device->gpu, &list->chunks[first / MXI_SPRITE_CHUNK]);
        mxi_device_submit(device, &(MxiGpuDraw){.indices = &device->quad_indices,
                                                .first = offset * QUAD_INDICES,
                                                .count = count * QUAD_INDICES,
                                                .instance_count = 1});
        first += count;
    }
    return true;
}

// The signed number in the top 21 bits of a word.
static int top_bits(uint32_t word) {
    return (int32_t)word >> MXI_SPRITE_LOW_BITS;
}

// What the vertex shader of sprite.glsl does.
static void expand(const MxiSprite *sprite, MxVec2 texture_size, MxVertexPositionColorTexture corners[CORNERS]) {
    MxiSpriteSource packed = sprite->source;
    uint32_t flags = packed.width_and_flags, low = (1 << MXI_SPRITE_LOW_BITS) - 1;
    int height = top_bits((packed.y_and_height_high << MXI_SPRITE_LOW_BITS | (packed.x_and_height_low & low))
                          << MXI_SPRITE_LOW_BITS);
    MxRect source = {top_bits(packed.x_and_height_low), top_bits(packed.y_and_height_high),
                     top_bits(packed.width_and_flags), height};
    float c = cosf(sprite->rotation), s = sinf(sprite->rotation);
    const MxVec2 triangle[CORNERS] = {sprite->position, sprite->size, sprite->origin, sprite->origin};
    for (unsigned i = 0; i < CORNERS; i++) {
        float x = (float)(i & 1) * sprite->size.x - sprite->origin.x,
              y = (float)(i >> 1) * sprite->size.y - sprite->origin.y;
        MxVec2 position = flags & MXI_SPRITE_TRIANGLE
                              ? triangle[i]
                              : mx_vec2_add(sprite->position, mx_vec2(x * c - y * s, x * s + y * c));
        int flipped = (int)((i ^ flags) & 3);
        MxVec2 texel = {(float)(source.x + (flipped & 1) * source.width),
                        (float)(source.y + (flipped >> 1) * source.height)};
        corners[i] = (MxVertexPositionColorTexture){
            {position.x, position.y, sprite->depth}, sprite->color, mx_vec2_divide(texel, texture_size)};
    }
}

static bool draw_expanded(MxDevice *device, const MxiSprite *sprites, int count, MxVec2 texture_size) {
    MxVertexPositionColorTexture vertices[EXPANDED_AT_ONCE * CORNERS];
    uint16_t indices[EXPANDED_AT_ONCE * QUAD_INDICES];
    fill_quad_indices(indices, mx_clamp_int(count, 0, EXPANDED_AT_ONCE));
    for (int done = 0; done < count; done += EXPANDED_AT_ONCE) {
        int part = mx_clamp_int(count - done, 0, EXPANDED_AT_ONCE);
        for (int i = 0; i < part; i++) expand(&sprites[done + i], texture_size, &vertices[i * CORNERS]);
        if (!mx_device_draw_user_indexed_primitives(device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, vertices, part * CORNERS,
                                                    indices, part * 2, &MX_VERTEX_POSITION_COLOR_TEXTURE))
            return false;
    }
    return true;
}

static bool use_built_in(MxDevice *device, const MxiSpriteStyle *style, unsigned variant) {
    MxiProgram *program =
        mxi_program_built_in(device, &MXI_SPRITE_SHADER, variant | (style->clamp_to_source ? CLAMP_TO_SOURCE : 0));
    mxi_program_use(device, program);
    return program != NULL;
}

static bool draw_run(MxDevice *device, const MxiSpriteList *list, int run, const MxiSpriteSheet *sheet,
                     const MxiSpriteStyle *style, const MxMatrix *to_clip) {
    int first = list->runs[run].first, end = mxi_sprite_run_end(list, run);
    int pass_count = style->effect.id ? mx_effect_pass_count(style->effect) : 1;
    for (int pass = 0; pass < pass_count; pass++) {
        if (style->effect.id ? !mx_effect_apply_pass(style->effect, pass)
                             : !style->keeps_applied_effect && !use_built_in(device, style, 0))
            return false;
        mxi_device_put_texture(device, 0, sheet->texture);
        if (list->in_memory ? !draw_expanded(device, list->memory + first, end - first, sheet->size)
                            : !draw_records(device, list, first, end, to_clip, 1))
            return false;
    }
    return pass_count > 0;
}

static bool should_merge(const MxDevice *device, const MxiSpriteList *list, int group, const MxiSpriteStyle *style) {
    const MxiSpriteGroup *merged = &list->groups[group];
    int end_run = mxi_sprite_group_end(list, group), run_count = end_run - merged->first_run;
    if (style->effect.id || run_count < MIN_RUNS_TO_MERGE) return false;
    // A texture that cannot be drawn with should cost only its own sprites.
    for (int slot = 0; slot < merged->sheet_count; slot++)
        if (!mx_texture_is_valid(merged->sheets[slot].texture) ||
            mxi_device_is_target(device, merged->sheets[slot].texture))
            return false;
    return !device->adapter.is_software ||
           style->mean_area * (float)(mxi_sprite_run_end(list, end_run - 1) - list->runs[merged->first_run].first) <
               (float)run_count * MAX_SOFTWARE_RUN_PIXELS;
}

// Borrows the slots after the first, and gives them back as they were: XNA's batch touches only slot 0.
static bool draw_merged(MxDevice *device, const MxiSpriteList *list, int group, const MxiSpriteStyle *style,
                        const MxMatrix *to_clip) {
    const MxiSpriteGroup *merged = &list->groups[group];
    int last_run = mxi_sprite_group_end(list, group) - 1, slot_count = 2;
    unsigned variant = SEVERAL_TEXTURES;
    for (; slot_count < merged->sheet_count; slot_count *= 2) variant |= variant << 1;
    if (!use_built_in(device, style, variant)) return false;
    MxTexture textures[MXI_SPRITE_SLOTS];
    MxSamplerState samplers[MXI_SPRITE_SLOTS];
    for (int slot = 0; slot < slot_count; slot++) {
        textures[slot] = device->textures[slot];
        samplers[slot] = device->samplers[slot];
        mxi_device_put_texture(device, slot, merged->sheets[slot < merged->sheet_count ? slot : 0].texture);
        mx_device_set_sampler_state(device, slot, &samplers[0]);
    }
    bool drawn = draw_records(device, list, list->runs[merged->first_run].first, mxi_sprite_run_end(list, last_run),
                              to_clip, merged->sheet_count);
    textures[0] = merged->sheets[list->runs[last_run].slot].texture;
    for (int slot = 0; slot < slot_count; slot++) {
        mxi_device_put_texture(device, slot, textures[slot]);
        mx_device_set_sampler_state(device, slot, &samplers[slot]);
    }
    return drawn;
}

bool mxi_sprite_render(MxDevice *device, const MxiSpriteList *list, const MxiSpriteStyle *style) {
    MxMatrix projection = {.m11 = 2 / (float)device->viewport.width,
                           .m22 = -2 / (float)device->viewport.height,
                           .m33 = 1,
                           .m41 = -1,
                           .m42 = 1,
                           .m44 = 1};
    MxMatrix to_clip = mx_matrix_multiply(style->transform, projection);
    bool drawn = true;
    for (int group = 0; group < list->group_count; group++) {
        if (should_merge(device, list, group, style)) {
            drawn &= draw_merged(device, list, group, style, &to_clip);
            continue;
        }
        for (int run = list->groups[group].first_run; run < mxi_sprite_group_end(list, group); run++)
            drawn &= draw_run(device, list, run, &list->groups[group].sheets[list->runs[run].slot], style, &to_clip);
    }
    return drawn;
}
