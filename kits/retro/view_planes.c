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

// The sky is a cylinder at no particular distance, and never in shade.
static void draw_sky(Strip *strip, int first, int end, const int *from, const int *to) {
    const View *view = strip->view;
    int texture = view->level->sky_texture;
    const Picture *sky = view->surfaces[texture > 0 && texture < view->surface_count ? texture : 0].wall;
    const MxRetroPicture *image = &sky->image;
    int horizon_texel =
        image->height > 2 * CLASSIC_SKY_HORIZON ? image->height - SKY_TEXELS_BELOW_HORIZON : CLASSIC_SKY_HORIZON;
    float texels_per_radian = (float)mx_max_int(image->width, SKY_TEXELS_AROUND) / MX_TWO_PI;
    float step = SKY_FOCAL_LENGTH / view->focal_y, top_row = (float)view->horizon - (float)horizon_texel / step;
    int first_row = pixel_at(top_row, view->frame.height);
    int64_t period = (int64_t)image->height << TEXEL_BITS;
    ColumnRun run = {.shade = view->art->shades,
                     .height = (uint32_t)image->height,
                     .step = (uint32_t)((int64_t)(step * TEXEL_ONE) % period)};
    for (int i = first; i < end; i++) {
        if (from[i] >= to[i]) continue;
        int u = (int)floorf((view->angle - view->bearings[strip->first_x + i]) * texels_per_radian);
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

void mxi_retro_draw_plane(Strip *strip, int first, int end, const int *from, const int *to, float height, int texture,
                          int light) {
    while (first < end && from[first] >= to[first]) first++;
    if (first == end) return;
    if (texture == SKY_FLAT) {
        draw_sky(strip, first, end, from, to);
        return;
    }
    const View *view = strip->view;
    const MxRetroPicture *picture =
        &view->surfaces[texture > 0 && texture < view->surface_count ? texture : 0].flat->image;
    float reach = mx_max(fabsf(height - view->eye_z), MIN_PLANE_DISTANCE) * view->focal_y;
    Plane plane = {
        .picture = picture,
        .shades = view->art->shades,
        .row_offsets = view->row_offsets,
        .row_inverses = view->row_inverses,
        .eye_u = wrap_texel(view->eye.x, picture->width),
        .eye_v = wrap_texel(-view->eye.y, picture->height), // a flat's top is to the north
        .reach = reach,
        .brightening = mx_min(BRIGHTENING_DISTANCE / reach, 4 * SHADE_COUNT),
        .shade = far_shade(view, light, 0),
    };
    for (int i = first; i < end; i++)
        if (from[i] < to[i])
            view->kernels.span(strip_column(strip, i), from[i], to[i], &plane, strip->ray_x[i], strip->ray_y[i]);
}
