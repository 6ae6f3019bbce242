#include <manx/core/error.h>
#include <manx/rpg/animation.h>

#include <string.h>

#define ANY_FACING (-1)

static const MxSpriteClip *find_clip(const MxSpriteSheet *sheet, const char *name, int facing) {
    for (int i = 0; i < sheet->clip_count; i++) {
        const MxSpriteClip *clip = &sheet->clips[i];
        if (clip->facing == facing && mx_text_equals_ignore_case(mx_text(name), clip->name)) return clip;
    }
    return NULL;
}

bool mx_sprite_animator_play(MxSpriteAnimator *animator, const char *name, MxFacing facing) {
    if (!MX_NOT_NULL(animator) || !MX_NOT_NULL(name)) return false;
    MxVec2 direction = mx_facing_to_vec2(facing);
    int sideways = (int)mx_facing_from_vec2(mx_vec2(direction.x, 0), facing);
    int upright = (int)mx_facing_from_vec2(mx_vec2(0, direction.y), facing);
    const int wishes[] = {(int)facing, sideways, upright, ANY_FACING, MX_FACING_DOWN, MX_FACING_RIGHT};
    for (int i = 0; animator->sheet && i < 2 * MX_COUNT_OF(wishes); i++) {
        int wish = wishes[i / 2];
        bool is_mirrored = i % 2 && wish != ANY_FACING;
        const MxSpriteClip *clip =
            find_clip(animator->sheet, name, is_mirrored ? (MX_FACING_COUNT - wish) % MX_FACING_COUNT : wish);
        if (!clip) continue;
        if (!animator->clip || strcmp(animator->clip->name, clip->name) != 0) animator->time = 0;
        animator->clip = clip;
        animator->flip = clip->flip != is_mirrored;
        return true;
    }
    return false;
}
