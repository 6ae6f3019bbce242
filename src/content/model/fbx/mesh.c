// An FBX node's polygons, the layers of values on them, and its skin.
#include <manx/core/log.h>
#include <manx/math/transform.h>

#include "content/model/fbx/fbx.h"
#include "content/model/readers.h"

// A Geometry as it was last placed. Nodes that place it in the same way share the mesh.
typedef struct MxiFbxInstance {
    MxiSourceMesh *mesh;
    const MxiFbxObject *model;
    MxMatrix offset;
} MxiFbxInstance;

typedef struct Reader {
    MxiFbx *fbx;
    MxiSource *source;
    const MxiFbxObject *model;
    const MxiSourceRecord *geometry;
    MxiSourceMesh *mesh;
    MxMatrix offset; // of the geometry from its node, which children do not inherit
} Reader;

// Values for each corner, position or face, or one for all, perhaps through indices.
typedef struct Layer {
    const MxiSourceRecord *values, *indices;
    enum {
        BY_CORNER,
        BY_POSITION,
        BY_FACE,
        ALL_SAME
    } mapping;
    int width;
} Layer;

static Layer read_layer(const Reader *reader, const MxiSourceRecord *element, const char *values, const char *indices,
                        int width) {
    MxText mapping = mxi_fbx_string(reader->fbx, element, "MappingInformationType");
    bool is_direct = mx_text_equals(mxi_fbx_string(reader->fbx, element, "ReferenceInformationType"), "Direct");
    Layer layer = {mxi_record_child(reader->source, element, values),
                   indices && !is_direct ? mxi_record_child(reader->source, element, indices) : NULL, BY_CORNER, width};
    if (mx_text_equals(mapping, "ByVertice") || mx_text_equals(mapping, "ByVertex")) {
        layer.mapping = BY_POSITION;
    } else if (mx_text_equals(mapping, "ByPolygon")) {
        layer.mapping = BY_FACE;
    } else if (mx_text_equals(mapping, "AllSame")) {
        layer.mapping = ALL_SAME;
    } else if (!mx_text_equals(mapping, "ByPolygonVertex")) {
        layer.values = NULL;
    }
    if (layer.values && layer.values->number_count < width) layer.values = NULL;
    return layer;
}

// NULL where there is none: exporters write an index of -1 for a face that was never mapped.
static const double *layer_value(const Reader *reader, const Layer *layer, int face, int corner) {
    if (!layer->values) return NULL;
    const int places[] = {
        [BY_CORNER] = corner, [BY_POSITION] = reader->mesh->corners[corner].position, [BY_FACE] = face, [ALL_SAME] = 0};
    double number =
        layer->indices ? mxi_record_number(layer->indices, places[layer->mapping], -1) : places[layer->mapping];
    int index = mxi_number_to_index(number, layer->values->number_count / layer->width);
    return index < 0 ? NULL : layer->values->numbers + (size_t)index * (size_t)layer->width;
}

// A polygon's last index is written as its complement.
static void read_polygons(const Reader *reader, const MxiSourceRecord *vertices, const MxiSourceRecord *indices) {
    MxiSource *source = reader->source;
    MxiSourceMesh *mesh = reader->mesh;
    size_t face_count = 0;
    for (int i = 0; i < indices->number_count; i++)
        face_count += indices->numbers[i] < 0 || i + 1 == indices->number_count;
    mesh->position_count = vertices->number_count / 3;
    mesh->positions = mxi_source_scratch(source, (size_t)mesh->position_count, sizeof *mesh->positions);
    mesh->corners = mxi_source_scratch(source, (size_t)indices->number_count, sizeof *mesh->corners);
    mesh->faces = mxi_source_scratch(source, face_count, sizeof *mesh->faces);
    for (size_t i = 0; !source->failed && i < (size_t)mesh->position_count; i++) {
        mesh->positions[i] = mx_vec3_transform(mxi_numbers_to_vec3(vertices->numbers + 3 * i), reader->offset);
    }
    for (int i = 0, first = 0; !source->failed && i < indices->number_count; i++) {
        double number = indices->numbers[i], index = number < 0 ? -number - 1 : number;
        int position = mxi_number_to_index(index, mesh->position_count);
        if (position < 0) {
            mxi_source_fail(source, indices->place, "a polygon has vertex %s of %d", mx_format_double(index).string,
                            mesh->position_count);
        }
        mesh->corners[mesh->corner_count++] = (MxiSourceCorner){.position = position, .color = MX_COLOR_WHITE};
        if (number >= 0 && i + 1 < indices->number_count) continue;
        mesh->faces[mesh->face_count++] = (MxiSourceFace){first, i + 1 - first, MXI_SOURCE_NO_MATERIAL, 0};
        first = i + 1;
    }
}

