// Sprites and see-through textures, drawn from far to near over the finished walls.
#include "view.h"

#include <manx/core/memory.h>
#include <manx/math/portable.h>

#define MIN_SPRITE_DEPTH 4.0

// The rotation that shows the side which is turned to the camera.
static int choose_rotation(const View *view, const MxRetroSprite *sprite) {
    float to_camera = mx_math_atan2((float)view->eye.y - sprite->position.y, (float)view->eye.x - sprite->position.x);
    return (int)((mx_wrap_angle(to_camera - sprite->angle) + MX_TWO_PI) / MX_PI_OVER_4 + 0.5f) % 8;
}

// The surface of water hides what is beyond it.
static void clip_to_zone(const View *view, const Look *look, Billboard *billboard) {
    if (look->heights_line < 0) return;
    const MxRetroLevel *level = view->level;
    const MxRetroSector *real = &level->sectors[look - level->internal->looks];
    const MxRetroSector *source = &level->sectors[level->lines[look->heights_line].sides[0].sector];
    float scale = view->focal_y / billboard->depth;
    int floor = pixel_at((float)view->horizon - (source->floor - view->eye_z) * scale, view->frame.height);
    int ceiling = pixel_at((float)view->horizon - (source->ceiling - view->eye_z) * scale, view->frame.height);
    if (source->floor > real->floor) *(view->eye_zone < 0 ? &billboard->first_row : &billboard->end_row) = floor;
    if (source->ceiling < real->ceiling && view->eye_zone >= 0)
        *(view->eye_zone > 0 ? &billboard->end_row : &billboard->first_row) = ceiling;
}

static bool project_sprite(const View *view, const MxRetroSprite *sprite, Billboard *billboard) {
    if (!mx_vec3_is_finite(sprite->position) || !isfinite(sprite->angle)) return false;
    Point position = {sprite->position.x, sprite->position.y}, seen = to_view_space(view, position);
    if (seen.y < MIN_SPRITE_DEPTH || seen.y > 4 * MX_RETRO_MAX_COORDINATE ||
        fabs(seen.x) > seen.y * -view->slopes[0] + view->art->sprite_reach)
        return false;
    bool is_mirrored;
    const Picture *picture =
        mxi_retro_art_sprite(view->art, sprite->name, sprite->frame, choose_rotation(view, sprite), &is_mirrored);
    if (!picture) return false;
    const MxRetroPicture *image = &picture->image;
    float depth = (float)seen.y, scale = depth / view->focal_x * image->density_x;
    int origin = is_mirrored ? image->width - image->origin_x : image->origin_x;
    float left = (float)view->frame.width / 2 + (float)(seen.x * image->density_x - origin) / scale;
    *billboard = (Billboard){
        .picture = picture,
        .shade = view->shades,
        .position = position,
        .depth = depth,
        .top = sprite->position.z + (float)image->origin_y / image->density_y - view->eye_z,
        .left = left,
        .scale = scale,
        .first_x = pixel_at(left, view->frame.width),
        .end_x = pixel_at(left + (float)image->width / scale, view->frame.width),
        .end_row = view->frame.height,
        .is_mirrored = is_mirrored,
    };
    if (billboard->first_x >= billboard->end_x) return false;
    const Look *looks = view->level->internal->looks;
    if (sprite->bright && !looks) return true;
    int sector = mx_retro_level_sector_at(view->level, mx_vec3_xy(sprite->position));
    if (looks) clip_to_zone(view, &looks[sector], billboard);
    if (sprite->bright) return true;
    int light = (flat_of(view, sector, false).light + flat_of(view, sector, true).light) / 2;
    billboard->shade += shade_at(far_shade(view, light, 0), 1 / depth) * MX_RETRO_PALETTE_SIZE;
    return true;
}

// Shell's sort, as qsort may allocate.
static void sort_far_to_near(Billboard *billboards, int count) {
    int gap = 1;
    while (gap < count / 3) gap = gap * 3 + 1;
    for (; gap > 0; gap /= 3) {
        for (int i = gap; i < count; i++) {
            Billboard moved = billboards[i];
            int k = i;
            for (; k >= gap && billboards[k - gap].depth < moved.depth; k -= gap) billboards[k] = billboards[k - gap];
            billboards[k] = moved;
        }
    }
}

bool mxi_retro_project_sprites(View *view, const MxRetroSprite *sprites, int count) {
    view->billboard_count = 0;
    if (!MX_ARRAY_RESERVE(view->billboards, view->billboard_capacity, count)) return false;
    for (int i = 0; i < count; i++)
        view->billboard_count += project_sprite(view, &sprites[i], &view->billboards[view->billboard_count]);
    sort_far_to_near(view->billboards, view->billboard_count);
    return true;
}

// The nearest step of the blend cube to a mix of two channels. `behind` is out of 256.
static int mix_channel(int back, int front, int behind) {
    const int full = 256 * UINT8_MAX;
    return ((back * behind + front * (256 - behind)) * ((1 << BLEND_BITS) - 1) + full / 2) / full;
}

