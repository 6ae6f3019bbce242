#include "shape.h"

#include <stdio.h>

#include <manx/core.h>

enum {
    MAX_FILE_SIZE = 16 << 20,
    MAX_CORNERS = 64
};
static const float MAX_NUMBER = 1000;

static const char *const MOTION_NAMES[MOTION_COUNT] = {"fixed",  "held", "bob",  "swing", "scuttle",
                                                       "strike", "spin", "roll", "aim",   "recoil"};

const MxVertexDeclaration VERTEX_DECLARATION = {
    sizeof(Vertex),
    6,
    {
        {offsetof(Vertex, position), MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_POSITION, 0},
        {offsetof(Vertex, normal), MX_VERTEX_ELEMENT_FORMAT_VECTOR3, MX_VERTEX_ELEMENT_USAGE_NORMAL, 0},
        {offsetof(Vertex, texel), MX_VERTEX_ELEMENT_FORMAT_VECTOR2, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, 0},
        {offsetof(Vertex, tint), MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0},
        {offsetof(Vertex, light), MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 1},
        {offsetof(Vertex, source), MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 2},
    },
};

typedef struct Reader {
    MxLineReader lines;
    bool is_glowing; // the material is "glow"
    Shape *shape;
    Vertex *points;
    MxVec2 *texels;
    int point_count, texel_count;
    int point_capacity, texel_capacity, vertex_capacity, index_capacity;
} Reader;

// Reads up to `most` numbers, leaving the rest of `values` as it is.
static bool read_numbers(Reader *reader, MxText rest, float *values, int least, int most) {
    int count = 0;
    for (MxText word; count < most && mx_text_next_word(&rest, &word); count++) {
        if (mx_text_parse_float(word, &values[count]) && mx_distance(values[count], 0) <= MAX_NUMBER) continue;
        return mx_line_reader_fail(&reader->lines, "\"%.*s\" is not a number within %d of zero", MX_TEXT_ARGS(word),
                                   (int)MAX_NUMBER);
    }
    return count >= least || mx_line_reader_fail(&reader->lines, "%d numbers are needed", least);
}

static bool read_point(Reader *reader, MxText rest) {
    float v[6] = {0, 0, 0, 1, 1, 1};
    if (!read_numbers(reader, rest, v, 3, 6)) return false;
    if (!MX_ARRAY_RESERVE(reader->points, reader->point_capacity, reader->point_count + 1)) return false;
    reader->points[reader->point_count++] =
        (Vertex){.position = {v[0], v[1], v[2]}, .tint = mx_color_from_floats(v[3], v[4], v[5], 1)};
    return true;
}

static bool read_texel(Reader *reader, MxText rest) {
    float v[2] = {0};
    if (!read_numbers(reader, rest, v, 2, 2)) return false;
    if (!MX_ARRAY_RESERVE(reader->texels, reader->texel_capacity, reader->texel_count + 1)) return false;
    reader->texels[reader->texel_count++] = mx_vec2(v[0], 1 - v[1]);
    return true;
}

// "#joint MOTION X Y Z AMOUNT PHASE IS_CHILD" starts a part. To other programs it is a comment.
static bool read_joint(Reader *reader, MxText rest) {
    Shape *shape = reader->shape;
    MxText name = {0};
    mx_text_next_word(&rest, &name);
    Motion motion = MOTION_FIXED;
    while (motion < MOTION_COUNT && !mx_text_equals(name, MOTION_NAMES[motion])) motion++;
    if (motion == MOTION_COUNT) return mx_line_reader_fail(&reader->lines, "unknown joint");
    float v[6] = {0};
    if (!read_numbers(reader, rest, v, 3, 6)) return false;
    if (!shape->parts[shape->part_count - 1].index_count) shape->part_count--;
    if (shape->part_count == SHAPE_MAX_PARTS) {
        return mx_line_reader_fail(&reader->lines, "more than %d parts", SHAPE_MAX_PARTS);
    }
    shape->parts[shape->part_count] =
        (Part){motion, {v[0], v[1], v[2]}, v[3], v[4], v[5] != 0 && shape->part_count > 0, shape->index_count, 0};
    shape->part_count++;
    return true;
}

static bool read_corner(Reader *reader, MxText word, Vertex *corner) {
    MxText point_text, texel_text;
    mx_text_split(word, '/', &point_text, &texel_text);
    mx_text_split(texel_text, '/', &texel_text, NULL);
    int point, texel = 0;
    if (!mx_text_parse_int(point_text, &point) || point < 1 || point > reader->point_count ||
        (texel_text.size && (!mx_text_parse_int(texel_text, &texel) || texel < 1 || texel > reader->texel_count))) {
        return mx_line_reader_fail(&reader->lines, "there is no vertex \"%.*s\"", MX_TEXT_ARGS(word));
    }
    *corner = reader->points[point - 1];
    if (reader->is_glowing) corner->tint.a = 0;
    if (texel) corner->texel = reader->texels[texel - 1];
    return true;
}