typedef struct CornerLayers {
    Layer normals, tangents, binormals, colors, coordinates[MXI_SOURCE_COORDINATE_SETS];
    MxMatrix normal_transform;
} CornerLayers;

static MxVec3 direction(const double *numbers, MxMatrix transform) {
    return numbers ? mx_vec3_normalize_safe(mx_vec3_transform_normal(mxi_numbers_to_vec3(numbers), transform))
                   : MX_VEC3_ZERO;
}

// FBX's v runs up the image, and the model's down.
static void read_corner(const Reader *reader, const CornerLayers *layers, int face, int index) {
    MxiSourceCorner *corner = &reader->mesh->corners[index];
    corner->normal = direction(layer_value(reader, &layers->normals, face, index), layers->normal_transform);
    corner->tangent = direction(layer_value(reader, &layers->tangents, face, index), reader->offset);
    corner->binormal = mx_vec3_negate(direction(layer_value(reader, &layers->binormals, face, index), reader->offset));
    const double *color = layer_value(reader, &layers->colors, face, index);
    if (color)
        corner->color =
            mx_color_from_vec4(mx_vec4_from_vec3(mxi_numbers_to_vec3(color), mxi_number_to_float(color[3])));
    for (int set = 0; set < reader->mesh->coordinate_set_count; set++) {
        const double *pair = layer_value(reader, &layers->coordinates[set], face, index);
        corner->coordinates[set] =
            pair ? mx_vec2(mxi_number_to_float(pair[0]), 1 - mxi_number_to_float(pair[1])) : mx_vec2(0, 1);
    }
}

static const MxiSourceRecord *element(const Reader *reader, const char *type) {
    return mxi_record_child(reader->source, reader->geometry, type);
}

static void warn(const Reader *reader, const char *what) {
    if (reader->source->failed) return;
    mx_log(MX_LOG_LEVEL_WARNING, "%s: \"%.*s\" loses %s", reader->source->path, MX_TEXT_ARGS(reader->model->name),
           what);
}

static void read_corners(const Reader *reader) {
    MxiSourceMesh *mesh = reader->mesh;
    CornerLayers layers = {
        .normals = read_layer(reader, element(reader, "LayerElementNormal"), "Normals", "NormalsIndex", 3),
        .colors = read_layer(reader, element(reader, "LayerElementColor"), "Colors", "ColorIndex", 4),
        .normal_transform = mxi_model_normal_transform(reader->offset),
    };
    if (reader->source->options.generate_tangents) {
        layers.tangents = read_layer(reader, element(reader, "LayerElementTangent"), "Tangents", "TangentsIndex", 3);
        layers.binormals =
            read_layer(reader, element(reader, "LayerElementBinormal"), "Binormals", "BinormalsIndex", 3);
    }
    const MxiSourceRecord *set = element(reader, "LayerElementUV");
    for (; set && mxi_source_has_room_for_coordinates(reader->source, mesh);
         set = mxi_record_next(reader->source, set->next, "LayerElementUV")) {
        layers.coordinates[mesh->coordinate_set_count] = read_layer(reader, set, "UV", "UVIndex", 2);
        mesh->coordinate_set_count += layers.coordinates[mesh->coordinate_set_count].values != NULL;
    }
    if (set) warn(reader, "its last texture coordinates");
    mesh->has_colors = layers.colors.values != NULL;
    mesh->has_tangents = layers.tangents.values && layers.binormals.values;
    for (int f = 0; f < mesh->face_count; f++) {
        const MxiSourceFace *face = &mesh->faces[f];
        for (int i = 0; i < face->corner_count; i++) read_corner(reader, &layers, f, face->first_corner + i);
    }
}

// Faces number a node's materials, and its textures, in the order of their connections.
typedef struct Members {
    MxiFbxObject **items;
    int count;
} Members;

