// Walks the partition from near to far, until solid walls have closed every column of a strip.
#include "view.h"

#include <manx/core/bits.h>

typedef struct Columns {
    int first, end;
} Columns;

// The strip's first column that is not to the left of a point in front of the camera.
static int column_at(const Strip *strip, Point point) {
    const View *view = strip->view;
    double x = (view->frame.width + 1) * 0.5 + point.x / point.y * view->focal_x - strip->first_x;
    return x <= 0 ? 0 : x >= strip->width ? strip->width : (int)x;
}

// The open columns that a line covers, if it runs from left to right as the camera sees it. Such a line can only leave
// the view on the left at its start and on the right at its end, so it needs no clipping to a near plane.
static Columns open_columns(const Strip *strip, Point left, Point right) {
    left = to_view_space(strip->view, left);
    right = to_view_space(strip->view, right);
    if (left.y <= 0 && right.y <= 0) return (Columns){0, 0};
    int first = left.y > 0 ? column_at(strip, left) : 0, end = right.y > 0 ? column_at(strip, right) : strip->width;
    if (first >= end) return (Columns){0, 0};
    uint64_t open = strip->open & (UINT64_MAX << first) & (UINT64_MAX >> (STRIP_WIDTH - end));
    return open ? (Columns){mxi_count_trailing_zeros(open), STRIP_WIDTH - mxi_count_leading_zeros(open)}
                : (Columns){0, 0};
}

// Tests the line between the two corners that make the box's outline.
static bool is_box_visible(const Strip *strip, const Box *box) {
    Point eye = strip->view->eye;
    bool west = eye.x<box->min_x, east = eye.x> box->max_x, south = eye.y<box->min_y, north = eye.y> box->max_y;
    if (!west && !east && !south && !north) return true;
    Point left = {north || (east && !south) ? box->max_x : box->min_x,
                  west || (north && !east) ? box->max_y : box->min_y};
    Point right = {south || (east && !north) ? box->max_x : box->min_x,
                   east || (north && !west) ? box->max_y : box->min_y};
    return open_columns(strip, left, right).end > 0;
}

static void draw_node(Strip *strip, const Node *node) {
    const Tree *tree = &strip->view->level->internal->tree;
    while (!node->segment_count) {
        int near = distance_in_front(&node->divider, strip->view->eye) < 0;
        const Node *child = &tree->nodes[node->children[near]];
        if (is_box_visible(strip, &child->box)) draw_node(strip, child);
        node = &tree->nodes[node->children[!near]];
        if (!strip->open || !is_box_visible(strip, &node->box)) return;
    }
    for (int i = 0; i < node->segment_count; i++) {
        const Segment *segment = &tree->segments[node->first_segment + i];
        if (distance_in_front(&segment->divider, strip->view->eye) <= 0) continue;
        Columns columns = open_columns(strip, segment->from, segment->to);
        if (columns.end > 0) mxi_retro_draw_segment(strip, segment, columns.first, columns.end);
    }
}

static void begin_strip(Strip *strip) {
    const View *view = strip->view;
    strip->open = UINT64_MAX >> (STRIP_WIDTH - strip->width);
    strip->occluder_count = strip->masked_count = 0;
    strip->cache.texels = NULL;
    float forward_x = (float)view->forward.x, forward_y = (float)view->forward.y;
    for (int i = 0; i < strip->width; i++) {
        float slope = view->slopes[strip->first_x + i];
        strip->ray_x[i] = forward_x + forward_y * slope;
        strip->ray_y[i] = forward_y - forward_x * slope;
        strip->top[i] = 0;
        strip->bottom[i] = view->frame.height;
        strip->last_occluder[i] = strip->last_masked[i] = -1;
    }
    strip->last_depth = 0;
    for (int i = 0; i < view->billboard_count && strip->last_depth == 0; i++) {
        const Billboard *billboard = &view->billboards[i];
        if (billboard->first_x < strip->first_x + strip->width && billboard->end_x > strip->first_x)
            strip->last_depth = billboard->depth;
    }
}

void mxi_retro_draw_strip(Strip *strip) {
    begin_strip(strip);
    draw_node(strip, strip->view->level->internal->tree.nodes);
    for (int i = 0; i < strip->width && strip->open; i++) {
        int count = strip->bottom[i] - strip->top[i];
        if (count <= 0) continue;
        memset(strip_column(strip, i) + strip->top[i], strip->view->art->black, (size_t)count);
        strip->undrawn_pixels += count;
    }
    mxi_retro_draw_billboards(strip);
}
