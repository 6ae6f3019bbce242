// gettext's PO files.
#include "content/strings/table.h"

#include <string.h>

typedef enum Field {
    FIELD_NONE,
    FIELD_CONTEXT,
    FIELD_ID,
    FIELD_PLURAL,
    FIELD_TEXT
} Field;

typedef struct Reader {
    MxStringTable *table;
    MxLineReader lines;
    char *out;           // where the next character goes. A string is never longer than its quoted form
    Field field;         // that is being read
    Translation current; // its key begins with any context
    bool is_fuzzy, is_next_fuzzy;
    int fuzzy_count;
} Reader;

static bool append_string(Reader *reader, MxText quoted) {
    static const char ESCAPES[] = "ntrabfv\\\"'", MEANINGS[] = "\n\t\r\a\b\f\v\\\"'";
    if (quoted.size == 0 || quoted.data[0] != '"' || reader->field == FIELD_NONE)
        return mx_error_set("expected msgctxt, msgid, msgid_plural or msgstr, and a string in double quotes");
    size_t i = 1;
    for (; i < quoted.size && quoted.data[i] != '"'; i++) {
        char c = quoted.data[i];
        if (c == '\\') {
            const char *escape = ++i < quoted.size ? strchr(ESCAPES, quoted.data[i]) : NULL;
            if (!escape) return mx_error_set("unknown escape: write the character itself, or \\\\ for a backslash");
            c = MEANINGS[escape - ESCAPES];
        }
        *reader->out++ = c;
    }
    if (i >= quoted.size) return mx_error_set("the string has no closing quote");
    MxText after = mx_text_trim((MxText){quoted.data + i + 1, quoted.size - i - 1});
    return after.size == 0 || after.data[0] == '#' ||
           mx_error_set("there is more after the string: write \\\" for a quote");
}

static bool read_header(MxStringTable *table, MxText rest) {
    for (MxText line, key, value; mx_text_next_line(&rest, &line);) {
        mx_text_split(line, ':', &key, &value);
        if (mx_text_equals_ignore_case(key, "Plural-Forms") && !mxi_catalog_set_plural_forms(&table->chosen, value))
            return false;
        if (!mx_text_equals_ignore_case(key, "Language")) continue;
        table->language = mx_text(mx_arena_copy_text(&table->arena, mx_text_trim(value)));
        if (table->language.size != mx_text_trim(value).size) return false;
    }
    return true;
}

// Ends the string that is being read. A context runs on into its id.
static bool end_field(Reader *reader) {
    if (reader->field == FIELD_NONE) return true;
    *reader->out++ = reader->field == FIELD_CONTEXT ? '\004' : '\0';
    if (reader->field != FIELD_TEXT) return true;
    if (!reader->current.key[0]) return read_header(reader->table, mx_text(reader->current.text));
    reader->fuzzy_count += reader->is_fuzzy && reader->current.form == 0;
    return reader->is_fuzzy || mxi_catalog_add(&reader->table->chosen, reader->current);
}

static Field field_named(MxText word, int *form) {
    MxText index;
    *form = 0;
    if (mx_text_split(word, '[', &word, &index)) {
        bool is_index = mx_text_split(index, ']', &index, NULL) && mx_text_parse_int(index, form);
        if (!is_index || *form < 0 || *form >= MAX_PLURAL_FORMS) return FIELD_NONE;
    }
    static const char *const NAMES[] = {"", "msgctxt", "msgid", "msgid_plural", "msgstr"};
    for (int field = FIELD_CONTEXT; field <= FIELD_TEXT; field++) {
        if (mx_text_equals(word, NAMES[field])) return (Field)field;
    }
    return FIELD_NONE;
}

static bool start_field(Reader *reader, MxText word) {
    int form;
    Field before = reader->field, field = field_named(word, &form);
    if (field == FIELD_NONE) return mx_error_set("expected msgctxt, msgid, msgid_plural, msgstr or msgstr[0 to 15]");
    bool starts_entry = field <= FIELD_ID && (before == FIELD_NONE || before == FIELD_TEXT);
    bool follows = field == FIELD_TEXT ? before >= FIELD_ID : field != FIELD_CONTEXT && field == before + 1;
    if (!starts_entry && !follows) return mx_error_set("%.*s is out of place", MX_TEXT_ARGS(word));
    if (!end_field(reader)) return false;
    if (starts_entry) {
        reader->current = (Translation){.key = reader->out, .line = reader->lines.number};
        reader->is_fuzzy = reader->is_next_fuzzy;
        reader->is_next_fuzzy = false;
    }
    reader->field = field;
    reader->current.text = reader->out;
    reader->current.form = form;
    return true;
}

static void read_comment(Reader *reader, MxText line) {
    if (line.size < 2) return;
    if (line.data[1] == '~') reader->is_next_fuzzy = false; // the flags were an obsolete entry's
    for (MxText flag, flags = line; line.data[1] == ',' && flags.size > 0;) {
        mx_text_split(flags, ',', &flag, &flags);
        reader->is_next_fuzzy |= mx_text_equals(mx_text_trim(flag), "fuzzy");
    }
}

static bool read_line(Reader *reader, MxText line) {
    if (line.size == 0) return true;
    if (line.data[0] == '#') {
        read_comment(reader, line);
        return true;
    }
    MxText word;
    mx_text_split(line, '"', &word, NULL);
    if (word.size > 0 && !start_field(reader, mx_text_trim(word))) return false;
    return append_string(reader, (MxText){line.data + word.size, line.size - word.size});
}

bool mxi_strings_read_po(MxStringTable *table, MxText text, const char *name) {
    Reader reader = {.table = table, .lines = mx_line_reader(text, name, MX_LINE_COMMENTS_NONE)};
    reader.out = mx_arena_alloc(&table->arena, text.size + 1, 1);
    if (!reader.out) return mx_error_set_at(name, 0, "%s", mx_error());
    for (MxText line; mx_line_reader_next(&reader.lines, &line);) {
        if (!read_line(&reader, mx_text_trim(line))) return mx_line_reader_fail(&reader.lines, "%s", mx_error());
    }
    if (reader.field == FIELD_NONE) return mx_error_set_at(name, 0, "the file has no entries");
    if (reader.field != FIELD_TEXT) return mx_line_reader_fail(&reader.lines, "the last entry has no msgstr");
    if (!end_field(&reader)) return mx_line_reader_fail(&reader.lines, "%s", mx_error());
    if (reader.fuzzy_count > 0)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: translations marked fuzzy are left out: %d", name, reader.fuzzy_count);
    return true;
}
