// Builds the scenery's mesh from a level's faces, trims and props, and lights its vertices.
#include <math.h>

#include "scenery.h"

static const float LIGHT_SPACING = 1.01f;      // the most metres between a face's vertices
static const float HIGH_LIGHT_SPACING = 2.01f; // on ceilings, and walls out of reach
static const float SURFACE_GAP = 0.04f;        // between a surface and where its light is taken
static const float PROP_GAP = 0.15f;           // the same on a prop, whose pieces overlap
static const float PROP_REACH = 8;             // from the middle of its cell
static const float PROBE_HEIGHT = 1.3f;
static const float RIB_HEIGHT = 4; // as it is modelled
static const float KERB_DROP = 0.6f;

typedef struct Builder {
    Scenery *scenery;
    const Area *area;
    SceneryCell *cell;
    bool has_failed;
    Vertex *vertices;
    MxVec3 *casters; // the triangles that throw shadows
    int vertex_count, caster_count;
    int vertex_capacity, caster_capacity, index_capacity, patch_capacity;
} Builder;

// Makes room for more of the mesh, and counts the indices to come as part of the cell.
static bool begin_patch(Builder *b, int texture, int vertex_count, int index_count) {
    Scenery *s = b->scenery;
    b->has_failed = b->has_failed ||
                    !MX_ARRAY_RESERVE(b->vertices, b->vertex_capacity, b->vertex_count + vertex_count) ||
                    !MX_ARRAY_RESERVE(s->indices, b->index_capacity, s->index_count + index_count) ||
                    !MX_ARRAY_RESERVE(b->casters, b->caster_capacity, b->caster_count + index_count) ||
                    !MX_ARRAY_RESERVE(s->patches, b->patch_capacity, s->patch_count + 1);
    if (b->has_failed) return false;
    if (!b->cell->patch_count || s->patches[s->patch_count - 1].texture != texture) {
        s->patches[s->patch_count++] = (Patch){texture, s->index_count, 0};
        b->cell->patch_count++;
    }
    s->patches[s->patch_count - 1].index_count += index_count;
    return true;
}

static MxVec3 point_on_face(const Face *face, float across, float down) {
    return mx_vec3_add_scaled(mx_vec3_add_scaled(face->corner, face->across, across), face->down, down);
}

static void add_face(const Face *face, void *user) {
    static const MxPoint QUAD[] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    Builder *b = user;
    Scenery *s = b->scenery;
    float width = mx_vec3_length(face->across), height = mx_vec3_length(face->down);
    bool is_high = face->corner.y + face->down.y >= b->area->floor + RIB_HEIGHT || face->normal.y < 0;
    float spacing = is_high ? HIGH_LIGHT_SPACING : LIGHT_SPACING;
    int columns = (int)ceilf(width / spacing), rows = (int)ceilf(height / spacing);
    if (!face->texture || !rows || !begin_patch(b, face->texture, (columns + 1) * (rows + 1), columns * rows * 6))
        return;

    for (int i = 0; i < 6; i++) b->casters[b->caster_count++] = point_on_face(face, (float)QUAD[i].x, (float)QUAD[i].y);
    for (int i = 0; i < columns * rows * 6; i++) {
        int row = i / 6 / columns + QUAD[i % 6].y, column = i / 6 % columns + QUAD[i % 6].x;
        s->indices[s->index_count++] = (uint32_t)(b->vertex_count + row * (columns + 1) + column);
    }
    MxTexture texture = s->textures[face->texture];
    float texture_height = CELL_SIZE * (float)mx_texture_height(texture) / (float)mx_texture_width(texture);
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            MxVec3 at = point_on_face(face, (float)column / (float)columns, (float)row / (float)rows);
            MxVec2 texel = {mx_vec3_dot(at, face->across) / width / CELL_SIZE,
                            (mx_vec3_dot(at, face->down) / height + face->top) / texture_height};
            b->vertices[b->vertex_count++] = (Vertex){at, face->normal, texel, .tint = MX_COLOR_WHITE};
        }
    }
}

