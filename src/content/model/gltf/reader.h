// The state of turning one glTF file into an MxModelData, and the reading of its JSON.
//
// The first failure sets `failed` and mx_error(). Every read after it gives a default, so a function can read a whole
// object and check once.
#ifndef MANX_SRC_CONTENT_MODEL_GLTF_READER_H
#define MANX_SRC_CONTENT_MODEL_GLTF_READER_H

#include <manx/content/model_asset.h>

#include "content/model/gltf/records.h"

#include <assert.h>
#include <jansson.h>

// The arrays that other objects refer to by index.
typedef enum MxiGltfList {
    MXI_GLTF_ACCESSORS,
    MXI_GLTF_ANIMATIONS,
    MXI_GLTF_BUFFERS,
    MXI_GLTF_BUFFER_VIEWS,
    MXI_GLTF_CAMERAS,
    MXI_GLTF_IMAGES,
    MXI_GLTF_MATERIALS,
    MXI_GLTF_MESHES,
    MXI_GLTF_NODES,
    MXI_GLTF_SAMPLERS,
    MXI_GLTF_SCENES,
    MXI_GLTF_SKINS,
    MXI_GLTF_TEXTURES,
    MXI_GLTF_LIGHTS,
    MXI_GLTF_LIST_COUNT, // also stands for the file as a whole
} MxiGltfList;

// A JSON object or array, which may be absent, with the list entry that holds it, for errors.
typedef struct MxiGltfObject {
    json_t *json;
    MxiGltfList list;
    int index;
    const MxiGltfRecord *record; // in place of `json`, if it has been lifted out; of an array, its first element
    int record_count;
} MxiGltfObject;

typedef struct MxiGltfView {
    MxBytes bytes; // its data is NULL until it has been read
    size_t stride; // 0 if the elements are tightly packed
} MxiGltfView;

typedef struct MxiGltfNode {
    int bone;   // -1 if it is not in the model
    int parent; // a node, or -1
    bool is_in_scene;
    int first_morph_weight, morph_weight_count;
    MxVec4 scale, rotation, translation;
} MxiGltfNode;

enum {
    MXI_GLTF_MAX_WARNINGS = 32,
    MXI_GLTF_MAX_IMAGES = 4096,
};

typedef struct MxiGltf {
    const MxAssetSource *source;
    MxModelData *data;
    bool failed;
    MxArena scratch;
    uint64_t spent, input_size; // bytes, so that a small file cannot ask for a huge model
    const char *warnings[MXI_GLTF_MAX_WARNINGS];
    int warning_count;

    MxiGltfObject root;
    MxiGltfRecords records;
    MxiGltfObject lists[MXI_GLTF_LIST_COUNT];
    int counts[MXI_GLTF_LIST_COUNT];
    MxBytes binary_chunk;

    // For each entry of a list.
    MxBytes *buffers;
    MxiGltfView *views;
    MxiGltfNode *nodes;
    MxModelTextureSource *images;

    bool has_large_skin; // with more joints than a SkinnedEffect
    int *bone_nodes;     // for each bone, its node; -1 for a root that the file does not have
} MxiGltf;

// fields.c

// Fails with "accessors[3]: cause". Returns false.
bool mxi_gltf_fail(MxiGltf *gltf, MxiGltfObject where, const char *format, ...) MX_PRINTF(3, 4);

// Takes the result of a call that sets mx_error(), and fails with that if it is false.
bool mxi_gltf_check(MxiGltf *gltf, MxiGltfObject where, bool ok);

// Logs that something is dropped or mended, the first time that it happens in the file.
void mxi_gltf_warn(MxiGltf *gltf, MxiGltfObject where, const char *message);

// Counts memory or work against what the file's size allows.
bool mxi_gltf_spend(MxiGltf *gltf, size_t count, size_t size);

// Zeroed memory that lasts as long as the data, in either of its arenas, or only as long as the reading. NULL on
// failure.
void *mxi_gltf_alloc(MxiGltf *gltf, size_t count, size_t size);
void *mxi_gltf_alloc_bulk(MxiGltf *gltf, size_t count, size_t size);
void *mxi_gltf_scratch(MxiGltf *gltf, size_t count, size_t size);

// Copies that last as long as the data. NULL on failure.
void *mxi_gltf_keep(MxiGltf *gltf, const void *items, size_t count, size_t size);
char *mxi_gltf_keep_string(MxiGltf *gltf, const char *string);

