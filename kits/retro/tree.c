// Builds and searches the partition. It is always built here, never read from the map: stored nodes may be missing,
// stale or in any of a dozen formats, and the usual one rounds its vertices enough to leave slivers in the picture.
#include "level.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>

#define ON_LINE 1e-5 // points this near to a divider are on it

enum {
    CANDIDATES = 12, // dividers that are compared for each node
    SPLIT_COST = 6,  // of a split segment, against one more segment on the fuller side
    MAX_DEPTH = 400,
    MAX_SEGMENTS = 1000000, // finished and waiting together
    MAX_WORK = 150000000,   // segments compared with dividers
};

typedef enum Placement {
    IN_FRONT,
    BEHIND,
    ACROSS
} Placement;

// The lists of the nodes that are being built, each after its parent's.
typedef struct Builder {
    Tree *tree;
    Segment *stack;
    int count, capacity;
    int64_t work;
} Builder;

static Placement place(const Segment *segment, const Divider *divider) {
    double from = distance_in_front(divider, segment->from), to = distance_in_front(divider, segment->to);
    bool reaches_front = from > ON_LINE || to > ON_LINE, reaches_back = from < -ON_LINE || to < -ON_LINE;
    if (reaches_front || reaches_back) return !reaches_back ? IN_FRONT : !reaches_front ? BEHIND : ACROSS;
    Point way = segment->divider.direction;
    return way.x * divider->direction.x + way.y * divider->direction.y > 0 ? IN_FRONT : BEHIND;
}

// Lower is better. INT32_MAX if there is nothing behind it, or if it is already worse than `limit`.
static int rate_divider(const Segment *segments, int count, const Divider *divider, int limit) {
    int counts[3] = {0};
    for (int i = 0; i < count; i++) {
        Placement placement = place(&segments[i], divider);
        if (++counts[placement] > limit / SPLIT_COST && placement == ACROSS) return INT32_MAX;
    }
    if (counts[BEHIND] + counts[ACROSS] == 0) return INT32_MAX;
    return counts[ACROSS] * SPLIT_COST + (counts[IN_FRONT] > counts[BEHIND] ? counts[IN_FRONT] : counts[BEHIND]);
}

// The index of a segment to divide the others by, or -1 if they are convex or the work has run out.
static int choose_divider(Builder *builder, const Segment *segments, int count) {
    int best = -1, best_cost = INT32_MAX, stride = (count + CANDIDATES - 1) / CANDIDATES;
    for (int start = 0; start < stride && best < 0 && builder->work <= MAX_WORK; start++) {
        for (int i = start; i < count; i += stride) {
            int cost = rate_divider(segments, count, &segments[i].divider, best_cost);
            builder->work += count;
            if (cost >= best_cost) continue;
            best = i;
            best_cost = cost;
        }
    }
    return best;
}

static Box box_around(const Segment *segments, int count) {
    Point min = segments[0].from, max = min;
    for (int i = 0; i < count * 2; i++) {
        Point point = i % 2 ? segments[i / 2].to : segments[i / 2].from;
        min = (Point){point.x < min.x ? point.x : min.x, point.y < min.y ? point.y : min.y};
        max = (Point){point.x > max.x ? point.x : max.x, point.y > max.y ? point.y : max.y};
    }
    const float margin = 1.0f / 16; // more than a float's rounding
    return (Box){(float)min.x - margin, (float)min.y - margin, (float)max.x + margin, (float)max.y + margin};
}

// Pushes the parts of a list's segments that lie on one side of the divider.
static bool push_side(Builder *builder, int first, int count, const Divider *divider, Placement wanted) {
    if (!MX_ARRAY_RESERVE(builder->stack, builder->capacity, builder->count + count)) return false;
    for (int i = first; i < first + count; i++) {
        Segment segment = builder->stack[i];
        Placement placement = place(&segment, divider);
        if (placement == ACROSS) {
            double from = distance_in_front(divider, segment.from), to = distance_in_front(divider, segment.to);
            Point cut = point_between(segment.from, segment.to, from / (from - to));
            *((from > 0) == (wanted == IN_FRONT) ? &segment.to : &segment.from) = cut;
        }
        if (placement == ACROSS || placement == wanted) builder->stack[builder->count++] = segment;
    }
    return true;
}

