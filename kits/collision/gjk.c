// The Gilbert-Johnson-Keerthi distance algorithm: walks a simplex of the cores' difference toward the origin.
#include "convex.h"

#include <assert.h>

#define MAX_ITERATIONS 32
#define CONVERGED 1e-12 // relative gain in squared distance below which the search stops
#define MEETING 1e-20   // squared distance, relative to the cores' size, at which they count as meeting
#define FLAT 1e-22      // squared measure, relative to its edges, of a simplex with no area or volume

typedef struct Vertex {
    Precise difference;
    int a, b; // the corners that it is the difference of
    double weight;
} Vertex;

typedef struct Simplex {
    Vertex vertices[4];
    int count;
    Precise closest; // to the origin
    double distance_squared;
} Simplex;

static int furthest_corner(const Convex *convex, Precise direction) {
    int best = 0;
    double best_reach = precise_dot(convex->corners[0], direction);
    for (int i = 1; i < convex->count; i++) {
        double reach = precise_dot(convex->corners[i], direction);
        if (reach > best_reach) {
            best = i;
            best_reach = reach;
        }
    }
    return best;
}

// Keeps these vertices as `best` if the point that the weights give is inside them and is closer to the origin.
static bool consider(Simplex *best, const Vertex *const *vertices, const double *weights, int count) {
    Precise point = {0};
    for (int i = 0; i < count; i++) {
        if (weights[i] < 0) return false;
        point = precise_along(point, vertices[i]->difference, weights[i]);
    }
    double distance_squared = precise_dot(point, point);
    if (distance_squared < best->distance_squared) {
        for (int i = 0; i < count; i++) {
            best->vertices[i] = *vertices[i];
            best->vertices[i].weight = weights[i];
        }
        best->count = count;
        best->closest = point;
        best->distance_squared = distance_squared;
    }
    return true;
}

// In these three, `a` is the newest vertex. It must be part of any closer point, so faces without it are not tried.

static void consider_edge(Simplex *best, const Vertex *a, const Vertex *b) {
    Precise edge = precise_subtract(b->difference, a->difference);
    double along = -precise_dot(a->difference, edge), length_squared = precise_dot(edge, edge);
    if (along <= 0) {
        consider(best, &a, (double[]){1}, 1);
    } else if (along < length_squared) {
        double t = along / length_squared;
        consider(best, (const Vertex *[]){a, b}, (double[]){1 - t, t}, 2);
    }
}

static void consider_triangle(Simplex *best, const Vertex *a, const Vertex *b, const Vertex *c) {
    Precise ab = precise_subtract(b->difference, a->difference), ac = precise_subtract(c->difference, a->difference);
    Precise normal = precise_cross(ab, ac);
    double area = precise_dot(normal, normal);
    if (area > FLAT * precise_dot(ab, ab) * precise_dot(ac, ac)) {
        double u = precise_dot(precise_cross(ac, a->difference), normal) / area;
        double v = precise_dot(precise_cross(a->difference, ab), normal) / area;
        if (consider(best, (const Vertex *[]){a, b, c}, (double[]){1 - u - v, u, v}, 3)) return;
    }
    consider_edge(best, a, b);
    consider_edge(best, a, c);
}

static void consider_tetrahedron(Simplex *best, const Vertex *a, const Vertex *b, const Vertex *c, const Vertex *d) {
    Precise ab = precise_subtract(b->difference, a->difference), ac = precise_subtract(c->difference, a->difference);
    Precise ad = precise_subtract(d->difference, a->difference);
    double volume = precise_dot(ab, precise_cross(ac, ad));
    if (volume * volume > FLAT * precise_dot(ab, ab) * precise_dot(ac, ac) * precise_dot(ad, ad)) {
        double u = -precise_dot(a->difference, precise_cross(ac, ad)) / volume;
        double v = -precise_dot(a->difference, precise_cross(ad, ab)) / volume;
        double w = -precise_dot(a->difference, precise_cross(ab, ac)) / volume;
        if (consider(best, (const Vertex *[]){a, b, c, d}, (double[]){1 - u - v - w, u, v, w}, 4)) return;
    }
    consider_triangle(best, a, b, c);
    consider_triangle(best, a, c, d);
    consider_triangle(best, a, d, b);
}

// Adds a vertex and drops those that are no longer needed. False if that comes no closer to the origin.
static bool improve(Simplex *simplex, const Vertex *added) {
    // Four vertices enclose the origin, which ends the search. The loop says so too, as GCC cannot work that out.
    assert(simplex->count < 4);
    for (int i = 0; i < simplex->count && i < 3; i++) {
        if (simplex->vertices[i].a == added->a && simplex->vertices[i].b == added->b) return false;
    }
    const Simplex before = *simplex;
    const Vertex *old = before.vertices;
    switch (before.count) {
    case 1: consider_edge(simplex, added, &old[0]); break;
    case 2: consider_triangle(simplex, added, &old[0], &old[1]); break;
    default: consider_tetrahedron(simplex, added, &old[0], &old[1], &old[2]); break;
    }
    return simplex->distance_squared < before.distance_squared;
}

static Vertex vertex_of(const Convex *a, int a_corner, Precise offset, const Convex *b, int b_corner) {
    Precise difference = precise_along(precise_subtract(a->corners[a_corner], b->corners[b_corner]), offset, 1);
    return (Vertex){difference, a_corner, b_corner, 1};
}

Precise mxi_gjk(const Convex *a, Precise offset, const Convex *b, Precise *on_b) {
    Simplex simplex;
    simplex.vertices[0] = vertex_of(a, 0, offset, b, 0);
    simplex.count = 1;
    simplex.closest = simplex.vertices[0].difference;
    simplex.distance_squared = precise_dot(simplex.closest, simplex.closest);
    double size_squared = simplex.distance_squared;
    bool meet = size_squared == 0;
    for (int i = 0; i < MAX_ITERATIONS && !meet; i++) {
        Vertex next = vertex_of(a, furthest_corner(a, precise_scale(simplex.closest, -1)), offset, b,
                                furthest_corner(b, simplex.closest));
        double gain = simplex.distance_squared - precise_dot(simplex.closest, next.difference);
        if (gain <= CONVERGED * simplex.distance_squared || !improve(&simplex, &next)) break;
        size_squared = precise_max(size_squared, precise_dot(next.difference, next.difference));
        meet = simplex.count == 4 || simplex.distance_squared <= MEETING * size_squared;
    }
    *on_b = (Precise){0};
    for (int i = 0; i < simplex.count; i++) {
        *on_b = precise_along(*on_b, b->corners[simplex.vertices[i].b], simplex.vertices[i].weight);
    }
    if (meet) return (Precise){0};
    if (simplex.count < 3) return simplex.closest;
    // Near a large face the weighted sum has lost its direction to rounding, but the face's normal has not.
    Precise corner = simplex.vertices[0].difference;
    Precise normal = precise_cross(precise_subtract(simplex.vertices[1].difference, corner),
                                   precise_subtract(simplex.vertices[2].difference, corner));
    return precise_scale(normal, precise_dot(normal, corner) / precise_dot(normal, normal));
}
