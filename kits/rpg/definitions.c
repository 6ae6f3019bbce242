#include "definitions.h"
#include "name.h"

#include <manx/core/error.h>
#include <manx/rpg/animation.h>
#include <manx/rpg/shop.h>

#include <limits.h>
#include <string.h>

enum {
    DEFAULT_STACK = 99,
    DEFAULT_PAYS_PERCENT = 50,
    DEFAULT_FRAMES_PER_SECOND = 8,
    MAX_FRAMES_PER_SECOND = 1000,
    MAX_FRAME_SIZE = 16384,
    MAX_FRAME = 65535
};

const MxItem *mx_rpg_data_item(const MxRpgData *data, const char *id) {
    if (!MX_NOT_NULL(id)) return NULL;
    return mxi_rpg_data_definition(data, "item", mx_text(id));
}

const MxQuest *mx_rpg_data_quest(const MxRpgData *data, const char *id) {
    if (!MX_NOT_NULL(id)) return NULL;
    return mxi_rpg_data_definition(data, "quest", mx_text(id));
}

const MxShop *mx_rpg_data_shop(const MxRpgData *data, const char *id) {
    if (!MX_NOT_NULL(id)) return NULL;
    return mxi_rpg_data_definition(data, "shop", mx_text(id));
}

const MxSpriteSheet *mx_rpg_data_sheet(const MxRpgData *data, const char *id) {
    if (!MX_NOT_NULL(id)) return NULL;
    return mxi_rpg_data_definition(data, "sheet", mx_text(id));
}

// Places mx_error() at a key, or at the record if it lacks the key.
static bool fail_at(const MxRpgRecord *record, const char *key) {
    const MxRpgField *field = mxi_rpg_record_field(record, key);
    return mxi_error_place(record->file, field ? field->line : record->line);
}

// What follows `prefix` in a key; NULL if it does not begin so.
static const char *key_suffix(const MxRpgField *field, const char *prefix) {
    return strncmp(field->key, prefix, strlen(prefix)) == 0 ? field->key + strlen(prefix) : NULL;
}

static bool define_item(MxRpgData *data, const MxRpgRecord *record, void *definition) {
    (void)data;
    MxItem *item = definition;
    *item = (MxItem){
        .id = record->id,
        .name = mx_rpg_record_string(record, "name", record->id),
        .description = mx_rpg_record_string(record, "description", ""),
        .stack = DEFAULT_STACK,
        .use = mx_rpg_record_string(record, "use", ""),
        .use_if = mx_rpg_record_string(record, "use_if", ""),
        .record = record,
    };
    return mx_rpg_record_int(record, "stack", 1, INT_MAX, &item->stack) &&
           mx_rpg_record_int(record, "price", 0, INT_MAX, &item->price) &&
           mx_rpg_record_int(record, "icon", 0, INT_MAX, &item->icon);
}

static bool define_quest(MxRpgData *data, const MxRpgRecord *record, void *definition) {
    MxQuest *quest = definition;
    MxQuestStep *steps = mx_arena_alloc(&data->arena, (size_t)record->field_count + 1, sizeof *steps);
    if (!steps) return false;
    *quest = (MxQuest){.id = record->id, .steps = steps, .record = record};
    quest->title = mx_rpg_record_string(record, "title", record->id);
    quest->done_text = mx_rpg_record_string(record, "done", "");
    for (const MxRpgField *field = record->fields; field < record->fields + record->field_count; field++) {
        const char *id = key_suffix(field, "step.");
        if (!id) continue;
        if (!*id || strcmp(id, "new") == 0 || strcmp(id, "active") == 0 || strcmp(id, "done") == 0) {
            return mx_error_set_at(record->file, field->line, "a step needs an id other than new, active or done");
        }
        steps[quest->step_count++] = (MxQuestStep){id, field->value};
    }
    return true;
}

