#include "storage/names.h"

#include <manx/core/memory.h>

#include <string.h>

enum {
    MAX_NAME_SIZE = 200 // leaves room for ".kept-N" within the usual 255 bytes
};

static const char TEMPORARY_PREFIX[] = ".manx-"; // of the files that mx_file_write renames into place

static bool is_temporary(MxText name) {
    return mx_text_starts_with(name, TEMPORARY_PREFIX);
}

bool mxi_storage_name_writer(MxText name, int *process) {
    if (!is_temporary(name) || !mxi_storage_name_matches(name, mx_text("*-*-*.tmp"))) return false;
    mx_text_split(name, '-', NULL, &name);
    mx_text_split(name, '-', &name, NULL);
    return mx_text_parse_int(name, process) && *process > 0;
}

static bool is_forbidden(uint32_t character) {
    return character < ' ' || character == 0x7F || (character < 0x80 && strchr("<>:\"|?*/\\", (int)character));
}

static bool is_windows_device(MxText name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul"}, *const numbered[] = {"com", "lpt"};
    mx_text_split(name, '.', &name, NULL);
    for (int i = 0; i < MX_COUNT_OF(devices); i++) {
        if (mx_text_equals_ignore_case(name, devices[i])) return true;
    }
    if (name.size != 4 || name.data[3] < '1' || name.data[3] > '9') return false;
    name.size = 3;
    return mx_text_equals_ignore_case(name, numbered[0]) || mx_text_equals_ignore_case(name, numbered[1]);
}

const char *mxi_storage_name_fault(MxText name) {
    if (name.size == 0) return "a name is missing, or the path is not relative";
    if (name.size > MAX_NAME_SIZE) return "a name is longer than 200 bytes";
    if (!mx_text_is_utf8(name)) return "it is not UTF-8";
    if (mx_text_equals(name, "..")) return "\"..\" would leave the container";
    for (size_t i = 0; i < name.size; i++) {
        if (is_forbidden((uint8_t)name.data[i])) return "a name has a control character or one of <>:\"|?*/\\";
    }
    char last = name.data[name.size - 1];
    if (last == '.' || last == ' ') return "a name ends in a dot or a space";
    return is_temporary(name) || is_windows_device(name) ? "the name is reserved" : NULL;
}

char *mxi_storage_name_from_title(const char *title) {
    char name[MAX_NAME_SIZE + 1];
    size_t size = 0;
    MxText rest = mx_text_trim(mx_text(title));
    for (uint32_t character; size + 6 <= MAX_NAME_SIZE && mx_text_next_codepoint(&rest, &character);)
        size += (size_t)mx_utf8_encode(is_forbidden(character) ? '_' : character, name + size);
    name[size] = '\0';
    return mx_string_format(mxi_storage_name_fault(mx_text(name)) ? "_%s_" : "%s", name);
}

static uint32_t next_folded(MxText *rest) {
    uint32_t character = 0;
    mx_text_next_codepoint(rest, &character);
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool mxi_storage_name_matches(MxText name, MxText pattern) {
    MxText after_star = {0}, tried_from = {0};
    while (name.size > 0) {
        uint32_t wanted = next_folded(&pattern);
        if (wanted == '*') {
            after_star = pattern;
            tried_from = name;
        } else if (next_folded(&name) != wanted && wanted != '?') {
            if (!tried_from.data) return false;
            next_folded(&tried_from);
            name = tried_from;
            pattern = after_star;
        }
    }
    while (pattern.size > 0) {
        if (next_folded(&pattern) != '*') return false;
    }
    return true;
}