static bool read_face(Reader *reader, MxText rest) {
    Shape *shape = reader->shape;
    if (!MX_ARRAY_RESERVE(shape->vertices, reader->vertex_capacity, shape->vertex_count + MAX_CORNERS) ||
        !MX_ARRAY_RESERVE(shape->indices, reader->index_capacity, shape->index_count + MAX_CORNERS * 3)) {
        return false;
    }
    Vertex *corners = shape->vertices + shape->vertex_count;
    int count = 0;
    for (MxText word; mx_text_next_word(&rest, &word); count++) {
        if (count == MAX_CORNERS) return mx_line_reader_fail(&reader->lines, "over %d corners", MAX_CORNERS);
        if (!read_corner(reader, word, &corners[count])) return false;
    }
    MxVec3 normal = MX_VEC3_ZERO;
    for (int i = 2; i < count; i++) {
        normal = mx_vec3_add(normal, mx_vec3_cross(mx_vec3_subtract(corners[i - 1].position, corners[0].position),
                                                   mx_vec3_subtract(corners[i].position, corners[0].position)));
        // Front faces are clockwise in Manx, and the other way in the file.
        int triangle[] = {0, i, i - 1};
        for (int k = 0; k < 3; k++)
            shape->indices[shape->index_count++] = (uint32_t)(shape->vertex_count + triangle[k]);
        shape->parts[shape->part_count - 1].index_count += 3;
    }
    for (int i = 0; i < count; i++) corners[i].normal = mx_vec3_normalize_or(normal, MX_VEC3_UP);
    shape->vertex_count += count;
    return true;
}

static bool decode(const MxAssetSource *source, void *data) {
    Reader reader = {.lines = mx_line_reader_open(source->bytes, source->path, MAX_FILE_SIZE, MX_LINE_COMMENTS_NONE),
                     .shape = data};
    reader.shape->part_count = 1;
    bool ok = true;
    for (MxText line, word; ok && mx_line_reader_next(&reader.lines, &line);) {
        if (!mx_text_next_word(&line, &word)) continue;
        if (mx_text_equals(word, "v")) ok = read_point(&reader, line);
        if (mx_text_equals(word, "vt")) ok = read_texel(&reader, line);
        if (mx_text_equals(word, "f")) ok = read_face(&reader, line);
        if (mx_text_equals(word, "usemtl")) reader.is_glowing = mx_text_equals(mx_text_trim(line), "glow");
        if (mx_text_equals(word, "#joint")) ok = read_joint(&reader, line);
    }
    ok &= mx_line_reader_close(&reader.lines);
    mx_free(reader.points);
    mx_free(reader.texels);
    return ok && (reader.shape->index_count || mx_error_set_at(source->path, 0, "the model has no faces"));
}

static void free_data(void *data) {
    Shape *shape = data;
    mx_vertex_buffer_destroy(shape->vertex_buffer);
    mx_index_buffer_destroy(shape->index_buffer);
    mx_free(shape->vertices);
    mx_free(shape->indices);
}

static bool create(const MxAssetSource *source, void *data, MxAsset *asset) {
    Shape *shape = data;
    MxDevice *device = mx_content_device(source->content);
    shape->vertex_buffer = mx_vertex_buffer_create(
        device, &(MxVertexBufferDesc){&VERTEX_DECLARATION, shape->vertex_count, .vertices = shape->vertices});
    shape->index_buffer =
        mx_index_buffer_create(device, &(MxIndexBufferDesc){MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS, shape->index_count,
                                                            .indices = shape->indices});
    Shape *kept = shape->vertex_buffer.id && shape->index_buffer.id ? mx_alloc(1, sizeof *kept) : NULL;
    if (!kept) return false;
    *kept = *shape;
    *shape = (Shape){0};
    asset->pointer = kept;
    return true;
}

static void destroy(MxAsset asset) {
    free_data(asset.pointer);
    mx_free(asset.pointer);
}

const MxAssetType SHAPE_ASSET = {
    .name = "model",
    .extensions = (const char *const[]){".obj", NULL},
    .data_size = sizeof(Shape),
    .decode = decode,
    .free_data = free_data,
    .create = create,
    .destroy = destroy,
};

const Shape *shape_load(MxContentManager *content, const char *name) {
    char path[256];
    snprintf(path, sizeof path, "models/%s", name);
    return mx_content_load(content, &SHAPE_ASSET, path, NULL).pointer;
}
