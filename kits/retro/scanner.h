// Cuts the text of a UDMF map or of UMAPINFO into words, quoted strings and marks. Comments are as in C.
#ifndef MANX_KITS_RETRO_SCANNER_H
#define MANX_KITS_RETRO_SCANNER_H

#include <manx/core/text.h>

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_STRING, // without its quotes, but with its backslashes
    TOKEN_MARK
} TokenKind;

typedef struct Token {
    TokenKind kind;
    MxText text;
} Token;

typedef struct Scanner {
    const char *place, *next;
    int line;
} Scanner;

// A lump's text, for a scanner; release it with mx_free. NULL on failure.
char *mxi_retro_decode_text(MxBytes bytes, const char *place);

Token mxi_retro_next_token(Scanner *scanner);

// The same where a UDMF value is due: a word then goes on over any marks but {}();"'.
Token mxi_retro_next_value(Scanner *scanner);

// Sets the error, and returns false.
bool mxi_retro_fail_expecting(const Scanner *scanner, const char *expected, Token found);

// What a token stands for, cut short between characters if need be.
void mxi_retro_copy_token(char *to, size_t size, Token token);

static inline bool is_mark(Token token, char mark) {
    return token.kind == TOKEN_MARK && token.text.data[0] == mark;
}

#endif
