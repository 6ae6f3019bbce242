// A shape's record is an MxiSprite with the flag MXI_SPRITE_SHAPE, whose fields hold:
//
//                     round                           rectangle
//   position, size    centre, radii                   top left, size
//   origin            start and end angles            radius of the corners, outside and inside
//   rotation          sweep                           width of a side
//   source            inner radius, centre's colour   nothing
#include "graphics/sprites/shape_record.h"

#include "graphics/device/device.h"
#include "graphics/sprites/sprite_batch.h"

#include <float.h>
#include <string.h>

// Beyond these a float cannot place a pixel well enough: a shape's reach in pixels, and a transform's scale.
#define MAX_REACH 16384.0f
#define MAX_SCALE 1e6f

// An outline round a hole of more pixels than this is covered by several records, which leave the hole out.
#define MAX_HOLE_AREA 3072.0f

// A record of a ring covers a radian for each of these in the square root of its radius in pixels. That about balances
// the cost of more records against that of the pixels which they spare.
#define RING_PIECE_SCALE 6.0f

// These four are in pixels. Rasterisers round corners to steps of a pixel, and give a centre that is on an edge to what
// is right of or below it; so does sampling half a step further on. The two differ to settle diagonals.
#define TIE_BIAS_X (1 / 512.0f)
#define TIE_BIAS_Y (1 / 640.0f)
#define QUAD_MARGIN 0.125f       // round a curve, for the coarsest rasteriser
#define CURVE_INSET (1 / 128.0f) // more than the bias, which so leaves a circle symmetrical

// What takes the place of a source rectangle's width.
typedef enum Form {
    WHOLE,
    ARC,
    RECTANGLE,
    FIRST_SIDE = 4, // of the four of a rectangle's outline
} Form;

typedef struct ShapeUniform {
    MxVec2 per_column, per_row; // the moves, before the transform, that cross one pixel
    MxVec2 clip_scale, clip_origin;
    float margin, inset, unused[2];
} ShapeUniform;

static float determinant(const MxMatrix *m) {
    return m->m11 * m->m22 - m->m12 * m->m21;
}

// The pixels that a unit square covers.
static float area_scale(const MxSpriteBatch *batch) {
    return fabsf(determinant(&batch->style.transform));
}

bool mxi_sprite_batch_cuts_shapes(const MxSpriteBatch *batch, float reach) {
    const MxDevice *device = batch->resource.device;
    bool is_immediate = batch->sort_mode == MX_SPRITE_SORT_MODE_IMMEDIATE;
    const MxRasterizerState *rasterizer = is_immediate ? &device->rasterizer : &batch->rasterizer;
    bool has_effect = batch->style.effect.id || (is_immediate && device->applied_effect);
    // A pixel shader can discard only all of a pixel's samples, and any target may be set before the batch ends.
    bool may_multi_sample = device->back_buffer.desc.sample_count > 0 || device->multi_sampled_textures > 0;
    if (has_effect || may_multi_sample || rasterizer->fill_mode != MX_FILL_MODE_SOLID) return false;
    const MxMatrix *m = &batch->style.transform;
    float scale = area_scale(batch);
    return m->m14 == 0 && m->m24 == 0 && m->m34 == 0 && m->m44 == 1 && scale > 1 / (MAX_SCALE * MAX_SCALE) &&
           scale < MAX_SCALE * MAX_SCALE && reach * reach * scale <= MAX_REACH * MAX_REACH;
}

// `covered` is about the size of its quad.
static inline void add(MxSpriteBatch *batch, MxiSprite record, unsigned form, MxVec2 covered) {
    MxiSpriteSpan span;
    if (!mxi_sprite_batch_reserve(batch, batch->resource.device->white_texture, &span)) return;
    record.source.width_and_flags = form << MXI_SPRITE_LOW_BITS | MXI_SPRITE_SHAPE | span.flags;
    *span.records = record;
    batch->style.has_shapes = true;
    mxi_sprite_batch_commit(batch, 1, covered, record.depth);
}

