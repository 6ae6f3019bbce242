// The shape of a level: its cells, floor heights and faces.
#include "level.h"

#include <math.h>

static const float WALL_TEXTURE_HEIGHT = 4; // above this a wall has its area's upper texture
static const float FENCE_TOP = 120;
static const float INSIDE_EDGE = CELL_SIZE * 0.49f; // from a cell's middle

const Area *level_area(const Level *level, MxPoint cell) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= level->width || cell.y >= level->height) return NULL;
    const Area *area = &level->areas[level->cells[cell.y][cell.x]];
    return area->is_defined ? area : NULL;
}

MxPoint level_cell_at(MxVec3 position) {
    return mx_point((int)floorf(position.x / CELL_SIZE), (int)floorf(position.z / CELL_SIZE));
}

MxVec3 level_cell_center(MxPoint cell, float y) {
    return mx_vec3(((float)cell.x + 0.5f) * CELL_SIZE, y, ((float)cell.y + 0.5f) * CELL_SIZE);
}

MxPoint cell_toward(MxPoint cell, Direction direction) {
    return mx_point(cell.x + (direction == EAST) - (direction == WEST),
                    cell.y + (direction == SOUTH) - (direction == NORTH));
}

MxVec3 direction_vector(Direction direction) {
    MxPoint step = cell_toward(mx_point(0, 0), direction);
    return mx_vec3((float)step.x, 0, (float)step.y);
}

Direction direction_opposite(Direction direction) {
    return (direction + 2) % DIRECTION_COUNT;
}

MxVec3 point_on_body(MxVec3 position, MxVec3 facing, MxVec3 offset) {
    position.y += offset.y;
    position = mx_vec3_add_scaled(position, mx_vec3_cross(facing, MX_VEC3_UP), offset.x);
    return mx_vec3_add_scaled(position, facing, offset.z);
}

int variant_at(const Variants *variants, MxPoint cell) {
    return variants->count ? variants->items[(cell.x + cell.y) % variants->count] : 0;
}

float level_floor_at(const Level *level, MxVec3 position) {
    MxPoint cell = level_cell_at(position);
    const Area *area = level_area(level, cell);
    if (!area) return 0;
    if (area->rise == 0) return area->floor;
    MxVec3 offset = mx_vec3_subtract(position, level_cell_center(cell, 0));
    float along = mx_vec3_dot(offset, direction_vector((Direction)area->uphill)) / CELL_SIZE + 0.5f;
    float step = mx_clamp(floorf(along * STEPS_PER_CELL) + 1, 1, STEPS_PER_CELL);
    return area->floor + area->rise * step / STEPS_PER_CELL;
}

// The rise in the floor over the edge that is half a cell `out` from `middle`, and the height that it rises to.
static float rise_across(const Level *level, MxVec3 middle, MxVec3 out, float *top) {
    *top = level_floor_at(level, mx_vec3_add_scaled(middle, out, CELL_SIZE - INSIDE_EDGE));
    return *top - level_floor_at(level, mx_vec3_add_scaled(middle, out, INSIDE_EDGE));
}

float level_step_up(const Level *level, MxPoint cell, Direction direction) {
    float top;
    return rise_across(level, level_cell_center(cell, 0), direction_vector(direction), &top);
}

typedef struct Visit {
    const Level *level;
    const Area *area;
    MxPoint cell;
    FaceVisitor *visit;
    void *user;
} Visit;

// An upright face, met by one who walks along `out`.
typedef struct Wall {
    MxVec3 middle, out;
    float width;
} Wall;

static void visit_wall(const Visit *v, Wall wall, float bottom, float top, int texture, float texture_top) {
    if (top <= bottom) return;
    MxVec3 across = mx_vec3_scale(mx_vec3_cross(wall.out, MX_VEC3_UP), wall.width);
    MxVec3 corner = mx_vec3_add_scaled(wall.middle, across, -0.5f);
    corner.y = top;
    v->visit(&(Face){corner, across, {0, bottom - top, 0}, mx_vec3_negate(wall.out), texture, texture_top}, v->user);
}

