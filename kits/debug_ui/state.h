// The interface's insides. input.c gathers events between Updates. In an Update, the first call starts a frame, the
// controls act on that input and add commands to their windows, and the component finishes the frame. render.c draws
// the commands in any number of Draws. So all that the game can see depends on the input alone, and replays.
#ifndef MANX_KITS_DEBUG_UI_STATE_H
#define MANX_KITS_DEBUG_UI_STATE_H

#include <manx/core.h>
#include <manx/debug_ui.h>
#include <manx/graphics/draw_string.h>
#include <manx/graphics/shapes.h>

// In units.
enum {
    TEXT_HEIGHT = 12,
    ROW_HEIGHT = 16,
    TITLE_HEIGHT = 18,
    GAP = 3,
    MARGIN = 8, // the right one holds the scroll bar
    TEXT_INSET = 4
};

enum {
    TITLE_CAPACITY = 128,
    MAX_MEMORIES = 256,
    MAX_SCROLLERS = 64,
    WATCH_LENGTH = 120
};

#define PANEL_COLOR ((MxColor){20, 23, 30, 240})
#define TITLE_COLOR ((MxColor){44, 58, 88, 255})
#define WELL_COLOR ((MxColor){38, 43, 55, 255})
#define HOT_COLOR ((MxColor){58, 66, 86, 255})
#define BUTTON_COLOR ((MxColor){52, 60, 78, 255})
#define ACCENT_COLOR ((MxColor){52, 104, 178, 255})
#define BRIGHT_COLOR ((MxColor){120, 184, 255, 255})
#define TEXT_COLOR ((MxColor){228, 232, 240, 255})
#define FAINT_COLOR ((MxColor){140, 148, 164, 255})

typedef uint64_t Id; // never 0

typedef enum CommandKind {
    COMMAND_FILL,
    COMMAND_GRADIENT,
    COMMAND_LINE,
    COMMAND_ARROW_DOWN,
    COMMAND_ARROW_RIGHT,
    COMMAND_TEXT,
    COMMAND_IMAGE,
} CommandKind;

typedef struct Command {
    CommandKind kind;
    MxRectF rect; // a line runs from its corner, as far as its size
    union {
        MxColor color;
        MxCornerColors colors;
        MxTexture texture;
    };
    int text_start, text_size; // in the window's text
} Command;

typedef struct Window {
    Id id;
    char title[TITLE_CAPACITY];
    MxRect bounds;
    int chosen_height; // 0 to follow the contents
    int content_height, scroll;
    bool is_folded;
    bool is_shown; // by the last finished frame
    bool is_used;  // by the frame that is being built

    int top; // of the current row, from the top of the contents
    int columns, column, row_height;
    Command *commands;
    int command_count, command_capacity;
    char *text;
    int text_size, text_capacity;
} Window;

// A character, or a key.
typedef struct Keystroke {
    uint32_t character;
    MxKey key;
    bool shift, control;
} Keystroke;

// What has happened since the last frame. Places are in pixels.
typedef struct Events {
    Window *pressed_window;
    MxVec2 pressed_at;
    bool is_right_press;
    bool was_pressed_outside;
    Id wheel_target;
    int wheel;
    Keystroke keystrokes[MX_TEXT_INPUT_CAPACITY];
    int keystroke_count;
} Events;

typedef struct Devices {
    MxVec2 pointer; // pixels
    bool is_down;   // the left button, or a finger, went down on a window and is held
    unsigned own_buttons, game_buttons;
    bool has_finger, follows_finger;
    int finger;
    bool keys[MX_KEY_LIMIT];
} Devices;

// What a control remembers from frame to frame.
typedef struct Memory {
    Id id;
    int frame; // when it was last used
    bool is_toggled;
    int scroll, wheel; // a list's first row, and what is left over of a notch
    int index;         // a list's selection, as last seen
    MxVec3 hsv;
    float values[WATCH_LENGTH];
    int value_count;
} Memory;

// A part of a window that uses the wheel.
typedef struct Scroller {
    Id id;
    const Window *window;
    MxRect rect;
} Scroller;

// The text field that has the keyboard. Places are bytes into its text.
typedef struct Editor {
    Id id;
    size_t caret, anchor, first_shown;
    bool is_used;         // by the frame that is being built
    bool owns_text_input; // the game was not taking text already
    MxNumberString number;
} Editor;

struct MxDebugUi {
    MxGame *game;
    MxInput *input;
    MxSpriteBatch *batch;
    MxSpriteFont font;
    bool is_hidden, shows_profiler, wants_profiler;
    int chosen_scale, scale;
    MxPoint screen; // units

