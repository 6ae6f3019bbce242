// Ringfall as a whole: what it owns, and the screens that it moves between.
#ifndef FPS_APP_H
#define FPS_APP_H

#include <manx/game.h>
#include <manx/ui.h>

#include "match/match.h"
#include "match/seats.h"
#include "saves.h"
#include "view/hud.h"
#include "view/lessons.h"
#include "view/renderer.h"
#include "view/sounds.h"
#include "worlds.h"

enum {
    MENU_MAX_ITEMS = 6,
    USUAL_INPUT_DELAY = 2 // steps
};

typedef enum Page {
    PAGE_TITLE,
    PAGE_OPTIONS,
    PAGE_PAUSE,
    PAGE_DEATH,
    PAGE_COMPLETE,
    PAGE_VICTORY,
    PAGE_DEATHMATCH, // this and the rest are in match/lobby.c
    PAGE_JOIN,
    PAGE_LOBBY,
    PAGE_MATCH_PAUSE,
    PAGE_COUNT,
} Page;

// What the deathmatch's menus hold.
typedef struct Setup {
    int players, bots; // rows of their choices
    char address[64], line[72], failure[256];
} Setup;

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
    char *own_level;     // the path of a level given on the command line, which starts a game that is not saved
    bool uses_own_level; // until the title is shown
    Progress progress;
    Worlds worlds;
    World *world;
    bool is_backdrop;
    bool is_trigger_blocked; // the click that closed a menu is still held

    // A deathmatch.
    MatchPlan plan; // the command line's, until that match is left
    Match match;
    Setup setup;
    Seats seats;
    int first_pad;       // see seats_first_pad
    double lobby_opened; // by the real clock

    Renderer renderer;
    Scenery *scenery;
    Feedback feedback[WORLD_MAX_PLAYERS]; // for each view
    Hud hud, split_hud;                   // the second is the size of one view of a deathmatch
    Lessons lessons;
    MxSoundboard *sounds;
    float time; // seconds that the world has been on screen

    // The menu of the top screen. The options have none of their own.
    Page page;
    MxMenu *menu;
    MxMenu *match_button; // above the title's menu
    int selections[PAGE_COUNT];
    int difficulty; // of the next new game
    bool has_skipped_ending;
    char details[3][32];
    const char *notice; // of a save that could not be read or written
    MxTexture logo;
} App;

// The game's description, for an App that is zeroed.
MxGameDesc app_desc(App *app);

// Saves or restores the game.
bool app_snapshot(MxGame *game, MxSnapshot *snapshot, void *user);

bool app_play_music(App *app, const char *name);

extern const char FLAGS_HELP[];
bool flags_read(App *app);

bool options_create(App *app);
MxSceneQuality options_quality(const App *app);

// Each of these replaces the world and all the screens. A failure ends the game.
void play_show_title(App *app);
void play_new_game(App *app);
void play_level(App *app); // the one in app->progress, from its start

// Replaces the world. Playing the same level again keeps its baked scenery.
bool play_open(App *app, const char *level, WorldKey key);
bool play_level_music(App *app);

// Does the slow work that drawing the world needs, if it has not been done.
bool play_prepare(App *app);

// The world and the HUD, under any menu.
void play_draw(App *app);

// Whether the world has the input, with no menu over it.
bool play_is_active(const App *app);

// Advances the world, with what is seen and heard of it.
void play_step(App *app, Command command, float seconds);

// Pauses, if the game is in play.
void play_pause(App *app);

// Each of these is false on failure. A match over a network waits in the lobby, which gathers its players every Update.
bool deathmatch_open(App *app, MatchPlan plan);
bool deathmatch_open_from_flags(App *app);
bool deathmatch_gather(App *app);

// Saves the recording. A headless game first waits until nothing in its world rests on a guess.
bool deathmatch_finish(App *app);

// As their namesakes for play. There is a command for each view.
void deathmatch_step(App *app, const Command *commands, float seconds);
void deathmatch_draw(App *app);
bool deathmatch_is_active(const App *app);

int deathmatch_view_count(const App *app);
void deathmatch_write_state(const App *app, MxJsonWriter *json);

// The page's items, and how many they are.
int lobby_items(App *app, MxMenuItem items[MENU_MAX_ITEMS]);

// Whether the page's menu is to have this Update's input.
bool lobby_update(App *app, float seconds);

// Acts on an item, or with 0 goes back.
void lobby_choose(App *app, int id);

MxScreen menu_screen(App *app, Page page);
void menu_show(App *app, Page page);

// Changes the page and its menu, and leaves the screens alone.
bool menu_replace(App *app, Page page, bool has_menu);

// Fits the menus to a new screen size.
bool menu_fit(App *app);

// While the ending is showing, it takes the place of the last menu.
bool ending_is_showing(const App *app);
void ending_update(App *app);
void ending_draw(const App *app);

#endif
