// Jansson parses. Its tree is then copied into an arena, where members can be reached by place as well as by name.
#include <manx/content/json.h>

#include <manx/core.h>
#include <manx/math/math_helper.h>

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct MxJson {
    MxJsonType type;
    bool is_integer;
    int count;
    const char *key; // NULL unless it is a member
    union {
        bool flag;
        int64_t integer;
        double real;
        const char *string;
        const MxJson *items;
    };
    const MxJson **by_key; // an object's members, sorted
};

typedef struct Document {
    MxJson root; // first, so that its address is the document's
    MxArena arena;
} Document;

static const MxJson MISSING;

// Checks the limits before Jansson allocates. Every value but the root follows a comma or an opening bracket.
static bool check_limits(const char *text, const char *name) {
    int values = 1, depth = 0, line = 1;
    bool is_quoted = false;
    for (const char *next = text; *next; next++) {
        line += *next == '\n';
        if (*next == '"') is_quoted = !is_quoted;
        if (is_quoted) {
            next += next[0] == '\\' && next[1];
            continue;
        }
        bool opens = *next == '[' || *next == '{';
        depth += opens - (*next == ']' || *next == '}');
        values += opens || *next == ',';
        if (depth > MX_JSON_MAX_DEPTH)
            return mx_error_set_at(name, line, "values are nested beyond the limit of %d deep", MX_JSON_MAX_DEPTH);
        if (values > MX_JSON_MAX_VALUES)
            return mx_error_set_at(name, line, "there are more values than the limit of %d", MX_JSON_MAX_VALUES);
    }
    return true;
}

// What to do about the things that JavaScript allows and JSON does not. Jansson has stopped after `position` bytes.
static const char *remedy(const char *text, const json_error_t *error) {
    MxText read = {text, (size_t)mx_max_int(error->position, 0)};
    if (read.size == 0) return "";
    char last = read.data[--read.size];
    read = mx_text_trim(read);
    if ((last == '}' || last == ']') && read.size > 0 && read.data[read.size - 1] == ',')
        return "; remove the comma before it";
    if (last == '/' || last == '#') return "; JSON has no comments";
    return last == '\'' ? "; strings need double quotes" : "";
}

// Two things that JSON allows are first refused, so that what is lost by allowing them can be warned of.
static json_t *parse(const char *text, const char *name) {
    size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES;
    for (;;) {
        json_error_t error;
        json_t *root = json_loads(text, flags, &error);
        if (root) return root;
        enum json_error_code code = json_error_code(&error);
        if (code == json_error_duplicate_key && flags & JSON_REJECT_DUPLICATES) {
            flags &= ~(size_t)JSON_REJECT_DUPLICATES;
            mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: %s; the last is kept", name, error.line, error.text);
        } else if (code == json_error_numeric_overflow && !(flags & JSON_DECODE_INT_AS_REAL)) {
            flags |= JSON_DECODE_INT_AS_REAL;
            mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: %s, so the file's integers beyond 2^53 are rounded", name, error.line,
                   error.text);
        } else {
            mx_error_set_at(name, mx_max_int(error.line, 0), "bad JSON: %s%s", error.text, remedy(text, &error));
            return NULL;
        }
    }
}

static bool copy_value(MxArena *arena, json_t *from, MxJson *to);

static bool copy_array(MxArena *arena, json_t *from, MxJson *to) {
    to->count = (int)json_array_size(from);
    MxJson *items = mx_arena_alloc(arena, (size_t)to->count, sizeof *items);
    to->items = items;
    for (int i = 0; items && i < to->count; i++)
        if (!copy_value(arena, json_array_get(from, (size_t)i), &items[i])) return false;
    return items != NULL;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp((*(const MxJson *const *)a)->key, (*(const MxJson *const *)b)->key);
}

