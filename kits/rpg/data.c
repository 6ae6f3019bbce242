// The file format of records.
#include "definitions.h"
#include "name.h"

#include <manx/content/content_manager.h>
#include <manx/core/error.h>
#include <manx/core/line_reader.h>
#include <manx/core/memory.h>
#include <manx/core/sort.h>

#include <stdlib.h>
#include <string.h>

typedef struct RecordReader {
    MxRpgData *data;
    const char *path;
    int line;
    MxRpgRecord *record; // the open one
    MxRpgField fields[MX_RPG_MAX_FIELDS];
} RecordReader;

static const char *keep_name(RecordReader *reader, MxText text, const char *what) {
    Name name;
    return mxi_name_parse(text, what, &name) ? mx_arena_copy_text(&reader->data->arena, mx_text(name.string)) : NULL;
}

static bool close_record(RecordReader *reader) {
    MxRpgRecord *record = reader->record;
    if (!record) return true;
    MxRpgField *fields = mx_arena_alloc(&reader->data->arena, (size_t)record->field_count + 1, sizeof *fields);
    if (fields) record->fields = memcpy(fields, reader->fields, (size_t)record->field_count * sizeof *fields);
    return fields != NULL;
}

static bool open_record(RecordReader *reader, MxText line) {
    MxRpgData *data = reader->data;
    MxText inside, after, kind = {0};
    if (!mx_text_split(mxi_text_after(line, 1), ']', &inside, &after)) return mx_error_set("the [ has no ]");
    after = mx_text_trim(after);
    if (after.size > 0 && after.data[0] != '#') return mx_error_set("nothing may follow [kind id] on its line");
    if (data->count == MX_RPG_MAX_RECORDS) return mx_error_set("more records than the limit of %d", MX_RPG_MAX_RECORDS);
    if (!close_record(reader) || !MX_ARRAY_RESERVE(data->entries, data->capacity, data->count + 1)) return false;
    MxRpgRecord *record = reader->record = &data->entries[data->count++].record;
    *record = (MxRpgRecord){.file = reader->path, .line = reader->line, .fields = reader->fields};
    mx_text_next_word(&inside, &kind);
    record->kind = keep_name(reader, kind, "kind in [kind id]");
    record->id = record->kind ? keep_name(reader, inside, "id in [kind id]") : NULL;
    return record->id != NULL;
}

// Quotes around a value are not part of it, and are the way to keep spaces at its ends.
static MxText unquoted(MxText value) {
    bool is_quoted = value.size >= 2 && value.data[0] == '"' &&
                     memchr(value.data + 1, '"', value.size - 1) == value.data + value.size - 1;
    return is_quoted ? (MxText){value.data + 1, value.size - 2} : value;
}

static bool add_field(RecordReader *reader, MxText line) {
    MxRpgRecord *record = reader->record;
    MxText key, value;
    if (!mx_text_split(line, '=', &key, &value)) return mx_error_set("expected \"key = value\" or \"[kind id]\"");
    if (!record) return mx_error_set("expected \"[kind id]\" before the first key");
    if (record->field_count == MX_RPG_MAX_FIELDS)
        return mx_error_set("more keys than the limit of %d", MX_RPG_MAX_FIELDS);
    MxRpgField field = {.key = keep_name(reader, key, "key"), .line = reader->line};
    if (!field.key) return false;
    const MxRpgField *earlier = mxi_rpg_record_field(record, field.key);
    if (earlier) return mx_error_set("\"%s\" is already given on line %d", field.key, earlier->line);
    field.value = mx_arena_copy_text(&reader->data->arena, unquoted(mx_text_trim(value)));
    reader->fields[record->field_count++] = field;
    return field.value != NULL;
}

static bool read_file(MxRpgData *data, MxRpgFile file) {
    RecordReader reader = {.data = data, .path = mx_arena_copy_text(&data->arena, mx_text(file.path))};
    if (!reader.path) return false;
    MxLineReader lines =
        mx_line_reader_open(file.bytes, reader.path, MX_RPG_MAX_FILE_SIZE, MX_LINE_COMMENTS_WHOLE_LINE);
    for (MxText line; mx_line_reader_next(&lines, &line);) {
        reader.line = lines.number;
        if (!(line.data[0] == '[' ? open_record(&reader, line) : add_field(&reader, line)))
            mx_line_reader_fail(&lines, "%s", mx_error());
    }
    return mx_line_reader_close(&lines) && close_record(&reader);
}

static int compare_entries(const void *a, const void *b) {
    const MxRpgRecord *first = &(*(Entry *const *)a)->record, *second = &(*(Entry *const *)b)->record;
    int order = strcmp(first->kind, second->kind);
    return order ? order : strcmp(first->id, second->id);
}

