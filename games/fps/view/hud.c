#include "hud.h"

#include <math.h>
#include <stdio.h>

// In units: the screen is at least this large.
static const float LAYOUT_WIDTH = 720, LAYOUT_HEIGHT = 600;
static const float MARGIN = 16, MINIMAP_SIDE = 136, GAUGE_WIDTH = 168, GAUGE_HEIGHT = 58, CHAMFER = 10;
static const float SMALL_TEXT = 15, MEDIUM_TEXT = 20, LARGE_TEXT = 34, PADDING = 12;
static const MxColor TEXT_PANEL = {4, 9, 15, 215};

static const float LOW_HEALTH = 30;
static const float MESSAGE_SECONDS = 2.5f, TITLE_SECONDS = 8, HIT_MARK_SECONDS = 0.18f, HURT_SECONDS = 0.6f;

enum {
    GAUGE_BARS = 20,
    ICON_SIZE = 64
};
enum {
    ICON_HEALTH,
    ICON_KEY,
    ICON_FIRST_AMMO
};

typedef struct Painter {
    const Hud *hud;
    MxSpriteBatch *batch;
    const Player *player;
    const Feedback *feedback;
    float unit;
    MxVec2 size, center;
} Painter;

MxSpriteFont hud_load_font(const Hud *hud, float pixel_size) {
    MxSpriteFont font = mx_content_load_font(hud->fonts, "ringfall", mx_clamp(roundf(pixel_size), 4, 256));
    if (!font.id) return font;
    mx_sprite_font_set_fallback(font, mx_device_default_font(mx_content_device(hud->fonts)));
    // Glyphs are made on first use, which would otherwise allocate in the middle of play.
    mx_sprite_font_measure_string(font, "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz0123456789.,:+-/%'");
    return font;
}

bool hud_fit(Hud *hud, MxContentManager *content, MxRect screen, float zoom) {
    if (!hud->fonts) hud->fonts = mx_content_create_child(content);
    if (!hud->fonts) return false;
    mx_content_unload(hud->fonts);
    hud->screen = screen;
    hud->unit = zoom * mx_min((float)screen.width / LAYOUT_WIDTH, (float)screen.height / LAYOUT_HEIGHT);
    hud->small_font = hud_load_font(hud, SMALL_TEXT * hud->unit);
    hud->large_font = hud_load_font(hud, LARGE_TEXT * hud->unit);
    hud->medium_font = hud_load_font(hud, MEDIUM_TEXT * hud->unit);
    hud->icons = mx_content_load_texture_with(content, "textures/icons", &(MxTextureOptions){.mipmaps = true});
    int side = mx_max_int(1, (int)(MINIMAP_SIDE * hud->unit));
    mx_texture_destroy(hud->minimap);
    hud->minimap =
        mx_render_target_create(mx_content_device(content), &(MxRenderTargetDesc){.width = side, .height = side});
    return hud->small_font.id && hud->medium_font.id && hud->large_font.id && hud->icons.id && hud->minimap.id;
}

bool hud_prepare(const Hud *hud, MxSpriteBatch *batch) {
    MxDevice *device = mx_sprite_batch_device(batch);
    bool ok = mx_device_set_render_target(device, hud->minimap) &&
              mx_sprite_batch_prepare(batch, NULL, mx_device_white_texture(device));
    return mx_device_set_render_target(device, MX_NO_TEXTURE) && ok &&
           mx_sprite_batch_prepare(batch, NULL, hud->icons) && mx_sprite_batch_prepare(batch, NULL, hud->minimap);
}

static MxVec2 offset(const Painter *p, MxVec2 from, float right, float down) {
    return mx_vec2(roundf(from.x + right * p->unit), roundf(from.y + down * p->unit));
}

static void draw_text(const Painter *p, MxSpriteFont font, const char *text, MxVec2 at, MxColor color, unsigned align) {
    MxRect point = {(int)at.x, (int)at.y, 0, 0};
    align |= MX_TEXT_ALIGN_MIDDLE;
    mx_sprite_batch_draw_string_aligned(p->batch, font, text, mx_rect_offset(point, 1, 1),
                                        mx_color(0, 0, 0, color.a * 2 / 3), 1, align);
    mx_sprite_batch_draw_string_aligned(p->batch, font, text, point, color, 1, align);
}

