// The readers of .NET's primitive types and XNA's math types.
#include <manx/math/bounds.h>
#include <manx/math/color.h>
#include <manx/math/curve.h>
#include <manx/math/matrix.h>
#include <manx/math/quat.h>
#include <manx/math/ray.h>
#include <manx/math/rect.h>
#include <manx/math/vec2.h>
#include <manx/math/vec4.h>

#include "content/xnb/xnb.h"

#include <math.h>

// Most types are a run of little-endian words of one size, in the same order as in their C type.
static void read_words(MxXnbReader *reader, uint8_t *value, size_t word_size) {
    size_t size = reader->current->reader->size;
    MxBytes bytes = mx_byte_reader_bytes(&reader->bytes, size);
    const uint16_t probe = 1;
    size_t mirror = *(const uint8_t *)&probe ? 0 : word_size - 1;
    for (size_t i = 0; i < bytes.size; i++) value[i ^ mirror] = bytes.data[i];
}

static void read_8(MxXnbReader *reader, void *value) {
    read_words(reader, value, 1);
}

static void read_16(MxXnbReader *reader, void *value) {
    read_words(reader, value, 2);
}

static void read_32(MxXnbReader *reader, void *value) {
    read_words(reader, value, 4);
}

static void read_64(MxXnbReader *reader, void *value) {
    read_words(reader, value, 8);
}

static void read_boolean(MxXnbReader *reader, void *value) {
    *(bool *)value = mx_xnb_read_bool(reader);
}

static void read_char(MxXnbReader *reader, void *value) {
    *(uint32_t *)value = mx_xnb_read_char(reader);
}

static void read_string(MxXnbReader *reader, void *value) {
    *(const char **)value = mx_xnb_read_string(reader);
}

static void read_external_reference(MxXnbReader *reader, void *value) {
    *(const char **)value = mx_xnb_read_external_reference(reader);
}

// A 96-bit integer, and then a word with the sign and a power of ten to divide by.
static void read_decimal(MxXnbReader *reader, void *value) {
    double low = (double)mx_byte_reader_u64(&reader->bytes);
    double magnitude = low + ldexp(mx_byte_reader_u32(&reader->bytes), 64);
    uint32_t flags = mx_byte_reader_u32(&reader->bytes);
    *(double *)value = (flags >> 31 ? -magnitude : magnitude) / pow(10, flags >> 16 & 0xFF);
}

// The top two bits say whether it is local time or UTC.
static void read_date_time(MxXnbReader *reader, void *value) {
    *(int64_t *)value = (int64_t)(mx_byte_reader_u64(&reader->bytes) & UINT64_MAX >> 2);
}

static int read_enum_up_to(MxXnbReader *reader, int last, const char *what) {
    int value = mx_byte_reader_i32(&reader->bytes);
    if (value >= 0 && value <= last) return value;
    mx_byte_reader_fail(&reader->bytes, "%d is not a %s", value, what);
    return 0;
}

static void read_curve(MxXnbReader *reader, void *value) {
    enum {
        KEY_SIZE = 20
    };
    MxCurveDesc *curve = value;
    curve->pre_loop = (MxCurveLoopType)read_enum_up_to(reader, MX_CURVE_LOOP_TYPE_LINEAR, "CurveLoopType");
    curve->post_loop = (MxCurveLoopType)read_enum_up_to(reader, MX_CURVE_LOOP_TYPE_LINEAR, "CurveLoopType");
    int count = mx_xnb_read_count(reader, KEY_SIZE);
    MxCurveKey *keys = mx_xnb_alloc(reader, (size_t)count, sizeof *keys);
    for (int i = 0; i < count && !mx_xnb_failed(reader); i++) {
        keys[i].position = mx_byte_reader_f32(&reader->bytes);
        keys[i].value = mx_byte_reader_f32(&reader->bytes);
        keys[i].tangent_in = mx_byte_reader_f32(&reader->bytes);
        keys[i].tangent_out = mx_byte_reader_f32(&reader->bytes);
        keys[i].continuity = (MxCurveContinuity)read_enum_up_to(reader, MX_CURVE_CONTINUITY_STEP, "CurveContinuity");
        if (!isfinite(keys[i].position) || (i > 0 && keys[i].position < keys[i - 1].position)) {
            mx_byte_reader_fail(&reader->bytes, "a curve's keys are not in order");
        }
    }
    curve->keys = keys;
    curve->key_count = count;
}

#define SYSTEM_TYPE(name, type, read) \
    { MXI_XNA_CONTENT name "Reader", "System." name, true, sizeof(type), read }
#define XNA_TYPE(name, type, read) \
    { MXI_XNA_CONTENT name "Reader", "Microsoft.Xna.Framework." name, true, sizeof(type), read }

