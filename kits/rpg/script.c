// Conditions and effects. They are short, so they are read from their text each time and need no memory.
#include "definitions.h"
#include "progress.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <limits.h>
#include <string.h>

#define COMPARISON_MARKS "<>=!"

typedef struct Script {
    const MxRpgData *data;
    const MxRpgState *state; // NULL when only checking
    MxText rest;
} Script;

// The next word, or run of comparison marks: "kills>=3" is three tokens. Empty at the end.
static MxText take_token(Script *script) {
    MxText word = mx_text("");
    const char *end = script->rest.data + script->rest.size;
    if (!mx_text_next_word(&script->rest, &word)) return mx_text("");
    bool is_mark = strchr(COMPARISON_MARKS, word.data[0]) != NULL;
    size_t size = 1;
    while (size < word.size && (strchr(COMPARISON_MARKS, word.data[size]) != NULL) == is_mark) size++;
    script->rest = (MxText){word.data + size, (size_t)(end - word.data) - size};
    return (MxText){word.data, size};
}

static MxText peek_token(Script script) {
    return take_token(&script);
}

static bool at_end_of_term(const Script *script) {
    MxText next = peek_token(*script);
    return next.size == 0 || mx_text_equals_ignore_case(next, "and") || mx_text_equals_ignore_case(next, "or");
}

static bool take_number(Script *script, int min, int *number) {
    MxText token = take_token(script);
    if (mx_text_parse_int(token, number) && *number >= min) return true;
    return mx_error_set("expected a whole number from %d to %d, not \"%.*s\"", min, INT_MAX, MX_TEXT_ARGS(token));
}

static const void *take_definition(Script *script, const char *kind) {
    MxText id = take_token(script);
    const void *definition = mxi_rpg_data_definition(script->data, kind, id);
    if (!definition) mx_error_set("there is no %s \"%.*s\"", kind, MX_TEXT_ARGS(id));
    return definition;
}

// ITEM [N]
static bool take_stack(Script *script, MxItemStack *stack) {
    *stack = (MxItemStack){take_definition(script, "item"), 1};
    return stack->item && (at_end_of_term(script) || take_number(script, 1, &stack->count));
}

static bool read_quest_term(Script *script, bool *holds) {
    const MxQuest *quest = take_definition(script, "quest");
    if (!quest) return false;
    const MxQuestProgress *progress = script->state ? mxi_rpg_state_progress(script->state, quest) : NULL;
    if (mxi_take_keyword(&script->rest, "new")) {
        *holds = !progress;
    } else if (mxi_take_keyword(&script->rest, "active")) {
        *holds = progress && progress->step;
    } else if (mxi_take_keyword(&script->rest, "done")) {
        *holds = progress && !progress->step;
    } else {
        const MxQuestStep *step = mxi_quest_step(quest, take_token(script));
        if (!step) return false;
        *holds = progress && progress->step == step;
    }
    return true;
}

static bool read_flag_term(Script *script, bool *holds) {
    static const struct {
        const char *mark;
        bool less, equal, greater;
    } COMPARISONS[] = {{"<", 1, 0, 0},  {"<=", 1, 1, 0}, {"=", 0, 1, 0}, {"==", 0, 1, 0},
                       {"!=", 1, 0, 1}, {">=", 0, 1, 1}, {">", 0, 0, 1}};
    Name name;
    if (!mxi_name_parse(take_token(script), "flag", &name)) return false;
    int value = script->state ? mx_rpg_state_flag(script->state, name.string) : 0, number;
    *holds = value != 0;
    if (at_end_of_term(script)) return true;
    MxText mark = take_token(script);
    for (int i = 0; i < MX_COUNT_OF(COMPARISONS); i++) {
        if (!mx_text_equals(mark, COMPARISONS[i].mark)) continue;
        if (!take_number(script, INT_MIN, &number)) return false;
        *holds = value < number ? COMPARISONS[i].less : value == number ? COMPARISONS[i].equal : COMPARISONS[i].greater;
        return true;
    }
    return mx_error_set("\"%s %.*s\" is not a condition: expected has, room, quest, a flag or a comparison",
                        name.string, MX_TEXT_ARGS(mark));
}

static bool read_term(Script *script, bool *holds) {
    if (mxi_take_keyword(&script->rest, "quest")) return read_quest_term(script, holds);
    bool is_has = mxi_take_keyword(&script->rest, "has");
    if (!is_has && !mxi_take_keyword(&script->rest, "room")) return read_flag_term(script, holds);
    MxItemStack stack;
    if (!take_stack(script, &stack)) return false;
    *holds = script->state &&
             (is_has ? mx_inventory_count : mx_inventory_room)(&script->state->inventory, stack.item) >= stack.count;
    return true;
}

