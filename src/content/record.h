// One asset on its way from a file's bytes, through plain data, to the thing itself.
#ifndef MANX_SRC_CONTENT_RECORD_H
#define MANX_SRC_CONTENT_RECORD_H

#include <manx/content/asset_type.h>

#include "content/files/shared_file.h"

typedef enum MxiRecordState {
    MXI_RECORD_NEW,
    MXI_RECORD_DECODING,
    MXI_RECORD_DECODED, // or failed to: see `failed`
    MXI_RECORD_CREATING,
    MXI_RECORD_LOADED,
} MxiRecordState;

// A file that the asset was made from. Its bytes are kept only until the asset exists.
typedef struct MxiRecordFile {
    char *path;
    MxBytes bytes;
    MxiSharedFile *shared; // which holds the bytes, or NULL
    bool owns_bytes, is_on_disk;
    MxFileInfo info; // from just before it was read
} MxiRecordFile;

typedef struct MxiRecord {
    MxAssetSource source; // first, so that mx_asset_source_read_file can find the record
    const MxAssetType *type;
    struct MxiRecord *next; // in the queue or in the loaded list
    MxiRecordState state;
    bool is_queued, is_from_memory, has_zeroed_options, failed;
    char *error; // why a worker failed; NULL if memory ran out
    uint64_t weight;
    MxiRecordFile *files;
    int file_count, file_capacity;
    void *data;
    MxAsset asset;
    bool has_parts; // the type's create_part has been called
    MxAssetPart part;
    size_t position;
} MxiRecord;

bool mxi_options_equal(const MxAssetType *type, const void *a, const void *b);

// A new record with copies of `path` and `options`. NULL on failure.
MxiRecord *mxi_record_create(MxContentManager *content, const MxAssetType *type, const char *path, const void *options);

// Releases the record, and its asset if it has one.
void mxi_record_destroy(MxiRecord *record);

// Whether it was loaded, and the program has destroyed the asset since.
bool mxi_record_is_dead(const MxiRecord *record);

// One copy, for every asset that asks, of the source's file or of one that it has read. The caller holds it.
MxiSharedFile *mxi_asset_source_share(const MxAssetSource *source, const char *path, MxBytes bytes);

// As mx_asset_source_read_file, for a path that has been found already.
bool mxi_asset_source_read_path(const MxAssetSource *source, const char *path, MxBytes *bytes);

// Decodes another file that the source has read, with the decoder for that file's extension.
bool mxi_asset_source_decode_instead(const MxAssetSource *source, const char *path, MxBytes bytes, void *data);

// Reads the file, unless `bytes` gives it, and decodes it. Safe on any thread.
bool mxi_record_decode(MxiRecord *record, const MxBytes *bytes);

// Makes a little more of the asset, if its type can. False once mxi_record_create_asset has little left to do.
bool mxi_record_create_part(MxiRecord *record);

// Makes the asset and releases the bytes and the plain data.
bool mxi_record_create_asset(MxiRecord *record);

#endif
