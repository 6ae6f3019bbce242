// From a primitive's indices to pieces that can each be drawn in one call.
#include "content/model/gltf/meshes.h"

#include <stdio.h>
#include <string.h>

typedef enum Mode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
} Mode;

// The vertices of a list of lines, or of anticlockwise triangles.
typedef struct Corners {
    uint32_t *vertices;
    int count;
} Corners;

typedef struct Palette {
    int joints[MX_SKINNED_EFFECT_MAX_BONES];
    int count;
} Palette;

MxiGltfAccessor mxi_gltf_attribute(MxiGltf *gltf, const MxiGltfPrimitive *primitive, MxiGltfObject attributes,
                                   const char *key, int narrowest, int widest) {
    MxiGltfAccessor accessor = mxi_gltf_accessor(gltf, attributes, key, narrowest, widest);
    if (!accessor.data || accessor.count >= primitive->vertex_count) return accessor;
    mxi_gltf_fail(gltf, attributes, "%s has %d elements for %d vertices", key, accessor.count, primitive->vertex_count);
    return (MxiGltfAccessor){.where = attributes};
}

static MxiGltfAccessor numbered_attribute(MxiGltf *gltf, const MxiGltfPrimitive *primitive, MxiGltfObject attributes,
                                          const char *name, int set, int width) {
    char key[32];
    snprintf(key, sizeof key, "%s_%d", name, set);
    return mxi_gltf_attribute(gltf, primitive, attributes, key, width, width);
}

static void find_attributes(MxiGltf *gltf, MxiGltfObject attributes, MxiGltfPrimitive *primitive) {
    primitive->normals = mxi_gltf_attribute(gltf, primitive, attributes, "NORMAL", 3, 3);
    if (primitive->normals.data) primitive->tangents = mxi_gltf_attribute(gltf, primitive, attributes, "TANGENT", 4, 4);
    primitive->colors = mxi_gltf_attribute(gltf, primitive, attributes, "COLOR_0", 3, 4);
    size_t used = 1 + (size_t)(primitive->normals.data != NULL) + (size_t)(primitive->colors.data != NULL) +
                  (size_t)(json_object_get(attributes.json, "TANGENT") != NULL);
    for (int set = 0; set < MXI_GLTF_COORDINATE_SETS; set++) {
        primitive->coordinates[set] = numbered_attribute(gltf, primitive, attributes, "TEXCOORD", set, 2);
        used += primitive->coordinates[set].data != NULL;
    }
    for (int set = 0; set < MXI_GLTF_JOINT_SETS; set++, used += 2) {
        MxiGltfAccessor joints = numbered_attribute(gltf, primitive, attributes, "JOINTS", set, 4);
        MxiGltfAccessor weights = numbered_attribute(gltf, primitive, attributes, "WEIGHTS", set, 4);
        if (!joints.data || !weights.data || !mxi_gltf_check_unsigned(gltf, &joints)) break;
        primitive->joints[set] = joints;
        primitive->weights[set] = weights;
    }
    if (json_object_size(attributes.json) > used) {
        mxi_gltf_warn(gltf, attributes,
                      "custom attributes, and those beyond one colour and two texture coordinates, are dropped");
    }
}

static int64_t corner_count(Mode mode, int64_t index_count) {
    switch (mode) {
    case MODE_LINES: return index_count / 2 * 2;
    case MODE_LINE_LOOP: return index_count < 2 ? 0 : 2 * index_count;
    case MODE_LINE_STRIP: return 2 * (index_count - 1);
    case MODE_TRIANGLES: return index_count / 3 * 3;
    default: return index_count < 3 ? 0 : 3 * (index_count - 2);
    }
}

// Which of the file's indices a corner of the list is.
static int index_of_corner(Mode mode, int corner, int index_count) {
    int triangle = corner / 3, within = corner % 3;
    switch (mode) {
    case MODE_LINE_LOOP:
    case MODE_LINE_STRIP: return (corner + 1) / 2 % index_count;
    case MODE_TRIANGLE_STRIP: return triangle + (triangle % 2 == 1 && within > 0 ? 3 - within : within);
    case MODE_TRIANGLE_FAN: return within == 2 ? 0 : triangle + 1 + within;
    default: return corner;
    }
}

