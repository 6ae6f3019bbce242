// Buffers and their views, each read when it is first needed.
#include <manx/core/escape.h>

#include "content/model/gltf/reader.h"

#include <string.h>

enum {
    MAX_STRIDE = 252
};

bool mxi_gltf_data_uri(MxiGltf *gltf, MxiGltfObject where, const char *uri, MxBytes *bytes) {
    if (strncmp(uri, "data:", strlen("data:")) != 0) return false;
    const char *marker = strstr(uri, ";base64,");
    if (!marker) {
        mxi_gltf_fail(gltf, where, "its data URI is not base64");
        return true;
    }
    MxText text = mx_text(marker + strlen(";base64,"));
    uint8_t *decoded = mxi_gltf_scratch(gltf, mx_base64_max_size(text.size), 1);
    size_t size;
    if (decoded && mxi_gltf_check(gltf, where, mx_base64_decode(text, decoded, &size)))
        *bytes = mx_bytes(decoded, size);
    return true;
}

// Not every exporter escapes its URIs, so a name is also tried as it is written.
static MxBytes read_file(MxiGltf *gltf, const char *uri) {
    MxBytes bytes = {0};
    if (!gltf->source->content) {
        mxi_gltf_fail(gltf, gltf->root, "it refers to the file \"%.200s\", which needs a content manager", uri);
    }
    char *name = mxi_gltf_keep_string(gltf, uri);
    if (!name) return bytes;
    mx_percent_decode(name);
    bool found = strcmp(name, uri) != 0 && mx_asset_source_read_file(gltf->source, uri, &bytes, NULL);
    gltf->failed = !found && !mx_asset_source_read_file(gltf->source, name, &bytes, NULL);
    gltf->input_size += bytes.size;
    return bytes;
}

static MxBytes buffer_at(MxiGltf *gltf, int index) {
    if (index < 0) return (MxBytes){0};
    MxBytes *bytes = &gltf->buffers[index];
    if (bytes->data) return *bytes;
    MxiGltfObject buffer = mxi_gltf_entry(gltf, MXI_GLTF_BUFFERS, index);
    const char *uri = mxi_gltf_string(gltf, buffer, "uri", NULL);
    if (!uri && index == 0) *bytes = gltf->binary_chunk;
    if (uri && !mxi_gltf_data_uri(gltf, buffer, uri, bytes)) *bytes = read_file(gltf, uri);
    if (!bytes->data) mxi_gltf_fail(gltf, buffer, "it has no data");
    return *bytes;
}

MxBytes mxi_gltf_buffer_range(MxiGltf *gltf, MxiGltfObject object) {
    MxBytes buffer = buffer_at(gltf, mxi_gltf_required_index(gltf, object, "buffer", MXI_GLTF_BUFFERS));
    size_t offset = (size_t)mxi_gltf_int(gltf, object, "byteOffset", 0);
    size_t size = (size_t)mxi_gltf_int(gltf, object, "byteLength", 0);
    if (offset + size > buffer.size) {
        mxi_gltf_fail(gltf, object, "it ends at byte %zu of a buffer of %zu", offset + size, buffer.size);
    }
    return gltf->failed ? (MxBytes){0} : mx_bytes(buffer.data + offset, size);
}

MxiGltfView mxi_gltf_view(MxiGltf *gltf, int index) {
    if (index < 0) return (MxiGltfView){{0}, 0};
    MxiGltfView *view = &gltf->views[index];
    if (view->bytes.data) return *view;
    MxiGltfObject object = mxi_gltf_entry(gltf, MXI_GLTF_BUFFER_VIEWS, index);
    view->stride = (size_t)mxi_gltf_int(gltf, object, "byteStride", 0);
    if (view->stride > MAX_STRIDE) mxi_gltf_fail(gltf, object, "its stride is more than %d", MAX_STRIDE);
    MxiGltfObject compression = mxi_gltf_extension(gltf, object, "EXT_meshopt_compression");
    bool is_compressed = compression.json && MXI_GLTF_HAS_MESHOPT;
    view->bytes = is_compressed ? mxi_gltf_decompress(gltf, compression) : mxi_gltf_buffer_range(gltf, object);
    return *view;
}
