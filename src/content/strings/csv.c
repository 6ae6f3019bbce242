// A spreadsheet with a row for each key and a column for each language, as RFC 4180 has it but with any of the
// separators that spreadsheets use.
#include "content/strings/table.h"

#include <string.h>

enum {
    MAX_ROWS_ABOVE_HEADER = 16
};

typedef struct Sheet {
    const char *at; // in text that ends in a zero byte
    char *out;      // where the next cell goes. A cell is never longer than it is in the file
    char separator;
    int line, row_line;
    char *cells[MX_STRING_TABLE_MAX_COLUMNS];
    int cell_count; // up to the last that is not empty
} Sheet;

typedef struct Columns {
    int key, first, chosen, count;
} Columns;

static bool take_line_ending(Sheet *sheet) {
    if (*sheet->at != '\r' && *sheet->at != '\n') return false;
    sheet->at += sheet->at[0] == '\r' && sheet->at[1] == '\n' ? 2 : 1;
    sheet->line++;
    return true;
}

static bool is_at_cell_end(const Sheet *sheet) {
    return !*sheet->at || *sheet->at == sheet->separator || *sheet->at == '\r' || *sheet->at == '\n';
}

static bool read_quoted(Sheet *sheet) {
    for (sheet->at++; sheet->at[0] != '"' || sheet->at[1] == '"';) {
        if (!*sheet->at) return mx_error_set("a quoted cell has no closing quote");
        if (*sheet->at == '"') sheet->at++;
        *sheet->out++ = (char)(take_line_ending(sheet) ? '\n' : *sheet->at++);
    }
    sheet->at += 1 + strspn(sheet->at + 1, " ");
    return is_at_cell_end(sheet) ||
           mx_error_set("there is more after a quoted cell: write \"\" for a quote inside one");
}

// Spaces round a cell are kept only inside quotes.
static bool read_cell(Sheet *sheet) {
    sheet->at += strspn(sheet->at, " ");
    if (*sheet->at == '"') {
        if (!read_quoted(sheet)) return false;
    } else {
        const char *start = sheet->out;
        while (!is_at_cell_end(sheet)) *sheet->out++ = *sheet->at++;
        while (sheet->out > start && sheet->out[-1] == ' ') sheet->out--;
    }
    *sheet->out++ = '\0';
    return true;
}

static bool read_row(Sheet *sheet) {
    sheet->row_line = sheet->line;
    sheet->cell_count = 0;
    for (int column = 0;; column++, sheet->at++) {
        if (column == MX_STRING_TABLE_MAX_COLUMNS)
            return mx_error_set("there are more columns than the limit of %d", MX_STRING_TABLE_MAX_COLUMNS);
        sheet->cells[column] = sheet->out;
        if (!read_cell(sheet)) return false;
        if (sheet->cells[column][0]) sheet->cell_count = column + 1;
        if (*sheet->at != sheet->separator) break;
    }
    take_line_ending(sheet);
    return true;
}

static MxText trimmed_cell(const Sheet *sheet, int column) {
    return mx_text_trim(mx_text(column < sheet->cell_count ? sheet->cells[column] : ""));
}

// False if the row names no language, and so is not the header.
static bool find_columns(const Sheet *sheet, const char *language, Columns *columns) {
    *columns = (Columns){.first = -1, .count = sheet->cell_count};
    for (int i = 0; i < sheet->cell_count; i++) {
        if (mx_text_equals_ignore_case(trimmed_cell(sheet, i), "key")) columns->key = i;
    }
    for (int i = 0, best = -1; i < sheet->cell_count; i++) {
        if (i == columns->key || !mxi_is_language_tag(trimmed_cell(sheet, i))) continue;
        if (columns->first < 0) columns->first = i;
        int fitness = mxi_language_fitness(trimmed_cell(sheet, i), mx_text(language));
        if (fitness <= best) continue;
        best = fitness;
        columns->chosen = i;
    }
    return columns->first >= 0;
}

// The header is the first line that names a language, and shows which separator the file has.
static bool find_header(Sheet *sheet, const char *language, Columns *columns) {
    while (*sheet->at && sheet->line <= MAX_ROWS_ABOVE_HEADER + 1) {
        for (const char *separator = ",;\t"; *separator; separator++) {
            Sheet trial = *sheet;
            trial.separator = *separator;
            if (!read_row(&trial) || !find_columns(&trial, language, columns)) continue;
            *sheet = trial;
            return true;
        }
        sheet->at += strcspn(sheet->at, "\r\n");
        take_line_ending(sheet);
    }
    return false;
}

static void warn_of_unread_parts(const Sheet *header, Columns columns, const char *name) {
    if (header->row_line > 1)
        mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: the lines above this header are left out", name, header->row_line);
    for (int i = 0; i < columns.count; i++) {
        MxText title = trimmed_cell(header, i);
        if (i == columns.key || title.size == 0 || title.data[0] == '#' || mxi_is_language_tag(title)) continue;
        mx_log(MX_LOG_LEVEL_WARNING,
               "%s:%d: the column \"%.*s\" is left out: head a language \"de\" or \"pt-BR\", "
               "and notes \"#notes\"",
               name, header->row_line, MX_TEXT_ARGS(title));
    }
}

// Takes a plural form's number off the end of a key such as "apples[1]".
static int take_form(char *key) {
    char *bracket = strrchr(key, '[');
    MxText digits, after;
    int form;
    if (!bracket || !mx_text_split(mx_text(bracket + 1), ']', &digits, &after) || after.size > 0 ||
        !mx_text_parse_int(digits, &form) || form < 0 || form >= MAX_PLURAL_FORMS)
        return 0;
    *bracket = '\0';
    return form;
}

static bool add_cell(Catalog *catalog, const Sheet *sheet, int column, Translation string) {
    string.text = column < sheet->cell_count ? sheet->cells[column] : "";
    if (string.text[0] && mx_text_equals_ignore_case(mx_text(string.key), "Plural-Forms"))
        return mxi_catalog_set_plural_forms(catalog, mx_text(string.text));
    return mxi_catalog_add(catalog, string);
}

static bool add_row(MxStringTable *table, const Sheet *sheet, Columns columns) {
    if (sheet->cell_count == 0) return true;
    if (trimmed_cell(sheet, columns.key).size == 0) return mx_error_set("the row has no key");
    char *key = sheet->cells[columns.key];
    if (key[0] == '#') return true;
    if (sheet->cell_count > columns.count)
        return mx_error_set("the row has more cells than the header: put a text with a separator in double quotes");
    Translation string = {.key = key, .form = take_form(key), .line = sheet->row_line};
    return add_cell(&table->chosen, sheet, columns.chosen, string) &&
           (columns.first == columns.chosen || add_cell(&table->fallback, sheet, columns.first, string));
}

bool mxi_strings_read_csv(MxStringTable *table, MxText text, const char *name, const char *language) {
    Sheet sheet = {.at = text.data, .out = mx_arena_alloc(&table->arena, text.size + 1, 1), .line = 1};
    Columns columns;
    if (!sheet.out) return mx_error_set_at(name, 0, "%s", mx_error());
    if (!find_header(&sheet, language, &columns))
        return mx_error_set_at(name, 1, "there is no header that names the languages, such as \"key,en,pt-BR\"");
    warn_of_unread_parts(&sheet, columns, name);
    table->language = mx_text(sheet.cells[columns.chosen]);
    while (*sheet.at) {
        if (!read_row(&sheet) || !add_row(table, &sheet, columns))
            return mx_error_set_at(name, sheet.row_line, "%s", mx_error());
    }
    return true;
}
