// The sprites kit: sheets and atlases from Aseprite, TexturePacker, GIF and loose images; animation; and 2D lights.
#ifndef MANX_SPRITES_H
#define MANX_SPRITES_H

#include <manx/sprites/animator.h>
#include <manx/sprites/draw.h>
#include <manx/sprites/lighting.h>
#include <manx/sprites/sheet.h>
#include <manx/sprites/sheet_asset.h>

#endif
