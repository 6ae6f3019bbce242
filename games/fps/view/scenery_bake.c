// Builds the scenery's mesh from a level's faces, trims and props, and lights its vertices.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "scenery.h"

static const float LIGHT_SPACING = 1.01f;      // the most metres between a face's vertices
static const float HIGH_LIGHT_SPACING = 2.01f; // on ceilings, and walls out of reach
static const float SURFACE_GAP = 0.04f;        // between a surface and where its light is taken
static const float PROP_GAP = 0.15f;           // the same on a prop, whose pieces overlap
static const float PROBE_HEIGHT = 1.3f;
static const float RIB_HEIGHT = 4; // as it is modelled
static const float KERB_DROP = 0.6f;
static const float GLOW_LIFT = 0.7f, GLOW_RANGE = 7; // of the lamp that stands for a glowing floor
static const float BOUNCE = 0.07f, OCCLUSION_RANGE = 1.6f;
static const MxBakedLight GLOWING = {.light = {3, 3, 3}}; // on a model's unlit faces

// A lamp this large has, at its middle, the colour that its level gives it.
static const float LAMP_RADIUS = 0.3f; // of its range

typedef struct Vertex {
    MxVec3 position, normal;
    MxVec2 texel;
    MxColor tint; // with no alpha on a face that glows
    MxColor light, source;
} Vertex;

static const MxVertexDeclaration VERTEX_DECLARATION = {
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

// Leaves `value` as it is if the vertices have no such element.
static void read_element(const MxModelGeometry *from, int vertex, MxVertexElementUsage usage, void *value, int size) {
    const MxVertexElement *element = mx_vertex_declaration_find(from->declaration, usage, 0);
    const char *bytes = (const char *)from->vertices + (size_t)vertex * (size_t)from->declaration->vertex_stride;
    if (element && mx_vertex_element_format_size(element->format) == size)
        memcpy(value, bytes + element->offset, (size_t)size);
}

static void add_part(Builder *b, const MxModelMeshPart *part, MxMatrix place, bool casts_shadow) {
    const MxModelGeometry *from = &part->geometry;
    if (!begin_patch(b, 0, from->vertex_count, part->primitive_count * 3)) return;
    MxVec3 color = mx_srgb_from_linear(mx_vec4_xyz(part->surface->base_color));
    Vertex *vertices = b->vertices + b->vertex_count;
    for (int i = 0; i < from->vertex_count; i++) {
        Vertex v = {.normal = MX_VEC3_UP, .tint = MX_COLOR_WHITE};
        read_element(from, i, MX_VERTEX_ELEMENT_USAGE_POSITION, &v.position, sizeof v.position);
        read_element(from, i, MX_VERTEX_ELEMENT_USAGE_NORMAL, &v.normal, sizeof v.normal);
        read_element(from, i, MX_VERTEX_ELEMENT_USAGE_TEXTURE_COORDINATE, &v.texel, sizeof v.texel);
        read_element(from, i, MX_VERTEX_ELEMENT_USAGE_COLOR, &v.tint, sizeof v.tint);
        v.position = mx_vec3_transform(v.position, place);
        v.normal = mx_vec3_normalize_or(mx_vec3_transform_normal(v.normal, place), MX_VEC3_UP);
        v.tint = mx_color_from_vec3(mx_vec3_multiply(mx_color_to_vec3(v.tint), color));
        v.tint.a = part->surface->is_unlit ? 0 : 255;
        vertices[i] = v;
    }
    for (int i = 0; i < part->primitive_count * 3; i++) {
        bool is_short = from->index_size == MX_INDEX_ELEMENT_SIZE_SIXTEEN_BITS;
        uint32_t index = is_short ? ((const uint16_t *)from->indices)[i] : ((const uint32_t *)from->indices)[i];
        b->scenery->indices[b->scenery->index_count++] = (uint32_t)b->vertex_count + index;
        if (casts_shadow) b->casters[b->caster_count++] = vertices[index].position;
    }
    b->vertex_count += from->vertex_count;
}

static void add_model(Builder *b, const MxModel *model, MxMatrix place, bool casts_shadow) {
    for (int i = 0; model && i < model->mesh_count; i++) {
        const MxModelMesh *mesh = &model->meshes[i];
        MxMatrix world = mx_matrix_multiply(mx_model_pose(model)[mesh->parent_bone], place);
        for (int part = 0; part < mesh->part_count; part++) add_part(b, &mesh->parts[part], world, casts_shadow);
    }
}

static void add_trim(Builder *b, const Variants *variants, MxPoint at, MxMatrix place) {
    add_model(b, b->scenery->models[variant_at(variants, at)], place, false);
}

static void add_edge_trims(Builder *b, MxPoint at, Direction side) {
    const Level *level = b->scenery->level;
    const Area *area = b->area, *other = level_area(level, cell_toward(at, side));
    MxVec3 inward = direction_vector(direction_opposite(side));
    MxVec3 foot = mx_vec3_add_scaled(level_cell_center(at, area->floor), inward, -CELL_SIZE / 2);
    float height = area->ceiling - area->floor;
    MxMatrix top = model_placement(mx_vec3_add_scaled(foot, MX_VEC3_UP, height), inward);
    if (other) {
        if (other->roof.count && other->ceiling + 1 <= area->ceiling) add_trim(b, &area->cornice, at, top);
        if (area->rise == 0 && level_step_up(level, at, side) < -KERB_DROP) {
            add_trim(b, &area->kerb, at, model_placement(foot, inward));
        }
        return;
    }
    add_trim(b, &area->skirting, at, model_placement(foot, inward));
    add_trim(b, &area->cornice, at, top);
    MxMatrix stretch = mx_matrix_create_scale(mx_vec3(1, height / RIB_HEIGHT, 1));
    MxVec3 joint =
        point_on_body(foot, inward, mx_vec3(side == NORTH || side == EAST ? CELL_SIZE / 2 : -CELL_SIZE / 2, 0, 0));
    add_trim(b, &area->rib, at, mx_matrix_multiply(stretch, model_placement(joint, inward)));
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
        MxMatrix place = model_placement(thing->position, direction_vector((Direction)thing->facing));
        // A lamp's own model would hide its bulb.
        if (thing->role != ROLE_SHIP)
            add_model(b, s->models[thing->model], place, mx_vec3_equals(thing->light, MX_VEC3_ZERO));
        if (thing->type == THING_DOOR) add_model(b, s->door_frame, place, false);
    }
    b->cell->vertex_end = b->vertex_count;
}

