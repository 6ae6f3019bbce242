#include <manx/core/error.h>
#include <manx/core/fnv.h>
#include <manx/core/log.h>
#include <manx/core/text.h>

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_CAPACITY = 2048,
    REMEMBERED_MISUSES = 4096
};

static _Thread_local char message[MESSAGE_CAPACITY];

// Names from a damaged file end up in messages, which must stay one line of valid text.
static void set_message(const char *text) {
    MxText rest = mx_text(text);
    size_t length = 0;
    uint32_t codepoint;
    while (length + 4 < sizeof message && mx_text_next_codepoint(&rest, &codepoint)) {
        bool is_control = codepoint < 0x20 || (codepoint >= 0x7F && codepoint < 0xA0);
        length += (size_t)mx_utf8_encode(is_control ? ' ' : codepoint, message + length);
    }
    message[length] = '\0';
}

MX_PRINTF(1, 0) static void format_message(const char *format, va_list arguments) {
    char text[MESSAGE_CAPACITY];
    vsnprintf(text, sizeof text, format, arguments);
    set_message(text);
}

// A hash of the message without its numbers, which may differ each time that one mistake is made. Never 0.
static uint64_t fingerprint(void) {
    uint64_t hash = MX_FNV_START;
    for (const char *c = message; *c; c++) {
        if (!strchr("0123456789+-.e", *c)) hash = mx_fnv_add(hash, (uint8_t)*c);
    }
    return hash | 1;
}

static bool is_new_misuse(void) {
    static _Atomic uint64_t seen[REMEMBERED_MISUSES];
    uint64_t hash = fingerprint();
    for (int i = 0; i < REMEMBERED_MISUSES; i++) {
        uint64_t entry = 0;
        if (atomic_compare_exchange_strong(&seen[i], &entry, hash)) return true;
        if (entry == hash) return false;
    }
    return false;
}

const char *mx_error(void) {
    return message;
}

void mx_error_clear(void) {
    message[0] = '\0';
}

bool mx_error_set(const char *format, ...) {
    if (!MX_NOT_NULL(format)) return false;
    va_list arguments;
    va_start(arguments, format);
    format_message(format, arguments);
    va_end(arguments);
    return false;
}

bool mx_error_set_at(const char *file, int line, const char *format, ...) {
    if (!MX_NOT_NULL(format)) return false;
    va_list arguments;
    va_start(arguments, format);
    format_message(format, arguments);
    va_end(arguments);
    if (!file) file = "(memory)";
    return line > 0 ? mx_error_set("%s:%d: %s", file, line, message) : mx_error_set("%s: %s", file, message);
}

bool mx_error_misuse(const char *format, ...) {
    if (!MX_NOT_NULL(format)) return false;
    va_list arguments;
    va_start(arguments, format);
    format_message(format, arguments);
    va_end(arguments);
    if (is_new_misuse()) mx_log(MX_LOG_LEVEL_ERROR, "%s", message);
    return false;
}

void mx_error_null_argument(const char *function, const char *argument) {
    mx_error_misuse("%s: %s is NULL", function ? function : "a call", argument ? argument : "an argument");
}