static void draw_icon(const Painter *p, int icon, MxVec2 center, float size, MxColor color) {
    MxRect source = {icon * ICON_SIZE, 0, ICON_SIZE, ICON_SIZE};
    mx_sprite_batch_draw_transformed(p->batch, p->hud->icons, center, &source, color, 0,
                                     mx_vec2_splat(ICON_SIZE / 2.0f), mx_vec2_splat(size * p->unit / ICON_SIZE), 0, 0);
}

typedef struct Gauge {
    int icon, value, most;
    const char *label;
    MxColor color;
} Gauge;

static void draw_gauge(const Painter *p, MxVec2 at, Gauge gauge) {
    const float w = GAUGE_WIDTH, h = GAUGE_HEIGHT;
    MxVec2 corners[] = {offset(p, at, CHAMFER, 0),     offset(p, at, w, 0), offset(p, at, w, h - CHAMFER),
                        offset(p, at, w - CHAMFER, h), offset(p, at, 0, h), offset(p, at, 0, CHAMFER)};
    mx_sprite_batch_draw_polygon(p->batch, corners, MX_COUNT_OF(corners), mx_fill(HUD_PANEL));
    draw_icon(p, gauge.icon, offset(p, at, 23, 23), 22, gauge.color);
    char number[16];
    snprintf(number, sizeof number, "%d", gauge.value);
    draw_text(p, p->hud->large_font, number, offset(p, at, 39, 23), HUD_TEXT, MX_TEXT_ALIGN_LEFT);
    draw_text(p, p->hud->small_font, gauge.label, offset(p, at, w - 10, 29), gauge.color, MX_TEXT_ALIGN_RIGHT);
    float pitch = (w - 24) / GAUGE_BARS;
    for (int i = 0; i < GAUGE_BARS; i++) {
        float left = 13 + pitch * (float)i;
        MxRectF bar = mx_rectf_from_corners(offset(p, at, left, h - 15), offset(p, at, left + pitch - 2, h - 9));
        bool is_full = i * gauge.most < gauge.value * GAUGE_BARS;
        mx_sprite_batch_draw_rectangle(p->batch, bar, mx_fill(mx_color_multiply(gauge.color, is_full ? 1 : 0.18f)));
    }
}

static void draw_supplies(const Painter *p, bool shows_keys) {
    const Player *player = p->player;
    const Loadout *loadout = &player->loadout;
    MxVec2 left = offset(p, mx_vec2(0, p->size.y), MARGIN, -MARGIN - GAUGE_HEIGHT);
    MxVec2 right = offset(p, left, GAUGE_WIDTH + MARGIN / 4, 0); // the other corner is the weapon's
    draw_gauge(p, left,
               (Gauge){ICON_HEALTH, (int)ceilf(loadout->health), (int)PLAYER_MAX_HEALTH, "Suit",
                       loadout->health <= LOW_HEALTH ? HUD_WARNING : HUD_ACCENT});
    const WeaponKind *weapon = &WEAPONS[loadout->weapon];
    int ammo = loadout->ammo[loadout->weapon];
    draw_gauge(p, right,
               (Gauge){ICON_FIRST_AMMO + (int)loadout->weapon, ammo, weapon->max_ammo, "Ammo",
                       ammo ? mx_color_from_vec3(weapon->shot.color) : HUD_WARNING});
    for (int i = 0; i < WEAPON_COUNT; i++) {
        if (!loadout->has_weapon[i]) continue;
        MxColor color = i == (int)loadout->weapon ? HUD_TEXT : mx_color_multiply(HUD_TEXT, 0.4f);
        draw_icon(p, ICON_FIRST_AMMO + i, offset(p, right, GAUGE_WIDTH - 62 + 24 * (float)i, -13), 16, color);
    }
    for (int key = KEY_RED; key < KEY_COUNT; key++) {
        if (!player->has_key[key] || !shows_keys) continue;
        draw_icon(p, ICON_KEY, offset(p, left, 34 * (float)key - 12, -16), 28, mx_color_from_vec3(KEYS[key].color));
    }
}

