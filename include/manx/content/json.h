// Any JSON file, as a tree to read. It needs no device, and is safe on any thread. core/json_writer.h writes JSON.
#ifndef MANX_CONTENT_JSON_H
#define MANX_CONTENT_JSON_H

#include <manx/content/content_manager.h>

MX_BEGIN_DECLS

// Limits. A file beyond one is refused before its tree is made.
#define MX_JSON_MAX_SIZE ((size_t)64 << 20) // bytes
#define MX_JSON_MAX_VALUES 4000000
#define MX_JSON_MAX_DEPTH 256

// A value. Those inside a file last as long as its root does, or until it is hot reloaded.
typedef struct MxJson MxJson;

typedef enum MxJsonType {
    MX_JSON_TYPE_MISSING, // what is given for a member or an element that is not there
    MX_JSON_TYPE_NULL,
    MX_JSON_TYPE_BOOL,
    MX_JSON_TYPE_NUMBER,
    MX_JSON_TYPE_STRING,
    MX_JSON_TYPE_ARRAY,
    MX_JSON_TYPE_OBJECT,
} MxJsonType;

// Reads a file's bytes, in any encoding that mx_text_decode does, and gives the root, which may be of any type. `name`
// is for errors. Of members with one name, the last is kept, with a warning. NULL on failure.
MX_API MxJson *mx_json_decode(MxBytes file, const char *name);

// The same, for the file at a path.
MX_API MxJson *mx_json_load(const char *path);

// Releases a root from either of those. NULL is allowed.
MX_API void mx_json_destroy(MxJson *json);

// MxAsset.pointer is the root. Hot reload keeps its address.
MX_API extern const MxAssetType MX_ASSET_JSON;

// The root of a .json file, which the manager owns. NULL on failure.
MX_API const MxJson *mx_content_load_json(MxContentManager *content, const char *name);

MX_API MxJsonType mx_json_type(const MxJson *json);

// The number of an array's elements or an object's members; 0 for anything else.
MX_API int mx_json_count(const MxJson *json);

// An object's member by name, and an array's element or an object's member by its place in the file. Where there is
// none they give a MISSING value and not NULL, so calls can be nested with one check at the end.
MX_API const MxJson *mx_json_get(const MxJson *json, const char *key);
MX_API const MxJson *mx_json_at(const MxJson *json, int index);

// The name of a value that is an object's member; "" for any other.
MX_API const char *mx_json_key(const MxJson *json);

// The member called `key` or, if that is NULL, the value itself. They give `fallback` if it is missing, of another type
// or out of range; the integer forms also do for a number with a fraction. A string ends at any \u0000 in it, and its
// fallback may be NULL. A NULL `json` is misuse, and gives the fallback too. So is reading a number that is in quotes.
MX_API bool mx_json_read_bool(const MxJson *json, const char *key, bool fallback);
MX_API int mx_json_read_int(const MxJson *json, const char *key, int fallback);
MX_API int64_t mx_json_read_int64(const MxJson *json, const char *key, int64_t fallback);
MX_API float mx_json_read_float(const MxJson *json, const char *key, float fallback);
MX_API double mx_json_read_double(const MxJson *json, const char *key, double fallback);
MX_API const char *mx_json_read_string(const MxJson *json, const char *key, const char *fallback);

// The same for an array of exactly `count` numbers, such as a vector. Otherwise false, with `values` left as they were.
MX_API bool mx_json_read_floats(const MxJson *json, const char *key, float *values, int count);

MX_END_DECLS

#endif
