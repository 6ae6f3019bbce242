// An X file's AnimationSets.
#include <manx/core/log.h>

#include "content/model/readers.h"
#include "content/model/x/x.h"

#include <math.h>

// For a file that does not say: Direct3D's rate, which XNA keeps, and one for the exporters that count frames.
static const double XNA_TICKS_PER_SECOND = 4800, TICKS_PER_SECOND = 25;

typedef enum KeyType {
    KEY_TYPE_ROTATION,
    KEY_TYPE_SCALE,
    KEY_TYPE_POSITION,
    KEY_TYPE_MATRIX,
    KEY_TYPE_OTHER_MATRIX, // the documentation says 3, and Direct3D writes 4
    KEY_TYPE_COUNT,
} KeyType;

static const int WIDTH_OF_TYPE[KEY_TYPE_COUNT] = {4, 3, 3, 16, 16};

// A rotation is written as w, x, y and z, and is the inverse of what Direct3D's own functions mean by those.
static MxVec4 key_value(int type, const double *numbers) {
    if (type == KEY_TYPE_ROTATION) return mx_vec4_from_vec3(mxi_x_vector(numbers + 1), mxi_number_to_float(numbers[0]));
    return mx_vec4_from_vec3(type == KEY_TYPE_SCALE ? mxi_numbers_to_vec3(numbers) : mxi_x_vector(numbers), 0);
}

// Gives the time of the last key.
static float read_keys(MxiSource *source, const MxiSourceRecord *record, double rate, MxAnimationChannel *channel) {
    MxiXNumbers numbers = {source, record, 0};
    const double *code = mxi_x_take(&numbers, 1, 1);
    int type = code ? mxi_number_to_index(*code, KEY_TYPE_COUNT) : -1;
    if (type < 0) {
        mxi_source_fail(source, record->place, "AnimationKey is of an unknown type");
        return 0;
    }
    int width = 2 + WIDTH_OF_TYPE[type], count = mxi_x_take_count(&numbers, width);
    bool is_matrix = type >= KEY_TYPE_MATRIX;
    MxAnimationKey *keys = mxi_source_alloc(source, (size_t)count, (is_matrix ? 3 : 1) * sizeof *keys);
    if (!keys) return 0;
    MxAnimationTrack *tracks[] = {&channel->rotation, &channel->scale, &channel->translation};
    if (is_matrix) {
        mxi_model_channel_begin(channel, keys, count);
    } else {
        *tracks[type] = (MxAnimationTrack){.keys = keys, .key_count = count};
    }
    float time = 0;
    for (int i = 0; i < count; i++) {
        const double *key = mxi_x_take(&numbers, 1, width);
        if (key[1] != WIDTH_OF_TYPE[type]) {
            mxi_source_fail(source, record->place, "a key does not have the %d numbers of its type",
                            WIDTH_OF_TYPE[type]);
            break;
        }
        time = fmaxf(time, mxi_number_to_float(key[0] / rate)); // some exporters write a key slightly too early
        if (is_matrix) {
            mxi_model_channel_add_key(channel, time, mxi_x_matrix(key + 2));
        } else {
            keys[i] = (MxAnimationKey){time, key_value(type, key + 2)};
        }
    }
    return time;
}

// The node of the frame that an Animation refers to, or -1.
static int find_target(const MxiX *x, const MxiSourceRecord *animation) {
    const MxiSourceRecord *reference = mxi_record_child(x->source, animation, "");
    const MxiXNamed *frame = reference ? mxi_x_find(x, reference->name, "Frame") : NULL;
    if (frame && frame->place > 0) return frame->place - 1;
    MxText name = reference ? reference->name : mx_text("");
    if (!x->source->failed) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: the animation of \"%.*s\" is dropped, since that is no frame of the file",
               x->source->path, MX_TEXT_ARGS(name));
    }
    return -1;
}

static void read_clip(const MxiX *x, const MxiSourceRecord *set, double rate) {
    MxiSource *source = x->source;
    size_t count = 0;
    for (const MxiSourceRecord *child = set->children; child; child = child->next) count++;
    MxAnimationChannel *channels = mxi_source_alloc(source, count, sizeof *channels);
    MxAnimationClip clip = {.name = mxi_source_copy_name(source, set->name), .channels = channels};
    for (const MxiSourceRecord *child = set->children; child && !source->failed; child = child->next) {
        int node = mxi_record_is(child, "Animation") ? find_target(x, child) : -1;
        if (node < 0) continue;
        MxAnimationChannel *channel = &channels[clip.channel_count++];
        channel->bone = node;
        for (const MxiSourceRecord *keys = child->children; keys && !source->failed; keys = keys->next) {
            if (mxi_record_is(keys, "AnimationKey"))
                clip.duration = fmaxf(clip.duration, read_keys(source, keys, rate, channel));
        }
    }
    mxi_source_add_clip(source, clip);
}

// A rate holds until the next, and the first also holds before itself.
void mxi_x_read_clips(const MxiX *x) {
    const MxiSourceRecord *ticks = mxi_record_child(x->source, x->root, "AnimTicksPerSecond");
    for (const MxiSourceRecord *record = x->root->children; record && !x->source->failed; record = record->next) {
        if (mxi_record_is(record, "AnimTicksPerSecond")) ticks = record;
        if (!mxi_record_is(record, "AnimationSet")) continue;
        double rate = mxi_record_number(ticks, 0, 0);
        read_clip(x, record,
                  rate > 0                          ? rate
                  : x->source->options.xna_pipeline ? XNA_TICKS_PER_SECOND
                                                    : TICKS_PER_SECOND);
    }
}
