#include "scenery.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIGHT_RAYS = 720
};

static const float SMOOTHNESS = 0.42f, GLOW = 1.15f, BLOOMING_GLOW = 1.5f;
static const float SKY_HEIGHT = 1000; // above anything that is drawn

static MxTexture load_texture(MxContentManager *content, const char *name) {
    char path[256];
    snprintf(path, sizeof path, "textures/%s", name);
    return mx_content_load_texture_with(content, path, &(MxTextureOptions){.straight_alpha = true, .mipmaps = true});
}

static bool load_assets(Scenery *scenery, MxContentManager *content) {
    const Level *level = scenery->level;
    for (int i = 1; i <= level->textures.count; i++) {
        AssetName name = level->textures.items[i];
        if (i == level->sky) continue;
        scenery->textures[i] = load_texture(content, name.name);
        if (!scenery->textures[i].id) return mx_error_set_at(name.file, name.line, "%s", mx_error());
    }
    for (int i = 1; i <= level->models.count; i++) {
        AssetName name = level->models.items[i];
        scenery->models[i] = model_load(content, "", name.name);
        if (!scenery->models[i]) return mx_error_set_at(name.file, name.line, "%s", mx_error());
    }
    scenery->textures[0] = load_texture(content, "fittings");
    scenery->door_frame = model_load(content, "", "door_frame");
    return scenery->textures[0].id && scenery->door_frame;
}

Scenery *scenery_load(MxContentManager *content, const Level *level) {
    Scenery *scenery = mx_alloc(1, sizeof *scenery);
    if (!scenery) return NULL;
    scenery->level = level;
    if (load_assets(scenery, content)) return scenery;
    scenery_destroy(scenery);
    return NULL;
}

void scenery_forget_bake(Scenery *scenery) {
    mx_vertex_buffer_destroy(scenery->whole.vertex_buffer);
    mx_index_buffer_destroy(scenery->whole.index_buffer);
    mx_index_buffer_destroy(scenery->index_buffer);
    mx_free(scenery->patches);
    mx_free(scenery->indices);
    mx_free(scenery->planes);
    mx_free(scenery->shown_indices);
    scenery->patches = NULL;
    scenery->planes = NULL;
    scenery->indices = scenery->shown_indices = NULL;
    scenery->patch_count = scenery->index_count = 0;
}

void scenery_destroy(Scenery *scenery) {
    if (scenery) scenery_forget_bake(scenery);
    mx_free(scenery);
}

// Marks the cells along a level ray, up to a wall or a shut door. Returns how many cells away that is.
static int look_along(Scenery *scenery, MxVec3 eye, float bearing) {
    MxPoint at = level_cell_at(eye), start = at;
    MxVec2 direction = {mx_math_sin(bearing), mx_math_cos(bearing)};
    MxVec2 stride = {CELL_SIZE / mx_max(fabsf(direction.x), 1e-6f), CELL_SIZE / mx_max(fabsf(direction.y), 1e-6f)};
    MxVec2 next = {fabsf((float)(at.x + (direction.x > 0)) - eye.x / CELL_SIZE) * stride.x,
                   fabsf((float)(at.y + (direction.y > 0)) - eye.z / CELL_SIZE) * stride.y};
    while (level_area(scenery->level, at)) {
        SceneryCell *cell = &scenery->cells[at.y][at.x];
        cell->is_seen = true;
        if (cell->is_shut && !mx_point_equals(at, start)) break;
        if (next.x < next.y) {
            at.x += direction.x > 0 ? 1 : -1;
            next.x += stride.x;
        } else {
            at.y += direction.y > 0 ? 1 : -1;
            next.y += stride.y;
        }
    }
    return mx_max_int(abs(at.x - start.x), abs(at.y - start.y));
}

