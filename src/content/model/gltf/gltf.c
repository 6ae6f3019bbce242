// From a .gltf or .glb file's bytes to its JSON, and what the file asks of a reader.
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>

#include "content/image/image.h"
#include "content/model/gltf/reader.h"

#include <string.h>

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_JSON_CHUNK = 0x4E4F534A,
    GLB_BINARY_CHUNK = 0x004E4942,
    GLB_CHUNK_HEADER_SIZE = 8,
    MAX_JSON_SIZE = 256 << 20,
};

static bool refuse_version_1(MxiGltf *gltf) {
    gltf->data->unsupported = "glTF 1.0";
    return mxi_gltf_fail(gltf, gltf->root, "this is glTF 1.0; export it as 2.0, or load it with the import kit");
}

// Gives the JSON, which is the whole of a file that is not a GLB.
static bool split_chunks(MxiGltf *gltf, MxBytes *json) {
    MxByteReader reader = mx_byte_reader(gltf->source->bytes, gltf->source->path);
    *json = reader.bytes;
    if (reader.bytes.size < sizeof(uint32_t) || mx_byte_reader_u32(&reader) != GLB_MAGIC) return true;
    uint32_t version = mx_byte_reader_u32(&reader), size = mx_byte_reader_u32(&reader);
    if (version == 1) return refuse_version_1(gltf);
    if (version != 2) mx_byte_reader_fail(&reader, "GLB version %u is not 2", version);
    if (size > reader.bytes.size) mx_byte_reader_fail(&reader, "the file is cut short: it should have %u bytes", size);
    for (int chunk = 0; !reader.failed && (chunk == 0 || reader.position + GLB_CHUNK_HEADER_SIZE <= size); chunk++) {
        uint32_t length = mx_byte_reader_u32(&reader), type = mx_byte_reader_u32(&reader);
        if (chunk == 0 && type != GLB_JSON_CHUNK) mx_byte_reader_fail(&reader, "the first chunk is not JSON");
        MxBytes bytes = mx_byte_reader_bytes(&reader, length);
        if (chunk == 0) *json = bytes;
        if (chunk == 1 && type == GLB_BINARY_CHUNK) gltf->binary_chunk = bytes;
    }
    // Some exporters pad the JSON with zeros rather than spaces.
    while (json->size > 0 && json->data[json->size - 1] == 0) json->size--;
    gltf->failed = reader.failed;
    return !reader.failed;
}

static bool parse_json(MxiGltf *gltf, MxBytes bytes) {
    if (bytes.size > MAX_JSON_SIZE) {
        return mxi_gltf_fail(gltf, gltf->root, "its JSON is beyond the limit of %d MiB", MAX_JSON_SIZE >> 20);
    }
    char *text = mx_text_decode(bytes, gltf->source->path);
    if (!text) return false;
    json_error_t error = {0};
    bool is_lifted = mxi_gltf_lift_records(text, &gltf->records);
    if (is_lifted) gltf->root.json = json_loads(text, 0, &error);
    mx_free(text);
    if (!mxi_gltf_check(gltf, gltf->root, is_lifted)) return false;
    if (!gltf->root.json) return mx_error_set_at(gltf->source->path, error.line, "not valid JSON: %s", error.text);
    return !gltf->records.is_ambiguous ||
           mxi_gltf_fail(gltf, gltf->root, "its accessors, buffer views, channels or samplers are not an array");
}

static bool check_version(MxiGltf *gltf) {
    MxiGltfObject asset = mxi_gltf_object(gltf, gltf->root, "asset");
    if (!asset.json) return mxi_gltf_fail(gltf, gltf->root, "not a glTF file: it has no \"asset\"");
    if (json_number_value(json_object_get(asset.json, "version")) == 1) return refuse_version_1(gltf);
    const char *version = mxi_gltf_string(gltf, asset, "version", "2.0");
    const char *least = mxi_gltf_string(gltf, asset, "minVersion", "2.0");
    if (version[0] == '1') return refuse_version_1(gltf);
    if (version[0] == '2' && strcmp(least, "2.0") == 0) return !gltf->failed;
    return mxi_gltf_fail(gltf, asset, "it needs a reader of glTF %.20s, not 2.0", version[0] == '2' ? least : version);
}

