// How a kind of asset is made from a file. The framework's own kinds, the kits' and a game's are all described this
// way.
// Advanced: for adding a kind of asset, or a format.
#ifndef MANX_CONTENT_ASSET_TYPE_H
#define MANX_CONTENT_ASSET_TYPE_H

#include <manx/core/bytes.h>

MX_BEGIN_DECLS

typedef struct MxContentManager MxContentManager;
struct MxContentItem;

// A loaded asset: a handle's id or a pointer, as its type chooses. Both are zero when a load has failed.
typedef struct MxAsset {
    uint64_t id;
    void *pointer;
} MxAsset;

// Whether a load succeeded. It does not know whether the asset has been unloaded since.
static inline bool mx_asset_is_valid(MxAsset asset) {
    return asset.id != 0 || asset.pointer != NULL;
}

// The file that is being loaded. Everything in it lasts from the start of `decode` to the end of `free_data`.
typedef struct MxAssetSource {
    MxContentManager *content;
    const char *path;    // for errors, and for mx_content_load_beside
    MxBytes bytes;       // the whole file
    const void *options; // the type's options, zeroed if the caller gave none
} MxAssetSource;

// Reads another file that this one names by a relative path; it may be called from `decode`. The bytes last as long as
// the source's own, and a change to that file reloads the asset too. `found`, unless NULL, gets the path it was at.
MX_API bool mx_asset_source_read_file(const MxAssetSource *source, const char *name, MxBytes *bytes,
                                      const char **found);

// Turns the file into plain data in `data`, which is `data_size` zeroed bytes. It may run on a worker thread, so it
// must not touch the GPU or load other assets. On failure it sets mx_error(), beginning with the source's path.
typedef bool MxAssetDecoder(const MxAssetSource *source, void *data);

// How far MxAssetType.create_part has got.
typedef enum MxAssetPart {
    MX_ASSET_PART_FAILED,
    MX_ASSET_PART_UNFINISHED,
    MX_ASSET_PART_FINISHED,
} MxAssetPart;

// A kind of asset. Its address is its identity, so make it a constant that outlives every content manager.
typedef struct MxAssetType {
    const char *name;              // for errors: "texture"
    const char *const *extensions; // in the order to try them, ending with NULL: {".png", ".xnb", NULL}

    // The size of the options struct, which is copied and, as part of the cache's key, compared byte for byte unless
    // there is an `options_equal`. It must hold no pointer to anything that may change or end.
    size_t options_size;

    size_t data_size;
    MxAssetDecoder *decode;

    // Releases what `data` holds, though not `data` itself, whether or not decoding succeeded. May be NULL.
    void (*free_data)(void *data);

    // Makes the asset on the main thread, where it may load others. The data is freed afterwards. If this is NULL the
    // data is the asset: MxAsset.pointer points to it until it is unloaded, and it must not refer to the source.
    bool (*create)(const MxAssetSource *source, void *data, MxAsset *asset);

    // Undoes `create`.
    void (*destroy)(MxAsset asset);

    // For hot reload: puts the contents of `fresh` behind the id or address of `asset`. `fresh` is destroyed
    // afterwards, so give it the old contents, or leave it a stale handle. NULL: no hot reload.
    bool (*swap)(MxAsset asset, MxAsset fresh);

    // The rest may all be NULL.

    // Whether two options structs, either of which may be zeroed, mean the same asset. A struct with padding needs it.
    bool (*options_equal)(const void *a, const void *b);

    // Whether a handle's resource still exists. An asset that the program has destroyed is loaded again when asked for.
    bool (*is_alive)(MxAsset asset);

    // Does what `create` does, a millisecond or so at a time, for a queued asset. `asset` and `position` start zeroed,
    // and are kept from call to call. If it fails or is abandoned, whatever is in `asset` is destroyed.
    MxAssetPart (*create_part)(const MxAssetSource *source, void *data, MxAsset *asset, size_t *position);

    // What to do about a file that has an asset's name but this extension (".fx"), for the error; or NULL.
    const char *(*remedy)(const char *extension);

    // The options that a content project's item stands for, for a load that gives none; or NULL. They are copied.
    const void *(*project_options)(const struct MxContentItem *item);
} MxAssetType;

// Releases an asset from mx_content_read_asset. An invalid one is allowed.
MX_API void mx_asset_destroy(const MxAssetType *type, MxAsset asset);

MX_END_DECLS

#endif
