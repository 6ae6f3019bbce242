// TMX, TSX and TX through Expat.
#include "document.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <expat.h>
#include <string.h>

enum {
    PARSE_STEP = 1 << 20 // bytes; Expat copies what it is given
};

typedef struct XmlReader {
    Document *document;
    XML_Parser parser;
    Node *node;
    int depth, skipped_lines;
    bool failed, in_cell;
    char *text; // since the last tag
    int text_size, text_capacity;
} XmlReader;

static int current_line(const XmlReader *reader) {
    return (int)XML_GetCurrentLineNumber(reader->parser) + reader->skipped_lines;
}

static void stop(XmlReader *reader) {
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void on_text(void *user, const char *text, int size) {
    XmlReader *reader = user;
    if (reader->failed || size == 0) return;
    if (!MX_ARRAY_RESERVE(reader->text, reader->text_capacity, reader->text_size + size)) {
        stop(reader);
        return;
    }
    memcpy(reader->text + reader->text_size, text, (size_t)size);
    reader->text_size += size;
}

// <tile gid="1"/> cells become CSV text, so that they cost no node each and need no reader of their own.
static void add_cell(XmlReader *reader, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "gid") == 0) gid = attributes[1];
    }
    on_text(reader, gid, (int)strlen(gid));
    on_text(reader, ",", 1);
    reader->in_cell = true;
}

static bool add_element(XmlReader *reader, const char *name, const char **attributes) {
    Document *document = reader->document;
    int line = current_line(reader);
    if (reader->in_cell) return mx_error_set_at(document->path, line, "<%s> inside a cell", name);
    if (reader->node && strcmp(name, "tile") == 0 &&
        (strcmp(reader->node->name, "data") == 0 || strcmp(reader->node->name, "chunk") == 0)) {
        add_cell(reader, attributes);
        return true;
    }
    int values = 1 + XML_GetSpecifiedAttributeCount(reader->parser) / 2;
    if (!mxi_document_spend(document, values, ++reader->depth, line)) return false;
    reader->node = mxi_document_add_node(document, reader->node, name);
    if (!reader->node) return false;
    reader->node->line = line;
    reader->text_size = 0;
    for (; *attributes; attributes += 2) {
        if (!mxi_document_add_attribute(document, reader->node, attributes[0], attributes[1])) return false;
    }
    return true;
}

static void on_start(void *user, const char *name, const char **attributes) {
    XmlReader *reader = user;
    if (!reader->failed && !add_element(reader, name, attributes)) stop(reader);
}

static void on_end(void *user, const char *name) {
    (void)name;
    XmlReader *reader = user;
    if (reader->failed) return;
    if (reader->in_cell) {
        reader->in_cell = false;
        return;
    }
    Node *node = reader->node;
    if (!node->first_child && reader->text_size > 0) {
        MxText text = {reader->text, (size_t)reader->text_size};
        node->text = (MxText){mx_arena_copy_text(&reader->document->arena, text), text.size};
        if (!node->text.data) stop(reader);
    }
    reader->node = node->parent;
    reader->depth--;
}

// Entities and default attributes can multiply a small file many times over, and Tiled writes neither.
static void on_doctype(void *user, const char *name, const char *system, const char *public_id, int has_subset) {
    (void)name, (void)system, (void)public_id;
    XmlReader *reader = user;
    if (!has_subset) return;
    mx_error_set_at(reader->document->path, current_line(reader), "a DOCTYPE with declarations is not supported");
    stop(reader);
}

static void *expat_alloc(size_t size) {
    return mx_realloc(NULL, size, 1);
}

static void *expat_realloc(void *memory, size_t size) {
    return mx_realloc(memory, size, 1);
}

bool mxi_document_parse_xml(Document *document) {
    static const XML_Memory_Handling_Suite MEMORY = {expat_alloc, expat_realloc, mx_free};
    XmlReader reader = {.document = document, .parser = XML_ParserCreate_MM("UTF-8", &MEMORY, NULL)};
    if (!reader.parser) return false;
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader.parser, on_doctype);

    const char *text = document->text;
    for (; *text != '<'; text++) reader.skipped_lines += *text == '\n';
    bool ok = true;
    // Expat scans an unfinished tag again at each step, so the steps grow.
    for (size_t left = strlen(text), step = PARSE_STEP; ok && left > 0; step += step / 2) {
        size_t size = left < step ? left : step;
        ok = XML_Parse(reader.parser, text, (int)size, size == left) == XML_STATUS_OK;
        text += size;
        left -= size;
    }
    if (!ok && !reader.failed) {
        mx_error_set_at(document->path, current_line(&reader), "bad XML: %s",
                        XML_ErrorString(XML_GetErrorCode(reader.parser)));
    }
    XML_ParserFree(reader.parser);
    mx_free(reader.text);
    mx_free(document->text);
    document->text = NULL;
    return ok && !reader.failed;
}
