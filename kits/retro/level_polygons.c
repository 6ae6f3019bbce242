// Builds a level from polygons, joining each to those before it.
#include "level.h"

#include <manx/core/error.h>

#define TOUCHING (1.0 / 64) // a corner this near to an edge is on it

static double distance_to_line(const MxRetroLine *line, Point point) {
    return point_distance(point, nearest_between(to_point(line->from), to_point(line->to), point));
}

MxRetroLine *mx_retro_level_nearest_line(MxRetroLevel *level, MxVec2 point) {
    if (!MX_NOT_NULL(level)) return NULL;
    MxRetroLine *nearest = NULL;
    double least = INFINITY;
    for (int i = 0; i < level->line_count; i++) {
        double distance = distance_to_line(&level->lines[i], to_point(point));
        if (distance >= least) continue;
        least = distance;
        nearest = &level->lines[i];
    }
    return nearest;
}

static bool are_touching(MxVec2 a, MxVec2 b) {
    return mx_vec2_distance(a, b) <= TOUCHING;
}

// Cuts in two every line that passes through the point.
static bool split_lines_at(MxRetroLevel *level, MxVec2 point) {
    for (int i = 0, count = level->line_count; i < count; i++) {
        MxRetroLine rest = level->lines[i];
        if (distance_to_line(&rest, to_point(point)) > TOUCHING || are_touching(rest.from, point) ||
            are_touching(rest.to, point))
            continue;
        rest.sides[0].offset.x += mx_vec2_distance(rest.from, point);
        rest.from = point;
        if (mx_retro_level_add_line(level, &rest) < 0) return false;
        level->lines[i].to = point;
        level->lines[i].sides[1].offset.x += mx_vec2_distance(point, rest.to);
    }
    return true;
}

// The sector around a point: that of the first side met on the way east.
static int enclosing_sector(const MxRetroLevel *level, Point point) {
    int sector = MX_RETRO_NO_SECTOR;
    double least = INFINITY;
    point.y += TOUCHING / 3; // so that the way seldom meets a corner
    for (int i = 0; i < level->line_count; i++) {
        Point from = to_point(level->lines[i].from), to = to_point(level->lines[i].to);
        if ((from.y > point.y) == (to.y > point.y)) continue;
        double distance = point_between(from, to, (point.y - from.y) / (to.y - from.y)).x - point.x;
        if (distance < 0 || distance >= least) continue;
        least = distance;
        sector = level->lines[i].sides[to.y > from.y].sector;
    }
    return sector;
}

typedef struct Outline {
    MxRetroLevel *level;
    int sector, texture;
    int outer; // the sector that it is cut out of, if any
    int old_line_count;
} Outline;

// Puts the new sector on one side of an old line. A step shows the texture of the sector whose edge it is.
static void take_side(const Outline *outline, MxRetroLine *line, int side, MxVec2 offsets) {
    MxRetroSide *own = &line->sides[side], *other = &line->sides[!side];
    if (other->sector == MX_RETRO_NO_SECTOR) {
        *own = (MxRetroSide){.sector = outline->sector, .middle = outline->texture, .offset = {offsets.x, 0}};
        return;
    }
    if (own->sector == MX_RETRO_NO_SECTOR) {
        own->upper = own->lower = other->middle;
        own->offset.x = offsets.x;
        other->middle = MX_RETRO_NO_TEXTURE;
    }
    own->sector = outline->sector;
    other->upper = other->lower = outline->texture;
    other->offset.x = offsets.y;
}

// Adds a part of an edge that has no old corner inside it. `offsets` are its distances from the edge's start and end,
// which make a texture run along the whole edge on the inside and on the outside.
static bool add_piece(const Outline *outline, MxVec2 from, MxVec2 to, MxVec2 offsets) {
    MxRetroLevel *level = outline->level;
    for (int i = 0; i < outline->old_line_count; i++) {
        MxRetroLine *line = &level->lines[i];
        bool is_back = are_touching(line->to, from) && are_touching(line->from, to);
        if (!is_back && !(are_touching(line->from, from) && are_touching(line->to, to))) continue;
        take_side(outline, line, is_back, offsets);
        return true;
    }
    MxRetroSide inside = {.sector = outline->sector, .offset = {offsets.x, 0}};
    MxRetroLine line = {.from = from, .to = to, .sides = {inside, {.sector = MX_RETRO_NO_SECTOR}}};
    if (outline->outer == MX_RETRO_NO_SECTOR) {
        line.sides[0].middle = outline->texture;
    } else {
        // It faces the outer sector, from where switches and lifts are used.
        inside.upper = inside.lower = outline->texture;
        MxRetroSide outside = {
            .sector = outline->outer, .upper = outline->texture, .lower = outline->texture, .offset = {offsets.y, 0}};
        line = (MxRetroLine){.from = to, .to = from, .sides = {outside, inside}};
    }
    return mx_retro_level_add_line(level, &line) >= 0;
}