static bool read_offer(const MxRpgData *data, const char *id, const char *value, MxShopOffer *offer) {
    offer->item = mx_rpg_data_item(data, id);
    if (!offer->item) return mx_error_set("there is no item \"%s\"", id);
    offer->price = offer->item->price;
    MxText rest = mx_text(value), word;
    bool has_condition = mxi_take_keyword(&rest, "if");
    if (!has_condition && mx_text_next_word(&rest, &word)) {
        has_condition = mxi_take_keyword(&rest, "if");
        if (!mx_text_parse_int(word, &offer->price) || offer->price < 0 ||
            (!has_condition && mx_text_trim(rest).size > 0)) {
            return mx_error_set("an offer is \"PRICE\", \"if CONDITION\", both or neither");
        }
    }
    offer->condition = has_condition ? mx_text_trim(rest).data : "";
    return mx_rpg_check_condition(data, offer->condition);
}

static bool define_shop(MxRpgData *data, const MxRpgRecord *record, void *definition) {
    MxShop *shop = definition;
    MxShopOffer *offers = mx_arena_alloc(&data->arena, (size_t)record->field_count + 1, sizeof *offers);
    if (!offers) return false;
    *shop = (MxShop){.id = record->id, .pays_percent = DEFAULT_PAYS_PERCENT, .offers = offers, .record = record};
    shop->name = mx_rpg_record_string(record, "name", record->id);
    const char *currency = mx_rpg_record_string(record, "currency", "gold");
    shop->currency = mx_rpg_data_item(data, currency);
    if (!shop->currency) {
        mx_error_set("there is no item \"%s\" for the shop's currency", currency);
        return fail_at(record, "currency");
    }
    for (const MxRpgField *field = record->fields; field < record->fields + record->field_count; field++) {
        const char *id = key_suffix(field, "offer.");
        if (id && !read_offer(data, id, field->value, &offers[shop->offer_count++])) return fail_at(record, field->key);
    }
    return mx_rpg_record_int(record, "pays_percent", 0, 100, &shop->pays_percent);
}

static bool read_clip(MxRpgData *data, const char *key, const char *value, MxSpriteClip *clip) {
    MxText name, facing_name, word;
    MxFacing facing = MX_FACING_DOWN;
    bool has_facing = mx_text_split(mx_text(key), '.', &name, &facing_name);
    if (has_facing && !mx_facing_from_name(facing_name, &facing)) return false;
    int *frames = mx_arena_alloc(&data->arena, strlen(value) / 2 + 1, sizeof *frames);
    clip->facing = has_facing ? (int)facing : -1;
    clip->frames = frames;
    clip->name = mx_arena_copy_text(&data->arena, name);
    if (!frames || !clip->name) return false;
    for (MxText rest = mx_text(value); mx_text_next_word(&rest, &word);) {
        int frame;
        if (mx_text_equals_ignore_case(word, "once")) {
            clip->once = true;
        } else if (mx_text_equals_ignore_case(word, "flip")) {
            clip->flip = true;
        } else if (mx_text_equals_ignore_case(word, "fps")) {
            if (!mx_text_next_word(&rest, &word) || !mx_text_parse_float(word, &clip->frames_per_second) ||
                clip->frames_per_second < 0 || clip->frames_per_second > MAX_FRAMES_PER_SECOND) {
                return mx_error_set("fps needs a number from 0 to %d", MAX_FRAMES_PER_SECOND);
            }
        } else if (mx_text_parse_int(word, &frame) && frame >= 0 && frame <= MAX_FRAME) {
            frames[clip->frame_count++] = frame;
        } else {
            return mx_error_set("\"%.*s\" is not a frame number, fps, once or flip", MX_TEXT_ARGS(word));
        }
    }
    return clip->frame_count > 0 || mx_error_set("the clip has no frames");
}

static bool read_pair(const MxRpgRecord *record, const char *key, MxVec2 *pair) {
    const MxRpgField *field = mxi_rpg_record_field(record, key);
    MxText rest = mx_text(field ? field->value : NULL), x, y;
    return !field ||
           (mx_text_next_word(&rest, &x) && mx_text_next_word(&rest, &y) && mx_text_trim(rest).size == 0 &&
            mx_text_parse_float(x, &pair->x) && mx_text_parse_float(y, &pair->y)) ||
           mx_error_set_at(record->file, field->line, "%s should be two numbers, such as \"16 24\"", key);
}

