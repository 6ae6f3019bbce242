// The game's models: glTF files with vertex colours, whose nodes turn as their names say.
#ifndef FPS_VIEW_POSE_H
#define FPS_VIEW_POSE_H

#include <manx/content.h>
#include <manx/graphics.h>

enum {
    MODEL_MAX_BONES = 64
};

// Loads models/PREFIXNAME, which the manager owns. NULL on failure.
const MxModel *model_load(MxContentManager *content, const char *prefix, const char *name);

// Stands a model, whose front is +Z, at a place.
MxMatrix model_placement(MxVec3 position, MxVec3 facing);

// What a figure is doing.
typedef struct Pose {
    float time;     // seconds
    float stride;   // whole walk cycles so far
    float pace;     // from 0, standing, to 1
    float aim;      // from 0, at ease, to 1
    float blows[2]; // for each side, from 1 as it strikes to 0
    float broken;   // seconds since it fell apart, or 0
    bool is_held;   // shows the hand that holds it
} Pose;

// Gives each bone's absolute transform in the pose.
void model_pose(const MxModel *model, const Pose *pose, MxMatrix bones[MODEL_MAX_BONES]);

#endif
