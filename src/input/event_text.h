// Events as the lines of an input script, without their frame numbers. What is formatted parses to the same event.
#ifndef MANX_SRC_INPUT_EVENT_TEXT_H
#define MANX_SRC_INPUT_EVENT_TEXT_H

#include <manx/input/event.h>
#include <manx/input/text_input.h>

// Room for any valid event, even text in which every character is escaped.
enum {
    MXI_EVENT_LINE_CAPACITY = 2 * MX_TEXT_INPUT_CAPACITY + 64
};

// Whether every field is in range. If not, sets mx_error().
bool mxi_event_check(const MxInputEvent *event);

// Reads and checks an event; a comment may follow it. A text event's string is put in `string`.
bool mxi_event_parse(MxText line, MxInputEvent *event, char string[MX_TEXT_INPUT_CAPACITY]);

// `event` must be valid.
void mxi_event_format(const MxInputEvent *event, char line[MXI_EVENT_LINE_CAPACITY]);

// The pieces of the parser, for a script's other lines. Each takes a word off `rest`, or sets mx_error() to say that
// `what` was expected.
bool mxi_take_word(MxText *rest, const char *what, MxText *word);
bool mxi_take_int(MxText *rest, const char *what, int *value);
bool mxi_take_float(MxText *rest, const char *what, float *value);
bool mxi_take_choice(MxText *rest, const char *yes, const char *no, bool *value);
bool mxi_fail_expected(const char *what, MxText found);

// Whether nothing but a comment is left; and the same, setting mx_error() if more is.
bool mxi_is_line_done(MxText rest);
bool mxi_take_end(MxText rest);

#endif