static bool add_edge(const Outline *outline, MxVec2 from, MxVec2 to) {
    for (MxVec2 start = from; !are_touching(start, to);) {
        MxRetroLine rest = {.from = start, .to = to};
        for (int i = 0; i < outline->old_line_count * 2; i++) {
            const MxRetroLine *line = &outline->level->lines[i / 2];
            MxVec2 corner = i % 2 ? line->to : line->from;
            if (distance_to_line(&rest, to_point(corner)) <= TOUCHING && !are_touching(corner, start)) rest.to = corner;
        }
        MxVec2 offsets = {mx_vec2_distance(from, start), mx_vec2_distance(rest.to, to)};
        if (!add_piece(outline, start, rest.to, offsets)) return false;
        start = rest.to;
    }
    return true;
}

// Twice the area, positive if the corners go clockwise.
static double clockwise_area(const MxVec2 *corners, int count) {
    double area = 0;
    for (int i = 0; i < count; i++) {
        Point a = to_point(corners[i]), b = to_point(corners[(i + 1) % count]);
        if (!(fabs(a.x) <= MX_RETRO_MAX_COORDINATE && fabs(a.y) <= MX_RETRO_MAX_COORDINATE)) return 0;
        area += b.x * a.y - a.x * b.y;
    }
    return area;
}

// A point just inside the middle of the first edge that has a length.
static Point point_inside(const MxVec2 *corners, int count, bool is_clockwise) {
    int i = 0;
    while (i + 2 < count && are_touching(corners[i], corners[i + 1])) i++;
    MxVec2 way = mx_vec2_normalize_safe(mx_vec2_subtract(corners[i + 1], corners[i]));
    Point middle = point_between(to_point(corners[i]), to_point(corners[i + 1]), 0.5);
    double rightward = (is_clockwise ? 4 : -4) * TOUCHING;
    return (Point){middle.x + way.y * rightward, middle.y - way.x * rightward};
}

int mx_retro_level_add_sector(MxRetroLevel *level, const MxRetroSectorDesc *desc) {
    if (!MX_NOT_NULL(level)) return -1;
    int count = desc && desc->corners ? desc->corner_count : 0;
    double area = count >= 3 ? clockwise_area(desc->corners, count) : 0;
    if (!desc || area == 0) {
        mx_error_misuse("a sector needs three or more corners that enclose an area, within %d units of zero",
                        (int)MX_RETRO_MAX_COORDINATE);
        return -1;
    }
    MxRetroSector sector = {desc->floor, desc->ceiling, .light = desc->light, .special = desc->special,
                            .tag = desc->tag};
    sector.floor_texture = mx_retro_level_texture(level, desc->floor_texture);
    sector.ceiling_texture = mx_retro_level_texture(level, desc->ceiling_texture);
    Outline outline = {.level = level, .texture = mx_retro_level_texture(level, desc->wall_texture)};
    if (sector.floor_texture < 0 || sector.ceiling_texture < 0 || outline.texture < 0) return -1;
    outline.outer = enclosing_sector(level, point_inside(desc->corners, count, area > 0));
    outline.sector = mxi_retro_level_append_sector(level, &sector);
    if (outline.sector < 0) return -1;
    for (int i = 0; i < count; i++)
        if (!split_lines_at(level, desc->corners[i])) return -1;
    outline.old_line_count = level->line_count;
    for (int i = 0; i < count; i++) {
        MxVec2 a = desc->corners[i], b = desc->corners[(i + 1) % count];
        if (!add_edge(&outline, area > 0 ? a : b, area > 0 ? b : a)) return -1;
    }
    return outline.sector;
}
