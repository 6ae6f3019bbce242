// One frame's work. The frame is cut into strips of columns, and each is drawn from start to finish by one thread:
// its pixels stay in the cache, and no pixel depends on how the strips were shared out.
#ifndef MANX_KITS_RETRO_VIEW_H
#define MANX_KITS_RETRO_VIEW_H

#include "level.h"
#include "pixels.h"

#include <manx/retro/renderer.h>

enum {
    STRIP_WIDTH = 64
}; // a bit of a uint64_t for each column

enum {
    CACHE_LINE = 64
};

// Light is a shade at a great distance, which gets lighter in inverse proportion to the distance. The numbers were
// fitted to pictures from dsda-doom.
enum {
    FULL_LIGHT = 240,
    LIGHT_STEP = 8,       // of a sector's light
    SHADES_PER_STEP = 2,  // darker for each step down
    CONTRAST = 16,        // of light, for walls along the axes
    MAX_BRIGHTENING = 23, // shades, for walls and sprites
};
#define BRIGHTENING_DISTANCE 1280.0f // at which a floor or a sprite is one shade lighter
#define WALL_NEARNESS 1.2f           // a wall is shaded as if it were this many times nearer

// What one of the level's texture numbers shows in this frame.
typedef struct Surface {
    const Picture *wall, *flat;
} Surface;

enum {
    BLEND_BITS = 5, // of each of red, green and blue, in the table that finds a mixed colour's index
    BLEND_CUBE_SIZE = 1 << 3 * BLEND_BITS,
};

// How a sector's floor or ceiling is drawn.
typedef struct Flat {
    float height;
    int texture, light;
    MxVec2 offset;
    const Look *look; // NULL if nothing is transferred
} Flat;

// A sprite that is in front of the camera.
typedef struct Billboard {
    const Picture *picture;
    const uint8_t *shade;
    Point position;
    float depth;
    float top;         // above the eye
    float left, scale; // its edge in the frame, and texels for each column
    int first_x, end_x;
    int first_row, end_row; // on the camera's side of any water
    bool is_mirrored;
} Billboard;

// What all the strips share. Depth is distance along the way that the camera faces.
typedef struct View {
    const MxRetroLevel *level;
    const MxRetroArt *art;
    const MxRetroSector *sectors; // as they are seen: the level's own, or `disguised`
    MxRetroSector *disguised;
    const uint8_t *shades; // the art's own, or the colour map of the water that the camera is in
    int eye_zone;          // -1 under water, 1 above a false ceiling, or 0
    uint8_t *blend_cube;
    MxColor blend_palette[MX_RETRO_PALETTE_SIZE]; // that the cube is for
    int disguised_capacity;
    MxRetroFrame frame;
    Kernels kernels;
    Point eye, forward;
    float eye_z, angle;
    float focal_x, focal_y; // the pixels that one unit covers at a depth of one unit
    int horizon;            // the first row below it
    int extra_light;
    float *slopes;   // for each column, how far it looks to the right for each unit of depth
    float *bearings; // the same as angles
    float *row_offsets, *row_inverses;
    Surface *surfaces;
    Billboard *billboards; // from far to near
    int surface_count, surface_capacity, billboard_count, billboard_capacity;
} View;

// What hides sprites in one column, from a segment onward. A column's occluders are a list from far to near.
typedef struct Occluder {
    float depth;
    int16_t top, bottom; // the rows that stay visible
    int nearer;          // or -1
    int segment;
} Occluder;

// One column of a see-through texture, waiting for whatever is behind it. These are listed as occluders are.
typedef struct MaskedColumn {
    const Picture *picture;
    const uint8_t *shade;
    float depth, top; // its top is measured from the eye
    int u;
    int16_t first_row, end_row;
    int nearer;
    int transparency;           // of 256
    const uint8_t *blend_table; // the WAD's own, or NULL
} MaskedColumn;

