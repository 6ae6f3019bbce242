// Animation: each node's joint is a function of the pose.
#include "pose.h"

#include <math.h>
#include <stdio.h>

#include <manx/core.h>
#include <manx/math/portable.h>

static const float DEBRIS_GRAVITY = 14, DEBRIS_REST_HEIGHT = 0.16f;
static const float DEBRIS_SPEED = 2.2f, DEBRIS_LIFT = 4.5f, DEBRIS_SPIN = 7;
static const float SCUTTLE_LIFT = 0.07f;

const MxModel *model_load(MxContentManager *content, const char *prefix, const char *name) {
    char path[256];
    snprintf(path, sizeof path, "models/%s%s", prefix, name);
    const MxModel *model = mx_content_load_model(content, path);
    if (!model || model->bone_count <= MODEL_MAX_BONES) return model;
    mx_error_set_at(path, 0, "more than %d nodes", MODEL_MAX_BONES);
    return NULL;
}

MxMatrix model_placement(MxVec3 position, MxVec3 facing) {
    return mx_matrix_create_world(position, mx_vec3_negate(facing), MX_VEC3_UP);
}

// Thrown from its pivot, tumbling until it lands.
static MxMatrix debris_matrix(MxVec3 pivot, int index, float seconds) {
    MxRandom random = mx_random((uint64_t)index);
    float bearing = mx_random_float(&random, 0, MX_TWO_PI), speed = mx_random_float(&random, 0.2f, 1) * DEBRIS_SPEED;
    float lift = mx_random_float(&random, 0.3f, 1) * DEBRIS_LIFT, drop = mx_max(0, pivot.y - DEBRIS_REST_HEIGHT);
    float t = mx_min(seconds, (lift + sqrtf(lift * lift + 2 * DEBRIS_GRAVITY * drop)) / DEBRIS_GRAVITY);
    float sine = mx_math_sin(bearing), cosine = mx_math_cos(bearing);
    MxVec3 flight = {sine * speed * t, lift * t - DEBRIS_GRAVITY * t * t / 2, cosine * speed * t};
    return mx_matrix_compose(MX_VEC3_ONE, mx_quat_create_from_axis_angle(mx_vec3(cosine, 0, -sine), DEBRIS_SPIN * t),
                             mx_vec3_add(pivot, flight));
}

// A node's name is "MOTION AMOUNT PHASE". One with any other name is fixed.
static MxMatrix joint_matrix(const char *name, const Pose *pose) {
    MxText rest = mx_text(name), motion = {0}, word;
    float amount = 0, phase = 0;
    mx_text_next_word(&rest, &motion);
    if (mx_text_next_word(&rest, &word)) mx_text_parse_float(word, &amount);
    if (mx_text_next_word(&rest, &word)) mx_text_parse_float(word, &phase);

    float cycle = (pose->stride + phase) * MX_TWO_PI, swing = mx_math_sin(cycle) * pose->pace * amount;
    MxMatrix joint = MX_MATRIX_IDENTITY;
    if (mx_text_equals(motion, "bob")) {
        joint.m42 = (mx_math_cos(cycle * 2) * pose->pace + mx_math_sin(pose->time * 2) * 0.3f) * amount;
    } else if (mx_text_equals(motion, "scuttle")) {
        joint = mx_matrix_create_rotation_y(swing);
        joint.m42 = mx_max(0, -mx_math_cos(cycle)) * pose->pace * SCUTTLE_LIFT;
    }
    if (mx_text_equals(motion, "recoil")) joint.m43 = -pose->blows[phase > 0] * amount;
    if (mx_text_equals(motion, "swing")) joint = mx_matrix_create_rotation_x(swing);
    if (mx_text_equals(motion, "spin")) joint = mx_matrix_create_rotation_y(pose->time * amount);
    if (mx_text_equals(motion, "roll")) joint = mx_matrix_create_rotation_z(pose->time * amount);
    if (mx_text_equals(motion, "aim")) joint = mx_matrix_create_rotation_x((1 - pose->aim) * amount);
    if (mx_text_equals(motion, "held")) joint = mx_matrix_create_uniform_scale(pose->is_held ? 1 : 0);
    if (mx_text_equals(motion, "strike"))
        joint = mx_matrix_create_rotation_x((mx_max(pose->blows[0], pose->blows[1]) - pose->aim) * amount);
    return joint;
}

void model_pose(const MxModel *model, const Pose *pose, MxMatrix bones[MODEL_MAX_BONES]) {
    const MxMatrix *rest = mx_model_pose(model);
    for (int i = 0; i < model->bone_count; i++) {
        const MxModelBone *bone = &model->bones[i];
        if (pose->broken > 0) {
            bones[i] = debris_matrix(mx_matrix_translation(rest[i]), i, pose->broken);
            continue;
        }
        bones[i] = mx_matrix_multiply(joint_matrix(bone->name, pose), bone->transform);
        if (bone->parent >= 0) bones[i] = mx_matrix_multiply(bones[i], bones[bone->parent]);
    }
}
