// The controls. Call them in Update. One that edits a value returns true when it has changed it. Labels need not
// differ, and "" gives a control the whole width. Nothing that is passed is kept.
#ifndef MANX_DEBUG_UI_CONTROLS_H
#define MANX_DEBUG_UI_CONTROLS_H

#include <manx/debug_ui/ui.h>
#include <manx/graphics/texture.h>

MX_BEGIN_DECLS

// One line makes a variable tweakable: MX_TWEAK_FLOAT(game, player->speed, 0, 500).
#define MX_TWEAK_FLOAT(game, variable, min, max) mx_debug_ui_slider(mx_debug_ui(game), #variable, &(variable), min, max)
#define MX_TWEAK_INT(game, variable, min, max) \
    mx_debug_ui_int_slider(mx_debug_ui(game), #variable, &(variable), min, max)
#define MX_TWEAK_BOOL(game, variable) mx_debug_ui_check_box(mx_debug_ui(game), #variable, &(variable))
#define MX_TWEAK_COLOR(game, variable) mx_debug_ui_color(mx_debug_ui(game), #variable, &(variable))

// And one plots any number over time.
#define MX_WATCH(game, value) mx_debug_ui_watch(mx_debug_ui(game), #value, (float)(value))

// Up to 1,023 bytes of text, made as by printf and wrapped.
MX_API void mx_debug_ui_text(MxDebugUi *ui, const char *format, ...) MX_PRINTF(2, 3);

// A heading that the user can fold. True while it is open, as it is at first.
MX_API bool mx_debug_ui_section(MxDebugUi *ui, const char *label);

// True when it is clicked.
MX_API bool mx_debug_ui_button(MxDebugUi *ui, const char *label);

MX_API bool mx_debug_ui_check_box(MxDebugUi *ui, const char *label, bool *value);

// Drag it, or right-click it to type a number. A value that is out of range stays so until it is edited.
MX_API bool mx_debug_ui_slider(MxDebugUi *ui, const char *label, float *value, float min, float max);
MX_API bool mx_debug_ui_int_slider(MxDebugUi *ui, const char *label, int *value, int min, int max);

// As the int slider, with buttons for one less and one more.
MX_API bool mx_debug_ui_stepper(MxDebugUi *ui, const char *label, int *value, int min, int max);

// One line of UTF-8, in a buffer of `size` bytes with its closing zero. It has selection, and Ctrl+A, C, X and V.
// Enter, Escape or a click elsewhere gives the keyboard back.
MX_API bool mx_debug_ui_text_field(MxDebugUi *ui, const char *label, char *text, size_t size);

// One of several items, by its index: as buttons side by side, as a list that opens, or as one that is `rows` high and
// scrolls. An index out of range selects none.
MX_API bool mx_debug_ui_choice(MxDebugUi *ui, const char *label, int *index, const char *const *items, int count);
MX_API bool mx_debug_ui_drop_down(MxDebugUi *ui, const char *label, int *index, const char *const *items, int count);
MX_API bool mx_debug_ui_list(MxDebugUi *ui, const char *label, int *index, const char *const *items, int count,
                             int rows);

// A swatch that opens into a picker. It edits the four channels as they are, and does not premultiply.
MX_API bool mx_debug_ui_color(MxDebugUi *ui, const char *label, MxColor *color);

// A bar that is filled from 0 to 1.
MX_API void mx_debug_ui_progress(MxDebugUi *ui, const char *label, float fraction);

// A line through values, between `min` and `max` or, if those are equal, between the values' own.
MX_API void mx_debug_ui_plot(MxDebugUi *ui, const char *label, const float *values, int count, float min, float max);

// A plot of the last 120 values that it has been given while it was shown.
MX_API void mx_debug_ui_watch(MxDebugUi *ui, const char *label, float value);

// A 2D texture, with its shape kept, at most `height` high.
MX_API void mx_debug_ui_image(MxDebugUi *ui, MxTexture texture, int height);

MX_END_DECLS

#endif
