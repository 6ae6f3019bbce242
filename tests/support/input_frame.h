// Feeding an MxInput that has no window.
#ifndef MANX_TESTS_SUPPORT_INPUT_FRAME_H
#define MANX_TESTS_SUPPORT_INPUT_FRAME_H

#include "support/test.h"

#include <manx/input/input.h>

// Takes the snapshot for one Update, a sixtieth of a second on, that sees these script events: one a line.
static inline void test_input_frame(MxInput *input, const char *events) {
    MxText rest = mx_text(events), line;
    while (mx_text_next_line(&rest, &line))
        assert_ok(mx_input_push_line(input, test_format("%.*s", MX_TEXT_ARGS(line))));
    mx_input_update(input, 1.0f / 60);
}

#endif
