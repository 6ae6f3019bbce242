// A project's "Sound Bank".
#include "project.h"

#include <manx/core/error.h>
#include <manx/core/log.h>

enum {
    MAX_CURVES_IN_LIST = 255
};

static void warn(const Xap *xap, const Node *node, const char *what) {
    if (!xap->failed)
        mx_log(MX_LOG_LEVEL_WARNING, "%s:%d: %s is not supported, and is left out", xap->name, node->line, what);
}

static bool is(const Node *node, const char *key) {
    return mx_text_equals_ignore_case(mx_text(node->key), key);
}

// `known` ends with NULL.
static void warn_of_other_blocks(const Xap *xap, const Node *block, const char *const *known) {
    for (const Node *node = block->first; node; node = node->next) {
        const char *const *key = known;
        while (*key && !is(node, *key)) key++;
        if (node->first && !*key) warn(xap, node, node->key);
    }
}

static const Node *global_of(const Xap *xap) {
    return mxi_xap_find(xap->root, "Global Settings");
}

static Table start_table(Xap *xap, const Node *block, const char *entry_key) {
    int order = mxi_xap_int(xap, mxi_xap_find(block, "Variation"), "Variation Type");
    return (Table){mxi_xap_items(xap, mxi_xap_count(block, entry_key), sizeof(Choice)), 0, order, NONE};
}

static Range read_variation(Xap *xap, const Node *node) {
    Range range = {.is_on = node != NULL, .is_new_on_loop = mxi_xap_int(xap, node, "New Variation On Loop")};
    // A volume's variation calls its operator "Volume".
    range.adds = mxi_xap_int(xap, node, "Operator") || mxi_xap_int(xap, node, "Volume");
    range.min = mxi_xap_number(xap, node, "Min");
    range.max = mxi_xap_number(xap, node, "Max");
    return range;
}

static void read_play(Xap *xap, const Node *node, PlayEvent *play) {
    static const char *const known[] = {"Event Header",     "Variation",  "Pitch Variation",
                                        "Volume Variation", "Wave Entry", NULL};
    warn_of_other_blocks(xap, node, known);
    play->loop_count = mxi_xap_int(xap, node, "Loop Count");
    play->plays_release = mxi_xap_int(xap, node, "Break Loop");
    play->has_angle = mxi_xap_int(xap, node, "Use Speaker Position");
    play->angle = mxi_xap_number(xap, node, "Speaker Position Angle");
    // XACT 2 misspells the arc.
    play->arc = mxi_xap_number(xap, node, "Speaker Position Arc") + mxi_xap_number(xap, node, "Speaer Position Arc");
    play->is_new_on_loop = mxi_xap_int(xap, mxi_xap_find(node, "Variation"), "New Variation on Loop");
    play->variations[PARAMETER_PITCH] = read_variation(xap, mxi_xap_find(node, "Pitch Variation"));
    play->variations[PARAMETER_VOLUME] = read_variation(xap, mxi_xap_find(node, "Volume Variation"));
    play->waves = start_table(xap, node, "Wave Entry");
    if (!play->waves.choices) return;
    XAP_EACH (entry, node, "Wave Entry") {
        Choice *choice = &play->waves.choices[play->waves.count++];
        const Node *bank = mxi_xap_resolve(xap, entry, "Bank Name", xap->root, "Wave Bank", &choice->bank);
        mxi_xap_resolve(xap, entry, "Entry Name", bank, "Wave", &choice->index);
        choice->weight = mxi_xap_int(xap, entry, "Weight") - mxi_xap_int(xap, entry, "Weight Min");
    }
}