// A thread's own state. The arrays have an element for each column of the strip.
typedef struct Strip {
    const View *view;
    int first_x, width;
    uint64_t open;                             // the columns that no solid wall has closed
    int top[STRIP_WIDTH], bottom[STRIP_WIDTH]; // the rows between these are not drawn yet
    float ray_x[STRIP_WIDTH], ray_y[STRIP_WIDTH];
    int last_occluder[STRIP_WIDTH], last_masked[STRIP_WIDTH];
    float last_depth; // of the farthest billboard that reaches into the strip
    Occluder *occluders;
    MaskedColumn *masked;
    int occluder_count, occluder_capacity, masked_count, masked_capacity;
    ShadedTexels cache;
    int undrawn_pixels;
    bool has_failed;          // to allocate
    char gap[2 * CACHE_LINE]; // so that two threads never write to one line
} Strip;

static inline uint8_t *strip_column(const Strip *strip, int i) {
    return strip->view->frame.pixels + (size_t)(strip->first_x + i) * (size_t)strip->view->frame.stride;
}

// A point as x to the camera's right and y in depth.
static inline Point to_view_space(const View *view, Point point) {
    double x = point.x - view->eye.x, y = point.y - view->eye.y;
    return (Point){x * view->forward.y - y * view->forward.x, x * view->forward.x + y * view->forward.y};
}

// The first of `count` pixels whose centre is not before `position`; `count` if there is none.
static inline int pixel_at(float position, int count) {
    return (int)(mx_min(mx_max(position, 0), (float)count) + 0.5f);
}

static inline int far_shade(const View *view, int light, int contrast) {
    int lit = mx_clamp_int(mx_clamp_int(light, 0, UINT8_MAX) + view->extra_light + contrast, 0, UINT8_MAX);
    return (FULL_LIGHT / LIGHT_STEP - lit / LIGHT_STEP) * SHADES_PER_STEP;
}

static inline int shade_at(int far, float inverse_depth) {
    return mx_clamp_int(far - (int)mx_min(inverse_depth * BRIGHTENING_DISTANCE, MAX_BRIGHTENING), 0, SHADE_COUNT - 1);
}

static inline Flat flat_of(const View *view, int index, bool is_ceiling) {
    const MxRetroSector *sector = &view->sectors[index];
    const Look *looks = view->level->internal->looks;
    Flat flat = is_ceiling
                    ? (Flat){sector->ceiling, sector->ceiling_texture, sector->light, sector->ceiling_offset, NULL}
                    : (Flat){sector->floor, sector->floor_texture, sector->light, sector->floor_offset, NULL};
    if (!looks) return flat;
    flat.look = &looks[index];
    // From beyond a false floor or ceiling, all light is that of the sector which gives the heights.
    if (view->eye_zone && flat.look->heights_line >= 0)
        index = view->level->lines[flat.look->heights_line].sides[0].sector;
    int source = is_ceiling ? looks[index].ceiling_light : looks[index].floor_light;
    if (source >= 0) flat.light = view->level->sectors[source].light;
    return flat;
}

// Sets the view's sectors, shades and zone for where the camera is, and makes the blend cube if it will be needed.
bool mxi_retro_prepare_looks(View *view);

// Draws the strip whose `view`, `first_x` and `width` are set.
void mxi_retro_draw_strip(Strip *strip);

// Draws what a segment that faces the camera shows in the strip's columns `first` up to `end`, and narrows them.
void mxi_retro_draw_segment(Strip *strip, const Segment *segment, int first, int end);

// Fills rows `from[i]` up to `to[i]` of those columns with a sector's floor or ceiling, which may be the sky.
void mxi_retro_draw_plane(Strip *strip, int first, int end, const int *from, const int *to, const Flat *flat);

// Lists the sprites that may be seen, from far to near.
bool mxi_retro_project_sprites(View *view, const MxRetroSprite *sprites, int count);

// Draws the strip's sprites and see-through textures, once its walls are done.
void mxi_retro_draw_billboards(Strip *strip);

#endif
