// Sprite sheets through the content manager.
#ifndef MANX_SPRITES_SHEET_ASSET_H
#define MANX_SPRITES_SHEET_ASSET_H

#include <manx/content/asset_type.h>
#include <manx/sprites/sheet.h>

MX_BEGIN_DECLS

// An asset whose pointer is an MxSpriteSheet, from .aseprite, .ase, .json or .gif. Its options are
// MxSpriteSheetOptions. With no device, its frames have no textures. After a hot reload animators go on with the new
// clips; a frame or slice that was looked up earlier stays valid, but is not updated.
MX_API extern const MxAssetType MX_ASSET_SPRITE_SHEET;

// Loads a sheet, which the manager owns. NULL on failure.
MX_API const MxSpriteSheet *mx_content_load_sprite_sheet(MxContentManager *content, const char *name);

// The same, for one layer or group of an Aseprite file.
MX_API const MxSpriteSheet *mx_content_load_sprite_layer(MxContentManager *content, const char *name,
                                                         const char *layer);

// Packs the images in a folder as mx_sprite_sheet_pack does, and uploads them if the manager has a device. The caller
// owns the sheet. NULL on failure, as when the folder has no images.
MX_API MxSpriteSheet *mx_sprite_sheet_pack_folder(MxContentManager *content, const char *folder);

MX_END_DECLS

#endif
