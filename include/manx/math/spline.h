// Smooth paths through or near a list of points, in the plane and in space.
#ifndef MANX_MATH_SPLINE_H
#define MANX_MATH_SPLINE_H

#include <manx/math/vec3.h>

MX_BEGIN_DECLS

// What the points mean. Points left over after a Bezier path's last whole piece are ignored.
typedef enum MxSplineKind {
    MX_SPLINE_KIND_CATMULL_ROM,      // it goes through them all
    MX_SPLINE_KIND_LINEAR,           // straight lines join them
    MX_SPLINE_KIND_BASIS,            // a cubic B-spline: it goes near them, and an open one starts and ends on them
    MX_SPLINE_KIND_QUADRATIC_BEZIER, // point, control, point, control, point...
    MX_SPLINE_KIND_CUBIC_BEZIER,     // point, control, control, point...
} MxSplineKind;

// The points are not copied. A closed spline returns to its first point, which is not given twice.
typedef struct MxSpline2D {
    const MxVec2 *points;
    int count;
    MxSplineKind kind;
    bool is_closed;
} MxSpline2D;

typedef struct MxSpline3D {
    const MxVec3 *points;
    int count;
    MxSplineKind kind;
    bool is_closed;
} MxSpline3D;

// The number of pieces. With too few points for one, the spline stays at its first point, or at zero.
MX_API int mx_spline_2d_piece_count(MxSpline2D spline);
MX_API int mx_spline_3d_piece_count(MxSpline3D spline);

// The place at `amount`, from 0 to 1, of which each piece has an equal share. Beyond those an open spline stays at its
// ends, and a closed one goes round again.
MX_API MxVec2 mx_spline_2d_point(MxSpline2D spline, float amount);
MX_API MxVec3 mx_spline_3d_point(MxSpline3D spline, float amount);

// The derivative of that place by `amount`. Normalise it for the direction.
MX_API MxVec2 mx_spline_2d_tangent(MxSpline2D spline, float amount);
MX_API MxVec3 mx_spline_3d_tangent(MxSpline3D spline, float amount);

// The length of the whole path.
MX_API float mx_spline_2d_length(MxSpline2D spline);
MX_API float mx_spline_3d_length(MxSpline3D spline);

// The amount that is `distance` along the path, for moving at a steady speed. It measures the path up to there.
MX_API float mx_spline_2d_amount_at(MxSpline2D spline, float distance);
MX_API float mx_spline_3d_amount_at(MxSpline3D spline, float distance);

MX_END_DECLS

#endif