// Four strokes that point at the middle of the screen.
static void draw_marks(const Painter *p, float angle, float inner, float outer, MxColor color) {
    for (int i = 0; i < 4; i++) {
        MxVec2 out = {mx_math_cos(angle + MX_PI_OVER_2 * (float)i) * p->unit,
                      mx_math_sin(angle + MX_PI_OVER_2 * (float)i) * p->unit};
        mx_sprite_batch_draw_line(p->batch, mx_vec2_add_scaled(p->center, out, inner),
                                  mx_vec2_add_scaled(p->center, out, outer),
                                  mx_stroke(color, mx_max(1, roundf(2 * p->unit))));
    }
}

static void draw_crosshair(const Painter *p) {
    const Player *player = p->player;
    float gap = 4 + WEAPONS[player->loadout.weapon].shot.spread * 200 + player->kick * 160;
    draw_marks(p, 0, gap, gap + 6, HUD_TEXT);
    float hit = feedback_pulse(p->feedback, EVENT_HIT, HIT_MARK_SECONDS);
    float kill = mx_max(feedback_pulse(p->feedback, EVENT_KILL, HIT_MARK_SECONDS * 2),
                        feedback_pulse(p->feedback, EVENT_FRAG, HIT_MARK_SECONDS * 2));
    if (hit > 0) draw_marks(p, MX_PI_OVER_4, 9, 16, mx_color_multiply(HUD_TEXT, hit));
    if (kill > 0) draw_marks(p, MX_PI_OVER_4, 10, 23, mx_color_multiply(HUD_WARNING, kill));
}

// Reddens the screen's edges, and points to where the blow came from.
static void draw_hurt(const Painter *p) {
    float hurt = feedback_pulse(p->feedback, EVENT_HURT, HURT_SECONDS);
    if (hurt == 0) return;
    const int bands = 12;
    float width = ceilf(5 * p->unit);
    for (int i = 0; i < bands; i++) {
        float strength = (float)(bands - i) / (float)bands, inset = width * (float)i;
        if (2 * inset >= mx_min(p->size.x, p->size.y)) break;
        mx_sprite_batch_draw_rectangle(
            p->batch, mx_rectf_inflate(mx_rectf(0, 0, p->size.x, p->size.y), -inset, -inset),
            mx_stroke(mx_color_multiply((MxColor){220, 20, 10, 255}, hurt * strength * strength * 0.5f), width));
    }
    const MxFirstPersonCamera *camera = &p->player->camera;
    MxVec3 toward = mx_vec3_subtract(p->feedback->last[EVENT_HURT].position, camera->position);
    float angle = mx_math_atan2(toward.z, toward.x) - camera->yaw;
    mx_sprite_batch_draw_arc(p->batch, p->center, 90 * p->unit, angle - 0.35f, 0.7f,
                             mx_stroke(mx_color_multiply(HUD_WARNING, hurt * 0.85f), 5 * p->unit));
}

// Full strength for most of its time, then fading.
static float fading(float pulse) {
    return mx_clamp(pulse * 8, 0, 1);
}

// Text on a panel, wrapped to `width`, with its top left at `at`.
static MxRect measure_panel(const Hud *hud, MxSpriteFont font, const char *text, MxVec2 at, float width) {
    float padding = roundf(PADDING * hud->unit);
    MxVec2 size = mx_sprite_font_measure_wrapped(font, text, mx_max(1, width - 2 * padding));
    return mx_rect((int)at.x, (int)at.y, (int)(ceilf(size.x) + 2 * padding + 1), (int)(size.y + padding));
}

static void fill_panel(MxSpriteBatch *batch, MxRect panel, float opacity) {
    mx_sprite_batch_draw_rect(batch, mx_device_white_texture(mx_sprite_batch_device(batch)), panel, NULL,
                              mx_color_multiply(TEXT_PANEL, opacity));
}

static void write_in(const Hud *hud, MxSpriteBatch *batch, MxSpriteFont font, const char *text, MxRect panel,
                     MxColor color, unsigned align) {
    mx_sprite_batch_draw_string_aligned(batch, font, text, mx_rect_inflate(panel, -(int)roundf(PADDING * hud->unit), 0),
                                        color, 1, align | MX_TEXT_ALIGN_MIDDLE);
}

