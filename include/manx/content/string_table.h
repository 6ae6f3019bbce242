// A game's text in the player's language, from gettext's PO files or from a spreadsheet saved as CSV.
#ifndef MANX_CONTENT_STRING_TABLE_H
#define MANX_CONTENT_STRING_TABLE_H

#include <manx/content/content_manager.h>

MX_BEGIN_DECLS

// Limits
#define MX_STRING_TABLE_MAX_SIZE ((size_t)32 << 20) // bytes
#define MX_STRING_TABLE_MAX_STRINGS 500000          // in one language
#define MX_STRING_TABLE_MAX_COLUMNS 256
#define MX_LANGUAGE_CAPACITY 36 // bytes in a tag such as "pt-BR", with its zero

typedef struct MxStringTable MxStringTable;

typedef struct MxStringTableOptions {
    char language[MX_LANGUAGE_CAPACITY]; // picks a spreadsheet's column; with no match, the first language is used
} MxStringTableOptions;

// Its options are MxStringTableOptions, and MxAsset.pointer is an MxStringTable. Hot reload keeps its address.
MX_API extern const MxAssetType MX_ASSET_STRING_TABLE;

// The table that best suits `language`, which the manager owns: the nearest of the files NAME/LANGUAGE.po, or else
// NAME.csv, NAME.tsv, NAME.po or NAME.pot. "fr-CA" prefers fr-CA, then fr, then any other French. NULL on failure.
MX_API const MxStringTable *mx_content_load_string_table(MxContentManager *content, const char *name,
                                                         const char *language);

// Reads a file's bytes, with no manager. `name` is for errors, and the file is a PO file if that ends in .po or .pot.
// Release the table with mx_string_table_destroy, which allows NULL. NULL on failure.
MX_API MxStringTable *mx_string_table_decode(MxBytes file, const char *name, const char *language);
MX_API void mx_string_table_destroy(MxStringTable *table);

// The language that the table is in, as its file spells it; "" if that does not say.
MX_API const char *mx_string_table_language(const MxStringTable *table);

// The text for a key. Where there is no translation it is a spreadsheet's first language, and failing that the key.
// It lasts until the table is unloaded or hot reloaded.
MX_API const char *mx_string_table_get(const MxStringTable *table, const char *key);

// The form that the language uses for `count` things. Where the table has none it is `key` for 1, or else `plural`.
MX_API const char *mx_string_table_get_plural(const MxStringTable *table, const char *key, const char *plural,
                                              int count);

// The key of a PO entry that has a msgctxt. Both are string literals. Untranslated, it gives just `key`.
#define MX_STRING_IN_CONTEXT(context, key) context "\004" key

// Copies `pattern` into `buffer` with {0}, {1} and so on replaced by `values`, and {{ and }} by single braces. Any
// other brace is copied, so no translation can do harm. What does not fit is cut between characters. Returns `buffer`.
MX_API const char *mx_string_substitute(const char *pattern, const char *const *values, int count, char *buffer,
                                        size_t capacity);

MX_END_DECLS

#endif
