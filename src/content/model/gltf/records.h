// An animated model's JSON is nearly all accessors, buffer views, channels and samplers: thousands of small objects of
// whole numbers and stock words, which cost Jansson several times as much as the rest of the load. So a list of plain
// ones is lifted out as records, and Jansson parses an outline that has a number in the list's place. A list with
// anything else in it, sound or not, stays in the outline.
#ifndef MANX_SRC_CONTENT_MODEL_GLTF_RECORDS_H
#define MANX_SRC_CONTENT_MODEL_GLTF_RECORDS_H

#include <manx/core/api.h>

#include <assert.h>
#include <string.h>

enum {
    MXI_GLTF_MAX_RECORD_MEMBERS = 6
};

// A channel's "target" is merged into it.
typedef struct MxiGltfRecord {
    int values[MXI_GLTF_MAX_RECORD_MEMBERS];
    uint16_t keys[MXI_GLTF_MAX_RECORD_MEMBERS]; // their codes
    uint8_t count;
} MxiGltfRecord;

typedef struct MxiGltfRecordList {
    int first, count;
} MxiGltfRecordList;

// Release both arrays with mx_free.
typedef struct MxiGltfRecords {
    MxiGltfRecord *items;
    MxiGltfRecordList *lists; // by the numbers in the outline
    int count, capacity, list_count, list_capacity;
    bool is_ambiguous; // the file itself has a number where one of those lists should be
} MxiGltfRecords;

// Turns JSON text into its outline in place. Lines keep their numbers, and text that is not valid JSON stays so.
bool mxi_gltf_lift_records(char *text, MxiGltfRecords *records);

// The keys that a record can have all differ in their length, second letter or last letter. The compiler works this out
// for a literal, so that finding a member compares no text.
static inline uint16_t mxi_gltf_key_code(const char *key, size_t length) {
    return (uint16_t)(length << 10 | ((unsigned)key[1] & 31) << 5 | ((unsigned)key[length - 1] & 31));
}

// Whether a record can have the key, as the next two require.
bool mxi_gltf_is_record_key(const char *key);

// A member that is a whole number, or true (1) or false (0). -1 if it is absent.
static inline int mxi_gltf_record_int(const MxiGltfRecord *record, const char *key) {
    assert(mxi_gltf_is_record_key(key));
    uint16_t code = mxi_gltf_key_code(key, strlen(key));
    for (int i = 0; i < record->count; i++) {
        if (record->keys[i] == code) return record->values[i];
    }
    return -1;
}

// A member that is a string, or NULL.
const char *mxi_gltf_record_word(const MxiGltfRecord *record, const char *key);

#endif