MxVec3 thing_bulb(const Thing *thing) {
    return point_on_body(thing->position, direction_vector((Direction)thing->facing), thing->bulb);
}

static MxSceneLight light_of(MxVec3 color) {
    float peak = mx_max(mx_max(color.x, color.y), mx_max(color.z, 0));
    MxVec3 hue = mx_srgb_from_linear(mx_vec3_divide_scalar(color, mx_max(peak, 1e-6f)));
    return (MxSceneLight){.color = mx_color_from_vec3(hue), .intensity = peak * MX_PI};
}

MxSceneLight lamp_at(MxVec3 position, MxVec3 color, float range) {
    MxSceneLight lamp = light_of(color);
    lamp.position = position;
    lamp.range = range;
    lamp.radius = range * LAMP_RADIUS;
    lamp.intensity *= lamp.radius * lamp.radius;
    return lamp;
}

MxSceneLight level_sun(const Level *level) {
    MxSceneLight sun = light_of(level->sun);
    sun.kind = MX_SCENE_LIGHT_KIND_DIRECTIONAL;
    sun.direction = mx_vec3_negate(level->sun_direction);
    return sun;
}

static void light_cell(Builder *b, MxLightBaker *baker, MxPoint at) {
    const Level *level = b->scenery->level;
    const Area *area = level_area(level, at);
    SceneryCell *cell = &b->scenery->cells[at.y][at.x];
    MxVec3 foot = level_cell_center(at, area->floor),
           half = {CELL_SIZE / 2 - SURFACE_GAP, 0, CELL_SIZE / 2 - SURFACE_GAP};
    float headroom = area->ceiling - area->floor - area->rise;
    MxVec3 probe = mx_vec3_add_scaled(foot, MX_VEC3_UP, area->rise + mx_min(PROBE_HEIGHT, headroom / 2));
    cell->probe = mx_light_baker_sample(baker, probe, MX_VEC3_ZERO);
    cell->bounds = mx_bounding_box(foot, foot);

    // A vertex in a corner takes its light from just inside the room.
    MxVec3 low = mx_vec3_subtract(level_cell_center(at, area->floor + SURFACE_GAP), half);
    MxVec3 high = mx_vec3_add(level_cell_center(at, mx_max(low.y, area->ceiling - SURFACE_GAP)), half);
    for (int i = cell->first_vertex; i < cell->vertex_end; i++) {
        Vertex *vertex = &b->vertices[i];
        MxVec3 point =
            mx_vec3_add_scaled(vertex->position, vertex->normal, i < cell->trim_end ? SURFACE_GAP : PROP_GAP);
        if (i < cell->trim_end || level_area(level, level_cell_at(point)) == NULL)
            point = mx_vec3_clamp(point, low, high);
        point.y = mx_max(point.y, low.y);
        if (area->roof.count) point.y = mx_min(point.y, high.y);
        MxBakedLight light = vertex->tint.a ? mx_light_baker_sample(baker, point, vertex->normal) : GLOWING;
        vertex->light = mx_baked_light_color(light);
        vertex->source = mx_baked_light_direction_color(light);
        cell->bounds = mx_bounding_box_create_merged(cell->bounds, mx_bounding_box(vertex->position, vertex->position));
    }
    b->scenery->whole.bounds = mx_bounding_box_create_merged(b->scenery->whole.bounds, cell->bounds);
}

