// Conversations from text files:
//
//     == elder
//     [if quest herbs done] -> thanks
//     Elder: Will you fetch my herbs?
//     * [do quest herbs gather] Gladly. -> agreed
//     * Not now. -> end
#ifndef MANX_RPG_DIALOGUE_H
#define MANX_RPG_DIALOGUE_H

#include <manx/rpg/state.h>

MX_BEGIN_DECLS

#define MX_DIALOGUE_MAX_CHOICES 16     // in a row
#define MX_DIALOGUE_MAX_STEPS 10000    // between one line shown and the next
#define MX_DIALOGUE_DEFAULT_SPEED 50.f // characters a second

// A file of conversations.
typedef struct MxDialogue MxDialogue;

// Decodes a file, checking its labels, and its conditions and effects against `data`. NULL on failure, with the line.
MX_API MxDialogue *mx_dialogue_decode(MxBytes bytes, const char *path, const MxRpgData *data);

// Likewise from a content file, whose extension may be left out if it is ".dialogue". The caller owns the result.
MX_API MxDialogue *mx_dialogue_load(const MxContentManager *content, const char *name, const MxRpgData *data);

// NULL is allowed.
MX_API void mx_dialogue_destroy(MxDialogue *dialogue);

// Whether the file has this label.
MX_API bool mx_dialogue_has_label(const MxDialogue *dialogue, const char *label);

typedef struct MxDialogueChoice {
    const char *text;
    bool enabled; // false if its effects cannot be done, as with too little money
    int statement;
} MxDialogueChoice;

typedef struct MxDialogueLine {
    const char *speaker; // "" for narration
    const char *text;    // UTF-8
    size_t revealed;     // the bytes of it to show so far: always whole characters
    bool is_revealed;
    MxDialogueChoice choices[MX_DIALOGUE_MAX_CHOICES]; // those whose conditions hold; show them once it is revealed
    int choice_count;
} MxDialogueLine;

// A dialogue being played. It owns nothing and never allocates; a zeroed one is finished. Only `speed` is yours.
typedef struct MxConversation {
    float speed; // characters a second; 0 means the default, and INFINITY shows each line at once
    const MxDialogue *dialogue;
    MxRpgState *state;
    int next;
    float pending; // characters that are due
    MxDialogueLine line;
} MxConversation;

// Starts at a label or, with NULL, at the top, and runs to the first line. Fails if there is no such label.
MX_API bool mx_conversation_start(MxConversation *conversation, const MxDialogue *dialogue, const char *label,
                                  MxRpgState *state);

// Ends it where it is.
MX_API void mx_conversation_stop(MxConversation *conversation);

// The current line; NULL if the conversation is empty or finished.
MX_API const MxDialogueLine *mx_conversation_line(const MxConversation *conversation);

// Reveals more of the line, and returns how many characters appeared.
MX_API int mx_conversation_update(MxConversation *conversation, float seconds);

// The confirm button: reveals the rest of the line or, if that is done and it has no choices, goes on to the next.
MX_API void mx_conversation_advance(MxConversation *conversation);

// Takes one of the line's choices. Fails, changing nothing, if there is no such choice or it is not enabled.
MX_API bool mx_conversation_choose(MxConversation *conversation, int choice);

// Saves or restores a conversation of your own. Its dialogue must last as long as the snapshot.
MX_API bool mx_conversation_snapshot(MxConversation *conversation, MxSnapshot *snapshot);

MX_END_DECLS

#endif