static bool index_entries(MxRpgData *data) {
    data->sorted = mx_arena_alloc(&data->arena, (size_t)data->count + 1, sizeof(void *));
    if (!data->sorted) return false;
    for (int i = 0; i < data->count; i++) data->sorted[i] = &data->entries[i];
    mx_sort(data->sorted, data->count, sizeof(void *), compare_entries);
    for (int i = 1; i < data->count; i++) {
        if (compare_entries(&data->sorted[i - 1], &data->sorted[i]) != 0) continue;
        int later = data->sorted[i] > data->sorted[i - 1];
        const MxRpgRecord *first = &data->sorted[i - later]->record, *again = &data->sorted[i - !later]->record;
        return mx_error_set_at(again->file, again->line, "[%s %s] is already defined at %s:%d", again->kind, again->id,
                               first->file, first->line);
    }
    return true;
}

MxRpgData *mx_rpg_data_decode(const MxRpgFile *files, int count) {
    MxRpgData *data = mx_alloc(1, sizeof *data);
    bool ok = data != NULL;
    for (int i = 0; ok && i < count; i++) ok = read_file(data, files[i]);
    if (ok && index_entries(data) && mxi_rpg_data_define(data)) return data;
    mx_rpg_data_destroy(data);
    return NULL;
}

MxRpgData *mx_rpg_data_load(const MxContentManager *content, const char *const *names) {
    if (!MX_NOT_NULL(content) || !MX_NOT_NULL(names)) return NULL;
    int count = 0;
    while (names && names[count]) count++;
    MxRpgFile *files = mx_alloc((size_t)count, sizeof *files);
    bool ok = files != NULL;
    for (int i = 0; ok && i < count; i++) {
        files[i].path = names[i];
        ok = mx_content_read_file(content, names[i], &files[i].bytes);
    }
    MxRpgData *data = ok ? mx_rpg_data_decode(files, count) : NULL;
    for (int i = 0; files && i < count; i++) mx_bytes_free(&files[i].bytes);
    mx_free(files);
    return data;
}

void mx_rpg_data_destroy(MxRpgData *data) {
    if (!data) return;
    mx_arena_free(&data->arena);
    mx_free(data->entries);
    mx_free(data);
}

int mx_rpg_data_record_count(const MxRpgData *data) {
    return data ? data->count : 0;
}

const MxRpgRecord *mx_rpg_data_record_at(const MxRpgData *data, int index) {
    return index >= 0 && index < mx_rpg_data_record_count(data) ? &data->entries[index].record : NULL;
}

static const Entry *find_entry(const MxRpgData *data, const char *kind, MxText id) {
    Name kind_name, id_name;
    if (!data || !mxi_name_fold(mx_text(kind), &kind_name) || !mxi_name_fold(id, &id_name)) return NULL;
    Entry wanted = {.record = {.kind = kind_name.string, .id = id_name.string}}, *key = &wanted;
    Entry **found = bsearch(&key, data->sorted, (size_t)data->count, sizeof(void *), compare_entries);
    return found ? *found : NULL;
}

const MxRpgRecord *mx_rpg_data_record(const MxRpgData *data, const char *kind, const char *id) {
    if (!MX_NOT_NULL(kind) || !MX_NOT_NULL(id)) return NULL;
    const Entry *entry = find_entry(data, kind, mx_text(id));
    return entry ? &entry->record : NULL;
}

const void *mxi_rpg_data_definition(const MxRpgData *data, const char *kind, MxText id) {
    const Entry *entry = find_entry(data, kind, id);
    return entry ? entry->definition : NULL;
}

const MxRpgField *mxi_rpg_record_field(const MxRpgRecord *record, const char *key) {
    Name name;
    if (!record || !mxi_name_fold(mx_text(key), &name)) return NULL;
    for (int i = 0; i < record->field_count; i++) {
        if (strcmp(record->fields[i].key, name.string) == 0) return &record->fields[i];
    }
    return NULL;
}

const char *mx_rpg_record_string(const MxRpgRecord *record, const char *key, const char *fallback) {
    if (!MX_NOT_NULL(key)) return fallback;
    const MxRpgField *field = mxi_rpg_record_field(record, key);
    return field ? field->value : fallback;
}

bool mx_rpg_record_int(const MxRpgRecord *record, const char *key, int min, int max, int *value) {
    if (!MX_NOT_NULL(key)) return false;
    const MxRpgField *field = mxi_rpg_record_field(record, key);
    int number;
    if (!field) return true;
    if (!mx_text_parse_int(mx_text(field->value), &number) || number < min || number > max) {
        return mx_error_set_at(record->file, field->line, "%s is \"%s\", but should be a whole number from %d to %d",
                               field->key, field->value, min, max);
    }
    *value = number;
    return true;
}

bool mx_rpg_record_float(const MxRpgRecord *record, const char *key, float min, float max, float *value) {
    if (!MX_NOT_NULL(key)) return false;
    const MxRpgField *field = mxi_rpg_record_field(record, key);
    float number;
    if (!field) return true;
    if (!mx_text_parse_float(mx_text(field->value), &number) || number < min || number > max) {
        return mx_error_set_at(record->file, field->line,
                               "%s is \"%s\", but should be a number from %s to %s, such as 1.5", field->key,
                               field->value, mx_format_float(min).string, mx_format_float(max).string);
    }
    *value = number;
    return true;
}
