// Makes a sheet's clips, from ranges of frames and from the frames' names.
#include "sheet.h"

#include <manx/core.h>

#include <string.h>

MxSpriteClip *mxi_sheet_add_clip(MxSpriteSheet *sheet, MxText name, int64_t count, int **frames) {
    Storage *storage = sheet->storage;
    storage->step_count += count;
    if (storage->step_count > MX_SPRITE_SHEET_MAX_STEPS || sheet->clip_count > MX_SPRITE_SHEET_MAX_FRAMES) {
        mxi_sheet_fail(sheet, "beyond the limit of %d clips, or of %d steps in them all", MX_SPRITE_SHEET_MAX_FRAMES,
                       MX_SPRITE_SHEET_MAX_STEPS);
        return NULL;
    }
    const char *copy = mx_arena_copy_text(&storage->arena, name);
    *frames = copy ? mx_arena_alloc(&storage->arena, (size_t)count, sizeof **frames) : NULL;
    if (!*frames || !MX_ARRAY_RESERVE(storage->clips, storage->clip_capacity, sheet->clip_count + 1)) return NULL;
    sheet->clips = storage->clips;
    storage->clips[sheet->clip_count] =
        (MxSpriteClip){.name = copy, .facing = -1, .frames = *frames, .frame_count = (int)count};
    return &storage->clips[sheet->clip_count++];
}

bool mxi_sheet_time_clip(MxSpriteSheet *sheet, MxSpriteClip *clip) {
    float *durations = mx_arena_alloc(&sheet->storage->arena, (size_t)clip->frame_count, sizeof *durations);
    if (!durations) return false;
    for (int i = 0; i < clip->frame_count; i++) durations[i] = sheet->frames[clip->frames[i]].duration;
    clip->durations = durations;
    return true;
}

MxSpriteClip *mxi_sheet_add_range(MxSpriteSheet *sheet, MxText name, ClipRange range) {
    if (range.from < 0 || range.from > range.to || range.to >= sheet->frame_count) {
        mxi_sheet_fail(sheet, "the tag \"%.*s\" goes from frame %d to %d, but the last is %d", MX_TEXT_ARGS(name),
                       range.from, range.to, sheet->frame_count - 1);
        return NULL;
    }
    // A ping-pong shows the frame at which it turns only once.
    int length = range.to - range.from + 1;
    bool bounces = range.direction >= CLIP_PING_PONG && length > 1;
    bool starts_backward = range.direction == CLIP_REVERSE || range.direction == CLIP_PING_PONG_REVERSE;
    int period = bounces ? 2 * (length - 1) : length;
    int64_t count = bounces ? (int64_t)range.passes * (length - 1) + 1 : (int64_t)range.passes * length;
    int *frames;
    MxSpriteClip *clip = mxi_sheet_add_clip(sheet, name, range.passes > 0 ? count : period, &frames);
    if (!clip) return NULL;
    for (int i = 0; i < clip->frame_count; i++) {
        int step = i % period < length ? i % period : period - i % period;
        frames[i] = starts_backward ? range.to - step : range.from + step;
    }
    clip->once = range.passes > 0;
    return mxi_sheet_time_clip(sheet, clip) ? clip : NULL;
}

typedef struct Numbered {
    MxText stem;
    int number, frame;
} Numbered;

// Takes "walk" and 12 from "walk_12", "walk/0012" or "walk (12)".
static bool split_number(MxText name, Numbered *numbered) {
    size_t end = name.size - (name.size > 0 && name.data[name.size - 1] == ')'), start = end;
    while (start > 0 && name.data[start - 1] >= '0' && name.data[start - 1] <= '9') start--;
    if (!mx_text_parse_int((MxText){name.data + start, end - start}, &numbered->number)) return false;
    while (start > 0 && strchr(" _-./\\(", name.data[start - 1])) start--;
    numbered->stem = (MxText){name.data, start};
    return true;
}

static int compare_stems(const Numbered *a, const Numbered *b) {
    if (a->stem.size != b->stem.size) return a->stem.size < b->stem.size ? -1 : 1;
    return memcmp(a->stem.data, b->stem.data, a->stem.size);
}

static int compare_numbered(const void *left, const void *right) {
    const Numbered *a = left, *b = right;
    int order = compare_stems(a, b);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

bool mxi_sheet_add_numbered_clips(MxSpriteSheet *sheet) {
    Numbered *all = mx_alloc((size_t)sheet->frame_count, sizeof *all);
    if (!all) return false;
    int count = 0;
    for (int i = 0; i < sheet->frame_count; i++) {
        all[count].frame = i;
        count += split_number(mx_text(sheet->frames[i].name), &all[count]);
    }
    mx_sort(all, count, sizeof *all, compare_numbered);
    bool ok = true;
    for (int first = 0, end = 0; ok && first < count; first = end) {
        while (end < count && compare_stems(&all[first], &all[end]) == 0) end++;
        int *frames;
        MxSpriteClip *clip = mxi_sheet_add_clip(sheet, all[first].stem, end - first, &frames);
        for (int i = first; clip && i < end; i++) frames[i - first] = all[i].frame;
        ok = clip && mxi_sheet_time_clip(sheet, clip);
    }
    mx_free(all);
    return ok;
}
