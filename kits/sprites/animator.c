#include "sheet.h"

#include <manx/core/error.h>
#include <manx/math/portable.h>
#include <manx/sprites/animator.h>

#include <math.h>
#include <string.h>

// Sums of steps such as 1/60 fall a hair short of the times at which frames end.
#define TIME_TOLERANCE 1e-5f

bool mx_sprite_animator_play_named(MxSpriteAnimator *animator, const char *name) {
    if (!MX_NOT_NULL(animator)) return false;
    const MxSpriteClip *clip = mx_sprite_sheet_find_clip(animator->sheet, name);
    if (!clip) return false;
    if (!animator->clip || !animator->clip->name || strcmp(animator->clip->name, clip->name) != 0) animator->time = 0;
    animator->clip = clip;
    return true;
}

void mx_sprite_animator_play_clip(MxSpriteAnimator *animator, const MxSpriteClip *clip) {
    if (!MX_NOT_NULL(animator) || !MX_NOT_NULL(clip)) return;
    if (animator->clip != clip) animator->time = 0;
    animator->clip = clip;
}

float mx_sprite_clip_duration(const MxSpriteClip *clip) {
    if (!MX_NOT_NULL(clip)) return 0;
    if (!clip->durations) return clip->frames_per_second > 0 ? (float)clip->frame_count / clip->frames_per_second : 0;
    double total = 0;
    for (int i = 0; i < clip->frame_count; i++) total += (double)clip->durations[i];
    return (float)total;
}

// The animator's clip, or what has taken its place in a hot reload.
static const MxSpriteClip *current_clip(const MxSpriteAnimator *animator) {
    const MxSpriteSheet *sheet = animator->sheet;
    const MxSpriteClip *clip = animator->clip;
    if (!sheet || !sheet->storage) return clip;
    for (const MxSpriteSheet *old = sheet->storage->earlier; old; old = old->storage->earlier) {
        if (((uintptr_t)clip - (uintptr_t)old->clips) / sizeof *clip < (uintptr_t)old->clip_count)
            return mx_sprite_sheet_find_clip(sheet, clip->name);
    }
    return clip;
}

void mx_sprite_animator_update(MxSpriteAnimator *animator, float seconds) {
    if (!MX_NOT_NULL(animator)) return;
    const MxSpriteClip *clip = animator->clip = current_clip(animator);
    if (!clip) return;
    float duration = mx_sprite_clip_duration(clip);
    if (!(duration > 0) || !(seconds > 0) || isinf(seconds)) return;
    animator->time += seconds;
    if (!clip->once) animator->time = fmodf(animator->time, duration);
}

// How many of the clip's frames have been shown in full.
static float steps_done(const MxSpriteClip *clip, float time) {
    if (!clip->durations) return floorf(time * clip->frames_per_second);
    double end = 0;
    for (int i = 0; i < clip->frame_count; i++) {
        end += (double)clip->durations[i];
        if (time + TIME_TOLERANCE < (float)end) return (float)i;
    }
    return clip->once ? (float)clip->frame_count : 0;
}

int mx_sprite_animator_frame(const MxSpriteAnimator *animator) {
    if (!MX_NOT_NULL(animator)) return 0;
    const MxSpriteClip *clip = current_clip(animator);
    if (!clip || clip->frame_count <= 0) return 0;
    float last = (float)(clip->frame_count - 1);
    return clip->frames[(int)mx_math_fmin(mx_math_fmax(steps_done(clip, animator->time), 0), last)];
}

bool mx_sprite_animator_is_finished(const MxSpriteAnimator *animator) {
    if (!MX_NOT_NULL(animator)) return false;
    const MxSpriteClip *clip = current_clip(animator);
    return clip && clip->once && steps_done(clip, animator->time) >= (float)clip->frame_count;
}
