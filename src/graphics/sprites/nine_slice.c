#include <manx/core/error.h>
#include <manx/graphics/nine_slice.h>
#include <manx/math/math_helper.h>

#include <math.h>

// Texels along one axis, and the whole pixels that they cover.
typedef struct Span {
    int from, texels;
    float to, pixels;
} Span;

typedef struct Axis {
    Span start, middle, end;
    float period; // of the middle's repeats, in pixels
    int repeats;
} Axis;

static Axis divide(Span whole, int before, int after, float scale, bool tile) {
    float border_scale = mx_min(scale, whole.pixels / (float)mx_max_int(before + after, 1));
    float first = roundf((float)before * border_scale);
    float last = mx_min(roundf((float)after * border_scale), whole.pixels - first);
    Axis axis = {
        .start = {whole.from, before, whole.to, first},
        .middle = {whole.from + before, whole.texels - before - after, whole.to + first, whole.pixels - first - last},
        .end = {whole.from + whole.texels - after, after, whole.to + whole.pixels - last, last},
        .repeats = 1,
    };
    float period = (float)axis.middle.texels * scale;
    if (tile && period > 0 && axis.middle.pixels / period <= MX_NINE_SLICE_MAX_REPEATS) {
        axis.period = period;
        axis.repeats = (int)ceilf(axis.middle.pixels / period);
    }
    return axis;
}

// The pieces are the start, each repeat of the middle, and the end.
static Span piece(const Axis *axis, int index) {
    if (index == 0) return axis->start;
    if (index > axis->repeats) return axis->end;
    Span span = axis->middle;
    if (axis->period == 0) return span;
    float from = roundf((float)(index - 1) * axis->period), to = roundf((float)index * axis->period);
    if (to > span.pixels) {
        to = span.pixels;
        span.texels = mx_clamp_int((int)roundf((to - from) / axis->period * (float)span.texels), 1, span.texels);
    }
    return (Span){span.from, span.texels, span.to + from, to - from};
}

static bool borders_fit(int start, int size, int before, int after) {
    return before >= 0 && after >= 0 && (int64_t)before + after <= size && (int64_t)start + size <= INT32_MAX;
}

bool mx_nine_slice_visit(const MxNineSlice *slice, MxRect bounds, float scale,
                         void (*visit)(MxRect source, MxRectF area, void *user), void *user) {
    if (!MX_NOT_NULL(slice) || !MX_NOT_NULL(visit)) return false;
    MxRect source = slice->source.width > 0 ? slice->source : mx_texture_bounds(slice->texture);
    if (source.width <= 0 || !(scale > 0) || isinf(scale) ||
        !borders_fit(source.x, source.width, slice->left, slice->right) ||
        !borders_fit(source.y, source.height, slice->top, slice->bottom)) {
        return mx_error_misuse("a nine-slice needs a picture, borders that fit in it, and a scale above 0");
    }
    if (bounds.width <= 0 || bounds.height <= 0) return true;
    Axis across = divide((Span){source.x, source.width, (float)bounds.x, (float)bounds.width}, slice->left,
                         slice->right, scale, slice->tile);
    Axis down = divide((Span){source.y, source.height, (float)bounds.y, (float)bounds.height}, slice->top,
                       slice->bottom, scale, slice->tile);
    for (int row = 0; row < down.repeats + 2; row++) {
        for (int column = 0; column < across.repeats + 2; column++) {
            Span x = piece(&across, column), y = piece(&down, row);
            if (x.texels <= 0 || y.texels <= 0 || x.pixels <= 0 || y.pixels <= 0) continue;
            visit(mx_rect(x.from, y.from, x.texels, y.texels), mx_rectf(x.to, y.to, x.pixels, y.pixels), user);
        }
    }
    return true;
}

typedef struct Drawing {
    MxSpriteBatch *batch;
    MxTexture texture;
    MxColor color;
} Drawing;

static void draw_piece(MxRect source, MxRectF area, void *user) {
    const Drawing *drawing = user;
    MxVec2 scale = {area.width / (float)source.width, area.height / (float)source.height};
    mx_sprite_batch_draw_transformed(drawing->batch, drawing->texture, mx_rectf_min(area), &source, drawing->color, 0,
                                     MX_VEC2_ZERO, scale, MX_SPRITE_EFFECTS_NONE, 0);
}

void mx_sprite_batch_draw_nine_slice(MxSpriteBatch *batch, const MxNineSlice *slice, MxRect bounds, MxColor color,
                                     float scale) {
    if (!MX_NOT_NULL(batch) || !MX_NOT_NULL(slice)) return;
    mx_nine_slice_visit(slice, bounds, scale, draw_piece, &(Drawing){batch, slice->texture, color});
}
