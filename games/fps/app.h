// Ringfall as a whole: what it owns, and the screens that it moves between.
#ifndef FPS_APP_H
#define FPS_APP_H

#include <manx/game.h>
#include <manx/ui.h>

#include "saves.h"
#include "view/hud.h"
#include "view/lessons.h"
#include "view/renderer.h"
#include "view/sounds.h"

typedef enum Page {
    PAGE_TITLE,
    PAGE_OPTIONS,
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

    // The options screen loads and saves these, beside its own.
    MxOptionsScreen *options;
    float field_of_view; // degrees, from top to bottom
    int graphics;        // a row of the choice in options.c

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
    Lessons lessons;
    MxSoundboard *sounds;
    float time; // seconds that the world has been on screen

    // The menu of the top screen. The options have none of their own.
    Page page;
    MxMenu *menu;
    int selections[PAGE_COUNT];
    int difficulty; // of the next new game
    bool has_skipped_ending;
    char details[3][32];
    const char *notice; // of a save that could not be read or written
    MxTexture logo;
} App;

// The game's description, for an App that is zeroed.
MxGameDesc app_desc(App *app);

bool app_play_music(App *app, const char *name);

bool options_create(App *app);
MxSceneQuality options_quality(const App *app);

// Each of these replaces the world and all the screens. A failure ends the game.
void play_show_title(App *app);
void play_new_game(App *app);
void play_level(App *app); // the one in app->progress, from its start

// The world and the HUD, under any menu.
void play_draw(App *app);

// Whether the world has the input, with no menu over it.
bool play_is_active(const App *app);

// Advances the world, with what is seen and heard of it.
void play_step(App *app, Command command, float seconds);

// Pauses, if the game is in play.
void play_pause(App *app);

MxScreen menu_screen(App *app, Page page);

// Fits the menus to a new screen size.
bool menu_fit(App *app);

// While the ending is showing, it takes the place of the last menu.
bool ending_is_showing(const App *app);
void ending_update(App *app);
void ending_draw(const App *app);

#endif