static Members list_members(const Reader *reader, const char *type) {
    const MxiFbxLink *first = mxi_fbx_link(reader->fbx, reader->model->members.first, type);
    size_t count = 0;
    for (const MxiFbxLink *link = first; link; link = mxi_fbx_link(reader->fbx, link->next, type)) count++;
    Members members = {mxi_source_scratch(reader->source, count, sizeof(MxiFbxObject *)), 0};
    for (const MxiFbxLink *link = first; link && members.items; link = mxi_fbx_link(reader->fbx, link->next, type)) {
        members.items[members.count++] = link->object;
    }
    return members;
}

static int face_choice(const Reader *reader, const Layer *layer, int face, int count) {
    const double *number = layer_value(reader, layer, face, reader->mesh->faces[face].first_corner);
    return number ? mxi_number_to_index(*number, count) : -1;
}

// The kind of map that a geometry's record chooses for each face, or -1.
static int map_kind_of(const MxiSourceRecord *record) {
    for (int k = 0; k < MXI_FBX_MAP_KIND_COUNT; k++) {
        if (mxi_record_is(record, MXI_FBX_MAP_KINDS[k].layer)) return k;
    }
    return -1;
}

// Exporters may spread the textures of one kind over several layers, each for some of the faces. NULL if there are
// none.
static const MxiFbxMaps *read_face_maps(const Reader *reader) {
    Members textures = list_members(reader, "Texture");
    int face_count = reader->mesh->face_count;
    MxiFbxMaps *maps = NULL;
    for (const MxiSourceRecord *at = reader->geometry->children;
         at && textures.count > 0 && mxi_source_spend(reader->source, MXI_FBX_MAP_KIND_COUNT); at = at->next) {
        int kind = map_kind_of(at);
        if (kind < 0 || !mxi_source_spend(reader->source, (size_t)face_count)) continue;
        if (!maps) maps = mxi_source_scratch(reader->source, (size_t)face_count, sizeof *maps);
        Layer layer = read_layer(reader, at, "TextureId", NULL, 1);
        for (int f = 0; maps && f < face_count; f++) {
            int texture = face_choice(reader, &layer, f, textures.count);
            if (texture >= 0) mxi_fbx_add_map(&maps[f], kind, textures.items[texture]);
        }
    }
    return maps;
}

// XNA's parts come in the order in which the faces first use their materials.
static void read_face_materials(const Reader *reader) {
    static const MxiFbxMaps NO_MAPS = {{NULL}};
    MxiSource *source = reader->source;
    Members materials = list_members(reader, "Material");
    Layer choices = read_layer(reader, element(reader, "LayerElementMaterial"), "Materials", NULL, 1);
    const MxiFbxMaps *maps = read_face_maps(reader);
    int *first_faces = mxi_source_scratch(source, (size_t)materials.count + 1, sizeof *first_faces); // each + 1
    for (int f = 0; f < reader->mesh->face_count && !source->failed; f++) {
        int material = choices.values        ? face_choice(reader, &choices, f, materials.count)
                       : materials.count > 0 ? 0
                                             : -1;
        if (first_faces[material + 1] == 0) first_faces[material + 1] = f + 1;
        MxiSourceFace *face = &reader->mesh->faces[f];
        face->material =
            mxi_fbx_material(reader->fbx, material < 0 ? NULL : materials.items[material], maps ? &maps[f] : &NO_MAPS);
        face->order = source->options.xna_pipeline ? first_faces[material + 1] : material;
    }
}

// A cluster's Transform takes the mesh's node to the joint's space, as they were when it was bound.
static void read_joint(const Reader *reader, const MxiFbxObject *cluster) {
    MxiSource *source = reader->source;
    const MxiSourceRecord *positions = mxi_record_child(source, cluster->record, "Indexes");
    const MxiSourceRecord *weights = mxi_record_child(source, cluster->record, "Weights");
    const MxiSourceRecord *transform = mxi_record_child(source, cluster->record, "Transform");
    const MxiFbxObject *bone = mxi_fbx_member(reader->fbx, cluster, "Model");
    if (!positions || !weights || positions->number_count == 0) return;
    if (weights->number_count != positions->number_count || !transform || transform->number_count < 4 * 4) {
        mxi_source_fail(source, cluster->record->place, "a cluster lacks its transform, or a weight for each index");
    } else if (!bone || !bone->node) {
        warn(reader, "a joint that is no node of the scene");
    } else {
        MxMatrix to_joint =
            mx_matrix_multiply(reader->model->node->bone_offset, mxi_numbers_to_matrix(transform->numbers));
        reader->mesh->joints[reader->mesh->joint_count++] =
            (MxiSourceJoint){bone->node->index, mx_matrix_multiply(to_joint, bone->node->inverse_bone_offset),
                             positions->numbers, weights->numbers, positions->number_count};
    }
}