// Makes a node of the list at the top of the stack, and pops that. Returns the node's index, or -1.
static int build_node(Builder *builder, int first, int depth) {
    Tree *tree = builder->tree;
    int count = builder->count - first, index = tree->node_count;
    int chosen = choose_divider(builder, builder->stack + first, count);
    if (depth > MAX_DEPTH || builder->work > MAX_WORK || tree->segment_count + builder->count + count > MAX_SEGMENTS) {
        mx_error_set("the map is too intricate to build nodes for");
        return -1;
    }
    if (!MX_ARRAY_RESERVE(tree->nodes, tree->node_capacity, index + 1)) return -1;
    tree->node_count++;
    Node node = {.box = box_around(builder->stack + first, count)};
    if (chosen < 0) {
        if (!MX_ARRAY_RESERVE(tree->segments, tree->segment_capacity, tree->segment_count + count)) return -1;
        node.first_segment = tree->segment_count;
        node.segment_count = count;
        for (int i = 0; i < count; i++) tree->segments[tree->segment_count++] = builder->stack[first + i];
    } else {
        node.divider = builder->stack[first + chosen].divider;
        for (int side = IN_FRONT; side <= BEHIND; side++) {
            if (!push_side(builder, first, count, &node.divider, (Placement)side)) return -1;
            node.children[side] = build_node(builder, first + count, depth + 1);
            if (node.children[side] < 0) return -1;
        }
    }
    tree->nodes[index] = node;
    builder->count = first;
    return index;
}

bool mxi_retro_tree_build(Tree *tree, const MxRetroLevel *level) {
    Builder builder = {.tree = tree};
    if (!MX_ARRAY_RESERVE(builder.stack, builder.capacity, level->line_count * 2)) return false;
    for (int i = 0; i < level->line_count; i++) {
        const MxRetroLine *line = &level->lines[i];
        Point from = to_point(line->from), to = to_point(line->to);
        builder.stack[builder.count++] = (Segment){from, to, divider_through(from, to), i, 0};
        if (is_two_sided(line)) builder.stack[builder.count++] = (Segment){to, from, divider_through(to, from), i, 1};
    }
    bool is_built = build_node(&builder, 0, 0) >= 0;
    mx_free(builder.stack);
    if (!is_built) mxi_retro_tree_free(tree);
    return is_built;
}

void mxi_retro_tree_free(Tree *tree) {
    mx_free(tree->nodes);
    mx_free(tree->segments);
    *tree = (Tree){0};
}

const Segment *mxi_retro_tree_nearest(const Tree *tree, Point point, bool *is_inside) {
    const Node *node = tree->nodes;
    while (!node->segment_count) node = &tree->nodes[node->children[distance_in_front(&node->divider, point) < 0]];
    const Segment *segments = tree->segments + node->first_segment, *nearest = segments;
    double least = INFINITY;
    for (int i = 0; i < node->segment_count; i++) {
        double distance = distance_in_front(&segments[i].divider, point);
        if (distance >= least) continue;
        least = distance;
        nearest = &segments[i];
    }
    if (is_inside) *is_inside = least >= -ON_LINE && isfinite(least);
    return nearest;
}

typedef struct Search {
    const Tree *tree;
    Point from, to, min, max;
    double radius;
    SegmentVisitor *visit;
    void *user;
} Search;

static bool search_node(const Search *search, const Node *node) {
    if (node->box.min_x > search->max.x || node->box.max_x < search->min.x || node->box.min_y > search->max.y ||
        node->box.max_y < search->min.y)
        return true;
    for (int i = 0; i < node->segment_count; i++)
        if (!search->visit(&search->tree->segments[node->first_segment + i], search->user)) return false;
    if (node->segment_count) return true;
    double from = distance_in_front(&node->divider, search->from), to = distance_in_front(&node->divider, search->to);
    int near = from < 0;
    if (!search_node(search, &search->tree->nodes[node->children[near]])) return false;
    if (fabs(from) > search->radius && (near ? -to : to) > search->radius) return true;
    return search_node(search, &search->tree->nodes[node->children[!near]]);
}

bool mxi_retro_tree_visit(const Tree *tree, Point from, Point to, double radius, SegmentVisitor *visit, void *user) {
    radius += 2 * ON_LINE;
    Point min = {mx_math_fmin_double(from.x, to.x) - radius, mx_math_fmin_double(from.y, to.y) - radius};
    Point max = {mx_math_fmax_double(from.x, to.x) + radius, mx_math_fmax_double(from.y, to.y) + radius};
    return search_node(&(Search){tree, from, to, min, max, radius, visit, user}, tree->nodes);
}
