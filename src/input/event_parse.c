#include "input/event_text.h"

#include <manx/core/error.h>

#include <stdio.h>

enum {
    LONGEST_QUOTED_WORD = 40
};

static bool is(MxText word, const char *name) {
    return mx_text_equals_ignore_case(word, name);
}

// The next word before any comment; empty if there is none.
static MxText next_word(MxText *rest) {
    MxText word = {"", 0};
    if (mx_text_next_word(rest, &word) && mx_text_split(word, '#', &word, NULL)) rest->size = 0;
    return word;
}

bool mxi_fail_expected(const char *what, MxText found) {
    if (found.size == 0) return mx_error_set("expected %s, but the line ends", what);
    MxText after = found;
    uint32_t codepoint;
    for (int i = 0; i < LONGEST_QUOTED_WORD; i++) mx_text_next_codepoint(&after, &codepoint);
    return mx_error_set("expected %s, not \"%.*s%s\"", what, (int)(found.size - after.size), found.data,
                        after.size ? "..." : "");
}

bool mxi_take_word(MxText *rest, const char *what, MxText *word) {
    *word = next_word(rest);
    return word->size > 0 || mxi_fail_expected(what, *word);
}

bool mxi_take_int(MxText *rest, const char *what, int *value) {
    MxText word = next_word(rest);
    return mx_text_parse_int(word, value) || mxi_fail_expected(what, word);
}

bool mxi_take_float(MxText *rest, const char *what, float *value) {
    MxText word = next_word(rest);
    return mx_text_parse_float(word, value) || mxi_fail_expected(what, word);
}

bool mxi_take_choice(MxText *rest, const char *yes, const char *no, bool *value) {
    MxText word = next_word(rest);
    *value = is(word, yes);
    if (*value || is(word, no)) return true;
    char what[64];
    snprintf(what, sizeof what, "\"%s\" or \"%s\"", yes, no);
    return mxi_fail_expected(what, word);
}

bool mxi_is_line_done(MxText rest) {
    return next_word(&rest).size == 0;
}

bool mxi_take_end(MxText rest) {
    MxText word = next_word(&rest);
    return word.size == 0 || mxi_fail_expected("the end of the line", word);
}

// Takes the next word only if it is `name`.
static bool take_if(MxText *rest, const char *name) {
    MxText after = *rest;
    if (!is(next_word(&after), name)) return false;
    *rest = after;
    return true;
}

static bool take_key(MxText *rest, MxKey *key) {
    MxText word = next_word(rest);
    *key = mx_key_from_name(word);
    return *key != MX_KEY_NONE || mxi_fail_expected("XNA's name for a key, such as W, Space or LeftShift", word);
}

static bool take_vector(MxText *rest, MxVec2 *vector) {
    return mxi_take_float(rest, "x in pixels", &vector->x) && mxi_take_float(rest, "y in pixels", &vector->y);
}

static bool parse_key(MxText *rest, MxInputEvent *event) {
    if (!take_key(rest, &event->key)) return false;
    event->type = take_if(rest, "repeat") ? MX_INPUT_EVENT_TYPE_KEY_REPEAT : MX_INPUT_EVENT_TYPE_KEY;
    return event->type == MX_INPUT_EVENT_TYPE_KEY_REPEAT || mxi_take_choice(rest, "down", "up", &event->down);
}

static bool parse_mouse(MxText *rest, MxInputEvent *event) {
    MxText word = next_word(rest);
    if (is(word, "move") || is(word, "position")) {
        event->type = is(word, "move") ? MX_INPUT_EVENT_TYPE_MOUSE_MOVE : MX_INPUT_EVENT_TYPE_MOUSE_POSITION;
        return take_vector(rest, &event->vector);
    }
    event->type = MX_INPUT_EVENT_TYPE_MOUSE_BUTTON;
    if (!mx_mouse_button_from_name(word, &event->mouse_button))
        return mxi_fail_expected("move, position, left, middle, right, x1 or x2", word);
    return mxi_take_choice(rest, "down", "up", &event->down);
}

static bool parse_wheel(MxText *rest, MxInputEvent *event) {
    const char *what = "a whole number (120 is a notch)";
    event->type = MX_INPUT_EVENT_TYPE_MOUSE_WHEEL;
    return mxi_take_int(rest, what, &event->wheel.vertical) &&
           (mxi_is_line_done(*rest) || mxi_take_int(rest, what, &event->wheel.horizontal));
}

static bool take_capabilities(MxText *rest, MxGamePadCapabilities *capabilities) {
    int type = 0;
    int buttons = 0;
    if (mxi_is_line_done(*rest)) return true;
    if (!mxi_take_int(rest, "the number of the pad's type", &type) ||
        !mxi_take_int(rest, "the sum of the pad's buttons", &buttons))
        return false;
    *capabilities = (MxGamePadCapabilities){(MxGamePadType)type, (uint32_t)buttons, take_if(rest, "vibration")};
    return true;
}

