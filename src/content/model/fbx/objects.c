// An FBX file's objects, their properties and the connections between them.
#include <manx/core/error.h>
#include <manx/core/fnv.h>

#include "content/model/fbx/fbx.h"

#include <stdlib.h>
#include <string.h>

// A name's hash serves as an id.
static uint64_t hash_name(MxText name) {
    return mx_fnv_add_bytes(MX_FNV_START, name.data, name.size);
}

// A binary file writes "Name\0\1Class", and an ASCII one "Class::Name".
static MxText bare_name(MxText name) {
    MxText before, after;
    if (mx_text_split(name, 0, &before, NULL)) return before;
    bool has_class = mx_text_split(name, ':', NULL, &after) && after.size > 0 && after.data[0] == ':';
    return has_class ? (MxText){after.data + 1, after.size - 1} : name;
}

static int compare_objects(const void *left, const void *right) {
    const MxiFbxObject *a = left, *b = right;
    if (a->id != b->id) return a->id < b->id ? -1 : 1;
    return (a->record->place > b->record->place) - (a->record->place < b->record->place);
}

MxiFbxObject *mxi_fbx_find_id(const MxiFbx *fbx, uint64_t id) {
    MxiFbxObject *first = fbx->objects;
    for (int count = fbx->object_count; count > 0; count /= 2) {
        if (first[count / 2].id < id) first += count / 2 + 1, count--;
    }
    return first < fbx->objects + fbx->object_count && first->id == id ? first : NULL;
}

MxiFbxObject *mxi_fbx_find(const MxiFbx *fbx, MxText name) {
    return mxi_fbx_find_id(fbx, hash_name(name));
}

static const MxiSourceRecord *properties_of(const MxiFbx *fbx, const MxiSourceRecord *record) {
    return mxi_record_child(fbx->source, record, fbx->version < MXI_FBX_VERSION_7 ? "Properties60" : "Properties70");
}

static const MxiSourceRecord *find_template(const MxiFbx *fbx, const MxiSourceRecord *definitions, MxText type) {
    for (const MxiSourceRecord *at = definitions ? definitions->children : NULL; at && mxi_source_spend(fbx->source, 1);
         at = at->next) {
        MxText name = mxi_record_string(at, 0);
        if (name.size != type.size || memcmp(name.data, type.data, name.size) != 0) continue;
        return properties_of(fbx, mxi_record_child(fbx->source, at, "PropertyTemplate"));
    }
    return NULL;
}

static void list_objects(MxiFbx *fbx, const MxiSourceRecord *list) {
    const MxiSourceRecord *definitions = mxi_record_child(fbx->source, fbx->root, "Definitions");
    size_t count = 0;
    for (const MxiSourceRecord *record = list->children; record; record = record->next) count++;
    fbx->objects = mxi_source_scratch(fbx->source, count, sizeof *fbx->objects);
    if (!fbx->objects) return;
    for (const MxiSourceRecord *record = list->children; record; record = record->next) {
        MxText name = mxi_record_string(record, 0);
        fbx->objects[fbx->object_count++] = (MxiFbxObject){
            .id = fbx->version < MXI_FBX_VERSION_7 ? hash_name(name) : (uint64_t)record->integers[0],
            .record = record,
            .properties = properties_of(fbx, record),
            .defaults = find_template(fbx, definitions, record->type),
            .name = bare_name(name),
            .subtype = mxi_record_string(record, 1),
        };
    }
    qsort(fbx->objects, count, sizeof *fbx->objects, compare_objects);
}

static void append_link(const MxiFbx *fbx, MxiFbxLinks *links, MxiFbxObject *object, MxText property) {
    MxiFbxLink *link = mxi_source_scratch(fbx->source, 1, sizeof *link);
    if (!link) return;
    *link = (MxiFbxLink){object, property, NULL};
    *(links->last ? &links->last->next : &links->first) = link;
    links->last = link;
}

// A connection is its kind, the member, the owner and then, if the kind is OP, the owner's property.
static void read_connection(MxiFbx *fbx, const MxiSourceRecord *record) {
    MxText kind = mxi_record_string(record, 0);
    if (!mx_text_equals(kind, "OO") && !mx_text_equals(kind, "OP")) return;
    bool has_ids = fbx->version >= MXI_FBX_VERSION_7;
    MxiFbxObject *ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i] = has_ids ? mxi_fbx_find_id(fbx, (uint64_t)record->integers[i])
                          : mxi_fbx_find(fbx, mxi_record_string(record, 1 + i));
    }
    MxText owner = mxi_record_string(record, 2);
    if (has_ids ? record->integers[1] == 0 : !ends[1] && mx_text_equals(bare_name(owner), "Scene"))
        ends[1] = &fbx->scene;
    if (!ends[0] || !ends[1]) return;
    MxText property = mxi_record_string(record, has_ids ? 1 : 3);
    append_link(fbx, &ends[1]->members, ends[0], property);
    append_link(fbx, &ends[0]->owners, ends[1], property);
}

