// Flags, the quest log and events, and how they are saved.
#include "progress.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>
#include <manx/math/math_helper.h>

#include <string.h>

enum {
    DEFAULT_SLOTS = 24,
    FIRST_FLAG_CAPACITY = 256, // so that play does not allocate
    SAVE_VERSION = 1
};

MxRpgState *mx_rpg_state_create(const MxRpgData *data, int slot_count) {
    if (slot_count < 0 || slot_count > MX_INVENTORY_MAX_SLOTS) {
        mx_error_misuse("mx_rpg_state_create: an inventory has up to %d slots, not %d", MX_INVENTORY_MAX_SLOTS,
                        slot_count);
        return NULL;
    }
    MxRpgState *state = mx_alloc(1, sizeof *state);
    if (!state) return NULL;
    state->data = data;
    state->inventory = mx_inventory(slot_count ? slot_count : DEFAULT_SLOTS);
    state->quests = mx_alloc((size_t)mx_rpg_data_record_count(data), sizeof *state->quests);
    if (state->quests && MX_ARRAY_RESERVE(state->flags, state->flag_capacity, FIRST_FLAG_CAPACITY)) return state;
    mx_rpg_state_destroy(state);
    return NULL;
}

void mx_rpg_state_destroy(MxRpgState *state) {
    if (!state) return;
    mx_free(state->flags);
    mx_free(state->quests);
    mx_free(state);
}

void mx_rpg_state_reset(MxRpgState *state) {
    if (!MX_NOT_NULL(state)) return;
    state->inventory = mx_inventory(state->inventory.slot_count);
    state->flag_count = state->quest_count = state->event_count = 0;
}

const MxRpgData *mx_rpg_state_data(const MxRpgState *state) {
    if (!MX_NOT_NULL(state)) return NULL;
    return state->data;
}

MxInventory *mx_rpg_state_inventory(MxRpgState *state) {
    if (!MX_NOT_NULL(state)) return NULL;
    return &state->inventory;
}

// Whether the flag is set; either way `index` gets its place.
static bool find_flag(const MxRpgState *state, const Name *name, int *index) {
    *index = 0;
    for (int end = state->flag_count; *index < end;) {
        int middle = (*index + end) / 2, order = strcmp(state->flags[middle].name.string, name->string);
        if (order < 0) {
            *index = middle + 1;
        } else {
            end = middle;
        }
    }
    return *index < state->flag_count && strcmp(state->flags[*index].name.string, name->string) == 0;
}

int mx_rpg_state_flag(const MxRpgState *state, const char *name) {
    if (!MX_NOT_NULL(state) || !MX_NOT_NULL(name)) return 0;
    Name folded;
    int index;
    return mxi_name_fold(mx_text(name), &folded) && find_flag(state, &folded, &index) ? state->flags[index].value : 0;
}

bool mx_rpg_state_set_flag(MxRpgState *state, const char *name, int value) {
    if (!MX_NOT_NULL(state) || !MX_NOT_NULL(name)) return false;
    Flag flag = {.value = value};
    if (!mxi_name_fold(mx_text(name), &flag.name) || !mx_text_is_utf8(mx_text(name))) {
        return mx_error_set("a flag's name is 1 to %d bytes of UTF-8", MX_RPG_NAME_SIZE - 1);
    }
    int index;
    bool is_set = find_flag(state, &flag.name, &index);
    if (is_set && value == 0) {
        memmove(&state->flags[index], &state->flags[index + 1], (size_t)(--state->flag_count - index) * sizeof flag);
    } else if (!is_set && value != 0) {
        if (state->flag_count == MX_RPG_MAX_FLAGS)
            return mx_error_set("more flags than the limit of %d", MX_RPG_MAX_FLAGS);
        if (!MX_ARRAY_RESERVE(state->flags, state->flag_capacity, state->flag_count + 1)) return false;
        memmove(&state->flags[index + 1], &state->flags[index], (size_t)(state->flag_count++ - index) * sizeof flag);
    }
    if (value != 0) state->flags[index] = flag;
    return true;
}

int mx_rpg_state_quest_count(const MxRpgState *state) {
    if (!MX_NOT_NULL(state)) return 0;
    return state->quest_count;
}

