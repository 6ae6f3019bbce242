// Keys that are whole matrices, as X files and the Skinned Model sample have them and as FBX files are sampled.
#include <manx/math/quat.h>

#include "content/model/readers.h"
#include "graphics/model/model.h"

void mxi_model_channel_begin(MxAnimationChannel *channel, MxAnimationKey *keys, int count) {
    channel->scale = (MxAnimationTrack){.keys = keys};
    channel->rotation = (MxAnimationTrack){.keys = keys + count};
    channel->translation = (MxAnimationTrack){.keys = keys + 2 * (size_t)count};
}

// A run of equal keys needs only its ends.
static void add_key(MxAnimationTrack *track, float time, MxVec4 value) {
    MxAnimationKey *keys = (MxAnimationKey *)track->keys;
    int count = track->key_count;
    if (count >= 2 && mx_vec4_equals(keys[count - 1].value, value) && mx_vec4_equals(keys[count - 2].value, value))
        count--;
    keys[count] = (MxAnimationKey){time, value};
    track->key_count = count + 1;
}

// A key cannot hold shear, so a sheared matrix keeps the direction of its first axis and the plane of its first two.
static MxQuat nearest_rotation(MxMatrix m) {
    MxVec3 right = mx_vec3_normalize_or(mx_matrix_right(m), MX_VEC3_RIGHT);
    MxVec3 backward = mx_vec3_normalize_or(mx_vec3_cross(right, mx_matrix_up(m)), MX_VEC3_BACKWARD);
    mx_matrix_set_right(&m, right);
    mx_matrix_set_up(&m, mx_vec3_cross(backward, right));
    mx_matrix_set_backward(&m, backward);
    return mx_quat_normalize_safe(mx_quat_create_from_rotation_matrix(m));
}

// A mirror always goes to X's scale. If it moved from axis to axis, the bone would collapse between those keys.
void mxi_model_channel_add_key(MxAnimationChannel *channel, float time, MxMatrix transform) {
    bool mirrors = mxi_matrix_mirrors(transform);
    if (mirrors) mx_matrix_set_right(&transform, mx_matrix_left(transform));
    MxVec3 scale, translation;
    MxQuat q;
    if (!mx_matrix_decompose(transform, &scale, &q, &translation)) q = nearest_rotation(transform);
    if (mirrors) scale.x = -scale.x;
    add_key(&channel->scale, time, mx_vec4_from_vec3(scale, 0));
    add_key(&channel->rotation, time, mx_vec4(q.x, q.y, q.z, q.w));
    add_key(&channel->translation, time, mx_vec4_from_vec3(translation, 0));
}
