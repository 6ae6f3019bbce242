// The encodings that editors save text in, all turned into UTF-8.
#include "core/encoding.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/text.h>

#include <string.h>

enum {
    DOS_END_OF_FILE = 0x1A
};

static bool take_prefix(MxBytes *bytes, const char *prefix) {
    if (!mx_bytes_starts_with(*bytes, prefix)) return false;
    size_t length = strlen(prefix);
    *bytes = (MxBytes){bytes->data + length, bytes->size - length};
    return true;
}

static char *refuse(const char *name, int line, const char *cause) {
    mx_error_set_at(name, line, "%s", cause);
    return NULL;
}

static char *refuse_binary(const char *name) {
    return refuse(name, 0, "not a text file: it has a zero byte (save it as UTF-8)");
}

// `line` and `cause` are for bytes that are not in that encoding.
static char *convert(MxBytes bytes, const char *encoding, const char *name, int line, const char *cause) {
    char *text = mx_alloc(bytes.size + 1, MXI_MAX_UTF8_BYTES_PER_BYTE);
    if (!text) return refuse(name, 0, mx_error());
    ptrdiff_t length = mxi_convert_to_utf8(bytes, encoding, text);
    if (length == (ptrdiff_t)strlen(text)) return text;
    mx_free(text);
    return length < 0 ? refuse(name, line, cause) : refuse_binary(name);
}

static char *copy_utf8(MxText text, bool is_valid, const char *name) {
    char *copy = mx_alloc(text.size + 1, is_valid ? 1 : MXI_MAX_UTF8_BYTES_PER_BYTE), *end = copy;
    if (!copy) return refuse(name, 0, mx_error());
    if (is_valid) return text.size > 0 ? memcpy(copy, text.data, text.size) : copy;
    for (uint32_t character; mx_text_next_codepoint(&text, &character);) end += mx_utf8_encode(character, end);
    return copy;
}

static int first_line_not_utf8(MxText text) {
    int number = 1;
    for (MxText line; mx_text_next_line(&text, &line) && mx_text_is_utf8(line);) number++;
    return number;
}

char *mx_text_decode(MxBytes bytes, const char *name) {
    if (!name) name = "(memory)";
    if (take_prefix(&bytes, "\xFF\xFE")) return convert(bytes, "UTF-16LE", name, 0, "broken or truncated UTF-16");
    if (take_prefix(&bytes, "\xFE\xFF")) return convert(bytes, "UTF-16BE", name, 0, "broken or truncated UTF-16");
    bool is_marked = false;
    while (take_prefix(&bytes, "\xEF\xBB\xBF")) is_marked = true;
    if (bytes.size > 0 && bytes.data[bytes.size - 1] == DOS_END_OF_FILE) bytes.size--;
    if (bytes.size > 0 && memchr(bytes.data, 0, bytes.size)) return refuse_binary(name);
    MxText given = {(const char *)bytes.data, bytes.size};
    if (mx_text_is_utf8(given)) return copy_utf8(given, true, name);

    int line = first_line_not_utf8(given);
    char *text = is_marked ? copy_utf8(given, false, name)
                           : convert(bytes, "WINDOWS-1252", name, line, "not UTF-8 or Windows-1252 (save it as UTF-8)");
    if (!text) return NULL;
    mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: not UTF-8, so %s; save the file as UTF-8", name, line,
           is_marked ? "the stray bytes are read as U+FFFD" : "all of it is read as Windows-1252");
    return text;
}
