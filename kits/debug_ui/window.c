// Windows: finding, placing, moving and scrolling them.
#include "state.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    USUAL_WIDTH = 250,
    MIN_WIDTH = 80,
    MIN_HEIGHT = 48,
    GRIP_SIZE = 12,
    MIN_THUMB = 10,
    UNITS_A_NOTCH = 2 * (ROW_HEIGHT + GAP)
};

// The parts of a window that can be held.
enum {
    PART_TITLE,
    PART_CORNER,
    PART_SCROLL_BAR,
    PART_CONTENTS,
    PART_FOLD
};

MxRect mxi_debug_body(const Window *window) {
    MxRect bounds = window->bounds;
    return mx_rect(bounds.x, bounds.y + TITLE_HEIGHT, bounds.width, mx_max_int(bounds.height - TITLE_HEIGHT, 0));
}

MxRect mxi_debug_thumb(MxRect track, int first, int shown, int total) {
    int height = mx_max_int((int)((int64_t)track.height * shown / total), mx_min_int(MIN_THUMB, track.height));
    int top = (int)((int64_t)(track.height - height) * mx_min_int(first, total - shown) / (total - shown));
    return mx_rect(track.x + 2, track.y + top, track.width - 4, height);
}

int mxi_debug_scroll_to(MxRect track, float y, int shown, int total) {
    double first = (double)(y - (float)track.y) / mx_max_int(track.height, 1) * total - shown / 2.0;
    return (int)fmax(fmin(round(first), total - shown), 0);
}

static void raise_window(MxDebugUi *ui, Window *window) {
    int kept = 0;
    for (int i = 0; i < ui->window_count; i++)
        if (ui->order[i] != window) ui->order[kept++] = ui->order[i];
    assert(kept == ui->window_count - 1);
    ui->order[ui->window_count - 1] = window;
}

// Takes the press unless it is among the controls.
static void press_frame(MxDebugUi *ui, Window *window) {
    MxVec2 at = mxi_debug_to_units(ui, ui->events.pressed_at);
    MxRectF bounds = mxi_debug_rectf(window->bounds);
    MxVec2 inside = mx_vec2_subtract(at, mx_rectf_min(bounds)), beyond = mx_vec2_subtract(at, mx_rectf_max(bounds));
    int part = inside.y < TITLE_HEIGHT                          ? (inside.x < TITLE_HEIGHT ? PART_FOLD : PART_TITLE)
               : beyond.x > -GRIP_SIZE && beyond.y > -GRIP_SIZE ? PART_CORNER
               : beyond.x > -MARGIN                             ? PART_SCROLL_BAR
                                                                : PART_CONTENTS;
    if (part == PART_CONTENTS) return;
    if (part == PART_FOLD) window->is_folded = !window->is_folded;
    ui->grip = part == PART_CORNER ? beyond : inside;
    ui->held = mxi_debug_part(window->id, part);
}

static void follow_pointer(MxDebugUi *ui, Window *window) {
    MxVec2 pointer = mxi_debug_to_units(ui, ui->devices.pointer);
    MxVec2 limit = mx_vec2_splat(MX_WINDOW_MAX_SIZE);
    MxVec2 to = mx_vec2_clamp(mx_vec2_subtract(pointer, ui->grip), mx_vec2_negate(limit), limit);
    MxRect *bounds = &window->bounds, body = mxi_debug_body(window);
    if (ui->held == mxi_debug_part(window->id, PART_TITLE)) {
        bounds->x = (int)roundf(to.x);
        bounds->y = (int)roundf(to.y);
    } else if (ui->held == mxi_debug_part(window->id, PART_CORNER)) {
        bounds->width = (int)roundf(to.x) - bounds->x;
        int height = mx_max_int((int)roundf(to.y) - bounds->y, MIN_HEIGHT);
        window->chosen_height = height < TITLE_HEIGHT + window->content_height ? height : 0;
    } else if (ui->held == mxi_debug_part(window->id, PART_SCROLL_BAR)) {
        window->scroll = mxi_debug_scroll_to(body, pointer.y, body.height, window->content_height);
    } else if (ui->held == mxi_debug_part(window->id, PART_CONTENTS)) {
        window->scroll = -(int)roundf(to.y);
    }
}

static void keep_on_screen(const MxDebugUi *ui, MxRect *bounds) {
    bounds->width = mx_max_int(mx_min_int(bounds->width, ui->screen.x), MIN_WIDTH);
    bounds->x = mx_max_int(mx_min_int(bounds->x, ui->screen.x - bounds->width), 0);
    bounds->y = mx_max_int(mx_min_int(bounds->y, ui->screen.y - MIN_HEIGHT), 0);
}

void mxi_debug_start_windows(MxDebugUi *ui) {
    if (ui->events.pressed_window) raise_window(ui, ui->events.pressed_window);
    if (ui->events.pressed_window && !ui->events.is_right_press) press_frame(ui, ui->events.pressed_window);
    for (Window *window = ui->windows; window < ui->windows + ui->window_count; window++) {
        follow_pointer(ui, window);
        keep_on_screen(ui, &window->bounds);
        if (ui->events.wheel_target == window->id)
            window->scroll -= ui->events.wheel * UNITS_A_NOTCH / MX_MOUSE_WHEEL_NOTCH;
        window->scroll =
            mx_max_int(mx_min_int(window->scroll, window->content_height - mxi_debug_body(window).height), 0);
        window->is_used = false;
        window->command_count = window->text_size = window->top = 0;
        window->columns = window->column = window->row_height = 0;
    }
}

