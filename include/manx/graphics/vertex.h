// Vertex declarations, which say what is in a vertex, and XNA's four vertex types. No graphics device is needed.
#ifndef MANX_GRAPHICS_VERTEX_H
#define MANX_GRAPHICS_VERTEX_H

#include <manx/math/color.h>
#include <manx/math/vec2.h>
#include <manx/math/vec3.h>

MX_BEGIN_DECLS

typedef enum MxVertexElementFormat {
    MX_VERTEX_ELEMENT_FORMAT_SINGLE,
    MX_VERTEX_ELEMENT_FORMAT_VECTOR2,
    MX_VERTEX_ELEMENT_FORMAT_VECTOR3,
    MX_VERTEX_ELEMENT_FORMAT_VECTOR4,
    MX_VERTEX_ELEMENT_FORMAT_COLOR,
    MX_VERTEX_ELEMENT_FORMAT_BYTE4,
    MX_VERTEX_ELEMENT_FORMAT_SHORT2,
    MX_VERTEX_ELEMENT_FORMAT_SHORT4,
    MX_VERTEX_ELEMENT_FORMAT_NORMALIZED_SHORT2,
    MX_VERTEX_ELEMENT_FORMAT_NORMALIZED_SHORT4,
    MX_VERTEX_ELEMENT_FORMAT_HALF_VECTOR2,
    MX_VERTEX_ELEMENT_FORMAT_HALF_VECTOR4,
} MxVertexElementFormat;

typedef enum MxVertexElementUsage {
    MX_VERTEX_ELEMENT_USAGE_POSITION,
    MX_VERTEX_ELEMENT_USAGE_COLOR,
    MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE,
    MX_VERTEX_ELEMENT_USAGE_NORMAL,
    MX_VERTEX_ELEMENT_USAGE_BINORMAL,
    MX_VERTEX_ELEMENT_USAGE_TANGENT,
    MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES,
    MX_VERTEX_ELEMENT_USAGE_BLEND_WEIGHT,
    MX_VERTEX_ELEMENT_USAGE_DEPTH,
    MX_VERTEX_ELEMENT_USAGE_FOG,
    MX_VERTEX_ELEMENT_USAGE_POINT_SIZE,
    MX_VERTEX_ELEMENT_USAGE_SAMPLE,
    MX_VERTEX_ELEMENT_USAGE_TESSELLATE_FACTOR,
} MxVertexElementUsage;

typedef struct MxVertexElement {
    int offset; // bytes from the start of the vertex; a multiple of 4
    MxVertexElementFormat format;
    MxVertexElementUsage usage;
    int usage_index; // 0 to 15, telling apart elements of one usage
} MxVertexElement;

#define MX_MAX_VERTEX_ELEMENTS 16
#define MX_MAX_VERTEX_STRIDE 2048

// A plain value, which calls copy.
typedef struct MxVertexDeclaration {
    int vertex_stride; // bytes from one vertex to the next; a multiple of 4
    int element_count;
    MxVertexElement elements[MX_MAX_VERTEX_ELEMENTS];
} MxVertexDeclaration;

// An element's size in bytes; 0 if the number is not a format.
MX_API int mx_vertex_element_format_size(MxVertexElementFormat format);

// XNA's name for a usage, such as "TextureCoordinate"; NULL if the number is not a usage.
MX_API const char *mx_vertex_element_usage_name(MxVertexElementUsage usage);

// Appends an element at the end of the vertex and grows the stride. Start from a zeroed declaration. Fails when full.
MX_API bool mx_vertex_declaration_add(MxVertexDeclaration *declaration, MxVertexElementFormat format,
                                      MxVertexElementUsage usage, int usage_index);

// The element with this usage, or NULL.
MX_API const MxVertexElement *mx_vertex_declaration_find(const MxVertexDeclaration *declaration,
                                                         MxVertexElementUsage usage, int usage_index);

// Whether the elements are aligned, inside the stride, apart and of distinct usages. If not, mx_error() says why.
MX_API bool mx_vertex_declaration_validate(const MxVertexDeclaration *declaration);

typedef struct MxVertexPositionColor {
    MxVec3 position;
    MxColor color;
} MxVertexPositionColor;

typedef struct MxVertexPositionTexture {
    MxVec3 position;
    MxVec2 texture_coordinate;
} MxVertexPositionTexture;

typedef struct MxVertexPositionColorTexture {
    MxVec3 position;
    MxColor color;
    MxVec2 texture_coordinate;
} MxVertexPositionColorTexture;

typedef struct MxVertexPositionNormalTexture {
    MxVec3 position;
    MxVec3 normal;
    MxVec2 texture_coordinate;
} MxVertexPositionNormalTexture;

// The declarations of those four types.
MX_API extern const MxVertexDeclaration MX_VERTEX_POSITION_COLOR;
MX_API extern const MxVertexDeclaration MX_VERTEX_POSITION_TEXTURE;
MX_API extern const MxVertexDeclaration MX_VERTEX_POSITION_COLOR_TEXTURE;
MX_API extern const MxVertexDeclaration MX_VERTEX_POSITION_NORMAL_TEXTURE;

MX_END_DECLS

#endif
