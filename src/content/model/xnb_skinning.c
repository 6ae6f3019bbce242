// The Tag that the Skinned Model sample's processor gives a model, which games have copied under many namespaces.
#include <manx/core/error.h>
#include <manx/core/log.h>

#include "content/model/readers.h"
#include "graphics/model/model.h"

#include <math.h>
#include <string.h>

static const double TICKS_PER_SECOND = 1e7;

enum {
    MAX_SKELETON = 256, // a blend index is a byte
    MAX_ROOTS_TRIED = 16,
};

typedef struct Keyframe {
    int32_t bone; // of the skeleton, which is not numbered as the model's bones are
    int64_t time;
    MxMatrix transform;
} Keyframe;

typedef struct Clip {
    int64_t duration;
    const Keyframe *keyframes;
    int keyframe_count;
} Clip;

typedef struct Skinning {
    const MxXnbDictionary *clips;
    const MxXnbList *bind_pose, *inverse_bind_pose, *parents;
} Skinning;

static void read_keyframe(MxXnbReader *reader, void *value) {
    Keyframe *keyframe = value;
    keyframe->bone = mx_byte_reader_i32(&reader->bytes);
    keyframe->time = (int64_t)mx_byte_reader_u64(&reader->bytes);
    mx_xnb_read_raw(reader, &MX_XNB_MATRIX, &keyframe->transform);
}

static void read_clip(MxXnbReader *reader, void *value) {
    Clip *clip = value;
    clip->duration = (int64_t)mx_byte_reader_u64(&reader->bytes);
    clip->keyframes = mx_xnb_read_list_of(reader, &MXI_XNB_SKINNING[2], &clip->keyframe_count);
}

static bool collection_follows(const MxXnbReader *reader) {
    int number = mx_byte_reader_remaining(&reader->bytes) > 0 ? reader->bytes.bytes.data[reader->bytes.position] : 0;
    const MxXnbTypeReader *type =
        number > 0 && number <= reader->type_count && number <= INT8_MAX ? reader->types[number - 1].reader : NULL;
    return type == &MX_XNB_LIST || type == &MX_XNB_DICTIONARY;
}

// Copies of the class often add a list of bone names, or a dictionary of them, and a file does not say how many members
// a class has. But nothing that follows a model's tag is a collection, so members are taken for as long as they are.
static void read_skinning(MxXnbReader *reader, void *value) {
    Skinning *skinning = value;
    while (collection_follows(reader)) {
        MxXnbObject member = mx_xnb_read_object(reader);
        const MxXnbDictionary *dictionary = member.type == &MX_XNB_DICTIONARY ? member.value : NULL;
        const MxXnbList *list = member.type == &MX_XNB_LIST ? member.value : NULL;
        if (dictionary && mx_xnb_list_at(&dictionary->values, 0).type == &MXI_XNB_SKINNING[1])
            skinning->clips = dictionary;
        if (list && list->item_type == &MX_XNB_INT32 && !skinning->parents) skinning->parents = list;
        if (list && list->item_type == &MX_XNB_MATRIX && !skinning->inverse_bind_pose) {
            *(skinning->bind_pose ? &skinning->inverse_bind_pose : &skinning->bind_pose) = list;
        }
    }
    int count = skinning->parents ? skinning->parents->count : 0;
    if (count < 1 || count > MAX_SKELETON || !skinning->inverse_bind_pose || skinning->bind_pose->count != count ||
        skinning->inverse_bind_pose->count != count) {
        mx_byte_reader_fail(&reader->bytes,
                            "its SkinningData is not the Skinned Model sample's, or has more bones than the limit of "
                            "%d; add a reader for it",
                            MAX_SKELETON);
    }
}

const MxXnbTypeReader MXI_XNB_SKINNING[] = {
    {NULL, MXI_ANY_NAMESPACE "SkinningData", false, sizeof(Skinning), read_skinning},
    {NULL, MXI_ANY_NAMESPACE "AnimationClip", false, sizeof(Clip), read_clip},
    {NULL, MXI_ANY_NAMESPACE "Keyframe", false, sizeof(Keyframe), read_keyframe},
};