static inline MxiSprite round_record(const MxiRoundShape *shape, float start, float end, float sweep) {
    MxiSpriteSource source = {.y_and_height_high = mx_color_packed_value(shape->center_color)};
    memcpy(&source.x_and_height_low, &shape->inner, sizeof shape->inner);
    return (MxiSprite){shape->center, shape->radii, {start, end}, sweep, shape->layer_depth, source, shape->color};
}

static int ring_piece_count(const MxSpriteBatch *batch, const MxiRoundShape *shape) {
    float scale = area_scale(batch), sweep = fabsf(shape->sweep);
    if (sweep / 2 * shape->inner * shape->inner * scale <= MAX_HOLE_AREA) return 1;
    return 1 + (int)(sweep * sqrtf(shape->radii.x * sqrtf(scale)) / RING_PIECE_SCALE);
}

// The same direction must be the same number wherever two pieces meet.
static float within_half_turn(float angle) {
    return angle > MX_PI ? angle - MX_TWO_PI : angle <= -MX_PI ? angle + MX_TWO_PI : angle;
}

void mxi_sprite_batch_add_round(MxSpriteBatch *batch, const MxiRoundShape *shape) {
    int pieces = ring_piece_count(batch, shape);
    bool is_whole = fabsf(shape->sweep) == MX_TWO_PI;
    if (is_whole && pieces == 1) {
        add(batch, round_record(shape, 0, 0, 0), WHOLE, mx_vec2_scale(shape->radii, 2));
        return;
    }
    float end = is_whole ? shape->start : within_half_turn(shape->start + shape->sweep);
    float step = shape->sweep / (float)pieces, from = shape->start;
    MxVec2 covered = {shape->radii.x * fabsf(step), shape->radii.x - shape->inner / 2};
    for (int i = 1; i <= pieces; i++) {
        float to = i == pieces ? end : within_half_turn(shape->start + step * (float)i);
        add(batch, round_record(shape, step > 0 ? from : to, step > 0 ? to : from, fabsf(step)), ARC, covered);
        from = to;
    }
}

void mxi_sprite_batch_add_rounded_rectangle(MxSpriteBatch *batch, MxRectF rect, float radius, float depth,
                                            MxShapeStyle style) {
    bool is_filled = depth >= mx_min(rect.width, rect.height) / 2;
    // Sides that are this wide hold the corners' curves too, with a little to spare.
    float side = 1.0625f * mx_max(depth, radius - (radius - depth) * sqrtf(0.5f));
    MxVec2 hole = {rect.width - 2 * side, rect.height - 2 * side};
    MxiSprite record = {.position = {rect.x, rect.y},
                        .size = {rect.width, rect.height},
                        .origin = {radius, is_filled ? -FLT_MAX : radius - depth},
                        .rotation = side,
                        .depth = style.layer_depth,
                        .color = style.color};
    if (hole.x <= 0 || hole.x * hole.y * area_scale(batch) <= MAX_HOLE_AREA) {
        add(batch, record, RECTANGLE, record.size);
        return;
    }
    for (unsigned i = 0; i < 4; i++) add(batch, record, FIRST_SIDE + i, mx_vec2(i % 2 ? hole.y : hole.x, side));
}

void mxi_sprite_set_shape_uniform(MxDevice *device, const MxMatrix *transform) {
    const MxViewport *viewport = &device->viewport;
    float scale = 1 / determinant(transform);
    MxVec2 half = {(float)viewport->width / 2, (float)viewport->height / 2};
    ShapeUniform uniform = {
        .per_column = {transform->m22 * scale, -transform->m12 * scale},
        .per_row = {-transform->m21 * scale, transform->m11 * scale},
        .clip_scale = {half.x, -half.y},
        .clip_origin = {(float)viewport->x + half.x - TIE_BIAS_X, (float)viewport->y + half.y - TIE_BIAS_Y},
    };
    // A pixel measures at most this in any direction, and at least its area over this.
    float longest = sqrtf(mx_vec2_length_squared(uniform.per_column) + mx_vec2_length_squared(uniform.per_row));
    uniform.margin = QUAD_MARGIN * longest;
    uniform.inset = CURVE_INSET * fabsf(scale) / longest;
    mxi_gpu_set_uniform(device->gpu, MXI_SHAPE_UNIFORM, &uniform, sizeof uniform / sizeof(MxVec4));
}
