#include "project.h"

#include <manx/core/error.h>
#include <manx/core/line_reader.h>
#include <manx/core/path.h>
#include <manx/math/math_helper.h>

#include <string.h>

enum {
    MAX_FILE_SIZE = 8 * 1024 * 1024,
    MAX_NODES = 400000,
    MAX_CHILDREN = 8192,
};

typedef struct Parser {
    MxLineReader lines;
    MxArena *arena;
    Node *block;
    MxText key; // of a block whose brace is yet to come
    int key_line, node_count;
} Parser;

static Node *add_node(Parser *parser, MxText key, MxText value) {
    Node *block = parser->block;
    if (++parser->node_count > MAX_NODES || ++block->child_count > MAX_CHILDREN) {
        mx_line_reader_fail(&parser->lines, "a project can have only %d entries, and %d in a block", MAX_NODES,
                            MAX_CHILDREN);
        return NULL;
    }
    Node *node = mx_arena_alloc(parser->arena, 1, sizeof *node);
    if (node) node->key = mx_arena_copy_text(parser->arena, key);
    if (node && node->key) node->value = mx_arena_copy_text(parser->arena, mx_text_trim(value));
    if (!node || !node->value) {
        mx_line_reader_fail(&parser->lines, "%s", mx_error());
        return NULL;
    }
    node->line = parser->key_line;
    node->parent = block;
    *(block->last ? &block->last->next : &block->first) = node;
    block->last = node;
    return node;
}

static bool ends_statement(MxText line) {
    line = mx_text_trim(line);
    return line.size > 0 && line.data[line.size - 1] == ';';
}

// Takes a value off the front of `rest`. A comment is free text that goes on until a line ends with a semicolon.
static void parse_value(Parser *parser, MxText key, MxText *rest) {
    MxText value;
    if (mx_text_equals(key, "Comment")) {
        while (!ends_statement(*rest) && mx_line_reader_next(&parser->lines, rest)) continue;
        *rest = mx_text("");
    } else if (mx_text_split(*rest, ';', &value, rest)) {
        add_node(parser, key, value);
    } else {
        mx_line_reader_fail(&parser->lines, "the value of \"%.*s\" has no semicolon", MX_TEXT_ARGS(key));
    }
}

// Takes a word or a mark off the front of `rest`, which is trimmed and not empty.
static void parse_piece(Parser *parser, MxText *rest) {
    size_t size = 0;
    while (size < rest->size && !strchr("={}", rest->data[size])) size++;
    MxText key = parser->key, piece = {rest->data, size ? size : 1};
    *rest = (MxText){rest->data + piece.size, rest->size - piece.size};
    parser->key = size ? mx_text_trim(piece) : mx_text("");
    if (size && !key.size) {
        parser->key_line = parser->lines.number;
    } else if (*piece.data == '=' && key.size) {
        parse_value(parser, key, rest);
    } else if (*piece.data == '{' && key.size) {
        Node *block = add_node(parser, key, mx_text(""));
        if (block) parser->block = block;
    } else if (*piece.data == '}' && !key.size && parser->block->parent) {
        parser->block = parser->block->parent;
    } else {
        mx_line_reader_fail(&parser->lines, "expected \"Name = value;\" or \"Name { ... }\"");
    }
}

const Node *mxi_xap_parse(MxBytes file, const char *name, MxArena *arena) {
    if (mx_xact_file_kind(file) != MX_XACT_FILE_KIND_PROJECT) {
        mx_error_set_at(name, 0, "not an XACT file");
        return NULL;
    }
    Node *root = mx_arena_alloc(arena, 1, sizeof *root);
    if (!root) return NULL;
    Parser parser = {mx_line_reader_open(file, name, MAX_FILE_SIZE, MX_LINE_COMMENTS_NONE), arena, .block = root};
    for (MxText line; mx_line_reader_next(&parser.lines, &line);) {
        for (line = mx_text_trim(line); line.size > 0 && !parser.lines.failed; line = mx_text_trim(line))
            parse_piece(&parser, &line);
    }
    if (parser.block != root || parser.key.size) mx_line_reader_fail(&parser.lines, "the project is cut short");
    return mx_line_reader_close(&parser.lines) ? root : NULL;
}

