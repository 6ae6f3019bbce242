#include "content/strings/table.h"

#include <stdlib.h>
#include <string.h>

bool mxi_catalog_add(Catalog *catalog, Translation string) {
    if (!string.text[0]) return true;
    if (catalog->count == MX_STRING_TABLE_MAX_STRINGS)
        return mx_error_set("there are more strings than the limit of %d", MX_STRING_TABLE_MAX_STRINGS);
    if (!MX_ARRAY_RESERVE(catalog->strings, catalog->capacity, catalog->count + 1)) return false;
    catalog->strings[catalog->count++] = string;
    return true;
}

static int compare_keys(const void *first, const void *second) {
    const Translation *a = first, *b = second;
    int order = strcmp(a->key, b->key);
    return order != 0 ? order : a->form - b->form;
}

static int compare_keys_and_lines(const void *a, const void *b) {
    int order = compare_keys(a, b);
    return order != 0 ? order : ((const Translation *)a)->line - ((const Translation *)b)->line;
}

static bool sort_catalog(Catalog *catalog, const char *name) {
    if (catalog->count > 1)
        qsort(catalog->strings, (size_t)catalog->count, sizeof *catalog->strings, compare_keys_and_lines);
    for (int i = 1; i < catalog->count; i++) {
        const Translation *earlier = &catalog->strings[i - 1], *later = earlier + 1;
        if (compare_keys(earlier, later) == 0)
            return mx_error_set_at(name, later->line, "line %d has the same key, \"%s\"", earlier->line, later->key);
    }
    return true;
}

bool mxi_strings_decode(MxStringTable *table, MxBytes file, const char *name, const char *language) {
    if (file.size > MX_STRING_TABLE_MAX_SIZE)
        return mx_error_set_at(name, 0, "the file is beyond the limit of %zu MiB", MX_STRING_TABLE_MAX_SIZE >> 20);
    char *text = mx_text_decode(file, name);
    if (!text) return false;
    MxText extension = mx_text(mx_path_extension(name));
    bool is_po = mx_text_equals_ignore_case(extension, ".po") || mx_text_equals_ignore_case(extension, ".pot");
    table->language = mx_text("");
    bool read = is_po ? mxi_strings_read_po(table, mx_text(text), name)
                      : mxi_strings_read_csv(table, mx_text(text), name, language);
    mx_free(text);
    return read && sort_catalog(&table->chosen, name) && sort_catalog(&table->fallback, name);
}

void mxi_strings_free(MxStringTable *table) {
    mx_free(table->chosen.strings);
    mx_free(table->fallback.strings);
    mx_arena_free(&table->arena);
}

MxStringTable *mx_string_table_decode(MxBytes file, const char *name, const char *language) {
    MxStringTable *table = MX_NOT_NULL(name) && MX_NOT_NULL(language) ? mx_alloc(1, sizeof *table) : NULL;
    if (!table || mxi_strings_decode(table, file, name, language)) return table;
    mx_string_table_destroy(table);
    return NULL;
}

void mx_string_table_destroy(MxStringTable *table) {
    if (table) mxi_strings_free(table);
    mx_free(table);
}

const char *mx_string_table_language(const MxStringTable *table) {
    return MX_NOT_NULL(table) ? table->language.data : NULL;
}

static const char *find(const Catalog *catalog, const char *key, int form) {
    Translation wanted = {.key = key, .form = form};
    const Translation *found =
        catalog->count > 0 ? bsearch(&wanted, catalog->strings, (size_t)catalog->count, sizeof wanted, compare_keys)
                           : NULL;
    return found ? found->text : NULL;
}

static const char *without_context(const char *key) {
    const char *end = strchr(key, '\004');
    return end ? end + 1 : key;
}

const char *mx_string_table_get(const MxStringTable *table, const char *key) {
    if (!MX_NOT_NULL(table) || !MX_NOT_NULL(key)) return NULL;
    const char *text = find(&table->chosen, key, 0);
    if (!text) text = find(&table->fallback, key, 0);
    return text ? text : without_context(key);
}

const char *mx_string_table_get_plural(const MxStringTable *table, const char *key, const char *plural, int count) {
    if (!MX_NOT_NULL(table) || !MX_NOT_NULL(key) || !MX_NOT_NULL(plural)) return NULL;
    const char *text = find(&table->chosen, key, mxi_catalog_plural_form(&table->chosen, count));
    if (!text) text = find(&table->fallback, key, mxi_catalog_plural_form(&table->fallback, count));
    return text ? text : count == 1 || count == -1 ? without_context(key) : plural;
}