static bool copy_object(MxArena *arena, json_t *from, MxJson *to) {
    MxJson *items = mx_arena_alloc(arena, json_object_size(from), sizeof *items);
    to->items = items;
    to->by_key = mx_arena_alloc(arena, json_object_size(from), sizeof(const MxJson *));
    if (!items || !to->by_key) return false;
    for (void *member = json_object_iter(from); member; member = json_object_iter_next(from, member)) {
        MxJson *item = &items[to->count];
        to->by_key[to->count++] = item;
        item->key = mx_arena_copy_text(arena, mx_text(json_object_iter_key(member)));
        if (!item->key || !copy_value(arena, json_object_iter_value(member), item)) return false;
    }
    qsort(to->by_key, (size_t)to->count, sizeof(const MxJson *), compare_keys);
    return true;
}

static bool copy_value(MxArena *arena, json_t *from, MxJson *to) {
    switch (json_typeof(from)) {
    case JSON_OBJECT: to->type = MX_JSON_TYPE_OBJECT; return copy_object(arena, from, to);
    case JSON_ARRAY: to->type = MX_JSON_TYPE_ARRAY; return copy_array(arena, from, to);
    case JSON_STRING:
        to->type = MX_JSON_TYPE_STRING;
        to->string = mx_arena_copy_text(arena, mx_text(json_string_value(from)));
        return to->string != NULL;
    case JSON_INTEGER:
        to->type = MX_JSON_TYPE_NUMBER;
        to->is_integer = true;
        to->integer = json_integer_value(from);
        break;
    case JSON_REAL:
        to->type = MX_JSON_TYPE_NUMBER;
        to->real = json_real_value(from);
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        to->type = MX_JSON_TYPE_BOOL;
        to->flag = json_is_true(from);
        break;
    case JSON_NULL: to->type = MX_JSON_TYPE_NULL; break;
    }
    return true;
}

// It may leave something in the arena when it fails.
static bool decode_into(Document *document, MxBytes file, const char *name) {
    if (file.size > MX_JSON_MAX_SIZE)
        return mx_error_set_at(name, 0, "the file is beyond the limit of %zu MiB", MX_JSON_MAX_SIZE >> 20);
    char *text = mx_text_decode(file, name);
    json_t *root = text && check_limits(text, name) ? parse(text, name) : NULL;
    mx_free(text);
    if (!root) return false;
    bool copied = copy_value(&document->arena, root, &document->root);
    json_decref(root);
    return copied || mx_error_set_at(name, 0, "%s", mx_error());
}

MxJson *mx_json_decode(MxBytes file, const char *name) {
    Document *document = MX_NOT_NULL(name) ? mx_alloc(1, sizeof *document) : NULL;
    if (!document) return NULL;
    if (decode_into(document, file, name)) return &document->root;
    mx_json_destroy(&document->root);
    return NULL;
}

MxJson *mx_json_load(const char *path) {
    MxBytes file;
    if (!MX_NOT_NULL(path) || !mx_file_read(path, MX_JSON_MAX_SIZE, &file)) return NULL;
    MxJson *json = mx_json_decode(file, path);
    mx_bytes_free(&file);
    return json;
}

static void free_data(void *document) {
    mx_arena_free(&((Document *)document)->arena);
}

void mx_json_destroy(MxJson *json) {
    if (json) free_data(json);
    mx_free(json);
}

static bool decode(const MxAssetSource *source, void *data) {
    return decode_into(data, source->bytes, source->path);
}

static bool swap(MxAsset asset, MxAsset fresh) {
    Document old = *(Document *)asset.pointer;
    *(Document *)asset.pointer = *(Document *)fresh.pointer;
    *(Document *)fresh.pointer = old;
    return true;
}

const MxAssetType MX_ASSET_JSON = {
    .name = "JSON file",
    .extensions = (const char *const[]){".json", NULL},
    .data_size = sizeof(Document),
    .decode = decode,
    .free_data = free_data,
    .swap = swap,
};

const MxJson *mx_content_load_json(MxContentManager *content, const char *name) {
    return mx_content_load(content, &MX_ASSET_JSON, name, NULL).pointer;
}

