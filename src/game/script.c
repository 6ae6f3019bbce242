#include "game/script.h"

#include "input/clipboard.h"
#include "input/event_text.h"

#include <manx/core/error.h>
#include <manx/core/file.h>
#include <manx/core/line_reader.h>
#include <manx/core/memory.h>
#include <manx/platform/window.h>

#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    MxiScript *script;
    MxiCue cue; // of the line being read
    bool has_end;
    bool is_sorted;
} Reader;

static bool add_cue(Reader *reader, MxiCueType type) {
    MxiScript *script = reader->script;
    if (script->count == MXI_SCRIPT_MAX_CUES)
        return mx_error_set("a script is limited to %d events", MXI_SCRIPT_MAX_CUES);
    if (!MX_ARRAY_RESERVE(script->cues, script->capacity, script->count + 1)) return false;
    reader->cue.type = type;
    if (script->count > 0 && reader->cue.frame < script->cues[script->count - 1].frame) reader->is_sorted = false;
    script->cues[script->count++] = reader->cue;
    if (!reader->has_end && reader->cue.frame >= script->length) script->length = reader->cue.frame + 1;
    return true;
}

static bool read_input(Reader *reader, MxText line) {
    char string[MX_TEXT_INPUT_CAPACITY];
    MxInputEvent *event = &reader->cue.event;
    if (!mxi_event_parse(line, event, string)) return false;
    if (event->type == MX_INPUT_EVENT_TYPE_TEXT || event->type == MX_INPUT_EVENT_TYPE_COMPOSITION ||
        event->type == MX_INPUT_EVENT_TYPE_DROP_FILE) {
        event->text.string = mx_arena_copy_text(&reader->script->strings, mx_text(string));
        if (!event->text.string) return false;
    }
    return add_cue(reader, MXI_CUE_INPUT);
}

static bool take_size(MxText *rest, int *width, int *height) {
    if (!mxi_take_int(rest, "a width in pixels", width) || !mxi_take_int(rest, "a height in pixels", height))
        return false;
    return (*width >= 1 && *height >= 1 && *width <= MX_WINDOW_MAX_SIZE && *height <= MX_WINDOW_MAX_SIZE) ||
           mx_error_set("a width or height must be from 1 to %d", MX_WINDOW_MAX_SIZE);
}

// A decimal or a ratio such as 1/30, from 0 to `most`; or `unset_word`.
static bool take_number(MxText *rest, const char *what, const char *unset_word, double most, double *number) {
    MxText word;
    if (!mxi_take_word(rest, what, &word)) return false;
    *number = MXI_CUE_UNSET;
    if (mx_text_equals_ignore_case(word, unset_word)) return true;

    MxText above;
    MxText below;
    double divisor = 1;
    bool is_ratio = mx_text_split(word, '/', &above, &below);
    if (!mx_text_parse_double(above, number) || (is_ratio && !mx_text_parse_double(below, &divisor)) || divisor <= 0)
        return mxi_fail_expected(what, word);
    *number /= divisor;
    return (*number >= 0 && *number <= most) || mxi_fail_expected(what, word);
}

static bool read_version(Reader *reader, MxText *rest) {
    int *version = &reader->script->version;
    if (!mxi_take_int(rest, "the format's version", version)) return false;
    return (*version >= 1 && *version <= MXI_SCRIPT_VERSION) ||
           mx_error_set("the script has version %d, and this Manx reads only up to version %d", *version,
                        MXI_SCRIPT_VERSION);
}

static bool read_math(Reader *reader, MxText *rest) {
    reader->script->has_math = true;
    return mxi_take_choice(rest, "portable", "system", &reader->script->has_portable_math);
}

static bool read_storage(Reader *reader, MxText *rest) {
    (void)rest;
    reader->script->has_storage = true;
    return true;
}

