// Repairs the faults that real maps have. Each side of a line is an edge with its sector on the right, and in a sound
// map each sector has as many edges arriving at a point as leaving it. The points where that fails show what is
// missing.
#include "level.h"

#include <manx/core/memory.h>

#include <math.h>
#include <stdlib.h>

enum {
    MAX_GUESSING_PASSES = 8, // over the sides with no sector; each pass follows a chain of them at least one further
    MAX_GAP_WORK = 50000000, // pairs of loose ends that are compared
};

typedef struct EdgeEnd {
    MxVec2 point;
    int sector;
    int surplus; // of edges arriving over edges leaving
    int line, side;
} EdgeEnd;

typedef struct LooseEnds {
    EdgeEnd *ends; // sorted by point and sector, with no surplus of zero
    int count;
} LooseEnds;

static int compare_points(MxVec2 a, MxVec2 b) {
    if (a.x != b.x) return a.x < b.x ? -1 : 1;
    return (a.y > b.y) - (a.y < b.y);
}

static int compare_ends(const void *first, const void *second) {
    const EdgeEnd *a = first, *b = second;
    int order = compare_points(a->point, b->point);
    if (order) return order;
    return a->sector != b->sector ? a->sector - b->sector : (a->line - b->line) * 2 + a->side - b->side;
}

static bool is_unused(const MxRetroLine *line) {
    return line->sides[0].sector == MX_RETRO_NO_SECTOR;
}

static bool find_loose_ends(const MxRetroLevel *level, LooseEnds *loose) {
    mx_free(loose->ends);
    EdgeEnd *ends = loose->ends = mx_alloc((size_t)level->line_count * 4, sizeof *ends);
    if (!ends) return false;
    int count = 0;
    for (int i = 0; i < level->line_count; i++) {
        const MxRetroLine *line = &level->lines[i];
        for (int side = 0; side < 2; side++) {
            int sector = line->sides[side].sector;
            if (sector < 0) continue;
            ends[count++] = (EdgeEnd){line->from, sector, side ? 1 : -1, i, side};
            ends[count++] = (EdgeEnd){line->to, sector, side ? -1 : 1, i, side};
        }
    }
    qsort(ends, (size_t)count, sizeof *ends, compare_ends);
    loose->count = 0;
    for (int i = 0; i < count;) {
        EdgeEnd sum = ends[i++];
        for (; i < count && ends[i].sector == sum.sector && !compare_points(ends[i].point, sum.point); i++)
            sum.surplus += ends[i].surplus;
        if (sum.surplus) ends[loose->count++] = sum;
    }
    return true;
}

