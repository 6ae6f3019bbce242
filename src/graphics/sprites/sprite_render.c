#include <manx/core/memory.h>

#include "graphics/device/device.h"
#include "graphics/resources/texture.h"
#include "graphics/sprites/shape_record.h"
#include "graphics/sprites/sprite.h"
#include "graphics/state_equality.h"

enum {
    CORNERS = 4,
    QUAD_INDICES = 6,
    OUTLINE_INDICES = 10,
    FIRST_RECORD_SPLIT = 4096, // see MxiSpriteUniform
    QUADS_AT_ONCE = 16383,     // all that 16-bit indices reach, short of the value that WebGL keeps for itself
    EXPANDED_AT_ONCE = 256,    // sprites, when the CPU expands them
    // A shader that chooses among textures saves a draw for each run, and is worth having from this many runs.
    MIN_RUNS_TO_MERGE = 32,
    // A software renderer samples all of the textures for every pixel, which outweighs a draw in runs larger than this.
    MAX_SOFTWARE_RUN_PIXELS = 512,
    // It sets up all the triangles that it is given before it fills any. Given this many at a time, its other threads
    // fill some, while they are still in the cache, as this one sets up the next.
    SOFTWARE_QUADS_AT_ONCE = 1024,
};

static const uint32_t QUAD[QUAD_INDICES] = {0, 1, 2, 1, 3, 2};
static const uint32_t OUTLINE[OUTLINE_INDICES] = {0, 1, 1, 2, 2, 0, 1, 3, 3, 2};

// One call of mxi_sprite_render.
typedef struct Job {
    MxDevice *device;
    const MxiSpriteList *list;
    const MxiSpriteRuns *runs;
    const uint32_t *sorted; // NULL for the order given
    MxiGpuDraw listed;      // of the first sprite, if they have indices of their own; otherwise zeroed
    const MxiSpriteStyle *style;
    MxMatrix to_clip;
} Job;

static void fill_quad_indices(uint16_t *indices, int quad_count) {
    for (uint32_t quad = 0; quad < (uint32_t)quad_count; quad++)
        for (int i = 0; i < QUAD_INDICES; i++) *indices++ = (uint16_t)(quad * CORNERS + QUAD[i]);
}

static bool create_quad_indices(MxDevice *device) {
    size_t size = (size_t)QUADS_AT_ONCE * QUAD_INDICES * sizeof(uint16_t);
    uint16_t *indices = mx_alloc(size, 1);
    if (!indices) return false;
    fill_quad_indices(indices, QUADS_AT_ONCE);
    device->quad_indices =
        mxi_gpu_buffer_create(device->gpu, &(MxiGpuBufferDesc){MXI_GPU_INDICES, size, indices, false});
    mx_free(indices);
    return device->quad_indices != NULL;
}

// Gives each sprite, in the order of drawing, that pattern of indices.
static inline bool list_sprites(Job *job, MxPrimitiveType type, const uint32_t *pattern, int length) {
    MxiRingBuffer *ring = &job->device->user_indices;
    int count = job->list->count;
    size_t size = (size_t)count * (size_t)length * sizeof *pattern, offset = 0;
    uint32_t *restrict indices = mxi_ring_buffer_map(job->device->gpu, ring, size, &offset);
    if (!indices) return false;
    const uint32_t *sorted = job->sorted;
    for (int sprite = 0; sprite < count; sprite++) {
        uint32_t corner = (sorted ? sorted[sprite] : (uint32_t)sprite) * CORNERS;
        for (int i = 0; i < length; i++) *indices++ = corner + pattern[i];
    }
    mxi_gpu_buffer_unmap(job->device->gpu, ring->buffer, size);
    job->listed = (MxiGpuDraw){.type = type,
                               .indices = ring->buffer,
                               .index_size = MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS,
                               .first = (int)(offset / sizeof *indices),
                               .count = length,
                               .instance_count = 1};
    return true;
}

