// The interface's life as a part of the game, and its frames.
#include "state.h"

#include <manx/game.h>

static const char SERVICE[] = "manx.debug_ui";

enum {
    PIXELS_A_SCALE = 400,
    MAX_SCALE = 8
};

int mxi_debug_natural_scale(int width, int height) {
    return mx_clamp_int(mx_min_int(width, height) / PIXELS_A_SCALE, 1, MAX_SCALE);
}

void mxi_debug_start_frame(MxDebugUi *ui) {
    if (ui->is_building) return;
    MxDevice *device = mx_game_device(ui->game);
    int width = mx_device_back_buffer_width(device), height = mx_device_back_buffer_height(device);
    ui->scale = ui->chosen_scale ? ui->chosen_scale : mxi_debug_natural_scale(width, height);
    ui->screen = (MxPoint){width / ui->scale, height / ui->scale};
    ui->frame++;
    ui->is_building = true;
    ui->is_disabled = ui->editor.is_used = false;
    ui->window = NULL;
    ui->name_count = ui->scroller_count = 0;

    ui->events = ui->pending;
    ui->pending = (Events){0};
    // The game may have moved the pointer, which is no event.
    if (!ui->devices.follows_finger) ui->devices.pointer = mx_game_mouse(ui->game)->position;
    if (ui->events.pressed_window) ui->held = 0;
    bool can_hover = !ui->devices.game_buttons && (!ui->devices.follows_finger || ui->devices.has_finger);
    ui->hot_window = can_hover ? mxi_debug_window_at(ui, ui->devices.pointer) : NULL;
    mxi_debug_start_windows(ui);
}

static void finish_frame(MxGame *game, MxGameTime time, void *user) {
    (void)game, (void)time;
    MxDebugUi *ui = user;
    mxi_debug_start_frame(ui);
    mxi_debug_finish_windows(ui);
    if (!ui->editor.is_used || ui->is_hidden) mxi_debug_stop_editing(ui);
    if (!ui->devices.is_down) ui->held = 0;
    if (ui->shows_profiler && !ui->wants_profiler) mx_profile_set_enabled(ui->shows_profiler = false);
    ui->is_building = ui->wants_profiler = false;
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    (void)game, (void)time;
    MxDebugUi *ui = user;
    if (ui->is_building) {
        mx_error_misuse("debug_ui's windows and controls belong in Update, not in Draw");
        ui->is_building = false;
        return;
    }
    MX_PROFILE("debug_ui") mxi_debug_render(ui);
}

static void destroy(MxGame *game, void *user) {
    MxDebugUi *ui = user;
    mxi_debug_stop_editing(ui);
    if (ui->shows_profiler) mx_profile_set_enabled(false);
    mx_input_remove_filter(ui->input, mxi_debug_filter, ui);
    mx_game_remove_service(game, SERVICE);
    mx_sprite_batch_destroy(ui->batch);
    for (int i = 0; i < ui->window_count; i++) {
        mx_free(ui->windows[i].commands);
        mx_free(ui->windows[i].text);
    }
    mx_free(ui);
}

MxDebugUi *mx_debug_ui(MxGame *game) {
    if (!MX_NOT_NULL(game)) return NULL;
    MxDebugUi *ui = mx_game_service(game, SERVICE);
    if (ui) return ui;
    if (!mx_game_device(game)) {
        mx_error_misuse("debug_ui cannot be used before the game is initialised");
        return NULL;
    }
    ui = mx_alloc(1, sizeof *ui);
    if (!ui) return NULL;
    ui->game = game;
    ui->input = mx_game_input(game);
    ui->scale = 1;
    ui->devices.pointer = mx_game_mouse(game)->position;
    ui->font = mx_device_default_font(mx_game_device(game));
    ui->batch = ui->font.id ? mx_sprite_batch_create(mx_game_device(game)) : NULL;
    MxGameComponentDesc desc = {.user = ui,
                                .update = finish_frame,
                                .draw = draw,
                                .unload_content = destroy,
                                .update_order = INT32_MAX,
                                .draw_order = INT32_MAX};
    if (ui->batch && mx_game_add_service(game, SERVICE, ui) && mx_input_add_filter(ui->input, mxi_debug_filter, ui) &&
        mx_game_component_create(game, &desc))
        return ui;
    destroy(game, ui);
    return NULL;
}

Memory *mxi_debug_memory(MxDebugUi *ui, Id id) {
    Memory *memory = ui->memories;
    for (Memory *other = memory; other < ui->memories + MAX_MEMORIES && memory->id != id; other++)
        if (other->id == id || other->frame < memory->frame) memory = other;
    if (memory->id != id) *memory = (Memory){.id = id};
    memory->frame = ui->frame;
    return memory;
}

bool mx_debug_ui_is_visible(const MxDebugUi *ui) {
    return MX_NOT_NULL(ui) && !ui->is_hidden;
}

void mx_debug_ui_set_visible(MxDebugUi *ui, bool visible) {
    if (MX_NOT_NULL(ui)) ui->is_hidden = !visible;
}

void mx_debug_ui_set_scale(MxDebugUi *ui, int scale) {
    if (!MX_NOT_NULL(ui)) return;
    if (scale >= 0 && scale <= MAX_SCALE)
        ui->chosen_scale = scale;
    else
        mx_error_misuse("debug_ui's scale must be from 0 to %d, not %d", MAX_SCALE, scale);
}

bool mx_debug_ui_has_pointer(const MxDebugUi *ui) {
    return MX_NOT_NULL(ui) &&
           (ui->devices.is_down || (!ui->devices.game_buttons && mxi_debug_window_at(ui, ui->devices.pointer)));
}

bool mx_debug_ui_has_keyboard(const MxDebugUi *ui) {
    return MX_NOT_NULL(ui) && ui->editor.id != 0;
}

void mx_debug_ui_profiler(MxDebugUi *ui) {
    if (!MX_NOT_NULL(ui) || ui->wants_profiler) return;
    ui->wants_profiler = true;
    if (mx_keyboard_was_key_pressed(mx_game_keyboard(ui->game), MX_KEY_F3))
        mx_profile_set_enabled(ui->shows_profiler = !ui->shows_profiler);
}
