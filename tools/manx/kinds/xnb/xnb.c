// XNB files that no other kind claims: plain data, which is printed, and those that cannot be read, which get the
// reason.
#include <manx/content/font_data.h>
#include <manx/core.h>
#include <manx/math/curve.h>

#include "kind.h"

// The JSON writer's limit, less room for the outermost levels and for a dictionary's pairs.
enum {
    MAX_DEPTH = 12
};

void tool_write_xnb_header(MxJsonWriter *json, const MxXnb *xnb) {
    static const char *const compressions[] = {
        [MX_XNB_COMPRESSION_NONE] = "none", [MX_XNB_COMPRESSION_LZX] = "lzx", [MX_XNB_COMPRESSION_LZ4] = "lz4"};
    MxXnbHeader header = mx_xnb_header(xnb);
    mx_json_begin_object(json, "xnb");
    mx_json_write_string(json, "platform", (const char[]){header.platform, '\0'});
    mx_json_write_int(json, "version", header.version);
    mx_json_write_string(json, "profile", header.is_hi_def ? "HiDef" : "Reach");
    mx_json_write_string(json, "compression", compressions[header.compression]);
    mx_json_end(json);
}

static bool is_one_of(const MxXnbTypeReader *type, const MxXnbTypeReader *const *types) {
    while (*types && *types != type) types++;
    return *types != NULL;
}

#define IS_ONE_OF(type, ...) is_one_of(type, (const MxXnbTypeReader *const[]){__VA_ARGS__, NULL})

static bool write_number(MxJsonWriter *json, const char *key, const MxXnbTypeReader *type, const void *value) {
    if (type == &MX_XNB_BYTE) {
        mx_json_write_int(json, key, *(const uint8_t *)value);
    } else if (type == &MX_XNB_SBYTE) {
        mx_json_write_int(json, key, *(const int8_t *)value);
    } else if (IS_ONE_OF(type, &MX_XNB_INT16, &MX_XNB_UINT16)) {
        mx_json_write_int(json, key, type == &MX_XNB_INT16 ? *(const int16_t *)value : *(const uint16_t *)value);
    } else if (IS_ONE_OF(type, &MX_XNB_INT32, &MX_XNB_ENUM)) {
        mx_json_write_int(json, key, *(const int32_t *)value);
    } else if (type == &MX_XNB_UINT32) {
        mx_json_write_int(json, key, *(const uint32_t *)value);
    } else if (type == &MX_XNB_UINT64 && *(const uint64_t *)value > INT64_MAX) {
        mx_json_write_double(json, key, (double)*(const uint64_t *)value);
    } else if (IS_ONE_OF(type, &MX_XNB_INT64, &MX_XNB_UINT64, &MX_XNB_TIME_SPAN, &MX_XNB_DATE_TIME)) {
        mx_json_write_int(json, key, *(const int64_t *)value);
    } else if (type == &MX_XNB_SINGLE) {
        mx_json_write_float(json, key, *(const float *)value);
    } else if (IS_ONE_OF(type, &MX_XNB_DOUBLE, &MX_XNB_DECIMAL)) {
        mx_json_write_double(json, key, *(const double *)value);
    } else {
        return false;
    }
    return true;
}

// The math types are each a run of one kind of number.
static const MxXnbTypeReader *component_type(const MxXnbTypeReader *type) {
    if (type == &MX_XNB_COLOR) return &MX_XNB_BYTE;
    if (IS_ONE_OF(type, &MX_XNB_POINT, &MX_XNB_RECT)) return &MX_XNB_INT32;
    bool has_floats =
        IS_ONE_OF(type, &MX_XNB_VEC2, &MX_XNB_VEC3, &MX_XNB_VEC4, &MX_XNB_QUAT, &MX_XNB_MATRIX, &MX_XNB_PLANE,
                  &MX_XNB_RAY, &MX_XNB_BOUNDING_BOX, &MX_XNB_BOUNDING_SPHERE, &MX_XNB_BOUNDING_FRUSTUM);
    return has_floats ? &MX_XNB_SINGLE : NULL;
}

static void write_object(MxJsonWriter *json, const char *key, MxXnbObject object, int depth);