    Window windows[MX_DEBUG_UI_MAX_WINDOWS];
    Window *order[MX_DEBUG_UI_MAX_WINDOWS]; // back to front
    int window_count;
    Scroller scrollers[MAX_SCROLLERS];
    int scroller_count;
    Memory memories[MAX_MEMORIES];
    Editor editor;

    Devices devices;
    Events pending, events;
    Id held;     // the control that the pointer went down on
    MxVec2 grip; // where a window was taken hold of, from what it moves

    int frame;
    bool is_building, is_disabled;
    Window *window, *hot_window;
    Id names[MX_DEBUG_UI_MAX_CONTROLS]; // of this frame's controls, before equal ones are told apart
    int name_count;
};

// ui.c

void mxi_debug_start_frame(MxDebugUi *ui);
int mxi_debug_natural_scale(int width, int height);

// The control's memory, which is zeroed at first, and again if too many others have been used since.
Memory *mxi_debug_memory(MxDebugUi *ui, Id id);

// input.c

bool mxi_debug_filter(MxInput *input, const MxInputEvent *event, void *ui);

// The front window at a place in pixels; NULL if there is none, or the mouse is captured.
Window *mxi_debug_window_at(const MxDebugUi *ui, MxVec2 pixels);

static inline MxVec2 mxi_debug_to_units(const MxDebugUi *ui, MxVec2 pixels) {
    return mx_vec2_divide_scalar(pixels, (float)ui->scale);
}

static inline MxRectF mxi_debug_rectf(MxRect rect) {
    return mx_rectf((float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height);
}

static inline bool mxi_debug_is_in(const MxDebugUi *ui, MxRect rect, MxVec2 pixels) {
    return mx_rectf_contains(mxi_debug_rectf(rect), mxi_debug_to_units(ui, pixels));
}

// window.c

void mxi_debug_start_windows(MxDebugUi *ui);
void mxi_debug_finish_windows(MxDebugUi *ui);
MxRect mxi_debug_body(const Window *window);

// The thumb in a track, for a view of `shown` that is `first` into `total`; and the `first` that centres it at `y`.
MxRect mxi_debug_thumb(MxRect track, int first, int shown, int total);
int mxi_debug_scroll_to(MxRect track, float y, int shown, int total);

// layout.c

Id mxi_debug_hash(Id seed, const void *data, size_t size);

// The id of one of a control's parts.
static inline Id mxi_debug_part(Id id, int part) {
    return mxi_debug_hash(id, &part, sizeof part);
}

// Starts a control, and gives its id: 0 if it is not to be shown.
Id mxi_debug_enter(MxDebugUi *ui, const char *label);

// The next place in the window; and the same less a label, which is drawn at its left.
MxRect mxi_debug_place(MxDebugUi *ui, int height);
MxRect mxi_debug_labelled_place(MxDebugUi *ui, const char *label, int height);

int mxi_debug_next_width(const Window *window);
void mxi_debug_end_row(Window *window);

// One of `count` equal parts, side by side.
MxRect mxi_debug_column(MxRect rect, int index, int count, int gap);

typedef struct Touch {
    bool is_hot, is_held;
    bool was_pressed, was_clicked, was_right_pressed;
    MxVec2 at; // the pointer, from 0 to 1 across and down the rectangle
} Touch;

Touch mxi_debug_touch(MxDebugUi *ui, Id id, MxRect rect);

// Has the wheel go to a control while the pointer is over it. Returns how far it has turned.
int mxi_debug_wheel(MxDebugUi *ui, Id id, const Window *window, MxRect rect);

// paint.c: each adds commands to the current window.

void mxi_debug_add(MxDebugUi *ui, Command command);
void mxi_debug_fill(MxDebugUi *ui, MxRect rect, MxColor color);
void mxi_debug_well(MxDebugUi *ui, MxRect rect, Touch touch);

// An arrow in the square at the left of `rect`. Returns the rest.
MxRect mxi_debug_arrow(MxDebugUi *ui, MxRect rect, bool is_open);

// As much of the text's first line as fits, in the top row of `rect`.
void mxi_debug_write(MxDebugUi *ui, MxRect rect, MxText text, MxTextAlign align);

// The start of the text's first line that fits in a width.
MxText mxi_debug_fit(MxSpriteFont font, MxText text, float width);

// controls.c

// True when it is clicked.
bool mxi_debug_push_button(MxDebugUi *ui, Id id, MxRect rect, const char *label, bool is_lit);

// text_field.c

// Draws a field, and edits it if it has the keyboard. True if the text has changed.
bool mxi_debug_edit(MxDebugUi *ui, Id id, MxRect rect, char *text, size_t size);
void mxi_debug_start_editing(MxDebugUi *ui, Id id, MxRect rect);
void mxi_debug_stop_editing(MxDebugUi *ui);

// render.c

void mxi_debug_render(MxDebugUi *ui);

#endif