const MxQuestProgress *mx_rpg_state_quest_at(const MxRpgState *state, int index) {
    if (!MX_NOT_NULL(state)) return NULL;
    return index >= 0 && index < state->quest_count ? &state->quests[index] : NULL;
}

MxQuestProgress *mxi_rpg_state_progress(const MxRpgState *state, const MxQuest *quest) {
    for (int i = 0; i < state->quest_count; i++) {
        if (state->quests[i].quest == quest) return &state->quests[i];
    }
    return NULL;
}

const MxQuestStep *mxi_quest_step(const MxQuest *quest, MxText id) {
    for (int i = 0; i < quest->step_count; i++) {
        if (mx_text_equals_ignore_case(id, quest->steps[i].id)) return &quest->steps[i];
    }
    mx_error_set("the quest \"%s\" has no step \"%.*s\"", quest->id, MX_TEXT_ARGS(id));
    return NULL;
}

static void copy_cut(char target[MX_RPG_NAME_SIZE], MxText text) {
    size_t size = text.size < MX_RPG_NAME_SIZE ? text.size : MX_RPG_NAME_SIZE - 1;
    while (size > 0 && size < text.size && (text.data[size] & 0xC0) == 0x80) size--; // not inside a character
    if (size > 0) memcpy(target, text.data, size);
    target[size] = '\0';
}

void mxi_rpg_state_post(MxRpgState *state, MxRpgEventType type, const char *name, MxText text, int number) {
    MxRpgEvent dropped;
    if (state->event_count == MX_RPG_MAX_EVENTS) mx_rpg_state_next_event(state, &dropped);
    MxRpgEvent *event = &state->events[(state->first_event + state->event_count++) % MX_RPG_MAX_EVENTS];
    *event = (MxRpgEvent){.type = type, .number = number};
    copy_cut(event->name, mx_text(name));
    copy_cut(event->text, text);
}

bool mx_rpg_state_next_event(MxRpgState *state, MxRpgEvent *event) {
    if (!MX_NOT_NULL(state)) return false;
    if (state->event_count == 0) return false;
    *event = state->events[state->first_event];
    state->first_event = (state->first_event + 1) % MX_RPG_MAX_EVENTS;
    state->event_count--;
    return true;
}

bool mx_rpg_state_write(const MxRpgState *state, MxSaveData *save) {
    if (!MX_NOT_NULL(state) || !MX_NOT_NULL(save)) return false;
    MxSaveData *root = mx_save_data_set_object(save, "rpg");
    MxSaveData *flags = mx_save_data_set_object(root, "flags");
    MxSaveData *items = mx_save_data_set_list(root, "items"), *quests = mx_save_data_set_list(root, "quests");
    bool ok = flags && items && quests && mx_save_data_set_int(root, "version", SAVE_VERSION) &&
              mx_save_data_set_int(root, "slots", state->inventory.slot_count);
    for (int i = 0; ok && i < state->flag_count; i++) {
        ok = mx_save_data_set_int(flags, state->flags[i].name.string, state->flags[i].value);
    }
    for (int i = 0; ok && i < state->inventory.slot_count; i++) {
        MxItemStack stack = state->inventory.slots[i];
        if (!stack.item) continue;
        MxSaveData *entry = mx_save_data_set_object(items, NULL);
        ok = entry && mx_save_data_set_int(entry, "slot", i) && mx_save_data_set_string(entry, "id", stack.item->id) &&
             mx_save_data_set_int(entry, "count", stack.count);
    }
    for (int i = 0; ok && i < state->quest_count; i++) {
        MxQuestProgress progress = state->quests[i];
        MxSaveData *entry = mx_save_data_set_object(quests, NULL);
        ok = entry && mx_save_data_set_string(entry, "id", progress.quest->id) &&
             mx_save_data_set_string(entry, "step", progress.step ? progress.step->id : "done");
    }
    return ok;
}