static void visit_tall_wall(const Visit *v, Wall wall, float bottom) {
    const Area *area = v->area;
    float split = area->floor + WALL_TEXTURE_HEIGHT;
    const Variants *upper = area->upper.count ? &area->upper : &area->wall;
    visit_wall(v, wall, bottom, mx_min(split, area->ceiling), variant_at(&area->wall, v->cell), split);
    visit_wall(v, wall, mx_max(split, bottom), area->ceiling, variant_at(upper, v->cell), split);
    if (!area->roof.count) visit_wall(v, wall, mx_max(bottom, area->ceiling), FENCE_TOP, 0, 0);
}

static int side_texture(const Area *area, MxPoint cell) {
    return variant_at(area->side.count ? &area->side : &area->wall, cell);
}

static void visit_edge(const Visit *v, Direction direction) {
    MxVec3 center = level_cell_center(v->cell, 0), out = direction_vector(direction);
    Wall wall = {mx_vec3_add_scaled(center, out, CELL_SIZE / 2), out, CELL_SIZE};
    MxPoint next = cell_toward(v->cell, direction);
    const Area *other = level_area(v->level, next);
    if (!other) {
        visit_tall_wall(v, wall, v->area->floor);
        return;
    }
    if (other->roof.count || v->area->roof.count) {
        visit_tall_wall(v, wall, other->ceiling);
    } else if (other->ceiling <= other->floor) {
        visit_wall(v, wall, other->floor, FENCE_TOP, 0, 0); // a parapet
    }
    int pieces = other->rise > 0 || v->area->rise > 0 ? STEPS_PER_CELL : 1;
    for (int i = 0; i < pieces; i++) {
        float width = CELL_SIZE / (float)pieces, aside = ((float)i + 0.5f) * width - CELL_SIZE / 2, top;
        MxVec3 middle = point_on_body(center, out, mx_vec3(aside, 0, 0));
        float rise = rise_across(v->level, middle, out, &top);
        Wall riser = {mx_vec3_add_scaled(middle, out, CELL_SIZE / 2), out, width};
        visit_wall(v, riser, top - rise, top, side_texture(other, next), top);
    }
}

static void visit_floor(const Visit *v) {
    const Area *area = v->area;
    int steps = area->rise > 0 ? STEPS_PER_CELL : 1;
    MxVec3 uphill = direction_vector((Direction)area->uphill), center = level_cell_center(v->cell, area->floor);
    float depth = CELL_SIZE / (float)steps, step_height = area->rise / (float)steps;
    for (int i = 1; i <= steps; i++) {
        MxVec3 far_edge = mx_vec3(0, step_height * (float)i, depth * (float)i - CELL_SIZE / 2);
        Wall riser = {point_on_body(center, uphill, far_edge), uphill, CELL_SIZE};
        MxVec3 across = mx_vec3_scale(mx_vec3_cross(uphill, MX_VEC3_UP), CELL_SIZE);
        v->visit(&(Face){mx_vec3_add_scaled(riser.middle, across, -0.5f), across, mx_vec3_scale(uphill, -depth),
                         MX_VEC3_UP, variant_at(&area->ground, v->cell), 0},
                 v->user);
        float top = riser.middle.y + step_height;
        if (i < steps) visit_wall(v, riser, riser.middle.y, top, side_texture(area, v->cell), top);
    }
}

void level_visit_faces(const Level *level, MxPoint cell, FaceVisitor *visit, void *user) {
    Visit v = {level, level_area(level, cell), cell, visit, user};
    if (!v.area) return;
    for (Direction direction = NORTH; direction < DIRECTION_COUNT; direction++) visit_edge(&v, direction);
    visit_floor(&v);
    if (!v.area->roof.count) return;
    MxVec3 corner = {(float)cell.x * CELL_SIZE, v.area->ceiling, (float)(cell.y + 1) * CELL_SIZE};
    visit(&(Face){corner, {CELL_SIZE, 0, 0}, {0, 0, -CELL_SIZE}, MX_VEC3_DOWN, variant_at(&v.area->roof, cell), 0},
          user);
}
