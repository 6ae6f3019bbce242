#include "state.h"

#include <math.h>
#include <string.h>

// Whether anything there could be seen, however tall the window turns out to be.
static bool is_in_view(const MxDebugUi *ui, MxRectF rect) {
    return rect.y + fabsf(rect.height) >= (float)ui->window->bounds.y &&
           rect.y - fabsf(rect.height) < (float)ui->screen.y;
}

void mxi_debug_add(MxDebugUi *ui, Command command) {
    Window *window = ui->window;
    if (is_in_view(ui, command.rect) &&
        MX_ARRAY_RESERVE(window->commands, window->command_capacity, window->command_count + 1))
        window->commands[window->command_count++] = command;
}

void mxi_debug_fill(MxDebugUi *ui, MxRect rect, MxColor color) {
    if (rect.width <= 0 || rect.height <= 0) return;
    if (ui->is_disabled) color = mx_color_multiply(color, 0.5f);
    mxi_debug_add(ui, (Command){.kind = COMMAND_FILL, .rect = mxi_debug_rectf(rect), .color = color});
}

void mxi_debug_well(MxDebugUi *ui, MxRect rect, Touch touch) {
    mxi_debug_fill(ui, rect, touch.is_hot ? HOT_COLOR : WELL_COLOR);
}

MxRect mxi_debug_arrow(MxDebugUi *ui, MxRect rect, bool is_open) {
    mxi_debug_add(ui, (Command){.kind = is_open ? COMMAND_ARROW_DOWN : COMMAND_ARROW_RIGHT,
                                .rect = mx_rectf((float)rect.x, (float)rect.y, ROW_HEIGHT, ROW_HEIGHT)});
    return mx_rect(rect.x + ROW_HEIGHT, rect.y, rect.width - ROW_HEIGHT, rect.height);
}

MxText mxi_debug_fit(MxSpriteFont font, MxText text, float width) {
    mx_text_split(text, '\n', &text, NULL);
    if (mx_sprite_font_measure_text(font, text).x <= width) return text;
    MxText fitting = {text.data, 0};
    for (uint32_t character; mx_text_next_codepoint(&text, &character);) {
        MxText longer = {fitting.data, (size_t)(text.data - fitting.data)};
        if (mx_sprite_font_measure_text(font, longer).x > width) break;
        fitting = longer;
    }
    return fitting;
}

void mxi_debug_write(MxDebugUi *ui, MxRect rect, MxText text, MxTextAlign align) {
    int top = rect.y + (mx_min_int(rect.height, ROW_HEIGHT) - TEXT_HEIGHT) / 2;
    MxRectF line = mxi_debug_rectf(mx_rect(rect.x, top, rect.width, TEXT_HEIGHT));
    if (!is_in_view(ui, line)) return;
    text = mxi_debug_fit(ui->font, text, line.width);
    Window *window = ui->window;
    if (text.size == 0 || !MX_ARRAY_RESERVE(window->text, window->text_capacity, window->text_size + (int)text.size))
        return;
    float spare = line.width - mx_sprite_font_measure_text(ui->font, text).x;
    line.x += align == MX_TEXT_ALIGN_CENTER ? floorf(spare / 2) : align == MX_TEXT_ALIGN_RIGHT ? spare : 0;
    memcpy(window->text + window->text_size, text.data, text.size);
    mxi_debug_add(ui, (Command){.kind = COMMAND_TEXT,
                                .rect = line,
                                .color = ui->is_disabled ? FAINT_COLOR : TEXT_COLOR,
                                .text_start = window->text_size,
                                .text_size = (int)text.size});
    window->text_size += (int)text.size;
}