static Corners read_corners(MxiGltf *gltf, const MxiGltfPrimitive *primitive, Mode mode) {
    MxiGltfAccessor indices = mxi_gltf_accessor(gltf, primitive->object, "indices", 1, 1);
    if (indices.data) mxi_gltf_check_unsigned(gltf, &indices);
    int index_count = indices.data ? indices.count : primitive->vertex_count;
    int64_t count = corner_count(mode, index_count);
    if (count > MX_MODEL_MAX_INDICES) {
        mxi_gltf_fail(gltf, primitive->object, "it is beyond the limit of %d indices", MX_MODEL_MAX_INDICES);
    }
    uint32_t *vertices = mxi_gltf_scratch(gltf, (size_t)count, sizeof *vertices);
    for (int i = 0; vertices && i < count; i++) {
        int place = mode == MODE_TRIANGLES ? i : index_of_corner(mode, i, index_count);
        vertices[i] = indices.data ? mxi_gltf_read_unsigned(&indices, place, 0) : (uint32_t)place;
        if (vertices[i] < (uint32_t)primitive->vertex_count) continue;
        mxi_gltf_fail(gltf, indices.where, "an index is %u, and there are only %d vertices", vertices[i],
                      primitive->vertex_count);
        break;
    }
    return gltf->failed ? (Corners){0} : (Corners){vertices, (int)count};
}

// Primitives may share one large array of vertices. This lists those that the corners use, and renumbers the corners.
// If they use all, the file's order is kept.
static int pick_vertices(MxiGltfMeshReader *reader, int vertex_count, Corners corners, uint32_t *picks) {
    if (reader->vertex_place_count < vertex_count) {
        reader->vertex_places = mxi_gltf_scratch(reader->gltf, (size_t)vertex_count, sizeof(uint32_t));
        reader->vertex_place_count = reader->vertex_places ? vertex_count : 0;
        if (!reader->vertex_places) return 0;
    }
    uint32_t *places = reader->vertex_places, count = 0;
    for (int i = 0; i < corners.count; i++) {
        // Whether a vertex is new cannot be predicted, so there is no branch on it.
        uint32_t vertex = corners.vertices[i], is_new = places[vertex] == 0;
        picks[count] = vertex;
        count += is_new;
        places[vertex] += is_new * count;
    }
    bool uses_all = count == (uint32_t)vertex_count;
    for (int i = 0; !uses_all && i < corners.count; i++) corners.vertices[i] = places[corners.vertices[i]] - 1;
    for (uint32_t i = 0; i < count; i++) places[picks[i]] = 0;
    for (uint32_t i = 0; uses_all && i < count; i++) picks[i] = i;
    return (int)count;
}

// XNA's triangles are clockwise, so it turns the corners round.
static void make_indices(MxiGltfMeshReader *reader, Corners corners, int vertex_count, MxiGltfPiece *piece) {
    MxiGltf *gltf = reader->gltf;
    bool is_short = vertex_count <= UINT16_MAX;
    void *indices = mxi_gltf_alloc(gltf, (size_t)corners.count, is_short ? sizeof(uint16_t) : sizeof(uint32_t));
    piece->index_buffers[0] = gltf->data->desc.index_buffer_count;
    piece->index_buffers[1] = -1;
    MxIndexBufferDesc *buffer = MXI_GLTF_APPEND(gltf, reader->index_buffers, gltf->data->desc.index_buffer_count);
    if (!indices || !buffer) return;
    for (int i = 0; !piece->is_lines && i < corners.count; i += 3) {
        uint32_t first = corners.vertices[i];
        corners.vertices[i] = corners.vertices[i + 2];
        corners.vertices[i + 2] = first;
    }
    for (int i = 0; is_short && i < corners.count; i++) ((uint16_t *)indices)[i] = (uint16_t)corners.vertices[i];
    if (!is_short) memcpy(indices, corners.vertices, (size_t)corners.count * sizeof(uint32_t));
    *buffer = (MxIndexBufferDesc){
        .element_size = is_short ? MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS : MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS,
        .index_count = corners.count,
        .indices = indices,
    };
}

// It overwrites the corners.
static void add_piece(MxiGltfMeshReader *reader, const MxiGltfPrimitive *primitive, Corners corners,
                      const Palette *palette, MxiGltfMesh *mesh) {
    MxiGltf *gltf = reader->gltf;
    uint32_t *picks = mxi_gltf_scratch(gltf, (size_t)corners.count, sizeof *picks);
    MxiGltfPiece *piece = MXI_GLTF_APPEND(gltf, mesh->pieces, mesh->piece_count);
    if (!picks || !piece) return;
    piece->is_lines = primitive->is_lines;
    piece->primitive_count = corners.count / (primitive->is_lines ? 2 : 3);
    piece->material = mxi_gltf_index(gltf, primitive->object, "material", MXI_GLTF_MATERIALS);
    if (palette) {
        piece->palette = mxi_gltf_keep(gltf, palette->joints, (size_t)palette->count, sizeof(int));
        piece->joint_count = palette->count;
    }
    int count = corners.count;
    if (primitive->normals.data || primitive->is_lines) {
        count = pick_vertices(reader, primitive->vertex_count, corners, picks);
    } else { // flat shading, as glTF asks, needs a vertex for each corner
        memcpy(picks, corners.vertices, (size_t)count * sizeof *picks);
        for (int i = 0; i < count; i++) corners.vertices[i] = (uint32_t)i;
    }
    if (gltf->failed) return;
    mxi_gltf_make_vertices(reader, primitive, picks, count, piece);
    make_indices(reader, corners, count, piece);
}

