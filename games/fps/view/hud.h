// Health, ammunition, crosshair, messages and the minimap, laid out from the viewport.
#ifndef FPS_VIEW_HUD_H
#define FPS_VIEW_HUD_H

#include <manx/graphics.h>

#include "feedback.h"

#define HUD_ACCENT ((MxColor){110, 225, 255, 255})
#define HUD_WARNING ((MxColor){255, 80, 60, 255})
#define HUD_TEXT ((MxColor){235, 244, 250, 255})
#define HUD_PANEL ((MxColor){4, 9, 15, 165})

typedef struct Hud {
    MxRect screen;
    float unit;              // pixels
    MxContentManager *fonts; // the sizes for this screen, so that resizing does not pile them up
    MxSpriteFont small_font, medium_font, large_font;
    MxTexture icons, minimap;
} Hud;

// Loads the HUD for a screen, at `zoom` times its usual size. Call it again when the size changes.
bool hud_fit(Hud *hud, MxContentManager *content, MxRect screen, float zoom);

// Has the shaders ready that a fitted HUD is drawn with.
bool hud_prepare(const Hud *hud, MxSpriteBatch *batch);

// The game's typeface at a size, with the built-in font behind it, until the next hud_fit. A null handle on failure.
MxSpriteFont hud_load_font(const Hud *hud, float pixel_size);

// Draws the map into hud->minimap. It leaves the viewport on the whole back buffer.
void minimap_render(const Hud *hud, MxSpriteBatch *batch, const World *world, const Player *player);

// `prompt` may be empty. Text keeps out of `taken`, where a phone has its buttons.
void hud_draw(const Hud *hud, MxSpriteBatch *batch, const World *world, const Feedback *feedback, const char *prompt,
              MxRect taken);

// The level's title and goal, in a batch that has begun.
void hud_draw_objective(const Hud *hud, MxSpriteBatch *batch, const Level *level, float opacity, MxRect taken);

#endif
