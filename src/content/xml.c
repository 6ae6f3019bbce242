#include <manx/content/xml.h>
#include <manx/core/error.h>
#include <manx/core/memory.h>

#include "core/encoding.h"

#include <expat.h>
#include <string.h>

enum {
    MAX_DECLARATION_SIZE = 256,
    FIRST_STEP = 1 << 20, // bytes; Expat copies what it is given
    MAX_STEP = 1 << 28
};

typedef struct Reader {
    XML_Parser parser;
    const char *name;
    MxXmlHandlers handlers;
    int skipped_lines;
    bool failed;
} Reader;

static int current_line(const Reader *reader) {
    return (int)XML_GetCurrentLineNumber(reader->parser) + reader->skipped_lines;
}

static void stop(Reader *reader) {
    reader->failed = true;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void on_start(void *user, const char *element, const char **attributes) {
    Reader *reader = user;
    if (reader->failed || !reader->handlers.start) return;
    if (!reader->handlers.start(element, attributes, current_line(reader), reader->handlers.user)) stop(reader);
}

static void on_end(void *user, const char *element) {
    Reader *reader = user;
    if (reader->failed || !reader->handlers.end) return;
    if (!reader->handlers.end(element, current_line(reader), reader->handlers.user)) stop(reader);
}

static void on_text(void *user, const char *text, int size) {
    Reader *reader = user;
    if (reader->failed || !reader->handlers.text || size == 0) return;
    if (!reader->handlers.text((MxText){text, (size_t)size}, reader->handlers.user)) stop(reader);
}

static void on_doctype(void *user, const char *name, const char *system, const char *public_id, int has_subset) {
    (void)name, (void)system, (void)public_id;
    Reader *reader = user;
    if (!has_subset) return;
    mx_error_set_at(reader->name, current_line(reader), "a DOCTYPE with declarations is not supported");
    stop(reader);
}

// Expat knows Unicode and Latin-1, and asks what each byte means in any other code page.
static int on_unknown_encoding(void *user, const char *encoding, XML_Encoding *info) {
    (void)user;
    for (int i = 0; i < MX_COUNT_OF(info->map); i++) {
        char utf8[MXI_MAX_UTF8_BYTES_PER_BYTE];
        ptrdiff_t size = mxi_convert_to_utf8(mx_bytes(&(uint8_t){(uint8_t)i}, 1), encoding, utf8);
        uint32_t character;
        info->map[i] =
            size > 0 && mx_text_next_codepoint(&(MxText){utf8, (size_t)size}, &character) ? (int)character : -1;
    }
    return XML_STATUS_OK;
}

static void *expat_alloc(size_t size) {
    return mx_realloc(NULL, size, 1);
}

static void *expat_realloc(void *memory, size_t size) {
    return mx_realloc(memory, size, 1);
}

static const XML_Memory_Handling_Suite MEMORY = {expat_alloc, expat_realloc, mx_free};

// With a NULL `encoding`, the file's declaration gives it.
static bool parse(Reader *reader, MxText text, const char *encoding) {
    reader->parser = XML_ParserCreate_MM(encoding, &MEMORY, NULL);
    if (!reader->parser) return mx_error_set_at(reader->name, 0, "out of memory");
    XML_SetUserData(reader->parser, reader);
    XML_SetElementHandler(reader->parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader->parser, on_text);
    XML_SetStartDoctypeDeclHandler(reader->parser, on_doctype);
    XML_SetUnknownEncodingHandler(reader->parser, on_unknown_encoding, NULL);
    bool ok;
    // Expat scans an unfinished tag again at each step, so the steps grow.
    size_t step = FIRST_STEP;
    do {
        size_t size = text.size < step ? text.size : step;
        ok = XML_Parse(reader->parser, text.data, (int)size, size == text.size) == XML_STATUS_OK;
        text = (MxText){text.data + size, text.size - size};
        if (step < MAX_STEP) step += step / 2;
    } while (ok && text.size > 0);
    if (!ok && !reader->failed) {
        mx_error_set_at(reader->name, current_line(reader), "bad XML: %s",
                        XML_ErrorString(XML_GetErrorCode(reader->parser)));
    }
    XML_ParserFree(reader->parser);
    return ok && !reader->failed;
}

static void on_declaration(void *is_code_page, const char *version, const char *encoding, int standalone) {
    (void)version, (void)standalone;
    bool is_unicode = !encoding || (strlen(encoding) >= 3 && mx_text_equals_ignore_case((MxText){encoding, 3}, "UTF"));
    *(bool *)is_code_page = !is_unicode;
}

// Editors that save a file in another form of Unicode, or as "ANSI", leave its declaration as it was. So one that
// follows a byte-order mark, or that names Unicode, says nothing.
static bool check_for_code_page(MxText file, bool *is_code_page) {
    if (file.size == 0 || file.data[0] != '<') return true;
    XML_Parser parser = XML_ParserCreate_MM("UTF-8", &MEMORY, NULL);
    if (!parser) return false;
    XML_SetUserData(parser, is_code_page);
    XML_SetXmlDeclHandler(parser, on_declaration);
    XML_Parse(parser, file.data, file.size < MAX_DECLARATION_SIZE ? (int)file.size : MAX_DECLARATION_SIZE, XML_FALSE);
    bool ok = XML_GetErrorCode(parser) != XML_ERROR_NO_MEMORY;
    XML_ParserFree(parser);
    return ok;
}

bool mx_xml_read(MxBytes file, const char *name, const MxXmlHandlers *handlers) {
    if (!MX_NOT_NULL(name) || !MX_NOT_NULL(handlers)) return false;
    Reader reader = {.name = name, .handlers = *handlers};
    MxText raw = {(const char *)file.data, file.size};
    bool is_code_page = false;
    if (!check_for_code_page(raw, &is_code_page)) return mx_error_set_at(name, 0, "out of memory");
    if (is_code_page) return parse(&reader, raw, NULL);

    char *text = mx_text_decode(file, name);
    if (!text) return false;
    // XML allows nothing before its declaration; editors do.
    const char *start = text;
    for (; *start && strchr(" \t\r\n", *start); start++) reader.skipped_lines += *start == '\n';
    bool ok = parse(&reader, mx_text(start), "UTF-8");
    mx_free(text);
    return ok;
}
