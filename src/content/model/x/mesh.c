// An X file's Mesh, with its normals, texture coordinates, colours and skin.
#include <manx/core/log.h>

#include "content/model/x/x.h"

static int checked_index(const MxiXNumbers *numbers, double number, int count) {
    int index = mxi_number_to_index(number, count);
    if (index >= 0) return index;
    mxi_source_fail(numbers->source, numbers->record->place, "%.*s refers to item %s of %d",
                    MX_TEXT_ARGS(numbers->record->type), mx_format_double(number).string, count);
    return 0;
}

static void read_faces(MxiXNumbers *numbers, MxiSourceMesh *mesh) {
    MxiSource *source = numbers->source;
    int count = mxi_x_take_count(numbers, 1), most_corners = numbers->record->number_count - numbers->taken - count;
    mesh->faces = mxi_source_scratch(source, (size_t)count, sizeof *mesh->faces);
    mesh->corners = mxi_source_scratch(source, (size_t)most_corners, sizeof *mesh->corners);
    while (!source->failed && mesh->face_count < count) {
        int size = mxi_x_take_count(numbers, 1);
        const double *indices = mxi_x_take(numbers, size, 1);
        if (size > most_corners - mesh->corner_count)
            mxi_source_fail(source, numbers->record->place, "Mesh has too few numbers");
        mesh->faces[mesh->face_count++] = (MxiSourceFace){mesh->corner_count, size, MXI_SOURCE_NO_MATERIAL, 0};
        for (int i = 0; !source->failed && i < size; i++) {
            mesh->corners[mesh->corner_count++] = (MxiSourceCorner){
                .position = checked_index(numbers, indices[i], mesh->position_count), .color = MX_COLOR_WHITE};
        }
    }
}

static void read_normals(MxiXNumbers *numbers, MxiSourceMesh *mesh) {
    MxiSource *source = numbers->source;
    int count = mxi_x_take_count(numbers, 3);
    const double *normals = mxi_x_take(numbers, count, 3);
    if (count == 0) return;
    bool fits = mxi_x_take_count(numbers, 1) == mesh->face_count;
    for (const MxiSourceFace *face = mesh->faces; fits && face < mesh->faces + mesh->face_count; face++) {
        const double *indices =
            mxi_x_take_count(numbers, 1) == face->corner_count ? mxi_x_take(numbers, face->corner_count, 1) : NULL;
        fits = indices != NULL;
        for (int i = 0; fits && i < face->corner_count; i++) {
            size_t index = (size_t)checked_index(numbers, indices[i], count);
            mesh->corners[face->first_corner + i].normal = mxi_x_vector(normals + 3 * index);
        }
    }
    if (!fits) mxi_source_fail(source, numbers->record->place, "the faces of MeshNormals are not those of its mesh");
}

static void read_coordinates(MxiXNumbers *numbers, MxiSourceMesh *mesh) {
    int count = mxi_x_take_count(numbers, 2);
    const double *pairs = mxi_x_take(numbers, count, 2);
    if (count == 0) return;
    if (count < mesh->position_count) {
        mxi_source_fail(numbers->source, numbers->record->place, "MeshTextureCoords has %d items for %d vertices",
                        count, mesh->position_count);
    } else if (!mxi_source_has_room_for_coordinates(numbers->source, mesh)) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: a mesh's last texture coordinates are dropped", numbers->source->path);
    } else {
        for (MxiSourceCorner *corner = mesh->corners; corner < mesh->corners + mesh->corner_count; corner++) {
            const double *pair = pairs + 2 * (size_t)corner->position;
            corner->coordinates[mesh->coordinate_set_count] =
                mx_vec2(mxi_number_to_float(pair[0]), mxi_number_to_float(pair[1]));
        }
        mesh->coordinate_set_count++;
    }
}

// Each is a vertex's index and four channels. A vertex that is not listed is white.
static void read_colors(MxiXNumbers *numbers, MxiSourceMesh *mesh) {
    enum {
        WIDTH = 5
    };
    int count = mxi_x_take_count(numbers, WIDTH);
    const double *items = mxi_x_take(numbers, count, WIDTH);
    MxColor *colors = mxi_source_scratch(numbers->source, (size_t)mesh->position_count, sizeof *colors);
    if (!colors || count == 0 || mesh->position_count == 0) return;
    for (int i = 0; i < mesh->position_count; i++) colors[i] = MX_COLOR_WHITE;
    for (const double *item = items; item < items + WIDTH * (size_t)count; item += WIDTH) {
        colors[checked_index(numbers, item[0], mesh->position_count)] =
            mx_color_from_vec4(mx_vec4_from_vec3(mxi_numbers_to_vec3(item + 1), mxi_number_to_float(item[4])));
    }
    for (int i = 0; i < mesh->corner_count; i++) mesh->corners[i].color = colors[mesh->corners[i].position];
    mesh->has_colors = true;
}

