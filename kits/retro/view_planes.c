// Floors, ceilings and the sky. They are drawn as upright spans as soon as a wall bounds them, so no list of planes is
// kept, and each span is a run of neighbouring bytes.
#include "view.h"

enum {
    SKY_TEXELS_AROUND = 1024, // unless the picture is wider
    SKY_TEXELS_BELOW_HORIZON = 28,
    CLASSIC_SKY_HORIZON = 100, // the row of the picture that is level with the eye, unless it is taller than twice this
    SKY_FADE = 32,             // texels above the picture, over which its reflection gives way to a plain colour
};

#define SKY_FOCAL_LENGTH 160.0f // texels of sky for each unit of slope
#define MIN_PLANE_DISTANCE (1.0f / 256)

// The sky's picture ends not far above the horizon.
static void continue_sky(uint8_t *column, int x, int from, int to, const Picture *sky, const ColumnRun *run,
                         float top_row) {
    static const uint8_t dither[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    float step = (float)run->step / TEXEL_ONE;
    for (int y = from; y < to; y++) {
        int above = (int)mx_clamp((top_row - (float)y) * step, 0, SKY_FADE);
        bool is_plain = above * 16 > dither[x % 4][y % 4] * SKY_FADE || above >= sky->image.height;
        column[y] = run->shade[is_plain ? sky->top_color : run->texels[above]];
    }
}

// A transferred sky takes its place from its line's offsets, and repeats downward from above the usual top of the view.
static float find_horizon(const MxRetroPicture *image, const MxRetroSide *source) {
    float height = (float)image->height / image->density_y;
    if (!source) return height > 2 * CLASSIC_SKY_HORIZON ? height - SKY_TEXELS_BELOW_HORIZON : CLASSIC_SKY_HORIZON;
    float excess = source->offset.y - SKY_TEXELS_BELOW_HORIZON - CLASSIC_SKY_HORIZON;
    return isfinite(excess) ? CLASSIC_SKY_HORIZON + mx_clamp(excess - floorf(excess / height) * height, 0, height) : 0;
}

// The sky is a cylinder at no particular distance, and never in shade.
static void draw_sky(Strip *strip, int first, int end, const int *from, const int *to, const Look *look) {
    const View *view = strip->view;
    const MxRetroSide *source = look && look->sky_line >= 0 ? &view->level->lines[look->sky_line].sides[0] : NULL;
    int texture = source ? source->upper : view->level->sky_texture;
    const Picture *sky = view->surfaces[texture > 0 && texture < view->surface_count ? texture : 0].wall;
    const MxRetroPicture *image = &sky->image;
    float texels_per_radian = mx_max((float)image->width, SKY_TEXELS_AROUND * image->density_x) / MX_TWO_PI;
    if (source && look->is_sky_mirrored) texels_per_radian = -texels_per_radian;
    float angle = view->angle + (source ? mx_clamp(source->offset.x / SKY_OFFSET_AROUND, -4, 4) * MX_TWO_PI : 0);
    float step = SKY_FOCAL_LENGTH / view->focal_y, top_row = (float)view->horizon - find_horizon(image, source) / step;
    step *= image->density_y;
    int first_row = pixel_at(top_row, view->frame.height);
    int64_t period = (int64_t)image->height << TEXEL_BITS;
    ColumnRun run = {.shade = view->shades,
                     .height = (uint32_t)image->height,
                     .step = (uint32_t)((int64_t)(step * TEXEL_ONE) % period)};
    for (int i = first; i < end; i++) {
        if (from[i] >= to[i]) continue;
        int u = (int)floorf((angle - view->bearings[strip->first_x + i]) * texels_per_radian);
        run.texels = &image->pixels[wrap(u, image->width) * image->height];
        int start = mx_clamp_int(first_row, from[i], to[i]);
        continue_sky(strip_column(strip, i), i, from[i], start, sky, &run, top_row);
        if (start == to[i]) continue;
        run.row = (uint32_t)((int64_t)(mx_max((float)start + 0.5f - top_row, 0) * step * TEXEL_ONE) % period);
        view->kernels.column(strip_column(strip, i) + start, to[i] - start, &run, &strip->cache);
    }
}

static float wrap_texel(double position, int size) {
    return (float)(position - floor(position / size) * size) - 0.5f;
}

void mxi_retro_draw_plane(Strip *strip, int first, int end, const int *from, const int *to, const Flat *flat) {
    while (first < end && from[first] >= to[first]) first++;
    if (first == end) return;
    int texture = flat->texture;
    if (texture == SKY_FLAT) {
        draw_sky(strip, first, end, from, to, flat->look);
        return;
    }
    const View *view = strip->view;
    const MxRetroPicture *picture =
        &view->surfaces[texture > 0 && texture < view->surface_count ? texture : 0].flat->image;
    float reach = mx_max(fabsf(flat->height - view->eye_z), MIN_PLANE_DISTANCE) * view->focal_y;
    Plane plane = {
        .picture = picture,
        .shades = view->shades,
        .row_offsets = view->row_offsets,
        .row_inverses = view->row_inverses,
        .eye_u = wrap_texel((view->eye.x + flat->offset.x) * picture->density_x, picture->width),
        .eye_v = wrap_texel((flat->offset.y - view->eye.y) * picture->density_y,
                            picture->height), // a flat's top is to the north
        .reach = reach,
        .brightening = mx_min(BRIGHTENING_DISTANCE / reach, 4 * SHADE_COUNT),
        .shade = far_shade(view, flat->light, 0),
    };
    for (int i = first; i < end; i++)
        if (from[i] < to[i])
            view->kernels.span(strip_column(strip, i), from[i], to[i], &plane, strip->ray_x[i] * picture->density_x,
                               strip->ray_y[i] * picture->density_y);
}