// Whether the air over a cell may be in view. A ray can just miss a cell, but not one behind a shut door.
static bool opens_to_view(const Scenery *scenery, MxPoint at, const MxCameraView *view) {
    bool is_near_sight = scenery->cells[at.y][at.x].is_seen;
    for (Direction side = NORTH; side < DIRECTION_COUNT; side++) {
        MxPoint next = cell_toward(at, side);
        if (!level_area(scenery->level, next)) continue;
        is_near_sight |= scenery->cells[next.y][next.x].is_seen && !scenery->cells[next.y][next.x].is_shut;
    }
    MxVec3 middle = level_cell_center(at, 0), half = {CELL_SIZE / 2, SKY_HEIGHT, CELL_SIZE / 2};
    MxBoundingBox air = mx_bounding_box(mx_vec3_subtract(middle, half), mx_vec3_add(middle, half));
    return is_near_sight && mx_bounding_frustum_intersects_box(view->frustum, air);
}

// Trims and figures overhang their cells, so a cell beside one that is seen is drawn too.
static void show_if_in_view(Scenery *scenery, MxPoint at, const MxCameraView *view) {
    const Area *area = level_area(scenery->level, at);
    if (!area) return;
    SceneryCell *cell = &scenery->cells[at.y][at.x];
    cell->is_shown = cell->is_seen;
    for (Direction side = NORTH; side < DIRECTION_COUNT && !cell->is_shown; side++) {
        MxPoint next = cell_toward(at, side);
        cell->is_shown = level_area(scenery->level, next) && scenery->cells[next.y][next.x].is_seen;
    }
    if (cell->is_shown && !area->roof.count && !scenery->shows_sky)
        scenery->shows_sky = opens_to_view(scenery, at, view);
    if (cell->is_shown && mx_bounding_frustum_intersects_box(view->frustum, cell->bounds)) {
        scenery->shown[scenery->shown_count++] = at;
    }
}

void scenery_cull(Scenery *scenery, const World *world, const MxCameraView *view) {
    const Level *level = scenery->level;
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) scenery->cells[y][x].is_seen = scenery->cells[y][x].is_shown = false;
    }
    for (const Door *door = world->doors; door < world->doors + world->door_count; door++) {
        scenery->cells[door->thing->cell.y][door->thing->cell.x].is_shut = door->open == 0;
    }
    int reach = 0;
    for (int i = 0; i < SIGHT_RAYS; i++)
        reach = mx_max_int(reach, look_along(scenery, view->position, MX_TWO_PI * (float)i / SIGHT_RAYS));

    // In rings about the eye, so that near pixels hide far ones before those are shaded.
    MxPoint eye = level_cell_at(view->position);
    scenery->shown_count = 0;
    scenery->shows_sky = !level_area(level, eye);
    for (int ring = 0; ring <= reach + 1; ring++) {
        for (int dy = -ring; dy <= ring; dy++) {
            int step = dy == -ring || dy == ring ? 1 : 2 * ring;
            for (int dx = -ring; dx <= ring; dx += step)
                show_if_in_view(scenery, mx_point(eye.x + dx, eye.y + dy), view);
        }
    }
}

bool scenery_shows(const Scenery *scenery, MxVec3 position) {
    MxPoint at = level_cell_at(position);
    return level_area(scenery->level, at) && scenery->cells[at.y][at.x].is_shown;
}

// A driver culls back faces only after it has lit their vertices, which a software renderer does on one thread.
static int copy_fronts(const Scenery *scenery, Patch patch, MxVec3 eye, uint32_t *to) {
    int count = 0;
    for (int i = patch.first_index; i < patch.first_index + patch.index_count; i += 3) {
        MxPlane plane = scenery->planes[i / 3];
        memcpy(to + count, scenery->indices + i, 3 * sizeof *to);
        count += mx_vec3_dot(plane.normal, eye) + plane.d > 0 ? 3 : 0;
    }
    return count;
}