// A sheet's own clips come before those that it inherits, and so are found first.
static bool read_clips(MxRpgData *data, const MxRpgRecord *record, MxSpriteSheet *sheet) {
    float rate = DEFAULT_FRAMES_PER_SECOND;
    int count = 0;
    for (int i = 0; i < record->field_count; i++) count += key_suffix(&record->fields[i], "clip.") != NULL;
    if (!mx_rpg_record_float(record, "fps", 0, MAX_FRAMES_PER_SECOND, &rate)) return false;
    if (count == 0) return true;
    if (count + sheet->clip_count > MX_RPG_MAX_FIELDS) {
        return mx_error_set_at(record->file, record->line, "more clips than the limit of %d", MX_RPG_MAX_FIELDS);
    }
    MxSpriteClip *clips = mx_arena_alloc(&data->arena, (size_t)count + (size_t)sheet->clip_count, sizeof *clips),
                 *next = clips;
    if (!clips) return false;
    for (const MxRpgField *field = record->fields; field < record->fields + record->field_count; field++) {
        const char *key = key_suffix(field, "clip.");
        if (!key) continue;
        next->frames_per_second = rate;
        if (!read_clip(data, key, field->value, next++)) return fail_at(record, field->key);
    }
    for (int i = 0; i < sheet->clip_count; i++) next[i] = sheet->clips[i];
    sheet->clips = clips;
    sheet->clip_count += count;
    return true;
}

static bool define_sheet(MxRpgData *data, const MxRpgRecord *record, void *definition) {
    MxSpriteSheet *sheet = definition;
    const char *like = mx_rpg_record_string(record, "like", NULL);
    const MxSpriteSheet *base = like ? mx_rpg_data_sheet(data, like) : NULL;
    if (like && (!base || !base->id)) {
        mx_error_set("there is no earlier sheet \"%s\"", like);
        return fail_at(record, "like");
    }
    if (base) *sheet = *base;
    sheet->id = record->id;
    sheet->record = record;
    sheet->image = mx_rpg_record_string(record, "image", sheet->image);
    MxVec2 frame = {(float)sheet->frame_width, (float)sheet->frame_height};
    if (!read_pair(record, "frame", &frame)) return false;
    if (!sheet->image || frame.x < 1 || frame.y < 1 || frame.x > MAX_FRAME_SIZE || frame.y > MAX_FRAME_SIZE) {
        mx_error_set("a sheet needs \"image = NAME\" and \"frame = WIDTH HEIGHT\", from 1 to %d", MAX_FRAME_SIZE);
        return fail_at(record, "frame");
    }
    sheet->frame_width = (int)frame.x;
    sheet->frame_height = (int)frame.y;
    if (mxi_rpg_record_field(record, "frame")) sheet->origin = mx_vec2(frame.x / 2, frame.y);
    return read_pair(record, "origin", &sheet->origin) && read_clips(data, record, sheet);
}

static bool check_item(MxRpgData *data, const MxRpgRecord *record, void *definition) {
    const MxItem *item = definition;
    if (!mx_rpg_check_effects(data, item->use)) return fail_at(record, "use");
    return mx_rpg_check_condition(data, item->use_if) || fail_at(record, "use_if");
}

bool mxi_rpg_data_define(MxRpgData *data) {
    // In an order in which each refers only to what is made before it.
    static const struct {
        const char *kind;
        size_t size;
        bool (*define)(MxRpgData *data, const MxRpgRecord *record, void *definition);
    } PASSES[] = {
        {"item", sizeof(MxItem), define_item}, {"quest", sizeof(MxQuest), define_quest},
        {"shop", sizeof(MxShop), define_shop}, {"sheet", sizeof(MxSpriteSheet), define_sheet},
        {"item", sizeof(MxItem), check_item},
    };
    for (int pass = 0; pass < MX_COUNT_OF(PASSES); pass++) {
        for (int i = 0; i < data->count; i++) {
            Entry *entry = &data->entries[i];
            if (strcmp(entry->record.kind, PASSES[pass].kind) != 0) continue;
            if (!entry->definition) entry->definition = mx_arena_alloc(&data->arena, 1, PASSES[pass].size);
            if (!entry->definition || !PASSES[pass].define(data, &entry->record, entry->definition)) return false;
        }
    }
    return true;
}
