// EXT_meshopt_compression. The library asserts on bad sizes, so they are all checked first.
#include "content/model/gltf/reader.h"

#ifdef MANX_HAVE_MESHOPTIMIZER
#include <meshoptimizer.h>

const bool MXI_GLTF_HAS_MESHOPT = true;

typedef enum Mode {
    MODE_ATTRIBUTES,
    MODE_TRIANGLES,
    MODE_INDICES,
} Mode;

typedef enum Filter {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL,
} Filter;

enum {
    MAX_STRIDE = 256
};

static bool fits(Mode mode, Filter filter, size_t count, size_t stride) {
    if (mode != MODE_ATTRIBUTES) {
        return filter == FILTER_NONE && (stride == 2 || stride == 4) && (mode == MODE_INDICES || count % 3 == 0);
    }
    if (filter == FILTER_OCTAHEDRAL) return stride == 4 || stride == 8;
    if (filter == FILTER_QUATERNION) return stride == 8;
    return stride > 0 && stride <= MAX_STRIDE && stride % 4 == 0;
}

MxBytes mxi_gltf_decompress(MxiGltf *gltf, MxiGltfObject extension) {
    static const char *const MODES[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const FILTERS[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    Mode mode = (Mode)mxi_gltf_choice(gltf, extension, "mode", MODES);
    Filter filter = (Filter)mxi_gltf_choice(gltf, extension, "filter", FILTERS);
    size_t count = (size_t)mxi_gltf_int(gltf, extension, "count", 0);
    size_t stride = (size_t)mxi_gltf_int(gltf, extension, "byteStride", 0);
    if (count == 0 || !fits(mode, filter, count, stride)) {
        mxi_gltf_fail(gltf, extension, "meshopt's mode %s with filter %s cannot hold %zu elements of %zu bytes",
                      MODES[mode], FILTERS[filter], count, stride);
    }
    MxBytes packed = mxi_gltf_buffer_range(gltf, extension);
    void *to = mxi_gltf_scratch(gltf, count, stride);
    if (!to) return (MxBytes){0};
    int status = mode == MODE_ATTRIBUTES  ? meshopt_decodeVertexBuffer(to, count, stride, packed.data, packed.size)
                 : mode == MODE_TRIANGLES ? meshopt_decodeIndexBuffer(to, count, stride, packed.data, packed.size)
                                          : meshopt_decodeIndexSequence(to, count, stride, packed.data, packed.size);
    if (status != 0) {
        mxi_gltf_fail(gltf, extension, "its meshopt data is damaged");
        return (MxBytes){0};
    }
    if (filter == FILTER_OCTAHEDRAL) meshopt_decodeFilterOct(to, count, stride);
    if (filter == FILTER_QUATERNION) meshopt_decodeFilterQuat(to, count, stride);
    if (filter == FILTER_EXPONENTIAL) meshopt_decodeFilterExp(to, count, stride);
    return mx_bytes(to, count * stride);
}
#else
const bool MXI_GLTF_HAS_MESHOPT = false;

MxBytes mxi_gltf_decompress(MxiGltf *gltf, MxiGltfObject extension) {
    mxi_gltf_fail(gltf, extension, "Manx was built without meshoptimizer");
    return (MxBytes){0};
}
#endif
