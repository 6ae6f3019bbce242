// A game's definitions, from text files of records: "[kind id]" and then "key = value" lines.
//
// The kit interprets the kinds item, quest, shop and sheet. Other kinds, and other keys, are the game's own. Kinds, ids
// and keys ignore the case of ASCII letters, and are kept in lower case.
#ifndef MANX_RPG_DATA_H
#define MANX_RPG_DATA_H

#include <manx/content/asset_type.h>

MX_BEGIN_DECLS

// Limits, in bytes: a data or dialogue file; a name (an id, key, label or flag) with its closing zero.
#define MX_RPG_MAX_FILE_SIZE ((size_t)4 << 20)
#define MX_RPG_NAME_SIZE 128
#define MX_RPG_MAX_RECORDS 65536
#define MX_RPG_MAX_FIELDS 256 // in a record

// Wherever the kit takes one, NULL has no records.
typedef struct MxRpgData MxRpgData;

typedef struct MxRpgField {
    const char *key, *value;
    int line;
} MxRpgField;

typedef struct MxRpgRecord {
    const char *kind, *id;
    const char *file;
    int line;
    const MxRpgField *fields;
    int field_count;
} MxRpgRecord;

typedef struct MxRpgFile {
    const char *path; // for errors
    MxBytes bytes;
} MxRpgFile;

// Decodes files as one, so they may refer to each other. NULL on failure, with the file and line.
MX_API MxRpgData *mx_rpg_data_decode(const MxRpgFile *files, int count);

// Likewise from content files, named with their extensions; the list ends with NULL. The caller owns the result.
MX_API MxRpgData *mx_rpg_data_load(const MxContentManager *content, const char *const *names);

// Releases the data and every record and definition from it. NULL is allowed.
MX_API void mx_rpg_data_destroy(MxRpgData *data);

// All the records, in the order of the files; NULL beyond the end.
MX_API int mx_rpg_data_record_count(const MxRpgData *data);
MX_API const MxRpgRecord *mx_rpg_data_record_at(const MxRpgData *data, int index);

// The record of this kind and id, or NULL.
MX_API const MxRpgRecord *mx_rpg_data_record(const MxRpgData *data, const char *kind, const char *id);

// A field's text, or `fallback` if it or the record is absent.
MX_API const char *mx_rpg_record_string(const MxRpgRecord *record, const char *key, const char *fallback);

// Sets `value` if the field is there. Fails, with the file and line, if it is not a number from `min` to `max`.
MX_API bool mx_rpg_record_int(const MxRpgRecord *record, const char *key, int min, int max, int *value);
MX_API bool mx_rpg_record_float(const MxRpgRecord *record, const char *key, float min, float max, float *value);

MX_END_DECLS

#endif
