// A sprite sheet: its frames, the clips that play them, and its slices. Only uploading needs a graphics device.
#ifndef MANX_SPRITES_SHEET_H
#define MANX_SPRITES_SHEET_H

#include <manx/content/image.h>
#include <manx/math/vec2.h>

MX_BEGIN_DECLS

// Limits. A file beyond one is refused.
#define MX_SPRITE_SHEET_MAX_SIDE 8192        // of a frame, in pixels
#define MX_SPRITE_SHEET_MAX_PIXELS (1 << 27) // in all the frames that are packed, before trimming
#define MX_SPRITE_SHEET_MAX_FRAMES 16384     // and as many clips, and as many slices
#define MX_SPRITE_SHEET_MAX_STEPS (1 << 20)  // in all clips, with their repeats
#define MX_SPRITE_SHEET_MAX_LAYERS 1024      // in an Aseprite file, and as many tilesets

// One picture. Its transparent margins may have been trimmed, and it may lie turned in its texture.
typedef struct MxSpriteFrame {
    const char *name;  // its file's, with no image extension; "" if it has none
    MxTexture texture; // null until the sheet is on a device
    int page;          // which of the sheet's images holds it
    MxRect source;     // in the texture; empty if nothing shows
    bool is_rotated;   // it lies a quarter turn clockwise there
    MxPoint offset;    // of what was kept, from the frame's top left
    int width, height; // before trimming
    MxVec2 origin;     // its pivot, in pixels from its top left
    float duration;    // seconds
} MxSpriteFrame;

// A run of frames. A game may fill in its own.
typedef struct MxSpriteClip {
    const char *name;
    int facing;        // for the RPG kit: an MxFacing, or -1 for any
    const int *frames; // indices; in a grid they go across and then down, from 0
    int frame_count;
    float frames_per_second;
    bool once, flip;        // the RPG kit passes `flip` on to the animator
    const float *durations; // seconds for each of `frames`, in place of the rate; or NULL
    const char *text;       // a tag's user data; may be NULL
} MxSpriteClip;

// A named rectangle, such as a hit box or a nine-slice. One that moves has an entry for each change.
typedef struct MxSpriteSlice {
    const char *name, *text; // `text` is its user data, or ""
    int frame;               // from which this entry holds
    MxRect bounds;           // in the frame; empty while it is hidden
    MxRect center;           // of a nine-slice, from the top left of `bounds`; otherwise empty
    bool has_pivot;
    MxPoint pivot; // from the top left of `bounds`
} MxSpriteSlice;

typedef struct MxRpgRecord MxRpgRecord;

// The sheet owns all that it points to.
typedef struct MxSpriteSheet {
    const char *id;                // the name that it was loaded by
    const char *image;             // for the RPG kit, a content name; otherwise ""
    int frame_width, frame_height; // of the first frame
    MxVec2 origin;                 // likewise
    const MxSpriteClip *clips;     // the last, whose name is "", has every frame
    int clip_count;
    const MxRpgRecord *record; // of one of the RPG kit's sheets, which have none of what follows; otherwise NULL

    const MxSpriteFrame *frames;
    int frame_count;
    const MxSpriteSlice *slices;
    int slice_count;
    struct MxSpriteSheetStorage *storage;
} MxSpriteSheet;

typedef struct MxSpriteSheetOptions {
    char layer[64]; // of an Aseprite file: only the layers or groups with this name, even if hidden. "": all that show
} MxSpriteSheetOptions;

// Reads an Aseprite file, a GIF, or the JSON of Aseprite or TexturePacker, whatever the extension. `name` is for
// errors, and `options` may be NULL. NULL on failure.
MX_API MxSpriteSheet *mx_sprite_sheet_decode(MxBytes file, const char *name, const MxSpriteSheetOptions *options);

// Trims images and packs them into an atlas, a frame each, in order. Those with names such as "walk_1" and "walk_2"
// also make the clip "walk". The images and names are copied. NULL on failure.
MX_API MxSpriteSheet *mx_sprite_sheet_pack(const MxImage *images, const char *const *names, int count);

// A sheet of the whole cells of a texture, which stays the caller's. NULL on failure.
MX_API MxSpriteSheet *mx_sprite_sheet_create_grid(MxTexture texture, int frame_width, int frame_height);

// Releases a sheet from one of those three, and the textures that it has made. NULL is allowed.
MX_API void mx_sprite_sheet_destroy(MxSpriteSheet *sheet);

// The images that hold the frames. A page has its pixels, in straight alpha, until it is uploaded. One from JSON has
// the name of its file, and has pixels only if the content manager read it. The getters give NULL for what it lacks.
MX_API int mx_sprite_sheet_page_count(const MxSpriteSheet *sheet);
MX_API const MxImage *mx_sprite_sheet_page_image(const MxSpriteSheet *sheet, int page);
MX_API const char *mx_sprite_sheet_page_file(const MxSpriteSheet *sheet, int page);

// Makes a texture of each page that has pixels.
MX_API bool mx_sprite_sheet_upload(MxSpriteSheet *sheet, MxDevice *device);

// Gives a page's frames a texture, which stays the caller's. Fails if one of them lies outside it.
MX_API bool mx_sprite_sheet_set_texture(MxSpriteSheet *sheet, int page, MxTexture texture);

// The first with this name, in any letter case; a frame's may have its extension. NULL if there is none, and
// mx_error() then gives the name.
MX_API const MxSpriteFrame *mx_sprite_sheet_find_frame(const MxSpriteSheet *sheet, const char *name);
MX_API const MxSpriteClip *mx_sprite_sheet_find_clip(const MxSpriteSheet *sheet, const char *name);
MX_API const MxSpriteSlice *mx_sprite_sheet_find_slice(const MxSpriteSheet *sheet, const char *name);

// A slice as it is in a frame. NULL, with no error, if it is hidden there or there is none.
MX_API const MxSpriteSlice *mx_sprite_sheet_slice_at(const MxSpriteSheet *sheet, const char *name, int frame);

MX_END_DECLS

#endif
