#include <manx/core/fnv.h>
#include <manx/core/memory.h>

#include "content/cache.h"

#include <assert.h>
#include <string.h>

enum {
    FIRST_BUCKET_COUNT = 64
};

typedef struct MxiCacheEntry {
    struct MxiCacheEntry *next;
    MxiRecord *record;
    uint32_t hash;
    bool has_project_options;
    size_t directory_size, name_size;
    char text[]; // the directory and then the name
} MxiCacheEntry;

static uint32_t hash_key(MxiCacheKey key) {
    uint64_t hash = mx_fnv_add_bytes(MX_FNV_START, key.directory.data, key.directory.size);
    return (uint32_t)mx_fnv_add_bytes(hash, key.name.data, key.name.size);
}

static bool options_match(const MxiRecord *record, const void *options) {
    return options ? mxi_options_equal(record->type, record->source.options, options) : record->has_zeroed_options;
}

static bool entry_matches(const MxiCacheEntry *entry, MxiCacheKey key) {
    return entry->record->type == key.type && entry->directory_size == key.directory.size &&
           entry->name_size == key.name.size && memcmp(entry->text, key.directory.data, key.directory.size) == 0 &&
           memcmp(entry->text + key.directory.size, key.name.data, key.name.size) == 0 &&
           entry->has_project_options == key.has_project_options &&
           (key.has_project_options || options_match(entry->record, key.options));
}

MxiRecord *mxi_cache_find(const MxiCache *cache, MxiCacheKey key) {
    if (cache->count == 0) return NULL;
    uint32_t hash = hash_key(key);
    for (const MxiCacheEntry *entry = cache->buckets[hash % cache->bucket_count]; entry; entry = entry->next) {
        if (entry->hash == hash && entry_matches(entry, key)) return entry->record;
    }
    return NULL;
}

static void link_entry(MxiCache *cache, MxiCacheEntry *entry) {
    assert(cache->bucket_count > 0 && cache->count < cache->bucket_count);
    MxiCacheEntry **bucket = &cache->buckets[entry->hash % cache->bucket_count];
    entry->next = *bucket;
    *bucket = entry;
}

static bool grow(MxiCache *cache) {
    MxiCache grown = {.bucket_count = cache->bucket_count ? cache->bucket_count * 2 : FIRST_BUCKET_COUNT,
                      .count = cache->count};
    grown.buckets = mx_alloc(grown.bucket_count, sizeof(MxiCacheEntry *));
    if (!grown.buckets) return false;
    for (size_t i = 0; i < cache->bucket_count; i++) {
        for (MxiCacheEntry *entry = cache->buckets[i], *next; entry; entry = next) {
            next = entry->next;
            link_entry(&grown, entry);
        }
    }
    mx_free(cache->buckets);
    *cache = grown;
    return true;
}

bool mxi_cache_add(MxiCache *cache, MxiCacheKey key, MxiRecord *record) {
    if (cache->count == cache->bucket_count && !grow(cache)) return false;
    MxiCacheEntry *entry = mx_alloc(1, sizeof *entry + key.directory.size + key.name.size);
    if (!entry) return false;
    entry->record = record;
    entry->hash = hash_key(key);
    entry->has_project_options = key.has_project_options;
    entry->directory_size = key.directory.size;
    entry->name_size = key.name.size;
    memcpy(entry->text, key.directory.data, key.directory.size);
    memcpy(entry->text + key.directory.size, key.name.data, key.name.size);
    link_entry(cache, entry);
    cache->count++;
    return true;
}

// A NULL record stands for all of them.
void mxi_cache_remove(MxiCache *cache, const MxiRecord *record) {
    for (size_t i = 0; i < cache->bucket_count; i++) {
        for (MxiCacheEntry **link = &cache->buckets[i]; *link;) {
            MxiCacheEntry *entry = *link;
            if (record && entry->record != record) {
                link = &entry->next;
                continue;
            }
            *link = entry->next;
            mx_free(entry);
            cache->count--;
        }
    }
}

void mxi_cache_free(MxiCache *cache) {
    mxi_cache_remove(cache, NULL);
    mx_free(cache->buckets);
    *cache = (MxiCache){0};
}
