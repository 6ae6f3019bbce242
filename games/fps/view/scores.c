#include "scores.h"

#include <stdio.h>

// In the HUD's units.
static const float MARGIN = 16, PADDING = 10, STRIPE = 4;
static const float LIST_WIDTH = 118, LIST_ROW = 21, BOARD_WIDTH = 350, BOARD_ROW = 26, BOARD_COLUMN = 72, HEADING = 48;

static const float FEED_SECONDS = 4;
static const MxColor BOARD_PANEL = {4, 9, 15, 225}, OWN_ROW = {26, 52, 66, 120};

typedef struct Board {
    const Hud *hud;
    MxSpriteBatch *batch;
    const World *world;
    int viewer;
    int order[WORLD_MAX_PLAYERS]; // the leader first
} Board;

static int pixels(const Board *b, float units) {
    return mx_max_int(1, (int)(units * b->hud->unit));
}

static void fill(const Board *b, MxRect area, MxColor color) {
    mx_sprite_batch_draw_rect(b->batch, mx_device_white_texture(mx_sprite_batch_device(b->batch)), area, NULL, color);
}

static void print(const Board *b, MxSpriteFont font, const char *text, MxRect row, MxColor color, unsigned align) {
    mx_sprite_batch_draw_string_aligned(b->batch, font, text, mx_rect_inflate(row, -pixels(b, PADDING), 0), color, 1,
                                        align | MX_TEXT_ALIGN_MIDDLE);
}

// Columns are counted from the right.
static void print_column(const Board *b, MxSpriteFont font, const char *text, MxRect row, int column, MxColor color) {
    print(b, font, text, mx_rect_offset(row, -column * pixels(b, BOARD_COLUMN), 0), color, MX_TEXT_ALIGN_RIGHT);
}

static void draw_row(const Board *b, MxSpriteFont font, MxRect row, int number, int columns) {
    const Player *player = &b->world->players[number];
    float opacity = player->has_left ? 0.4f : 1;
    MxColor color = mx_color_multiply(mx_color_from_vec3(SUITS[number].color), opacity);
    if (number == b->viewer) fill(b, row, OWN_ROW);
    fill(b, mx_rect(row.x, row.y, pixels(b, STRIPE), row.height), color);
    char text[32];
    snprintf(text, sizeof text, "%s%s", SUITS[number].name, player->has_left ? " left" : "");
    print(b, font, text, row, color, MX_TEXT_ALIGN_LEFT);
    const int values[] = {player->frags, player->deaths, player->rounds_won};
    for (int i = 0; i < MX_COUNT_OF(values) && i < columns; i++) {
        snprintf(text, sizeof text, "%d", values[i]);
        print_column(b, font, text, row, columns - 1 - i, mx_color_multiply(HUD_TEXT, opacity));
    }
}

static void draw_list(const Board *b, MxRect taken) {
    MxRect row = {pixels(b, MARGIN), pixels(b, MARGIN), pixels(b, LIST_WIDTH), pixels(b, LIST_ROW)};
    if (mx_rect_intersects(row, taken)) row.y += mx_rect_bottom(taken);
    for (int i = 0; i < b->world->player_count; i++, row.y += row.height) {
        fill(b, row, HUD_PANEL);
        draw_row(b, b->hud->small_font, row, b->order[i], 1);
    }
    row.width = b->hud->screen.width;
    for (int i = 0; i < b->world->player_count; i++) {
        const Player *victim = &b->world->players[i];
        if (victim->since_death > FEED_SECONDS) continue;
        char text[48];
        bool has_killer = victim->killer != NOBODY;
        const Suit *subject = &SUITS[has_killer ? victim->killer : i];
        snprintf(text, sizeof text, "%s %s%s", subject->name, has_killer ? "fragged " : "died",
                 has_killer ? SUITS[i].name : "");
        print(b, b->hud->small_font, text, mx_rect_offset(row, 1, 1), MX_COLOR_BLACK, MX_TEXT_ALIGN_LEFT);
        print(b, b->hud->small_font, text, row, mx_color_from_vec3(subject->color), MX_TEXT_ALIGN_LEFT);
        row.y += row.height;
    }
}

static void draw_heading(const Board *b, MxRect row) {
    const World *world = b->world;
    int killer = b->viewer == NOBODY ? NOBODY : world->players[b->viewer].killer;
    int subject = world->winner != NOBODY ? world->winner : killer;
    char text[48] = "You lose a frag";
    if (world->winner != NOBODY) {
        snprintf(text, sizeof text, "%s wins", SUITS[subject].name);
    } else if (killer != NOBODY) {
        snprintf(text, sizeof text, "Fragged by %s", SUITS[subject].name);
    } else if (b->viewer == NOBODY) {
        snprintf(text, sizeof text, "First to %d", WINNING_FRAGS);
    }
    print(b, b->hud->large_font, text, row, subject == NOBODY ? HUD_TEXT : mx_color_from_vec3(SUITS[subject].color),
          MX_TEXT_ALIGN_CENTER);
}

static void draw_board(const Board *b) {
    static const char *const COLUMNS[] = {"Rounds", "Deaths", "Frags"};
    int width = pixels(b, BOARD_WIDTH), heading = pixels(b, HEADING), row_height = pixels(b, BOARD_ROW);
    int height = heading + (b->world->player_count + 1) * row_height;
    MxRect panel = {(b->hud->screen.width - width) / 2, (b->hud->screen.height - height) / 2, width, height};
    fill(b, panel, BOARD_PANEL);
    draw_heading(b, mx_rect(panel.x, panel.y, width, heading));
    MxRect row = {panel.x, panel.y + heading, width, row_height};
    for (int i = 0; i < MX_COUNT_OF(COLUMNS); i++) print_column(b, b->hud->small_font, COLUMNS[i], row, i, HUD_ACCENT);
    for (int i = 0; i < b->world->player_count; i++) {
        row.y += row_height;
        draw_row(b, b->hud->medium_font, row, b->order[i], MX_COUNT_OF(COLUMNS));
    }
}

void scores_draw(const Hud *hud, MxSpriteBatch *batch, const World *world, int viewer, MxRect taken) {
    Board board = {hud, batch, world, .viewer = viewer};
    for (int i = 0; i < world->player_count; i++) {
        int rank = 0;
        for (int other = 0; other < world->player_count; other++) {
            int lead = world->players[other].frags - world->players[i].frags;
            rank += lead > 0 || (lead == 0 && other < i);
        }
        board.order[rank] = i;
    }
    mx_sprite_batch_begin(batch, NULL);
    if (viewer != NOBODY && world->winner == NOBODY && player_is_alive(&world->players[viewer])) {
        draw_list(&board, taken);
    } else {
        draw_board(&board);
    }
    mx_sprite_batch_end(batch);
}
