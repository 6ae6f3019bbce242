// What the string tables' readers share.
#ifndef MANX_SRC_CONTENT_STRINGS_TABLE_H
#define MANX_SRC_CONTENT_STRINGS_TABLE_H

#include <manx/content/string_table.h>
#include <manx/core.h>

enum {
    MAX_PLURAL_FORMS = 16
};

typedef struct Translation {
    const char *key, *text;
    int form, line;
} Translation;

// The strings of one language.
typedef struct Catalog {
    Translation *strings; // sorted by key and form, once the file has been read
    int count, capacity;
    MxText plural_rule; // empty for English's
} Catalog;

struct MxStringTable {
    Catalog chosen, fallback;
    MxText language; // ends in a zero byte
    MxArena arena;
};

// The readers. `text` need not outlast the call.
bool mxi_strings_read_po(MxStringTable *table, MxText text, const char *name);
bool mxi_strings_read_csv(MxStringTable *table, MxText text, const char *name, const char *language);

// Fills a zeroed table, and releases what one holds whether or not that succeeded.
bool mxi_strings_decode(MxStringTable *table, MxBytes file, const char *name, const char *language);
void mxi_strings_free(MxStringTable *table);

// Keeps a string, unless it is empty. Its errors have no place.
bool mxi_catalog_add(Catalog *catalog, Translation string);

// Takes the rule from a Plural-Forms value, which must outlast the catalogue. Its errors have no place.
bool mxi_catalog_set_plural_forms(Catalog *catalog, MxText forms);

int mxi_catalog_plural_form(const Catalog *catalog, int count);

// Whether the text looks like "de", "pt_BR" or "zh-Hant".
bool mxi_is_language_tag(MxText tag);

// How well a language serves someone who wants another: higher is better, and 0 is not at all.
int mxi_language_fitness(MxText offered, MxText wanted);

#endif
