// DeclData and FVFData: a Direct3D vertex buffer, written as 32-bit words, with what the Mesh template has no place
// for.
#include <manx/core/log.h>

#include "content/model/x/x.h"

#include <math.h>
#include <string.h>

// D3DDECLUSAGE and D3DDECLTYPE. The first four types are one to four floats.
typedef enum Usage {
    USAGE_NORMAL = 3,
    USAGE_POINT_SIZE = 4,
    USAGE_TEXTURE_COORDINATE = 5,
    USAGE_TANGENT = 6,
    USAGE_BINORMAL = 7,
    USAGE_COLOR = 10,
    USAGE_COUNT = 14,
} Usage;

enum {
    TYPE_FLOAT1,
    TYPE_FLOAT2,
    TYPE_FLOAT3,
    TYPE_FLOAT4,
    TYPE_COLOR,
    MAX_ELEMENTS = 64,
};

static const int WORDS_OF_TYPE[] = {1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2};

typedef struct Element {
    int type, usage, usage_index, offset;
} Element;

typedef struct Layout {
    Element elements[MAX_ELEMENTS];
    int count, stride;
} Layout;

static void add_element(Layout *layout, int type, int usage, int usage_index) {
    layout->elements[layout->count++] = (Element){type, usage, usage_index, layout->stride};
    layout->stride += WORDS_OF_TYPE[type];
}

static uint32_t to_word(double number) {
    return fabs(number) <= UINT32_MAX ? (uint32_t)(int64_t)number : 0;
}

static void read_declaration(MxiXNumbers *numbers, Layout *layout) {
    int count = mxi_x_take_count(numbers, 4);
    for (int i = 0; i < count && !numbers->source->failed; i++) {
        const double *fields = mxi_x_take(numbers, 4, 1);
        int type = mxi_number_to_index(fields[0], MX_COUNT_OF(WORDS_OF_TYPE));
        if (type < 0 || i == MAX_ELEMENTS) {
            mxi_source_fail(numbers->source, numbers->record->place,
                            "DeclData has an unknown type, or more elements than the limit of %d", MAX_ELEMENTS);
        } else {
            add_element(layout, type, mxi_number_to_index(fields[2], USAGE_COUNT), fields[3] != 0);
        }
    }
}

static void read_flexible_format(MxiXNumbers *numbers, Layout *layout) {
    enum {
        NORMAL = 0x10,
        POINT_SIZE = 0x20,
        DIFFUSE = 0x40,
        SPECULAR = 0x80,
        SET_COUNT_SHIFT = 8,
        SET_SIZE_SHIFT = 16,
        MAX_SETS = 8,
    };
    static const int SET_TYPES[] = {TYPE_FLOAT2, TYPE_FLOAT3, TYPE_FLOAT4, TYPE_FLOAT1};
    const double *code = mxi_x_take(numbers, 1, 1);
    uint32_t flags = code ? to_word(*code) : 0;
    if (flags & NORMAL) add_element(layout, TYPE_FLOAT3, USAGE_NORMAL, 0);
    if (flags & POINT_SIZE) add_element(layout, TYPE_FLOAT1, USAGE_POINT_SIZE, 0);
    if (flags & DIFFUSE) add_element(layout, TYPE_COLOR, USAGE_COLOR, 0);
    if (flags & SPECULAR) add_element(layout, TYPE_COLOR, USAGE_COLOR, 1);
    for (uint32_t set = 0; set < (flags >> SET_COUNT_SHIFT & 0xF) && set < MAX_SETS; set++) {
        add_element(layout, SET_TYPES[flags >> (SET_SIZE_SHIFT + 2 * set) & 3], USAGE_TEXTURE_COORDINATE, 0);
    }
}

static MxVec4 read_value(const double *words, int type) {
    if (type == TYPE_COLOR) {
        uint32_t argb = to_word(words[0]);
        return mx_color_to_vec4(
            (MxColor){(uint8_t)(argb >> 16), (uint8_t)(argb >> 8), (uint8_t)argb, (uint8_t)(argb >> 24)});
    }
    float floats[4] = {0, 0, 0, 1};
    for (int i = 0; i <= type; i++) {
        uint32_t word = to_word(words[i]);
        memcpy(&floats[i], &word, sizeof word);
        if (!isfinite(floats[i])) floats[i] = 0;
    }
    return mx_vec4(floats[0], floats[1], floats[2], floats[3]);
}

static bool is_kept(const MxiSource *source, Element element, const MxiSourceMesh *mesh) {
    if (element.type > TYPE_COLOR) return false;
    if (element.usage == USAGE_TEXTURE_COORDINATE) return mxi_source_has_room_for_coordinates(source, mesh);
    return element.usage_index == 0 && (element.usage == USAGE_NORMAL || element.usage == USAGE_TANGENT ||
                                        element.usage == USAGE_BINORMAL || element.usage == USAGE_COLOR);
}

static void read_element(const double *words, int stride, Element element, MxiSourceMesh *mesh) {
    for (MxiSourceCorner *corner = mesh->corners; corner < mesh->corners + mesh->corner_count; corner++) {
        MxVec4 value = read_value(words + (size_t)corner->position * (size_t)stride + element.offset, element.type);
        MxVec3 direction = mx_vec3(value.x, value.y, -value.z);
        switch (element.usage) {
        case USAGE_NORMAL: corner->normal = direction; break;
        case USAGE_TANGENT: corner->tangent = direction; break;
        case USAGE_BINORMAL: corner->binormal = direction; break;
        case USAGE_COLOR: corner->color = mx_color_from_vec4(value); break;
        default: corner->coordinates[mesh->coordinate_set_count] = mx_vec2(value.x, value.y); break;
        }
    }
    mesh->coordinate_set_count += element.usage == USAGE_TEXTURE_COORDINATE;
    mesh->has_colors |= element.usage == USAGE_COLOR;
}

void mxi_x_read_vertex_data(MxiSource *source, const MxiSourceRecord *record, MxiSourceMesh *mesh) {
    MxiXNumbers numbers = {source, record, 0};
    Layout layout = {0};
    (mxi_record_is(record, "DeclData") ? read_declaration : read_flexible_format)(&numbers, &layout);
    mxi_x_take_count(&numbers, 1);
    const double *words = mxi_x_take(&numbers, mesh->position_count, layout.stride);
    bool has_tangents = false;
    for (int i = 0; i < layout.count && mxi_source_spend(source, (size_t)mesh->corner_count); i++) {
        if (is_kept(source, layout.elements[i], mesh)) {
            read_element(words, layout.stride, layout.elements[i], mesh);
            has_tangents |= layout.elements[i].usage == USAGE_TANGENT;
        } else {
            mx_log(MX_LOG_LEVEL_WARNING, "%s: element %d of a mesh's %.*s is dropped", source->path, i,
                   MX_TEXT_ARGS(record->type));
        }
    }
    if (!has_tangents || !(source->options.xna_pipeline || source->options.generate_tangents)) return;
    mesh->has_tangents = true;
    for (MxiSourceCorner *corner = mesh->corners; corner < mesh->corners + mesh->corner_count; corner++) {
        if (!mx_vec3_equals(corner->binormal, MX_VEC3_ZERO)) continue;
        // Direct3D's shaders cross the normal with the tangent, and the reversed Z reverses that.
        corner->binormal = mx_vec3_cross(corner->tangent, corner->normal);
    }
}
