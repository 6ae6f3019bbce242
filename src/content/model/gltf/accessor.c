// Accessors: typed arrays in buffer views, which may be interleaved, quantized or sparse.
#include "content/model/gltf/reader.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    BYTE = 5120,
    UNSIGNED_BYTE = 5121,
    SHORT = 5122,
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    MAX_WIDTH = 16,
    FLOAT_EXPONENT = 0x7F800000,
    FLOAT_EXPONENT_ONE = 0x00800000,
};

static size_t component_size(int type) {
    switch (type) {
    case BYTE:
    case UNSIGNED_BYTE: return 1;
    case SHORT:
    case UNSIGNED_SHORT: return 2;
    case UNSIGNED_INT:
    case FLOAT: return 4;
    default: return 0;
    }
}

static size_t element_size(const MxiGltfAccessor *accessor) {
    return (size_t)accessor->width * accessor->component_size;
}

// Points the accessor at the place that an object's "bufferView" and "byteOffset" give.
static bool locate(MxiGltf *gltf, MxiGltfObject object, int view_index, MxiGltfAccessor *accessor) {
    MxiGltfView view = mxi_gltf_view(gltf, view_index);
    accessor->component_size = component_size(accessor->component_type);
    size_t offset = (size_t)mxi_gltf_int(gltf, object, "byteOffset", 0), size = element_size(accessor);
    if (size == 0) return mxi_gltf_fail(gltf, object, "%d is not a component type", accessor->component_type);
    if (accessor->count < 1) return mxi_gltf_fail(gltf, object, "it has no elements");
    accessor->stride = view.stride > 0 ? view.stride : size;
    if (view_index < 0 || gltf->failed) return !gltf->failed;
    uint64_t end = offset + (uint64_t)(accessor->count - 1) * accessor->stride + size;
    if (end > view.bytes.size) {
        return mxi_gltf_fail(gltf, object, "its %d elements reach beyond bufferViews[%d], which has %zu bytes",
                             accessor->count, view_index, view.bytes.size);
    }
    accessor->data = view.bytes.data + offset;
    return true;
}

static bool locate_required(MxiGltf *gltf, MxiGltfObject object, MxiGltfAccessor *accessor) {
    return locate(gltf, object, mxi_gltf_required_index(gltf, object, "bufferView", MXI_GLTF_BUFFER_VIEWS), accessor) &&
           accessor->data;
}

// An accessor with no view starts as zeros.
static uint8_t *make_dense(MxiGltf *gltf, MxiGltfAccessor *accessor) {
    size_t size = element_size(accessor);
    uint8_t *dense = mxi_gltf_scratch(gltf, (size_t)accessor->count, size);
    for (size_t i = 0; dense && accessor->data && i < (size_t)accessor->count; i++) {
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    }
    accessor->data = dense;
    accessor->stride = size;
    return dense;
}

static void apply_sparse(MxiGltf *gltf, MxiGltfObject sparse, MxiGltfAccessor *accessor) {
    MxiGltfObject index_object = mxi_gltf_object(gltf, sparse, "indices");
    MxiGltfAccessor values = *accessor, indices = {.where = sparse, .width = 1};
    indices.count = values.count = mxi_gltf_int(gltf, sparse, "count", 0);
    indices.component_type = mxi_gltf_int(gltf, index_object, "componentType", 0);
    bool ok = locate_required(gltf, index_object, &indices) && mxi_gltf_check_unsigned(gltf, &indices) &&
              locate_required(gltf, mxi_gltf_object(gltf, sparse, "values"), &values) &&
              mxi_gltf_spend(gltf, (size_t)values.count, element_size(&values));
    uint8_t *dense = ok ? make_dense(gltf, accessor) : NULL;
    for (int i = 0; dense && i < indices.count; i++) {
        uint32_t index = mxi_gltf_read_unsigned(&indices, i, 0);
        if (index >= (uint32_t)accessor->count) {
            mxi_gltf_fail(gltf, sparse, "a sparse index is %u, and it has only %d elements", index, accessor->count);
            return;
        }
        memcpy(dense + index * accessor->stride, values.data + (size_t)i * values.stride, accessor->stride);
    }
}

MxiGltfAccessor mxi_gltf_accessor(MxiGltf *gltf, MxiGltfObject object, const char *key, int narrowest, int widest) {
    // Nothing that a model holds is a 2x2 or 3x3 matrix.
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", "MAT2", "MAT3", NULL};
    static const int WIDTHS[] = {1, 2, 3, 4, MAX_WIDTH, 0, 0};
    int index = mxi_gltf_index(gltf, object, key, MXI_GLTF_ACCESSORS);
    if (index < 0) return (MxiGltfAccessor){.where = object};
    MxiGltfObject entry = mxi_gltf_entry(gltf, MXI_GLTF_ACCESSORS, index);
    int type = mxi_gltf_choice(gltf, entry, "type", TYPES);
    MxiGltfAccessor accessor = {.where = entry, .width = WIDTHS[type]};
    accessor.count = mxi_gltf_int(gltf, entry, "count", 0);
    accessor.component_type = mxi_gltf_int(gltf, entry, "componentType", 0);
    accessor.is_normalized = accessor.component_type != FLOAT && mxi_gltf_bool(gltf, entry, "normalized");
    if (accessor.width < narrowest || accessor.width > widest) {
        mxi_gltf_fail(gltf, entry, "its type is %s, which \"%s\" cannot be", TYPES[type], key);
    }
    if (locate(gltf, entry, mxi_gltf_index(gltf, entry, "bufferView", MXI_GLTF_BUFFER_VIEWS), &accessor)) {
        MxiGltfObject sparse = mxi_gltf_object(gltf, entry, "sparse");
        if (sparse.json) apply_sparse(gltf, sparse, &accessor);
        if (!accessor.data) make_dense(gltf, &accessor);
    }
    return gltf->failed ? (MxiGltfAccessor){.where = entry} : accessor;
}