// Makes room in an array that is being built in scratch memory, whose capacity is its count rounded up to a power of
// two. `array` is the address of its pointer. Returns the new, zeroed element, or NULL.
void *mxi_gltf_append(MxiGltf *gltf, void *array, int *count, size_t size);
#define MXI_GLTF_APPEND(gltf, items, count) \
    mxi_gltf_append(gltf, &(items), &(count), sizeof *(items)) // NOLINT(bugprone-sizeof-expression)

// Finds the lists, and checks that each entry is an object.
bool mxi_gltf_find_lists(MxiGltf *gltf);

// As mxi_gltf_array, for the arrays that may have been lifted out as records.
MxiGltfObject mxi_gltf_table(MxiGltf *gltf, MxiGltfObject object, const char *key);

// These read the member `key`. It may be absent or null; if it has another type, they fail.
MxiGltfObject mxi_gltf_array(MxiGltf *gltf, MxiGltfObject object, const char *key);
const char *mxi_gltf_string(MxiGltf *gltf, MxiGltfObject object, const char *key, const char *otherwise);
bool mxi_gltf_bool(MxiGltf *gltf, MxiGltfObject object, const char *key);
float mxi_gltf_number(MxiGltf *gltf, MxiGltfObject object, const char *key, float otherwise);

// Fills exactly `count` floats, and says whether the member was there.
bool mxi_gltf_numbers(MxiGltf *gltf, MxiGltfObject object, const char *key, void *floats, int count);

// The place of a string member among `names`, which ends with NULL. The first is the default.
int mxi_gltf_choice(MxiGltf *gltf, MxiGltfObject object, const char *key, const char *const *names);

// An array's length, and its elements.
int mxi_gltf_length(MxiGltfObject array);
float mxi_gltf_number_at(MxiGltf *gltf, MxiGltfObject array, int place, const char *key); // 0 beyond the end
int mxi_gltf_index_at(MxiGltf *gltf, MxiGltfObject array, int place, MxiGltfList list);

// A copy of the object's name, or "".
const char *mxi_gltf_name(MxiGltf *gltf, MxiGltfObject object);

// For the functions below. The first two give NULL and -1 for an absent member, and the last fails and gives -1.
json_t *mxi_gltf_json_object(MxiGltf *gltf, MxiGltfObject object, const char *key);
int mxi_gltf_json_int(MxiGltf *gltf, MxiGltfObject object, const char *key);
int mxi_gltf_refuse_index(MxiGltf *gltf, MxiGltfObject object, int index, MxiGltfList list);

// These are inline because they read thousands of records, and a call costs several times as much as a record's member.

// An element of an array of objects. It is absent if it is anything else.
static inline MxiGltfObject mxi_gltf_element(MxiGltfObject array, int place) {
    json_t *value = array.json ? json_array_get(array.json, (size_t)place) : NULL;
    return (MxiGltfObject){.json = json_is_object(value) ? value : NULL,
                           .list = array.list,
                           .index = array.index,
                           .record = place >= 0 && place < array.record_count ? &array.record[place] : NULL};
}

// The same, but it fails for an element that is not an object.
static inline MxiGltfObject mxi_gltf_object_at(MxiGltf *gltf, MxiGltfObject array, int place) {
    MxiGltfObject object = mxi_gltf_element(array, place);
    if (!object.json && !object.record && place >= 0 && place < mxi_gltf_length(array)) {
        mxi_gltf_fail(gltf, array, "element %d of an array is not an object", place);
    }
    return object;
}

// An entry of a list; an absent object for -1.
static inline MxiGltfObject mxi_gltf_entry(const MxiGltf *gltf, MxiGltfList list, int index) {
    assert(index >= -1 && index < gltf->counts[list]);
    if (index < 0) return (MxiGltfObject){.list = MXI_GLTF_LIST_COUNT};
    MxiGltfObject entry = mxi_gltf_element(gltf->lists[list], index);
    entry.list = list;
    entry.index = index;
    return entry;
}

// A member that is an object, or a whole number from 0 up. It may be absent or null; if it has another type, they fail.
static inline MxiGltfObject mxi_gltf_object(MxiGltf *gltf, MxiGltfObject object, const char *key) {
    if (object.record && strcmp(key, "target") == 0) return object;
    json_t *json = object.json ? mxi_gltf_json_object(gltf, object, key) : NULL;
    return (MxiGltfObject){.json = json, .list = object.list, .index = object.index};
}

static inline int mxi_gltf_int(MxiGltf *gltf, MxiGltfObject object, const char *key, int otherwise) {
    int number = object.record ? mxi_gltf_record_int(object.record, key) : mxi_gltf_json_int(gltf, object, key);
    return number < 0 ? otherwise : number;
}

