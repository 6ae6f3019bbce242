// A dialogue file, as the list of statements that a conversation steps through.
#ifndef MANX_KITS_RPG_STATEMENT_H
#define MANX_KITS_RPG_STATEMENT_H

#include <manx/core/arena.h>
#include <manx/rpg/dialogue.h>

typedef enum StatementKind {
    STATEMENT_LABEL, // reaching one ends the conversation
    STATEMENT_SAY,
    STATEMENT_CHOICE,
    STATEMENT_ACTION, // only effects, a jump, or both
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    int line;
    const char *condition, *effects; // or NULL
    const char *speaker, *text;      // a label's text is its name
    const char *target;              // the label that it jumps to, or NULL
    int next;                        // the statement that follows once it is done
} Statement;

struct MxDialogue {
    const char *path;
    Statement *statements;
    int count, capacity;
    const Statement **labels; // in order of name
    int label_count;
    MxArena arena;
};

// The index of the statement after a label, or -1.
int mxi_dialogue_find_label(const MxDialogue *dialogue, const char *label);

#endif
