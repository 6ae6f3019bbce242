// Animations become clips.
#include "content/model/gltf/reader.h"

#include <math.h>
#include <string.h>

typedef struct Sampler {
    MxiGltfAccessor times, values;
    MxAnimationInterpolation interpolation;
    bool is_constant;
} Sampler;

typedef struct ClipReader {
    MxiGltf *gltf;
    MxAnimationClip *clip;
    MxAnimationChannel *channels;
    MxAnimationMorphChannel *morph_channels;
    int *channel_places; // for each bone, its channel if it has one; otherwise left over from another clip
} ClipReader;

static int values_per_key(const Sampler *sampler) {
    return sampler->interpolation == MX_ANIMATION_INTERPOLATION_CUBIC_SPLINE ? 3 : 1;
}

// Exporters bake a key for every frame of every bone, though most bones keep their length and scale.
static bool is_constant(const Sampler *sampler) {
    const MxiGltfAccessor *values = &sampler->values;
    return values_per_key(sampler) == 1 && values->stride == (size_t)values->width * sizeof(float) &&
           mxi_gltf_is_float(values) &&
           memcmp(values->data, values->data + values->stride, (size_t)(values->count - 1) * values->stride) == 0;
}

// `track_count` tracks share the sampler, with their values side by side.
static bool open_sampler(MxiGltf *gltf, MxiGltfObject object, int width, int track_count, Sampler *sampler) {
    static const char *const INTERPOLATIONS[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    sampler->interpolation = (MxAnimationInterpolation)mxi_gltf_choice(gltf, object, "interpolation", INTERPOLATIONS);
    sampler->times = mxi_gltf_accessor(gltf, object, "input", 1, 1);
    sampler->values = mxi_gltf_accessor(gltf, object, "output", width, width);
    if (!sampler->times.data || !sampler->values.data) {
        return mxi_gltf_fail(gltf, object, "a channel has no sampler with an input and an output");
    }
    sampler->is_constant = mxi_gltf_spend(gltf, (size_t)sampler->values.count, 1) && is_constant(sampler);
    long long needed = (long long)sampler->times.count * values_per_key(sampler) * track_count;
    return sampler->values.count >= needed ||
           mxi_gltf_fail(gltf, object, "a sampler's %d keys need %lld values, and it has %d", sampler->times.count,
                         needed, sampler->values.count);
}

static MxAnimationTrack read_track(ClipReader *reader, const Sampler *sampler, int track, int track_count) {
    MxiGltf *gltf = reader->gltf;
    int count = sampler->is_constant ? 1 : sampler->times.count, step = values_per_key(sampler);
    MxAnimationKey *keys = mxi_gltf_alloc_bulk(gltf, (size_t)count, sizeof *keys);
    MxVec4 *tangents = step > 1 ? mxi_gltf_alloc_bulk(gltf, (size_t)count, 2 * sizeof *tangents) : NULL;
    if (!keys || !mxi_gltf_spend(gltf, (size_t)sampler->times.count, sizeof(float))) return (MxAnimationTrack){0};
    mxi_gltf_read_run(gltf, &sampler->times, (MxiGltfRun){0, 1, count}, &keys->time, sizeof *keys);
    for (int i = 1; i < count; i++) {
        if (keys[i].time >= keys[i - 1].time) continue;
        mxi_gltf_warn(gltf, sampler->times.where, "key times that go backward are held where they were");
        keys[i].time = keys[i - 1].time;
    }
    // A spline's key is its incoming tangents, its values, and then its outgoing tangents.
    MxiGltfRun run = {tangents ? track + track_count : track, step * track_count, count};
    mxi_gltf_read_run(gltf, &sampler->values, run, &keys->value, sizeof *keys);
    for (int side = 0; tangents && side < 2; side++) {
        run.first = track + 2 * side * track_count;
        mxi_gltf_read_run(gltf, &sampler->values, run, &tangents[side], 2 * sizeof *tangents);
    }
    float end;
    mxi_gltf_read(gltf, &sampler->times, sampler->times.count - 1, &end);
    reader->clip->duration = fmaxf(reader->clip->duration, fmaxf(end, keys[count - 1].time));
    return (MxAnimationTrack){keys, count, sampler->interpolation, tangents};
}

static MxAnimationChannel *channel_of(ClipReader *reader, int bone) {
    int *place = &reader->channel_places[bone];
    if (*place < reader->clip->channel_count && reader->channels[*place].bone == bone) return &reader->channels[*place];
    *place = reader->clip->channel_count++;
    reader->channels[*place].bone = bone;
    return &reader->channels[*place];
}

static void read_weights(ClipReader *reader, MxiGltfObject object, const MxiGltfNode *node) {
    Sampler sampler;
    if (node->morph_weight_count == 0 || !open_sampler(reader->gltf, object, 1, node->morph_weight_count, &sampler)) {
        mxi_gltf_warn(reader->gltf, object, "a channel for a node with no morph targets is dropped");
        return;
    }
    for (int i = 0; !reader->gltf->failed && i < node->morph_weight_count; i++) {
        MxAnimationMorphChannel *channel =
            MXI_GLTF_APPEND(reader->gltf, reader->morph_channels, reader->clip->morph_channel_count);
        if (!channel) return;
        channel->weight = node->first_morph_weight + i;
        channel->track = read_track(reader, &sampler, i, node->morph_weight_count);
    }
}

static void read_channel(ClipReader *reader, MxiGltfObject channel, MxiGltfObject samplers) {
    MxiGltf *gltf = reader->gltf;
    MxiGltfObject target = mxi_gltf_object(gltf, channel, "target");
    const char *path = mxi_gltf_string(gltf, target, "path", "");
    int index = mxi_gltf_index(gltf, target, "node", MXI_GLTF_NODES);
    MxiGltfObject object = mxi_gltf_object_at(gltf, samplers, mxi_gltf_int(gltf, channel, "sampler", -1));
    bool is_rotation = strcmp(path, "rotation") == 0, is_scale = strcmp(path, "scale") == 0;
    bool moves_bone = is_rotation || is_scale || strcmp(path, "translation") == 0;
    if (index < 0 || gltf->nodes[index].bone < 0 || (!moves_bone && strcmp(path, "weights") != 0)) {
        mxi_gltf_warn(gltf, channel, "channels that do not move a node of the scene are dropped");
        return;
    }
    Sampler sampler;
    if (!moves_bone) {
        read_weights(reader, object, &gltf->nodes[index]);
    } else if (open_sampler(gltf, object, is_rotation ? 4 : 3, 1, &sampler)) {
        MxAnimationChannel *own = channel_of(reader, gltf->nodes[index].bone);
        MxAnimationTrack *track = is_rotation ? &own->rotation : is_scale ? &own->scale : &own->translation;
        *track = read_track(reader, &sampler, 0, 1);
    }
}

static void hold(MxiGltf *gltf, MxAnimationTrack *track, MxVec4 value) {
    MxAnimationKey *key = track->key_count == 0 ? mxi_gltf_alloc_bulk(gltf, 1, sizeof *key) : NULL;
    if (!key) return;
    key->value = value;
    *track = (MxAnimationTrack){.keys = key, .key_count = 1};
}

// A player takes what a channel leaves out from the bone's matrix. If that mirrors or flattens, it does not say how
// much of it is scale and how much rotation, so the node's own are given as keys.
static void hold_what_a_matrix_loses(MxiGltf *gltf, MxAnimationChannel *channel) {
    const MxiGltfNode *node = &gltf->nodes[gltf->bone_nodes[channel->bone]];
    if (node->scale.x > 0 && node->scale.y > 0 && node->scale.z > 0) return;
    hold(gltf, &channel->scale, node->scale);
    hold(gltf, &channel->rotation, node->rotation);
}

static void read_clip(ClipReader reader, MxiGltfObject animation) {
    MxiGltf *gltf = reader.gltf;
    MxAnimationClip *clip = reader.clip;
    MxiGltfObject channels = mxi_gltf_table(gltf, animation, "channels");
    MxiGltfObject samplers = mxi_gltf_table(gltf, animation, "samplers");
    clip->name = mxi_gltf_name(gltf, animation);
    int count = mxi_gltf_length(channels), bone_count = gltf->data->desc.bone_count;
    clip->channels = reader.channels =
        mxi_gltf_alloc(gltf, (size_t)(count < bone_count ? count : bone_count), sizeof *reader.channels);
    for (int i = 0; !gltf->failed && i < count; i++)
        read_channel(&reader, mxi_gltf_object_at(gltf, channels, i), samplers);
    for (int i = 0; i < clip->channel_count; i++) hold_what_a_matrix_loses(gltf, &reader.channels[i]);
    clip->morph_channels =
        mxi_gltf_keep(gltf, reader.morph_channels, (size_t)clip->morph_channel_count, sizeof *reader.morph_channels);
}

bool mxi_gltf_read_clips(MxiGltf *gltf) {
    MxModelDesc *desc = &gltf->data->desc;
    int count = gltf->counts[MXI_GLTF_ANIMATIONS];
    MxAnimationClip *clips = mxi_gltf_alloc(gltf, (size_t)count, sizeof *clips);
    int *places = mxi_gltf_scratch(gltf, (size_t)desc->bone_count, sizeof *places);
    for (int i = 0; !gltf->failed && i < count; i++) {
        read_clip((ClipReader){.gltf = gltf, .clip = &clips[i], .channel_places = places},
                  mxi_gltf_entry(gltf, MXI_GLTF_ANIMATIONS, i));
    }
    desc->clips = clips;
    desc->clip_count = count;
    return !gltf->failed;
}