// Sprites in the order given share the device's indices, unless they are to be outlined.
static bool prepare_indices(Job *job) {
    if (job->list->in_memory) return true;
    if (job->device->outlines_triangles)
        return list_sprites(job, MX_PRIMITIVE_TYPE_LINE_LIST, OUTLINE, OUTLINE_INDICES);
    if (job->sorted) return list_sprites(job, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, QUAD, QUAD_INDICES);
    return job->device->quad_indices || create_quad_indices(job->device);
}

// One batch usually has the values of the one before, and new ones make the driver upload all of its constants.
static void set_uniform(MxDevice *device, const MxiSpriteUniform *uniform, int texture_count) {
    _Static_assert(sizeof *uniform == sizeof device->program->sprite_uniform, "a program keeps all of the uniform");
    MxVec4 *held = device->program->sprite_uniform;
    size_t size = (size_t)(4 + texture_count) * sizeof *held;
    if (mxi_same_words(held, uniform, size)) return;
    memcpy(held, uniform, size);
    mxi_gpu_set_uniform(device->gpu, MXI_SPRITE_UNIFORM, uniform, 4 + texture_count);
}

// Draws with vertex 0 standing for that record of the buffer.
static void submit_from(const Job *job, MxiSpriteUniform *uniform, int texture_count, int record,
                        const MxiGpuDraw *draw) {
    int high = record / FIRST_RECORD_SPLIT, low = record % FIRST_RECORD_SPLIT;
    uniform->textures[0].z = (float)high;
    uniform->textures[0].w = (float)low;
    set_uniform(job->device, uniform, texture_count);
    if (!job->device->capabilities->adapter.is_software) {
        mxi_device_submit(job->device, draw);
        return;
    }
    job->device->draw_calls++;
    mxi_gpu_draw_in_parts(job->device->gpu, draw, SOFTWARE_QUADS_AT_ONCE * QUAD_INDICES);
}

// Draws with the applied program, whose first `texture_count` slots are set.
static bool draw_records(const Job *job, int first, int end, int texture_count) {
    MxDevice *device = job->device;
    if (!mxi_device_prepare_program(device)) return false;
    MxiSpriteUniform uniform;
    uniform.to_clip = job->to_clip;
    for (int slot = 0; slot < texture_count; slot++) {
        const MxiTexture *texture = mxi_resource_find(&MXI_TEXTURE, device->textures[slot].id);
        uniform.textures[slot] =
            texture ? mx_vec4((float)texture->image.desc.width, (float)texture->image.desc.height, 0, 0) : MX_VEC4_ZERO;
    }
    mxi_gpu_set_attributes(device->gpu, NULL);
    mxi_gpu_set_records(device->gpu, job->list->buffer);
    MxiGpuDraw draw = job->listed;
    if (draw.indices) {
        draw.first += first * draw.count;
        draw.count *= end - first;
        submit_from(job, &uniform, texture_count, job->list->start, &draw);
        return true;
    }
    draw = (MxiGpuDraw){.indices = device->quad_indices, .instance_count = 1};
    // Batches near the start of the buffer are told apart by their first index, so that they can share a uniform.
    first += job->list->start, end += job->list->start;
    for (int base = end <= QUADS_AT_ONCE ? 0 : first; first < end; first = base += QUADS_AT_ONCE) {
        draw.first = (first - base) * QUAD_INDICES;
        draw.count = mx_clamp_int(end - first, 0, QUADS_AT_ONCE) * QUAD_INDICES;
        submit_from(job, &uniform, texture_count, base, &draw);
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
    MxColor colors[CORNERS] = {sprite->color, sprite->color, sprite->color, sprite->color};
    if (flags & MXI_SPRITE_GRADIENT) {
        colors[1] = mx_color_from_packed_value(packed.x_and_height_low);
        colors[2] = colors[3] = mx_color_from_packed_value(packed.y_and_height_high);
        packed = mxi_sprite_pack_source(mx_rect(0, 0, 1, 1), 0);
    }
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
            {position.x, position.y, sprite->depth}, colors[i], mx_vec2_divide(texel, texture_size)};
    }
}

