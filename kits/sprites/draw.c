#include <manx/core/error.h>
#include <manx/graphics/nine_slice.h>
#include <manx/math/math_helper.h>
#include <manx/sprites/draw.h>

#include <math.h>

enum {
    ACROSS = MX_SPRITE_EFFECTS_FLIP_HORIZONTALLY,
    DOWN = MX_SPRITE_EFFECTS_FLIP_VERTICALLY,
};

typedef struct Drawing {
    MxSpriteBatch *batch;
    const MxSpriteFrame *frame;
    MxVec2 position, origin, scale;
    MxColor color;
    float rotation, layer_depth;
    unsigned effects;
} Drawing;

// Draws what the texture has of a rectangle of the untrimmed frame. It is placed by its middle, which no turn or flip
// moves.
static void draw_part(const Drawing *at, MxRect part) {
    const MxSpriteFrame *frame = at->frame;
    MxRect whole = frame->source, kept = {frame->offset.x, frame->offset.y, whole.width, whole.height};
    if (frame->is_rotated) kept.width = whole.height, kept.height = whole.width;
    part = mx_rect_intersect(part, kept);
    if (part.width <= 0 || part.height <= 0) return;

    MxVec2 middle = {(float)part.x + (float)part.width / 2, (float)part.y + (float)part.height / 2};
    MxVec2 arm = mx_vec2_multiply(mx_vec2_subtract(middle, at->origin), at->scale), scale = at->scale;
    if (at->effects & ACROSS) arm.x = -arm.x;
    if (at->effects & DOWN) arm.y = -arm.y;
    float rotation = at->rotation;
    if (rotation != 0) {
        float cosine = cosf(rotation), sine = sinf(rotation);
        arm = mx_vec2(arm.x * cosine - arm.y * sine, arm.x * sine + arm.y * cosine);
    }
    MxRect source = mx_rect_offset(part, whole.x - kept.x, whole.y - kept.y);
    unsigned effects = at->effects;
    if (frame->is_rotated) {
        source = mx_rect(whole.x + mx_rect_bottom(kept) - mx_rect_bottom(part), whole.y + part.x - kept.x, part.height,
                         part.width);
        scale = mx_vec2(scale.y, scale.x);
        effects = (effects & ACROSS ? DOWN : 0u) | (effects & DOWN ? ACROSS : 0u);
        rotation -= MX_PI / 2;
    }
    mx_sprite_batch_draw_transformed(at->batch, frame->texture, mx_vec2_add(at->position, arm), &source, at->color,
                                     rotation, mx_vec2((float)source.width / 2, (float)source.height / 2), scale,
                                     effects, at->layer_depth);
}

void mx_sprite_batch_draw_frame_transformed(MxSpriteBatch *batch, const MxSpriteFrame *frame, MxVec2 position,
                                            MxColor color, float rotation, MxVec2 origin, MxVec2 scale,
                                            unsigned effects, float layer_depth) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(frame)) return;
    draw_part(&(Drawing){batch, frame, position, origin, scale, color, rotation, layer_depth, effects},
              mx_rect(0, 0, frame->width, frame->height));
}

void mx_sprite_batch_draw_frame(MxSpriteBatch *batch, const MxSpriteFrame *frame, MxVec2 position, MxColor color) {
    if (!MX_NOT_NULL(frame)) return;
    mx_sprite_batch_draw_frame_transformed(batch, frame, position, color, 0, frame->origin, mx_vec2(1, 1), 0, 0);
}

static const MxSpriteFrame *frame_at(const MxSpriteSheet *sheet, int index) {
    if (!MX_NOT_NULL(sheet)) return NULL;
    if (index >= 0 && index < sheet->frame_count) return &sheet->frames[index];
    mx_error_misuse("frame %d cannot be drawn: the sheet has %d", index, sheet->frame_count);
    return NULL;
}

void mx_sprite_batch_draw_animator(MxSpriteBatch *batch, const MxSpriteAnimator *animator, MxVec2 position,
                                   MxColor color) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(animator)) return;
    const MxSpriteFrame *frame = frame_at(animator->sheet, mx_sprite_animator_frame(animator));
    if (!frame) return;
    mx_sprite_batch_draw_frame_transformed(batch, frame, position, color, 0, frame->origin, mx_vec2(1, 1),
                                           animator->flip ? ACROSS : 0u, 0);
}

static void draw_piece(MxRect part, MxRectF area, void *user) {
    Drawing *at = user;
    at->position = mx_rectf_min(area);
    at->origin = mx_vec2((float)part.x, (float)part.y);
    at->scale = mx_vec2(area.width / (float)part.width, area.height / (float)part.height);
    draw_part(at, part);
}

void mx_sprite_batch_draw_slice(MxSpriteBatch *batch, const MxSpriteSheet *sheet, const MxSpriteSlice *slice,
                                MxRect bounds, MxColor color, float scale) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(slice)) return;
    Drawing drawing = {batch, frame_at(sheet, slice->frame), .color = color};
    if (!drawing.frame || slice->bounds.width <= 0 || slice->bounds.height <= 0) return;
    MxNineSlice nine = {.source = slice->bounds};
    MxRect center = mx_rect_intersect(slice->center, mx_rect(0, 0, slice->bounds.width, slice->bounds.height));
    if (center.width > 0 && center.height > 0) {
        nine.left = center.x, nine.right = slice->bounds.width - mx_rect_right(center);
        nine.top = center.y, nine.bottom = slice->bounds.height - mx_rect_bottom(center);
    }
    mx_nine_slice_visit(&nine, bounds, scale, draw_piece, &drawing);
}
