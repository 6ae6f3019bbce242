#include "core/posix.h"
#include "support/keep.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FAIL(...) test_fail(__FILE__, __LINE__, __VA_ARGS__)

typedef struct Kept {
    void *object;
    void (*release)(void *object);
    struct Kept *next;
} Kept;

static Kept *kept;
static char temp_folder[4096];
static long temp_owner;

static void release_kept(void) {
    while (kept) {
        Kept *next = kept->next;
        kept->release(kept->object);
        free(kept);
        kept = next;
    }
}

void *test_keep(void *object, void (*release)(void *object)) {
    Kept *entry = malloc(sizeof *entry);
    if (!object || !entry) abort();
    if (!kept) atexit(release_kept);
    *entry = (Kept){object, release, kept};
    kept = entry;
    return object;
}

const char *test_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = malloc(size);
    va_start(arguments, format);
    if (text) vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return test_keep(text, free);
}

const char *test_source_path(const char *relative) {
    return test_format("%s/%s", MANX_SOURCE_DIR, relative);
}

const char *test_shared_path(const char *relative) {
    const char *path = test_format("%s/../shared/%s", MANX_SOURCE_DIR, relative);
    if (access(test_source_path("../shared/conformance"), F_OK) != 0) test_skip_program("../shared is absent");
    return path;
}

// A link is removed, and never followed.
static void remove_tree(const char *path) {
    if (unlink(path) == 0 || rmdir(path) == 0) return;
    DIR *folder = opendir(path);
    if (!folder) return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char inner[PATH_MAX];
        bool fits = snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) < PATH_MAX;
        if (fits && strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) remove_tree(inner);
    }
    closedir(folder);
    rmdir(path);
}

static void remove_temp_folder(void) {
    if (getpid() == temp_owner) remove_tree(temp_folder);
}

const char *test_temp_path(const char *relative) {
    if (!temp_owner) {
        snprintf(temp_folder, sizeof temp_folder, "%s/manx-test-XXXXXX", mxi_temporary_directory());
        if (!mkdtemp(temp_folder)) FAIL("cannot create %s", temp_folder);
        temp_owner = getpid();
        atexit(remove_temp_folder);
    }
    return test_format("%s/%s", temp_folder, relative);
}

const char *test_write_bytes(const char *relative, const void *data, size_t size) {
    const char *path = test_temp_path(relative);
    assert_ok(mx_directory_create(test_format("%.*s", (int)(strrchr(path, '/') - path), path)));
    FILE *file = fopen(path, "wb");
    if (!file || (size > 0 && fwrite(data, 1, size, file) != size) || fclose(file) != 0) FAIL("cannot write %s", path);
    return path;
}

const char *test_write_text(const char *relative, const char *text) {
    return test_write_bytes(relative, text, strlen(text));
}

const char *test_read_text(const char *path) {
    MxBytes bytes;
    assert_ok(mx_file_read(path, INT32_MAX, &bytes));
    const char *text = test_format("%.*s", (int)bytes.size, (const char *)bytes.data);
    mx_bytes_free(&bytes);
    return text;
}

static void release_json(void *json) {
    json_decref(json);
}

json_t *test_parse_json(const char *text) {
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!json) FAIL("not JSON (%s): %.500s", error.text, text);
    return test_keep(json, release_json);
}

json_t *test_read_json(const char *path) {
    return test_parse_json(test_read_text(path));
}

double test_json_number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_number(value)) FAIL("\"%s\" is not a number", key);
    return json_number_value(value);
}

double test_json_element(const json_t *object, const char *key, int index) {
    const json_t *value = json_array_get(json_object_get(object, key), (size_t)index);
    if (!json_is_number(value)) FAIL("\"%s\"[%d] is not a number", key, index);
    return json_number_value(value);
}

const char *test_json_string(const json_t *object, const char *key) {
    const char *value = json_string_value(json_object_get(object, key));
    if (!value) FAIL("\"%s\" is not a string", key);
    return value;
}
