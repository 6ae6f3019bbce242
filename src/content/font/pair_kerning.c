// The table is searched in place while text is drawn, and it is big-endian, so this does not use MxByteReader: every
// access goes through u16, which gives zero outside the table.
#include "content/font/pair_kerning.h"

enum {
    KERN_TAG = 0x6B65726E,
    LOOKUP_PAIR = 2,
    LOOKUP_EXTENSION = 9,
    VALUE_X_ADVANCE = 0x4,
    MAX_FEATURES = 4096,
    MAX_SUBTABLES = 256,
};

static size_t u16(MxBytes table, size_t at) {
    return at < table.size && table.size - at >= 2 ? (size_t)table.data[at] << 8 | table.data[at + 1] : 0;
}

static size_t u32(MxBytes table, size_t at) {
    return u16(table, at) << 16 | u16(table, at + 2);
}

static size_t at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

// Among records that follow their count and are sorted by a first glyph, the last that does not start after `glyph`.
// Returns where it is, or 0.
static size_t search(MxBytes table, size_t count_at, size_t record_size, size_t glyph) {
    size_t low = 0, high = u16(table, count_at), records = count_at + 2;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (u16(table, records + middle * record_size) <= glyph) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? records + (low - 1) * record_size : 0;
}

// Ranges are a first glyph, a last glyph and a value.
static size_t find_range(MxBytes table, size_t count_at, size_t glyph) {
    size_t range = search(table, count_at, 6, glyph);
    return range && glyph <= u16(table, range + 2) ? range : 0;
}

static bool find_coverage(MxBytes table, size_t coverage, size_t glyph, size_t *index) {
    if (u16(table, coverage) == 1) {
        size_t found = search(table, coverage + 2, 2, glyph);
        *index = (found - coverage - 4) / 2;
        return found && u16(table, found) == glyph;
    }
    size_t range = find_range(table, coverage + 2, glyph);
    *index = u16(table, range + 4) + glyph - u16(table, range);
    return range != 0;
}

static size_t find_class(MxBytes table, size_t classes, size_t glyph) {
    if (u16(table, classes) == 1) {
        size_t index = glyph - u16(table, classes + 2);
        return index < u16(table, classes + 4) ? u16(table, classes + 6 + 2 * index) : 0;
    }
    size_t range = find_range(table, classes + 2, glyph);
    return range ? u16(table, range + 4) : 0;
}

// A value record has a 16-bit field for each bit of its format.
static size_t value_size(size_t format) {
    size_t size = 0;
    for (; format; format &= format - 1) size += 2;
    return size;
}

// Where the pair's values are in a subtable that lists either glyphs or classes of them; 0 if it does not apply.
static size_t find_values(MxBytes table, size_t subtable, size_t first, size_t second) {
    size_t index;
    if (!find_coverage(table, subtable + u16(table, subtable + 2), first, &index)) return 0;
    size_t size = value_size(u16(table, subtable + 4)) + value_size(u16(table, subtable + 6));
    if (u16(table, subtable) == 1) {
        size_t pair = search(table, subtable + u16(table, subtable + 10 + 2 * index), 2 + size, second);
        return pair && u16(table, pair) == second ? pair + 2 : 0;
    }
    size_t row = find_class(table, subtable + u16(table, subtable + 8), first);
    size_t column = find_class(table, subtable + u16(table, subtable + 10), second);
    size_t rows = u16(table, subtable + 12), columns = u16(table, subtable + 14);
    return row < rows && column < columns ? subtable + 16 + (row * columns + column) * size : 0;
}

// The first subtable that applies decides.
static int apply_lookup(MxBytes table, size_t lookup, size_t first, size_t second) {
    for (size_t i = 0; i < at_most(u16(table, lookup + 4), MAX_SUBTABLES); i++) {
        size_t type = u16(table, lookup), subtable = lookup + u16(table, lookup + 6 + 2 * i);
        if (type == LOOKUP_EXTENSION) {
            type = u16(table, subtable + 2);
            subtable += u32(table, subtable + 4);
        }
        size_t values = type == LOOKUP_PAIR ? find_values(table, subtable, first, second) : 0;
        if (!values) continue;
        size_t format = u16(table, subtable + 4);
        return format & VALUE_X_ADVANCE ? (int16_t)u16(table, values + value_size(format & (VALUE_X_ADVANCE - 1))) : 0;
    }
    return 0;
}

static void add_lookup(MxiPairKerning *kerning, size_t lookup) {
    for (int i = 0; i < kerning->lookup_count; i++) {
        if (kerning->lookups[i] == lookup) return;
    }
    if (kerning->lookup_count < MXI_MAX_KERNING_LOOKUPS) kerning->lookups[kerning->lookup_count++] = lookup;
}

MxiPairKerning mxi_pair_kerning(MxBytes table) {
    MxiPairKerning kerning = {.table = table};
    size_t features = u16(table, 6), lookups = u16(table, 8);
    for (size_t i = 0; i < at_most(u16(table, features), MAX_FEATURES); i++) {
        size_t record = features + 2 + 6 * i, feature = features + u16(table, record + 4);
        if (u32(table, record) != KERN_TAG) continue;
        for (size_t k = 0; k < at_most(u16(table, feature + 2), MXI_MAX_KERNING_LOOKUPS); k++) {
            size_t index = u16(table, feature + 4 + 2 * k);
            if (index < u16(table, lookups)) add_lookup(&kerning, lookups + u16(table, lookups + 2 + 2 * index));
        }
    }
    return kerning;
}

// Scripts often have copies of one another's lookups, and the script is not known here, so they are not added up.
int mxi_pair_kerning_find(const MxiPairKerning *kerning, unsigned first_glyph, unsigned second_glyph) {
    int amount = 0;
    for (int i = 0; i < kerning->lookup_count && amount == 0; i++) {
        amount = apply_lookup(kerning->table, kerning->lookups[i], first_glyph, second_glyph);
    }
    return amount;
}
