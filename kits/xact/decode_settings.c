// The .xgs file.
#include "binary.h"

#include <manx/core/error.h>

enum {
    COUNTS_OFFSET = 19,
    CATEGORY_SIZE = 10,
    VARIABLE_SIZE = 13,
    CURVE_SIZE = 5,
    POINT_SIZE = 9,
    REVERB_SETTING_SIZE = 15,
    MAX_CATEGORY_DEPTH = 32,
};

enum {
    VARIABLE_PUBLIC = 1,
    VARIABLE_READ_ONLY = 2,
    VARIABLE_PER_CUE = 4
};

// The parts of the file, in the order in which the header gives their offsets.
enum {
    CATEGORIES,
    VARIABLES,
    CATEGORY_HASHES,
    CATEGORY_NAME_INDEX,
    VARIABLE_HASHES,
    VARIABLE_NAME_INDEX,
    CATEGORY_NAMES,
    VARIABLE_NAMES,
    CURVES,
    PRESETS,
    PRESET_SETTINGS,
    PART_COUNT,
};

static void read_categories(Binary *file, Settings *settings) {
    settings->categories = mxi_xact_items(file, settings->category_count, CATEGORY_SIZE, sizeof(Category));
    for (int i = 0; settings->categories && i < settings->category_count; i++) {
        Category *category = &settings->categories[i];
        category->limit = mxi_xact_read_limit(file);
        category->parent = mx_byte_reader_i16(&file->in);
        category->volume = mxi_xact_read_volume(file);
        mx_byte_reader_u8(&file->in); // whether it is public, and whether the Xbox mutes it for the player's music
    }
}

static void read_variables(Binary *file, Settings *settings) {
    settings->variables = mxi_xact_items(file, settings->variable_count, VARIABLE_SIZE, sizeof(Variable));
    for (int i = 0; settings->variables && i < settings->variable_count; i++) {
        Variable *variable = &settings->variables[i];
        int flags = mx_byte_reader_u8(&file->in);
        variable->is_public = flags & VARIABLE_PUBLIC;
        variable->is_read_only = flags & VARIABLE_READ_ONLY;
        variable->is_per_cue = flags & VARIABLE_PER_CUE;
        variable->initial = mxi_xact_read_number(file);
        variable->min = mxi_xact_read_number(file);
        variable->max = mxi_xact_read_number(file);
    }
}

static void read_curves(Binary *file, Settings *settings) {
    settings->curves = mxi_xact_items(file, settings->curve_count, CURVE_SIZE, sizeof(Curve));
    for (int i = 0; settings->curves && i < settings->curve_count; i++) {
        Curve *curve = &settings->curves[i];
        curve->code = (uint32_t)file->in.position;
        curve->variable = mx_byte_reader_u16(&file->in);
        curve->point_count = mx_byte_reader_u8(&file->in);
        curve->parameter = mx_byte_reader_u16(&file->in);
        curve->points = mxi_xact_items(file, curve->point_count, POINT_SIZE, sizeof(CurvePoint));
        for (int k = 0; curve->points && k < curve->point_count; k++) {
            curve->points[k].x = mxi_xact_read_number(file);
            curve->points[k].y = mxi_xact_read_number(file);
            curve->points[k].shape = mx_byte_reader_u8(&file->in);
        }
    }
}

// Each setting is a type, the value, and then its range.
static void read_reverb(Binary *file, Settings *settings) {
    size_t start = file->in.position;
    for (size_t i = 0; i < REVERB_SETTING_COUNT; i++) {
        mx_byte_reader_seek(&file->in, start + i * REVERB_SETTING_SIZE + 1);
        settings->reverb[i] = mxi_xact_read_number(file);
    }
}

bool mxi_xact_check_settings(const Settings *settings, const char *name) {
    if (settings->category_count < 1 || settings->category_count > MAX_NAMES || settings->variable_count > MAX_NAMES)
        return mx_error_set_at(name, 0, "it must have from 1 to %d categories, and at most as many variables",
                               MAX_NAMES);
    for (int i = 0; i < settings->category_count; i++) {
        int depth = 0;
        for (int at = i; at != NONE; at = settings->categories[at].parent) {
            if (at < 0 || at >= settings->category_count || ++depth > MAX_CATEGORY_DEPTH)
                return mx_error_set_at(name, 0, "the parents of the category \"%s\" are missing, or over %d deep",
                                       settings->categories[i].name, MAX_CATEGORY_DEPTH);
        }
    }
    for (int i = 0; i < settings->curve_count; i++) {
        const Curve *curve = &settings->curves[i];
        if (curve->point_count == 0 || curve->variable >= settings->variable_count ||
            curve->parameter >= PARAMETER_COUNT + REVERB_SETTING_COUNT)
            return mx_error_set_at(name, 0, "RPC curve %d lacks points, a variable or something to change", i);
    }
    return true;
}

bool mxi_xact_decode_settings(MxBytes bytes, const char *name, MxArena *arena, Settings *settings) {
    Binary file = mxi_xact_open(bytes, name, arena, MX_XACT_FILE_KIND_SETTINGS);
    MxByteReader *in = &file.in;
    mx_byte_reader_seek(in, COUNTS_OFFSET);
    settings->category_count = mx_byte_reader_u16(in);
    settings->variable_count = mx_byte_reader_u16(in);
    mx_byte_reader_u32(in); // the sizes of two hash tables
    settings->curve_count = mx_byte_reader_u16(in);
    settings->preset_count = mx_byte_reader_u16(in);
    mx_byte_reader_u16(in); // the number of the presets' settings
    uint32_t parts[PART_COUNT];
    for (int i = 0; i < PART_COUNT; i++) parts[i] = mx_byte_reader_u32(in);

    if (mx_byte_reader_seek(in, parts[CATEGORIES])) read_categories(&file, settings);
    if (settings->variable_count && mx_byte_reader_seek(in, parts[VARIABLES])) read_variables(&file, settings);
    if (settings->curve_count && mx_byte_reader_seek(in, parts[CURVES])) read_curves(&file, settings);
    if (settings->preset_count && mx_byte_reader_seek(in, parts[PRESET_SETTINGS])) read_reverb(&file, settings);
    for (int i = 0; settings->categories && i < settings->category_count; i++)
        settings->categories[i].name = mxi_xact_read_listed_name(&file, parts[CATEGORY_NAME_INDEX], i);
    for (int i = 0; settings->variables && i < settings->variable_count; i++)
        settings->variables[i].name = mxi_xact_read_listed_name(&file, parts[VARIABLE_NAME_INDEX], i);
    return !in->failed && mxi_xact_check_settings(settings, name);
}
