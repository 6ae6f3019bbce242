// A picture of all directions, which a scene shows behind everything and takes its light and reflections from.
#ifndef MANX_SCENE_SKY_H
#define MANX_SCENE_SKY_H

#include <manx/content/content_manager.h>
#include <manx/content/image.h>
#include <manx/scene/environment.h>

MX_BEGIN_DECLS

// A sky from a panorama (2:1, with +X in its middle), a cross (4:3 or 3:4) or a cube. Floating-point pixels are linear
// light, and any others sRGB. A cube's +Z face, the middle of a cross, is seen when looking along -Z. NULL on failure.
MX_API MxSky *mx_sky_create(MxDevice *device, const MxImage *image);

// The same from six square images of one size, in the order of MxCubeMapFace: right, left, top, bottom, front, back.
MX_API MxSky *mx_sky_create_from_faces(MxDevice *device, const MxImage faces[6]);

// Destroys a sky from either of those. NULL is allowed.
MX_API void mx_sky_destroy(MxSky *sky);

// MxAsset.pointer is an MxSky.
MX_API extern const MxAssetType MX_ASSET_SKY;

// A sky from a Radiance .hdr file or any image, which the manager owns. For six files, name the first: its name ends in
// "px", "posx" or "right", and the others' in "nx", "py", "ny", "pz" and "nz"; "negx", "posy" and so on; or "left",
// "top", "bottom", "front" and "back". NULL on failure.
MX_API MxSky *mx_content_load_sky(MxContentManager *content, const char *name);

// Decodes a Radiance .hdr file to HALF_VECTOR4, within an image's limits. Release it with mx_image_free.
MX_API bool mx_sky_decode_hdr(MxBytes file, const char *name, MxImage *image);

MX_END_DECLS

#endif