static bool read_condition(Script script, bool *result) {
    *result = peek_token(script).size == 0;
    if (*result) return true;
    do {
        bool all_hold = true;
        do {
            bool is_negated = false, holds = false;
            while (mxi_take_keyword(&script.rest, "not")) is_negated = !is_negated;
            if (!read_term(&script, &holds)) return false;
            all_hold &= holds != is_negated;
        } while (mxi_take_keyword(&script.rest, "and"));
        *result |= all_hold;
    } while (mxi_take_keyword(&script.rest, "or"));
    MxText extra = take_token(&script);
    return extra.size == 0 || mx_error_set("expected \"and\" or \"or\" before \"%.*s\"", MX_TEXT_ARGS(extra));
}

bool mx_rpg_check_condition(const MxRpgData *data, const char *condition) {
    bool result;
    return read_condition((Script){data, NULL, mx_text(condition ? condition : "")}, &result);
}

bool mx_rpg_state_test(const MxRpgState *state, const char *condition) {
    if (!MX_NOT_NULL(state)) return false;
    bool result;
    if (read_condition((Script){state->data, state, mx_text(condition ? condition : "")}, &result)) return result;
    return mx_error_misuse("the condition \"%s\": %s", condition, mx_error());
}

typedef enum Verb {
    VERB_SET,
    VERB_CLEAR,
    VERB_ADD,
    VERB_GIVE,
    VERB_TAKE,
    VERB_QUEST,
    VERB_SHOP,
    VERB_EMIT,
    VERB_COUNT
} Verb;

typedef struct Effect {
    Verb verb;
    Name name;
    int number;
    MxText text;
    MxItemStack stack;
    MxQuestProgress progress;
} Effect;

typedef struct Effects {
    Effect items[MX_RPG_MAX_EFFECTS];
    int count;
} Effects;

static bool read_arguments(Script *script, Effect *effect) {
    switch (effect->verb) {
    case VERB_GIVE:
    case VERB_TAKE: return take_stack(script, &effect->stack);
    case VERB_QUEST:
        effect->progress.quest = take_definition(script, "quest");
        if (!effect->progress.quest) return false;
        if (mxi_take_keyword(&script->rest, "done")) return true;
        effect->progress.step = mxi_quest_step(effect->progress.quest, take_token(script));
        return effect->progress.step != NULL;
    case VERB_SHOP: mxi_name_fold(peek_token(*script), &effect->name); return take_definition(script, "shop") != NULL;
    case VERB_EMIT:
        if (!mxi_name_parse(take_token(script), "event's name", &effect->name)) return false;
        effect->text = mx_text_trim(script->rest);
        mx_text_parse_int(effect->text, &effect->number);
        script->rest.size = 0;
        return effect->text.size < MX_RPG_NAME_SIZE ||
               mx_error_set("an event's text is at most %d bytes", MX_RPG_NAME_SIZE - 1);
    default:
        if (!mxi_name_parse(take_token(script), "flag", &effect->name)) return false;
        effect->number = effect->verb == VERB_SET;
        if (effect->verb == VERB_CLEAR || (effect->verb == VERB_SET && peek_token(*script).size == 0)) return true;
        if (effect->verb == VERB_SET && mx_text_equals(peek_token(*script), "=")) take_token(script);
        return take_number(script, INT_MIN, &effect->number);
    }
}

static bool read_effects(const MxRpgData *data, const char *text, Effects *effects) {
    static const char *const VERBS[VERB_COUNT] = {"set", "clear", "add", "give", "take", "quest", "shop", "emit"};
    effects->count = 0;
    for (MxText rest = mx_text(text); rest.size > 0;) {
        Script script = {.data = data};
        mx_text_split(rest, ';', &script.rest, &rest);
        MxText word = take_token(&script);
        if (word.size == 0) continue;
        int verb = 0;
        while (verb < VERB_COUNT && !mx_text_equals_ignore_case(word, VERBS[verb])) verb++;
        if (verb == VERB_COUNT) {
            return mx_error_set("\"%.*s\" is not an effect: expected set, clear, add, give, take, quest, shop or emit",
                                MX_TEXT_ARGS(word));
        }
        if (effects->count == MX_RPG_MAX_EFFECTS)
            return mx_error_set("more effects than the limit of %d", MX_RPG_MAX_EFFECTS);
        Effect *effect = &effects->items[effects->count++];
        *effect = (Effect){.verb = (Verb)verb};
        if (!read_arguments(&script, effect)) return false;
        word = take_token(&script);
        if (word.size > 0) return mx_error_set("expected \";\" before \"%.*s\"", MX_TEXT_ARGS(word));
    }
    return true;
}