static void write_list(MxJsonWriter *json, const char *key, const MxXnbList *list, int depth) {
    mx_json_begin_array(json, key);
    for (int i = 0; i < list->count; i++) write_object(json, NULL, mx_xnb_list_at(list, i), depth + 1);
    mx_json_end(json);
}

static void write_dictionary(MxJsonWriter *json, const char *key, const MxXnbDictionary *dictionary, int depth) {
    mx_json_begin_array(json, key);
    for (int i = 0; i < dictionary->keys.count; i++) {
        mx_json_begin_array(json, NULL);
        write_object(json, NULL, mx_xnb_list_at(&dictionary->keys, i), depth + 1);
        write_object(json, NULL, mx_xnb_list_at(&dictionary->values, i), depth + 1);
        mx_json_end(json);
    }
    mx_json_end(json);
}

static void write_curve(MxJsonWriter *json, const char *key, const MxCurveDesc *curve) {
    mx_json_begin_array(json, key);
    for (const MxCurveKey *at = curve->keys; at < curve->keys + curve->key_count; at++) {
        mx_json_write_floats(json, NULL, (const float[]){at->position, at->value, at->tangent_in, at->tangent_out}, 4);
    }
    mx_json_end(json);
}

static const char *type_name(const MxXnbTypeReader *type) {
    return !type ? NULL : type->target_type ? type->target_type : type->name;
}

static void write_object(MxJsonWriter *json, const char *key, MxXnbObject object, int depth) {
    const MxXnbTypeReader *type = object.type, *component = component_type(type);
    if (type == &MX_XNB_BOOLEAN) {
        mx_json_write_bool(json, key, *(const bool *)object.value);
    } else if (type == &MX_XNB_CHAR) {
        char text[5] = "";
        mx_utf8_encode(*(const uint32_t *)object.value, text);
        mx_json_write_string(json, key, text);
    } else if (IS_ONE_OF(type, &MX_XNB_STRING, &MX_XNB_EXTERNAL_REFERENCE)) {
        mx_json_write_string(json, key, *(const char **)object.value);
    } else if (type == &MX_XNB_NULLABLE) {
        write_object(json, key, *(const MxXnbObject *)object.value, depth);
    } else if (type == &MX_XNB_LIST && depth < MAX_DEPTH) {
        write_list(json, key, object.value, depth);
    } else if (type == &MX_XNB_DICTIONARY && depth < MAX_DEPTH) {
        write_dictionary(json, key, object.value, depth);
    } else if (type == &MX_XNB_CURVE) {
        write_curve(json, key, object.value);
    } else if (component) {
        write_list(json, key, &(MxXnbList){component, (int)(type->size / component->size), object.value}, depth);
    } else if (!write_number(json, key, type, object.value)) {
        mx_json_write_string(json, key, type_name(type));
    }
}

static bool recognise(const ToolInput *input) {
    return mx_xnb_is_recognized(input->bytes) || tool_has_extension(input, ".xnb");
}

static MxXnb *decode(const ToolInput *input) {
    static const MxXnbTypeReader *const readers[] = {&MX_XNB_TEXTURE_2D, &MX_XNB_TEXTURE_3D, &MX_XNB_TEXTURE_CUBE,
                                                     &MX_XNB_SPRITE_FONT, NULL};
    return mx_xnb_decode(input->bytes, &(MxXnbDesc){.name = input->path, .readers = readers});
}

static bool inspect(const ToolInput *input, MxJsonWriter *json) {
    MxXnb *xnb = decode(input);
    if (!xnb) return false;
    mx_json_write_string(json, "kind", "data");
    mx_json_write_string(json, "type", type_name(mx_xnb_root(xnb).type));
    write_object(json, "value", mx_xnb_root(xnb), 0);
    tool_write_xnb_header(json, xnb);
    mx_xnb_destroy(xnb);
    return true;
}

// It always fails, but a damaged texture or font ends up here too, and deserves its real cause.
static bool render(const ToolInput *input, ToolCanvas *canvas) {
    MxXnb *xnb = decode(input);
    if (xnb) mx_error_set_at(input->path, 0, "holds plain data, which has no picture; try manx inspect");
    mx_xnb_destroy(xnb);
    return false;
}

const ToolKind tool_kind_xnb = {
    .formats = "Data: XNB files of numbers, strings, math types, lists and dictionaries",
    .recognise = recognise,
    .inspect = inspect,
    .render = render,
    .is_fallback = true,
};
