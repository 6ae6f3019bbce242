// Drawing on an image with the CPU, under the rules of image_edit.h. Everything is clipped to the image and, but for
// mx_image_set_pixel, blended over it with smooth edges. Pixel (x, y) is the square from there to (x + 1, y + 1).
#ifndef MANX_CONTENT_IMAGE_DRAW_H
#define MANX_CONTENT_IMAGE_DRAW_H

#include <manx/content/image.h>
#include <manx/content/typeface.h>
#include <manx/graphics/shapes.h>

MX_BEGIN_DECLS

// A pixel of a 2D COLOR image; transparent outside it.
MX_API MxColor mx_image_pixel(const MxImage *image, int x, int y);

// Replaces a pixel.
MX_API bool mx_image_set_pixel(MxImage *image, int x, int y, MxColor color);

// As the sprite batch's shapes of these names.
MX_API bool mx_image_draw_line(MxImage *image, MxVec2 from, MxVec2 to, MxShapeStyle style);
MX_API bool mx_image_draw_rectangle(MxImage *image, MxRectF rect, MxShapeStyle style);
MX_API bool mx_image_draw_circle(MxImage *image, MxVec2 center, float radius, MxShapeStyle style);
MX_API bool mx_image_draw_polygon(MxImage *image, const MxVec2 *points, int count, MxShapeStyle style);

// A part of `source` (NULL: all), multiplied by `color` and stretched smoothly over `destination`, where a width or
// height of 0 is the part's. The source may be the image itself.
MX_API bool mx_image_draw_image(MxImage *image, const MxImage *source, MxRect destination, const MxRect *part,
                                MxColor color);

// UTF-8 text with its top left at (x, y), kerned but not shaped. A character that the typeface lacks becomes '?'.
MX_API bool mx_image_draw_string(MxImage *image, MxTypeface *typeface, const char *string, int x, int y, MxColor color);

MX_END_DECLS

#endif
