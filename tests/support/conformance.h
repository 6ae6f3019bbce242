// What a test of outside data prints, so that scripts/check_conformance.py can tell that it left no case out.
#ifndef MANX_TESTS_SUPPORT_CONFORMANCE_H
#define MANX_TESTS_SUPPORT_CONFORMANCE_H

#include "support/test.h"

// Says that `count` cases of `set` were checked. The script knows how to count each set for itself.
static inline void test_report_cases(const char *set, int count) {
    print_message("conformance: %s: %d cases\n", set, count);
    assert_true(count > 0);
}

#endif
