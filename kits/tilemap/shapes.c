// A view of the objects that have no picture of their own.
#include "geometry.h"

#include <manx/core/error.h>
#include <manx/graphics/draw_string.h>
#include <manx/graphics/shapes.h>
#include <manx/math/portable.h>
#include <manx/tilemap/renderer.h>

#define POINT_RADIUS 3.0f // screen pixels
#define LINE_WIDTH 2.0f

static void draw_text(MxSpriteBatch *batch, const MxTileText *text, const Outline *box) {
    MxSpriteFont font = mx_device_default_font(mx_sprite_batch_device(batch));
    if (!mx_sprite_font_is_valid(font) || text->pixel_size == 0 || box->count < 4) return;
    MxVec2 size = box->points[2], axis = box->transform.x_axis;
    MxVec2 anchor = mxi_affine_apply(&box->transform, mx_vec2_multiply(size, text->alignment));
    MxVec2 origin = mx_vec2_multiply(mx_sprite_font_measure_string(font, text->string), text->alignment);
    float scale = (float)text->pixel_size / (float)mx_sprite_font_line_spacing(font);
    MxColor color = mx_color_from_non_premultiplied(text->color.r, text->color.g, text->color.b, text->color.a);
    mx_sprite_batch_draw_string_transformed(batch, font, text->string, anchor, color, mx_math_atan2(axis.y, axis.x),
                                            origin, mx_vec2_splat(scale), MX_SPRITE_EFFECTS_NONE, 0);
}

void mx_tilemap_draw_shapes(const MxTilemap *map, MxSpriteBatch *batch, const MxTileLayer *layer,
                            const MxTilemapView *view, MxColor color) {
    if (!MX_NOT_NULL(map) || !MX_NOT_NULL(batch) || !MX_NOT_NULL(layer) || !MX_NOT_NULL(view)) return;
    MxTileLayerStyle style = mx_tile_layer_effective_style(layer);
    float pixel = view->zoom > 0 ? 1 / view->zoom : 1;
    for (int i = 0; style.visible && i < layer->object_count; i++) {
        const MxTileObject *object = &layer->objects[i];
        if (object->gid || !object->visible) continue;
        Outline outline;
        mxi_object_outline(map, object, &outline);
        outline.transform.origin = mx_vec2_add(outline.transform.origin, mxi_layer_offset_in_view(map, style, view));
        if (object->text) draw_text(batch, object->text, &outline);
        if (outline.count == 1)
            mx_sprite_batch_draw_circle(batch, mxi_outline_point(&outline, 0), POINT_RADIUS * pixel, mx_fill(color));
        for (int j = 0; outline.count > 1 && j < outline.count - !outline.closed; j++) {
            mx_sprite_batch_draw_line(batch, mxi_outline_point(&outline, j), mxi_outline_point(&outline, j + 1),
                                      mx_stroke(color, LINE_WIDTH * pixel));
        }
    }
}