// Adds the joints of a line or triangle, or else changes nothing.
static bool add_to_palette(MxiGltf *gltf, const MxiGltfPrimitive *primitive, const uint32_t *vertices, int count,
                           Palette *palette) {
    int joint_count = palette->count;
    for (int corner = 0; corner < count; corner++) {
        MxiGltfInfluences influences = mxi_gltf_influences(gltf, primitive, (int)vertices[corner]);
        for (int i = 0; i < MXI_GLTF_WEIGHTS_PER_VERTEX && influences.weights[i] > 0; i++) {
            int place = 0;
            while (place < joint_count && palette->joints[place] != influences.joints[i]) place++;
            if (place == MX_SKINNED_EFFECT_MAX_BONES) return false;
            if (place == joint_count) palette->joints[joint_count++] = influences.joints[i];
        }
    }
    palette->count = joint_count;
    return true;
}

// Each pass takes every line or triangle that still fits, and leaves the rest at the front for the next.
static void split_by_joints(MxiGltfMeshReader *reader, const MxiGltfPrimitive *primitive, Corners rest,
                            MxiGltfMesh *mesh) {
    MxiGltf *gltf = reader->gltf;
    int step = primitive->is_lines ? 2 : 3;
    uint32_t *taken = mxi_gltf_scratch(gltf, (size_t)rest.count, sizeof *taken);
    while (taken && rest.count > 0 && mxi_gltf_spend(gltf, (size_t)rest.count, sizeof(MxiGltfInfluences))) {
        Palette palette = {.count = 0};
        Corners piece = {taken, 0}, left = {rest.vertices, 0};
        for (int i = 0; i < rest.count; i += step) {
            Corners *to = add_to_palette(gltf, primitive, rest.vertices + i, step, &palette) ? &piece : &left;
            memmove(to->vertices + to->count, rest.vertices + i, (size_t)step * sizeof *taken);
            to->count += step;
        }
        add_piece(reader, primitive, piece, &palette, mesh);
        rest = left;
    }
}

static bool has_distant_joints(const MxiGltfPrimitive *primitive, Corners corners) {
    for (int set = 0; set < MXI_GLTF_JOINT_SETS && primitive->joints[set].data; set++) {
        for (int i = 0; i < 4 * corners.count; i++) {
            uint32_t joint = mxi_gltf_read_unsigned(&primitive->joints[set], (int)corners.vertices[i / 4], i % 4);
            if (joint >= MX_SKINNED_EFFECT_MAX_BONES) return true;
        }
    }
    return false;
}

void mxi_gltf_read_primitive(MxiGltfMeshReader *reader, MxiGltfObject object, MxiGltfMesh *mesh) {
    MxiGltf *gltf = reader->gltf;
    MxiGltfObject attributes = mxi_gltf_object(gltf, object, "attributes");
    MxiGltfPrimitive primitive = {.object = object, .targets = mxi_gltf_array(gltf, object, "targets")};
    if (mxi_gltf_length(primitive.targets) > mesh->morph_target_count) {
        mesh->morph_target_count = mxi_gltf_length(primitive.targets);
    }
    int mode = mxi_gltf_int(gltf, object, "mode", MODE_TRIANGLES);
    if (mode > MODE_TRIANGLE_FAN) mxi_gltf_fail(gltf, object, "%d is not a primitive's mode", mode);
    primitive.positions = mxi_gltf_accessor(gltf, attributes, "POSITION", 3, 3);
    if (!primitive.positions.data || mode == MODE_POINTS) {
        mxi_gltf_warn(gltf, object, "points, and primitives with no positions, are dropped");
        return;
    }
    primitive.vertex_count = primitive.positions.count;
    primitive.is_lines = mode < MODE_TRIANGLES;
    find_attributes(gltf, attributes, &primitive);
    Corners corners = read_corners(gltf, &primitive, (Mode)mode);
    if (corners.count == 0) {
        mxi_gltf_warn(gltf, object, "a primitive with too few vertices to draw is dropped");
    } else if (gltf->has_large_skin && has_distant_joints(&primitive, corners)) {
        split_by_joints(reader, &primitive, corners, mesh);
    } else {
        add_piece(reader, &primitive, corners, NULL, mesh);
    }
}
