// Every kind of piece is turned into a cubic Bezier curve in space, so that one evaluator serves them all.
#include <manx/math/spline.h>

#include <manx/core/error.h>

#include <math.h>

enum {
    SLICES_A_PIECE = 8, // for measuring
    BISECTIONS = 20
};

typedef struct Path {
    const MxVec2 *flat; // one of these two has the points
    const MxVec3 *solid;
    int count;
    MxSplineKind kind;
    bool is_closed;
} Path;

typedef struct Piece {
    MxVec3 a, b, c, d;
} Piece;

static Path checked(Path path) {
    if ((unsigned)path.kind > MX_SPLINE_KIND_CUBIC_BEZIER)
        mx_error_misuse("%d is not a kind of spline", (int)path.kind);
    else if (path.count < 0 || (path.count > 0 && !path.flat && !path.solid))
        mx_error_misuse("a spline counts %d points but does not give them", path.count);
    else
        return path;
    return (Path){0};
}

static Path flat(MxSpline2D spline) {
    return checked((Path){spline.points, NULL, spline.count, spline.kind, spline.is_closed});
}

static Path solid(MxSpline3D spline) {
    return checked((Path){NULL, spline.points, spline.count, spline.kind, spline.is_closed});
}

static int points_a_piece(Path path) {
    return path.kind == MX_SPLINE_KIND_CUBIC_BEZIER ? 3 : path.kind == MX_SPLINE_KIND_QUADRATIC_BEZIER ? 2 : 1;
}

static int piece_count(Path path) {
    return path.count < 2 ? 0 : (path.count - !path.is_closed) / points_a_piece(path);
}

static MxVec3 given_point(Path path, int index) {
    return path.flat ? mx_vec3_from_vec2(path.flat[index], 0) : path.solid[index];
}

// One step beyond an open end is the end's neighbour, reflected in it.
static MxVec3 point_at(Path path, int index) {
    if (path.is_closed) {
        int used = piece_count(path) * points_a_piece(path);
        return given_point(path, index < 0 ? used - 1 : index % used);
    }
    if (index >= 0 && index < path.count) return given_point(path, index);
    int end = index < 0 ? 0 : path.count - 1;
    return mx_vec3_subtract(mx_vec3_scale(given_point(path, end), 2), given_point(path, 2 * end - index));
}

static Piece piece_at(Path path, int index) {
    int first = index * points_a_piece(path);
    MxVec3 p = point_at(path, first), q = point_at(path, first + 1);
    Piece line = {p, mx_vec3_lerp(p, q, 1 / 3.0f), mx_vec3_lerp(p, q, 2 / 3.0f), q};
    if (path.kind == MX_SPLINE_KIND_LINEAR) return line;
    MxVec3 r = point_at(path, first + 2);
    if (path.kind == MX_SPLINE_KIND_CUBIC_BEZIER) return (Piece){p, q, r, point_at(path, first + 3)};
    if (path.kind == MX_SPLINE_KIND_QUADRATIC_BEZIER) return (Piece){p, line.c, mx_vec3_lerp(q, r, 1 / 3.0f), r};
    MxVec3 before = point_at(path, first - 1);
    if (path.kind == MX_SPLINE_KIND_BASIS) {
        line.a = mx_vec3_lerp(p, mx_vec3_lerp(before, q, 0.5f), 1 / 3.0f);
        line.d = mx_vec3_lerp(q, mx_vec3_lerp(p, r, 0.5f), 1 / 3.0f);
        return line;
    }
    return (Piece){p, mx_vec3_add_scaled(p, mx_vec3_subtract(q, before), 1 / 6.0f),
                   mx_vec3_add_scaled(q, mx_vec3_subtract(p, r), 1 / 6.0f), q};
}

static MxVec3 weigh(const Piece *piece, float a, float b, float c, float d) {
    MxVec3 sum = mx_vec3_add_scaled(mx_vec3_scale(piece->a, a), piece->b, b);
    return mx_vec3_add_scaled(mx_vec3_add_scaled(sum, piece->c, c), piece->d, d);
}

static MxVec3 velocity(const Piece *piece, float t) {
    Piece sides = {mx_vec3_subtract(piece->b, piece->a), mx_vec3_subtract(piece->c, piece->b),
                   mx_vec3_subtract(piece->d, piece->c), MX_VEC3_ZERO};
    return weigh(&sides, 3 * (1 - t) * (1 - t), 6 * (1 - t) * t, 3 * t * t, 0);
}