static void finish_window(MxDebugUi *ui, Window *window) {
    mxi_debug_end_row(window);
    window->content_height = window->top + 2 * MARGIN - GAP;
    int wanted = window->chosen_height ? window->chosen_height : TITLE_HEIGHT + window->content_height;
    window->bounds.height = window->is_folded ? TITLE_HEIGHT : mx_min_int(wanted, ui->screen.y - window->bounds.y);
    MxRect body = mxi_debug_body(window);
    if (!window->is_folded && window->content_height > body.height) mxi_debug_wheel(ui, window->id, window, body);
}

void mxi_debug_finish_windows(MxDebugUi *ui) {
    for (Window *window = ui->windows; window < ui->windows + ui->window_count; window++) {
        window->is_shown = window->is_used;
        if (window->is_used) finish_window(ui, window);
    }
    // What no control has taken drags the contents, as a finger expects.
    Window *pressed = ui->events.pressed_window;
    if (!pressed || ui->held || ui->events.is_right_press) return;
    ui->held = mxi_debug_part(pressed->id, PART_CONTENTS);
    ui->grip = mx_vec2_add(mxi_debug_to_units(ui, ui->events.pressed_at), mx_vec2(0, (float)pressed->scroll));
}

// To the left of the windows that are along the top; and if there is no room there, staggered over them.
static MxRect find_room(const MxDebugUi *ui) {
    MxRect place = {ui->screen.x - USUAL_WIDTH - MARGIN, MARGIN, USUAL_WIDTH, TITLE_HEIGHT};
    int others = 0;
    for (int i = 0; i < ui->window_count; i++) others += ui->windows[i].is_used || ui->windows[i].is_shown;
    for (int tries = 0; tries < others; tries++) {
        for (const Window *other = ui->windows; other < ui->windows + ui->window_count; other++) {
            if ((other->is_used || other->is_shown) && mx_rect_intersects(other->bounds, place))
                place.x = other->bounds.x - USUAL_WIDTH - MARGIN;
        }
    }
    if (place.x < 0) place = mx_rect(others * MARGIN, MARGIN + others * TITLE_HEIGHT, USUAL_WIDTH, 0);
    place.height = 0;
    return place;
}

// When all are taken, the backmost that is not on show is forgotten. NULL if there is none.
static Window *take_window(MxDebugUi *ui) {
    if (ui->window_count < MX_DEBUG_UI_MAX_WINDOWS) {
        ui->order[ui->window_count] = &ui->windows[ui->window_count];
        return ui->order[ui->window_count++];
    }
    for (int i = 0; i < ui->window_count; i++)
        if (!ui->order[i]->is_used && !ui->order[i]->is_shown) return ui->order[i];
    mx_error_misuse("debug_ui shows at most %d windows at once", MX_DEBUG_UI_MAX_WINDOWS);
    return NULL;
}

static Window *find_window(MxDebugUi *ui, const char *title, const MxRect *wanted) {
    Id id = mxi_debug_hash(0, title, strlen(title));
    for (int i = 0; i < ui->window_count; i++)
        if (ui->windows[i].id == id) return &ui->windows[i];
    MxRect place = wanted ? *wanted : find_room(ui);
    Window *window = take_window(ui);
    if (!window) return NULL;
    mx_free(window->commands);
    mx_free(window->text);
    *window = (Window){.id = id,
                       .bounds = {place.x, place.y, place.width ? place.width : USUAL_WIDTH, TITLE_HEIGHT},
                       .chosen_height = place.height ? mx_max_int(place.height, MIN_HEIGHT) : 0};
    memcpy(window->title, title, strnlen(title, TITLE_CAPACITY - 1));
    keep_on_screen(ui, &window->bounds);
    raise_window(ui, window);
    return window;
}

static void begin(MxDebugUi *ui, const char *title, const MxRect *place) {
    mx_debug_ui_end(ui);
    ui->window = ui->is_hidden ? NULL : find_window(ui, title, place);
    if (ui->window) ui->window->is_used = true;
}

void mx_debug_ui_begin(MxDebugUi *ui, const char *title) {
    if (MX_NOT_NULL(ui) && MX_NOT_NULL(title)) begin(ui, title, NULL);
}

void mx_debug_ui_begin_at(MxDebugUi *ui, const char *title, MxRect place) {
    if (MX_NOT_NULL(ui) && MX_NOT_NULL(title)) begin(ui, title, &place);
}

void mx_debug_ui_end(MxDebugUi *ui) {
    if (!MX_NOT_NULL(ui)) return;
    mxi_debug_start_frame(ui);
    if (ui->window) mxi_debug_end_row(ui->window);
    ui->window = NULL;
    ui->is_disabled = false;
}
