// XNA's Viewport: the part of a render target that is drawn to, and the mapping between it and the world.
#ifndef MANX_MATH_VIEWPORT_H
#define MANX_MATH_VIEWPORT_H

#include <manx/math/ray.h>
#include <manx/math/rect.h>

MX_BEGIN_DECLS

// In pixels from the target's top-left corner.
typedef struct MxViewport {
    int x, y, width, height;
    float min_depth, max_depth;
} MxViewport;

// A viewport with the depth range 0..1.
static inline MxViewport mx_viewport(int x, int y, int width, int height) {
    return MX_LITERAL(MxViewport){x, y, width, height, 0, 1};
}

// A viewport over a rectangle, with the depth range 0..1.
static inline MxViewport mx_viewport_from_rect(MxRect bounds) {
    return mx_viewport(bounds.x, bounds.y, bounds.width, bounds.height);
}

// Its rectangle.
static inline MxRect mx_viewport_bounds(MxViewport viewport) {
    return mx_rect(viewport.x, viewport.y, viewport.width, viewport.height);
}

// The part that is sure to be visible: all of it, as in XNA on Windows.
static inline MxRect mx_viewport_title_safe_area(MxViewport viewport) {
    return mx_viewport_bounds(viewport);
}

// Width over height; 0 if the height is 0.
static inline float mx_viewport_aspect_ratio(MxViewport viewport) {
    return viewport.height ? (float)viewport.width / (float)viewport.height : 0;
}

// Where a point of an object appears: x and y in pixels, z as depth.
MX_API MxVec3 mx_viewport_project(MxViewport viewport, MxVec3 source, MxMatrix projection, MxMatrix view,
                                  MxMatrix world);

// The reverse of mx_viewport_project.
MX_API MxVec3 mx_viewport_unproject(MxViewport viewport, MxVec3 source, MxMatrix projection, MxMatrix view,
                                    MxMatrix world);

// The ray through a position in pixels, for picking. It starts on the near plane, and its direction has length 1.
MX_API MxRay mx_viewport_ray(MxViewport viewport, MxVec2 position, MxMatrix projection, MxMatrix view);

MX_END_DECLS

#endif
