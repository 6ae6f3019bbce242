// A tree of named values, objects and lists: the contents of a saved game or of settings.
//
// Every function takes NULL as the data, so no step needs a check. Reading what is absent or of another kind gives the
// fallback. A change that fails is remembered, and saving the tree then fails with its cause.
#ifndef MANX_STORAGE_SAVE_DATA_H
#define MANX_STORAGE_SAVE_DATA_H

#include <manx/math/vec2.h>
#include <manx/math/vec3.h>

MX_BEGIN_DECLS

// How deep objects and lists may nest.
#define MX_SAVE_DATA_MAX_DEPTH 64

// One value in a tree. The root owns the others, which last until they are removed or replaced.
typedef struct MxSaveData MxSaveData;

// A new tree's root: an empty object. NULL on failure.
MX_API MxSaveData *mx_save_data_create(void);

// Releases a whole tree, given its root.
MX_API void mx_save_data_destroy(MxSaveData *root);

// Each of these sets the value under `key` in an object or, with a NULL key, adds it to the end of a list. Text is
// copied and must be UTF-8; numbers must be finite. A vector is stored as a list of numbers.
MX_API bool mx_save_data_set_bool(MxSaveData *data, const char *key, bool value);
MX_API bool mx_save_data_set_int(MxSaveData *data, const char *key, int value);
MX_API bool mx_save_data_set_int64(MxSaveData *data, const char *key, int64_t value);
MX_API bool mx_save_data_set_float(MxSaveData *data, const char *key, float value);
MX_API bool mx_save_data_set_double(MxSaveData *data, const char *key, double value);
MX_API bool mx_save_data_set_string(MxSaveData *data, const char *key, const char *value);
MX_API bool mx_save_data_set_vec2(MxSaveData *data, const char *key, MxVec2 value);
MX_API bool mx_save_data_set_vec3(MxSaveData *data, const char *key, MxVec3 value);

// Likewise set or add an empty object or list, and return it to be filled. NULL on failure.
MX_API MxSaveData *mx_save_data_set_object(MxSaveData *data, const char *key);
MX_API MxSaveData *mx_save_data_set_list(MxSaveData *data, const char *key);

// Each of these reads the value under `key` in an object or, with a NULL key, `data` itself. A number that the type
// cannot hold gives the fallback. The tree owns the string.
MX_API bool mx_save_data_bool(const MxSaveData *data, const char *key, bool fallback);
MX_API int mx_save_data_int(const MxSaveData *data, const char *key, int fallback);
MX_API int64_t mx_save_data_int64(const MxSaveData *data, const char *key, int64_t fallback);
MX_API float mx_save_data_float(const MxSaveData *data, const char *key, float fallback);
MX_API double mx_save_data_double(const MxSaveData *data, const char *key, double fallback);
MX_API const char *mx_save_data_string(const MxSaveData *data, const char *key, const char *fallback);
MX_API MxVec2 mx_save_data_vec2(const MxSaveData *data, const char *key, MxVec2 fallback);
MX_API MxVec3 mx_save_data_vec3(const MxSaveData *data, const char *key, MxVec3 fallback);

// The value of any kind under `key` in an object, or NULL.
MX_API MxSaveData *mx_save_data_get(const MxSaveData *data, const char *key);

// The number of values in a list or an object, and one of them or NULL. An object's are in the byte order of their
// keys.
MX_API int mx_save_data_count(const MxSaveData *data);
MX_API MxSaveData *mx_save_data_at(const MxSaveData *data, int index);

// The key that a value has in its object; NULL for the root and in a list.
MX_API const char *mx_save_data_key(const MxSaveData *data);

// Remove a value from an object, or by its place. False if there is none.
MX_API bool mx_save_data_remove(MxSaveData *data, const char *key);
MX_API bool mx_save_data_remove_at(MxSaveData *data, int index);

// Moves the value under `key` to `new_key` in `destination`, which is `data` itself or another object or list of the
// same tree: for migrations. Succeeds, changing nothing, if there is no such value.
MX_API bool mx_save_data_move(MxSaveData *data, const char *key, MxSaveData *destination, const char *new_key);

MX_END_DECLS

#endif
