#include "content/model/source/records.h"

#include <manx/core/memory.h>

#include "content/files/inflate.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <string.h>

bool mxi_records_begin(MxiRecordWriter *writer, MxiSource *source) {
    *writer = (MxiRecordWriter){.source = source, .current = mxi_source_scratch(source, 1, sizeof(MxiSourceRecord))};
    return writer->current != NULL;
}

void mxi_records_open(MxiRecordWriter *writer, MxText type, MxText name, size_t place) {
    if (writer->depth == MXI_RECORD_MAX_DEPTH) {
        mxi_source_fail(writer->source, place, "records are nested beyond the limit of %d", MXI_RECORD_MAX_DEPTH);
    }
    MxiSourceRecord *record = mxi_source_scratch(writer->source, 1, sizeof *record), *parent = writer->current;
    if (!record) return;
    *record = (MxiSourceRecord){.type = type, .name = name, .parent = parent, .place = place};
    *(parent->last_child ? &parent->last_child->next : &parent->children) = record;
    writer->current = parent->last_child = record;
    writer->depth++;
}

void mxi_records_add_number(MxiRecordWriter *writer, double number) {
    if (writer->number_count == writer->number_capacity &&
        !MXI_SOURCE_RESERVE(writer->source, writer->numbers, writer->number_capacity, writer->number_count + 1)) {
        return;
    }
    writer->numbers[writer->number_count++] = isfinite(number) ? number : 0;
    writer->current->number_count++;
}

void mxi_records_add_integer(MxiRecordWriter *writer, int64_t number) {
    MxiSourceRecord *record = writer->current;
    if (record->number_count < MXI_RECORD_EXACT_INTEGERS) record->integers[record->number_count] = number;
    mxi_records_add_number(writer, (double)number);
}

void mxi_records_add_string(MxiRecordWriter *writer, MxText string) {
    if (!MXI_SOURCE_RESERVE(writer->source, writer->strings, writer->string_capacity, writer->string_count + 1)) return;
    writer->strings[writer->string_count++] = string;
    writer->current->string_count++;
}

static const void *pop(MxiSource *source, const void *stack, int *stack_count, int count, size_t size) {
    void *items = count > 0 ? mxi_source_scratch(source, (size_t)count, size) : NULL;
    *stack_count -= count;
    return items ? memcpy(items, (const uint8_t *)stack + (size_t)*stack_count * size, (size_t)count * size) : NULL;
}

void mxi_records_close(MxiRecordWriter *writer, size_t place) {
    MxiSource *source = writer->source;
    if (writer->depth == 0) mxi_source_fail(source, place, "a closing brace has no opening one");
    if (source->failed) return;
    MxiSourceRecord *record = writer->current;
    record->numbers = pop(source, writer->numbers, &writer->number_count, record->number_count, sizeof(double));
    record->strings = pop(source, writer->strings, &writer->string_count, record->string_count, sizeof(MxText));
    writer->current = record->parent;
    writer->depth--;
}

MxiSourceRecord *mxi_records_end(MxiRecordWriter *writer, size_t place) {
    if (writer->depth > 0) {
        mxi_source_fail(writer->source, place, "the file ends inside %.*s", MX_TEXT_ARGS(writer->current->type));
    }
    mx_free(writer->numbers);
    mx_free(writer->strings);
    if (writer->source->failed) return NULL;
    writer->current->number_count = writer->current->string_count = 0;
    return writer->current;
}

// Exporters write in the artist's code page, which no file names. Such bytes are left as they are until a name is
// copied.
const char *mxi_records_decode_text(MxiSource *source, MxBytes bytes) {
    source->is_text = true;
    char *decoded = NULL;
    if (mx_bytes_starts_with(bytes, "\xEF\xBB\xBF") || mx_bytes_starts_with(bytes, "\xFF\xFE") ||
        mx_bytes_starts_with(bytes, "\xFE\xFF")) {
        decoded = mx_text_decode(bytes, source->path);
        source->failed |= !decoded;
        bytes = mx_bytes(decoded, decoded ? strlen(decoded) : 0);
    }
    if (bytes.size > 0 && memchr(bytes.data, 0, bytes.size))
        mxi_source_fail(source, 0, "not a text file: it has a zero byte");
    char *kept = mxi_source_scratch(source, bytes.size + 1, 1);
    if (kept && bytes.size > 0) memcpy(kept, bytes.data, bytes.size);
    mx_free(decoded);
    return kept;
}

