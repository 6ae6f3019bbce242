// Builds the hierarchy from the top, splitting where the surface-area heuristic is least.
#include "bvh.h"

#include <manx/core/memory.h>

#include "precise.h"

#include <assert.h>

#define BIN_COUNT 16
#define HEURISTIC_DEPTH 36 // below this, ranges are halved, so that no mesh goes past BVH_MAX_DEPTH
#define SLIVER 1e-24       // squared sine of the corner angle of a triangle with no area

static const MxBoundingBox EMPTY_BOX = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

typedef struct Item {
    MxBoundingBox box;
    int number;
} Item;

typedef struct Range {
    int first, count;
    MxBoundingBox box;
} Range;

// Sorts items into bins by where their centres lie on one axis.
typedef struct Binning {
    int axis;
    double low, scale;
} Binning;

static float component(MxVec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static MxVec3 doubled_center(const Item *item) {
    return mx_vec3_add(item->box.min, item->box.max);
}

static int bin_of(const Item *item, Binning binning) {
    int bin = (int)((component(doubled_center(item), binning.axis) - binning.low) * binning.scale);
    return bin < BIN_COUNT ? bin : BIN_COUNT - 1;
}

static Range range_of(const Item *items, int first, int count) {
    Range range = {first, count, EMPTY_BOX};
    for (int i = first; i < first + count; i++) range.box = mx_bounding_box_create_merged(range.box, items[i].box);
    return range;
}

// The first bin of the upper part in the cheapest split.
static int cheapest_split(const Item *items, int count, Binning binning) {
    Range bins[BIN_COUNT];
    for (int i = 0; i < BIN_COUNT; i++) bins[i] = (Range){0, 0, EMPTY_BOX};
    for (int i = 0; i < count; i++) {
        Range *bin = &bins[bin_of(&items[i], binning)];
        bin->count++;
        bin->box = mx_bounding_box_create_merged(bin->box, items[i].box);
    }
    float upper_costs[BIN_COUNT];
    Range upper = bins[BIN_COUNT - 1], lower = bins[0]; // neither is empty
    for (int i = BIN_COUNT - 1; i > 0; i--) {
        upper_costs[i] = box_area(upper.box) * (float)upper.count;
        upper = (Range){0, upper.count + bins[i - 1].count, mx_bounding_box_create_merged(upper.box, bins[i - 1].box)};
    }
    int best = 1;
    float best_cost = INFINITY;
    for (int i = 1; i < BIN_COUNT; i++) {
        float cost = box_area(lower.box) * (float)lower.count + upper_costs[i];
        if (cost < best_cost) {
            best = i;
            best_cost = cost;
        }
        lower = (Range){0, lower.count + bins[i].count, mx_bounding_box_create_merged(lower.box, bins[i].box)};
    }
    return best;
}

// Reorders the items into two parts, neither empty, and returns the size of the first.
static int partition(Item *items, int count) {
    MxBoundingBox centers = EMPTY_BOX;
    for (int i = 0; i < count; i++) {
        MxVec3 center = doubled_center(&items[i]);
        centers = mx_bounding_box_create_merged(centers, (MxBoundingBox){center, center});
    }
    MxVec3 spread = mx_vec3_subtract(centers.max, centers.min);
    int axis = spread.x >= spread.y && spread.x >= spread.z ? 0 : spread.y >= spread.z ? 1 : 2;
    if (component(spread, axis) == 0) return count / 2;
    Binning binning = {axis, component(centers.min, axis), BIN_COUNT / (double)component(spread, axis)};
    int split = cheapest_split(items, count, binning), lower = 0;
    for (int i = 0; i < count; i++) {
        if (bin_of(&items[i], binning) < split) {
            Item moved = items[i];
            items[i] = items[lower];
            items[lower++] = moved;
        }
    }
    return lower;
}

// Splits a range into up to BVH_WIDTH parts, always splitting the largest part next. Returns how many.
static int split_range(Item *items, Range whole, int depth, Range *parts) {
    parts[0] = whole;
    int count = whole.count > 0;
    while (count < BVH_WIDTH) {
        int largest = -1;
        for (int i = 0; i < count; i++) {
            if (parts[i].count <= BVH_LEAF_SIZE) continue;
            if (largest < 0 || box_area(parts[i].box) > box_area(parts[largest].box)) largest = i;
        }
        if (largest < 0) break;
        Range part = parts[largest];
        int lower = depth < HEURISTIC_DEPTH ? partition(items + part.first, part.count) : part.count / 2;
        assert(lower > 0 && lower < part.count);
        parts[largest] = range_of(items, part.first, lower);
        parts[count++] = range_of(items, part.first + lower, part.count - lower);
    }
    return count;
}

static bool build_node(Bvh *bvh, Item *items, Range range, int depth) {
    assert(depth < BVH_MAX_DEPTH); // which is what a walk's stack is sized for
    if (!MX_ARRAY_RESERVE(bvh->nodes, bvh->node_capacity, bvh->node_count + 1)) return false;
    int index = bvh->node_count++;
    Range parts[BVH_WIDTH];
    int count = split_range(items, range, depth, parts);
    BvhNode node = {0};
    for (int i = 0; i < BVH_WIDTH; i++) {
        MxBoundingBox box = i < count ? parts[i].box : EMPTY_BOX;
        for (int axis = 0; axis < 3; axis++) {
            node.sides[0][axis][i] = component(box.min, axis);
            node.sides[1][axis][i] = component(box.max, axis);
        }
        if (i >= count) continue;
        if (parts[i].count <= BVH_LEAF_SIZE) {
            node.children[i] = ~(parts[i].first * BVH_LEAF_SIZE + parts[i].count - 1);
        } else {
            node.children[i] = bvh->node_count;
            if (!build_node(bvh, items, parts[i], depth + 1)) return false;
        }
    }
    bvh->nodes[index] = node;
    return true;
}

static bool has_area(MxVec3 a, MxVec3 b, MxVec3 c) {
    Precise ab = precise_subtract(precise(b), precise(a)), ac = precise_subtract(precise(c), precise(a));
    Precise normal = precise_cross(ab, ac);
    return precise_dot(normal, normal) > SLIVER * precise_dot(ab, ab) * precise_dot(ac, ac);
}

bool mxi_bvh_build(Bvh *bvh, const MxVec3 *positions, const uint32_t *indices, int triangle_count) {
    Item *items = mx_alloc((size_t)triangle_count, sizeof *items);
    if (!items) return false;
    int count = 0;
    for (int i = 0; i < triangle_count; i++) {
        MxVec3 a = positions[indices[3 * i]], b = positions[indices[3 * i + 1]], c = positions[indices[3 * i + 2]];
        MxBoundingBox box = {mx_vec3_min(a, mx_vec3_min(b, c)), mx_vec3_max(a, mx_vec3_max(b, c))};
        if (has_area(a, b, c)) items[count++] = (Item){box, i};
    }
    Range all = range_of(items, 0, count);
    if (count > 0) bvh->bounds = all.box;
    bvh->reach = box_reach(bvh->bounds);
    bvh->triangles = mx_alloc((size_t)count, sizeof *bvh->triangles);
    bool built = bvh->triangles && build_node(bvh, items, all, 0);
    for (int i = 0; built && i < count; i++) {
        BvhTriangle *triangle = &bvh->triangles[i];
        triangle->number = items[i].number;
        for (int corner = 0; corner < 3; corner++) {
            MxVec3 position = positions[indices[3 * triangle->number + corner]];
            for (int axis = 0; axis < 3; axis++) triangle->corners[corner][axis] = component(position, axis);
        }
    }
    mx_free(items);
    return built;
}

void mxi_bvh_free(Bvh *bvh) {
    mx_free(bvh->nodes);
    mx_free(bvh->triangles);
}