// Copies to `first` the indices of the triangles in some shown cells that have one texture and face the eye, and
// returns how many there are.
static int gather(Scenery *scenery, const MxPoint *from, const MxPoint *to, int texture, MxVec3 eye, int first) {
    int count = 0;
    for (const MxPoint *at = from; at < to; at++) {
        const SceneryCell *cell = &scenery->cells[at->y][at->x];
        for (int i = cell->first_patch; i < cell->first_patch + cell->patch_count; i++) {
            Patch patch = scenery->patches[i];
            if (patch.texture == texture)
                count += copy_fronts(scenery, patch, eye, scenery->shown_indices + first + count);
        }
    }
    return count;
}

static MxSceneMaterial material_of(const Scenery *scenery, int texture) {
    return (MxSceneMaterial){.texture = scenery->textures[texture],
                             .smoothness = SMOOTHNESS,
                             .has_vertex_light = true,
                             .glow = scenery->has_baked_sun ? GLOW : BLOOMING_GLOW,
                             .no_shadow = true};
}

bool scenery_prepare(const Scenery *scenery, MxScene *scene) {
    MxSceneMaterial material = material_of(scenery, 0);
    return mx_scene_prepare(scene, NULL, &material);
}

// Cells are drawn in a few bands of distance, and by texture within each: few draw calls, and little overdraw.
void scenery_draw(Scenery *scenery, MxScene *scene, const MxCameraView *view) {
    static const int BAND_ENDS[] = {8, 24, 64, LEVEL_MAX_SIDE * LEVEL_MAX_SIDE}; // in cells
    MxSceneGeometry run = {scenery->whole.vertex_buffer, scenery->index_buffer,
                           .bounds = mx_bounding_box(view->position, view->position)};
    const MxPoint *from = scenery->shown;
    for (int band = 0; band < MX_COUNT_OF(BAND_ENDS); band++) {
        const MxPoint *to = scenery->shown + mx_min_int(BAND_ENDS[band], scenery->shown_count);
        for (const MxPoint *at = from; at < to; at++)
            run.bounds = mx_bounding_box_create_merged(run.bounds, scenery->cells[at->y][at->x].bounds);
        for (int texture = 0; texture <= scenery->level->textures.count; texture++) {
            MxSceneMaterial material = material_of(scenery, texture);
            run.triangle_count = gather(scenery, from, to, texture, view->position, run.start_index) / 3;
            if (run.triangle_count) mx_scene_draw_geometry(scene, &run, MX_MATRIX_IDENTITY, &material);
            run.start_index += 3 * run.triangle_count;
        }
        from = to;
    }
    if (run.start_index == 0) return;
    mx_index_buffer_set_data(scenery->index_buffer, 0, scenery->shown_indices,
                             (size_t)run.start_index * sizeof(uint32_t), MX_SET_DATA_OPTIONS_DISCARD);
    // What is out of sight must still keep the sun out.
    mx_scene_draw_geometry(scene, &scenery->whole, MX_MATRIX_IDENTITY, &(MxSceneMaterial){.only_shadow = true});
}

MxBakedLight scenery_light_at(const Scenery *scenery, MxVec3 position) {
    MxPoint first = level_cell_at(mx_vec3_subtract(position, mx_vec3_splat(CELL_SIZE / 2)));
    MxBakedLight sum = {0};
    float total = 1e-6f;
    for (int i = 0; i < 4; i++) {
        MxPoint at = {first.x + i % 2, first.y + i / 2};
        if (!level_area(scenery->level, at)) continue;
        MxVec3 offset = mx_vec3_subtract(level_cell_center(at, 0), position);
        float weight = (CELL_SIZE - fabsf(offset.x)) * (CELL_SIZE - fabsf(offset.z));
        MxBakedLight probe = scenery->cells[at.y][at.x].probe;
        sum.light = mx_vec3_add_scaled(sum.light, probe.light, weight);
        sum.direction = mx_vec3_add_scaled(sum.direction, probe.direction, weight);
        total += weight;
    }
    return (MxBakedLight){mx_vec3_scale(sum.light, 1 / total), mx_vec3_scale(sum.direction, 1 / total)};
}
