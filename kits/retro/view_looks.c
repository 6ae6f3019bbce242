// What Boom's transfers make of the level from where the camera is. A sector with transferred heights has three zones:
// between the false floor and ceiling, under the one, and over the other. See line type 242 in the Boom reference.
#include "view.h"

#include <manx/core/memory.h>

#define SKIN (1.0f / 64) // between a false floor's two faces

static const MxRetroSector *heights_source(const MxRetroLevel *level, int sector) {
    int line = level->internal->looks[sector].heights_line;
    return line >= 0 ? &level->sectors[level->lines[line].sides[0].sector] : NULL;
}

// Beyond the false plane the flats and the light are the source's. If one of its flats is the sky, the other is on
// both.
static MxRetroSector disguise(MxRetroSector seen, const MxRetroSector *source, int zone) {
    if (zone == 0 || (zone > 0 && seen.ceiling <= source->ceiling)) {
        seen.floor = source->floor;
        seen.ceiling = source->ceiling;
        return seen;
    }
    MxRetroSector beyond = *source;
    beyond.floor = zone < 0 ? seen.floor : source->ceiling + SKIN;
    beyond.ceiling = zone < 0 ? source->floor - SKIN : seen.ceiling;
    if (zone < 0 && source->ceiling_texture == SKY_FLAT) beyond.ceiling_texture = source->floor_texture;
    if (zone > 0 && source->floor_texture == SKY_FLAT) beyond.floor_texture = source->ceiling_texture;
    return beyond;
}

static void find_zone(View *view) {
    const MxRetroLevel *level = view->level;
    int sector = mx_retro_level_sector_at(level, mx_vec2((float)view->eye.x, (float)view->eye.y));
    const MxRetroSector *source = heights_source(level, sector);
    if (!source) return;
    view->eye_zone = view->eye_z <= source->floor ? -1 : view->eye_z >= source->ceiling;
    const MxRetroSide *side = &level->lines[level->internal->looks[sector].heights_line].sides[0];
    int name = view->eye_zone < 0 ? side->lower : view->eye_zone > 0 ? side->upper : side->middle;
    const uint8_t *shades = mxi_retro_art_table(view->art, SHADES_SPACE, mx_retro_level_texture_name(level, name));
    if (shades) view->shades = shades;
}

static bool make_blend_cube(View *view) {
    const MxColor *palette = view->art->palette;
    if (view->blend_cube && memcmp(view->blend_palette, palette, sizeof view->blend_palette) == 0) return true;
    if (!view->blend_cube) view->blend_cube = mx_alloc(BLEND_CUBE_SIZE, 1);
    if (!view->blend_cube) return false;
    memcpy(view->blend_palette, palette, sizeof view->blend_palette);
    const int most = (1 << BLEND_BITS) - 1;
    for (int i = 0; i < BLEND_CUBE_SIZE; i++)
        view->blend_cube[i] = mxi_retro_search_palette(
            palette, mx_color_from_rgb((i >> 2 * BLEND_BITS) * UINT8_MAX / most,
                                       (i >> BLEND_BITS & most) * UINT8_MAX / most, (i & most) * UINT8_MAX / most));
    return true;
}

bool mxi_retro_prepare_looks(View *view) {
    const MxRetroLevel *level = view->level;
    view->sectors = level->sectors;
    view->shades = view->art->shades;
    view->eye_zone = 0;
    if (level->internal->blend_tables && !make_blend_cube(view)) return false;
    if (!level->internal->looks) return true;
    if (!MX_ARRAY_RESERVE(view->disguised, view->disguised_capacity, level->sector_count)) return false;
    find_zone(view);
    for (int i = 0; i < level->sector_count; i++) {
        const MxRetroSector *source = heights_source(level, i);
        view->disguised[i] = source ? disguise(level->sectors[i], source, view->eye_zone) : level->sectors[i];
    }
    view->sectors = view->disguised;
    return true;
}
