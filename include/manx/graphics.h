// The graphics device, its resources, effects and sprites.
#ifndef MANX_GRAPHICS_H
#define MANX_GRAPHICS_H

#include <manx/graphics/adapter.h>
#include <manx/graphics/animation_clip.h>
#include <manx/graphics/animation_player.h>
#include <manx/graphics/buffer.h>
#include <manx/graphics/debug_lines.h>
#include <manx/graphics/device.h>
#include <manx/graphics/draw.h>
#include <manx/graphics/draw_string.h>
#include <manx/graphics/effect.h>
#include <manx/graphics/effect_definition.h>
#include <manx/graphics/image_encoder.h>
#include <manx/graphics/mesh.h>
#include <manx/graphics/model.h>
#include <manx/graphics/model_desc.h>
#include <manx/graphics/model_geometry.h>
#include <manx/graphics/model_surface.h>
#include <manx/graphics/nine_slice.h>
#include <manx/graphics/occlusion_query.h>
#include <manx/graphics/render_target.h>
#include <manx/graphics/resource.h>
#include <manx/graphics/shader_preprocessor.h>
#include <manx/graphics/shapes.h>
#include <manx/graphics/solid_batch.h>
#include <manx/graphics/sprite_batch.h>
#include <manx/graphics/sprite_font.h>
#include <manx/graphics/states.h>
#include <manx/graphics/stock_effects.h>
#include <manx/graphics/surface_format.h>
#include <manx/graphics/text_shaper.h>
#include <manx/graphics/texture.h>
#include <manx/graphics/uniform_buffer.h>
#include <manx/graphics/vertex.h>
#include <manx/graphics/virtual_resolution.h>

#endif