// The index of the first loose end that is not before `point`.
static int first_end_at(const LooseEnds *loose, MxVec2 point) {
    int low = 0, high = loose->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (compare_points(loose->ends[middle].point, point) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A sector that has a surplus of that sign at the point, or UNKNOWN_SECTOR.
static int loose_sector_at(const LooseEnds *loose, MxVec2 point, int sign) {
    for (int i = first_end_at(loose, point); i < loose->count && !compare_points(loose->ends[i].point, point); i++)
        if (loose->ends[i].surplus * sign > 0) return loose->ends[i].sector;
    return UNKNOWN_SECTOR;
}

// Marks the lines that cannot be used, and returns the number of sides with no sector on the others.
static int check_lines(MxRetroLevel *level) {
    int unknown_count = 0;
    for (int i = 0; i < level->line_count; i++) {
        MxRetroLine *line = &level->lines[i];
        MxRetroSide *sides = line->sides;
        if (mx_vec2_distance(line->from, line->to) < MIN_LINE_LENGTH) {
            if (!is_unused(line) || is_two_sided(line)) mxi_retro_level_note(level, FAULT_ZERO_LENGTH, i);
            sides[0].sector = sides[1].sector = MX_RETRO_NO_SECTOR;
            continue;
        }
        if (is_unused(line) && is_two_sided(line)) {
            mxi_retro_level_note(level, FAULT_NO_FRONT, i);
            MxRetroLine before = *line;
            line->from = before.to;
            line->to = before.from;
            for (int side = 0; side < 2; side++) sides[side] = before.sides[!side];
        }
        for (int side = 0; side < 2; side++) {
            int sector = sides[side].sector;
            if ((sector >= 0 && sector < level->sector_count) || (side == 1 && sector == MX_RETRO_NO_SECTOR)) continue;
            mxi_retro_level_note(level, FAULT_NO_SECTOR, i);
            sides[side].sector = UNKNOWN_SECTOR;
            unknown_count++;
        }
    }
    return unknown_count;
}

// Gives each side with no sector the one whose outline breaks off at either of its ends. Returns how many it gave.
static int guess_sectors(MxRetroLevel *level, const LooseEnds *loose) {
    int guessed = 0;
    for (int i = 0; i < level->line_count; i++) {
        MxRetroLine *line = &level->lines[i];
        for (int side = 0; side < 2; side++) {
            int *sector = &line->sides[side].sector;
            if (*sector != UNKNOWN_SECTOR) continue;
            *sector = loose_sector_at(loose, side ? line->to : line->from, 1);
            if (*sector == UNKNOWN_SECTOR) *sector = loose_sector_at(loose, side ? line->from : line->to, -1);
            guessed += *sector != UNKNOWN_SECTOR;
        }
    }
    return guessed;
}

// A side that continues no outline faces nothing, if the line has another; otherwise any sector is better than none.
static void settle_unknown_sides(MxRetroLevel *level) {
    for (int i = 0; i < level->line_count; i++) {
        MxRetroSide *sides = level->lines[i].sides;
        if (sides[1].sector == UNKNOWN_SECTOR) sides[1].sector = MX_RETRO_NO_SECTOR;
        if (sides[0].sector == UNKNOWN_SECTOR) sides[0].sector = sides[1].sector >= 0 ? sides[1].sector : 0;
    }
}

// Sums the surpluses of all sectors at each point, which leaves those of the solid walls alone.
static void keep_wall_ends(MxRetroLevel *level, LooseEnds *loose) {
    int kept = 0;
    for (int i = 0; i < loose->count;) {
        EdgeEnd sum = loose->ends[i++];
        for (; i < loose->count && !compare_points(loose->ends[i].point, sum.point); i++) {
            int surplus = sum.surplus + loose->ends[i].surplus;
            if (surplus * loose->ends[i].surplus > 0) sum = loose->ends[i];
            sum.surplus = surplus;
        }
        if (sum.surplus)
            loose->ends[kept++] = sum;
        else
            mxi_retro_level_note(level, FAULT_MIXED_OUTLINE, sum.sector);
    }
    loose->count = kept;
}

// The nearest point where a wall starts with none arriving, in the same sector if there is one.
static EdgeEnd *nearest_start(const LooseEnds *loose, const EdgeEnd *end) {
    EdgeEnd *best = NULL;
    float best_distance = INFINITY;
    for (EdgeEnd *start = loose->ends; start < loose->ends + loose->count; start++) {
        if (start->surplus >= 0) continue;
        float distance = mx_vec2_distance(start->point, end->point);
        if (start->sector != end->sector) distance *= 2;
        if (distance < best_distance) {
            best = start;
            best_distance = distance;
        }
    }
    return best;
}

static bool close_gaps(MxRetroLevel *level, LooseEnds *loose) {
    keep_wall_ends(level, loose);
    int64_t work = 0;
    for (EdgeEnd *end = loose->ends; end < loose->ends + loose->count; end++) {
        for (; end->surplus > 0 && work < MAX_GAP_WORK; end->surplus--, work += loose->count) {
            EdgeEnd *start = nearest_start(loose, end);
            if (!start) return true;
            start->surplus++;
            if (mx_vec2_distance(start->point, end->point) < MIN_LINE_LENGTH) continue;
            const MxRetroSide *beside = &level->lines[end->line].sides[end->side];
            int texture = beside->middle ? beside->middle : level->sectors[end->sector].floor_texture;
            MxRetroLine wall = {.from = end->point,
                                .to = start->point,
                                .sides = {{.sector = end->sector, .middle = texture}, {.sector = MX_RETRO_NO_SECTOR}}};
            if (mx_retro_level_add_line(level, &wall) < 0) return false;
            mxi_retro_level_note(level, FAULT_GAP, end->sector);
        }
    }
    return true;
}

// A solid wall with no texture takes its floor's. The renderer covers a bare step with the flat beyond it, as maps for
// Doom expect.
static void check_textures(MxRetroLevel *level, int index) {
    MxRetroLine *line = &level->lines[index];
    for (int side = 0; side <= is_two_sided(line); side++) {
        MxRetroSide *near = &line->sides[side];
        const MxRetroSector *front = &level->sectors[near->sector];
        bool is_missing = !near->middle && front->ceiling > front->floor;
        if (is_two_sided(line)) {
            const MxRetroSector *back = &level->sectors[line->sides[!side].sector];
            bool is_open_air = front->ceiling_texture == SKY_FLAT && back->ceiling_texture == SKY_FLAT;
            is_missing =
                front->ceiling > front->floor && ((!near->upper && back->ceiling < front->ceiling && !is_open_air) ||
                                                  (!near->lower && back->floor > front->floor));
        } else if (!near->middle) {
            near->middle = front->floor_texture;
        }
        if (is_missing) mxi_retro_level_note(level, FAULT_NO_TEXTURE, index);
    }
}

bool mxi_retro_level_repair(MxRetroLevel *level) {
    int unknown_count = check_lines(level);
    LooseEnds loose = {0};
    bool is_sound = find_loose_ends(level, &loose);
    for (int pass = 0; is_sound && unknown_count > 0; pass++) {
        int guessed = pass < MAX_GUESSING_PASSES ? guess_sectors(level, &loose) : 0;
        if (guessed == 0) settle_unknown_sides(level);
        unknown_count = guessed ? unknown_count - guessed : 0;
        is_sound = find_loose_ends(level, &loose);
    }
    is_sound = is_sound && close_gaps(level, &loose);
    mx_free(loose.ends);
    if (!is_sound) return false;

    int kept = 0;
    for (int i = 0; i < level->line_count; i++) {
        if (is_unused(&level->lines[i])) continue;
        check_textures(level, i);
        level->lines[kept++] = level->lines[i];
    }
    level->line_count = kept;
    return true;
}
