// X and FBX files, text or binary, are all a tree of records that hold numbers and strings. They are parsed to this
// one form first.
#ifndef MANX_SRC_CONTENT_MODEL_SOURCE_RECORDS_H
#define MANX_SRC_CONTENT_MODEL_SOURCE_RECORDS_H

#include "content/model/source/source.h"

enum {
    MXI_RECORD_MAX_DEPTH = 256,
    MXI_RECORD_EXACT_INTEGERS = 2,
};

typedef struct MxiSourceRecord {
    MxText type; // empty for a reference to another of an X file's records
    MxText name; // in an X file
    const double *numbers;
    const MxText *strings;
    int number_count, string_count;
    int64_t integers[MXI_RECORD_EXACT_INTEGERS]; // its first numbers again, since a double cannot hold an FBX id
    struct MxiSourceRecord *parent, *children, *last_child, *next;
    size_t place; // for mxi_source_fail
} MxiSourceRecord;

// The values of the records that are open lie one after another, and are moved out as each is closed.
typedef struct MxiRecordWriter {
    MxiSource *source;
    MxiSourceRecord *current; // at first, the root
    int depth;
    double *numbers;
    MxText *strings;
    int number_count, number_capacity, string_count, string_capacity;
} MxiRecordWriter;

bool mxi_records_begin(MxiRecordWriter *writer, MxiSource *source);
void mxi_records_open(MxiRecordWriter *writer, MxText type, MxText name, size_t place);
void mxi_records_add_number(MxiRecordWriter *writer, double number);
void mxi_records_add_integer(MxiRecordWriter *writer, int64_t number);
void mxi_records_add_string(MxiRecordWriter *writer, MxText string);
void mxi_records_close(MxiRecordWriter *writer, size_t place);

// The root, whose children are the file's records; NULL if the source has failed.
MxiSourceRecord *mxi_records_end(MxiRecordWriter *writer, size_t place);

// A text file's characters, which last until the source is finished. NULL on failure.
const char *mxi_records_decode_text(MxiSource *source, MxBytes bytes);

// Adds a word that is a number. The C libraries' names for infinity and NaN, which exporters do write, count as 0.
bool mxi_records_add_word(MxiRecordWriter *writer, MxText word);

// Expands `packed` into all of `bytes`. If `is_raw`, it has no zlib header and may refer to the `history` bytes that
// lie before.
bool mxi_records_inflate(MxiSource *source, size_t place, MxBytes packed, bool is_raw, uint8_t *bytes, size_t size,
                         size_t history);

// Types are compared ignoring case. Each of these takes a NULL record as an empty one.
bool mxi_record_is(const MxiSourceRecord *record, const char *type);
const MxiSourceRecord *mxi_record_next(MxiSource *source, const MxiSourceRecord *from, const char *type);
const MxiSourceRecord *mxi_record_child(MxiSource *source, const MxiSourceRecord *record, const char *type);
MxText mxi_record_string(const MxiSourceRecord *record, int index);
double mxi_record_number(const MxiSourceRecord *record, int index, double otherwise);

// Zero for what a float cannot hold.
float mxi_number_to_float(double number);
MxVec3 mxi_numbers_to_vec3(const double *numbers);
MxMatrix mxi_numbers_to_matrix(const double *numbers);

// The number as an index below `count`, or else -1.
static inline int mxi_number_to_index(double number, int count) {
    return number >= 0 && number < count ? (int)number : -1;
}

#endif
