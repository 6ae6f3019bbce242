// The NULL rule of docs/architecture.md, over every public function: no crash, and an error unless
// null_allowed.txt says that the argument may be NULL.
#include "support/test.h"

#include "null_calls.h"

#include <manx/manx.h>
#include <manx/particles.h>
#include <manx/retro.h>
#include <manx/rpg.h>
#include <manx/scene.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static MxGame *game;
static MxSpriteBatch *batch;
static MxStorageContainer *container;
static MxEffect effect;
static MxSoundEffect sound;
static MxRetroWorld *retro_world;
static MxRpgWorld *rpg_world;
static MxParticleSystem *particles;
static MxScene *scene;
static const char *allowed;

// An argument of any other type points to zeros. A function that checks its arguments first never looks at them.
static union {
    max_align_t alignment;
    char bytes[1 << 18];
} zeros;

void *null_test_object(const char *type) {
    const struct {
        const char *type;
        void *object;
    } objects[] = {
        {"MxGame", game},
        {"MxWindow", mx_game_window(game)},
        {"MxDevice", mx_game_device(game)},
        {"MxInput", mx_game_input(game)},
        {"MxContentManager", mx_game_content(game)},
        {"MxAudioDevice", mx_game_audio(game)},
        {"MxMediaPlayer", mx_game_media_player(game)},
        {"MxStorageDevice", mx_game_storage(game)},
        {"MxStorageContainer", container},
        {"MxSpriteBatch", batch},
        {"MxRetroWorld", retro_world},
        {"MxRpgWorld", rpg_world},
        {"MxParticleSystem", particles},
        {"MxScene", scene},
    };
    for (int i = 0; i < MX_COUNT_OF(objects); i++)
        if (strcmp(type, objects[i].type) == 0) return objects[i].object;
    return &zeros;
}

uint64_t null_test_handle(const char *type) {
    if (strcmp(type, "MxTexture") == 0) return mx_device_white_texture(mx_game_device(game)).id;
    if (strcmp(type, "MxSpriteFont") == 0) return mx_device_default_font(mx_game_device(game)).id;
    if (strcmp(type, "MxEffect") == 0) return effect.id;
    return strcmp(type, "MxSoundEffect") == 0 ? sound.id : 0;
}

static bool ends_with(const char *text, const char *end) {
    size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && strcmp(text + length - end_length, end) == 0;
}

static bool may_be_null(const NullCall *call) {
    char line[128];
    snprintf(line, sizeof line, "\n%s %d\n", call->function, call->place);
    return call->place == 0 || ends_with(call->function, "_destroy") || ends_with(call->function, "_free") ||
           ends_with(call->function, "_is_valid") || strstr(allowed, line);
}

static void call_one(void **state) {
    const NullCall *call = *state;
#ifdef _WIN32
    if (strcmp(call->function, "mx_game_run") == 0) skip(); // there it finds a desktop, and plays until it is closed
#endif
    memset(&zeros, 0, sizeof zeros);
    mx_sprite_batch_begin(batch, NULL);
    mx_error_clear();
    call->call();
    bool is_reported = mx_error()[0] != '\0';
    mx_sprite_batch_end(batch);
    if (!is_reported && !may_be_null(call)) fail_msg("silent: %s %d", call->function, call->place);
}

static MxRetroWorld *create_retro_world(void) {
    MxRetroLevel *level = mx_retro_level_create(NULL);
    MxVec2 corners[] = {{-64, -64}, {64, -64}, {0, 64}};
    mx_retro_level_add_sector(level, &(MxRetroSectorDesc){corners, MX_COUNT_OF(corners), .ceiling = 128});
    mx_retro_level_add_thing(level, &(MxRetroThing){.type = MX_RETRO_PLAYER_START});
    mx_retro_level_finish(level);
    return mx_retro_world_create(&(MxRetroWorldDesc){.level = level});
}

static int create(void **state) {
    static int16_t silence[2];
    allowed = test_read_text(test_source_path("tests/api/null_allowed.txt"));
    game = mx_game_create(&(MxGameDesc){.width = 16, .height = 16, .headless = true}, 0, NULL);
    container = mx_storage_device_open_container(mx_game_storage(game), "saves");
    batch = mx_sprite_batch_create(mx_game_device(game));
    effect = mx_basic_effect_create(mx_game_device(game));
    MxSoundData data = {.samples = silence, .frame_count = 2, .channels = 1, .sample_rate = 8000};
    sound = mx_sound_effect_create(mx_game_audio(game), &data);
    retro_world = create_retro_world();
    rpg_world = mx_rpg_world_create(&(MxRpgWorldDesc){mx_game_content(game), mx_rpg_state_create(NULL, 0)});
    scene =
        mx_scene_create(mx_game_device(game), &(MxSceneDesc){.quality = MX_SCENE_QUALITY_MINIMAL, .no_shadows = true});
    particles = mx_particle_system_create(mx_particle_effect_decode(mx_bytes("[a]", 3), "a"), 0);
    return retro_world && rpg_world && batch && effect.id && sound.id ? 0 : 1;
}

// An argument such as "mx_texture_*" picks some of the functions.
int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    struct CMUnitTest *tests = calloc((size_t)NULL_CALL_COUNT, sizeof *tests);
    if (!tests) return 1;
    for (int i = 0; i < NULL_CALL_COUNT; i++) {
        tests[i].name = test_format("%s %d", NULL_CALLS[i].function, NULL_CALLS[i].place);
        tests[i].test_func = call_one;
        tests[i].initial_state = (void *)&NULL_CALLS[i];
    }
    int failures = _cmocka_run_group_tests("null", tests, (size_t)NULL_CALL_COUNT, create, NULL);
    mx_game_destroy(game);
    free(tests);
    return failures != 0;
}
