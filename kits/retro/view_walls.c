// Draws one segment. In each column, from the top: the near sector's ceiling, an upper wall, the opening that is left
// for what lies beyond, a lower wall, and the near sector's floor. Each part starts where the last one ended, so there
// can be no crack.
#include "view.h"

#include <manx/core/memory.h>
#include <manx/math/portable.h>

#define MIN_INVERSE_DEPTH 1e-6f
#define MAX_INVERSE_DEPTH 64.0f
#define MAX_TEXEL 4e6f // so that it fits an int

enum {
    U_BITS = 4 // of fraction in a place along a wall, for high-resolution textures
};

// A segment as the columns `first` up to `end` of the strip see it.
typedef struct Wall {
    Strip *strip;
    const Segment *segment;
    const MxRetroSide *side;
    const MxRetroSector *front, *back; // `back` is NULL for a solid wall
    int front_index, back_index;
    unsigned flags;
    int first, end;
    float inverse_depth[STRIP_WIDTH], depth[STRIP_WIDTH];
    int u[STRIP_WIDTH], shade[STRIP_WIDTH];
} Wall;

// The inverse of the depth is linear across the frame. Every column is worked out from the whole line, and none from
// its neighbour or from a clipped end, so long walls keep still.
static void project(Wall *wall) {
    const Strip *strip = wall->strip;
    const View *view = strip->view;
    const Divider *divider = &wall->segment->divider;
    Point way = divider->direction;
    float rightward = (float)(way.x * view->forward.y - way.y * view->forward.x);
    float onward = (float)(way.x * view->forward.x + way.y * view->forward.y);
    float inverse_distance = (float)(1 / mx_math_fmax_double(distance_in_front(divider, view->eye), 1e-20));
    float eye_u = (float)(distance_along(divider, view->eye) + wall->side->offset.x);
    // Walls that run north to south are lighter than those that run east to west, which brings out corners.
    int far = far_shade(view, wall->front->light, ((way.x == 0) - (way.y == 0)) * CONTRAST);
    const float *slopes = view->slopes + strip->first_x;
    for (int i = wall->first, end = wall->end; i < end; i++) {
        float inverse = (rightward - onward * slopes[i]) * inverse_distance;
        inverse = mx_min(mx_max(inverse, MIN_INVERSE_DEPTH), MAX_INVERSE_DEPTH);
        float depth = 1 / inverse;
        float u =
            mx_min(mx_max(eye_u + (onward + rightward * slopes[i]) * depth, -MAX_TEXEL), MAX_TEXEL) * (1 << U_BITS);
        wall->inverse_depth[i] = inverse;
        wall->depth[i] = depth;
        wall->u[i] = (int)u - (u < (float)(int)u);
        wall->shade[i] = shade_at(far, inverse * WALL_NEARNESS);
    }
}

// The row where the wall is at a height, held within the rows that are not drawn yet.
static void find_rows(const Wall *wall, float height, int *restrict rows) {
    const Strip *strip = wall->strip;
    const View *view = strip->view;
    float horizon = (float)view->horizon, rise = (height - view->eye_z) * view->focal_y;
    int frame_height = view->frame.height;
    for (int i = wall->first, end = wall->end; i < end; i++) {
        int row = pixel_at(horizon - rise * wall->inverse_depth[i], frame_height);
        rows[i] = mx_min_int(mx_max_int(row, strip->top[i]), strip->bottom[i]);
    }
}

static void set_rows(const Wall *wall, int *to, const int *from) {
    memcpy(to + wall->first, from + wall->first, (size_t)(wall->end - wall->first) * sizeof *to);
}

static const Picture *wall_picture(const Wall *wall, int texture) {
    const View *view = wall->strip->view;
    return view->surfaces[texture > 0 && texture < view->surface_count ? texture : MX_RETRO_NO_TEXTURE].wall;
}

static inline int texel_column(const MxRetroPicture *image, int u) {
    if (image->density_x == 1) return wrap(u >> U_BITS, image->width);
    return wrap((int)((int64_t)floor((double)u * image->density_x / (1 << U_BITS)) % image->width), image->width);
}

// Fills rows with a texture that has its top row, before the side's offset, at the height `anchor`.
static void draw_texture(const Wall *wall, const Picture *picture, float anchor, const int *from, const int *to) {
    Strip *strip = wall->strip;
    const View *view = strip->view;
    const MxRetroPicture *image = &picture->image;
    int64_t period = (int64_t)image->height << TEXEL_BITS;
    double eye_row = (double)mx_clamp(anchor + wall->side->offset.y - view->eye_z, -MAX_TEXEL, MAX_TEXEL) * TEXEL_ONE *
                     image->density_y;
    double step_at_one = TEXEL_ONE / (double)view->focal_y * image->density_y;
    for (int i = wall->first; i < wall->end; i++) {
        if (from[i] >= to[i]) continue;
        double exact_step = wall->depth[i] * step_at_one;
        int64_t row = (int64_t)(eye_row + (from[i] + 0.5 - view->horizon) * exact_step), step = (int64_t)exact_step;
        if (row < 0 || row >= period)
            row = is_power_of_two(image->height) ? row & (period - 1) : (row % period + period) % period;
        if (step >= period) step %= period;
        ColumnRun run = {&image->pixels[texel_column(image, wall->u[i]) * image->height],
                         &view->shades[wall->shade[i] * MX_RETRO_PALETTE_SIZE], (uint32_t)image->height, (uint32_t)row,
                         (uint32_t)step};
        view->kernels.column(strip_column(strip, i) + from[i], to[i] - from[i], &run, &strip->cache);
    }
}