bool mx_rpg_check_effects(const MxRpgData *data, const char *effects) {
    Effects list;
    return read_effects(data, effects, &list);
}

// Does the part that can be refused, on a copy of the inventory.
static bool rehearse(const MxRpgState *state, const char *text, Effects *effects, MxInventory *inventory) {
    if (!read_effects(state->data, text, effects)) return mx_error_misuse("the effects \"%s\": %s", text, mx_error());
    *inventory = state->inventory;
    int flag_count = state->flag_count;
    for (const Effect *effect = effects->items; effect < effects->items + effects->count; effect++) {
        if (effect->verb == VERB_GIVE && !mx_inventory_add(inventory, effect->stack.item, effect->stack.count))
            return false;
        if (effect->verb == VERB_TAKE && !mx_inventory_remove(inventory, effect->stack.item, effect->stack.count))
            return false;
        flag_count +=
            (effect->verb == VERB_SET || effect->verb == VERB_ADD) && !mx_rpg_state_flag(state, effect->name.string);
    }
    return flag_count <= MX_RPG_MAX_FLAGS || mx_error_set("more flags than the limit of %d", MX_RPG_MAX_FLAGS);
}

static void advance_quest(MxRpgState *state, MxQuestProgress target) {
    MxQuestProgress *progress = mxi_rpg_state_progress(state, target.quest);
    if (progress && progress->step == target.step) return;
    *(progress ? progress : &state->quests[state->quest_count++]) = target;
    mxi_rpg_state_post(state, MX_RPG_EVENT_TYPE_QUEST, target.quest->id,
                       mx_text(target.step ? target.step->id : "done"), 0);
}

static void perform(MxRpgState *state, const Effect *effect) {
    const char *name = effect->name.string;
    int64_t sum = effect->number;
    switch (effect->verb) {
    case VERB_GIVE:
    case VERB_TAKE:
        mxi_rpg_state_post(state, effect->verb == VERB_GIVE ? MX_RPG_EVENT_TYPE_GIVE : MX_RPG_EVENT_TYPE_TAKE,
                           effect->stack.item->id, mx_text(""), effect->stack.count);
        break;
    case VERB_QUEST: advance_quest(state, effect->progress); break;
    case VERB_SHOP: mxi_rpg_state_post(state, MX_RPG_EVENT_TYPE_SHOP, name, mx_text(""), 0); break;
    case VERB_EMIT: mxi_rpg_state_post(state, MX_RPG_EVENT_TYPE_EMIT, name, effect->text, effect->number); break;
    default:
        if (effect->verb == VERB_ADD) sum += mx_rpg_state_flag(state, name);
        mx_rpg_state_set_flag(state, name, sum > INT_MAX ? INT_MAX : sum < INT_MIN ? INT_MIN : (int)sum);
    }
}

bool mx_rpg_state_can_apply(const MxRpgState *state, const char *effects) {
    if (!MX_NOT_NULL(state)) return false;
    Effects list;
    MxInventory inventory;
    return rehearse(state, effects, &list, &inventory);
}

bool mx_rpg_state_apply(MxRpgState *state, const char *effects) {
    if (!MX_NOT_NULL(state)) return false;
    Effects list;
    MxInventory inventory;
    if (!rehearse(state, effects, &list, &inventory)) return false;
    if (!MX_ARRAY_RESERVE(state->flags, state->flag_capacity, state->flag_count + list.count)) return false;
    state->inventory = inventory;
    for (int i = 0; i < list.count; i++) perform(state, &list.items[i]);
    return true;
}

bool mx_rpg_state_use_item(MxRpgState *state, const MxItem *item) {
    if (!MX_NOT_NULL(state)) return false;
    if (mx_inventory_count(&state->inventory, item) == 0) return mx_error_set("that item is not in the inventory");
    if (!*item->use || !mx_rpg_state_test(state, item->use_if))
        return mx_error_set("%s cannot be used now", item->name);
    return mx_rpg_state_apply(state, item->use);
}
