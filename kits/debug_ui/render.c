// Draws the windows' commands, and leaves the device as it found it.
#include "state.h"

typedef struct DeviceState {
    MxDeviceStates states;
    MxTexture texture;
    MxViewport viewport;
    MxRect scissor;
} DeviceState;

static DeviceState save_state(const MxDevice *device) {
    return (DeviceState){mx_device_states(device), mx_device_texture(device, 0), mx_device_viewport(device),
                         mx_device_scissor_rectangle(device)};
}

static void restore_state(MxDevice *device, const DeviceState *state) {
    mx_device_set_states(device, &state->states);
    mx_device_set_texture(device, 0, mx_texture_is_valid(state->texture) ? state->texture : MX_NO_TEXTURE);
    mx_device_set_viewport(device, state->viewport);
    mx_device_set_scissor_rectangle(device, state->scissor);
}

static void begin(const MxDebugUi *ui, MxRect clip) {
    int scale = ui->scale;
    mx_device_set_scissor_rectangle(mx_game_device(ui->game),
                                    mx_rect(clip.x * scale, clip.y * scale, clip.width * scale, clip.height * scale));
    MxRasterizerState clipped = MX_RASTERIZER_STATE_CULL_NONE;
    clipped.scissor_test_enable = true;
    MxMatrix transform = mx_matrix_create_scale(mx_vec3((float)scale, (float)scale, 1));
    mx_sprite_batch_begin(ui->batch,
                          &(MxSpriteBatchDesc){.rasterizer_state = &clipped, .transform_matrix = &transform});
}

static void fill(MxSpriteBatch *batch, MxRect rect, MxColor color) {
    mx_sprite_batch_draw_rectangle(batch, mxi_debug_rectf(rect), mx_fill(color));
}

static void draw_arrow(MxSpriteBatch *batch, MxVec2 center, bool is_open) {
    MxVec2 tip = is_open ? mx_vec2(0, 2.5f) : mx_vec2(2.5f, 0), side = is_open ? mx_vec2(4, 0) : mx_vec2(0, 4);
    MxVec2 base = mx_vec2_subtract(center, tip);
    mx_sprite_batch_draw_triangle(batch, mx_vec2_add(center, tip), mx_vec2_add(base, side),
                                  mx_vec2_subtract(base, side), TEXT_COLOR, 0);
}

static void draw_command(const MxDebugUi *ui, const Window *window, const Command *command) {
    MxRectF rect = command->rect;
    switch (command->kind) {
    case COMMAND_FILL: mx_sprite_batch_draw_rectangle(ui->batch, rect, mx_fill(command->color)); break;
    case COMMAND_GRADIENT: mx_sprite_batch_draw_gradient_rectangle(ui->batch, rect, command->colors, 0); break;
    case COMMAND_LINE:
        mx_sprite_batch_draw_line(ui->batch, mx_rectf_min(rect), mx_rectf_max(rect), mx_fill(command->color));
        break;
    case COMMAND_ARROW_DOWN:
    case COMMAND_ARROW_RIGHT: draw_arrow(ui->batch, mx_rectf_center(rect), command->kind == COMMAND_ARROW_DOWN); break;
    case COMMAND_TEXT:
        mx_sprite_batch_draw_text(ui->batch, ui->font,
                                  (MxText){window->text + command->text_start, (size_t)command->text_size},
                                  mx_rectf_min(rect), command->color, 1);
        break;
    case COMMAND_IMAGE:
        if (!mx_texture_is_valid(command->texture)) break; // it may have gone since the Update
        mx_sprite_batch_draw_rect(ui->batch, command->texture,
                                  mx_rect((int)rect.x, (int)rect.y, (int)rect.width, (int)rect.height), NULL,
                                  MX_COLOR_WHITE);
        break;
    }
}

static void draw_frame(const MxDebugUi *ui, const Window *window) {
    MxRect bounds = window->bounds, body = mxi_debug_body(window);
    MxRect title = {bounds.x, bounds.y, bounds.width, TITLE_HEIGHT};
    MxVec2 corner = mx_rectf_min(mxi_debug_rectf(title)), far = mx_rectf_max(mxi_debug_rectf(bounds));
    fill(ui->batch, title, TITLE_COLOR);
    draw_arrow(ui->batch, mx_vec2_add(corner, mx_vec2_splat(TITLE_HEIGHT / 2.0f)), !window->is_folded);
    mx_sprite_batch_draw_text(ui->batch, ui->font, mx_text(window->title),
                              mx_vec2_add(corner, mx_vec2(TITLE_HEIGHT, (TITLE_HEIGHT - TEXT_HEIGHT) / 2.0f)),
                              TEXT_COLOR, 1);
    if (body.height > 0) {
        fill(ui->batch, body, PANEL_COLOR);
        mx_sprite_batch_draw_triangle(ui->batch, far, mx_vec2(far.x - MARGIN, far.y), mx_vec2(far.x, far.y - MARGIN),
                                      HOT_COLOR, 0);
    }
    MxRect track = {mx_rect_right(body) - MARGIN, body.y, MARGIN, body.height};
    if (body.height > 0 && window->content_height > body.height)
        fill(ui->batch, mxi_debug_thumb(track, window->scroll, body.height, window->content_height), FAINT_COLOR);
    mx_sprite_batch_draw_rectangle(ui->batch, mxi_debug_rectf(bounds), mx_stroke(HOT_COLOR, 1));
}

static void draw_window(const MxDebugUi *ui, const Window *window) {
    begin(ui, window->bounds);
    draw_frame(ui, window);
    mx_sprite_batch_end(ui->batch);
    MxRect inside = mxi_debug_body(window);
    if (inside.height-- == 0) return;
    begin(ui, inside);
    for (int i = 0; i < window->command_count; i++) draw_command(ui, window, &window->commands[i]);
    mx_sprite_batch_end(ui->batch);
}

// A game hides the system's pointer unless it asks otherwise, and the windows would be of no use without one.
static void draw_pointer(const MxDebugUi *ui) {
    const MxMouseState *mouse = mx_game_mouse(ui->game);
    if (mx_mouse_is_visible(ui->input) || mouse->is_relative || ui->devices.follows_finger) return;
    MxVec2 arrow[] = {{0, 0}, {10, 10}, {4, 10}, {0, 14}};
    for (int i = 0; i < MX_COUNT_OF(arrow); i++)
        arrow[i] = mx_vec2_add(arrow[i], mxi_debug_to_units(ui, mouse->position));
    begin(ui, mx_rect(0, 0, ui->screen.x, ui->screen.y));
    mx_sprite_batch_draw_polygon(ui->batch, arrow, MX_COUNT_OF(arrow), mx_stroke(MX_COLOR_BLACK, 2));
    mx_sprite_batch_draw_polygon(ui->batch, arrow, MX_COUNT_OF(arrow), mx_fill(MX_COLOR_WHITE));
    mx_sprite_batch_end(ui->batch);
}

void mxi_debug_render(MxDebugUi *ui) {
    MxDevice *device = mx_game_device(ui->game);
    DeviceState state = save_state(device);
    mx_device_set_viewport(
        device, mx_viewport(0, 0, mx_device_back_buffer_width(device), mx_device_back_buffer_height(device)));
    if (ui->shows_profiler) mx_debug_profiler_draw(ui->game, ui->batch);
    bool has_window = false;
    for (int i = 0; !ui->is_hidden && i < ui->window_count; i++) {
        if (ui->order[i]->is_shown) draw_window(ui, ui->order[i]);
        has_window |= ui->order[i]->is_shown;
    }
    if (has_window) draw_pointer(ui);
    restore_state(device, &state);
}
