// xna-math: runs a file of XNA math cases through Manx's public functions.
#include "case.h"

#include <stdio.h>

#define MAX_FILE_SIZE ((size_t)256 << 20)

static const char USAGE[] = "usage: xna-math FILE.tsv\n"
                            "Prints each line of FILE.tsv with its third column replaced by what Manx computes.\n"
                            "A line is Type.Method(ArgType,...), a tab, the inputs, a tab, and the outputs.\n";

static bool run_line(Case *c, MxText line) {
    MxText name, columns, inputs, extra;
    mx_text_split(line, '\t', &name, &columns);
    mx_text_split(columns, '\t', &inputs, NULL);
    c->operation = mx_text_trim(name);
    c->inputs = inputs;
    c->output_length = 0;
    if (!run_algebra(c) && !run_geometry(c) && !run_color(c) && !run_curve(c)) {
        return mx_error_set("unknown operation \"%.*s\"", MX_TEXT_ARGS(c->operation));
    }
    if (c->has_failed) return false;
    if (mx_text_next_word(&c->inputs, &extra)) return mx_error_set("too many inputs");
    printf("%.*s\t%.*s\t%s\n", MX_TEXT_ARGS(name), MX_TEXT_ARGS(inputs), c->outputs);
    return true;
}

static bool run_file(const char *path) {
    char *text = mx_file_read_text(path, MAX_FILE_SIZE);
    if (!text) return false;
    Case c = {0};
    MxLineReader lines = mx_line_reader(mx_text(text), path, MX_LINE_COMMENTS_NONE);
    for (MxText line; mx_line_reader_next(&lines, &line);) {
        if (mx_text_trim(line).size > 0 && !run_line(&c, line)) mx_line_reader_fail(&lines, "%s", mx_error());
    }
    bool ok = mx_line_reader_close(&lines);
    mx_free(c.outputs);
    mx_free(text);
    return ok && ((fflush(stdout) == 0 && !ferror(stdout)) || mx_error_set("standard output: cannot write"));
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        fputs(USAGE, stdout);
        return 0;
    }
    if (argc != 2 || argv[1][0] == '-') {
        fputs(USAGE, stderr);
        return 2;
    }
    if (run_file(argv[1])) return 0;
    fprintf(stderr, "%s\n", mx_error());
    return 1;
}
