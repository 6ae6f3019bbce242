// An X file's frames, which become nodes, and the names by which its records refer to one another.
#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/core/sort.h>

#include "content/model/x/x.h"

#include <string.h>

const double *mxi_x_take(MxiXNumbers *numbers, int count, int width) {
    static const double NONE = 0;
    const MxiSourceRecord *record = numbers->record;
    if ((int64_t)count * width > record->number_count - numbers->taken) {
        mxi_source_fail(numbers->source, record->place, "%.*s has too few numbers", MX_TEXT_ARGS(record->type));
    }
    if (numbers->source->failed) return NULL;
    const double *taken = record->numbers ? record->numbers + numbers->taken : &NONE;
    numbers->taken += count * width;
    return taken;
}

int mxi_x_take_count(MxiXNumbers *numbers, int width) {
    const MxiSourceRecord *record = numbers->record;
    const double *number = mxi_x_take(numbers, 1, 1);
    int count = number ? mxi_number_to_index(*number, (record->number_count - numbers->taken) / width + 1) : 0;
    if (count >= 0) return count;
    mxi_source_fail(numbers->source, record->place, "%.*s declares %s items, and has too few numbers for them",
                    MX_TEXT_ARGS(record->type), mx_format_double(*number).string);
    return 0;
}

MxVec3 mxi_x_vector(const double *numbers) {
    MxVec3 vector = mxi_numbers_to_vec3(numbers);
    return mx_vec3(vector.x, vector.y, -vector.z);
}

MxMatrix mxi_x_matrix(const double *numbers) {
    MxMatrix m = mxi_numbers_to_matrix(numbers);
    m.m13 = -m.m13, m.m23 = -m.m23, m.m43 = -m.m43;
    m.m31 = -m.m31, m.m32 = -m.m32, m.m34 = -m.m34;
    return m;
}

static int compare_texts(MxText a, MxText b) {
    return a.size != b.size ? (a.size < b.size ? -1 : 1) : a.size > 0 ? memcmp(a.data, b.data, a.size) : 0;
}

static int compare_named(const void *a, const void *b) {
    return compare_texts(((const MxiXNamed *)a)->record->name, ((const MxiXNamed *)b)->record->name);
}

