// In place of shaping.c where there is no HarfBuzz or FriBidi: each character is one glyph, from left to right.
#include "layout.h"

#include <manx/core/log.h>

bool mx_scalable_font_can_shape(void) {
    return false;
}

bool mxi_is_mark(uint32_t code) {
    return code >= 0x300 && code <= 0x36F;
}

bool mxi_is_right_to_left(MxText paragraph) {
    (void)paragraph;
    return false;
}

bool mxi_classify(Layout *layout, bool is_right_to_left) {
    (void)layout, (void)is_right_to_left;
    return true;
}

// Hebrew, Arabic, and the scripts of South and South-East Asia.
static bool needs_shaping(uint32_t code) {
    return (code >= 0x590 && code <= 0x109F) || (code >= 0x1780 && code <= 0x18AF);
}

bool mxi_shape(Layout *layout, Face *face, Run run) {
    for (int i = run.start; i < run.end && !face->has_warned; i++) {
        if (!needs_shaping(layout->codes[i])) continue;
        mx_log(MX_LOG_LEVEL_WARNING, "%s: the script of U+%04X needs HarfBuzz and FriBidi, which this build lacks",
               face->name, (unsigned)layout->codes[i]);
        face->has_warned = true;
    }
    return mxi_layout_add_plain_run(layout, run);
}

void mxi_shaping_close(Face *face) {
    (void)face;
}
