#include <manx/core.h>

#include "converter.h"

#include <limits.h>
#include <math.h>

enum {
    DEFAULT_TICKS_PER_SECOND = 25
}; // for a file that does not say

// Some exporters write a key slightly before the one that it follows.
static void set_key(MxAnimationKey *keys, unsigned index, double seconds, MxVec4 value) {
    keys[index] = (MxAnimationKey){index > 0 ? fmaxf((float)seconds, keys[index - 1].time) : (float)seconds, value};
}

static MxAnimationKey *begin_track(MxiConverter *converter, unsigned count, MxAnimationTrack *track) {
    MxAnimationKey *keys = mxi_import_alloc(converter, count, sizeof *keys);
    *track = (MxAnimationTrack){.keys = keys, .key_count = count > INT_MAX ? -1 : (int)count};
    return keys;
}

static bool convert_vectors(MxiConverter *converter, const struct aiVectorKey *from, unsigned count, double rate,
                            MxAnimationTrack *track) {
    MxAnimationKey *keys = begin_track(converter, count, track);
    for (unsigned i = 0; keys && i < count; i++) {
        set_key(keys, i, from[i].mTime / rate, mx_vec4(from[i].mValue.x, from[i].mValue.y, from[i].mValue.z, 0));
    }
    return keys != NULL;
}

static bool convert_channel(MxiConverter *converter, const struct aiNodeAnim *from, double rate,
                            MxAnimationChannel *channel) {
    MxAnimationKey *keys = begin_track(converter, from->mNumRotationKeys, &channel->rotation);
    for (unsigned i = 0; keys && i < from->mNumRotationKeys; i++) {
        struct aiQuaternion q = from->mRotationKeys[i].mValue;
        set_key(keys, i, from->mRotationKeys[i].mTime / rate, mx_vec4(q.x, q.y, q.z, q.w));
    }
    return keys && convert_vectors(converter, from->mScalingKeys, from->mNumScalingKeys, rate, &channel->scale) &&
           convert_vectors(converter, from->mPositionKeys, from->mNumPositionKeys, rate, &channel->translation);
}

static bool convert_clip(MxiConverter *converter, const struct aiAnimation *from, MxAnimationClip *clip) {
    double rate = from->mTicksPerSecond > 0 ? from->mTicksPerSecond : DEFAULT_TICKS_PER_SECOND;
    MxAnimationChannel *channels = mxi_import_alloc(converter, from->mNumChannels, sizeof *channels);
    *clip = (MxAnimationClip){.name = mx_arena_copy_text(&converter->data->arena, mx_text(from->mName.data)),
                              .duration = fmaxf((float)(from->mDuration / rate), 0),
                              .channels = channels};
    if (!channels || !clip->name) return false;
    for (unsigned i = 0; i < from->mNumChannels; i++) {
        MxAnimationChannel *channel = &channels[clip->channel_count];
        channel->bone = mxi_import_find_bone(converter, from->mChannels[i]->mNodeName.data);
        if (channel->bone < 0) continue; // a node in another of the file's scenes
        if (!convert_channel(converter, from->mChannels[i], rate, channel)) return false;
        clip->channel_count++;
    }
    return true;
}

bool mxi_import_clips(MxiConverter *converter) {
    MxModelDesc *desc = &converter->data->desc;
    MxAnimationClip *clips = mxi_import_alloc(converter, converter->scene->mNumAnimations, sizeof *clips);
    desc->clips = clips;
    for (unsigned i = 0; clips && i < converter->scene->mNumAnimations; i++) {
        if (!convert_clip(converter, converter->scene->mAnimations[i], &clips[desc->clip_count++])) return false;
    }
    return clips != NULL;
}