static inline MxiGltfObject mxi_gltf_extension(MxiGltf *gltf, MxiGltfObject object, const char *name) {
    return mxi_gltf_object(gltf, mxi_gltf_object(gltf, object, "extensions"), name);
}

// An index into a list. -1 if it is absent, which for the second is a failure.
static inline int mxi_gltf_index(MxiGltf *gltf, MxiGltfObject object, const char *key, MxiGltfList list) {
    int index = mxi_gltf_int(gltf, object, key, -1);
    return index < gltf->counts[list] ? index : mxi_gltf_refuse_index(gltf, object, index, list);
}

static inline int mxi_gltf_required_index(MxiGltf *gltf, MxiGltfObject object, const char *key, MxiGltfList list) {
    int index = mxi_gltf_index(gltf, object, key, list);
    if (index < 0) mxi_gltf_fail(gltf, object, "\"%s\" is missing", key);
    return index;
}

// buffers.c

// The bytes of a data URI, in scratch memory. False, with no failure, if it is another kind of URI.
bool mxi_gltf_data_uri(MxiGltf *gltf, MxiGltfObject where, const char *uri, MxBytes *bytes);

// The range of a buffer that an object's "buffer", "byteOffset" and "byteLength" give. Its data is NULL on failure.
MxBytes mxi_gltf_buffer_range(MxiGltf *gltf, MxiGltfObject object);

// A buffer view, decompressed if need be. Its data is NULL on failure.
MxiGltfView mxi_gltf_view(MxiGltf *gltf, int index);

// meshopt.c

extern const bool MXI_GLTF_HAS_MESHOPT;

// Decodes a buffer view's EXT_meshopt_compression into scratch memory.
MxBytes mxi_gltf_decompress(MxiGltf *gltf, MxiGltfObject extension);

// accessor.c

typedef struct MxiGltfAccessor {
    MxiGltfObject where;
    const uint8_t *data; // NULL if there is no accessor, or after a failure
    size_t stride;
    int count, width, component_type;
    size_t component_size;
    bool is_normalized;
} MxiGltfAccessor;

// The accessor that `key` gives the index of, if any, whose elements must have from `narrowest` to `widest` numbers.
MxiGltfAccessor mxi_gltf_accessor(MxiGltf *gltf, MxiGltfObject object, const char *key, int narrowest, int widest);

// Writes an element's `width` floats. Those that are not finite become 0, with a warning.
void mxi_gltf_read(MxiGltf *gltf, const MxiGltfAccessor *accessor, int element, void *floats);

// `count` elements, from `first`, `step` apart.
typedef struct MxiGltfRun {
    int first, step, count;
} MxiGltfRun;

// As mxi_gltf_read, for each element of a run. They are written `stride` bytes apart.
void mxi_gltf_read_run(MxiGltf *gltf, const MxiGltfAccessor *accessor, MxiGltfRun run, void *floats, size_t stride);

// The same for the elements that `picks` lists.
void mxi_gltf_read_picks(MxiGltf *gltf, const MxiGltfAccessor *accessor, const uint32_t *picks, int count, void *floats,
                         size_t stride);

bool mxi_gltf_is_float(const MxiGltfAccessor *accessor);

// Fails unless the accessor holds unsigned integers, which the second then reads.
bool mxi_gltf_check_unsigned(MxiGltf *gltf, const MxiGltfAccessor *accessor);
static inline uint32_t mxi_gltf_read_unsigned(const MxiGltfAccessor *accessor, int element, int component) {
    assert(accessor->data && element >= 0 && element < accessor->count && component < accessor->width);
    size_t size = accessor->component_size;
    const uint8_t *at = accessor->data + (size_t)element * accessor->stride + (size_t)component * size;
    if (size == 1) return at[0];
    uint32_t low = (uint32_t)at[0] | (uint32_t)at[1] << 8;
    return size == 2 ? low : low | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// The steps, in order.

bool mxi_gltf_read_nodes(MxiGltf *gltf);
bool mxi_gltf_read_meshes(MxiGltf *gltf);
bool mxi_gltf_read_cameras_and_lights(MxiGltf *gltf);
bool mxi_gltf_read_clips(MxiGltf *gltf);

// Puts the vertices and indices of skinned parts into shared buffers, so that drawing a character binds few.
bool mxi_gltf_pack_skinned_parts(MxiGltf *gltf);

#endif