const MxXnbTypeReader MX_XNB_BOOLEAN = SYSTEM_TYPE("Boolean", bool, read_boolean);
const MxXnbTypeReader MX_XNB_BYTE = SYSTEM_TYPE("Byte", uint8_t, read_8);
const MxXnbTypeReader MX_XNB_SBYTE = SYSTEM_TYPE("SByte", int8_t, read_8);
const MxXnbTypeReader MX_XNB_INT16 = SYSTEM_TYPE("Int16", int16_t, read_16);
const MxXnbTypeReader MX_XNB_INT32 = SYSTEM_TYPE("Int32", int32_t, read_32);
const MxXnbTypeReader MX_XNB_INT64 = SYSTEM_TYPE("Int64", int64_t, read_64);
const MxXnbTypeReader MX_XNB_UINT16 = SYSTEM_TYPE("UInt16", uint16_t, read_16);
const MxXnbTypeReader MX_XNB_UINT32 = SYSTEM_TYPE("UInt32", uint32_t, read_32);
const MxXnbTypeReader MX_XNB_UINT64 = SYSTEM_TYPE("UInt64", uint64_t, read_64);
const MxXnbTypeReader MX_XNB_SINGLE = SYSTEM_TYPE("Single", float, read_32);
const MxXnbTypeReader MX_XNB_DOUBLE = SYSTEM_TYPE("Double", double, read_64);
const MxXnbTypeReader MX_XNB_DECIMAL = SYSTEM_TYPE("Decimal", double, read_decimal);
const MxXnbTypeReader MX_XNB_CHAR = SYSTEM_TYPE("Char", uint32_t, read_char);
const MxXnbTypeReader MX_XNB_TIME_SPAN = SYSTEM_TYPE("TimeSpan", int64_t, read_64);
const MxXnbTypeReader MX_XNB_DATE_TIME = SYSTEM_TYPE("DateTime", int64_t, read_date_time);
const MxXnbTypeReader MX_XNB_VEC2 = XNA_TYPE("Vector2", MxVec2, read_32);
const MxXnbTypeReader MX_XNB_VEC3 = XNA_TYPE("Vector3", MxVec3, read_32);
const MxXnbTypeReader MX_XNB_VEC4 = XNA_TYPE("Vector4", MxVec4, read_32);
const MxXnbTypeReader MX_XNB_QUAT = XNA_TYPE("Quaternion", MxQuat, read_32);
const MxXnbTypeReader MX_XNB_MATRIX = XNA_TYPE("Matrix", MxMatrix, read_32);
const MxXnbTypeReader MX_XNB_POINT = XNA_TYPE("Point", MxPoint, read_32);
const MxXnbTypeReader MX_XNB_RECT = XNA_TYPE("Rectangle", MxRect, read_32);
const MxXnbTypeReader MX_XNB_COLOR = XNA_TYPE("Color", MxColor, read_8);
const MxXnbTypeReader MX_XNB_PLANE = XNA_TYPE("Plane", MxPlane, read_32);
const MxXnbTypeReader MX_XNB_RAY = XNA_TYPE("Ray", MxRay, read_32);
const MxXnbTypeReader MX_XNB_BOUNDING_BOX = XNA_TYPE("BoundingBox", MxBoundingBox, read_32);
const MxXnbTypeReader MX_XNB_BOUNDING_SPHERE = XNA_TYPE("BoundingSphere", MxBoundingSphere, read_32);

const MxXnbTypeReader MX_XNB_ENUM = {MXI_XNA_CONTENT "EnumReader`1", NULL, true, sizeof(int32_t), read_32};
const MxXnbTypeReader MX_XNB_STRING = {MXI_XNA_CONTENT "StringReader", "System.String", false, sizeof(char *),
                                       read_string};
const MxXnbTypeReader MX_XNB_EXTERNAL_REFERENCE = {MXI_XNA_CONTENT "ExternalReferenceReader", NULL, false,
                                                   sizeof(char *), read_external_reference};
const MxXnbTypeReader MX_XNB_BOUNDING_FRUSTUM = {MXI_XNA_CONTENT "BoundingFrustumReader",
                                                 "Microsoft.Xna.Framework.BoundingFrustum", false, sizeof(MxMatrix),
                                                 read_32};
const MxXnbTypeReader MX_XNB_CURVE = {MXI_XNA_CONTENT "CurveReader", "Microsoft.Xna.Framework.Curve", false,
                                      sizeof(MxCurveDesc), read_curve};

// clang-format off
const MxXnbTypeReader *const mxi_xnb_value_readers[] = {
    &MX_XNB_BOOLEAN, &MX_XNB_BYTE, &MX_XNB_SBYTE, &MX_XNB_INT16, &MX_XNB_INT32, &MX_XNB_INT64, &MX_XNB_UINT16,
    &MX_XNB_UINT32, &MX_XNB_UINT64, &MX_XNB_SINGLE, &MX_XNB_DOUBLE, &MX_XNB_DECIMAL, &MX_XNB_CHAR, &MX_XNB_STRING,
    &MX_XNB_TIME_SPAN, &MX_XNB_DATE_TIME, &MX_XNB_EXTERNAL_REFERENCE, &MX_XNB_VEC2, &MX_XNB_VEC3, &MX_XNB_VEC4,
    &MX_XNB_QUAT, &MX_XNB_MATRIX, &MX_XNB_POINT, &MX_XNB_RECT, &MX_XNB_COLOR, &MX_XNB_PLANE, &MX_XNB_RAY,
    &MX_XNB_BOUNDING_BOX, &MX_XNB_BOUNDING_SPHERE, &MX_XNB_BOUNDING_FRUSTUM, &MX_XNB_CURVE, NULL,
};
// clang-format on
