#include "parsers.h"

#include <manx/content/string_table.h>

static bool parse_strings(MxBytes bytes, const char *name) {
    MxStringTable *table = mx_string_table_decode(bytes, name, "pl-PL");
    if (!table) return false;
    char line[16];
    for (int count = 0; count < 6; count++) {
        const char *pattern = mx_string_table_get_plural(table, "a", "as", count);
        mx_string_substitute(pattern, (const char *[]){mx_string_table_language(table)}, 1, line, sizeof line);
    }
    mx_string_table_destroy(table);
    return true;
}

bool parse_strings_csv(MxBytes bytes) {
    return parse_strings(bytes, "input");
}

bool parse_strings_po(MxBytes bytes) {
    return parse_strings(bytes, "input.po");
}
