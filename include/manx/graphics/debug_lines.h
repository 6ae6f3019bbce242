// A list of coloured 3D lines, drawn in one call: for grids, bounding volumes and seeing what a game is thinking.
#ifndef MANX_GRAPHICS_DEBUG_LINES_H
#define MANX_GRAPHICS_DEBUG_LINES_H

#include <manx/graphics/device.h>
#include <manx/math/bounds.h>
#include <manx/math/ray.h>

MX_BEGIN_DECLS

#define MX_DEBUG_LINES_MAX_COUNT 1000000

typedef struct MxDebugLines MxDebugLines;

// An empty list. Destroy it before the device. NULL on failure.
MX_API MxDebugLines *mx_debug_lines_create(MxDevice *device);

// Frees a list. NULL is allowed.
MX_API void mx_debug_lines_destroy(MxDebugLines *lines);

// Empties the list, keeping its memory. Drawing does not empty it.
MX_API void mx_debug_lines_clear(MxDebugLines *lines);

// The number of lines in the list.
MX_API int mx_debug_lines_count(const MxDebugLines *lines);

// Draws the list with the device's blend and depth states as they are: set MX_DEPTH_STENCIL_STATE_NONE to see through
// walls. False if a line since the last clear was left out, for want of room or for not being finite.
MX_API bool mx_debug_lines_draw(MxDebugLines *lines, MxMatrix view, MxMatrix projection);

// Adds a line.
MX_API void mx_debug_lines_add_line(MxDebugLines *lines, MxVec3 from, MxVec3 to, MxColor color);

// Adds a line with a head at `to`.
MX_API void mx_debug_lines_add_arrow(MxDebugLines *lines, MxVec3 from, MxVec3 to, MxColor color);

// Adds an arrow along the first `distance` of a ray.
MX_API void mx_debug_lines_add_ray(MxDebugLines *lines, MxRay ray, float distance, MxColor color);

// Adds a box's edges, as it is or after a transform.
MX_API void mx_debug_lines_add_box(MxDebugLines *lines, MxBoundingBox box, MxColor color);
MX_API void mx_debug_lines_add_transformed_box(MxDebugLines *lines, MxBoundingBox box, MxMatrix transform,
                                               MxColor color);

// Adds a frustum's edges.
MX_API void mx_debug_lines_add_frustum(MxDebugLines *lines, MxBoundingFrustum frustum, MxColor color);

// Adds a circle that faces along `normal`.
MX_API void mx_debug_lines_add_circle(MxDebugLines *lines, MxVec3 center, MxVec3 normal, float radius, MxColor color);

// Adds a sphere, as three circles.
MX_API void mx_debug_lines_add_sphere(MxDebugLines *lines, MxBoundingSphere sphere, MxColor color);

// Adds a capsule whose two round ends are centred on `a` and `b`.
MX_API void mx_debug_lines_add_capsule(MxDebugLines *lines, MxVec3 a, MxVec3 b, float radius, MxColor color);

// Adds a transform's X, Y and Z axes, in red, green and blue.
MX_API void mx_debug_lines_add_axes(MxDebugLines *lines, MxMatrix transform, float length);

// Adds a level grid that reaches `cells` squares each way from its centre.
MX_API void mx_debug_lines_add_grid(MxDebugLines *lines, MxVec3 center, int cells, float spacing, MxColor color);

MX_END_DECLS

#endif