static bool draw_expanded(const Job *job, int first, int end, MxVec2 texture_size) {
    MxVertexPositionColorTexture vertices[EXPANDED_AT_ONCE * CORNERS];
    uint16_t indices[EXPANDED_AT_ONCE * QUAD_INDICES];
    fill_quad_indices(indices, mx_clamp_int(end - first, 0, EXPANDED_AT_ONCE));
    for (; first < end; first += EXPANDED_AT_ONCE) {
        int count = mx_clamp_int(end - first, 0, EXPANDED_AT_ONCE);
        for (int i = 0; i < count; i++)
            expand(&job->list->memory[job->sorted ? (int)job->sorted[first + i] : first + i], texture_size,
                   &vertices[i * CORNERS]);
        if (!mx_device_draw_user_indexed_primitives(job->device, MX_PRIMITIVE_TYPE_TRIANGLE_LIST, vertices,
                                                    count * CORNERS, indices, count * 2,
                                                    &MX_VERTEX_POSITION_COLOR_TEXTURE))
            return false;
    }
    return true;
}

static bool use_built_in(const Job *job, unsigned variant) {
    MxiProgram *program =
        mxi_sprite_program(job->device, variant | (job->style->clamp_to_source ? MXI_SPRITE_CLAMP_TO_SOURCE : 0));
    mxi_program_use(job->device, program);
    if (program && variant & MXI_SPRITE_SHAPES) mxi_sprite_set_shape_uniform(job->device, &job->style->transform);
    return program != NULL;
}

// The variant that the sprites of one texture need. Those of any other are drawn as if there were no shapes.
static unsigned shapes_variant(const Job *job, MxTexture texture) {
    return job->style->has_shapes && texture.id == job->device->white_texture.id ? MXI_SPRITE_SHAPES : 0;
}

// Sprites of one texture that are waiting to be drawn.
typedef struct Stretch {
    const MxiSpriteSheet *sheet;
    int first, end;
} Stretch;

// Draws the stretch, and empties it.
static bool draw_stretch(const Job *job, Stretch *stretch) {
    const MxiSpriteSheet *sheet = stretch->sheet;
    if (!sheet) return true;
    stretch->sheet = NULL;
    MxEffect effect = job->style->effect;
    int pass_count = effect.id ? mx_effect_pass_count(effect) : 1;
    for (int pass = 0; pass < pass_count; pass++) {
        if (effect.id ? !mx_effect_apply_pass(effect, pass)
                      : !job->style->keeps_applied_effect && !use_built_in(job, shapes_variant(job, sheet->texture)))
            return false;
        mxi_device_put_texture(job->device, 0, sheet->texture);
        if (job->list->in_memory ? !draw_expanded(job, stretch->first, stretch->end, sheet->size)
                                 : !draw_records(job, stretch->first, stretch->end, 1))
            return false;
    }
    return pass_count > 0;
}

static bool should_merge(const Job *job, int group) {
    const MxiSpriteGroup *merged = &job->runs->groups[group];
    int end_run = mxi_sprite_group_end(job->runs, group), run_count = end_run - merged->first_run;
    if (job->style->effect.id || run_count < MIN_RUNS_TO_MERGE) return false;
    // A texture that cannot be drawn with should cost only its own sprites.
    for (int slot = 0; slot < MXI_SPRITE_SLOTS; slot++) {
        MxTexture texture = merged->sheets[slot].texture;
        if (texture.id != MXI_SPRITE_FREE_SLOT &&
            (!mx_texture_is_valid(texture) || mxi_device_is_target(job->device, texture)))
            return false;
    }
    int sprite_count = mxi_sprite_run_end(job->runs, end_run - 1) - job->runs->runs[merged->first_run].first;
    return !job->device->capabilities->adapter.is_software ||
           job->style->mean_area * (float)sprite_count < (float)run_count * MAX_SOFTWARE_RUN_PIXELS;
}

