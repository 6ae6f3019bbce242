// Star Catcher, the XNA game that coming-from-xna.md ports. Left and Right move the basket.
#include <manx/manx.h>

typedef struct Star {
    float column;
    MxColor tint;
    int points;
} Star;

typedef struct Night {
    MxColor sky;
    double interval;
    MX_DATA_LIST_OF(Star) stars;
} Night;

static const MxDataField STAR_FIELDS[] = {
    MX_DATA_FIELD(Star, column, "Column", &MX_DATA_SINGLE),
    MX_DATA_FIELD(Star, tint, "Tint", &MX_DATA_COLOR),
    MX_DATA_FIELD(Star, points, "Points", &MX_DATA_INT32, .flags = MX_DATA_OPTIONAL),
    {0},
};
static const MxDataType STAR = {MX_DATA_KIND_CLASS, "StarCatcher.Star", sizeof(Star), .fields = STAR_FIELDS,
                                .defaults = &(const Star){.points = 5}};

static const MxDataField NIGHT_FIELDS[] = {
    MX_DATA_FIELD(Night, sky, "Sky", &MX_DATA_COLOR),
    MX_DATA_FIELD(Night, interval, "Interval", &MX_DATA_TIME_SPAN),
    MX_DATA_FIELD(Night, stars, "Stars", MX_DATA_LIST(&STAR)),
    {0},
};
static const MxDataType NIGHT = {MX_DATA_KIND_CLASS, "StarCatcher.Night", sizeof(Night), .fields = NIGHT_FIELDS};

static const float BASKET_SPEED = 400, BASKET_TOP = 430, BASKET_REACH = 48, FALL_SPEED = 280;

typedef struct Catcher {
    MxSpriteBatch *sprites;
    MxTexture star, basket;
    MxSpriteFont font;
    MxSoundEffect chime;
    const Night *night;
    double clock;
    float x;
    int landed, score;
} Catcher;

static bool load_content(MxGame *game, void *user) {
    Catcher *self = user;
    MxContentManager *content = mx_game_content(game);
    if (!mx_content_use_project(content, "Content.contentproj")) return false;
    self->sprites = mx_sprite_batch_create(mx_game_device(game));
    self->star = mx_content_load_texture(content, "Art\\Star");
    self->basket = mx_content_load_texture(content, "Art\\Basket");
    self->font = mx_content_load_sprite_font(content, "Art\\Score");
    self->chime = mx_content_load_sound_effect(content, "Sounds\\Catch");
    self->night = mx_content_load_data(content, "Night", &NIGHT);
    return self->sprites && self->star.id && self->basket.id && self->font.id && self->chime.id && self->night;
}

// The stars fall one after another, and then begin again.
static const Star *star_at(const Catcher *self, int number) {
    return &self->night->stars.items[number % self->night->stars.count];
}

static float height_of(const Catcher *self, int number) {
    return (float)(self->clock - number * self->night->interval) * FALL_SPEED;
}

static void update(MxGame *game, MxGameTime time, void *user) {
    Catcher *self = user;
    const MxKeyboardState *keys = mx_game_keyboard(game);
    if (mx_keyboard_is_key_down(keys, MX_KEY_LEFT)) self->x -= BASKET_SPEED * time.elapsed;
    if (mx_keyboard_is_key_down(keys, MX_KEY_RIGHT)) self->x += BASKET_SPEED * time.elapsed;
    self->x = mx_clamp(self->x, 0, 800);

    self->clock += time.elapsed;
    if (height_of(self, self->landed) < BASKET_TOP) return;
    const Star *star = star_at(self, self->landed++);
    if (fabsf(star->column - self->x) > BASKET_REACH) return;
    self->score += star->points;
    mx_sound_effect_play(self->chime);
}

static void draw(MxGame *game, MxGameTime time, void *user) {
    const Catcher *self = user;
    mx_device_clear(mx_game_device(game), self->night->sky);
    mx_sprite_batch_begin(self->sprites, NULL);
    for (int i = self->landed; height_of(self, i) > 0; i++) {
        const Star *star = star_at(self, i);
        mx_sprite_batch_draw(self->sprites, self->star, mx_vec2(star->column - 16, height_of(self, i) - 32),
                             star->tint);
    }
    mx_sprite_batch_draw(self->sprites, self->basket, mx_vec2(self->x - BASKET_REACH, BASKET_TOP), MX_COLOR_WHITE);
    mx_sprite_batch_draw_format(self->sprites, self->font, mx_vec2(16, 16), MX_COLOR_WHITE, 1, "%d", self->score);
    mx_sprite_batch_end(self->sprites);
}

static void write_state(MxGame *game, MxJsonWriter *json, void *user) {
    mx_json_write_int(json, "score", ((const Catcher *)user)->score);
}

int main(int argc, char **argv) {
    static Catcher catcher = {.x = 400};
    MxGameDesc desc = {
        .user = &catcher, .load_content = load_content, .update = update, .draw = draw, .write_state = write_state};
    return mx_game_run(&desc, argc, argv);
}
