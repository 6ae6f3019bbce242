// Everything around the simulation: the files, the title menu, and what is seen and heard.
#ifndef RETRO_APP_H
#define RETRO_APP_H

#include "play.h"

#include <manx/manx.h>
#include <manx/sound.h>
#include <manx/ui.h>

typedef enum View {
    VIEW_FIRST_PERSON,
    VIEW_FIXED_MAP,
    VIEW_TURNING_MAP,
    VIEW_COUNT
} View;

enum {
    FREEDOOM_PHASES = 2
};

typedef struct App {
    MxWad *wad;
    MxRetroArt *art;
    Play *play;
    View view;
    int undrawn_pixels;

    MxMenu *menu;
    bool is_in_menu, has_begun;
    char *freedoom[FREEDOOM_PHASES]; // paths, where they are installed
    const char **map_names;          // of the WAD, for the menu
    int chosen_map;

    MxActionMap *actions;
    MxTouchControls *touch;
    MxRetroRenderer *renderer;
    MxRetroScreen *screen;
    MxSpriteBatch *batch;
    MxTexture weapon;
    MxSoundboard *sounds;
    MxStatsOverlay stats;
} App;

// main.c. On failure these leave what was being played as it was.
bool app_open_wads(App *app, MxGame *game, const char *const *paths, int count, const char *map, bool is_exploring);
bool app_open_temple(App *app, MxGame *game, const char *map);
bool app_open_map(App *app, MxGame *game, const char *map);

// controls.c
MxActionMap *controls_create(MxGame *game);
MxTouchControls *controls_create_touch(MxGame *game, const MxActionMap *actions);
Intent controls_read(const MxActionMap *actions, float seconds);

// title.c
bool title_create(App *app);
void title_destroy(App *app);
bool title_show(App *app);
bool title_update(App *app, MxGame *game, MxRect screen, float seconds);
void title_draw(const App *app, MxRect screen);

// hud.c and map_view.c, in a batch that has begun.
void hud_draw(const App *app, MxRect screen);
void hud_draw_label(MxSpriteBatch *batch, const char *text, MxRect box, unsigned align, MxColor color, int scale);
void map_view_draw(MxSpriteBatch *batch, const Play *play, MxRect screen, bool turns);

// The colour of the first of some MxRetroKey bits.
MxColor hud_key_color(unsigned keys);

// sounds.c
bool sounds_load(App *app, MxContentManager *content);
void sounds_play(const App *app);

#endif