typedef struct Skeleton {
    const MxMatrix *bind_pose;
    const int32_t *parents;
    int count;
    int bones[MAX_SKELETON]; // each one's place among the model's
} Skeleton;

static bool is_near(MxMatrix a, MxMatrix b) {
    const float TOLERANCE = 1e-4f;
    float first[4 * 4], second[4 * 4];
    memcpy(first, &a, sizeof first);
    memcpy(second, &b, sizeof second);
    for (int i = 0; i < MX_COUNT_OF(first); i++) {
        if (!(fabsf(first[i] - second[i]) <= TOLERANCE * (1 + fabsf(first[i])))) return false;
    }
    return true;
}

// Both lists are depth first, so the skeleton's bones are in the model's in the same order, perhaps among others.
static bool match_from(Skeleton *skeleton, const MxModelDesc *desc, int root) {
    skeleton->bones[0] = root;
    int found = 1;
    for (int bone = root + 1; bone < desc->bone_count && found < skeleton->count; bone++) {
        int parent = skeleton->parents[found];
        if (parent >= 0 && desc->bones[bone].parent == skeleton->bones[parent] &&
            is_near(desc->bones[bone].transform, skeleton->bind_pose[found])) {
            skeleton->bones[found++] = bone;
        }
    }
    return found == skeleton->count;
}

// The sample ignores whatever is above the skeleton, so those bones must not move it.
static bool is_under_identity(const MxModelDesc *desc, int bone) {
    do bone = desc->bones[bone].parent;
    while (bone >= 0 && is_near(desc->bones[bone].transform, MX_MATRIX_IDENTITY));
    return bone < 0;
}

// A processor that changed the model after it took the skeleton leaves no match, and then the bones are added.
static bool place_skeleton(Skeleton *skeleton, MxModelData *data) {
    MxModelDesc *desc = &data->desc;
    for (int root = 0, tried = 0; root < desc->bone_count && tried < MAX_ROOTS_TRIED; root++) {
        if (!is_near(desc->bones[root].transform, skeleton->bind_pose[0])) continue;
        if (is_under_identity(desc, root) && match_from(skeleton, desc, root)) return true;
        tried++;
    }
    MxModelBone *bones =
        mx_arena_alloc(&data->arena, (size_t)desc->bone_count + (size_t)skeleton->count, sizeof *bones);
    if (!bones) return false;
    desc->bones = memcpy(bones, desc->bones, (size_t)desc->bone_count * sizeof *bones);
    for (int i = 0; i < skeleton->count; i++) {
        int parent = skeleton->parents[i];
        bones[desc->bone_count] =
            (MxModelBone){.parent = parent < 0 ? -1 : skeleton->bones[parent], .transform = skeleton->bind_pose[i]};
        skeleton->bones[i] = desc->bone_count++;
    }
    return true;
}

static bool add_joints(const Skeleton *skeleton, const MxMatrix *inverse_bind_pose, const char *name,
                       MxModelData *data) {
    if (skeleton->count > MX_SKINNED_EFFECT_MAX_BONES) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: its skeleton has more than %d bones, so its parts get no joints", name,
               MX_SKINNED_EFFECT_MAX_BONES);
        return true;
    }
    MxModelJoint *joints = mx_arena_alloc(&data->arena, (size_t)skeleton->count, sizeof *joints);
    if (!joints) return false;
    for (int i = 0; i < skeleton->count; i++) joints[i] = (MxModelJoint){skeleton->bones[i], inverse_bind_pose[i]};
    const MxModelDesc *desc = &data->desc;
    for (const MxModelMeshDesc *mesh = desc->meshes; mesh < desc->meshes + desc->mesh_count; mesh++) {
        for (MxModelPartDesc *part = (MxModelPartDesc *)mesh->parts; part < mesh->parts + mesh->part_count; part++) {
            if (!mx_vertex_declaration_find(desc->vertex_buffers[part->vertex_buffer].declaration,
                                            MX_VERTEX_ELEMENT_USAGE_BLEND_INDICES, 0))
                continue;
            part->joints = joints;
            part->joint_count = skeleton->count;
        }
    }
    return true;
}

