#include <manx/sprites.h>

#include "parsers.h"

#include <stdlib.h>

#define STEP_SECONDS 0.35f

static void check_frames(const MxSpriteSheet *sheet) {
    for (int i = 0; i < sheet->frame_count; i++) {
        const MxSpriteFrame *frame = &sheet->frames[i];
        const MxImage *page = mx_sprite_sheet_page_image(sheet, frame->page);
        if (page && (mx_rect_right(frame->source) > page->width || mx_rect_bottom(frame->source) > page->height))
            abort();
    }
}

// An Aseprite file, a GIF, or an atlas's JSON.
bool parse_sprite_sheet(MxBytes bytes) {
    MxSpriteSheet *sheet = mx_sprite_sheet_decode(bytes, "input", NULL);
    if (!sheet) return false;
    check_frames(sheet);
    for (int i = 0; i < sheet->clip_count; i++) {
        MxSpriteAnimator animator = {.sheet = sheet};
        mx_sprite_animator_play_clip(&animator, &sheet->clips[i]);
        mx_sprite_animator_update(&animator, STEP_SECONDS);
        int frame = mx_sprite_animator_frame(&animator);
        if (frame < 0 || frame >= sheet->frame_count) abort();
    }
    if (sheet->slice_count > 0) mx_sprite_sheet_slice_at(sheet, sheet->slices[0].name, sheet->frame_count - 1);
    mx_sprite_sheet_destroy(sheet);
    return true;
}