static void read_deformers(const Reader *reader, const MxiFbxObject *owner) {
    const MxiFbx *fbx = reader->fbx;
    if (element(reader, "Shape")) warn(reader, "its blend shapes");
    for (const MxiFbxLink *link = mxi_fbx_link(fbx, owner->members.first, "Deformer"); link;
         link = mxi_fbx_link(fbx, link->next, "Deformer")) {
        bool is_skin = mx_text_equals(link->object->subtype, "Skin");
        if (!is_skin || reader->mesh->joint_count > 0) {
            warn(reader, is_skin ? "its second skin" : "its blend shapes or vertex cache");
            continue;
        }
        const MxiFbxLink *first = mxi_fbx_link(fbx, link->object->members.first, "Deformer");
        size_t count = 0;
        for (const MxiFbxLink *at = first; at; at = mxi_fbx_link(fbx, at->next, "Deformer")) count++;
        reader->mesh->joints = mxi_source_scratch(reader->source, count, sizeof *reader->mesh->joints);
        for (const MxiFbxLink *at = first; at && !reader->source->failed;
             at = mxi_fbx_link(fbx, at->next, "Deformer")) {
            read_joint(reader, at->object);
        }
    }
}

static bool has_same_members(const MxiFbx *fbx, const MxiFbxObject *first, const MxiFbxObject *second,
                             const char *type) {
    const MxiFbxLink *a = mxi_fbx_link(fbx, first->members.first, type),
                     *b = mxi_fbx_link(fbx, second->members.first, type);
    while (a && b && a->object == b->object) a = mxi_fbx_link(fbx, a->next, type), b = mxi_fbx_link(fbx, b->next, type);
    return !a && !b;
}

static bool can_share(const Reader *reader, const MxiFbxInstance *last) {
    return last && last->mesh->joint_count == 0 && mx_matrix_equals(last->offset, reader->offset) &&
           has_same_members(reader->fbx, last->model, reader->model, "Material") &&
           has_same_members(reader->fbx, last->model, reader->model, "Texture");
}

// An offset that mirrors the vertices would leave the faces inside out.
static void turn_faces(MxiSourceMesh *mesh) {
    for (const MxiSourceFace *face = mesh->faces; face < mesh->faces + mesh->face_count; face++) {
        MxiSourceCorner *low = &mesh->corners[face->first_corner], *high = low + face->corner_count;
        while (++low < --high) {
            MxiSourceCorner held = *low;
            *low = *high;
            *high = held;
        }
    }
}

static MxiFbxInstance *read_instance(Reader *reader, const MxiFbxObject *owner) {
    const MxiSourceRecord *vertices = element(reader, "Vertices"), *indices = element(reader, "PolygonVertexIndex");
    if (!vertices || !indices) return NULL;
    MxiFbxInstance *instance = mxi_source_scratch(reader->source, 1, sizeof *instance);
    reader->mesh = mxi_source_scratch(reader->source, 1, sizeof *reader->mesh);
    if (!instance || !reader->mesh) return NULL;
    read_polygons(reader, vertices, indices);
    if (reader->source->failed) return NULL;
    read_corners(reader);
    read_face_materials(reader);
    read_deformers(reader, owner);
    if (reader->source->turns_mirrored_faces && mx_matrix_determinant(reader->offset) < 0) turn_faces(reader->mesh);
    *instance = (MxiFbxInstance){reader->mesh, reader->model, reader->offset};
    return instance;
}

void mxi_fbx_read_mesh(MxiFbx *fbx, const MxiFbxNode *node) {
    MxiFbxObject *owner = mxi_fbx_member(fbx, node->object, "Geometry");
    if (!owner) owner = node->object;
    Reader reader = {fbx, fbx->source, node->object, owner->record, NULL, node->vertex_offset};
    if (element(&reader, "Points")) warn(&reader, "its curve or surface, since only polygons are read");
    if (!can_share(&reader, owner->last_mesh)) owner->last_mesh = read_instance(&reader, owner);
    if (owner->last_mesh) mxi_source_place_mesh(fbx->source, node->index, owner->last_mesh->mesh);
}