// Turns `amount` from a share of the whole path into a share of the piece that it falls in.
static Piece locate(Path path, float *amount) {
    float whole = path.is_closed ? *amount - floorf(*amount) : *amount;
    int pieces = piece_count(path);
    double place = whole > 0 ? (double)mx_min(whole, 1) * pieces : 0;
    int index = mx_min_int((int)place, pieces - 1);
    *amount = (float)(place - index);
    return piece_at(path, index);
}

static MxVec3 point(Path path, float t) {
    if (piece_count(path) == 0) return path.count > 0 ? given_point(path, 0) : MX_VEC3_ZERO;
    Piece piece = locate(path, &t);
    float u = 1 - t;
    return weigh(&piece, u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t);
}

static MxVec3 tangent(Path path, float t) {
    if (piece_count(path) == 0) return MX_VEC3_ZERO;
    Piece piece = locate(path, &t);
    return mx_vec3_scale(velocity(&piece, t), (float)piece_count(path));
}

// Three-point Gauss-Legendre quadrature of the speed.
static float arc_length(const Piece *piece, float from, float to) {
    float half = (to - from) / 2, middle = from + half, side = half * sqrtf(0.6f);
    float outer = mx_vec3_length(velocity(piece, middle - side)) + mx_vec3_length(velocity(piece, middle + side));
    return half * (8 * mx_vec3_length(velocity(piece, middle)) + 5 * outer) / 9;
}

static float find_in_slice(const Piece *piece, float start, float distance) {
    float low = start, high = start + 1.0f / SLICES_A_PIECE;
    for (int i = 0; i < BISECTIONS; i++) {
        float middle = (low + high) / 2;
        *(arc_length(piece, start, middle) < distance ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

// Goes along the path for `distance`, or to its end. Returns how far that was, and gives the amount there.
static float walk(Path path, float distance, float *amount) {
    double walked = 0;
    for (int index = 0, pieces = piece_count(path); index < pieces; index++) {
        Piece piece = piece_at(path, index);
        for (int slice = 0; slice < SLICES_A_PIECE; slice++) {
            float start = (float)slice / SLICES_A_PIECE;
            float length = arc_length(&piece, start, start + 1.0f / SLICES_A_PIECE);
            if (walked + length > distance) {
                *amount = ((float)index + find_in_slice(&piece, start, (float)(distance - walked))) / (float)pieces;
                return distance;
            }
            walked += length;
        }
    }
    *amount = 1;
    return (float)walked;
}

static float whole_length(Path path) {
    float amount;
    return walk(path, INFINITY, &amount);
}

static float amount_at(Path path, float distance) {
    if (path.is_closed) {
        float length = whole_length(path);
        distance = fmodf(distance, length);
        if (distance < 0) distance += length;
    }
    float amount = 0;
    if (distance > 0) walk(path, distance, &amount);
    return amount;
}

int mx_spline_2d_piece_count(MxSpline2D spline) {
    return piece_count(flat(spline));
}

int mx_spline_3d_piece_count(MxSpline3D spline) {
    return piece_count(solid(spline));
}

MxVec2 mx_spline_2d_point(MxSpline2D spline, float amount) {
    return mx_vec3_xy(point(flat(spline), amount));
}

MxVec3 mx_spline_3d_point(MxSpline3D spline, float amount) {
    return point(solid(spline), amount);
}

MxVec2 mx_spline_2d_tangent(MxSpline2D spline, float amount) {
    return mx_vec3_xy(tangent(flat(spline), amount));
}

MxVec3 mx_spline_3d_tangent(MxSpline3D spline, float amount) {
    return tangent(solid(spline), amount);
}

float mx_spline_2d_length(MxSpline2D spline) {
    return whole_length(flat(spline));
}

float mx_spline_3d_length(MxSpline3D spline) {
    return whole_length(solid(spline));
}

float mx_spline_2d_amount_at(MxSpline2D spline, float distance) {
    return amount_at(flat(spline), distance);
}

float mx_spline_3d_amount_at(MxSpline3D spline, float distance) {
    return amount_at(solid(spline), distance);
}