static void read_members(MxiX *x, const MxiSourceRecord *record, MxiSourceMesh *mesh) {
    MxiSource *source = x->source;
    size_t steps = (size_t)mesh->corner_count + (size_t)mesh->face_count;
    for (const MxiSourceRecord *child = record->children; child && !source->failed; child = child->next) {
        MxiXNumbers numbers = {source, child, 0};
        if (mxi_record_is(child, "SkinWeights") || !mxi_source_spend(source, steps)) continue;
        if (mxi_record_is(child, "MeshNormals")) read_normals(&numbers, mesh);
        if (mxi_record_is(child, "MeshTextureCoords")) read_coordinates(&numbers, mesh);
        if (mxi_record_is(child, "MeshVertexColors")) read_colors(&numbers, mesh);
        if (mxi_record_is(child, "MeshMaterialList")) mxi_x_read_materials(x, child, mesh);
    }
    // These add to the texture coordinates, wherever they stand.
    for (const MxiSourceRecord *child = record->children; child && !source->failed; child = child->next) {
        if (mxi_record_is(child, "DeclData") || mxi_record_is(child, "FVFData")) {
            mxi_x_read_vertex_data(source, child, mesh);
        }
    }
}

MxiSourceMesh *mxi_x_read_mesh(MxiX *x, const MxiSourceRecord *record, int node) {
    MxiSource *source = x->source;
    MxiXNumbers numbers = {source, record, 0};
    int count = mxi_x_take_count(&numbers, 3);
    const double *positions = mxi_x_take(&numbers, count, 3);
    MxiSourceMesh *mesh = mxi_source_scratch(source, 1, sizeof *mesh);
    MxVec3 *vectors = mxi_source_scratch(source, (size_t)count, sizeof *vectors);
    MxiXSkin *skin = mxi_source_scratch(source, 1, sizeof *skin);
    if (source->failed) return NULL;
    *mesh = (MxiSourceMesh){.positions = vectors, .position_count = count};
    for (size_t i = 0; i < (size_t)count; i++) vectors[i] = mxi_x_vector(positions + 3 * i);
    read_faces(&numbers, mesh);
    read_members(x, record, mesh);
    *skin = (MxiXSkin){record, mesh, node, x->skins};
    x->skins = skin;
    return source->failed ? NULL : mesh;
}

static void read_joint(const MxiX *x, const MxiXSkin *skin, const MxiSourceRecord *record) {
    MxiXNumbers numbers = {x->source, record, 0};
    MxiSourceJoint joint = {.count = mxi_x_take_count(&numbers, 2)};
    joint.positions = mxi_x_take(&numbers, joint.count, 1);
    joint.weights = mxi_x_take(&numbers, joint.count, 1);
    const double *matrix = mxi_x_take(&numbers, 4, 4);
    MxText name = mxi_record_string(record, 0);
    const MxiXNamed *frame = mxi_x_find(x, name, "Frame");
    if (x->source->failed || joint.count == 0) return;
    bool is_found = frame && frame->place > 0;
    if (!is_found) {
        mx_log(MX_LOG_LEVEL_WARNING, "%s: a skin's joint \"%.*s\" is no frame of the file, so it does not move",
               x->source->path, MX_TEXT_ARGS(name));
    }
    joint.node = is_found ? frame->place - 1 : skin->node;
    joint.inverse_bind_pose = is_found ? mxi_x_matrix(matrix) : MX_MATRIX_IDENTITY;
    skin->mesh->joints[skin->mesh->joint_count++] = joint;
}

void mxi_x_read_skin(const MxiX *x, const MxiXSkin *skin) {
    MxiSource *source = x->source;
    const MxiSourceRecord *first = mxi_record_child(source, skin->record, "SkinWeights");
    size_t count = 0;
    for (const MxiSourceRecord *at = first; at; at = mxi_record_next(source, at->next, "SkinWeights")) count++;
    skin->mesh->joints = mxi_source_scratch(source, count, sizeof *skin->mesh->joints);
    for (const MxiSourceRecord *at = first; at && !source->failed;
         at = mxi_record_next(source, at->next, "SkinWeights")) {
        read_joint(x, skin, at);
    }
}