static void add_shape(Builder *b, const Shape *shape, MxMatrix place, bool casts_shadow) {
    Scenery *s = b->scenery;
    if (!shape || !begin_patch(b, 0, shape->vertex_count, shape->index_count)) return;
    Vertex *vertices = b->vertices + b->vertex_count;
    for (int i = 0; i < shape->vertex_count; i++) {
        vertices[i] = shape->vertices[i];
        vertices[i].position = mx_vec3_transform(vertices[i].position, place);
        vertices[i].normal = mx_vec3_normalize_or(mx_vec3_transform_normal(vertices[i].normal, place), MX_VEC3_UP);
    }
    for (int i = 0; i < shape->index_count; i++) {
        s->indices[s->index_count++] = (uint32_t)b->vertex_count + shape->indices[i];
        if (casts_shadow) b->casters[b->caster_count++] = vertices[shape->indices[i]].position;
    }
    b->vertex_count += shape->vertex_count;
}

static void add_trim(Builder *b, const Variants *variants, MxPoint at, MxMatrix place) {
    add_shape(b, b->scenery->models[variant_at(variants, at)], place, false);
}

static void add_edge_trims(Builder *b, MxPoint at, Direction side) {
    const Level *level = b->scenery->level;
    const Area *area = b->area, *other = level_area(level, cell_toward(at, side));
    MxVec3 inward = direction_vector(direction_opposite(side));
    MxVec3 foot = mx_vec3_add_scaled(level_cell_center(at, area->floor), inward, -CELL_SIZE / 2);
    float height = area->ceiling - area->floor;
    MxMatrix top = shape_placement(mx_vec3_add_scaled(foot, MX_VEC3_UP, height), inward);
    if (other) {
        if (other->roof.count && other->ceiling + 1 <= area->ceiling) add_trim(b, &area->cornice, at, top);
        if (area->rise == 0 && level_step_up(level, at, side) < -KERB_DROP) {
            add_trim(b, &area->kerb, at, shape_placement(foot, inward));
        }
        return;
    }
    add_trim(b, &area->skirting, at, shape_placement(foot, inward));
    add_trim(b, &area->cornice, at, top);
    MxMatrix stretch = mx_matrix_create_scale(mx_vec3(1, height / RIB_HEIGHT, 1));
    MxVec3 joint =
        point_on_body(foot, inward, mx_vec3(side == NORTH || side == EAST ? CELL_SIZE / 2 : -CELL_SIZE / 2, 0, 0));
    add_trim(b, &area->rib, at, mx_matrix_multiply(stretch, shape_placement(joint, inward)));
}

static void add_cell(Builder *b, MxPoint at) {
    Scenery *s = b->scenery;
    const Level *level = s->level;
    b->area = level_area(level, at);
    b->cell = &s->cells[at.y][at.x];
    *b->cell = (SceneryCell){.first_patch = s->patch_count, .first_vertex = b->vertex_count};
    level_visit_faces(level, at, add_face, b);
    for (Direction side = NORTH; side < DIRECTION_COUNT; side++) add_edge_trims(b, at, side);
    add_trim(b, &b->area->beam, mx_point(0, at.y),
             mx_matrix_create_translation(level_cell_center(at, b->area->ceiling)));
    b->cell->trim_end = b->vertex_count;
    for (const Thing *thing = level->things; thing < level->things + level->thing_count; thing++) {
        if (!mx_point_equals(thing->cell, at)) continue;
        MxMatrix place = shape_placement(thing->position, direction_vector((Direction)thing->facing));
        // A lamp's own model would hide its bulb.
        add_shape(b, s->models[thing->model], place, mx_vec3_equals(thing->light, MX_VEC3_ZERO));
        if (thing->type == THING_DOOR) add_shape(b, s->door_frame, place, false);
    }
    b->cell->vertex_end = b->vertex_count;
}

