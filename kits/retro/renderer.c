// Owns the frame and the threads, and sets up the view that they draw.
#include "thread_pool.h"
#include "view.h"

#include <manx/core/error.h>
#include <manx/core/log.h>
#include <manx/core/memory.h>
#include <manx/math/portable.h>
#include <manx/platform/thread.h>

enum {
    DEFAULT_WIDTH = 320,
    DEFAULT_HEIGHT = 240,
    MAX_DEFAULT_THREADS = 8,
    MAX_THREADS = 64,
    // Room for this many in each column from the start, so that frames do not allocate.
    USUAL_OCCLUDERS = 128,
    USUAL_MASKED_COLUMNS = 32,
};

#define DEFAULT_STRETCH 1.2f
#define MIN_STRETCH 0.1f
#define MAX_STRETCH 10.0f
#define MIN_FIELD_OF_VIEW 0.05f
#define MAX_FIELD_OF_VIEW 3.0f
#define MAX_PITCH 1.2f
#define CLASSIC_ASPECT (4.0f / 3)

// The eye is moved this far off the grid that maps are drawn on, so that it is never exactly on a line.
#define EYE_NUDGE_X 1.1e-4
#define EYE_NUDGE_Y 0.7e-4

struct MxRetroRenderer {
    View view;
    ThreadPool *pool;
    Strip *strips; // one a thread
    int thread_count;
    void *memory;           // everything whose size depends on the frame's
    uint64_t warned_serial; // the last level whose textures were checked
};

static void draw_strip(void *user, int thread, int index) {
    MxRetroRenderer *renderer = user;
    Strip *strip = &renderer->strips[thread];
    strip->first_x = index * STRIP_WIDTH;
    strip->width = mx_min_int(STRIP_WIDTH, renderer->view.frame.width - strip->first_x);
    mxi_retro_draw_strip(strip);
}

static bool create_strips(MxRetroRenderer *renderer, int count) {
    renderer->strips = mx_alloc((size_t)count, sizeof(Strip));
    if (!renderer->strips) return false;
    renderer->thread_count = count;
    for (Strip *strip = renderer->strips; strip < renderer->strips + count; strip++) {
        strip->view = &renderer->view;
        if (!MX_ARRAY_RESERVE(strip->occluders, strip->occluder_capacity, USUAL_OCCLUDERS * STRIP_WIDTH) ||
            !MX_ARRAY_RESERVE(strip->masked, strip->masked_capacity, USUAL_MASKED_COLUMNS * STRIP_WIDTH))
            return false;
    }
    renderer->pool = mxi_retro_thread_pool_create(count, draw_strip, renderer);
    return renderer->pool;
}

MxRetroRenderer *mx_retro_renderer_create(const MxRetroRendererDesc *desc) {
    MxRetroRendererDesc settings = desc ? *desc : (MxRetroRendererDesc){0};
    if (settings.thread_count < 0 || settings.thread_count > MAX_THREADS) {
        mx_error_misuse("a renderer takes up to %d threads, not %d", MAX_THREADS, settings.thread_count);
        return NULL;
    }
    MxRetroRenderer *renderer = mx_alloc(1, sizeof *renderer);
    if (!renderer) return NULL;
    renderer->view.kernels =
        settings.scalar ? (Kernels){mxi_retro_scalar_column, mxi_retro_scalar_span} : mxi_retro_best_kernels();
    int threads = settings.thread_count ? settings.thread_count : mx_min_int(mx_cpu_count(), MAX_DEFAULT_THREADS);
    if (create_strips(renderer, mx_thread_is_supported() ? threads : 1) &&
        mx_retro_renderer_resize(renderer, settings.width ? settings.width : DEFAULT_WIDTH,
                                 settings.height ? settings.height : DEFAULT_HEIGHT))
        return renderer;
    mx_retro_renderer_destroy(renderer);
    return NULL;
}

