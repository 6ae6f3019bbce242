// Model in XNB files. Its parts refer to buffers and effects that come later in the file, so reading it takes two
// steps.
#include <manx/core/error.h>

#include "content/model/readers.h"

enum {
    BONE_SIZE = 70,
    MESH_SIZE = 23,
    PART_SIZE = 20
}; // the fewest bytes that each takes in a file

typedef struct Shared {
    const MxXnbObject *vertex_buffer, *index_buffer, *effect;
} Shared;

typedef struct XnbModel {
    MxModelDesc desc;
    Shared **shared; // for each mesh, for each part
    int part_total;
} XnbModel;

// Bones are numbered from 1, in a byte if they all fit; 0 is none.
static int read_bone_reference(MxXnbReader *reader, int bone_count) {
    uint32_t number = bone_count < UINT8_MAX ? mx_byte_reader_u8(&reader->bytes) : mx_byte_reader_u32(&reader->bytes);
    if (number <= (uint32_t)bone_count) return (int)number - 1;
    mx_byte_reader_fail(&reader->bytes, "refers to bone %u of %d", number, bone_count);
    return -1;
}

static const MxXnbObject *read_tag(MxXnbReader *reader) {
    MxXnbObject object = mx_xnb_read_object(reader);
    MxXnbObject *tag = object.type ? mx_xnb_alloc(reader, 1, sizeof *tag) : NULL;
    if (tag) *tag = object;
    return tag;
}

static void read_bones(MxXnbReader *reader, MxModelDesc *desc) {
    int count = desc->bone_count = mx_xnb_read_count(reader, BONE_SIZE);
    MxModelBone *bones = mx_xnb_alloc(reader, (size_t)count, sizeof *bones);
    desc->bones = bones;
    for (int i = 0; i < count && !mx_xnb_failed(reader); i++) {
        bones[i].name = mx_xnb_read_string_object(reader);
        mx_xnb_read_raw(reader, &MX_XNB_MATRIX, &bones[i].transform);
    }
    for (int i = 0; i < count && !mx_xnb_failed(reader); i++) {
        bones[i].parent = read_bone_reference(reader, count);
        for (int children = mx_xnb_read_count(reader, 1); children > 0; children--) read_bone_reference(reader, count);
    }
}

static Shared *read_parts(MxXnbReader *reader, MxModelMeshDesc *mesh) {
    mesh->part_count = mx_xnb_read_count(reader, PART_SIZE);
    MxModelPartDesc *parts = mx_xnb_alloc(reader, (size_t)mesh->part_count, sizeof *parts);
    Shared *shared = mx_xnb_alloc(reader, (size_t)mesh->part_count, sizeof *shared);
    mesh->parts = parts;
    for (int i = 0; i < mesh->part_count && !mx_xnb_failed(reader); i++) {
        parts[i].vertex_offset = mx_byte_reader_i32(&reader->bytes);
        parts[i].vertex_count = mx_byte_reader_i32(&reader->bytes);
        parts[i].start_index = mx_byte_reader_i32(&reader->bytes);
        parts[i].primitive_count = mx_byte_reader_i32(&reader->bytes);
        parts[i].tag = read_tag(reader);
        shared[i].vertex_buffer = mx_xnb_read_shared_resource(reader);
        shared[i].index_buffer = mx_xnb_read_shared_resource(reader);
        shared[i].effect = mx_xnb_read_shared_resource(reader);
    }
    return shared;
}

static void read_model(MxXnbReader *reader, void *value) {
    if (reader->header.version <= MXI_XNB_VERSION_XNA_3_1) {
        mx_byte_reader_fail(&reader->bytes, "an XNA 3.1 Model cannot be read, only an XNA 4.0 one");
    }
    XnbModel *model = value;
    MxModelDesc *desc = &model->desc;
    read_bones(reader, desc);
    desc->mesh_count = mx_xnb_read_count(reader, MESH_SIZE);
    MxModelMeshDesc *meshes = mx_xnb_alloc(reader, (size_t)desc->mesh_count, sizeof *meshes);
    desc->meshes = meshes;
    model->shared = mx_xnb_alloc(reader, (size_t)desc->mesh_count, sizeof(Shared *));
    for (int i = 0; i < desc->mesh_count && !mx_xnb_failed(reader); i++) {
        meshes[i].name = mx_xnb_read_string_object(reader);
        meshes[i].parent_bone = read_bone_reference(reader, desc->bone_count);
        mx_xnb_read_raw(reader, &MX_XNB_BOUNDING_SPHERE, &meshes[i].bounding_sphere);
        meshes[i].tag = read_tag(reader);
        model->shared[i] = read_parts(reader, &meshes[i]);
        model->part_total += meshes[i].part_count;
    }
    desc->root = read_bone_reference(reader, desc->bone_count);
    desc->tag = read_tag(reader);
    if (model->part_total > MX_MODEL_MAX_PARTS) {
        mx_byte_reader_fail(&reader->bytes, "the model has more parts than the limit of %d", MX_MODEL_MAX_PARTS);
    }
}

