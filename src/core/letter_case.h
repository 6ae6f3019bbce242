// File names whose letter case does not matter.
#ifndef MANX_SRC_CORE_LETTER_CASE_H
#define MANX_SRC_CORE_LETTER_CASE_H

#include <manx/core/text.h>

// Lower case for the alphabets whose cases are a fixed distance apart: Latin, Greek and Cyrillic.
uint32_t mxi_fold_case(uint32_t c);

// As strcmp, on the names in lower case. Names that compare equal have the same number of bytes.
int mxi_compare_names(MxText a, MxText b);

#endif
