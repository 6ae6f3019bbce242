// What a level is drawn with: a palette, its shades, and wall textures, flats and sprites of palette indices.
#ifndef MANX_RETRO_ART_H
#define MANX_RETRO_ART_H

#include <manx/math/color.h>
#include <manx/retro/wad.h>

MX_BEGIN_DECLS

#define MX_RETRO_PALETTE_SIZE 256
#define MX_RETRO_MAX_PICTURE_SIZE 4096            // either way
#define MX_RETRO_MAX_ART_SIZE ((size_t)192 << 20) // bytes of all the pictures together, about one a texel

typedef struct MxRetroArt MxRetroArt;

// Each kind has its own names. A wall may name a flat, and a floor a texture, if its own kind has none of that name.
typedef enum MxRetroPictureKind {
    MX_RETRO_PICTURE_KIND_TEXTURE,
    MX_RETRO_PICTURE_KIND_FLAT,
    // Named as in a WAD: four letters, a frame letter and a rotation, as in "GUYSA1". Rotation 1 faces the viewer, 3
    // faces the viewer's left and 0 stands for all eight. A second frame and rotation ("GUYSA2A8") use it mirrored.
    MX_RETRO_PICTURE_KIND_SPRITE,
} MxRetroPictureKind;

typedef struct MxRetroPicture {
    int width, height;
    int origin_x, origin_y;     // for a sprite, the point that is at its position, from the top left
    const uint8_t *pixels;      // column after column
    float density_x, density_y; // texels to a map unit: 1, unless it is a high-resolution replacement
} MxRetroPicture;

// Art with no pictures. `palette` has MX_RETRO_PALETTE_SIZE colours; NULL gives a general one. NULL on failure.
MX_API MxRetroArt *mx_retro_art_create(const MxColor *palette);

// All the art in a WAD, with its animations, switches and colour maps. A damaged picture is left out with a
// warning, and a WAD with no palette gets the general one. NULL on failure.
MX_API MxRetroArt *mx_retro_art_load(const MxWad *wad);

// NULL is allowed.
MX_API void mx_retro_art_destroy(MxRetroArt *art);

// Adds or replaces a picture, from rows of straight-alpha colours. Each becomes the nearest in the palette, or a hole
// if it is less than half opaque. A sprite's origin is the middle of its bottom edge.
MX_API bool mx_retro_art_add_pixels(MxRetroArt *art, MxRetroPictureKind kind, const char *name, int width, int height,
                                    const MxColor *pixels);

// As mx_retro_art_add_pixels, from a PNG or other image file. A PNG's grAb chunk gives a sprite's origin.
MX_API bool mx_retro_art_add_file(MxRetroArt *art, MxRetroPictureKind kind, const char *name, const char *path);

// Makes the textures or flats that were added from `first` to `last` take turns, each for `seconds`.
MX_API bool mx_retro_art_add_animation(MxRetroArt *art, MxRetroPictureKind kind, const char *first, const char *last,
                                       float seconds);

// The picture of that name in any letter case, a sprite with one rotation ("GUYSA8"). It lasts as long as the art.
// NULL if there is none; does not set mx_error().
MX_API const MxRetroPicture *mx_retro_art_find(const MxRetroArt *art, MxRetroPictureKind kind, const char *name);

// The MX_RETRO_PALETTE_SIZE colours.
MX_API const MxColor *mx_retro_art_palette(const MxRetroArt *art);

MX_END_DECLS

#endif
