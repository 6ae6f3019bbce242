// Draws characters and tall scenery in the order of their feet, and a whole world that way.
#ifndef MANX_RPG_SCENE_H
#define MANX_RPG_SCENE_H

#include <manx/rpg/world.h>
#include <manx/tilemap/renderer.h>

MX_BEGIN_DECLS

typedef struct MxRpgScene MxRpgScene;

// A scene, with the image of every sheet in `data` loaded through `content`. Either may be NULL for a scene that only
// sorts. NULL on failure.
MX_API MxRpgScene *mx_rpg_scene_create(MxContentManager *content, const MxRpgData *data);

// NULL is allowed.
MX_API void mx_rpg_scene_destroy(MxRpgScene *scene);

// The sprite of an animator's frame, with its feet at `position`. False if it has no sheet of the scene's data.
MX_API bool mx_rpg_scene_sprite(const MxRpgScene *scene, const MxSpriteAnimator *animator, MxVec2 position,
                                MxTileSprite *sprite);

// Add a sprite, or those of a layer that are in view. Memory is kept from frame to frame.
MX_API bool mx_rpg_scene_add(MxRpgScene *scene, const MxTileSprite *sprite);
MX_API void mx_rpg_scene_add_layer(MxRpgScene *scene, MxTilemapRenderer *renderer, const MxTileLayer *layer,
                                   const MxTilemapView *view);

// Sorts by `foot`, keeping equals in the order added, and empties the scene. The sprites last until the next add.
MX_API const MxTileSprite *mx_rpg_scene_take_sorted(MxRpgScene *scene, int *count);

// Draws those sprites into a batch that has begun.
MX_API void mx_rpg_scene_draw(MxRpgScene *scene, MxSpriteBatch *batch);

// Draws a world's map into a batch from mx_tilemap_begin. Its entities and the sprites added beforehand are sorted with
// its object layers and with the tile layers whose `sorted` property is true; tile layers above the last of those
// cover everyone. False if the map's images cannot be loaded.
MX_API bool mx_rpg_scene_draw_world(MxRpgScene *scene, MxSpriteBatch *batch, MxRpgWorld *world,
                                    const MxTilemapView *view);

MX_END_DECLS

#endif