// The sample merges all bones' keyframes into one list, in order of time.
static bool convert_clip(const Skeleton *skeleton, const Clip *from, MxArena *arena, MxAnimationClip *clip) {
    int counts[MAX_SKELETON] = {0}, places[MAX_SKELETON] = {0};
    for (int i = 0; i < from->keyframe_count; i++) {
        int bone = from->keyframes[i].bone;
        if (bone < 0 || bone >= skeleton->count)
            return mx_error_set("a keyframe moves bone %d of %d", bone, skeleton->count);
        if (counts[bone]++ == 0) places[bone] = clip->channel_count++;
    }
    MxAnimationChannel *channels = mx_arena_alloc(arena, (size_t)clip->channel_count, sizeof *channels);
    MxAnimationKey *keys = mx_arena_alloc(arena, (size_t)from->keyframe_count, 3 * sizeof *keys);
    if (!channels || !keys) return false;
    for (int bone = 0; bone < skeleton->count; keys += 3 * (size_t)counts[bone++]) {
        if (counts[bone] == 0) continue;
        channels[places[bone]].bone = skeleton->bones[bone];
        mxi_model_channel_begin(&channels[places[bone]], keys, counts[bone]);
    }
    for (int i = 0; i < from->keyframe_count; i++) {
        const Keyframe *key = &from->keyframes[i];
        mxi_model_channel_add_key(&channels[places[key->bone]], (float)((double)key->time / TICKS_PER_SECOND),
                                  key->transform);
    }
    clip->channels = channels;
    clip->duration = (float)((double)from->duration / TICKS_PER_SECOND);
    return true;
}

static bool add_clips(const Skeleton *skeleton, const MxXnbDictionary *from, MxModelData *data) {
    MxAnimationClip *clips = mx_arena_alloc(&data->arena, (size_t)from->keys.count, sizeof *clips);
    data->desc.clips = clips;
    for (int i = 0; clips && i < from->keys.count; i++) {
        MxXnbObject name = mx_xnb_list_at(&from->keys, i), value = mx_xnb_list_at(&from->values, i);
        if (name.type != &MX_XNB_STRING || value.type != &MXI_XNB_SKINNING[1])
            return mx_error_set("clip %d has no name or no keyframes", i);
        clips[i].name = *(const char **)name.value;
        if (!convert_clip(skeleton, value.value, &data->arena, &clips[data->desc.clip_count++])) return false;
    }
    return clips != NULL;
}

// Some games put it in a dictionary, beside things of their own.
static const Skinning *find_skinning(const MxXnbObject *tag) {
    if (tag && tag->type == &MXI_XNB_SKINNING[0]) return tag->value;
    const MxXnbDictionary *dictionary = tag && tag->type == &MX_XNB_DICTIONARY ? tag->value : NULL;
    for (int i = 0; dictionary && i < dictionary->values.count; i++) {
        MxXnbObject value = mx_xnb_list_at(&dictionary->values, i);
        if (value.type == &MXI_XNB_SKINNING[0]) return value.value;
    }
    return NULL;
}

bool mxi_xnb_model_add_skinning(MxModelData *data, const char *name) {
    const MxXnbObject *tag = data->desc.tag;
    const Skinning *skinning = find_skinning(tag);
    if (!skinning) return true;
    if (tag->value == skinning) data->desc.tag = NULL;
    Skeleton skeleton = {skinning->bind_pose->items, skinning->parents->items, skinning->parents->count, {0}};
    for (int i = 0; i < skeleton.count; i++) {
        if (skeleton.parents[i] >= i) return mx_error_set("bone %d of the skeleton does not come after its parent", i);
    }
    return place_skeleton(&skeleton, data) && add_joints(&skeleton, skinning->inverse_bind_pose->items, name, data) &&
           (!skinning->clips || add_clips(&skeleton, skinning->clips, data)) && mx_model_desc_validate(&data->desc);
}
