// Stage 4 of docs/tutorials/retro-engine.md: convex sectors, seen through each other from near to far.
#include "retro-stage.h"

enum {
    SIDES = 4,
    SOLID = -1
};

typedef struct Sector {
    float floor, ceiling;
    MxVec2 corners[SIDES]; // clockwise
    int beyond[SIDES];     // the sector behind the wall that starts at each corner
} Sector;

static const Sector sectors[] = {
    {0, 128, {{-100, -90}, {-100, 150}, {50, 90}, {90, -20}}, {SOLID, SOLID, 1, SOLID}},
    {12, 96, {{90, -20}, {50, 90}, {90, 100}, {130, 0}}, {0, SOLID, 2, SOLID}},
    {24, 150, {{130, 0}, {90, 100}, {170, 220}, {260, 50}}, {1, SOLID, 3, SOLID}},
    {56, 120, {{260, 50}, {170, 220}, {300, 260}, {360, 120}}, {2, SOLID, SOLID, SOLID}},
};

// In each column, the rows from `top` up to `bottom` are not drawn yet.
static int top[WIDTH], bottom[WIDTH];

static bool contains(const Sector *sector, MxVec2 point) {
    for (int i = 0; i < SIDES; i++) {
        MxVec2 wall = mx_vec2_subtract(sector->corners[(i + 1) % SIDES], sector->corners[i]);
        if (mx_vec2_cross(wall, mx_vec2_subtract(point, sector->corners[i])) > 0) return false;
    }
    return true;
}

// Fills a column's open rows from the top, or from the bottom, as far as `row`.
static void cover_above(Stage *stage, int x, float row, MxColor color) {
    int end = pixel_of(row, top[x], bottom[x]);
    fill_column(stage, x, top[x], end, color);
    top[x] = end;
}

static void cover_below(Stage *stage, int x, float row, MxColor color) {
    int start = pixel_of(row, top[x], bottom[x]);
    fill_column(stage, x, start, bottom[x], color);
    bottom[x] = start;
}

static void draw_sector(Stage *stage, const Sector *sector, float eye, int first, int end) {
    for (int i = 0; i < SIDES; i++) {
        MxVec2 a = to_view(stage, sector->corners[i]), b = to_view(stage, sector->corners[(i + 1) % SIDES]);
        if (!clip(&a, &b)) continue;
        float left = column_of(a), right = column_of(b);
        int from = pixel_of(left, first, end), to = pixel_of(right, first, end);
        const Sector *beyond = sector->beyond[i] == SOLID ? NULL : &sectors[sector->beyond[i]];
        MxColor flat = mx_color_lerp(NIGHT, SLATE, 0.55f + sector->floor / 50);
        for (int x = from; x < to; x++) {
            float inverse_depth = mx_lerp(1 / a.y, 1 / b.y, ((float)x + 0.5f - left) / (right - left));
            cover_above(stage, x, row_of(sector->ceiling - eye, inverse_depth), flat);
            cover_below(stage, x, row_of(sector->floor - eye, inverse_depth), flat);
            if (beyond) {
                cover_above(stage, x, row_of(beyond->ceiling - eye, inverse_depth), dim(TEAL, inverse_depth));
                cover_below(stage, x, row_of(beyond->floor - eye, inverse_depth), dim(TEAL, inverse_depth));
            } else {
                cover_above(stage, x, HEIGHT, dim(SAND, inverse_depth));
            }
        }
        if (beyond && from < to) draw_sector(stage, beyond, eye, from, to);
    }
}

static void draw(Stage *stage) {
    for (int x = 0; x < WIDTH; x++) {
        top[x] = 0;
        bottom[x] = HEIGHT;
    }
    for (const Sector *sector = sectors; sector < sectors + MX_COUNT_OF(sectors); sector++)
        if (contains(sector, stage->position)) draw_sector(stage, sector, sector->floor + EYE_HEIGHT, 0, WIDTH);
}

int main(int argc, char **argv) {
    return run_stage("Sectors", draw, argc, argv);
}
