#include <manx/math/rect.h>

#include <limits.h>

// A rectangle along one axis, wide enough that its end cannot overflow.
typedef struct Span {
    int64_t start, end;
} Span;

static Span columns(MxRect rect) {
    return (Span){rect.x, (int64_t)rect.x + rect.width};
}

static Span rows(MxRect rect) {
    return (Span){rect.y, (int64_t)rect.y + rect.height};
}

static bool holds(Span outer, Span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

static bool overlaps(Span a, Span b) {
    return b.start < a.end && a.start < b.end;
}

static Span common(Span a, Span b) {
    return (Span){a.start > b.start ? a.start : b.start, a.end < b.end ? a.end : b.end};
}

static Span joined(Span a, Span b) {
    return (Span){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

static int length(Span span) {
    return span.end - span.start > INT_MAX ? INT_MAX : (int)(span.end - span.start);
}

static MxRect from_spans(Span x, Span y) {
    return mx_rect((int)x.start, (int)y.start, length(x), length(y));
}

bool mx_rect_contains_rect(MxRect rect, MxRect inner) {
    return holds(columns(rect), columns(inner)) && holds(rows(rect), rows(inner));
}

bool mx_rect_intersects(MxRect a, MxRect b) {
    return overlaps(columns(a), columns(b)) && overlaps(rows(a), rows(b));
}

MxRect mx_rect_intersect(MxRect a, MxRect b) {
    Span x = common(columns(a), columns(b)), y = common(rows(a), rows(b));
    return x.start < x.end && y.start < y.end ? from_spans(x, y) : MX_RECT_EMPTY;
}

MxRect mx_rect_union(MxRect a, MxRect b) {
    return from_spans(joined(columns(a), columns(b)), joined(rows(a), rows(b)));
}