MxJsonType mx_json_type(const MxJson *json) {
    return MX_NOT_NULL(json) ? json->type : MX_JSON_TYPE_MISSING;
}

int mx_json_count(const MxJson *json) {
    return MX_NOT_NULL(json) ? json->count : 0;
}

const MxJson *mx_json_get(const MxJson *json, const char *key) {
    if (!MX_NOT_NULL(json) || !MX_NOT_NULL(key)) return NULL;
    if (json->type != MX_JSON_TYPE_OBJECT) return &MISSING;
    const MxJson *wanted = &(MxJson){.key = key};
    const MxJson *const *found =
        bsearch(&wanted, json->by_key, (size_t)json->count, sizeof(const MxJson *), compare_keys);
    return found ? *found : &MISSING;
}

const MxJson *mx_json_at(const MxJson *json, int index) {
    if (!MX_NOT_NULL(json)) return NULL;
    return index >= 0 && index < json->count ? &json->items[index] : &MISSING;
}

const char *mx_json_key(const MxJson *json) {
    if (!MX_NOT_NULL(json)) return NULL;
    return json->key ? json->key : "";
}

// The value that a read is of, or NULL if it has not this type.
static const MxJson *find(const MxJson *json, const char *key, MxJsonType type) {
    if (key) json = mx_json_get(json, key);
    double number;
    if (json && type == MX_JSON_TYPE_NUMBER && json->type == MX_JSON_TYPE_STRING &&
        mx_text_parse_double(mx_text(json->string), &number))
        mx_error_misuse("the JSON value \"%s\" is read as a number, but is in quotes: %s", mx_json_key(json),
                        json->string);
    return json && json->type == type ? json : NULL;
}

bool mx_json_read_bool(const MxJson *json, const char *key, bool fallback) {
    const MxJson *value = MX_NOT_NULL(json) ? find(json, key, MX_JSON_TYPE_BOOL) : NULL;
    return value ? value->flag : fallback;
}

int64_t mx_json_read_int64(const MxJson *json, const char *key, int64_t fallback) {
    const MxJson *value = MX_NOT_NULL(json) ? find(json, key, MX_JSON_TYPE_NUMBER) : NULL;
    if (!value) return fallback;
    if (value->is_integer) return value->integer;
    return value->real == floor(value->real) && fabs(value->real) < 0x1p63 ? (int64_t)value->real : fallback;
}

int mx_json_read_int(const MxJson *json, const char *key, int fallback) {
    int64_t value = MX_NOT_NULL(json) ? mx_json_read_int64(json, key, fallback) : fallback;
    return value >= INT32_MIN && value <= INT32_MAX ? (int)value : fallback;
}

double mx_json_read_double(const MxJson *json, const char *key, double fallback) {
    const MxJson *value = MX_NOT_NULL(json) ? find(json, key, MX_JSON_TYPE_NUMBER) : NULL;
    if (!value) return fallback;
    return value->is_integer ? (double)value->integer : value->real;
}

float mx_json_read_float(const MxJson *json, const char *key, float fallback) {
    double value = MX_NOT_NULL(json) ? mx_json_read_double(json, key, fallback) : fallback;
    return fabs(value) <= FLT_MAX ? (float)value : fallback;
}

const char *mx_json_read_string(const MxJson *json, const char *key, const char *fallback) {
    const MxJson *value = MX_NOT_NULL(json) ? find(json, key, MX_JSON_TYPE_STRING) : NULL;
    return value ? value->string : fallback;
}

bool mx_json_read_floats(const MxJson *json, const char *key, float *values, int count) {
    const MxJson *array = MX_NOT_NULL(json) ? find(json, key, MX_JSON_TYPE_ARRAY) : NULL;
    if (!array || array->count != count) return false;
    for (int i = 0; i < count; i++)
        if (isnan(mx_json_read_float(&array->items[i], NULL, NAN))) return false;
    for (int i = 0; i < count; i++) values[i] = mx_json_read_float(&array->items[i], NULL, 0);
    return true;
}
