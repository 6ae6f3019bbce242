// What the readers of XACT's three built files share.
#ifndef MANX_KITS_XACT_BINARY_H
#define MANX_KITS_XACT_BINARY_H

#include "data.h"

enum {
    BANK_NAME_SIZE = 64,
    NAME_INDEX_SIZE = 6, // the offset of a name, and the next with its hash
};

typedef struct Binary {
    MxByteReader in;
    MxArena *arena;
    int version;
    size_t unclaimed; // bytes that no record has yet. Records that overlap would otherwise multiply the memory needed
} Binary;

// A reader just after the 16-bit version. It has failed if the file is of another kind or version.
Binary mxi_xact_open(MxBytes bytes, const char *name, MxArena *arena, MxXactFileKind kind);

bool mxi_xact_claim(Binary *file, size_t size);

// Memory for `count` items of `size` bytes, whose records of at least `record_size` come next. NULL on failure.
void *mxi_xact_items(Binary *file, int count, size_t record_size, size_t size);

float mxi_xact_read_number(Binary *file);
float mxi_xact_read_volume(Binary *file);
Limit mxi_xact_read_limit(Binary *file);

// These give "" on failure. The second moves the reader.
const char *mxi_xact_read_bank_name(Binary *file);
const char *mxi_xact_read_listed_name(Binary *file, uint32_t list, int index);

#endif
