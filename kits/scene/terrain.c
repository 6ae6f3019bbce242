// Terrain: a grid of heights, and a model of it.
#include "state.h"

#include <math.h>

enum {
    PIECE_CELLS = 32 // along each side of a piece that is culled by itself
};

static const float LEVEL_FROM = 0.88f, STEEP_FROM = 0.68f; // of a normal's y

struct MxTerrain {
    MxModel *model;
    float *heights; // in the world
    int columns, rows;
    MxVec2 origin, spacing;
};

typedef struct Vertex {
    MxVec3 position, normal;
    MxVec2 coordinate;
    MxColor color;
} Vertex;

static float height_of(const MxTerrain *terrain, int column, int row) {
    return terrain->heights[mx_clamp_int(row, 0, terrain->rows - 1) * terrain->columns +
                            mx_clamp_int(column, 0, terrain->columns - 1)];
}

static bool read_image(const MxImage *image, float *heights) {
    size_t count = (size_t)image->width * (size_t)image->height;
    uint8_t *rgba = mx_alloc(count, 4);
    bool ok = rgba && mx_surface_format_to_rgba(image->format, mx_bytes(image->pixels, image->size), image->width,
                                                image->height, rgba);
    for (size_t i = 0; ok && i < count; i++) heights[i] = (float)rgba[4 * i] / 255;
    mx_free(rgba);
    return ok;
}

static bool read_heights(MxTerrain *terrain, const MxTerrainDesc *desc) {
    int columns = terrain->columns = desc->image ? desc->image->width : desc->columns;
    int rows = terrain->rows = desc->image ? desc->image->height : desc->rows;
    if ((!desc->image && !desc->heights) || mx_min_int(columns, rows) < 2 ||
        mx_max_int(columns, rows) > MX_TERRAIN_MAX_SIDE)
        return mx_error_misuse("terrain needs from 2 to %d heights a side, not %dx%d", MX_TERRAIN_MAX_SIDE, columns,
                               rows);
    if (!mx_vec3_is_finite(desc->size) || desc->size.x < 0 || desc->size.z < 0)
        return mx_error_misuse("terrain's size must be finite, and its sides not negative");
    MxVec2 cells = {(float)columns - 1, (float)rows - 1};
    MxVec2 size = {desc->size.x > 0 ? desc->size.x : cells.x, desc->size.z > 0 ? desc->size.z : cells.y};
    terrain->origin = mx_vec2_scale(size, -0.5f);
    terrain->spacing = mx_vec2_divide(size, cells);
    terrain->heights = mx_alloc((size_t)columns * (size_t)rows, sizeof *terrain->heights);
    if (!terrain->heights || (desc->image && !read_image(desc->image, terrain->heights))) return false;
    for (int i = 0; i < columns * rows; i++) {
        terrain->heights[i] =
            (desc->image ? terrain->heights[i] : desc->heights[i]) * (desc->size.y != 0 ? desc->size.y : 1);
        if (!isfinite(terrain->heights[i]))
            return mx_error_misuse("terrain's height in column %d of row %d is not finite", i % columns, i / columns);
    }
    return true;
}

static Vertex make_vertex(const MxTerrain *terrain, const MxTerrainDesc *desc, int column, int row) {
    MxVec2 along = mx_vec2_multiply(mx_vec2((float)column, (float)row), terrain->spacing);
    float across = (float)((column > 0) + (column < terrain->columns - 1)) * terrain->spacing.x;
    float down = (float)((row > 0) + (row < terrain->rows - 1)) * terrain->spacing.y;
    MxVec3 normal = mx_vec3_normalize(
        mx_vec3((height_of(terrain, column - 1, row) - height_of(terrain, column + 1, row)) / across, 1,
                (height_of(terrain, column, row - 1) - height_of(terrain, column, row + 1)) / down));
    MxColor level = mx_color_packed_value(desc->color) ? desc->color : MX_COLOR_WHITE;
    MxColor steep = mx_color_packed_value(desc->steep_color) ? desc->steep_color : level;
    return (Vertex){
        {terrain->origin.x + along.x, height_of(terrain, column, row), terrain->origin.y + along.y},
        normal,
        mx_vec2_divide(along,
                       desc->tile_size > 0 ? mx_vec2_splat(desc->tile_size) : mx_vec2_scale(terrain->origin, -2)),
        mx_color_lerp(steep, level, mx_smooth_step(0, 1, (normal.y - STEEP_FROM) / (LEVEL_FROM - STEEP_FROM)))};
}

typedef struct Builder {
    Vertex *vertices;
    uint16_t *indices;
    MxModelPartDesc *parts;
    int vertex_count, index_count, part_count;
} Builder;

static void add_piece(const MxTerrain *terrain, const MxTerrainDesc *desc, int left, int top, Builder *b) {
    int across = mx_min_int(PIECE_CELLS + 1, terrain->columns - left),
        down = mx_min_int(PIECE_CELLS + 1, terrain->rows - top);
    b->parts[b->part_count++] = (MxModelPartDesc){.vertex_offset = b->vertex_count,
                                                  .vertex_count = across * down,
                                                  .start_index = b->index_count,
                                                  .primitive_count = 2 * (across - 1) * (down - 1)};
    const int corners[] = {0, 1, across, 1, across + 1, across};
    for (int y = 0; y < down; y++) {
        for (int x = 0; x < across; x++) {
            b->vertices[b->vertex_count++] = make_vertex(terrain, desc, left + x, top + y);
            for (int i = 0; x < across - 1 && y < down - 1 && i < MX_COUNT_OF(corners); i++)
                b->indices[b->index_count++] = (uint16_t)(y * across + x + corners[i]);
        }
    }
}

