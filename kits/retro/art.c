// Keeps pictures by kind and name, with their animations.
#include "art.h"

#include <manx/core/error.h>
#include <manx/core/memory.h>

#include <math.h>
#include <string.h>

enum {
    CHEQUERS_SIZE = 64,
    CHEQUER_SIZE = 16,
    SPRITE_NAME_SIZE = 4,
    ROTATION_COUNT = 8
};

bool mxi_retro_canvas_create(MxRetroArt *art, int width, int height, Canvas *canvas) {
    *canvas = (Canvas){.width = width, .height = height, .density_x = 1, .density_y = 1};
    if (width < 1 || height < 1 || width > MX_RETRO_MAX_PICTURE_SIZE || height > MX_RETRO_MAX_PICTURE_SIZE)
        return mx_error_set("a picture must be from 1 to %d texels each way, not %d by %d", MX_RETRO_MAX_PICTURE_SIZE,
                            width, height);
    size_t size = (size_t)width * (size_t)height;
    canvas->pixels = mx_alloc(size, 2);
    if (!canvas->pixels) return false;
    canvas->is_opaque = canvas->pixels + size;
    memset(canvas->pixels, art->black, size);
    art->work += (int64_t)size;
    return true;
}

// Counts a column's runs, and writes them unless `runs` is NULL.
static int find_runs(const uint8_t *is_opaque, int height, Run *runs) {
    int count = 0;
    const uint8_t *end = is_opaque + height;
    for (const uint8_t *at = is_opaque; at < end; count++) {
        const uint8_t *start = memchr(at, true, (size_t)(end - at));
        if (!start) break;
        at = memchr(start, false, (size_t)(end - start));
        if (!at) at = end;
        if (runs) runs[count] = (Run){(uint16_t)(start - is_opaque), (uint16_t)(at - is_opaque)};
    }
    return count;
}

static uint8_t mean_of_top_row(MxRetroArt *art, const Canvas *canvas) {
    int r = 0, g = 0, b = 0;
    for (int x = 0; x < canvas->width; x++) {
        MxColor color = art->palette[canvas->pixels[x * canvas->height]];
        r += color.r;
        g += color.g;
        b += color.b;
    }
    int count = mx_max_int(canvas->width, 1);
    return mxi_retro_art_nearest_color(art, mx_color_from_rgb(r / count, g / count, b / count));
}

static const Picture *make_picture(MxRetroArt *art, const Canvas *canvas) {
    int width = canvas->width, height = canvas->height, run_count = 0;
    for (int x = 0; x < width; x++) run_count += find_runs(&canvas->is_opaque[x * height], height, NULL);
    size_t texels = (size_t)width * (size_t)height;
    size_t size = sizeof(Picture) + (size_t)(width + 1) * sizeof(int) + (size_t)run_count * sizeof(Run) + texels;
    if (size > MX_RETRO_MAX_ART_SIZE - art->size) {
        mx_error_set("the pictures take more than %zu MB together", MX_RETRO_MAX_ART_SIZE >> 20);
        return NULL;
    }
    Picture *picture = mx_arena_alloc(&art->arena, 1, size);
    if (!picture) return NULL;
    art->size += size;
    int *first_runs = (int *)(picture + 1);
    Run *runs = (Run *)(first_runs + width + 1);
    uint8_t *pixels = memcpy(runs + run_count, canvas->pixels, texels);
    for (int x = 0; x < width; x++)
        first_runs[x + 1] = first_runs[x] + find_runs(&canvas->is_opaque[x * height], height, runs + first_runs[x]);
    *picture =
        (Picture){{width, height, canvas->origin_x, canvas->origin_y, pixels, canvas->density_x, canvas->density_y},
                  runs,
                  first_runs,
                  mean_of_top_row(art, canvas)};
    return picture;
}

static const Picture *make_chequers(MxRetroArt *art) {
    uint8_t colors[] = {mxi_retro_art_nearest_color(art, MX_COLOR_DIM_GRAY),
                        mxi_retro_art_nearest_color(art, MX_COLOR_DARK_GRAY)};
    Canvas canvas;
    if (!mxi_retro_canvas_create(art, CHEQUERS_SIZE, CHEQUERS_SIZE, &canvas)) return NULL;
    for (int i = 0; i < CHEQUERS_SIZE * CHEQUERS_SIZE; i++) {
        canvas.pixels[i] = colors[(i / CHEQUERS_SIZE / CHEQUER_SIZE + i / CHEQUER_SIZE) % 2];
        canvas.is_opaque[i] = true;
    }
    const Picture *picture = make_picture(art, &canvas);
    mx_free(canvas.pixels);
    return picture;
}

MxRetroArt *mx_retro_art_create(const MxColor *palette) {
    MxRetroArt *art = mx_alloc(1, sizeof *art);
    if (!art) return NULL;
    mxi_retro_art_set_palette(art, palette);
    art->chequers = make_chequers(art);
    if (art->chequers) return art;
    mx_retro_art_destroy(art);
    return NULL;
}

void mx_retro_art_destroy(MxRetroArt *art) {
    if (!art) return;
    for (int kind = 0; kind < PICTURE_KIND_COUNT; kind++) mx_free(art->kinds[kind].slots);
    mxi_retro_names_free(&art->names);
    mx_arena_free(&art->arena);
    mx_free(art->tables);
    mx_free(art);
}

