// The binary space partition of a level, which orders walls from near to far and finds those near a point.
#ifndef MANX_KITS_RETRO_TREE_H
#define MANX_KITS_RETRO_TREE_H

#include <manx/retro/level.h>

#include <math.h>

#define MIN_LINE_LENGTH (1.0f / 256)

// Doubles, so that the points where lines are split stay on them.
typedef struct Point {
    double x, y;
} Point;

// An endless line, with its front on the right.
typedef struct Divider {
    Point origin;
    Point direction; // of length 1
} Divider;

// A piece of one side of a line, running with its sector on the right.
typedef struct Segment {
    Point from, to;
    Divider divider; // of the whole side, starting where its texture does
    int line, side;
} Segment;

typedef struct Box {
    float min_x, min_y, max_x, max_y;
} Box;

// A leaf is a convex space whose segments do not hide each other.
typedef struct Node {
    Divider divider;
    Box box;
    int children[2];                  // in front of the divider and behind it
    int first_segment, segment_count; // none unless it is a leaf
} Node;

// Node 0 is the root.
typedef struct Tree {
    Node *nodes;
    Segment *segments;
    int node_count, node_capacity, segment_count, segment_capacity;
} Tree;

static inline Point to_point(MxVec2 vector) {
    return (Point){vector.x, vector.y};
}

// Positive in front, negative behind.
static inline double distance_in_front(const Divider *divider, Point point) {
    return (point.x - divider->origin.x) * divider->direction.y - (point.y - divider->origin.y) * divider->direction.x;
}

static inline double distance_along(const Divider *divider, Point point) {
    return (point.x - divider->origin.x) * divider->direction.x + (point.y - divider->origin.y) * divider->direction.y;
}

static inline Point point_between(Point a, Point b, double fraction) {
    return (Point){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

static inline double point_distance(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

// The point between `from` and `to` that is nearest to `point`.
static inline Point nearest_between(Point from, Point to, Point point) {
    double x = to.x - from.x, y = to.y - from.y, along = (point.x - from.x) * x + (point.y - from.y) * y;
    return along <= 0 ? from : along >= x * x + y * y ? to : point_between(from, to, along / (x * x + y * y));
}

// `from` and `to` must differ.
static inline Divider divider_through(Point from, Point to) {
    double length = point_distance(from, to);
    return (Divider){from, {(to.x - from.x) / length, (to.y - from.y) / length}};
}

bool mxi_retro_tree_build(Tree *tree, const MxRetroLevel *level);
void mxi_retro_tree_free(Tree *tree);

// The segment of the point's leaf that is nearest to it. `is_inside`, unless NULL, says whether it is in the level.
const Segment *mxi_retro_tree_nearest(const Tree *tree, Point point, bool *is_inside);

// Visits every segment that comes within `radius` of the path from `from` to `to`, and some others, roughly from near
// to far. It stops, and returns false, when `visit` does.
typedef bool SegmentVisitor(const Segment *segment, void *user);
bool mxi_retro_tree_visit(const Tree *tree, Point from, Point to, double radius, SegmentVisitor *visit, void *user);

#endif