static MxModel *create_model(MxDevice *device, const MxTerrain *terrain, const MxTerrainDesc *desc, const Builder *b) {
    MxVertexDeclaration layout = MX_VERTEX_POSITION_NORMAL_TEXTURE;
    mx_vertex_declaration_add(&layout, MX_VERTEX_ELEMENT_FORMAT_COLOR, MX_VERTEX_ELEMENT_USAGE_COLOR, 0);
    MxModelSurface surface = mx_model_surface_default();
    surface.has_vertex_colors = surface.is_authored = true;
    surface.maps[MX_MODEL_MAP_KIND_BASE_COLOR].texture = desc->texture;
    MxModelMaterial material = mx_model_material_from_surface(&surface, false);
    float tallest = 0;
    for (int i = 0; i < terrain->columns * terrain->rows; i++) tallest = mx_max(tallest, fabsf(terrain->heights[i]));
    MxModelMeshDesc mesh = {.name = "terrain",
                            .bounding_sphere.radius = mx_vec3_length(mx_vec3_from_vec2(terrain->origin, tallest)),
                            .parts = b->parts,
                            .part_count = b->part_count};
    MxModelDesc model = {
        .bones = &(MxModelBone){.name = "terrain", .parent = -1, .transform = MX_MATRIX_IDENTITY},
        .bone_count = 1,
        .meshes = &mesh,
        .mesh_count = 1,
        .vertex_buffers =
            &(MxVertexBufferDesc){.declaration = &layout, .vertex_count = b->vertex_count, .vertices = b->vertices},
        .vertex_buffer_count = 1,
        .index_buffers = &(MxIndexBufferDesc){.index_count = b->index_count, .indices = b->indices},
        .index_buffer_count = 1,
        .materials = &material,
        .material_count = 1,
    };
    return device ? mx_model_create(device, &model) : mx_model_create_without_device(&model);
}

static bool build(MxDevice *device, MxTerrain *terrain, const MxTerrainDesc *desc) {
    int across = (terrain->columns - 2) / PIECE_CELLS + 1, down = (terrain->rows - 2) / PIECE_CELLS + 1;
    Builder b = {.vertices =
                     mx_alloc((size_t)(terrain->columns + across) * (size_t)(terrain->rows + down), sizeof *b.vertices),
                 .indices = mx_alloc(6 * (size_t)terrain->columns * (size_t)terrain->rows, sizeof *b.indices),
                 .parts = mx_alloc((size_t)across * (size_t)down, sizeof *b.parts)};
    if (b.vertices && b.indices && b.parts) {
        for (int i = 0; i < across * down; i++)
            add_piece(terrain, desc, i % across * PIECE_CELLS, i / across * PIECE_CELLS, &b);
        terrain->model = create_model(device, terrain, desc, &b);
    }
    mx_free(b.vertices);
    mx_free(b.indices);
    mx_free(b.parts);
    return terrain->model != NULL;
}

MxTerrain *mx_terrain_create(MxDevice *device, const MxTerrainDesc *desc) {
    if (!MX_NOT_NULL(desc)) return NULL;
    MxTerrain *terrain = mx_alloc(1, sizeof *terrain);
    if (terrain && read_heights(terrain, desc) && build(device, terrain, desc)) return terrain;
    mx_terrain_destroy(terrain);
    return NULL;
}

void mx_terrain_destroy(MxTerrain *terrain) {
    if (!terrain) return;
    mx_model_destroy(terrain->model);
    mx_free(terrain->heights);
    mx_free(terrain);
}

const MxModel *mx_terrain_model(const MxTerrain *terrain) {
    return MX_NOT_NULL(terrain) ? terrain->model : NULL;
}

// The height of the triangle at a place, and how much it rises across a cell in each direction.
static float find_triangle(const MxTerrain *terrain, float x, float z, MxVec2 *rise) {
    x = fminf(fmaxf((x - terrain->origin.x) / terrain->spacing.x, 0), (float)terrain->columns - 1);
    z = fminf(fmaxf((z - terrain->origin.y) / terrain->spacing.y, 0), (float)terrain->rows - 1);
    int column = mx_min_int((int)x, terrain->columns - 2), row = mx_min_int((int)z, terrain->rows - 2);
    x -= (float)column;
    z -= (float)row;
    int second = x + z > 1;
    *rise = mx_vec2(height_of(terrain, column + 1, row + second) - height_of(terrain, column, row + second),
                    height_of(terrain, column + second, row + 1) - height_of(terrain, column + second, row));
    return height_of(terrain, column + second, row + second) + rise->x * (x - (float)second) +
           rise->y * (z - (float)second);
}

float mx_terrain_height(const MxTerrain *terrain, float x, float z) {
    MxVec2 rise;
    return MX_NOT_NULL(terrain) ? find_triangle(terrain, x, z, &rise) : 0;
}

MxVec3 mx_terrain_normal(const MxTerrain *terrain, float x, float z) {
    if (!MX_NOT_NULL(terrain)) return MX_VEC3_ZERO;
    MxVec2 rise;
    find_triangle(terrain, x, z, &rise);
    return mx_vec3_normalize(mx_vec3(-rise.x / terrain->spacing.x, 1, -rise.y / terrain->spacing.y));
}