static bool parse_pad(MxText *rest, MxInputEvent *event) {
    if (!mxi_take_int(rest, "the pad's number, from 0 to 3", &event->index)) return false;
    MxText word = next_word(rest);
    if (is(word, "connect") || is(word, "disconnect")) {
        event->type = is(word, "connect") ? MX_INPUT_EVENT_TYPE_PAD_CONNECT : MX_INPUT_EVENT_TYPE_PAD_DISCONNECT;
        return event->type == MX_INPUT_EVENT_TYPE_PAD_DISCONNECT || take_capabilities(rest, &event->capabilities);
    }

    // A trigger is both a button and an axis.
    MxText after = *rest;
    MxButton button = mx_button_from_name(word);
    bool is_press = button != MX_BUTTON_NONE && (take_if(&after, "down") || take_if(&after, "up"));
    if (!is_press && mx_game_pad_axis_from_name(word, &event->axis.axis)) {
        event->type = MX_INPUT_EVENT_TYPE_PAD_AXIS;
        return mxi_take_float(rest, "the axis's value", &event->axis.value);
    }
    if (button == MX_BUTTON_NONE)
        return mxi_fail_expected("connect, disconnect, a button such as A or DPadUp, or an axis such as LeftX", word);
    event->type = MX_INPUT_EVENT_TYPE_PAD_BUTTON;
    event->button = button;
    return mxi_take_choice(rest, "down", "up", &event->down);
}

static bool parse_touch(MxText *rest, MxInputEvent *event) {
    if (!mxi_take_int(rest, "a number for the finger", &event->index)) return false;
    MxText word = next_word(rest);
    if (is(word, "down") || is(word, "move")) {
        event->type = is(word, "down") ? MX_INPUT_EVENT_TYPE_TOUCH_DOWN : MX_INPUT_EVENT_TYPE_TOUCH_MOVE;
        return take_vector(rest, &event->vector);
    }
    event->type = is(word, "up") ? MX_INPUT_EVENT_TYPE_TOUCH_UP : MX_INPUT_EVENT_TYPE_TOUCH_CANCEL;
    return is(word, "up") || is(word, "cancel") || mxi_fail_expected("down, move, up or cancel", word);
}

// Text between double quotes, in which a backslash makes the next character ordinary.
static bool take_string(MxText *rest, char string[MX_TEXT_INPUT_CAPACITY]) {
    MxText text = mx_text_trim(*rest);
    if (text.size == 0 || text.data[0] != '"') return mxi_fail_expected("text in double quotes", next_word(rest));
    size_t size = 0;
    for (size_t i = 1; i < text.size; i++) {
        if (text.data[i] == '"') {
            string[size] = '\0';
            *rest = (MxText){text.data + i + 1, text.size - i - 1};
            return true;
        }
        if (text.data[i] == '\\' && i + 1 < text.size) {
            i++;
            if (text.data[i] != '"' && text.data[i] != '\\')
                return mx_error_set("a backslash in text must come before a quote or another backslash");
        }
        if (size == MX_TEXT_INPUT_CAPACITY - 1)
            return mx_error_set("text is limited to %d bytes in one event", MX_TEXT_INPUT_CAPACITY - 1);
        string[size++] = text.data[i];
    }
    return mx_error_set("the text has no closing quote");
}

static bool parse_text(MxText *rest, MxInputEventType type, MxInputEvent *event, char string[MX_TEXT_INPUT_CAPACITY]) {
    event->type = type;
    event->text.string = string;
    if (!take_string(rest, string)) return false;
    if (type != MX_INPUT_EVENT_TYPE_COMPOSITION || mxi_is_line_done(*rest)) return true;
    return mxi_take_int(rest, "the cursor's place", &event->text.cursor) &&
           (mxi_is_line_done(*rest) || mxi_take_int(rest, "the selection's length", &event->text.selection));
}

static bool parse_any(MxText *rest, MxInputEvent *event, char string[MX_TEXT_INPUT_CAPACITY]) {
    MxText word = next_word(rest);
    if (is(word, "key")) return parse_key(rest, event);
    if (is(word, "mouse")) return parse_mouse(rest, event);
    if (is(word, "wheel")) return parse_wheel(rest, event);
    if (is(word, "pad")) return parse_pad(rest, event);
    if (is(word, "touch")) return parse_touch(rest, event);
    if (is(word, "text")) return parse_text(rest, MX_INPUT_EVENT_TYPE_TEXT, event, string);
    if (is(word, "compose")) return parse_text(rest, MX_INPUT_EVENT_TYPE_COMPOSITION, event, string);
    if (is(word, "drop")) return parse_text(rest, MX_INPUT_EVENT_TYPE_DROP_FILE, event, string);
    if (is(word, "layout")) {
        event->type = MX_INPUT_EVENT_TYPE_KEY_LAYOUT;
        return take_key(rest, &event->layout.physical_key) && take_key(rest, &event->layout.label);
    }
    if (is(word, "touchscreen")) {
        event->type = MX_INPUT_EVENT_TYPE_TOUCH_SCREEN;
        return mxi_take_choice(rest, "on", "off", &event->down);
    }
    if (is(word, "close")) {
        event->type = MX_INPUT_EVENT_TYPE_CLOSE;
        return true;
    }
    if (is(word, "focus")) {
        event->type = MX_INPUT_EVENT_TYPE_FOCUS;
        return mxi_take_choice(rest, "gained", "lost", &event->down);
    }
    return mxi_fail_expected("an event, such as key, mouse, wheel, pad, touch or text", word);
}

bool mxi_event_parse(MxText line, MxInputEvent *event, char string[MX_TEXT_INPUT_CAPACITY]) {
    *event = (MxInputEvent){.text = {0}};
    return parse_any(&line, event, string) && mxi_take_end(line) && mxi_event_check(event);
}