void mx_retro_renderer_destroy(MxRetroRenderer *renderer) {
    if (!renderer) return;
    mxi_retro_thread_pool_destroy(renderer->pool);
    for (int i = 0; i < renderer->thread_count; i++) {
        mx_free(renderer->strips[i].occluders);
        mx_free(renderer->strips[i].masked);
    }
    mx_free(renderer->strips);
    mx_free(renderer->view.surfaces);
    mx_free(renderer->view.billboards);
    mx_free(renderer->view.disguised);
    mx_free(renderer->view.blend_cube);
    mx_free(renderer->memory);
    mx_free(renderer);
}

bool mx_retro_renderer_resize(MxRetroRenderer *renderer, int width, int height) {
    if (!MX_NOT_NULL(renderer)) return false;
    View *view = &renderer->view;
    if (width < 1 || height < 1 || width > MX_RETRO_MAX_FRAME_SIZE || height > MX_RETRO_MAX_FRAME_SIZE)
        return mx_error_misuse("a frame must be from 1 to %d pixels each way, not %d by %d", MX_RETRO_MAX_FRAME_SIZE,
                               width, height);
    if (width == view->frame.width && height == view->frame.height) return true;
    // An odd number of cache lines, so that a row of the frame is spread over all of the cache's sets.
    size_t stride = ((size_t)(height + VECTOR_PADDING + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
    size_t floats = 2 * (size_t)width + 2 * stride, shaded_size = stride + CACHE_LINE;
    size_t size = floats * sizeof(float) + shaded_size * (size_t)renderer->thread_count + stride * (size_t)width;
    float *memory = mx_alloc(1, size + CACHE_LINE);
    if (!memory) return false;
    mx_free(renderer->memory);
    renderer->memory = memory;
    view->slopes = memory;
    view->bearings = view->slopes + width;
    view->row_offsets = view->bearings + width;
    view->row_inverses = view->row_offsets + stride;
    uint8_t *bytes = (uint8_t *)(memory + floats);
    bytes += -(uintptr_t)bytes % CACHE_LINE;
    for (int i = 0; i < renderer->thread_count; i++, bytes += shaded_size) renderer->strips[i].cache.shaded = bytes;
    view->frame = (MxRetroFrame){.width = width, .height = height, .stride = (int)stride, .pixels = bytes};
    view->focal_x = 0;
    return true;
}

static void aim(View *view, const MxRetroCamera *camera) {
    int width = view->frame.width, height = view->frame.height;
    float field = camera->field_of_view > 0 ? mx_clamp(camera->field_of_view, MIN_FIELD_OF_VIEW, MAX_FIELD_OF_VIEW)
                                            : MX_PI_OVER_2;
    float focal_x = mx_min((float)width, (float)height * CLASSIC_ASPECT) / 2 / mx_math_tan(field / 2);
    for (int x = 0; x < width && focal_x != view->focal_x; x++) {
        view->slopes[x] = ((float)x + 0.5f - (float)width / 2) / focal_x;
        view->bearings[x] = mx_math_atan(view->slopes[x]);
    }
    view->focal_x = focal_x;
    view->focal_y =
        focal_x * (camera->stretch > 0 ? mx_clamp(camera->stretch, MIN_STRETCH, MAX_STRETCH) : DEFAULT_STRETCH);
    float shift = mx_math_tan(mx_clamp(camera->pitch, -MAX_PITCH, MAX_PITCH)) * view->focal_y;
    view->horizon = height / 2 + (int)roundf(shift);
    for (int y = 0; y < height; y++) {
        view->row_offsets[y] = fabsf((float)(y - view->horizon) + 0.5f);
        view->row_inverses[y] = 1 / view->row_offsets[y];
    }
    view->eye = (Point){camera->position.x + EYE_NUDGE_X, camera->position.y + EYE_NUDGE_Y};
    view->eye_z = camera->position.z;
    view->angle = mx_wrap_angle(camera->angle);
    view->forward = (Point){mx_math_cos_double((double)camera->angle), mx_math_sin_double((double)camera->angle)};
    view->extra_light = mx_clamp_int(camera->extra_light, -UINT8_MAX, UINT8_MAX);
}

static bool find_surfaces(View *view, double time) {
    view->surface_count = view->level->internal->textures.count;
    if (!MX_ARRAY_RESERVE(view->surfaces, view->surface_capacity, view->surface_count)) return false;
    for (int i = 0; i < view->surface_count; i++) {
        const char *name = mx_retro_level_texture_name(view->level, i);
        const Picture *wall = mxi_retro_art_surface(view->art, MX_RETRO_PICTURE_KIND_TEXTURE, name, time);
        const Picture *flat = mxi_retro_art_surface(view->art, MX_RETRO_PICTURE_KIND_FLAT, name, time);
        view->surfaces[i] = wall ? (Surface){wall, flat} : (Surface){view->art->chequers, view->art->chequers};
    }
    return true;
}

static void warn_of_missing_textures(const View *view) {
    const MxRetroLevel *level = view->level;
    int first = 0, count = 0;
    // Not every name is in use: a level indoors still has a sky.
    bool shows_sky = false;
    for (int i = 0; i < level->sector_count; i++)
        shows_sky |= level->sectors[i].ceiling_texture == SKY_FLAT || level->sectors[i].floor_texture == SKY_FLAT;
    for (int i = view->surface_count - 1; i >= FIRST_NAMED_TEXTURE; i--) {
        bool is_sky = i == level->sky_texture, is_unused = is_sky ? !shows_sky : i == FIRST_NAMED_TEXTURE;
        const char *name = mx_retro_level_texture_name(level, i);
        if (view->surfaces[i].wall != view->art->chequers || is_unused ||
            mxi_retro_art_table(view->art, SHADES_SPACE, name) ||
            mxi_retro_art_table(view->art, BLEND_TABLE_SPACE, name))
            continue;
        first = i;
        count++;
    }
    if (count > 0)
        mx_log(MX_LOG_LEVEL_WARNING, "%s: %d missing texture%s %s; drew chequers instead",
               level->internal->place.string, count, count > 1 ? "s, such as" : ",",
               mx_retro_level_texture_name(level, first));
}

static bool can_draw(const MxRetroScene *scene, const MxRetroCamera *camera) {
    if (!scene->level || !scene->art || !scene->level->internal->serial)
        return mx_error_misuse("a scene needs art and a level that has been finished");
    if (!mx_vec3_is_finite(camera->position) || !isfinite(camera->angle) || !isfinite(camera->pitch) ||
        !isfinite(scene->time))
        return mx_error_misuse("the camera and the scene's time must be finite");
    return true;
}

const MxRetroFrame *mx_retro_renderer_draw(MxRetroRenderer *renderer, const MxRetroScene *scene,
                                           const MxRetroCamera *camera) {
    if (!MX_NOT_NULL(renderer) || !MX_NOT_NULL(scene) || !MX_NOT_NULL(camera)) return NULL;
    if (!can_draw(scene, camera)) return NULL;
    View *view = &renderer->view;
    view->level = scene->level;
    view->art = scene->art;
    view->frame.palette = scene->art->palette;
    aim(view, camera);
    if (!find_surfaces(view, scene->time) || !mxi_retro_prepare_looks(view) ||
        !mxi_retro_project_sprites(view, scene->sprites, scene->sprite_count))
        return NULL;
    if (renderer->warned_serial != scene->level->internal->serial) warn_of_missing_textures(view);
    renderer->warned_serial = scene->level->internal->serial;

    mxi_retro_thread_pool_run(renderer->pool, (view->frame.width + STRIP_WIDTH - 1) / STRIP_WIDTH);

    bool has_failed = false;
    view->frame.undrawn_pixels = 0;
    for (Strip *strip = renderer->strips; strip < renderer->strips + renderer->thread_count; strip++) {
        view->frame.undrawn_pixels += strip->undrawn_pixels;
        has_failed |= strip->has_failed;
        strip->undrawn_pixels = 0;
        strip->has_failed = false;
    }
    if (has_failed) mx_error_set("out of memory for a frame's clipping");
    return has_failed ? NULL : &view->frame;
}

void mx_retro_frame_to_colors(const MxRetroFrame *frame, MxColor *colors) {
    if (!MX_NOT_NULL(frame)) return;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) *colors++ = frame->palette[frame->pixels[x * frame->stride + y]];
}
