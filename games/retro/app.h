// Everything around the simulation: the files, the menus, and what is seen and heard.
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

// What has the input. All but the first are menus, over the level.
typedef enum Page {
    PAGE_PLAY,
    PAGE_TITLE,
    PAGE_PAUSE,
    PAGE_OPTIONS,
    PAGE_FALLEN,
    PAGE_CLEARED,
    PAGE_ENDING,
    PAGE_COUNT
} Page;

enum {
    FREEDOOM_PHASES = 2
};

// A game as it is at the start of a level, which is what is saved.
typedef struct Progress {
    const Chapter *chapter;
    float health;
    int charges;
    Tally tally; // of the levels before
} Progress;

typedef struct Summary {
    char string[128];
} Summary;

typedef struct App {
    MxGame *game;
    MxWad *wad;
    MxRetroArt *art;
    Play *play;
    View view;
    int undrawn_pixels;

    MxStorageContainer *storage;
    Progress progress;
    bool has_save;  // on the title page: `progress` is a saved game's
    bool is_saving; // a game that is started by --map is not saved

    Summary last_map;  // the tally of the explored map whose exit led here, or ""
    float since_watch; // seconds since the WAD's files were looked at

    Page page, page_under_options;
    float page_seconds;
    MxMenu *menu;
    MxOptionsScreen *options;
    const char *notice;              // of a save that could not be read or written
    char *freedoom[FREEDOOM_PHASES]; // paths, where they are installed
    const char **map_names;          // of the WAD, for the menu
    int map_name_capacity;
    int chosen_map;

    MxActionMap *actions;
    MxTouchControls *touch;
    bool is_trigger_blocked; // the click that closed a menu is still held
    MxRetroRenderer *renderer;
    MxRetroScreen *screen;
    MxSpriteBatch *batch;
    MxTexture weapon;
    MxSoundboard *sounds;
    MxSoundEffect wad_sounds[SOUND_COUNT]; // null where the WAD has none
    MxStatsOverlay stats;
} App;

// app.c

// The game's description, for an App that is zeroed.
MxGameDesc app_describe(App *app);

// levels.c. On failure these leave what was being played as it was.

bool app_check_arguments(MxGame *game, void *user);
bool app_follow_arguments(App *app);
bool app_open_wads(App *app, const char *const *paths, int count, const char *map, bool is_exploring);
bool app_open_temple(App *app, const char *map);

// False for NULL.
bool app_replace_play(App *app, Play *play);

// explorer.c

// Another map of the same WAD.
bool explorer_open_map(App *app, const char *map);

// After an exit: the next map, or the menu if there is none.
bool explorer_go_on(App *app);

// Reloads the map if the WAD has changed. One that cannot be loaded is no failure.
bool explorer_watch_files(App *app, float seconds);

Summary explorer_summary(const Play *play);

// campaign.c

// The progress of a new game that starts at a chapter.
Progress progress_at(const Chapter *chapter);

// Puts the first level behind the title page, with any saved game in `app->progress`.
bool campaign_show_title(App *app);

// Plays the level of `app->progress` from its start.
bool campaign_play(App *app);

// After a level is won: moves the progress on, saves it, and shows the tally or the ending.
bool campaign_finish_level(App *app);

// controls.c

// Makes the actions, the touch controls and the options screen.
bool controls_create(App *app);
Intent controls_read(App *app, float seconds);

// The radians that a pixel of mouse movement turns the player.
float controls_mouse_scale(const App *app);

// What to press for an action, as the player's keyboard labels it.
MxBindingName controls_key(const App *app, const char *action);

// menus.c

bool menus_create(App *app);
void menus_destroy(App *app);
bool menus_show(App *app, Page page);

// Returns whether this same update should go on to move the player.
bool menus_update(App *app, MxRect screen, float seconds);

// In a batch that has begun, as are the next four.
void menus_draw(const App *app, MxRect screen);

// hud.c and map_view.c

void hud_draw(const App *app, MxRect screen);
void hud_draw_label(MxSpriteBatch *batch, const char *text, MxRect box, unsigned align, MxColor color, int scale);
void hud_draw_controls(const App *app, MxRect box, int scale);
void map_view_draw(MxSpriteBatch *batch, const Play *play, MxRect screen, bool turns);

// The colour of the first of some MxRetroKey bits.
MxColor hud_key_color(unsigned keys);

// snapshot.c

bool app_snapshot(MxGame *game, MxSnapshot *snapshot, void *user);

// sounds.c

bool sounds_load(App *app, MxContentManager *content);

// Takes the sounds that `app->wad` has, in place of the game's own.
void sounds_follow_wad(App *app);

void sounds_play(const App *app);

// Plays the music of the level or its boss, and starts the sounds that have been asked for.
bool sounds_update(const App *app);

#endif
