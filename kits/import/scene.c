// Each of a scene's nodes becomes a bone, and a mesh too if it has triangles.
#include <manx/core.h>

#include "converter.h"

#include <assimp/cimport.h>

#include <stdlib.h>
#include <string.h>

const char *const MX_IMPORT_EXTENSIONS[] = {".obj", ".x", ".fbx", ".gltf", ".glb", NULL};

static bool decode_asset(const MxAssetSource *source, void *data) {
    return mx_import_decode_model_with(source, source->options, data);
}

bool mx_import_register(MxContentManager *content) {
    if (!MX_NOT_NULL(content)) return false;
    for (const char *const *extension = MX_IMPORT_EXTENSIONS; *extension; extension++) {
        if (!mx_content_add_format(content, &MX_ASSET_MODEL, *extension, decode_asset)) return false;
    }
    return true;
}

void *mxi_import_alloc(MxiConverter *converter, size_t count, size_t size) {
    return mx_arena_alloc(&converter->data->arena, count, size);
}

// Assimp multiplies column vectors.
MxMatrix mxi_import_matrix(const struct aiMatrix4x4 *matrix) {
    const struct aiMatrix4x4 m = *matrix;
    return (MxMatrix){m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

static int compare_names(const void *a, const void *b) {
    const MxModelBone *first = *(const MxModelBone *const *)a, *second = *(const MxModelBone *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first > second) - (first < second);
}

int mxi_import_find_bone(const MxiConverter *converter, const char *name) {
    int low = 0, count = converter->data->desc.bone_count;
    for (int high = count; low < high;) {
        int middle = (low + high) / 2;
        if (strcmp(converter->name_order[middle]->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < count && strcmp(converter->name_order[low]->name, name) == 0;
    return found ? (int)(converter->name_order[low] - converter->bones) : -1;
}

// Breadth first, which puts parents before their children with no recursion.
static bool list_nodes(MxiConverter *converter) {
    int count = 1, capacity = 0;
    if (!mx_array_reserve(&converter->nodes, &capacity, 1, sizeof(struct aiNode *))) return false;
    converter->nodes[0] = converter->scene->mRootNode;
    for (int i = 0; i < count; i++) {
        const struct aiNode *node = converter->nodes[i];
        if (node->mNumChildren > (unsigned)(MX_MODEL_MAX_BONES - count)) {
            return mx_error_set("the model has more nodes than the limit of %d", MX_MODEL_MAX_BONES);
        }
        if (!mx_array_reserve(&converter->nodes, &capacity, count + (int)node->mNumChildren, sizeof(struct aiNode *))) {
            return false;
        }
        for (unsigned child = 0; child < node->mNumChildren; child++)
            converter->nodes[count++] = node->mChildren[child];
    }
    converter->data->desc.bone_count = count;
    return true;
}

static bool convert_bones(MxiConverter *converter) {
    size_t count = (size_t)converter->data->desc.bone_count;
    MxModelBone *bones = converter->bones = mxi_import_alloc(converter, count, sizeof *bones);
    converter->pose = mxi_import_alloc(converter, count, sizeof *converter->pose);
    converter->name_order = mxi_import_alloc(converter, count, sizeof(MxModelBone *));
    if (!bones || !converter->pose || !converter->name_order) return false;
    bones[0].parent = -1;
    for (size_t i = 0, next_child = 1; i < count; i++) {
        const struct aiNode *node = converter->nodes[i];
        bones[i].name = mx_arena_copy_text(&converter->data->arena, mx_text(node->mName.data));
        if (!bones[i].name) return false;
        bones[i].transform = mxi_import_matrix(&node->mTransformation);
        converter->pose[i] =
            i == 0 ? bones[i].transform : mx_matrix_multiply(bones[i].transform, converter->pose[bones[i].parent]);
        converter->name_order[i] = &bones[i];
        for (unsigned child = 0; child < node->mNumChildren; child++) bones[next_child++].parent = (int)i;
    }
    qsort(converter->name_order, count, sizeof(MxModelBone *), compare_names);
    converter->data->desc.bones = bones;
    return true;
}

// Each Assimp mesh needs at most one vertex buffer, two index buffers and one material.
static bool allocate_resources(MxiConverter *converter) {
    MxModelData *data = converter->data;
    size_t count = converter->scene->mNumMeshes;
    converter->mesh_buffers = mxi_import_alloc(converter, count, sizeof *converter->mesh_buffers);
    data->desc.vertex_buffers = converter->vertex_buffers =
        mxi_import_alloc(converter, count, sizeof(MxVertexBufferDesc));
    data->desc.index_buffers = converter->index_buffers =
        mxi_import_alloc(converter, 2 * count, sizeof(MxIndexBufferDesc));
    data->desc.materials = converter->materials = mxi_import_alloc(converter, count, sizeof(MxModelMaterial));
    data->textures = mxi_import_alloc(converter, 2 * count, sizeof *data->textures);
    data->map_textures = mxi_import_alloc(converter, count, MX_MODEL_MAP_KIND_COUNT * sizeof *data->map_textures);
    data->material_sources = mxi_import_alloc(converter, count, sizeof *data->material_sources);
    converter->material_places =
        mxi_import_alloc(converter, converter->scene->mNumMaterials, MXI_MESH_TRAIT_COMBINATIONS * sizeof(int));
    return converter->mesh_buffers && converter->vertex_buffers && converter->index_buffers && converter->materials &&
           data->textures && data->map_textures && data->material_sources && converter->material_places;
}

static bool convert_meshes(MxiConverter *converter) {
    MxModelDesc *desc = &converter->data->desc;
    MxModelMeshDesc *meshes = mxi_import_alloc(converter, (size_t)desc->bone_count, sizeof *meshes);
    if (!meshes || !allocate_resources(converter)) return false;
    desc->meshes = meshes;
    for (int bone = 0; bone < desc->bone_count; bone++) {
        if (!mxi_import_mesh(converter, bone, &meshes[desc->mesh_count])) return false;
        desc->mesh_count += meshes[desc->mesh_count].part_count > 0;
    }
    return true;
}

static bool has_extension(const MxAssetSource *source, const char *extension) {
    return mx_text_equals_ignore_case(mx_text(mx_path_extension(source->path)), extension);
}

static bool convert(const MxAssetSource *source, MxModelData *data, bool is_gltf) {
    MxiConverter converter = {
        .scene = mxi_import_read_scene(source),
        .path = source->path,
        .data = data,
        .is_gltf = is_gltf,
        .is_obj = has_extension(source, ".obj"),
    };
    const MxModelDesc *desc = &converter.data->desc;
    bool ok =
        converter.scene && (converter.scene->mRootNode || mx_error_set("the file has no scene")) &&
        list_nodes(&converter) && convert_bones(&converter) && convert_meshes(&converter) &&
        mxi_import_clips(&converter) && mx_model_data_finish(data) &&
        (desc->mesh_count > 0 || desc->clip_count > 0 || mx_error_set("the file has no triangles and no animation"));
    mx_free(converter.nodes);
    aiReleaseImport(converter.scene);
    return ok || mx_error_set_at(source->path, 0, "%s", mx_error());
}

// Of what the framework's own glTF reader refuses, Assimp reads the first two, and gets a model out of the others,
// which change only how surfaces look.
static bool is_for_assimp(const char *unsupported) {
    static const char *const PREFIXES[] = {"KHR_draco_", "glTF 1.0", "KHR_materials_", "KHR_technique", "KHR_texture_"};
    for (int i = 0; unsupported && i < MX_COUNT_OF(PREFIXES); i++) {
        if (strncmp(unsupported, PREFIXES[i], strlen(PREFIXES[i])) == 0) return true;
    }
    return false;
}

static bool decode_gltf(const MxAssetSource *source, MxModelData *data) {
    if (mx_model_data_decode_gltf(source, data)) return true;
    const char *unsupported = data->unsupported;
    if (!is_for_assimp(unsupported)) return false;
    mx_log(MX_LOG_LEVEL_WARNING,
           "%s: it requires %s, so Assimp reads it, dropping morph targets, samplers, masks and the maps of metalness "
           "and occlusion",
           source->path, unsupported);
    mx_model_data_free(data);
    return convert(source, data, true);
}

bool mx_import_decode_model_with(const MxAssetSource *source, const MxModelOptions *options, MxModelData *data) {
    enum {
        FIRST_FBX_FOR_ASSIMP = 7100
    };
    if (!MX_NOT_NULL(source) || !MX_NOT_NULL(data) || !MX_NOT_NULL(source->path)) return false;
    if (has_extension(source, ".x") || mx_bytes_starts_with(source->bytes, "xof ")) {
        return mx_model_data_decode_x(source, options, data);
    }
    int version = mx_model_fbx_version(source->bytes);
    bool is_fbx = version > 0 || has_extension(source, ".fbx");
    if (is_fbx && ((options && options->xna_pipeline) || (version > 0 && version < FIRST_FBX_FOR_ASSIMP))) {
        return mx_model_data_decode_fbx(source, options, data);
    }
    bool is_gltf = has_extension(source, ".gltf") || has_extension(source, ".glb");
    return (is_gltf ? decode_gltf(source, data) : convert(source, data, false)) &&
           mx_model_data_process(data, source->path, options);
}

bool mx_import_decode_model(const MxAssetSource *source, void *data) {
    return MX_NOT_NULL(source) && MX_NOT_NULL(data) && mx_import_decode_model_with(source, NULL, data);
}