// A word in which %XX stands for any byte. The result is followed by a zero.
static bool take_escaped(Reader *reader, MxText *rest, const char *what, MxBytes *bytes) {
    MxText word;
    uint8_t *data =
        mxi_take_word(rest, what, &word) ? mx_arena_alloc(&reader->script->strings, word.size + 1, 1) : NULL;
    if (!data) return false;
    size_t size = 0;
    for (size_t i = 0; i < word.size; i++) {
        int byte = (uint8_t)word.data[i];
        if (byte == '%') {
            int high = i + 2 < word.size ? mx_hex_digit_value(word.data[i + 1]) : -1;
            int low = high >= 0 ? mx_hex_digit_value(word.data[i + 2]) : -1;
            if (low < 0)
                return mxi_fail_expected("% and two hexadecimal digits", (MxText){word.data + i, word.size - i});
            byte = high * 16 + low;
            i += 2;
        }
        data[size++] = (uint8_t)byte;
    }
    *bytes = mx_bytes(data, size);
    return true;
}

static bool read_stored(Reader *reader, MxText *rest, bool is_folder) {
    MxiScript *script = reader->script;
    if (script->stored_count == MXI_SCRIPT_MAX_STORED)
        return mx_error_set("a script is limited to %d files and folders", MXI_SCRIPT_MAX_STORED);
    MxBytes path;
    if (!take_escaped(reader, rest, "a path that starts with a container's name", &path)) return false;
    if (memchr(path.data, 0, path.size)) return mx_error_set("a path cannot hold a zero byte");
    MxiStored stored = {.path = (const char *)path.data, .is_folder = is_folder, .line = reader->cue.line};
    if (!is_folder && !mxi_is_line_done(*rest) && !take_escaped(reader, rest, "the file's bytes", &stored.bytes))
        return false;
    if (!MX_ARRAY_RESERVE(script->stored, script->stored_capacity, script->stored_count + 1)) return false;
    script->stored[script->stored_count++] = stored;
    script->has_storage = true;
    return true;
}

static bool read_file(Reader *reader, MxText *rest) {
    return read_stored(reader, rest, false);
}

static bool read_folder(Reader *reader, MxText *rest) {
    return read_stored(reader, rest, true);
}

static bool read_clipboard(Reader *reader, MxText *rest) {
    MxBytes bytes = mx_bytes("", 0);
    if (!mxi_is_line_done(*rest) && !take_escaped(reader, rest, "the clipboard's text", &bytes)) return false;
    if (memchr(bytes.data, 0, bytes.size)) return mx_error_set("the clipboard's text cannot hold a zero byte");
    reader->cue.text = (const char *)bytes.data;
    return mxi_clipboard_check(mx_text(reader->cue.text)) && add_cue(reader, MXI_CUE_CLIPBOARD);
}

static bool read_seed(Reader *reader, MxText *rest) {
    const char *what = "a whole number from 0 to 2^64 - 1";
    MxText word;
    reader->script->has_seed = true;
    return mxi_take_word(rest, what, &word) &&
           (mx_text_parse_uint64(word, &reader->script->seed) || mxi_fail_expected(what, word));
}

static bool read_size(Reader *reader, MxText *rest) {
    return take_size(rest, &reader->script->width, &reader->script->height);
}

static bool read_end(Reader *reader, MxText *rest) {
    (void)rest;
    if (!reader->has_end || reader->cue.frame < reader->script->length) reader->script->length = reader->cue.frame;
    reader->has_end = true;
    return true;
}

static bool read_resize(Reader *reader, MxText *rest) {
    return take_size(rest, &reader->cue.size.width, &reader->cue.size.height) && add_cue(reader, MXI_CUE_RESIZE);
}

static bool read_frame_time(Reader *reader, MxText *rest) {
    return take_number(rest, "seconds from 0 to 3600, such as 0.02 or 1/30, or \"auto\"", "auto", MXI_LONGEST_STEP,
                       &reader->cue.number) &&
           add_cue(reader, MXI_CUE_FRAME_TIME);
}