static void blend_column(const View *view, uint8_t *pixels, int count, ColumnRun run, const MaskedColumn *masked) {
    const MxColor *palette = view->art->palette;
    const int behind = masked->transparency;
    for (int i = 0; i < count; i++, run.row += run.step) {
        uint8_t texel = run.shade[run.texels[run.row >> TEXEL_BITS]];
        if (masked->blend_table) {
            pixels[i] = masked->blend_table[pixels[i] * MX_RETRO_PALETTE_SIZE + texel];
            continue;
        }
        MxColor a = palette[pixels[i]], b = palette[texel];
        pixels[i] = view->blend_cube[mix_channel(a.r, b.r, behind) << 2 * BLEND_BITS |
                                     mix_channel(a.g, b.g, behind) << BLEND_BITS | mix_channel(a.b, b.b, behind)];
    }
}

// Draws the opaque runs of one column of a picture.
static void draw_masked_column(Strip *strip, int i, const MaskedColumn *masked) {
    const View *view = strip->view;
    const Picture *picture = masked->picture;
    int height = picture->image.height;
    float scale = view->focal_y / masked->depth, step = masked->depth / view->focal_y * TEXEL_ONE;
    float top_row = (float)view->horizon - masked->top * scale;
    scale /= picture->image.density_y;
    step *= picture->image.density_y;
    ColumnRun column = {&picture->image.pixels[masked->u * height], masked->shade, (uint32_t)height, 0, 0};
    for (int k = picture->first_runs[masked->u]; k < picture->first_runs[masked->u + 1]; k++) {
        Run run = picture->runs[k];
        int from = mx_max_int(pixel_at(top_row + run.start * scale, masked->end_row), masked->first_row);
        int to = pixel_at(top_row + run.end * scale, masked->end_row);
        if (from >= to) continue;
        // Rounding must not carry either end out of the run, to texels that are not meant to be seen.
        int64_t start = (int64_t)run.start << TEXEL_BITS, last = ((int64_t)run.end << TEXEL_BITS) - 1;
        int64_t row = (int64_t)mx_clamp(((float)from + 0.5f - top_row) * step, 0, (float)height * TEXEL_ONE);
        row = row < start ? start : row > last ? last : row;
        int64_t whole_step = to - from > 1 ? (int64_t)step : 0;
        if (row + whole_step * (to - from - 1) > last) whole_step = (last - row) / (to - from - 1);
        column.row = (uint32_t)row;
        column.step = (uint32_t)whole_step;
        if (masked->transparency > 0)
            blend_column(view, strip_column(strip, i) + from, to - from, column, masked);
        else
            view->kernels.column(strip_column(strip, i) + from, to - from, &column, &strip->cache);
    }
}

static void draw_masked_beyond(Strip *strip, int i, float depth) {
    for (; strip->last_masked[i] >= 0; strip->last_masked[i] = strip->masked[strip->last_masked[i]].nearer) {
        const MaskedColumn *masked = &strip->masked[strip->last_masked[i]];
        if (masked->depth < depth) return;
        draw_masked_column(strip, i, masked);
    }
}

// A sprite that stands close to a wall pokes into it, and should still be seen whole.
static bool stands_before(const View *view, const Billboard *billboard, const Segment *segment) {
    return distance_in_front(&segment->divider, billboard->position) > 0 &&
           (to_view_space(view, segment->from).y > billboard->depth ||
            to_view_space(view, segment->to).y > billboard->depth);
}

static void draw_billboard(Strip *strip, const Billboard *billboard, int first, int end) {
    const View *view = strip->view;
    const Segment *segments = view->level->internal->tree.segments;
    int width = billboard->picture->image.width;
    MaskedColumn masked = {
        .picture = billboard->picture, .shade = billboard->shade, .depth = billboard->depth, .top = billboard->top};
    for (int i = first; i < end; i++) {
        // The billboards still to come are nearer, so occluders beyond this one are done with.
        int index = strip->last_occluder[i];
        while (index >= 0 && strip->occluders[index].depth >= billboard->depth) index = strip->occluders[index].nearer;
        strip->last_occluder[i] = index;
        while (index >= 0 && stands_before(view, billboard, &segments[strip->occluders[index].segment]))
            index = strip->occluders[index].nearer;
        masked.first_row = (int16_t)mx_max_int(index >= 0 ? strip->occluders[index].top : 0, billboard->first_row);
        masked.end_row =
            (int16_t)mx_min_int(index >= 0 ? strip->occluders[index].bottom : INT16_MAX, billboard->end_row);
        if (masked.first_row >= masked.end_row) continue;
        draw_masked_beyond(strip, i, billboard->depth);
        int u = mx_clamp_int((int)(((float)(strip->first_x + i) + 0.5f - billboard->left) * billboard->scale), 0,
                             width - 1);
        masked.u = billboard->is_mirrored ? width - 1 - u : u;
        draw_masked_column(strip, i, &masked);
    }
}

void mxi_retro_draw_billboards(Strip *strip) {
    const View *view = strip->view;
    for (int k = 0; k < view->billboard_count; k++) {
        const Billboard *billboard = &view->billboards[k];
        int first = mx_max_int(billboard->first_x - strip->first_x, 0);
        int end = mx_min_int(billboard->end_x - strip->first_x, strip->width);
        if (first < end) draw_billboard(strip, billboard, first, end);
    }
    for (int i = 0; i < strip->width && strip->masked_count > 0; i++) draw_masked_beyond(strip, i, 0);
}
