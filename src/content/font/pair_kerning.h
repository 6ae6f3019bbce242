// Kerning from an OpenType GPOS table. FreeType reads only the older "kern" table, which most new fonts lack.
#ifndef MANX_SRC_CONTENT_FONT_PAIR_KERNING_H
#define MANX_SRC_CONTENT_FONT_PAIR_KERNING_H

#include <manx/core/bytes.h>

enum {
    MXI_MAX_KERNING_LOOKUPS = 32
};

typedef struct MxiPairKerning {
    MxBytes table;
    size_t lookups[MXI_MAX_KERNING_LOOKUPS]; // where the "kern" feature's lookups are, for every script
    int lookup_count;
} MxiPairKerning;

// `table` must outlive the result. A damaged table gives wrong or no kerning, never an error.
MxiPairKerning mxi_pair_kerning(MxBytes table);

// What to add to the first glyph's advance, in font units.
int mxi_pair_kerning_find(const MxiPairKerning *kerning, unsigned first_glyph, unsigned second_glyph);

#endif