static void read_set(Xap *xap, const Node *node, SetEvent *set) {
    const Node *ramp = mxi_xap_find(node, "Ramp"), *equation = mxi_xap_find(node, "Equation");
    set->parameter = is(node, "Set Pitch Event") ? PARAMETER_PITCH : PARAMETER_VOLUME;
    if (ramp) {
        set->value.min = set->value.max = mxi_xap_number(xap, ramp, "Initial Value");
        set->slope = mxi_xap_number(xap, ramp, "Slope");
        set->duration = (float)mxi_xap_int(xap, ramp, "Duration");
        if (mxi_xap_number(xap, ramp, "Slope Delta") != 0) warn(xap, ramp, "a ramp's curve");
        return;
    }
    const Node *operand = mxi_xap_find(equation, "Operand");
    bool is_random = mxi_xap_find(operand, "Min Random");
    set->value.adds = mxi_xap_int(xap, equation, "Operator");
    set->value.min = mxi_xap_number(xap, operand, is_random ? "Min Random" : "Constant");
    set->value.max = mxi_xap_number(xap, operand, is_random ? "Max Random" : "Constant");
}

static void read_event(Xap *xap, const Node *node, Event *event) {
    const Node *header = mxi_xap_find(node, "Event Header"), *recurrence = mxi_xap_find(node, "Recurrence");
    event->time = (float)mxi_xap_int(xap, header, "Timestamp");
    event->random_delay = (float)mxi_xap_int(xap, header, "Random Offset");
    event->repeats = mxi_xap_int(xap, recurrence, "Count");
    event->interval = (float)mxi_xap_int(xap, recurrence, "Frequency");
    if (header && mxi_xap_int(xap, header, "Relative")) warn(xap, header, "timing from another event");
    if (is(node, "Play Wave Event")) {
        event->kind = EVENT_PLAY;
        read_play(xap, node, &event->play);
    } else if (is(node, "Stop Event")) {
        event->kind = EVENT_STOP;
        event->stop.is_immediate = mxi_xap_int(xap, node, "Immediate");
        event->stop.stops_cue = mxi_xap_int(xap, node, "Stop Cue");
    } else if (is(node, "Set Pitch Event") || is(node, "Set Volume Event")) {
        event->kind = EVENT_SET;
        read_set(xap, node, &event->set);
    } else if (!is(node, "Marker Event")) {
        warn(xap, node, node->key);
    }
}

// Adds a preset's curves, or the one of them that the entry names. With no items, the list only counts them.
static void add_curves(Xap *xap, const Node *entry, CurveList *list) {
    const Node *preset = mxi_xap_resolve(xap, entry, "RPC Name", global_of(xap), "RPC", NULL);
    bool is_one = is(entry, "RPC Curve Entry");
    const Node *only = is_one ? mxi_xap_resolve(xap, entry, "RPC Curve Name", preset, "RPC Curve", NULL) : NULL;
    if (xap->failed) return;
    int code = 0;
    for (const Node *before = mxi_xap_find(global_of(xap), "RPC"); before != preset; before = mxi_xap_next(before))
        code += mxi_xap_count(before, "RPC Curve");
    XAP_EACH (curve, preset, "RPC Curve") {
        if (list->items && (!only || curve == only)) list->items[list->count] = (uint32_t)code;
        list->count += !only || curve == only;
        code++;
    }
    if (list->count > MAX_CURVES_IN_LIST)
        xap->failed = !mx_error_set_at(xap->name, entry->line, "only %d RPC curves can apply", MAX_CURVES_IN_LIST);
}

static bool is_curve_entry(const Node *node) {
    return is(node, "RPC Entry") || is(node, "RPC Curve Entry");
}

static CurveList read_curve_list(Xap *xap, const Node *block) {
    CurveList list = {0};
    for (int pass = 0; pass < 2; pass++) {
        if (pass == 1) list = (CurveList){mxi_xap_items(xap, list.count, sizeof(uint32_t)), 0};
        for (const Node *node = block->first; node; node = node->next)
            if (is_curve_entry(node)) add_curves(xap, node, &list);
    }
    return list;
}

