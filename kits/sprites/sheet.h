// A sheet's insides, and how its readers fill one. Those that fail set mx_error(), beginning with the sheet's id.
#ifndef MANX_KITS_SPRITES_SHEET_H
#define MANX_KITS_SPRITES_SHEET_H

#include <manx/core/arena.h>
#include <manx/sprites/sheet.h>

#define DEFAULT_FRAME_SECONDS 0.1f

typedef struct Page {
    MxImage image;
    const char *file;
    MxTexture own_texture;
} Page;

// A trimmed frame that waits to be packed, with a border of one pixel.
typedef struct Cutout {
    MxColor *pixels;
    uint32_t hash;
    MxRect place; // with the border
    int page;
} Cutout;

typedef struct MxSpriteSheetStorage {
    MxArena arena;
    MxSpriteFrame *frames;
    MxSpriteClip *clips;
    MxSpriteSlice *slices;
    Page *pages;
    Cutout *cutouts;
    int frame_capacity, clip_capacity, slice_capacity, page_capacity, cutout_capacity;
    int page_count, cutout_count;
    int64_t pixel_count, step_count;
    MxSpriteSheet *earlier; // what hot reload has replaced, which animators may still point into
} Storage;

// Aseprite's numbers.
typedef enum ClipDirection {
    CLIP_FORWARD,
    CLIP_REVERSE,
    CLIP_PING_PONG,
    CLIP_PING_PONG_REVERSE,
} ClipDirection;

typedef struct ClipRange {
    int from, to;
    ClipDirection direction;
    int passes; // 0 for no end
} ClipRange;

// sheet.c

MxSpriteSheet *mxi_sheet_create(const char *name);
bool mxi_sheet_fail(const MxSpriteSheet *sheet, const char *format, ...) MX_PRINTF(2, 3);

// Each gives a new entry, which lasts until the next is added; NULL on failure.
MxSpriteFrame *mxi_sheet_add_frame(MxSpriteSheet *sheet, MxText name);
MxSpriteSlice *mxi_sheet_add_slice(MxSpriteSheet *sheet, const char *name);
Page *mxi_sheet_add_page(MxSpriteSheet *sheet);

// Gives the frames the pivot of the first slice that has one.
void mxi_sheet_take_origins_from_slices(MxSpriteSheet *sheet);

// Packs what waits and adds the clip of all frames. Unless `is_read` and that succeeds, it destroys the sheet.
MxSpriteSheet *mxi_sheet_finish(MxSpriteSheet *sheet, bool is_read, int passes);

// A name without the extension of an image, if it has one.
MxText mxi_without_image_extension(MxText name);

// clips.c. The frames must have been added first.

// A clip whose frames the caller writes, and then times with mxi_sheet_time_clip.
MxSpriteClip *mxi_sheet_add_clip(MxSpriteSheet *sheet, MxText name, int64_t count, int **frames);
bool mxi_sheet_time_clip(MxSpriteSheet *sheet, MxSpriteClip *clip);

MxSpriteClip *mxi_sheet_add_range(MxSpriteSheet *sheet, MxText name, ClipRange range);

// Makes a clip of each set of frames whose names differ only in a number at the end.
bool mxi_sheet_add_numbered_clips(MxSpriteSheet *sheet);

// atlas.c

// Checks that frames of this size are within the limits, and counts them against those.
bool mxi_sheet_reserve_pixels(MxSpriteSheet *sheet, int width, int height, int frame_count);

// Adds a frame from reserved pixels, which it copies.
MxSpriteFrame *mxi_sheet_add_picture(MxSpriteSheet *sheet, MxText name, const MxColor *pixels, int width, int height);

// Reserves and adds an image of any format.
MxSpriteFrame *mxi_sheet_add_image(MxSpriteSheet *sheet, MxText name, const MxImage *image);

bool mxi_sheet_pack(MxSpriteSheet *sheet);

// The readers

bool mxi_is_aseprite(MxBytes file);
bool mxi_read_aseprite(MxSpriteSheet *sheet, MxBytes file, MxText layer);
bool mxi_read_atlas_json(MxSpriteSheet *sheet, MxBytes file);

#endif