static void draw_ceiling(const Wall *wall, float meets_wall_at) {
    Strip *strip = wall->strip;
    int rows[STRIP_WIDTH];
    find_rows(wall, meets_wall_at, rows);
    Flat flat = flat_of(strip->view, wall->front_index, true);
    mxi_retro_draw_plane(strip, wall->first, wall->end, strip->top, rows, &flat);
    set_rows(wall, strip->top, rows);
}

static void draw_floor(const Wall *wall) {
    Strip *strip = wall->strip;
    int rows[STRIP_WIDTH];
    Flat flat = flat_of(strip->view, wall->front_index, false);
    find_rows(wall, flat.height, rows);
    mxi_retro_draw_plane(strip, wall->first, wall->end, rows, strip->bottom, &flat);
    set_rows(wall, strip->bottom, rows);
}

static void draw_middle(const Wall *wall) {
    Strip *strip = wall->strip;
    const Picture *picture = wall_picture(wall, wall->side->middle);
    bool stands = wall->flags & MX_RETRO_LINE_LOWER_UNPEGGED;
    draw_texture(wall, picture, stands ? wall->front->floor : wall->front->ceiling, strip->top, strip->bottom);
    set_rows(wall, strip->top, strip->bottom);
}

// By default an upper texture stands on the far ceiling, so that it rises with a door.
static void draw_upper(const Wall *wall, int texture) {
    Strip *strip = wall->strip;
    int rows[STRIP_WIDTH];
    find_rows(wall, wall->back->ceiling, rows);
    bool hangs = wall->flags & MX_RETRO_LINE_UPPER_UNPEGGED;
    draw_texture(wall, wall_picture(wall, texture), hangs ? wall->front->ceiling : wall->back->ceiling, strip->top,
                 rows);
    set_rows(wall, strip->top, rows);
}

// By default a lower texture hangs from the far floor, so that it sinks with a lift.
static void draw_lower(const Wall *wall, int texture, float ceiling) {
    Strip *strip = wall->strip;
    int rows[STRIP_WIDTH];
    find_rows(wall, wall->back->floor, rows);
    bool is_unpegged = wall->flags & MX_RETRO_LINE_LOWER_UNPEGGED;
    draw_texture(wall, wall_picture(wall, texture), is_unpegged ? ceiling : wall->back->floor, rows, strip->bottom);
    set_rows(wall, strip->bottom, rows);
}

// A see-through texture is drawn once, not repeated upward, and only after everything behind it.
static void add_masked_columns(const Wall *wall) {
    Strip *strip = wall->strip;
    const View *view = strip->view;
    if (!MX_ARRAY_RESERVE(strip->masked, strip->masked_capacity, strip->masked_count + STRIP_WIDTH)) {
        strip->has_failed = true;
        return;
    }
    const Picture *picture = wall_picture(wall, wall->side->middle);
    const MxRetroLevel *level = view->level;
    const MxRetroSector *front = &level->sectors[wall->front_index], *back = &level->sectors[wall->back_index];
    float top = wall->flags & MX_RETRO_LINE_LOWER_UNPEGGED
                    ? mx_max(front->floor, back->floor) + (float)picture->image.height / picture->image.density_y
                    : mx_min(front->ceiling, back->ceiling);
    int transparency = 0;
    const uint8_t *blend_table = NULL;
    if (level->internal->blend_tables && level->lines[wall->segment->line].transparency > 0) {
        int name = level->internal->blend_tables[wall->segment->line];
        transparency = (int)(mx_min(level->lines[wall->segment->line].transparency, 1) * 256);
        blend_table = mxi_retro_art_table(view->art, BLEND_TABLE_SPACE, mx_retro_level_texture_name(level, name));
        if (blend_table && name == wall->side->middle) return;
        if (!blend_table && !has_hexen_special(&level->lines[wall->segment->line]))
            blend_table = mxi_retro_art_table(view->art, BLEND_TABLE_SPACE, "TRANMAP");
    }
    for (int i = wall->first; i < wall->end; i++) {
        if (strip->top[i] >= strip->bottom[i]) continue;
        strip->masked[strip->masked_count] = (MaskedColumn){
            .picture = picture,
            .shade = &view->shades[wall->shade[i] * MX_RETRO_PALETTE_SIZE],
            .depth = wall->depth[i],
            .top = top + wall->side->offset.y - view->eye_z,
            .u = texel_column(&picture->image, wall->u[i]),
            .first_row = (int16_t)strip->top[i],
            .end_row = (int16_t)strip->bottom[i],
            .nearer = strip->last_masked[i],
            .transparency = transparency,
            .blend_table = blend_table,
        };
        strip->last_masked[i] = strip->masked_count++;
    }
}

