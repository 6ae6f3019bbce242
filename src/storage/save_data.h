// The nodes of a save data tree.
#ifndef MANX_SRC_STORAGE_SAVE_DATA_H
#define MANX_SRC_STORAGE_SAVE_DATA_H

#include <manx/storage/save_data.h>

// The letters go into checksums, so they are part of the file format.
typedef enum SaveKind {
    SAVE_NULL = 'n', // only from a file edited by hand
    SAVE_BOOL = 'b',
    SAVE_INTEGER = 'i',
    SAVE_REAL = 'r',
    SAVE_STRING = 's',
    SAVE_LIST = 'l',
    SAVE_OBJECT = 'o',
} SaveKind;

struct MxSaveData {
    SaveKind kind;
    MxSaveData *parent;
    char *key;
    int64_t integer; // a bool's too
    double real;
    char *string;
    MxSaveData **children; // an object's are sorted by key
    int count, capacity;
    bool has_failed; // on the root: a change was lost, for the reason in `string` if there was memory for it
};

// Sets or adds a value of this kind, as the public setters do, leaving its contents zero. NULL on failure.
MxSaveData *mxi_save_data_put(MxSaveData *data, const char *key, SaveKind kind);

// Whether the value is a whole number that fits, however it was written.
bool mxi_save_data_whole_number(const MxSaveData *value, int64_t *number);

#endif