const MxiFbxLink *mxi_fbx_link(const MxiFbx *fbx, const MxiFbxLink *from, const char *type) {
    size_t steps = 1;
    for (; from && !mxi_record_is(from->object->record, type); from = from->next) steps++;
    return mxi_source_spend(fbx->source, steps) ? from : NULL;
}

MxiFbxObject *mxi_fbx_member(const MxiFbx *fbx, const MxiFbxObject *owner, const char *type) {
    const MxiFbxLink *link = mxi_fbx_link(fbx, owner->members.first, type);
    return link ? link->object : NULL;
}

static const MxiSourceRecord *find_property(const MxiFbx *fbx, const MxiSourceRecord *list, const char *name) {
    const MxiSourceRecord *property = list ? list->children : NULL;
    size_t steps = 1;
    for (; property && !mx_text_equals(mxi_record_string(property, 0), name); property = property->next) steps++;
    return mxi_source_spend(fbx->source, steps) ? property : NULL;
}

const MxiSourceRecord *mxi_fbx_property(const MxiFbx *fbx, const MxiFbxObject *object, const char *name) {
    const MxiSourceRecord *own = find_property(fbx, object->properties, name);
    return own ? own : find_property(fbx, object->defaults, name);
}

double mxi_fbx_number(const MxiFbx *fbx, const MxiFbxObject *object, const char *name, double otherwise) {
    return mxi_record_number(mxi_fbx_property(fbx, object, name), 0, otherwise);
}

MxVec3 mxi_fbx_vector(const MxiFbx *fbx, const MxiFbxObject *object, const char *name, MxVec3 otherwise) {
    const MxiSourceRecord *property = mxi_fbx_property(fbx, object, name);
    return property && property->number_count >= 3 ? mxi_numbers_to_vec3(property->numbers) : otherwise;
}

MxText mxi_fbx_string(const MxiFbx *fbx, const MxiSourceRecord *record, const char *child) {
    return mxi_record_string(mxi_record_child(fbx->source, record, child), 0);
}

static void read_scene(MxiFbx *fbx, MxBytes file) {
    MxiSource *source = fbx->source;
    fbx->root = mxi_fbx_is_binary(file) ? mxi_fbx_parse_binary(source, file) : mxi_fbx_parse_ascii(source, file);
    const MxiSourceRecord *header = mxi_record_child(source, fbx->root, "FBXHeaderExtension");
    const MxiSourceRecord *version = mxi_record_child(source, header, "FBXVersion");
    fbx->version =
        version ? mxi_number_to_index(mxi_record_number(version, 0, 0), INT32_MAX) : mx_model_fbx_version(file);
    const MxiSourceRecord *objects = mxi_record_child(source, fbx->root, "Objects");
    if (fbx->version > 0 && fbx->version < MXI_FBX_VERSION_6) {
        mxi_source_fail(source, 0, "FBX %d cannot be read, only FBX 6 and 7", fbx->version / 1000);
    }
    if (fbx->version <= 0 || !objects) {
        mxi_source_fail(source, 0, "not an FBX 6 or 7 file: it has no version or no objects");
        return;
    }
    list_objects(fbx, objects);
    const MxiSourceRecord *connections = mxi_record_child(source, fbx->root, "Connections");
    for (const MxiSourceRecord *at = connections ? connections->children : NULL; at && !source->failed; at = at->next) {
        read_connection(fbx, at);
    }
    const MxiSourceRecord *settings =
        mxi_record_child(source, fbx->version < MXI_FBX_VERSION_7 ? objects : fbx->root, "GlobalSettings");
    mxi_fbx_read_nodes(fbx, &(MxiFbxObject){.properties = properties_of(fbx, settings)});
    for (const MxiFbxNode *node = fbx->nodes; node && !source->failed; node = node->next) mxi_fbx_read_mesh(fbx, node);
    if (!source->failed) mxi_fbx_read_clips(fbx);
}

bool mx_model_data_decode_fbx(const MxAssetSource *file, const MxModelOptions *options, MxModelData *data) {
    if (!MX_NOT_NULL(file) || !MX_NOT_NULL(data)) return false;
    MxiSource source = mxi_source_begin(file, options, data);
    source.is_counterclockwise = true;
    source.turns_mirrored_faces = !source.options.xna_pipeline;
    read_scene(&(MxiFbx){.source = &source}, file->bytes);
    return mxi_source_finish(&source);
}
