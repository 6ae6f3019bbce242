// Ringfall as a whole: what it owns, and the screens that it moves between.
#ifndef FPS_APP_H
#define FPS_APP_H

#include <manx/game.h>
#include <manx/ui.h>

#include "saves.h"
#include "view/hud.h"
#include "view/renderer.h"
#include "view/sounds.h"

typedef enum Page {
    PAGE_TITLE,
    PAGE_OPTIONS,
    PAGE_CONTROLS,
    PAGE_PAUSE,
    PAGE_DEATH,
    PAGE_COMPLETE,
    PAGE_VICTORY,
    PAGE_COUNT,
} Page;

typedef struct App {
    MxGame *game;
    MxActionMap *actions;
    MxTouchControls *touch;
    MxStorageContainer *storage;
    MxScreenStack *screens;
    MxSpriteBatch *batch;
    MxStatsOverlay overlay;
    Settings settings;

    // The game in play. On the title screen the world is only a backdrop.
    char *own_level; // the path of a level given on the command line, which starts a game that is not saved
    Progress progress;
    World *world;
    bool is_backdrop;
    bool is_trigger_blocked; // the click that closed a menu is still held

    Renderer renderer;
    Scenery *scenery;
    Feedback feedback;
    Hud hud;
    MxSoundboard *sounds;
    float time; // seconds that the world has been on screen

    // The menu of the top screen.
    Page page;
    MxMenu *menu;
    int selections[PAGE_COUNT];
    char details[2][32];
    const char *notice; // of a save that could not be read or written
    MxTexture logo;
} App;

// The game's description, for an App that is zeroed.
MxGameDesc app_desc(App *app);

void app_apply_settings(App *app);
bool app_play_music(App *app, const char *name);

// Each of these replaces the world and all the screens. A failure ends the game.
void play_show_title(App *app);
void play_new_game(App *app);
void play_level(App *app); // the one in app->progress, from its start

// The world and the HUD, under any menu.
void play_draw(App *app);

// Pauses, if the game is in play.
void play_pause(App *app);

MxScreen menu_screen(App *app, Page page);

// Remakes the open menu, if there is one, for a new screen size.
void menu_fit(App *app);

#endif