static bool is_event(const Node *node) {
    return node->first && !is_curve_entry(node);
}

static void read_track(Xap *xap, const Node *block, Track *track) {
    int count = 0;
    for (const Node *node = block->first; node; node = node->next) count += is_event(node);
    track->volume = mxi_xap_number(xap, block, "Volume");
    track->curves = read_curve_list(xap, block);
    if (mxi_xap_int(xap, block, "Use Filter")) warn(xap, block, "a filter in an unbuilt project");
    track->events = mxi_xap_items(xap, count, sizeof(Event));
    for (const Node *node = block->first; track->events && node; node = node->next)
        if (is_event(node)) read_event(xap, node, &track->events[track->event_count++]);
}

static void read_sound(Xap *xap, const Node *block, Sound *sound) {
    const Node *category = mxi_xap_find(block, "Category Entry");
    if (*mxi_xap_text(category, "Name"))
        mxi_xap_resolve(xap, category, "Name", global_of(xap), "Category", &sound->category);
    sound->volume = mxi_xap_number(xap, block, "Volume");
    sound->pitch = mxi_xap_number(xap, block, "Pitch");
    sound->priority = mxi_xap_int(xap, block, "Priority");
    sound->has_reverb = mxi_xap_find(block, "Effect Entry");
    sound->curves = read_curve_list(xap, block);
    sound->tracks = mxi_xap_items(xap, mxi_xap_count(block, "Track"), sizeof(Track));
    if (!sound->tracks) return;
    XAP_EACH (node, block, "Track") read_track(xap, node, &sound->tracks[sound->track_count++]);
}

static void read_cue(Xap *xap, const Node *block, CueData *cue) {
    const Node *variable = mxi_xap_find(mxi_xap_find(block, "Variation"), "Variable Entry");
    cue->name = mxi_xap_text(block, "Name");
    cue->limit = mxi_xap_limit(xap, block);
    cue->variable = NONE;
    if (*mxi_xap_text(variable, "Name"))
        mxi_xap_resolve(xap, variable, "Name", global_of(xap), "Variable", &cue->variable);
    cue->sounds = start_table(xap, block, "Sound Entry");
    warn_of_other_blocks(xap, block, (const char *[]){"Variation", "Instance Limit", "Sound Entry", NULL});
    if (!cue->sounds.choices) return;
    XAP_EACH (node, block, "Sound Entry") {
        Choice *choice = &cue->sounds.choices[cue->sounds.count++];
        mxi_xap_resolve(xap, node, "Name", block->parent, "Sound", &choice->index);
        choice->weight = mxi_xap_int(xap, node, "Weight Max") - mxi_xap_int(xap, node, "Weight Min");
        choice->min = mxi_xap_number(xap, node, "Variable Min");
        choice->max = mxi_xap_number(xap, node, "Variable Max");
    }
}

bool mxi_xap_read_sound_bank(Xap *xap, const Node *block, SoundBankData *bank) {
    MxXactNames *names = &bank->wave_banks;
    bank->name = mxi_xap_text(block, "Name");
    names->items = mxi_xap_items(xap, mxi_xap_count(xap->root, "Wave Bank"), sizeof(char *));
    bank->sounds = mxi_xap_items(xap, mxi_xap_count(block, "Sound"), sizeof(Sound));
    bank->cues = mxi_xap_items(xap, mxi_xap_count(block, "Cue"), sizeof(CueData));
    if (!names->items || !bank->sounds || !bank->cues) return false;
    XAP_EACH (node, xap->root, "Wave Bank") names->items[names->count++] = mxi_xap_text(node, "Name");
    XAP_EACH (node, block, "Sound") read_sound(xap, node, &bank->sounds[bank->sound_count++]);
    XAP_EACH (node, block, "Cue") read_cue(xap, node, &bank->cues[bank->cue_count++]);
    bank->authored_sound_count = bank->sound_count;
    return !xap->failed;
}