// Only a change of height hides a sprite. A mere change of flat does not, as many sprites reach a little below their
// floor and would have their feet cut off.
static void add_occluders(const Wall *wall, bool hides_above, bool hides_below) {
    Strip *strip = wall->strip;
    if (strip->occluder_count + STRIP_WIDTH > strip->occluder_capacity &&
        !MX_ARRAY_RESERVE(strip->occluders, strip->occluder_capacity, strip->occluder_count + STRIP_WIDTH)) {
        strip->has_failed = true;
        return;
    }
    const Occluder none = {.bottom = (int16_t)strip->view->frame.height};
    int segment = (int)(wall->segment - strip->view->level->internal->tree.segments);
    for (int i = wall->first; i < wall->end; i++) {
        if (wall->depth[i] >= strip->last_depth || !(strip->open >> i & 1)) continue;
        bool is_closed = strip->top[i] >= strip->bottom[i];
        if (!is_closed && !hides_above && !hides_below) continue;
        const Occluder *nearer = strip->last_occluder[i] >= 0 ? &strip->occluders[strip->last_occluder[i]] : &none;
        strip->occluders[strip->occluder_count] = (Occluder){
            .depth = wall->depth[i],
            .top = (int16_t)(hides_above || is_closed ? strip->top[i] : nearer->top),
            .bottom = (int16_t)(hides_below || is_closed ? strip->bottom[i] : nearer->bottom),
            .nearer = strip->last_occluder[i],
            .segment = segment,
        };
        strip->last_occluder[i] = strip->occluder_count++;
    }
}

static void close_columns(const Wall *wall) {
    Strip *strip = wall->strip;
    uint64_t closed = 0;
    for (int i = wall->first; i < wall->end; i++) closed |= (uint64_t)(strip->top[i] >= strip->bottom[i]) << i;
    strip->open &= ~closed;
}

static int sky_line_of(Flat flat) {
    return flat.look && flat.texture == SKY_FLAT ? flat.look->sky_line : -1;
}

static bool is_same_flat(const Wall *wall, bool is_ceiling) {
    Flat near = flat_of(wall->strip->view, wall->front_index, is_ceiling);
    Flat far = flat_of(wall->strip->view, wall->back_index, is_ceiling);
    if (is_ceiling && near.texture == SKY_FLAT && far.texture == SKY_FLAT) return sky_line_of(near) == sky_line_of(far);
    return near.height == far.height && near.texture == far.texture && near.light == far.light &&
           mx_vec2_equals(near.offset, far.offset) && sky_line_of(near) == sky_line_of(far);
}

// A plane that goes on unchanged beyond the segment is left for a later one to draw in longer spans. So is the gap of
// a step with no texture, which the plane beyond it then covers.
static void draw_portal(Wall *wall) {
    const MxRetroSector *front = wall->front, *back = wall->back;
    bool is_open_air = front->ceiling_texture == SKY_FLAT && back->ceiling_texture == SKY_FLAT;
    float ceiling = is_open_air ? back->ceiling : front->ceiling;
    bool is_shut = !is_open_air && (back->ceiling <= front->floor || back->floor >= ceiling);
    bool ends_ceiling = is_shut || !is_same_flat(wall, true), ends_floor = is_shut || !is_same_flat(wall, false);
    if (!ends_ceiling && !ends_floor && !wall->side->middle) return;

    project(wall);
    if (ends_ceiling) draw_ceiling(wall, ceiling);
    if (ends_floor) draw_floor(wall);
    if (back->ceiling < ceiling && (wall->side->upper || is_shut))
        draw_upper(wall, wall->side->upper ? wall->side->upper : back->ceiling_texture);
    if (back->floor > front->floor && (wall->side->lower || is_shut))
        draw_lower(wall, wall->side->lower ? wall->side->lower : back->floor_texture, ceiling);
    if (wall->side->middle) add_masked_columns(wall);
    add_occluders(wall, ceiling != back->ceiling, front->floor != back->floor);
    close_columns(wall);
}

void mxi_retro_draw_segment(Strip *strip, const Segment *segment, int first, int end) {
    const MxRetroLevel *level = strip->view->level;
    const MxRetroLine *line = &level->lines[segment->line];
    Wall wall; // not zeroed, as the arrays are filled before they are read
    wall.strip = strip;
    wall.segment = segment;
    wall.side = &line->sides[segment->side];
    wall.front_index = wall.side->sector;
    wall.back_index = line->sides[!segment->side].sector;
    wall.front = &strip->view->sectors[wall.front_index];
    wall.back = is_two_sided(line) ? &strip->view->sectors[wall.back_index] : NULL;
    wall.flags = line->flags;
    wall.first = first;
    wall.end = end;
    if (wall.back) {
        draw_portal(&wall);
        return;
    }
    project(&wall);
    draw_ceiling(&wall, wall.front->ceiling);
    draw_floor(&wall);
    draw_middle(&wall);
    add_occluders(&wall, true, true);
    close_columns(&wall);
}