// Stacks go back to their slots. One that no longer fits, as after a change to the item's data, is spread afterwards.
static bool read_items(MxRpgState *state, const MxSaveData *items) {
    MxInventory *inventory = &state->inventory;
    bool is_placed[MX_INVENTORY_MAX_SLOTS] = {0};
    int count = mx_save_data_count(items);
    if (count > MX_INVENTORY_MAX_SLOTS) return mx_error_set("it has more than %d stacks", MX_INVENTORY_MAX_SLOTS);
    for (int i = 0; i < 2 * count; i++) {
        const MxSaveData *entry = mx_save_data_at(items, i % count);
        const char *id = mx_save_data_string(entry, "id", "");
        MxItemStack stack = {mx_rpg_data_item(state->data, id), mx_save_data_int(entry, "count", 0)};
        int slot = mx_save_data_int(entry, "slot", -1);
        if (!stack.item) return mx_error_set("there is no item \"%s\"", id);
        if (i >= count) {
            if (!is_placed[i - count] && !mx_inventory_add(inventory, stack.item, stack.count)) return false;
        } else if (slot >= 0 && slot < inventory->slot_count && !inventory->slots[slot].item && stack.count > 0 &&
                   stack.count <= mx_min_int(stack.item->stack, mx_inventory_room(inventory, stack.item))) {
            inventory->slots[slot] = stack;
            is_placed[i] = true;
        }
    }
    return true;
}

static bool read_quests(MxRpgState *state, const MxSaveData *quests) {
    for (int i = 0; i < mx_save_data_count(quests); i++) {
        const char *id = mx_save_data_string(mx_save_data_at(quests, i), "id", "");
        const char *step = mx_save_data_string(mx_save_data_at(quests, i), "step", "");
        MxQuestProgress progress = {.quest = mx_rpg_data_quest(state->data, id)};
        if (!progress.quest) return mx_error_set("there is no quest \"%s\"", id);
        if (mxi_rpg_state_progress(state, progress.quest)) return mx_error_set("it has the quest \"%s\" twice", id);
        if (strcmp(step, "done") != 0) {
            progress.step = mxi_quest_step(progress.quest, mx_text(step));
            if (!progress.step) return false;
        }
        state->quests[state->quest_count++] = progress;
    }
    return true;
}

static bool read_progress(MxRpgState *state, const MxSaveData *root) {
    int version = mx_save_data_int(root, "version", 0);
    if (version < 1) return mx_error_set("it holds no RPG progress");
    if (version > SAVE_VERSION) return mx_error_set("its version, %d, is newer than %d", version, SAVE_VERSION);
    state->inventory = mx_inventory(mx_save_data_int(root, "slots", state->inventory.slot_count));
    const MxSaveData *flags = mx_save_data_get(root, "flags");
    for (int i = 0; i < mx_save_data_count(flags); i++) {
        const MxSaveData *flag = mx_save_data_at(flags, i);
        int value = mx_save_data_int(flag, NULL, 0);
        if (value != mx_save_data_int(flag, NULL, 1)) return mx_error_set("a flag is not a whole number");
        if (!mx_rpg_state_set_flag(state, mx_save_data_key(flag), value)) return false;
    }
    return read_items(state, mx_save_data_get(root, "items")) && read_quests(state, mx_save_data_get(root, "quests"));
}

MxRpgState *mxi_rpg_state_from_save(const MxRpgState *model, const MxSaveData *save) {
    MxRpgState *state = mx_rpg_state_create(model->data, model->inventory.slot_count);
    if (!state || read_progress(state, mx_save_data_get(save, "rpg"))) return state;
    mx_error_set("the save cannot be read: %s", mx_error());
    mx_rpg_state_destroy(state);
    return NULL;
}

void mxi_rpg_state_replace(MxRpgState *state, MxRpgState *replacement) {
    mx_free(state->flags);
    mx_free(state->quests);
    *state = *replacement;
    mx_free(replacement);
}

bool mx_rpg_state_read(MxRpgState *state, const MxSaveData *save) {
    if (!MX_NOT_NULL(state) || !MX_NOT_NULL(save)) return false;
    MxRpgState *loaded = mxi_rpg_state_from_save(state, save);
    if (loaded) mxi_rpg_state_replace(state, loaded);
    return loaded != NULL;
}