// Why an extension cannot be read, or NULL if it can.
static const char *lack_of(const char *name) {
    static const char *const READ[] = {
        "EXT_mesh_gpu_instancing", "KHR_lights_punctual",   "KHR_materials_emissive_strength",
        "KHR_materials_unlit",     "KHR_mesh_quantization", "KHR_texture_transform",
    };
    for (int i = 0; i < MX_COUNT_OF(READ); i++) {
        if (strcmp(name, READ[i]) == 0) return NULL;
    }
    if (strcmp(name, "EXT_texture_webp") == 0) return MXI_HAS_WEBP ? NULL : "Manx was built without libwebp";
    if (strcmp(name, "EXT_meshopt_compression") == 0) {
        return MXI_GLTF_HAS_MESHOPT ? NULL : "Manx was built without meshoptimizer";
    }
    if (strcmp(name, "KHR_draco_mesh_compression") == 0) return "only the import kit reads it";
    return "Manx does not read it";
}

static bool check_extensions(MxiGltf *gltf) {
    MxiGltfObject required = mxi_gltf_array(gltf, gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required.json); i++) {
        const char *name = json_string_value(json_array_get(required.json, i));
        if (!name) return mxi_gltf_fail(gltf, required, "\"extensionsRequired\" holds something that is not a name");
        if (!lack_of(name)) continue;
        gltf->data->unsupported = mxi_gltf_keep_string(gltf, name);
        return mxi_gltf_fail(gltf, required, "it requires the extension %.100s, and %s", name, lack_of(name));
    }
    MxiGltfObject used = mxi_gltf_array(gltf, gltf->root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used.json) && i < MXI_GLTF_MAX_WARNINGS; i++) {
        const char *name = json_string_value(json_array_get(used.json, i));
        if (!name || !lack_of(name)) continue;
        mx_log(MX_LOG_LEVEL_WARNING, "%s: the extension %.100s is ignored: %s", gltf->source->path, name,
               lack_of(name));
    }
    return !gltf->failed;
}

static bool allocate_tables(MxiGltf *gltf) {
    if (gltf->counts[MXI_GLTF_IMAGES] > MXI_GLTF_MAX_IMAGES) {
        return mxi_gltf_fail(gltf, gltf->root, "it has more images than the limit of %d", MXI_GLTF_MAX_IMAGES);
    }
    gltf->buffers = mxi_gltf_scratch(gltf, (size_t)gltf->counts[MXI_GLTF_BUFFERS], sizeof *gltf->buffers);
    gltf->views = mxi_gltf_scratch(gltf, (size_t)gltf->counts[MXI_GLTF_BUFFER_VIEWS], sizeof *gltf->views);
    gltf->images = mxi_gltf_scratch(gltf, (size_t)gltf->counts[MXI_GLTF_IMAGES], sizeof *gltf->images);
    return !gltf->failed;
}

bool mx_model_data_decode_gltf(const MxAssetSource *source, void *data) {
    if (!MX_NOT_NULL(source) || !MX_NOT_NULL(data) || !MX_NOT_NULL(source->path)) return false;
    MxiGltf gltf = {
        .source = source, .data = data, .input_size = source->bytes.size, .root = {.list = MXI_GLTF_LIST_COUNT}};
    MxBytes json = {0};
    bool ok = split_chunks(&gltf, &json) && parse_json(&gltf, json) && check_version(&gltf) &&
              check_extensions(&gltf) && mxi_gltf_find_lists(&gltf) && allocate_tables(&gltf) &&
              mxi_gltf_read_nodes(&gltf) && mxi_gltf_read_meshes(&gltf) && mxi_gltf_pack_skinned_parts(&gltf) &&
              mxi_gltf_read_cameras_and_lights(&gltf) && mxi_gltf_read_clips(&gltf);
    json_decref(gltf.root.json);
    mx_free(gltf.records.items);
    mx_free(gltf.records.lists);
    mx_arena_free(&gltf.scratch);
    return ok && mxi_gltf_check(&gltf, gltf.root, mx_model_data_finish(data));
}