const MxXnbTypeReader MX_XNB_MODEL = {MXI_XNA_CONTENT "ModelReader", "Microsoft.Xna.Framework.Graphics.Model", false,
                                      sizeof(XnbModel), read_model};

// Gives a shared value a place in one of the description's arrays, if it is of one of the types. Otherwise -1.
static int give_place(const MxXnbObject *object, const MxXnbTypeReader *types, int type_count, int *count) {
    for (int i = 0; object && i < type_count; i++) {
        if (object->type != &types[i]) continue;
        MxiPlace *place = object->value;
        if (*place == 0) *place = ++*count;
        return *place - 1;
    }
    return -1;
}

static bool gather_shared(const XnbModel *model, MxModelData *data) {
    MxModelDesc *desc = &data->desc;
    size_t most = (size_t)model->part_total;
    MxVertexBufferDesc *vertex_buffers = mx_arena_alloc(&data->arena, most, sizeof *vertex_buffers);
    MxIndexBufferDesc *index_buffers = mx_arena_alloc(&data->arena, most, sizeof *index_buffers);
    MxModelMaterial *materials = mx_arena_alloc(&data->arena, most, sizeof *materials);
    data->textures = mx_arena_alloc(&data->arena, 2 * most, sizeof *data->textures);
    data->map_textures = mx_arena_alloc(&data->arena, MX_MODEL_MAP_KIND_COUNT * most, sizeof *data->map_textures);
    data->material_sources = mx_arena_alloc(&data->arena, most, sizeof *data->material_sources);
    if (!vertex_buffers || !index_buffers || !materials || !data->textures || !data->map_textures ||
        !data->material_sources)
        return false;
    *desc = model->desc;
    desc->vertex_buffers = vertex_buffers, desc->index_buffers = index_buffers, desc->materials = materials;
    for (int m = 0; m < desc->mesh_count; m++) {
        for (int p = 0; p < desc->meshes[m].part_count; p++) {
            MxModelPartDesc *part = (MxModelPartDesc *)&desc->meshes[m].parts[p];
            Shared shared = model->shared[m][p];
            part->vertex_buffer =
                give_place(shared.vertex_buffer, &MXI_XNB_VERTEX_BUFFER, 1, &desc->vertex_buffer_count);
            part->index_buffer = give_place(shared.index_buffer, &MXI_XNB_INDEX_BUFFER, 1, &desc->index_buffer_count);
            part->material =
                give_place(shared.effect, MXI_XNB_MODEL_EFFECTS, MXI_XNB_EFFECT_COUNT, &desc->material_count);
            if (part->vertex_buffer < 0 || part->index_buffer < 0) {
                return mx_error_set("part %d of mesh %d lacks a vertex or index buffer", p, m);
            }
            vertex_buffers[part->vertex_buffer] = ((const MxiXnbVertexBuffer *)shared.vertex_buffer->value)->desc;
            index_buffers[part->index_buffer] = ((const MxiXnbIndexBuffer *)shared.index_buffer->value)->desc;
            if (part->material < 0) continue;
            const MxiXnbEffect *effect = shared.effect->value;
            materials[part->material] = effect->material;
            for (int i = 0; i < 2; i++) data->textures[2 * part->material + i].name = effect->textures[i];
            data->material_sources[part->material] = effect->custom;
        }
    }
    for (int i = 0; i < desc->material_count; i++) mxi_model_data_choose_maps(data, i);
    return true;
}

bool mx_model_data_decode_xnb(MxBytes file, const char *name, const MxContentManager *content, MxModelData *data) {
    const MxXnbTypeReader *readers[3 + MXI_XNB_EFFECT_COUNT + MXI_XNB_SKINNING_COUNT] = {&MXI_XNB_VERTEX_BUFFER,
                                                                                         &MXI_XNB_INDEX_BUFFER};
    for (int i = 0; i < MXI_XNB_EFFECT_COUNT; i++) readers[2 + i] = &MXI_XNB_MODEL_EFFECTS[i];
    for (int i = 0; i < MXI_XNB_SKINNING_COUNT; i++) readers[2 + MXI_XNB_EFFECT_COUNT + i] = &MXI_XNB_SKINNING[i];
    if (!MX_NOT_NULL(data)) return false;
    if (!name) name = "model";
    *data = (MxModelData){0};
    data->xnb = mxi_xnb_decode_copy(
        file, &(MxXnbDesc){.name = name, .expected = &MX_XNB_MODEL, .readers = readers, .content = content});
    if (!data->xnb) return false;
    return (gather_shared(mx_xnb_root(data->xnb).value, data) && mx_model_desc_validate(&data->desc) &&
            mxi_xnb_model_add_skinning(data, name)) ||
           mx_error_set_at(name, 0, "%s", mx_error());
}
