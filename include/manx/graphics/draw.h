// Drawing triangles and lines with the effect that was applied last. A draw that breaks a rule, such as reading past
// the end of a buffer, is dropped and returns false. A count of 0 draws nothing and succeeds.
#ifndef MANX_GRAPHICS_DRAW_H
#define MANX_GRAPHICS_DRAW_H

#include <manx/graphics/buffer.h>

MX_BEGIN_DECLS

typedef enum MxPrimitiveType {
    MX_PRIMITIVE_TYPE_TRIANGLE_LIST,
    MX_PRIMITIVE_TYPE_TRIANGLE_STRIP,
    MX_PRIMITIVE_TYPE_LINE_LIST,
    MX_PRIMITIVE_TYPE_LINE_STRIP,
    MX_PRIMITIVE_TYPE_POINT_LIST, // a pixel for each vertex; XNA 4.0 has none
} MxPrimitiveType;

// Draws from the current vertex buffers.
MX_API bool mx_device_draw_primitives(MxDevice *device, MxPrimitiveType type, int start_vertex, int primitive_count);

// Draws from the current index and vertex buffers. `base_vertex` is added to each index.
MX_API bool mx_device_draw_indexed_primitives(MxDevice *device, MxPrimitiveType type, int base_vertex, int start_index,
                                              int primitive_count);

// As mx_device_draw_indexed_primitives, `instance_count` times: see MxVertexBufferBinding.instance_frequency.
MX_API bool mx_device_draw_instanced_primitives(MxDevice *device, MxPrimitiveType type, int base_vertex,
                                                int start_index, int primitive_count, int instance_count);

// Draws from an array, which must hold all the vertices that the primitives need. The current buffers stay set.
MX_API bool mx_device_draw_user_primitives(MxDevice *device, MxPrimitiveType type, const void *vertices,
                                           int primitive_count, const MxVertexDeclaration *declaration);

// As mx_device_draw_user_primitives, through 16- or 32-bit indices, each of which must be below `vertex_count`.
MX_API bool mx_device_draw_user_indexed_primitives(MxDevice *device, MxPrimitiveType type, const void *vertices,
                                                   int vertex_count, const uint16_t *indices, int primitive_count,
                                                   const MxVertexDeclaration *declaration);
MX_API bool mx_device_draw_user_indexed_primitives_32(MxDevice *device, MxPrimitiveType type, const void *vertices,
                                                      int vertex_count, const uint32_t *indices, int primitive_count,
                                                      const MxVertexDeclaration *declaration);

MX_END_DECLS

#endif
