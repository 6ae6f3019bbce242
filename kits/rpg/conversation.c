// Playing a dialogue.
#include "progress.h"
#include "statement.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/math/portable.h>

#include <math.h>

void mx_conversation_stop(MxConversation *conversation) {
    if (!MX_NOT_NULL(conversation)) return;
    *conversation = (MxConversation){.speed = conversation->speed};
}

const MxDialogueLine *mx_conversation_line(const MxConversation *conversation) {
    if (!MX_NOT_NULL(conversation)) return NULL;
    return conversation && conversation->dialogue ? &conversation->line : NULL;
}

// Gives the line the next run of choices, if only statements whose conditions fail come before it.
static void gather_choices(MxConversation *conversation, int index) {
    const MxDialogue *dialogue = conversation->dialogue;
    MxDialogueLine *line = &conversation->line;
    line->choice_count = 0;
    for (; index < dialogue->count; index++) {
        const Statement *statement = &dialogue->statements[index];
        bool holds = mx_rpg_state_test(conversation->state, statement->condition);
        if (statement->kind != STATEMENT_CHOICE && (holds || line->choice_count > 0)) break;
        if (!holds) continue;
        bool enabled = !statement->effects || mx_rpg_state_can_apply(conversation->state, statement->effects);
        line->choices[line->choice_count++] = (MxDialogueChoice){statement->text, enabled, index};
    }
}

static void show(MxConversation *conversation, const Statement *statement) {
    conversation->line = (MxDialogueLine){.speaker = statement->speaker, .text = statement->text};
    conversation->pending = 0;
    if (!statement->target) gather_choices(conversation, conversation->next);
    mx_conversation_update(conversation, 0);
}

// Runs on to the next line to show, or to the end.
static void run(MxConversation *conversation) {
    const MxDialogue *dialogue = conversation->dialogue;
    for (int steps = 0; conversation->next < dialogue->count; steps++) {
        const Statement *statement = &dialogue->statements[conversation->next];
        if (statement->kind == STATEMENT_LABEL) break;
        if (steps == MX_DIALOGUE_MAX_STEPS) {
            mx_log(MX_LOG_LEVEL_ERROR, "%s:%d: the dialogue loops without showing a line", dialogue->path,
                   statement->line);
            break;
        }
        if (!mx_rpg_state_test(conversation->state, statement->condition)) {
            conversation->next++;
            continue;
        }
        if (statement->kind == STATEMENT_CHOICE) { // reached by a jump: the last line stays up
            gather_choices(conversation, conversation->next);
            return;
        }
        if (statement->effects && !mx_rpg_state_apply(conversation->state, statement->effects)) {
            mxi_rpg_state_post(conversation->state, MX_RPG_EVENT_TYPE_REFUSED, "", mx_text(mx_error()), 0);
            break;
        }
        conversation->next = statement->next;
        if (statement->kind == STATEMENT_ACTION) continue;
        show(conversation, statement);
        return;
    }
    mx_conversation_stop(conversation);
}

bool mx_conversation_start(MxConversation *conversation, const MxDialogue *dialogue, const char *label,
                           MxRpgState *state) {
    if (!MX_NOT_NULL(conversation) || !MX_NOT_NULL(dialogue) || !MX_NOT_NULL(state)) return false;
    mx_conversation_stop(conversation);
    if (!dialogue || !state) return mx_error_misuse("mx_conversation_start: it needs a dialogue and a state");
    int first = label ? mxi_dialogue_find_label(dialogue, label)
                      : dialogue->count > 0 && dialogue->statements[0].kind == STATEMENT_LABEL;
    if (first < 0) return mx_error_set_at(dialogue->path, 0, "there is no label \"%s\"", label);
    conversation->dialogue = dialogue;
    conversation->state = state;
    conversation->next = first;
    conversation->line = (MxDialogueLine){.speaker = "", .text = "", .is_revealed = true};
    run(conversation);
    return true;
}

// Accents, variation selectors and the joiner appear with the character before them.
static bool is_attached(uint32_t codepoint) {
    return (codepoint >= 0x300 && codepoint <= 0x36F) || (codepoint >= 0xFE00 && codepoint <= 0xFE0F) ||
           codepoint == 0x200D;
}

int mx_conversation_update(MxConversation *conversation, float seconds) {
    if (!MX_NOT_NULL(conversation)) return 0;
    MxDialogueLine *line = &conversation->line;
    if (!conversation->dialogue || line->is_revealed) return 0;
    float speed = conversation->speed > 0 ? conversation->speed : MX_DIALOGUE_DEFAULT_SPEED;
    conversation->pending += isinf(speed) ? speed : mx_math_fmax(seconds, 0) * speed;
    MxText rest = mx_text(line->text + line->revealed);
    int count = 0;
    for (uint32_t codepoint; mx_text_next_codepoint(&rest, &codepoint);) {
        if (!is_attached(codepoint)) {
            if (conversation->pending < 1) return count;
            conversation->pending--;
            count++;
        }
        line->revealed = (size_t)(rest.data - line->text);
    }
    line->is_revealed = true;
    return count;
}

void mx_conversation_advance(MxConversation *conversation) {
    if (!MX_NOT_NULL(conversation)) return;
    if (!conversation->dialogue) return;
    if (!conversation->line.is_revealed) {
        mx_conversation_update(conversation, INFINITY);
        return;
    }
    // With nothing to choose, the button must still lead on.
    const MxDialogueLine *line = &conversation->line;
    for (int i = 0; i < line->choice_count; i++) {
        if (line->choices[i].enabled) return;
    }
    if (line->choice_count > 0) conversation->next = line->choices[line->choice_count - 1].statement + 1;
    run(conversation);
}

bool mx_conversation_choose(MxConversation *conversation, int choice) {
    if (!MX_NOT_NULL(conversation)) return false;
    const MxDialogueLine *line = mx_conversation_line(conversation);
    if (!line || choice < 0 || choice >= line->choice_count) return mx_error_set("there is no choice %d", choice);
    const Statement *statement = &conversation->dialogue->statements[line->choices[choice].statement];
    if (!mx_rpg_state_apply(conversation->state, statement->effects)) return false;
    mx_conversation_update(conversation, INFINITY);
    conversation->next = statement->next;
    run(conversation);
    return true;
}
