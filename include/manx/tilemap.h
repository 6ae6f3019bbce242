// All of the tilemap headers.
#ifndef MANX_TILEMAP_H
#define MANX_TILEMAP_H

#include <manx/tilemap/collision.h>
#include <manx/tilemap/layer.h>
#include <manx/tilemap/map.h>
#include <manx/tilemap/map_asset.h>
#include <manx/tilemap/object.h>
#include <manx/tilemap/property.h>
#include <manx/tilemap/renderer.h>
#include <manx/tilemap/tileset.h>
#include <manx/tilemap/world.h>

#endif
