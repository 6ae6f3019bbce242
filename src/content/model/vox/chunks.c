#include "content/model/vox/vox.h"

#include <string.h>

enum {
    MAX_TRANSLATION = 1 << 20
};

// The values that matter, from any of a file's dictionaries.
typedef struct Attributes {
    MxText name, hidden, rotation, translation, type;
} Attributes;

// For a file with no palette: a cube of six levels without its black, and then ramps of red, green, blue and grey.
static void fill_default_palette(MxColor *palette) {
    static const int RAMP[] = {0xEE, 0xDD, 0xBB, 0xAA, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    for (int i = 0; i < 215; i++)
        palette[1 + i] = mx_color_from_rgb(255 - i / 36 * 51, 255 - i / 6 % 6 * 51, 255 - i % 6 * 51);
    for (int i = 0; i < 40; i++) {
        int rgb[3];
        for (int channel = 0; channel < 3; channel++) rgb[channel] = i / 10 == channel || i >= 30 ? RAMP[i % 10] : 0;
        palette[216 + i] = mx_color_from_rgb(rgb[0], rgb[1], rgb[2]);
    }
}

static MxText read_text(MxByteReader *reader, size_t size) {
    MxBytes bytes = mx_byte_reader_bytes(reader, size);
    return (MxText){(const char *)bytes.data, bytes.size};
}

static MxBytes read_records(MxByteReader *reader) {
    uint32_t count = mx_byte_reader_u32(reader);
    return mx_byte_reader_bytes(reader, mx_byte_reader_require(reader, count, 4) ? 4 * (size_t)count : 0);
}

static Attributes read_attributes(MxByteReader *reader) {
    Attributes attributes = {0};
    for (uint32_t count = mx_byte_reader_u32(reader); count > 0 && !reader->failed; count--) {
        MxText key = read_text(reader, mx_byte_reader_u32(reader));
        MxText value = read_text(reader, mx_byte_reader_u32(reader));
        if (mx_text_equals(key, "_name")) attributes.name = value;
        if (mx_text_equals(key, "_hidden")) attributes.hidden = value;
        if (mx_text_equals(key, "_r")) attributes.rotation = value;
        if (mx_text_equals(key, "_t")) attributes.translation = value;
        if (mx_text_equals(key, "_type")) attributes.type = value;
    }
    return attributes;
}

static bool read_size(MxByteReader *reader, VoxFile *file) {
    if (file->shape_count == VOX_MAX_RECORDS)
        return mx_byte_reader_fail(reader, "there are more models than the limit of %d", VOX_MAX_RECORDS);
    if (!MX_ARRAY_RESERVE(file->shapes, file->shape_capacity, file->shape_count + 1))
        return mx_byte_reader_fail(reader, "%s", mx_error());
    VoxShape *shape = &file->shapes[file->shape_count++];
    for (int axis = 0; axis < 3; axis++) {
        shape->size[axis] = mx_byte_reader_i32(reader);
        if ((unsigned)shape->size[axis] > VOX_MAX_SIDE)
            return mx_byte_reader_fail(reader, "a model may be up to %d voxels a side", VOX_MAX_SIDE);
    }
    return true;
}

// A frame's rotation has, for each row of a matrix that takes columns, the place and the sign of its one entry.
static bool read_transform(MxByteReader *reader, Attributes frame, MxMatrix *transform) {
    int bits = 1 << 2;
    if (frame.rotation.size > 0 && !mx_text_parse_int(frame.rotation, &bits)) bits = 0;
    int first = bits & 3, second = (bits >> 2) & 3, places[] = {first, second, 3 - first - second};
    if (first == 3 || second == 3 || first == second) return mx_byte_reader_fail(reader, "_r is not a rotation");
    float rows[4][4] = {[3][3] = 1};
    for (int axis = 0; axis < 3; axis++) {
        rows[places[axis]][axis] = bits & (16 << axis) ? -1 : 1;
        MxText word;
        int distance = 0;
        if (mx_text_next_word(&frame.translation, &word) &&
            (!mx_text_parse_int(word, &distance) || distance < -MAX_TRANSLATION || distance > MAX_TRANSLATION))
            return mx_byte_reader_fail(reader, "_t is not three whole numbers within %d", MAX_TRANSLATION);
        rows[3][axis] = (float)distance;
    }
    memcpy(transform, rows, sizeof rows);
    return true;
}

static bool read_node(MxByteReader *reader, VoxFile *file, VoxNodeKind kind) {
    uint32_t id = mx_byte_reader_u32(reader);
    if (id >= VOX_MAX_RECORDS) return mx_byte_reader_fail(reader, "a node's id must be below %d", VOX_MAX_RECORDS);
    if (!MX_ARRAY_RESERVE(file->nodes, file->node_capacity, (int)id + 1))
        return mx_byte_reader_fail(reader, "%s", mx_error());
    Attributes attributes = read_attributes(reader);
    VoxNode *node = &file->nodes[id];
    *node = (VoxNode){.kind = kind,
                      .name = attributes.name,
                      .is_hidden = mx_text_equals(attributes.hidden, "1"),
                      .layer = -1,
                      .transform = MX_MATRIX_IDENTITY};
    if (kind == VOX_NODE_GROUP) {
        node->children = read_records(reader);
        return true;
    }
    if (kind == VOX_NODE_TRANSFORM) {
        node->children = mx_byte_reader_bytes(reader, 4);
        mx_byte_reader_i32(reader); // reserved
        node->layer = mx_byte_reader_i32(reader);
    }
    file->has_frames |= mx_byte_reader_u32(reader) > 1;
    if (kind == VOX_NODE_TRANSFORM) return read_transform(reader, read_attributes(reader), &node->transform);
    node->shape = mx_byte_reader_i32(reader);
    return true;
}

// Other chunks hold the editor's cameras, notes and settings.
static void read_chunk(MxByteReader *reader, MxText id, VoxFile *file) {
    if (mx_text_equals(id, "SIZE")) {
        read_size(reader, file);
    } else if (mx_text_equals(id, "XYZI")) {
        if (file->shape_count == 0)
            mx_byte_reader_fail(reader, "XYZI comes before any SIZE");
        else
            file->shapes[file->shape_count - 1].voxels = read_records(reader);
    } else if (mx_text_equals(id, "RGBA")) {
        MxBytes colors = mx_byte_reader_bytes(reader, 255 * sizeof(MxColor));
        for (size_t i = 0; i < colors.size; i += 4)
            file->palette[1 + i / 4] = mx_color_from_rgb(colors.data[i], colors.data[i + 1], colors.data[i + 2]);
    } else if (mx_text_equals(id, "nTRN") || mx_text_equals(id, "nGRP") || mx_text_equals(id, "nSHP")) {
        read_node(reader, file,
                  id.data[1] == 'T'   ? VOX_NODE_TRANSFORM
                  : id.data[1] == 'G' ? VOX_NODE_GROUP
                                      : VOX_NODE_SHAPE);
    } else if (mx_text_equals(id, "LAYR")) {
        uint32_t layer = mx_byte_reader_u32(reader);
        bool is_hidden = mx_text_equals(read_attributes(reader).hidden, "1");
        if (layer < VOX_MAX_LAYERS) file->is_layer_hidden[layer] = is_hidden;
    } else if (mx_text_equals(id, "MATL")) {
        mx_byte_reader_u32(reader); // its colour
        MxText type = read_attributes(reader).type;
        file->has_materials |= type.size > 0 && !mx_text_equals(type, "_diffuse");
    } else {
        file->has_materials |= mx_text_equals(id, "MATT");
    }
}

// A chunk's children follow its own bytes, so the whole tree can be read as one list.
bool mxi_vox_read(MxBytes bytes, const char *name, VoxFile *file) {
    MxByteReader reader = mx_byte_reader(bytes, name);
    if (!mx_text_equals(read_text(&reader, 4), "VOX ")) return mx_byte_reader_fail(&reader, "not a MagicaVoxel file");
    mx_byte_reader_u32(&reader); // the version: 150 and 200 differ only in their chunks
    fill_default_palette(file->palette);
    for (size_t end = bytes.size; reader.position < end && !reader.failed;) {
        MxText id = read_text(&reader, 4);
        uint32_t size = mx_byte_reader_u32(&reader);
        uint32_t children_size = mx_byte_reader_u32(&reader);
        MxByteReader chunk = reader;
        mx_byte_reader_bytes(&reader, size);
        if (!mx_byte_reader_require(&reader, children_size, 1)) break;
        if (mx_text_equals(id, "MAIN")) end = reader.position + children_size;
        chunk.bytes.size = reader.position;
        read_chunk(&chunk, id, file);
        if (chunk.failed) return false;
    }
    return !reader.failed;
}