static bool read_slow(Reader *reader, MxText *rest) {
    return mxi_take_choice(rest, "on", "off", &reader->cue.on) && add_cue(reader, MXI_CUE_SLOW);
}

static bool read_draw(Reader *reader, MxText *rest) {
    return take_number(rest, "a fraction from 0 to 1, or \"none\"", "none", 1, &reader->cue.number) &&
           add_cue(reader, MXI_CUE_DRAW);
}

static bool read_rewind(Reader *reader, MxText *rest) {
    if (!mxi_take_int(rest, "a number of Updates", &reader->cue.updates)) return false;
    reader->script->has_rewinds = true;
    return reader->cue.updates >= 1 ? add_cue(reader, MXI_CUE_REWIND) : mx_error_set("a rewind is of 1 Update or more");
}

// The lines that are not a device's events.
static const struct {
    const char *name;
    bool (*read)(Reader *reader, MxText *rest);
    bool is_setting; // holds for the whole run
} COMMANDS[] = {
    {"version", read_version, true},
    {"seed", read_seed, true},
    {"size", read_size, true},
    {"end", read_end, false},
    {"resize", read_resize, false},
    {"frametime", read_frame_time, false},
    {"slow", read_slow, false},
    {"draw", read_draw, false},
    {"math", read_math, true},
    {"storage", read_storage, true},
    {"file", read_file, true},
    {"folder", read_folder, true},
    {"clipboard", read_clipboard, false},
    {"rewind", read_rewind, false},
};

static bool read_line(Reader *reader, MxText line) {
    if (mxi_is_line_done(line)) return true;
    if (!mxi_take_int(&line, "the number of an Update", &reader->cue.frame)) return false;
    if (reader->cue.frame < 0 || reader->cue.frame == INT32_MAX)
        return mx_error_set("the number of an Update must be from 0 to %d", INT32_MAX - 1);

    MxText rest = line;
    MxText word;
    if (!mxi_take_word(&rest, "an event", &word)) return false;
    for (int i = 0; i < MX_COUNT_OF(COMMANDS); i++) {
        if (!mx_text_equals_ignore_case(word, COMMANDS[i].name)) continue;
        if (COMMANDS[i].is_setting && reader->cue.frame != 0)
            return mx_error_set("\"%s\" holds for the whole run, so its number must be 0", COMMANDS[i].name);
        return COMMANDS[i].read(reader, &rest) && mxi_take_end(rest);
    }
    return read_input(reader, line);
}

static int compare_cues(const void *left, const void *right) {
    const MxiCue *a = left;
    const MxiCue *b = right;
    return a->frame != b->frame ? a->frame - b->frame : a->line - b->line;
}

bool mxi_script_parse(MxiScript *script, MxText text, const char *name) {
    *script = (MxiScript){0};
    Reader reader = {.script = script, .is_sorted = true};
    MxLineReader lines = mx_line_reader(text, name, MX_LINE_COMMENTS_NONE);
    for (MxText line; mx_line_reader_next(&lines, &line);) {
        reader.cue = (MxiCue){.line = lines.number};
        if (read_line(&reader, line)) continue;
        mxi_script_free(script);
        return mx_line_reader_fail(&lines, "%s", mx_error());
    }
    if (!reader.is_sorted) qsort(script->cues, (size_t)script->count, sizeof *script->cues, compare_cues);
    return true;
}

bool mxi_script_load(MxiScript *script, const char *path) {
    *script = (MxiScript){0};
    char *text = mx_file_read_text(path, MXI_SCRIPT_MAX_BYTES);
    bool parsed = text && mxi_script_parse(script, mx_text(text), path);
    mx_free(text);
    return parsed;
}

void mxi_script_free(MxiScript *script) {
    mx_free(script->cues);
    mx_free(script->stored);
    mx_arena_free(&script->strings);
    *script = (MxiScript){0};
}
