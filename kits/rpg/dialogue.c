// The dialogue file format.
#include "name.h"
#include "statement.h"

#include <manx/content/content_manager.h>
#include <manx/core/error.h>
#include <manx/core/line_reader.h>
#include <manx/core/memory.h>
#include <manx/core/sort.h>

#include <stdlib.h>
#include <string.h>

#define FULL_WIDTH_COLON "\xEF\xBC\x9A" // as Chinese and Japanese keyboards type it

enum {
    MAX_SPEAKER_SIZE = 48, // bytes
    MAX_STATEMENTS = 200000
};

// A copy of text that is to be shown: \n is a line break, and a backslash keeps any other mark from having a meaning.
static const char *keep_text(MxDialogue *dialogue, MxText text) {
    char *copy = mx_arena_copy_text(&dialogue->arena, mx_text_trim(text)), *to = copy;
    if (!copy) return NULL;
    for (const char *from = copy; *from; from++) {
        bool is_escape = from[0] == '\\' && from[1] &&
                         (strchr("n\\:*[#=->", from[1]) || strncmp(from + 1, FULL_WIDTH_COLON, 3) == 0);
        from += is_escape;
        *to++ = (char)(is_escape && *from == 'n' ? '\n' : *from);
    }
    *to = '\0';
    return copy;
}

// Splits at the first `mark` that is not escaped.
static bool split_at(MxText text, const char *mark, MxText *before, MxText *after) {
    size_t size = strlen(mark);
    for (size_t i = 0; i + size <= text.size; i += text.data[i] == '\\' ? 2 : 1) {
        if (memcmp(text.data + i, mark, size) != 0) continue;
        *after = mxi_text_after(text, i + size);
        *before = mx_text_trim((MxText){text.data, i});
        return true;
    }
    return false;
}

static const char *keep_label(MxDialogue *dialogue, MxText text) {
    Name name;
    return mxi_name_parse(text, "label", &name) ? mx_arena_copy_text(&dialogue->arena, mx_text(name.string)) : NULL;
}

// Takes any [if ...] and [do ...] off the front of the line.
static bool read_brackets(MxDialogue *dialogue, const MxRpgData *data, MxText *line, Statement *statement) {
    while (line->size > 0 && line->data[0] == '[') {
        MxText inside;
        if (!split_at(mxi_text_after(*line, 1), "]", &inside, line)) return mx_error_set("the [ has no ]");
        bool is_if = mxi_take_keyword(&inside, "if");
        if (!is_if && !mxi_take_keyword(&inside, "do")) {
            return mx_error_set("expected [if CONDITION] or [do EFFECTS]; write \\[ for a bracket in the text");
        }
        const char **script = is_if ? &statement->condition : &statement->effects;
        if (*script || mx_text_trim(inside).size == 0)
            return mx_error_set("[%s] is empty or repeated", is_if ? "if" : "do");
        *script = mx_arena_copy_text(&dialogue->arena, mx_text_trim(inside));
        if (!*script || !(is_if ? mx_rpg_check_condition : mx_rpg_check_effects)(data, *script)) return false;
    }
    return true;
}

static bool read_label(MxDialogue *dialogue, MxText line, Statement *statement) {
    while (line.size > 0 && line.data[0] == '=') line = mxi_text_after(line, 1);
    while (line.size > 0 && line.data[line.size - 1] == '=') line.size--;
    statement->kind = STATEMENT_LABEL;
    statement->text = keep_label(dialogue, line);
    dialogue->label_count++;
    return statement->text && (strcmp(statement->text, "end") != 0 || mx_error_set("\"end\" cannot be a label"));
}

static bool is_digit(uint32_t character) {
    return (character >= '0' && character <= '9') || (character >= 0xFF10 && character <= 0xFF19);
}

// Whether a colon stands directly between digits, as in 10:30.
static bool is_time(MxText before, size_t colon_size, MxText after) {
    uint32_t last = 0, next = 0;
    if (after.data != before.data + before.size + colon_size) return false;
    while (mx_text_next_codepoint(&before, &last)) continue;
    return mx_text_next_codepoint(&after, &next) && is_digit(last) && is_digit(next);
}

// What comes before the first colon, of either width, is a speaker unless it is long or is part of a time.
static MxText take_speaker(MxText *line) {
    MxText name = *line, words = {0};
    size_t colon_size = split_at(*line, ":", &name, &words) ? 1 : 0;
    if (split_at(name, FULL_WIDTH_COLON, &name, &words)) {
        split_at(*line, FULL_WIDTH_COLON, &name, &words);
        colon_size = strlen(FULL_WIDTH_COLON);
    }
    if (colon_size == 0 || name.size > MAX_SPEAKER_SIZE || is_time(name, colon_size, words)) return mx_text("");
    *line = words;
    return name;
}

static bool read_statement(MxDialogue *dialogue, const MxRpgData *data, MxText line, Statement *statement) {
    if (line.data[0] == '=') return read_label(dialogue, line, statement);
    if (!read_brackets(dialogue, data, &line, statement)) return false;
    bool is_choice = line.size > 0 && line.data[0] == '*';
    if (is_choice) {
        line = mxi_text_after(line, 1);
        if (!read_brackets(dialogue, data, &line, statement)) return false;
    }
    MxText target, name, words;
    if (split_at(line, "->", &line, &target)) {
        statement->target = keep_label(dialogue, target);
        if (!statement->target) return false;
    }
    if (split_at(line, "[if ", &name, &words) || split_at(line, "[do ", &name, &words)) {
        return mx_error_set("[if] and [do] go before the text, not in it or after it");
    }
    if (is_choice && line.size == 0) return mx_error_set("the choice has no text");
    statement->kind = is_choice ? STATEMENT_CHOICE : line.size > 0 ? STATEMENT_SAY : STATEMENT_ACTION;
    statement->speaker = keep_text(dialogue, is_choice ? mx_text("") : take_speaker(&line));
    statement->text = keep_text(dialogue, line);
    return statement->speaker && statement->text;
}