bool mxi_gltf_is_float(const MxiGltfAccessor *accessor) {
    return accessor->component_type == FLOAT;
}

bool mxi_gltf_check_unsigned(MxiGltf *gltf, const MxiGltfAccessor *accessor) {
    int type = accessor->component_type;
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT ||
           mxi_gltf_fail(gltf, accessor->where, "indices and joints must be unsigned integers");
}

static float read_integer(const MxiGltfAccessor *accessor, int element, int component) {
    int type = accessor->component_type;
    float value = (float)mxi_gltf_read_unsigned(accessor, element, component);
    float range = type == UNSIGNED_INT ? 4294967296.0f : type >= SHORT ? 65536 : 256;
    if (type != BYTE && type != SHORT) return accessor->is_normalized ? value / (range - 1) : value;
    if (value >= range / 2) value -= range;
    return accessor->is_normalized ? fmaxf(value / (range / 2 - 1), -1) : value;
}

static void read_carefully(MxiGltf *gltf, const MxiGltfAccessor *accessor, int element, uint8_t *to) {
    assert(element >= 0 && element < accessor->count);
    const uint8_t *from = accessor->data + (size_t)element * accessor->stride;
    for (size_t i = 0; i < (size_t)accessor->width; i++) {
        float value;
        if (accessor->component_type == FLOAT) {
            memcpy(&value, from + i * sizeof value, sizeof value);
        } else {
            value = read_integer(accessor, element, (int)i);
        }
        if (!isfinite(value)) {
            mxi_gltf_warn(gltf, accessor->where, "numbers that are not finite are read as 0");
            value = 0;
        }
        memcpy(to + i * sizeof value, &value, sizeof value);
    }
}

// Which elements to read: those of the run or, if there is a list, as many as that of the list's.
typedef struct Elements {
    MxiGltfRun run;
    const uint32_t *picks;
} Elements;

static inline int element_at(Elements elements, int i) {
    return elements.picks ? (int)elements.picks[i] : elements.run.first + i * elements.run.step;
}

// False if any of them is not finite. Callers give a constant width, so that the inner loop is unrolled.
MXI_INLINE bool copy_floats(const MxiGltfAccessor *accessor, Elements elements, size_t width, uint8_t *to,
                            size_t stride) {
    const uint8_t *data = accessor->data;
    size_t step = accessor->stride;
    uint32_t carries = 0;
    for (int i = 0; i < elements.run.count; i++) {
        assert(element_at(elements, i) >= 0 && element_at(elements, i) < accessor->count);
        const uint8_t *from = data + (size_t)element_at(elements, i) * step;
        uint32_t bits[4];
        memcpy(bits, from, width * sizeof(float));
        memcpy(to + (size_t)i * stride, from, width * sizeof(float));
        // Only an exponent of all ones carries into the sign.
        for (size_t k = 0; k < width; k++) carries |= (bits[k] & FLOAT_EXPONENT) + FLOAT_EXPONENT_ONE;
    }
    return carries >> 31 == 0;
}

MXI_INLINE bool copy_if_plain(const MxiGltfAccessor *accessor, Elements elements, uint8_t *to, size_t stride) {
    switch (accessor->component_type == FLOAT ? accessor->width : 0) {
    case 1: return copy_floats(accessor, elements, 1, to, stride);
    case 2: return copy_floats(accessor, elements, 2, to, stride);
    case 3: return copy_floats(accessor, elements, 3, to, stride);
    case 4: return copy_floats(accessor, elements, 4, to, stride);
    default: return false;
    }
}

MXI_INLINE void read_elements(MxiGltf *gltf, const MxiGltfAccessor *accessor, Elements elements, uint8_t *to,
                              size_t stride) {
    if (copy_if_plain(accessor, elements, to, stride)) return;
    for (int i = 0; i < elements.run.count; i++)
        read_carefully(gltf, accessor, element_at(elements, i), to + (size_t)i * stride);
}

void mxi_gltf_read_run(MxiGltf *gltf, const MxiGltfAccessor *accessor, MxiGltfRun run, void *floats, size_t stride) {
    read_elements(gltf, accessor, (Elements){run, NULL}, floats, stride);
}

void mxi_gltf_read_picks(MxiGltf *gltf, const MxiGltfAccessor *accessor, const uint32_t *picks, int count, void *floats,
                         size_t stride) {
    read_elements(gltf, accessor, (Elements){{.count = count}, picks}, floats, stride);
}

void mxi_gltf_read(MxiGltf *gltf, const MxiGltfAccessor *accessor, int element, void *floats) {
    read_elements(gltf, accessor, (Elements){{element, 1, 1}, NULL}, floats, 0);
}