static bool is_not_finite(MxText word) {
    if (word.size > 0 && (word.data[0] == '-' || word.data[0] == '+')) word = (MxText){word.data + 1, word.size - 1};
    MxText start = {word.data, word.size < 3 ? word.size : 3};
    return mx_text_equals(start, "1.#") || mx_text_equals_ignore_case(word, "nan") ||
           mx_text_equals_ignore_case(word, "inf") || mx_text_equals_ignore_case(word, "nan(ind)");
}

bool mxi_records_add_word(MxiRecordWriter *writer, MxText word) {
    int64_t integer;
    double number = 0;
    if (!memchr(word.data, '.', word.size) && mx_text_parse_int64(word, &integer)) {
        mxi_records_add_integer(writer, integer);
    } else if (mx_text_parse_double(word, &number) || is_not_finite(word)) {
        mxi_records_add_number(writer, number);
    } else {
        return false;
    }
    return true;
}

bool mxi_records_inflate(MxiSource *source, size_t place, MxBytes packed, bool is_raw, uint8_t *bytes, size_t size,
                         size_t history) {
    if (size >= UINT_MAX) return mxi_source_fail(source, place, "compressed data is too large");
    z_stream stream = mxi_inflate_stream();
    stream.next_in = (Bytef *)packed.data, stream.avail_in = (uInt)packed.size;
    stream.next_out = bytes, stream.avail_out = (uInt)size;
    int status = inflateInit2(&stream, is_raw ? -MAX_WBITS : MAX_WBITS);
    if (history > 1u << MAX_WBITS) history = 1u << MAX_WBITS;
    if (status == Z_OK && history > 0) status = inflateSetDictionary(&stream, bytes - history, (uInt)history);
    if (status == Z_OK) status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) return mxi_source_fail(source, 0, "out of memory");
    // Some writers leave each of an X file's blocks unfinished, so a full output is enough.
    return (status != Z_DATA_ERROR && stream.avail_out == 0) ||
           mxi_source_fail(source, place, "compressed data does not expand to the %zu bytes that it declares", size);
}

bool mxi_record_is(const MxiSourceRecord *record, const char *type) {
    return record && mx_text_equals_ignore_case(record->type, type);
}

const MxiSourceRecord *mxi_record_next(MxiSource *source, const MxiSourceRecord *from, const char *type) {
    size_t size = strlen(type), steps = 1;
    for (; from && (from->type.size != size || !mxi_record_is(from, type)); from = from->next) steps++;
    return mxi_source_spend(source, steps) ? from : NULL;
}

const MxiSourceRecord *mxi_record_child(MxiSource *source, const MxiSourceRecord *record, const char *type) {
    return mxi_record_next(source, record ? record->children : NULL, type);
}

MxText mxi_record_string(const MxiSourceRecord *record, int index) {
    return record && index >= 0 && index < record->string_count ? record->strings[index] : mx_text("");
}

double mxi_record_number(const MxiSourceRecord *record, int index, double otherwise) {
    return record && index >= 0 && index < record->number_count ? record->numbers[index] : otherwise;
}

float mxi_number_to_float(double number) {
    return fabs(number) <= FLT_MAX ? (float)number : 0;
}

MxVec3 mxi_numbers_to_vec3(const double *numbers) {
    return mx_vec3(mxi_number_to_float(numbers[0]), mxi_number_to_float(numbers[1]), mxi_number_to_float(numbers[2]));
}

MxMatrix mxi_numbers_to_matrix(const double *numbers) {
    MxVec4 rows[4];
    for (size_t i = 0; i < 4; i++) {
        rows[i] = mx_vec4_from_vec3(mxi_numbers_to_vec3(numbers + 4 * i), mxi_number_to_float(numbers[4 * i + 3]));
    }
    return mx_matrix_from_rows(rows[0], rows[1], rows[2], rows[3]);
}
