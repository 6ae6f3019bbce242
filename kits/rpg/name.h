// The words of the kit's text formats.
#ifndef MANX_KITS_RPG_NAME_H
#define MANX_KITS_RPG_NAME_H

#include <manx/core/text.h>
#include <manx/rpg/data.h>

// A name in lower case.
typedef struct Name {
    char string[MX_RPG_NAME_SIZE];
} Name;

// Folds any text that fits. False, without setting mx_error(), if it is empty or too long.
bool mxi_name_fold(MxText text, Name *name);

// As mxi_name_fold, for one word of letters, digits and _ - . / #. `what` it names is for the error.
bool mxi_name_parse(MxText text, const char *what, Name *name);

// Takes the next word off `rest` if it is `keyword`, in any letter case.
bool mxi_take_keyword(MxText *rest, const char *keyword);

// The text after its first `count` bytes, trimmed.
MxText mxi_text_after(MxText text, size_t count);

// Puts a place in front of mx_error(). Returns false.
bool mxi_error_place(const char *file, int line);

#endif