void hud_draw_objective(const Hud *hud, MxSpriteBatch *batch, const Level *level, float opacity, MxRect taken) {
    if (opacity <= 0 || !(level->title[0] || level->goal[0])) return;
    MxVec2 corner = mx_vec2_splat(roundf(MARGIN * hud->unit));
    float width = (float)hud->screen.width - (MINIMAP_SIDE + 3 * MARGIN) * hud->unit;
    MxRect title = measure_panel(hud, hud->large_font, level->title, corner, width);
    MxRect goal = measure_panel(hud, hud->medium_font, level->goal, corner, width);
    title.width = goal.width = mx_max_int(title.width, goal.width);
    title.height -= (int)(PADDING * hud->unit / 2);
    if (mx_rect_intersects(mx_rect(title.x, title.y, title.width, title.height + goal.height), taken))
        title.y = mx_rect_bottom(taken) + title.y / 2;
    goal.y = mx_rect_bottom(title);
    fill_panel(batch, mx_rect_union(title, goal), opacity);
    write_in(hud, batch, hud->large_font, level->title, title, mx_color_multiply(HUD_TEXT, opacity),
             MX_TEXT_ALIGN_LEFT);
    write_in(hud, batch, hud->medium_font, level->goal, goal, mx_color_multiply(HUD_ACCENT, opacity),
             MX_TEXT_ALIGN_LEFT);
}

// `down` is from the middle of the screen to the panel's top.
static void draw_message(const Painter *p, MxSpriteFont font, const char *text, float down, float opacity) {
    if (opacity <= 0 || !text[0]) return;
    MxRect panel = measure_panel(p->hud, font, text, offset(p, p->center, 0, down), p->size.x - 2 * MARGIN * p->unit);
    panel.x -= panel.width / 2;
    fill_panel(p->batch, panel, opacity);
    write_in(p->hud, p->batch, font, text, panel, mx_color_multiply(HUD_TEXT, opacity), MX_TEXT_ALIGN_CENTER);
}

static void draw_messages(const Painter *p, const char *prompt) {
    const Feedback *feedback = p->feedback;
    char locked[48];
    snprintf(locked, sizeof locked, "Locked: find the %s key", KEYS[feedback->last[EVENT_LOCKED].kind].name);
    draw_message(p, p->hud->medium_font, prompt, -150, 1);
    draw_message(p, p->hud->small_font, locked, 60, fading(feedback_pulse(feedback, EVENT_LOCKED, MESSAGE_SECONDS)));
    draw_message(p, p->hud->small_font, PICKUPS[feedback->last[EVENT_PICKUP].kind].title, 96,
                 fading(feedback_pulse(feedback, EVENT_PICKUP, MESSAGE_SECONDS)));
}

static void draw_minimap(const Painter *p) {
    float side = (float)mx_texture_width(p->hud->minimap);
    MxVec2 at = offset(p, mx_vec2(p->size.x - side, 0), -MARGIN, MARGIN);
    mx_sprite_batch_draw(p->batch, p->hud->minimap, at, MX_COLOR_WHITE);
    mx_sprite_batch_draw_rectangle(p->batch, mx_rectf(at.x, at.y, side, side),
                                   mx_stroke(mx_color_multiply(HUD_ACCENT, 0.35f), 1));
}

void hud_draw(const Hud *hud, MxSpriteBatch *batch, const World *world, const Feedback *feedback, const char *prompt,
              MxRect taken) {
    MxVec2 size = {(float)hud->screen.width, (float)hud->screen.height};
    const Player *player = feedback_player(feedback, world);
    Painter painter = {hud, batch, player, feedback, hud->unit, size, {floorf(size.x / 2), floorf(size.y / 2)}};
    mx_sprite_batch_begin(batch, NULL);
    draw_hurt(&painter);
    if (world->outcome == OUTCOME_PLAYING && player_is_alive(player)) draw_crosshair(&painter);
    draw_supplies(&painter, !world_is_match(world));
    draw_minimap(&painter);
    draw_messages(&painter, prompt);
    float title = world->is_truce ? 1 : fading(1 - world->time / TITLE_SECONDS);
    if (!world_is_match(world)) hud_draw_objective(hud, batch, world->level, title, taken);
    mx_sprite_batch_end(batch);
}