static const Node *first_from(const Node *node, const char *key) {
    while (node && !mx_text_equals_ignore_case(mx_text(node->key), key)) node = node->next;
    return node;
}

const Node *mxi_xap_find(const Node *block, const char *key) {
    return block ? first_from(block->first, key) : NULL;
}

const Node *mxi_xap_next(const Node *node) {
    return first_from(node->next, node->key);
}

const char *mxi_xap_text(const Node *block, const char *key) {
    const Node *node = mxi_xap_find(block, key);
    return node ? node->value : "";
}

int mxi_xap_count(const Node *block, const char *key) {
    int count = 0;
    XAP_EACH (node, block, key) count++;
    return count;
}

const Node *mxi_xap_find_named(const Node *block, const char *key, const char *name, int *index) {
    int place = 0;
    XAP_EACH (node, block, key) {
        if (index) *index = place++;
        if (strcmp(mxi_xap_text(node, "Name"), name) == 0) return node;
    }
    return NULL;
}

static MxText stem_of(const char *path) {
    const char *name = mx_path_file_name(path);
    return (MxText){name, strlen(name) - strlen(mx_path_extension(name))};
}

static bool is_same_name(MxText a, MxText b) {
    char string[256] = {0};
    if (b.size >= sizeof string) return false;
    return mx_text_equals_ignore_case(a, memcpy(string, b.data, b.size));
}

bool mxi_xap_builds(const Node *block, const char *name) {
    return is_same_name(stem_of(mxi_xap_text(block, "Windows File")), stem_of(name));
}

const Node *mxi_xap_find_bank(const Node *root, const char *key, const char *name, const char *project_name) {
    XAP_EACH (bank, root, key) {
        if (mxi_xap_builds(bank, name)) return bank;
    }
    XAP_EACH (bank, root, key) {
        if (mx_text_equals_ignore_case(stem_of(name), mxi_xap_text(bank, "Name"))) return bank;
    }
    mx_error_set_at(project_name, 0, "it has no %s that builds \"%s\"", key, name);
    return NULL;
}

float mxi_xap_number(Xap *xap, const Node *block, const char *key) {
    const Node *node = mxi_xap_find(block, key);
    double number = 0;
    if (node && !mx_text_parse_double(mx_text(node->value), &number) && !xap->failed)
        xap->failed = !mx_error_set_at(xap->name, node->line, "%s must be a number, not \"%s\"", key, node->value);
    return number < -MAX_NUMBER ? -MAX_NUMBER : number > MAX_NUMBER ? MAX_NUMBER : (float)number;
}

int mxi_xap_int(Xap *xap, const Node *block, const char *key) {
    return (int)mx_clamp(mxi_xap_number(xap, block, key), 0, UINT16_MAX);
}

Limit mxi_xap_limit(Xap *xap, const Node *block) {
    const Node *node = mxi_xap_find(block, "Instance Limit"), *fade = mxi_xap_find(node, "Crossfade");
    Limit limit = {.count = mxi_xap_find(node, "Max Instances") ? mxi_xap_int(xap, node, "Max Instances") : UNLIMITED};
    limit.when_full = mxi_xap_int(xap, node, "Behavior");
    limit.fade_shape = mxi_xap_int(xap, fade, "Crossfade Type");
    limit.fade_in = (float)mxi_xap_int(xap, fade, "Fade In");
    limit.fade_out = (float)mxi_xap_int(xap, fade, "Fade Out");
    return limit;
}

const Node *mxi_xap_resolve(Xap *xap, const Node *entry, const char *name_key, const Node *block, const char *key,
                            int *index) {
    const char *name = mxi_xap_text(entry, name_key);
    const Node *found = xap->failed ? NULL : mxi_xap_find_named(block, key, name, index);
    if (!found && index) *index = 0;
    if (!found && !xap->failed)
        xap->failed = !mx_error_set_at(xap->name, entry ? entry->line : 0, "there is no %s \"%s\"", key, name);
    return found;
}

void *mxi_xap_items(Xap *xap, int count, size_t size) {
    void *items = xap->failed ? NULL : mx_arena_alloc(xap->arena, (size_t)count, size);
    xap->failed = !items;
    return items;
}
