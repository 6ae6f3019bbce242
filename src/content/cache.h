// A hash table from each way that an asset has been asked for to its record, so that asking again costs no file search.
#ifndef MANX_SRC_CONTENT_CACHE_H
#define MANX_SRC_CONTENT_CACHE_H

#include <manx/core/text.h>

#include "content/record.h"

typedef struct MxiCacheKey {
    const MxAssetType *type;
    const void *options; // NULL is the same as zeroed
    MxText directory, name;
    bool has_project_options; // whichever those are, in place of `options`
} MxiCacheKey;

// A zeroed MxiCache is an empty one.
typedef struct MxiCache {
    struct MxiCacheEntry **buckets;
    size_t bucket_count, count;
} MxiCache;

MxiRecord *mxi_cache_find(const MxiCache *cache, MxiCacheKey key);

// The key's type and options must be the record's.
bool mxi_cache_add(MxiCache *cache, MxiCacheKey key, MxiRecord *record);

// Removes every key that leads to the record.
void mxi_cache_remove(MxiCache *cache, const MxiRecord *record);

void mxi_cache_free(MxiCache *cache);

#endif
