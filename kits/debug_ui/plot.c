#include "state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    PLOT_HEIGHT = 40
};

typedef struct Span {
    float least, most; // the wrong way round if there is no finite value
} Span;

static Span span_of(const float *values, int first, int end) {
    Span span = {INFINITY, -INFINITY};
    for (int i = first; i < end; i++)
        if (isfinite(values[i])) span = (Span){mx_min(span.least, values[i]), mx_max(span.most, values[i])};
    return span;
}

static float height_of(MxRectF area, Span range, float value) {
    double share = range.most != range.least ? ((double)value - range.least) / ((double)range.most - range.least) : 0.5;
    return area.y + area.height * (share > 0 ? 1 - (float)fmin(share, 1) : 1);
}

static void add_line(MxDebugUi *ui, MxVec2 from, MxVec2 to) {
    mxi_debug_add(
        ui,
        (Command){.kind = COMMAND_LINE, .rect = {from.x, from.y, to.x - from.x, to.y - from.y}, .color = BRIGHT_COLOR});
}

// Where several values share a column of pixels, it shows their whole span, so that no spike is lost.
static void trace(MxDebugUi *ui, MxRectF area, const float *values, int count, Span range) {
    int columns = mx_min_int(count, (int)area.width);
    MxVec2 last = {NAN, NAN};
    for (int i = 0; i < columns; i++) {
        Span span = span_of(values, (int)((int64_t)count * i / columns), (int)((int64_t)count * (i + 1) / columns));
        if (span.least > span.most) {
            last.x = NAN;
            continue;
        }
        float x = area.x + area.width * (float)i / (float)mx_max_int(columns - 1, 1);
        MxVec2 low = {x, height_of(area, range, span.least)}, high = {x, height_of(area, range, span.most)};
        if (!isnan(last.x)) add_line(ui, last, low);
        if (high.y != low.y) add_line(ui, low, high);
        last = high;
    }
}

static void plot(MxDebugUi *ui, const char *label, const float *values, int count, Span range) {
    MxRect rect = mxi_debug_labelled_place(ui, label, PLOT_HEIGHT);
    mxi_debug_fill(ui, rect, WELL_COLOR);
    if (count == 0) return;
    trace(ui, mxi_debug_rectf(mx_rect_inflate(rect, -2, -2)), values, count,
          range.least == range.most ? span_of(values, 0, count) : range);
    char last[32];
    snprintf(last, sizeof last, "%.4g", values[count - 1]);
    mxi_debug_write(ui, mx_rect_inflate(rect, -TEXT_INSET, 0), mx_text(last), MX_TEXT_ALIGN_LEFT);
}

void mx_debug_ui_plot(MxDebugUi *ui, const char *label, const float *values, int count, float min, float max) {
    if (!MX_NOT_NULL(ui) || !MX_NOT_NULL(label)) return;
    if (count < 0 || (count > 0 && !values))
        mx_error_misuse("\"%s\" counts %d values but does not give them", label, count);
    else if (mxi_debug_enter(ui, label))
        plot(ui, label, values, count, (Span){min, max});
}

void mx_debug_ui_watch(MxDebugUi *ui, const char *label, float value) {
    Id id = MX_NOT_NULL(ui) && MX_NOT_NULL(label) ? mxi_debug_enter(ui, label) : 0;
    if (!id) return;
    Memory *memory = mxi_debug_memory(ui, id);
    if (memory->value_count == WATCH_LENGTH)
        memmove(memory->values, memory->values + 1, (size_t)--memory->value_count * sizeof value);
    memory->values[memory->value_count++] = value;
    plot(ui, label, memory->values, memory->value_count, (Span){0, 0});
}