// Names the rotations that a pair such as "A1" stands for. Room has been reserved.
static void name_rotations(MxRetroArt *art, const char *name, const char *pair, int value) {
    char key[] = {name[0], name[1], name[2], name[3], pair[0], '1', '\0'};
    for (; key[SPRITE_NAME_SIZE + 1] < '1' + ROTATION_COUNT; key[SPRITE_NAME_SIZE + 1]++)
        if (pair[1] == '0' || pair[1] == key[SPRITE_NAME_SIZE + 1])
            mxi_retro_names_set(&art->names, MX_RETRO_PICTURE_KIND_SPRITE, mx_text(key), value);
}

bool mxi_retro_art_add_canvas(MxRetroArt *art, MxRetroPictureKind kind, MxText name, const Canvas *canvas) {
    int *count = &art->kinds[kind].count;
    if (!MX_ARRAY_RESERVE(art->kinds[kind].slots, art->kinds[kind].capacity, *count + 1) ||
        !mxi_retro_names_reserve(&art->names, 2 * ROTATION_COUNT))
        return false;
    const Picture *picture = make_picture(art, canvas);
    if (!picture) return false;
    int known = kind == MX_RETRO_PICTURE_KIND_SPRITE ? -1 : mxi_retro_names_get(&art->names, (int)kind, name);
    int slot = known >= 0 ? known / 2 : (*count)++;
    art->kinds[kind].slots[slot].picture = picture;
    if (kind != MX_RETRO_PICTURE_KIND_SPRITE) return mxi_retro_names_set(&art->names, (int)kind, name, slot * 2);
    int reach = mx_max_int(canvas->origin_x, canvas->width - canvas->origin_x);
    art->sprite_reach = mx_max_int(art->sprite_reach, reach);
    for (size_t pair = 0; pair < 2 && name.size >= SPRITE_NAME_SIZE + 2 * (pair + 1); pair++)
        name_rotations(art, name.data, name.data + SPRITE_NAME_SIZE + 2 * pair, slot * 2 + (int)pair);
    return true;
}

static int find_value(const MxRetroArt *art, MxRetroPictureKind kind, const char *name) {
    return mxi_retro_names_get(&art->names, (int)kind, mx_text(name));
}

bool mx_retro_art_add_animation(MxRetroArt *art, MxRetroPictureKind kind, const char *first, const char *last,
                                float seconds) {
    if (!MX_NOT_NULL(art) || !MX_NOT_NULL(first) || !MX_NOT_NULL(last)) return false;
    if ((kind != MX_RETRO_PICTURE_KIND_TEXTURE && kind != MX_RETRO_PICTURE_KIND_FLAT) || !(seconds > 0))
        return mx_error_misuse("an animation is of textures or of flats, each shown for more than 0 seconds");
    int from = find_value(art, kind, first), to = find_value(art, kind, last);
    if (from < 0 || to < 0) return mx_error_set("the art has no \"%s\" to animate", from < 0 ? first : last);
    if (to < from) return mx_error_set("\"%s\" was added before \"%s\", so it cannot end its animation", last, first);
    for (int i = from / 2; i <= to / 2; i++) {
        Slot *slot = &art->kinds[kind].slots[i];
        *slot = (Slot){slot->picture, from / 2, (to - from) / 2 + 1, seconds};
    }
    art->work += (to - from) / 2;
    return true;
}

const MxRetroPicture *mx_retro_art_find(const MxRetroArt *art, MxRetroPictureKind kind, const char *name) {
    if (!MX_NOT_NULL(art) || !MX_NOT_NULL(name)) return NULL;
    int value = find_value(art, kind, name);
    return value >= 0 ? &art->kinds[kind].slots[value / 2].picture->image : NULL;
}

const Picture *mxi_retro_art_surface(const MxRetroArt *art, MxRetroPictureKind kind, const char *name, double time) {
    int value = find_value(art, kind, name);
    if (value < 0) {
        kind = kind == MX_RETRO_PICTURE_KIND_FLAT ? MX_RETRO_PICTURE_KIND_TEXTURE : MX_RETRO_PICTURE_KIND_FLAT;
        value = find_value(art, kind, name);
    }
    if (value < 0) return NULL;
    const Slot *slots = art->kinds[kind].slots, *slot = &slots[value / 2];
    if (slot->frame_count == 0) return slot->picture;
    int turns = (int)fmod(fabs(time) / slot->frame_seconds, slot->frame_count);
    return slots[slot->first_frame + (value / 2 - slot->first_frame + turns) % slot->frame_count].picture;
}

const Picture *mxi_retro_art_sprite(const MxRetroArt *art, const char *name, char frame, int rotation,
                                    bool *is_mirrored) {
    char key[] = {name[0], name[1], name[2], name[3], frame, (char)('1' + rotation), '\0'};
    int value = find_value(art, MX_RETRO_PICTURE_KIND_SPRITE, key);
    *is_mirrored = value % 2 == 1;
    return value >= 0 ? art->kinds[MX_RETRO_PICTURE_KIND_SPRITE].slots[value / 2].picture : NULL;
}