// `choices` counts those in a row.
static bool add_statement(MxDialogue *dialogue, const MxRpgData *data, MxText line, int number, int *choices) {
    if (dialogue->count == MAX_STATEMENTS) return mx_error_set("more statements than the limit of %d", MAX_STATEMENTS);
    if (!MX_ARRAY_RESERVE(dialogue->statements, dialogue->capacity, dialogue->count + 1)) return false;
    Statement *statement = &dialogue->statements[dialogue->count++];
    statement->line = number;
    if (!read_statement(dialogue, data, line, statement)) return false;
    *choices = statement->kind == STATEMENT_CHOICE ? *choices + 1 : 0;
    return *choices <= MX_DIALOGUE_MAX_CHOICES ||
           mx_error_set("more choices than the limit of %d", MX_DIALOGUE_MAX_CHOICES);
}

static bool read_statements(MxDialogue *dialogue, const MxRpgData *data, MxBytes file) {
    MxLineReader lines = mx_line_reader_open(file, dialogue->path, MX_RPG_MAX_FILE_SIZE, MX_LINE_COMMENTS_WHOLE_LINE);
    int choices = 0;
    for (MxText line; mx_line_reader_next(&lines, &line);) {
        if (!add_statement(dialogue, data, line, lines.number, &choices)) mx_line_reader_fail(&lines, "%s", mx_error());
    }
    return mx_line_reader_close(&lines);
}

static int compare_labels(const void *a, const void *b) {
    return strcmp((*(const Statement *const *)a)->text, (*(const Statement *const *)b)->text);
}

int mxi_dialogue_find_label(const MxDialogue *dialogue, const char *label) {
    Name name;
    if (!dialogue || !mxi_name_fold(mx_text_trim(mx_text(label)), &name)) return -1;
    const Statement wanted = {.text = name.string}, *key = &wanted;
    const Statement **found =
        bsearch(&key, dialogue->labels, (size_t)dialogue->label_count, sizeof(void *), compare_labels);
    return found ? (int)(*found - dialogue->statements) + 1 : -1;
}

static bool index_labels(MxDialogue *dialogue) {
    const Statement **labels = mx_arena_alloc(&dialogue->arena, (size_t)dialogue->label_count + 1, sizeof(void *));
    if (!labels) return false;
    for (int i = 0, count = 0; i < dialogue->count; i++) {
        if (dialogue->statements[i].kind == STATEMENT_LABEL) labels[count++] = &dialogue->statements[i];
    }
    mx_sort(labels, dialogue->label_count, sizeof(void *), compare_labels);
    dialogue->labels = labels;
    for (int i = 1; i < dialogue->label_count; i++) {
        if (compare_labels(&labels[i - 1], &labels[i]) != 0) continue;
        int later = labels[i] > labels[i - 1];
        return mx_error_set_at(dialogue->path, labels[i - !later]->line, "the label \"%s\" is already on line %d",
                               labels[i]->text, labels[i - later]->line);
    }
    return true;
}

static bool link_statements(MxDialogue *dialogue) {
    for (int i = 0; i < dialogue->count; i++) {
        Statement *statement = &dialogue->statements[i];
        int next = i + 1;
        if (statement->target) {
            next = strcmp(statement->target, "end") == 0 ? dialogue->count
                                                         : mxi_dialogue_find_label(dialogue, statement->target);
        } else if (statement->kind == STATEMENT_CHOICE) {
            while (next < dialogue->count && dialogue->statements[next].kind == STATEMENT_CHOICE) next++;
        }
        if (next < 0)
            return mx_error_set_at(dialogue->path, statement->line, "there is no label \"%s\"", statement->target);
        statement->next = next;
    }
    return true;
}

MxDialogue *mx_dialogue_decode(MxBytes bytes, const char *path, const MxRpgData *data) {
    MxDialogue *dialogue = mx_alloc(1, sizeof *dialogue);
    if (!dialogue) return NULL;
    dialogue->path = mx_arena_copy_text(&dialogue->arena, mx_text(path));
    if (dialogue->path && read_statements(dialogue, data, bytes) && index_labels(dialogue) && link_statements(dialogue))
        return dialogue;
    mx_dialogue_destroy(dialogue);
    return NULL;
}

MxDialogue *mx_dialogue_load(const MxContentManager *content, const char *name, const MxRpgData *data) {
    char *path = mx_content_find_file(content, name, (const char *const[]){".dialogue", NULL});
    MxBytes bytes = {0};
    MxDialogue *dialogue =
        path && mx_content_read_file(content, path, &bytes) ? mx_dialogue_decode(bytes, path, data) : NULL;
    mx_bytes_free(&bytes);
    mx_free(path);
    return dialogue;
}

void mx_dialogue_destroy(MxDialogue *dialogue) {
    if (!dialogue) return;
    mx_free(dialogue->statements);
    mx_arena_free(&dialogue->arena);
    mx_free(dialogue);
}

bool mx_dialogue_has_label(const MxDialogue *dialogue, const char *label) {
    if (!MX_NOT_NULL(dialogue) || !MX_NOT_NULL(label)) return false;
    return mxi_dialogue_find_label(dialogue, label) >= 0;
}