// With a NULL `type`, the entry must be that of `record`.
static MxiXNamed *search(const MxiX *x, MxText name, const char *type, const MxiSourceRecord *record) {
    int low = 0;
    for (int high = x->named_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (compare_texts(x->named[middle].record->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < x->named_count && compare_texts(x->named[low].record->name, name) == 0; low++) {
        if (!mxi_source_spend(x->source, 1)) break;
        if (type ? mxi_record_is(x->named[low].record, type) : x->named[low].record == record) return &x->named[low];
    }
    return NULL;
}

MxiXNamed *mxi_x_find(const MxiX *x, MxText name, const char *type) {
    return search(x, name, type, NULL);
}

MxiXNamed *mxi_x_resolve(const MxiX *x, const MxiSourceRecord *record, const char *type) {
    if (record->type.size == 0) return mxi_x_find(x, record->name, type);
    return mxi_record_is(record, type) ? search(x, record->name, NULL, record) : NULL;
}

// The record after this one, depth first.
static const MxiSourceRecord *following(const MxiSourceRecord *record) {
    if (record->children) return record->children;
    while (record && !record->next) record = record->parent;
    return record ? record->next : NULL;
}

// A mesh or frame that a frame refers to is placed there, and not also where it is written.
static void index_names(MxiX *x) {
    for (const MxiSourceRecord *record = x->root; record; record = following(record)) {
        if (record->type.size == 0 || record->name.size == 0) continue;
        if (!MXI_SOURCE_RESERVE(x->source, x->named, x->named_capacity, x->named_count + 1)) return;
        x->named[x->named_count++] = (MxiXNamed){.record = record};
    }
    if (x->named_count > 0) mx_sort(x->named, x->named_count, sizeof *x->named, compare_named);
    for (const MxiSourceRecord *record = x->root; record; record = following(record)) {
        if (record->type.size > 0 || !mxi_record_is(record->parent, "Frame")) continue;
        MxiXNamed *named = mxi_x_find(x, record->name, "Mesh");
        if (!named) named = mxi_x_find(x, record->name, "Frame");
        if (named) {
            named->is_referred_to = true;
        } else if (!x->source->failed) {
            mx_log(MX_LOG_LEVEL_WARNING, "%s: a frame refers to \"%.*s\", which is no mesh or frame of the file",
                   x->source->path, MX_TEXT_ARGS(record->name));
        }
    }
}

// The frame or mesh that one of a frame's or the file's records stands for, if it is of this type.
static const MxiSourceRecord *member(const MxiX *x, const MxiSourceRecord *record, const char *type) {
    const MxiXNamed *named = mxi_x_resolve(x, record, type);
    if (record->parent == x->root && (record->type.size == 0 || (named && named->is_referred_to))) return NULL;
    return named ? named->record : mxi_record_is(record, type) ? record : NULL;
}

typedef struct Members {
    int frame_count, mesh_count;
    const MxiSourceRecord *frame; // the last
} Members;

static Members count_members(const MxiX *x, const MxiSourceRecord *frame) {
    Members members = {0};
    for (const MxiSourceRecord *child = frame->children; child && mxi_source_spend(x->source, 1); child = child->next) {
        const MxiSourceRecord *found = member(x, child, "Frame");
        if (found) members.frame = found, members.frame_count++;
        members.mesh_count += member(x, child, "Mesh") != NULL;
    }
    return members;
}

static MxMatrix frame_transform(const MxiX *x, const MxiSourceRecord *frame) {
    MxiXNumbers numbers = {x->source, mxi_record_child(x->source, frame, "FrameTransformMatrix"), 0};
    const double *matrix = numbers.record ? mxi_x_take(&numbers, 4, 4) : NULL;
    return matrix ? mxi_x_matrix(matrix) : MX_MATRIX_IDENTITY;
}

// In XNA a mesh is a node of its own.
static void add_mesh(MxiX *x, const MxiSourceRecord *record, int node) {
    if (x->source->options.xna_pipeline) node = mxi_source_add_node(x->source, record->name, node, MX_MATRIX_IDENTITY);
    if (x->source->failed) return;
    MxiXNamed *named = mxi_x_resolve(x, record, "Mesh");
    MxiSourceMesh *mesh = named && named->mesh ? named->mesh : mxi_x_read_mesh(x, record, node);
    if (named) named->mesh = mesh;
    mxi_source_place_mesh(x->source, node, mesh);
}

// 3ds Max puts each mesh in an unnamed frame inside the named one. Outside XNA's pipeline the two are one node, unless
// a clip would then replace the inner one's transform. This gives the frame that holds the node's members.
static const MxiSourceRecord *merge_inner_frame(const MxiX *x, const MxiSourceRecord *frame, MxMatrix *transform) {
    if (x->source->options.xna_pipeline) return frame;
    Members outer = count_members(x, frame);
    if (outer.frame_count != 1 || outer.mesh_count > 0 || outer.frame->name.size > 0) return frame;
    MxMatrix inner = frame_transform(x, outer.frame);
    Members members = count_members(x, outer.frame);
    if (members.mesh_count == 0 || members.frame_count > 0) return frame;
    if (x->is_animated && !mx_matrix_equals(inner, MX_MATRIX_IDENTITY)) return frame;
    *transform = mx_matrix_multiply(inner, *transform);
    return outer.frame;
}

static void add_frame(MxiX *x, const MxiSourceRecord *frame, MxText name, int parent, int depth) {
    if (depth > MXI_RECORD_MAX_DEPTH) {
        mxi_source_fail(x->source, frame->place, "frames contain themselves, or are nested beyond the limit of %d",
                        MXI_RECORD_MAX_DEPTH);
    }
    MxMatrix transform = frame_transform(x, frame);
    const MxiSourceRecord *holder = merge_inner_frame(x, frame, &transform);
    int node = mxi_source_add_node(x->source, name, parent, transform);
    MxiXNamed *named = frame == x->root ? NULL : mxi_x_resolve(x, frame, "Frame");
    if (named && named->place == 0) named->place = node + 1;
    for (const MxiSourceRecord *child = holder->children; child && mxi_source_spend(x->source, 1);
         child = child->next) {
        const MxiSourceRecord *mesh = member(x, child, "Mesh"), *inner = mesh ? NULL : member(x, child, "Frame");
        if (mesh) add_mesh(x, mesh, node);
        if (inner) add_frame(x, inner, inner->name, node, depth + 1);
    }
}

// A file's only frame is the root. XNA gives a made-up root no name.
static void add_root(MxiX *x) {
    Members top = count_members(x, x->root);
    bool is_xna = x->source->options.xna_pipeline;
    if (top.frame_count != 1 || (is_xna && top.mesh_count > 0)) {
        add_frame(x, x->root, mx_text(is_xna ? "" : top.frame_count > 0 ? "$dummy_root" : "$dummy_node"), -1, 0);
        return;
    }
    add_frame(x, top.frame, top.frame->name, -1, 0);
    for (const MxiSourceRecord *child = x->root->children; child && !x->source->failed; child = child->next) {
        if (member(x, child, "Mesh")) add_mesh(x, child, 0);
    }
}

bool mx_model_data_decode_x(const MxAssetSource *file, const MxModelOptions *options, MxModelData *data) {
    if (!MX_NOT_NULL(file) || !MX_NOT_NULL(data)) return false;
    MxiSource source = mxi_source_begin(file, options, data);
    if (!source.options.xna_pipeline) {
        source.plain_material.diffuse = mx_vec3_splat(0.5f);
        source.plain_material.power = 0;
    }
    MxiX x = {.source = &source, .root = mxi_x_parse(&source, file->bytes)};
    if (x.root) {
        x.is_animated = mxi_record_child(&source, x.root, "AnimationSet") != NULL;
        index_names(&x);
        add_root(&x);
        for (const MxiXSkin *skin = x.skins; skin; skin = skin->next) mxi_x_read_skin(&x, skin);
        mxi_x_read_clips(&x);
    }
    mx_free(x.named);
    return mxi_source_finish(&source);
}
