// Writes one JSON object on one line, as for --state. Text is escaped, and numbers ignore the locale.
#ifndef MANX_CORE_JSON_WRITER_H
#define MANX_CORE_JSON_WRITER_H

#include <manx/core/api.h>

MX_BEGIN_DECLS

typedef struct MxJsonWriter MxJsonWriter;

// A writer inside an empty object. NULL on failure.
MX_API MxJsonWriter *mx_json_writer_create(void);

// Releases the writer and its text. NULL is allowed.
MX_API void mx_json_writer_destroy(MxJsonWriter *writer);

// Closes the object and returns its text with a final newline, owned by the writer. NULL if any earlier call failed.
MX_API const char *mx_json_writer_finish(MxJsonWriter *writer);

// Each of these adds a value: under `key` in an object, or with a NULL key in an array. A NULL string, an infinity
// and a NaN are written as null.
MX_API void mx_json_write_bool(MxJsonWriter *writer, const char *key, bool value);
MX_API void mx_json_write_int(MxJsonWriter *writer, const char *key, int64_t value);
MX_API void mx_json_write_float(MxJsonWriter *writer, const char *key, float value);
MX_API void mx_json_write_double(MxJsonWriter *writer, const char *key, double value);
MX_API void mx_json_write_string(MxJsonWriter *writer, const char *key, const char *value);
MX_API void mx_json_write_floats(MxJsonWriter *writer, const char *key, const float *values, int count);

// Open an object or an array, which takes the values that follow until mx_json_end. They nest up to 32 deep.
MX_API void mx_json_begin_object(MxJsonWriter *writer, const char *key);
MX_API void mx_json_begin_array(MxJsonWriter *writer, const char *key);
MX_API void mx_json_end(MxJsonWriter *writer);

MX_END_DECLS

#endif