static MxLightBaker *create_baker(const Scenery *scenery, MxCollisionMesh *casters) {
    const Level *level = scenery->level;
    MxSceneLight *lights = mx_alloc((size_t)(level->thing_count + level->width * level->height) + 1, sizeof *lights);
    if (!lights) return NULL;
    int count = 0;
    if (scenery->has_baked_sun) lights[count++] = level_sun(level);
    for (const Thing *thing = level->things; thing < level->things + level->thing_count; thing++)
        lights[count++] = lamp_at(thing_bulb(thing), thing->light, thing->range);
    for (int i = 0; i < level->width * level->height; i++) {
        MxPoint cell = {i % level->width, i / level->width};
        const Area *area = level_area(level, cell);
        if (area) lights[count++] = lamp_at(level_cell_center(cell, area->floor + GLOW_LIFT), area->glow, GLOW_RANGE);
    }
    MxLightBaker *baker = mx_light_baker_create(
        &(MxLightBakerDesc){casters, lights, count, level->ambient, level->daylight, BOUNCE, OCCLUSION_RANGE});
    mx_free(lights);
    return baker;
}

static bool light_cells(Builder *b) {
    const Level *level = b->scenery->level;
    MxCollisionMesh *casters =
        mx_collision_mesh_create(&(MxCollisionMeshDesc){.positions = b->casters, .vertex_count = b->caster_count});
    MxLightBaker *baker = casters ? create_baker(b->scenery, casters) : NULL;
    bool ok = baker != NULL;
    for (int i = 0; ok && i < level->width * level->height; i++) {
        MxPoint at = {i % level->width, i / level->width};
        if (level_area(level, at)) light_cell(b, baker, at);
    }
    mx_light_baker_destroy(baker);
    mx_collision_mesh_destroy(casters);
    return ok;
}

static bool find_planes(const Builder *b) {
    Scenery *s = b->scenery;
    s->planes = mx_alloc((size_t)s->index_count / 3, sizeof *s->planes);
    if (!s->planes) return false;
    for (int i = 0; i < s->index_count; i += 3) {
        const uint32_t *corners = s->indices + i; // clockwise
        s->planes[i / 3] = mx_plane_from_points(b->vertices[corners[0]].position, b->vertices[corners[2]].position,
                                                b->vertices[corners[1]].position);
    }
    return true;
}

static bool create_buffers(Builder *b, MxDevice *device) {
    Scenery *s = b->scenery;
    MxIndexBufferDesc indices = {MX_INDEX_ELEMENT_SIZE_THIRTY_TWO_BITS, s->index_count, s->indices,
                                 .usage = MX_BUFFER_USAGE_WRITE_ONLY};
    s->whole.vertex_buffer = mx_vertex_buffer_create(
        device, &(MxVertexBufferDesc){&VERTEX_DECLARATION, b->vertex_count, b->vertices, .usage = indices.usage});
    s->whole.index_buffer = mx_index_buffer_create(device, &indices);
    s->whole.triangle_count = s->index_count / 3;
    indices.dynamic = true;
    s->index_buffer = mx_index_buffer_create(device, &indices);
    s->shown_indices = mx_alloc((size_t)s->index_count, sizeof(uint32_t));
    return s->whole.vertex_buffer.id && s->whole.index_buffer.id && s->index_buffer.id && s->shown_indices;
}

static bool load_sky(Scenery *scenery, MxContentManager *content) {
    AssetName name = scenery->level->textures.items[scenery->level->sky];
    char path[256];
    snprintf(path, sizeof path, "textures/%s", name.name);
    scenery->sky = mx_content_load_sky(content, path);
    return scenery->sky || mx_error_set_at(name.file, name.line, "%s", mx_error());
}

bool scenery_bake(Scenery *scenery, MxContentManager *content, bool has_baked_sun) {
    const Level *level = scenery->level;
    if (scenery->is_baked && scenery->has_baked_sun == has_baked_sun) return true;
    scenery_forget_bake(scenery);
    scenery->has_baked_sun = has_baked_sun;
    Builder builder = {.scenery = scenery};
    for (int i = 0; i < level->width * level->height; i++) {
        MxPoint at = {i % level->width, i / level->width};
        if (level_area(level, at)) add_cell(&builder, at);
    }
    scenery->is_baked = !builder.has_failed && light_cells(&builder) && find_planes(&builder) &&
                        create_buffers(&builder, mx_content_device(content)) &&
                        (!level->sky || load_sky(scenery, content));
    mx_free(builder.vertices);
    mx_free(builder.casters);
    return scenery->is_baked;
}
