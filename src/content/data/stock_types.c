// .NET's primitive types and XNA's math types, for tables of fields.
#include <manx/math/bounds.h>
#include <manx/math/color.h>
#include <manx/math/curve.h>
#include <manx/math/matrix.h>
#include <manx/math/quat.h>
#include <manx/math/ray.h>
#include <manx/math/rect.h>
#include <manx/math/vec2.h>
#include <manx/math/vec4.h>

#include "content/data/data.h"
#include "content/xnb/xnb.h"

#define FRAMEWORK "Microsoft.Xna.Framework."
#define VALUE(id, net_name, c_type) \
    const MxDataType MX_DATA_##id = {MX_DATA_KIND_VALUE, net_name, sizeof(c_type), .reader = &MX_XNB_##id}

VALUE(BOOLEAN, "System.Boolean", bool);
VALUE(BYTE, "System.Byte", uint8_t);
VALUE(SBYTE, "System.SByte", int8_t);
VALUE(INT16, "System.Int16", int16_t);
VALUE(INT32, "System.Int32", int32_t);
VALUE(INT64, "System.Int64", int64_t);
VALUE(UINT16, "System.UInt16", uint16_t);
VALUE(UINT32, "System.UInt32", uint32_t);
VALUE(UINT64, "System.UInt64", uint64_t);
VALUE(SINGLE, "System.Single", float);
VALUE(DOUBLE, "System.Double", double);
VALUE(DECIMAL, "System.Decimal", double);
VALUE(CHAR, "System.Char", uint32_t);
VALUE(STRING, "System.String", char *);
VALUE(DATE_TIME, "System.DateTime", int64_t);
VALUE(EXTERNAL_REFERENCE, FRAMEWORK "Content.Pipeline.ExternalReference", char *);
VALUE(VEC2, FRAMEWORK "Vector2", MxVec2);
VALUE(VEC3, FRAMEWORK "Vector3", MxVec3);
VALUE(VEC4, FRAMEWORK "Vector4", MxVec4);
VALUE(QUAT, FRAMEWORK "Quaternion", MxQuat);
VALUE(MATRIX, FRAMEWORK "Matrix", MxMatrix);
VALUE(POINT, FRAMEWORK "Point", MxPoint);
VALUE(RECT, FRAMEWORK "Rectangle", MxRect);
VALUE(COLOR, FRAMEWORK "Color", MxColor);
VALUE(PLANE, FRAMEWORK "Plane", MxPlane);

static void read_seconds(MxXnbReader *reader, void *value) {
    *(double *)value = (double)(int64_t)mx_byte_reader_u64(&reader->bytes) / MXI_TICKS_PER_SECOND;
}

static const MxXnbTypeReader SECONDS = {MXI_XNA_CONTENT "TimeSpanReader", "System.TimeSpan", true, sizeof(double),
                                        read_seconds};
const MxDataType MX_DATA_TIME_SPAN = {MX_DATA_KIND_VALUE, "System.TimeSpan", sizeof(double), .reader = &SECONDS};

// XML has these member by member, though an XNB has a reader for each.
#define FIELDS(...)                   \
    .fields = (const MxDataField[]) { \
        __VA_ARGS__, {                \
            0                         \
        }                             \
    }

const MxDataType MX_DATA_RAY = {MX_DATA_KIND_STRUCT, FRAMEWORK "Ray", sizeof(MxRay), .reader = &MX_XNB_RAY,
                                FIELDS(MX_DATA_FIELD(MxRay, position, "Position", &MX_DATA_VEC3),
                                       MX_DATA_FIELD(MxRay, direction, "Direction", &MX_DATA_VEC3))};

const MxDataType MX_DATA_BOUNDING_BOX = {MX_DATA_KIND_STRUCT, FRAMEWORK "BoundingBox", sizeof(MxBoundingBox),
                                         .reader = &MX_XNB_BOUNDING_BOX,
                                         FIELDS(MX_DATA_FIELD(MxBoundingBox, min, "Min", &MX_DATA_VEC3),
                                                MX_DATA_FIELD(MxBoundingBox, max, "Max", &MX_DATA_VEC3))};

const MxDataType MX_DATA_BOUNDING_SPHERE = {MX_DATA_KIND_STRUCT, FRAMEWORK "BoundingSphere", sizeof(MxBoundingSphere),
                                            .reader = &MX_XNB_BOUNDING_SPHERE,
                                            FIELDS(MX_DATA_FIELD(MxBoundingSphere, center, "Center", &MX_DATA_VEC3),
                                                   MX_DATA_FIELD(MxBoundingSphere, radius, "Radius", &MX_DATA_SINGLE))};

static const MxDataType CURVE_LOOP = {MX_DATA_KIND_ENUM, FRAMEWORK "CurveLoopType", sizeof(MxCurveLoopType),
                                      .constants =
                                          (const MxDataConstant[]){{"Constant", MX_CURVE_LOOP_TYPE_CONSTANT},
                                                                   {"Cycle", MX_CURVE_LOOP_TYPE_CYCLE},
                                                                   {"CycleOffset", MX_CURVE_LOOP_TYPE_CYCLE_OFFSET},
                                                                   {"Oscillate", MX_CURVE_LOOP_TYPE_OSCILLATE},
                                                                   {"Linear", MX_CURVE_LOOP_TYPE_LINEAR},
                                                                   {0}}};

static const MxDataType CURVE_CONTINUITY = {
    MX_DATA_KIND_ENUM, FRAMEWORK "CurveContinuity", sizeof(MxCurveContinuity),
    .constants =
        (const MxDataConstant[]){{"Smooth", MX_CURVE_CONTINUITY_SMOOTH}, {"Step", MX_CURVE_CONTINUITY_STEP}, {0}}};

static const MxDataType CURVE_KEY = {MX_DATA_KIND_STRUCT, FRAMEWORK "CurveKey", sizeof(MxCurveKey),
                                     FIELDS(MX_DATA_FIELD(MxCurveKey, position, "Position", &MX_DATA_SINGLE),
                                            MX_DATA_FIELD(MxCurveKey, value, "Value", &MX_DATA_SINGLE),
                                            MX_DATA_FIELD(MxCurveKey, tangent_in, "TangentIn", &MX_DATA_SINGLE),
                                            MX_DATA_FIELD(MxCurveKey, tangent_out, "TangentOut", &MX_DATA_SINGLE),
                                            MX_DATA_FIELD(MxCurveKey, continuity, "Continuity", &CURVE_CONTINUITY))};

// A curve's keys and their count lie as a list does.
_Static_assert(offsetof(MxCurveDesc, key_count) - offsetof(MxCurveDesc, keys) == offsetof(MxiDataList, count), "");

const MxDataType MX_DATA_CURVE = {
    MX_DATA_KIND_CLASS, FRAMEWORK "Curve", sizeof(MxCurveDesc), .reader = &MX_XNB_CURVE,
    FIELDS(MX_DATA_FIELD(MxCurveDesc, pre_loop, "PreLoop", &CURVE_LOOP),
           MX_DATA_FIELD(MxCurveDesc, post_loop, "PostLoop", &CURVE_LOOP),
           {offsetof(MxCurveDesc, keys), sizeof(MxiDataList), .name = "Keys", MX_DATA_LIST(&CURVE_KEY)})};
