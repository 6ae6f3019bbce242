#include <manx/core/error.h>
#include <manx/graphics/vertex.h>

enum {
    ALIGNMENT = 4,
    MAX_USAGE_INDEX = 15,
};

#define ELEMENT(type, field, format, usage) \
    { offsetof(type, field), MX_VERTEX_ELEMENT_FORMAT_##format, MX_VERTEX_ELEMENT_USAGE_##usage, 0 }
#define HAS_POSITION(type) ELEMENT(type, position, VECTOR3, POSITION)
#define HAS_NORMAL(type) ELEMENT(type, normal, VECTOR3, NORMAL)
#define HAS_COLOR(type) ELEMENT(type, color, COLOR, COLOR)
#define HAS_TEXTURE(type) ELEMENT(type, texture_coordinate, VECTOR2, TEXTURE_COORDINATE)

const MxVertexDeclaration MX_VERTEX_POSITION_COLOR = {
    sizeof(MxVertexPositionColor), 2, {HAS_POSITION(MxVertexPositionColor), HAS_COLOR(MxVertexPositionColor)}};

const MxVertexDeclaration MX_VERTEX_POSITION_TEXTURE = {
    sizeof(MxVertexPositionTexture), 2, {HAS_POSITION(MxVertexPositionTexture), HAS_TEXTURE(MxVertexPositionTexture)}};

const MxVertexDeclaration MX_VERTEX_POSITION_COLOR_TEXTURE = {sizeof(MxVertexPositionColorTexture),
                                                              3,
                                                              {HAS_POSITION(MxVertexPositionColorTexture),
                                                               HAS_COLOR(MxVertexPositionColorTexture),
                                                               HAS_TEXTURE(MxVertexPositionColorTexture)}};

const MxVertexDeclaration MX_VERTEX_POSITION_NORMAL_TEXTURE = {sizeof(MxVertexPositionNormalTexture),
                                                               3,
                                                               {HAS_POSITION(MxVertexPositionNormalTexture),
                                                                HAS_NORMAL(MxVertexPositionNormalTexture),
                                                                HAS_TEXTURE(MxVertexPositionNormalTexture)}};

int mx_vertex_element_format_size(MxVertexElementFormat format) {
    static const uint8_t SIZES[] = {4, 8, 12, 16, 4, 4, 4, 8, 4, 8, 4, 8};
    return (unsigned)format < MX_COUNT_OF(SIZES) ? SIZES[format] : 0;
}

const char *mx_vertex_element_usage_name(MxVertexElementUsage usage) {
    static const char *const NAMES[] = {"Position",  "Color",        "TextureCoordinate", "Normal", "Binormal",
                                        "Tangent",   "BlendIndices", "BlendWeight",       "Depth",  "Fog",
                                        "PointSize", "Sample",       "TessellateFactor"};
    return (unsigned)usage < MX_COUNT_OF(NAMES) ? NAMES[usage] : NULL;
}

bool mx_vertex_declaration_add(MxVertexDeclaration *declaration, MxVertexElementFormat format,
                               MxVertexElementUsage usage, int usage_index) {
    if (!MX_NOT_NULL(declaration)) return false;
    if ((unsigned)declaration->element_count >= MX_MAX_VERTEX_ELEMENTS)
        return mx_error_misuse("a vertex declaration holds at most %d elements", MX_MAX_VERTEX_ELEMENTS);
    declaration->elements[declaration->element_count++] =
        (MxVertexElement){declaration->vertex_stride, format, usage, usage_index};
    declaration->vertex_stride += mx_vertex_element_format_size(format);
    return true;
}

const MxVertexElement *mx_vertex_declaration_find(const MxVertexDeclaration *declaration, MxVertexElementUsage usage,
                                                  int usage_index) {
    if (!MX_NOT_NULL(declaration)) return NULL;
    for (int i = 0; i < declaration->element_count && i < MX_MAX_VERTEX_ELEMENTS; i++) {
        const MxVertexElement *element = &declaration->elements[i];
        if (element->usage == usage && element->usage_index == usage_index) return element;
    }
    return NULL;
}

static bool validate_element(const MxVertexDeclaration *declaration, int index) {
    const MxVertexElement *element = &declaration->elements[index];
    int size = mx_vertex_element_format_size(element->format);
    const char *usage = mx_vertex_element_usage_name(element->usage);
    if (size == 0 || !usage || (unsigned)element->usage_index > MAX_USAGE_INDEX)
        return mx_error_misuse("vertex element %d has a format, usage or usage index that is out of range", index);
    if (element->offset < 0 || element->offset % ALIGNMENT != 0 || element->offset > declaration->vertex_stride - size)
        return mx_error_misuse(
            "vertex element %s%d at offset %d must start on a multiple of 4 and fit the stride of %d", usage,
            element->usage_index, element->offset, declaration->vertex_stride);
    for (const MxVertexElement *other = declaration->elements; other < element; other++) {
        if (other->usage == element->usage && other->usage_index == element->usage_index)
            return mx_error_misuse("a vertex declaration has %s%d twice", usage, element->usage_index);
        if (other->offset < element->offset + size &&
            element->offset < other->offset + mx_vertex_element_format_size(other->format))
            return mx_error_misuse("vertex element %s%d overlaps an earlier one", usage, element->usage_index);
    }
    return true;
}

bool mx_vertex_declaration_validate(const MxVertexDeclaration *declaration) {
    if (!declaration || declaration->element_count < 1 || declaration->element_count > MX_MAX_VERTEX_ELEMENTS)
        return mx_error_misuse("a vertex declaration needs 1 to %d elements", MX_MAX_VERTEX_ELEMENTS);
    int stride = declaration->vertex_stride;
    if (stride < ALIGNMENT || stride > MX_MAX_VERTEX_STRIDE || stride % ALIGNMENT != 0)
        return mx_error_misuse("a vertex stride must be a multiple of 4 up to %d, not %d", MX_MAX_VERTEX_STRIDE,
                               stride);
    for (int i = 0; i < declaration->element_count; i++)
        if (!validate_element(declaration, i)) return false;
    return true;
}
