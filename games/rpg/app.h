// The program around the adventure: its screens, pictures and sounds.
#ifndef RPG_APP_H
#define RPG_APP_H

#include "adventure.h"

#include <manx/sound.h>
#include <manx/ui.h>

// Menus are laid out on a page of the smallest screen's size, in the middle of the real one.
enum {
    SCREEN_WIDTH = 400,
    SCREEN_HEIGHT = 240,
    LINE_HEIGHT = 12,
    ICON_SIZE = 16,
    SAVE_SLOTS = 3,
    AUTOMATIC_SLOT = SAVE_SLOTS,
    NO_SLOT = -1,
    MAX_MENU_ROWS = 32
};

// The art's palette.
#define COLOR_INK mx_color_from_rgb(0x1F, 0x1A, 0x2E)
#define COLOR_SLATE mx_color_from_rgb(0x48, 0x4B, 0x6C)
#define COLOR_STONE mx_color_from_rgb(0x6B, 0x73, 0x90)
#define COLOR_MIST mx_color_from_rgb(0x9A, 0xA5, 0xB8)
#define COLOR_PAPER mx_color_from_rgb(0xFB, 0xF6, 0xE9)
#define COLOR_AMBER mx_color_from_rgb(0xF5, 0xA7, 0x42)
#define COLOR_YELLOW mx_color_from_rgb(0xFD, 0xE2, 0x7A)
#define COLOR_RED mx_color_from_rgb(0xB8, 0x3C, 0x48)

typedef struct App {
    MxGame *game;
    Adventure adventure;
    MxActionMap *actions;
    MxScreenStack *screens;
    MxStorageContainer *saves;
    MxOptionsScreen *options;
    MxTouchControls *touch;
    char saved_map[MX_RPG_NAME_SIZE]; // arriving in any other saves the game

    MxVirtualResolution *resolution;
    MxSpriteBatch *batch;
    MxRpgScene *scene;
    MxTexture icons, glow;
    MxUiTheme theme;
    MxStatsOverlay overlay;
    MxRect screen; // the whole picture, measured from the page's corner as all drawing is
    int clear_top; // text above this would be under the touch shortcuts
    MxVec2 glance; // from the hero to where the camera looks
    double clock;  // seconds, for what moves on every screen

    MxSoundboard *sounds;

    // Of the top screen.
    MxMenu *menu;
    MxNavigator navigator;
    int cursor;
    bool is_saving, is_selling;
    const MxItem *row_items[MAX_MENU_ROWS];
    char row_texts[MAX_MENU_ROWS][MX_RPG_NAME_SIZE];
    char message[MX_RPG_NAME_SIZE];
} App;

// app.c

MxGameDesc app_describe(App *app);

// Ends the program with mx_error() unless `ok`, which it returns.
bool app_require(App *app, bool ok);

// An area of the page in the back buffer's pixels, as the mouse is, and the pixels to one of the page's.
MxRect app_to_back_buffer(const App *app, MxRect area, int *scale);

// Gives the menu these rows; and runs it for one update, with its sounds.
void app_show_menu(App *app, const MxMenuItem *items, int count);
MxMenuEvent app_run_menu(App *app, MxRect area, MxGameTime time);

// The screens: play.c, menus.c, journal.c and shop.c

MxScreen play_screen(App *app);
MxScreen title_screen(App *app);
MxScreen pause_screen(App *app);
MxScreen defeat_screen(App *app);
MxScreen ending_screen(App *app);
MxScreen bag_screen(App *app);
MxScreen quest_screen(App *app);
MxScreen shop_screen(App *app);

// saves.c

MxOptionsScreen *settings_create(App *app);

// As mx_storage_container_load.
MxSaveData *slot_read(const App *app, int slot, MxSaveStatus *status);

// The slot that was saved last, or NO_SLOT.
int slot_latest(const App *app);

// These log why they fail.
bool slot_save(App *app, int slot);
bool slot_load(App *app, int slot);

// snapshot.c

bool app_snapshot(MxGame *game, MxSnapshot *snapshot, void *user);

// sounds.c

bool sounds_load(App *app);
void sounds_play(App *app, const char *name);

// Plays the adventure's cues, and the music of its map or its boss.
void sounds_update(App *app);

// view.c

// Draws the world around a point of it. It ends the batch that is open for the screens, and begins it again.
void view_draw(App *app, MxVec2 focus);
void view_begin_screen(App *app);

// hud.c

void hud_draw(App *app);
void hud_text(App *app, const char *text, MxRect box, unsigned align, MxColor color);
void hud_heading(App *app, const char *text, int y, float scale);
void hud_icon(App *app, int icon, int x, int y);
void hud_panel(App *app, MxRect bounds);
void hud_dim(App *app, float amount);
void hud_status(App *app);

// The key that an action has, as the player's keyboard labels it.
MxBindingName hud_key(const App *app, const char *action);

#endif