// Borrows the slots after the first, and gives them back as they were: XNA's batch touches only slot 0.
static bool draw_merged(const Job *job, int group) {
    MxDevice *device = job->device;
    const MxiSpriteGroup *merged = &job->runs->groups[group];
    int last_run = mxi_sprite_group_end(job->runs, group) - 1, slot_count = 2;
    unsigned variant = MXI_SPRITE_SEVERAL_TEXTURES;
    for (int slot = 0; slot < MXI_SPRITE_SLOTS; slot++)
        for (; merged->sheets[slot].texture.id != MXI_SPRITE_FREE_SLOT && slot >= slot_count; slot_count *= 2)
            variant |= variant << 1;
    for (int slot = 0; slot < slot_count; slot++) variant |= shapes_variant(job, merged->sheets[slot].texture);
    if (!use_built_in(job, variant)) return false;
    MxTexture textures[MXI_SPRITE_SLOTS];
    MxSamplerState samplers[MXI_SPRITE_SLOTS];
    for (int slot = 0; slot < slot_count; slot++) {
        MxTexture texture = merged->sheets[slot].texture;
        textures[slot] = device->textures[slot];
        samplers[slot] = device->samplers[slot];
        mxi_device_put_texture(device, slot, texture.id == MXI_SPRITE_FREE_SLOT ? device->white_texture : texture);
        mx_device_set_sampler_state(device, slot, &samplers[0]);
    }
    bool drawn = draw_records(job, job->runs->runs[merged->first_run].first, mxi_sprite_run_end(job->runs, last_run),
                              slot_count);
    textures[0] = merged->sheets[job->runs->runs[last_run].slot].texture;
    for (int slot = 0; slot < slot_count; slot++) {
        mxi_device_put_texture(device, slot, textures[slot]);
        mx_device_set_sampler_state(device, slot, &samplers[slot]);
    }
    return drawn;
}

// Sorting can put side by side runs that have one texture in different slots; they make one stretch.
static bool draw_groups(const Job *job) {
    const MxiSpriteRuns *runs = job->runs;
    Stretch stretch = {0};
    bool drawn = true;
    for (int group = 0; group < runs->group_count; group++) {
        if (should_merge(job, group)) {
            drawn &= draw_stretch(job, &stretch);
            drawn &= draw_merged(job, group);
            continue;
        }
        for (int run = runs->groups[group].first_run; run < mxi_sprite_group_end(runs, group); run++) {
            const MxiSpriteSheet *sheet = &runs->groups[group].sheets[runs->runs[run].slot];
            if (stretch.sheet && stretch.sheet->texture.id != sheet->texture.id) drawn &= draw_stretch(job, &stretch);
            if (!stretch.sheet) stretch = (Stretch){.sheet = sheet, .first = runs->runs[run].first};
            stretch.end = mxi_sprite_run_end(runs, run);
        }
    }
    return draw_stretch(job, &stretch) && drawn;
}

// A row of a transform, times the projection of the viewport's pixels onto clip space.
static MxVec4 project_row(MxVec4 row, MxVec2 pixel) {
    return mx_vec4(row.x * pixel.x - row.w, row.y * pixel.y + row.w, row.z, row.w);
}

static MxMatrix project(const MxMatrix *transform, const MxViewport *viewport) {
    MxVec2 pixel = {2 / (float)viewport->width, -2 / (float)viewport->height};
    MxVec4 rows[4];
    memcpy(rows, transform, sizeof rows);
    for (int i = 0; i < 4; i++) rows[i] = project_row(rows[i], pixel);
    MxMatrix to_clip;
    memcpy(&to_clip, rows, sizeof rows);
    return to_clip;
}

bool mxi_sprite_render(MxDevice *device, const MxiSpriteList *list, const MxiSpriteOrder *order,
                       const MxiSpriteStyle *style) {
    Job job = {.device = device,
               .list = list,
               .runs = order ? &order->textures : &list->textures,
               .sorted = order ? order->sprites : NULL,
               .style = style,
               .to_clip = project(&style->transform, &device->viewport)};
    return prepare_indices(&job) && draw_groups(&job);
}