static void light_cell(Builder *b, Lighting *lighting, MxPoint at) {
    const Area *area = level_area(lighting->level, at);
    SceneryCell *cell = &b->scenery->cells[at.y][at.x];
    lighting_focus(lighting, at, cell->vertex_end > cell->trim_end ? PROP_REACH : CELL_SIZE);
    MxVec3 foot = level_cell_center(at, area->floor),
           half = {CELL_SIZE / 2 - SURFACE_GAP, 0, CELL_SIZE / 2 - SURFACE_GAP};
    float headroom = area->ceiling - area->floor - area->rise;
    MxVec3 probe = mx_vec3_add_scaled(foot, MX_VEC3_UP, area->rise + mx_min(PROBE_HEIGHT, headroom / 2));
    cell->probe = lighting_sample(lighting, probe, MX_VEC3_ZERO);
    cell->bounds = mx_bounding_box(foot, foot);

    // A vertex in a corner takes its light from just inside the room.
    MxVec3 low = mx_vec3_subtract(level_cell_center(at, area->floor + SURFACE_GAP), half);
    MxVec3 high = mx_vec3_add(level_cell_center(at, mx_max(low.y, area->ceiling - SURFACE_GAP)), half);
    for (int i = cell->first_vertex; i < cell->vertex_end; i++) {
        Vertex *vertex = &b->vertices[i];
        MxVec3 point =
            mx_vec3_add_scaled(vertex->position, vertex->normal, i < cell->trim_end ? SURFACE_GAP : PROP_GAP);
        if (i < cell->trim_end || level_area(lighting->level, level_cell_at(point)) == NULL)
            point = mx_vec3_clamp(point, low, high);
        point.y = mx_max(point.y, low.y);
        if (area->roof.count) point.y = mx_min(point.y, high.y);
        LightSample light = lighting_sample(lighting, point, vertex->normal);
        vertex->light = mx_color_from_vec3(mx_vec3_scale(light.color, 0.5f));
        vertex->source = mx_color_from_vec3(mx_vec3_lerp(light.source, MX_VEC3_ONE, 0.5f));
        cell->bounds = mx_bounding_box_create_merged(cell->bounds, mx_bounding_box(vertex->position, vertex->position));
    }
}

static bool light_cells(Builder *b) {
    const Level *level = b->scenery->level;
    MxCollisionMesh *casters =
        mx_collision_mesh_create(&(MxCollisionMeshDesc){.positions = b->casters, .vertex_count = b->caster_count});
    Lighting lighting = {0};
    bool ok = casters && lighting_init(&lighting, level, casters);
    for (int i = 0; ok && i < level->width * level->height; i++) {
        MxPoint at = {i % level->width, i / level->width};
        if (level_area(level, at)) light_cell(b, &lighting, at);
    }
    lighting_free(&lighting);
    mx_collision_mesh_destroy(casters);
    return ok;
}

static bool create_buffers(Builder *b, MxDevice *device) {
    Scenery *s = b->scenery;
    s->vertex_buffer =
        mx_vertex_buffer_create(device, &(MxVertexBufferDesc){&VERTEX_DECLARATION, b->vertex_count, b->vertices,
                                                              .usage = MX_BUFFER_USAGE_WRITE_ONLY});
    s->index_buffer =
        mx_index_buffer_create(device, &(MxIndexBufferDesc){MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS, s->index_count,
                                                            .usage = MX_BUFFER_USAGE_WRITE_ONLY, .dynamic = true});
    s->shown_indices = mx_alloc((size_t)s->index_count, sizeof(uint32_t));
    return s->vertex_buffer.id && s->index_buffer.id && s->shown_indices;
}

bool scenery_bake(Scenery *scenery, MxDevice *device) {
    const Level *level = scenery->level;
    Builder builder = {.scenery = scenery};
    for (int i = 0; i < level->width * level->height; i++) {
        MxPoint at = {i % level->width, i / level->width};
        if (level_area(level, at)) add_cell(&builder, at);
    }
    scenery->is_baked = !builder.has_failed && light_cells(&builder) && create_buffers(&builder, device);
    mx_free(builder.vertices);
    mx_free(builder.casters);
    return scenery->is_baked;
}
