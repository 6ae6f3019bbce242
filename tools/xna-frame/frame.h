// A reference-frame case: XNA calls, written as JSON, that are made through the public API.
#ifndef MANX_TOOLS_XNA_FRAME_FRAME_H
#define MANX_TOOLS_XNA_FRAME_FRAME_H

#include <manx/manx.h>

#include <jansson.h>

typedef struct Resource {
    const char *name;
    MxTexture texture;
    MxSpriteFont font;
} Resource;

// The first failure sets `failed` and mx_error(). Reading after it gives zeros, so a step can be read whole and
// checked once.
typedef struct Frame {
    const char *path;
    bool failed;
    MxDevice *device;
    MxContentManager *content;
    MxSpriteBatch *batch;
    Resource *resources;
    int resource_count;
} Frame;

bool frame_fail(Frame *frame, const char *key, const char *problem);

// Records the result of a Manx call, which has set mx_error() if it is false.
bool frame_check(Frame *frame, bool succeeded);

// Each reads the field `key` of `object`.
bool is_given(const json_t *object, const char *key);
bool read_bool(Frame *frame, const json_t *object, const char *key);
float read_float(Frame *frame, const json_t *object, const char *key);
int read_int(Frame *frame, const json_t *object, const char *key);
const char *read_string(Frame *frame, const json_t *object, const char *key);
const json_t *read_array(Frame *frame, const json_t *object, const char *key);
MxVec2 read_vec2(Frame *frame, const json_t *object, const char *key);
MxVec3 read_vec3(Frame *frame, const json_t *object, const char *key);
MxRect read_rect(Frame *frame, const json_t *object, const char *key);
MxColor read_color(Frame *frame, const json_t *object, const char *key);
MxMatrix read_matrix(Frame *frame, const json_t *object, const char *key);

// The index of the field's text among `names`, which are separated by bars.
int read_choice(Frame *frame, const json_t *object, const char *key, const char *names);

// Each reads an array that is a value of `key`.
void to_floats(Frame *frame, const json_t *array, const char *key, float *values, size_t count);
MxColor to_color(Frame *frame, const json_t *array, const char *key);

void load_resources(Frame *frame, json_t *resources);

// The resource that the field names; a zeroed one for null.
Resource read_resource(Frame *frame, const json_t *object, const char *key);

// The caller destroys it.
MxEffect read_effect(Frame *frame, const json_t *object);

void run_step(Frame *frame, const json_t *step);

#endif
